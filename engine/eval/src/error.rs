//! Why relations could not be solved.

use std::cmp::Reverse;

use hornbeam_datalog::plan::{self, Stratum};
use hornbeam_datalog::{Program, RelationId};
use hornbeam_runtime::{Allowance, Exhausted, RuleCost};

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum SolveError {
    #[error("unknown relation `{name}`{}", suggestion.iter().map(|other| format!("; did you mean `{other}`?")).collect::<String>())]
    UnknownRelation { name: String, suggestion: Option<String> },
    #[error("`{0}` is derived by rules and not declared `.input`, so rows cannot be supplied for it")]
    NotAnInput(String),
    #[error("`{relation}` has {expected} columns, but rows of {found} were supplied")]
    WrongArity { relation: String, expected: usize, found: usize },
    #[error("rows were supplied for `{0}` after it was used")]
    AlreadyUsed(String),
    #[error("the {} budget ran out while `{relation}` had grown to about {rows} rows",
        match exhausted { Exhausted::Rows => "row", Exhausted::Rounds => "round", Exhausted::Time => "time", Exhausted::Memory => "memory" })]
    OverBudget { exhausted: Exhausted, relation: String, rows: usize },
    /// The same for a stratum that is held to `limits` of its own.
    #[error("`{relation}` reached a limit at about {rows} rows")]
    OverLimit { exhausted: Exhausted, relation: String, rows: usize, limits: Allowance },
    #[error("the work was cancelled")]
    Cancelled,
    /// The back end itself has failed.
    #[error("{0}")]
    Failed(String),
}

impl SolveError {
    /// The same error, given that the budget came from `limits`.
    pub fn under(self, limits: Allowance) -> Self {
        match self {
            Self::OverBudget { exhausted, relation, rows } => Self::OverLimit { exhausted, relation, rows, limits },
            other => other,
        }
    }

    /// Blames the relation of a stopped stratum whose rules have derived the most.
    pub fn over_budget(program: &Program, stratum: &Stratum, costs: &[RuleCost], exhausted: Exhausted) -> Self {
        let growth = |&relation: &RelationId| {
            let rules =
                stratum.rules.iter().zip(costs).filter(|(rule, _)| rule.head == plan::Table::Declared(relation));
            (rules.map(|(_, cost)| cost.rows).sum::<usize>(), Reverse(relation))
        };
        let (rows, Reverse(relation)) = stratum.relations.iter().map(growth).max().expect("a stratum has a relation");
        Self::OverBudget { exhausted, relation: program.relation(relation).name.clone(), rows }
    }
}
