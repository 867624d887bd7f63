//! Facts about how a body is built: the order of its instructions, its dominator trees and its nested statements.

use std::cmp::Reverse;

use super::Body;
use crate::ir::Span;

fn contains(outer: Span, inner: Span) -> bool {
    (outer.line, outer.column) <= (inner.line, inner.column)
        && (inner.end_line, inner.end_column) <= (outer.end_line, outer.end_column)
}

impl Body<'_, '_> {
    pub(super) fn emit_order(&mut self) {
        for block in 0..self.flow.cfg.block_count() as u32 {
            let (entity, range) = (self.block(block), self.flow.cfg.instructions(block));
            self.facts.block_extent(entity, range.start as i32, self.node(range.end - 1), range.end as i32 - 1);
            range.for_each(|index| self.facts.placed(self.node(index), entity, index as i32));
        }
    }

    pub(super) fn emit_dominators(&mut self) {
        for (block, dominator) in self.flow.cfg.dominators() {
            self.facts.block_dominator(self.block(block), self.block(dominator));
        }
        for (block, dominator) in self.flow.cfg.post_dominators() {
            self.facts.block_post_dominator(self.block(block), self.block(dominator));
        }
    }

    /// Nesting is read off the spans, since lowering and linking copy and move instructions.
    pub(super) fn emit_statements(&mut self) {
        let mut statements = self.function.statements.clone();
        statements.sort_by_key(|(_, span)| (span.line, span.column, Reverse((span.end_line, span.end_column))));
        statements.dedup();
        let (mut entities, mut parents) = (Vec::new(), Vec::new());
        let around = |parents: &[Option<usize>], inner: Span| {
            let begun = &statements[..parents.len()];
            let latest = begun.partition_point(|(_, span)| (span.line, span.column) <= (inner.line, inner.column));
            let mut outwards = std::iter::successors(latest.checked_sub(1), |&index| parents[index]);
            outwards.find(|&index| contains(statements[index].1, inner))
        };
        for (index, &(kind, span)) in statements.iter().enumerate() {
            let entity = self.facts.child(self.entity, || format!("{} {index}", kind.name()));
            self.facts.statement(entity, self.entity, kind.name());
            self.facts.statement_position(entity, self.file.path, span.line as i32);
            entities.push(entity);
            parents.push(around(&parents, span));
            parents[index].into_iter().for_each(|parent| self.facts.in_statement(entity, entities[parent]));
        }
        for (index, instruction) in (0..).zip(&self.function.body) {
            if let Some(statement) = around(&parents, instruction.span) {
                self.facts.in_statement(self.node(index), entities[statement]);
            }
        }
    }
}
