//! Runs the part of a rule that reads only complete relations, on one worker.

use std::sync::Arc;

use hornbeam_datalog::plan::{Constructor, Fold, Functor, Test};
use hornbeam_runtime::{Interner, Value, functors};
use rustc_hash::FxHashMap;

use crate::lower::{Aggregate, Binds, Instruction, Rule, Stratum};
use crate::meter::Meter;
use crate::store::{Row, RowSet, project};

/// Reading the clock costs about as much as several steps.
const STEPS_BETWEEN_CHECKS: usize = 1024;

/// The most rows that are followed within one round.
const LONGEST_CHAIN: usize = 4096;

/// One worker's part of the outermost loop of a rule.
#[derive(Clone, Copy)]
pub struct Share {
    pub worker: usize,
    pub workers: usize,
}

impl Share {
    const ALL: Self = Self { worker: 0, workers: 1 };

    pub fn of<T>(self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.skip(self.worker).step_by(self.workers)
    }
}

pub struct Machine {
    interner: Arc<Interner>,
    meter: Arc<Meter>,
    registers: Vec<Value>,
    /// The latest row of a head, kept for its allocation.
    head: Vec<Value>,
    /// The result of each aggregate, by its group.
    memos: Vec<FxHashMap<Row, Option<Value>>>,
    /// What this worker has derived for each table. Holding back repeats bounds what one round can put in flight.
    pub derived: Vec<RowSet>,
    /// How many of those rows came from rules.
    rows: usize,
    steps: usize,
    stopped: bool,
}

impl Machine {
    pub fn new(stratum: &Stratum, interner: Arc<Interner>, meter: Arc<Meter>) -> Self {
        Self {
            interner,
            meter,
            registers: stratum.registers.clone(),
            head: Vec::new(),
            memos: vec![FxHashMap::default(); stratum.aggregates],
            derived: stratum.initial.iter().map(|table| RowSet::new(table.arity())).collect(),
            rows: 0,
            steps: 0,
            stopped: false,
        }
    }

    /// Runs a rule that has no sources.
    pub fn seed(&mut self, rule: &Rule, share: Share) {
        self.run(&rule.body, share, &mut |machine| drop(machine.derive(rule)));
    }

    /// The new rows that a rule gives from one row of each of its sources.
    pub fn extend(&mut self, rule: &Rule, rows: &[&Row]) -> Vec<Row> {
        rule.sources.iter().zip(rows).for_each(|(source, row)| self.bind(&source.binds, row));
        let mut fresh = Vec::new();
        self.run(&rule.body, Share::ALL, &mut |machine| {
            if let Some(row) = machine.derive(rule) {
                fresh.push(row);
            }
        });
        fresh
    }

    /// Like [`Machine::extend`] for one source. While a rule that feeds itself gives one new row at a time, it is run
    /// again at once, since a round of the loop costs as much as a hundred rows.
    pub fn follow(&mut self, rule: &Rule, row: &Row) -> Vec<Row> {
        let mut fresh = self.extend(rule, &[row]);
        let mut latest = fresh.len();
        while rule.sources[0].table == rule.head && latest == 1 && fresh.len() < LONGEST_CHAIN {
            let next = self.extend(rule, &[&fresh[fresh.len() - 1]]);
            latest = next.len();
            fresh.extend(next);
        }
        fresh
    }

    fn derive(&mut self, rule: &Rule) -> Option<Row> {
        self.head.clear();
        for &register in &rule.row {
            self.head.push(self.registers[register]);
        }
        let is_new = self.derived[rule.head].insert(&self.head);
        self.rows += usize::from(is_new);
        is_new.then(|| Row::from_slice(&self.head))
    }

    fn bind(&mut self, binds: &Binds, row: &[Value]) {
        for &(column, register) in binds {
            self.registers[register] = row[column];
        }
    }

