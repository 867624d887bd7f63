//! Links Lua: `require` gives what a file returns, and a name that no scope declares is a global.

use super::FAMILY;
use crate::ir::*;
use crate::kit::link::Program;
use crate::kit::link::paths::{below, file_name};
use crate::source_tree::SourceTree;
use hornbeam_facts::library::Library;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The folders that projects usually put on the search path.
const SOURCE_FOLDERS: [&str; 4] = ["lib", "lua", "lualib", "src"];

/// For each name of a module, the files that it may mean, each with the folder that would have to be searched.
type Modules<'a> = FxHashMap<String, Vec<(&'a str, Global)>>;

pub fn link(program: &mut Program, _: &Arc<dyn SourceTree>, library: &Library) {
    let Program { paths, units, .. } = program;
    let modules = modules(paths, units);
    for (path, unit) in paths.iter().zip(units).filter(|(_, unit)| FAMILY.includes(unit)) {
        for instruction in unit.functions.iter_mut().flat_map(|function| &mut function.body) {
            instruction.op = match instruction.op {
                Op::LoadName(name) => Op::LoadGlobal(Global::Ambient(name)),
                Op::StoreName { name, value } => Op::StoreGlobal { global: Global::Ambient(name), value },
                Op::LoadModule { specifier, .. } => {
                    // The standard modules are loaded before any file is searched for.
                    let own =
                        resolve(&modules, &specifier, path).filter(|_| !library.describes(FAMILY.name, &specifier));
                    Op::LoadGlobal(own.unwrap_or(Global::Outside(specifier)))
                }
                _ => continue,
            };
        }
    }
}

fn modules<'a>(paths: &'a [String], units: &[Unit]) -> Modules<'a> {
    let mut modules = Modules::default();
    for (id, (path, unit)) in
        (0..).map(UnitId).zip(paths.iter().zip(units)).filter(|(_, (_, unit))| FAMILY.includes(unit))
    {
        let (Some(stem), &[Export::Variable { variable, .. }]) = (path.strip_suffix(".lua"), &unit.exports[..]) else {
            continue;
        };
        for stem in std::iter::once(stem).chain(stem.strip_suffix("/init")) {
            for start in std::iter::once(0).chain(stem.match_indices('/').map(|(slash, _)| slash + 1)) {
                let candidate = (&path[..start.saturating_sub(1)], Global::Variable(id, variable));
                modules.entry(stem[start..].replace('/', ".")).or_default().push(candidate);
            }
        }
    }
    modules
}

/// The search path is set at run time, so the nearest folder around the importer wins. Elsewhere only a source folder
/// or a name of several parts counts, or any file named like a package would hide it.
fn resolve(modules: &Modules, specifier: &str, importer: &str) -> Option<Global> {
    let name = specifier.replace('/', ".");
    let candidates = modules.get(&name)?;
    let around = candidates.iter().filter(|(folder, _)| below(folder, importer).is_some());
    let elsewhere =
        candidates.iter().filter(|(folder, _)| name.contains('.') || SOURCE_FOLDERS.contains(&file_name(folder)));
    let nearest = around.min_by_key(|(folder, _)| std::cmp::Reverse(folder.len()));
    nearest.or_else(|| elsewhere.min_by_key(|(folder, _)| folder.len())).map(|(_, module)| *module)
}
