//! `try`, `with`, `raise` and `assert`.

use super::Lowerer;
use super::bindings::exception_parts;
use super::grammar::{Kind, Mark};
use super::tree::Node;
use crate::ir::{Argument, BinaryOperator, Callee, Label, Name, Op, Register, Span};

impl<'tree> Lowerer<'tree> {
    pub(super) fn try_statement(&mut self, node: Node<'tree>) {
        let Some(finalizer) = node.find(Kind::Finally) else { return self.try_and_except(node) };
        self.builder.begin_protected();
        self.try_and_except(node);
        let finally = self.builder.begin_finally();
        self.body(finalizer);
        self.builder.end_finally(finally, finalizer.span());
    }

    fn try_and_except(&mut self, node: Node<'tree>) {
        let Some(first) = node.find(Kind::Except) else {
            self.body(node);
            return node.find(Kind::Else).into_iter().for_each(|clause| self.body(clause));
        };
        let (handler, end) = (self.builder.new_label(), self.builder.new_label());
        let outer = self.builder.set_handler(Some(handler));
        self.body(node);
        self.builder.set_handler(outer);
        node.find(Kind::Else).into_iter().for_each(|clause| self.body(clause));
        self.builder.branch(end, first.span());
        let exception = self.builder.catch(handler, exception_parts(first).1.unwrap_or(first).span());
        let outer_exception = self.context.exception.replace(exception);
        for clause in node.children().filter(|child| child.is(Kind::Except)) {
            let (classes, target) = exception_parts(clause);
            let unmatched = self.test_exception(exception, &classes);
            if let Some(target) = target {
                self.assign(target, exception, target.span());
            }
            self.body(clause);
            self.builder.branch(end, clause.end_span());
            unmatched.into_iter().for_each(|label| self.builder.place(label, clause.end_span()));
        }
        self.context.exception = outer_exception;
        if !self.builder.is_terminated() {
            self.builder.emit(Op::Throw(exception), first.span());
        }
        self.builder.place(end, node.end_span());
    }

    /// Goes on if `exception` is of one of the classes. Gives the label for when it is not, if that can be.
    fn test_exception(&mut self, exception: Register, written: &[Node<'tree>]) -> Option<Label> {
        let classes = match written {
            [tuple] if tuple.is(Kind::Tuple) => tuple.children().collect(),
            _ => written.to_vec(),
        };
        let span = written.first()?.span();
        if classes.iter().any(|class| self.is_builtin(*class, "BaseException")) {
            classes.into_iter().filter(|class| !class.is(Kind::Identifier)).for_each(|class| self.statement(class));
            return None;
        }
        let (matched, unmatched) = (self.builder.new_label(), self.builder.new_label());
        for (index, class) in classes.iter().enumerate() {
            let value = self.expression(*class);
            let condition = self.builder.binary(BinaryOperator::InstanceOf, exception, value, class.span());
            if index + 1 < classes.len() {
                self.builder.branch_if(condition, matched, class.span());
            } else {
                self.builder.emit(Op::BranchIf { condition, then: matched, otherwise: unmatched }, class.span());
            }
        }
        self.builder.branch(unmatched, span);
        self.builder.place(matched, span);
        Some(unmatched)
    }

    pub(super) fn with_statement(&mut self, node: Node<'tree>) {
        let mut items: Vec<_> = node.child(0).children().collect();
        // Parentheses around the items may read as a tuple.
        if let [tuple] = items[..]
            && tuple.is(Kind::Tuple)
        {
            items = tuple.children().collect();
        }
        let is_async = node.has(Mark::Async);
        let (enter, exit) = if is_async { ("__aenter__", "__aexit__") } else { ("__enter__", "__exit__") };
        let mut managers = Vec::new();
        for item in items.into_iter().map(Node::unparenthesized) {
            let written = if item.is(Kind::As) { item.child(0).unparenthesized() } else { item };
            let is_file = written.is(Kind::Call) && self.is_builtin(written.child(0), "open");
            let manager = self.expression(written);
            let value = self.call_manager(manager, enter, is_async, item.span());
            self.builder.begin_protected();
            if item.is(Kind::As) {
                self.assign(item.last(), value, item.span());
            }
            managers.push((manager, is_file, item.span()));
        }
        self.body(node);
        for (manager, is_file, span) in managers.into_iter().rev() {
            let finally = self.builder.begin_finally();
            let verdict = self.call_manager(manager, exit, is_async, span);
            // A file never swallows an exception.
            self.builder.end_suppressing_finally(finally, (!is_file).then_some(verdict), span);
        }
    }

    fn call_manager(&mut self, receiver: Register, method: &str, is_async: bool, span: Span) -> Register {
        let result = self.builder.implicit_call(Callee::Method { receiver }, Name::from(method), Vec::new(), span);
        if is_async { self.builder.value(Op::Await(result), span) } else { result }
    }

    pub(super) fn raise(&mut self, node: Node<'tree>) {
        let span = node.span();
        let Some(written) = node.get(0) else {
            let exception = self.context.exception.unwrap_or_else(|| self.undefined(span));
            return self.builder.emit(Op::Throw(exception), span);
        };
        let mut exception = self.expression(written);
        let name = written.last_word();
        if name.trim_start_matches('_').starts_with(char::is_uppercase) {
            let callee = Callee::Value { function: exception, receiver: None };
            exception = self.builder.implicit_call(callee, Name::from(name), Vec::new(), written.span());
        }
        if let Some(cause) = node.get(1) {
            let cause = self.expression(cause);
            self.store_field(exception, Name::from("__cause__"), cause, span);
        }
        self.builder.emit(Op::Throw(exception), span);
    }

    pub(super) fn assert(&mut self, node: Node<'tree>) {
        let (span, name) = (node.span(), Name::from("AssertionError"));
        let (holds, fails) = (self.builder.new_label(), self.builder.new_label());
        self.condition(node.child(0), holds, fails);
        self.builder.place(fails, span);
        let function = self.builder.value(Op::LoadName(name), span);
        let arguments = node.children().skip(1).map(|message| Argument::Positional(self.expression(message))).collect();
        let error = self.builder.implicit_call(Callee::Value { function, receiver: None }, name, arguments, span);
        self.builder.emit(Op::Throw(error), span);
        self.builder.place(holds, span);
    }
}
