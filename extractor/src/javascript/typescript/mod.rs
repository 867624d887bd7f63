//! Takes the types out of TypeScript before tree-sitter parses it.
//!
//! The tree-sitter grammar rejects or misreads many valid types, and the code around them too. So `oxc_parser` reads
//! the file first, its types are blanked in place, and those that matter are kept as [`Notes`]. A file that
//! `oxc_parser` rejects goes to tree-sitter as it is, and has no declared types.

mod eraser;
mod names;
mod notes;
mod text;

pub use notes::{Notes, Signature};

use crate::ir::Language;
use crate::lower::MAX_DEPTH;
use oxc_allocator::Allocator;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;

/// `source` without its types and with the same offsets and lines, unless it is JavaScript or does not parse.
pub fn erase(language: Language, source: &str) -> Option<(String, Notes)> {
    let source_type = match language {
        Language::TypeScript => SourceType::ts(),
        Language::Tsx => SourceType::tsx(),
        _ => return None,
    };
    if is_too_deep(source) || has_endless_chain(source) || has_endless_angles(source) {
        return None;
    }
    let allocator = Allocator::default();
    let options = ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
    let parsed = Parser::new(&allocator, source, source_type).with_options(options).parse();
    // Lesser errors leave a whole tree. A declaration file has many, since the parser is not told that it is one.
    if parsed.panicked {
        return None;
    }
    let (erased, assertions) = eraser::erase(&parsed.program, source);
    let notes = Notes { assertions, ..notes::take(&parsed.program, source, &erased) };
    Some((erased, notes))
}

/// Whether brackets nest deeper than lowering follows. The parser recurses on them and has no limit of its own.
fn is_too_deep(source: &str) -> bool {
    let mut depth = 0_usize;
    source.bytes().any(|byte| {
        match byte {
            b'(' | b'[' | b'{' => depth += 1,
            b')' | b']' | b'}' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth > MAX_DEPTH
    })
}

/// Whether the parser might recurse too far without brackets, as on `a = a = …` or `if … else if …`.
fn has_endless_chain(source: &str) -> bool {
    const LONGEST_CHAIN: usize = 250_000;
    let tokens = |stretch: &str| {
        let pairs = stretch.as_bytes().windows(2);
        pairs.filter(|pair| pair[1].is_ascii_punctuation() || pair[0] <= b' ' && pair[1] > b' ').count()
    };
    source.len() > LONGEST_CHAIN
        && (source.split([';', ',']).any(|stretch| stretch.len() > LONGEST_CHAIN && tokens(stretch) > LONGEST_CHAIN)
            || source.matches("else").count() > LONGEST_CHAIN / 4)
}

/// At each `<` the parser tries for type arguments, so that `a < a < …` takes quadratic time and memory.
fn has_endless_angles(source: &str) -> bool {
    const MOST_OPEN: usize = 500;
    let mut open = 0_usize;
    source.bytes().any(|byte| {
        match byte {
            b'<' => open += 1,
            b'>' => open = open.saturating_sub(1),
            b';' | b')' | b'}' | b'"' | b'\'' | b'`' => open = 0,
            _ => {}
        }
        open > MOST_OPEN
    })
}
