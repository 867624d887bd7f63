//! The parse floor: tree-sitter parses the files whose paths are the lines of standard input, and nothing else happens.

use std::error::Error;
use std::{fs, io};

use hornbeam_extractor::ir::Language;
use tree_sitter::Parser;

fn main() -> Result<(), Box<dyn Error>> {
    let mut parser = Parser::new();
    for path in io::stdin().lines() {
        let path = path?;
        let grammar = match Language::of_path(&path).ok_or_else(|| format!("{path} is not a source file"))? {
            Language::Java => tree_sitter_java_orchard::LANGUAGE,
            Language::JavaScript => tree_sitter_javascript::LANGUAGE,
            Language::TypeScript => tree_sitter_typescript::LANGUAGE_TYPESCRIPT,
            Language::Tsx => tree_sitter_typescript::LANGUAGE_TSX,
            Language::Python => tree_sitter_python::LANGUAGE,
        };
        parser.set_language(&grammar.into())?;
        let text = fs::read(&path).map_err(|error| format!("cannot read {path}: {error}"))?;
        parser.parse(text, None).ok_or_else(|| format!("the parser gave up on {path}"))?;
    }
    Ok(())
}
