//! Where a solver's time went, and how many rows it derived.

use std::cmp::Reverse;
use std::fmt;
use std::time::Duration;

use hornbeam_runtime::catalogue::{Catalogue, Group, Rule};
use hornbeam_runtime::{Evaluation, RuleCost, Table};

/// The report leaves out rules that took less.
const NOTABLE: Duration = Duration::from_millis(5);

#[derive(Debug, Default)]
pub struct Timings {
    /// Spent on removing duplicates from supplied rows.
    pub inputs: Duration,
    /// In the order that they ran.
    pub groups: Vec<GroupTiming>,
    /// How many maintained groups had the same inputs as before, and how many were repaired. Neither are in `groups`.
    pub unchanged: usize,
    pub repaired: usize,
}

#[derive(Debug)]
pub struct GroupTiming {
    pub time: Duration,
    /// Each relation with its number of rows.
    pub relations: Vec<(&'static str, usize)>,
    /// The number of rows of each intermediate relation.
    pub intermediates: Vec<usize>,
    pub rules: Vec<RuleTiming>,
}

#[derive(Debug)]
pub struct RuleTiming {
    pub rule: &'static Rule,
    pub cost: RuleCost,
}

impl GroupTiming {
    pub(super) fn new(catalogue: &Catalogue, group: &Group, outcome: &Evaluation, time: Duration) -> Self {
        let mut sizes = outcome.tables.iter().map(Table::len);
        let names = group.derives.iter().map(|&position| catalogue.relations[position].name);
        let relations = names.zip(&mut sizes).collect();
        let rules = group.rules.iter().zip(&outcome.costs).map(|(rule, &cost)| RuleTiming { rule, cost }).collect();
        Self { time, relations, intermediates: sizes.collect(), rules }
    }
}

/// The groups from slowest to fastest, each with its relations and its slow rules.
impl fmt::Display for Timings {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut groups: Vec<&GroupTiming> = self.groups.iter().collect();
        groups.sort_by_key(|group| Reverse(group.time));
        writeln!(out, "{:>9} {:>11}  relation", "seconds", "rows")?;
        writeln!(out, "{:>9.3} {:>11}  (inputs)", self.inputs.as_secs_f64(), "")?;
        for group in groups {
            let mut seconds = format!("{:.3}", group.time.as_secs_f64());
            for (name, rows) in &group.relations {
                writeln!(out, "{:>9} {rows:>11}  {name}", std::mem::take(&mut seconds))?;
            }
            for (number, rows) in group.intermediates.iter().enumerate() {
                writeln!(out, "{:>9} {rows:>11}  part {number}", "")?;
            }
            let mut rules: Vec<&RuleTiming> = group.rules.iter().filter(|rule| rule.cost.time >= NOTABLE).collect();
            rules.sort_by_key(|rule| Reverse(rule.cost.time));
            for RuleTiming { rule: Rule { head, file, line }, cost: RuleCost { time, .. } } in rules {
                writeln!(out, "{:>23}  {:.3} s for {head} at {file}:{line}", "", time.as_secs_f64())?;
            }
        }
        Ok(())
    }
}
