//! Expressions that are evaluated for their value.

use super::*;
use crate::kit::lower::ShortCircuit;

/// Something that can be assigned, with its operands already evaluated.
#[derive(Clone, Copy)]
enum Place {
    Variable(VariableId),
    Name(Name),
    Field(Register, Name),
    Index(Register, Register),
    /// What an invalid program assigns to.
    Invalid(Register),
}

impl<'tree> Lowering<'tree> {
    pub(super) fn expression(&mut self, node: Node<'tree>) -> Register {
        let span = node.span();
        match node.kind() {
            Kind::FieldAccess if node.part(Role::Name).is_some_and(|name| name.kind() == Kind::This) => {
                let (class, _) = types::simple_name(node.part(Role::Object).unwrap_or(node));
                self.builder.value(Op::LoadOuter(class), span)
            }
            Kind::Identifier | Kind::ScopedName | Kind::FieldAccess | Kind::ArrayAccess => {
                let place = self.place(node);
                self.read(place, span)
            }
            Kind::This => self.this(span),
            Kind::Invocation => self.invocation(node),
            Kind::NewObject => self.new_object(node),
            Kind::NewArray => self.new_array(node),
            Kind::ArrayInitializer => self.initial_value(node, &Type::Unknown),
            Kind::Assignment => self.assignment(node),
            Kind::Update => self.update(node),
            Kind::Binary if node.token().is_logical() && node.has_pattern() => self.truth_value(node),
            Kind::Binary => self.binary(node),
            Kind::Unary => self.unary(node),
            Kind::Ternary => self.ternary(node),
            Kind::InstanceOf if conditions::binds(node) => self.truth_value(node),
            Kind::InstanceOf => {
                let value = self.operand(node, Role::Left);
                let ty = node.part(Role::Right).map(|written| self.written_type(written)).unwrap_or_default();
                self.type_test(value, ty, span)
            }
            Kind::Cast => {
                let value = self.operand(node, Role::Value);
                let mut types: Vec<Type> = node.parts(Role::Type).map(|written| self.written_type(written)).collect();
                let ty = if types.len() > 1 { Type::Intersection(types) } else { types.pop().unwrap_or_default() };
                self.cast(value, ty, span)
            }
            Kind::Lambda => self.lambda(node),
            Kind::MethodReference => self.method_reference(node),
            Kind::Switch => self.switch_expression(node),
            Kind::Template => self.template(node),
            Kind::String if node.find(Kind::Interpolation).is_some() => self.interpolate(node),
            _ => match literals::constant(node) {
                Some(constant) => self.builder.constant(constant, span),
                None => self.unsupported("malformed expression", Vec::new(), span),
            },
        }
    }

    pub(super) fn operand(&mut self, node: Node<'tree>, role: Role) -> Register {
        self.required(node.part(role), node)
    }

    /// Lowers an expression of `parent` that only a syntax error can take away.
    pub(super) fn required(&mut self, node: Option<Node<'tree>>, parent: Node) -> Register {
        match node {
            Some(node) => self.expression(node),
            None => self.missing(parent),
        }
    }

    pub(super) fn missing(&mut self, parent: Node) -> Register {
        self.unsupported("missing expression", Vec::new(), parent.span())
    }

    pub(super) fn this(&mut self, span: Span) -> Register {
        match self.context.this {
            Some(this) => self.builder.load(this, span),
            None => self.unsupported("this in a static context", Vec::new(), span),
        }
    }

    pub(super) fn cast(&mut self, value: Register, ty: Type, span: Span) -> Register {
        self.builder.value(Op::Cast { value, ty: Box::new(ty.into()), is_checked: true }, span)
    }

    pub(super) fn type_test(&mut self, value: Register, ty: Type, span: Span) -> Register {
        self.builder.value(Op::TypeTest { value, ty: Box::new(ty.into()) }, span)
    }

