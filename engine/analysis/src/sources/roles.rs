//! What the project itself says about the roles of its files: in `hornbeam.toml`, and in its packages' manifests.

use std::collections::BTreeSet;
use std::path::{Component, Path};
use std::sync::LazyLock;

use hornbeam_extractor::source_tree::SourceTree;
use ignore::gitignore::Gitignore;
use regex::Regex;
use serde_json::Value;
use toml::de::{DeTable, DeValue};

use super::globs::globs;
use super::{Root, Selection, decode, extension};
use crate::Role;

pub const PACKAGE_FILES: [&str; 4] = ["package.json", "pyproject.toml", "setup.cfg", "setup.py"];

/// What Node tries after a path that names no file.
const SCRIPT_ENDINGS: [&str; 5] = ["", ".js", ".ts", "/index.js", "/index.ts"];

/// The globs of [`Selection::roles`].
pub struct ConfiguredRoles(Vec<(Role, Gitignore)>);

impl ConfiguredRoles {
    /// The globs have been validated, since the files were listed with them.
    pub fn new(selection: &Selection) -> ConfiguredRoles {
        let roles = selection.roles.iter();
        ConfiguredRoles(
            roles.filter_map(|(role, glob)| Some((*role, globs([glob.clone()].into_iter()).ok()?))).collect(),
        )
    }

    pub fn of(&self, file: &str) -> Option<Role> {
        let last = self.0.iter().rfind(|(_, glob)| glob.matched_path_or_any_parents(file, false).is_ignore());
        last.map(|(role, _)| *role)
    }
}

/// The paths that the manifest at `package` may mean by its entry points. Linking reports one that does not parse.
pub fn entry_points(root: &Root, package: &str) -> BTreeSet<String> {
    let text = root.read(package).ok().and_then(|bytes| decode(&bytes)).unwrap_or_default();
    let written = match &*extension(package) {
        "json" => node_entries(&text),
        "toml" => pyproject_entries(&text),
        _ => setuptools_entries(&text),
    };
    written.iter().filter_map(|path| normalised(&Path::new(package).with_file_name(path))).collect()
}

fn node_entries(text: &str) -> Vec<String> {
    let package: Value = serde_json::from_str(text).unwrap_or_default();
    let mut pending = Vec::from(["main", "module", "browser", "bin", "exports"].map(|key| &package[key]));
    let mut paths = Vec::from_iter(package["scripts"]["start"].as_str().unwrap_or_default().split_whitespace());
    while let Some(value) = pending.pop() {
        match value {
            Value::String(path) => paths.push(path),
            Value::Array(items) => pending.extend(items),
            Value::Object(entries) => pending.extend(entries.values()),
            _ => {}
        }
    }
    paths.iter().flat_map(|path| SCRIPT_ENDINGS.map(|ending| format!("{path}{ending}"))).collect()
}

/// The files that `package.module:function` may mean.
fn python_files(reference: &str) -> impl Iterator<Item = String> {
    let module = reference.split(':').next().unwrap_or_default().trim().replace('.', "/");
    ["", "src/"]
        .into_iter()
        .flat_map(move |source| [format!("{source}{module}.py"), format!("{source}{module}/__init__.py")])
}

fn setuptools_entries(text: &str) -> Vec<String> {
    static ENTRY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\w *= *([\w.]+):\w").expect("the pattern is valid"));
    ENTRY.captures_iter(text).flat_map(|entry| Vec::from_iter(python_files(&entry[1]))).collect()
}

fn pyproject_entries(text: &str) -> Vec<String> {
    let Ok(document) = DeTable::parse(text) else { return Vec::new() };
    let document = DeValue::Table(document.into_inner());
    let table = |keys: &[&str]| keys.iter().try_fold(&document, |table, key| Some(table.get(*key)?.get_ref()));
    let tables: [&[&str]; 4] = [
        &["project", "scripts"],
        &["project", "gui-scripts"],
        &["project", "entry-points"],
        &["tool", "poetry", "scripts"],
    ];
    let (mut pending, mut paths) = (Vec::from_iter(tables.into_iter().filter_map(table)), Vec::new());
    while let Some(value) = pending.pop() {
        match value {
            DeValue::Table(entries) => pending.extend(entries.values().map(|value| value.get_ref())),
            DeValue::String(reference) => paths.extend(python_files(reference)),
            _ => {}
        }
    }
    paths
}

/// `path` as the listing spells it, unless it leaves the root.
fn normalised(path: &Path) -> Option<String> {
    let mut names = Vec::new();
    for part in path.components() {
        match part {
            Component::Normal(name) => names.push(name.to_str()?),
            Component::CurDir => {}
            Component::ParentDir => _ = names.pop()?,
            _ => return None,
        }
    }
    Some(names.join("/"))
}
