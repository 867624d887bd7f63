//! Internal to Hornbeam: the built-in analyses and library models.

pub mod models;
mod solver;

use std::sync::LazyLock;

use hornbeam_datalog::{Program, Sources};
pub use hornbeam_runtime::catalogue::{Catalogue, Column, Primitive, Relation, Type, TypeDefinition};
pub use solver::{
    Backend, CompiledBackend, DataflowBackend, GroupTiming, Progress, Request, RuleTiming, SolveError, Solver, Timings,
};

mod built_in {
    include!(concat!(env!("OUT_DIR"), "/built_in/catalogue.rs"));
}

/// The types and relations of the fact schema and the built-in analyses.
pub fn catalogue() -> &'static Catalogue {
    &built_in::CATALOGUE
}

/// The same rules as source and plan, compiled on first use. Relations and groups are numbered as in the catalogue.
pub fn program() -> &'static (Sources, Program) {
    const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/analyses.rs"));
    static COMPILED: LazyLock<(Sources, Program)> = LazyLock::new(|| {
        let mut sources = Sources::default();
        sources.add("schema.dl", hornbeam_facts::SCHEMA);
        FILES.iter().for_each(|&(name, text)| _ = sources.add(name, text));
        let program = hornbeam_datalog::compile(&mut sources).expect("the build script has compiled the same text");
        (sources, program)
    });
    &COMPILED
}
