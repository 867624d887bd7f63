//! A rule with one head and no alternatives or nested expressions: the form that is checked and planned.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::plan::{Fold, Functor, Operand, Test, Variable};
use crate::{Primitive, RelationId, Span};

pub type Variables = BTreeSet<Variable>;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Clause {
    pub head: Atom,
    pub body: Vec<Literal>,
    pub variables: Vec<VariableInfo>,
    /// The positive atoms in the order that `.plan` gives, counted from 0.
    pub order: Option<Vec<usize>>,
    /// Whether the head is removed, and not derived. The body then starts with the head, and the atom that subsumes it.
    pub subsumes: bool,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct VariableInfo {
    /// The value of a nested expression has no name.
    pub name: Option<String>,
    pub span: Span,
    pub primitive: Option<Primitive>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Term {
    pub operand: Operand,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Atom {
    pub relation: RelationId,
    /// Nothing stands for `_`.
    pub terms: Vec<Option<Term>>,
    pub span: Span,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Literal {
    Atom(Atom),
    Negated(Atom),
    /// An equality that is not negated also binds either side to the other.
    Test {
        test: Test,
        terms: [Term; 2],
        negated: bool,
    },
    /// A constructor also binds its operands to the parts of its result.
    Apply {
        result: Term,
        functor: Functor,
        terms: Vec<Term>,
    },
    Range {
        result: Term,
        terms: Vec<Term>,
    },
    Aggregate(Aggregate),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Aggregate {
    pub result: Term,
    pub fold: Fold,
    pub target: Term,
    /// The variables that the enclosing body binds.
    pub group: Variables,
    pub body: Vec<Literal>,
}

pub fn variables_of<'a>(terms: impl IntoIterator<Item = &'a Term>) -> Variables {
    terms.into_iter().filter_map(|term| term.operand.variable()).collect()
}

impl Term {
    pub fn is_known(&self, bound: &Variables) -> bool {
        self.operand.variable().is_none_or(|variable| bound.contains(&variable))
    }
}

impl Atom {
    pub fn variables(&self) -> Variables {
        variables_of(self.terms.iter().flatten())
    }
}

impl Literal {
    /// The variables that it shares with the body it is in. All are bound once it has been evaluated.
    pub fn variables(&self) -> Variables {
        match self {
            Self::Atom(atom) | Self::Negated(atom) => atom.variables(),
            Self::Test { terms, .. } => variables_of(terms),
            Self::Apply { result, terms, .. } | Self::Range { result, terms } => {
                variables_of(terms.iter().chain([result]))
            }
            Self::Aggregate(aggregate) => &aggregate.group | &variables_of([&aggregate.result]),
        }
    }

    /// Whether it can be evaluated with only `bound` known.
    pub fn is_ready(&self, bound: &Variables) -> bool {
        let all_known = |terms: &[Term]| terms.iter().all(|term| term.is_known(bound));
        match self {
            Self::Atom(_) => true,
            Self::Negated(atom) => atom.variables().is_subset(bound),
            Self::Test { test: Test::Equal, terms, negated: false } => terms.iter().any(|term| term.is_known(bound)),
            Self::Test { terms, .. } => all_known(terms),
            Self::Apply { result, functor: Functor::Construct(_) | Functor::Identity, terms } => {
                result.is_known(bound) || all_known(terms)
            }
            Self::Apply { terms, .. } | Self::Range { terms, .. } => all_known(terms),
            Self::Aggregate(aggregate) => aggregate.group.is_subset(bound),
        }
    }

    /// Visits every term, inside aggregates too.
    pub fn visit_terms(&mut self, visit: &mut impl FnMut(&mut Term)) {
        match self {
            Self::Atom(atom) | Self::Negated(atom) => atom.terms.iter_mut().flatten().for_each(visit),
            Self::Test { terms, .. } => terms.iter_mut().for_each(visit),
            Self::Apply { result, terms, .. } | Self::Range { result, terms } => {
                terms.iter_mut().chain([result]).for_each(visit);
            }
            Self::Aggregate(aggregate) => {
                visit(&mut aggregate.result);
                visit(&mut aggregate.target);
                aggregate.body.iter_mut().for_each(|literal| literal.visit_terms(visit));
            }
        }
    }

    /// Visits every atom, inside aggregates too.
    pub fn visit_atoms(&mut self, visit: &mut impl FnMut(&mut Atom)) {
        match self {
            Self::Atom(atom) | Self::Negated(atom) => visit(atom),
            Self::Aggregate(aggregate) => aggregate.body.iter_mut().for_each(|literal| literal.visit_atoms(visit)),
            Self::Test { .. } | Self::Apply { .. } | Self::Range { .. } => {}
        }
    }

    /// Replaces variables, inside aggregates too.
    pub fn substitute(&mut self, replacement: &impl Fn(Variable) -> Operand) {
        self.visit_terms(&mut |term| {
            if let Some(variable) = term.operand.variable() {
                term.operand = replacement(variable);
            }
        });
        self.substitute_groups(replacement);
    }

    fn substitute_groups(&mut self, replacement: &impl Fn(Variable) -> Operand) {
        if let Self::Aggregate(aggregate) = self {
            aggregate.group = aggregate.group.iter().filter_map(|&variable| replacement(variable).variable()).collect();
            aggregate.body.iter_mut().for_each(|literal| literal.substitute_groups(replacement));
        }
    }
}

/// The variables that `body` binds, with those that are `bound` before it.
pub fn grounded<'a>(body: impl Iterator<Item = &'a Literal> + Clone, mut bound: Variables) -> Variables {
    loop {
        let before = bound.len();
        for literal in body.clone() {
            if literal.is_ready(&bound) {
                bound.extend(literal.variables());
            }
        }
        if bound.len() == before {
            return bound;
        }
    }
}

/// How a body uses a relation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Positive,
    Negated,
    Aggregated,
}

pub fn atoms(body: &[Literal]) -> Vec<(&Atom, Use)> {
    let mut found = Vec::new();
    for literal in body {
        match literal {
            Literal::Atom(atom) => found.push((atom, Use::Positive)),
            Literal::Negated(atom) => found.push((atom, Use::Negated)),
            Literal::Aggregate(aggregate) => {
                found.extend(atoms(&aggregate.body).into_iter().map(|(atom, _)| (atom, Use::Aggregated)));
            }
            _ => {}
        }
    }
    found
}
