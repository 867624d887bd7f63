//! The base facts as typed tables: one method for each relation of the schema adds a row.

use hornbeam_runtime::{Interner, Table, Value};
use rustc_hash::FxHashMap;
use ustr::{Ustr, UstrMap};

/// A function, class or node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Entity(pub Value);

pub type NamedTables = Vec<(&'static str, Table)>;

/// Rows for the wanted relations. Rows for the others cost a test and are dropped.
pub struct Facts<'interner> {
    symbols: Symbols<'interner>,
    tables: Vec<Option<Table>>,
}

include!(concat!(env!("OUT_DIR"), "/tables.rs"));

impl<'interner> Facts<'interner> {
    pub fn new(interner: &'interner Interner, wanted: &dyn Fn(&str) -> bool) -> Self {
        let tables = RELATIONS.iter().map(|&(name, arity)| wanted(name).then(|| Table::new(arity))).collect();
        Facts { symbols: Symbols::new(interner), tables }
    }

    /// Empty tables for the same relations, for another thread to fill.
    pub fn fork(&self) -> Self {
        let tables = self.tables.iter().map(|table| Some(Table::new(table.as_ref()?.arity()))).collect();
        Facts { symbols: Symbols::new(self.symbols.interner), tables }
    }

    pub fn append(&mut self, other: Facts) {
        for (table, more) in self.tables.iter_mut().flatten().zip(other.tables.into_iter().flatten()) {
            if table.is_empty() { *table = more } else { table.append(&more) }
        }
    }

    /// The entity that `child(parent, label)` names in rules.
    pub fn child(&mut self, parent: Entity, label: impl Text) -> Entity {
        Entity(self.symbols.interner.child(parent.0, label.intern(&mut self.symbols)))
    }

    /// Takes out the tables that have rows, sorted and with each row once.
    pub fn take_rows(&mut self) -> NamedTables {
        let take = |(&(name, arity), table): (&(&'static str, usize), &mut Option<Table>)| {
            let table = table.as_mut().filter(|table| !table.is_empty())?;
            table.dedup();
            let rows = Table::from_values(arity, table.len(), table.values().to_vec());
            table.clear();
            Some((name, rows))
        };
        RELATIONS.iter().zip(&mut self.tables).filter_map(take).collect()
    }

    pub fn into_tables(self) -> NamedTables {
        RELATIONS.iter().zip(self.tables).filter_map(|(&(name, _), table)| Some((name, table?))).collect()
    }
}

/// One thread's memory of interned text, which spares it the shared interner's lock.
pub struct Symbols<'interner> {
    interner: &'interner Interner,
    of_names: UstrMap<Value>,
    of_text: FxHashMap<&'interner str, Value>,
}

impl<'interner> Symbols<'interner> {
    fn new(interner: &'interner Interner) -> Self {
        Symbols { interner, of_names: UstrMap::default(), of_text: FxHashMap::default() }
    }
}

/// What a column of symbols accepts.
pub trait Text {
    fn intern(self, symbols: &mut Symbols) -> Value;
}

impl Text for Ustr {
    fn intern(self, symbols: &mut Symbols) -> Value {
        *symbols.of_names.entry(self).or_insert_with(|| symbols.interner.symbol(&self))
    }
}

impl Text for &str {
    fn intern(self, symbols: &mut Symbols) -> Value {
        symbols.of_text.get(self).copied().unwrap_or_else(|| {
            let symbol = symbols.interner.symbol(self);
            symbols.of_text.insert(symbols.interner.text(symbol), symbol);
            symbol
        })
    }
}

impl Text for &String {
    fn intern(self, symbols: &mut Symbols) -> Value {
        self.as_str().intern(symbols)
    }
}

/// Text that is worked out only if its relation is wanted.
impl<Make: FnOnce() -> String> Text for Make {
    fn intern(self, symbols: &mut Symbols) -> Value {
        self().as_str().intern(symbols)
    }
}
