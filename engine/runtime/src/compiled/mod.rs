//! What rules that are compiled to ascent call: their storage, their indexes and their bookkeeping.
//!
//! The work is done by functions that are not generic, so that the generated code stays small and quick to compile.

mod directory;
mod elements;
pub mod exchange;
mod index;
mod members;
mod monitor;
mod multimap;
mod patch;
pub mod provider;
mod row_set;
mod serve;
mod version;

pub use elements::Elements;
pub use index::{Index, Memo, have_rows, nth};
pub use members::{Bits, Members};
pub use monitor::{Tally, enter_rule};
pub use row_set::RowSet;
pub use serve::serve;
pub use version::{Storage, Version};

use crate::table::with_width;
use crate::{Budget, Evaluation, Interner, Table};

/// The generated code of one group of rules.
pub struct Module {
    /// The hash of the plan that it was generated from.
    pub fingerprint: u128,
    /// The indexes that `run` takes: a place among the relations that the group derives and then those that it reads,
    /// and a bit for each column of the key.
    pub indexes: &'static [(usize, u32)],
    pub run: fn(&Interner, &[Index], &mut Vec<Table>),
}

/// The position of a relation in a program, and a bit for each column of a key.
pub type IndexKey = (usize, u32);

impl Module {
    /// Its indexes in a program where the group derives and then reads `relations`.
    pub fn indexes_of(&self, relations: &[usize]) -> Vec<IndexKey> {
        self.indexes.iter().map(|&(place, key)| (relations[place], key)).collect()
    }

    pub fn evaluate(&self, interner: &Interner, indexes: &[Index], budget: Budget, tally: Tally) -> Evaluation {
        let mut tables = Vec::new();
        monitor::start(budget, tally);
        (self.run)(interner, indexes, &mut tables);
        let monitor::Spent { costs, exhausted, .. } = monitor::stop();
        Evaluation { tables, costs, exhausted }
    }
}

/// The columns of a key that has a bit for each.
pub fn columns(key: u32) -> Vec<usize> {
    (0..u32::BITS as usize).filter(|column| key >> column & 1 == 1).collect()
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
