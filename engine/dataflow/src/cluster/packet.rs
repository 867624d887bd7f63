//! Carries rows between processes, each of which numbers its strings, records and derived entities in its own way.
//!
//! Such a value is hashed by its content, and travels spelled out, once for each packet that uses it.

use std::sync::Arc;

use hornbeam_eval::store::Row;
use hornbeam_runtime::{FIRST_DERIVED_ENTITY, Interner, NIL, Table, Value};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::digest;
use super::shape::{CHILD, Shape, Shapes};

/// How many hashes of constructed values are remembered from one row to the next.
const MOST_HASHES: usize = 1 << 16;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Packet {
    /// An entry refers only to earlier ones. Without any, the values are to be taken as they are.
    legend: Vec<Entry>,
    rows: usize,
    /// An interned value is given as its position in the legend, plus its shape's lowest interned value.
    values: Vec<Value>,
}

#[derive(Clone, Serialize, Deserialize)]
enum Entry {
    Symbol(String),
    Record(usize, Row),
    Child(Row),
}

impl Packet {
    /// For a worker of the same process, or for rows that hold nothing interned.
    pub fn verbatim(table: &Table) -> Packet {
        Packet { legend: Vec::new(), rows: table.len(), values: table.values().to_vec() }
    }
}

/// The lowest value of a shape that comes from the interner.
fn first_interned(shape: Shape) -> Option<Value> {
    match shape {
        Shape::Plain => None,
        Shape::Symbol => Some(0),
        Shape::Entity => Some(FIRST_DERIVED_ENTITY),
        Shape::Record(_) => Some(NIL + 1),
    }
}

fn is_interned(shape: Shape, value: Value) -> bool {
    first_interned(shape).is_some_and(|first| value >= first)
}

fn mix(hash: u64, part: u64) -> u64 {
    let product = u128::from(hash ^ part ^ 0x2d35_8dcc_aa6c_78a5) * 0x9e37_79b9_7f4a_7c15;
    (product >> 64) as u64 ^ product as u64
}

type Known = FxHashMap<(Shape, Value), u64>;

pub struct Translator {
    shapes: Arc<Shapes>,
    interner: Arc<Interner>,
    hashes: Known,
}

impl Translator {
    pub fn new(shapes: Arc<Shapes>, interner: Arc<Interner>) -> Self {
        Self { shapes, interner, hashes: Known::default() }
    }

