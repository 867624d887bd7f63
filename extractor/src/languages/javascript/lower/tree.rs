//! A compact copy of the syntax tree, in preorder, without comments and punctuation.
//!
//! Hoisting reads parts of the tree several times. Stepping through tree-sitter's own nodes is slow enough that one
//! pass with a cursor, and array reads from then on, costs less.

use super::grammar::{Field, Grammar, Kind, Mark, Operator, Symbol};
use super::literal;
use crate::ir::{Name, Span};
use crate::kit::lower::Syntax;
use std::ops::Range;

pub struct Tree<'source> {
    pub source: &'source str,
    entries: Vec<Entry>,
    /// The positions of all `super` nodes, in order.
    supers: Vec<u32>,
    /// Each `/** … */` comment, with the position of the node after it.
    documentation: Vec<(Range<u32>, u32)>,
}

struct Entry {
    kind: Kind,
    field: Field,
    operator: Option<Operator>,
    marks: u16,
    parent: u32,
    /// The position after the last descendant.
    end: u32,
    bytes: Range<u32>,
    span: Span,
}

impl<'source> Tree<'source> {
    pub fn new(grammar: &Grammar, syntax: &Syntax, source: &'source str) -> Self {
        let mut tree = Tree { source, entries: Vec::new(), supers: Vec::new(), documentation: Vec::new() };
        let mut cursor = syntax.tree.walk();
        let root = cursor.node();
        tree.push(if root.is_error() { Kind::Error } else { Kind::Group }, Field::None, 0, root, syntax);
        let mut parent = 0;
        // Whether the array that is being read has had an item since its last comma.
        let mut has_item = false;
        let mut more = cursor.goto_first_child();
        while more {
            let node = cursor.node();
            let parent_kind = tree.entries[parent].kind;
            match grammar.symbol(node.kind_id()) {
                // The parser invents empty nodes to get past an error.
                Symbol::Node(_) if node.byte_range().is_empty() => {}
                Symbol::Node(kind) => {
                    tree.push(kind, grammar.field(cursor.field_id()), parent, node, syntax);
                    has_item = true;
                    if !matches!(kind, Kind::Identifier | Kind::String | Kind::Regex) && cursor.goto_first_child() {
                        (parent, has_item) = (tree.entries.len() - 1, false);
                        continue;
                    }
                }
                Symbol::Comma => {
                    if !std::mem::take(&mut has_item) && matches!(parent_kind, Kind::Array | Kind::ArrayPattern) {
                        tree.push(Kind::Hole, Field::None, parent, node, syntax);
                    }
                }
                Symbol::Comment if syntax.text(node).starts_with("/**") => {
                    tree.documentation
                        .push((node.start_byte() as u32..node.end_byte() as u32, tree.entries.len() as u32));
                }
                Symbol::Token(None, None) | Symbol::Comment | Symbol::Dropped => {}
                Symbol::Token(mark, operator) => match grammar.field(cursor.field_id()) {
                    Field::Operator => {
                        let is_first = tree.entries.len() == parent + 1;
                        tree.entries[parent].operator = operator;
                        tree.entries[parent].marks |= u16::from(is_first) << Mark::Prefix as u16;
                    }
                    // In `export { default as x }` and `export * as default`, the keyword is a name.
                    field
                        if mark == Some(Mark::Default) && (field != Field::None || parent_kind == Kind::Namespace) =>
                    {
                        tree.push(Kind::Identifier, field, parent, node, syntax);
                    }
                    _ => tree.entries[parent].marks |= mark.map_or(0, |mark| 1 << mark as u16),
                },
            }
            while more && !cursor.goto_next_sibling() {
                tree.entries[parent].end = tree.entries.len() as u32;
                more = parent != 0 && cursor.goto_parent();
                (parent, has_item) = (tree.entries[parent].parent as usize, true);
            }
        }
        tree
    }

    fn push(&mut self, kind: Kind, field: Field, parent: usize, node: tree_sitter::Node, syntax: &Syntax) {
        let position = self.entries.len() as u32;
        if kind == Kind::Super {
            self.supers.push(position);
        }
        let (bytes, span) = (node.start_byte() as u32..node.end_byte() as u32, syntax.span(node));
        let (parent, end) = (parent as u32, position + 1);
        self.entries.push(Entry { kind, field, operator: None, marks: 0, parent, end, bytes, span });
    }

    /// Gives the unary expressions that start at these ordered offsets the kind that they stand in for.
    pub fn restore(&mut self, offsets: &[u32], kind: Kind) {
        for entry in self.entries.iter_mut().filter(|entry| entry.kind == Kind::Unary) {
            if offsets.binary_search(&entry.bytes.start).is_ok() {
                (entry.kind, entry.operator) = (kind, None);
            }
        }
    }

    /// The documentation comments, each with the node that directly follows it.
    pub fn documentation(&self) -> impl Iterator<Item = (Range<u32>, Option<Node<'_>>)> {
        self.documentation.iter().map(|(bytes, next)| {
            let is_adjacent = |entry: &Entry| self.text(bytes.end..entry.bytes.start).trim_start().is_empty();
            (bytes.clone(), self.entries.get(*next as usize).is_some_and(is_adjacent).then(|| self.node(*next)))
        })
    }

