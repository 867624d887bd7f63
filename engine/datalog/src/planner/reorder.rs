//! Orders the steps of a planned rule anew, to start from a row that has changed.
//!
//! The author's order says nothing about that direction, but by then the tables exist, so their sizes decide.

use crate::RelationId;
use crate::clause::Variables;
use crate::plan::{Access, Functor, Operand, Rule, Step, Table, Test, Variable};

/// About how many rows of a relation agree with one of its rows in these columns.
pub type Fanout<'a> = dyn FnMut(RelationId, &[usize]) -> f64 + 'a;

/// What these count as beside a join's fanout. Either may be costly, so a narrow join goes first.
const AGGREGATE: f64 = 8.0;
const RANGE: f64 = 32.0;

/// A rule with the solutions of `rule` in which the values of `pattern` are a row of the first intermediate table.
/// Nothing if some variable would have no value. All other tables must be complete.
pub fn from_row(pattern: &[Access], rule: Rule, fanout: &mut Fanout) -> Option<Rule> {
    let Rule { steps: pending, variables, .. } = rule;
    let mut order = Order { pending, bound: Variables::new(), variables, steps: Vec::new(), tests: Vec::new() };
    let bind = |access: &Access| access.term().map_or(Access::Ignore, |term| Access::Bind(order.bind(&term)));
    let columns = pattern.iter().map(bind).collect();
    order.push(Step::Join { table: Table::Intermediate(0), columns });
    while !order.pending.is_empty() {
        let next = order.next(fanout)?;
        let step = order.pending.remove(next);
        let step = order.adapted(step);
        order.push(step);
    }
    let is_whole = rule.row.iter().all(|operand| order.knows(operand));
    is_whole.then_some(Rule { steps: order.steps, variables: order.variables, ..rule })
}

struct Order {
    pending: Vec<Step>,
    bound: Variables,
    variables: usize,
    steps: Vec<Step>,
    /// What must follow the step that is being placed.
    tests: Vec<Step>,
}

impl Order {
    fn knows(&self, operand: &Operand) -> bool {
        operand.variable().is_none_or(|variable| self.bound.contains(&variable))
    }

    fn knows_all(&self, variables: &[Variable]) -> bool {
        variables.iter().all(|variable| self.bound.contains(variable))
    }

    fn push(&mut self, step: Step) {
        self.steps.push(step);
        self.steps.append(&mut self.tests);
    }

    /// The variable that receives the value of `term`. If the term is known, that is a new one, tested against it.
    fn bind(&mut self, term: &Operand) -> Variable {
        if let Some(variable) = term.variable().filter(|&variable| self.bound.insert(variable)) {
            return variable;
        }
        let fresh = Variable(self.variables);
        self.variables += 1;
        let operands = [Operand::Variable(fresh), term.clone()];
        self.tests.push(Step::Test { test: Test::Equal, operands, negated: false });
        fresh
    }

    fn bind_variable(&mut self, variable: Variable) -> Variable {
        self.bind(&Operand::Variable(variable))
    }

    /// The first step that multiplies nothing, or else the one that multiplies least.
    fn next(&self, fanout: &mut Fanout) -> Option<usize> {
        if let Some(filter) = (0..self.pending.len()).find(|&place| self.is_filter(place)) {
            return Some(filter);
        }
        let is_only = self.pending.len() == 1;
        let costs = self.pending.iter().enumerate().filter_map(|(place, step)| {
            let cost = match step {
                Step::Join { .. } if is_only => 0.0,
                Step::Join { table: Table::Declared(relation), columns } => {
                    let is_key = |&column: &usize| columns[column].term().is_some_and(|term| self.knows(&term));
                    fanout(*relation, &Vec::from_iter((0..columns.len()).filter(is_key)))
                }
                _ if !self.knows_all(&step.reads()) => return None,
                Step::Aggregate { .. } => AGGREGATE,
                Step::Range { .. } => RANGE,
                _ => f64::INFINITY,
            };
            Some((place, cost))
        });
        costs.min_by(|left, right| left.1.total_cmp(&right.1)).map(|(place, _)| place)
    }

    fn is_filter(&self, place: usize) -> bool {
        let step = &self.pending[place];
        let is_ready = self.knows_all(&step.reads());
        let is_wanted = |variable: &Variable| {
            let mut others = self.pending.iter().enumerate().filter(|(other, _)| *other != place);
            others.any(|(_, other)| other.reads().contains(variable))
        };
        match step {
            Step::Join { .. } | Step::Range { .. } | Step::Aggregate { .. } => false,
            Step::Test { test: Test::Equal, operands, negated: false } => operands.iter().any(|it| self.knows(it)),
            Step::Compute { result, functor: Functor::Construct(_) | Functor::Identity, .. }
                if self.bound.contains(result) =>
            {
                true
            }
            // A value that only the head needs is computed last, for the bindings that survive.
            Step::Compute { result, .. } => is_ready && (self.bound.contains(result) || is_wanted(result)),
            Step::Destructure { parts, .. } => is_ready || self.knows_all(parts),
            Step::Test { .. } | Step::Exists { .. } => is_ready,
        }
    }

    /// The step as it must be with what is now known, which may be backwards.
    fn adapted(&mut self, step: Step) -> Step {
        let is_ready = self.knows_all(&step.reads());
        match step {
            Step::Join { table, columns } => {
                let terms = Vec::from_iter(columns.iter().map(|it| it.term().map(|term| (self.knows(&term), term))));
                let columns = terms.into_iter().map(|term| match term {
                    None => Access::Ignore,
                    Some((true, term)) => Access::Key(term),
                    Some((false, term)) => Access::Bind(self.bind(&term)),
                });
                Step::Join { table, columns: columns.collect() }
            }
            Step::Test { operands: [left, right], .. } if !is_ready => {
                if self.knows(&left) {
                    self.copy(left, &right)
                } else {
                    self.copy(right, &left)
                }
            }
            Step::Compute { result, functor: Functor::Identity, operands } if !is_ready => {
                self.copy(Operand::Variable(result), &operands[0])
            }
            Step::Compute { result, functor: Functor::Construct(constructor), operands }
                if self.bound.contains(&result) =>
            {
                let parts = operands.iter().map(|operand| self.bind(operand)).collect();
                Step::Destructure { constructor, value: Operand::Variable(result), parts }
            }
            Step::Compute { result, functor, operands } => {
                Step::Compute { result: self.bind_variable(result), functor, operands }
            }
            Step::Destructure { constructor, value, parts } if !is_ready => {
                let operands = parts.into_iter().map(Operand::Variable).collect();
                Step::Compute { result: self.bind(&value), functor: Functor::Construct(constructor), operands }
            }
            Step::Destructure { constructor, value, parts } => {
                let parts = parts.into_iter().map(|part| self.bind_variable(part)).collect();
                Step::Destructure { constructor, value, parts }
            }
            Step::Range { result, operands } => Step::Range { result: self.bind_variable(result), operands },
            Step::Aggregate { result, fold, target, group, steps } => {
                Step::Aggregate { result: self.bind_variable(result), fold, target, group, steps }
            }
            Step::Test { .. } | Step::Exists { .. } => step,
        }
    }

    fn copy(&mut self, from: Operand, to: &Operand) -> Step {
        Step::Compute { result: self.bind(to), functor: Functor::Identity, operands: vec![from] }
    }
}
