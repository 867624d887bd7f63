//! Holds the rows of a program's relations, and runs just the strata that a request depends on.

use std::hash::BuildHasher;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use hornbeam_datalog::{Program, Relation, RelationId};
use hornbeam_runtime::{Allowance, Budget, GroupCost, Interner, Table};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::indexes::Demand;
use crate::{Backend, Indexes, Memory, Request, SolveError, lower, merge};

/// Given before each stratum is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress<'a> {
    /// The first relation of the stratum.
    pub relation: &'a str,
    pub done: usize,
    pub total: usize,
}

/// Where a solver's time went.
#[derive(Debug, Default)]
pub struct Timings {
    /// Spent on removing duplicates from supplied rows.
    pub inputs: Duration,
    /// The strata that were evaluated, in order.
    pub groups: Vec<GroupCost>,
    /// How many others were taken from the [`Memory`].
    pub unchanged: usize,
    /// Those that it brought up to date from the changes to their inputs.
    pub repaired: Vec<GroupCost>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// Rows may still be supplied.
    Open,
    /// It holds its supplied rows and facts, once each, and its rules have yet to run.
    Seeded,
    Complete,
}

pub struct Solver {
    program: Arc<Program>,
    backend: Box<dyn Backend>,
    interner: Arc<Interner>,
    /// The first relation whose name has each hash.
    by_name: OnceLock<FxHashMap<u64, RelationId>>,
    tables: Vec<Arc<Table>>,
    indexes: Arc<Indexes>,
    demand: Option<Demand>,
    /// The supplied rows of relations that also have rules, which must outlast what the rules derived.
    supplied: FxHashMap<RelationId, Table>,
    states: Vec<State>,
    budget: Budget,
    limits: Option<Limits>,
    is_cancelled: Arc<AtomicBool>,
    timings: Timings,
    /// All that will still be asked for, once that is known.
    goals: Option<Vec<RelationId>>,
    /// How many rows have been derived since relations were last released.
    fresh_rows: usize,
    memory: Option<Arc<Memory>>,
}

/// What some strata may take between them, in place of the budget.
struct Limits {
    /// One entry for each stratum.
    applies: Vec<bool>,
    whole: Allowance,
    left: Allowance,
}

/// Finding what can be released takes a walk over all relations, which is not worth it for fewer rows.
const ROWS_BETWEEN_RELEASES: usize = 500_000;

impl Solver {
    pub fn new(program: Arc<Program>, backend: Box<dyn Backend>, interner: Arc<Interner>) -> Self {
        let tables = program.relations.iter().map(|relation| Arc::new(Table::new(relation.columns.len()))).collect();
        let states = vec![State::Open; program.relations.len()];
        let (supplied, budget, limits, is_cancelled, timings, goals, fresh_rows, memory) = Default::default();
        Self {
            program,
            backend,
            interner,
            by_name: OnceLock::new(),
            tables,
            indexes: Arc::default(),
            demand: None,
            supplied,
            states,
            budget,
            limits,
            is_cancelled,
            timings,
            goals,
            fresh_rows,
            memory,
        }
    }

    /// Takes from `memory` the strata whose inputs are as they were, and leaves its own results there.
    pub fn remembering(self, memory: Arc<Memory>) -> Self {
        memory.start_solver();
        Self { indexes: memory.indexes.clone(), memory: Some(memory), ..self }
    }

    /// Holds the strata of the `chosen` relations to `limits`, whose time and memory they share.
    pub fn limiting(self, chosen: impl Fn(RelationId) -> bool, limits: Allowance) -> Self {
        let applies = self.program.strata.iter().map(|stratum| stratum.relations.iter().copied().any(&chosen));
        Self { limits: Some(Limits { applies: applies.collect(), whole: limits, left: limits }), ..self }
    }

    /// Starts no further stratum once `is_cancelled` is set.
    pub fn until(self, is_cancelled: Arc<AtomicBool>) -> Self {
        Self { is_cancelled, ..self }
    }

    pub fn program(&self) -> &Arc<Program> {
        &self.program
    }

    pub fn interner(&self) -> &Arc<Interner> {
        &self.interner
    }

