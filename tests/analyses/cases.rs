//! Each folder under `tests/cases/LANGUAGE` is a program whose sink lines end in `expect: flow` or `expect: clean`.
//! The labels were confirmed by running the programs, except in `absent-libraries`, which are model-labelled.
//! A known gap is marked `expect: flow, missed` or `expect: clean, reported`, so closing it fails until the mark goes.

use crate::project::findings;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path())
}

fn expected_lines(root: &Path, path: &Path) -> BTreeSet<String> {
    if path.is_dir() {
        return entries(path).flat_map(|entry| expected_lines(root, &entry)).collect();
    }
    let file = path.strip_prefix(root).unwrap().to_str().unwrap().replace('\\', "/");
    let is_reported = |line: &str| line.ends_with("expect: flow") || line.ends_with("expect: clean, reported");
    let text = fs::read_to_string(path).unwrap();
    (1..)
        .zip(text.lines())
        .filter(|(_, line)| is_reported(line))
        .map(|(number, _)| format!("{file}:{number}"))
        .collect()
}

fn check_cases(language: &str) {
    let mut failures = Vec::new();
    for case in entries(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(language)) {
        let expected = expected_lines(&case, &case);
        assert!(!expected.is_empty(), "{} expects no flow", case.display());
        let found = findings(tempfile::tempdir().unwrap().path(), case.to_str().unwrap());
        let found: BTreeSet<_> =
            found.iter().map(|it| format!("{}:{}", it["file"].as_str().unwrap(), it["line"])).collect();
        failures.extend(expected.difference(&found).map(|line| format!("missed {}/{line}", case.display())));
        failures.extend(found.difference(&expected).map(|line| format!("wrongly reported {}/{line}", case.display())));
    }
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn java() {
    check_cases("java");
}

#[test]
fn javascript() {
    check_cases("javascript");
}

#[test]
fn typescript() {
    check_cases("typescript");
}

#[test]
fn python() {
    check_cases("python");
}
