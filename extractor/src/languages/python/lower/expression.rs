//! Expressions, as values and as conditions.

use super::Lowerer;
use super::grammar::{Kind, Mark, Sign};
use super::tree::Node;
use crate::ir::{Argument, BinaryOperator, Callee, Constant, Label, Name, Op, Register, Span, UnaryOperator};
use crate::kit::lower::ShortCircuit;

/// The operands of a chain of `and`, or of `or`, in order.
fn logical_operands(whole: Node) -> Vec<Node> {
    let (mut operands, mut node) = (Vec::new(), whole);
    while node.is(Kind::Boolean) && node.child(1).kind() == whole.child(1).kind() {
        operands.push(node.child(2));
        node = node.child(0);
    }
    operands.push(node);
    operands.reverse();
    operands
}

impl<'tree> Lowerer<'tree> {
    pub(super) fn expression(&mut self, node: Node<'tree>) -> Register {
        self.descend(node, |this| this.evaluate(node)).unwrap_or_else(|| self.undefined(node.span()))
    }

    fn evaluate(&mut self, node: Node<'tree>) -> Register {
        if node.is(Kind::Parenthesized) {
            return self.expression(node.child(0));
        }
        let span = node.span();
        if let Some(constant) = self.literal(node) {
            return self.builder.constant(constant, span);
        }
        match node.kind() {
            Kind::Identifier => self.load_name(node),
            Kind::String | Kind::Concatenation => self.formatted_string(node),
            Kind::Attribute => {
                let object = self.expression(node.child(0));
                self.load_field(object, self.name(node.last()), span)
            }
            Kind::DottedName => {
                let first = self.load_name(node.child(0));
                node.children().skip(1).fold(first, |object, name| self.load_field(object, self.name(name), span))
            }
            Kind::Subscript => {
                let place = self.subscript(node);
                self.read(&place, span)
            }
            Kind::Slice => {
                let name = Name::from("slice");
                let function = self.builder.value(Op::LoadName(name), span);
                let bounds = self.bounds(node);
                self.builder.implicit_call(Callee::Value { function, receiver: None }, name, bounds, span)
            }
            Kind::Call => self.call(node).0,
            Kind::List | Kind::Tuple | Kind::Set => self.sequence(node.kind(), node.children(), span),
            Kind::Dictionary => self.dictionary(node),
            kind if kind.is_comprehension() => self.comprehension(node),
            Kind::Lambda => self.lambda(node),
            Kind::Binary => self.arithmetic(node),
            Kind::Boolean => self.logical(node),
            Kind::Comparison => self.comparison(node),
            Kind::Conditional => self.conditional(node),
            Kind::Not | Kind::Unary => {
                let operator = match node.child(0).kind() {
                    Kind::Sign(Sign::Complement) => UnaryOperator::Complement,
                    Kind::Sign(Sign::Binary(BinaryOperator::Add)) => UnaryOperator::Plus,
                    Kind::Sign(_) => UnaryOperator::Negate,
                    _ => UnaryOperator::Not,
                };
                let operand = self.expression(node.last());
                self.builder.unary(operator, operand, span)
            }
            Kind::Walrus => {
                let value = self.expression(node.child(1));
                self.assign(node.child(0), value, span);
                value
            }
            Kind::Await => {
                let value = self.expression(node.child(0));
                self.builder.value(Op::Await(value), span)
            }
            Kind::Yield => {
                let value = match node.get(0) {
                    Some(value) => self.expression(value),
                    None => self.builder.constant(Constant::Null, span),
                };
                self.builder.value(Op::Yield { value, each_item: node.has(Mark::From) }, span)
            }
            Kind::Star => self.expression(node.child(0)),
            _ => {
                self.statement(node);
                self.undefined(span)
            }
        }
    }

    /// The start, end and step of a slice, with `None` for each that is left out.
    pub(super) fn bounds(&mut self, slice: Node<'tree>) -> Vec<Argument> {
        let mut parts = slice.children().peekable();
        let bound = |_| {
            let value = match parts.next_if(|part| !part.is(Kind::Colon)) {
                Some(written) => self.expression(written),
                None => self.builder.constant(Constant::Null, slice.span()),
            };
            parts.next();
            Argument::Positional(value)
        };
        (0..3).map(bound).collect()
    }

    pub(super) fn operate(&mut self, sign: Node, left: Register, right: Register, span: Span) -> Register {
        match sign.kind() {
            Kind::Sign(Sign::Binary(operator)) => self.builder.binary(operator, left, right, span),
            Kind::Sign(Sign::NotIn) => {
                let is_in = self.builder.binary(BinaryOperator::In, left, right, span);
                self.builder.unary(UnaryOperator::Not, is_in, span)
            }
            _ => right,
        }
    }

