//! Internal to Hornbeam: evaluates rules at run time on differential dataflow.
//!
//! Strata are evaluated one at a time. Relations that are complete are read through indexes that all workers share,
//! and those that are still growing are collections in a loop.

mod lower;
mod machine;
mod meter;
mod render;
mod store;

use std::sync::Arc;
use std::time::{Duration, Instant};

use hornbeam_datalog::plan::Stratum;
use hornbeam_datalog::{Program, RelationId};
use hornbeam_runtime::{Budget, Exhausted, Interner, Table};

use store::Store;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub workers: usize,
    pub budget: Budget,
}

#[derive(Clone, Copy, Debug)]
pub struct RelationTiming {
    pub relation: RelationId,
    pub rows: usize,
    /// Relations that depend on each other are evaluated together, and each has an equal share of that time.
    pub time: Duration,
}

#[derive(Clone, Copy, Debug)]
pub struct OverBudget {
    /// The relation that was growing.
    pub relation: RelationId,
    pub rows: usize,
    pub exhausted: Exhausted,
}

/// Completes `wanted` and what they depend on, in place, with the program's own facts and with distinct rows.
///
/// `tables` has one entry for each relation of `program`: the supplied rows of an input, and otherwise empty.
pub fn evaluate(
    program: &Program,
    tables: &mut [Table],
    wanted: &[RelationId],
    interner: &Arc<Interner>,
    settings: &Settings,
) -> Result<Vec<RelationTiming>, OverBudget> {
    assert_eq!(tables.len(), program.relations.len(), "each relation must have a table");
    let needed = dependencies(program, wanted);
    for ((table, relation), _) in tables.iter_mut().zip(&program.relations).zip(&needed).filter(|(_, needed)| **needed)
    {
        for fact in &relation.facts {
            table.push(&fact.iter().map(|constant| lower::value(constant, interner)).collect::<Vec<_>>());
        }
        table.dedup();
    }

    let mut store = Store::new(tables.iter_mut().map(|table| std::mem::replace(table, Table::new(0))));
    let mut timings = Vec::new();
    let outcome = program.strata.iter().filter(|stratum| is_needed(stratum, &needed)).try_for_each(|stratum| {
        let start = Instant::now();
        let derived = render::evaluate(lower::stratum(stratum, &mut store, interner), interner, settings)?;
        let time = start.elapsed() / stratum.relations.len() as u32;
        for (&relation, table) in stratum.relations.iter().zip(derived) {
            timings.push(RelationTiming { relation, rows: table.len(), time });
            store.complete(relation, table);
        }
        Ok(())
    });
    tables.iter_mut().zip(store.into_tables()).for_each(|(place, table)| *place = table);
    outcome.map(|()| timings)
}

fn is_needed(stratum: &Stratum, needed: &[bool]) -> bool {
    stratum.relations.iter().any(|relation| needed[relation.0])
}

/// Whether each relation is wanted or is used by one that is.
fn dependencies(program: &Program, wanted: &[RelationId]) -> Vec<bool> {
    let mut needed = vec![false; program.relations.len()];
    wanted.iter().for_each(|relation| needed[relation.0] = true);
    for stratum in program.strata.iter().rev() {
        if is_needed(stratum, &needed) {
            stratum.relations.iter().chain(&stratum.reads).for_each(|relation| needed[relation.0] = true);
        }
    }
    needed
}
