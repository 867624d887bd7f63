//! Checks a rule of the form `lesser <= greater :- body`.

use super::Declarations;
use crate::Diagnostic;
use crate::clause::{Clause, Literal};
use crate::components::Scope;
use crate::syntax::tree::{self, Condition, ExpressionKind};

pub fn clause(
    declarations: &Declarations,
    scope: &Scope,
    atoms: [&tree::Atom; 2],
    body: &[tree::Literal],
    rule: &tree::Rule,
) -> Result<Clause, Vec<Diagnostic>> {
    let mut lesser = atoms[0].clone();
    for (column, argument) in lesser.arguments.iter_mut().enumerate() {
        if matches!(argument.kind, ExpressionKind::Wildcard) {
            // A head has no `_`, and no written name has a space.
            argument.kind = ExpressionKind::Variable(format!("column {column}"));
        }
    }
    let literal = |atom| tree::Literal { negated: false, condition: Condition::Atom(atom) };
    let body = [&[literal(lesser.clone()), literal(atoms[1].clone())], body].concat();
    let mut clause = declarations.clause(scope, &lesser, &body, rule)?;
    // Nested expressions have been put before the atoms that hold them.
    for (place, written) in atoms.into_iter().enumerate() {
        let is_written = |literal: &Literal| matches!(literal, Literal::Atom(atom) if atom.span == written.span);
        let found = clause.body.iter().position(is_written).expect("each atom is in the body");
        clause.body[place..=found].rotate_right(1);
    }
    let relation = declarations.program.relation(clause.head.relation);
    let problem = match &clause.body[1] {
        Literal::Atom(greater) if greater.relation != clause.head.relation => "must compare two rows of one relation",
        _ if relation.columns.is_empty() => "needs a relation with columns",
        _ if !relation.lattices.is_empty() => "cannot be used on a relation with a lattice",
        _ => return Ok(Clause { subsumes: true, order: None, ..clause }),
    };
    Err(vec![Diagnostic::error(atoms[0].span.to(atoms[1].span), format!("a subsumption {problem}"))])
}
