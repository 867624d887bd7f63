//! Evaluates a rule file from its input files and the built-in results.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use hornbeam_datalog::RelationId;
use hornbeam_facts::export::Delimited;
use hornbeam_runtime::{Interner, Table};

use super::format::Format;
use super::values::Values;
use super::{Output, RuleFile, input};
use crate::{Database, Error, Options, Project, Results, Rows};

/// Where rules that run away are stopped.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// The most rows that one group of mutually recursive relations may have.
    pub rows: usize,
    /// The most rounds that one recursion may take.
    pub rounds: usize,
    /// How long the file's own rules may run.
    pub time: Duration,
    /// How many bytes they may add to the memory of the process.
    pub memory: usize,
    /// How long the built-in rules may run. Near it, they give up precision.
    pub analysis_time: Duration,
    /// How many bytes the process may have while they do. Near it, they give up precision.
    pub analysis_memory: usize,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            rows: 50_000_000,
            rounds: 2_000_000,
            time: Duration::from_secs(300),
            memory: 2 << 30,
            analysis_time: Duration::from_secs(1800),
            analysis_memory: crate::machine::memory() / 4 * 3,
        }
    }
}

/// The rows of one [`Output`].
#[derive(Debug)]
#[non_exhaustive]
pub struct Answer {
    /// What was asked for.
    pub output: Output,
    /// All rows of its relation.
    pub rows: Rows,
}

impl Answer {
    /// The file that Soufflé would write, from its output folder, or nothing for standard output.
    pub fn file(&self) -> Option<&Path> {
        (!self.output.format.is_standard_output).then_some(&self.output.format.file)
    }

    /// Writes the rows as the options of the `.output` say.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let format = &self.output.format;
        let has_header = format.has_header == Some(true);
        Delimited { delimiter: &format.delimiter, has_header, is_quoted: format.is_quoted }.write(&self.rows, out)
    }
}

impl Project {
    /// Solves the built-in relations that `rules` read, and then `rules`.
    pub fn run(&self, rules: &RuleFile, options: &Options, limits: Limits) -> Result<Vec<Answer>, Error> {
        self.database.agree_on_rules([rules]);
        let interner = self.database.interner();
        // A fault in an input file shows before the slow work starts.
        let mut tables = rules.read_inputs(&self.database, &interner)?;
        let results = self.solve_with(interner.clone(), &rules.built_in(), Some(rules), options)?;
        for (id, relation) in &rules.built_in {
            tables[id.0] = results.table(&relation.name).clone();
        }
        rules.warn(rules.unmatched_constants(&tables, &interner), &*self.database.listener);
        rules.evaluate(tables, &self.database, &interner, Some(&results), limits)
    }
}

impl RuleFile {
    /// Runs it without a project, on the threads of `database`, whose folder is left alone.
    pub fn run(&self, database: &Database, limits: Limits) -> Result<Vec<Answer>, Error> {
        database.agree_on_rules([self]);
        let interner = Arc::new(Interner::new());
        self.evaluate(self.read_inputs(database, &interner)?, database, &interner, None, limits)
    }

    /// A table for each relation, empty unless a file supplies it.
    pub(super) fn read_inputs(&self, database: &Database, interner: &Interner) -> Result<Vec<Table>, Error> {
        self.read_files(self.inputs.iter(), database, interner)
    }

    /// The same for the `needed` relations, whether or not an output depends on them.
    pub(crate) fn read_inputs_of(
        &self,
        needed: &[bool],
        database: &Database,
        interner: &Interner,
    ) -> Result<Vec<Table>, Error> {
        self.read_files(
            self.inputs.iter().chain(&self.unused_inputs).filter(|(id, _)| needed[id.0]),
            database,
            interner,
        )
    }

    fn read_files<'a>(
        &self,
        inputs: impl Iterator<Item = &'a (RelationId, Format)> + Send,
        database: &Database,
        interner: &Interner,
    ) -> Result<Vec<Table>, Error> {
        let (program, listener) = (&self.program, &*database.listener);
        let tables = program.relations.iter().map(|relation| Table::from_values(relation.columns.len(), 0, Vec::new()));
        let (mut tables, values) = (Vec::from_iter(tables), Values { program, interner, results: None });
        database.phase("read", None, || {
            for (id, format) in inputs {
                let path = self.facts.join(&format.file);
                tables[id.0].append(&input::read(&path, program.relation(*id), format, &values, listener)?);
            }
            Ok(tables)
        })
    }

    fn evaluate(
        &self,
        tables: Vec<Table>,
        database: &Database,
        interner: &Arc<Interner>,
        results: Option<&Results>,
        limits: Limits,
    ) -> Result<Vec<Answer>, Error> {
        let program = &self.program;
        let wanted = Vec::from_iter(self.outputs.iter().map(|output| output.relation));
        let solver = self.complete(tables, &wanted, database, interner, limits)?;
        if !database.gives_results() {
            return Ok(Vec::new());
        }

        let values = Values { program, interner, results };
        let answer = |output: &Output| {
            let spell = |column: usize, value| {
                let mut text = String::new();
                values.spell(&program.relation(output.relation).columns[column], value, &mut text);
                text
            };
            Answer {
                rows: Rows::new(
                    output.columns.clone(),
                    solver.rows(output.relation).expect("it has been solved"),
                    spell,
                ),
                output: output.clone(),
            }
        };
        Ok(database.phase("sort", None, || self.outputs.iter().map(answer).collect()))
    }
}
