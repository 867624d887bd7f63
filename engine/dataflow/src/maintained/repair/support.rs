//! Looks for another derivation of a row that has lost one.
//!
//! Otherwise an edit to one caller of a shared function would remove, and derive again, all that follows from its
//! parameter. The search is bounded and may fail, which costs only that work.

use std::ops::ControlFlow::{Break, Continue};

use hornbeam_datalog::plan::{self, Access, Operand, Rule, Step, Variable};
use hornbeam_runtime::Value;
use rustc_hash::{FxHashMap, FxHashSet};

use super::super::history::Position;
use super::super::reorder::atom;
use super::super::search::Stop;
use super::{Phase, Repair};

/// The search from one row comes to this many rows at most, and tries this many instances of each rule.
const MOST_ROWS: usize = 8000;
const MOST_INSTANCES: usize = 4;

/// What is known of rows, each by its history and position.
#[derive(Default)]
pub struct Support {
    /// They follow from the inputs as they are now.
    proven: FxHashSet<(usize, Position)>,
    /// They are being proven, and so cannot support themselves, or the search from a row has failed to prove them.
    tried: FxHashMap<(usize, Position), usize>,
    searches: usize,
    rows_left: usize,
}

/// The rule with the rows of its premises among `own` for a head, and the histories of those premises.
pub fn giving_premises(rule: &Rule, own: &[usize]) -> (Rule, Vec<usize>) {
    let (mut rule, mut premises) = (Rule { row: Vec::new(), ..rule.clone() }, Vec::new());
    for step in &mut rule.steps {
        if let Step::Join { table: plan::Table::Declared(history), columns } = step
            && own.contains(&history.0)
        {
            premises.push(history.0);
            for column in columns.iter_mut().filter(|column| **column == Access::Ignore) {
                *column = Access::Bind(Variable(rule.variables));
                rule.variables += 1;
            }
            rule.row.extend(atom(step).into_iter().flat_map(|(_, terms)| terms).flatten().collect::<Vec<Operand>>());
        }
    }
    (rule, premises)
}

impl Repair<'_> {
    pub(super) fn is_supported(&mut self, history: usize, row: &[Value]) -> bool {
        (self.support.searches, self.support.rows_left) = (self.support.searches + 1, MOST_ROWS);
        !self.rules.conclusions.is_empty() && self.prove(history, row)
    }

    fn prove(&mut self, history: usize, row: &[Value]) -> bool {
        let Some(position) = self.histories[history].alive(row) else { return false };
        let (support, known) = (&mut self.support, (history, position));
        if support.proven.contains(&known) {
            return true;
        }
        if support.rows_left == 0 || support.tried.insert(known, support.searches) == Some(support.searches) {
            return false;
        }
        support.rows_left -= 1;
        for conclusion in 0..self.rules.conclusions.get(&history).map_or(0, Vec::len) {
            let (entry, mut instances) = (self.rules.conclusions[&history][conclusion].0, Vec::new());
            _ = self.search(entry, Phase::Restore).from(row, &mut |premises| {
                instances.push(premises.to_vec());
                if instances.len() < MOST_INSTANCES { Continue(()) } else { Break(Stop::Found) }
            });
            for instance in instances {
                let mut rest = &instance[..];
                let holds = self.rules.conclusions[&history][conclusion].1.clone().into_iter().all(|premise| {
                    let row = rest.split_off(..self.histories[premise].current.arity());
                    row.is_some_and(|row| self.prove(premise, row))
                });
                if holds {
                    self.support.proven.insert(known);
                    return true;
                }
            }
        }
        false
    }
}
