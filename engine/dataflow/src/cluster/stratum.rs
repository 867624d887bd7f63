//! Evaluates one stratum with the other processes: each derives a part, and then all get the whole.

use std::sync::{Arc, Weak};

use hornbeam_datalog::plan::{self, Access, Step};
use hornbeam_datalog::{Program, RelationId};
use hornbeam_eval::lower::{self, Instruction};
use hornbeam_eval::meter::Meter;
use hornbeam_eval::{Indexes, Request};
use hornbeam_runtime::{Budget, Evaluation, Exhausted, RuleCost, Table};
use rustc_hash::FxHashMap;

use super::packet::Packet;
use super::shape::{Shape, Shapes};
use super::{Cluster, SHORTAGES, Spread, digest, encode, locked};

/// Tables are sent in steps of so many rows, so that little is in flight.
const ROWS_PER_STEP: usize = 1 << 16;

/// This process's part in the evaluation of one program.
pub struct Member {
    cluster: Arc<Cluster>,
    /// The tables that all processes are known to have alike.
    agreed: FxHashMap<RelationId, Weak<Table>>,
}

impl Member {
    pub fn new(cluster: Arc<Cluster>) -> Self {
        Self { cluster, agreed: FxHashMap::default() }
    }

    /// Every process gets the same relations, or the same reason for stopping. Intermediate tables are not kept.
    ///
    /// `derive` runs this process's part, on so many workers.
    pub fn evaluate(
        &mut self,
        Request { program, stratum, tables, interner, budget, .. }: Request,
        mut lowered: lower::Stratum,
        derive: impl FnOnce(lower::Stratum, Arc<Meter>, usize, &Spread) -> Evaluation,
    ) -> Evaluation {
        let plan = &program.strata[stratum];
        let shapes = Arc::new(Shapes::of(program, plan));
        let spread = Spread { cluster: self.cluster.clone(), shapes, interner: interner.clone() };
        let meter = Arc::new(Meter::new(budget, interner.clone()));
        // Before the first step, after which another process may tell this one to stop.
        *locked(&self.cluster.alarms.meter) = Arc::downgrade(&meter);
        self.compare_inputs(program, plan, tables, &spread);
        meter.allows(0);
        spread.divide(plan, &mut lowered, tables);
        let own = derive(lowered, meter, self.cluster.threads, &spread);
        spread.unite(own, plan.relations.len(), budget)
    }

    fn compare_inputs(&mut self, program: &Program, plan: &plan::Stratum, tables: &[Arc<Table>], spread: &Spread) {
        let mut terms = vec![("rules".to_owned(), digest(format!("{plan:?}").as_bytes()))];
        let mut translator = spread.translator();
        for &relation in plan.relations.iter().chain(&plan.reads) {
            let table = &tables[relation.0];
            let earlier = self.agreed.insert(relation, Arc::downgrade(table));
            if earlier.is_none_or(|earlier| earlier.as_ptr() != Arc::as_ptr(table)) {
                let columns = &spread.shapes.relations[&relation];
                let sum = table.rows().map(|row| translator.hash(columns.iter().zip(row))).fold(0, u64::wrapping_add);
                terms.push((format!("facts for `{}`", program.relation(relation).name), sum));
            }
        }
        self.cluster.agree(&terms);
    }
}

impl Spread {
    /// Leaves this process its part of the first rows, and of the outermost join of each rule that has no sources.
    /// Parts go by content, since each process has its rows in another order.
    fn divide(&self, plan: &plan::Stratum, lowered: &mut lower::Stratum, tables: &[Arc<Table>]) {
        let (mut translator, processes) = (self.translator(), self.cluster.links.len() as u64);
        let mut part = |table: &Table, columns: &[Shape]| {
            let is_own =
                |row: &&[_]| translator.hash(columns.iter().zip(*row)) % processes == self.cluster.process as u64;
            Arc::new(Table::from_rows(table.arity(), table.rows().filter(is_own)))
        };
        for (table, columns) in lowered.initial.iter_mut().zip(&self.shapes.derived) {
            *table = part(table, columns);
        }
        let (mut parts, indexes) = (FxHashMap::default(), Indexes::default());
        for (rule, planned) in lowered.rules.iter_mut().zip(&plan.rules).filter(|(rule, _)| rule.sources.is_empty()) {
            if let Some(place) = rule.outermost_join()
                && let Instruction::Join(join) = &mut rule.body[place]
                && let Step::Join { table: plan::Table::Declared(relation), columns } = &planned.steps[place]
            {
                let create = || part(&tables[relation.0], &self.shapes.relations[relation]);
                let key = (0..columns.len()).filter(|&column| matches!(columns[column], Access::Key(_)));
                join.index = indexes.get(parts.entry(*relation).or_insert_with(create), &Vec::from_iter(key));
            }
        }
    }

