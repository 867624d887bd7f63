//! Internal to Hornbeam: lowers source code to one IR, links it and emits facts.
//!
//! [`extract`] is a pure function of one file's text, so its result is cached by content. [`link::link`] resolves
//! names across files by rewriting the IR, and facts are emitted from what it leaves.

pub mod emit;
pub mod flow;
pub mod ir;
mod java;
mod javascript;
pub mod link;
pub mod lower;
pub mod outline;
mod python;
pub mod source_tree;

use ir::{Language, Unit};

/// Why a file could not be lowered at all. Syntax errors are not among the reasons: they are part of the [`Unit`].
#[derive(Debug, thiserror::Error)]
pub enum ExtractError {
    #[error("the parser gave up")]
    Parser,
    #[error("line {line} is nested more than {limit} levels deep")]
    TooDeep { line: u32, limit: usize },
}

/// Changes whenever this crate's sources do. A [`Unit`] cached under another version must not be read.
pub const VERSION: &str = env!("EXTRACTOR_VERSION");

/// The stack that a thread needs to run [`extract`], which recurses over the syntax tree.
pub const STACK_BYTES: usize = 256 << 20;

/// Lowers one file.
pub fn extract(language: Language, source: &str) -> Result<Unit, ExtractError> {
    match language {
        Language::Java => java::lower(source),
        Language::JavaScript | Language::TypeScript | Language::Tsx => javascript::lower(language, source),
        Language::Python => python::lower(source),
    }
}
