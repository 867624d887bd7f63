//! Keeps a dataflow for each stratum, and gives it what has changed as a new epoch.
//!
//! A dataflow holds what an update cannot find in the complete tables: how often each row is derived, and in a recursion
//! in which rounds. Joins with complete relations are delta joins over the indexes that all rules share, and store nothing.

mod counting;
mod delta;
mod fanout;
mod recursion;
mod weights;

use std::cell::RefCell;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hornbeam_datalog::plan::{self, Stratum};
use hornbeam_eval::machine::{Machine, Mode};
use hornbeam_eval::meter::Meter;
use hornbeam_eval::{Changes, Inputs, Maintained, Maintainer, Update, lower};
use hornbeam_runtime::Table;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use rustc_hash::FxHashMap;

use counting::Counting;
use delta::Deltas;
use fanout::Fanouts;
use recursion::Recursion;
use weights::{Derivations, Weights};

/// A dataflow takes several times as long for a row as a fresh evaluation does, so it gives way when more than one in
/// so many changes. A few rows are quick either way.
const ROWS_PER_CHANGE: usize = 4;
const FEW_ROWS: usize = 8192;

enum Dataflow {
    Counting(Box<Counting>),
    Recursion(Box<Recursion>),
}

thread_local! {
    /// Timely's workers cannot leave the thread that made them.
    static DATAFLOWS: RefCell<FxHashMap<usize, Dataflow>> = RefCell::default();
}

/// The thread on which some dataflows live.
pub struct Dataflows {
    thread: Arc<ThreadPool>,
    fanouts: Arc<Fanouts>,
    made: AtomicUsize,
}

impl Dataflows {
    pub fn new(stack_bytes: usize) -> Result<Self, ThreadPoolBuildError> {
        let thread = ThreadPoolBuilder::new().num_threads(1).stack_size(stack_bytes).build()?;
        Ok(Self { thread: thread.into(), fanouts: Arc::default(), made: AtomicUsize::new(0) })
    }

    /// Runs `work` on that thread, which spares a change of threads for each stratum.
    pub fn beside<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.thread.install(work)
    }
}

impl Maintainer for Dataflows {
    fn load(
        &self,
        plan: &Stratum,
        inputs: Inputs,
        sizes: &[usize],
        is_interrupted: &mut (dyn FnMut() -> bool + Send),
    ) -> Option<(Box<dyn Maintained>, Vec<Table>)> {
        let plan = Arc::new(plan.localised());
        let deltas = Deltas::new(plan.clone(), self.fanouts.clone());
        let mut handle = Handle { deltas, number: None, thread: self.thread.clone() };
        // Each count would be one, so there is nothing to hold.
        if matches!(&plan.rules[..], [only] if !plan.recursive && only.derives_each_row_once())
            && inputs.tables[0].is_empty()
        {
            return Some((Box::new(handle), Vec::new()));
        }
        let number = *handle.number.insert(self.made.fetch_add(1, Relaxed));
        let intermediates = metered(inputs, |meter| {
            let seeds = seeds(&plan, inputs, meter)?;
            self.beside(|| {
                let mut dataflow = Dataflow::new(&plan, sizes);
                let changes = dataflow.epoch(seeds, inputs, meter, &mut |_| !is_interrupted())?;
                let is_alike = changes.iter().map(Changes::len).eq(sizes.iter().copied());
                debug_assert!(is_alike, "a dataflow has derived other rows than a fresh evaluation");
                DATAFLOWS.with_borrow_mut(|all| all.insert(number, dataflow));
                let intermediates = changes.into_iter().skip(plan.relations.len());
                is_alike.then(|| intermediates.map(|changes| Arc::unwrap_or_clone(changes.added)).collect())
            })
        })?;
        Some((Box::new(handle), intermediates))
    }
}

