//! Groups the rows of a complete table without hashing.
//!
//! Values are numbered densely, and those of one function lie together. So a bitmap of one column is small enough to
//! stay in the cache, where it answers the many look-ups that find nothing, and near keys have their rows near.

use super::multimap::Rows;
use super::{same, with_width};
use crate::table::sort_rows;
use crate::{Table, Value};

/// A bitmap may have this many words for each row, and this many more. A sparser column is hashed.
const WORDS_PER_ROW: usize = 16;
const SPARE_WORDS: usize = 256;

/// The values of one column, each with its position among them.
struct Ranks {
    /// The first word for values without the highest bit, and for those with it, such as derived entities.
    first: [u32; 2],
    /// For each 32 values, which are present, and how many are in earlier words.
    words: [Vec<(u32, u32)>; 2],
    len: usize,
}

impl Ranks {
    fn new(values: impl ExactSizeIterator<Item = Value> + Clone) -> Option<Self> {
        let (mut first, mut end) = ([u32::MAX; 2], [0; 2]);
        for value in values.clone() {
            let half = (value >> 31) as usize;
            (first[half], end[half]) = (first[half].min(value >> 5), end[half].max((value >> 5) + 1));
        }
        let lengths = [0, 1].map(|half| end[half].saturating_sub(first[half]) as usize);
        if lengths[0] + lengths[1] > values.len() * WORDS_PER_ROW + SPARE_WORDS {
            return None;
        }
        let mut words = lengths.map(|length| vec![(0u32, 0u32); length]);
        for value in values {
            let half = (value >> 31) as usize;
            words[half][((value >> 5) - first[half]) as usize].0 |= 1 << (value & 31);
        }
        let mut len = 0;
        for (bits, before) in words.iter_mut().flatten() {
            *before = len;
            len += bits.count_ones();
        }
        Some(Self { first, words, len: len as usize })
    }

    #[inline(always)]
    fn get(&self, value: Value) -> Option<usize> {
        let (half, bit) = ((value >> 31) as usize, 1 << (value & 31));
        let &(bits, before) = self.words[half].get((value >> 5).wrapping_sub(self.first[half]) as usize)?;
        (bits & bit != 0).then(|| (before + (bits & (bit - 1)).count_ones()) as usize)
    }
}

/// Maps a key to the other columns of the rows that have it. Rows are in the order of one column of the key, which
/// leads, and then of its minor columns.
pub struct Directory {
    /// The place of the leading column in the key.
    lead: usize,
    ranks: Ranks,
    /// Where the rows of each rank start. It is empty if each has one row.
    starts: Vec<u32>,
    minor: Vec<Value>,
    rest: Vec<Value>,
    rest_width: usize,
}

impl Directory {
    /// `key` has columns in rising order. Gives nothing if the leading column's values are too far apart.
    pub fn new(table: &Table, key: &[usize]) -> Option<Self> {
        let (mut columns, rest): (Vec<_>, Vec<_>) = (0..table.arity()).partition(|column| key.contains(column));
        let lead = table.leading(columns.iter().copied());
        let column = columns.remove(lead);
        let leaders = table.values().chunks_exact(table.arity()).map(|row| row[column]);
        let ranks = Ranks::new(leaders.clone())?;
        let rank = |value| ranks.get(value).expect("every value of the column has a rank");

        // Until the rows are placed, each start is one entry late, where it counts up to the next.
        let mut starts = Vec::new();
        if ranks.len < table.len() {
            starts = vec![0; ranks.len + 2];
            leaders.for_each(|value| starts[rank(value) + 2] += 1);
            (1..starts.len()).for_each(|next| starts[next] += starts[next - 1]);
        }
        let minor_width = columns.len();
        columns.extend(&rest);
        let mut rows = vec![0; table.len() * columns.len()];
        with_width!(width = columns.len() => for row in table.values().chunks_exact(width + 1) {
            let mut place = rank(row[column]);
            if let Some(next) = starts.get_mut(place + 1) {
                place = *next as usize;
                *next += 1;
            }
            for (value, &column) in rows[place * width..][..width].iter_mut().zip(&columns[..width]) {
                *value = row[column];
            }
        });
        if minor_width > 0 {
            for group in starts.windows(2).filter(|group| group[1] - group[0] > 1) {
                let [start, end] = [group[0], group[1]].map(|row| row as usize * columns.len());
                sort_rows(&mut rows[start..end], columns.len());
            }
        }
        let rest_width = rest.len();
        let (minor, rest) = split(rows, minor_width, rest_width);
        Some(Self { lead, ranks, starts, minor, rest, rest_width })
    }

