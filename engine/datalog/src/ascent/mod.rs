//! Generates the Rust that evaluates strata with `ascent`: one module for each, and a list of them all.
//!
//! A module's text depends only on its own rules, so that editing one rule file recompiles little. It needs the
//! crates `ascent` and `hornbeam_runtime`.

mod module;
mod sets;

use crate::diagnostic::unless_errors;
use crate::plan::Stratum;
use crate::{Diagnostic, Program};
use module::Module;

/// The file to `include!`. It defines the static `MODULES`, and includes the others from its folder.
pub const ROOT_FILE: &str = "modules.rs";

/// The widest tuple that the runtime gives to ascent.
const MAX_ARITY: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GeneratedFile {
    pub name: String,
    pub text: String,
}

/// The modules of the `chosen` strata, in their order.
pub fn generate(program: &Program, chosen: fn(&Stratum) -> bool) -> Result<Vec<GeneratedFile>, Vec<Diagnostic>> {
    let strata = Vec::from_iter(program.strata.iter().filter(|stratum| chosen(stratum)));
    let modules = modules(program, &strata)?;
    let includes = modules.iter().map(|Module { name, .. }| format!("mod {name} {{ include!(\"{name}.rs\"); }}\n"));
    let text = includes.chain([module_list(&strata, &modules)]).collect();
    let files = modules.into_iter().map(|module| GeneratedFile { name: module.name + ".rs", text: module.text });
    Ok(files.chain([GeneratedFile { name: ROOT_FILE.to_owned(), text }]).collect())
}

/// The `main.rs` of an executable that runs `strata` on request. It holds neither facts nor places, so editing those
/// or a comment leaves it as it is.
pub fn generate_executable(program: &Program, strata: &[&Stratum]) -> Result<String, Vec<Diagnostic>> {
    let modules = modules(program, strata)?;
    let code: String = modules.iter().map(|module| format!("mod {} {{\n{}}}\n\n", module.name, module.text)).collect();
    Ok(format!(
        "{code}{}\nfn main() -> std::io::Result<()> {{\n    hornbeam_runtime::compiled::serve(MODULES)\n}}\n",
        module_list(strata, &modules)
    ))
}

fn modules(program: &Program, strata: &[&Stratum]) -> Result<Vec<Module>, Vec<Diagnostic>> {
    let used = strata.iter().flat_map(|stratum| stratum.uses()).map(|id| program.relation(id));
    let declared = used.map(|relation| (relation.columns.len(), relation.span));
    let rules = strata.iter().flat_map(|stratum| &stratum.rules).map(|rule| (rule.row.len(), rule.span));
    let too_wide = declared.chain(rules).filter(|&(arity, _)| arity > MAX_ARITY).map(|(arity, span)| {
        Diagnostic::error(span, format!("this needs {arity} columns, but compiled rules have at most {MAX_ARITY}"))
    });
    unless_errors((), too_wide.collect())?;
    Ok(strata.iter().map(|stratum| module::generate(program, stratum)).collect())
}

fn module_list(strata: &[&Stratum], modules: &[Module]) -> String {
    let entry = |(stratum, Module { name, indexes, .. }): (&&Stratum, &Module)| {
        let place = |relation| stratum.uses().position(|used| used == relation).expect("a stratum lists what it reads");
        let indexes = list(indexes.iter().map(|&(relation, key)| format!("({}, {key:#b})", place(relation))));
        format!("    Module {{ fingerprint: {:#x}, indexes: &[{indexes}], run: {name}::run }},\n", stratum.fingerprint)
    };
    let entries: String = strata.iter().zip(modules).map(entry).collect();
    format!("use hornbeam_runtime::compiled::Module;\n\npub static MODULES: &[Module] = &[\n{entries}];\n")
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
