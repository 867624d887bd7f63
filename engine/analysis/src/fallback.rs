//! Solves the analyses that can blow up under a budget, and gives up precision step by step until they fit.
//!
//! The budgets count rows, not seconds, so the same input always gives up the same things.

use hornbeam_rules::{SolveError, Solver};
use hornbeam_runtime::{Budget, Table};
use serde::{Deserialize, Serialize};

use crate::Listener;
use crate::relation::Dependencies;

struct Stage {
    /// A relation of the fixpoint that may blow up.
    relation: &'static str,
    /// The input that tells its rules what to give up.
    switch: &'static str,
    /// A relation, known beforehand, for each row of which the fixpoint has about [`ROWS_PER_SEED`]. If that is over the
    /// budget, only the last fallback is tried.
    seeds: Option<&'static str>,
    /// The name that the rules know and, if it makes the results incomplete, what it means to the user. The last is
    /// solved without a budget.
    fallbacks: &'static [(&'static str, Option<&'static str>)],
}

/// The budget of a fixpoint grows with the project. One that blows up soon passes any such bound.
const BASE_ROWS: usize = 5_000_000;
const ROWS_PER_LINE: usize = 10;
const ROWS_PER_SEED: usize = 10;

const STAGES: [Stage; 2] = [
    Stage {
        relation: "may_point_to",
        switch: "points_to_gives_up",
        seeds: None,
        fallbacks: &[
            // More hubs, which `precision_limit` lists like any others.
            ("kept arguments", None),
            ("items", Some("points-to did not follow objects through arrays and collections")),
            ("arguments", Some("points-to did not follow objects into functions that have several callers")),
        ],
    },
    Stage {
        relation: "path_edge",
        switch: "taint_gives_up",
        seeds: Some("survives"),
        fallbacks: &[
            ("long paths", Some("taint was followed only two fields deep")),
            ("paths", Some("taint in a field was not followed out of its function")),
        ],
    },
];

/// Something that was given up, which makes whatever depends on `relation` incomplete.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Concession {
    pub relation: String,
    pub what: String,
}

/// Whether the rows of `name` differ from one attempt at a stage to the next, so that they cannot be given beforehand.
pub fn is_within_a_stage(name: &str) -> bool {
    let own = Dependencies::of(&[name]);
    STAGES.iter().any(|stage| own.contains(stage.switch) && Dependencies::of(&[stage.relation]).contains(name))
}

/// Solves each stage that `names` depend on.
pub fn solve_stages(
    solver: &mut Solver,
    names: &[&str],
    lines: usize,
    listener: &dyn Listener,
) -> Result<Vec<Concession>, SolveError> {
    let mut concessions = Vec::new();
    for stage in &STAGES {
        if solver.depends_on(names, stage.relation)? {
            let given_up = solve_stage(solver, stage, BASE_ROWS + ROWS_PER_LINE * lines, listener)?;
            let meanings = stage.fallbacks[..given_up].iter().filter_map(|(_, meaning)| *meaning);
            concessions.extend(meanings.map(|what| Concession { relation: stage.relation.into(), what: what.into() }));
        }
    }
    Ok(concessions)
}

/// Gives the number of fallbacks that it took.
fn solve_stage(solver: &mut Solver, stage: &Stage, rows: usize, listener: &dyn Listener) -> Result<usize, SolveError> {
    let mut given_up = 0;
    if let Some(seeds) = stage.seeds {
        solver.solve(&[seeds], |next| listener.working_on(next.relation))?;
        if solver.table(seeds).is_some_and(|seeds| seeds.len() * ROWS_PER_SEED > rows) {
            given_up = stage.fallbacks.len();
        }
    }
    loop {
        if given_up > 0 {
            let names = stage.fallbacks[..given_up].iter().map(|(name, _)| [solver.interner().symbol(name)]);
            solver.replace(stage.switch, Table::from_rows(1, names))?;
        }
        let has_fallback = given_up < stage.fallbacks.len();
        let budget = Budget { rows: has_fallback.then_some(rows), ..Budget::default() };
        match solver.solve_within(stage.relation, budget, |next| listener.working_on(next.relation)) {
            Err(SolveError::OverBudget { .. }) if has_fallback => given_up += 1,
            outcome => return outcome.map(|()| given_up),
        }
    }
}
