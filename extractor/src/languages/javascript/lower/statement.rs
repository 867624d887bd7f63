//! Statements and their control flow.

use super::Lowerer;
use super::grammar::{Field, Kind, Mark, Operator};
use super::literal::skip_trivia;
use super::resource::Disposal;
use super::tree::Node;
use crate::ir::{BinaryOperator, Items, Label, Name, Op, Register, StatementKind, UnaryOperator, VariableKind};
use crate::kit::lower::{Jump, Targets};

impl<'tree> Lowerer<'tree> {
    /// Lowers a statement whose declarations have been hoisted.
    pub(super) fn statement(&mut self, node: Node<'tree>) {
        self.descend(node, |this| {
            this.labeled_statement(node, Vec::new());
            this.recover_within(node);
        });
    }

    fn labeled_statement(&mut self, node: Node<'tree>, labels: Vec<Name>) {
        let span = node.span();
        let kind = match node.kind() {
            Kind::If => Some(StatementKind::If),
            Kind::For | Kind::While | Kind::DoWhile | Kind::ForEach => Some(StatementKind::Loop),
            Kind::Switch => Some(StatementKind::Switch),
            Kind::Try => Some(StatementKind::Try),
            _ => None,
        };
        self.builder.note_statement(kind, span);
        match node.kind() {
            Kind::ExpressionStatement => node.parts().for_each(|part| self.fragment(part)),
            Kind::Block => self.block(node),
            Kind::VarDeclaration | Kind::LexicalDeclaration => {
                for part in node.parts() {
                    self.declarator(part, node.kind() == Kind::LexicalDeclaration);
                }
            }
            Kind::FunctionDeclaration => self.reach_function_declaration(node),
            Kind::ClassDeclaration => {
                self.class(node, None);
            }
            Kind::Enum | Kind::Module => self.enum_or_namespace(node),
            Kind::Import => node.find(Kind::ImportAlias).into_iter().for_each(|alias| self.import_alias(alias)),
            Kind::ImportAlias => self.import_alias(node),
            Kind::Export => self.export(node),
            Kind::If => self.if_statement(node),
            Kind::Switch => self.switch(node),
            Kind::For | Kind::While => self.in_scope(|this| this.test_first_loop(node, labels)),
            Kind::DoWhile => self.do_while(node, labels),
            Kind::ForEach => self.for_each(node, labels),
            Kind::Labeled => self.labeled(node),
            Kind::Try => self.try_statement(node),
            Kind::With => {
                // Which names the object has is not known here, so they keep their lexical meaning.
                self.operand(node, Field::Object);
                self.substatement(node.get(Field::Body));
            }
            Kind::Break | Kind::Continue => {
                let label = node.get(Field::Label).map(Node::name);
                let jump = if node.kind() == Kind::Break { Jump::Break(label) } else { Jump::Continue(label) };
                if !self.builder.jump(jump, span) {
                    self.builder.unit.syntax_errors.push(span.line);
                }
            }
            Kind::Return => {
                let value = node.first().map(|value| self.expression(value));
                self.recover_within(node);
                self.builder.return_value(value, span);
            }
            Kind::Throw => {
                let value = self.only_operand(node);
                self.recover_within(node);
                self.builder.emit(Op::Throw(value), span);
            }
            Kind::Error => self.error_statement(node),
            _ => self.fragment(node),
        }
    }

    /// Lowers the children of `node` as statements, in a scope of their own.
    pub(super) fn block(&mut self, node: Node<'tree>) {
        self.in_scope(|this| {
            this.hoist(node.children());
            this.statements(node.children());
        });
    }

    /// Lowers the body of another statement. Sloppy code may have a bare function declaration there.
    fn substatement(&mut self, node: Option<Node<'tree>>) {
        let Some(node) = node else { return };
        if node.kind() == Kind::Block {
            return self.statement(node);
        }
        self.in_scope(|this| {
            this.hoist(std::iter::once(node));
            this.statement(node);
        });
    }

