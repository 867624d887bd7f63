//! Regroups the nodes that the grammar reads otherwise than Python does, without an error.

use super::grammar::{Kind, Mark, Sign};
use super::tree::{Head, NodeId, Tree};
use crate::ir::BinaryOperator;

impl Tree<'_> {
    /// Adds a node whose children have been repaired, and gives the node that takes its place.
    pub(super) fn add_repaired(&mut self, mut head: Head, mut children: Vec<NodeId>) -> NodeId {
        self.attach_minus_signs(head.kind, &mut children);
        let (Some(&first), Some(&last)) = (children.first(), children.last()) else {
            // Masking turns some names into numbers.
            let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
            if head.kind == Kind::Number && !is_number(self.text(head.start, head.end)) {
                head.kind = Kind::Identifier;
            }
            return self.add(head, &[]);
        };
        let (first_kind, last_kind) = (self.node(first).kind(), self.node(last).kind());
        let has_comma = head.marks & (1 << Mark::Comma as u8) != 0;
        match head.kind {
            Kind::Wrapper if children.len() == 1 => return first,
            // `(a) = b` and `case (a)` read as tuples.
            Kind::Tuple if !has_comma && children.len() == 1 && first_kind != Kind::Star => {
                head.kind = Kind::Parenthesized;
            }
            Kind::Star if self.text(head.start, head.end).starts_with("**") => head.kind = Kind::DoubleStar,
            // `*f(x)` reads as `(*f)(x)`, and `a := b if c else d` as `(a := b) if c else d`.
            kind if kind.starts_with_operand() && matches!(first_kind, Kind::Star | Kind::Walrus) => {
                return self.widen_prefix(head, children);
            }
            // `a if b else c as d` reads as `a if b else (c as d)`, and `C(a=b as c)` as `C((a=b) as c)`.
            Kind::Conditional | Kind::Lambda | Kind::Walrus if last_kind == Kind::As => {
                let (value, target) = (self.node(last).child(0).id, self.node(last).last().id);
                children.pop();
                children.push(value);
                let value = self.add_repaired(Head { end: self.node(value).head().end, ..head }, children);
                return self.join(Kind::As, &[value, target]);
            }
            Kind::As if first_kind == Kind::Keyword => return self.widen_prefix(head, children),
            // `await a ** b` reads as `await (a ** b)`.
            Kind::Await if let Some([base, sign, exponent]) = self.operation(first, BinaryOperator::Power) => {
                let base = self.add(Head { end: self.node(base).head().end, ..head }, &[base]);
                return self.join(Kind::Binary, &[base, sign, exponent]);
            }
            Kind::Binary
                if let [left, sign, right] = children[..]
                    && self.node(sign).is(Kind::Sign(Sign::Binary(BinaryOperator::BitAnd))) =>
            {
                return self.bit_and(left, sign, right);
            }
            // In `f"{a:=5}"`, `=5` is a format.
            Kind::Interpolation if first_kind == Kind::Walrus => {
                let [value, format] = [0, 1].map(|index| self.node(first).child(index).id);
                children[0] = value;
                let value_end = self.node(value).head().end;
                let start = value_end + self.text(value_end, head.end).find(':').unwrap_or(0) as u32;
                let nested = Vec::from_iter(self.node(format).text().contains('{').then_some(format));
                let specifier = Head { kind: Kind::FormatSpecifier, marks: 0, start, end: head.end - 1 };
                children.truncate(1);
                children.push(self.add(specifier, &nested));
            }
            _ => {}
        }
        // A block takes in the comments that follow it.
        let is_clause = matches!(last_kind, Kind::Elif | Kind::Else | Kind::Except | Kind::Finally);
        if head.kind == Kind::Block || is_clause || matches!(last_kind, Kind::Block | Kind::Function | Kind::Class) {
            head.end = self.node(last).head().end.max(head.start);
        }
        self.add(head, &children)
    }

    /// Adds a node that reaches from its first child to its last.
    fn join(&mut self, kind: Kind, children: &[NodeId]) -> NodeId {
        let (start, end) = (self.node(children[0]).head().start, self.node(children[children.len() - 1]).head().end);
        self.add(Head { kind, marks: 0, start, end }, children)
    }

    /// Makes the prefix that the first child opens with apply to the whole node.
    fn widen_prefix(&mut self, head: Head, mut children: Vec<NodeId>) -> NodeId {
        let (prefix, mut parts) = (self.node(children[0]).head(), self.node(children[0]).child_ids().to_vec());
        let Some(operand) = parts.pop() else { return self.add(head, &children) };
        children[0] = operand;
        parts.push(self.add(Head { start: self.node(operand).head().start, ..head }, &children));
        self.add(Head { end: head.end, ..prefix }, &parts)
    }

    fn operation(&self, id: NodeId, operator: BinaryOperator) -> Option<[NodeId; 3]> {
        let node = self.node(id);
        let matches = node.is(Kind::Binary) && node.child(1).is(Kind::Sign(Sign::Binary(operator)));
        node.child_ids().try_into().ok().filter(|_| matches)
    }

    /// The grammar binds `^` tighter than `&`. Python gives `&` just the operands that are next to it.
    fn bit_and(&mut self, left: NodeId, sign: NodeId, mut right: NodeId) -> NodeId {
        let mut following = Vec::new();
        while let Some([rest, sign, operand]) = self.operation(right, BinaryOperator::BitXor) {
            following.push((sign, operand));
            right = rest;
        }
        let first = match self.operation(left, BinaryOperator::BitXor) {
            Some([rest, xor, operand]) => {
                let and = self.join(Kind::Binary, &[operand, sign, right]);
                self.join(Kind::Binary, &[rest, xor, and])
            }
            None => self.join(Kind::Binary, &[left, sign, right]),
        };
        following.into_iter().rev().fold(first, |left, (sign, right)| self.join(Kind::Binary, &[left, sign, right]))
    }

    /// Gives each negative number in a pattern the node that it has in an expression.
    fn attach_minus_signs(&mut self, parent: Kind, children: &mut Vec<NodeId>) {
        let candidates = match parent {
            Kind::Binary => 1,
            Kind::Wrapper | Kind::UnionPattern | Kind::DictionaryPattern | Kind::Keyword => children.len(),
            _ => return,
        };
        for index in (0..candidates.min(children.len().saturating_sub(1))).rev() {
            if matches!(self.node(children[index]).kind(), Kind::Sign(_)) {
                let number = children.remove(index + 1);
                children[index] = self.join(Kind::Unary, &[children[index], number]);
            }
        }
    }

    /// The offsets of the statements that start with a variable called `type` and read as type aliases, as
    /// `type(self).x = v` does. In a true alias, a name follows the keyword.
    pub(super) fn false_aliases(&self) -> Vec<usize> {
        let aliases = self.nodes().filter(|node| node.is(Kind::TypeAlias));
        let false_ones = aliases.filter(|alias| alias.child(0).text().starts_with(['(', '[', '.']));
        false_ones.map(|alias| alias.head().start as usize).collect()
    }
}
