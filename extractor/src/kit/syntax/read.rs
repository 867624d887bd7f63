//! Builds the tree from the leaves up, so that a language can regroup each node before its parent sees it.

use super::tree::Entry;
use super::{Grammar, Head, NodeId, Reading, Syntax, Tree};
use crate::kit::ExtractError;
use crate::memory;

/// The deepest nesting that is lowered; [`crate::STACK_BYTES`] is sized for it.
pub const MAX_DEPTH: usize = 5_000;

/// A node around the cursor.
struct Open<Kind: Grammar> {
    head: Head<Kind>,
    is_unwrapped: bool,
    /// Where its children, its tokens and the errors that are on their way out of it start in their lists.
    first_child: usize,
    first_token: usize,
    first_error: usize,
}

/// The state of one pass over the parser's tree.
struct Pass<Kind: Grammar> {
    open: Vec<Open<Kind>>,
    finished: Vec<NodeId>,
    tokens: Vec<&'static str>,
    errors: Vec<NodeId>,
}

fn is_punctuation(token: &str) -> bool {
    matches!(token, "(" | ")" | "[" | "]" | "{" | "}" | ";" | "." | ":")
}

impl<'source, Kind: Grammar> Tree<'source, Kind> {
    /// Copies the parser's tree. `close` gets each node with its finished children, the last of a list from a given
    /// place on, and leaves there what is to stand for them. [`Self::close`] does so without a change.
    pub fn read(
        syntax: &Syntax<'source>,
        mut close: impl FnMut(&mut Self, Head<Kind>, &mut Vec<NodeId>, usize),
    ) -> Result<Self, ExtractError> {
        let (table, root) = (Kind::tables().of(&syntax.tree.language()), syntax.tree.root_node());
        let bytes = |node: tree_sitter::Node| node.start_byte() as u32..node.end_byte() as u32;
        let (entries, children, tokens, comments) = Default::default();
        let (source, lines) = (syntax.source, syntax.lines.clone());
        let mut tree = Tree { source, lines, entries, children, tokens, root: 0, comments, too_deep_at: None };
        let mut pass = Pass { open: Vec::new(), finished: Vec::new(), tokens: Vec::new(), errors: Vec::new() };
        pass.enter(Head::new(Kind::ROOT, bytes(root)), false);
        // The root of a badly broken file is an error node, which becomes the only child.
        let (mut cursor, has_errors) = (root.walk(), root.has_error());
        let mut has_node = root.is_error() || cursor.goto_first_child();
        while let Some(parent) = pass.open.last() {
            if !has_node {
                pass.leave(&mut tree, &mut close);
                has_node = cursor.goto_parent() && cursor.goto_next_sibling();
                continue;
            }
            let node = cursor.node();
            let head = |kind| Head { field: table.field(&cursor), ..Head::new(kind, bytes(node)) };
            let is_missing = has_errors && node.is_missing();
            let leaf = match table.reading(node) {
                Reading::Token(token) => match parent.head.kind.token_as_child(token, table.field(&cursor)) {
                    Some(kind) => Some((head(kind), Some(token))),
                    None if is_punctuation(token) || pass.tokens[parent.first_token..].contains(&token) => None,
                    None => {
                        pass.tokens.push(token);
                        None
                    }
                },
                Reading::Comment => {
                    tree.comments.push(bytes(node));
                    None
                }
                Reading::Dropped => None,
                Reading::Leaf(kind) => Some((head(kind), None)),
                Reading::Node(kind) if is_missing => Some((head(kind), None)),
                reading => {
                    let kind = if let Reading::Node(kind) = reading { kind } else { Kind::MISSING };
                    pass.enter(head(kind), matches!(reading, Reading::Unwrapped));
                    if cursor.goto_first_child() {
                        continue;
                    }
                    pass.leave(&mut tree, &mut close);
                    None
                }
            };
            if let Some((head, token)) = leaf.filter(|_| !is_missing || Kind::KEEPS_MISSING) {
                pass.enter(if is_missing { Head { kind: Kind::MISSING, ..head } } else { head }, false);
                pass.tokens.extend(token);
                pass.leave(&mut tree, &mut close);
            }
            has_node = cursor.goto_next_sibling();
        }
        tree.root = pass.finished[0];
        match tree.too_deep_at {
            Some(offset) => Err(ExtractError::TooDeep { line: tree.position(offset).0, limit: MAX_DEPTH }),
            None => Ok(tree),
        }
    }

