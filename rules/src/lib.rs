//! Internal to Hornbeam: the built-in analyses and library models.

pub mod models;
mod solver;

pub use hornbeam_runtime::catalogue::{Catalogue, Column, Primitive, Relation, Type, TypeDefinition};
pub use solver::{
    Backend, CompiledBackend, GroupTiming, Outcome, Progress, Request, RuleTiming, SolveError, Solver, Timings,
};

mod built_in {
    include!(concat!(env!("OUT_DIR"), "/built_in/catalogue.rs"));
}

/// The types and relations of the fact schema and the built-in analyses.
pub fn catalogue() -> &'static Catalogue {
    &built_in::CATALOGUE
}
