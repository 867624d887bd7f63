//! The index of a table that differs little from an earlier one: the groups that differ, laid over the earlier index.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use super::directory::Directory;
use super::multimap::{Multimap, Rows};
use crate::{Table, Value};

/// A patch takes in the one below unless that is this many times larger, so that a look-up passes through few.
const GROWTH: usize = 8;

/// A table that has fewer rows for each patched group is indexed again.
const ROWS_PER_GROUP: usize = 16;

pub enum Map {
    Dense(Directory),
    Sparse(Multimap),
    Patched(Patch),
}

impl Map {
    #[inline(always)]
    pub fn get(&self, key: &[Value]) -> Rows<'_> {
        match self {
            Map::Dense(directory) => directory.get(key),
            Map::Sparse(map) => map.get(key),
            Map::Patched(patch) => patch.get(key),
        }
    }
}

/// How many rows now have a key, and their other columns.
type Group = (usize, Arc<[Value]>);

pub struct Patch {
    /// It has been built.
    below: Arc<OnceLock<Map>>,
    groups: FxHashMap<Arc<[Value]>, Group>,
}

impl Patch {
    /// For a table that now has so many `rows`.
    pub fn new(below: &Arc<OnceLock<Map>>, key: &[usize], added: &Table, removed: &Table, rows: usize) -> Option<Self> {
        let old = below.get().filter(|_| (added.len() + removed.len()) * ROWS_PER_GROUP <= 4 * rows)?;
        let rest = Vec::from_iter((0..added.arity()).filter(|column| !key.contains(column)));
        // Each change as its key, whether it adds, and its other columns.
        let mut changes = Table::new(added.arity() + 1);
        let mut change = Vec::new();
        for (row, adds) in removed.rows().map(|row| (row, 0)).chain(added.rows().map(|row| (row, 1))) {
            change.clear();
            change.extend(key.iter().map(|&at| row[at]).chain([adds]).chain(rest.iter().map(|&at| row[at])));
            changes.push(&change);
        }
        changes.sort();

        let (mut groups, split) = (FxHashMap::default(), key.len());
        for changes in Vec::from_iter(changes.rows()).chunk_by(|left, right| left[..split] == right[..split]) {
            let (removed, added) = changes.split_at(changes.partition_point(|change| change[split] == 0));
            let (len, earlier) = old.get(&changes[0][..split]);
            let stays = |row: &&[Value]| removed.binary_search_by(|change| change[split + 1..].cmp(row)).is_err();
            let mut values = Vec::with_capacity(earlier.len() + added.len() * rest.len());
            earlier.chunks_exact(rest.len().max(1)).filter(stays).for_each(|row| values.extend_from_slice(row));
            added.iter().for_each(|change| values.extend_from_slice(&change[split + 1..]));
            groups.insert(changes[0][..split].into(), (len + added.len() - removed.len(), values.into()));
        }

        let mut below = below;
        while let Some(Map::Patched(lower)) = below.get()
            && lower.groups.len() <= GROWTH * groups.len()
        {
            for (key, group) in &lower.groups {
                groups.entry(Arc::clone(key)).or_insert_with(|| group.clone());
            }
            below = &lower.below;
        }
        (groups.len() * ROWS_PER_GROUP <= rows).then(|| Self { below: below.clone(), groups })
    }

    #[inline(never)]
    fn get(&self, key: &[Value]) -> Rows<'_> {
        match self.groups.get(key) {
            Some((len, values)) => (*len, values),
            None => self.below.get().expect("only what is built is patched").get(key),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Index, columns};
    use super::*;

    #[test]
    fn an_index_that_follows_many_changes_finds_what_a_new_one_does() {
        let row = |n: u32| [n / 3, n % 5, n];
        let window = |start: u32, end: u32| Table::from_rows(3, (start..end).map(row));
        let sorted = |index: &Index, key: &[Value]| {
            let (len, values) = index.rows(key);
            let mut rows = Table::from_values(index.rest(), len, values.to_vec());
            rows.sort();
            rows
        };
        for key in (1..8).map(columns) {
            let (mut index, mut patched) = (Index::new(window(0, 3000).into(), &key), 0);
            for start in (0..300).step_by(2) {
                let table = Arc::new(window(start + 2, start + 3002));
                let changed =
                    index.changed(table.clone(), &window(start + 3000, start + 3002), &window(start, start + 2));
                let fresh = Index::new(table, &key);
                patched += usize::from(changed.is_some());
                index = changed.unwrap_or_else(|| fresh.clone());
                for wanted in [0, start, start + 2, 1500, start + 2990, start + 3001, start + 3002].map(row) {
                    let wanted = Vec::from_iter(key.iter().map(|&column| wanted[column]));
                    assert_eq!(sorted(&index, &wanted), sorted(&fresh, &wanted), "{key:?} {wanted:?}");
                }
            }
            assert!(patched > 140, "{key:?} was patched {patched} times");
        }
    }
}
