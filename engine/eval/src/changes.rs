//! How one sorted table differs from another.

use std::cmp::Ordering;
use std::sync::Arc;

use hornbeam_runtime::Table;

/// So many rows are compared at once while the tables agree.
const STRIDE: usize = 64;

/// Both tables are sorted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Changes {
    pub added: Arc<Table>,
    pub removed: Arc<Table>,
}

impl Changes {
    /// Both are sorted. A row that one has more often than the other counts as many times.
    pub fn between(old: &Table, new: &Table) -> Changes {
        let arity = old.arity();
        let (mut added, mut removed, mut left, mut right) = (Table::new(arity), Table::new(arity), 0, 0);
        let mut alike = 0;
        while left < old.len() && right < new.len() {
            match old.row(left).cmp(new.row(right)) {
                Ordering::Less => (_, left, alike) = (removed.push(old.row(left)), left + 1, 0),
                Ordering::Greater => (_, right, alike) = (added.push(new.row(right)), right + 1, 0),
                Ordering::Equal => (left, right, alike) = (left + 1, right + 1, alike + 1),
            }
            while alike == STRIDE / 8
                && left + STRIDE <= old.len()
                && right + STRIDE <= new.len()
                && old.values()[left * arity..][..STRIDE * arity] == new.values()[right * arity..][..STRIDE * arity]
            {
                (left, right) = (left + STRIDE, right + STRIDE);
            }
            alike %= STRIDE / 8;
        }
        (left..old.len()).for_each(|index| removed.push(old.row(index)));
        (right..new.len()).for_each(|index| added.push(new.row(index)));
        Changes { added: added.into(), removed: removed.into() }
    }

    /// What is left of rows in any order once those that are in both have cancelled.
    pub fn net(mut removed: Table, mut added: Table) -> Changes {
        removed.sort();
        added.sort();
        Changes::between(&removed, &added)
    }

    pub fn len(&self) -> usize {
        self.added.len() + self.removed.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Each table, after the sign with which its rows count.
    pub fn signed(&self) -> [(i32, &Arc<Table>); 2] {
        [(1, &self.added), (-1, &self.removed)]
    }

    /// The new table, from the sorted old one. Nothing if these are no changes to that.
    pub fn applied_to(&self, old: &Table) -> Option<Table> {
        let rows = self.signed().into_iter().flat_map(|(sign, table)| table.rows().map(move |row| (row, sign > 0)));
        let (mut rows, arity) = (Vec::from_iter(rows), old.arity());
        rows.sort();
        if rows.windows(2).any(|pair| pair[0].0 == pair[1].0) {
            return None;
        }
        let (mut values, mut copied) = (Vec::with_capacity(old.values().len() + self.added.values().len()), 0);
        for (row, is_added) in rows {
            let place = old.lower_bound(row);
            if is_added == (place < old.len() && old.row(place) == row) {
                return None;
            }
            values.extend_from_slice(&old.values()[copied * arity..place * arity]);
            values.extend_from_slice(if is_added { row } else { &[] });
            copied = place + usize::from(!is_added);
        }
        values.extend_from_slice(&old.values()[copied * arity..]);
        Some(Table::from_values(arity, old.len() + self.added.len() - self.removed.len(), values))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_changes_between_two_tables_turn_one_into_the_other() {
        let table = |skipped: u32| Table::from_rows(2, (0..2000).filter(|n| n % skipped != 1).map(|n| [n / 7, n]));
        let (old, new) = (table(300), table(450));
        let changes = Changes::between(&old, &new);
        assert_eq!(*changes.removed, Table::from_rows(2, [451, 1351].map(|n| [n / 7, n])));
        assert_eq!(changes.applied_to(&old).as_ref(), Some(&new));
        assert_eq!(changes.applied_to(&new), None);

        let (none, one) = (Table::new(0), Table::from_rows(0, [[]]));
        assert_eq!(Changes::between(&none, &one).applied_to(&none).as_ref(), Some(&one));
        assert_eq!(Changes::between(&one, &none).applied_to(&one).as_ref(), Some(&none));
    }
}
