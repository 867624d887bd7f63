//! Interprets a linear stratum, which takes one pass over each table and no dataflow.

use std::sync::Arc;
use std::time::Instant;

use hornbeam_datalog::plan::{self, Rule, Stratum};
use hornbeam_runtime::compiled::RowSet;
use hornbeam_runtime::{Evaluation, RuleCost, Table, Value};

use crate::machine::{Machine, Mode};
use crate::meter::Meter;
use crate::{Request, lower};

/// How many derived rows wait to be looked up together.
const BATCH: usize = 256;

/// Whether each table that `rule` requires has a row, before the stratum has run.
pub(crate) fn can_fire(rule: &Rule, tables: &[Arc<Table>]) -> bool {
    rule.required().all(|table| has_rows(table, tables))
}

fn has_rows(table: plan::Table, tables: &[Arc<Table>]) -> bool {
    matches!(table, plan::Table::Declared(id) if !tables[id.0].is_empty())
}

/// What a stratum gives if none of its rules can fire.
pub(crate) fn first_rows(stratum: &Stratum, tables: &[Arc<Table>]) -> Evaluation {
    let declared = stratum.relations.iter().map(|id| Table::clone(&tables[id.0]));
    let tables = declared.chain(stratum.intermediates.iter().map(|&arity| Table::new(arity))).collect();
    Evaluation { tables, ..Evaluation::default() }
}

struct Growing {
    rows: Table,
    /// Absent if no row can be derived twice.
    seen: Option<RowSet>,
    /// Derived rows that may or may not be new.
    batch: Table,
    /// How many of its rows the rules have followed.
    followed: usize,
}

impl Growing {
    fn new(first: &Table, has_repeats: bool) -> Self {
        let seen = (has_repeats || !first.is_empty()).then(|| RowSet::new(first.arity(), false));
        Self { rows: Table::new(first.arity()), seen, batch: first.clone(), followed: 0 }
    }

    #[inline(never)]
    fn flush(&mut self, meter: &Meter) -> RuleCost {
        let before = self.rows.len();
        match &mut self.seen {
            Some(seen) => seen.insert_all(&self.batch, &mut self.rows),
            None => self.rows.append(&self.batch),
        }
        let cost = RuleCost { rows: self.rows.len() - before, derivations: self.batch.len(), ..RuleCost::default() };
        self.batch.clear();
        meter.add(cost.rows);
        cost
    }

    fn take_fresh(&mut self) -> Table {
        let (from, arity) = (std::mem::replace(&mut self.followed, self.rows.len()), self.rows.arity());
        let mut fresh = Table::from_values(arity, self.rows.len() - from, self.rows.values()[from * arity..].to_vec());
        fresh.cluster();
        fresh
    }
}

pub(crate) fn evaluate(Request { program, stratum, tables, indexes, interner, budget }: Request) -> Evaluation {
    let plan = &program.strata[stratum];
    let is_there = |table| plan.derives(table) || has_rows(table, tables);
    let lowered = lower::some_rules(plan, &|rule| rule.required().all(is_there), tables, indexes, interner);
    let meter = Arc::new(Meter::new(budget, interner.clone()));
    let mut machine = Machine::new(&lowered, interner.clone(), meter.clone(), Mode::Plain);
    let is_distinct = matches!(&lowered.rules[..], [only] if plan.rules[only.number].derives_each_row_once());
    let mut growing = Vec::from_iter(lowered.initial.iter().map(|first| Growing::new(first, !is_distinct)));
    growing.iter_mut().for_each(|table| _ = table.flush(&meter));

    let mut costs = vec![RuleCost::default(); plan.rules.len()];
    let mut run = |rule: &lower::Rule, sources: Option<&Table>, head: &mut Growing| {
        let (cost, started) = (&mut costs[rule.number], Instant::now());
        let mut derive = |row: &[Value]| {
            head.batch.push(row);
            if head.batch.len() == BATCH {
                *cost += head.flush(&meter);
            }
        };
        match sources {
            _ if meter.exhausted().is_some() => {}
            Some(rows) => rows.rows().for_each(|row| machine.solutions(rule, &[row], &mut derive)),
            None => machine.solutions(rule, &[], derive),
        }
        *cost += head.flush(&meter);
        cost.time += started.elapsed();
    };
    let (seeds, steps): (Vec<_>, Vec<_>) = lowered.rules.iter().partition(|rule| rule.sources.is_empty());
    seeds.into_iter().for_each(|rule| run(rule, None, &mut growing[rule.head]));
    for round in (1..).take_while(|_| !steps.is_empty()) {
        let fresh = Vec::from_iter(growing.iter_mut().map(Growing::take_fresh));
        if fresh.iter().all(Table::is_empty) || !meter.allows_round(round) {
            break;
        }
        for rule in steps.iter().filter(|rule| !fresh[rule.sources[0].table].is_empty()) {
            run(rule, Some(&fresh[rule.sources[0].table]), &mut growing[rule.head]);
        }
    }
    // Generated code does not look whether a text was refused.
    interner.limit_memory(None);
    Evaluation { tables: growing.into_iter().map(|table| table.rows).collect(), costs, exhausted: meter.exhausted() }
}
