//! What the solver runs, accepts and refuses.

use std::time::Instant;

use hornbeam_rules::{SolveError, Solver};
use hornbeam_runtime::{Budget, Exhausted, Table};

use crate::{rows, solver};

fn groups_run(solver: &mut Solver, name: &str) -> Vec<&'static str> {
    let mut run = Vec::new();
    solver.solve(&[name], |progress| run.push(progress.relation)).unwrap();
    run
}

#[test]
fn only_needed_groups_run_and_each_only_once() {
    let mut solver = solver();
    assert_eq!(groups_run(&mut solver, "leaf"), ["node", "leaf"]);
    assert_eq!(solver.table("path"), None);
    assert_eq!(groups_run(&mut solver, "neither"), ["path", "on_cycle", "neither"]);
    assert_eq!(solver.timings().groups[2].relations, [("path", 7)]);
    assert_eq!(solver.inputs_needed(&["owner", "tainted", "leaf"]), Ok(vec!["call", "tainted"]));
}

#[test]
fn supplied_rows_are_deduplicated_and_feed_the_rules_of_an_extension_point() {
    let mut solver = solver();
    let b = solver.interner().symbol("b");
    solver.supply("tainted", Table::from_rows(1, [[b], [b]])).unwrap();
    solver.supply("call", Table::from_rows(2, [[1, 1]])).unwrap();
    solver.supply("call", Table::from_rows(2, [[1, 1], [2, 1]])).unwrap();
    assert_eq!(rows(&mut solver, "tainted"), ["b", "c", "d"]);
    assert_eq!(rows(&mut solver, "call"), ["#1 1", "#2 1"]);
}

#[test]
fn wrong_supplies_are_refused() {
    let mut solver = solver();
    let unknown = solver.supply("cal", Table::new(2)).unwrap_err();
    assert_eq!(unknown.to_string(), "unknown relation `cal`; did you mean `call`?");
    assert_eq!(solver.supply("path", Table::new(2)), Err(SolveError::NotAnInput("path")));
    let wrong_arity = SolveError::WrongArity { relation: "call", expected: 2, found: 1 };
    assert_eq!(solver.supply("call", Table::new(1)), Err(wrong_arity));
    groups_run(&mut solver, "owner");
    assert_eq!(solver.supply("call", Table::new(2)), Err(SolveError::AlreadyUsed("call")));
}

#[test]
fn a_runaway_rule_is_stopped_and_named() {
    let by_rows = Budget { rows: Some(1000), ..Budget::default() };
    let by_time = Budget { deadline: Some(Instant::now()), ..Budget::default() };
    for (budget, expected) in [(by_rows, Exhausted::Rows), (by_time, Exhausted::Time)] {
        let mut solver = solver();
        solver.set_budget(budget);
        let error = solver.solve(&["endless"], |_| {}).unwrap_err();
        assert!(
            matches!(error, SolveError::OverBudget { exhausted, relation: "endless", .. } if exhausted == expected)
        );
        assert_eq!(solver.table("endless"), None);
    }
}

#[test]
fn a_relation_that_is_no_longer_needed_is_freed_and_solved_again_if_asked_for() {
    let mut solver = solver();
    solver.supply("andersen.allocates", Table::from_rows(2, (0..500_000).map(|n| [n, n]))).unwrap();
    solver.supply("andersen.assigns", Table::from_rows(2, [[600_000, 600_001], [0, 600_002]])).unwrap();
    solver.keep_only_for(&["andersen.empty"]).unwrap();
    assert_eq!(rows(&mut solver, "andersen.empty"), ["600001"]);
    assert_eq!(solver.table("andersen.flows"), None);
    assert_eq!(groups_run(&mut solver, "andersen.flows").len(), 1);
    assert_eq!(solver.table("andersen.points_to").map(Table::len), None);
    solver.solve(&["andersen.points_to"], |_| {}).unwrap();
    assert_eq!(solver.table("andersen.points_to").map(Table::len), Some(500_001));
}

#[test]
fn the_catalogue_describes_each_relation() {
    let tainted = solver().catalogue().relation("tainted").unwrap();
    assert_eq!((tainted.doc, tainted.file), ("An extension point.", "tests/programs/language.dl"));
    assert!(tainted.public && tainted.input && tainted.derived);
    let call = solver().catalogue().relation("call").unwrap();
    assert!(!call.public && call.input && !call.derived);
    assert_eq!((call.columns[0].name, call.columns[0].type_name), ("call", "Call"));
}
