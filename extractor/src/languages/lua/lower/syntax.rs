//! How the grammar's nodes are read.

pub use super::vocabulary::{Field, Kind};
use crate::kit::syntax::{self, Grammar, Reading};

pub type Tree<'source> = syntax::Tree<'source, Kind>;
pub type Node<'tree> = syntax::Node<'tree, Kind>;

impl Grammar for Kind {
    const ROOT: Kind = Kind::Chunk;
    const PARENTHESES: Kind = Kind::ParenthesizedExpression;

    fn reading(self) -> Reading<Kind> {
        match self {
            Kind::Comment => Reading::Comment,
            Kind::HashBangLine | Kind::EmptyStatement | Kind::ImplicitVariableDeclaration => Reading::Dropped,
            Kind::Identifier | Kind::String => Reading::Leaf(self),
            _ => Reading::Node(self),
        }
    }

    fn holds_errors(self) -> bool {
        matches!(self, Kind::Chunk | Kind::Block | Kind::Error)
    }

    fn leaves(self) -> bool {
        self == Kind::ReturnStatement
    }

    fn deepens(parent: Node, child: Node) -> bool {
        !(parent.is(Kind::BinaryExpression) && child.is(Kind::BinaryExpression))
    }
}
