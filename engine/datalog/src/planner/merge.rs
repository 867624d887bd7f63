//! Plans how rows replace each other, through lattices and subsumption.

use super::split::starting_from;
use crate::clause::{Clause, Literal, Term, Variables, atoms};
use crate::diagnostic::unless_errors;
use crate::plan::{Merge, Subsumption};
use crate::{Diagnostic, Program, RelationId};

/// The merges of a stratum, given its relations and the clauses that subsume.
pub fn plan(program: &Program, stratum: &[RelationId], subsumptions: &[Clause]) -> Vec<(RelationId, Merge)> {
    let merge = |&id: &RelationId| {
        let relation = program.relation(id);
        if !relation.lattices.is_empty() {
            return Some((id, Merge::Lattices(relation.lattices.clone())));
        }
        let own = Vec::from_iter(subsumptions.iter().filter(|clause| clause.head.relation == id));
        let agrees = |column: usize, clause: &Clause| match compared(clause).map(|terms| terms[column].as_ref()) {
            [Some(lesser), Some(greater)] => lesser.operand == greater.operand,
            _ => false,
        };
        let key = (0..relation.columns.len()).filter(|&column| own.iter().all(|clause| agrees(column, clause)));
        let tests = own.iter().map(|&clause| test(clause.clone(), stratum)).collect();
        (!own.is_empty()).then(|| (id, Merge::Subsumption { key: key.collect(), tests }))
    };
    stratum.iter().filter_map(merge).collect()
}

fn compared(clause: &Clause) -> [&[Option<Term>]; 2] {
    let [Literal::Atom(lesser), Literal::Atom(greater), ..] = &clause.body[..] else {
        unreachable!("a subsumption starts with its two atoms")
    };
    [&lesser.terms, &greater.terms]
}

fn test(mut clause: Clause, stratum: &[RelationId]) -> Subsumption {
    let pair = compared(&clause).concat();
    clause.body.drain(..2);
    clause.head.terms.clear();
    let is_early = atoms(&clause.body).iter().all(|(atom, _)| !stratum.contains(&atom.relation));
    Subsumption { plan: starting_from(pair, &mut clause), is_early }
}

/// Refuses to keep, in an ordinary column, the values that a lattice passes through. Which those are depends on the
/// order of evaluation.
pub fn check_growing_values(program: &Program, clauses: &[Clause]) -> Result<(), Vec<Diagnostic>> {
    let check = |clause: &Clause| {
        let head = program.relation(clause.head.relation);
        let is_growing = |id| program.relation(id).stratum == head.stratum && !program.relation(id).lattices.is_empty();
        let (growing, _) = atoms(&clause.body).into_iter().find(|(atom, _)| is_growing(atom.relation))?;
        let settled = program.grounded_without_lattices(&clause.body, Variables::new(), is_growing);
        let is_ordinary = |column: usize| head.lattices.iter().all(|(other, _)| *other != column);
        let mut terms = clause.head.terms.iter().flatten().enumerate();
        let (_, term) = terms.find(|&(column, term)| is_ordinary(column) && !term.is_known(&settled))?;
        let name = &program.relation(growing.relation).name;
        let message = format!("this column would keep a value of `{name}` that may still rise");
        let help = format!("give the column a lattice too, or keep `{name}` from depending on `{}`", head.name);
        Some(Diagnostic::error(term.span, message).with_label(growing.span, "it is read here").with_help(help))
    };
    unless_errors((), clauses.iter().filter_map(check).collect())
}
