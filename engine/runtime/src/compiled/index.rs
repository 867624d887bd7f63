//! Look-ups in relations that are complete, and in the results of aggregates over them.

use std::sync::{Arc, OnceLock};

use super::multimap::{Multimap, Rows};
use crate::{Table, Value};

/// A table by some of its columns. It is built on the first look-up, and clones share it.
#[derive(Clone)]
pub struct Index {
    table: Arc<Table>,
    key: u32,
    map: Arc<OnceLock<Multimap>>,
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
        self.map.get_or_init(|| Multimap::of_complete(&self.table, self.key)).get(key)
    }

    /// The other columns of the rows that have `key`.
    #[inline(never)]
    pub fn get<const REST: usize>(&self, key: &[Value]) -> &[[Value; REST]] {
        self.values(key).as_chunks().0
    }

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
