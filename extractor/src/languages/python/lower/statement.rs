//! Statements, branches and loops.

use super::Lowerer;
use super::grammar::{Kind, Mark};
use super::tree::Node;
use crate::ir::{Argument, Callee, Items, Label, Name, Op, Register, Span, StatementKind, UnaryOperator};
use crate::kit::lower::{Jump, Targets};

impl<'tree> Lowerer<'tree> {
    /// Lowers a statement, or any other node for its effects.
    pub(super) fn statement(&mut self, node: Node<'tree>) {
        if node.kind().is_expression() {
            self.expression(node);
        } else {
            self.descend(node, |this| this.dispatch(node));
        }
    }

    pub(super) fn statements(&mut self, parent: Node<'tree>) {
        parent.children().for_each(|child| self.statement(child));
    }

    /// Lowers the block of a compound statement or a clause.
    pub(super) fn body(&mut self, node: Node<'tree>) {
        node.children_of(Kind::Block).for_each(|child| self.statement(child));
    }

    fn dispatch(&mut self, node: Node<'tree>) {
        let kind = match node.kind() {
            Kind::If => Some(StatementKind::If),
            Kind::While | Kind::For => Some(StatementKind::Loop),
            Kind::Match => Some(StatementKind::Switch),
            Kind::Try => Some(StatementKind::Try),
            Kind::With => Some(StatementKind::With),
            _ => None,
        };
        self.builder.note_statement(kind, node.span());
        match node.kind() {
            // Docstrings, and the `...` of an empty body.
            Kind::ExpressionStatement if node.children().all(|child| self.literal(child).is_some()) => {}
            Kind::Assignment => self.assignment(node),
            Kind::CompoundAssignment => self.compound_assignment(node),
            Kind::Delete => node.children().for_each(|target| self.delete(target, node.span())),
            Kind::TypeAlias => self.type_alias(node),
            Kind::Import | Kind::ImportFrom | Kind::FutureImport => self.import(node),
            Kind::Global | Kind::Nonlocal => {}
            Kind::Function | Kind::Class | Kind::Decorated => self.definition(node),
            Kind::If => self.if_statement(node),
            Kind::While => self.while_loop(node),
            Kind::For => self.for_loop(node),
            Kind::Match => self.match_statement(node),
            Kind::Try => self.try_statement(node),
            Kind::With => self.with_statement(node),
            Kind::Raise => self.raise(node),
            Kind::Assert => self.assert(node),
            Kind::Return => {
                let value = node.get(0).map(|value| self.expression(value));
                self.builder.return_value(value, node.span());
            }
            Kind::Break | Kind::Continue => {
                let jump = if node.is(Kind::Break) { Jump::Break(None) } else { Jump::Continue(None) };
                if !self.builder.jump(jump, node.span()) {
                    self.builder.unit.syntax_errors.push(node.span().line);
                }
            }
            Kind::OldStatement => {
                let name = Name::from(if node.text().starts_with("print") { "print" } else { "exec" });
                let function = self.builder.value(Op::LoadName(name), node.span());
                let arguments = node.children().map(|child| Argument::Positional(self.expression(child))).collect();
                self.builder.implicit_call(Callee::Value { function, receiver: None }, name, arguments, node.span());
            }
            _ => self.statements(node),
        }
    }

    fn definition(&mut self, whole: Node<'tree>) {
        let node = if whole.is(Kind::Decorated) { whole.last() } else { whole };
        let decorators: Vec<_> = whole.children().filter(|child| child.is(Kind::Decorator)).collect();
        match node.kind() {
            Kind::Function => self.function_definition(node, &decorators, whole.span()),
            Kind::Class => self.class_definition(node, &decorators, whole.span()),
            _ => self.statements(whole),
        }
    }

    fn if_statement(&mut self, whole: Node<'tree>) {
        let end = self.builder.new_label();
        let alternatives = whole.children().filter(|child| matches!(child.kind(), Kind::Elif | Kind::Else));
        let mut clauses = std::iter::once(whole).chain(alternatives).peekable();
        while let Some(clause) = clauses.next() {
            let next = clauses.peek().map(|next| (self.builder.new_label(), next.span()));
            if !clause.is(Kind::Else) {
                self.continue_if(clause.child(0), next.map_or(end, |(label, _)| label));
            }
            self.body(clause);
            if let Some((label, span)) = next {
                self.builder.branch(end, clause.span());
                self.builder.place(label, span);
            }
        }
        self.builder.place(end, whole.end_span());
    }

    fn while_loop(&mut self, node: Node<'tree>) {
        let (start, exhausted) = (self.builder.new_label(), self.builder.new_label());
        self.builder.place(start, node.span());
        let condition = node.child(0).unparenthesized();
        if !condition.is(Kind::True) && condition.text() != "1" {
            self.continue_if(condition, exhausted);
        }
        self.finish_loop(node, start, exhausted);
    }

    fn for_loop(&mut self, node: Node<'tree>) {
        let iterable = self.expression(node.child(1));
        let (start, exhausted) = self.begin_iteration(node, iterable);
        self.finish_loop(node, start, exhausted);
    }

    /// Starts the loop of a `for` statement or clause, and gives the labels of its test and of its end.
    pub(super) fn begin_iteration(&mut self, node: Node<'tree>, iterable: Register) -> (Label, Label) {
        let span = node.child(0).span();
        let (start, exhausted) = (self.builder.new_label(), self.builder.new_label());
        self.builder.place(start, span);
        let has_next = self.builder.unary(UnaryOperator::HasNext, iterable, span);
        self.builder.branch_unless(has_next, exhausted, span);
        let mut item = self.next_item(iterable, span);
        if node.has(Mark::Async) {
            item = self.builder.value(Op::Await(item), span);
        }
        self.assign(node.child(0), item, span);
        (start, exhausted)
    }

    pub(super) fn next_item(&mut self, iterable: Register, span: Span) -> Register {
        self.builder.value(Op::NextItem { iterable, items: Items::Values }, span)
    }

    /// Lowers a loop's body and its `else`.
    fn finish_loop(&mut self, node: Node<'tree>, start: Label, exhausted: Label) {
        let otherwise = node.find(Kind::Else);
        let end = if otherwise.is_some() { self.builder.new_label() } else { exhausted };
        let targets = Targets { names: Vec::new(), on_break: end, on_continue: Some(start), takes_plain_break: true };
        self.builder.push_targets(targets);
        self.context.loops += 1;
        self.body(node);
        self.context.loops -= 1;
        self.builder.pop_targets();
        self.builder.branch(start, node.span());
        if let Some(otherwise) = otherwise {
            self.builder.place(exhausted, otherwise.span());
            self.body(otherwise);
        }
        self.builder.place(end, node.end_span());
    }
}
