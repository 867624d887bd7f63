//! A compact copy of the syntax tree, made in one pass of one cursor.
//!
//! It has no comments, punctuation, parentheses or error nodes, and its depth is bounded, so lowering need not
//! think of any of them. Looking up a child in it is also far cheaper than in tree-sitter's tree.

use super::grammar::{GRAMMAR, Kind, Role, Token};
use crate::ir::{Name, Span};
use crate::kit::ExtractError;
use crate::kit::lower::{MAX_DEPTH, Syntax};
use std::ops::Range;

#[derive(Clone)]
pub struct Entry {
    pub kind: Kind,
    pub role: Role,
    /// The last meaningful token directly inside the node, such as its operator.
    pub token: Token,
    has_pattern: bool,
    /// How deep lowering recurses below this node.
    height: u32,
    pub span: Span,
    pub bytes: Range<u32>,
    children: Range<u32>,
}

impl Entry {
    pub fn leaf(kind: Kind, role: Role, token: Token, span: Span, bytes: Range<u32>) -> Entry {
        Entry { kind, role, token, has_pattern: false, height: 0, span, bytes, children: 0..0 }
    }

    /// Whether this is a cast to a class of an operand that starts with a sign, which the language does not have.
    fn is_misread_sum(&self, children: &[Entry]) -> bool {
        let (Kind::Cast, [ty, operand]) = (self.kind, children) else { return false };
        matches!(ty.kind, Kind::Identifier | Kind::ScopedName)
            && matches!((operand.kind, operand.token), (Kind::Unary, Token::Plus | Token::Minus))
            && operand.bytes.end == self.bytes.end
    }

    /// Whether `child` goes on with a chain like `a + b + c` or `else if`, which lowering follows with a loop.
    fn chains_to(&self, child: &Entry) -> bool {
        match (self.kind, child.role, child.kind) {
            (Kind::Binary, Role::Left, Kind::Binary) => {
                self.token == child.token || !(self.token.is_logical() || child.token.is_logical())
            }
            (Kind::If, Role::Alternative, Kind::If) => true,
            _ => false,
        }
    }
}

pub struct Tree<'source> {
    source: &'source str,
    /// The children of a node are adjacent, and the root is last.
    entries: Vec<Entry>,
    /// The offsets of the parentheses that made the parser take a sum like `(a) + b * c` for a cast.
    pub misread_parentheses: Vec<usize>,
}

impl<'source> Tree<'source> {
    pub fn new(syntax: &Syntax, source: &'source str) -> Result<Self, ExtractError> {
        let grammar = &*GRAMMAR;
        let root = syntax.tree.root_node();
        let has_errors = root.has_error();
        let entries = Vec::with_capacity(root.descendant_count() * 2 / 3);
        let mut tree = Tree { source, entries, misread_parentheses: Vec::new() };
        // The nodes around the cursor, each with the place in `finished` where its children start.
        let mut open: Vec<(Entry, usize)> = Vec::new();
        let mut finished: Vec<Entry> = Vec::new();
        let mut cursor = root.walk();
        'nodes: loop {
            let node = cursor.node();
            let (kind, token) = grammar.symbol(node.kind_id());
            let entry = |role| {
                Entry::leaf(kind, role, token, syntax.span(node), node.start_byte() as u32..node.end_byte() as u32)
            };
            match (kind, open.last_mut()) {
                (Kind::Comment, _) => {}
                _ if has_errors && node.is_missing() => {}
                (Kind::Token, Some((parent, _))) => match (token, parent.kind) {
                    (Token::Other, _) => {}
                    (_, Kind::Error | Kind::Dimensions) => finished.push(entry(Role::Other)),
                    _ => parent.token = token,
                },
                _ => {
                    let entry = entry(grammar.role(cursor.field_id()));
                    if cursor.goto_first_child() {
                        open.push((entry, finished.len()));
                        continue;
                    } else if !matches!(kind, Kind::Error | Kind::Wrapper) {
                        finished.push(entry);
                    }
                }
            }
            while !cursor.goto_next_sibling() {
                let Some((entry, start)) = open.pop() else { break 'nodes };
                cursor.goto_parent();
                if entry.is_misread_sum(&finished[start..]) {
                    let cast = cursor.node();
                    let mut walk = cast.walk();
                    let parentheses = cast.children(&mut walk).filter(|part| !part.is_named() && !part.is_missing());
                    tree.misread_parentheses.extend(parentheses.map(|parenthesis| parenthesis.start_byte()));
                }
                tree.close(entry, start, &mut finished, has_errors)?;
            }
        }
        // The root of a badly broken file is an error node.
        let is_whole = matches!(finished[..], [Entry { kind: Kind::Program, .. }]);
        if !is_whole {
            let program = Entry::leaf(Kind::Program, Role::Other, Token::Other, syntax.span(root), 0..0);
            tree.close(program, 0, &mut finished, true)?;
        }
        tree.entries.append(&mut finished);
        Ok(tree)
    }

