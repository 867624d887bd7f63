//! Compares two versions of a table.

use hornbeam_runtime::Table;

/// Equal stretches are passed this many rows at a time.
const BLOCK: usize = 256;

/// The rows of only the first table, and those of only the second. Neither may have a row twice.
pub fn difference(old: &Table, new: &Table) -> [Table; 2] {
    // Base facts are sorted, and so leave little to be sorted here.
    let mut unpaired = unpaired_rows(old, new);
    unpaired.iter_mut().for_each(Table::sort);
    unpaired_rows(&unpaired[0], &unpaired[1])
}

/// The rows that a merge finds no equal of. For sorted tables, those have none.
fn unpaired_rows(old: &Table, new: &Table) -> [Table; 2] {
    let (mut removed, mut added, arity) = (Table::new(old.arity()), Table::new(old.arity()), old.arity());
    let (mut left, mut right) = (0, 0);
    while left < old.len() && right < new.len() {
        let rows = BLOCK.min(old.len() - left).min(new.len() - right);
        if old.values()[left * arity..][..rows * arity] == new.values()[right * arity..][..rows * arity] {
            (left, right) = (left + rows, right + rows);
            continue;
        }
        for _ in 0..rows {
            let order = old.row(left).cmp(new.row(right));
            if order.is_lt() {
                removed.push(old.row(left));
            } else if order.is_gt() {
                added.push(new.row(right));
            }
            (left, right) = (left + usize::from(order.is_le()), right + usize::from(order.is_ge()));
        }
    }
    (left..old.len()).for_each(|index| removed.push(old.row(index)));
    (right..new.len()).for_each(|index| added.push(new.row(index)));
    [removed, added]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_of_rows_does_not_matter() {
        let table = |rows: &mut dyn Iterator<Item = u32>| Table::from_rows(2, rows.map(|row| [row / 7, row]));
        let expected = [table(&mut [3, 600].into_iter()), table(&mut (1000..1002))];
        let new = || (0..1002).filter(|row| ![3, 600].contains(row));
        assert_eq!(difference(&table(&mut (0..1000)), &table(&mut new())), expected);
        assert_eq!(difference(&table(&mut (0..1000)), &table(&mut new().rev())), expected);
    }
}
