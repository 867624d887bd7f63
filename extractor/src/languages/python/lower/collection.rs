//! Lists, tuples, sets, dictionaries and comprehensions.

use super::Lowerer;
use super::bindings::target_names;
use super::grammar::Kind;
use super::scope::ScopeKind;
use super::tree::Node;
use super::types::named;
use crate::ir::{Constant, ObjectKind, Op, Register, Span};

impl<'tree> Lowerer<'tree> {
    /// An empty collection of the kind that this display or comprehension makes.
    pub(super) fn new_collection(&mut self, kind: Kind, span: Span) -> Register {
        let name = match kind {
            Kind::Dictionary | Kind::DictionaryComprehension => {
                return self.builder.value(Op::NewObject(ObjectKind::Plain), span);
            }
            Kind::Tuple => "tuple",
            Kind::Set | Kind::SetComprehension => "set",
            _ => "list",
        };
        self.builder.value(Op::NewArray { ty: Box::new(named(name, []).into()), lengths: Vec::new() }, span)
    }

    pub(super) fn index(&mut self, index: usize, span: Span) -> Register {
        self.builder.constant(Constant::Int(index as i32), span)
    }

    /// Appends the items of `iterable` to `array`.
    pub(super) fn extend(&mut self, array: Register, iterable: Register, span: Span) {
        let value = self.next_item(iterable, span);
        self.builder.emit(Op::Append { array, value }, span);
    }

    pub(super) fn sequence(&mut self, kind: Kind, items: impl Iterator<Item = Node<'tree>>, span: Span) -> Register {
        let array = self.new_collection(kind, span);
        let mut has_positions = kind != Kind::Set;
        for (index, item) in items.enumerate() {
            let (value, span) = (self.expression(item), item.span());
            if item.is(Kind::Star) {
                has_positions = false;
                self.extend(array, value, span);
            } else if has_positions {
                let key = self.index(index, span);
                self.builder.emit(Op::StoreIndex { object: array, key, value }, span);
            } else {
                self.builder.emit(Op::Append { array, value }, span);
            }
        }
        array
    }

    pub(super) fn dictionary(&mut self, node: Node<'tree>) -> Register {
        let object = self.new_collection(Kind::Dictionary, node.span());
        node.children().for_each(|entry| self.entry(object, entry));
        object
    }

    fn entry(&mut self, object: Register, entry: Node<'tree>) {
        let first = self.expression(entry.child(0));
        let op = if entry.is(Kind::Pair) {
            Op::StoreIndex { object, key: first, value: self.expression(entry.child(1)) }
        } else {
            Op::CopyProperties { object, from: first }
        };
        self.builder.emit(op, entry.span());
    }

    pub(super) fn comprehension(&mut self, node: Node<'tree>) -> Register {
        let span = node.span();
        let result = self.new_collection(node.kind(), span);
        // The first iterable belongs to the scope around.
        let mut first = node.find(Kind::ForClause).map(|clause| self.iterable(clause));
        self.push_scope(ScopeKind::Comprehension);
        let targets = node.children().filter(|clause| clause.is(Kind::ForClause)).map(|clause| clause.child(0));
        for identifier in targets.flat_map(target_names) {
            self.add_to_scope(self.name(identifier), self.inner_variable_kind(), identifier.span());
        }
        let mut loops = Vec::new();
        for clause in node.children().skip(1) {
            if clause.is(Kind::ForClause) {
                let iterable = first.take().unwrap_or_else(|| self.iterable(clause));
                loops.push(self.begin_iteration(clause, iterable));
            } else if let Some(&(start, _)) = loops.last() {
                self.continue_if(clause.child(0), start);
            }
        }
        let item = node.child(0);
        if node.is(Kind::DictionaryComprehension) {
            self.entry(result, item);
        } else {
            let value = self.expression(item);
            self.builder.emit(Op::Append { array: result, value }, item.span());
        }
        for (start, exhausted) in loops.into_iter().rev() {
            self.builder.branch(start, span);
            self.builder.place(exhausted, span);
        }
        self.scopes.pop();
        result
    }

    /// Python 2 allows a tuple without parentheses here.
    fn iterable(&mut self, clause: Node<'tree>) -> Register {
        match clause.get(2) {
            Some(_) => self.sequence(Kind::Tuple, clause.children().skip(1), clause.span()),
            None => self.expression(clause.child(1)),
        }
    }
}
