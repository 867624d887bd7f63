//! Expressions: literals, operators, assignments and conditions.

use super::Lowerer;
use super::access::Key;
use super::function::Named;
use super::grammar::{Field, Kind, Mark, Operator};
use super::literal;
use super::tree::Node;
use crate::ir::{BinaryOperator, Constant, Label, Name, Op, Register, Span, UnaryOperator};
use crate::kit::lower::ShortCircuit;

impl<'tree> Lowerer<'tree> {
    pub(super) fn expression(&mut self, node: Node<'tree>) -> Register {
        self.named_expression(node, None)
    }

    /// Lowers an expression that, if it is an anonymous function or class, takes `name`.
    pub(super) fn named_expression(&mut self, node: Node<'tree>, name: Option<Named>) -> Register {
        let value = self.descend(node, |this| this.dispatch(node, name)).unwrap_or_else(|| self.undefined(node.span()));
        self.cast(node, value)
    }

    /// Lowers the expression in a field of `parent`.
    pub(super) fn operand(&mut self, parent: Node<'tree>, field: Field) -> Register {
        self.named_operand(parent, field, None)
    }

    pub(super) fn named_operand(&mut self, parent: Node<'tree>, field: Field, name: Option<Named>) -> Register {
        match parent.get(field) {
            Some(node) => self.named_expression(node, name),
            None => self.undefined(parent.span()),
        }
    }

    pub(super) fn only_operand(&mut self, parent: Node<'tree>) -> Register {
        match parent.first() {
            Some(node) => self.expression(node),
            None => self.undefined(parent.span()),
        }
    }

    fn dispatch(&mut self, node: Node<'tree>, name: Option<Named>) -> Register {
        let span = node.span();
        match node.kind() {
            Kind::Identifier => self.load_name(node.name(), span),
            Kind::This | Kind::Super => self.this(span),
            Kind::Null => self.builder.constant(Constant::Null, span),
            Kind::True | Kind::False => self.builder.constant(Constant::Boolean(node.kind() == Kind::True), span),
            Kind::Number => self.builder.constant(literal::number(node.text()), span),
            Kind::String | Kind::PropertyName => self.builder.constant(Constant::String(node.name()), span),
            Kind::Regex => self.builder.constant(Constant::Regex(Name::from(node.text())), span),
            Kind::Template => self.template(node),
            Kind::Array => self.array(node),
            Kind::Object => self.object(node),
            Kind::FunctionExpression | Kind::ArrowFunction => self.function_expression(node, name),
            Kind::ClassExpression => self.class(node, name),
            Kind::JsxElement | Kind::JsxSelfClosingElement => self.jsx_element(node),
            Kind::Member | Kind::Subscript | Kind::Call => self.chain(node, |this, exit| this.chain_link(node, exit)),
            Kind::New => self.construct(node),
            Kind::Parenthesized => match node.first() {
                Some(inner) => self.named_expression(inner, name),
                None => self.undefined(span),
            },
            Kind::Sequence => {
                node.parts().fold(None, |_, part| Some(self.expression(part))).unwrap_or_else(|| self.undefined(span))
            }
            Kind::Assignment => self.assignment(node),
            Kind::CompoundAssignment => self.compound_assignment(node),
            Kind::Update => self.update(node),
            Kind::Unary => self.unary_expression(node),
            Kind::Binary => self.binary_expression(node),
            Kind::Conditional => self.conditional(node),
            Kind::Await => {
                let value = self.only_operand(node);
                self.builder.value(Op::Await(value), span)
            }
            Kind::Yield => {
                let value = self.only_operand(node);
                self.builder.value(Op::Yield { value, each_item: node.has(Mark::Star) }, span)
            }
            Kind::MetaProperty if node.has(Mark::New) => {
                let this = self.this(span);
                self.load_property(this, Key::named("constructor"), span)
            }
            Kind::MetaProperty => self.builder.value(Op::LoadName(Name::from("import.meta")), span),
            Kind::ImportKeyword => self.builder.value(Op::LoadName(Name::from("import")), span),
            // Only a syntax error puts anything else here.
            _ => {
                self.fragment(node);
                self.undefined(span)
            }
        }
    }

