//! Regroups the nodes that the grammar reads otherwise than Python does, without an error.

use super::syntax::Head;
use super::*;

/// `stars` lists, in order, the offsets of the operands that lost a star in the parsed text, each with the star's.
pub fn read<'source>(syntax: &Syntax<'source>, mut stars: &[(u32, u32)]) -> Result<Tree<'source>, ExtractError> {
    Tree::read(syntax, |tree, head, finished, first| {
        if head.kind == Kind::Module {
            return tree.close(head.covering(0..tree.source.len() as u32), finished, first);
        }
        let mut id = tree.add_repaired(head, finished.split_off(first));
        if let Ok(index) = stars.binary_search_by_key(&head.start, |star| star.0)
            && head.kind.is_expression()
        {
            id = tree.add(Head::new(Kind::ListSplat, stars[index].1..head.end), &[id]);
            stars = &stars[index + 1..];
        }
        finished.push(id);
    })
}

impl Tree<'_> {
    /// Adds a node whose children have been repaired, and gives the node that takes its place.
    fn add_repaired(&mut self, mut head: Head, mut children: Vec<NodeId>) -> NodeId {
        self.attach_minus_signs(head.kind, &mut children);
        let (Some(&first), Some(&last)) = (children.first(), children.last()) else {
            // Masking turns some names into numbers.
            let is_number = |text: &str| text.starts_with(|first: char| first.is_ascii_digit() || first == '.');
            if head.kind == Kind::Integer && !is_number(self.text(head.start..head.end)) {
                head.kind = Kind::Identifier;
            }
            return self.add(head, &[]);
        };
        let (first_kind, last_kind) = (self.node(first).kind(), self.node(last).kind());
        let has_comma = self.has(head, ",");
        match head.kind {
            Kind::WithItem if children.len() == 1 => return first,
            // `(a) = b` and `case (a)` read as tuples.
            Kind::Tuple if !has_comma && children.len() == 1 && first_kind != Kind::ListSplat => {
                head.kind = Kind::ParenthesizedExpression;
            }
            Kind::ListSplat if self.text(head.start..head.end).starts_with("**") => head.kind = Kind::DictionarySplat,
            // `*f(x)` reads as `(*f)(x)`, and `a := b if c else d` as `(a := b) if c else d`.
            kind if kind.starts_with_operand() && matches!(first_kind, Kind::ListSplat | Kind::NamedExpression) => {
                return self.widen_prefix(head, children);
            }
            // `a if b else c as d` reads as `a if b else (c as d)`, and `C(a=b as c)` as `C((a=b) as c)`.
            Kind::ConditionalExpression | Kind::Lambda | Kind::NamedExpression if last_kind == Kind::AsPattern => {
                let (value, target) = (self.node(last).child(0).id, self.node(last).last_child().id);
                children.pop();
                children.push(value);
                let value = self.add_repaired(head.covering(head.start..self.node(value).bytes().end), children);
                return self.join(Kind::AsPattern, &[value, target]);
            }
            Kind::AsPattern if first_kind == Kind::KeywordArgument => return self.widen_prefix(head, children),
            // `await a ** b` reads as `await (a ** b)`.
            Kind::Await if let Some([base, sign, exponent]) = self.operation(first, "**") => {
                let base = self.add(head.covering(head.start..self.node(base).bytes().end), &[base]);
                return self.join(Kind::BinaryOperator, &[base, sign, exponent]);
            }
            Kind::BinaryOperator
                if let [left, sign, right] = children[..]
                    && self.node(sign).token() == "&" =>
            {
                return self.bit_and(left, sign, right);
            }
            // In `f"{a:=5}"`, `=5` is a format.
            Kind::Interpolation if first_kind == Kind::NamedExpression => {
                let [value, format] = [0, 1].map(|index| self.node(first).child(index).id);
                children[0] = value;
                let value_end = self.node(value).bytes().end;
                let start = value_end + self.text(value_end..head.end).find(':').unwrap_or(0) as u32;
                let nested = Vec::from_iter(self.node(format).text().contains('{').then_some(format));
                let specifier = Head::new(Kind::FormatSpecifier, start..head.end - 1);
                children.truncate(1);
                children.push(self.add(specifier, &nested));
            }
            _ => {}
        }
        // A block takes in the comments that follow it.
        let is_clause =
            matches!(last_kind, Kind::ElifClause | Kind::ElseClause | Kind::ExceptClause | Kind::FinallyClause);
        if head.kind == Kind::Block
            || is_clause
            || matches!(last_kind, Kind::Block | Kind::FunctionDefinition | Kind::ClassDefinition)
        {
            head.end = self.node(last).bytes().end.max(head.start);
        }
        self.add(head, &children)
    }

    /// Makes the prefix that the first child opens with apply to the whole node.
    fn widen_prefix(&mut self, head: Head, mut children: Vec<NodeId>) -> NodeId {
        let (prefix, mut parts) = (self.node(children[0]).head(), self.node(children[0]).child_ids().to_vec());
        let Some(operand) = parts.pop() else { return self.add(head, &children) };
        children[0] = operand;
        parts.push(self.add(head.covering(self.node(operand).bytes().start..head.end), &children));
        self.add(prefix.covering(prefix.start..head.end), &parts)
    }

    fn operation(&self, id: NodeId, operator: &str) -> Option<[NodeId; 3]> {
        let node = self.node(id);
        let matches = node.is(Kind::BinaryOperator) && node.child(1).token() == operator;
        node.child_ids().try_into().ok().filter(|_| matches)
    }

    /// The grammar binds `^` tighter than `&`. Python gives `&` just the operands that are next to it.
    fn bit_and(&mut self, left: NodeId, sign: NodeId, mut right: NodeId) -> NodeId {
        let mut following = Vec::new();
        while let Some([rest, sign, operand]) = self.operation(right, "^") {
            following.push((sign, operand));
            right = rest;
        }
        let first = match self.operation(left, "^") {
            Some([rest, xor, operand]) => {
                let and = self.join(Kind::BinaryOperator, &[operand, sign, right]);
                self.join(Kind::BinaryOperator, &[rest, xor, and])
            }
            None => self.join(Kind::BinaryOperator, &[left, sign, right]),
        };
        following
            .into_iter()
            .rev()
            .fold(first, |left, (sign, right)| self.join(Kind::BinaryOperator, &[left, sign, right]))
    }

    /// Gives each negative number in a pattern the node that it has in an expression.
    fn attach_minus_signs(&mut self, parent: Kind, children: &mut Vec<NodeId>) {
        let candidates = match parent {
            Kind::BinaryOperator => 1,
            Kind::WithItem | Kind::UnionPattern | Kind::DictPattern | Kind::KeywordArgument => children.len(),
            _ => return,
        };
        for index in (0..candidates.min(children.len().saturating_sub(1))).rev() {
            if self.node(children[index]).text() == "-" {
                let number = children.remove(index + 1);
                children[index] = self.join(Kind::UnaryOperator, &[children[index], number]);
            }
        }
    }

    /// The offsets of the statements that start with a variable called `type` and read as type aliases, as
    /// `type(self).x = v` does. In a true alias, a name follows the keyword.
    pub(super) fn false_aliases(&self) -> Vec<usize> {
        let aliases = self.root().descendants(|_| true).filter(|node| node.is(Kind::TypeAliasStatement));
        let false_ones = aliases.filter(|alias| alias.child(0).text().starts_with(['(', '[', '.']));
        false_ones.map(|alias| alias.bytes().start as usize).collect()
    }
}