    #[inline(always)]
    pub fn get(&self, key: &[Value]) -> Rows<'_> {
        let Some(rank) = self.ranks.get(key[self.lead]) else { return (0, &[]) };
        let (mut start, mut end) = match self.starts.get(rank..rank + 2) {
            Some(group) => (group[0] as usize, group[1] as usize),
            None => (rank, rank + 1),
        };
        if key.len() > 1 {
            (start, end) = self.narrow(key, start, end);
        }
        (end - start, &self.rest[start * self.rest_width..end * self.rest_width])
    }

    /// Those of the rows from `start` to `end` that have the minor columns of `key`.
    #[inline(never)]
    fn narrow(&self, key: &[Value], start: usize, end: usize) -> (usize, usize) {
        with_width!(width = key.len() - 1 => {
            let wanted = |place: usize| key[place + usize::from(place >= self.lead)];
            let row = |index: usize| &self.minor[index * width..][..width];
            let differs_at = |index: usize| (0..width).find(|&place| row(index)[place] != wanted(place));
            let is_before = |index: usize| differs_at(index).is_some_and(|place| row(index)[place] < wanted(place));
            let first = partition_point(start, end, is_before);
            if first == end || differs_at(first).is_some() {
                return (0, 0);
            }
            let is_alike = |index: usize| same(row(first), row(index));
            match first + 1 < end && is_alike(first + 1) {
                true => (first, partition_point(first + 2, end, is_alike)),
                false => (first, first + 1),
            }
        })
    }
}

/// The first number from `start` to `end` for which `holds` fails.
#[inline(always)]
fn partition_point(mut start: usize, mut end: usize, holds: impl Fn(usize) -> bool) -> usize {
    while start < end {
        let middle = start.midpoint(end);
        (start, end) = if holds(middle) { (middle + 1, end) } else { (start, middle) };
    }
    start
}

/// Parts each row into its first `left` columns and its other `right` ones.
fn split(rows: Vec<Value>, left: usize, right: usize) -> (Vec<Value>, Vec<Value>) {
    match (left, right) {
        (0, _) => (Vec::new(), rows),
        (_, 0) => (rows, Vec::new()),
        _ => {
            let part = |from: usize, width: usize| {
                let mut part = Vec::with_capacity(rows.len() / (left + right) * width);
                with_width!(width = width => for row in rows.chunks_exact(left + right) {
                    part.extend_from_slice(&row[from..][..width]);
                });
                part
            };
            (part(0, left), part(left, right))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_key_finds_exactly_its_rows() {
        let row = |n: u32| [n % 7, ((n % 3) << 31) | (n % 70), n * 3, n % 2, !(n % 11), n / 9];
        let table = Table::from_rows(6, (0..700).map(row));
        for key in 1..64 {
            let part = |row: &[Value], bit| (0..6).filter(|c| key >> c & 1 == bit).map(|c| row[c]).collect::<Vec<_>>();
            let directory = Directory::new(&table, &super::super::columns(key)).unwrap();
            let mixed = |n: u32| [0, 1, 2, 3, 4, 5].map(|column| row(n + column as u32 % 2 * n % 3)[column]);
            for wanted in (0..800).step_by(37).flat_map(|n| [part(&row(n), 1), part(&mixed(n), 1)]) {
                let rows = table.rows().filter(|row| part(row, 1) == wanted).map(|row| part(row, 0));
                let mut expected = Table::from_rows(6 - wanted.len(), rows);
                let (len, values) = directory.get(&wanted);
                let mut found = Table::from_values(expected.arity(), len, values.to_vec());
                [&mut expected, &mut found].into_iter().for_each(Table::sort);
                assert_eq!(found, expected, "{key:#b} {wanted:?}");
            }
        }
    }

    #[test]
    fn values_that_are_far_apart_are_left_to_hashing() {
        assert!(Directory::new(&Table::from_rows(1, [[0], [1 << 30]]), &[0]).is_none());
        assert_eq!(Directory::new(&Table::new(2), &[0]).unwrap().get(&[0]).0, 0);
    }
}
