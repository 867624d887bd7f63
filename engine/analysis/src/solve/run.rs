//! Runs a rule file for its outputs, over a project or alone.

use std::sync::Arc;

use hornbeam_datalog::RelationId;
use hornbeam_eval::Solver;
use hornbeam_runtime::Interner;

use crate::rule_file::{Combined, Demand, Values};
use crate::{Answer, Database, Error, Limits, Options, Output, Project, Rows, RuleFile, profile};

impl Project {
    /// Solves the built-in relations that `rules` read, and then `rules`.
    pub fn run(&self, rules: &RuleFile, options: &Options, limits: Limits) -> Result<Vec<Answer>, Error> {
        self.database.agree_on_rules([rules]);
        let others = RuleFile::extensions(&options.rules, Some(rules), &*self.database.listener)?;
        let files = Vec::from_iter(others.iter().chain([rules]));
        let combined = Combined::with_built_in(&files, Demand::Followed)?;
        let wanted = Vec::from_iter(rules.outputs().iter().map(|output| combined.id(others.len(), output.relation)));
        let Limits { analysis_time, analysis_memory, .. } = options.limits;
        let options = Options { limits: Limits { analysis_time, analysis_memory, ..limits }, ..options.clone() };
        let results = self.solve_with(combined, &files, &rules.built_in(), &wanted, &options)?;
        Ok(answers(rules, &wanted, &results.solver, &results.values(), &self.database))
    }
}

impl RuleFile {
    /// Runs it without a project, on the threads of `database`, whose folder is left alone.
    pub fn run(&self, database: &Database, limits: Limits) -> Result<Vec<Answer>, Error> {
        database.agree_on_rules([self]);
        let wanted = Vec::from_iter(self.outputs().iter().map(|output| output.relation));
        let solver = self.solve_alone(&Combined::alone(self, Demand::Followed), &wanted, database, limits)?;
        let values = Values { program: solver.program(), interner: solver.interner(), entities: None };
        Ok(answers(self, &wanted, &solver, &values, database))
    }

    /// `rules` is made of it alone.
    pub(crate) fn solve_alone(
        &self,
        rules: &Combined,
        wanted: &[RelationId],
        database: &Database,
        limits: Limits,
    ) -> Result<Solver, Error> {
        let (needed, interner) = (rules.program.dependencies(wanted), Arc::new(Interner::new()));
        let inputs =
            database.phase("read", None, || self.read_inputs(|id| needed[id.0], &interner, &*database.listener))?;
        let mut solver = database.solver(rules, interner, limits)?;
        inputs.into_iter().try_for_each(|(id, rows)| solver.supply_to(id, rows))?;
        let outcome = database.phase("rules", None, || solver.complete(wanted, |_| {}));
        profile::report(&rules.program, &rules.sources, solver.timings(), &*database.listener);
        Ok(outcome.map(|()| solver)?)
    }
}

/// `wanted` has the solved relation of each output.
fn answers(
    file: &RuleFile,
    wanted: &[RelationId],
    solver: &Solver,
    values: &Values,
    database: &Database,
) -> Vec<Answer> {
    if !database.gives_results() {
        return Vec::new();
    }
    let answer = |(output, &id): (&Output, &RelationId)| {
        let (table, columns) = (solver.rows(id).expect("it has been solved"), &values.program.relation(id).columns);
        let rows = Rows::new(output.columns.clone(), table, |column, value| values.text(&columns[column], value));
        Answer { output: output.clone(), rows }
    };
    database.phase("sort", None, || file.outputs().iter().zip(wanted).map(answer).collect())
}
