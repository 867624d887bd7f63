//! Holds the workers of one stratum to the budget.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hornbeam_runtime::{Budget, Exhausted};

pub struct Meter {
    budget: Budget,
    /// The distinct rows that have gone round the loop.
    rows: AtomicUsize,
    exhausted: OnceLock<Exhausted>,
}

impl Meter {
    pub fn new(budget: Budget) -> Self {
        Self { budget, rows: AtomicUsize::new(0), exhausted: OnceLock::new() }
    }

    pub fn add(&self, rows: usize) {
        self.allows(self.rows.fetch_add(rows, Relaxed) + rows);
    }

    /// Whether work may go on, now that there are known to be at least this many rows.
    pub fn allows(&self, rows: usize) -> bool {
        if let Err(exhausted) = self.budget.check(rows) {
            self.exhausted.get_or_init(|| exhausted);
        }
        self.exhausted().is_none()
    }

    pub fn exhausted(&self) -> Option<Exhausted> {
        self.exhausted.get().copied()
    }
}
