//! Reads and writes of names and properties, and the optional chains that they form.

use super::function::{Home, Named};
use super::grammar::{Field, Kind, Mark};
use super::tree::Node;
use super::{Lowerer, literal};
use crate::ir::{Constant, FieldName, Label, Name, Op, Register, Span, UnaryOperator, VariableId};

const WELL_KNOWN_SYMBOLS: [&str; 15] = [
    "asyncDispose",
    "asyncIterator",
    "dispose",
    "hasInstance",
    "isConcatSpreadable",
    "iterator",
    "match",
    "matchAll",
    "replace",
    "search",
    "species",
    "split",
    "toPrimitive",
    "toStringTag",
    "unscopables",
];

/// A property's key. A number is computed, like the indices of an array literal.
#[derive(Clone, Copy)]
pub enum Key {
    Named(Name),
    Computed(Register),
}

impl Key {
    pub fn named(name: &str) -> Key {
        Key::Named(Name::from(name))
    }
}

/// Something that can be assigned, with its object and key already evaluated.
#[derive(Clone, Copy)]
pub enum Place {
    Variable(VariableId),
    Free(Name),
    Property(Register, Key),
    /// An expression that cannot be assigned.
    Invalid(Register),
}

/// The node that spells the key of a member or subscript expression.
pub fn key_node(node: Node) -> Option<Node> {
    node.get(if node.kind() == Kind::Member { Field::Name } else { Field::Index })
}

impl<'tree> Lowerer<'tree> {
    fn resolve(&mut self, name: Name, span: Span) -> Place {
        let declared = self.scopes.lookup(name);
        let variable = match name.as_str() {
            "arguments" => self.arguments_variable(declared, span),
            _ => declared.or_else(|| self.free_name(name)),
        };
        variable.map_or(Place::Free(name), |variable| self.variable_place(variable, span))
    }

    pub(super) fn load_name(&mut self, name: Name, span: Span) -> Register {
        match self.resolve(name, span) {
            Place::Free(name) if name == "undefined" => self.undefined(span),
            // The start of `<this.Component>` parses only as a name.
            Place::Free(name) if name == "this" => self.this(span),
            place => self.load(place, span),
        }
    }

    /// Whether `node` is the identifier `name`, and no scope declares that.
    pub(super) fn is_free(&self, node: Node, name: &str) -> bool {
        node.kind() == Kind::Identifier && node.text() == name && self.scopes.lookup(node.name()).is_none()
    }

    pub(super) fn place(&mut self, node: Node<'tree>) -> Place {
        let node = node.unparenthesized();
        match node.kind() {
            Kind::Identifier => self.resolve(node.name(), node.span()),
            Kind::Member | Kind::Subscript => {
                // A property that is assigned through `super` lands on `this`, which is what `super` alone lowers to.
                let object = self.operand(node, Field::Object);
                Place::Property(object, self.key_of(node))
            }
            _ => Place::Invalid(self.expression(node)),
        }
    }

    pub(super) fn load(&mut self, place: Place, span: Span) -> Register {
        match place {
            Place::Variable(variable) => self.builder.load(variable, span),
            Place::Free(name) => self.builder.value(Op::LoadName(name), span),
            Place::Property(object, key) => self.load_property(object, key, span),
            Place::Invalid(value) => value,
        }
    }

    pub(super) fn store(&mut self, place: Place, value: Register, span: Span) {
        match place {
            Place::Variable(variable) => self.builder.store(variable, value, span),
            Place::Free(name) => self.builder.emit(Op::StoreName { name, value }, span),
            Place::Property(object, key) => self.store_property(object, key, value, span),
            Place::Invalid(_) => self.builder.unit.syntax_errors.push(span.line),
        }
    }

    pub(super) fn load_property(&mut self, object: Register, key: Key, span: Span) -> Register {
        let op = match key {
            Key::Named(name) => Op::LoadField { object, field: FieldName::Named(name) },
            Key::Computed(key) => Op::LoadIndex { object, key },
        };
        self.builder.value(op, span)
    }

    pub(super) fn store_property(&mut self, object: Register, key: Key, value: Register, span: Span) {
        let op = match key {
            Key::Named(name) => Op::StoreField { object, field: FieldName::Named(name), value },
            Key::Computed(key) => Op::StoreIndex { object, key, value },
        };
        self.builder.emit(op, span);
    }

    /// The value of a string, or of a template without substitutions.
    pub(super) fn literal_text(&self, node: Node) -> Option<Name> {
        match node.kind() {
            Kind::String => Some(node.name()),
            Kind::Template if node.first().is_none() => self.template_texts(node).pop(),
            _ => None,
        }
    }

