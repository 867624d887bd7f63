//! The rows of one table through time, so that rules can read it as it is and as they last saw it.

use std::cell::{Cell, OnceCell};
use std::sync::Arc;

use hornbeam_runtime::{Table, Value};
use rustc_hash::FxHashMap;

use super::difference::difference;
use super::slots::Slots;

pub type Time = u32;
const NEVER: Time = Time::MAX;

/// Where a row is: in `base`, or past its end in `later`.
pub type Position = u32;
const END: Position = Position::MAX;

/// The index whose key is the whole row.
const WHOLE_ROW: usize = 0;

/// A table is followed through this many changes at once, and one more for every [`ROWS_PER_CHANGE`] rows.
const FREE_CHANGES: usize = 256;
const ROWS_PER_CHANGE: usize = 4;
/// Between runs it keeps fewer, since a change takes several times the room of a row.
const ROWS_PER_KEPT_CHANGE: usize = 24;

/// An index is freed after so many runs without a look-up.
const MOST_IDLE_RUNS: u32 = 16;

const SAMPLE_ROWS: usize = 256;

pub struct History {
    /// The rows as they are, unless a change is under way.
    pub current: Arc<Table>,
    /// The earliest time that can be read.
    pub start: Time,
    pub changed: Time,
    base: Arc<Table>,
    later: Table,
    /// For each row of `later`.
    born: Vec<Time>,
    died: FxHashMap<Position, Time>,
    /// A bit for each position in `died`, which spares most look-ups.
    may_be_dead: Vec<u64>,
    /// In the order of time.
    deaths: Vec<Position>,
    /// Where the rows are in `current`, if it was made here and so can be changed in place.
    slots: Option<Slots>,
    indexes: Vec<Index>,
}

struct Index {
    key: Vec<usize>,
    /// Built on the first look-up.
    chains: OnceCell<Chains>,
    /// The runs since the last look-up.
    idle_runs: Cell<u32>,
}

impl Index {
    fn new(key: Vec<usize>) -> Index {
        Index { key, chains: OnceCell::new(), idle_runs: Cell::new(0) }
    }
}

/// The positions of the rows whose keys have a similar hash, dead ones too, as linked lists. Keys are compared only on
/// look-up, since an index is built over many rows and asked about few.
struct Chains {
    first: Vec<Position>,
    next: Vec<Position>,
}

/// An index is built again when it has this many rows for each of its lists.
const MOST_ROWS_PER_CHAIN: usize = 5;

/// So many consecutive values get consecutive lists. An edit asks about entities that are numbered close together.
const NEIGHBOURS: Value = 32;

