//! Rows in a form that does not depend on the order in which one run interned its values.

use hornbeam_datalog::{Column, Primitive, Program};
use hornbeam_facts::store::Key;
use hornbeam_runtime::{FIRST_DERIVED_ENTITY, Interner, Table, Value};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

/// Outside the columns of numbers, a code with this bit is the index of an item, and any other is the value itself.
const ITEM: u32 = FIRST_DERIVED_ENTITY;

/// What the codes of a table stand for. An item refers only to earlier ones.
#[derive(Serialize, Deserialize)]
pub struct Legend {
    rows: usize,
    items: Vec<Item>,
}

#[derive(Serialize, Deserialize)]
enum Item {
    Symbol(String),
    Child([u32; 2]),
    /// The code of each field, and whether that is a number.
    Record(Vec<(u32, bool)>),
}

pub fn encode(table: &Table, columns: &[Column], program: &Program, interner: &Interner) -> (Legend, Vec<u32>) {
    let mut encoder = Encoder { program, interner, items: Vec::new(), codes: FxHashMap::default() };
    let mut codes = table.values().to_vec();
    for (index, column) in columns.iter().enumerate().filter(|(_, column)| column.primitive != Primitive::Number) {
        // Neighbouring rows often agree.
        let mut latest = None;
        for place in codes.iter_mut().skip(index).step_by(columns.len()) {
            if column.primitive == Primitive::Entity && *place < ITEM {
                continue;
            }
            let value = *place;
            *place = match latest {
                Some((same, code)) if same == value => code,
                _ => encoder.code(column, value),
            };
            latest = Some((value, *place));
        }
    }
    (Legend { rows: table.len(), items: encoder.items }, codes)
}

/// Nothing, if the codes do not fit the legend or the columns.
pub fn decode(legend: &Legend, mut codes: Vec<u32>, columns: &[Column], interner: &Interner) -> Option<Table> {
    let value = |values: &[Value], code: u32| match code.checked_sub(ITEM) {
        Some(index) => values.get(index as usize).copied(),
        None => Some(code),
    };
    let mut values = Vec::with_capacity(legend.items.len());
    for item in &legend.items {
        values.push(match item {
            Item::Symbol(text) => interner.symbol(text),
            Item::Child([parent, label]) => interner.child(value(&values, *parent)?, value(&values, *label)?),
            Item::Record(fields) => {
                let field =
                    |&(code, is_number): &(u32, bool)| if is_number { Some(code) } else { value(&values, code) };
                interner.pack(&fields.iter().map(field).collect::<Option<Vec<_>>>()?)
            }
        });
    }
    for (index, _) in columns.iter().enumerate().filter(|(_, column)| column.primitive != Primitive::Number) {
        for place in codes.iter_mut().skip(index).step_by(columns.len()) {
            *place = value(&values, *place)?;
        }
    }
    (codes.len() == legend.rows * columns.len()).then(|| Table::from_values(columns.len(), legend.rows, codes))
}

/// The same for equal sets of rows, in any run over the same project.
pub fn fingerprint(table: &Table, columns: &[Column], program: &Program, interner: &Interner) -> Key {
    let (legend, codes) = encode(table, columns, program, interner);
    let mut items: Vec<Key> = Vec::new();
    let combine = |items: &[Key], fields: &mut dyn Iterator<Item = (u32, bool)>| {
        let field = |(code, is_number): (u32, bool)| match code.checked_sub(ITEM).filter(|_| !is_number) {
            Some(index) => items[index as usize].bytes(),
            None => u128::from(code).to_le_bytes(),
        };
        Key::of(&[b"fields", Vec::from_iter(fields.map(field)).as_flattened()])
    };
    for item in &legend.items {
        items.push(match item {
            Item::Symbol(text) => Key::of(&[text.as_bytes()]),
            Item::Child(parts) => combine(&items, &mut parts.iter().map(|&code| (code, false))),
            Item::Record(fields) => combine(&items, &mut fields.iter().copied()),
        });
    }
    let are_numbers = columns.iter().map(|column| column.primitive == Primitive::Number);
    let rows = Table::from_values(columns.len(), legend.rows, codes);
    let mut rows: Vec<_> =
        rows.rows().map(|row| combine(&items, &mut row.iter().copied().zip(are_numbers.clone())).bytes()).collect();
    rows.sort_unstable();
    rows.dedup();
    Key::of(&[rows.as_flattened()])
}

#[derive(PartialEq, Eq, Hash)]
enum Meaning<'run> {
    Symbol,
    Child,
    /// Records of different types share a value if their fields have the same bits.
    Record(&'run str),
}

struct Encoder<'run> {
    program: &'run Program,
    interner: &'run Interner,
    items: Vec<Item>,
    codes: FxHashMap<(Meaning<'run>, Value), u32>,
}

impl<'run> Encoder<'run> {
    fn code(&mut self, column: &'run Column, value: Value) -> u32 {
        match column.primitive {
            Primitive::Number => value,
            Primitive::Symbol => self.symbol(value),
            Primitive::Entity => self.entity(value),
            Primitive::Record => {
                let Some(values) = self.interner.unpack(value) else { return value };
                self.item((Meaning::Record(&column.type_name), value), |encoder| {
                    let fields = encoder.program.fields(&column.type_name).iter().zip(values);
                    let codes = fields
                        .map(|(field, &value)| (encoder.code(field, value), field.primitive == Primitive::Number));
                    Item::Record(codes.collect())
                })
            }
        }
    }

    fn symbol(&mut self, symbol: Value) -> u32 {
        self.item((Meaning::Symbol, symbol), |encoder| Item::Symbol(encoder.interner.text(symbol).to_owned()))
    }

    /// Extracted entities are numbered alike in every run.
    fn entity(&mut self, entity: Value) -> u32 {
        let Some(&[parent, label]) = self.interner.unpack_child(entity) else { return entity };
        self.item((Meaning::Child, entity), |encoder| Item::Child([encoder.entity(parent), encoder.symbol(label)]))
    }

    fn item(&mut self, key: (Meaning<'run>, Value), describe: impl FnOnce(&mut Self) -> Item) -> u32 {
        if let Some(&code) = self.codes.get(&key) {
            return code;
        }
        let item = describe(self);
        let code = ITEM | self.items.len() as u32;
        self.items.push(item);
        self.codes.insert(key, code);
        code
    }
}
