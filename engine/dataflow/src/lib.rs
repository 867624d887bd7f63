//! Internal to Hornbeam: evaluates rules at run time on differential dataflow.
//!
//! Strata are evaluated one at a time. Relations that are complete are read through indexes that all workers share,
//! and those that are still growing are collections in a loop. [`Dataflows`] keeps the dataflow of each stratum, and
//! gives it what has changed.

mod cluster;
mod maintained;
mod prover;
mod render;

use std::sync::Arc;

use differential_dataflow::VecCollection;
use hornbeam_eval::machine::Mode;
use hornbeam_eval::store::Row;
use hornbeam_eval::{Backend, Request, SolveError, lower};
use hornbeam_runtime::{Budget, Evaluation, Exhausted};
use timely::order::Product;

use cluster::Member;
pub use cluster::{Cluster, ClusterError, digest};
pub use maintained::Dataflows;
pub use prover::{Prover, Reason, compare_rows};

/// The round of the loop. With no outer time it is totally ordered, which makes `distinct` cheap.
type Time = Product<(), u64>;

type Rows<'scope> = VecCollection<'scope, Time, Row>;

/// The back end that needs no generated code.
pub struct Dataflow {
    workers: usize,
    mode: Mode,
    member: Option<Member>,
}

impl Dataflow {
    pub fn new(workers: usize) -> Self {
        Self { workers, mode: Mode::Plain, member: None }
    }

    /// Times each rule. That takes one worker, so that each new row is counted for one rule.
    pub fn profiling() -> Self {
        Self { mode: Mode::Timed, ..Self::new(1) }
    }

    /// All processes of the cluster must ask for the same strata, and it decides the number of workers.
    pub fn on(cluster: Arc<Cluster>) -> Self {
        Self { member: Some(Member::new(cluster)), ..Self::new(1) }
    }
}

impl Backend for Dataflow {
    fn evaluate(&mut self, request: Request) -> Result<Evaluation, SolveError> {
        let Request { program, stratum, tables, indexes, interner, budget } = request;
        let lowered = lower::stratum(&program.strata[stratum], tables, indexes, interner);
        Ok(match &mut self.member {
            Some(member) => member.evaluate(request, lowered, |own, meter, workers, spread| {
                render::evaluate_part(own, interner, meter, workers, Mode::Plain, Some(spread))
            }),
            None => render::evaluate(lowered, interner, budget, self.workers, self.mode),
        })
    }

    /// Were each process of a cluster to look at its own clock here, one might skip a stratum that the others start.
    fn admits(&self, budget: Budget) -> Result<(), Exhausted> {
        if self.member.is_some() { Ok(()) } else { budget.check(0) }
    }
}