    /// The texts around a template's substitutions, of which there is one more than substitutions.
    pub(super) fn template_texts(&self, node: Node) -> Vec<Name> {
        let bytes = node.bytes();
        let end = bytes.end - u32::from(node.text().ends_with('`'));
        let starts = std::iter::once(bytes.start + 1).chain(node.parts().map(|part| part.bytes().end));
        let ends = node.parts().map(|part| part.bytes().start).chain([end]);
        starts.zip(ends).map(|(start, end)| Name::from(&literal::unescape(self.tree.text(start..end)))).collect()
    }

    fn template(&mut self, node: Node<'tree>) -> Register {
        let (span, texts) = (node.span(), self.template_texts(node));
        let mut result = self.builder.constant(Constant::String(texts[0]), span);
        for (substitution, &text) in node.parts().zip(&texts[1..]) {
            let value = self.only_operand(substitution);
            result = self.builder.binary(BinaryOperator::Concatenate, result, value, span);
            if !text.is_empty() {
                let text = self.builder.constant(Constant::String(text), span);
                result = self.builder.binary(BinaryOperator::Concatenate, result, text, span);
            }
        }
        result
    }

    fn assignment(&mut self, node: Node<'tree>) -> Register {
        let Some(target) = node.get(Field::Left) else { return self.operand(node, Field::Right) };
        let destination = self.destination(target);
        let value = self.named_operand(node, Field::Right, self.name_given_by(target));
        self.deliver(destination, value, node.span());
        value
    }

    fn compound_assignment(&mut self, node: Node<'tree>) -> Register {
        let span = node.span();
        let Some(target) = node.get(Field::Left) else { return self.operand(node, Field::Right) };
        let place = self.place(target);
        let old = self.load(place, target.span());
        if let Some(Operator::ShortCircuit(operator)) = node.operator() {
            let pending = self.builder.begin_short_circuit(operator, old, span);
            let value = self.named_operand(node, Field::Right, self.name_given_by(target));
            self.store(place, value, span);
            return self.builder.end_short_circuit(pending, value, span);
        }
        let value = self.apply(node, old);
        self.store(place, value, span);
        value
    }

    fn update(&mut self, node: Node<'tree>) -> Register {
        let span = node.span();
        let (Some(target), Some(Operator::Binary(operator))) = (node.get(Field::Argument), node.operator()) else {
            return self.operand(node, Field::Argument);
        };
        let place = self.place(target);
        let old = self.load(place, target.span());
        // The conversion keeps `text++` from reading as a concatenation.
        let old = self.builder.unary(UnaryOperator::Plus, old, span);
        let one = self.builder.constant(Constant::Int(1), span);
        let new = self.builder.binary(operator, old, one, span);
        self.store(place, new, span);
        if node.has(Mark::Prefix) { new } else { old }
    }

    fn unary_expression(&mut self, node: Node<'tree>) -> Register {
        let span = node.span();
        let target = node.get(Field::Argument).map(Node::unparenthesized);
        if node.operator() == Some(Operator::Delete)
            && let Some(target) = target.filter(|target| matches!(target.kind(), Kind::Member | Kind::Subscript))
        {
            return self.chain(node, |this, exit| this.delete(target, exit, span));
        }
        let operand = self.operand(node, Field::Argument);
        match node.operator() {
            Some(Operator::Unary(operator)) => self.builder.unary(operator, operand, span),
            Some(Operator::Binary(BinaryOperator::Subtract)) => {
                self.builder.unary(UnaryOperator::Negate, operand, span)
            }
            Some(Operator::Binary(_)) => self.builder.unary(UnaryOperator::Plus, operand, span),
            Some(Operator::Delete) => self.builder.constant(Constant::Boolean(true), span),
            Some(Operator::Void | Operator::ShortCircuit(_)) | None => self.undefined(span),
        }
    }

    fn delete(&mut self, target: Node<'tree>, exit: &mut Option<Label>, span: Span) -> Register {
        let (object, key) = self.property(target, exit);
        let key = match key {
            Key::Named(name) => self.builder.constant(Constant::String(name), span),
            Key::Computed(key) => key,
        };
        self.builder.binary(BinaryOperator::Delete, object, key, span)
    }

