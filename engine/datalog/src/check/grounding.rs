//! Decides which variables belong to which aggregate, and checks that every variable is bound.
//!
//! A variable inside an aggregate is one of three things. If the body around it binds the variable, it is part of the
//! *group*. If that body only uses it, it is a *witness* of a minimum or maximum. Otherwise it is *local*.

use rustc_hash::FxHashMap;

use super::flatten::Casts;
use crate::Diagnostic;
use crate::clause::{Aggregate, Clause, Literal, VariableInfo, Variables, atoms, grounded, variables_of};
use crate::diagnostic::unless_errors;
use crate::plan::{Fold, Operand, Test, Variable};

pub fn ground(clause: &mut Clause, casts: &mut Casts) -> Result<(), Vec<Diagnostic>> {
    let mut grounder = Grounder { variables: &mut clause.variables, casts, errors: Vec::new() };
    grounder.scope(&mut clause.body, &Variables::new(), &clause.head.variables());
    unless_errors((), grounder.errors)?;
    check(clause)
}

pub fn check(clause: &Clause) -> Result<(), Vec<Diagnostic>> {
    unless_errors((), unbound(&clause.variables, &clause.body, Variables::new(), &clause.head.variables()))
}

struct Grounder<'a> {
    variables: &'a mut Vec<VariableInfo>,
    casts: &'a mut Casts,
    errors: Vec<Diagnostic>,
}

/// Every variable in the aggregate's target and body, at any depth.
fn mentioned(aggregate: &mut Aggregate) -> Variables {
    let mut found = variables_of([&aggregate.target]);
    for literal in &mut aggregate.body {
        literal.visit_terms(&mut |term| found.extend(term.operand.variable()));
    }
    found
}

/// The variables that the target is computed from and that the aggregate's atoms range over. As in Soufflé, they hide
/// outer variables of the same name.
fn folded(aggregate: &Aggregate, variables: &[VariableInfo]) -> Variables {
    let mut found = variables_of([&aggregate.target]);
    for literal in aggregate.body.iter().rev() {
        if let Literal::Apply { result, terms, .. } = literal
            && result
                .operand
                .variable()
                .is_some_and(|result| found.contains(&result) && variables[result.0].name.is_none())
        {
            found.extend(variables_of(terms));
        }
    }
    &found & &atoms(&aggregate.body).iter().flat_map(|(atom, _)| atom.variables()).collect()
}

impl Grounder<'_> {
    /// Scopes the aggregates of a body that is entered with `given` bound and must bind `results`.
    fn scope(&mut self, body: &mut Vec<Literal>, given: &Variables, results: &Variables) {
        let mut outside: Variables = body.iter().flat_map(Literal::variables).collect();
        outside.extend(given.iter().chain(results));
        let mut pending = Vec::new();
        for (index, literal) in body.iter_mut().enumerate() {
            if let Literal::Aggregate(aggregate) = literal {
                aggregate.group = &mentioned(aggregate) & &outside;
                pending.push(index);
            }
        }
        while !pending.is_empty() {
            let settled = body.iter().enumerate().filter(|(index, _)| !pending.contains(index));
            let bound = grounded(settled.map(|(_, literal)| literal), given.clone());
            // An aggregate whose group is bound goes first, since its result may be in another's group.
            let next = pending.iter().position(|&index| body[index].is_ready(&bound)).unwrap_or(0);
            let index = pending.remove(next);
            let others = body.iter().enumerate().filter(|(other, _)| *other != index).map(|(_, literal)| literal);
            let result =
                variables_of(if let Literal::Aggregate(found) = &body[index] { Some(&found.result) } else { None });
            let bound_afterwards = grounded(others, &bound | &result);
            if let Literal::Aggregate(aggregate) = &mut body[index] {
                let witnessing = self.settle(aggregate, &bound, &bound_afterwards);
                body.extend(witnessing);
            }
        }
    }

    /// Fixes the aggregate's group, and returns the literals that bind its witnesses.
    fn settle(&mut self, aggregate: &mut Aggregate, bound: &Variables, bound_afterwards: &Variables) -> Vec<Literal> {
        let shared = std::mem::take(&mut aggregate.group);
        let folded = folded(aggregate, self.variables);
        let group = &(&shared & bound_afterwards) - &folded;
        let witnesses = &shared - bound_afterwards;
        if let Some(circular) = group.difference(bound).next().map(|variable| &self.variables[variable.0]) {
            let message =
                format!("this aggregate needs `{}`, which needs its result", circular.name.as_deref().unwrap_or("_"));
            self.errors.push(Diagnostic::error(aggregate.result.span, message));
        }
        let mut direct = variables_of([&aggregate.target]);
        direct.extend(aggregate.body.iter().flat_map(Literal::variables));
        if !witnesses.is_subset(&direct) {
            self.errors.push(Diagnostic::unsupported(aggregate.result.span, "witnesses of nested aggregates"));
        }
        self.scope(&mut aggregate.body, &group, &variables_of([&aggregate.target]));

        let mut witnessing = Vec::new();
        if !witnesses.is_empty() && aggregate.fold != Fold::Sum {
            let mut copy = aggregate.clone();
            self.rename_all_but(&mut copy, &(&group | &witnesses));
            witnessing = copy.body;
            witnessing.push(Literal::Test { test: Test::Equal, terms: [copy.target, copy.result], negated: false });
        }
        self.rename_all_but(aggregate, &group);
        aggregate.group = group;
        witnessing
    }

    fn rename_all_but(&mut self, aggregate: &mut Aggregate, kept: &Variables) {
        let mut renamed = FxHashMap::default();
        for &variable in mentioned(aggregate).difference(kept) {
            let fresh = Variable(self.variables.len());
            self.variables.push(self.variables[variable.0].clone());
            if let Some(&cast) = self.casts.get(&variable) {
                self.casts.insert(fresh, cast);
            }
            renamed.insert(variable, fresh);
        }
        let replacement = |variable| Operand::Variable(renamed.get(&variable).copied().unwrap_or(variable));
        aggregate.body.iter_mut().for_each(|literal| literal.substitute(&replacement));
        if let Some(target) = aggregate.target.operand.variable() {
            aggregate.target.operand = replacement(target);
        }
    }
}

fn unbound(variables: &[VariableInfo], body: &[Literal], given: Variables, results: &Variables) -> Vec<Diagnostic> {
    let mut errors = Vec::new();
    let bound = grounded(body.iter(), given);
    let mut used: Variables = body.iter().flat_map(Literal::variables).collect();
    used.extend(results);
    // An expression is unbound only if a variable in it is, which is the better thing to report.
    for variable in used.difference(&bound) {
        let VariableInfo { name: Some(name), span, .. } = &variables[variable.0] else { continue };
        let names = bound.iter().filter_map(|other| variables[other.0].name.as_deref());
        let error = Diagnostic::error(*span, format!("variable `{name}` is not bound"))
            .with_help("bind it in a positive atom, or with `=` to something that is bound");
        errors.push(if name.len() > 2 { error.with_suggestion(name, names) } else { error });
    }
    for literal in body {
        if let Literal::Aggregate(aggregate) = literal {
            errors.extend(unbound(
                variables,
                &aggregate.body,
                aggregate.group.clone(),
                &variables_of([&aggregate.target]),
            ));
        }
    }
    errors
}
