//! Holds the rows of a program's relations, and runs just the groups of rules that a request depends on.

mod compiled;
mod dataflow;
mod timings;

use std::sync::{Arc, Mutex};
use std::time::Instant;

pub use compiled::CompiledBackend;
pub use dataflow::DataflowBackend;
use hornbeam_dataflow::{Maintained, Outcome};
use hornbeam_runtime::catalogue::{Catalogue, Constant, Relation};
use hornbeam_runtime::{Budget, Evaluation, Exhausted, Interner, NIL, Table};
use rustc_hash::FxHashMap;
pub use timings::{GroupTiming, RuleTiming, Timings};

#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum SolveError {
    #[error("unknown relation `{name}`{}", suggestion.map(|other| format!("; did you mean `{other}`?")).unwrap_or_default())]
    UnknownRelation { name: String, suggestion: Option<&'static str> },
    #[error("`{0}` is derived by rules and not declared `.input`, so rows cannot be supplied for it")]
    NotAnInput(&'static str),
    #[error("`{relation}` has {expected} columns, but rows of {found} were supplied")]
    WrongArity { relation: &'static str, expected: usize, found: usize },
    #[error("rows were supplied for `{0}` after it was used")]
    AlreadyUsed(&'static str),
    #[error("the {} budget ran out while `{relation}` ({file}:{line}) had grown to {rows} rows",
        match exhausted { Exhausted::Rows => "row", Exhausted::Rounds => "round", Exhausted::Time => "time", Exhausted::Memory => "memory" })]
    OverBudget { exhausted: Exhausted, relation: &'static str, file: &'static str, line: usize, rows: usize },
}

/// A way to evaluate the groups of a catalogue.
pub trait Backend: Send + Sync {
    /// In `tables`, the relations that the group reads are complete, and those it derives hold their first rows.
    /// `upcoming` are the groups that will be evaluated next.
    fn evaluate(&mut self, request: &Request, upcoming: &[usize]) -> Evaluation;

    /// Whether a group may start. A back end that must decide this with other processes does so in `evaluate`.
    fn admits(&self, budget: Budget) -> Result<(), Exhausted> {
        budget.check(0)
    }
}

pub struct Request<'a> {
    pub group: usize,
    pub tables: &'a [Arc<Table>],
    pub interner: &'a Arc<Interner>,
    pub budget: Budget,
}

/// Given before each group is run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Progress {
    /// The first relation of the group.
    pub relation: &'static str,
    pub file: &'static str,
    pub done: usize,
    pub total: usize,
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
    catalogue: &'static Catalogue,
    backend: Box<dyn Backend>,
    interner: Arc<Interner>,
    tables: Vec<Arc<Table>>,
    /// The supplied rows of relations that also have rules, which must outlast what the rules derived.
    supplied: FxHashMap<usize, Table>,
    states: Vec<State>,
    budget: Budget,
    timings: Timings,
    /// All that will still be asked for, once that is known.
    goals: Option<Vec<&'static str>>,
    /// How many rows have been derived since relations were last released.
    fresh_rows: usize,
    /// What earlier solvers derived with the same interner.
    maintained: Option<Arc<Mutex<Maintained>>>,
}

/// Finding what can be released takes a walk over all relations, which is not worth it for fewer rows.
const ROWS_BETWEEN_RELEASES: usize = 500_000;

impl Solver {
    /// A solver for the built-in rules.
    pub fn new(interner: Arc<Interner>) -> Self {
        Self::for_program(crate::catalogue(), Box::new(CompiledBackend::new(crate::built_in::MODULES)), interner)
    }

    /// A solver for the built-in rules that runs them on the dataflow back end. With `profile`, each rule is timed.
    pub fn on_dataflow(interner: Arc<Interner>, workers: usize, profile: bool) -> Self {
        let backend = DataflowBackend::new(&crate::program().1, workers, profile);
        Self::for_program(crate::catalogue(), Box::new(backend), interner)
    }

