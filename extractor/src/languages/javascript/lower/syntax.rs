//! How the nodes of the three grammars are read.

use super::literal;
pub use super::vocabulary::{Field, Kind};
use crate::ir::Name;
use crate::kit::ExtractError;
use crate::kit::syntax::{self, Grammar, Reading, Syntax, Word};
use Kind::*;

pub type Tree<'source> = syntax::Tree<'source, Kind>;
pub type Node<'tree> = syntax::Node<'tree, Kind>;

impl Grammar for Kind {
    const ROOT: Kind = Program;
    const PARENTHESES: Kind = ParenthesizedExpression;

    fn reading(self) -> Reading<Kind> {
        Reading::Node(match self {
            Comment => return Reading::Comment,
            HtmlComment | HashBangLine | EmptyStatement | DebuggerStatement | ImportAttribute => {
                return Reading::Dropped;
            }
            StringFragment | EscapeSequence | JsxText | HtmlCharacterReference => return Reading::Dropped,
            // Types reach the parser in files with syntax errors.
            AmbientDeclaration | ImplementsClause | InterfaceDeclaration | NestedTypeIdentifier => {
                return Reading::Dropped;
            }
            TypeAliasDeclaration | TypeArguments | TypeParameters | TypeQuery => return Reading::Dropped,
            _ if ["Type", "Signature", "Annotation"].iter().any(|it| self.ends_with(it)) => return Reading::Dropped,
            OptionalChain => return Reading::Token("?."),
            AccessibilityModifier | OverrideModifier => return Reading::Token("public"),
            Identifier | String | Regex => return Reading::Leaf(self),
            AsExpression
            | ExtendsClause
            | InstantiationExpression
            | NonNullExpression
            | SatisfiesExpression
            | TypeAssertion => ParenthesizedExpression,
            GeneratorFunction => FunctionExpression,
            TypeIdentifier | Undefined | ShorthandPropertyIdentifier | ShorthandPropertyIdentifierPattern => {
                return Reading::Leaf(Identifier);
            }
            NestedIdentifier => MemberExpression,
            AbstractClassDeclaration => ClassDeclaration,
            GeneratorFunctionDeclaration => FunctionDeclaration,
            ImportRequireClause => ImportAlias,
            Module => InternalModule,
            UsingDeclaration => LexicalDeclaration,
            ObjectAssignmentPattern => AssignmentPattern,
            PublicFieldDefinition => FieldDefinition,
            NamespaceExport => NamespaceImport,
            OptionalParameter => RequiredParameter,
            EnumAssignment => Pair,
            PrivatePropertyIdentifier | StatementIdentifier => PropertyIdentifier,
            other => other,
        })
    }

    fn synonym(field: Field) -> Field {
        match field {
            Field::Constructor => Field::Function,
            Field::Pattern => Field::Left,
            Field::Key | Field::Property => Field::Name,
            other => other,
        }
    }

    fn token_as_child(self, token: &str, field: Field) -> Option<Kind> {
        match token {
            "," if matches!(self, Array | ArrayPattern) => Some(Token),
            // In `export { default as x }` and `export * as default`, the keyword is a name.
            "default" if field != Field::Unnamed || self == NamespaceImport => Some(Identifier),
            _ => None,
        }
    }

    fn holds_errors(self) -> bool {
        matches!(self, Program | StatementBlock | SwitchCase | SwitchDefault | ArrowFunction | Error)
    }

    fn leaves(self) -> bool {
        matches!(self, ReturnStatement | ThrowStatement)
    }

    fn deepens(parent: Node, child: Node) -> bool {
        match (parent.kind(), child.field(), child.kind()) {
            (BinaryExpression, Field::Left, BinaryExpression)
            | (TernaryExpression, Field::Alternative, TernaryExpression) => false,
            (IfStatement, _, ElseClause) | (ElseClause, _, IfStatement) => false,
            // These only list what they hold.
            (list, ..) => !matches!(list, ExpressionStatement | Arguments | ClassBody),
        }
    }

    /// The name that an identifier spells, or the value of a string.
    fn name(node: Node) -> Name {
        Name::from(&literal::unescape(if node.is(String) { literal::unquote(node.text()) } else { node.text() }))
    }
}

/// `stand_ins` lists the ordered offsets of the unary expressions that the parser was shown in place of another kind.
pub fn read<'source>(syntax: &Syntax<'source>, stand_ins: [(&[u32], Kind); 2]) -> Result<Tree<'source>, ExtractError> {
    Tree::read(syntax, |tree, mut head, finished, first| {
        match head.kind {
            // The parser invents empty nodes to get past an error.
            _ if head.start == head.end && head.kind != Program => return finished.truncate(first),
            UnaryExpression => {
                let meant = stand_ins.iter().rfind(|(offsets, _)| offsets.binary_search(&head.start).is_ok());
                head.kind = meant.map_or(head.kind, |(_, kind)| *kind);
            }
            // The commas that stay are holes.
            Array | ArrayPattern => {
                let (mut follows_item, mut parts) = (false, finished.split_off(first));
                parts.retain(|&part| {
                    let is_item = !tree.node(part).is(Token);
                    !std::mem::replace(&mut follows_item, is_item) || is_item
                });
                finished.extend(parts);
            }
            _ => {}
        }
        tree.close(head, finished, first);
    })
}

impl Kind {
    pub fn is_expression(self) -> bool {
        matches!(self, Array | ArrowFunction | AssignmentExpression | AugmentedAssignmentExpression | AwaitExpression)
            || matches!(
                self,
                BinaryExpression | CallExpression | Class | False | FunctionExpression | Identifier | Null
            )
            || matches!(self, JsxElement | JsxSelfClosingElement | MemberExpression | MetaProperty | NewExpression)
            || matches!(self, Number | Object | ParenthesizedExpression | Regex | SequenceExpression | String | Super)
            || matches!(self, SubscriptExpression | TemplateString | TernaryExpression | This | True | UnaryExpression)
            || matches!(self, UpdateExpression | YieldExpression)
    }
}

impl<'tree> Node<'tree> {
    /// Whether it declares with `let`, `const` or `using`.
    pub fn is_lexical(self) -> bool {
        self.has("let") || self.has("const") || self.has("using")
    }

    /// Whether a modifier makes the parameter a field too.
    pub fn is_property(self) -> bool {
        self.has("public") || self.has("readonly")
    }

    /// The decorators of a class, a member or a parameter, in order.
    pub fn decorators(self) -> Vec<Node<'tree>> {
        let mut decorators = Vec::new();
        // The grammars put those of an exported class, and some of a method, before it.
        if self.parent().is(ExportStatement) || self.is(MethodDefinition) {
            decorators
                .extend(std::iter::successors(self.sibling(-1), |it| it.sibling(-1)).take_while(|it| it.is(Decorator)));
            decorators.reverse();
        }
        decorators.extend(self.all(Decorator));
        decorators
    }

    /// The `super` nodes inside this one.
    pub fn supers(self) -> impl Iterator<Item = Node<'tree>> {
        self.text()
            .contains("super")
            .then(|| self.descendants(|_| true))
            .into_iter()
            .flatten()
            .filter(|it| it.is(Super))
    }

    /// `a.b.c`, if the node is such a chain of names.
    pub fn dotted_name(mut self) -> Option<Name> {
        let mut parts = Vec::new();
        while self.is(MemberExpression) {
            parts.push(self.get(Field::Name)?.text());
            self = self.get(Field::Object)?;
        }
        parts.push(self.is(Identifier).then(|| self.text())?);
        parts.reverse();
        Some(Name::from(&parts.join(".")))
    }
}
