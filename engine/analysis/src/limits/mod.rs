//! How far rules may go.

mod machine;

use std::time::Duration;

use hornbeam_runtime::Allowance;

/// Where rules that run away are stopped.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The most rows that one group of mutually recursive relations may have.
    pub rows: usize,
    /// The most rounds that one recursion may take.
    pub rounds: usize,
    /// How long the file's own rules may run.
    pub time: Duration,
    /// How many bytes they may add to the memory of the process.
    pub memory: usize,
    /// How long the built-in rules may run. Near it, they give up precision.
    pub analysis_time: Duration,
    /// How many bytes the process may have while they do. Near it, they give up precision.
    pub analysis_memory: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            rows: 50_000_000,
            rounds: 2_000_000,
            time: Duration::from_secs(300),
            memory: 2 << 30,
            analysis_time: Duration::from_secs(1800),
            analysis_memory: machine::memory() / 4 * 3,
        }
    }
}

impl Limits {
    /// Those on a rule file's own rules.
    pub(crate) fn allowance(&self) -> Allowance {
        Allowance { rows: self.rows, rounds: self.rounds, time: self.time, memory: self.memory }
    }
}