    /// Replaces `finished[first..]` with their parent.
    pub fn close(&mut self, head: Head<Kind>, finished: &mut Vec<NodeId>, first: usize) {
        let id = self.add(head, &finished[first..]);
        finished.truncate(first);
        finished.push(id);
    }

    /// Adds a node. Its children leave any parent that they had.
    pub fn add(&mut self, head: Head<Kind>, children: &[NodeId]) -> NodeId {
        memory::expect(size_of::<Entry<Kind>>());
        let (id, first) = (self.entries.len() as NodeId, self.children.len() as u32);
        self.children.extend(children);
        self.entries.push(Entry { head, children: first..self.children.len() as u32, parent: id, slot: 0, height: 0 });
        let mut height = 0;
        for (slot, &child) in (first..).zip(children) {
            let entry = &mut self.entries[child as usize];
            (entry.parent, entry.slot) = (id, slot);
            height = height.max(entry.height + u32::from(Kind::deepens(self.node(id), self.node(child))));
        }
        self.entries[id as usize].height = height;
        if height as usize > MAX_DEPTH {
            self.too_deep_at.get_or_insert(head.start);
        }
        id
    }

    /// Adds a node that reaches from its first child to its last.
    pub fn join(&mut self, kind: Kind, children: &[NodeId]) -> NodeId {
        let (first, last) = (self.node(children[0]), self.node(children[children.len() - 1]));
        self.add(Head::new(kind, first.bytes().start..last.bytes().end), children)
    }
}

impl<Kind: Grammar> Pass<Kind> {
    fn enter(&mut self, head: Head<Kind>, is_unwrapped: bool) {
        let first_child = self.finished.len();
        // An error just before a block is most likely the start of it.
        if let Some(parent) = self.open.last().filter(|_| !self.errors.is_empty() && head.kind.holds_errors())
            && head.kind != Kind::ERROR
        {
            self.finished.extend(self.errors.drain(parent.first_error..));
        }
        let (first_token, first_error) = (self.tokens.len(), self.errors.len());
        self.open.push(Open { head, is_unwrapped, first_child, first_token, first_error });
    }

    fn leave<'source>(
        &mut self,
        tree: &mut Tree<'source, Kind>,
        close: &mut impl FnMut(&mut Tree<'source, Kind>, Head<Kind>, &mut Vec<NodeId>, usize),
    ) {
        let Some(Open { mut head, is_unwrapped, first_child, first_token, first_error }) = self.open.pop() else {
            return;
        };
        let start = tree.tokens.len() as u32;
        tree.tokens.extend(self.tokens.drain(first_token..));
        head.tokens = (start, tree.tokens.len() as u32);
        if is_unwrapped {
            for &child in &self.finished[first_child..] {
                let entry = &mut tree.entries[child as usize];
                (entry.head.field, entry.height) = (head.field, entry.height + 1);
            }
        } else {
            close(tree, head, &mut self.finished, first_child);
        }
        let Some(parent) = self.open.last() else { return };
        if !parent.head.kind.holds_errors() {
            if head.kind == Kind::ERROR {
                self.errors.extend(self.finished.drain(first_child..));
            }
        } else if self.errors.len() > first_error {
            let place = if head.kind.leaves() { first_child } else { self.finished.len() };
            self.finished.splice(place..place, self.errors.drain(first_error..));
        }
    }
}
