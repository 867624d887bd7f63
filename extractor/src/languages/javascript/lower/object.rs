//! Object and array literals.

use super::Lowerer;
use super::access::Key;
use super::function::{Home, Shape};
use super::grammar::{Field, Kind, Mark};
use super::tree::Node;
use crate::ir::{Accessor, Constant, FunctionKind, Items, Name, ObjectKind, Op, Parent, Register, Span};

impl<'tree> Lowerer<'tree> {
    pub(super) fn new_array(&mut self, span: Span) -> Register {
        self.builder.value(Op::NewArray { ty: Box::default(), lengths: Vec::new() }, span)
    }

    pub(super) fn store_item(&mut self, array: Register, index: usize, value: Register, span: Span) {
        let key = self.builder.constant(Constant::Int(index as i32), span);
        self.store_property(array, Key::Computed(key), value, span);
    }

    pub(super) fn append_all(&mut self, array: Register, iterable: Register, span: Span) {
        let value = self.builder.value(Op::NextItem { iterable, items: Items::Values }, span);
        self.builder.emit(Op::Append { array, value }, span);
    }

    /// Adds the next item of an array literal. `index` is its position, which is not known after a spread.
    pub(super) fn add_item(&mut self, array: Register, index: &mut Option<usize>, value: Register, span: Span) {
        match index {
            Some(index) => {
                self.store_item(array, *index, value, span);
                *index += 1;
            }
            None => self.builder.emit(Op::Append { array, value }, span),
        }
    }

    pub(super) fn add_element(&mut self, array: Register, index: &mut Option<usize>, element: Node<'tree>) {
        match element.kind() {
            Kind::Hole => *index = index.map(|index| index + 1),
            Kind::Spread => {
                let iterable = self.only_operand(element);
                self.append_all(array, iterable, element.span());
                *index = None;
            }
            _ => {
                let value = self.expression(element);
                self.add_item(array, index, value, element.span());
            }
        }
    }

    pub(super) fn array(&mut self, node: Node<'tree>) -> Register {
        let (array, mut index) = (self.new_array(node.span()), Some(0));
        node.parts().for_each(|element| self.add_element(array, &mut index, element));
        array
    }

    pub(super) fn object(&mut self, node: Node<'tree>) -> Register {
        let object = self.builder.value(Op::NewObject(ObjectKind::Plain), node.span());
        let uses_super = node.parts().any(|member| member.kind() == Kind::Method && member.supers().next().is_some());
        let home = if uses_super { Home::Object(self.keep(object, node.span())) } else { Home::None };
        for member in node.parts() {
            let span = member.span();
            match member.kind() {
                Kind::Pair => self.pair(object, member),
                Kind::Method => self.define_method(object, member, Parent::Function(self.builder.current()), home),
                Kind::Spread => self.spread_properties(object, member),
                _ => {
                    let value = self.expression(member);
                    self.store_property(object, Key::Named(member.name()), value, span);
                }
            }
        }
        object
    }

    pub(super) fn spread_properties(&mut self, object: Register, spread: Node<'tree>) {
        let from = self.only_operand(spread);
        self.builder.emit(Op::CopyProperties { object, from }, spread.span());
    }

    fn pair(&mut self, object: Register, pair: Node<'tree>) {
        let (key, name) = self.key(pair.get(Field::Name), pair);
        let value = self.named_operand(pair, Field::Value, name);
        if name.is_some_and(|named| named.name == "__proto__") && pair.find(Kind::ComputedName).is_none() {
            self.builder.emit(Op::SetPrototype { object, prototype: value }, pair.span());
        } else {
            self.store_property(object, key, value, pair.span());
        }
    }

    /// Puts a method or accessor of an object literal or a class on `object`.
    pub(super) fn define_method(&mut self, object: Register, method: Node<'tree>, parent: Parent, home: Home) {
        let decorators = self.decorators(method);
        let (key, name) = self.key(method.get(Field::Name), method);
        let (kind, accessor) = if method.has(Mark::Get) || method.has(Mark::StaticGet) {
            (FunctionKind::Getter, Some(Accessor::Getter))
        } else if method.has(Mark::Set) {
            (FunctionKind::Setter, Some(Accessor::Setter))
        } else {
            (FunctionKind::Method, None)
        };
        let function = self.closure(method, Shape { home, ..Shape::new(name, kind, parent) });
        self.decorate_parameters(method, object, name);
        let function = self.decorate_method(&decorators, object, name, accessor, function);
        let Some(accessor) = accessor else { return self.store_property(object, key, function, method.span()) };
        // An accessor with a computed key stands at an unknown position.
        let name = name.map_or_else(|| Name::from("[]"), |named| named.name);
        self.builder.emit(Op::DefineAccessor { object, name, accessor, function }, method.span());
    }
}
