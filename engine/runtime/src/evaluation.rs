//! What either back end gives for one group of rules.

use std::ops::AddAssign;
use std::time::Duration;

use crate::{Exhausted, Table};

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Evaluation {
    /// The group's relations, then its intermediate ones.
    pub tables: Vec<Table>,
    /// In the order of the group's rules, up to the last that ran.
    pub costs: Vec<RuleCost>,
    /// If this is set, the tables are incomplete.
    pub exhausted: Option<Exhausted>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RuleCost {
    /// With the building of any index that the rule was the first to use.
    pub time: Duration,
    /// The rows that it was the first to derive. Workers count apart, so with several this is an upper bound.
    pub rows: usize,
    /// How often it derived a row, new or not.
    pub derivations: usize,
}

impl AddAssign for RuleCost {
    fn add_assign(&mut self, other: Self) {
        self.time += other.time;
        self.rows += other.rows;
        self.derivations += other.derivations;
    }
}

/// What one group of rules took.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GroupCost {
    /// Its position among the program's groups.
    pub group: usize,
    pub time: Duration,
    /// The size of each table of its [`Evaluation`].
    pub rows: Vec<usize>,
    pub rules: Vec<RuleCost>,
}

impl GroupCost {
    pub fn new(group: usize, time: Duration, evaluation: &Evaluation) -> Self {
        Self { group, time, rows: evaluation.tables.iter().map(Table::len).collect(), rules: evaluation.costs.clone() }
    }
}
