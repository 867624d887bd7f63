//! The emergency stops for rules that run away.

use std::time::Instant;

#[derive(Clone, Copy, Debug, Default)]
pub struct Budget {
    /// The most rows that one group of rules may derive.
    pub rows: Option<usize>,
    pub deadline: Option<Instant>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exhausted {
    Rows,
    Time,
}

impl Budget {
    pub fn check(&self, rows: usize) -> Result<(), Exhausted> {
        if self.rows.is_some_and(|most| rows > most) {
            return Err(Exhausted::Rows);
        }
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Exhausted::Time);
        }
        Ok(())
    }
}
