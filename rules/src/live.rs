//! Scaffolding: with `HORNBEAM_RULES` set, reads rules and models from that folder and interprets changed strata.
#![allow(clippy::all)]

use std::path::Path;
use std::sync::LazyLock;

use hornbeam_datalog::{self as dl, Program, Sources};
use hornbeam_runtime::Evaluation;
use hornbeam_runtime::catalogue::*;
use hornbeam_runtime::compiled::Module;

use crate::{Backend, CompiledBackend, DataflowBackend, Request};

pub struct Live {
    pub catalogue: Catalogue,
    pub program: (Sources, Program),
    pub models: Vec<(&'static str, &'static str)>,
    modules: Vec<Module>,
    is_compiled: Vec<bool>,
}

fn text(text: &str) -> &'static str {
    text.to_owned().leak()
}

fn list<T>(items: impl Iterator<Item = T>) -> &'static [T] {
    Vec::from_iter(items).leak()
}

fn read(root: &Path, folder: &str, ending: &str, files: &mut Vec<(&'static str, &'static str)>) {
    let mut names = Vec::from_iter(std::fs::read_dir(root.join(folder)).unwrap().map(|it| it.unwrap().file_name()));
    names.sort();
    for name in names {
        let name = format!("{folder}/{}", name.to_string_lossy());
        if root.join(&name).is_dir() {
            read(root, &name, ending, files);
        } else if name.ends_with(ending) {
            files.push((text(&name), text(&std::fs::read_to_string(root.join(&name)).unwrap())));
        }
    }
}

fn primitive(primitive: impl std::fmt::Debug) -> Primitive {
    match &*format!("{primitive:?}") {
        "Number" => Primitive::Number,
        "Symbol" => Primitive::Symbol,
        "Entity" => Primitive::Entity,
        _ => Primitive::Record,
    }
}

fn columns(columns: &[dl::Column]) -> &'static [Column] {
    list(columns.iter().map(|it| Column {
        name: text(&it.name),
        type_name: text(&it.type_name),
        primitive: primitive(&it.primitive),
    }))
}

pub fn get() -> Option<&'static Live> {
    static LIVE: LazyLock<Option<Live>> = LazyLock::new(|| {
        let root = std::path::PathBuf::from(std::env::var_os("HORNBEAM_RULES")?);
        let (mut files, mut models, mut sources) = (Vec::new(), Vec::new(), Sources::default());
        read(&root, "analyses", ".dl", &mut files);
        read(&root, "models", ".model", &mut models);
        sources.add("schema.dl", hornbeam_facts::SCHEMA);
        files.iter().for_each(|&(name, text)| _ = sources.add(name, text));
        let program = dl::compile(&mut sources).unwrap_or_else(|errors| {
            eprintln!("{}", sources.render(&errors, false));
            std::process::exit(2)
        });
        let types = list(program.types.iter().map(|it| Type {
            name: text(&it.name),
            doc: text(&it.doc),
            primitive: primitive(&it.primitive),
            definition: match &it.definition {
                dl::TypeDefinition::Subtype(parent) => TypeDefinition::Subtype(text(parent)),
                dl::TypeDefinition::Union(members) => TypeDefinition::Union(list(members.iter().map(|it| text(it)))),
                dl::TypeDefinition::Record(fields) => TypeDefinition::Record(columns(fields)),
            },
            file: text(sources.name(it.span.file)),
        }));
        let mut group_of = vec![None; program.relations.len()];
        for (number, stratum) in program.strata.iter().enumerate() {
            stratum.relations.iter().for_each(|id| group_of[id.0] = Some(number));
        }
        let relations = list(program.relations.iter().zip(group_of).map(|(it, group)| Relation {
            name: text(&it.name),
            doc: text(&it.doc),
            columns: columns(&it.columns),
            public: it.public,
            input: it.input,
            derived: it.derived,
            file: text(sources.name(it.span.file)),
            line: sources.line(it.span),
            facts: list(it.facts.iter().map(|row| {
                list(row.iter().map(|constant| match constant {
                    dl::plan::Constant::Number(number) => Constant::Number(*number),
                    dl::plan::Constant::Symbol(symbol) => Constant::Symbol(text(symbol)),
                    dl::plan::Constant::Nil => Constant::Nil,
                }))
            })),
            group,
        }));
        let groups = list(program.strata.iter().map(|it| Group {
            derives: list(it.relations.iter().map(|id| id.0)),
            reads: list(it.reads.iter().map(|id| id.0)),
            rules: list(it.rules.iter().map(|rule| Rule {
                head: match rule.head {
                    dl::plan::Table::Declared(id) => text(&program.relation(id).name),
                    dl::plan::Table::Intermediate(index) => text(&format!("part {index}")),
                },
                file: text(sources.name(rule.span.file)),
                line: sources.line(rule.span),
            })),
        }));
        let frozen = dl::ascent::modules(&crate::frozen().1).unwrap();
        let frozen: rustc_hash::FxHashMap<_, _> =
            frozen.iter().zip(crate::built_in::MODULES).map(|(module, code)| (&module.text, code.run)).collect();
        let (mut modules, mut is_compiled) = (Vec::new(), Vec::new());
        for module in dl::ascent::modules(&program).unwrap() {
            let run = frozen.get(&module.text).copied();
            let indexes = list(module.indexes.iter().filter(|_| run.is_some()).map(|&(id, key)| (id.0, key)));
            is_compiled.push(run.is_some());
            modules.push(Module { indexes, run: run.unwrap_or(|_, _, _| {}) });
        }
        let catalogue = Catalogue { types, relations, groups };
        Some(Live { catalogue, program: (sources, program), models, modules, is_compiled })
    });
    LIVE.as_ref()
}

pub struct Mixed(&'static Live, CompiledBackend, DataflowBackend);

impl Mixed {
    pub fn new(live: &'static Live) -> Self {
        Self(live, CompiledBackend::new(&live.modules), DataflowBackend::new(&live.program.1, 1, false))
    }
}

impl Backend for Mixed {
    fn evaluate(&mut self, request: &Request, upcoming: &[usize]) -> Evaluation {
        let started = std::time::Instant::now();
        let is_compiled = self.0.is_compiled[request.group];
        let done = if is_compiled { self.1.evaluate(request, upcoming) } else { self.2.evaluate(request, upcoming) };
        if std::env::var_os("HORNBEAM_ROWS").is_some() {
            let Catalogue { groups, relations, .. } = self.0.catalogue;
            let sizes = groups[request.group].derives.iter().zip(&done.tables);
            let sizes = Vec::from_iter(sizes.map(|(&id, table)| format!("{}={}", relations[id].name, table.len())));
            let how = if is_compiled { "c" } else { "i" };
            eprintln!("ROWS {} {how} {}", started.elapsed().as_millis(), sizes.join(" "));
        }
        done
    }
}