    /// Gives the value that the declarator assigns, if any.
    pub(super) fn declarator(&mut self, node: Node<'tree>, is_lexical: bool) -> Option<Register> {
        let target = node.get(Field::Name);
        let value = match node.get(Field::Value) {
            Some(value) => self.named_expression(value, target.and_then(|target| self.name_given_by(target))),
            None if is_lexical => self.undefined(node.span()),
            None => return None,
        };
        if let Some(target) = target {
            self.assign(target, value, node.span());
        }
        Some(value)
    }

    /// Lowers a whole chain of `else if` in one loop, since generated code makes them long.
    fn if_statement(&mut self, whole: Node<'tree>) {
        let end = self.builder.new_label();
        let mut next = Some(whole);
        while let Some(node) = next.filter(|node| node.kind() == Kind::If) {
            next = node.get(Field::Alternative).and_then(Node::first);
            let otherwise = if next.is_some() { self.builder.new_label() } else { end };
            self.continue_if(node.get(Field::Condition), otherwise);
            self.substatement(node.get(Field::Consequence));
            if let Some(next) = next {
                self.builder.branch(end, node.span());
                self.builder.place(otherwise, next.span());
            }
        }
        self.substatement(next);
        self.builder.place(end, whole.end_span());
    }

    fn switch(&mut self, node: Node<'tree>) {
        let subject = self.operand(node, Field::Value);
        self.in_scope(|this| {
            let statements = |case: Node<'tree>| case.children().filter(|child| child.role() != Field::Value);
            let cases: Vec<_> = node.parts_of(Field::Body).map(|case| (case, this.builder.new_label())).collect();
            this.hoist(cases.iter().flat_map(|(case, _)| statements(*case)));
            let end = this.builder.new_label();
            let mut unmatched = end;
            for &(case, label) in &cases {
                let Some(test) = case.get(Field::Value) else {
                    unmatched = label;
                    continue;
                };
                let value = this.expression(test);
                let matches = this.builder.binary(BinaryOperator::Equal, subject, value, test.span());
                this.builder.branch_if(matches, label, test.span());
            }
            this.builder.branch(unmatched, node.span());
            let targets = Targets { names: Vec::new(), on_break: end, on_continue: None, takes_plain_break: true };
            this.builder.push_targets(targets);
            for (case, label) in cases {
                this.builder.place(label, case.span());
                this.statements(statements(case));
            }
            this.builder.pop_targets();
            this.builder.place(end, node.end_span());
        });
    }

    fn loop_body(&mut self, node: Node<'tree>, names: Vec<Name>, on_break: Label, on_continue: Label) {
        self.builder.push_targets(Targets { names, on_break, on_continue: Some(on_continue), takes_plain_break: true });
        self.substatement(node.get(Field::Body));
        self.builder.pop_targets();
    }

