//! Holds the workers of one stratum to the budget.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use hornbeam_runtime::{Budget, Exhausted, Interner};

pub struct Meter {
    budget: Budget,
    interner: Arc<Interner>,
    /// The distinct rows that have been derived.
    rows: AtomicUsize,
    exhausted: OnceLock<Exhausted>,
}

impl Meter {
    pub fn new(budget: Budget, interner: Arc<Interner>) -> Self {
        interner.limit_memory(budget.memory);
        Self { budget, interner, rows: AtomicUsize::new(0), exhausted: OnceLock::new() }
    }

    pub fn add(&self, rows: usize) {
        self.allows(self.rows.fetch_add(rows, Relaxed) + rows);
    }

    /// Whether work may go on, now that there are known to be at least this many rows.
    pub fn allows(&self, rows: usize) -> bool {
        let refused = self.interner.is_out_of_memory().then_some(Exhausted::Memory);
        if let Some(exhausted) = refused.or_else(|| self.budget.check(rows).err()) {
            self.exhausted.get_or_init(|| exhausted);
        }
        self.exhausted().is_none()
    }

    /// Whether work may go on, now that a row has been derived in this round.
    pub fn allows_round(&self, round: usize) -> bool {
        let is_allowed = self.budget.allows_round(round);
        if !is_allowed {
            self.exhausted.get_or_init(|| Exhausted::Rounds);
        }
        is_allowed
    }

    /// Ends the work for a reason that arose elsewhere.
    pub fn stop(&self, exhausted: Exhausted) {
        self.exhausted.get_or_init(|| exhausted);
    }

    pub fn exhausted(&self) -> Option<Exhausted> {
        self.exhausted.get().copied()
    }
}
