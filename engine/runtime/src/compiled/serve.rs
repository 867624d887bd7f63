//! The `main` of the executable that a user's rules are compiled to.
//!
//! Generated joins cannot be interrupted. So they run on a thread of their own, and another replies when a budget runs
//! out.

use std::io::{self, BufWriter};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{process, thread};

use rustc_hash::FxHashMap;

use super::exchange::{Job, write_reply};
use super::{Index, IndexKey, Module, Tally, columns};
use crate::{Budget, Evaluation, Exhausted, Interner};

const BETWEEN_CHECKS: Duration = Duration::from_millis(2);

/// Does the jobs on standard input, and replies to each on standard output.
pub fn serve(modules: &'static [Module]) -> io::Result<()> {
    let (interner, (sender, jobs)) = (Arc::new(Interner::new()), mpsc::channel());
    let shared = interner.clone();
    // Hornbeam holds the input open for as long as it needs this process, so the end of it is always noticed.
    thread::spawn(move || {
        while let Ok(job) = Job::read(&shared, &mut io::stdin().lock()) {
            drop(sender.send(job));
        }
        process::exit(0)
    });
    let (mut tables, mut built) = (FxHashMap::default(), FxHashMap::<IndexKey, Index>::default());
    for job in jobs {
        let (known, module) = (interner.counts(), &modules[job.module]);
        tables.extend(job.tables);
        built.retain(|(relation, _), index| index.is_of(&tables[relation]));
        let index = |used @ (relation, key): IndexKey| {
            built.entry(used).or_insert_with(|| Index::new(Arc::clone(&tables[&relation]), &columns(key))).clone()
        };
        let indexes = module.indexes_of(&job.relations).into_iter().map(index).collect();
        let reply = run(module, indexes, job.allowance.start(), &interner);
        write_reply(&reply, &interner, known, &mut BufWriter::new(io::stdout().lock()))?;
        if reply.exhausted.is_some() {
            break;
        }
    }
    Ok(())
}

fn run(module: &'static Module, indexes: Vec<Index>, budget: Budget, interner: &Arc<Interner>) -> Evaluation {
    interner.limit_memory(budget.memory);
    let (tally, (sender, finished)) = (Tally::default(), mpsc::channel());
    let (shared, counts) = ((interner.clone(), tally.clone()), Budget { deadline: None, memory: None, ..budget });
    thread::spawn(move || drop(sender.send(module.evaluate(&shared.0, &indexes, counts, shared.1))));
    let refused = || interner.is_out_of_memory().then_some(Exhausted::Memory);
    loop {
        let (costs, exhausted) = match finished.recv_timeout(BETWEEN_CHECKS) {
            Ok(evaluation) => match refused().or(evaluation.exhausted) {
                None => return evaluation,
                exhausted => (evaluation.costs, exhausted),
            },
            Err(RecvTimeoutError::Disconnected) => panic!("the rules' thread has panicked"),
            Err(RecvTimeoutError::Timeout) => {
                let spent = tally.spent();
                (spent.costs.clone(), refused().or(spent.exhausted).or(budget.check(0).err()))
            }
        };
        if exhausted.is_some() {
            return Evaluation { tables: Vec::new(), costs, exhausted };
        }
    }
}
