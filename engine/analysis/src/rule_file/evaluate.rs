//! Runs a rule file's own rules on the chosen engine, within their limits.

use std::sync::Arc;

use hornbeam_datalog::{Program, RelationId, ascent};
use hornbeam_eval::{Process, SolveError, Solver};
use hornbeam_runtime::{Allowance, Budget, Exhausted, Interner, Table};

use super::{Limits, RuleFile, executable};
use crate::{Database, Engine, Error, profile};

impl RuleFile {
    /// The text of it and of all that it includes.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.sources.files().map(|file| self.sources.text(file))
    }

    /// Solves `wanted` from `tables`, which has an entry for each relation, with the rows that it is given.
    pub(super) fn complete(
        &self,
        tables: Vec<Table>,
        wanted: &[RelationId],
        database: &Database,
        interner: &Arc<Interner>,
        limits: Limits,
    ) -> Result<Solver, Error> {
        let program = self.program.on_demand(wanted).map_or_else(|| self.program.clone(), Arc::new);
        self.solve(program, tables, wanted, database, interner, limits)
    }

    /// The same, with `program` in place of its own.
    pub(crate) fn solve(
        &self,
        program: Arc<Program>,
        tables: Vec<Table>,
        wanted: &[RelationId],
        database: &Database,
        interner: &Arc<Interner>,
        limits: Limits,
    ) -> Result<Solver, Error> {
        let backend = if database.engine == Engine::Compiled {
            let refuse = |errors: Vec<_>| Error::RuleFile { report: self.sources.render(&errors, false) };
            let strata = Vec::from_iter(&program.strata);
            let main = ascent::generate_executable(&program, &strata).map_err(refuse)?;
            Box::new(Process::new(executable::find_or_build(&main, database)?, &strata))
        } else {
            database.interpreter()
        };
        let mut solver = Solver::new(program.clone(), backend, interner.clone());
        for (relation, rows) in program.relations.iter().zip(tables).filter(|(_, rows)| !rows.is_empty()) {
            solver.supply(&relation.name, rows)?;
        }
        solver.set_budget(limits.budget());
        let outcome = database.phase("rules", None, || solver.complete(wanted, |_| {}));
        interner.limit_memory(None);
        profile::report(&program, &self.sources, solver.timings(), &*database.listener);
        outcome.map(|()| solver).map_err(|error| limits.error(error))
    }
}

impl Limits {
    /// The time and memory are counted from now.
    pub(crate) fn budget(&self) -> Budget {
        Allowance { rows: self.rows, rounds: self.rounds, time: self.time, memory: self.memory }.start()
    }

    pub(crate) fn error(&self, error: SolveError) -> Error {
        let SolveError::OverBudget { exhausted, relation, rows } = error else { return error.into() };
        match exhausted {
            Exhausted::Rows => Error::TooManyRows { relation, limit: self.rows },
            Exhausted::Rounds => Error::TooManyRounds { relation, limit: self.rounds },
            Exhausted::Time => Error::OutOfTime { relation, rows, limit: self.time },
            Exhausted::Memory => Error::OutOfMemory { relation, limit: self.memory },
        }
    }
}
