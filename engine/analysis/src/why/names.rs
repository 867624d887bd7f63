//! Shows entities by kind, name and place, and finds the line of code that a fact comes from.

use hornbeam_datalog::{Column, Primitive};
use hornbeam_runtime::{Table, Value};
use rustc_hash::FxHashMap;

use crate::{Place, Project, Results};

/// The base facts that are read here. Each is about the entity in its first column.
pub const RELATIONS: [&str; 12] = [
    "annotation",
    "call",
    "class",
    "declared_field",
    "defines",
    "function",
    "literal",
    "name_position",
    "node",
    "outside_value",
    "position",
    "variable",
];

/// The most characters of a name or a literal that are shown.
const LONGEST_NAME: usize = 40;

pub struct Names<'a> {
    pub results: &'a Results,
    sorted: FxHashMap<&'static str, Table>,
    /// The entities that have been shown with each description.
    shown: FxHashMap<String, Vec<Value>>,
    project: &'a Project,
    /// The text of each file that has been quoted, which is empty if the file has changed.
    texts: FxHashMap<String, String>,
}

impl<'a> Names<'a> {
    pub fn new(project: &'a Project, results: &'a Results) -> Self {
        let mut sorted = FxHashMap::from_iter(RELATIONS.map(|name| (name, results.table(name).clone())));
        sorted.values_mut().for_each(Table::sort);
        Names { results, sorted, shown: FxHashMap::default(), project, texts: FxHashMap::default() }
    }

    /// Such as `<call save, Shop.java:12>`. Entities that would look alike are numbered as they come.
    pub fn show(&mut self, entity: Value) -> String {
        if let Some((parent, label)) = self.results.solver.interner().child_parts(entity) {
            return format!("{}/{label}", self.show(parent));
        }
        let mut description = self.describe(entity).unwrap_or_else(|| self.results.key(entity));
        if let Some(Place { file, line }) = self.place(entity) {
            description += &format!(", {}:{line}", file.rsplit('/').next().unwrap_or(&file));
        }
        let alike = self.shown.entry(description.clone()).or_default();
        if !alike.contains(&entity) {
            alike.push(entity);
        }
        match alike.iter().position(|&other| other == entity) {
            None | Some(0) => format!("<{description}>"),
            Some(earlier) => format!("<{description} #{}>", earlier + 1),
        }
    }

    /// Where a base fact comes from, with the text of that line: its own file and line, or else the place of its
    /// first entity that has one.
    pub fn origin(&mut self, columns: &[Column], row: &[Value]) -> Option<(Place, Option<String>)> {
        let value = |name: &str| columns.iter().position(|column| column.name == name).map(|index| row[index]);
        let own = value("file").zip(value("line"));
        let own = own.map(|(file, line)| Place { file: self.results.text(file).to_owned(), line });
        let mut entities = columns.iter().zip(row).filter(|(column, _)| column.primitive == Primitive::Entity);
        let place = own.or_else(|| entities.find_map(|(_, &entity)| self.place(entity)))?;
        let code = self.code(&place);
        Some((place, code))
    }

    fn code(&mut self, Place { file, line }: &Place) -> Option<String> {
        let text = self.texts.entry(file.clone()).or_insert_with(|| self.project.source(file).unwrap_or_default());
        text.lines().nth((*line as usize).checked_sub(1)?).map(str::to_owned)
    }

    fn row(&self, relation: &str, entity: Value) -> Option<&[Value]> {
        let table = &self.sorted[relation];
        let (mut low, mut high) = (0, table.len());
        while low < high {
            let middle = low.midpoint(high);
            (low, high) = if table.row(middle)[0] < entity { (middle + 1, high) } else { (low, middle) };
        }
        (low < table.len()).then(|| table.row(low)).filter(|row| row[0] == entity)
    }

    fn text(&self, relation: &str, entity: Value, column: usize) -> Option<&'a str> {
        self.row(relation, entity).map(|row| self.results.text(row[column]))
    }

    fn place(&self, entity: Value) -> Option<Place> {
        let row = self.row("name_position", entity).or_else(|| self.row("position", entity))?;
        Some(Place { file: self.results.text(row[1]).to_owned(), line: row[2] })
    }

    fn describe(&self, entity: Value) -> Option<String> {
        let named = |kind: Option<&str>, name: Option<&str>| {
            let (kind, name) = (kind?, name?);
            let end = name.char_indices().nth(LONGEST_NAME).map_or(name.len(), |(end, _)| end);
            Some(format!("{kind} {}{}", &name[..end], if end < name.len() { "…" } else { "" }).trim_end().to_owned())
        };
        let text = |relation, column| self.text(relation, entity, column);
        let kind = text("node", 2);
        let defined = self.row("defines", entity).and_then(|row| self.text("variable", row[1], 2));
        let literal = text("literal", 2).map(|literal| format!("{literal:?}"));
        let function = self.row("node", entity).and_then(|row| self.text("function", row[1], 1));
        let top_level = text("function", 3).filter(|&kind| kind == "module").map(|_| "top level".to_owned());
        top_level
            .or_else(|| named(text("function", 3), text("function", 1)))
            .or_else(|| named(text("class", 3), text("class", 1)))
            .or_else(|| named(Some("call"), text("call", 2)))
            .or_else(|| named(Some("variable"), text("variable", 2)))
            .or_else(|| named(Some("field"), text("declared_field", 2)))
            .or_else(|| named(Some("annotation"), text("annotation", 2)))
            .or_else(|| named(Some("literal"), literal.as_deref()))
            .or_else(|| named(Some("outside"), text("outside_value", 1)))
            .or_else(|| named(kind, defined))
            .or_else(|| self.place(entity).and(kind.map(str::to_owned)))
            .or_else(|| named(kind.map(|kind| format!("{kind} in")).as_deref(), function))
    }
}
