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
pub mod memory;
pub mod outline;
mod python;
pub mod source_tree;

use std::collections::BTreeSet;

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
    memory::expect_code(source.len());
    let unit = lower_text(language, source)?;
    // In a file that parses, what looks like a marker is part of a string.
    let mended = Some(source).filter(|_| !unit.syntax_errors.is_empty()).and_then(lower::conflicts::without_markers);
    let Some((text, markers)) = mended else { return Ok(unit) };
    let mut unit = lower_text(language, &text)?;
    unit.syntax_errors = Vec::from_iter(BTreeSet::from_iter(unit.syntax_errors.into_iter().chain(markers)));
    Ok(unit)
}

fn lower_text(language: Language, source: &str) -> Result<Unit, ExtractError> {
    match language {
        Language::Java if let Some(rest) = source.strip_prefix("#!") => java::lower(&format!("//{rest}")),
        Language::Java => java::lower(source),
        Language::JavaScript | Language::TypeScript | Language::Tsx => javascript::lower(language, source),
        Language::Python => python::lower(source),
    }
}
