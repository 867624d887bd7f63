//! The modules of a folder form no cycle. What a folder's `mod.rs` defines, they may all share.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use crate::paths::{self, File, RustPath};
use crate::{LAYERS, entries, repository};

/// The files of a crate, by the path of their module.
type Modules = BTreeMap<RustPath, File>;

/// A lowering descends a grammar whose expressions and statements hold each other, so its parts call each other too.
const RECURSIVE: &str = "lower";

fn add_folder(modules: &mut Modules, folder: &Path, module: &[String]) {
    for path in entries(folder) {
        let name = path.file_stem().unwrap().to_string_lossy().into_owned();
        let is_own = matches!(name.as_str(), "mod" | "lib" | "main");
        let inner = Vec::from_iter(module.iter().cloned().chain((!is_own).then(|| name.clone())));
        if path.is_dir() && name != "tests" {
            add_folder(modules, &path, &inner);
        } else if path.extension().is_some_and(|extension| extension == "rs") && name != "tests" {
            modules.insert(inner, paths::read(&fs::read_to_string(path).unwrap()));
        }
    }
}

/// The module that defines what `path` names in the module `from`, following re-exports.
fn resolve(modules: &Modules, from: &[String], path: &[String]) -> RustPath {
    let mut module = from.to_vec();
    for (place, name) in path.iter().enumerate() {
        match name.as_str() {
            "crate" => module.clear(),
            "super" => drop(module.pop()),
            "self" => {}
            _ if modules.contains_key(&[&module[..], &path[place..=place]].concat()) => module.push(name.clone()),
            _ => {
                let mut imports = modules.get(&module).into_iter().flat_map(|file| &file.imported);
                let Some(import) = imports.find(|import| place > 0 && import.last() == Some(name)) else { break };
                return resolve(modules, &module, &[import, &path[place + 1..]].concat());
            }
        }
    }
    module
}

/// Each use of one module by a sibling that it leads back to, with a name that makes it.
fn uses_in_cycles(modules: &Modules, is_exempt: impl Fn(&[String]) -> bool) -> Vec<String> {
    let mut uses: BTreeMap<RustPath, BTreeMap<RustPath, &RustPath>> = BTreeMap::new();
    for (from, path) in modules.iter().flat_map(|(module, file)| file.named.iter().map(move |path| (module, path))) {
        let to = resolve(modules, from, path);
        if let Some(parting) = from.iter().zip(&to).position(|(left, right)| left != right) {
            uses.entry(from[..=parting].to_vec()).or_default().insert(to[..=parting].to_vec(), path);
        }
    }
    let leads_to = |start: &RustPath, goal: &RustPath| {
        let (mut seen, mut pending) = (BTreeSet::new(), vec![start]);
        while let Some(module) = pending.pop() {
            pending.extend(uses.get(module).into_iter().flat_map(BTreeMap::keys).filter(|next| seen.insert(*next)));
        }
        seen.contains(goal)
    };
    let all = uses.iter().flat_map(|(from, used)| used.iter().map(move |(to, path)| (from, to, path)));
    let cyclic = all.filter(|(from, to, _)| !is_exempt(&from[..from.len() - 1]) && leads_to(to, from));
    cyclic.map(|(from, to, path)| format!("{} uses {} ({})", from.join("::"), to.join("::"), path.join("::"))).collect()
}

#[test]
fn no_folder_has_a_cycle() {
    let mut cycles = Vec::new();
    for layer in LAYERS.map(|layer| if layer.is_empty() { "cli" } else { layer }) {
        let (folder, mut modules) = (repository().join(layer).join("src"), Modules::new());
        if folder.exists() {
            add_folder(&mut modules, &folder, &[]);
        }
        let is_exempt = |folder: &[String]| folder.iter().any(|name| name == RECURSIVE);
        cycles.extend(uses_in_cycles(&modules, is_exempt).into_iter().map(|used| format!("{layer}: {used}")));
    }
    assert!(cycles.is_empty(), "these uses are part of a cycle:\n{}", cycles.join("\n"));
}

#[test]
fn a_cycle_is_found_through_re_exports_and_nested_modules() {
    let cycles = |last: &str| {
        let files = [
            ("", "pub use a::{self, inner::A};\npub use b::B;"),
            ("a", ""),
            ("a inner", "use crate::{\n    B, Other,\n};"),
            ("b", last),
        ];
        let module = |path: &str| path.split_whitespace().map(str::to_owned).collect();
        uses_in_cycles(&files.map(|(path, text)| (module(path), paths::read(text))).into(), |_| false)
    };
    assert_eq!(cycles("fn f() -> super::A {}"), ["a uses b (crate::B)", "b uses a (super::A)"]);
    assert_eq!(cycles("// crate::A\n#[cfg(test)]\nmod tests {\n    use crate::A;\n}"), [""; 0]);
}