    fn place(&mut self, node: Node<'tree>) -> Place {
        match node.kind() {
            Kind::Identifier => {
                let name = node.name();
                self.scope.variable(name).map_or(Place::Name(name), Place::Variable)
            }
            // The parser cannot tell whether the name before `::` is a type.
            Kind::ScopedName => Place::Field(self.required(node.first(), node), types::simple_name(node).0),
            Kind::FieldAccess if node.find(Kind::Super).is_some() => {
                Place::Field(self.as_superclass(node), node.declared_name().0)
            }
            Kind::FieldAccess => Place::Field(self.operand(node, Role::Object), node.declared_name().0),
            Kind::ArrayAccess => Place::Index(self.operand(node, Role::Object), self.operand(node, Role::Index)),
            _ => Place::Invalid(self.expression(node)),
        }
    }

    /// The object of `super.x` or `Outer.super.x`.
    fn as_superclass(&mut self, access: Node) -> Register {
        let span = access.find(Kind::Super).unwrap_or(access).span();
        let qualifier = access.part(Role::Object).filter(|object| object.kind() != Kind::Super);
        let qualifier = qualifier.map(|qualifier| types::simple_name(qualifier).0);
        let mut enclosing = self.classes.iter().rev().map(|open| &self.builder.unit.classes[open.id.index()]);
        let class = enclosing.find(|class| qualifier.is_none() || class.name == qualifier);
        let superclass = class.and_then(|class| class.superclass.clone()).unwrap_or_default().written;
        let object = match qualifier {
            Some(outer) => self.builder.value(Op::LoadOuter(outer), span),
            None => self.this(span),
        };
        self.cast(object, superclass, span)
    }

    fn read(&mut self, place: Place, span: Span) -> Register {
        let op = match place {
            Place::Variable(variable) => Op::LoadVariable(variable),
            Place::Name(name) => Op::LoadName(name),
            Place::Field(object, name) => Op::LoadField { object, field: FieldName::Named(name) },
            Place::Index(object, key) => Op::LoadIndex { object, key },
            Place::Invalid(value) => return value,
        };
        self.builder.value(op, span)
    }

    fn write(&mut self, place: Place, value: Register, span: Span) {
        let op = match place {
            Place::Variable(variable) => Op::StoreVariable { variable, value },
            Place::Name(name) => Op::StoreName { name, value },
            Place::Field(object, name) => Op::StoreField { object, field: FieldName::Named(name), value },
            Place::Index(object, key) => Op::StoreIndex { object, key, value },
            Place::Invalid(target) => {
                self.unsupported("assignment to a value", vec![target, value], span);
                return;
            }
        };
        self.builder.emit(op, span);
    }

    /// Applies the operator of `node`.
    fn combine(&mut self, node: Node, left: Register, right: Register) -> Register {
        match node.token().binary_operator() {
            Some(operator) => self.builder.binary(operator, left, right, node.span()),
            None => self.unsupported("missing operator", vec![left, right], node.span()),
        }
    }

    fn assignment(&mut self, node: Node<'tree>) -> Register {
        let Some(target) = node.part(Role::Left) else { return self.operand(node, Role::Right) };
        let place = self.place(target);
        let old = (node.token() != Token::Other).then(|| self.read(place, target.span()));
        let right = self.operand(node, Role::Right);
        let value = old.map_or(right, |old| self.combine(node, old, right));
        self.write(place, value, node.span());
        value
    }

    fn update(&mut self, node: Node<'tree>) -> Register {
        let Some(target) = node.first() else { return self.missing(node) };
        let place = self.place(target);
        let old = self.read(place, target.span());
        let one = self.builder.constant(Constant::Int(1), node.span());
        let new = self.combine(node, old, one);
        self.write(place, new, node.span());
        if node.text().starts_with(['+', '-']) { new } else { old }
    }

    fn binary(&mut self, node: Node<'tree>) -> Register {
        let inner: Vec<Node> = std::iter::successors(node.chained(), |link| link.chained()).collect();
        let mut left = self.operand(inner.last().copied().unwrap_or(node), Role::Left);
        for link in inner.into_iter().rev().chain([node]) {
            left = if link.token().is_logical() {
                let operator = if link.token() == Token::And { ShortCircuit::And } else { ShortCircuit::Or };
                let started = self.builder.begin_short_circuit(operator, left, link.span());
                let right = self.operand(link, Role::Right);
                self.builder.end_short_circuit(started, right, link.span())
            } else {
                let right = self.operand(link, Role::Right);
                self.combine(link, left, right)
            };
        }
        left
    }

