//! Rewrites a clause so that more of what it joins on is seen before it is ordered.

use crate::Program;
use crate::clause::{Atom, Clause, Literal, Term};
use crate::plan::{Constant, Functor, Operand, Test};

/// Turns an atom that can match only one fact, such as a named limit, into equalities. As a join it would share no
/// variable with the rest, and so would come last, with the tests that need it.
pub fn inline_single_facts(program: &Program, clause: &mut Clause) {
    if clause.order.is_some() {
        return;
    }
    let equalities = |atom: &Atom| {
        let relation = program.relation(atom.relation);
        if relation.input || relation.stratum.is_some() {
            return None;
        }
        let pairs = |fact: &[Constant]| -> Vec<[Term; 2]> {
            let columns = atom.terms.iter().zip(fact).filter_map(|(term, value)| Some((term.clone()?, value.clone())));
            columns.map(|(term, value)| [Term { operand: Operand::Constant(value), span: term.span }, term]).collect()
        };
        let is_open = |[_, term]: &[Term; 2]| term.operand.variable().is_some();
        let may_hold =
            |pairs: &Vec<[Term; 2]>| pairs.iter().all(|pair| is_open(pair) || pair[0].operand == pair[1].operand);
        let mut matching = relation.facts.iter().map(|fact| pairs(fact)).filter(may_hold);
        let only = matching.next().filter(|_| matching.next().is_none())?;
        let open = only.into_iter().filter(is_open);
        Some(open.map(|terms| Literal::Test { test: Test::Equal, terms, negated: false }).collect())
    };
    let inline = |literal: Literal| match &literal {
        Literal::Atom(atom) => equalities(atom).unwrap_or_else(|| vec![literal]),
        _ => vec![literal],
    };
    clause.body = std::mem::take(&mut clause.body).into_iter().flat_map(inline).collect();
}

/// Replaces a variable with what it equals, so that equal columns are seen to join.
pub fn remove_equalities(clause: &mut Clause) {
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