    pub fn root(&self) -> Node<'_> {
        self.node(0)
    }

    pub fn node(&self, position: u32) -> Node<'_> {
        Node { tree: self, position }
    }

    pub fn text(&self, bytes: Range<u32>) -> &'source str {
        self.source.get(bytes.start as usize..bytes.end as usize).unwrap_or_default()
    }
}

#[derive(Clone, Copy)]
pub struct Node<'tree> {
    tree: &'tree Tree<'tree>,
    pub position: u32,
}

impl<'tree> Node<'tree> {
    fn entry(self) -> &'tree Entry {
        &self.tree.entries[self.position as usize]
    }

    pub fn kind(self) -> Kind {
        self.entry().kind
    }

    /// The field of its parent that the node is in.
    pub fn role(self) -> Field {
        self.entry().field
    }

    pub fn operator(self) -> Option<Operator> {
        self.entry().operator
    }

    pub fn has(self, mark: Mark) -> bool {
        self.entry().marks & (1 << mark as u16) != 0
    }

    pub fn span(self) -> Span {
        self.entry().span
    }

    /// The empty span at the node's end.
    pub fn end_span(self) -> Span {
        let span = self.span();
        Span { line: span.end_line, column: span.end_column, ..span }
    }

    pub fn bytes(self) -> Range<u32> {
        self.entry().bytes.clone()
    }

    pub fn text(self) -> &'tree str {
        self.tree.text(self.bytes())
    }

    /// The name that an identifier spells, or the value of a string.
    pub fn name(self) -> Name {
        let text = if self.kind() == Kind::String { literal::unquote(self.text()) } else { self.text() };
        Name::from(&literal::unescape(text))
    }

    /// The root is its own parent.
    pub fn parent(self) -> Node<'tree> {
        self.tree.node(self.entry().parent)
    }

    /// The nodes around this one, innermost first.
    pub fn ancestors(self) -> impl Iterator<Item = Node<'tree>> {
        std::iter::successors(Some(self), |node| (node.position != 0).then(|| node.parent())).skip(1)
    }

    /// The positions of the node and all that it contains.
    pub fn extent(self) -> Range<u32> {
        self.position..self.entry().end
    }

    /// The children, error nodes included.
    pub fn children(self) -> impl Iterator<Item = Node<'tree>> + Clone {
        self.descendants(|_| false)
    }

    /// The children that parsed.
    pub fn parts(self) -> impl Iterator<Item = Node<'tree>> + Clone {
        self.children().filter(|child| child.kind() != Kind::Error)
    }

    pub fn first(self) -> Option<Node<'tree>> {
        self.parts().next()
    }

    pub fn get(self, field: Field) -> Option<Node<'tree>> {
        self.parts().find(|child| child.role() == field)
    }

    pub fn find(self, kind: Kind) -> Option<Node<'tree>> {
        self.children().find(|child| child.kind() == kind)
    }

    /// The parts of the child in `field`.
    pub fn parts_of(self, field: Field) -> impl Iterator<Item = Node<'tree>> + Clone {
        self.get(field).into_iter().flat_map(Node::parts)
    }

    /// The descendants in preorder, without the insides of those that `enters` refuses.
    pub fn descendants(self, enters: impl Fn(Node) -> bool + Clone) -> impl Iterator<Item = Node<'tree>> + Clone {
        let (mut next, end) = (self.position + 1, self.entry().end);
        std::iter::from_fn(move || {
            let node = (next < end).then(|| self.tree.node(next))?;
            next = if enters(node) { next + 1 } else { node.entry().end };
            Some(node)
        })
    }

    /// The decorators of a class, a member or a parameter, in order.
    pub fn decorators(self) -> Vec<Node<'tree>> {
        let (parent, is_decorator) = (self.parent(), |node: &Node| node.kind() == Kind::Decorator);
        let mut decorators = Vec::new();
        // The grammars put those of an exported class, and some of a method, before it.
        if parent.kind() == Kind::Export || self.kind() == Kind::Method {
            decorators.extend(std::iter::successors(self.previous(), |node| node.previous()).take_while(is_decorator));
            decorators.reverse();
        }
        decorators.extend(self.children().filter(is_decorator));
        decorators
    }

    /// The sibling before this node.
    fn previous(self) -> Option<Node<'tree>> {
        let (parent, last) = (self.entry().parent, self.tree.node(self.position.checked_sub(1)?));
        let inside = std::iter::once(last).chain(last.ancestors()).take_while(|node| node.position != parent);
        inside.last()
    }

    /// The `super` nodes inside this one.
    pub fn supers(self) -> impl Iterator<Item = Node<'tree>> {
        let (supers, extent) = (&self.tree.supers, self.extent());
        let from = supers.partition_point(|&position| position < extent.start);
        supers[from..].iter().take_while(move |&&position| position < extent.end).map(move |&at| self.tree.node(at))
    }

    /// `a.b.c`, if the node is such a chain of names.
    pub fn dotted_name(mut self) -> Option<Name> {
        let mut parts = Vec::new();
        while self.kind() == Kind::Member {
            parts.push(self.get(Field::Name)?.text());
            self = self.get(Field::Object)?;
        }
        parts.push((self.kind() == Kind::Identifier).then(|| self.text())?);
        parts.reverse();
        Some(Name::from(&parts.join(".")))
    }

    pub fn unparenthesized(mut self) -> Node<'tree> {
        while self.kind() == Kind::Parenthesized
            && let Some(inner) = self.first()
        {
            self = inner;
        }
        self
    }
}
