//! No crate uses one above it.

use std::fs;
use std::path::{Path, PathBuf};

use crate::{LAYERS, entries, repository};

/// The name of a crate, and those of ours that it or its build script uses. Tests may use any.
fn name_and_uses(manifest: &str) -> (&str, Vec<&str>) {
    let (mut table, mut name, mut uses) = ("", "", Vec::new());
    for line in manifest.lines() {
        if line.starts_with('[') {
            table = line;
        } else if table == "[package]" && line.starts_with("name = ") {
            name = line.split('"').nth(1).unwrap();
        } else if line.starts_with("hornbeam")
            && table.ends_with("dependencies]")
            && !table.ends_with("dev-dependencies]")
            && table != "[workspace.dependencies]"
        {
            uses.extend(line.split(['.', ' ']).next());
        }
    }
    (name, uses)
}

fn upward_uses(manifests: &[String]) -> Vec<String> {
    let (mut below, mut upward) = (Vec::new(), Vec::new());
    for (name, uses) in manifests.iter().map(|manifest| name_and_uses(manifest)) {
        upward.extend(uses.iter().filter(|used| !below.contains(*used)).map(|used| format!("{name} uses {used}")));
        below.push(name);
    }
    upward
}

fn crates_in(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let is_ours = |path: &PathBuf| depth > 0 && path.is_dir() && !path.ends_with("target");
    let below = entries(folder).into_iter().filter(is_ours).flat_map(|inner| crates_in(&inner, depth - 1));
    below.chain(folder.join("Cargo.toml").exists().then(|| folder.to_owned())).collect()
}

#[test]
fn each_crate_uses_only_those_below_it() {
    let folders = LAYERS.map(|folder| repository().join(folder));
    for found in crates_in(repository(), 2) {
        assert!(folders.contains(&found), "{} has no place among the layers", found.display());
    }
    let manifests = folders.map(|folder| fs::read_to_string(folder.join("Cargo.toml")).unwrap());
    assert_eq!(upward_uses(&manifests), [""; 0]);
}

#[test]
fn an_upward_use_is_found() {
    let manifest = |name: &str, rest: &str| format!("[package]\nname = \"hornbeam-{name}\"\n{rest}\n");
    let manifests = [
        manifest("a", "[dev-dependencies]\nhornbeam-c.workspace = true"),
        manifest("b", "[dependencies]\nhornbeam-a.workspace = true\n[build-dependencies]\nhornbeam-c = \"1\""),
        manifest("c", ""),
    ];
    assert_eq!(upward_uses(&manifests), ["hornbeam-b uses hornbeam-c"]);
}