    pub fn for_program(catalogue: &'static Catalogue, backend: Box<dyn Backend>, interner: Arc<Interner>) -> Self {
        let tables = catalogue.relations.iter().map(|relation| Arc::new(Table::new(relation.columns.len()))).collect();
        let states = vec![State::Open; catalogue.relations.len()];
        let (supplied, budget, timings, goals, fresh_rows, maintained) = Default::default();
        Self { catalogue, backend, interner, tables, supplied, states, budget, timings, goals, fresh_rows, maintained }
    }

    /// Brings the results in `maintained` up to date where it can, and leaves its own there. Only for the built-in rules.
    pub fn maintaining(self, maintained: Arc<Mutex<Maintained>>) -> Self {
        Self { maintained: Some(maintained), ..self }
    }

    pub fn catalogue(&self) -> &'static Catalogue {
        self.catalogue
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

    /// From now on, frees the internal relations that `goals` no longer need. One that is needed after all is solved again.
    pub fn keep_only_for(&mut self, goals: &[&'static str]) -> Result<(), SolveError> {
        self.goals = Some(goals.to_vec());
        self.release(&[])
    }

    fn release(&mut self, names: &[&str]) -> Result<(), SolveError> {
        let Some(goals) = self.goals.as_ref().filter(|_| self.fresh_rows >= ROWS_BETWEEN_RELEASES) else {
            return Ok(());
        };
        let (goals, catalogue) = ([goals, names].concat(), self.catalogue);
        let mut is_kept = Vec::from_iter(catalogue.relations.iter().map(|relation| relation.public || relation.input));
        for name in &goals {
            is_kept[self.position(name)?] = true;
        }
        for group in self.dependencies(&goals)?.into_iter().filter_map(|position| catalogue.relations[position].group) {
            let group = &catalogue.groups[group];
            group.reads.iter().chain(group.derives).for_each(|&used| is_kept[used] = true);
        }
        for position in (0..is_kept.len()).filter(|&position| !is_kept[position]) {
            self.tables[position] = Arc::new(Table::new(self.tables[position].arity()));
            self.states[position] = State::Open;
        }
        self.fresh_rows = 0;
        Ok(())
    }

    /// Adds rows to an input or an extension point. Duplicates do no harm.
    pub fn supply(&mut self, name: &str, rows: Table) -> Result<(), SolveError> {
        let position = self.position(name)?;
        let relation = &self.catalogue.relations[position];
        if !relation.input {
            return Err(SolveError::NotAnInput(relation.name));
        }
        if rows.arity() != relation.columns.len() {
            let (expected, found) = (relation.columns.len(), rows.arity());
            return Err(SolveError::WrongArity { relation: relation.name, expected, found });
        }
        if self.states[position] != State::Open {
            return Err(SolveError::AlreadyUsed(relation.name));
        }
        if relation.group.is_some() {
            self.supplied.entry(position).or_insert_with(|| Table::new(rows.arity())).append(&rows);
        }
        match Arc::make_mut(&mut self.tables[position]) {
            table if table.is_empty() => *table = rows,
            table => table.append(&rows),
        }
        Ok(())
    }

    /// Gives an input other rows, and forgets all that was derived from it.
    pub fn replace(&mut self, name: &str, rows: Table) -> Result<(), SolveError> {
        let mut is_stale = vec![false; self.tables.len()];
        is_stale[self.position(name)?] = true;
        self.supplied.remove(&self.position(name)?);
        // A group comes after those that it reads.
        for group in self.catalogue.groups {
            if group.reads.iter().chain(group.derives).any(|&used| is_stale[used]) {
                group.derives.iter().for_each(|&derived| is_stale[derived] = true);
            }
        }
        for position in (0..is_stale.len()).filter(|&position| is_stale[position]) {
            let empty = Table::new(self.tables[position].arity());
            self.tables[position] = Arc::new(self.supplied.get(&position).cloned().unwrap_or(empty));
            self.states[position] = State::Open;
        }
        self.supply(name, rows)
    }

    /// Takes `rows` for all that solving `name` would give, as an earlier run found.
    pub fn restore(&mut self, name: &str, rows: Arc<Table>) -> Result<(), SolveError> {
        let position = self.position(name)?;
        (self.tables[position], self.states[position]) = (rows, State::Complete);
        Ok(())
    }

    /// Whether solving `names` would solve `relation`.
    pub fn depends_on(&self, names: &[&str], relation: &str) -> Result<bool, SolveError> {
        Ok(self.dependencies(names)?.contains(&self.position(relation)?))
    }

    /// The inputs and extension points that solving `names` would read and that are still open to [`Solver::supply`].
    pub fn inputs_needed(&self, names: &[&str]) -> Result<Vec<&'static str>, SolveError> {
        let open = self.dependencies(names)?.into_iter().filter(|&position| self.states[position] == State::Open);
        let relations = open.map(|position| &self.catalogue.relations[position]);
        Ok(relations.filter(|relation| relation.input).map(|relation| relation.name).collect())
    }

