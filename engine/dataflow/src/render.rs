//! Renders one stratum as a differential dataflow and runs it to its fixed point.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use differential_dataflow::AsCollection;
use differential_dataflow::operators::ThresholdTotal;
use differential_dataflow::operators::arrange::arrangement::arrange_core;
use differential_dataflow::operators::iterate::VecVariable;
use differential_dataflow::trace::implementations::{KeyBatcher, KeySpine, ValBatcher, ValSpine};
use hornbeam_eval::lower::{Source, Stratum};
use hornbeam_eval::machine::{Machine, Mode, Share};
use hornbeam_eval::merge::gate;
use hornbeam_eval::meter::Meter;
use hornbeam_eval::store::{Row, RowSet, project};
use hornbeam_runtime::{Budget, Evaluation, Exhausted, Interner, RuleCost, Table, Value};
use rustc_hash::FxHashMap;
use timely::communication::WorkerGuards;
use timely::dataflow::Scope;
use timely::dataflow::channels::pact::Exchange;
use timely::dataflow::operators::{Exchange as _, ToStream};
use timely::order::Product;
use timely::worker::Worker;

use crate::cluster::Spread;
use crate::{Rows, Time};

/// How long an idle worker sleeps before it looks whether another has run out of budget.
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

/// What one worker has derived for each table, and what each rule cost it.
type Part = (Vec<Table>, Vec<RuleCost>);

pub fn evaluate(stratum: Stratum, interner: &Arc<Interner>, budget: Budget, workers: usize, mode: Mode) -> Evaluation {
    evaluate_part(stratum, interner, Arc::new(Meter::new(budget, interner.clone())), workers, mode, None)
}

/// What the `workers` of this process derive, which is everything unless the stratum is spread over a cluster.
pub fn evaluate_part(
    stratum: Stratum,
    interner: &Arc<Interner>,
    meter: Arc<Meter>,
    workers: usize,
    mode: Mode,
    spread: Option<&Spread>,
) -> Evaluation {
    let stratum = Arc::new(stratum);
    let shared = (stratum.clone(), interner.clone(), meter.clone(), spread.cloned());
    let work = move |worker: &mut Worker| {
        let share = Share { worker: worker.index() % workers, workers };
        work(worker, &shared.0, &shared.1, &shared.2, share, mode, shared.3.as_ref())
    };
    let join = |workers: Result<WorkerGuards<Part>, String>| {
        let parts = workers.expect("threads can be started").join();
        parts.into_iter().map(|part| part.expect("a worker does not panic")).collect()
    };
    let mut parts: Vec<Part> = match spread.filter(|_| has_loop(&stratum)) {
        Some(spread) => join(spread.execute(work)),
        None if workers > 1 => join(timely::execute(timely::Config::process(workers), work)),
        None => vec![timely::execute_directly(work)],
    };

    parts.sort_by_key(|(tables, _)| tables.iter().map(Table::len).sum::<usize>());
    let (mut tables, mut costs) = parts.pop().expect("there is a worker");
    for (_, others) in &parts {
        costs.iter_mut().zip(others).for_each(|(cost, &other)| *cost += other);
    }
    // After a stop there may be no memory for putting the parts together.
    if meter.exhausted().is_none() {
        for (position, table) in tables.iter_mut().enumerate() {
            parts.iter().for_each(|(others, _)| table.append(&others[position]));
            if mode != Mode::Ranked {
                table.append(&stratum.initial[position]);
                table.dedup();
            }
        }
        // This count is exact and is that of the compiled back end, so both stop on the same programs.
        meter.allows(tables.iter().map(Table::len).sum());
    }
    Evaluation { tables, costs, exhausted: meter.exhausted() }
}

fn has_loop(stratum: &Stratum) -> bool {
    stratum.rules.iter().any(|rule| !rule.sources.is_empty())
}

/// Lets all other workers know when one ends early, even by a panic, so that none waits for it.
struct Leaving<'a>(&'a Meter, Option<&'a Spread>);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.stop(Exhausted::Time);
        }
        if let Some((exhausted, spread)) = self.0.exhausted().zip(self.1) {
            spread.stop(exhausted);
        }
    }
}

/// `share` is the worker's place among those of its process.
fn work(
    worker: &mut Worker,
    stratum: &Arc<Stratum>,
    interner: &Arc<Interner>,
    meter: &Arc<Meter>,
    share: Share,
    mode: Mode,
    spread: Option<&Spread>,
) -> Part {
    let _leaving = Leaving(meter, spread);
    let machine = Rc::new(RefCell::new(Machine::new(stratum, interner.clone(), meter.clone(), mode)));
    for rule in stratum.rules.iter().filter(|rule| rule.sources.is_empty()) {
        // An outermost join already reads only this process's part of its relation.
        let undivided = spread.filter(|_| rule.outermost_join().is_none());
        machine.borrow_mut().seed(rule, undivided.map_or(share, |spread| spread.share(share)));
    }
    if has_loop(stratum) {
        worker.dataflow::<(), _, _>(|scope| {
            scope.iterative::<u64, _, _>(|scope| render(scope, stratum, &machine, meter, share, mode, spread));
        });
        while meter.allows(0) && worker.step_or_park(Some(LONGEST_SLEEP)) {}
        worker.installed_dataflows().into_iter().for_each(|dataflow| worker.drop_dataflow(dataflow));
    }
    let mut machine = machine.borrow_mut();
    (machine.take_tables(), std::mem::take(&mut machine.costs))
}

