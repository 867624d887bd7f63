//! Orders a rule's steps anew, to start from one row of any of its atoms or of its head.

use hornbeam_datalog::plan::{self, Access, Constructor, Fold, Functor, Operand, Step, Test, Variable};
use hornbeam_runtime::{Interner, Value};

use super::history::History;
use crate::lower::{Register, register_of};

/// A step whose table is the number of a history, in the place of a relation's or an intermediate table's.
pub fn atom(step: &Step) -> Option<(usize, Vec<Option<Operand>>)> {
    let term = |access: &Access| match access {
        Access::Key(operand) => Some(operand.clone()),
        Access::Bind(variable) => Some(Operand::Variable(*variable)),
        Access::Ignore => None,
    };
    match step {
        Step::Join { table: plan::Table::Declared(relation), columns } => {
            Some((relation.0, columns.iter().map(term).collect()))
        }
        Step::Exists { relation, key, .. } => Some((relation.0, key.clone())),
        _ => None,
    }
}

/// How a row meets the registers: some columns are copied to them, and then others must equal them.
#[derive(Default)]
pub struct Pattern {
    pub binds: Vec<(usize, Register)>,
    pub checks: Vec<(usize, Register)>,
}

pub struct Lookup {
    pub history: usize,
    pub index: usize,
    pub key: Vec<Register>,
}

pub enum Instruction {
    Join(Lookup, Pattern),
    Exists {
        lookup: Lookup,
        negated: bool,
    },
    /// Goes on if no such row is on the other side of the change, where it would have the same effect.
    IsChange(Lookup),
    Test {
        test: Test,
        operands: [Register; 2],
        negated: bool,
    },
    Compute {
        functor: Functor,
        operands: Vec<Register>,
        result: Pattern,
    },
    Destructure {
        constructor: Constructor,
        value: Register,
        arity: usize,
        parts: Pattern,
    },
    Range {
        operands: Vec<Register>,
        result: Pattern,
    },
    Aggregate {
        number: usize,
        fold: Fold,
        target: Register,
        group: Vec<Register>,
        body: Vec<Instruction>,
        result: Pattern,
    },
}

pub struct Plan {
    /// Takes the columns of the first row that have a term.
    pub start: Pattern,
    pub body: Vec<Instruction>,
    pub head: Vec<Register>,
    /// Room for the variables, and then the constants.
    pub registers: Vec<Value>,
}

pub struct Planner<'a> {
    histories: &'a mut [History],
    interner: &'a Interner,
    registers: Vec<Value>,
    is_bound: Vec<bool>,
    aggregates: usize,
}

