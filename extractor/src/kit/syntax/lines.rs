//! Turns offsets into lines and columns.

use crate::ir::Span;
use std::ops::Range;

#[derive(Clone)]
pub struct Lines {
    starts: Vec<u32>,
    /// The offsets of UTF-8 continuation bytes, which do not count as columns.
    continuations: Vec<u32>,
}

impl Lines {
    pub fn of(source: &str) -> Lines {
        let breaks = source.match_indices('\n').map(|(offset, _)| offset as u32 + 1);
        let offsets = if source.is_ascii() { 0..0 } else { 0..source.len() as u32 };
        let continuations = offsets.filter(|&offset| !source.is_char_boundary(offset as usize)).collect();
        Lines { starts: std::iter::once(0).chain(breaks).collect(), continuations }
    }

    pub fn position(&self, offset: u32) -> (u32, u32) {
        let line = self.starts.partition_point(|&start| start <= offset);
        let characters = |offset: u32| offset - self.continuations.partition_point(|&at| at < offset) as u32;
        (line as u32, characters(offset) - characters(self.starts[line - 1]) + 1)
    }

    pub fn span(&self, bytes: Range<u32>) -> Span {
        let ((line, column), (end_line, end_column)) = (self.position(bytes.start), self.position(bytes.end));
        Span { line, column, end_line, end_column }
    }
}
