//! Internal to Hornbeam: lowers source code to one IR, links it and emits facts.
//!
//! [`extract`] is a pure function of one file's text, so its result is cached by content. [`link::link`] resolves
//! names across files by rewriting the IR, and facts are emitted from what it leaves.

pub mod emit;
pub mod flow;
pub mod ir;
pub mod kit;
mod languages;
pub mod link;
pub mod memory;
pub mod outline;
pub mod registry;
pub mod source_tree;

use std::collections::BTreeSet;

use ir::Unit;
pub use kit::{ExtractError, Language, PackageFile};

/// Changes whenever this crate's sources do. A [`Unit`] cached under another version must not be read.
pub const VERSION: &str = env!("EXTRACTOR_VERSION");

/// The stack that a thread needs to run [`extract`], which recurses over the syntax tree.
pub const STACK_BYTES: usize = 256 << 20;

/// Lowers one file.
pub fn extract(language: Language, source: &str) -> Result<Unit, ExtractError> {
    memory::expect_code(source.len());
    let unit = (language.lower)(language, source)?;
    // In a file that parses, what looks like a marker is part of a string.
    let mended =
        Some(source).filter(|_| !unit.syntax_errors.is_empty()).and_then(kit::syntax::conflicts::without_markers);
    let Some((text, markers)) = mended else { return Ok(unit) };
    let mut unit = (language.lower)(language, &text)?;
    unit.syntax_errors = Vec::from_iter(BTreeSet::from_iter(unit.syntax_errors.into_iter().chain(markers)));
    Ok(unit)
}