    fn unary(&mut self, node: Node<'tree>) -> Register {
        let operand = self.operand(node, Role::Value);
        let operator = match node.token() {
            Token::Minus => UnaryOperator::Negate,
            Token::Not => UnaryOperator::Not,
            Token::Complement => UnaryOperator::Complement,
            _ => UnaryOperator::Plus,
        };
        self.builder.unary(operator, operand, node.span())
    }

    fn ternary(&mut self, node: Node<'tree>) -> Register {
        let (span, result) = (node.span(), self.builder.temporary(node.span()));
        let [then, otherwise, end] = self.labels();
        let bound = self.condition(node.part(Role::Condition), node, then, otherwise);
        let arms = [(then, Role::Consequence, bound.when_true), (otherwise, Role::Alternative, bound.when_false)];
        for (label, role, variables) in arms {
            let (mark, arm_span) = (self.scope.mark(), node.part(role).map_or(span, Node::span));
            self.builder.place(label, arm_span);
            self.introduce(&variables);
            let value = self.operand(node, role);
            self.builder.store(result, value, arm_span);
            self.builder.branch(end, arm_span);
            self.scope.restore(mark);
        }
        self.builder.place(end, span);
        self.builder.load(result, span)
    }

    fn new_array(&mut self, node: Node<'tree>) -> Register {
        let lengths: Vec<_> = node.all(Kind::Length).map(|length| self.required(length.last(), length)).collect();
        let ty = types::array_of(self.declared_type(node), lengths.len());
        match node.part(Role::Value) {
            Some(initializer) => self.array_initializer(initializer, &ty, node.span()),
            None => self.builder.value(Op::NewArray { ty: Box::new(ty.into()), lengths }, node.span()),
        }
    }

    /// An expression, or the braces that initialise an array of type `ty`.
    pub(super) fn initial_value(&mut self, node: Node<'tree>, ty: &Type) -> Register {
        match node.kind() {
            Kind::ArrayInitializer => self.array_initializer(node, ty, node.span()),
            _ => self.expression_of_type(node, ty),
        }
    }

    fn array_initializer(&mut self, node: Node<'tree>, ty: &Type, span: Span) -> Register {
        let element = if let Type::Array(element) = ty { element } else { &Type::Unknown };
        self.filled_array(ty.clone(), node.children(), span, |this, item| {
            (this.initial_value(item, element), item.span())
        })
    }

    pub(super) fn filled_array<Item>(
        &mut self,
        ty: Type,
        items: impl ExactSizeIterator<Item = Item>,
        span: Span,
        mut lower: impl FnMut(&mut Self, Item) -> (Register, Span),
    ) -> Register {
        let lengths = vec![self.builder.constant(Constant::Int(items.len() as i32), span)];
        let object = self.builder.value(Op::NewArray { ty: Box::new(ty.into()), lengths }, span);
        for (index, item) in items.enumerate() {
            let (value, span) = lower(self, item);
            let key = self.builder.constant(Constant::Int(index as i32), span);
            self.builder.emit(Op::StoreIndex { object, key, value }, span);
        }
        object
    }

    /// A string template, previewed in Java 21. A processor other than `STR` is given the interpolated text.
    fn template(&mut self, node: Node<'tree>) -> Register {
        let processor = node.part(Role::Object).filter(|processor| processor.text() != "STR");
        let receiver = processor.map(|processor| self.expression(processor));
        let text = self.operand(node, Role::Value);
        receiver.map_or(text, |receiver| {
            self.implicit_call(Callee::Method { receiver }, "process", Some(text), node.span())
        })
    }

    fn interpolate(&mut self, literal: Node<'tree>) -> Register {
        let (span, operator) = (literal.span(), BinaryOperator::Concatenate);
        let mut fragments = literals::template_fragments(literal).into_iter();
        let mut fragment =
            |this: &mut Self| this.builder.constant(Constant::String(fragments.next().unwrap_or_default()), span);
        let mut left = fragment(self);
        for embedded in literal.all(Kind::Interpolation) {
            let right = self.required(embedded.first(), embedded);
            left = self.builder.binary(operator, left, right, span);
            let right = fragment(self);
            left = self.builder.binary(operator, left, right, span);
        }
        left
    }
}
