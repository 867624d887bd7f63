//! Brings one stratum up to date by deleting and deriving again.
//!
//! First all that follows from the change is added. Then every row is removed that had a derivation which the change
//! breaks, unless a search finds it another. Those that turn out to have one after all are put back.
//!
//! Adding comes first because an edit renumbers the nodes of its function. What flows through that function then has
//! its new way before it loses the old one.

mod support;

use std::ops::ControlFlow::{Break, Continue};

use hornbeam_datalog::plan::{self, Access, Operand, Rule, Step, Variable};
use hornbeam_datalog::{Program, RelationId};
use hornbeam_runtime::{Interner, Table};
use rustc_hash::FxHashMap;

use super::history::{History, Position, Time};
use super::reorder::{Plan, Planner, atom};
use super::search::{Search, Stop};
pub use support::Support;

use crate::store::{Row, project};

/// What a row is to a rule.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    /// It matches the step at this place.
    Premise(usize),
    Negated,
    Aggregated,
    Head,
    /// It is the head, and the rule gives the rows of its recursive premises, end to end.
    Conclusion,
}

/// A place in a rule from which its instances can be found.
struct Entry {
    rule: usize,
    role: Role,
    history: usize,
    terms: Vec<Option<Operand>>,
    plan: Option<Plan>,
}

/// The rules of a stratum, in which each table is `Declared` with the number of its history.
pub struct Rules {
    rules: Vec<Rule>,
    entries: Vec<Entry>,
    /// In a recursive stratum, the entries that conclude each history's rows, with the histories of their premises.
    conclusions: FxHashMap<usize, Vec<(usize, Vec<usize>)>>,
    /// The histories that they derive.
    pub own: Vec<usize>,
    pub inputs: Vec<usize>,
}

/// Some rows of each table that the stratum derives.
type Rows = Vec<Vec<Position>>;

pub struct OutOfSteps;

impl Rules {
    /// The histories of relations' first rows are numbered from `first_rows`, and those of the stratum's intermediate
    /// tables from `intermediates`.
    pub fn new(program: &Program, stratum: &plan::Stratum, first_rows: usize, intermediates: usize) -> Rules {
        let renumber = |table: &mut plan::Table| {
            if let plan::Table::Intermediate(index) = *table {
                *table = plan::Table::Declared(RelationId(intermediates + index));
            }
        };
        let mut rules = stratum.rules.clone();
        for rule in &mut rules {
            renumber(&mut rule.head);
            for step in &mut rule.steps {
                if let Step::Join { table, .. } = step {
                    renumber(table);
                }
            }
        }
        for &relation in &stratum.relations {
            let (arity, span) = (program.relation(relation).columns.len(), program.relation(relation).span);
            let variables = (0..arity).map(Variable);
            let (head, table) =
                (plan::Table::Declared(relation), plan::Table::Declared(RelationId(first_rows + relation.0)));
            let steps = vec![Step::Join { table, columns: variables.clone().map(Access::Bind).collect() }];
            let row = variables.map(Operand::Variable).collect();
            rules.push(Rule { head, row, steps, variables: arity, span });
        }
        let mut entries = Vec::from_iter(rules.iter().enumerate().flat_map(|(number, rule)| entries(number, rule)));
        let own = stratum.relations.iter().map(|relation| relation.0);
        let own = Vec::from_iter(own.chain((intermediates..).take(stratum.intermediates.len())));
        let mut conclusions = FxHashMap::<usize, Vec<_>>::default();
        for number in (0..rules.len()).filter(|_| stratum.recursive) {
            let (history, terms) = (head(&rules[number]), rules[number].row.iter().cloned().map(Some).collect());
            let (rule, premises) = support::giving_premises(&rules[number], &own);
            conclusions.entry(history).or_default().push((entries.len(), premises));
            entries.push(Entry { rule: rules.len(), role: Role::Conclusion, history, terms, plan: None });
            rules.push(rule);
        }
        conclusions.values_mut().for_each(|entries| entries.sort_by_key(|(_, premises)| premises.len()));
        let first_rows = stratum.relations.iter().map(|relation| first_rows + relation.0);
        let inputs = stratum.reads.iter().map(|relation| relation.0).chain(first_rows).collect();
        Rules { rules, entries, conclusions, own, inputs }
    }