    /// A hash of the content of `values`, which is the same in every process.
    pub fn hash<'a>(&mut self, values: impl Iterator<Item = (&'a Shape, &'a Value)>) -> u64 {
        let mut hashes = std::mem::take(&mut self.hashes);
        if hashes.len() > MOST_HASHES {
            hashes.clear();
        }
        let of_text = |symbol| digest(self.interner.text(symbol).as_bytes());
        let mut of = |shape, value, parts: &[u64]| match shape {
            Shape::Symbol => of_text(value),
            _ => parts.iter().copied().fold(1, mix),
        };
        let hash = values.fold(0, |hash, (&shape, &value)| match shape {
            Shape::Symbol => mix(hash, of_text(value)),
            _ => mix(hash, self.fold(shape, value, &mut hashes, &mut of)),
        });
        self.hashes = hashes;
        mix(hash, 0)
    }

    pub fn pack(&self, columns: &[Shape], table: &Table) -> Packet {
        let (mut packet, mut known) = (Packet::verbatim(table), Known::default());
        let mut enter = |shape, value, parts: &[u64]| {
            let parts = parts.iter().map(|&part| part as Value).collect();
            packet.legend.push(match shape {
                Shape::Symbol => Entry::Symbol(self.interner.text(value).into()),
                Shape::Record(record) => Entry::Record(record, parts),
                Shape::Entity | Shape::Plain => Entry::Child(parts),
            });
            packet.legend.len() as u64 - 1 + u64::from(first_interned(shape).unwrap_or(0))
        };
        for (value, &shape) in packet.values.iter_mut().zip(columns.iter().cycle()) {
            *value = self.fold(shape, *value, &mut known, &mut enter) as Value;
        }
        packet
    }

    pub fn unpack(&self, columns: &[Shape], Packet { legend, rows, mut values }: Packet) -> Table {
        let localise = |values: &mut [Value], shapes: &[Shape], own: &[Value]| {
            for (value, &shape) in values.iter_mut().zip(shapes.iter().cycle()) {
                if let Some(position) = first_interned(shape).and_then(|first| value.checked_sub(first)) {
                    *value = own[position as usize];
                }
            }
        };
        let mut own = Vec::with_capacity(legend.len());
        for entry in legend {
            own.push(match entry {
                Entry::Symbol(text) => self.interner.symbol(&text),
                Entry::Record(record, mut fields) => {
                    localise(&mut fields, &self.shapes.records[record], &own);
                    self.interner.pack(&fields)
                }
                Entry::Child(mut parts) => {
                    localise(&mut parts, &CHILD, &own);
                    self.interner.child(parts[0], parts[1])
                }
            });
        }
        if !own.is_empty() {
            localise(&mut values, columns, &own);
        }
        Table::from_values(columns.len(), rows, values)
    }

    /// What `visit` makes of an interned value from what it made of its parts. Any other value stands for itself.
    ///
    /// This does not recurse, since a list may be deeper than the stack.
    fn fold(
        &self,
        shape: Shape,
        value: Value,
        known: &mut Known,
        visit: &mut dyn FnMut(Shape, Value, &[u64]) -> u64,
    ) -> u64 {
        let result = |known: &Known, (shape, value)| {
            if is_interned(shape, value) { known.get(&(shape, value)).copied() } else { Some(u64::from(value)) }
        };
        if let Some(result) = result(known, (shape, value)) {
            return result;
        }
        let (mut pending, mut results) = (vec![(shape, value)], Vec::new());
        while let Some(&next) = pending.last() {
            let depth = pending.len();
            results.clear();
            for part in self.parts(next.0, next.1) {
                match result(known, part) {
                    Some(result) => results.push(result),
                    None => pending.push(part),
                }
            }
            if pending.len() == depth {
                known.entry(next).or_insert_with(|| visit(next.0, next.1, &results));
                pending.pop();
            }
        }
        known[&(shape, value)]
    }

    fn parts(&self, shape: Shape, value: Value) -> impl Iterator<Item = (Shape, Value)> {
        let (shapes, values) = match shape {
            Shape::Record(record) => (&self.shapes.records[record][..], self.interner.unpack(value)),
            Shape::Entity => (&CHILD[..], self.interner.unpack_child(value).map(|parts| &parts[..])),
            Shape::Plain | Shape::Symbol => (&[][..], None),
        };
        shapes.iter().copied().zip(values.unwrap_or_default().iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn deep_values_mean_the_same_to_interners_that_number_them_differently() {
        let mut shapes = Shapes::default();
        shapes.records.push(vec![Shape::Entity, Shape::Record(0)]);
        let (shapes, columns) = (Arc::new(shapes), [Shape::Record(0), Shape::Plain, Shape::Symbol]);
        let [mut here, mut there] = [(); 2].map(|()| Translator::new(shapes.clone(), Arc::default()));
        there.interner.pack(&[there.interner.child(9, there.interner.symbol("other")), NIL]);
        let row = |interner: &Interner| {
            let link = |rest, n: u32| interner.pack(&[interner.child(n % 3, interner.symbol(&n.to_string())), rest]);
            [(0..100_000).fold(NIL, link), u32::MAX, interner.symbol("7")]
        };
        let sent = row(&here.interner);
        let received = there.unpack(&columns, here.pack(&columns, &Table::from_rows(3, [sent])));
        assert_eq!(received, Table::from_rows(3, [row(&there.interner)]));
        assert_ne!(received.row(0), sent);
        assert_eq!(here.hash(columns.iter().zip(&sent)), there.hash(columns.iter().zip(received.row(0))));
    }
}
