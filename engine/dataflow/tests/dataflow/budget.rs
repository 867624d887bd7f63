//! Rules that run away stop at the budget and name the relation that was growing.

use std::time::{Duration, Instant};

use hornbeam_eval::SolveError;
use hornbeam_runtime::{Budget, Exhausted};

use crate::Run;

const RUNAWAYS: [&str; 5] = [
    "n(0). n(x + 1) :- n(x). n(x) <= n(y) :- x < y.",
    "n(0). n(x + 1) :- n(x).",
    "n(1). n(2). n(x * 31 + y) :- n(x), n(y).",
    "n(x) :- x = range(0, 2000000000).",
    ".decl flag() flag() :- n(3). n(0) :- flag(). n(0). n(x + 1) :- n(x).",
];

fn assert_stops(rules: &str, budget: impl Fn() -> Budget, expected: Exhausted) {
    for workers in [1, 2] {
        let mut run = Run::new(&format!(".decl n(x: number) {rules}"));
        let Err(SolveError::OverBudget { exhausted, relation, .. }) = run.evaluate(&["n"], workers, budget()) else {
            panic!("{rules} was not stopped")
        };
        assert_eq!(exhausted, expected, "{rules}");
        if expected == Exhausted::Rows {
            assert_eq!(relation, "n", "{rules}");
        }
    }
}

#[test]
fn stops_at_the_rows() {
    for rules in RUNAWAYS {
        assert_stops(rules, || Budget { rows: Some(500), ..Budget::default() }, Exhausted::Rows);
    }
}

#[test]
fn stops_at_the_deadline_even_when_nothing_is_derived() {
    let budget = || Budget { deadline: Some(Instant::now() + Duration::from_millis(30)), ..Budget::default() };
    let barren = "n(x) :- x = range(0, 2000000000), y = range(0, 2000000000), x * 0 > y.";
    for rules in RUNAWAYS.into_iter().chain([barren]) {
        assert_stops(rules, budget, Exhausted::Time);
    }
}

#[test]
fn supplied_rows_grow_and_unwanted_relations_do_not() {
    let mut run = Run::new(
        ".decl n, endless(x: number) .input n
        n(x + 1) :- n(x), x < 1004. endless(x + 1) :- endless(x). endless(0).",
    );
    (0..1000).for_each(|value| run.supply("n", &[value]));
    run.evaluate(&["n"], 2, Budget { rows: Some(2000), ..Budget::default() }).unwrap();
    assert_eq!((run.numbers("n").len(), run.numbers("endless").len()), (1005, 0));
}
