//! Chooses the back end on which rules run.

use std::sync::Arc;

use hornbeam_compiled::MODULES;
use hornbeam_dataflow::{Dataflow, digest};
use hornbeam_datalog::plan::Stratum;
use hornbeam_datalog::{Diagnostic, ascent};
use hornbeam_eval::{Backend, Compiled, Process, Solver};
use hornbeam_runtime::Interner;

use super::{Database, executable};
use crate::rule_file::Combined;
use crate::{Error, Limits, RuleFile};

/// A way to evaluate rules. All give the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The built-in rules as they were built, and any others on differential dataflow.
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
    fn interpreter(&self) -> Box<dyn Backend> {
        Box::new(match &self.cluster {
            Some(cluster) => Dataflow::on(cluster.clone()),
            None if self.listener.wants_profile() => Dataflow::profiling(),
            None => Dataflow::new(self.threads.current_num_threads()),
        })
    }

    /// The generated code that Hornbeam was built with, and another back end for what that lacks.
    fn compiled(&self, rules: &Combined) -> Result<Compiled, Error> {
        let Combined { program, sources, .. } = rules;
        let is_built_in = |stratum: &Stratum| !stratum.relations.iter().any(|&id| rules.is_added(id));
        let compiled = Compiled::new(program, MODULES, self.interpreter()).passing(program, is_built_in);
        let builds = self.engine == Engine::Compiled && rules.has_files();
        let strata = if builds { compiled.lacking(program) } else { Vec::new() };
        if strata.is_empty() {
            return Ok(compiled);
        }
        let refuse = |errors: Vec<Diagnostic>| Error::RuleFile { report: sources.render(&errors, false) };
        let main = ascent::generate_executable(program, &strata).map_err(refuse)?;
        Ok(compiled.or_else(Box::new(Process::new(executable::find_or_build(&main, self)?, &strata))))
    }

    /// A solver that holds the strata with a rule of the user's to `limits`.
    pub(crate) fn solver(&self, rules: &Combined, interner: Arc<Interner>, limits: Limits) -> Result<Solver, Error> {
        let backend = match self.engine {
            Engine::Dataflow => self.interpreter(),
            _ => Box::new(self.compiled(rules)?),
        };
        let generation = self.generation(&interner).filter(|_| self.cluster.is_none());
        let solver = Solver::new(rules.program.clone(), backend, interner).until(self.is_cancelled.clone());
        let solver = solver.limiting(|id| rules.is_added(id), limits.allowance());
        Ok(match generation {
            Some(generation) => solver.remembering(generation.results.clone()),
            None => solver,
        })
    }

    /// Whether it is for this process to give the results. In a cluster only the first does.
    pub fn gives_results(&self) -> bool {
        self.cluster.as_ref().is_none_or(|cluster| cluster.process() == 0)
    }

    pub(crate) fn agree_on_rules<'a>(&self, files: impl IntoIterator<Item = &'a RuleFile>) {
        if let Some(cluster) = &self.cluster {
            cluster.agree(&[term("rules", files.into_iter().flat_map(RuleFile::texts))]);
        }
    }
}

/// Something that the processes of a cluster must have alike, as its name and a hash.
pub fn term(what: &str, parts: impl IntoIterator<Item = impl AsRef<[u8]>>) -> (String, u64) {
    let digests = parts.into_iter().flat_map(|part| digest(part.as_ref()).to_le_bytes());
    (what.to_owned(), digest(&Vec::from_iter(digests)))
}

#[cfg(test)]
mod tests {
    use hornbeam_rules::RuleSet;

    use super::*;

    #[test]
    fn every_built_in_stratum_that_is_not_linear_has_its_code_unless_the_build_left_that_out() {
        let planned = RuleSet::built_in().program.strata.iter().filter(|it| !it.is_linear()).map(|it| it.fingerprint);
        let is_whole = planned.eq(MODULES.iter().map(|module| module.fingerprint));
        assert!(is_whole || option_env!("HORNBEAM_COMPILED").is_some());
    }
}