    /// Lowers a chain that leans left, such as `a + b + c`, in one loop, since generated code makes them long.
    fn binary_expression(&mut self, node: Node<'tree>) -> Register {
        let inner = |node: Node<'tree>| node.get(Field::Left).filter(|left| left.kind() == Kind::Binary);
        let mut link = std::iter::successors(Some(node), |&node| inner(node)).last().unwrap_or(node);
        let mut value = self.operand(link, Field::Left);
        loop {
            value = self.apply(link, value);
            if link.position == node.position {
                return value;
            }
            link = link.parent();
        }
    }

    /// Applies the operator of `node` to `left` and its right operand.
    fn apply(&mut self, node: Node<'tree>, left: Register) -> Register {
        let span = node.span();
        if let Some(Operator::ShortCircuit(operator)) = node.operator() {
            let pending = self.builder.begin_short_circuit(operator, left, span);
            let right = self.operand(node, Field::Right);
            return self.builder.end_short_circuit(pending, right, span);
        }
        let right = self.operand(node, Field::Right);
        match node.operator() {
            Some(Operator::Binary(operator)) => self.builder.binary(operator, left, right, span),
            _ => right,
        }
    }

    fn conditional(&mut self, whole: Node<'tree>) -> Register {
        let span = whole.span();
        let (result, end) = (self.builder.temporary(span), self.builder.new_label());
        let mut node = whole;
        loop {
            let otherwise = self.builder.new_label();
            self.continue_if(node.get(Field::Condition), otherwise);
            let value = self.operand(node, Field::Consequence);
            self.builder.store(result, value, span);
            self.builder.branch(end, span);
            self.builder.place(otherwise, span);
            let Some(next) = node.get(Field::Alternative).filter(|next| next.kind() == Kind::Conditional) else {
                break;
            };
            node = next;
        }
        let value = self.operand(node, Field::Alternative);
        self.builder.store(result, value, span);
        self.builder.place(end, span);
        self.builder.load(result, span)
    }

    /// Goes on if `condition` holds or is absent, and otherwise branches.
    pub(super) fn continue_if(&mut self, condition: Option<Node<'tree>>, otherwise: Label) {
        let Some(condition) = condition else { return };
        let then = self.builder.new_label();
        self.condition(condition, then, otherwise);
        self.builder.place(then, condition.span());
    }

    /// Branches on `node`. `!`, `&&` and `||` become edges, so that each test guards the code that depends on it.
    pub(super) fn condition(&mut self, node: Node<'tree>, then: Label, otherwise: Label) {
        let node = node.unparenthesized();
        self.descend(node, |this| match (node.kind(), node.operator(), node.get(Field::Argument)) {
            (Kind::Unary, Some(Operator::Unary(UnaryOperator::Not)), Some(operand)) => {
                this.condition(operand, otherwise, then);
            }
            (Kind::Binary, Some(Operator::ShortCircuit(operator @ (ShortCircuit::And | ShortCircuit::Or))), _)
                if node.parts().count() == 2 =>
            {
                this.logical_condition(node, operator, then, otherwise);
            }
            _ => {
                let condition = this.expression(node);
                this.builder.emit(Op::BranchIf { condition, then, otherwise }, node.span());
            }
        });
    }

    fn logical_condition(&mut self, whole: Node<'tree>, operator: ShortCircuit, then: Label, otherwise: Label) {
        let (mut later, mut operand) = (Vec::new(), whole);
        while operand.kind() == Kind::Binary
            && operand.operator() == whole.operator()
            && let Some((left, right)) = operand.first().zip(operand.parts().nth(1))
        {
            later.push(right);
            operand = left;
        }
        while let Some(next) = later.pop() {
            let undecided = self.builder.new_label();
            if operator == ShortCircuit::And {
                self.condition(operand, undecided, otherwise);
            } else {
                self.condition(operand, then, undecided);
            }
            self.builder.place(undecided, next.span());
            operand = next;
        }
        self.condition(operand, then, otherwise);
    }
}
