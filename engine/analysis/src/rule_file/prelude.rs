//! Declares the public relations and their types for a query, and checks how the query uses them.

use std::io;
use std::path::Path;

use hornbeam_datalog::plan::{self, Access, Constant, Operand, Step};
use hornbeam_datalog::{Diagnostic, DirectiveKind, FileId, Program, RelationId, Sources, Span};
use hornbeam_runtime::catalogue::{Column, TypeDefinition};
use hornbeam_runtime::{Interner, Table};
use rustc_hash::FxHashSet;

use super::RuleFile;
use crate::suggest::near_names;

/// Adds a file that declares whatever `sources` do not declare themselves.
pub fn add(sources: &mut Sources, include: &mut dyn FnMut(&Path) -> io::Result<String>) -> FileId {
    let own = hornbeam_datalog::declared_names(sources, include);
    // The built-in relations keep their types when the user takes the name of one.
    let spell = |name: &str| {
        let is_taken = own.types.iter().any(|taken| taken == name);
        format!("{}{name}", if is_taken { "BuiltIn" } else { "" })
    };
    let fields = |columns: &[Column]| {
        Vec::from_iter(columns.iter().map(|column| format!("{}: {}", column.name, spell(column.type_name)))).join(", ")
    };
    let (catalogue, mut text) = (hornbeam_rules::catalogue(), String::new());
    // A component's types are its own business.
    for declared in catalogue.types.iter().filter(|declared| !declared.name.contains('.')) {
        let definition = match declared.definition {
            TypeDefinition::Subtype(parent) => format!("<: {}", spell(parent)),
            TypeDefinition::Union(members) => {
                format!("= {}", Vec::from_iter(members.iter().copied().map(spell)).join(" | "))
            }
            TypeDefinition::Record(columns) => format!("= [{}]", fields(columns)),
        };
        text += &format!(".type {} {definition}\n", spell(declared.name));
    }
    for relation in catalogue.relations.iter().filter(|relation| relation.public) {
        if own.relations.iter().all(|taken| taken != relation.name) {
            text += &format!(".decl {}({})\n", relation.name, fields(relation.columns));
        }
    }
    sources.add("<built-in>", text)
}

/// Refuses rows for built-in relations, which the built-in analyses would never see.
pub fn redefinitions(program: &Program, prelude: FileId) -> Vec<Diagnostic> {
    let relations = program.relations.iter().enumerate().filter(|(_, relation)| relation.span.file == prelude);
    let errors = relations.filter_map(|(index, relation)| {
        let id = RelationId(index);
        let mut rules = program.strata.iter().flat_map(|stratum| &stratum.rules);
        let rule = rules.find(|rule| rule.head == plan::Table::Declared(id)).map(|rule| rule.span);
        let input = program.directives.iter().find(|input| input.kind == DirectiveKind::Input && input.relation == id);
        let span = rule.or(input.map(|input| input.span)).or(relation.derived.then_some(relation.span))?;
        let error = Diagnostic::error(span, format!("`{}` is built in, so a query cannot add to it", relation.name));
        Some(error.with_help("declare a relation of your own with `.decl`"))
    });
    errors.collect()
}

impl RuleFile {
    /// Warns of each string in an atom over a built-in relation that no row has in that column.
    pub(super) fn unmatched_constants(&self, tables: &[Table], interner: &Interner) -> Vec<Diagnostic> {
        let mut warnings = Vec::new();
        for rule in self.program.strata.iter().flat_map(|stratum| &stratum.rules) {
            for (id, column, text) in string_keys(&rule.steps) {
                let Some((_, relation)) = self.built_in.iter().find(|(built_in, _)| *built_in == id) else { continue };
                let values = tables[id.0].rows().map(|row| row[column]);
                if interner.find_symbol(text).is_some_and(|symbol| values.clone().any(|value| value == symbol)) {
                    continue;
                }
                let message =
                    format!("no row of `{}` has {text:?} as its {}", relation.name, relation.columns[column].name);
                let warning = Diagnostic::warning(self.place_of(text, rule.span), message);
                let known = FxHashSet::from_iter(values).into_iter().map(|symbol| interner.text(symbol));
                warnings.push(match near_names(text, known).first() {
                    Some(near) => warning.with_help(format!("did you mean {near:?}?")),
                    None => warning,
                });
            }
        }
        warnings.sort();
        warnings.dedup();
        warnings
    }

    /// Where `rule` spells the string `text`, or else the whole rule.
    fn place_of(&self, text: &str, rule: Span) -> Span {
        let quoted = format!("\"{text}\"");
        match self.sources.text(rule.file)[rule.start..rule.end].rfind(&quoted) {
            Some(offset) => Span { start: rule.start + offset, end: rule.start + offset + quoted.len(), ..rule },
            None => rule,
        }
    }
}

/// The relation, column and text of each string that `steps` look up.
fn string_keys(steps: &[Step]) -> Vec<(RelationId, usize, &str)> {
    let mut found = Vec::new();
    for step in steps {
        let (relation, key): (_, Vec<Option<&Operand>>) = match step {
            Step::Join { table: plan::Table::Declared(relation), columns } => (
                *relation,
                columns.iter().map(|access| if let Access::Key(key) = access { Some(key) } else { None }).collect(),
            ),
            Step::Exists { relation, key, .. } => (*relation, key.iter().map(Option::as_ref).collect()),
            Step::Aggregate { steps, .. } => {
                found.extend(string_keys(steps));
                continue;
            }
            _ => continue,
        };
        for (column, operand) in key.into_iter().enumerate() {
            if let Some(Operand::Constant(Constant::Symbol(text))) = operand {
                found.push((relation, column, text.as_str()));
            }
        }
    }
    found
}
