//! What rules that are compiled to ascent call: their storage, their indexes and their bookkeeping.
//!
//! The work is done by functions that are not generic, so that the generated code stays small and quick to compile.

mod index;
mod monitor;
mod multimap;
pub mod provider;
mod row_set;
mod version;

use std::time::Duration;

pub use index::{Index, Memo, nth};
pub use monitor::enter_rule;

use crate::{Budget, Exhausted, Interner, Table};

/// The generated code of one group of rules.
pub struct Module {
    /// The indexes that `run` takes: a relation's position in the catalogue, and a bit for each column of the key.
    pub indexes: &'static [(usize, u32)],
    pub run: fn(&Interner, &[Index], &mut Vec<Table>),
}

pub struct Evaluation {
    /// The group's relations, then its intermediate ones.
    pub tables: Vec<Table>,
    pub rule_times: Vec<Duration>,
    /// If this is set, the tables are incomplete.
    pub exhausted: Option<Exhausted>,
}

impl Module {
    pub fn evaluate(&self, interner: &Interner, indexes: &[Index], budget: Budget) -> Evaluation {
        let mut tables = Vec::new();
        monitor::start(budget);
        (self.run)(interner, indexes, &mut tables);
        let (rule_times, exhausted) = monitor::stop();
        Evaluation { tables, rule_times, exhausted }
    }
}

/// Spreads `values` over the high bits of the result.
#[inline(always)]
fn hash(values: &[u32]) -> u64 {
    let mut hash = 0u64;
    for &value in values {
        hash = (hash.rotate_left(32) ^ u64::from(value)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }
    hash
}

/// Compares rows of one width without the call that `==` on slices makes.
#[inline(always)]
fn same(left: &[u32], right: &[u32]) -> bool {
    let mut column = 0;
    while column < left.len() && left[column] == right[column] {
        column += 1;
    }
    column == left.len()
}

/// Evaluates `$body` with `$width` known to the compiler where it is small, so that loops over columns unroll.
macro_rules! with_width {
    ($width:ident = $value:expr => $body:expr) => {
        with_width!($width = $value => $body; 1 2 3 4)
    };
    ($width:ident = $value:expr => $body:expr; $($small:literal)*) => {
        match $value {
            $($small => {
                let $width = $small;
                $body
            })*
            $width => $body,
        }
    };
}
use with_width;