    pub fn timings(&self) -> &Timings {
        &self.timings
    }

    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget;
    }

    /// Says which relations will be needed, so that an index is freed once their rules have done with it.
    pub fn expect(&mut self, needed: &[bool]) {
        // A memory keeps its indexes for the next solver.
        self.demand = self.memory.is_none().then(|| Demand::new(&self.program, needed));
    }

    /// From now on, frees the internal relations that `goals` no longer need. One that is needed after all is solved again.
    pub fn keep_only_for(&mut self, goals: &[&str]) -> Result<(), SolveError> {
        self.goals = Some(self.ids(goals)?);
        self.release(&[]);
        Ok(())
    }

    fn release(&mut self, wanted: &[RelationId]) {
        let Some(goals) = self.goals.as_ref().filter(|_| self.fresh_rows >= ROWS_BETWEEN_RELEASES) else { return };
        let (goals, program) = ([goals, wanted].concat(), &self.program);
        let mut is_kept = Vec::from_iter(program.relations.iter().map(|relation| relation.public || relation.input));
        let strata = self.dependencies(&goals).into_iter().filter_map(|id| program.relation(id).stratum);
        strata.flat_map(|stratum| program.strata[stratum].uses()).chain(goals).for_each(|id| is_kept[id.0] = true);
        for position in (0..is_kept.len()).filter(|&position| !is_kept[position]) {
            self.indexes.forget(&self.tables[position], |_| true);
            self.tables[position] = Arc::new(Table::new(self.tables[position].arity()));
            self.states[position] = State::Open;
        }
        self.fresh_rows = 0;
    }

    /// Adds rows to an input or an extension point. Duplicates do no harm.
    pub fn supply(&mut self, name: &str, rows: Table) -> Result<(), SolveError> {
        self.supply_to(self.id(name)?, rows)
    }

    /// Like [`Solver::supply`], for a relation by number.
    pub fn supply_to(&mut self, id: RelationId, rows: Table) -> Result<(), SolveError> {
        let relation @ Relation { name, .. } = self.program.relation(id);
        if !relation.input {
            return Err(SolveError::NotAnInput(name.clone()));
        }
        if rows.arity() != relation.columns.len() {
            let (expected, found) = (relation.columns.len(), rows.arity());
            return Err(SolveError::WrongArity { relation: name.clone(), expected, found });
        }
        if self.states[id.0] != State::Open {
            return Err(SolveError::AlreadyUsed(name.clone()));
        }
        if relation.stratum.is_some() {
            self.supplied.entry(id).or_insert_with(|| Table::new(rows.arity())).append(&rows);
        }
        match Arc::make_mut(&mut self.tables[id.0]) {
            table if table.is_empty() => *table = rows,
            table => table.append(&rows),
        }
        Ok(())
    }

    /// Gives an input other rows, and forgets all that was derived from it.
    pub fn replace(&mut self, name: &str, rows: Table) -> Result<(), SolveError> {
        let (replaced, mut is_stale) = (self.id(name)?, vec![false; self.tables.len()]);
        is_stale[replaced.0] = true;
        self.supplied.remove(&replaced);
        // A stratum comes after those that it reads.
        for stratum in &self.program.strata {
            if stratum.uses().any(|used| is_stale[used.0]) {
                stratum.relations.iter().for_each(|derived| is_stale[derived.0] = true);
            }
        }
        for position in (0..is_stale.len()).filter(|&position| is_stale[position]) {
            self.indexes.forget(&self.tables[position], |_| self.memory.is_none());
            let empty = Table::new(self.tables[position].arity());
            self.tables[position] = Arc::new(self.supplied.get(&RelationId(position)).cloned().unwrap_or(empty));
            self.states[position] = State::Open;
        }
        self.supply_to(replaced, rows)
    }

    /// Takes `rows` for all that solving `name` would give, as an earlier run found. With a memory they must be sorted.
    pub fn restore(&mut self, name: &str, rows: Arc<Table>) -> Result<(), SolveError> {
        let id = self.id(name)?;
        (self.tables[id.0], self.states[id.0]) = (rows, State::Complete);
        Ok(())
    }

    /// Whether solving `names` would solve `relation`.
    pub fn depends_on(&self, names: &[&str], relation: &str) -> Result<bool, SolveError> {
        Ok(self.dependencies(&self.ids(names)?).contains(&self.id(relation)?))
    }

    /// The inputs and extension points that solving `names` would read and that are still open to [`Solver::supply`].
    pub fn inputs_needed(&self, names: &[&str]) -> Result<Vec<&str>, SolveError> {
        let open = self.dependencies(&self.ids(names)?).into_iter().filter(|id| self.states[id.0] == State::Open);
        let relations = open.map(|id| self.program.relation(id));
        Ok(relations.filter(|relation| relation.input).map(|relation| relation.name.as_str()).collect())
    }

    /// Completes `names` and all that they depend on. An input that was not supplied is empty from then on.
    pub fn solve(&mut self, names: &[&str], progress: impl FnMut(Progress)) -> Result<(), SolveError> {
        self.complete(&self.ids(names)?, progress)
    }

    /// Like [`Solver::solve`], for relations by number.
    pub fn complete(&mut self, wanted: &[RelationId], mut progress: impl FnMut(Progress)) -> Result<(), SolveError> {
        let (needed, program, started) = (self.dependencies(wanted), self.program.clone(), Instant::now());
        needed.iter().for_each(|&id| self.seed(id));
        self.timings.inputs += started.elapsed();

        if self.demand.is_none() && self.memory.is_none() {
            self.expect(&program.dependencies(wanted));
        }
        let mut strata = Vec::from_iter(needed.iter().filter_map(|&id| program.relation(id).stratum));
        strata.sort_unstable();
        strata.dedup();
        for (done, &stratum) in strata.iter().enumerate() {
            let relation = &program.relation(program.strata[stratum].relations[0]).name;
            progress(Progress { relation, done, total: strata.len() });
            let derived = self.run(stratum)?;
            self.demand.iter_mut().for_each(|it| it.has_run(&program.strata[stratum], &self.tables, &self.indexes));
            for (id, table) in program.strata[stratum].relations.iter().zip(derived) {
                // Releasing a remembered relation would free nothing.
                self.fresh_rows += if self.memory.is_some() { 0 } else { table.len() };
                (self.tables[id.0], self.states[id.0]) = (table, State::Complete);
            }
            self.release(wanted);
        }
        Ok(())
    }

    /// Completes `name`, with `budget` in place of the usual one for its own stratum.
    pub fn solve_within(
        &mut self,
        name: &str,
        budget: Budget,
        mut progress: impl FnMut(Progress),
    ) -> Result<(), SolveError> {
        let (id, program) = (self.id(name)?, self.program.clone());
        if let Some(stratum) = program.relation(id).stratum {
            self.complete(&program.strata[stratum].reads, &mut progress)?;
        }
        let usual = std::mem::replace(&mut self.budget, budget);
        let outcome = self.complete(&[id], progress);
        self.budget = usual;
        outcome
    }

    /// The rows of a relation that has been solved, each once and in no particular order.
    pub fn table(&self, name: &str) -> Option<&Table> {
        self.rows(self.find(name)?).map(Arc::as_ref)
    }

    /// Like [`Solver::table`], for a relation by number.
    pub fn rows(&self, id: RelationId) -> Option<&Arc<Table>> {
        (self.states[id.0] == State::Complete).then(|| &self.tables[id.0])
    }

    /// Every relation's rows, and what it held before its rules ran, in the order of the program.
    pub fn tables_and_first_rows(&self) -> (Vec<Arc<Table>>, Vec<Arc<Table>>) {
        let first_rows = self.program.relations.iter().enumerate().map(|(position, relation)| {
            if relation.stratum.is_none() {
                return self.tables[position].clone();
            }
            let supplied = self.supplied.get(&RelationId(position));
            let mut table = supplied.cloned().unwrap_or(Table::new(relation.columns.len()));
            add_facts(relation, &mut table, &self.interner);
            Arc::new(table)
        });
        (self.tables.clone(), first_rows.collect())
    }

    fn find(&self, name: &str) -> Option<RelationId> {
        let hash = |name: &str| FxBuildHasher.hash_one(name);
        let relations = self.program.relations.iter().enumerate().rev();
        let by_name = self.by_name.get_or_init(|| relations.map(|(id, it)| (hash(&it.name), RelationId(id))).collect());
        let first = *by_name.get(&hash(name))?;
        if self.program.relation(first).name == name { Some(first) } else { self.program.find_relation(name) }
    }

    fn id(&self, name: &str) -> Result<RelationId, SolveError> {
        self.find(name).ok_or_else(|| {
            let names = self.program.relations.iter().map(|relation| relation.name.as_str());
            let suggestion = hornbeam_datalog::closest_name(name, names).map(str::to_owned);
            SolveError::UnknownRelation { name: name.to_owned(), suggestion }
        })
    }

    fn ids(&self, names: &[&str]) -> Result<Vec<RelationId>, SolveError> {
        names.iter().map(|name| self.id(name)).collect()
    }

    /// The incomplete relations among `wanted` and what they depend on.
    fn dependencies(&self, wanted: &[RelationId]) -> Vec<RelationId> {
        let (mut pending, mut needed) = (wanted.to_vec(), vec![false; self.tables.len()]);
        while let Some(id) = pending.pop() {
            if self.states[id.0] != State::Complete
                && !std::mem::replace(&mut needed[id.0], true)
                && let Some(stratum) = self.program.relation(id).stratum
            {
                let stratum = &self.program.strata[stratum];
                // The first relation of a stratum stands for all, of which there may be hundreds.
                let (first, is_first) = (stratum.relations[0], stratum.relations[0] == id);
                if is_first || self.states[first.0] == State::Complete {
                    pending.extend(stratum.uses())
                } else {
                    pending.push(first)
                }
            }
        }
        (0..needed.len()).filter(|&position| needed[position]).map(RelationId).collect()
    }

    fn seed(&mut self, id: RelationId) {
        if self.states[id.0] != State::Open {
            return;
        }
        let (relation, table) = (self.program.relation(id), Arc::make_mut(&mut self.tables[id.0]));
        add_facts(relation, table, &self.interner);
        table.dedup();
        self.states[id.0] = if relation.stratum.is_some() { State::Seeded } else { State::Complete };
    }

    /// The relations of one stratum.
    fn run(&mut self, number: usize) -> Result<Vec<Arc<Table>>, SolveError> {
        if self.is_cancelled.load(Relaxed) {
            return Err(SolveError::Cancelled);
        }
        let Some(mut limits) = self.limits.take_if(|limits| limits.applies[number]) else {
            return self.run_within(number, self.budget);
        };
        let started = Instant::now();
        let outcome = self.run_within(number, limits.left.start()).map_err(|error| error.under(limits.whole));
        self.interner.limit_memory(None);
        let held = outcome.iter().flatten().map(|table| size_of_val(table.values())).sum();
        limits.left.time = limits.left.time.saturating_sub(started.elapsed());
        limits.left.memory = limits.left.memory.saturating_sub(held);
        self.limits = Some(limits);
        outcome
    }

    fn run_within(&mut self, number: usize, budget: Budget) -> Result<Vec<Arc<Table>>, SolveError> {
        let (program, tables, interner) = (&*self.program, &self.tables, &self.interner);
        let (started, stratum) = (Instant::now(), &program.strata[number]);
        // A stratum that derives nothing never looks at its budget.
        self.backend.admits(budget).map_err(|exhausted| SolveError::over_budget(program, stratum, &[], exhausted))?;
        let request = Request { program, stratum: number, tables, indexes: &self.indexes, interner, budget };
        if let Some(recalled) = self.memory.as_ref().and_then(|memory| memory.recall(&self.program, request)) {
            if recalled.is_repaired {
                let rows = recalled.relations.iter().map(|table| table.len()).collect();
                self.timings.repaired.push(GroupCost {
                    group: number,
                    time: started.elapsed(),
                    rows,
                    rules: Vec::new(),
                });
            } else {
                self.timings.unchanged += 1;
            }
            return Ok(recalled.relations);
        }
        let mut evaluation = self.backend.evaluate(request)?;
        merge::finish(stratum, &mut evaluation, tables, interner, budget);
        self.timings.groups.push(GroupCost::new(number, started.elapsed(), &evaluation));
        if let Some(exhausted) = evaluation.exhausted {
            return Err(SolveError::over_budget(program, stratum, &evaluation.costs, exhausted));
        }
        Ok(match &self.memory {
            Some(memory) => memory.record(&self.program, request, evaluation.tables, started.elapsed()),
            None => evaluation.tables.into_iter().map(Arc::new).collect(),
        })
    }
}

fn add_facts(relation: &Relation, table: &mut Table, interner: &Interner) {
    for fact in &relation.facts {
        table.push(&Vec::from_iter(fact.iter().map(|constant| lower::value(constant, interner))));
    }
}
