//! One of the three parts into which semi-naive evaluation divides a relation: new, delta or total.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;

use super::members::merge_words;
use super::monitor;
use super::multimap::{Multimap, Rows};
use super::row_set::RowSet;
use crate::{Table, Value};

/// How many derived rows wait to be looked up together.
const BATCH: usize = 256;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Storage {
    Rows,
    /// For a single rule that cannot derive a row twice.
    DistinctRows,
    /// One column is held as [sets](super::Members).
    Words,
    /// The rows of a relation that is held as words too, where they were counted.
    Expanded,
}

pub struct Version {
    pub rows: Table,
    /// Derived rows that may or may not be new.
    batch: Table,
    /// The rule that derived them.
    rule: Option<usize>,
    /// How many rounds have ended, if this is the new part.
    rounds: usize,
    /// The rows of all three parts, which share it.
    seen: Rc<RefCell<RowSet>>,
    storage: Storage,
    indexes: OnceCell<Box<LazyIndex>>,
}

/// A list that grows when a key is first used, so that only the indexes that are read get built.
struct LazyIndex {
    key: u32,
    map: Multimap,
    next: OnceCell<Box<LazyIndex>>,
}

impl Version {
    pub fn new(arity: usize, storage: Storage) -> Box<Self> {
        let seen = Rc::new(RefCell::new(RowSet::new(arity, storage == Storage::Words)));
        Box::new(Self {
            rows: Table::new(arity),
            batch: Table::new(arity),
            rule: None,
            rounds: 0,
            seen,
            storage,
            indexes: OnceCell::new(),
        })
    }

    /// ascent starts each set of rules with all rows so far as the delta, and fresh other parts.
    pub fn start(new: &mut Self, delta: &Self, total: &mut Self) {
        new.seen = delta.seen.clone();
        total.seen = delta.seen.clone();
    }

    #[inline(never)]
    pub fn derive(&mut self, row: &[Value]) {
        if self.rule != monitor::running() {
            self.flush();
            self.rule = monitor::running();
        }
        self.batch.push(row);
        if self.batch.len() == BATCH {
            self.flush();
        }
    }

    #[inline(never)]
    fn flush(&mut self) {
        if !self.batch.is_empty() && monitor::may_go_on() {
            let before = self.rows.len();
            match self.storage {
                Storage::DistinctRows | Storage::Expanded => self.rows.append(&self.batch),
                Storage::Rows | Storage::Words => self.seen.borrow_mut().insert_all(&self.batch, &mut self.rows),
            }
            let bits = |index| self.rows.row(index)[self.rows.arity() - 1].count_ones() as usize;
            match self.storage {
                Storage::Expanded => {}
                Storage::Words => {
                    monitor::spend(self.rule, self.batch.len(), (before..self.rows.len()).map(bits).sum())
                }
                _ => monitor::spend(self.rule, self.batch.len(), self.rows.len() - before),
            }
        }
        self.batch.clear();
    }

    /// Ends a round: the delta joins the total, and the new rows become the delta.
    pub fn advance(new: &mut Self, delta: &mut Self, total: &mut Self) {
        monitor::leave_rule();
        new.flush();
        new.rounds += 1;
        if new.rows.is_empty() && delta.rows.is_empty() {
            return;
        }
        if !new.rows.is_empty() {
            match new.storage {
                Storage::Words => merge_words(&mut new.rows),
                _ => new.rows.cluster(),
            }
            monitor::grow_in(new.rounds);
        }
        if total.rows.is_empty() {
            std::mem::swap(total, delta);
        } else {
            total.rows.append(&delta.rows);
            let mut next = total.indexes.get_mut();
            while let Some(index) = next {
                match new.storage {
                    Storage::Words => index.map.extend_words(&delta.rows),
                    _ => index.map.extend(&delta.rows),
                }
                next = index.next.get_mut();
            }
        }
        delta.indexes.take();
        delta.rows = std::mem::replace(&mut new.rows, Table::new(total.rows.arity()));
    }

    /// `columns` has a bit for each column of the key.
    #[inline(never)]
    pub fn get(&self, columns: u32, key: &[Value]) -> Rows<'_> {
        if key.is_empty() || self.rows.is_empty() {
            return (self.rows.len(), self.rows.values());
        }
        let mut cell = &self.indexes;
        loop {
            let index = cell.get_or_init(|| {
                let mut map = Multimap::new(self.rows.arity(), &super::columns(columns));
                map.extend(&self.rows);
                Box::new(LazyIndex { key: columns, map, next: OnceCell::new() })
            });
            if index.key == columns {
                return index.map.get(key);
            }
            cell = &index.next;
        }
    }

    /// Ends a group that needs no second round.
    pub fn finish_pass(&mut self, tables: &mut Vec<Table>) {
        monitor::leave_rule();
        self.flush();
        self.finish(tables);
    }

    pub fn finish(&mut self, tables: &mut Vec<Table>) {
        tables.push(std::mem::replace(&mut self.rows, Table::new(0)));
    }
}
