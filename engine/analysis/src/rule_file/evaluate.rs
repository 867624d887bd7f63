//! Runs a rule file's own rules on the chosen engine, within their limits.

use std::io::{self, BufReader, BufWriter};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;

use hornbeam_dataflow::{OverBudget, Settings};
use hornbeam_datalog::{Program, RelationId, ascent};
use hornbeam_runtime::compiled::exchange::{Job, Reply};
use hornbeam_runtime::{Allowance, Exhausted, GroupCost, Interner, Table};

use super::{Limits, RuleFile, executable};
use crate::{Database, Engine, Error, profile};

impl RuleFile {
    /// The text of it and of all that it includes.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &str> {
        self.sources.files().map(|file| self.sources.text(file))
    }

    /// Completes `wanted` in `tables`, which has an entry for each relation, with the rows that it is given.
    pub(super) fn complete(
        &self,
        tables: &mut Vec<Table>,
        wanted: &[RelationId],
        database: &Database,
        interner: &Arc<Interner>,
        limits: Limits,
    ) -> Result<(), Error> {
        let rewritten = self.program.on_demand(wanted);
        let program = rewritten.as_ref().unwrap_or(&self.program);
        tables.extend(program.relations[tables.len()..].iter().map(|relation| Table::new(relation.columns.len())));
        let outcome = if database.engine == Engine::Compiled {
            let refuse = |errors: Vec<_>| Error::RuleFile { report: self.sources.render(&errors, false) };
            let path = executable::find_or_build(&ascent::generate_executable(program).map_err(refuse)?, database)?;
            let run = || run_compiled(&path, program, tables, wanted, interner, limits);
            database.phase("rules", None, run).map_err(|source| Error::Io { action: "run", path, source })?
        } else {
            let settings = Settings { profile: database.listener.wants_profile(), ..limits.settings(database) };
            let cluster = database.cluster.clone();
            let run = || hornbeam_dataflow::evaluate_on(cluster, program, tables, wanted, interner, &settings);
            database.phase("rules", None, run)
        };
        interner.limit_memory(None);
        tables.truncate(self.program.relations.len());
        let (costs, stop) = outcome;
        profile::report_file(program, &self.sources, &costs, &*database.listener);
        stop.map_or(Ok(()), |stop| Err(limits.error(program, stop)))
    }
}

impl Limits {
    fn allowance(&self) -> Allowance {
        Allowance { rows: self.rows, rounds: self.rounds, time: self.time, memory: self.memory }
    }

    /// The time and memory are counted from now.
    pub(crate) fn settings(&self, database: &Database) -> Settings {
        Settings { workers: database.threads.current_num_threads(), budget: self.allowance().start(), profile: false }
    }

    pub(crate) fn error(&self, program: &Program, stop: OverBudget) -> Error {
        let (relation, rows) = (program.relation(stop.relation).name.clone(), stop.rows);
        match stop.exhausted {
            Exhausted::Rows => Error::TooManyRows { relation, limit: self.rows },
            Exhausted::Rounds => Error::TooManyRounds { relation, limit: self.rounds },
            Exhausted::Time => Error::OutOfTime { relation, rows, limit: self.time },
            Exhausted::Memory => Error::OutOfMemory { relation, limit: self.memory },
        }
    }
}

/// Like [`hornbeam_dataflow::evaluate`], except that only the wanted tables are left.
fn run_compiled(
    executable: &Path,
    program: &Program,
    tables: &mut [Table],
    wanted: &[RelationId],
    interner: &Interner,
    limits: Limits,
) -> io::Result<(Vec<GroupCost>, Option<OverBudget>)> {
    let positions = |relations: &[RelationId]| Vec::from_iter(relations.iter().map(|relation| relation.0));
    let strata = hornbeam_dataflow::prepare(program, tables, wanted, interner).into_iter();
    let groups = strata.map(|stratum| (stratum, positions(&program.strata[stratum].relations))).collect();
    let given = tables.iter_mut().map(|table| std::mem::replace(table, Table::new(table.arity()))).collect();
    let mut wanted = positions(wanted);
    wanted.sort_unstable();
    wanted.dedup();
    let job = Job { tables: given, groups, wanted: wanted.clone(), allowance: limits.allowance() };

    let mut child = Command::new(executable).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let (input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    let mut input = BufWriter::new(input);
    let sent = job.write(interner, &mut input);
    drop(job);
    let reply = sent.and_then(|()| Reply::read(interner, &mut BufReader::new(output)));
    // It ends when its input does, so it cannot outlive this process.
    drop(input);
    let status = child.wait()?;
    let Reply { costs, exhausted, tables: found } =
        reply.map_err(|_| io::Error::other(format!("it ended without an answer ({status})")))?;
    wanted.into_iter().zip(found).for_each(|(position, table)| tables[position] = table);
    let stop = exhausted.zip(costs.last());
    let stop = stop.map(|(exhausted, last)| OverBudget::new(&program.strata[last.group], &last.rules, exhausted));
    Ok((costs, stop))
}
