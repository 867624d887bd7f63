//! Tests of the Python frontend.

mod classes;
mod expressions;
mod linking;
mod misreadings;
mod robustness;
mod scopes;
mod statements;

use crate::extract;
use crate::ir::*;
use crate::kit::testing::{calls, function, spell};
use crate::languages::python::PYTHON;

#[track_caller]
fn lower(source: &str) -> Unit {
    let unit = extract(PYTHON, source).unwrap();
    assert_eq!(unit.syntax_errors, [0; 0], "{source}");
    verify(&unit).unwrap_or_else(|error| panic!("{error}\n{unit}"));
    unit
}

/// Checks the body of the function called `name`, or of the top level if that is empty, for each source.
#[track_caller]
fn assert_bodies(name: &str, cases: &[(&str, &str)]) {
    let mut failures = String::new();
    for (source, expected) in cases {
        let unit = lower(source);
        let found = spell(&unit, if name.is_empty() { &unit.functions[0] } else { function(&unit, name) });
        if found != *expected {
            failures += &format!("{source}\n  expected {expected}\n  found    {found}\n");
        }
    }
    assert!(failures.is_empty(), "{failures}");
}

#[track_caller]
fn assert_top_levels(cases: &[(&str, &str)]) {
    assert_bodies("", cases);
}
