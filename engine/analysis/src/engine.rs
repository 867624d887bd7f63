//! Chooses the back end on which rules run.

use std::sync::Arc;

use hornbeam_rules::Solver;
use hornbeam_runtime::Interner;

use crate::Database;

/// A way to evaluate rules. All give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The built-in rules as they were compiled, and rule files on differential dataflow.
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

    /// A solver for the built-in rules.
    pub(crate) fn solver(&self, interner: Arc<Interner>) -> Solver {
        if let Some(cluster) = &self.cluster {
            return crate::cluster::solver(cluster, interner);
        }
        let generation = self.generation(&interner);
        let solver = match self.engine {
            Engine::Auto | Engine::Compiled => Solver::new(interner),
            Engine::Dataflow => {
                Solver::on_dataflow(interner, self.threads.current_num_threads(), self.listener.wants_profile())
            }
        };
        match generation {
            Some(generation) => solver.maintaining(generation.results.clone()),
            None => solver,
        }
    }
}
