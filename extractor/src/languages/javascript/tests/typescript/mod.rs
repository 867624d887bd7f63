//! Tests of TypeScript, many of which compare it with the JavaScript that it runs as.

mod constructs;
mod declared;
mod erasure;
mod modules;
mod robustness;

use super::linking::{last_body, link, unit};
use super::*;
use crate::languages::javascript::{TSX, TYPESCRIPT};

#[track_caller]
fn lower_as(language: Language, source: &str) -> Unit {
    let unit = extract(language, source).unwrap();
    assert_eq!(unit.syntax_errors, [0; 0], "{source}");
    verify(&unit).unwrap_or_else(|error| panic!("{error}\n{unit}"));
    unit
}

#[track_caller]
fn typed(source: &str) -> Unit {
    lower_as(TYPESCRIPT, source)
}

fn bodies(unit: &Unit) -> Vec<String> {
    let body =
        |function: &Function| format!("{:?}/{}: {}", function.name, function.parameters.len(), spell(unit, function));
    unit.functions.iter().map(body).collect()
}

#[track_caller]
fn assert_runs_as(typescript: &str, javascript: &str) {
    assert_eq!(bodies(&typed(typescript)), bodies(&lower(javascript)), "{typescript}");
}

#[track_caller]
fn assert_lowers_to(source: &str, expected: &str) {
    let unit = typed(source);
    assert_eq!(spell(&unit, &unit.functions[0]), expected, "{source}");
}
