//! The rows of one relation, stored flat.

use crate::Value;

/// Rows of a fixed arity, in the order they were added. Duplicates stay until [`Table::dedup`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    arity: usize,
    /// Counted apart from `values`, since a nullary row has no values.
    len: usize,
    values: Vec<Value>,
}

impl Table {
    pub const fn new(arity: usize) -> Self {
        Self { arity, len: 0, values: Vec::new() }
    }

    /// Takes over `len` rows laid end to end.
    pub fn from_values(arity: usize, len: usize, values: Vec<Value>) -> Self {
        assert_eq!(values.len(), arity * len, "the values do not make whole rows");
        Self { arity, len, values }
    }

    pub fn from_rows<Row: AsRef<[Value]>>(arity: usize, rows: impl IntoIterator<Item = Row>) -> Self {
        let mut table = Self::new(arity);
        rows.into_iter().for_each(|row| table.push(row.as_ref()));
        table
    }

    pub fn arity(&self) -> usize {
        self.arity
    }

    pub fn len(&self) -> usize {
        self.len
    }

    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// All rows, end to end.
    pub fn values(&self) -> &[Value] {
        &self.values
    }

    #[inline]
    pub fn push(&mut self, row: &[Value]) {
        assert_eq!(row.len(), self.arity, "a row must have the table's arity");
        self.values.extend_from_slice(row);
        self.len += 1;
    }

    pub fn clear(&mut self) {
        self.values.clear();
        self.len = 0;
    }

    /// Copies the rows of `other` to the end.
    pub fn append(&mut self, other: &Table) {
        assert_eq!(other.arity, self.arity, "only tables of one arity can be appended");
        self.values.extend_from_slice(&other.values);
        self.len += other.len;
    }

    #[inline]
    pub fn row(&self, index: usize) -> &[Value] {
        &self.values[index * self.arity..][..self.arity]
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[Value]> + DoubleEndedIterator + Clone {
        (0..self.len).map(|index| self.row(index))
    }

    /// Sorts the rows by their bits, which is not the order of the texts or signed numbers that they stand for.
    pub fn sort(&mut self) {
        match self.arity {
            0 => {}
            1 => self.values.sort_unstable(),
            2 => self.sort_in_place::<2>(),
            3 => self.sort_in_place::<3>(),
            4 => self.sort_in_place::<4>(),
            _ => {
                let mut rows: Vec<&[Value]> = self.rows().collect();
                rows.sort_unstable();
                self.values = rows.concat();
            }
        }
    }

    fn sort_in_place<const ARITY: usize>(&mut self) {
        self.values.as_chunks_mut::<ARITY>().0.sort_unstable();
    }

    /// Sorts the rows and keeps one of each.
    pub fn dedup(&mut self) {
        self.sort();
        let arity = self.arity;
        let mut kept = self.len.min(1);
        for index in 1..self.len {
            if self.row(index) != self.row(kept - 1) {
                self.values.copy_within(index * arity..(index + 1) * arity, kept * arity);
                kept += 1;
            }
        }
        self.len = kept;
        self.values.truncate(kept * arity);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn dedup_sorts_and_keeps_one_of_each_row_at_every_arity() {
        for arity in 1..8 {
            let mut table = Table::from_rows(arity, [3, 1, 3, 2, 1].map(|value| vec![value; arity]));
            table.dedup();
            assert_eq!(table, Table::from_rows(arity, [1, 2, 3].map(|value| vec![value; arity])));
        }
    }

    #[test]
    fn a_nullary_table_counts_its_rows() {
        let mut table = Table::new(0);
        table.dedup();
        assert!(table.is_empty());
        table.push(&[]);
        table.push(&[]);
        assert_eq!(table.rows().count(), 2);
        table.dedup();
        assert_eq!(table.len(), 1);
    }
}
