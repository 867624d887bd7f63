//! Turns the clauses of a stratum into rules whose steps are in the order of evaluation.

mod demand;
mod justify;
mod order;
mod split;

pub use justify::{Condition, Justification};

use xxhash_rust::xxh3::xxh3_128;

use crate::clause::{Atom, Clause, Literal, Term, atoms};
use crate::plan::{Constant, Functor, Operand, Stratum, Test};
use crate::stratify::stratify;
use crate::{Diagnostic, Program, RelationId};

/// Gives a program its rules.
pub fn plan(program: &mut Program, clauses: Vec<Clause>) -> Result<(), Vec<Diagnostic>> {
    let strata = stratify(&program.relations, &clauses)?;
    program.relations.iter_mut().for_each(|relation| relation.stratum = None);
    for (number, relations) in strata.iter().enumerate() {
        relations.iter().for_each(|relation| program.relations[relation.0].stratum = Some(number));
    }
    let mut own_clauses = vec![Vec::new(); strata.len()];
    for clause in &clauses {
        let number = program.relation(clause.head.relation).stratum.expect("a rule's head is in a stratum");
        own_clauses[number].push(clause.clone());
    }
    strata.into_iter().zip(own_clauses).for_each(|(relations, clauses)| add_stratum(program, relations, clauses));
    program.clauses = clauses;
    Ok(())
}

/// Adds the stratum of `relations` to the program, after those that it reads.
fn add_stratum(program: &mut Program, relations: Vec<RelationId>, mut clauses: Vec<Clause>) {
    for clause in &mut clauses {
        inline_single_facts(program, clause);
        remove_equalities(clause);
    }
    let used = clauses.iter().flat_map(|clause| atoms(&clause.body)).map(|(atom, _)| atom.relation);
    let (own, mut reads): (Vec<_>, Vec<_>) = used.partition(|relation| relations.contains(relation));
    reads.sort();
    reads.dedup();
    let mut stratum = Stratum {
        relations,
        intermediates: Vec::new(),
        reads,
        recursive: !own.is_empty(),
        rules: Vec::new(),
        fingerprint: 0,
    };
    for clause in &clauses {
        let steps = order::order(clause, &stratum.relations, &mut program.warnings);
        split::add_rules(&mut stratum, clause, steps);
    }
    stratum.fingerprint = fingerprint(program, &stratum);
    program.strata.push(stratum);
}

/// Hashes the plan as text, which has no places and no numbers of relations, and is the same on every machine.
fn fingerprint(program: &Program, stratum: &Stratum) -> u128 {
    let mut text = String::new();
    for id in stratum.uses() {
        let relation = program.relation(id);
        let has_first_rows = stratum.relations.contains(&id).then(|| relation.has_first_rows());
        text += &format!("{} {} {has_first_rows:?}\n", relation.name, relation.columns.len());
    }
    text.extend(stratum.rules.iter().map(|rule| program.explain(rule)));
    xxh3_128(text.as_bytes())
}

/// Turns an atom that can match only one fact, such as a named limit, into equalities. As a join it would share no
/// variable with the rest, and so would come last, with the tests that need it.
fn inline_single_facts(program: &Program, clause: &mut Clause) {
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
