//! Says why a row of a solved program holds, one rule at a time.
//!
//! Each rule is run backwards from the row, over the complete relations. Within a recursive stratum that alone could go
//! round in circles, so the stratum is solved again to find each row's height, and a premise must be lower than what
//! it supports.

use std::cmp::Ordering;
use std::sync::Arc;

use hornbeam_datalog::{Column, Condition, Justification, Primitive, Program, RelationId, Span};
use hornbeam_eval::machine::{Machine, Mode};
use hornbeam_eval::meter::Meter;
use hornbeam_eval::store::Row;
use hornbeam_eval::{Indexes, SolveError, Solver, lower};
use hornbeam_runtime::{Budget, Interner, Table, Value, functors};
use rustc_hash::FxHashMap;

use crate::render;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reason {
    /// The host gave the row.
    Supplied,
    /// The program states it here.
    Fact(Span),
    /// An instance of this rule gives it. Every column of a [`Condition::Row`] has a value. If the row's premises have
    /// been replaced through a lattice or a subsumption, the place is that of the declaration, with no conditions.
    Rule(Span, Vec<Condition<Value>>),
}

type Pattern = Vec<Option<Value>>;

pub struct Prover<'a> {
    program: &'a Program,
    /// The complete relations.
    tables: Vec<Arc<Table>>,
    /// What each held before its rules ran.
    first_rows: Vec<Arc<Table>>,
    interner: Arc<Interner>,
    budget: Budget,
    workers: usize,
    indexes: Indexes,
    /// The rows of recursive relations, each followed by its height.
    ranked: FxHashMap<RelationId, Arc<Table>>,
    rules: FxHashMap<RelationId, Arc<[(Justification, lower::Stratum)]>>,
}

impl<'a> Prover<'a> {
    /// The program of `solver` must have its rules as they were written.
    pub fn new(solver: &'a Solver, budget: Budget, workers: usize) -> Self {
        let program = &**solver.program();
        let ((mut tables, mut first_rows), interner) = (solver.tables_and_first_rows(), solver.interner().clone());
        // The planner turns some facts into constants, so their relations may never have been given their rows.
        for (index, relation) in program.relations.iter().enumerate() {
            if tables[index].is_empty() && !relation.facts.is_empty() {
                let row = |fact: &Vec<_>| Row::from_iter(fact.iter().map(|constant| lower::value(constant, &interner)));
                tables[index] = Arc::new(Table::from_rows(relation.columns.len(), relation.facts.iter().map(row)));
                first_rows[index] = tables[index].clone();
            }
        }
        let (indexes, ranked, rules) = Default::default();
        Self { program, tables, first_rows, interner, budget, workers, indexes, ranked, rules }
    }

    pub fn table(&self, relation: RelationId) -> &Table {
        &self.tables[relation.0]
    }

