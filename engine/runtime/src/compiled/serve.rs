//! The `main` of the executable that a user's rules are compiled to.
//!
//! Generated joins cannot be interrupted. So they run on a thread of their own, and this one ends the process when a
//! budget runs out.

use std::io::{self, BufWriter, Read};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{process, thread};

use super::exchange::{Job, Reply};
use super::{IndexCache, Module, Tally};
use crate::{Budget, Exhausted, GroupCost, Interner, Table};

const BETWEEN_CHECKS: Duration = Duration::from_millis(2);

/// Does the job on standard input, and replies on standard output.
pub fn serve(modules: &'static [Module]) -> io::Result<()> {
    let interner = Arc::new(Interner::new());
    let job = Job::read(&interner, &mut io::stdin().lock())?;
    // Hornbeam holds the input open for as long as it waits for the reply.
    thread::spawn(|| {
        drop(io::stdin().read(&mut [0]));
        process::exit(1)
    });
    let known = interner.counts();
    run(modules, job, &interner).write(&interner, known, &mut BufWriter::new(io::stdout().lock()))
}

fn run(modules: &'static [Module], job: Job, interner: &Arc<Interner>) -> Reply {
    let budget = job.allowance.start();
    interner.limit_memory(budget.memory);
    let mut tables: Vec<Arc<Table>> = job.tables.into_iter().map(Arc::new).collect();
    let order: Vec<usize> = job.groups.iter().map(|(group, _)| *group).collect();
    let (mut cache, mut costs) = (IndexCache::new(modules), Vec::new());
    for (done, (group, derives)) in job.groups.into_iter().enumerate() {
        let (start, tally, (sender, finished)) = (Instant::now(), Tally::default(), mpsc::channel());
        let indexes = cache.indexes(group, &tables, &order[done + 1..]);
        let shared = (interner.clone(), tally.clone());
        let counts = Budget { deadline: None, memory: None, ..budget };
        thread::spawn(move || drop(sender.send(modules[group].evaluate(&shared.0, &indexes, counts, shared.1))));
        let refused = || interner.is_out_of_memory().then_some(Exhausted::Memory);
        let exhausted = loop {
            match finished.recv_timeout(BETWEEN_CHECKS) {
                Ok(evaluation) => {
                    costs.push(GroupCost::new(group, start.elapsed(), &evaluation));
                    derives.iter().zip(evaluation.tables).for_each(|(&id, table)| tables[id] = Arc::new(table));
                    break refused().or(evaluation.exhausted);
                }
                Err(RecvTimeoutError::Disconnected) => panic!("the rules' thread has panicked"),
                Err(RecvTimeoutError::Timeout) => {
                    let spent = tally.spent();
                    if let Some(exhausted) = refused().or(spent.exhausted).or(budget.check(0).err()) {
                        let rules = spent.costs.clone();
                        costs.push(GroupCost { group, time: start.elapsed(), rows: Vec::new(), rules });
                        break Some(exhausted);
                    }
                }
            }
        };
        if exhausted.is_some() {
            return Reply { costs, exhausted, tables: Vec::new() };
        }
    }
    let take = |&id: &usize| Arc::unwrap_or_clone(std::mem::replace(&mut tables[id], Arc::new(Table::new(0))));
    Reply { costs, exhausted: None, tables: job.wanted.iter().map(take).collect() }
}
