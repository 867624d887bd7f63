//! A program as it is written.

use crate::plan::{Constant, Functor, Lattice};
use crate::{DirectiveKind, Span};

#[derive(Clone, Debug)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

#[derive(Debug)]
pub enum Item {
    Type(TypeDeclaration),
    Lattice(LatticeDeclaration),
    /// `#define NAME constant`
    Define(Name, Constant),
    Relation(RelationDeclaration),
    Rule(Rule),
    Directive(Directive),
    Component(Component),
    Instance {
        name: Name,
        component: ComponentUse,
    },
    Override(Name),
    Include(Name),
    /// `.pragma "magic-transform"`
    MagicTransform,
}

#[derive(Debug)]
pub struct TypeDeclaration {
    pub name: Name,
    pub doc: String,
    pub definition: TypeDefinition,
}

#[derive(Debug)]
pub enum TypeDefinition {
    Subtype(Name),
    Union(Vec<Name>),
    Record(Vec<Field>),
    /// An algebraic data type whose branches have no fields.
    Enumeration(Vec<Name>),
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: Name,
    pub type_name: Name,
    /// Whether the type is followed by `<>`.
    pub is_lattice: bool,
}

#[derive(Debug)]
pub struct LatticeDeclaration {
    pub type_name: Name,
    pub lattice: Lattice,
}

#[derive(Debug)]
pub struct RelationDeclaration {
    pub name: Name,
    pub doc: String,
    pub columns: Vec<Field>,
    pub overridable: bool,
    pub is_private: bool,
}

#[derive(Debug)]
pub struct Directive {
    pub kind: DirectiveKind,
    pub relation: Name,
    pub options: Vec<(String, String)>,
}

#[derive(Debug)]
pub struct Component {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub bases: Vec<ComponentUse>,
    pub items: Vec<Item>,
}

#[derive(Debug)]
pub struct ComponentUse {
    pub name: Name,
    pub arguments: Vec<Name>,
}

#[derive(Debug)]
pub struct Rule {
    pub heads: Vec<Atom>,
    /// The atom after `<=`, if this is a subsumption. There is then one head.
    pub dominating: Option<Atom>,
    /// The body as alternatives, each a conjunction. A fact has one, which is empty.
    pub alternatives: Vec<Vec<Literal>>,
    /// The positive atoms in the order that `.plan` gives, counted from 0.
    pub order: Option<(Vec<usize>, Span)>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Atom {
    pub relation: Name,
    pub arguments: Vec<Expression>,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub struct Literal {
    pub negated: bool,
    pub condition: Condition,
}

#[derive(Clone, Debug)]
pub enum Condition {
    Atom(Atom),
    Comparison(Comparison, [Expression; 2]),
    True(Span),
}

/// The other comparisons are these, negated or with their operands swapped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Less,
    Contains,
    Matches,
}

#[derive(Clone, Debug)]
pub struct Expression {
    pub kind: ExpressionKind,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub enum ExpressionKind {
    Variable(String),
    Wildcard,
    Constant(Constant),
    /// `$Name`
    Branch(Name),
    Apply(Functor, Vec<Expression>),
    Range(Vec<Expression>),
    Cast(Box<Expression>, Name),
    Aggregate {
        aggregator: Aggregator,
        target: Box<Expression>,
        body: Vec<Literal>,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aggregator {
    Sum,
    Min,
    Max,
}

impl Literal {
    pub fn expressions(&self) -> &[Expression] {
        match &self.condition {
            Condition::Atom(atom) => &atom.arguments,
            Condition::Comparison(_, operands) => operands,
            Condition::True(_) => &[],
        }
    }
}

impl Expression {
    /// Visits each occurrence of a named variable, inside aggregates too.
    pub fn visit_variables<'a>(&'a self, visit: &mut impl FnMut(&'a str, Span)) {
        match &self.kind {
            ExpressionKind::Variable(name) => visit(name, self.span),
            ExpressionKind::Wildcard | ExpressionKind::Constant(_) | ExpressionKind::Branch(_) => {}
            ExpressionKind::Apply(_, operands) | ExpressionKind::Range(operands) => {
                operands.iter().for_each(|operand| operand.visit_variables(visit));
            }
            ExpressionKind::Cast(operand, _) => operand.visit_variables(visit),
            ExpressionKind::Aggregate { target, body, .. } => {
                target.visit_variables(visit);
                body.iter().flat_map(Literal::expressions).for_each(|inner| inner.visit_variables(visit));
            }
        }
    }
}
