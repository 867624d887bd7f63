//! Holds the rows of the relations that grow, in sets that tell new rows from old.

use std::hash::{BuildHasher, Hasher};

use hashbrown::HashTable;
use hornbeam_runtime::{Table, Value};
use rustc_hash::FxBuildHasher;
use smallvec::SmallVec;

/// The one row type of every collection, so that each operator is compiled once.
pub type Row = SmallVec<[Value; 4]>;

#[inline(always)]
fn hash(values: impl Iterator<Item = Value>) -> u64 {
    let mut hasher = FxBuildHasher.build_hasher();
    for value in values {
        hasher.write_u32(value);
    }
    hasher.finish()
}

pub fn project<'a>(values: &'a [Value], places: &'a [usize]) -> impl Iterator<Item = Value> + Clone + 'a {
    places.iter().map(|&place| values[place])
}

pub struct RowSet {
    pub table: Table,
    /// Rows with near first values are derived together, and so share a shard.
    shards: Vec<HashTable<Slot>>,
}

/// Narrow rows that differ only in the low bits of their last value share a slot, which has a bit for each. That keeps
/// more of the set in the cache. A wide row has a slot of its own, with its hash and its position.
type Slot = (Key, u32);
type Key = [Value; NARROW];

const NARROW: usize = 3;

fn shard(row: &[Value]) -> usize {
    row.first().map_or(0, |first| (first >> 8) as usize % 1024)
}

/// The key of a row's slot, and its bit there if it is narrow.
#[inline(always)]
fn place(row: &[Value]) -> (Key, Option<u32>) {
    let narrow = |first, second, last: Value| ([first, second, last / u32::BITS], Some(1 << (last % u32::BITS)));
    match *row {
        [] => narrow(0, 0, 0),
        [last] => narrow(0, 0, last),
        [first, last] => narrow(first, 0, last),
        [first, second, last] => narrow(first, second, last),
        _ => ([hash(row.iter().copied()) as Value, row[0], row[1]], None),
    }
}

#[inline(always)]
fn key_hash([first, second, third]: Key) -> u64 {
    FxBuildHasher.hash_one((u64::from(first) << 32 | u64::from(third), second))
}

#[inline(always)]
fn is_slot_of(row: &[Value], key: Key, slot: &Slot, table: &Table) -> bool {
    slot.0 == key && (row.len() <= NARROW || table.row(slot.1 as usize) == row)
}

impl RowSet {
    pub fn new(arity: usize) -> Self {
        Self { table: Table::new(arity), shards: Vec::new() }
    }

    pub fn contains(&self, row: &[Value]) -> bool {
        let (key, bit) = place(row);
        let is_own = |slot: &_| is_slot_of(row, key, slot, &self.table);
        let slot = self.shards.get(shard(row)).and_then(|shard| shard.find(key_hash(key), is_own));
        slot.is_some_and(|(_, bits)| bit.is_none_or(|bit| bits & bit != 0))
    }

    /// Whether the row is new.
    pub fn insert(&mut self, row: &[Value]) -> bool {
        let (table, shard, (key, bit)) = (&self.table, shard(row), place(row));
        if shard >= self.shards.len() {
            self.shards.resize_with(shard + 1, HashTable::new);
        }
        let slots = &mut self.shards[shard];
        match (slots.find_mut(key_hash(key), |slot| is_slot_of(row, key, slot, table)), bit) {
            (Some((_, bits)), Some(bit)) if *bits & bit == 0 => *bits |= bit,
            (Some(_), _) => return false,
            (None, _) => {
                let slot = (key, bit.unwrap_or(table.len() as u32));
                slots.insert_unique(key_hash(key), slot, |&(key, _)| key_hash(key));
            }
        }
        self.table.push(row);
        true
    }
}
