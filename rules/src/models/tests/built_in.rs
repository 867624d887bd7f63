//! What must hold of the embedded models as a whole.

use std::collections::BTreeSet;

use hornbeam_facts::library::TypeTerm;

use super::{Models, rows};

#[test]
fn every_type_that_is_named_is_declared() {
    fn collect<'a>(term: &'a TypeTerm, names: &mut BTreeSet<&'a str>) {
        match term {
            TypeTerm::Named { name, arguments } => {
                names.insert(name);
                arguments.iter().for_each(|argument| collect(argument, names));
            }
            TypeTerm::Array(item) => collect(item, names),
            _ => {}
        }
    }
    let library = Models::built_in().library();
    let mut names = BTreeSet::new();
    for outside in &library.types {
        let signatures = outside.methods.iter().flat_map(|it| it.parameters.iter().flatten().chain([&it.returns]));
        let terms = outside.supertypes.iter().chain(outside.fields.iter().map(|(_, term)| term)).chain(signatures);
        terms.for_each(|term| collect(term, &mut names));
    }
    assert!(names.contains("java.util.Map.Entry"));
    names.retain(|name| !library.types.iter().any(|outside| outside.name == *name));
    assert_eq!(names, BTreeSet::new());
}

#[test]
fn slots_are_declared_and_the_callers_values_are_never_replaced() {
    let rows = rows(&Models::built_in());
    let slots_of = |relation: &str| -> BTreeSet<(&str, &str)> {
        rows.iter().filter(|row| row[0] == relation).map(|row| (row[1].as_str(), row[2].as_str())).collect()
    };
    let temporaries = slots_of("model_temporary");
    let mut checked = 0;
    for row in &rows {
        let target = match row[0].as_str() {
            "model_copy" | "model_derive" | "model_load" | "model_keyed_load" => &row[row.len() - 1],
            "model_allocate" | "model_call" => &row[2],
            _ => continue,
        };
        let is_constructed = target == "this" && row[0] == "model_derive" && row[1].contains(".<init>");
        assert!(target == "result" || is_constructed || temporaries.contains(&(&row[1], target)), "{row:?}");
        checked += 1;
    }
    assert!(checked > 0);
}

#[test]
fn names_that_arrays_share_with_other_types_derive_nothing() {
    let rows = rows(&Models::built_in());
    for name in ["at", "concat", "entries", "forEach", "get", "includes", "keys", "slice", "values"] {
        let model = format!("javascript:*.{name}");
        assert!(rows.iter().filter(|row| row[0] == "model" && row[1] == model).count() > 1, "{name}");
        assert!(!rows.iter().any(|row| row[0] == "model_derive" && row[1] == model), "{name}");
    }
}

#[test]
fn names_that_pythons_containers_have_derive_nothing() {
    let rows = rows(&Models::built_in());
    for name in ["__getslice__", "copy/0", "count", "get/1..", "index", "items/0", "pop/0", "pop/1..", "update"] {
        let model = format!("python:*.{name}");
        assert!(rows.iter().filter(|row| row[0] == "model" && row[1] == model).count() > 1, "{name}");
        assert!(!rows.iter().any(|row| row[0] == "model_derive" && row[1] == model), "{name}");
    }
}

#[test]
fn the_examples_in_the_manual_are_valid() {
    let read = |page| std::fs::read_to_string(format!("{}/../docs/{page}.md", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let manual = read("models") + &read("security-models");
    let examples: Vec<&str> = manual.split("```").filter(|block| block.trim_start().starts_with("language ")).collect();
    assert!(!examples.is_empty());
    for example in examples {
        assert_eq!(Models::built_in().add(&[("example.model", example)]), Ok(()));
    }
}
