//! Cuts an ordered body into rules in which the relations of the stratum meet two at a time.
//!
//! A new row of a recursive atom late in a body must find the bindings that lead to it. An intermediate relation
//! keeps those bindings, so that the steps before the atom are not run again in every round.

use rustc_hash::FxHashMap;

use super::order::order;
use crate::clause::{Atom, Clause, Literal, Term, Variables};
use crate::plan::{Access, Operand, Rule, Step, Stratum, Table, Test, Variable};
use crate::{RelationId, Span};

pub fn add_rules(stratum: &mut Stratum, clause: &Clause, ordered: Vec<Step>) {
    let row: Vec<Operand> = clause.head.terms.iter().flatten().map(|term| term.operand.clone()).collect();
    let mut steps = Vec::new();
    for (index, step) in ordered.iter().enumerate() {
        match step {
            Step::Join { table, columns } if index > 0 && stratum.derives(*table) => {
                let later = read_by(&ordered[index + 1..], &row);
                if !matches!(steps[..], [Step::Join { table, .. }] if stratum.derives(table)) {
                    let live = steps.iter().flat_map(Step::binds);
                    let live: Vec<_> =
                        live.filter(|bound| later.contains(bound) || step.reads().contains(bound)).collect();
                    let table = intermediate(stratum, steps, &live, clause.span);
                    steps = vec![Step::Join { table, columns: live.into_iter().map(Access::Bind).collect() }];
                }
                steps.push(second_join(stratum, *table, columns, &later, clause.span));
            }
            // A mere test for a row would otherwise run the rest of the body once for each.
            Step::Join { table, columns }
                if stratum.derives(*table)
                    && ordered.len() > 1
                    && !columns.is_empty()
                    && read_by(&ordered[1..], &row).is_disjoint(&step.binds().into_iter().collect()) =>
            {
                let table = intermediate(stratum, vec![step.clone()], &[], clause.span);
                steps.push(Step::Join { table, columns: Vec::new() });
            }
            _ => steps.push(step.clone()),
        }
    }
    stratum.rules.push(rule(Table::Declared(clause.head.relation), row, steps, clause.span));
}

/// A plan over complete relations, whose one rule takes the values of `given` from the first intermediate table and
/// gives the clause's head to the second.
pub fn starting_from(given: Vec<Option<Term>>, clause: &mut Clause) -> Stratum {
    /// The planner takes it for recursive, and so starts from it.
    const GIVEN: RelationId = RelationId(usize::MAX);
    let row = Vec::from_iter(clause.head.terms.iter().flatten().map(|term| term.operand.clone()));
    let intermediates = vec![given.len(), row.len()];
    clause.body.insert(0, Literal::Atom(Atom { relation: GIVEN, terms: given, span: clause.span }));
    clause.order = None;
    let mut steps = order(clause, &[GIVEN], &mut Vec::new());
    let Some(Step::Join { table, .. }) = steps.first_mut() else { unreachable!("a recursive atom goes first") };
    *table = Table::Intermediate(0);
    Stratum { intermediates, rules: vec![rule(Table::Intermediate(1), row, steps, clause.span)], ..Stratum::default() }
}

fn read_by(steps: &[Step], row: &[Operand]) -> Variables {
    steps.iter().flat_map(Step::reads).chain(row.iter().filter_map(Operand::variable)).collect()
}

/// A join that can run from either side. A selection on the table gets a relation of its own, and so does a mere
/// test for a row, which would otherwise succeed once for each.
fn second_join(stratum: &mut Stratum, table: Table, columns: &[Access], later: &Variables, span: Span) -> Step {
    let mut kept: Vec<Access> = Vec::new();
    let mut places = Vec::new();
    let mut tests = Vec::new();
    for (place, access) in columns.iter().enumerate() {
        let mut require = |value| {
            let operands = [Operand::Variable(Variable(place)), value];
            tests.push(Step::Test { test: Test::Equal, operands, negated: false });
        };
        match (access, kept.iter().position(|earlier| earlier == access)) {
            (Access::Key(constant @ Operand::Constant(_)), _) => require(constant.clone()),
            (Access::Key(_), Some(earlier)) => require(Operand::Variable(places[earlier])),
            (Access::Bind(variable), _) if !later.contains(variable) => {}
            (Access::Ignore, _) => {}
            _ => {
                kept.push(access.clone());
                places.push(Variable(place));
            }
        }
    }
    let only_tests = kept.len() < columns.len() && kept.iter().all(|access| matches!(access, Access::Key(_)));
    if tests.is_empty() && !only_tests {
        return Step::Join { table, columns: columns.to_vec() };
    }
    let scan = Step::Join { table, columns: (0..columns.len()).map(Variable).map(Access::Bind).collect() };
    tests.insert(0, scan);
    Step::Join { table: intermediate(stratum, tests, &places, span), columns: kept }
}

/// The relation that holds `columns` of the bindings that `steps` give. Rules that start alike share one.
fn intermediate(stratum: &mut Stratum, steps: Vec<Step>, columns: &[Variable], span: Span) -> Table {
    let table = Table::Intermediate(stratum.intermediates.len());
    let new = rule(table, columns.iter().copied().map(Operand::Variable).collect(), steps, span);
    let mut intermediates = stratum.rules.iter().filter(|rule| matches!(rule.head, Table::Intermediate(_)));
    if let Some(same) = intermediates.find(|rule| rule.row == new.row && rule.steps == new.steps) {
        return same.head;
    }
    stratum.intermediates.push(columns.len());
    stratum.rules.push(new);
    table
}

fn rule(head: Table, mut row: Vec<Operand>, mut steps: Vec<Step>, span: Span) -> Rule {
    let mut numbers = Numbering::default();
    numbers.steps(&mut steps, &mut row);
    Rule { head, row, steps, variables: numbers.0.len(), span }
}

/// Numbers variables in the order that they are bound, leaving out the columns that nothing reads.
#[derive(Default)]
struct Numbering(FxHashMap<Variable, Variable>);

impl Numbering {
    fn variable(&mut self, variable: &mut Variable) {
        let next = Variable(self.0.len());
        *variable = *self.0.entry(*variable).or_insert(next);
    }

    fn operands<'a>(&mut self, operands: impl IntoIterator<Item = &'a mut Operand>) {
        for operand in operands {
            if let Operand::Variable(variable) = operand {
                self.variable(variable);
            }
        }
    }

    fn steps(&mut self, steps: &mut [Step], results: &mut [Operand]) {
        let read = read_by(steps, results);
        for step in steps {
            match step {
                Step::Join { columns, .. } => {
                    for access in columns {
                        match access {
                            Access::Key(operand) => self.operands([operand]),
                            Access::Bind(variable) if read.contains(variable) => self.variable(variable),
                            _ => *access = Access::Ignore,
                        }
                    }
                }
                Step::Exists { key, .. } => self.operands(key.iter_mut().flatten()),
                Step::Test { operands, .. } => self.operands(operands),
                Step::Compute { result, operands, .. } | Step::Range { result, operands } => {
                    self.operands(operands);
                    self.variable(result);
                }
                Step::Destructure { value, parts, .. } => {
                    self.operands([value]);
                    parts.iter_mut().for_each(|part| self.variable(part));
                }
                Step::Aggregate { result, target, group, steps, .. } => {
                    group.iter_mut().for_each(|variable| self.variable(variable));
                    self.steps(steps, std::slice::from_mut(target));
                    self.variable(result);
                }
            }
        }
        self.operands(results);
    }
}
