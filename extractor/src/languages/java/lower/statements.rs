//! Statements: blocks, locals, `if`, loops and jumps.

use super::conditions::Bound;
use super::*;
use crate::kit::lower::{Jump, Targets};

impl<'tree> Lowering<'tree> {
    /// Lowers a statement. What it declares stays in scope.
    pub(super) fn statement(&mut self, node: Node<'tree>) {
        let span = node.span();
        let kind = match node.kind() {
            Kind::If => Some(StatementKind::If),
            Kind::Try => Some(StatementKind::Try),
            Kind::Synchronized => Some(StatementKind::With),
            _ => None,
        };
        self.builder.note_statement(kind, span);
        match node.kind() {
            Kind::Block => self.block(node),
            Kind::ExpressionStatement => match node.first() {
                Some(inner) if inner.kind() == Kind::Switch => self.switch(inner, None),
                Some(inner) if switches::is_misread_yield(inner) && self.context.yielded.is_some() => {
                    self.yield_value(inner.inside(Kind::Arguments).next(), node);
                }
                inner => _ = self.required(inner, node),
            },
            Kind::Variables => {
                let (base, is_final) = (self.type_part(node), annotations::has_modifier(node, Token::Final));
                for declarator in node.all(Kind::Declarator) {
                    let variable = self.local(declarator, base.clone());
                    self.final_locals.extend(is_final.then_some(variable));
                }
            }
            Kind::Declarator => _ = self.local(node, Type::Unknown),
            Kind::If => self.if_statement(node),
            Kind::While | Kind::Do | Kind::For | Kind::ForEach => self.loop_statement(node, Vec::new()),
            Kind::Labeled => self.labeled(node),
            Kind::Switch => self.switch(node, None),
            Kind::Try => self.try_statement(node),
            Kind::Synchronized => {
                let lock = self.required(node.first().filter(|first| first.role() != Role::Body), node);
                if let Some(body) = node.part(Role::Body) {
                    self.synchronized(lock, body, span);
                }
            }
            Kind::Return => {
                let expected = self.builder.function().return_type.written.clone();
                let value = node.first().map(|value| self.expression_of_type(value, &expected));
                self.builder.return_value(value, span);
            }
            Kind::Throw => {
                let exception = self.required(node.first(), node);
                self.builder.emit(Op::Throw(exception), span);
            }
            Kind::Break => self.jump(Jump::Break(node.first().map(Node::name)), span),
            Kind::Continue => self.jump(Jump::Continue(node.first().map(Node::name)), span),
            Kind::Yield => self.yield_value(node.first(), node),
            Kind::Assert => self.assert(node),
            Kind::ConstructorCall => self.constructor_call(node),
            kind if kind.is_class() => self.class_declaration(node, Parent::Function(self.builder.current())),
            kind if kind.is_function() => self.open_class().strays.push(node),
            kind if kind.is_compound_expression() => _ = self.expression(node),
            Kind::Package | Kind::Import | Kind::Module | Kind::Modifiers | Kind::Annotation => {}
            // A static initialiser, or a piece of a statement that did not parse.
            _ => node.children().for_each(|child| self.statement(child)),
        }
    }

    fn block(&mut self, node: Node<'tree>) {
        let (mark, mut opened) = (self.scope.mark(), Vec::new());
        for child in node.children() {
            let Some(method) = self.cleanup_method(child) else {
                self.statement(child);
                continue;
            };
            for declarator in child.all(Kind::Declarator) {
                let variable = self.local(declarator, self.type_part(child));
                opened.push((self.builder.load(variable, declarator.span()), method, declarator.span()));
                self.builder.begin_protected();
            }
        }
        self.close_resources(opened);
        self.scope.restore(mark);
    }

    /// Lowers a part of another statement, in a scope of its own. The empty statement has no node.
    pub(super) fn substatement(&mut self, node: Option<Node<'tree>>) {
        self.substatement_with(node, &[]);
    }

    pub(super) fn substatement_with(&mut self, node: Option<Node<'tree>>, variables: &[VariableId]) {
        let mark = self.scope.mark();
        self.introduce(variables);
        if let Some(node) = node {
            self.statement(node);
        }
        self.scope.restore(mark);
    }

    /// Declares the local of a declarator or resource, which is in scope in its own initialiser.
    pub(super) fn local(&mut self, declarator: Node<'tree>, base: Type) -> VariableId {
        let (name, name_span) = declarator.declared_name();
        let ty = types::array_of(base, types::dimensions(declarator));
        let variable = self.builder.add_variable(name, VariableKind::Local, Type::Unknown, name_span);
        self.builder.emit(Op::Declare(variable), name_span);
        self.scope.set_variable(name, Some(variable));
        if let Some(initial) = declarator.part(Role::Value) {
            let value = self.initial_value(initial, &ty);
            self.builder.store(variable, value, declarator.span());
        }
        self.builder.unit.variables[variable.index()].ty = ty.into();
        variable
    }

    pub(super) fn jump(&mut self, jump: Jump, span: Span) {
        if !self.builder.jump(jump, span) {
            self.unsupported("jump without a target", Vec::new(), span);
        }
    }

    pub(super) fn position(&mut self) -> usize {
        self.builder.function().body.len()
    }

