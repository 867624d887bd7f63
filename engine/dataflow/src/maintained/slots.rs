//! Adds and removes the rows of a table in place, so that a small change does not copy a large table.

use hornbeam_runtime::{Table, Value};
use rustc_hash::FxHashMap;

use super::history::Position;

/// Pairs the positions of a history with the indexes of a table. They are equal unless they are listed here.
#[derive(Default)]
pub struct Slots {
    index_of: FxHashMap<Position, Position>,
    position_at: FxHashMap<Position, Position>,
}

impl Slots {
    pub fn add(&mut self, table: &mut Table, position: Position, row: &[Value]) {
        self.pair(position, table.len() as Position);
        // Doubling would waste much, since a table's size hardly changes.
        table.reserve_if_full(table.len() / 64 + 16);
        table.push(row);
    }

    pub fn remove(&mut self, table: &mut Table, position: Position) {
        let (index, last) = (self.index_of.remove(&position).unwrap_or(position), table.len() as Position - 1);
        let moved = self.position_at.remove(&last).unwrap_or(last);
        table.swap_remove(index as usize);
        if index != last {
            self.pair(moved, index);
        }
    }

    fn pair(&mut self, position: Position, index: Position) {
        self.index_of.insert(position, index);
        self.position_at.insert(index, position);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_is_still_found_after_it_has_moved() {
        let (mut table, mut slots) = (Table::from_rows(1, [[0], [10], [20], [30]]), Slots::default());
        slots.remove(&mut table, 1);
        slots.add(&mut table, 4, &[40]);
        slots.remove(&mut table, 0);
        assert_eq!(table.values(), [40, 30, 20]);
        slots.remove(&mut table, 3);
        slots.remove(&mut table, 2);
        assert_eq!(table.values(), [40]);
    }
}