    /// Of the reasons for `row`, that with the lowest premises, then the first rule, then the first rows.
    ///
    /// # Panics
    /// If the row does not hold.
    pub fn reason(&mut self, relation: RelationId, row: &[Value]) -> Result<Reason, SolveError> {
        let (program, whole) = (self.program, Vec::from_iter(0..row.len()));
        if self.indexes.get(&self.first_rows[relation.0], &whole).contains(row) {
            let declared = program.relation(relation);
            let value = |constant| lower::value(constant, &self.interner);
            let stated = declared.facts.iter().position(|fact| fact.iter().map(value).eq(row.iter().copied()));
            return Ok(stated.map_or(Reason::Supplied, |fact| Reason::Fact(declared.fact_spans[fact])));
        }
        let stratum = &program.strata[program.relation(relation).stratum.expect("a row that was not given is derived")];
        if stratum.recursive && !self.ranked.contains_key(&relation) {
            self.rank(stratum)?;
        }
        let peers = if stratum.recursive { &stratum.relations[..] } else { &[] };

        let mut best: Option<(Option<Value>, Span, Vec<Condition<Value>>)> = None;
        let mut chosen = FxHashMap::default();
        for (justification, lowered) in &*self.rules(relation) {
            let meter = Arc::new(Meter::new(self.budget, self.interner.clone()));
            let mut machine = Machine::new(lowered, self.interner.clone(), meter.clone(), Mode::Plain);
            let instances = machine.extend(&lowered.rules[0], &[&Row::from_slice(row)]);
            if let Some(exhausted) = meter.exhausted() {
                let relation = program.relation(relation).name.clone();
                return Err(SolveError::OverBudget { relation, rows: instances.len(), exhausted });
            }
            let mut is_best = false;
            for instance in instances {
                let (height, conditions) = self.instantiate(&justification.conditions, &instance, peers, &mut chosen);
                let wins = best.as_ref().is_none_or(|(lowest, _, others)| {
                    height < *lowest || height == *lowest && is_best && self.precedes(&conditions, others)
                });
                if wins {
                    (best, is_best) = (Some((height, justification.span, conditions)), true);
                }
            }
            if best.as_ref().is_some_and(|(height, ..)| height.is_none()) {
                break;
            }
        }
        if stratum.merges.is_empty() {
            let (_, span, conditions) = best.expect("a derived row has a rule that gives it");
            return Ok(Reason::Rule(span, conditions));
        }
        // The row may be a join of several, or rest on rows that were replaced later.
        let own = self.choose(relation, &row.iter().copied().map(Some).collect(), stratum.recursive).0;
        Ok(match best.filter(|(height, ..)| height.is_none() || *height < own) {
            Some((_, span, conditions)) => Reason::Rule(span, conditions),
            None => Reason::Rule(program.relation(relation).span, Vec::new()),
        })
    }

    fn rank(&mut self, stratum: &hornbeam_datalog::plan::Stratum) -> Result<(), SolveError> {
        let mut tables = self.tables.clone();
        stratum.relations.iter().for_each(|id| tables[id.0] = self.first_rows[id.0].clone());
        let lowered = lower::stratum(stratum, &tables, &self.indexes, &self.interner);
        // Which rows are replaced, and when, depends on the order in which workers send them.
        let workers = if stratum.merges.is_empty() { self.workers } else { 1 };
        let mut evaluation = render::evaluate(lowered, &self.interner, self.budget, workers, Mode::Ranked);
        if let Some(exhausted) = evaluation.exhausted {
            return Err(SolveError::over_budget(self.program, stratum, &evaluation.costs, exhausted));
        }
        for (id, ranked) in stratum.relations.iter().zip(&mut evaluation.tables).filter(|_| !stratum.merges.is_empty())
        {
            *ranked = heights_of(&self.tables[id.0], ranked);
        }
        self.ranked.extend(stratum.relations.iter().copied().zip(evaluation.tables.into_iter().map(Arc::new)));
        Ok(())
    }

    fn rules(&mut self, relation: RelationId) -> Arc<[(Justification, lower::Stratum)]> {
        let lower = |justification: Justification| {
            let lowered = lower::stratum(&justification.plan, &self.tables, &self.indexes, &self.interner);
            (justification, lowered)
        };
        let plan = || self.program.justifications(relation).into_iter().map(lower).collect();
        self.rules.entry(relation).or_insert_with(plan).clone()
    }

    /// The conditions with the values of `instance`, and the greatest height of those that are rows of `peers`.
    fn instantiate(
        &mut self,
        conditions: &[Condition<usize>],
        instance: &[Value],
        peers: &[RelationId],
        chosen: &mut FxHashMap<(RelationId, Pattern), (Option<Value>, Pattern)>,
    ) -> (Option<Value>, Vec<Condition<Value>>) {
        let pattern = |terms: &[Option<usize>]| Pattern::from_iter(terms.iter().map(|term| Some(instance[(*term)?])));
        let mut highest = None;
        let conditions = conditions.iter().map(|condition| match *condition {
            Condition::Row { relation, ref terms } => {
                let choose = |(_, pattern): &(_, Pattern)| self.choose(relation, pattern, peers.contains(&relation));
                let (height, terms) = chosen.entry((relation, pattern(terms))).or_insert_with_key(choose).clone();
                highest = highest.max(height);
                Condition::Row { relation, terms }
            }
            Condition::NoRow { relation, ref terms } => Condition::NoRow { relation, terms: pattern(terms) },
            Condition::Test { test, terms, negated, primitive } => {
                Condition::Test { test, terms: terms.map(|term| instance[term]), negated, primitive }
            }
            Condition::Aggregate { span, result, primitive } => {
                Condition::Aggregate { span, result: instance[result], primitive }
            }
        });
        let conditions = conditions.collect();
        (highest, conditions)
    }