    /// A loop's condition, unless it is absent or `true`: such a loop has no way out but a jump.
    fn loop_condition(node: Node<'tree>) -> Option<Node<'tree>> {
        node.get(Field::Condition).filter(|condition| condition.unparenthesized().kind() != Kind::True)
    }

    /// Lowers `for (;;)` and `while`.
    fn test_first_loop(&mut self, node: Node<'tree>, labels: Vec<Name>) {
        let span = node.span();
        let initializer = node.get(Field::Initializer);
        self.hoist(initializer.into_iter());
        let resources = initializer.map(|initializer| self.acquiring_statement(initializer)).unwrap_or_default();
        let (start, end) = (self.builder.new_label(), self.builder.new_label());
        let increment = node.get(Field::Increment).map(|increment| (increment, self.builder.new_label()));
        self.builder.place(start, span);
        self.continue_if(Self::loop_condition(node), end);
        self.loop_body(node, labels, end, increment.map_or(start, |(_, label)| label));
        if let Some((increment, label)) = increment {
            self.builder.place(label, increment.span());
            self.expression(increment);
        }
        self.builder.branch(start, span);
        self.builder.place(end, node.end_span());
        self.dispose_all(resources);
    }

    fn do_while(&mut self, node: Node<'tree>, labels: Vec<Name>) {
        let span = node.span();
        let (start, test, end) = (self.builder.new_label(), self.builder.new_label(), self.builder.new_label());
        self.builder.place(start, span);
        self.loop_body(node, labels, end, test);
        self.builder.place(test, span);
        match Self::loop_condition(node) {
            Some(condition) => self.condition(condition, start, end),
            None => self.builder.branch(start, span),
        }
        self.builder.place(end, node.end_span());
    }

    /// Lowers `for … of`, `for await … of` and `for … in`.
    fn for_each(&mut self, node: Node<'tree>, labels: Vec<Name>) {
        let target = node.get(Field::Left);
        let span = target.unwrap_or(node).span();
        // Sloppy code allows `for (var key = first in object)`.
        if let Some((target, first)) = target.zip(node.get(Field::Value)) {
            let first = self.expression(first);
            self.assign(target, first, span);
        }
        let iterable = self.operand(node, Field::Right);
        let (start, end) = (self.builder.new_label(), self.builder.new_label());
        self.builder.place(start, span);
        let has_next = self.builder.unary(UnaryOperator::HasNext, iterable, span);
        self.builder.branch_unless(has_next, end, span);
        self.in_scope(|this| {
            if node.has(Mark::Lexical) {
                this.declare_all(node, VariableKind::Local);
            }
            let is_in = node.operator() == Some(Operator::Binary(BinaryOperator::In));
            let items = if is_in { Items::Keys } else { Items::Values };
            let mut item = this.builder.value(Op::NextItem { iterable, items }, span);
            // The mark may come from `await using` instead.
            if node.has(Mark::Await) && skip_trivia(node.text().trim_start_matches("for")).starts_with("await") {
                item = this.builder.value(Op::Await(item), span);
            }
            if let Some(target) = target {
                this.assign(target, item, span);
            }
            // `break` and `continue` leave the resource's region, so it lies inside their targets.
            let targets = Targets { names: labels, on_break: end, on_continue: Some(start), takes_plain_break: true };
            this.builder.push_targets(targets);
            let resource = Disposal::of(node).map(|disposal| this.acquire(item, disposal, span));
            this.substatement(node.get(Field::Body));
            resource.into_iter().for_each(|resource| this.dispose(resource));
            this.builder.pop_targets();
        });
        self.builder.branch(start, span);
        self.builder.place(end, node.end_span());
    }

    fn labeled(&mut self, whole: Node<'tree>) {
        let (mut names, mut node) = (Vec::new(), whole);
        while node.kind() == Kind::Labeled {
            names.extend(node.get(Field::Label).map(Node::name));
            let Some(body) = node.get(Field::Body) else { return };
            node = body;
        }
        if matches!(node.kind(), Kind::For | Kind::ForEach | Kind::While | Kind::DoWhile) {
            return self.labeled_statement(node, names);
        }
        let end = self.builder.new_label();
        self.builder.push_targets(Targets { names, on_break: end, on_continue: None, takes_plain_break: false });
        self.statement(node);
        self.builder.pop_targets();
        self.builder.place(end, whole.end_span());
    }

    fn try_statement(&mut self, node: Node<'tree>) {
        let Some(finalizer) = node.get(Field::Finalizer) else { return self.try_and_catch(node) };
        self.builder.begin_protected();
        self.try_and_catch(node);
        let finally = self.builder.begin_finally();
        self.substatement(finalizer.get(Field::Body));
        self.builder.end_finally(finally, finalizer.span());
    }

    fn try_and_catch(&mut self, node: Node<'tree>) {
        let Some(clause) = node.get(Field::Handler) else { return self.substatement(node.get(Field::Body)) };
        let (handler, end) = (self.builder.new_label(), self.builder.new_label());
        let outer = self.builder.set_handler(Some(handler));
        self.substatement(node.get(Field::Body));
        self.builder.set_handler(outer);
        self.builder.branch(end, clause.span());
        let parameter = clause.get(Field::Parameter);
        let exception = self.builder.catch(handler, parameter.unwrap_or(clause).span());
        self.in_scope(|this| {
            if let Some(parameter) = parameter {
                this.declare_all(parameter, VariableKind::Local);
                this.assign(parameter, exception, parameter.span());
            }
            this.substatement(clause.get(Field::Body));
        });
        self.builder.place(end, clause.end_span());
    }
}