    /// Uses a stack of its own, since generated code makes long chains.
    fn arithmetic(&mut self, whole: Node<'tree>) -> Register {
        let (mut waiting, mut node) = (Vec::new(), whole);
        loop {
            while node.is(Kind::Binary) {
                waiting.push((node, None));
                node = node.child(0);
            }
            let mut value = self.expression(node);
            node = loop {
                match waiting.pop() {
                    None => return value,
                    Some((parent, Some(left))) => value = self.operate(parent.child(1), left, value, parent.span()),
                    Some((parent, None)) => {
                        waiting.push((parent, Some(value)));
                        break parent.child(2);
                    }
                }
            };
        }
    }

    fn logical(&mut self, node: Node<'tree>) -> Register {
        let operator = if node.child(1).is(Kind::Sign(Sign::And)) { ShortCircuit::And } else { ShortCircuit::Or };
        let (operands, span) = (logical_operands(node), node.span());
        let first = self.expression(operands[0]);
        operands[1..].iter().fold(first, |left, &operand| {
            let pending = self.builder.begin_short_circuit(operator, left, span);
            let right = self.expression(operand);
            self.builder.end_short_circuit(pending, right, span)
        })
    }

    /// Makes each comparison of a chain, calling `between` with all results but the last, which it gives.
    fn compare(&mut self, node: Node<'tree>, mut between: impl FnMut(&mut Self, Register)) -> Register {
        let mut left = self.expression(node.child(0));
        let mut result = left;
        for index in (1..node.child_ids().len()).step_by(2) {
            if index > 1 {
                between(self, result);
            }
            let right = self.expression(node.child(index + 1));
            result = self.operate(node.child(index), left, right, node.span());
            left = right;
        }
        result
    }

    fn comparison(&mut self, node: Node<'tree>) -> Register {
        let (span, mut pending) = (node.span(), Vec::new());
        let last = self.compare(node, |this, holds| {
            pending.push(this.builder.begin_short_circuit(ShortCircuit::And, holds, span));
        });
        pending.into_iter().rev().fold(last, |right, pending| self.builder.end_short_circuit(pending, right, span))
    }

    fn conditional(&mut self, whole: Node<'tree>) -> Register {
        let span = whole.span();
        let (result, end) = (self.builder.temporary(span), self.builder.new_label());
        let mut node = whole;
        while node.is(Kind::Conditional) {
            let otherwise = self.builder.new_label();
            self.continue_if(node.child(1), otherwise);
            let value = self.expression(node.child(0));
            self.builder.store(result, value, node.child(0).span());
            self.builder.branch(end, span);
            node = node.child(2);
            self.builder.place(otherwise, span);
        }
        let value = self.expression(node);
        self.builder.store(result, value, node.span());
        self.builder.place(end, span);
        self.builder.load(result, span)
    }

    /// Goes on if `condition` holds, and otherwise branches.
    pub(super) fn continue_if(&mut self, condition: Node<'tree>, otherwise: Label) {
        let then = self.builder.new_label();
        self.condition(condition, then, otherwise);
        self.builder.place(then, condition.span());
    }

    /// Branches on `node`. `not`, `and` and `or` become edges, so that each test guards the code that depends on it.
    pub(super) fn condition(&mut self, node: Node<'tree>, then: Label, otherwise: Label) {
        let node = node.unparenthesized();
        let span = node.span();
        self.descend(node, |this| match node.kind() {
            Kind::Not => this.condition(node.child(0), otherwise, then),
            Kind::Boolean => {
                let operands = logical_operands(node);
                for pair in operands.windows(2) {
                    let undecided = this.builder.new_label();
                    if node.child(1).is(Kind::Sign(Sign::And)) {
                        this.condition(pair[0], undecided, otherwise);
                    } else {
                        this.condition(pair[0], then, undecided);
                    }
                    this.builder.place(undecided, pair[1].span());
                }
                this.condition(node.child(2), then, otherwise);
            }
            Kind::Comparison if node.child(1).is(Kind::Sign(Sign::NotIn)) && node.get(3).is_none() => {
                let [item, container] = [0, 2].map(|index| this.expression(node.child(index)));
                let condition = this.builder.binary(BinaryOperator::In, item, container, span);
                this.builder.emit(Op::BranchIf { condition, then: otherwise, otherwise: then }, span);
            }
            Kind::Comparison => {
                let condition = this.compare(node, |this, holds| this.builder.branch_unless(holds, otherwise, span));
                this.builder.emit(Op::BranchIf { condition, then, otherwise }, span);
            }
            _ => {
                let condition = this.expression(node);
                this.builder.emit(Op::BranchIf { condition, then, otherwise }, span);
            }
        });
    }
}
