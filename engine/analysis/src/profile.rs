//! Reports where the time of rules went: by relation, or by rule if the listener wants a profile.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use hornbeam_datalog::{Program, Sources, plan};
use hornbeam_rules::Timings;
use hornbeam_runtime::{GroupCost, RuleCost};

use crate::Listener;

pub fn report_built_in(timings: &Timings, listener: &dyn Listener) {
    if !listener.wants_profile() {
        return listener.profiled(timings);
    }
    let mut profile = Profile::default();
    for group in &timings.groups {
        profile.total += group.time;
        for timed in &group.rules {
            let is_part = group.relations.iter().all(|(name, _)| *name != timed.rule.head);
            profile.add((timed.rule.file, timed.rule.line), (!is_part).then_some(timed.rule.head), timed.cost);
        }
    }
    listener.profiled(&profile);
}

pub fn report_file(program: &Program, sources: &Sources, costs: &[GroupCost], listener: &dyn Listener) {
    if !listener.wants_profile() {
        return listener.profiled(&by_relation(program, sources, costs));
    }
    let mut profile = Profile::default();
    for group in costs {
        profile.total += group.time;
        for (rule, &cost) in program.strata[group.group].rules.iter().zip(&group.rules) {
            let head = match rule.head {
                plan::Table::Declared(relation) => Some(program.relation(relation).name.as_str()),
                plan::Table::Intermediate(_) => None,
            };
            profile.add((sources.name(rule.span.file), sources.line(rule.span)), head, cost);
        }
    }
    listener.profiled(&profile);
}

/// Relations that depend on each other are evaluated together, and each has an equal share of that time.
fn by_relation(program: &Program, sources: &Sources, costs: &[GroupCost]) -> String {
    let relations = costs.iter().flat_map(|group| {
        let relations = &program.strata[group.group].relations;
        relations.iter().zip(&group.rows).map(|(id, rows)| (Reverse(group.time / relations.len() as u32), *id, rows))
    });
    let mut relations = Vec::from_iter(relations);
    relations.sort();
    let lines = relations.into_iter().map(|(Reverse(time), id, rows)| {
        let relation = program.relation(id);
        let (file, line) = (sources.name(relation.span.file), sources.line(relation.span));
        format!("{:>8.3} s {rows:>10} rows  {}  {file}:{line}", time.as_secs_f64(), relation.name)
    });
    Vec::from_iter(lines).join("\n")
}

#[derive(Default)]
struct Profile<'a> {
    /// By file, line and head. The intermediate relations that the planner made for a rule have no head.
    rules: BTreeMap<((&'a str, usize), Option<&'a str>), RuleCost>,
    total: Duration,
}

impl<'a> Profile<'a> {
    fn add(&mut self, place: (&'a str, usize), head: Option<&'a str>, cost: RuleCost) {
        *self.rules.entry((place, head)).or_default() += cost;
    }
}

impl fmt::Display for Profile<'_> {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut rules = Vec::from_iter(&self.rules);
        rules.sort_by_key(|(_, cost)| Reverse(cost.time));
        writeln!(out, "{:>9} {:>11} {:>12}  rule", "seconds", "new tuples", "derivations")?;
        for (((file, line), head), RuleCost { time, rows, derivations }) in &rules {
            let (seconds, head) = (time.as_secs_f64(), head.unwrap_or("(part of a join)"));
            writeln!(out, "{seconds:>9.4} {rows:>11} {derivations:>12}  {head}  {file}:{line}")?;
        }
        let others = self.total.saturating_sub(rules.iter().map(|(_, cost)| cost.time).sum());
        write!(out, "{:>9.4} {:>24}  (outside the rules: storing and matching new tuples)", others.as_secs_f64(), "")
    }
}