    /// Puts the parts of the first `relations` tables together.
    fn unite(
        &self,
        Evaluation { mut tables, mut costs, exhausted }: Evaluation,
        relations: usize,
        budget: Budget,
    ) -> Evaluation {
        let size = |tables: &[Table]| tables.iter().map(Table::len).sum::<usize>();
        let shortage = SHORTAGES.iter().position(|&shortage| Some(shortage) == exhausted);
        let counts = Vec::from_iter(costs.iter().map(|cost| (cost.rows, cost.derivations)));
        let votes = self.cluster.share("vote", &(shortage, size(&tables), counts));
        for (_, (_, _, counts)) in votes.iter().enumerate().filter(|(process, _)| *process != self.cluster.process) {
            for (cost, &(rows, derivations)) in costs.iter_mut().zip(counts) {
                *cost += RuleCost { rows, derivations, ..RuleCost::default() };
            }
        }
        if let Some(&shortage) = votes.iter().filter_map(|vote| vote.0).min().and_then(|code| SHORTAGES.get(code)) {
            return Evaluation { tables, costs, exhausted: Some(shortage) };
        }

        // The parts overlap. The budget must go by the exact count, as it does in one process.
        let is_over = |rows: usize| budget.rows.is_some_and(|most| rows > most);
        if is_over(votes.iter().map(|vote| vote.1).sum()) {
            for (table, columns) in tables.iter_mut().zip(&self.shapes.derived) {
                *table = self.send(table, columns, false);
            }
            if is_over(self.cluster.share("count", &size(&tables)).into_iter().sum()) {
                return Evaluation { tables, costs, exhausted: Some(Exhausted::Rows) };
            }
        }
        tables[relations..].iter_mut().for_each(|table| *table = Table::new(table.arity()));
        for (position, columns) in self.shapes.derived.iter().enumerate().take(relations) {
            // Repeats are removed first, or each process would get them all.
            if votes.iter().any(|vote| vote.1 > ROWS_PER_STEP) {
                tables[position] = self.send(&tables[position], columns, false);
            }
            tables[position] = self.send(&tables[position], columns, true);
        }
        Evaluation { tables, costs, exhausted: None }
    }

    /// Sends each row to all processes, or else to the one that it belongs to. Returns the distinct rows that came.
    fn send(&self, table: &Table, columns: &[Shape], to_all: bool) -> Table {
        let (mut translator, processes) = (self.translator(), self.cluster.links.len());
        let (mut rows, mut received) = (table.rows(), Table::new(table.arity()));
        loop {
            let mut parts = vec![Table::new(table.arity()); if to_all { 1 } else { processes }];
            for row in rows.by_ref().take(ROWS_PER_STEP) {
                let owner = if to_all { 0 } else { translator.hash(columns.iter().zip(row)) % processes as u64 };
                parts[owner as usize].push(row);
            }
            let has_more = rows.len() > 0;
            let common = to_all.then(|| encode(&(has_more, translator.pack(columns, &parts[0]))));
            let packets: Vec<(bool, Packet)> = self.cluster.deal("rows", |process| {
                if process == self.cluster.process {
                    return encode(&(has_more, Packet::default()));
                }
                common.clone().unwrap_or_else(|| encode(&(has_more, translator.pack(columns, &parts[process]))))
            });
            received.append(&parts[if to_all { 0 } else { self.cluster.process }]);
            let is_last = packets.iter().all(|(has_more, _)| !has_more);
            packets.into_iter().for_each(|(_, packet)| received.append(&translator.unpack(columns, packet)));
            if is_last {
                received.dedup();
                return received;
            }
        }
    }
}
