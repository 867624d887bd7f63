//! A parsed file: its tree-sitter tree, with text, positions and syntax errors.

use crate::ir::{Name, Span};
use crate::kit::ExtractError;
use crate::memory;
use std::ops::ControlFlow;
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Point, Tree};

/// The deepest nesting that a frontend follows; [`crate::STACK_BYTES`] is sized for it.
pub const MAX_DEPTH: usize = 5_000;

/// About what the parser allocates between two reports of its progress.
const BYTES_PER_REPORT: usize = 8 << 10;

pub struct Syntax<'source> {
    pub tree: Tree,
    source: &'source str,
    /// The offsets of UTF-8 continuation bytes, which do not count as columns.
    continuations: Vec<usize>,
}

impl<'source> Syntax<'source> {
    pub fn parse(grammar: &tree_sitter::Language, source: &'source str) -> Result<Self, ExtractError> {
        Self::parse_masked(grammar, source, source)
    }

    /// Parses `masked`, which has the offsets and lines of `source`. Texts and columns are those of `source`.
    pub fn parse_masked(
        grammar: &tree_sitter::Language,
        masked: &str,
        source: &'source str,
    ) -> Result<Self, ExtractError> {
        let mut parser = Parser::new();
        parser.set_language(grammar).map_err(|_| ExtractError::Parser)?;
        let mut room = Ok(());
        let mut on_progress = |_: &ParseState| {
            room = memory::make_room(BYTES_PER_REPORT);
            if room.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        let options = ParseOptions::new().progress_callback(&mut on_progress);
        let mut text = |offset, _| masked.as_bytes().get(offset..).unwrap_or_default();
        let tree = parser.parse_with_options(&mut text, None, Some(options));
        room.unwrap_or_else(|shortage| shortage.raise());
        let tree = tree.ok_or(ExtractError::Parser)?;
        let continuations = if source.is_ascii() {
            Vec::new()
        } else {
            (0..source.len()).filter(|&offset| !source.is_char_boundary(offset)).collect()
        };
        Ok(Syntax { tree, source, continuations })
    }

    pub fn text(&self, node: Node) -> &'source str {
        self.source.get(node.byte_range()).unwrap_or_default()
    }

    pub fn name(&self, node: Node) -> Name {
        Name::from(self.text(node))
    }

    pub fn span(&self, node: Node) -> Span {
        memory::expect(size_of::<Node>());
        let (line, column) = self.position(node.start_position(), node.start_byte());
        let (end_line, end_column) = self.position(node.end_position(), node.end_byte());
        Span { line, column, end_line, end_column }
    }

    fn position(&self, point: Point, offset: usize) -> (u32, u32) {
        let before = |offset: usize| self.continuations.partition_point(|&at| at < offset);
        let uncounted = before(offset) - before(offset.saturating_sub(point.column));
        (point.row as u32 + 1, (point.column - uncounted) as u32 + 1)
    }

    pub fn line_count(&self) -> u32 {
        self.source.lines().count() as u32
    }

    /// The lines on which the parser skipped or invented something, in order.
    pub fn error_lines(&self) -> Vec<u32> {
        let mut lines = Vec::new();
        let mut pending = vec![self.tree.root_node()];
        while let Some(node) = pending.pop() {
            if !node.has_error() {
                continue;
            }
            let deeper = pending.len();
            pending.extend(node.children(&mut node.walk()).filter(|child| child.has_error()));
            // An error node can swallow a whole file; the innermost one is closest to the mistake.
            if pending.len() == deeper {
                lines.push(node.start_position().row as u32 + 1);
            }
        }
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}
