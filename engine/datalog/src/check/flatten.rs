//! Turns one head and one alternative of a rule into a clause, giving each nested expression a variable.

use rustc_hash::FxHashMap;

use super::Declarations;
use super::types::TypeId;
use crate::clause::{Aggregate, Atom, Clause, Literal, Term, VariableInfo, Variables};
use crate::components::Scope;
use crate::diagnostic::unless_errors;
use crate::plan::{Constant, Fold, Functor, Operand, Test, Variable};
use crate::syntax::tree::{self, Aggregator, Comparison, Condition, Expression, ExpressionKind};
use crate::{Diagnostic, RelationId, Span};

/// The type that each `as` gives to its result.
pub type Casts = FxHashMap<Variable, TypeId>;

/// Ordered comparisons and aggregates are taken to be on numbers until types are known. Every occurrence of a name is
/// one variable until aggregates are given their scopes.
pub fn flatten(
    declarations: &Declarations,
    scope: &Scope,
    head: &tree::Atom,
    body: &[tree::Literal],
    span: Span,
) -> Result<(Clause, Casts), Vec<Diagnostic>> {
    let mut flattener = Flattener { declarations, scope, variables: vec![], casts: Casts::default(), errors: vec![] };
    let mut body = flattener.body(body);
    for argument in head.arguments.iter().filter(|argument| matches!(argument.kind, ExpressionKind::Wildcard)) {
        flattener.errors.push(Diagnostic::error(argument.span, "`_` cannot be used in a head"));
    }
    let head = flattener.atom(head, &mut body);
    let clause = Clause { head, body, variables: flattener.variables, order: None, subsumes: false, span };
    unless_errors((clause, flattener.casts), flattener.errors)
}

struct Flattener<'a> {
    declarations: &'a Declarations<'a>,
    scope: &'a Scope,
    variables: Vec<VariableInfo>,
    casts: Casts,
    errors: Vec<Diagnostic>,
}

impl Flattener<'_> {
    fn body(&mut self, literals: &[tree::Literal]) -> Vec<Literal> {
        let mut body = Vec::new();
        for &tree::Literal { negated, ref condition } in literals {
            let literal = match condition {
                Condition::Atom(atom) if negated => Literal::Negated(self.atom(atom, &mut body)),
                Condition::Atom(atom) => Literal::Atom(self.atom(atom, &mut body)),
                Condition::Comparison(comparison, operands) => {
                    let test = match comparison {
                        Comparison::Equal => Test::Equal,
                        Comparison::Less => Test::NumberLess,
                        Comparison::Contains => Test::Contains,
                        Comparison::Matches => Test::Matches,
                    };
                    Literal::Test { test, terms: operands.each_ref().map(|side| self.term(side, &mut body)), negated }
                }
                &Condition::True(span) => {
                    let zero = Term { operand: Operand::Constant(Constant::Number(0)), span };
                    Literal::Test { test: Test::Equal, terms: [zero.clone(), zero], negated }
                }
            };
            body.push(literal);
        }
        body
    }

    fn atom(&mut self, atom: &tree::Atom, body: &mut Vec<Literal>) -> Atom {
        // The clause is thrown away after an error, so any relation will do.
        let relation = self.relation(atom).map_err(|error| self.errors.push(error)).unwrap_or(RelationId(0));
        let terms = atom.arguments.iter().map(|argument| match argument.kind {
            ExpressionKind::Wildcard => None,
            _ => Some(self.term(argument, body)),
        });
        Atom { relation, terms: terms.collect(), span: atom.span }
    }

    fn relation(&self, atom: &tree::Atom) -> Result<RelationId, Diagnostic> {
        let id = self.declarations.names.resolve(self.scope, &atom.relation, &self.declarations.program)?;
        let relation = self.declarations.program.relation(id);
        let (wanted, given) = (relation.columns.len(), atom.arguments.len());
        if wanted == given {
            return Ok(id);
        }
        let noun = if wanted == 1 { "column" } else { "columns" };
        let message = format!("`{}` has {wanted} {noun}, but is used with {given}", relation.name);
        Err(Diagnostic::error(atom.span, message).with_label(relation.span, "declared here"))
    }

    fn fresh(&mut self, name: Option<&str>, span: Span) -> Variable {
        self.variables.push(VariableInfo { name: name.map(str::to_owned), span, primitive: None });
        Variable(self.variables.len() - 1)
    }

    fn terms(&mut self, expressions: &[Expression], body: &mut Vec<Literal>) -> Vec<Term> {
        expressions.iter().map(|expression| self.term(expression, body)).collect()
    }

    fn term(&mut self, expression: &Expression, body: &mut Vec<Literal>) -> Term {
        let span = expression.span;
        let term = |variable| Term { operand: Operand::Variable(variable), span };
        let variable = match &expression.kind {
            ExpressionKind::Constant(constant) => return Term { operand: Operand::Constant(constant.clone()), span },
            ExpressionKind::Branch(name) => {
                let symbol = self.declarations.types.branch(name).map_err(|error| self.errors.push(error));
                return Term { operand: Operand::Constant(Constant::Symbol(symbol.unwrap_or_default())), span };
            }
            ExpressionKind::Variable(name) if let Some((constant, _)) = self.declarations.defines.get(name) => {
                return Term { operand: Operand::Constant(constant.clone()), span };
            }
            ExpressionKind::Variable(name) => {
                let known = self.variables.iter().position(|variable| variable.name.as_ref() == Some(name));
                known.map_or_else(|| self.fresh(Some(name), span), Variable)
            }
            ExpressionKind::Wildcard => self.fresh(Some("_"), span),
            &ExpressionKind::Apply(functor, ref operands) => {
                let mut terms = self.terms(operands, body);
                while matches!(functor, Functor::Min | Functor::Max) && terms.len() > 2 {
                    let (pair, result) = (terms.split_off(terms.len() - 2), term(self.fresh(None, span)));
                    body.push(Literal::Apply { result: result.clone(), functor, terms: pair });
                    terms.push(result);
                }
                let result = self.fresh(None, span);
                body.push(Literal::Apply { result: term(result), functor, terms });
                result
            }
            ExpressionKind::Range(operands) => {
                let (terms, result) = (self.terms(operands, body), self.fresh(None, span));
                body.push(Literal::Range { result: term(result), terms });
                result
            }
            ExpressionKind::Cast(operand, type_name) => {
                let (terms, result) = (vec![self.term(operand, body)], self.fresh(None, span));
                match self.declarations.types.resolve(self.scope, type_name) {
                    Ok(id) => _ = self.casts.insert(result, id),
                    Err(error) => self.errors.push(error),
                }
                body.push(Literal::Apply { result: term(result), functor: Functor::Identity, terms });
                result
            }
            ExpressionKind::Aggregate { aggregator, target, body: inner } => {
                let mut inner = self.body(inner);
                let (target, result) = (self.term(target, &mut inner), self.fresh(None, span));
                let fold = match aggregator {
                    Aggregator::Sum => Fold::Sum,
                    Aggregator::Min => Fold::Min,
                    Aggregator::Max => Fold::Max,
                };
                let group = Variables::new();
                body.push(Literal::Aggregate(Aggregate { result: term(result), fold, target, group, body: inner }));
                result
            }
        };
        term(variable)
    }
}
