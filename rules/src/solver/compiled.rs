//! Evaluates groups with the ascent code that was generated for them.

use hornbeam_runtime::compiled::{Evaluation, Index, Module};
use rustc_hash::FxHashMap;

use super::{Backend, Outcome, Request};

pub struct CompiledBackend {
    modules: &'static [Module],
    /// Each is kept until the last upcoming group that uses it has run.
    indexes: FxHashMap<(usize, u32), Index>,
}

impl CompiledBackend {
    pub fn new(modules: &'static [Module]) -> Self {
        Self { modules, indexes: FxHashMap::default() }
    }
}

impl Backend for CompiledBackend {
    fn evaluate(&mut self, request: &Request, upcoming: &[usize]) -> Outcome {
        let module = &self.modules[request.group];
        let index = |&(relation, key): &(usize, u32)| {
            let new = || Index::new(request.tables[relation].clone(), key);
            // A scan has nothing to share, and may be of the first rows of a relation that is about to grow.
            if key == 0 { new() } else { self.indexes.entry((relation, key)).or_insert_with(new).clone() }
        };
        let indexes: Vec<Index> = module.indexes.iter().map(index).collect();
        let Evaluation { tables, rule_times, exhausted } = module.evaluate(request.interner, &indexes, request.budget);
        self.indexes.retain(|used, _| upcoming.iter().any(|&group| self.modules[group].indexes.contains(used)));
        Outcome { tables, rule_times, exhausted }
    }
}