    fn if_statement(&mut self, node: Node<'tree>) {
        let (mark, end) = (self.scope.mark(), self.builder.new_label());
        // Only the first condition of an else-if chain can bind variables for the statements after it.
        let mut first = None;
        for link in std::iter::successors(Some(node), |link| link.chained()) {
            let (then, alternative) = (self.builder.new_label(), link.part(Role::Alternative));
            let otherwise = if alternative.is_some() { self.builder.new_label() } else { end };
            let bound = self.condition(link.part(Role::Condition), link, then, otherwise);
            let (consequence, start) = (link.part(Role::Consequence), self.position());
            self.builder.place(then, consequence.unwrap_or(link).span());
            self.substatement_with(consequence, &bound.when_true);
            let may_escape = link.span() == node.span() && !(bound.when_true.is_empty() && bound.when_false.is_empty());
            let then_completes = may_escape && self.completes_normally(start);
            let mut else_start = None;
            self.introduce(&bound.when_false);
            if let Some(alternative) = alternative {
                self.builder.branch(end, consequence.unwrap_or(link).end());
                else_start = Some(self.position());
                self.builder.place(otherwise, alternative.span());
                self.substatement(Some(alternative).filter(|_| link.chained().is_none()));
            }
            if may_escape {
                first = Some((bound, then_completes, else_start));
            }
        }
        self.builder.place(end, node.end());
        self.scope.restore(mark);
        if let Some((bound, then_completes, else_start)) = first {
            match (then_completes, else_start.is_none_or(|start| self.completes_normally(start))) {
                (true, false) => self.introduce(&bound.when_true),
                (false, true) => self.introduce(&bound.when_false),
                _ => {}
            }
        }
    }

    fn labeled(&mut self, node: Node<'tree>) {
        let (mut names, mut inner) = (Vec::new(), Some(node));
        while let Some(labeled) = inner.filter(|inner| inner.kind() == Kind::Labeled) {
            names.extend(labeled.find(Kind::Identifier).map(Node::name));
            inner = labeled.last().filter(|last| last.kind() != Kind::Identifier);
        }
        let Some(inner) = inner else { return };
        if matches!(inner.kind(), Kind::While | Kind::Do | Kind::For | Kind::ForEach) {
            return self.loop_statement(inner, names);
        }
        let on_break = self.builder.new_label();
        self.builder.push_targets(Targets { names, on_break, on_continue: None, takes_plain_break: false });
        self.statement(inner);
        self.builder.pop_targets();
        self.builder.place(on_break, node.end());
    }

    fn loop_statement(&mut self, node: Node<'tree>, names: Vec<Name>) {
        let (mark, span) = (self.scope.mark(), node.span());
        self.builder.note_statement(Some(StatementKind::Loop), span);
        let [head, end] = self.labels();
        let has_tail = node.kind() == Kind::Do || node.part(Role::Update).is_some();
        let next = if has_tail { self.builder.new_label() } else { head };

        node.parts(Role::Initial).for_each(|initial| self.statement(initial));
        let iterable = (node.kind() == Kind::ForEach).then(|| self.operand(node, Role::Value));
        self.builder.place(head, span);
        let mut bound = Bound::default();
        if let Some(iterable) = iterable {
            self.next_item(node, iterable, end);
        } else if node.kind() != Kind::Do {
            bound = self.loop_test(node, end);
            self.introduce(&bound.when_true);
        }

        let start = self.position();
        self.builder.push_targets(Targets { names, on_break: end, on_continue: Some(next), takes_plain_break: true });
        self.substatement(node.part(Role::Body));
        self.builder.pop_targets();
        let body = start..self.position();

        if has_tail {
            self.builder.place(next, span);
            node.parts(Role::Update).for_each(|update| _ = self.expression(update));
            if node.kind() == Kind::Do {
                bound = self.loop_test(node, end);
            }
        }
        self.builder.branch(head, node.end());
        self.builder.place(end, node.end());
        self.scope.restore(mark);
        let breaks = |instruction: &Instruction| instruction.op == Op::Branch(end);
        if !bound.when_false.is_empty() && !self.builder.function().body[body].iter().any(breaks) {
            self.introduce(&bound.when_false);
        }
    }

    /// Goes on if the loop's condition holds.
    fn loop_test(&mut self, node: Node<'tree>, end: Label) -> Bound {
        let Some(test) = node.part(Role::Condition).filter(|test| test.kind() != Kind::True) else {
            return Bound::default();
        };
        let again = self.builder.new_label();
        let bound = self.condition(Some(test), node, again, end);
        self.builder.place(again, test.span());
        bound
    }

    fn next_item(&mut self, node: Node, iterable: Register, end: Label) {
        let span = node.part(Role::Value).unwrap_or(node).span();
        let has_next = self.builder.unary(UnaryOperator::HasNext, iterable, span);
        self.builder.branch_unless(has_next, end, span);
        let item = self.builder.value(Op::NextItem { iterable, items: Items::Values }, span);
        let variable = self.bind(node.declared_name(), self.declared_type(node), item);
        self.introduce(&[variable]);
    }

    /// Lowered as it runs with assertions enabled.
    fn assert(&mut self, node: Node<'tree>) {
        let [holds, fails] = self.labels();
        self.condition(node.first(), node, holds, fails);
        self.builder.place(fails, node.span());
        let detail = node.children().nth(1).map(|detail| self.expression(detail));
        self.throw_new("AssertionError", detail, node.span());
        self.builder.place(holds, node.span());
    }
}
