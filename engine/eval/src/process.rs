//! Evaluates strata in an executable that was generated for them, which gets its rows through a pipe.

use std::io::{self, BufReader, BufWriter};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::{Arc, Weak};

use hornbeam_datalog::RelationId;
use hornbeam_datalog::plan::Stratum;
use hornbeam_runtime::compiled::exchange::{Job, read_reply};
use hornbeam_runtime::{Evaluation, Table};
use rustc_hash::FxHashMap;

use crate::{Backend, Request, SolveError};

pub struct Process {
    executable: PathBuf,
    /// The plan of each of its modules.
    fingerprints: Vec<u128>,
    /// It is started by the first request, and ends when a budget has run out.
    running: Option<Running>,
}

struct Running {
    child: Child,
    /// How many values it has interned.
    known: [usize; 3],
    /// The tables that it has been sent.
    held: FxHashMap<RelationId, Weak<Table>>,
}

impl Process {
    /// `executable` was generated for `strata`.
    pub fn new(executable: PathBuf, strata: &[&Stratum]) -> Self {
        Self { executable, fingerprints: strata.iter().map(|stratum| stratum.fingerprint).collect(), running: None }
    }

    fn ask(&mut self, request: Request) -> io::Result<Evaluation> {
        let Request { program, tables, interner, budget, .. } = request;
        let stratum = &program.strata[request.stratum];
        let module = self.fingerprints.iter().position(|&fingerprint| fingerprint == stratum.fingerprint);
        let module = module.ok_or_else(|| io::Error::other("it was built for other rules"))?;
        let mut running = match self.running.take() {
            Some(running) => running,
            None => {
                let child = Command::new(&self.executable).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
                Running { child, known: [0; 3], held: FxHashMap::default() }
            }
        };
        let is_new = |&id: &RelationId| {
            let table = Arc::downgrade(&tables[id.0]);
            running.held.insert(id, table.clone()).is_none_or(|held| !held.ptr_eq(&table))
        };
        let job = Job {
            module,
            relations: stratum.uses().map(|id| id.0).collect(),
            tables: stratum.uses().filter(is_new).map(|id| (id.0, tables[id.0].clone())).collect(),
            allowance: budget.remainder(),
        };
        let Child { stdin: Some(input), stdout: Some(output), .. } = &mut running.child else {
            unreachable!("both are piped")
        };
        let sent = job.write(interner, running.known, &mut BufWriter::new(input));
        let Ok(reply) = sent.and_then(|()| read_reply(interner, &mut BufReader::new(output))) else {
            return Err(io::Error::other(format!("it ended without an answer ({})", running.child.wait()?)));
        };
        running.known = interner.counts();
        self.running = reply.exhausted.is_none().then_some(running);
        Ok(reply)
    }
}

impl Backend for Process {
    fn evaluate(&mut self, request: Request) -> Result<Evaluation, SolveError> {
        self.ask(request)
            .map_err(|error| SolveError::Failed(format!("cannot run {}: {error}", self.executable.display())))
    }
}

/// Waiting closes its input, at which it ends.
impl Drop for Running {
    fn drop(&mut self) {
        drop(self.child.wait());
    }
}
