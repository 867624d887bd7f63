//! Turns the clauses of a stratum into rules whose steps are in the order of evaluation.

mod order;
mod split;

use crate::clause::{Clause, Literal, atoms};
use crate::plan::{Functor, Operand, Stratum, Test};
use crate::{Diagnostic, RelationId};

pub fn plan_stratum(relations: Vec<RelationId>, clauses: &[Clause], warnings: &mut Vec<Diagnostic>) -> Stratum {
    let clauses: Vec<&Clause> = clauses.iter().filter(|clause| relations.contains(&clause.head.relation)).collect();
    let used = clauses.iter().flat_map(|clause| atoms(&clause.body)).map(|(atom, _)| atom.relation);
    let (own, mut reads): (Vec<_>, Vec<_>) = used.partition(|relation| relations.contains(relation));
    reads.sort();
    reads.dedup();
    let mut stratum =
        Stratum { relations, intermediates: Vec::new(), reads, recursive: !own.is_empty(), rules: Vec::new() };
    for clause in clauses {
        let mut clause = clause.clone();
        remove_equalities(&mut clause);
        let steps = order::order(&clause, &stratum.relations, warnings);
        split::add_rules(&mut stratum, &clause, steps);
    }
    stratum
}

/// Replaces a variable with what it equals, so that equal columns are seen to join.
fn remove_equalities(clause: &mut Clause) {
    let equality = |literal: &Literal| {
        let (left, right) = match literal {
            Literal::Test { test: Test::Equal, terms: [left, right], negated: false } => (left, right),
            Literal::Apply { result, functor: Functor::Identity, terms } => (result, &terms[0]),
            _ => return None,
        };
        let replace = |from: &Operand, to: &Operand| Some((from.variable()?, to.clone()));
        replace(&right.operand, &left.operand).or_else(|| replace(&left.operand, &right.operand))
    };
    while let Some((index, (from, to))) =
        clause.body.iter().enumerate().find_map(|(index, literal)| Some((index, equality(literal)?)))
    {
        clause.body.remove(index);
        let replacement = |variable| if variable == from { to.clone() } else { Operand::Variable(variable) };
        clause.body.iter_mut().for_each(|literal| literal.substitute(&replacement));
        for term in clause.head.terms.iter_mut().flatten().filter(|term| term.operand.variable() == Some(from)) {
            term.operand = to.clone();
        }
    }
}
