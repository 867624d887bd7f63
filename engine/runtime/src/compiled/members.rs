//! Numbers the members of a stratum's sets densely, so that a set can be held as words of bits.

use rustc_hash::FxHashMap;

use crate::{Table, Value};

/// A row of a set-valued relation ends in a block of 32 members, and a word with a bit for each that it holds.
#[derive(Default)]
pub struct Members {
    numbers: FxHashMap<Value, u32>,
    values: Vec<Value>,
}

/// Each set bit of a word, as a word of its own.
pub struct Bits(pub u32);

impl Iterator for Bits {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        let lowest = self.0 & self.0.wrapping_neg();
        self.0 ^= lowest;
        (lowest != 0).then_some(lowest)
    }
}

impl Members {
    /// The block and the bit of `value`.
    #[inline(never)]
    pub fn place(&mut self, value: Value) -> (u32, u32) {
        let number = *self.numbers.entry(value).or_insert_with(|| {
            self.values.push(value);
            self.values.len() as u32 - 1
        });
        (number / u32::BITS, 1 << (number % u32::BITS))
    }

    #[inline(never)]
    pub fn value(&self, block: u32, bit: u32) -> Value {
        self.values[(block * u32::BITS + bit.trailing_zeros()) as usize]
    }

    /// Turns the last of `tables` from words into rows, each with its member in `column`.
    pub fn expand(&self, tables: &mut [Table], column: usize) {
        let words = tables.last_mut().expect("the words have just been added");
        let arity = words.arity() - 1;
        let len: usize = words.rows().map(|row| row[arity].count_ones() as usize).sum();
        let mut rows = Table::from_values(arity, 0, Vec::with_capacity(len * arity));
        let mut expanded = vec![0; arity];
        for row in words.rows() {
            (0..arity - 1).for_each(|place| expanded[place + usize::from(place >= column)] = row[place]);
            for bit in Bits(row[arity]) {
                expanded[column] = self.value(row[arity - 1], bit);
                rows.push(&expanded);
            }
        }
        *words = rows;
    }
}

/// Joins the words of each block into one.
pub(super) fn merge_words(words: &mut Table) {
    words.sort();
    let (last, mut merged) = (words.arity() - 1, Vec::<Value>::with_capacity(words.values().len()));
    for row in words.rows() {
        match merged.len().checked_sub(row.len()).map(|start| &mut merged[start..]) {
            Some(previous) if super::same(&row[..last], previous) => previous[last] |= row[last],
            _ => merged.extend_from_slice(row),
        }
    }
    *words = Table::from_values(last + 1, merged.len() / (last + 1), merged);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_come_back_from_their_merged_words() {
        let rows = Table::from_rows(3, (0..200).map(|n| [n % 2, n * 7, n % 2 + 5]));
        let mut members = Members::default();
        let word = |row: &[Value]| {
            let (block, bit) = members.place(row[1]);
            [row[0], row[2], block, bit]
        };
        let mut tables = [Table::from_rows(4, rows.rows().map(word))];
        merge_words(&mut tables[0]);
        assert_eq!(tables[0].len(), 14);
        members.expand(&mut tables, 1);
        let [mut found, mut expected] = [tables[0].clone(), rows];
        [&mut found, &mut expected].into_iter().for_each(Table::sort);
        assert_eq!(found, expected);
    }
}
