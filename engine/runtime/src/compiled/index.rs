//! Look-ups in relations that are complete, and in the results of aggregates over them.

use std::sync::{Arc, OnceLock};

use super::directory::Directory;
use super::multimap::{Multimap, Rows};
use crate::{Table, Value};

/// A table by some of its columns. It is built on the first look-up, and clones share it.
#[derive(Clone)]
pub struct Index {
    table: Arc<Table>,
    key: u32,
    map: Arc<OnceLock<Map>>,
}

enum Map {
    Dense(Directory),
    Sparse(Multimap),
}

/// Whether a rule that joins these relations can derive anything.
#[inline(never)]
pub fn have_rows(indexes: &[&Index]) -> bool {
    indexes.iter().all(|index| !index.table.is_empty())
}

/// Indexing in generated code would put its own line number in a panic message, and so be recompiled after each edit.
#[inline(never)]
pub fn nth(indexes: &[Index], position: usize) -> &Index {
    &indexes[position]
}

impl Index {
    /// `key` has a bit for each column of the key.
    pub fn new(table: Arc<Table>, key: u32) -> Self {
        Self { table, key, map: Arc::default() }
    }

    #[inline(always)]
    fn rows(&self, key: &[Value]) -> Rows<'_> {
        if key.is_empty() {
            return (self.table.len(), self.table.values());
        }
        match self.map.get().unwrap_or_else(|| self.build()) {
            Map::Dense(directory) => directory.get(key),
            Map::Sparse(map) => map.get(key),
        }
    }

    #[cold]
    fn build(&self) -> &Map {
        self.map.get_or_init(|| match Directory::new(&self.table, self.key) {
            Some(directory) => Map::Dense(directory),
            None => Map::Sparse(Multimap::of_complete(&self.table, self.key)),
        })
    }

    pub(super) fn is_of(&self, table: &Arc<Table>) -> bool {
        Arc::ptr_eq(&self.table, table)
    }

    /// The other columns of the rows that have `key`.
    #[inline(never)]
    pub fn get<const REST: usize>(&self, key: &[Value]) -> &[[Value; REST]] {
        self.values(key).as_chunks().0
    }

    #[inline(never)]
    fn values(&self, key: &[Value]) -> &[Value] {
        self.rows(key).1
    }

    #[inline(never)]
    pub fn contains(&self, key: &[Value]) -> bool {
        self.rows(key).0 > 0
    }
}

/// The result of one aggregate for each group that it has been asked about.
pub struct Memo {
    /// A group, whether it has a result, and the result.
    results: Multimap,
    latest: Table,
}

impl Memo {
    pub fn new(group_width: usize) -> Self {
        Self { results: Multimap::new(group_width + 2, (1 << group_width) - 1), latest: Table::new(group_width + 2) }
    }

    pub fn get(&mut self, group: &[Value], compute: &mut dyn FnMut() -> Option<Value>) -> Option<Value> {
        if let &[has_result, result] = self.results.get(group).1 {
            return (has_result == 1).then_some(result);
        }
        let result = compute();
        self.latest.clear();
        self.latest.push(&[group, &[result.is_some().into(), result.unwrap_or(0)]].concat());
        self.results.extend(&self.latest);
        result
    }
}
