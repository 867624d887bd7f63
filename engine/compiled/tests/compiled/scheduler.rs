//! What the solver runs, accepts and refuses.

use std::sync::Arc;
use std::time::Instant;

use hornbeam_eval::{Compiled, Memory, SolveError, Solver};
use hornbeam_runtime::{Budget, Exhausted, Table};

use crate::{NoInterpreter, PROGRAM, programs, relation, rows, solver};

fn groups_run(solver: &mut Solver, name: &str) -> Vec<String> {
    let mut run = Vec::new();
    solver.solve(&[name], |progress| run.push(progress.relation.to_owned())).unwrap();
    run
}

#[test]
fn only_needed_groups_run_and_each_only_once() {
    let mut solver = solver();
    assert_eq!(groups_run(&mut solver, "leaf"), ["node", "leaf"]);
    assert_eq!(solver.table("path"), None);
    assert_eq!(groups_run(&mut solver, "neither"), ["path", "on_cycle", "neither"]);
    assert_eq!(solver.timings().groups[2].rows, [7]);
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
    assert_eq!(solver.supply("path", Table::new(2)), Err(SolveError::NotAnInput("path".into())));
    let wrong_arity = SolveError::WrongArity { relation: "call".into(), expected: 2, found: 1 };
    assert_eq!(solver.supply("call", Table::new(1)), Err(wrong_arity));
    groups_run(&mut solver, "owner");
    assert_eq!(solver.supply("call", Table::new(2)), Err(SolveError::AlreadyUsed("call".into())));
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
            matches!(error, SolveError::OverBudget { exhausted, relation, .. } if exhausted == expected && relation == "endless")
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
fn the_decoded_program_describes_each_relation() {
    let tainted = relation("tainted");
    assert_eq!(tainted.doc, "An extension point.");
    assert!(tainted.public && tainted.input && tainted.derived);
    let call = relation("call");
    assert!(!call.public && call.input && !call.derived);
    assert_eq!((&*call.columns[0].name, &*call.columns[0].type_name), ("call", "Call"));
}

#[test]
fn a_remembered_stratum_runs_again_only_if_its_inputs_changed_or_it_is_over_budget() {
    let (memory, interner) = (Arc::new(Memory::default()), solver().interner().clone());
    let evaluated = |calls: &[[u32; 2]], rows| {
        let backend = Box::new(Compiled::new(&PROGRAM, programs::MODULES, Box::new(NoInterpreter)));
        let mut solver = Solver::new(PROGRAM.clone(), backend, interner.clone()).remembering(memory.clone());
        solver.supply("call", Table::from_rows(2, calls)).unwrap();
        solver.set_budget(Budget { rows, ..Budget::default() });
        solver.solve(&["owner"], |_| {}).ok().map(|()| solver.timings().groups.len())
    };
    assert_eq!(evaluated(&[[1, 0], [2, 1]], None), Some(2));
    assert_eq!(evaluated(&[[2, 1], [1, 0]], None), Some(0));
    assert_eq!(evaluated(&[[2, 1], [1, 0]], Some(1)), None);
    // The first stratum gives the same rows, so the second is spared.
    assert_eq!(evaluated(&[[1, 0], [2, 0], [2, 1]], None), Some(1));
    assert_eq!(evaluated(&[[1, 1], [2, 0]], None), Some(2));
}
