//! Code outside a language's folder and the registry does not name it. Comments and tests may give it as an example.

use hornbeam_extractor::Language;
use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

const SEARCHED: [&str; 5] = ["cli", "engine", "extractor/src", "facts", "rules"];
const LANGUAGES: &str = "extractor/src/languages";

/// The places that still name a language. One that no longer does must leave this list.
const NOT_CLEARED: [&str; 4] = [
    "cli/src/arguments/slice.rs",
    "engine/analysis/src/sources/foreign.rs",
    "engine/analysis/src/sources/marks.rs",
    "engine/analysis/src/sources/roles.rs",
];

fn names_a_language(code: &str) -> bool {
    let code = code.split("#[cfg(test)]\nmod tests {").next().unwrap_or_default();
    let mut lines = code.lines().filter(|line| !line.trim_start().starts_with("//")).map(str::to_lowercase);
    lines.any(|line| {
        let mut words = line.split(|letter: char| !letter.is_alphabetic());
        words.any(|word| Language::all().any(|language| word.starts_with(language.name)))
    })
}

fn search(root: &Path, path: &str, naming: &mut BTreeSet<String>) {
    let place = root.join(path);
    if path == LANGUAGES || place.is_symlink() || place.ends_with("tests") || place.ends_with("tests.rs") {
        return;
    }
    if place.is_dir() {
        for entry in fs::read_dir(place).unwrap() {
            search(root, &format!("{path}/{}", entry.unwrap().file_name().display()), naming);
        }
    } else if (path.ends_with(".rs") || path.ends_with(".dl")) && names_a_language(&fs::read_to_string(place).unwrap())
    {
        naming.insert(NOT_CLEARED.into_iter().find(|known| path.starts_with(known)).unwrap_or(path).to_owned());
    }
}

#[test]
fn only_its_folder_and_the_registry_name_a_language() {
    let (root, mut naming) = (Path::new(env!("CARGO_MANIFEST_DIR")).join(".."), BTreeSet::new());
    SEARCHED.iter().for_each(|folder| search(&root, folder, &mut naming));
    assert_eq!(naming, BTreeSet::from(NOT_CLEARED.map(str::to_owned)));
}

#[test]
fn a_name_is_seen_in_code_and_not_in_a_comment() {
    for name in Language::all().map(|language| language.title) {
        assert!(names_a_language(&format!("if language == Language::{name} {{}}")));
        assert!(names_a_language(&format!("is_{}_call(call) :- true.", name.to_lowercase())));
        assert!(!names_a_language(&format!("    // As in {name}.")));
    }
}
