//! `using` and `await using`, whose values are disposed of on every way out of their block.

use super::Lowerer;
use super::access::Key;
use super::grammar::{Field, Kind};
use super::literal::skip_trivia;
use super::tree::Node;
use crate::ir::{Callee, Name, Op, Register, Span, UnaryOperator};

#[derive(Clone, Copy, PartialEq)]
pub enum Disposal {
    Immediate,
    Awaited,
}

impl Disposal {
    /// What a declaration or the head of a `for … of` asks for. The parser may have been shown `const` instead.
    pub fn of(node: Node) -> Option<Disposal> {
        let text = match node.kind() {
            Kind::LexicalDeclaration => node.text(),
            Kind::ForEach => {
                let length = node.get(Field::Left)?.bytes().start - node.bytes().start;
                let head = skip_trivia(node.text().get("for".len()..length as usize)?);
                skip_trivia(skip_trivia(head.trim_start_matches("await")).strip_prefix('(')?)
            }
            _ => return None,
        };
        match text.strip_prefix("await") {
            Some(rest) => skip_trivia(rest).starts_with("using").then_some(Disposal::Awaited),
            None => text.starts_with("using").then_some(Disposal::Immediate),
        }
    }
}

/// A value whose protected code is being lowered.
#[must_use]
pub struct Resource {
    value: Register,
    disposal: Disposal,
    span: Span,
}

impl<'tree> Lowerer<'tree> {
    /// Lowers statements whose declarations have been hoisted, and then disposes of their resources.
    pub(super) fn statements(&mut self, statements: impl Iterator<Item = Node<'tree>>) {
        let resources = statements.flat_map(|statement| self.acquiring_statement(statement)).collect();
        self.dispose_all(resources);
    }

    /// Lowers a statement, and gives the resources that it declares.
    pub(super) fn acquiring_statement(&mut self, node: Node<'tree>) -> Vec<Resource> {
        let Some(disposal) = Disposal::of(node).filter(|_| node.kind() == Kind::LexicalDeclaration) else {
            self.statement(node);
            return Vec::new();
        };
        let mut resources = Vec::new();
        for declarator in node.parts() {
            let value = self.declarator(declarator, true);
            resources.extend(value.map(|value| self.acquire(value, disposal, declarator.span())));
        }
        self.recover_within(node);
        resources
    }

    pub(super) fn acquire(&mut self, value: Register, disposal: Disposal, span: Span) -> Resource {
        self.builder.begin_protected();
        Resource { value, disposal, span }
    }

    pub(super) fn dispose_all(&mut self, resources: Vec<Resource>) {
        resources.into_iter().rev().for_each(|resource| self.dispose(resource));
    }

    pub(super) fn dispose(&mut self, Resource { value, disposal, span }: Resource) {
        let (finally, end) = (self.builder.begin_finally(), self.builder.new_label());
        let callee = || Callee::Method { receiver: value };
        let is_absent = self.builder.unary(UnaryOperator::IsNullish, value, span);
        self.builder.branch_if(is_absent, end, span);
        if disposal == Disposal::Awaited {
            // An object without the asynchronous method is disposed of by the plain one.
            let (name, plain) = (Name::from("%asyncDispose"), self.builder.new_label());
            let method = self.load_property(value, Key::Named(name), span);
            self.builder.branch_unless(method, plain, span);
            let promise = self.builder.implicit_call(callee(), name, Vec::new(), span);
            self.builder.value(Op::Await(promise), span);
            self.builder.branch(end, span);
            self.builder.place(plain, span);
        }
        self.builder.implicit_call(callee(), Name::from("%dispose"), Vec::new(), span);
        self.builder.place(end, span);
        self.builder.end_finally(finally, span);
    }
}
