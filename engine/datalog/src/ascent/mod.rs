//! Generates the Rust that evaluates a program with `ascent`: one module for each stratum, and a catalogue.
//!
//! A module's text depends only on its own rules, so that editing one rule file recompiles little. It needs the
//! crates `ascent` and `hornbeam_runtime`, the latter with its feature `compiled`.

mod catalogue;
mod module;
mod sets;

use crate::diagnostic::unless_errors;
use crate::{Diagnostic, Program, Sources};

/// The file to `include!`. It defines the statics `CATALOGUE` and `MODULES`, and includes the others from its folder.
pub const ROOT_FILE: &str = "catalogue.rs";

/// The widest tuple that the runtime gives to ascent.
const MAX_ARITY: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneratedFile {
    pub name: String,
    pub text: String,
}

pub fn generate(program: &Program, sources: &Sources) -> Result<Vec<GeneratedFile>, Vec<Diagnostic>> {
    let modules = modules(program)?;
    let root = GeneratedFile { name: ROOT_FILE.to_owned(), text: catalogue::generate(program, sources, &modules) };
    let files = modules.into_iter().map(|module| GeneratedFile { name: module.name + ".rs", text: module.text });
    Ok(files.chain([root]).collect())
}

/// The `main.rs` of an executable that runs the program's strata on request. It holds neither facts nor places, so
/// editing those or a comment leaves it as it is.
pub fn generate_executable(program: &Program) -> Result<String, Vec<Diagnostic>> {
    let modules = modules(program)?;
    let code: String = modules.iter().map(|module| format!("mod {} {{\n{}}}\n\n", module.name, module.text)).collect();
    Ok(format!(
        "{code}static MODULES: &[hornbeam_runtime::compiled::Module] = &[{}];\n\n\
         fn main() -> std::io::Result<()> {{\n    hornbeam_runtime::compiled::serve(MODULES)\n}}\n",
        list(modules.iter().map(catalogue::module_entry))
    ))
}

fn modules(program: &Program) -> Result<Vec<module::Module>, Vec<Diagnostic>> {
    let declared = program.relations.iter().map(|relation| (relation.columns.len(), relation.span));
    let rules = program.strata.iter().flat_map(|stratum| &stratum.rules).map(|rule| (rule.row.len(), rule.span));
    let too_wide = declared.chain(rules).filter(|&(arity, _)| arity > MAX_ARITY).map(|(arity, span)| {
        Diagnostic::error(span, format!("this needs {arity} columns, but compiled rules have at most {MAX_ARITY}"))
    });
    unless_errors((), too_wide.collect())?;
    Ok(program.strata.iter().map(|stratum| module::generate(program, stratum)).collect())
}

/// A Rust name that no other relation has, even on a file system that ignores case.
fn identifier(relation: &str) -> String {
    let plain = |character: char| character.is_ascii_lowercase() || character.is_ascii_digit() || character == '_';
    let readable = relation.to_lowercase().replace(|character| !plain(character), "_");
    if readable == relation {
        return format!("r_{relation}");
    }
    let unusual = relation.char_indices().filter(|&(_, character)| !plain(character));
    let marks: String = unusual.map(|(offset, character)| format!("{offset}x{:02x}", character as u32)).collect();
    format!("q{marks}_{readable}")
}

fn list(items: impl IntoIterator<Item = impl ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(", ")
}
