//! Declares the public relations and their types for a query, and checks how the query uses them.

use std::io;
use std::path::Path;

use hornbeam_datalog::{Column, Diagnostic, DirectiveKind, FileId, Program, RelationId, Sources, TypeDefinition, plan};
use hornbeam_rules::RuleSet;

use crate::Relation;

/// What diagnostics call the file.
pub const NAME: &str = "<built-in>";

/// Adds a file that declares whatever `sources` do not declare themselves.
pub fn add(sources: &mut Sources, include: &mut dyn FnMut(&Path) -> io::Result<String>) -> FileId {
    let own = hornbeam_datalog::declared_names(sources, include);
    // The built-in relations keep their types when the user takes the name of one.
    let spell = |name: &str| {
        let is_taken = own.types.iter().any(|taken| taken == name);
        format!("{}{name}", if is_taken { "BuiltIn" } else { "" })
    };
    let fields = |columns: &[Column]| {
        Vec::from_iter(columns.iter().map(|column| format!("{}: {}", column.name, spell(&column.type_name)))).join(", ")
    };
    let (program, mut text) = (&RuleSet::built_in().program, String::new());
    // A component's types are its own business.
    for declared in program.types.iter().filter(|declared| !declared.name.contains('.')) {
        let definition = match &declared.definition {
            TypeDefinition::Subtype(parent) => format!("<: {}", spell(parent)),
            TypeDefinition::Union(members) => {
                format!("= {}", Vec::from_iter(members.iter().map(|member| spell(member))).join(" | "))
            }
            TypeDefinition::Record(columns) => format!("= [{}]", fields(columns)),
        };
        text += &format!(".type {} {definition}\n", spell(&declared.name));
    }
    for relation in program.relations.iter().filter(|relation| relation.public) {
        if own.relations.iter().all(|taken| *taken != relation.name) {
            text += &format!(".decl {}({})\n", relation.name, fields(&relation.columns));
            // Or the planner would take the file's own facts for all the rows that there are.
            text += &format!(".input {}\n", relation.name);
        }
    }
    sources.add(NAME, text)
}

/// The names of the extension points, as a list in words.
pub fn extension_points() -> String {
    let points = Relation::all().iter().filter(|relation| relation.is_extension_point());
    Vec::from_iter(points.map(|point| format!("`{}`", point.name))).join(", ")
}

/// Refuses rows for built-in relations other than the extension points, since the analyses would never see them.
pub fn redefinitions(program: &Program, prelude: FileId) -> Vec<Diagnostic> {
    let relations = program.relations.iter().enumerate().filter(|(_, relation)| relation.span.file == prelude);
    let is_closed = |name: &str| !Relation::named(name).is_ok_and(Relation::is_extension_point);
    let errors = relations.filter(|(_, relation)| is_closed(&relation.name)).filter_map(|(index, relation)| {
        let id = RelationId(index);
        let mut rules = program.strata.iter().flat_map(|stratum| &stratum.rules);
        let rule = rules.find(|rule| rule.head == plan::Table::Declared(id)).map(|rule| rule.span);
        let input = program.directives.iter().find(|input| input.kind == DirectiveKind::Input && input.relation == id);
        let span = rule.or(input.map(|input| input.span)).or(relation.derived.then_some(relation.span))?;
        let error =
            Diagnostic::error(span, format!("`{}` is built in, so a rule file cannot add to it", relation.name));
        Some(error.with_help(format!("declare a relation of your own with `.decl`, or add to {}", extension_points())))
    });
    errors.collect()
}
