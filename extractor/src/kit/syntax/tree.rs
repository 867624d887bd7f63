//! What a tree holds.

use super::Grammar;
use super::lines::Lines;
use std::ops::Range;

pub type NodeId = u32;

pub struct Tree<'source, Kind: Grammar> {
    pub source: &'source str,
    pub(super) lines: Lines,
    pub(super) entries: Vec<Entry<Kind>>,
    /// The children of a node are adjacent, and so are its tokens.
    pub(super) children: Vec<NodeId>,
    pub(super) tokens: Vec<&'static str>,
    pub(super) root: NodeId,
    /// In order.
    pub comments: Vec<Range<u32>>,
    /// The start of the first node that is too high.
    pub(super) too_deep_at: Option<u32>,
}

/// A node without its children.
#[derive(Clone, Copy)]
pub struct Head<Kind: Grammar> {
    pub kind: Kind,
    pub field: Kind::Field,
    pub start: u32,
    pub end: u32,
    /// Where its tokens start and end in the tree's.
    pub(super) tokens: (u32, u32),
}

impl<Kind: Grammar> Head<Kind> {
    pub fn new(kind: Kind, bytes: Range<u32>) -> Self {
        Head { kind, field: Kind::NO_FIELD, start: bytes.start, end: bytes.end, tokens: (0, 0) }
    }

    pub fn covering(self, bytes: Range<u32>) -> Self {
        Head { start: bytes.start, end: bytes.end, ..self }
    }
}

pub(super) struct Entry<Kind: Grammar> {
    pub head: Head<Kind>,
    pub children: Range<u32>,
    /// The root is its own parent.
    pub parent: NodeId,
    /// Its place among the tree's children.
    pub slot: u32,
    /// How deep lowering recurses below it.
    pub height: u32,
}

impl<'source, Kind: Grammar> Tree<'source, Kind> {
    pub fn set_field(&mut self, id: NodeId, field: Kind::Field) {
        self.entries[id as usize].head.field = field;
    }

    pub fn set_kind(&mut self, id: NodeId, kind: Kind) {
        self.entries[id as usize].head.kind = kind;
    }

    pub fn text(&self, bytes: Range<u32>) -> &'source str {
        self.source.get(bytes.start as usize..bytes.end as usize).unwrap_or_default()
    }

    /// Whether `token` is among those of a node that is being closed.
    pub fn has(&self, head: Head<Kind>, token: &str) -> bool {
        self.tokens[head.tokens.0 as usize..head.tokens.1 as usize].contains(&token)
    }

    /// The line and column of an offset.
    pub fn position(&self, offset: u32) -> (u32, u32) {
        self.lines.position(offset)
    }
}
