//! Holds rows: indexes over the relations that are complete, and sets that tell new rows from old.

use std::hash::{BuildHasher, Hasher};
use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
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
    /// Each row's first values, which spare most look-ups a second miss of the cache, and its position. Rows with
    /// near first values are derived together, and so share a shard.
    shards: Vec<HashTable<([Value; INLINE], u32)>>,
}

fn shard(row: &[Value]) -> usize {
    row.first().map_or(0, |first| (first >> 8) as usize % 1024)
}

const INLINE: usize = 3;

/// A plain loop, since this runs for every derivation and `==` on slices makes a call.
#[inline(always)]
fn is_entry_of(row: &[Value], (start, position): &([Value; INLINE], u32), table: &Table) -> bool {
    let (other, mut column) = (if row.len() <= INLINE { &start[..] } else { table.row(*position as usize) }, 0);
    while column < row.len() && row[column] == other[column] {
        column += 1;
    }
    column == row.len()
}

impl RowSet {
    pub fn new(arity: usize) -> Self {
        Self { table: Table::new(arity), shards: Vec::new() }
    }

    pub fn contains(&self, row: &[Value]) -> bool {
        let is_row = |entry: &_| is_entry_of(row, entry, &self.table);
        self.shards.get(shard(row)).is_some_and(|shard| shard.find(hash(row.iter().copied()), is_row).is_some())
    }

    /// Whether the row is new.
    pub fn insert(&mut self, row: &[Value]) -> bool {
        let (table, shard) = (&self.table, shard(row));
        if shard >= self.shards.len() {
            self.shards.resize_with(shard + 1, HashTable::new);
        }
        let rehash = |(start, position): &([Value; INLINE], u32)| {
            hash(start.get(..row.len()).unwrap_or_else(|| table.row(*position as usize)).iter().copied())
        };
        let entry = self.shards[shard].entry(hash(row.iter().copied()), |entry| is_entry_of(row, entry, table), rehash);
        let Entry::Vacant(entry) = entry else { return false };
        entry.insert((std::array::from_fn(|column| row.get(column).copied().unwrap_or(0)), table.len() as u32));
        self.table.push(row);
        true
    }
}
