//! The text of a program's files, and places in it.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct FileId(usize);

/// A range of bytes in one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub file: FileId,
    pub start: usize,
    pub end: usize,
}

impl Span {
    pub(crate) fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }
}

#[derive(Clone, Debug, Default)]
pub struct Sources {
    files: Vec<(String, Cow<'static, str>)>,
}

impl Sources {
    /// `name` is shown in diagnostics, and includes are relative to it.
    pub fn add(&mut self, name: impl Into<String>, text: impl Into<String>) -> FileId {
        self.files.push((name.into(), Cow::Owned(text.into())));
        FileId(self.files.len() - 1)
    }

    /// Like [`Sources::add`], without a copy of the text.
    pub fn add_embedded(&mut self, name: &str, text: &'static str) -> FileId {
        self.files.push((name.to_owned(), Cow::Borrowed(text)));
        FileId(self.files.len() - 1)
    }

    /// Adds all files of `other`, and gives what a place in one of those has become.
    pub(crate) fn append(&mut self, other: &Sources) -> impl Fn(Span) -> Span + use<> {
        let offset = self.files.len();
        self.files.extend(other.files.iter().cloned());
        move |span| Span { file: FileId(span.file.0 + offset), ..span }
    }

    pub fn files(&self) -> impl Iterator<Item = FileId> + use<> {
        (0..self.files.len()).map(FileId)
    }

    pub fn name(&self, file: FileId) -> &str {
        &self.files[file.0].0
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.files[file.0].1
    }

    /// The line on which `span` starts, counted from 1.
    pub fn line(&self, span: Span) -> usize {
        self.text(span.file)[..span.start].matches('\n').count() + 1
    }
}
