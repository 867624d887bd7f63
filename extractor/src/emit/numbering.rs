//! Keeps the numbers of entities from one version of a program to the next.
//!
//! Entities are numbered in the order of the source, in ranges with gaps between them. A range stays where it was
//! unless the one before has grown into it, so an edit renumbers little more than what it touched.

use std::hash::{BuildHasher, Hash};

use hornbeam_runtime::{FIRST_DERIVED_ENTITY, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};

/// By default it remembers nothing and leaves no gaps.
#[derive(Default)]
pub struct Numbering {
    /// Where each range last started, by the hash of its name. A wrong entry costs only time.
    starts: Option<FxHashMap<u64, Value>>,
    next: Value,
    leaves_gaps: bool,
}

/// The gap after a range is this and half its length.
const LEAST_GAP: usize = 8;

impl Numbering {
    pub fn lasting() -> Numbering {
        Numbering { starts: Some(FxHashMap::default()), ..Numbering::default() }
    }

    /// Begins another version of the program.
    pub(super) fn restart(&mut self, first: Value) {
        if let Some(starts) = &mut self.starts {
            // Ranges only ever move up.
            if self.next > FIRST_DERIVED_ENTITY / 2 {
                starts.clear();
            }
            self.leaves_gaps = starts.is_empty();
        }
        self.next = first;
    }

    /// The first of `count` numbers, which come after all that have been taken.
    pub(super) fn take(&mut self, name: impl Hash, count: usize) -> Value {
        let mut first = self.next;
        if let Some(starts) = &mut self.starts {
            first =
                *starts.entry(FxBuildHasher.hash_one(name)).and_modify(|old| *old = first.max(*old)).or_insert(first);
        }
        self.next = first + (count + if self.leaves_gaps { LEAST_GAP + count / 2 } else { 0 }) as Value;
        first
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_moves_only_if_the_one_before_grows_into_it() {
        let mut numbering = Numbering::lasting();
        let mut number = |ranges: &[(&str, usize)]| {
            numbering.restart(1);
            Vec::from_iter(ranges.iter().map(|&(name, count)| numbering.take(name, count)))
        };
        assert_eq!(number(&[("a", 4), ("b", 4), ("c", 4)]), [1, 15, 29]);
        assert_eq!(number(&[("a", 9), ("new", 2), ("b", 4), ("c", 4)]), [1, 10, 15, 29]);
        assert_eq!(number(&[("a", 20), ("b", 4), ("c", 4)]), [1, 21, 29]);
        assert_eq!(number(&[("c", 4), ("b", 4)]), [29, 33]);
    }
}