/// Nothing if the budget runs out.
fn metered<T>(inputs: Inputs, work: impl FnOnce(&Arc<Meter>) -> Option<T>) -> Option<T> {
    let meter = Arc::new(Meter::new(inputs.budget, inputs.interner.clone()));
    let outcome = meter.allows(0).then(|| work(&meter)).flatten().filter(|_| meter.allows(0));
    inputs.interner.limit_memory(None);
    outcome
}

/// The first rows, and all that the rules without sources derive.
fn seeds(
    plan: &Stratum,
    Inputs { tables, indexes, interner, .. }: Inputs,
    meter: &Arc<Meter>,
) -> Option<Vec<Derivations>> {
    let is_seed = |rule: &plan::Rule| rule.required().all(|table| !plan.derives(table));
    let lowered = lower::some_rules(plan, &is_seed, tables, indexes, interner);
    let mut machine = Machine::new(&lowered, interner.clone(), meter.clone(), Mode::Plain);
    let mut all = Vec::from_iter(lowered.initial.iter().map(|first| Weights::new(first.arity())));
    all.iter_mut().zip(&lowered.initial).for_each(|(weights, first)| weights.add_all(first, 1));
    for rule in &lowered.rules {
        machine.solutions(rule, &[], |row| all[rule.head].add(row, 1));
    }
    let all = all.into_iter().enumerate().map(|(head, weights)| Derivations {
        head,
        sources: Vec::new(),
        rows: weights.net(),
    });
    (!machine.is_stopped()).then(|| all.collect())
}

impl Dataflow {
    fn new(plan: &Arc<Stratum>, sizes: &[usize]) -> Self {
        match plan.recursive {
            true => Self::Recursion(Recursion::new(plan.clone(), sizes).into()),
            false => Self::Counting(Counting::new().into()),
        }
    }

    /// `may_go_on` hears how many changes have gone round a loop.
    fn epoch(
        &mut self,
        derivations: Vec<Derivations>,
        inputs: Inputs,
        meter: &Arc<Meter>,
        may_go_on: &mut dyn FnMut(usize) -> bool,
    ) -> Option<Vec<Changes>> {
        match self {
            Self::Counting(counting) => Some(vec![counting.epoch(derivations, inputs.tables[0].arity())]),
            Self::Recursion(recursion) => recursion.epoch(derivations, inputs, meter, may_go_on),
        }
    }
}

/// One stratum's dataflow, as other threads can hold it.
struct Handle {
    deltas: Deltas,
    /// Nothing if no row can be derived twice.
    number: Option<usize>,
    thread: Arc<ThreadPool>,
}

impl Maintained for Handle {
    fn update(&mut self, update: Update) -> Option<Vec<Changes>> {
        let most = FEW_ROWS + update.derived.iter().map(|table| table.len()).sum::<usize>() / ROWS_PER_CHANGE;
        metered(update.new, |meter| {
            let mut derivations = self.deltas.derivations(update, meter, most)?;
            if derivations.is_empty() {
                let none = |table: &Arc<Table>| Weights::new(table.arity()).changes();
                return Some(update.derived.iter().map(none).collect());
            }
            let Some(number) = self.number else {
                let (only, mut weights) = (derivations.pop()?, Weights::new(update.derived[0].arity()));
                only.rows.iter().for_each(|(row, weight)| weights.add(row, *weight));
                return update.changes[0].is_none().then(|| vec![weights.changes()]);
            };
            self.thread.install(|| {
                let mut dataflow = DATAFLOWS.with_borrow_mut(|all| all.remove(&number))?;
                let changes = dataflow.epoch(derivations, update.new, meter, &mut |changed| changed <= most)?;
                DATAFLOWS.with_borrow_mut(|all| all.insert(number, dataflow));
                Some(changes)
            })
        })
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        if let Some(number) = self.number {
            self.thread.spawn(move || drop(DATAFLOWS.with_borrow_mut(|all| all.remove(&number))));
        }
    }
}