    /// A plan suits the sizes that the tables had when it was made.
    pub fn forget_plans(&mut self) {
        self.entries.iter_mut().for_each(|entry| entry.plan = None);
    }
}

fn head(rule: &Rule) -> usize {
    let plan::Table::Declared(RelationId(history)) = rule.head else { unreachable!("it has been renumbered") };
    history
}

fn entries(number: usize, rule: &Rule) -> Vec<Entry> {
    let entry = |role, (history, terms)| Entry { rule: number, role, history, terms, plan: None };
    let mut entries = vec![entry(Role::Head, (head(rule), rule.row.iter().cloned().map(Some).collect()))];
    for (place, step) in rule.steps.iter().enumerate() {
        let role =
            if matches!(step, Step::Exists { negated: true, .. }) { Role::Negated } else { Role::Premise(place) };
        entries.extend(atom(step).map(|atom| entry(role, atom)));
        let Step::Aggregate { group, steps, .. } = step else { continue };
        let is_outer = |term: &Operand| term.variable().is_none_or(|variable| group.contains(&variable));
        let mut inner = Vec::from_iter(steps);
        while let Some(step) = inner.pop() {
            if let Step::Aggregate { steps, .. } = step {
                inner.extend(steps);
            } else if let Some((history, terms)) = atom(step) {
                let terms = terms.into_iter().map(|term| term.filter(is_outer)).collect();
                entries.push(entry(Role::Aggregated, (history, terms)));
            }
        }
    }
    entries
}

pub struct Repair<'a> {
    pub rules: &'a mut Rules,
    pub histories: &'a mut [History],
    pub interner: &'a Interner,
    /// When the stratum was last right.
    pub seen: Time,
    /// When the inputs changed, and rows are added. They are removed and put back one tick later.
    pub now: Time,
    pub steps_left: usize,
    pub support: Support,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Add,
    Remove,
    Restore,
}

