//! Evaluates groups with the ascent code that was generated for them.

use hornbeam_runtime::Evaluation;
use hornbeam_runtime::compiled::{IndexCache, Module, Tally};

use super::{Backend, Request};

pub struct CompiledBackend {
    modules: &'static [Module],
    cache: IndexCache,
}

impl CompiledBackend {
    pub fn new(modules: &'static [Module]) -> Self {
        Self { modules, cache: IndexCache::new(modules) }
    }
}

impl Backend for CompiledBackend {
    fn evaluate(&mut self, request: &Request, upcoming: &[usize]) -> Evaluation {
        let indexes = self.cache.indexes(request.group, request.tables, upcoming);
        self.modules[request.group].evaluate(request.interner, &indexes, request.budget, Tally::default())
    }
}
