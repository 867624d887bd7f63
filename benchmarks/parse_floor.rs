//! The parse floor: tree-sitter parses the files whose paths are the lines of standard input, and nothing else happens.

use std::error::Error;
use std::{fs, io};

use hornbeam_extractor::Language;
use tree_sitter::Parser;

fn main() -> Result<(), Box<dyn Error>> {
    let mut parser = Parser::new();
    for path in io::stdin().lines() {
        let path = path?;
        let language = Language::of_path(&path).ok_or_else(|| format!("{path} is not a source file"))?;
        parser.set_language(&(language.grammar)())?;
        let text = fs::read(&path).map_err(|error| format!("cannot read {path}: {error}"))?;
        parser.parse(text, None).ok_or_else(|| format!("the parser gave up on {path}"))?;
    }
    Ok(())
}
