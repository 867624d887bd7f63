//! Destructuring, in declarations, parameters and assignments alike.

use super::access::key_node;
use super::function::Named;
use super::*;

pub fn is_pattern(target: Node) -> bool {
    matches!(target.kind(), Kind::ArrayPattern | Kind::ObjectPattern | Kind::AssignmentPattern)
}

/// The length of the array that `pattern` takes apart, if that is a literal without a spread.
fn literal_length(pattern: Node) -> Option<usize> {
    let value = match pattern.parent().kind() {
        Kind::VariableDeclarator => pattern.parent().get(Field::Value),
        Kind::AssignmentExpression => pattern.parent().get(Field::Right),
        _ => None,
    };
    let array = value?.unparenthesized();
    (array.is(Kind::Array) && array.find(Kind::SpreadElement).is_none()).then(|| array.children().count())
}

impl<'tree> Lowerer<'tree> {
    /// The name that an anonymous function takes when it is assigned to `target`.
    pub(super) fn name_given_by(&self, target: Node) -> Option<Named> {
        match target.kind() {
            Kind::Identifier => Some(Named::of(target)),
            Kind::MemberExpression | Kind::SubscriptExpression => self.written_key(key_node(target)?),
            _ => None,
        }
    }

    /// Assigns `value` to a name, a property or a pattern. All stores get `span`.
    pub(super) fn assign(&mut self, target: Node<'tree>, value: Register, span: Span) {
        match target.kind() {
            Kind::Missing => {}
            Kind::ArrayPattern => self.array_pattern(target, value, span),
            Kind::ObjectPattern => self.object_pattern(target, value, span),
            Kind::AssignmentPattern => {
                let held = self.builder.keep(value, target.span());
                self.apply_default(target, held);
                let value = self.builder.load(held, target.span());
                self.assign(target.at(Field::Left), value, span);
            }
            _ => {
                let place = self.place(target);
                self.builder.write(place, value, span);
            }
        }
    }

    /// Stores the default of `pattern` in `variable` if that is undefined.
    pub(super) fn apply_default(&mut self, pattern: Node<'tree>, variable: VariableId) {
        let (span, end) = (pattern.span(), self.builder.new_label());
        let (value, undefined) = (self.builder.load(variable, span), self.builder.undefined(span));
        let is_absent = self.builder.binary(BinaryOperator::Equal, value, undefined, span);
        self.builder.branch_unless(is_absent, end, span);
        let name = pattern.get(Field::Left).and_then(|target| self.name_given_by(target));
        let field = if pattern.is(Kind::RequiredParameter) { Field::Value } else { Field::Right };
        let default = self.named_expression(pattern.at(field), name);
        self.builder.store(variable, default, span);
        self.builder.place(end, span);
    }

    fn array_pattern(&mut self, pattern: Node<'tree>, array: Register, span: Span) {
        for (index, element) in pattern.children().enumerate() {
            match element.kind() {
                Kind::Token => {}
                Kind::RestPattern => {
                    let rest = self.new_array(element.span());
                    match literal_length(pattern) {
                        Some(length) => (index..length).for_each(|from| {
                            let item = self.builder.load_item(array, from, element.span());
                            self.builder.store_item(rest, from - index, item, element.span());
                        }),
                        None => self.builder.append_run(rest, array, [index, 0], element.span()),
                    }
                    self.assign(element.child(0), rest, span);
                }
                _ => {
                    let item = self.builder.load_item(array, index, element.span());
                    self.assign(element, item, span);
                }
            }
        }
    }

    fn object_pattern(&mut self, pattern: Node<'tree>, object: Register, span: Span) {
        let mut taken = Vec::new();
        for element in pattern.children() {
            let (key, target) = match element.kind() {
                Kind::RestPattern => {
                    let rest = self.object_without(object, &taken, element.span());
                    self.assign(element.child(0), rest, span);
                    continue;
                }
                Kind::PairPattern => (self.key(element.get(Field::Name), element).0, element.at(Field::Value)),
                _ => (Key::Named(element.get(Field::Left).unwrap_or(element).name()), element),
            };
            taken.push(key);
            let value = self.builder.load_member(object, key, element.span());
            self.assign(target, value, span);
        }
    }

    fn object_without(&mut self, from: Register, keys: &[Key], span: Span) -> Register {
        let object = self.builder.value(Op::NewObject(ObjectKind::Plain), span);
        self.builder.emit(Op::CopyProperties { object, from }, span);
        for &key in keys {
            let undefined = self.builder.undefined(span);
            self.builder.store_member(object, key, undefined, span);
        }
        object
    }
}
