//! Chooses the back end on which rules run.

use std::sync::Arc;

use hornbeam_dataflow::Dataflow;
use hornbeam_eval::{Backend, Compiled, Solver};
use hornbeam_rules::RuleSet;
use hornbeam_runtime::Interner;

use crate::Database;

/// A way to evaluate rules. All give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The built-in rules as they were compiled, and any others on differential dataflow.
    #[default]
    Auto,
    /// Rule files too are compiled, which takes cargo the first time.
    Compiled,
    /// The built-in rules too run on differential dataflow.
    Dataflow,
}

impl Database {
    /// The same database, with rules run on `engine`.
    pub fn with_engine(self, engine: Engine) -> Database {
        Database { engine, ..self }
    }

    /// Whoever asks for the dataflow engine or for a profile wants the built-in rules to run. A maintained database
    /// has its results in memory.
    pub(crate) fn caches_results(&self) -> bool {
        self.memory.is_none()
            && !self.solves_afresh
            && self.engine != Engine::Dataflow
            && !self.listener.wants_profile()
    }

    /// The back end that needs no generated code.
    pub(crate) fn interpreter(&self) -> Box<dyn Backend> {
        Box::new(match &self.cluster {
            Some(cluster) => Dataflow::on(cluster.clone()),
            None if self.listener.wants_profile() => Dataflow::profiling(),
            None => Dataflow::new(self.threads.current_num_threads()),
        })
    }

    /// A solver for the built-in rules.
    pub(crate) fn solver(&self, interner: Arc<Interner>) -> Solver {
        let (generation, program) = (self.generation(&interner), &RuleSet::built_in().program);
        let backend = match self.engine {
            Engine::Dataflow => self.interpreter(),
            _ => Box::new(Compiled::new(program, hornbeam_compiled::MODULES, self.interpreter())),
        };
        let solver = Solver::new(program.clone(), backend, interner);
        match generation.filter(|_| self.cluster.is_none()) {
            Some(generation) => solver.remembering(generation.results.clone()),
            None => solver,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_built_in_stratum_has_its_code_unless_the_build_left_that_out() {
        let planned = RuleSet::built_in().program.strata.iter().map(|stratum| stratum.fingerprint);
        let is_whole = planned.eq(hornbeam_compiled::MODULES.iter().map(|module| module.fingerprint));
        assert!(is_whole || option_env!("HORNBEAM_COMPILED").is_some());
    }
}
