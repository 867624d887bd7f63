//! A compact copy of the syntax tree, without comments and punctuation, in which children are found by position.
//!
//! It is built from the leaves up, so that [`super::repair`] can regroup each node before its parent sees it.

use super::grammar::{Kind, Mark, PYTHON, Sign, Symbol};
use crate::ir::{BinaryOperator, Name, Span};
use std::ops::Range;

pub type NodeId = u32;

const MISSING: NodeId = 0;

pub struct Tree<'source> {
    pub source: &'source str,
    entries: Vec<Entry>,
    children: Vec<NodeId>,
    /// Positions come from the original text, since the parsed one may have lost line breaks.
    line_starts: Vec<u32>,
    /// The offsets of UTF-8 continuation bytes, which do not count as columns.
    continuations: Vec<u32>,
}

/// A node without its children.
#[derive(Clone, Copy)]
pub struct Head {
    pub kind: Kind,
    pub marks: u8,
    pub start: u32,
    pub end: u32,
}

struct Entry {
    head: Head,
    children: Range<u32>,
}

impl<'source> Tree<'source> {
    /// Copies `parsed`, whose text has the offsets of `source`. `stars` lists, in order, the offsets of the operands
    /// that lost a star in that text, each with the offset of the star.
    pub fn new(parsed: &tree_sitter::Tree, source: &'source str, stars: &[(u32, u32)]) -> Self {
        let breaks = source.match_indices('\n').map(|(offset, _)| offset as u32 + 1);
        let continuations = (0..source.len() as u32).filter(|&offset| !source.is_char_boundary(offset as usize));
        let mut tree = Tree {
            source,
            entries: Vec::new(),
            children: Vec::new(),
            line_starts: std::iter::once(0).chain(breaks).collect(),
            continuations: continuations.collect(),
        };
        tree.add(Head { kind: Kind::Missing, marks: 0, start: 0, end: 0 }, &[]);
        tree.copy(parsed, stars);
        tree
    }

    fn copy(&mut self, parsed: &tree_sitter::Tree, mut stars: &[(u32, u32)]) {
        let root = Head { kind: Kind::Block, marks: 0, start: 0, end: self.source.len() as u32 };
        // Each open node, with the place in `done` where its children start.
        let (mut open, mut done) = (vec![(root, 0)], Vec::new());
        // Errors move to the nearest list of statements, so that other nodes have the children that they expect.
        let mut errors = Vec::new();
        let mut cursor = parsed.walk();
        let mut more = cursor.goto_first_child();
        while more {
            let node = cursor.node();
            let parent = open.len() - 1;
            let mut finished = None;
            match PYTHON.symbol(node.kind_id()) {
                Symbol::Mark(mark) => open[parent].0.marks |= 1 << mark as u8,
                Symbol::Node(Kind::Sign(sign)) if !keeps_sign(open[parent].0.kind, sign) => {}
                Symbol::Node(Kind::Colon) if open[parent].0.kind != Kind::Slice => {}
                Symbol::Node(kind) => {
                    let kind = if node.is_missing() { Kind::Missing } else { kind };
                    let head = Head { kind, marks: 0, start: node.start_byte() as u32, end: node.end_byte() as u32 };
                    let first = done.len();
                    if kind == Kind::Block {
                        done.append(&mut errors);
                    }
                    if !matches!(kind, Kind::Identifier | Kind::Sign(_)) && cursor.goto_first_child() {
                        open.push((head, first));
                        continue;
                    }
                    finished = Some((head, first));
                }
                Symbol::Dropped => {}
            }
            loop {
                if let Some((head, first)) = finished.take() {
                    let mut id = self.add_repaired(head, done.split_off(first));
                    if let Ok(index) = stars.binary_search_by_key(&head.start, |star| star.0)
                        && head.kind.is_expression()
                    {
                        id = self.add(Head { kind: Kind::Star, marks: 0, start: stars[index].1, ..head }, &[id]);
                        stars = &stars[index + 1..];
                    }
                    match open[open.len() - 1].0.kind {
                        Kind::Block => done.extend(errors.drain(..).chain([id])),
                        _ if head.kind == Kind::Error => errors.push(id),
                        _ => done.push(id),
                    }
                }
                if cursor.goto_next_sibling() {
                    break;
                }
                more = open.len() > 1 && cursor.goto_parent();
                if !more {
                    break;
                }
                finished = open.pop();
            }
        }
        done.append(&mut errors);
        self.add(root, &done);
    }

    pub fn add(&mut self, head: Head, children: &[NodeId]) -> NodeId {
        let first = self.children.len() as u32;
        self.children.extend(children);
        self.entries.push(Entry { head, children: first..self.children.len() as u32 });
        self.entries.len() as NodeId - 1
    }

