//! The files that a package's settings name as entry points.

use regex::Regex;
use std::sync::LazyLock;
use toml::de::{DeTable, DeValue};

/// The files that `package.module:function` may mean.
fn module_files(reference: &str) -> impl Iterator<Item = String> {
    let module = reference.split(':').next().unwrap_or_default().trim().replace('.', "/");
    ["", "src/"]
        .into_iter()
        .flat_map(move |source| [format!("{source}{module}.py"), format!("{source}{module}/__init__.py")])
}

pub fn setuptools_entries(text: &str) -> Vec<String> {
    static ENTRY: LazyLock<Regex> =
        LazyLock::new(|| Regex::new(r"(?-u)\w *= *([\w.]+):\w").expect("the pattern is valid"));
    ENTRY.captures_iter(text).flat_map(|entry| Vec::from_iter(module_files(&entry[1]))).collect()
}

pub fn pyproject_entries(text: &str) -> Vec<String> {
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
            DeValue::String(reference) => paths.extend(module_files(reference)),
            _ => {}
        }
    }
    paths
}
