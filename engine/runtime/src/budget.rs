//! The emergency stops for rules that run away.

use std::cell::Cell;
use std::time::{Duration, Instant};

/// Asking the system for the memory in use takes microseconds, and little can be allocated in this time.
const BETWEEN_MEMORY_CHECKS: Duration = Duration::from_millis(2);

#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    /// The most rows that the relations of one group of rules may hold, intermediate ones included.
    pub rows: Option<usize>,
    /// The most rounds that one recursion may take. What a round is differs a little between the back ends.
    pub rounds: Option<usize>,
    pub deadline: Option<Instant>,
    /// The most bytes that the process may have resident.
    pub memory: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    Rows,
    Rounds,
    Time,
    Memory,
}

thread_local! {
    static MEMORY_CHECKED: Cell<Option<Instant>> = const { Cell::new(None) };
}

/// A [`Budget`] whose time and memory are in addition to what has been used when it starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    pub rows: usize,
    pub rounds: usize,
    pub time: Duration,
    pub memory: usize,
}

impl Allowance {
    pub fn start(self) -> Budget {
        let memory = resident_bytes().map(|used| used.saturating_add(self.memory));
        let deadline = Instant::now().checked_add(self.time);
        Budget { rows: Some(self.rows), rounds: Some(self.rounds), deadline, memory }
    }
}

impl Budget {
    /// What is left of it now.
    pub fn remainder(&self) -> Allowance {
        let left = |most: usize| most.saturating_sub(resident_bytes().unwrap_or(0));
        Allowance {
            rows: self.rows.unwrap_or(usize::MAX),
            rounds: self.rounds.unwrap_or(usize::MAX),
            time: self.deadline.map_or(Duration::MAX, |deadline| deadline.saturating_duration_since(Instant::now())),
            memory: self.memory.map_or(usize::MAX, left),
        }
    }

    pub fn allows_round(&self, round: usize) -> bool {
        self.rounds.is_none_or(|most| round <= most)
    }

    pub fn check(&self, rows: usize) -> Result<(), Exhausted> {
        if self.rows.is_some_and(|most| rows > most) {
            return Err(Exhausted::Rows);
        }
        if self.deadline.is_none() && self.memory.is_none() {
            return Ok(());
        }
        let now = Instant::now();
        if self.deadline.is_some_and(|deadline| now >= deadline) {
            return Err(Exhausted::Time);
        }
        if let Some(most) = self.memory
            && MEMORY_CHECKED.get().is_none_or(|last| now - last >= BETWEEN_MEMORY_CHECKS)
        {
            if resident_bytes().is_some_and(|used| used > most) {
                return Err(Exhausted::Memory);
            }
            MEMORY_CHECKED.set(Some(now));
        }
        Ok(())
    }
}

/// The memory of this process, if the system tells.
pub(crate) fn resident_bytes() -> Option<usize> {
    memory_stats::memory_stats().map(|memory| memory.physical_mem)
}