    /// Replaces `finished[start..]` with their parent.
    fn close(
        &mut self,
        parent: Entry,
        start: usize,
        finished: &mut Vec<Entry>,
        has_errors: bool,
    ) -> Result<(), ExtractError> {
        let errors = if has_errors { self.settle_errors(parent.kind, start, finished)? } else { Vec::new() };
        if parent.kind == Kind::Wrapper {
            for child in &mut finished[start..] {
                child.role = parent.role;
                child.height += 1;
            }
        } else {
            let parent = self.adopt(parent, finished.drain(start..))?;
            finished.push(parent);
        }
        finished.extend(errors);
        Ok(())
    }

    pub fn adopt(
        &mut self,
        mut parent: Entry,
        children: impl IntoIterator<Item = Entry>,
    ) -> Result<Entry, ExtractError> {
        let start = self.entries.len();
        self.entries.extend(children);
        parent.children = start as u32..self.entries.len() as u32;
        for child in &self.entries[start..] {
            parent.height = parent.height.max(child.height + u32::from(!parent.chains_to(child)));
            parent.has_pattern |= child.has_pattern
                || parent.kind == Kind::InstanceOf && (child.role == Role::Name || child.kind == Kind::RecordPattern);
        }
        if parent.height as usize > MAX_DEPTH {
            return Err(ExtractError::TooDeep { line: parent.span.line, limit: MAX_DEPTH });
        }
        Ok(parent)
    }

    pub fn children(&self, entry: &Entry) -> &[Entry] {
        &self.entries[entry.children.start as usize..entry.children.end as usize]
    }

    pub fn root(&self) -> Node<'_> {
        Node { tree: self, entry: self.entries.last().expect("every tree has a root") }
    }
}

#[derive(Clone, Copy)]
pub struct Node<'tree> {
    tree: &'tree Tree<'tree>,
    entry: &'tree Entry,
}

impl<'tree> Node<'tree> {
    pub fn kind(self) -> Kind {
        self.entry.kind
    }

    pub fn role(self) -> Role {
        self.entry.role
    }

    pub fn token(self) -> Token {
        self.entry.token
    }

    pub fn span(self) -> Span {
        self.entry.span
    }

    /// Whether it is, or contains, an `instanceof` with a pattern.
    pub fn has_pattern(self) -> bool {
        self.entry.has_pattern
    }

    pub fn bytes(self) -> Range<usize> {
        self.entry.bytes.start as usize..self.entry.bytes.end as usize
    }

    pub fn text(self) -> &'tree str {
        self.source(self.bytes())
    }

    /// Any stretch of the node's file.
    pub fn source(self, bytes: Range<usize>) -> &'tree str {
        self.tree.source.get(bytes).unwrap_or_default()
    }

    pub fn name(self) -> Name {
        Name::from(self.text())
    }

    pub fn children(self) -> impl DoubleEndedIterator<Item = Node<'tree>> + ExactSizeIterator + Clone {
        self.tree.children(self.entry).iter().map(move |entry| Node { tree: self.tree, entry })
    }

    pub fn first(self) -> Option<Node<'tree>> {
        self.children().next()
    }

    pub fn last(self) -> Option<Node<'tree>> {
        self.children().next_back()
    }

    pub fn parts(self, role: Role) -> impl Iterator<Item = Node<'tree>> {
        self.children().filter(move |child| child.role() == role)
    }

    pub fn part(self, role: Role) -> Option<Node<'tree>> {
        self.parts(role).next()
    }

    pub fn all(self, kind: Kind) -> impl Iterator<Item = Node<'tree>> {
        self.children().filter(move |child| child.kind() == kind)
    }

    pub fn find(self, kind: Kind) -> Option<Node<'tree>> {
        self.all(kind).next()
    }

    /// The children of the first child of this kind.
    pub fn inside(self, kind: Kind) -> impl Iterator<Item = Node<'tree>> + Clone {
        self.find(kind).into_iter().flat_map(Node::children)
    }

    /// The name that a declaration or call has, or the empty name after a syntax error, and its place.
    pub fn declared_name(self) -> (Name, Span) {
        let name = if self.kind() == Kind::Identifier { Some(self) } else { self.part(Role::Name) };
        name.map_or((Name::default(), self.span()), |name| (name.name(), name.span()))
    }

    /// The next link of a chain: the left operand of a like operator, or the `if` after `else`.
    pub fn chained(self) -> Option<Node<'tree>> {
        self.children().find(|child| self.entry.chains_to(child.entry))
    }

    /// The node's last character, where control leaves a body.
    pub fn end(self) -> Span {
        let span = self.span();
        Span { line: span.end_line, column: span.end_column.saturating_sub(1).max(1), ..span }
    }
}