    /// Calls `emit` with each binding that passes all of `body`.
    fn run(&mut self, body: &[Instruction], share: Share, emit: &mut dyn FnMut(&mut Self)) {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_BETWEEN_CHECKS) {
            self.stopped = !self.meter.allows(self.rows);
        }
        if self.stopped {
            return;
        }
        let Some((instruction, rest)) = body.split_first() else { return emit(self) };
        let passes = match instruction {
            Instruction::Join { index, key, binds } => {
                let rows = index.rows(&self.registers, key);
                return self.branch(rows, |machine, row| machine.bind(binds, row), rest, share, emit);
            }
            Instruction::Range { result, operands } => {
                let operand = |place: usize| operands.get(place).map(|&register| self.registers[register]);
                let numbers = functors::range(self.registers[operands[0]], self.registers[operands[1]], operand(2));
                return self.branch(numbers, |machine, number| machine.registers[*result] = number, rest, share, emit);
            }
            Instruction::Exists { index, key, negated } => {
                index.rows(&self.registers, key).next().is_some() != *negated
            }
            Instruction::Test { test: Test::Matches, operands: [pattern, symbol], negated: true } => {
                functors::mismatches(&self.interner, self.registers[*pattern], self.registers[*symbol])
            }
            Instruction::Test { test, operands, negated } => {
                holds(*test, operands.map(|register| self.registers[register]), &self.interner) != *negated
            }
            Instruction::Compute { result, functor, operands } => {
                let operands: Row = project(&self.registers, operands).collect();
                apply(*functor, &operands, &self.interner).map(|value| self.registers[*result] = value).is_some()
            }
            Instruction::Destructure { constructor, value, parts } => {
                let fields = match constructor {
                    Constructor::Record => self.interner.unpack(self.registers[*value]),
                    Constructor::Child => self.interner.unpack_child(self.registers[*value]).map(|pair| &pair[..]),
                };
                let fields = fields.filter(|fields| fields.len() == parts.len());
                parts.iter().zip(fields.unwrap_or_default()).for_each(|(&part, &field)| self.registers[part] = field);
                fields.is_some()
            }
            Instruction::Aggregate { result, aggregate } => {
                self.aggregate(aggregate).map(|value| self.registers[*result] = value).is_some()
            }
        };
        if passes {
            self.run(rest, share, emit);
        }
    }

    fn branch<T>(
        &mut self,
        choices: impl Iterator<Item = T>,
        bind: impl Fn(&mut Self, T),
        rest: &[Instruction],
        share: Share,
        emit: &mut dyn FnMut(&mut Self),
    ) {
        for choice in share.of(choices) {
            bind(self, choice);
            self.run(rest, Share::ALL, emit);
            if self.stopped {
                break;
            }
        }
    }

    fn aggregate(&mut self, aggregate: &Aggregate) -> Option<Value> {
        let group: Row = project(&self.registers, &aggregate.group).collect();
        if let Some(&known) = self.memos[aggregate.number].get(&group) {
            return known;
        }
        let (mut total, functor) = match aggregate.fold {
            Fold::Sum => (Some(0), Functor::Add),
            Fold::Min => (None, Functor::Min),
            Fold::Max => (None, Functor::Max),
            Fold::MinSymbol => (None, Functor::MinSymbol),
            Fold::MaxSymbol => (None, Functor::MaxSymbol),
        };
        self.run(&aggregate.body, Share::ALL, &mut |machine| {
            let target = machine.registers[aggregate.target];
            total = total.map_or(Some(target), |so_far| apply(functor, &[so_far, target], &machine.interner));
        });
        self.memos[aggregate.number].insert(group, total);
        total
    }
}

fn holds(test: Test, [left, right]: [Value; 2], interner: &Interner) -> bool {
    match test {
        Test::Equal => left == right,
        Test::NumberLess => functors::compare_numbers(left, right).is_lt(),
        Test::SymbolLess => functors::compare_symbols(interner, left, right).is_lt(),
        Test::Contains => functors::contains(interner, left, right),
        Test::Matches => functors::matches(interner, left, right),
    }
}

fn apply(functor: Functor, operands: &[Value], interner: &Interner) -> Option<Value> {
    let binary = |function: fn(Value, Value) -> Value| function(operands[0], operands[1]);
    Some(match functor {
        Functor::Identity => operands[0],
        Functor::Construct(Constructor::Record) => interner.pack(operands),
        Functor::Construct(Constructor::Child) => interner.child(operands[0], operands[1]),
        Functor::Negate => functors::negate(operands[0]),
        Functor::Add => binary(functors::add),
        Functor::Subtract => binary(functors::subtract),
        Functor::Multiply => binary(functors::multiply),
        Functor::Divide => functors::divide(operands[0], operands[1])?,
        Functor::Remainder => functors::remainder(operands[0], operands[1])?,
        Functor::Power => functors::power(operands[0], operands[1])?,
        Functor::BitNot => functors::bit_not(operands[0]),
        Functor::BitAnd => binary(functors::bit_and),
        Functor::BitOr => binary(functors::bit_or),
        Functor::BitXor => binary(functors::bit_xor),
        Functor::ShiftLeft => binary(functors::shift_left),
        Functor::ShiftRight => binary(functors::shift_right),
        Functor::ShiftRightUnsigned => binary(functors::shift_right_unsigned),
        Functor::LogicalNot => functors::logical_not(operands[0]),
        Functor::LogicalAnd => binary(functors::logical_and),
        Functor::LogicalOr => binary(functors::logical_or),
        Functor::LogicalXor => binary(functors::logical_xor),
        Functor::Min => binary(functors::min),
        Functor::Max => binary(functors::max),
        Functor::MinSymbol => functors::min_symbol(interner, operands[0], operands[1]),
        Functor::MaxSymbol => functors::max_symbol(interner, operands[0], operands[1]),
        Functor::Cat => functors::cat(interner, operands),
        Functor::Strlen => functors::strlen(interner, operands[0]),
        Functor::Substr => functors::substr(interner, operands[0], operands[1], operands[2]),
        Functor::ToString => functors::to_string(interner, operands[0]),
        Functor::ToNumber => functors::to_number(interner, operands[0])?,
    })
}