    pub fn root(&self) -> Node<'_> {
        self.node(self.entries.len() as NodeId - 1)
    }

    pub fn node(&self, id: NodeId) -> Node<'_> {
        Node { tree: self, id }
    }

    /// All nodes, in no useful order.
    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        (0..self.entries.len() as NodeId).map(|id| self.node(id))
    }

    pub fn text(&self, start: u32, end: u32) -> &'source str {
        self.source.get(start as usize..end as usize).unwrap_or_default()
    }

    /// The line and column of an offset.
    pub fn position(&self, offset: u32) -> (u32, u32) {
        let line = self.line_starts.partition_point(|&start| start <= offset);
        let characters = |offset: u32| offset - self.continuations.partition_point(|&at| at < offset) as u32;
        (line as u32, characters(offset) - characters(self.line_starts[line - 1]) + 1)
    }
}

/// Whether a sign is an operator in a node of this kind. In patterns, the minus of a number has no node to itself.
fn keeps_sign(parent: Kind, sign: Sign) -> bool {
    matches!(parent, Kind::Binary | Kind::Boolean | Kind::Comparison | Kind::CompoundAssignment | Kind::Unary)
        || (sign == Sign::Binary(BinaryOperator::Subtract) && parent != Kind::Error)
}

#[derive(Clone, Copy)]
pub struct Node<'tree> {
    tree: &'tree Tree<'tree>,
    pub id: NodeId,
}

impl<'tree> Node<'tree> {
    pub fn head(self) -> Head {
        self.tree.entries[self.id as usize].head
    }

    pub fn kind(self) -> Kind {
        self.head().kind
    }

    pub fn is(self, kind: Kind) -> bool {
        self.kind() == kind
    }

    pub fn has(self, mark: Mark) -> bool {
        self.head().marks & (1 << mark as u8) != 0
    }

    pub fn span(self) -> Span {
        let (line, column) = self.tree.position(self.head().start);
        let (end_line, end_column) = self.tree.position(self.head().end);
        Span { line, column, end_line, end_column }
    }

    /// The empty span at the node's end.
    pub fn end_span(self) -> Span {
        let (line, column) = self.tree.position(self.head().end);
        Span { line, column, end_line: line, end_column: column }
    }

    pub fn text(self) -> &'tree str {
        self.tree.text(self.head().start, self.head().end)
    }

    pub fn name(self) -> Name {
        Name::from(self.text())
    }

    pub fn child_ids(self) -> &'tree [NodeId] {
        let range = &self.tree.entries[self.id as usize].children;
        &self.tree.children[range.start as usize..range.end as usize]
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Node<'tree>> + ExactSizeIterator + Clone {
        self.child_ids().iter().map(move |&id| self.tree.node(id))
    }

    pub fn get(self, index: usize) -> Option<Node<'tree>> {
        self.child_ids().get(index).map(|&id| self.tree.node(id))
    }

    /// The child at `index`, or a node of kind [`Kind::Missing`].
    pub fn child(self, index: usize) -> Node<'tree> {
        self.get(index).unwrap_or(self.tree.node(MISSING))
    }

    pub fn last(self) -> Node<'tree> {
        self.child(self.child_ids().len().saturating_sub(1))
    }

    pub fn find(self, kind: Kind) -> Option<Node<'tree>> {
        self.children().find(|child| child.is(kind))
    }

    /// The children of the first child of this kind.
    pub fn children_of(self, kind: Kind) -> impl DoubleEndedIterator<Item = Node<'tree>> + Clone {
        self.find(kind).into_iter().flat_map(Node::children)
    }

    /// The value of an assignment, or the default of a parameter.
    pub fn assigned(self) -> Option<Node<'tree>> {
        self.children().skip(1).find(|child| !child.is(Kind::Annotation))
    }

    pub fn unparenthesized(mut self) -> Node<'tree> {
        while self.is(Kind::Parenthesized) {
            self = self.child(0);
        }
        self
    }

    /// The identifier that a name or an attribute ends in.
    pub fn last_name(self) -> Option<Node<'tree>> {
        let node = self.unparenthesized();
        Some(if node.is(Kind::Attribute) { node.last() } else { node }).filter(|name| name.is(Kind::Identifier))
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
                Kind::Attribute => words.push(node.last().text()),
                Kind::Annotation | Kind::Parenthesized => {}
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
        let mut arguments = self.children_of(Kind::Arguments);
        arguments.find(|argument| argument.is(Kind::Keyword) && argument.child(0).text() == keyword).map(Node::last)
    }
}
