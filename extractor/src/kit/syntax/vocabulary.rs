//! The kinds and fields of a grammar as enums, and the tables from tree-sitter's numbers to them.

use super::{Grammar, Reading};
use std::sync::{Arc, Mutex, PoisonError};
use tree_sitter::Language;

/// An enum of names that a grammar gives.
pub trait Word: Copy + Eq + Send + Sync + 'static {
    /// Each with its name in camel case. The first stands for any name that is not listed.
    const ALL: &[(Self, &str)];

    fn named(snake_case: &str) -> Self {
        let wanted = camel_case(snake_case);
        Self::ALL.iter().find(|(_, name)| *name == wanted).unwrap_or(&Self::ALL[0]).0
    }

    /// Whether its name ends so. Grammars name the kinds of one sort alike.
    fn ends_with(self, ending: &str) -> bool {
        Self::ALL.iter().any(|(word, name)| *word == self && name.ends_with(ending))
    }
}

fn camel_case(snake_case: &str) -> String {
    let words = snake_case.split('_').filter_map(|word| word.split_at_checked(1));
    let name: String = words.map(|(first, rest)| first.to_uppercase() + rest).collect();
    if name == "Self" { name + "_" } else { name }
}

/// The kinds of a grammar's named nodes, and three that every tree may have.
pub trait Vocabulary: Word {
    type Field: Word;
    const ERROR: Self;
    /// Stands for a child that is absent, or that the parser invented.
    const MISSING: Self;
    const NO_FIELD: Self::Field;

    fn tables() -> &'static Tables<Self>;
}

/// Declares `Kind` and `Field`. Each language has a generated file that calls it.
macro_rules! vocabulary {
    (kinds: $($kind:ident)*; fields: $($field:ident)*;) => {
        $crate::kit::syntax::vocabulary!(@word Kind: Error Missing Token $($kind)*);
        $crate::kit::syntax::vocabulary!(@word Field: Unnamed $($field)*);

        impl $crate::kit::syntax::Vocabulary for Kind {
            type Field = Field;
            const ERROR: Kind = Kind::Error;
            const MISSING: Kind = Kind::Missing;
            const NO_FIELD: Field = Field::Unnamed;

            fn tables() -> &'static $crate::kit::syntax::Tables<Kind> {
                static TABLES: $crate::kit::syntax::Tables<Kind> = $crate::kit::syntax::Tables::new();
                &TABLES
            }
        }
    };
    (@word $name:ident: $($variant:ident)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[allow(clippy::enum_variant_names, reason = "the grammar chose them")]
        pub enum $name {
            $($variant,)*
        }

        impl $crate::kit::syntax::Word for $name {
            const ALL: &[($name, &str)] = &[$(($name::$variant, stringify!($variant))),*];
        }
    };
}
pub(crate) use vocabulary;

/// One for each grammar that has been used with a vocabulary.
pub struct Tables<Kind: Vocabulary>(Mutex<Vec<(Language, Arc<Table<Kind>>)>>);

pub(super) struct Table<Kind: Vocabulary> {
    readings: Vec<Reading<Kind>>,
    fields: Vec<Kind::Field>,
}

impl<Kind: Grammar> Tables<Kind> {
    #[expect(clippy::new_without_default, reason = "only statics hold one")]
    pub const fn new() -> Self {
        Tables(Mutex::new(Vec::new()))
    }

    pub(super) fn of(&self, grammar: &Language) -> Arc<Table<Kind>> {
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, table)) = tables.iter().find(|(known, _)| known == grammar) {
            return Arc::clone(table);
        }
        let reading = |id| match grammar.node_kind_for_id(id).unwrap_or_default() {
            name if grammar.node_kind_is_named(id) => Kind::named(name).reading(),
            token => Reading::Token(ustr::ustr(token).as_str()),
        };
        let field = |id| Kind::synonym(grammar.field_name_for_id(id).map_or(Kind::NO_FIELD, Kind::Field::named));
        let readings = (0..grammar.node_kind_count() as u16).map(reading).collect();
        let table = Arc::new(Table { readings, fields: (0..=grammar.field_count() as u16).map(field).collect() });
        tables.push((grammar.clone(), Arc::clone(&table)));
        table
    }
}

impl<Kind: Vocabulary> Table<Kind> {
    pub fn reading(&self, node: tree_sitter::Node) -> Reading<Kind> {
        // Only error nodes are numbered outside the grammar.
        self.readings.get(usize::from(node.kind_id())).copied().unwrap_or(Reading::Node(Kind::ERROR))
    }

    pub fn field(&self, cursor: &tree_sitter::TreeCursor) -> Kind::Field {
        self.fields[cursor.field_id().map_or(0, |id| usize::from(id.get()))]
    }
}

/// Checks that `lower/vocabulary.rs` in a language's `folder` has just the names in each grammar's `node-types.json`.
/// With `UPDATE_DOCS` set, writes it. The file is committed, or every grammar would be built for the build script too.
#[cfg(test)]
pub fn assert_generated(folder: &str, node_types: &[&str]) {
    use serde_json::Value;
    use std::collections::BTreeSet;

    let (mut kinds, mut fields, mut supertypes) = (BTreeSet::new(), BTreeSet::new(), BTreeSet::new());
    let name = |node: &Value| (node["named"] == true).then(|| camel_case(node["type"].as_str().unwrap()));
    for node in node_types.iter().flat_map(|json| serde_json::from_str::<Vec<Value>>(json).unwrap()) {
        let own_fields = node["fields"].as_object().into_iter().flatten();
        fields.extend(own_fields.clone().map(|(field, _)| camel_case(field)));
        // An alias may be listed only where it occurs.
        let places = own_fields.map(|(_, place)| place).chain([&node["children"]]);
        kinds.extend(places.filter_map(|place| place["types"].as_array()).flatten().chain([&node]).filter_map(name));
        supertypes.extend(name(&node).filter(|_| node["subtypes"].is_array()));
    }
    kinds.retain(|kind| !supertypes.contains(kind));
    let mut text = "//! Generated from the grammar's `node-types.json` by `UPDATE_DOCS=1 cargo test`.\n\n".to_owned();
    text += "crate::kit::syntax::vocabulary! {\n";
    for (heading, names) in [("kinds", kinds), ("fields", fields)] {
        text += &format!("    {heading}:");
        for name in names {
            let is_full = text.len() - text.rfind('\n').unwrap() + name.len() > 118;
            text += &format!("{} {name}", if is_full { "\n       " } else { "" });
        }
        text += ";\n";
    }
    text += "}\n";
    let path = format!("{}/src/languages/{folder}/lower/vocabulary.rs", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_DOCS").is_some() && std::fs::read_to_string(&path).unwrap() != text {
        std::fs::write(&path, &text).unwrap();
    }
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text, "run with UPDATE_DOCS=1 to write {path}");
}
