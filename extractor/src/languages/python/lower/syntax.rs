//! How the grammar's nodes are read. Lowering finds children by their positions.

use super::vocabulary::Field;
pub use super::vocabulary::Kind;
use crate::ir::Name;
use crate::kit::syntax::{self, Grammar, Reading};

pub type Tree<'source> = syntax::Tree<'source, Kind>;
pub type Node<'tree> = syntax::Node<'tree, Kind>;
pub type Head = syntax::Head<Kind>;

impl Grammar for Kind {
    const ROOT: Kind = Kind::Module;
    const PARENTHESES: Kind = Kind::ParenthesizedExpression;
    const KEEPS_MISSING: bool = true;

    fn reading(self) -> Reading<Kind> {
        use Kind::*;
        Reading::Node(match self {
            Comment => return Reading::Comment,
            LineContinuation | PassStatement | ImportPrefix | StringStart | StringContent | StringEnd => {
                return Reading::Dropped;
            }
            Identifier => return Reading::Leaf(self),
            // Repair leaves this one out for its only child.
            AsPatternTarget | CasePattern | Chevron | ParenthesizedListSplat => WithItem,
            MemberType => Attribute,
            ComplexPattern => BinaryOperator,
            Float => Integer,
            ListPattern => List,
            TuplePattern | ExpressionList | PatternList => Tuple,
            ExecStatement => PrintStatement,
            AliasedImport => AsPattern,
            DefaultParameter | TypedParameter => TypedDefaultParameter,
            DictionarySplatPattern => DictionarySplat,
            FormatExpression => Interpolation,
            KeywordPattern => KeywordArgument,
            ListSplatPattern | SplatPattern | SplatType | KeywordSeparator | WildcardImport => ListSplat,
            ConstrainedType => Pair,
            LambdaParameters => Parameters,
            other => other,
        })
    }

    /// Operators stand between their operands. In patterns, the minus of a number has no node to itself.
    fn token_as_child(self, token: &str, _: Field) -> Option<Kind> {
        let is_kept = match self {
            Kind::BinaryOperator | Kind::BooleanOperator | Kind::ComparisonOperator => true,
            Kind::AugmentedAssignment | Kind::UnaryOperator => true,
            Kind::Slice => token == ":",
            _ => token == "_" || (token == "-" && self != Kind::Error),
        };
        is_kept.then_some(Kind::Token)
    }

    fn holds_errors(self) -> bool {
        matches!(self, Kind::Module | Kind::Block)
    }

    fn leaves(self) -> bool {
        matches!(self, Kind::ReturnStatement | Kind::RaiseStatement)
    }

    fn deepens(parent: Node, child: Node) -> bool {
        match parent.kind() {
            Kind::BinaryOperator | Kind::BooleanOperator | Kind::Assignment => child.kind() != parent.kind(),
            Kind::ConditionalExpression => child.kind() != parent.kind() || child != parent.last_child(),
            _ => true,
        }
    }
}

impl Kind {
    pub fn is_expression(self) -> bool {
        use Kind::*;
        self.is_comprehension()
            || self.starts_with_operand()
            || matches!(
                self,
                Await | ConcatenatedString | Dictionary | Ellipsis | False | Identifier | Integer | Lambda
            )
            || matches!(
                self,
                List | NamedExpression | None | NotOperator | ParenthesizedExpression | Set | Slice | String
            )
            || matches!(self, True | Tuple | UnaryOperator | Yield)
    }

    pub fn is_comprehension(self) -> bool {
        use Kind::*;
        matches!(self, ListComprehension | SetComprehension | DictionaryComprehension | GeneratorExpression)
    }

    pub fn starts_with_operand(self) -> bool {
        use Kind::*;
        matches!(
            self,
            Attribute
                | BinaryOperator
                | BooleanOperator
                | Call
                | ComparisonOperator
                | ConditionalExpression
                | Subscript
        )
    }
}

impl<'tree> Node<'tree> {
    /// The value of an assignment, or the default of a parameter.
    pub fn assigned(self) -> Option<Node<'tree>> {
        self.children().skip(1).find(|child| !child.is(Kind::Type))
    }

    /// The identifier that a name or an attribute ends in.
    pub fn last_name(self) -> Option<Node<'tree>> {
        let node = self.unparenthesized();
        Some(if node.is(Kind::Attribute) { node.last_child() } else { node }).filter(|name| name.is(Kind::Identifier))
    }

    /// The text of [`Self::last_name`], or none.
    pub fn last_word(self) -> &'tree str {
        self.last_name().map_or("", Node::text)
    }

    /// A name or a chain of attributes of one, without spaces.
    pub fn dotted_name(self) -> Option<Name> {
        let (mut words, mut node) = (Vec::new(), self);
        loop {
            match node.kind() {
                Kind::Attribute => words.push(node.last_child().text()),
                Kind::Type | Kind::ParenthesizedExpression => {}
                Kind::Identifier => break words.push(node.text()),
                Kind::DottedName => break words.extend(node.children().rev().map(Node::text)),
                _ => return None,
            }
            node = node.child(0);
        }
        words.reverse();
        Some(Name::from(&words.join(".")))
    }

    /// The argument that a call gives for `keyword`.
    pub fn keyword(self, keyword: &str) -> Option<Node<'tree>> {
        let mut arguments = self.inside(Kind::ArgumentList);
        arguments
            .find(|argument| argument.is(Kind::KeywordArgument) && argument.child(0).text() == keyword)
            .map(Node::last_child)
    }
}
