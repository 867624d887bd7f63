//! Internal to Hornbeam: evaluates rules at run time on differential dataflow.
//!
//! Strata are evaluated one at a time. Relations that are complete are read through indexes that all workers share,
//! and those that are still growing are collections in a loop.

mod cluster;
mod lower;
mod machine;
mod maintained;
mod meter;
mod prover;
mod render;
mod store;

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Instant;

use hornbeam_datalog::plan::{self, Stratum};
use hornbeam_datalog::{Program, RelationId};
use hornbeam_runtime::{Budget, Evaluation, Exhausted, GroupCost, Interner, RuleCost, Table};

use cluster::Member;
pub use cluster::{Cluster, ClusterError, digest};
use machine::Mode;
pub use maintained::{Maintained, Outcome};
pub use prover::{Prover, Reason, compare_rows};
use store::Indexes;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub workers: usize,
    pub budget: Budget,
    /// Whether to time each rule. That runs on one worker, so that each new row is counted for one rule.
    pub profile: bool,
}

#[derive(Clone, Copy, Debug)]
pub struct OverBudget {
    /// The relation that was growing.
    pub relation: RelationId,
    /// About how many rows its rules had derived.
    pub rows: usize,
    pub exhausted: Exhausted,
}

impl OverBudget {
    /// Blames the relation of a stopped stratum whose rules have derived the most.
    pub fn new(stratum: &Stratum, costs: &[RuleCost], exhausted: Exhausted) -> Self {
        let growth = |&relation: &RelationId| {
            let rules =
                stratum.rules.iter().zip(costs).filter(|(rule, _)| rule.head == plan::Table::Declared(relation));
            (rules.map(|(_, cost)| cost.rows).sum::<usize>(), Reverse(relation))
        };
        let (rows, Reverse(relation)) = stratum.relations.iter().map(growth).max().expect("a stratum has a relation");
        Self { relation, rows, exhausted }
    }
}

/// Evaluates strata one by one, and keeps the indexes that they share.
#[derive(Default)]
pub struct Evaluator {
    indexes: Indexes,
    member: Option<Member>,
}

impl Evaluator {
    /// With a cluster, all its processes must ask for the same strata, and it decides the number of workers.
    pub fn new(cluster: Option<Arc<Cluster>>) -> Self {
        Self { indexes: Indexes::default(), member: cluster.map(Member::new) }
    }

    /// In `tables`, the relations that the stratum reads are complete, and those it derives hold their first rows.
    /// `upcoming` are the strata that will be evaluated next.
    pub fn evaluate(
        &mut self,
        program: &Program,
        stratum: usize,
        upcoming: &[usize],
        tables: &[Arc<Table>],
        interner: &Arc<Interner>,
        settings: &Settings,
    ) -> Evaluation {
        let lowered = lower::stratum(&program.strata[stratum], tables, &mut self.indexes, interner);
        self.indexes.retain(|relation| upcoming.iter().any(|&next| program.strata[next].reads.contains(&relation)));
        if let Some(member) = &mut self.member {
            return member.evaluate(program, &program.strata[stratum], lowered, tables, interner, settings.budget);
        }
        let (mode, workers) = if settings.profile { (Mode::Timed, 1) } else { (Mode::Plain, settings.workers) };
        render::evaluate(lowered, interner, settings.budget, workers, mode)
    }
}

/// Completes `wanted` and what they depend on, in place, with the program's own facts and with distinct rows.
///
/// `tables` has one entry for each relation of `program`: the supplied rows of an input, and otherwise empty.
/// Returns what each stratum took and, if the last was stopped, why.
pub fn evaluate(
    program: &Program,
    tables: &mut [Table],
    wanted: &[RelationId],
    interner: &Arc<Interner>,
    settings: &Settings,
) -> (Vec<GroupCost>, Option<OverBudget>) {
    evaluate_on(None, program, tables, wanted, interner, settings)
}

/// Like [`evaluate`], together with the other processes of a cluster if there is one.
pub fn evaluate_on(
    cluster: Option<Arc<Cluster>>,
    program: &Program,
    tables: &mut [Table],
    wanted: &[RelationId],
    interner: &Arc<Interner>,
    settings: &Settings,
) -> (Vec<GroupCost>, Option<OverBudget>) {
    let strata = prepare(program, tables, wanted, interner);
    let mut shared = Vec::from_iter(tables.iter_mut().map(|table| Arc::new(std::mem::replace(table, Table::new(0)))));
    let (mut evaluator, mut costs, mut stop) = (Evaluator::new(cluster), Vec::new(), None);
    for (done, &number) in strata.iter().enumerate() {
        let (start, stratum) = (Instant::now(), &program.strata[number]);
        let evaluation = evaluator.evaluate(program, number, &strata[done + 1..], &shared, interner, settings);
        costs.push(GroupCost::new(number, start.elapsed(), &evaluation));
        if let Some(exhausted) = evaluation.exhausted {
            stop = Some(OverBudget::new(stratum, &evaluation.costs, exhausted));
            break;
        }
        stratum.relations.iter().zip(evaluation.tables).for_each(|(id, table)| shared[id.0] = Arc::new(table));
    }
    drop(evaluator);
    tables.iter_mut().zip(shared).for_each(|(place, table)| *place = Arc::unwrap_or_clone(table));
    (costs, stop)
}

/// Gives the tables that `wanted` depend on their first rows, each once. Returns the strata that are left to run.
pub fn prepare(program: &Program, tables: &mut [Table], wanted: &[RelationId], interner: &Interner) -> Vec<usize> {
    assert_eq!(tables.len(), program.relations.len(), "each relation must have a table");
    let needed = program.dependencies(wanted);
    for ((table, relation), _) in tables.iter_mut().zip(&program.relations).zip(&needed).filter(|(_, needed)| **needed)
    {
        for fact in &relation.facts {
            table.push(&fact.iter().map(|constant| lower::value(constant, interner)).collect::<Vec<_>>());
        }
        table.dedup();
    }
    (0..program.strata.len()).filter(|&stratum| needed[program.strata[stratum].relations[0].0]).collect()
}
