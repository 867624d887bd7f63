//! Finds the instances of a rule that contain a given row, among the tables as they are at one time.

use std::ops::ControlFlow::{self, Break, Continue};

use hornbeam_datalog::plan::{Constructor, Fold, Functor, Test};
use hornbeam_runtime::{Interner, Value, functors};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::history::{History, Time};
use super::reorder::{Instruction, Lookup, Pattern, Plan};
use crate::machine::{apply, holds};
use crate::store::{Row, project};

/// Why a search ends early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stop {
    Found,
    OutOfSteps,
}

type Flow = ControlFlow<Stop>;

pub struct Search<'a> {
    histories: &'a [History],
    interner: &'a Interner,
    plan: &'a Plan,
    /// The time that is read, and the one on the other side of the change.
    times: [Time; 2],
    steps_left: &'a mut usize,
    registers: Vec<Value>,
    /// The result of each aggregate, by its number and its group.
    memos: FxHashMap<(usize, Row), Option<Value>>,
}

impl<'a> Search<'a> {
    pub fn new(
        plan: &'a Plan,
        histories: &'a [History],
        interner: &'a Interner,
        times: [Time; 2],
        steps_left: &'a mut usize,
    ) -> Self {
        let (registers, memos) = (plan.registers.clone(), FxHashMap::default());
        Search { histories, interner, plan, times, steps_left, registers, memos }
    }

    /// Calls `found` with the head of each instance.
    pub fn from(&mut self, row: &[Value], found: &mut dyn FnMut(&[Value]) -> Flow) -> Flow {
        let plan = self.plan;
        self.go_on(&plan.start, row, &plan.body, &mut |search| {
            found(&project(&search.registers, &plan.head).collect::<Row>())
        })
    }

    fn step(&mut self) -> Flow {
        *self.steps_left = self.steps_left.saturating_sub(1);
        if *self.steps_left == 0 { Break(Stop::OutOfSteps) } else { Continue(()) }
    }

    fn go_on(
        &mut self,
        pattern: &Pattern,
        row: &[Value],
        rest: &[Instruction],
        emit: &mut dyn FnMut(&mut Self) -> Flow,
    ) -> Flow {
        self.step()?;
        pattern.binds.iter().for_each(|&(column, register)| self.registers[register] = row[column]);
        let matches = pattern.checks.iter().all(|&(column, register)| self.registers[register] == row[column]);
        if matches { self.run(rest, emit) } else { Continue(()) }
    }

    fn exists(&mut self, lookup: &Lookup, time: Time) -> bool {
        *self.steps_left = self.steps_left.saturating_sub(1);
        let history = &self.histories[lookup.history];
        history.find(lookup.index, &self.registers, &lookup.key).any(|position| history.holds(position, time))
    }

    fn run(&mut self, body: &[Instruction], emit: &mut dyn FnMut(&mut Self) -> Flow) -> Flow {
        let Some((instruction, rest)) = body.split_first() else { return emit(self) };
        let ([time, other_time], interner) = (self.times, self.interner);
        let passes = match instruction {
            Instruction::Join(lookup, pattern) => {
                let (history, bound) =
                    (&self.histories[lookup.history], SmallVec::<[Value; 32]>::from_slice(&self.registers));
                let mut rows = history.find(lookup.index, &bound, &lookup.key).filter(|&row| history.holds(row, time));
                return rows.try_for_each(|row| self.go_on(pattern, history.row(row), rest, emit));
            }
            Instruction::Exists { lookup, negated } => self.exists(lookup, time) != *negated,
            Instruction::IsChange(lookup) => !self.exists(lookup, other_time),
            Instruction::Test { test: Test::Matches, operands: [pattern, symbol], negated: true } => {
                functors::mismatches(interner, self.registers[*pattern], self.registers[*symbol])
            }
            Instruction::Test { test, operands, negated } => {
                holds(*test, operands.map(|register| self.registers[register]), interner) != *negated
            }
            Instruction::Compute { functor, operands, result } => {
                let value = apply(*functor, &Row::from_iter(project(&self.registers, operands)), interner);
                return value.map_or(Continue(()), |value| self.go_on(result, &[value], rest, emit));
            }
            Instruction::Destructure { constructor, value, arity, parts } => {
                let fields = match constructor {
                    Constructor::Record => interner.unpack(self.registers[*value]),
                    Constructor::Child => interner.unpack_child(self.registers[*value]).map(|pair| &pair[..]),
                };
                let fields = fields.filter(|fields| fields.len() == *arity);
                return fields.map_or(Continue(()), |fields| self.go_on(parts, fields, rest, emit));
            }
            Instruction::Range { operands, result } => {
                let bounds = Row::from_iter(project(&self.registers, operands));
                let mut numbers = functors::range(bounds[0], bounds[1], bounds.get(2).copied());
                return numbers.try_for_each(|number| self.go_on(result, &[number], rest, emit));
            }
            Instruction::Aggregate { number, fold, target, group, body, result } => {
                let key = (*number, Row::from_iter(project(&self.registers, group)));
                let total = match self.memos.get(&key) {
                    Some(&known) => known,
                    None => self.fold(*fold, *target, body)?,
                };
                self.memos.insert(key, total);
                return total.map_or(Continue(()), |total| self.go_on(result, &[total], rest, emit));
            }
        };
        if passes { self.run(rest, emit) } else { Continue(()) }
    }

    fn fold(&mut self, fold: Fold, target: usize, body: &[Instruction]) -> ControlFlow<Stop, Option<Value>> {
        let (mut total, functor) = match fold {
            Fold::Sum => (Some(0), Functor::Add),
            Fold::Min => (None, Functor::Min),
            Fold::Max => (None, Functor::Max),
            Fold::MinSymbol => (None, Functor::MinSymbol),
            Fold::MaxSymbol => (None, Functor::MaxSymbol),
        };
        self.run(body, &mut |search| {
            let value = search.registers[target];
            total = total.map_or(Some(value), |so_far| apply(functor, &[so_far, value], search.interner));
            Continue(())
        })?;
        Continue(total)
    }
}
