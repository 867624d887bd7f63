//! Renders one stratum as a differential dataflow and runs it to its fixed point.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use differential_dataflow::operators::ThresholdTotal;
use differential_dataflow::operators::iterate::VecVariable;
use differential_dataflow::{AsCollection, VecCollection};
use hornbeam_runtime::{Budget, Evaluation, Interner, RuleCost, Table, Value};
use rustc_hash::FxHashMap;
use timely::dataflow::Scope;
use timely::dataflow::operators::ToStream;
use timely::order::Product;
use timely::worker::Worker;

use crate::lower::{Source, Stratum};
use crate::machine::{Machine, Mode, Share};
use crate::meter::Meter;
use crate::store::{Row, project};

/// The round of the loop. With no outer time it is totally ordered, which makes `distinct` cheap.
type Time = Product<(), u64>;

type Rows<'scope> = VecCollection<'scope, Time, Row>;

/// How long an idle worker sleeps before it looks whether another has run out of budget.
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

/// What one worker has derived for each table, and what each rule cost it.
type Part = (Vec<Table>, Vec<RuleCost>);

pub fn evaluate(stratum: Stratum, interner: &Arc<Interner>, budget: Budget, workers: usize, mode: Mode) -> Evaluation {
    let (stratum, meter) = (Arc::new(stratum), Arc::new(Meter::new(budget, interner.clone())));
    let shared = (stratum.clone(), interner.clone(), meter.clone());
    let work = move |worker: &mut Worker| work(worker, &shared.0, &shared.1, &shared.2, mode);
    let mut parts: Vec<Part> = if workers > 1 {
        let workers = timely::execute(timely::Config::process(workers), work).expect("threads can be started");
        workers.join().into_iter().map(|part| part.expect("a worker does not panic")).collect()
    } else {
        vec![timely::execute_directly(work)]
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

fn work(worker: &mut Worker, stratum: &Arc<Stratum>, interner: &Arc<Interner>, meter: &Arc<Meter>, mode: Mode) -> Part {
    let share = Share { worker: worker.index(), workers: worker.peers() };
    let machine = Rc::new(RefCell::new(Machine::new(stratum, interner.clone(), meter.clone(), mode)));
    for rule in stratum.rules.iter().filter(|rule| rule.sources.is_empty()) {
        machine.borrow_mut().seed(rule, share);
    }
    if stratum.rules.iter().any(|rule| !rule.sources.is_empty()) {
        worker.dataflow::<(), _, _>(|scope| {
            scope.iterative::<u64, _, _>(|scope| render(scope, stratum, &machine, meter, share, mode));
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
) {
    let (variables, tables): (Vec<_>, Vec<Rows<'scope>>) =
        stratum.initial.iter().map(|_| VecVariable::new(scope, Product::new((), 1))).unzip();

    let mut arrangements = FxHashMap::default();
    let mut arrange = |source: &Source| {
        let key = source.key.clone();
        let create = || {
            let keyed = tables[source.table].clone().map(move |row| (project(&row, &key).collect::<Row>(), row));
            keyed.arrange_by_key()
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
            [left, right] => arrange(left).join_core(arrange(right), move |_: &Row, left: &Row, right: &Row| {
                machine.borrow_mut().extend(&stratum.rules[number], &[left, right])
            }),
            _ => unreachable!("the planner splits rules that join more than two growing tables"),
        });
    }

    for (position, (variable, derived)) in variables.into_iter().zip(derived).enumerate() {
        let (seeded, machine, meter) = (machine.borrow(), machine.clone(), meter.clone());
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
        variable.set(start.concatenate(derived).distinct_total().inspect_batch(record));
    }
}
