//! Plans rules backwards: from one row of the head to the instances of the body that give it.

use rustc_hash::FxHashMap;

use super::simplify::remove_equalities;
use super::split::starting_from;
use crate::clause::{Atom, Clause, Literal, Term};
use crate::plan::{Constant, Operand, Stratum, Test, Variable};
use crate::{Primitive, Program, RelationId, Span};

/// One alternative of one rule, over relations that are all complete.
#[derive(Clone, Debug)]
pub struct Justification {
    pub span: Span,
    /// Its only rule takes a row of the head from the first intermediate table, and gives instances to the second.
    pub plan: Stratum,
    /// The body as written, with each term as a column of an instance.
    pub conditions: Vec<Condition<usize>>,
}

/// A part of a rule's body. A column that any value would satisfy has no term.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Condition<Term> {
    Row { relation: RelationId, terms: Vec<Option<Term>> },
    NoRow { relation: RelationId, terms: Vec<Option<Term>> },
    Test { test: Test, terms: [Term; 2], negated: bool, primitive: Primitive },
    Aggregate { span: Span, result: Term, primitive: Primitive },
}

impl Program {
    /// The ways in which rules give rows to `relation`, in the order in which they are written.
    pub fn justifications(&self, relation: RelationId) -> Vec<Justification> {
        self.clauses
            .iter()
            .filter(|clause| clause.head.relation == relation && !clause.subsumes)
            .cloned()
            .map(justify)
            .collect()
    }
}

fn justify(mut clause: Clause) -> Justification {
    remove_equalities(&mut clause);
    let (conditions, instance) = conditions(&clause);
    let given = std::mem::replace(&mut clause.head.terms, instance.into_iter().map(Some).collect());
    let plan = starting_from(given, &mut clause);
    Justification { span: clause.span, plan, conditions }
}

/// The conditions that are worth showing, and the terms that make up an instance of them.
fn conditions(clause: &Clause) -> (Vec<Condition<usize>>, Vec<Term>) {
    let uses = count_uses(clause);
    let mut instance = Vec::new();
    let mut column = |term: &Term| {
        instance.push(term.clone());
        instance.len() - 1
    };
    // Leaving out a variable that joins nothing keeps instances from multiplying.
    let matters = |term: &&Term| term.operand.variable().is_none_or(|variable| uses[&variable] > 1);
    let primitive = |term: &Term| match &term.operand {
        Operand::Variable(variable) => clause.variables[variable.0].primitive,
        Operand::Constant(Constant::Number(_)) => Some(Primitive::Number),
        Operand::Constant(Constant::Symbol(_)) => Some(Primitive::Symbol),
        Operand::Constant(Constant::Nil) => None,
    };
    let conditions = clause.body.iter().filter_map(|literal| match literal {
        Literal::Atom(atom) | Literal::Negated(atom) => {
            let relation = atom.relation;
            let terms = atom.terms.iter().map(|term| term.as_ref().filter(matters).map(&mut column)).collect();
            Some(match literal {
                Literal::Atom(_) => Condition::Row { relation, terms },
                _ => Condition::NoRow { relation, terms },
            })
        }
        Literal::Test { test: Test::Equal, negated: false, .. } | Literal::Apply { .. } | Literal::Range { .. } => None,
        Literal::Test { test, terms, negated } => {
            let primitive = primitive(&terms[0]).filter(|it| matches!(it, Primitive::Number | Primitive::Symbol))?;
            Some(Condition::Test {
                test: *test,
                terms: terms.each_ref().map(&mut column),
                negated: *negated,
                primitive,
            })
        }
        Literal::Aggregate(aggregate) => {
            let (span, primitive) = (aggregate.result.span, primitive(&aggregate.result)?);
            Some(Condition::Aggregate { span, result: column(&aggregate.result), primitive })
        }
    });
    (conditions.collect(), instance)
}

fn count_uses(clause: &Clause) -> FxHashMap<Variable, usize> {
    let in_atom = |atom: &Atom| Vec::from_iter(atom.terms.iter().flatten().filter_map(|term| term.operand.variable()));
    let in_body = clause.body.iter().flat_map(|literal| match literal {
        Literal::Atom(atom) => in_atom(atom),
        other => other.variables().into_iter().collect(),
    });
    let mut uses = FxHashMap::default();
    in_body.chain(in_atom(&clause.head)).for_each(|variable| *uses.entry(variable).or_default() += 1);
    uses
}
