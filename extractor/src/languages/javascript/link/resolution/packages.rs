//! Decides what a package manager would install under a name: a package of the project, or a copy from a registry.

use crate::kit::link::paths::{below, folders, join};
use crate::source_tree::SourceTree;
use globset::GlobBuilder;
use rustc_hash::FxHashMap;
use serde_json::Value;
use std::cmp::Reverse;
use std::collections::BTreeMap;

const DEPENDENCIES: [&str; 4] = ["dependencies", "devDependencies", "optionalDependencies", "peerDependencies"];

pub struct Packages {
    /// Each `package.json`, by its folder.
    pub manifests: BTreeMap<String, Value>,
    by_name: FxHashMap<String, Vec<Package>>,
}

struct Package {
    folder: String,
    is_in_workspace: bool,
}

pub enum Installed<'a> {
    Folder(String),
    /// By its name in the registry, which an `npm:` alias changes.
    Published(&'a str),
}

/// Splits `@scope/name/x` into `@scope/name` and `/x`.
pub fn split_package(specifier: &str) -> (&str, &str) {
    let end = specifier.match_indices('/').nth(usize::from(specifier.starts_with('@')));
    specifier.split_at(end.map_or(specifier.len(), |(end, _)| end))
}

/// Splits `@scope/name@1` into the name and the range.
fn split_range(alias: &str) -> (&str, &str) {
    alias.rsplit_once('@').filter(|(name, _)| !name.is_empty()).unwrap_or((alias, ""))
}

pub fn parse_manifest(bytes: &[u8]) -> Option<Value> {
    serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)).ok().filter(Value::is_object)
}

impl Packages {
    pub fn read<'a>(tree: &dyn SourceTree, all_folders: impl Iterator<Item = &'a str>) -> Packages {
        let mut manifests = BTreeMap::new();
        for folder in all_folders {
            let path = join(folder, "package.json");
            let Ok(bytes) = tree.read(&path) else { continue };
            match parse_manifest(&bytes) {
                Some(manifest) => _ = manifests.insert(folder.to_owned(), manifest),
                None => tree.pass_over(&path),
            }
        }
        let mut by_name = FxHashMap::<_, Vec<_>>::default();
        for (folder, manifest) in &manifests {
            if let Some(name) = manifest["name"].as_str()
                && !folder.split('/').any(|part| part == "node_modules")
            {
                let lists = |outer| manifests.get(outer).zip(below(outer, folder)).is_some_and(lists_workspace);
                let package = Package { folder: folder.clone(), is_in_workspace: folders(folder).any(lists) };
                by_name.entry(name.to_owned()).or_default().push(package);
            }
        }
        Packages { manifests, by_name }
    }

    /// The folder of the project's package that a setting means by `name`.
    pub fn folder_named(&self, name: &str) -> Option<&str> {
        self.nearest("", name, |_| true)
    }

    /// The folder of the nearest manifest that depends on `name`, and what it asks for.
    pub fn dependency(&self, importer: &str, name: &str) -> Option<(&str, &str)> {
        folders(importer).find_map(|folder| {
            let (folder, manifest) = self.manifests.get_key_value(folder)?;
            Some((folder.as_str(), DEPENDENCIES.into_iter().find_map(|kind| manifest[kind][name].as_str())?))
        })
    }

    /// It takes more for a package of the project to stand in for a library that `has_models`.
    pub fn installed<'a>(&'a self, importer: &str, name: &'a str, has_models: impl Fn(&str) -> bool) -> Installed<'a> {
        let Some((folder, wanted)) = self.dependency(importer, name) else {
            return self.own(importer, name, |package| package.is_in_workspace || !has_models(name));
        };
        let (name, range) = match wanted.split_once(':').unwrap_or(("", wanted)) {
            ("file" | "link" | "portal", path) => return Installed::Folder(join(folder, path)),
            ("" | "workspace", path) if path.starts_with('.') => return Installed::Folder(join(folder, path)),
            ("workspace", alias) if alias.contains('@') => return self.own(importer, split_range(alias).0, |_| true),
            ("workspace", _) => return self.own(importer, name, |_| true),
            ("npm", alias) if alias.starts_with(|first: char| first == '@' || first.is_alphabetic()) => {
                split_range(alias)
            }
            _ => (name, wanted),
        };
        self.own(importer, name, |package| {
            let fits = fits(self.manifests[&package.folder]["version"].as_str().unwrap_or_default(), range);
            if has_models(name) { package.is_in_workspace && fits } else { package.is_in_workspace || fits }
        })
    }

    fn own<'a>(&self, importer: &str, name: &'a str, suits: impl Fn(&Package) -> bool) -> Installed<'a> {
        self.nearest(importer, name, suits).map_or(Installed::Published(name), |own| Installed::Folder(own.to_owned()))
    }

    fn nearest(&self, importer: &str, name: &str, suits: impl Fn(&Package) -> bool) -> Option<&str> {
        let shared = |folder: &str| folder.split('/').zip(importer.split('/')).take_while(|(a, b)| a == b).count();
        let rank = |own: &&Package| (!own.is_in_workspace, Reverse(shared(&own.folder)), own.folder.len());
        Some(&self.by_name.get(name)?.iter().filter(|package| suits(package)).min_by_key(rank)?.folder)
    }
}

/// Whether the `workspaces` of `manifest` include the folder at `path` below it. The last pattern that matches decides.
fn lists_workspace((manifest, path): (&Value, &str)) -> bool {
    let patterns = manifest["workspaces"].as_array().or(manifest["workspaces"]["packages"].as_array());
    let verdict = patterns.into_iter().flatten().rev().filter_map(Value::as_str).find_map(|pattern| {
        let glob = GlobBuilder::new(&join("", pattern.trim_start_matches('!'))).literal_separator(true).build().ok()?;
        glob.compile_matcher().is_match(path).then(|| !pattern.starts_with('!'))
    });
    verdict == Some(true)
}

/// Whether `version` is no older than the first that `range` names, and has the same major number if that is fixed.
fn fits(version: &str, range: &str) -> bool {
    let numbers = |text: &str| -> Vec<u64> {
        let digits = text.trim_start_matches(['^', '~', '>', '=', 'v', ' ']);
        digits.split(['.', '-', ' ']).map_while(|number| number.parse().ok()).take(3).collect()
    };
    let version = numbers(version);
    range.split("||").any(|choice| {
        let least = numbers(choice);
        least.is_empty() || (version >= least && (choice.contains('>') || version[0] == least[0]))
    })
}
