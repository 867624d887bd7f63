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
pub mod provider;
mod row_set;
mod serve;
mod version;

use std::sync::Arc;

use rustc_hash::FxHashMap;

pub use elements::Elements;
pub use index::{Index, Memo, have_rows, nth};
pub use members::{Bits, Members};
pub use monitor::{Tally, enter_rule};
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

/// Gives modules their indexes, and keeps each until the last upcoming module that uses it has run.
pub struct IndexCache {
    /// The indexes that each module takes.
    uses: Vec<Vec<IndexKey>>,
    indexes: FxHashMap<IndexKey, Index>,
    upcoming: Vec<usize>,
}

impl IndexCache {
    pub fn new(uses: Vec<Vec<IndexKey>>) -> Self {
        Self { uses, indexes: FxHashMap::default(), upcoming: Vec::new() }
    }

    pub fn indexes(&mut self, module: usize, tables: &[Arc<Table>], upcoming: &[usize]) -> Vec<Index> {
        // After a group was stopped, a relation may have been solved again.
        self.indexes.retain(|&(relation, _), index| index.is_of(&tables[relation]));
        let index = |&(relation, key): &IndexKey| {
            let new = || Index::new(tables[relation].clone(), key);
            // A scan has nothing to share, and may be of the first rows of a relation that is about to grow.
            if key == 0 { new() } else { self.indexes.entry((relation, key)).or_insert_with(new).clone() }
        };
        let indexes = self.uses[module].iter().map(index).collect();
        // The others were kept for a module that is still upcoming, unless the host has changed its plans.
        let own = &self.uses[module];
        let is_planned = self.upcoming.split_first() == Some((&module, upcoming));
        let is_wanted = |used: &IndexKey| upcoming.iter().any(|&next| self.uses[next].contains(used));
        self.indexes.retain(|used, _| is_planned && !own.contains(used) || is_wanted(used));
        upcoming.clone_into(&mut self.upcoming);
        indexes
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
