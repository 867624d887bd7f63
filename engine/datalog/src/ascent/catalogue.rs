//! Generates the static description of a program, which holds all the numbering and places that modules leave out.

use super::list;
use super::module::Module;
use crate::plan::{Constant, Stratum, Table};
use crate::{Column, Program, Relation, RelationId, Sources, Type, TypeDefinition};

pub fn generate(program: &Program, sources: &Sources, modules: &[Module]) -> String {
    let lines = |items: Vec<String>| items.iter().map(|item| format!("        {item},\n")).collect::<String>();
    let includes = modules.iter().map(|Module { name, .. }| format!("mod {name} {{ include!(\"{name}.rs\"); }}\n"));
    let includes: String = includes.collect();
    let types = lines(program.types.iter().map(|declared| type_entry(declared, sources)).collect());
    let ids = (0..program.relations.len()).map(RelationId);
    let relations = lines(ids.map(|id| relation_entry(program, id, sources)).collect());
    let groups = lines(program.strata.iter().map(|stratum| group_entry(program, stratum, sources)).collect());
    let modules = lines(modules.iter().map(module_entry).collect());
    format!(
        "use hornbeam_runtime::catalogue::*;\n\n{includes}\n\
         pub static CATALOGUE: Catalogue = Catalogue {{\n    types: &[\n{types}    ],\n    \
         relations: &[\n{relations}    ],\n    groups: &[\n{groups}    ],\n}};\n\n\
         pub static MODULES: &[hornbeam_runtime::compiled::Module] = &[\n{modules}];\n"
    )
}

fn columns(columns: &[Column]) -> String {
    list(columns.iter().map(|Column { name, type_name, primitive }| {
        format!("Column {{ name: {name:?}, type_name: {type_name:?}, primitive: Primitive::{primitive:?} }}")
    }))
}

fn type_entry(Type { name, doc, primitive, definition, span }: &Type, sources: &Sources) -> String {
    let definition = match definition {
        TypeDefinition::Subtype(parent) => format!("Subtype({parent:?})"),
        TypeDefinition::Union(members) => format!("Union(&{members:?})"),
        TypeDefinition::Record(fields) => format!("Record(&[{}])", columns(fields)),
    };
    format!(
        "Type {{ name: {name:?}, doc: {doc:?}, primitive: Primitive::{primitive:?}, \
         definition: TypeDefinition::{definition}, file: {:?} }}",
        sources.name(span.file)
    )
}

fn relation_entry(program: &Program, id: RelationId, sources: &Sources) -> String {
    let Relation { name, doc, public, columns: declared, facts, derived, input, span, .. } = program.relation(id);
    let constant = |constant: &Constant| format!("Constant::{constant:?}");
    let facts = list(facts.iter().map(|row| format!("&[{}]", list(row.iter().map(constant)))));
    let group = program.strata.iter().position(|stratum| stratum.relations.contains(&id));
    format!(
        "Relation {{ name: {name:?}, doc: {doc:?}, columns: &[{}], public: {public}, input: {input}, \
         derived: {derived}, file: {:?}, line: {}, facts: &[{facts}], group: {group:?} }}",
        columns(declared),
        sources.name(span.file),
        sources.line(*span)
    )
}

fn group_entry(program: &Program, stratum: &Stratum, sources: &Sources) -> String {
    let rules = list(stratum.rules.iter().map(|rule| {
        let head = match rule.head {
            Table::Declared(relation) => program.relation(relation).name.clone(),
            Table::Intermediate(index) => format!("part {index}"),
        };
        format!(
            "Rule {{ head: {head:?}, file: {:?}, line: {} }}",
            sources.name(rule.span.file),
            sources.line(rule.span)
        )
    }));
    let numbers = |relations: &[RelationId]| list(relations.iter().map(|relation| relation.0));
    format!(
        "Group {{ derives: &[{}], reads: &[{}], rules: &[{rules}] }}",
        numbers(&stratum.relations),
        numbers(&stratum.reads)
    )
}

pub fn module_entry(Module { name, indexes, .. }: &Module) -> String {
    let indexes = list(indexes.iter().map(|(relation, key)| format!("({}, {key:#b})", relation.0)));
    format!("hornbeam_runtime::compiled::Module {{ indexes: &[{indexes}], run: {name}::run }}")
}