impl Repair<'_> {
    /// The changes are left for the caller to commit or roll back.
    pub fn run(&mut self) -> Result<(), OutOfSteps> {
        self.spread(Phase::Add, vec![Vec::new(); self.rules.own.len()])?;
        self.spread(Phase::Remove, vec![Vec::new(); self.rules.own.len()])?;
        let restored = self.restore()?;
        self.spread(Phase::Restore, restored)
    }

    fn place(&self, history: usize) -> Option<usize> {
        self.rules.own.iter().position(|&own| own == history)
    }

    /// Removes or adds all that follows from the changes to the inputs, and from `recent`.
    fn spread(&mut self, phase: Phase, mut recent: Rows) -> Result<(), OutOfSteps> {
        let entries = 0..self.rules.entries.len();
        let entries = entries.filter(|&entry| !matches!(self.rules.entries[entry].role, Role::Head | Role::Conclusion));
        let entries = Vec::from_iter(entries.map(|entry| (entry, self.place(self.rules.entries[entry].history))));
        for &(entry, _) in entries.iter().filter(|(_, own)| own.is_none() && phase != Phase::Restore) {
            let Entry { role, history, .. } = self.rules.entries[entry];
            let history = &self.histories[history];
            let rows = match (role, phase) {
                _ if history.changed <= self.seen => continue,
                (Role::Aggregated, _) => [history.added_since(self.seen), history.removed_since(self.seen)].concat(),
                (Role::Negated, Phase::Remove) | (Role::Premise(_), Phase::Add) => history.added_since(self.seen),
                _ => history.removed_since(self.seen),
            };
            self.fire(entry, &rows, phase, &mut recent)?;
        }
        while recent.iter().any(|rows| !rows.is_empty()) {
            let rows = std::mem::replace(&mut recent, vec![Vec::new(); self.rules.own.len()]);
            for (entry, own) in entries.iter().filter_map(|&(entry, own)| Some((entry, own?))) {
                self.fire(entry, &rows[own], phase, &mut recent)?;
            }
        }
        Ok(())
    }

    /// Removes or adds the head of each instance that has one of `rows` at `entry`.
    fn fire(&mut self, entry: usize, rows: &[Position], phase: Phase, recent: &mut Rows) -> Result<(), OutOfSteps> {
        if rows.is_empty() {
            return Ok(());
        }
        let Entry { rule, history, ref terms, .. } = self.rules.entries[entry];
        let columns = Vec::from_iter((0..terms.len()).filter(|&column| terms[column].is_some()));
        let starts = rows.iter().map(|&row| Row::from_iter(project(self.histories[history].row(row), &columns)));
        let mut starts = Table::from_rows(columns.len(), starts);
        if columns.len() < terms.len() {
            starts.dedup();
        }
        let (target, mut heads) = (head(&self.rules.rules[rule]), Table::new(self.rules.rules[rule].row.len()));
        let mut search = self.search(entry, phase);
        let mut collect = |row: &[_]| {
            heads.push(row);
            Continue(())
        };
        if starts.rows().try_for_each(|row| search.from(row, &mut collect)).is_break() {
            return Err(OutOfSteps);
        }
        let place = self.place(target).expect("a stratum derives the heads of its rules");
        for row in heads.rows() {
            recent[place].extend(match phase {
                Phase::Add => self.histories[target].insert(row, self.now),
                Phase::Remove if self.is_supported(target, row) => None,
                Phase::Remove => self.histories[target].remove(row, self.now + 1),
                Phase::Restore => self.histories[target].insert(row, self.now + 1),
            });
        }
        Ok(())
    }

    /// Puts back the removed rows that follow in one step from those that are left.
    fn restore(&mut self) -> Result<Rows, OutOfSteps> {
        let mut restored = Vec::new();
        for own in self.rules.own.clone() {
            let (mut missing, mut found) = (self.histories[own].removed_since(self.now), Vec::new());
            for entry in 0..self.rules.entries.len() {
                let Entry { role, history, .. } = self.rules.entries[entry];
                if role != Role::Head || history != own || missing.is_empty() {
                    continue;
                }
                let rows = Vec::from_iter(missing.iter().map(|&row| Row::from_slice(self.histories[own].row(row))));
                let mut search = self.search(entry, Phase::Restore);
                for (position, row) in std::mem::take(&mut missing).into_iter().zip(rows) {
                    match search.from(&row, &mut |_| Break(Stop::Found)) {
                        Break(Stop::OutOfSteps) => return Err(OutOfSteps),
                        Break(Stop::Found) => found.push(row),
                        Continue(()) => missing.push(position),
                    }
                }
            }
            restored.push(found.iter().filter_map(|row| self.histories[own].insert(row, self.now + 1)).collect());
        }
        Ok(restored)
    }

    fn search(&mut self, entry: usize, phase: Phase) -> Search<'_> {
        let is_input = self.place(self.rules.entries[entry].history).is_none();
        let Entry { rule, role, history, terms, plan } = &mut self.rules.entries[entry];
        let (rule, role) = (&self.rules.rules[*rule], *role);
        let plan = plan.get_or_insert_with(|| {
            let others = rule.steps.iter().enumerate().filter(|&(place, _)| role != Role::Premise(place));
            let changed = (is_input && matches!(role, Role::Premise(_))).then_some(*history);
            Planner::plan(rule, others.map(|(_, step)| step).collect(), terms, changed, self.histories, self.interner)
        });
        let times = match phase {
            Phase::Remove if is_input => [self.seen, self.now],
            Phase::Add | Phase::Remove => [self.now, self.seen],
            Phase::Restore => [self.now + 1, self.seen],
        };
        Search::new(plan, self.histories, self.interner, times, &mut self.steps_left)
    }
}
