//! Destructuring, in declarations, parameters and assignments alike.

use super::Lowerer;
use super::access::{Key, Place, key_node};
use super::function::Named;
use super::grammar::{Field, Kind};
use super::tree::Node;
use crate::ir::{BinaryOperator, Constant, ObjectKind, Op, Register, Span, VariableId};

/// The left side of an assignment, evaluated as far as it is before the right side.
pub enum Destination<'tree> {
    Place(Place),
    Pattern(Node<'tree>),
}

/// The length of the array that `pattern` takes apart, if that is a literal without a spread.
fn literal_length(pattern: Node) -> Option<usize> {
    let value = match pattern.parent().kind() {
        Kind::Declarator => pattern.parent().get(Field::Value),
        Kind::Assignment => pattern.parent().get(Field::Right),
        _ => None,
    };
    let array = value?.unparenthesized();
    (array.kind() == Kind::Array && array.find(Kind::Spread).is_none()).then(|| array.parts().count())
}

impl<'tree> Lowerer<'tree> {
    /// The name that an anonymous function takes when it is assigned to `target`.
    pub(super) fn name_given_by(&self, target: Node) -> Option<Named> {
        match target.kind() {
            Kind::Identifier => Some(Named::of(target)),
            Kind::Member | Kind::Subscript => self.written_key(key_node(target)?),
            _ => None,
        }
    }

    pub(super) fn destination(&mut self, target: Node<'tree>) -> Destination<'tree> {
        match target.kind() {
            Kind::ArrayPattern | Kind::ObjectPattern | Kind::DefaultPattern => Destination::Pattern(target),
            _ => Destination::Place(self.place(target)),
        }
    }

    /// Assigns `value` to a name, a property or a pattern. All stores get `span`.
    pub(super) fn assign(&mut self, target: Node<'tree>, value: Register, span: Span) {
        let destination = self.destination(target);
        self.deliver(destination, value, span);
    }

    pub(super) fn deliver(&mut self, destination: Destination<'tree>, value: Register, span: Span) {
        match destination {
            Destination::Place(place) => self.store(place, value, span),
            Destination::Pattern(pattern) => {
                self.descend(pattern, |this| match pattern.kind() {
                    Kind::ArrayPattern => this.array_pattern(pattern, value, span),
                    Kind::ObjectPattern => this.object_pattern(pattern, value, span),
                    _ => {
                        let held = this.keep(value, pattern.span());
                        this.apply_default(pattern, held);
                        let value = this.builder.load(held, pattern.span());
                        this.assign_present(pattern.get(Field::Left), value, span);
                    }
                });
            }
        }
    }

    fn assign_present(&mut self, target: Option<Node<'tree>>, value: Register, span: Span) {
        if let Some(target) = target {
            self.assign(target, value, span);
        }
    }

    /// Stores the default of `pattern` in `variable` if that is undefined.
    pub(super) fn apply_default(&mut self, pattern: Node<'tree>, variable: VariableId) {
        let (span, end) = (pattern.span(), self.builder.new_label());
        let (value, undefined) = (self.builder.load(variable, span), self.undefined(span));
        let is_absent = self.builder.binary(BinaryOperator::Equal, value, undefined, span);
        self.builder.branch_unless(is_absent, end, span);
        let name = pattern.get(Field::Left).and_then(|target| self.name_given_by(target));
        let field = if pattern.kind() == Kind::Parameter { Field::Value } else { Field::Right };
        let default = self.named_operand(pattern, field, name);
        self.builder.store(variable, default, span);
        self.builder.place(end, span);
    }

    fn load_item(&mut self, array: Register, index: usize, span: Span) -> Register {
        let key = self.builder.constant(Constant::Int(index as i32), span);
        self.load_property(array, Key::Computed(key), span)
    }

    fn array_pattern(&mut self, pattern: Node<'tree>, array: Register, span: Span) {
        for (index, element) in pattern.parts().enumerate() {
            match element.kind() {
                Kind::Hole => {}
                Kind::RestPattern => {
                    let rest = self.new_array(element.span());
                    match literal_length(pattern) {
                        Some(length) => (index..length).for_each(|from| {
                            let item = self.load_item(array, from, element.span());
                            self.store_item(rest, from - index, item, element.span());
                        }),
                        None => self.append_all(rest, array, element.span()),
                    }
                    self.assign_present(element.first(), rest, span);
                }
                _ => {
                    let item = self.load_item(array, index, element.span());
                    self.assign(element, item, span);
                }
            }
        }
    }

    fn object_pattern(&mut self, pattern: Node<'tree>, object: Register, span: Span) {
        let mut taken = Vec::new();
        for element in pattern.parts() {
            let (key, target) = match element.kind() {
                Kind::RestPattern => {
                    let rest = self.object_without(object, &taken, element.span());
                    self.assign_present(element.first(), rest, span);
                    continue;
                }
                Kind::PairPattern => (self.key(element.get(Field::Name), element).0, element.get(Field::Value)),
                _ => (Key::Named(element.get(Field::Left).unwrap_or(element).name()), Some(element)),
            };
            taken.push(key);
            let value = self.load_property(object, key, element.span());
            self.assign_present(target, value, span);
        }
    }

    fn object_without(&mut self, from: Register, keys: &[Key], span: Span) -> Register {
        let object = self.builder.value(Op::NewObject(ObjectKind::Plain), span);
        self.builder.emit(Op::CopyProperties { object, from }, span);
        for &key in keys {
            let undefined = self.undefined(span);
            self.store_property(object, key, undefined, span);
        }
        object
    }
}