    /// The name that a key has without being evaluated.
    pub(super) fn written_key(&self, node: Node) -> Option<Named> {
        let node = if node.kind() == Kind::ComputedName { node.first()? } else { node }.unparenthesized();
        let name = match node.kind() {
            Kind::PropertyName => node.name(),
            Kind::Number => match literal::number(node.text()) {
                Constant::Int(index) => Name::from(&index.to_string()),
                _ => return None,
            },
            Kind::Member if self.is_free(node.get(Field::Object)?, "Symbol") => {
                let symbol = node.get(Field::Name)?.text();
                WELL_KNOWN_SYMBOLS.contains(&symbol).then(|| Name::from(&format!("%{symbol}")))?
            }
            _ => self.literal_text(node)?,
        };
        Some(Named { name, line: node.span().line })
    }

    /// Evaluates a property name or an index, and gives its written name too.
    pub(super) fn key(&mut self, node: Option<Node<'tree>>, parent: Node) -> (Key, Option<Named>) {
        let Some(node) = node else { return (Key::Computed(self.undefined(parent.span())), None) };
        let written = self.written_key(node);
        let key = match written {
            Some(Named { name, .. }) => match literal::array_index(&name) {
                Some(index) => Key::Computed(self.builder.constant(Constant::Int(index), node.span())),
                None => Key::Named(name),
            },
            None if node.kind() == Kind::ComputedName => Key::Computed(self.only_operand(node)),
            None => Key::Computed(self.expression(node)),
        };
        (key, written)
    }

    fn key_of(&mut self, member: Node<'tree>) -> Key {
        self.key(key_node(member), member).0
    }

    /// Lowers a chain of accesses and calls. `lower` makes the label `exit` if a `?.` can cut the chain short.
    pub(super) fn chain(
        &mut self,
        node: Node,
        lower: impl FnOnce(&mut Self, &mut Option<Label>) -> Register,
    ) -> Register {
        let (span, mut exit) = (node.span(), None);
        let value = lower(self, &mut exit);
        let Some(exit) = exit else { return value };
        let (result, end) = (self.keep(value, span), self.builder.new_label());
        self.builder.branch(end, span);
        self.builder.place(exit, span);
        let undefined = self.undefined(span);
        self.builder.store(result, undefined, span);
        self.builder.place(end, span);
        self.builder.load(result, span)
    }

    pub(super) fn chain_link(&mut self, node: Node<'tree>, exit: &mut Option<Label>) -> Register {
        if node.kind() == Kind::Call {
            return self.call(node, exit);
        }
        let (object, key) = self.property(node, exit);
        self.load_property(object, key, node.span())
    }

    /// Lowers what a link of a chain is applied to.
    pub(super) fn chain_base(&mut self, link: Node<'tree>, field: Field, exit: &mut Option<Label>) -> Register {
        match link.get(field) {
            Some(base) if matches!(base.kind(), Kind::Member | Kind::Subscript | Kind::Call) => {
                let value = self.descend(base, |this| this.chain_link(base, exit));
                let value = value.unwrap_or_else(|| self.undefined(base.span()));
                self.presume(base, value);
                value
            }
            _ => self.operand(link, field),
        }
    }

    pub(super) fn exit_if_nullish(&mut self, value: Register, exit: &mut Option<Label>, span: Span) {
        let exit = *exit.get_or_insert_with(|| self.builder.new_label());
        let is_nullish = self.builder.unary(UnaryOperator::IsNullish, value, span);
        self.builder.branch_if(is_nullish, exit, span);
    }

    /// Evaluates the object and the key of a member or subscript expression that is read.
    pub(super) fn property(&mut self, node: Node<'tree>, exit: &mut Option<Label>) -> (Register, Key) {
        let object = match node.get(Field::Object) {
            Some(object) if object.kind() == Kind::Super => self.super_object(object.span()),
            _ => self.chain_base(node, Field::Object, exit),
        };
        if node.has(Mark::Optional) {
            self.exit_if_nullish(object, exit, node.span());
        }
        (object, self.key_of(node))
    }

    /// The object in which `super.x` looks.
    fn super_object(&mut self, span: Span) -> Register {
        match self.context.home {
            Home::Class { superclass, is_static } => {
                let superclass = match superclass {
                    Some(superclass) => self.builder.load(superclass, span),
                    None => self.builder.value(Op::LoadName(Name::from("Object")), span),
                };
                if is_static { superclass } else { self.load_property(superclass, Key::named("prototype"), span) }
            }
            Home::Object(object) => {
                let object = self.builder.load(object, span);
                self.builder.unary(UnaryOperator::PrototypeOf, object, span)
            }
            Home::None => self.undefined(span),
        }
    }
}