/// Spreads `start` and the values at `places` over the high bits of the result.
#[inline(always)]
fn hash(start: Value, values: &[Value], places: &[usize]) -> u64 {
    let mix = |hash: u64, value: Value| (hash.rotate_left(32) ^ u64::from(value)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    places.iter().fold(mix(0, start), |hash, &place| mix(hash, values[place]))
}

impl Chains {
    #[inline(always)]
    fn chain(&self, values: &[Value], places: &[usize]) -> usize {
        let leading = values[places[0]];
        let block = hash(leading / NEIGHBOURS, values, &places[1..]) >> 32;
        ((block * (self.first.len() as u64 - u64::from(NEIGHBOURS))) >> 32) as usize + (leading % NEIGHBOURS) as usize
    }

    /// Adds the row at the next position.
    #[inline(always)]
    fn link(&mut self, row: &[Value], key: &[usize]) {
        let (chain, position) = (self.chain(row, key), self.next.len() as Position);
        self.next.push(std::mem::replace(&mut self.first[chain], position));
    }
}

impl History {
    pub fn new(arity: usize) -> History {
        let empty = Arc::new(Table::new(arity));
        let indexes = vec![Index::new((0..arity).collect())];
        let (born, died, may_be_dead, deaths) = Default::default();
        let later = Table::new(arity);
        History {
            current: empty.clone(),
            start: 0,
            changed: 0,
            base: empty,
            later,
            born,
            died,
            may_be_dead,
            deaths,
            slots: None,
            indexes,
        }
    }

    #[inline(always)]
    pub fn row(&self, position: Position) -> &[Value] {
        match (position as usize).checked_sub(self.base.len()) {
            None => self.base.row(position as usize),
            Some(index) => self.later.row(index),
        }
    }

    fn end(&self) -> Position {
        (self.base.len() + self.later.len()) as Position
    }

    fn born(&self, position: Position) -> Time {
        (position as usize).checked_sub(self.base.len()).map_or(0, |index| self.born[index])
    }

    fn died(&self, position: Position) -> Time {
        let is_marked =
            self.may_be_dead.get(position as usize / 64).is_some_and(|word| word >> (position % 64) & 1 == 1);
        if is_marked { self.died[&position] } else { NEVER }
    }

    pub fn holds(&self, position: Position, time: Time) -> bool {
        self.born(position) <= time && time < self.died(position)
    }

    /// The number of the index on these columns.
    pub fn index(&mut self, key: Vec<usize>) -> usize {
        self.indexes.iter().position(|index| index.key == key).unwrap_or_else(|| {
            self.indexes.push(Index::new(key));
            self.indexes.len() - 1
        })
    }

    /// The rows come in the order of their derivation, so that those with short proofs are met first.
    fn build(&self, key: &[usize]) -> Chains {
        let rows = self.end() as usize;
        let first = vec![END; rows / 3 + 2 * NEIGHBOURS as usize];
        let mut chains = Chains { first, next: Vec::with_capacity(rows + rows / 16) };
        chains.next.resize(rows, END);
        for position in (0..self.end()).rev() {
            let chain = chains.chain(self.row(position), key);
            chains.next[position as usize] = std::mem::replace(&mut chains.first[chain], position);
        }
        chains
    }

    /// The rows that have ever had the values at `places` in the columns of an index.
    pub fn find<'a>(
        &'a self,
        index: usize,
        values: &'a [Value],
        places: &'a [usize],
    ) -> impl Iterator<Item = Position> {
        let Index { key, chains, idle_runs } = &self.indexes[index];
        idle_runs.set(0);
        let chains = (!key.is_empty()).then(|| chains.get_or_init(|| self.build(key)));
        let mut next = chains.map_or(self.end().wrapping_sub(1), |chains| chains.first[chains.chain(values, places)]);
        std::iter::from_fn(move || {
            while next != END {
                let (position, row, mut same) = (next, self.row(next), 0);
                next = chains.map_or(position.wrapping_sub(1), |chains| chains.next[position as usize]);
                while same < key.len() && row[key[same]] == values[places[same]] {
                    same += 1;
                }
                if same == key.len() {
                    return Some(position);
                }
            }
            None
        })
    }

    /// Where `row` is, unless it died before `time`.
    fn position(&self, row: &[Value], time: Time) -> Option<Position> {
        self.find(WHOLE_ROW, row, &self.indexes[WHOLE_ROW].key).find(|&position| self.died(position) >= time)
    }

    pub fn alive(&self, row: &[Value]) -> Option<Position> {
        self.position(row, NEVER)
    }

    /// About how many rows share their values in the columns `key` with a row that is picked at random.
    pub fn fan_out(&self, key: &[usize]) -> usize {
        let (rows, mut keys) = (&self.current, Vec::with_capacity(SAMPLE_ROWS));
        if key.is_empty() || rows.is_empty() {
            return rows.len();
        }
        // Steps of a large prime visit no row twice, and do not keep to the order of the table.
        let sample = (0..rows.len().min(SAMPLE_ROWS) as u64).map(|nth| nth * 2_654_435_761 % rows.len() as u64);
        keys.extend(sample.map(|row| hash(0, rows.row(row as usize), key)));
        keys.sort_unstable();
        let pairs: usize = keys.chunk_by(u64::eq).map(|equal| equal.len() * (equal.len() - 1)).sum();
        1 + pairs * rows.len() / (keys.len() * keys.len())
    }

    /// The rows that it has and did not have at `time`.
    pub fn added_since(&self, time: Time) -> Vec<Position> {
        let young = (self.base.len() as Position..self.end()).rev().take_while(|&position| self.born(position) > time);
        young.filter(|&position| self.died(position) == NEVER).collect()
    }

    /// The rows that it had at `time` and has lost.
    pub fn removed_since(&self, time: Time) -> Vec<Position> {
        let recent = self.deaths.iter().rev().copied().take_while(|&position| self.died(position) > time);
        recent.filter(|&position| self.born(position) <= time && self.died(position) != NEVER).collect()
    }

    fn set_died(&mut self, position: Position, time: Time) {
        self.may_be_dead.resize(self.may_be_dead.len().max(position as usize / 64 + 1), 0);
        self.may_be_dead[position as usize / 64] |= 1 << (position % 64);
        self.died.insert(position, time);
    }

    /// Gives the row's position, unless it was absent.
    pub fn remove(&mut self, row: &[Value], now: Time) -> Option<Position> {
        let position = self.alive(row)?;
        self.set_died(position, now);
        self.deaths.push(position);
        Some(position)
    }

    /// Gives the row's position, unless it was there already. One that was removed just now is as if it never was.
    pub fn insert(&mut self, row: &[Value], now: Time) -> Option<Position> {
        if let Some(position) = self.position(row, now) {
            return (self.died(position) == now).then(|| self.set_died(position, NEVER)).map(|()| position);
        }
        self.later.push(row);
        self.born.push(now);
        for Index { key, chains, .. } in &mut self.indexes {
            match chains.get_mut() {
                Some(full) if full.next.len() > MOST_ROWS_PER_CHAIN * full.first.len() => drop(chains.take()),
                Some(chains) => chains.link(row, key),
                None => {}
            }
        }
        Some(self.end() - 1)
    }

    /// Ends the changes made at `now` and one tick later.
    pub fn commit(&mut self, now: Time) {
        let (removed, added, dead) = (self.removed_since(now - 1), self.added_since(now - 1), self.removed_since(now));
        self.forget_deaths(now);
        self.deaths.extend(dead);
        if removed.is_empty() && added.is_empty() {
            return;
        }
        let mut current = std::mem::replace(&mut self.current, self.base.clone());
        let (mut slots, removed, added) = match self.slots.take() {
            Some(slots) => (slots, removed, added),
            None => {
                current = self.base.clone();
                let split = self.base.len() as Position;
                let removed = self.deaths.iter().copied().filter(|&position| position < split).collect();
                (Slots::default(), removed, (split..self.end()).filter(|&row| self.died(row) == NEVER).collect())
            }
        };
        let rows = Arc::make_mut(&mut current);
        removed.into_iter().for_each(|position| slots.remove(rows, position));
        added.into_iter().for_each(|position| slots.add(rows, position, self.row(position)));
        (self.current, self.slots, self.changed) = (current, Some(slots), now + 1);
    }

    /// Undoes the changes made at `now` and one tick later.
    pub fn roll_back(&mut self, now: Time) {
        self.removed_since(now).into_iter().for_each(|position| self.set_died(position, NEVER));
        self.forget_deaths(now);
        let added = self.added_since(now - 1);
        added.iter().for_each(|&position| self.set_died(position, now));
        self.deaths.extend(added);
    }

    fn forget_deaths(&mut self, now: Time) {
        while self.deaths.last().is_some_and(|&position| self.died(position) >= now) {
            self.deaths.pop();
        }
    }

    /// Changes it to hold `table`, whose rows are distinct. After a large change, earlier times cannot be read.
    pub fn follow(&mut self, table: &Arc<Table>, now: Time) {
        if Arc::ptr_eq(table, &self.current) {
            return;
        }
        self.slots = None;
        if **table == *self.current {
            if Arc::ptr_eq(&self.base, &self.current) {
                self.base = table.clone();
            }
            self.current = table.clone();
            return;
        }
        let most = FREE_CHANGES + self.current.len() / ROWS_PER_CHANGE;
        let changes = (table.len().abs_diff(self.current.len()) <= most).then(|| difference(&self.current, table));
        self.current = table.clone();
        match changes.filter(|[removed, added]| removed.len() + added.len() <= most) {
            Some([removed, added]) if removed.is_empty() && added.is_empty() => {}
            Some([removed, added]) => {
                removed.rows().for_each(|row| _ = self.remove(row, now));
                added.rows().for_each(|row| _ = self.insert(row, now));
                self.changed = now;
            }
            None => {
                self.changed = now;
                self.forget();
            }
        }
    }

    /// Ends a run. Frees the indexes that are not in use, and forgets the past if it takes much room or is over.
    pub fn tidy(&mut self) {
        for Index { chains, idle_runs, .. } in &mut self.indexes {
            idle_runs.set(idle_runs.get().saturating_add(1));
            if idle_runs.get() > MOST_IDLE_RUNS {
                chains.take();
            }
        }
        // Each change looks its rows up by this index.
        let is_settled = self.indexes[WHOLE_ROW].chains.get().is_none() && !Arc::ptr_eq(&self.base, &self.current);
        if is_settled || self.deaths.len() > FREE_CHANGES + self.current.len() / ROWS_PER_KEPT_CHANGE {
            self.forget();
        }
    }

    fn forget(&mut self) {
        (self.base, self.later, self.start) = (self.current.clone(), Table::new(self.base.arity()), self.changed);
        (self.born, self.died, self.may_be_dead, self.deaths, self.slots) = Default::default();
        self.indexes.iter_mut().for_each(|index| index.chains = OnceCell::new());
    }
}
