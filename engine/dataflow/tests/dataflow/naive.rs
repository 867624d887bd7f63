//! A small rule language over numbers, its text, and an evaluator that shares nothing with the compiler.

use std::fmt::{self, Display, Formatter};

use crate::Numbers;

/// Sums are taken modulo this, so that every program converges.
pub const DOMAIN: usize = 5;

/// The value of each variable, by its number.
type Binding = Vec<Option<i32>>;

#[derive(Clone, Copy)]
pub enum Term {
    Variable(usize),
    Number(i32),
    Wildcard,
}

pub struct Atom {
    pub relation: usize,
    pub terms: Vec<Term>,
}

pub enum Literal {
    Holds(Atom),
    Lacks(Atom),
    Compare(Term, &'static str, Term),
    Sum(usize, Term, Term),
    Aggregate { result: usize, fold: &'static str, target: Term, atom: Atom },
}

/// Its body is in an order that binds each variable before it is read.
pub struct Rule {
    pub head: Atom,
    pub body: Vec<Literal>,
    pub variables: usize,
}

impl Term {
    fn value(self, binding: &Binding) -> i32 {
        match self {
            Self::Variable(variable) => binding[variable].expect("the variable is bound"),
            Self::Number(number) => number,
            Self::Wildcard => unreachable!("only atoms have wildcards"),
        }
    }
}

impl Atom {
    fn matches(&self, binding: &Binding, tables: &[Numbers]) -> Vec<Binding> {
        let unify = |row: &Vec<i32>| {
            let mut binding = binding.clone();
            let fits = self.terms.iter().zip(row).all(|(term, &value)| match *term {
                Term::Variable(variable) => *binding[variable].get_or_insert(value) == value,
                Term::Number(number) => number == value,
                Term::Wildcard => true,
            });
            fits.then_some(binding)
        };
        tables[self.relation].iter().filter_map(unify).collect()
    }
}

impl Literal {
    fn extend(&self, mut binding: Binding, tables: &[Numbers]) -> Vec<Binding> {
        let passes = match self {
            Self::Holds(atom) => return atom.matches(&binding, tables),
            Self::Lacks(atom) => atom.matches(&binding, tables).is_empty(),
            Self::Compare(left, "<=", right) => left.value(&binding) <= right.value(&binding),
            Self::Compare(left, "=", right) => left.value(&binding) == right.value(&binding),
            Self::Compare(left, _, right) => left.value(&binding) != right.value(&binding),
            Self::Sum(result, left, right) => {
                binding[*result] = Some((left.value(&binding) + right.value(&binding)) % DOMAIN as i32);
                true
            }
            Self::Aggregate { result, fold, target, atom } => {
                let values = atom.matches(&binding, tables).into_iter().map(|inner| target.value(&inner));
                binding[*result] = match *fold {
                    "count" => Some(values.count() as i32),
                    "sum" => Some(values.sum()),
                    "min" => values.min(),
                    _ => values.max(),
                };
                binding[*result].is_some()
            }
        };
        if passes { vec![binding] } else { Vec::new() }
    }
}

/// Applies every rule to everything until nothing changes.
pub fn saturate(rules: &[Rule], tables: &mut [Numbers]) {
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for rule in rules {
            let mut bindings = vec![vec![None; rule.variables]];
            for literal in &rule.body {
                bindings = bindings.into_iter().flat_map(|binding| literal.extend(binding, tables)).collect();
                bindings.sort();
                bindings.dedup();
            }
            for binding in bindings {
                let row = rule.head.terms.iter().map(|term| term.value(&binding)).collect();
                changed |= tables[rule.head.relation].insert(row);
            }
        }
    }
}

impl Display for Term {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Variable(variable) => write!(out, "v{variable}"),
            Self::Number(number) => write!(out, "{number}"),
            Self::Wildcard => write!(out, "_"),
        }
    }
}

impl Display for Atom {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        write!(out, "r{}({})", self.relation, self.terms.iter().map(Term::to_string).collect::<Vec<_>>().join(", "))
    }
}

impl Display for Literal {
    fn fmt(&self, out: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Holds(atom) => write!(out, "{atom}"),
            Self::Lacks(atom) => write!(out, "!{atom}"),
            Self::Compare(left, operator, right) => write!(out, "{left} {operator} {right}"),
            Self::Sum(result, left, right) => write!(out, "v{result} = ({left} + {right}) % {DOMAIN}"),
            Self::Aggregate { result, fold: "count", atom, .. } => write!(out, "v{result} = count : {{ {atom} }}"),
            Self::Aggregate { result, fold, target, atom } => write!(out, "v{result} = {fold} {target} : {{ {atom} }}"),
        }
    }
}
