//! The solver behaves alike on both back ends: in its rows, its budgets and after an input is replaced.

use std::sync::{Arc, LazyLock};

use hornbeam_datalog::{Program, Sources};
use hornbeam_rules::{DataflowBackend, SolveError, Solver};
use hornbeam_runtime::{Budget, Exhausted, Table};

use crate::{programs, rows, solver};

static PROGRAM: LazyLock<Program> = LazyLock::new(|| {
    let (mut sources, mut files) =
        (Sources::default(), Vec::from_iter(programs::CATALOGUE.relations.iter().map(|it| it.file)));
    files.dedup();
    for file in files {
        sources.add(file, std::fs::read_to_string(format!("{}/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap());
    }
    hornbeam_datalog::compile(&mut sources).unwrap()
});

fn solvers() -> [Solver; 3] {
    let on_dataflow = |workers| {
        let backend = DataflowBackend::new(&PROGRAM, workers, false);
        Solver::for_program(&programs::CATALOGUE, Box::new(backend), Arc::default())
    };
    [solver(), on_dataflow(1), on_dataflow(2)]
}

fn finite_relations() -> impl Iterator<Item = &'static str> {
    programs::CATALOGUE.relations.iter().filter(|it| it.group.is_some() && it.name != "endless").map(|it| it.name)
}

#[test]
fn every_feature_of_the_language_gives_the_same_rows() {
    let found = solvers().map(|mut solver| Vec::from_iter(finite_relations().map(|name| rows(&mut solver, name))));
    assert!(found[0].iter().any(|rows| !rows.is_empty()));
    assert_eq!([&found[1], &found[2]], [&found[0]; 2]);
}

#[test]
fn a_budget_of_rows_runs_out_at_the_same_size() {
    for name in finite_relations() {
        let least = solvers().map(|mut solver| {
            let budget = |rows| Budget { rows: Some(rows), ..Budget::default() };
            (0..).find(|&rows| solver.solve_within(name, budget(rows), |_| {}).is_ok())
        });
        assert_eq!(least, [least[0]; 3], "{name}");
    }
}

#[test]
fn a_recursion_that_never_settles_runs_out_of_rounds() {
    for mut solver in solvers() {
        solver.set_budget(Budget { rounds: Some(100), ..Budget::default() });
        let error = solver.solve(&["endless"], |_| {}).unwrap_err();
        assert!(matches!(error, SolveError::OverBudget { exhausted: Exhausted::Rounds, relation: "endless", .. }));
        assert_eq!(rows(&mut solver, "path").len(), 7);
    }
}

#[test]
fn a_replaced_input_is_solved_again() {
    for mut solver in solvers() {
        let [b, d] = ["b", "d"].map(|text| solver.interner().symbol(text));
        solver.supply("tainted", Table::from_rows(1, [[b]])).unwrap();
        assert_eq!(rows(&mut solver, "tainted"), ["b", "c", "d"]);
        solver.replace("tainted", Table::from_rows(1, [[d]])).unwrap();
        let mut fresh = crate::solver();
        fresh.supply("tainted", Table::from_rows(1, [[fresh.interner().symbol("d")]])).unwrap();
        assert_eq!(rows(&mut solver, "tainted"), rows(&mut fresh, "tainted"));
    }
}
