//! Renders one stratum as a differential dataflow and runs it to its fixed point.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use differential_dataflow::operators::ThresholdTotal;
use differential_dataflow::operators::iterate::VecVariable;
use differential_dataflow::{AsCollection, VecCollection};
use hornbeam_runtime::{Interner, Table};
use rustc_hash::FxHashMap;
use timely::dataflow::Scope;
use timely::dataflow::operators::ToStream;
use timely::order::Product;
use timely::worker::Worker;

use crate::lower::{Source, Stratum};
use crate::machine::{Machine, Share};
use crate::meter::Meter;
use crate::store::{Row, project};
use crate::{OverBudget, Settings};

/// The round of the loop. With no outer time it is totally ordered, which makes `distinct` cheap.
type Time = Product<(), u64>;

type Rows<'scope> = VecCollection<'scope, Time, Row>;

/// How long an idle worker sleeps before it looks whether another has run out of budget.
const LONGEST_SLEEP: Duration = Duration::from_millis(20);

/// The complete tables of the stratum's relations.
pub fn evaluate(stratum: Stratum, interner: &Arc<Interner>, settings: &Settings) -> Result<Vec<Table>, OverBudget> {
    let (stratum, meter) = (Arc::new(stratum), Arc::new(Meter::new(settings.budget)));
    let shared = (stratum.clone(), interner.clone(), meter.clone());
    let work = move |worker: &mut Worker| work(worker, &shared.0, &shared.1, &shared.2);
    let parts = if settings.workers > 1 {
        let workers = timely::execute(timely::Config::process(settings.workers), work).expect("threads can be started");
        workers.join().into_iter().map(|part| part.expect("a worker does not panic")).collect()
    } else {
        vec![timely::execute_directly(work)]
    };

    let mut tables: Vec<Table> = stratum.initial.iter().map(|table| Table::clone(table)).collect();
    tables.truncate(stratum.relations.len());
    for part in parts {
        tables.iter_mut().zip(part).for_each(|(table, rows)| table.append(&rows));
    }
    tables.iter_mut().for_each(Table::dedup);

    let growth = |position: &usize| tables[*position].len() - stratum.initial[*position].len();
    meter.allows((0..tables.len()).map(|position| growth(&position)).sum());
    let Some(exhausted) = meter.exhausted() else { return Ok(tables) };
    let fastest = (0..tables.len()).max_by_key(growth).expect("a stratum has a relation");
    Err(OverBudget { relation: stratum.relations[fastest], rows: tables[fastest].len(), exhausted })
}

/// The rows that one worker derives for each table.
fn work(worker: &mut Worker, stratum: &Arc<Stratum>, interner: &Arc<Interner>, meter: &Arc<Meter>) -> Vec<Table> {
    let share = Share { worker: worker.index(), workers: worker.peers() };
    let machine = Rc::new(RefCell::new(Machine::new(stratum, interner.clone(), meter.clone())));
    for rule in stratum.rules.iter().filter(|rule| rule.sources.is_empty()) {
        machine.borrow_mut().seed(rule, share);
    }
    if stratum.rules.iter().any(|rule| !rule.sources.is_empty()) {
        worker.dataflow::<(), _, _>(|scope| {
            scope.iterative::<u64, _, _>(|scope| render(scope, stratum, &machine, meter, share));
        });
        while meter.exhausted().is_none() && worker.step_or_park(Some(LONGEST_SLEEP)) {}
        worker.installed_dataflows().into_iter().for_each(|dataflow| worker.drop_dataflow(dataflow));
    }
    let derived = std::mem::take(&mut machine.borrow_mut().derived);
    derived.into_iter().map(|set| set.table).collect()
}

fn render<'scope>(
    scope: Scope<'scope, Time>,
    stratum: &Arc<Stratum>,
    machine: &Rc<RefCell<Machine>>,
    meter: &Arc<Meter>,
    share: Share,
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
        let machine = machine.borrow();
        let start = share.of(stratum.initial[position].rows()).chain(machine.derived[position].table.rows());
        let start: Vec<(Row, Time, isize)> = start.map(|row| (Row::from_slice(row), Time::default(), 1)).collect();
        let start: Rows<'scope> = start.to_stream(scope).as_collection();
        let meter = meter.clone();
        // The first round holds the supplied rows, which the budget does not count.
        let count =
            move |_: &_, rows: &[(Row, Time, isize)]| meter.add(rows.iter().filter(|row| row.1.inner > 0).count());
        variable.set(start.concatenate(derived).distinct_total().inspect_batch(count));
    }
}