impl Planner<'_> {
    /// Runs `steps` of `rule` from a row with `terms`. If that is a change to the history `changed`, it is passed over
    /// when it differs from another row only in columns without a term.
    pub fn plan(
        rule: &plan::Rule,
        mut steps: Vec<&Step>,
        terms: &[Option<Operand>],
        changed: Option<usize>,
        histories: &mut [History],
        interner: &Interner,
    ) -> Plan {
        let (registers, is_bound) = (vec![0; rule.variables], vec![false; rule.variables]);
        let mut planner = Planner { histories, interner, registers, is_bound, aggregates: 0 };
        let start = planner.pattern(terms.iter().flatten().cloned().enumerate());
        let changed = changed.filter(|_| terms.contains(&None));
        let mut body = Vec::from_iter(changed.map(|history| Instruction::IsChange(planner.lookup(history, terms))));
        while !steps.is_empty() {
            let step = steps.remove(planner.cheapest(&steps));
            body.push(planner.instruction(step));
        }
        Plan { start, body, head: planner.registers(&rule.row), registers: planner.registers }
    }

    fn knows(&self, operand: &Operand) -> bool {
        operand.variable().is_none_or(|variable| self.is_bound[variable.0])
    }

    fn knows_all(&self, variables: &[Variable]) -> bool {
        variables.iter().all(|variable| self.is_bound[variable.0])
    }

    fn key(&self, terms: &[Option<Operand>]) -> Vec<usize> {
        (0..terms.len()).filter(|&column| terms[column].as_ref().is_some_and(|term| self.knows(term))).collect()
    }

    /// What cannot multiply the bindings goes first, and then the join that is likely to give the fewest.
    fn cheapest(&self, steps: &[&Step]) -> usize {
        let is_free = |step: &&Step| match step {
            Step::Join { .. } | Step::Exists { .. } => self.knows_all(&step.reads()) && self.knows_all(&step.binds()),
            Step::Compute { result, functor: Functor::Construct(_), .. } if self.is_bound[result.0] => true,
            Step::Destructure { parts, .. } if self.knows_all(parts) => true,
            Step::Range { .. } | Step::Aggregate { .. } => false,
            _ => self.knows_all(&step.reads()),
        };
        let cost = |step: &Step| match (step, atom(step)) {
            (Step::Exists { negated: true, .. }, _) => None,
            (_, Some((history, terms))) => Some(self.histories[history].fan_out(&self.key(&terms))),
            _ => self.knows_all(&step.reads()).then_some(2),
        };
        steps.iter().position(is_free).unwrap_or_else(|| {
            let costs = steps.iter().enumerate().filter_map(|(place, step)| Some((cost(step)?, place)));
            costs.min().expect("the first step in the rule's own order can always run").1
        })
    }

    fn register(&mut self, operand: &Operand) -> Register {
        register_of(operand, &mut self.registers, self.interner)
    }

    fn registers(&mut self, operands: &[Operand]) -> Vec<Register> {
        operands.iter().map(|operand| self.register(operand)).collect()
    }

    fn pattern(&mut self, terms: impl Iterator<Item = (usize, Operand)>) -> Pattern {
        let mut pattern = Pattern::default();
        for (column, term) in terms {
            let register = self.register(&term);
            if self.knows(&term) {
                pattern.checks.push((column, register));
            } else {
                self.is_bound[register] = true;
                pattern.binds.push((column, register));
            }
        }
        pattern
    }

    fn result(&mut self, variable: Variable) -> Pattern {
        self.pattern([(0, Operand::Variable(variable))].into_iter())
    }

    fn lookup(&mut self, history: usize, terms: &[Option<Operand>]) -> Lookup {
        let columns = self.key(terms);
        let key = columns.iter().flat_map(|&column| &terms[column]).map(|term| self.register(term)).collect();
        Lookup { history, index: self.histories[history].index(columns), key }
    }

    fn join(&mut self, history: usize, terms: Vec<Option<Operand>>) -> (Lookup, Pattern) {
        let (lookup, key) = (self.lookup(history, &terms), self.key(&terms));
        let others = terms.into_iter().enumerate().filter(|(column, _)| !key.contains(column));
        (lookup, self.pattern(others.filter_map(|(column, term)| Some((column, term?)))))
    }

    fn destructure(&mut self, constructor: Constructor, value: &Operand, parts: Vec<Operand>) -> Instruction {
        let (value, arity) = (self.register(value), parts.len());
        Instruction::Destructure { constructor, value, arity, parts: self.pattern(parts.into_iter().enumerate()) }
    }

    fn instruction(&mut self, step: &Step) -> Instruction {
        if let Some((history, terms)) = atom(step) {
            let (lookup, pattern) = self.join(history, terms);
            return match pattern.binds.is_empty() {
                true => Instruction::Exists { lookup, negated: matches!(step, Step::Exists { negated: true, .. }) },
                false => Instruction::Join(lookup, pattern),
            };
        }
        match step {
            Step::Join { .. } | Step::Exists { .. } => unreachable!("every table is numbered as a history"),
            Step::Test { test, operands, negated } => {
                let operands = operands.each_ref().map(|operand| self.register(operand));
                Instruction::Test { test: *test, operands, negated: *negated }
            }
            Step::Compute { result, functor: Functor::Construct(constructor), operands } if self.is_bound[result.0] => {
                self.destructure(*constructor, &Operand::Variable(*result), operands.clone())
            }
            Step::Compute { result, functor, operands } => Instruction::Compute {
                functor: *functor,
                operands: self.registers(operands),
                result: self.result(*result),
            },
            Step::Destructure { constructor, value, parts } => match value.variable().filter(|_| !self.knows(value)) {
                Some(whole) => {
                    let (functor, operands) = (Functor::Construct(*constructor), parts.iter().map(|it| it.0).collect());
                    Instruction::Compute { functor, operands, result: self.result(whole) }
                }
                None => self.destructure(*constructor, value, parts.iter().copied().map(Operand::Variable).collect()),
            },
            Step::Range { result, operands } => {
                Instruction::Range { operands: self.registers(operands), result: self.result(*result) }
            }
            Step::Aggregate { result, fold, target, group, steps } => {
                let (outside, number) = (self.is_bound.clone(), self.aggregates);
                self.aggregates += 1;
                let body = steps.iter().map(|step| self.counted_instruction(step)).collect();
                self.is_bound = outside;
                let (target, group) = (self.register(target), group.iter().map(|variable| variable.0).collect());
                Instruction::Aggregate { number, fold: *fold, target, group, body, result: self.result(*result) }
            }
        }
    }

    /// Within an aggregate every row of a join counts, even if it binds nothing.
    fn counted_instruction(&mut self, step: &Step) -> Instruction {
        match (step, atom(step)) {
            (Step::Join { .. }, Some((history, terms))) => {
                let (lookup, pattern) = self.join(history, terms);
                Instruction::Join(lookup, pattern)
            }
            _ => self.instruction(step),
        }
    }
}
