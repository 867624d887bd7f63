//! Checks the declarations of lattices, and spells out what an atom asks of a lattice's column.
//!
//! A value that is known otherwise must be at most the row's. A variable that only such columns bind is their greatest
//! lower bound, which must not be the bottom.

use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::types::{TypeId, Types};
use crate::clause::{Clause, Literal, Term, VariableInfo, Variables};
use crate::components::{Scope, declared_twice};
use crate::diagnostic::unless_errors;
use crate::plan::{Constant, Functor, Lattice, Lub, Operand, Test, Variable};
use crate::syntax::tree::{LatticeDeclaration, Name};
use crate::{Diagnostic, Primitive, Program, Span};

pub fn declare(
    declarations: &[(Rc<Scope>, &LatticeDeclaration)],
    types: &Types,
) -> Result<FxHashMap<TypeId, (Lattice, Span)>, Vec<Diagnostic>> {
    let mut lattices = FxHashMap::default();
    let mut add = |scope, LatticeDeclaration { type_name, lattice }: &LatticeDeclaration| {
        let id = types.resolve(scope, type_name)?;
        check_type(lattice, type_name, types.primitive(id))?;
        match lattices.insert(id, (lattice.clone(), type_name.span)) {
            // Each instance of a component repeats what it declares for a type outside it.
            Some((_, first)) if first != type_name.span => Err(declared_twice("lattice", type_name, first)),
            _ => Ok(()),
        }
    };
    let errors = declarations.iter().filter_map(|(scope, declaration)| add(scope, declaration).err()).collect();
    unless_errors(lattices, errors)
}

fn check_type(lattice: &Lattice, name: &Name, primitive: Primitive) -> Result<(), Diagnostic> {
    let fits = |constant: &Constant| match constant {
        Constant::Number(_) => primitive == Primitive::Number,
        Constant::Symbol(_) => primitive == Primitive::Symbol,
        Constant::Nil => primitive == Primitive::Record,
    };
    let problem = if lattice.lub != Lub::Flat && primitive != Primitive::Number {
        "holds no numbers, so its `Lub` can only be `flat(_, _)`"
    } else if !lattice.bottom.iter().chain(&lattice.top).all(fits) {
        "cannot hold its `Bottom` or its `Top`"
    } else if lattice.bottom.is_some() && lattice.bottom == lattice.top {
        "has the same `Bottom` and `Top`"
    } else {
        return Ok(());
    };
    Err(Diagnostic::error(name.span, format!("`{}` {problem}", name.text)))
}

pub fn undeclared(name: &Name) -> Diagnostic {
    let help = format!("declare one, such as `.lattice {}<> {{ Lub -> min(_, _) }}`", name.text);
    Diagnostic::error(name.span, format!("`{}` has no lattice", name.text)).with_help(help)
}

/// Leaves each lattice's column in the body with a variable of its own.
pub fn read_in(clause: &mut Clause, program: &Program) -> Result<(), Diagnostic> {
    Reader { program, variables: &mut clause.variables }.body(&mut clause.body, Variables::new())
}

struct Reader<'a> {
    program: &'a Program,
    variables: &'a mut Vec<VariableInfo>,
}

/// The place of an atom in a body, and one of its columns with the lattice.
type Use<'a> = (usize, usize, &'a Lattice);

impl Reader<'_> {
    fn body(&mut self, body: &mut Vec<Literal>, given: Variables) -> Result<(), Diagnostic> {
        let (program, mut uses) = (self.program, Vec::<(Use, Term)>::new());
        for (place, literal) in body.iter_mut().enumerate() {
            let is_negated = matches!(literal, Literal::Negated(_));
            match literal {
                Literal::Aggregate(aggregate) => self.body(&mut aggregate.body, aggregate.group.clone())?,
                Literal::Atom(atom) | Literal::Negated(atom) => {
                    for (column, lattice) in &program.relation(atom.relation).lattices {
                        let Some(term) = atom.terms[*column].clone() else { continue };
                        if is_negated {
                            let error = Diagnostic::unsupported(term.span, "a lattice's value in a negated atom");
                            return Err(error.with_help("write `_` here, or read the value and compare it"));
                        }
                        uses.push(((place, *column, lattice), term));
                    }
                }
                _ => {}
            }
        }
        if uses.is_empty() {
            return Ok(());
        }
        let known = program.grounded_without_lattices(body, given, |_| true);
        let mut open: BTreeMap<Variable, Vec<(Use, Term)>> = BTreeMap::new();
        for (used, term) in uses {
            if let Some(variable) = term.operand.variable().filter(|variable| !known.contains(variable)) {
                open.entry(variable).or_default().push((used, term));
            } else {
                let held = self.rebind(body, used, term.span);
                body.push(meet(used.2, term.clone(), [held, term]));
            }
        }
        for uses in open.into_values().filter(|uses| uses.len() > 1) {
            let ((_, _, lattice), shared) = uses[0].clone();
            if let Some((_, other)) = uses.iter().find(|(used, _)| used.2 != lattice) {
                let error = Diagnostic::error(other.span, "this variable is read from two different lattices");
                return Err(error.with_label(shared.span, "the other is here"));
            }
            let mut so_far = self.rebind(body, uses[0].0, shared.span);
            for (count, (used, term)) in uses.iter().enumerate().skip(1) {
                let held = self.rebind(body, *used, term.span);
                let result = if count + 1 == uses.len() { shared.clone() } else { self.like(&held) };
                body.push(meet(lattice, result.clone(), [std::mem::replace(&mut so_far, result), held]));
            }
            body.extend(lattice.bottom.iter().map(|bottom| Literal::Test {
                test: Test::Equal,
                terms: [shared.clone(), constant(bottom, shared.span)],
                negated: true,
            }));
        }
        Ok(())
    }

    /// Puts a new variable in a column, and gives it.
    fn rebind(&mut self, body: &mut [Literal], (place, column, _): Use, span: Span) -> Term {
        let Literal::Atom(atom) = &mut body[place] else { unreachable!("only atoms are listed") };
        let primitive = Some(self.program.relation(atom.relation).columns[column].primitive);
        atom.terms[column].insert(self.fresh(VariableInfo { name: None, span, primitive })).clone()
    }

    fn like(&mut self, fresh: &Term) -> Term {
        let variable = fresh.operand.variable().expect("it was made as a variable");
        self.fresh(self.variables[variable.0].clone())
    }

    fn fresh(&mut self, variable: VariableInfo) -> Term {
        let term = Term { operand: Operand::Variable(Variable(self.variables.len())), span: variable.span };
        self.variables.push(variable);
        term
    }
}

fn constant(value: &Constant, span: Span) -> Term {
    Term { operand: Operand::Constant(value.clone()), span }
}

/// The literal that says that `result` is the greatest lower bound of `terms`.
fn meet(lattice: &Lattice, result: Term, terms: [Term; 2]) -> Literal {
    let mut terms = terms.to_vec();
    let functor = match lattice.lub.dual() {
        Lub::Min => Functor::Min,
        Lub::Max => Functor::Max,
        Lub::BitOr => Functor::BitOr,
        Lub::BitAnd => Functor::BitAnd,
        Lub::Flat => {
            terms.extend(lattice.top.iter().chain(&lattice.bottom).map(|bound| constant(bound, result.span)));
            Functor::FlatMeet
        }
    };
    Literal::Apply { result, functor, terms }
}