    /// Completes `names` and all that they depend on. An input that was not supplied is empty from then on.
    pub fn solve(&mut self, names: &[&str], mut progress: impl FnMut(Progress)) -> Result<(), SolveError> {
        let needed = self.dependencies(names)?;
        let started = Instant::now();
        needed.iter().for_each(|&position| self.seed(position));
        self.timings.inputs += started.elapsed();

        let mut groups: Vec<usize> =
            needed.iter().filter_map(|&position| self.catalogue.relations[position].group).collect();
        groups.sort_unstable();
        groups.dedup();
        for (done, &group) in groups.iter().enumerate() {
            let first = &self.catalogue.relations[self.catalogue.groups[group].derives[0]];
            progress(Progress { relation: first.name, file: first.file, done, total: groups.len() });
            self.run(group, &groups[done + 1..])?;
            self.release(names)?;
        }
        Ok(())
    }

    /// Completes `name`, with `budget` in place of the usual one for its own group of rules.
    pub fn solve_within(
        &mut self,
        name: &str,
        budget: Budget,
        mut progress: impl FnMut(Progress),
    ) -> Result<(), SolveError> {
        let catalogue = self.catalogue;
        let group = catalogue.relations[self.position(name)?].group;
        let reads = group.iter().flat_map(|&group| catalogue.groups[group].reads);
        self.solve(&reads.map(|&read| catalogue.relations[read].name).collect::<Vec<_>>(), &mut progress)?;
        let usual = std::mem::replace(&mut self.budget, budget);
        let outcome = self.solve(&[name], progress);
        self.budget = usual;
        outcome
    }

    /// The rows of a relation that has been solved, each once and in no particular order.
    pub fn table(&self, name: &str) -> Option<&Table> {
        let position = self.catalogue.position(name).filter(|&position| self.states[position] == State::Complete)?;
        Some(&self.tables[position])
    }

    /// Every relation's rows, and what it held before its rules ran, in the order of the catalogue.
    pub fn tables_and_first_rows(&self) -> (Vec<Arc<Table>>, Vec<Arc<Table>>) {
        let first_rows = self.catalogue.relations.iter().enumerate().map(|(position, relation)| {
            if relation.group.is_none() {
                return self.tables[position].clone();
            }
            let mut table = self.supplied.get(&position).cloned().unwrap_or(Table::new(relation.columns.len()));
            add_facts(relation, &mut table, &self.interner);
            Arc::new(table)
        });
        (self.tables.clone(), first_rows.collect())
    }

    fn position(&self, name: &str) -> Result<usize, SolveError> {
        self.catalogue.position(name).ok_or_else(|| {
            let names = self.catalogue.relations.iter().map(|relation| relation.name);
            SolveError::UnknownRelation {
                name: name.to_owned(),
                suggestion: hornbeam_datalog::closest_name(name, names),
            }
        })
    }