fn render<'scope>(
    scope: Scope<'scope, Time>,
    stratum: &Arc<Stratum>,
    machine: &Rc<RefCell<Machine>>,
    meter: &Arc<Meter>,
    share: Share,
    mode: Mode,
    spread: Option<&Spread>,
) {
    // The bits of a key differ between processes, so in a cluster rows are routed by content and then stay put.
    let route = |rows: Rows<'scope>, table: usize, key: Vec<usize>| match spread {
        Some(spread) => spread.route(rows, table, key),
        None => rows,
    };
    let here = spread.map(|spread| spread.share(share).worker as u64);
    let worker_of = move |digest: u64| here.unwrap_or(digest.wrapping_mul(SCATTER) >> 32);

    let (variables, tables): (Vec<_>, Vec<Rows<'scope>>) =
        stratum.initial.iter().map(|_| VecVariable::new(scope, Product::new((), 1))).unzip();

    let mut arrangements = FxHashMap::default();
    let mut arrange = |source: &Source| {
        let key = source.key.clone();
        let create = || {
            let rows = route(tables[source.table].clone(), source.table, key.clone());
            let keyed = rows.map(move |row| (digest(project(&row, &key)), row));
            let exchange = Exchange::new(move |((key, _), _, _): &((u64, Row), Time, isize)| worker_of(*key));
            arrange_core::<_, _, _, ValSpine<u64, Row, Time, isize>>(keyed.inner, exchange, "Arrange", ValBatcher::new)
        };
        arrangements.entry((source.table, source.key.clone())).or_insert_with(create).clone()
    };

    let mut derived: Vec<Vec<Rows<'scope>>> = vec![Vec::new(); tables.len()];
    for (number, rule) in stratum.rules.iter().enumerate() {
        let (stratum, machine) = (stratum.clone(), machine.clone());
        derived[rule.head].push(match &rule.sources[..] {
            [] => continue,
            [only] => tables[only.table]
                .clone()
                .flat_map(move |row| machine.borrow_mut().follow(&stratum.rules[number], &row)),
            [left, right] => arrange(left).join_core(arrange(right), move |_: &u64, left: &Row, right: &Row| {
                let rule = &stratum.rules[number];
                let agree = rule.sources[0].key.len() <= 2
                    || project(left, &rule.sources[0].key).eq(project(right, &rule.sources[1].key));
                if agree { machine.borrow_mut().extend(rule, &[left, right]) } else { Vec::new() }
            }),
            _ => unreachable!("the planner splits rules that join more than two growing tables"),
        });
    }

    for (position, (variable, derived)) in variables.into_iter().zip(derived).enumerate() {
        let (seeded, machine, meter) = (machine.borrow(), machine.clone(), meter.clone());
        let gate = stratum.merges[position].clone().map(|it| (it.key.clone(), gate(it, seeded.interner(), &meter)));
        let start = share.of(stratum.initial[position].rows()).chain(seeded.derived[position].table.rows());
        let start = start.take_while(|_| meter.exhausted().is_none());
        let start: Vec<(Row, Time, isize)> = start.map(|row| (Row::from_slice(row), Time::default(), 1)).collect();
        let start: Rows<'scope> = start.to_stream(scope).as_collection();
        let record = move |_: &_, rows: &[(Row, Time, isize)]| {
            meter.add(rows.len());
            meter.allows_round(rows.iter().map(|(_, time, _)| time.inner as usize).max().unwrap_or(0));
            if mode == Mode::Ranked {
                rows.iter().for_each(|(row, time, _)| machine.borrow_mut().settle(position, row, time.inner as Value));
            }
        };
        let mut rows = start.concatenate(derived);
        if let Some((key, gate)) = gate {
            let routed = route(rows, position, key.clone()).inner;
            rows = routed
                .exchange(move |(row, _, _)| worker_of(digest(project(row, &key))))
                .as_collection()
                .flat_map(gate);
        }
        let rows = route(rows, position, (0..stratum.initial[position].arity()).collect());
        let owner = move |row: &Row| worker_of(digest(row.iter().copied()));
        let rows = if mode == Mode::Ranked {
            let exchange = Exchange::new(move |((row, ()), _, _): &((Row, ()), Time, isize)| owner(row));
            let rows = rows.map(|row| (row, ())).inner;
            arrange_core::<_, _, _, KeySpine<Row, Time, isize>>(rows, exchange, "Distinct", KeyBatcher::new)
                .distinct_total()
        } else {
            // Nothing is ever retracted, so unless its round matters a row is new if its owner has not seen it.
            let mut seen = RowSet::new(stratum.initial[position].arity());
            rows.inner.exchange(move |(row, _, _)| owner(row)).as_collection().filter(move |row| seen.insert(row))
        };
        variable.set(rows.inspect_batch(record));
    }
}

/// Stands for a key in an arrangement, where comparing keys is most of the work. It keeps the order of the first
/// column, and so the order in memory. Keys of over two columns may share one.
pub fn digest(mut key: impl Iterator<Item = Value>) -> u64 {
    let first = u64::from(key.next().unwrap_or(0));
    first << 32 | u64::from(key.fold(0, |rest: Value, value| rest.wrapping_mul(SCATTER as Value) ^ value))
}
