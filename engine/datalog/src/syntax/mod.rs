//! Reads source text into a syntax tree, following includes.

mod goal;
mod items;
mod lattice;
mod lexer;
mod parser;
mod rules;
pub(crate) mod tree;

use std::io;
use std::path::{Component, Path, PathBuf};

pub use goal::{Goal, GoalTerm, parse_goal};
use parser::Parser;
use tree::Item;

use crate::diagnostic::unless_errors;
use crate::{Diagnostic, FileId, Sources};

pub(crate) fn parse_file(sources: &Sources, file: FileId) -> Result<Vec<Item>, Vec<Diagnostic>> {
    Parser::new(sources, file).map_err(|error| vec![error])?.file()
}

pub(crate) fn parse_all(
    sources: &mut Sources,
    read: &mut dyn FnMut(&Path) -> io::Result<String>,
) -> Result<Vec<Item>, Vec<Diagnostic>> {
    let files = sources.files();
    let mut loader = Loader { sources, read, errors: Vec::new() };
    let items = files.flat_map(|file| loader.load(file)).collect();
    unless_errors(items, loader.errors)
}

struct Loader<'a> {
    sources: &'a mut Sources,
    read: &'a mut dyn FnMut(&Path) -> io::Result<String>,
    errors: Vec<Diagnostic>,
}

impl Loader<'_> {
    fn load(&mut self, file: FileId) -> Vec<Item> {
        match parse_file(self.sources, file) {
            Ok(items) => self.splice(items),
            Err(errors) => {
                self.errors.extend(errors);
                Vec::new()
            }
        }
    }

    /// Replaces each include with the items of its file.
    fn splice(&mut self, items: Vec<Item>) -> Vec<Item> {
        let mut spliced = Vec::new();
        for item in items {
            match item {
                Item::Include(name) => spliced.extend(self.include(&name)),
                Item::Component(mut component) => {
                    component.items = self.splice(component.items);
                    spliced.push(Item::Component(component));
                }
                other => spliced.push(other),
            }
        }
        spliced
    }

    fn include(&mut self, name: &tree::Name) -> Vec<Item> {
        let folder = Path::new(self.sources.name(name.span.file)).parent().unwrap_or(Path::new(""));
        let path = normalize(&folder.join(&name.text));
        if self.sources.files().any(|file| normalize(Path::new(self.sources.name(file))) == path) {
            return Vec::new();
        }
        match (self.read)(&path) {
            Ok(text) => {
                let file = self.sources.add(path.to_string_lossy(), text);
                self.load(file)
            }
            Err(error) => {
                self.errors.push(Diagnostic::error(name.span, format!("cannot include `{}`: {error}", path.display())));
                Vec::new()
            }
        }
    }
}

/// Resolves `.` and `..`, so that a file reached by two routes is seen to be one.
fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            other => normal.push(other),
        }
    }
    normal
}