    /// The incomplete relations among `names` and what they depend on.
    fn dependencies(&self, names: &[&str]) -> Result<Vec<usize>, SolveError> {
        let mut pending = names.iter().map(|name| self.position(name)).collect::<Result<Vec<_>, _>>()?;
        let mut needed = vec![false; self.tables.len()];
        while let Some(position) = pending.pop() {
            if self.states[position] != State::Complete
                && !std::mem::replace(&mut needed[position], true)
                && let Some(group) = self.catalogue.relations[position].group
            {
                let group = &self.catalogue.groups[group];
                pending.extend(group.reads.iter().chain(group.derives));
            }
        }
        Ok((0..needed.len()).filter(|&position| needed[position]).collect())
    }

    fn seed(&mut self, position: usize) {
        if self.states[position] != State::Open {
            return;
        }
        let relation = &self.catalogue.relations[position];
        let table = Arc::make_mut(&mut self.tables[position]);
        add_facts(relation, table, &self.interner);
        table.dedup();
        self.states[position] = if relation.group.is_some() { State::Seeded } else { State::Complete };
    }

    fn run(&mut self, number: usize, upcoming: &[usize]) -> Result<(), SolveError> {
        let (started, group) = (Instant::now(), &self.catalogue.groups[number]);
        // A group that derives nothing never looks at its budget.
        self.backend.admits(self.budget).map_err(|exhausted| self.over_budget(exhausted, group.derives[0], 0))?;
        let maintained = self.maintained.clone();
        // After a panic it may be half changed, and is left alone.
        let mut maintained = maintained.as_ref().and_then(|it| Some((it.lock().ok()?, &crate::program().1)));
        if let Some((maintained, program)) = &mut maintained
            && let Some((tables, outcome)) =
                maintained.update(program, number, &self.tables, &self.interner, self.budget)
        {
            self.timings.unchanged += usize::from(outcome == Outcome::Unchanged);
            self.timings.repaired += usize::from(outcome == Outcome::Repaired);
            self.finish(number, tables);
            return Ok(());
        }

        let request = Request { group: number, tables: &self.tables, interner: &self.interner, budget: self.budget };
        let outcome = self.backend.evaluate(&request, upcoming);
        self.timings.groups.push(GroupTiming::new(self.catalogue, group, &outcome, started.elapsed()));
        if let Some(exhausted) = outcome.exhausted {
            let sizes = outcome.tables.iter().map(Table::len).zip(group.derives.iter().copied());
            let (rows, largest) = sizes.max().unwrap_or_default();
            return Err(self.over_budget(exhausted, largest, rows));
        }
        let tables = match &mut maintained {
            Some((maintained, program)) => maintained.record(program, number, &self.tables, outcome),
            None => outcome.tables.into_iter().map(Arc::new).collect(),
        };
        self.finish(number, tables);
        Ok(())
    }

    fn finish(&mut self, group: usize, tables: Vec<Arc<Table>>) {
        for (&position, table) in self.catalogue.groups[group].derives.iter().zip(tables) {
            // Releasing a maintained relation would free nothing.
            self.fresh_rows += if self.maintained.is_some() { 0 } else { table.len() };
            (self.tables[position], self.states[position]) = (table, State::Complete);
        }
    }

    fn over_budget(&self, exhausted: Exhausted, position: usize, rows: usize) -> SolveError {
        let Relation { name, file, line, .. } = self.catalogue.relations[position];
        SolveError::OverBudget { exhausted, relation: name, file, line, rows }
    }
}

fn add_facts(relation: &Relation, table: &mut Table, interner: &Interner) {
    let value = |constant: &Constant| match *constant {
        Constant::Number(number) => number as u32,
        Constant::Symbol(text) => interner.symbol(text),
        Constant::Nil => NIL,
    };
    relation.facts.iter().for_each(|fact| table.push(&fact.iter().map(value).collect::<Vec<_>>()));
}
