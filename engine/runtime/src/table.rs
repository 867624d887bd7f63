//! The rows of one relation, stored flat.

use crate::Value;

/// Evaluates `$body` with `$width` known to the compiler where it is small, so that loops over columns unroll.
macro_rules! with_width {
    ($width:ident = $value:expr => $body:expr) => {
        with_width!($width = $value => $body; 1 2 3 4)
    };
    ($width:ident = $value:expr => $body:expr; $($small:literal)*) => {
        match $value {
            $($small => {
                let $width = $small;
                $body
            })*
            $width => $body,
        }
    };
}
pub(crate) use with_width;

/// Fewer rows are sorted faster by comparing them.
const FEWEST_FOR_RADIX: usize = 512;
const RADIX_BITS: u32 = 11;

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

    #[inline(always)]
    pub fn push(&mut self, row: &[Value]) {
        assert_eq!(row.len(), self.arity, "a row must have the table's arity");
        with_width!(width = row.len() => self.values.extend_from_slice(&row[..width]));
        self.len += 1;
    }

    /// Changes the last value of the last row.
    #[inline(always)]
    pub(crate) fn set_last(&mut self, value: Value) {
        if let Some(last) = self.values.last_mut() {
            *last = value;
        }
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

    /// In a sorted table, the index of the first row that starts with `prefix`, or of the row before which it would be.
    pub fn lower_bound(&self, prefix: &[Value]) -> usize {
        let (mut start, mut end) = (0, self.len);
        while start < end {
            let middle = start.midpoint(end);
            (start, end) = if self.row(middle) < prefix { (middle + 1, end) } else { (start, middle) };
        }
        start
    }

    /// Sorts the rows by their bits, which is not the order of the texts or signed numbers that they stand for.
    pub fn sort(&mut self) {
        let arity = self.arity;
        if arity == 0 || self.len < FEWEST_FOR_RADIX {
            return sort_rows(&mut self.values, arity);
        }
        self.sort_by_column(0);
        let mut rest = &mut self.values[..];
        while let Some(&first) = rest.first() {
            let rows = rest.iter().step_by(arity).take_while(|&&value| value == first).count();
            let (run, others) = rest.split_at_mut(rows * arity);
            if rows > 1 {
                sort_rows(run, arity);
            }
            rest = others;
        }
    }

    /// The place in `columns` of the first whose values are about as varied as any's, judging by a sample.
    pub(crate) fn leading(&self, columns: impl ExactSizeIterator<Item = usize>) -> usize {
        if columns.len() < 2 {
            return 0;
        }
        let variety = |column: usize| {
            let mut sample = Vec::from_iter((0..self.len).step_by(self.len / 128 + 1).map(|row| self.row(row)[column]));
            sample.sort_unstable();
            sample.dedup();
            sample.len()
        };
        let varieties = Vec::from_iter(columns.map(variety));
        varieties.iter().position(|&own| varieties.iter().all(|&other| own * 2 >= other)).unwrap_or(0)
    }

    /// Sorts many rows by their leading column, so that look-ups by it go through memory in order.
    pub fn cluster(&mut self) {
        if self.len >= FEWEST_FOR_RADIX {
            self.sort_by_column(self.leading(0..self.arity));
        }
    }

    fn sort_by_column(&mut self, column: usize) {
        if self.values[column..].iter().step_by(self.arity).is_sorted() {
            return;
        }
        let mut other = vec![0; self.values.len()];
        for shift in (0..Value::BITS).step_by(RADIX_BITS as usize) {
            let digit = |value: Value| (value >> shift) as usize % (1 << RADIX_BITS);
            let mut places = [0; 1 << RADIX_BITS];
            self.values[column..].iter().step_by(self.arity).for_each(|&value| places[digit(value)] += 1);
            if places[digit(self.values[column])] == self.len {
                continue;
            }
            places.iter_mut().fold(0, |start, place| start + std::mem::replace(place, start));
            with_width!(width = self.arity => for row in self.values.chunks_exact(width) {
                let place = &mut places[digit(row[column])];
                other[*place * width..][..width].copy_from_slice(&row[..width]);
                *place += 1;
            });
            std::mem::swap(&mut self.values, &mut other);
        }
    }

    /// Sorts the rows and keeps one of each.
    pub fn dedup(&mut self) {
        self.sort();
        let mut kept = self.len.min(1);
        with_width!(width = self.arity => for index in 1..self.len {
            let row = |index: usize| self.values[index * width..][..width].iter();
            if !row(index).eq(row(kept - 1)) {
                if kept < index {
                    self.values.copy_within(index * width..(index + 1) * width, kept * width);
                }
                kept += 1;
            }
        });
        self.len = kept;
        self.values.truncate(kept * self.arity);
    }
}

/// Sorts rows that are laid end to end.
pub(crate) fn sort_rows(values: &mut [Value], width: usize) {
    match width {
        0 => {}
        1 => values.sort_unstable(),
        2 => values.as_chunks_mut::<2>().0.sort_unstable_by_key(|&[high, low]| u64::from(high) << 32 | u64::from(low)),
        3 => values.as_chunks_mut::<3>().0.sort_unstable(),
        4 => values.as_chunks_mut::<4>().0.sort_unstable(),
        _ => {
            let mut rows = Vec::from_iter(values.chunks_exact(width));
            rows.sort_unstable();
            let sorted = rows.concat();
            values.copy_from_slice(&sorted);
        }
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
    fn many_rows_are_sorted_like_few() {
        for arity in 1..7 {
            let row = |n: u32| Vec::from_iter((0..arity).map(|c| (n % (900 + c)).wrapping_mul(0x9e37_79b9)));
            let mut rows = Vec::from_iter((0..3000).chain(0..50).map(row));
            let mut table = Table::from_rows(arity as usize, &rows);
            table.dedup();
            rows.sort();
            rows.dedup();
            assert_eq!(table, Table::from_rows(arity as usize, rows));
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
