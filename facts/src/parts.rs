//! Tables that are the union of many parts, such as files, and that follow when a part is replaced.

use std::collections::BTreeMap;
use std::sync::Arc;

use hornbeam_runtime::{Table, Value};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::NamedTables;

/// With more parts replaced than this, putting all together again is quicker than row by row.
const MOST_PARTS_BY_ROW: usize = 64;

pub struct Parts {
    parts: Vec<NamedTables>,
    unions: BTreeMap<&'static str, Union>,
}

struct Union {
    /// Sorted, and shared as long as it does not change.
    rows: Arc<Table>,
    /// For a row that several parts have, how many besides the first.
    surplus: FxHashMap<Box<[Value]>, isize>,
}

impl Parts {
    /// `empty` has a table for each relation that a part may have.
    pub fn new(empty: NamedTables) -> Parts {
        Parts { parts: Vec::new(), unions: empty.into_iter().map(|(name, rows)| (name, Union::of(rows))).collect() }
    }

    pub fn tables(&self) -> impl Iterator<Item = (&'static str, Arc<Table>)> {
        self.unions.iter().map(|(&name, union)| (name, union.rows.clone()))
    }

    /// Gives the parts with these numbers other rows.
    pub fn replace(&mut self, mut parts: Vec<(usize, NamedTables)>) {
        let is_first = self.parts.is_empty();
        for (number, part) in &mut parts {
            self.parts.resize_with(self.parts.len().max(*number + 1), Vec::new);
            std::mem::swap(part, &mut self.parts[*number]);
        }
        parts.retain(|(number, old)| *old != self.parts[*number]);
        self.unions.par_iter_mut().for_each(|(&name, union)| {
            if is_first || parts.len() > MOST_PARTS_BY_ROW {
                let mut rows = Table::new(union.rows.arity());
                self.parts.iter().filter_map(|part| table(part, name)).for_each(|part| rows.append(part));
                *union = Union::of(rows);
                return;
            }
            let mut changes = Vec::new();
            for (number, old) in &parts {
                let (old, new) = (table(old, name), table(&self.parts[*number], name));
                for (rows, change) in [(old, -1), (new, 1)].into_iter().filter(|_| old != new) {
                    changes.extend(rows.into_iter().flat_map(Table::rows).map(|row| (row, change)));
                }
            }
            union.change(changes);
        });
    }
}

fn table<'a>(part: &'a NamedTables, name: &str) -> Option<&'a Table> {
    part.iter().find(|(other, _)| *other == name).map(|(_, rows)| rows)
}

impl Union {
    fn of(mut rows: Table) -> Union {
        rows.sort();
        let mut surplus = FxHashMap::default();
        for (row, _) in rows.rows().zip(rows.rows().skip(1)).filter(|(row, next)| row.iter().eq(*next)) {
            *surplus.entry(row.into()).or_default() += 1;
        }
        rows.dedup();
        Union { rows: Arc::new(rows), surplus }
    }

    /// Each change says that one more part, or one fewer, has its row.
    fn change(&mut self, mut changes: Vec<(&[Value], isize)>) {
        changes.sort();
        let (old, mut copied, mut values) = (&*self.rows, 0, None);
        for same in changes.chunk_by(|left, right| left.0 == right.0) {
            let (row, change) = (same[0].0, same.iter().map(|(_, change)| change).sum::<isize>());
            if change == 0 {
                continue;
            }
            let place = old.lower_bound(row);
            let was_there = place < old.len() && old.row(place) == row;
            let count = isize::from(was_there) + self.surplus.remove(row).unwrap_or(0) + change;
            self.surplus.extend((count > 1).then(|| (row.into(), count - 1)));
            if was_there != (count > 0) {
                let values =
                    values.get_or_insert_with(|| Vec::with_capacity(old.values().len() + changes.len() * row.len()));
                values.extend_from_slice(&old.values()[copied * row.len()..place * row.len()]);
                values.extend_from_slice(if was_there { &[] } else { row });
                copied = place + usize::from(was_there);
            }
        }
        if let Some(mut values) = values {
            values.extend_from_slice(&old.values()[copied * old.arity()..]);
            self.rows = Arc::new(Table::from_values(old.arity(), values.len() / old.arity(), values));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_stays_until_the_last_part_that_has_it_is_replaced() {
        let rows = |values: &[Value]| Table::from_rows(2, values.iter().map(|&value| [value, 0]));
        let mut parts = Parts::new(vec![("edge", Table::new(2))]);
        let mut replace = |new: &[(usize, &[Value])]| {
            parts.replace(new.iter().map(|&(number, values)| (number, vec![("edge", rows(values))])).collect());
            parts.tables().next().unwrap().1
        };
        assert_eq!(*replace(&[(0, &[1, 5]), (1, &[5, 9])]), rows(&[1, 5, 9]));
        let shared = replace(&[(0, &[0, 1, 9])]);
        assert_eq!(*shared, rows(&[0, 1, 5, 9]));
        assert!(Arc::ptr_eq(&shared, &replace(&[(1, &[5])])));
        assert_eq!(*replace(&[(0, &[7]), (1, &[1])]), rows(&[1, 7]));
    }
}
