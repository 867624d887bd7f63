//! The rows that each feature of the language gives.

use hornbeam_runtime::Table;

use crate::{rows, solver};

#[track_caller]
fn assert_rows(name: &str, expected: &[&str]) {
    assert_eq!(rows(&mut solver(), name), expected, "{name}");
}

#[test]
fn recursion_reaches_its_fixpoint() {
    assert_rows("path", &["a b", "a c", "a d", "b b", "b c", "c b", "c c"]);
    assert_rows("on_cycle", &["b", "c"]);
    assert_rows("state", &["a 0 a", "b 0 b", "c 0 c", "c 1 b", "d 0 d", "d 1 a", "d 2 "]);
}

#[test]
fn alternatives_and_negation() {
    assert_rows("node", &["a", "b", "c", "d"]);
    assert_rows("leaf", &["d"]);
    assert_rows("neither", &["a"]);
    assert_rows("has_cycle", &[""]);
    assert_rows("is_acyclic", &[]);
}

#[test]
fn aggregates_fold_over_every_binding() {
    assert_rows("degree", &["a 2", "b 1", "c 1", "d 0"]);
    assert_rows("summary", &["4 12 -2 d 3"]);
    assert_rows("widest", &["2"]);
}

#[test]
fn a_minimum_or_maximum_gives_all_its_witnesses() {
    assert_rows("heaviest", &["a 3", "c 3"]);
    assert_rows("lightest_successor", &["a b", "b c", "c b"]);
}

#[test]
fn records_are_built_and_taken_apart() {
    assert_rows("total", &["1:nil 1", "2:1:nil 3", "3:2:1:nil 6", "nil 0"]);
}

#[test]
fn functors_derive_nothing_where_they_have_no_value() {
    let expected = [
        "bits 127",
        "down 2",
        "down 5",
        "least -1",
        "logic 1",
        "parsed -9",
        "precedence 20",
        "quotient 3",
        "quotient 6",
        "wraps -2147483648",
    ];
    assert_rows("arithmetic", &expected);
    assert_rows("text", &["a=3", "b=-2", "beam", "c", "d"]);
}

#[test]
fn components_are_instantiated_apart_and_overridden() {
    assert_rows("forwards.reaches", &["a b", "a c", "a d", "a e", "b b", "b c", "c b", "c c", "d e"]);
    assert_rows("backwards.inner.reaches", &["b a", "b b", "b c", "c a", "c b", "c c", "d a"]);
}

#[test]
fn children_are_made_and_taken_apart() {
    let mut solver = solver();
    solver.supply("call", Table::from_rows(2, [[0, 0], [7, 2]])).unwrap();
    assert_eq!(rows(&mut solver, "temporary"), ["#0/result", "#7/0", "#7/1", "#7/result"]);
    assert_eq!(rows(&mut solver, "owner"), ["#0 result", "#7 0", "#7 1", "#7 result"]);
    assert_eq!(rows(&mut solver, "first_argument"), ["#7"]);
}
