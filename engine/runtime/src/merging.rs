//! Rows that take the place of others: joins in lattices, and subsumption.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::{Table, Value, functors};

/// The least upper bound in a lattice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lub {
    Min,
    Max,
    BitOr,
    BitAnd,
    Flat { top: Value, bottom: Option<Value> },
}

impl Lub {
    #[inline]
    pub fn of(self, a: Value, b: Value) -> Value {
        match self {
            Lub::Min => functors::min(a, b),
            Lub::Max => functors::max(a, b),
            Lub::BitOr => functors::bit_or(a, b),
            Lub::BitAnd => functors::bit_and(a, b),
            Lub::Flat { bottom, .. } if a == b || Some(b) == bottom => a,
            Lub::Flat { bottom, .. } if Some(a) == bottom => b,
            Lub::Flat { top, .. } => top,
        }
    }
}

fn project(row: &[Value], columns: &[usize]) -> Box<[Value]> {
    columns.iter().map(|&column| row[column]).collect()
}

/// For each value of the ordinary columns, one row with the join of all that were added.
pub struct Joined {
    key: Vec<usize>,
    lubs: Vec<(usize, Lub)>,
    /// Where each row starts in `values`.
    starts: FxHashMap<Box<[Value]>, usize>,
    values: Vec<Value>,
}

impl Joined {
    /// `key` and `lubs` have each column once between them.
    pub fn new(key: &[usize], lubs: &[(usize, Lub)]) -> Self {
        Self { key: key.to_vec(), lubs: lubs.to_vec(), starts: FxHashMap::default(), values: Vec::new() }
    }

    /// The row that now stands for `row`, if that has changed.
    pub fn add(&mut self, row: &[Value]) -> Option<&[Value]> {
        match self.starts.entry(project(row, &self.key)) {
            Entry::Vacant(entry) => {
                let start = *entry.insert(self.values.len());
                self.values.extend_from_slice(row);
                Some(&self.values[start..])
            }
            Entry::Occupied(entry) => {
                let (held, mut has_risen) = (&mut self.values[*entry.get()..][..row.len()], false);
                for &(column, lub) in &self.lubs {
                    let joined = lub.of(held[column], row[column]);
                    has_risen |= std::mem::replace(&mut held[column], joined) != joined;
                }
                has_risen.then_some(held)
            }
        }
    }

    pub fn into_table(self) -> Table {
        Table::from_values(self.key.len() + self.lubs.len(), self.starts.len(), self.values)
    }
}

/// Given two rows end to end, says whether the second subsumes the first.
type Subsumes<'a> = &'a mut dyn FnMut(&[Value]) -> bool;

/// Rows that subsume each other both stay, since which came first differs from run to run.
fn is_below(lesser: &[Value], greater: &[Value], pair: &mut Vec<Value>, subsumes: Subsumes) -> bool {
    let mut test = |first: &[Value], second: &[Value]| {
        pair.clear();
        pair.extend(first.iter().chain(second));
        subsumes(pair)
    };
    test(lesser, greater) && !test(greater, lesser)
}

/// The rows of a growing relation that nothing has subsumed so far.
pub struct Maximal {
    key: Vec<usize>,
    groups: FxHashMap<Box<[Value]>, Vec<Box<[Value]>>>,
    pair: Vec<Value>,
}

impl Maximal {
    /// Only rows that agree in the columns of `key` are compared.
    pub fn new(key: &[usize]) -> Self {
        Self { key: key.to_vec(), groups: FxHashMap::default(), pair: Vec::new() }
    }

    /// Takes in `row` and returns true, unless it is held already or is subsumed.
    pub fn admits(&mut self, row: &[Value], subsumes: Subsumes) -> bool {
        let group = self.groups.entry(project(row, &self.key)).or_default();
        if group.iter().any(|held| **held == *row || is_below(row, held, &mut self.pair, subsumes)) {
            return false;
        }
        group.retain(|held| !is_below(held, row, &mut self.pair, subsumes));
        group.push(row.into());
        true
    }
}

/// The rows of `table` that no other subsumes. Unlike [`Maximal`], this does not depend on their order even if the
/// test is not transitive. It gives up once `may_go_on` fails.
pub fn maximal_rows(table: &Table, key: &[usize], subsumes: Subsumes, may_go_on: impl Fn() -> bool) -> Table {
    let (mut rows, mut kept, mut pair) = (Vec::from_iter(table.rows()), Table::new(table.arity()), Vec::new());
    rows.sort_by_cached_key(|row| project(row, key));
    for group in rows.chunk_by(|left, right| key.iter().all(|&column| left[column] == right[column])) {
        // What subsumed one row tends to subsume the next, so each search starts there.
        let mut start = 0;
        for row in group.iter().take_while(|_| may_go_on()) {
            match (start..group.len()).chain(0..start).find(|&other| is_below(row, group[other], &mut pair, subsumes)) {
                Some(other) => start = other,
                None => kept.push(row),
            }
        }
    }
    kept
}
