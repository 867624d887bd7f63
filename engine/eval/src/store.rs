//! Holds rows: indexes over the relations that are complete, and sets that tell new rows from old.

use std::hash::{BuildHasher, Hasher};
use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
use hornbeam_datalog::RelationId;
use hornbeam_runtime::{Table, Value};
use rustc_hash::{FxBuildHasher, FxHashMap};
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

/// Indexes over complete relations, shared by the rules that use the same key.
#[derive(Default)]
pub struct Indexes(FxHashMap<(RelationId, Vec<usize>), Arc<Index>>);

impl Indexes {
    pub fn get(&mut self, relation: RelationId, table: &Arc<Table>, key: Vec<usize>) -> Arc<Index> {
        let create = || Arc::new(Index { table: table.clone(), key: key.clone(), chains: OnceLock::new() });
        let index = self.0.entry((relation, key.clone())).or_insert_with(create);
        // A relation is solved again after a fallback.
        if !Arc::ptr_eq(&index.table, table) {
            *index = create();
        }
        index.clone()
    }

    pub fn retain(&mut self, is_kept: impl Fn(RelationId) -> bool) {
        self.0.retain(|(relation, _), _| is_kept(*relation));
    }
}

/// A table of any arity by some of its columns, built on the first look-up.
pub struct Index {
    table: Arc<Table>,
    key: Vec<usize>,
    chains: OnceLock<Chains>,
}

/// The positions of the rows that share a key, as linked lists that end past the table.
struct Chains {
    first: HashTable<u32>,
    next: Vec<u32>,
}

impl Index {
    fn key_of(&self, position: u32) -> impl Iterator<Item = Value> {
        project(self.table.row(position as usize), &self.key)
    }

    fn build(&self) -> Chains {
        let end = u32::try_from(self.table.len()).expect("a table has fewer rows than there are values");
        let mut chains = Chains { first: HashTable::new(), next: vec![end; self.table.len()] };
        for position in (0..end).rev() {
            let same = |&other: &u32| self.key_of(other).eq(self.key_of(position));
            let entry = chains.first.entry(hash(self.key_of(position)), same, |&other| hash(self.key_of(other)));
            let first = entry.or_insert(end).into_mut();
            chains.next[position as usize] = std::mem::replace(first, position);
        }
        chains
    }

    /// The rows whose key is the values at `places`.
    pub fn rows<'a>(&'a self, values: &[Value], places: &[usize]) -> impl Iterator<Item = &'a [Value]> + use<'a> {
        let key = project(values, places);
        let chains = (!self.key.is_empty()).then(|| self.chains.get_or_init(|| self.build()));
        let first = chains.map_or(Some(0), |chains| {
            chains.first.find(hash(key.clone()), |&other| self.key_of(other).eq(key.clone())).copied()
        });
        let mut position = first.map_or(self.table.len(), |first| first as usize);
        std::iter::from_fn(move || {
            let row = (position < self.table.len()).then(|| self.table.row(position))?;
            position = chains.map_or(position + 1, |chains| chains.next[position] as usize);
            Some(row)
        })
    }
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
