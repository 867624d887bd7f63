//! The ways to evaluate a stratum, and the choice of generated code wherever there is some.

use std::sync::Arc;

use hornbeam_datalog::Program;
use hornbeam_datalog::plan::Stratum;
use hornbeam_runtime::compiled::{IndexCache, Module, Tally};
use hornbeam_runtime::{Budget, Evaluation, Exhausted, Interner, Table};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::SolveError;

pub trait Backend: Send + Sync {
    fn evaluate(&mut self, request: Request) -> Result<Evaluation, SolveError>;

    /// Whether a stratum may start. A back end that must decide this with other processes does so in `evaluate`.
    fn admits(&self, budget: Budget) -> Result<(), Exhausted> {
        budget.check(0)
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub program: &'a Program,
    pub stratum: usize,
    /// The strata that will be evaluated next.
    pub upcoming: &'a [usize],
    /// The relations that the stratum reads are complete, and those that it derives hold their first rows.
    pub tables: &'a [Arc<Table>],
    pub interner: &'a Arc<Interner>,
    pub budget: Budget,
}

/// Evaluates each stratum with the module that was generated from an equal plan, or else with another back end.
pub struct Compiled {
    /// One entry for each stratum.
    modules: Vec<Option<&'static Module>>,
    cache: IndexCache,
    otherwise: Box<dyn Backend>,
}

impl Compiled {
    /// The strata of `program` for which `modules` has no code.
    pub fn lacking<'a>(program: &'a Program, modules: &[Module]) -> Vec<&'a Stratum> {
        let known = FxHashSet::from_iter(modules.iter().map(|module| module.fingerprint));
        program.strata.iter().filter(|stratum| !known.contains(&stratum.fingerprint)).collect()
    }

    pub fn new(program: &Program, modules: &'static [Module], otherwise: Box<dyn Backend>) -> Self {
        let by_plan = FxHashMap::from_iter(modules.iter().map(|module| (module.fingerprint, module)));
        let modules = Vec::from_iter(program.strata.iter().map(|stratum| by_plan.get(&stratum.fingerprint).copied()));
        let uses = |(stratum, module): (&Stratum, &Option<&Module>)| {
            module.map_or_else(Vec::new, |module| module.indexes_of(&Vec::from_iter(stratum.uses().map(|id| id.0))))
        };
        Self { cache: IndexCache::new(program.strata.iter().zip(&modules).map(uses).collect()), modules, otherwise }
    }
}

impl Backend for Compiled {
    fn evaluate(&mut self, request: Request) -> Result<Evaluation, SolveError> {
        let module = self.modules[request.stratum];
        // Each side keeps indexes for its own strata only.
        let is_alike = |next: &usize| self.modules[*next].is_some() == module.is_some();
        let upcoming = &Vec::from_iter(request.upcoming.iter().copied().filter(is_alike));
        let Some(module) = module else { return self.otherwise.evaluate(Request { upcoming, ..request }) };
        let indexes = self.cache.indexes(request.stratum, request.tables, upcoming);
        Ok(module.evaluate(request.interner, &indexes, request.budget, Tally::default()))
    }
}