    /// The lowest row that matches `pattern`, and its height if that matters.
    fn choose(&mut self, relation: RelationId, pattern: &Pattern, is_ranked: bool) -> (Option<Value>, Pattern) {
        let key = Vec::from_iter((0..pattern.len()).filter(|&column| pattern[column].is_some()));
        let index = match is_ranked {
            true => self.indexes.get(&self.ranked[&relation], &key),
            false if key.len() == pattern.len() => return (None, pattern.clone()),
            false => self.indexes.get(&self.tables[relation.0], &key),
        };
        let ((len, values), arity) = (index.rows(&Vec::from_iter(pattern.iter().flatten().copied())), pattern.len());
        let whole = |position: usize| {
            let mut rest = values[position * index.rest()..][..index.rest()].iter().copied();
            let mut row = Row::from_iter(pattern.iter().filter_map(|known| known.or_else(|| rest.next())));
            row.extend(rest);
            row
        };
        let columns = &self.program.relation(relation).columns;
        let lowest = (0..len).map(whole).min_by(|left, right| {
            let by_rows = || compare_rows(self.program, &self.interner, columns, left, right);
            left.get(arity).cmp(&right.get(arity)).then_with(by_rows)
        });
        let row = lowest.expect("an instance's atoms hold");
        (row.get(arity).copied(), row[..arity].iter().copied().map(Some).collect())
    }

    /// Orders two instances of one rule by their rows.
    fn precedes(&self, left: &[Condition<Value>], right: &[Condition<Value>]) -> bool {
        let orders = left.iter().zip(right).filter_map(|pair| {
            let (Condition::Row { relation, terms: left }, Condition::Row { terms: right, .. }) = pair else {
                return None;
            };
            let [left, right] = [left, right].map(|terms| Row::from_iter(terms.iter().flatten().copied()));
            Some(compare_rows(self.program, &self.interner, &self.program.relation(*relation).columns, &left, &right))
        });
        orders.into_iter().find(|order| order.is_ne()).is_some_and(Ordering::is_lt)
    }
}

/// The rows of `table`, each with its height in `ranked`. Only rules that are not monotone leave a row without one.
fn heights_of(table: &Table, ranked: &Table) -> Table {
    let heights = FxHashMap::from_iter(ranked.rows().map(|row| (&row[..table.arity()], row[table.arity()])));
    let with_height = |row: &[Value]| [row, &[heights.get(row).copied().unwrap_or(Value::MAX)]].concat();
    Table::from_rows(table.arity() + 1, table.rows().map(with_height))
}

/// An order that is the same in every run, which that of interned values is not. Extracted entities are numbered by
/// their place in the project.
pub fn compare_rows(
    program: &Program,
    interner: &Interner,
    columns: &[Column],
    left: &[Value],
    right: &[Value],
) -> Ordering {
    let mut values = columns.iter().zip(left.iter().zip(right));
    let Some((column, (&left, &right))) = values.find(|(_, (left, right))| left != right) else {
        return Ordering::Equal;
    };
    match column.primitive {
        Primitive::Number => functors::compare_numbers(left, right),
        Primitive::Symbol => functors::compare_symbols(interner, left, right),
        Primitive::Entity => compare_entities(interner, left, right),
        Primitive::Record => match (interner.unpack(left), interner.unpack(right)) {
            (Some(left), Some(right)) => {
                compare_rows(program, interner, program.fields(&column.type_name), left, right)
            }
            (left, right) => left.is_some().cmp(&right.is_some()),
        },
    }
}

fn compare_entities(interner: &Interner, left: Value, right: Value) -> Ordering {
    match (interner.child_parts(left), interner.child_parts(right)) {
        (Some(left), Some(right)) => compare_entities(interner, left.0, right.0).then(left.1.cmp(right.1)),
        _ => left.cmp(&right),
    }
}
