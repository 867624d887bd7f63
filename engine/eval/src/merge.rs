//! Lets rows replace each other: as a relation grows, so that its recursion ends, and exactly once it is complete.

use std::sync::Arc;

use hornbeam_datalog::plan;
use hornbeam_runtime::{Budget, Evaluation, Interner, Joined, Maximal, Table, Value, maximal_rows};

use crate::Indexes;
use crate::lower::{self, Merge, MergeBy};
use crate::machine::{Machine, Mode};
use crate::meter::Meter;
use crate::store::Row;

/// Takes each new row of a relation, and gives the one that rules are to see in its place, if any. It must get all the
/// rows that agree in the merge's key.
pub fn gate(merge: Arc<Merge>, interner: &Arc<Interner>, meter: &Arc<Meter>) -> Box<dyn FnMut(Row) -> Option<Row>> {
    if let MergeBy::Lattices(lubs) = &merge.by {
        let mut joined = Joined::new(&merge.key, lubs);
        return Box::new(move |row| joined.add(&row).map(Row::from_slice));
    }
    let (mut maximal, mut subsumes) = (Maximal::new(&merge.key), subsumes(merge, interner, meter));
    Box::new(move |row| maximal.admits(&row, &mut subsumes).then_some(row))
}

/// Given two rows end to end, says whether the second subsumes the first.
fn subsumes(merge: Arc<Merge>, interner: &Arc<Interner>, meter: &Arc<Meter>) -> impl FnMut(&[Value]) -> bool + use<> {
    let machine = |test| Machine::new(test, interner.clone(), meter.clone(), Mode::Plain);
    let mut machines = Vec::from_iter(tests(&merge).iter().map(machine));
    move |pair| machines.iter_mut().zip(tests(&merge)).any(|(machine, test)| machine.holds(&test.rules[0], pair))
}

fn tests(merge: &Merge) -> &[lower::Stratum] {
    match &merge.by {
        MergeBy::Lattices(_) => &[],
        MergeBy::Subsumption(tests) => tests,
    }
}

/// Removes the replaced rows from what a back end has derived from `tables`.
pub(crate) fn finish(
    stratum: &plan::Stratum,
    evaluation: &mut Evaluation,
    tables: &[Arc<Table>],
    interner: &Arc<Interner>,
    budget: Budget,
) {
    if stratum.merges.is_empty() || evaluation.exhausted.is_some() {
        return;
    }
    let (meter, mut tables) = (Arc::new(Meter::new(budget, interner.clone())), tables.to_vec());
    for (id, derived) in stratum.relations.iter().zip(&mut evaluation.tables) {
        tables[id.0] = Arc::new(std::mem::replace(derived, Table::new(0)));
    }
    // A subsumption may read a lattice of its own stratum, and must then see only its last values.
    let (lattices, others): (Vec<_>, _) =
        stratum.merges.iter().partition(|it| matches!(it.1, plan::Merge::Lattices(_)));
    for merges in [lattices, others] {
        let merged = merges.iter().map(|(id, plan)| (id, merged(plan, &tables[id.0], &tables, interner, &meter)));
        Vec::from_iter(merged).into_iter().for_each(|(id, table)| tables[id.0] = Arc::new(table));
    }
    for (id, derived) in stratum.relations.iter().zip(&mut evaluation.tables) {
        *derived = Arc::unwrap_or_clone(std::mem::replace(&mut tables[id.0], Arc::new(Table::new(0))));
    }
    evaluation.exhausted = meter.exhausted();
}

fn merged(
    plan: &plan::Merge,
    rows: &Table,
    tables: &[Arc<Table>],
    interner: &Arc<Interner>,
    meter: &Arc<Meter>,
) -> Table {
    let merge = Arc::new(lower::merge(plan, rows.arity(), true, tables, &Indexes::default(), interner));
    let MergeBy::Lattices(lubs) = &merge.by else {
        let mut subsumes = subsumes(merge.clone(), interner, meter);
        return maximal_rows(rows, &merge.key, &mut subsumes, || meter.exhausted().is_none());
    };
    let mut joined = Joined::new(&merge.key, lubs);
    rows.rows().for_each(|row| _ = joined.add(row));
    joined.into_table()
}
