//! What is wrong with a model file, and where.

/// A fault in a model file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {cause}; {suggestion}")]
pub struct ModelError {
    pub file: String,
    /// Counted from 1.
    pub line: u32,
    pub cause: String,
    /// What to write instead.
    pub suggestion: String,
}

/// A fault whose file is not yet attached.
#[derive(Debug)]
pub(super) struct Fault {
    line: u32,
    cause: String,
    suggestion: String,
}

impl Fault {
    pub fn new(line: u32, cause: impl Into<String>, suggestion: impl Into<String>) -> Self {
        Self { line, cause: cause.into(), suggestion: suggestion.into() }
    }

    /// `word` is no `kind` of thing among `known`. Suggests the nearest one, or else lists them.
    pub fn unknown(line: u32, kind: &str, word: &str, known: &[&str]) -> Self {
        let suggestion = match nearest(word, known.iter().copied()) {
            Some(nearest) => format!("did you mean `{nearest}`?"),
            None => format!("use one of `{}`", known.join("`, `")),
        };
        Self::new(line, format!("unknown {kind} `{word}`"), suggestion)
    }

    pub fn in_file(self, file: &str) -> ModelError {
        ModelError { file: file.to_owned(), line: self.line, cause: self.cause, suggestion: self.suggestion }
    }
}

/// The candidate of which `word` is most likely a misspelling.
pub(super) fn nearest<'a>(word: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let word = word.to_lowercase();
    candidates
        .map(|candidate| (strsim::osa_distance(&word, &candidate.to_lowercase()), candidate))
        .filter(|(distance, _)| *distance <= word.len().div_ceil(4))
        .min()
        .map(|(_, candidate)| candidate)
}
