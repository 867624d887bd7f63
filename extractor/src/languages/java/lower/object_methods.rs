//! `toString`, `equals` and `hashCode` over a list of fields, as records and Lombok's classes have them.

use super::generated::{Header, Property};
use super::*;

const OBJECTS: &str = "java.util.Objects";

/// A part of an object's state.
#[derive(Clone, Copy)]
pub enum Part {
    Field(Name),
    /// A property, and the method that gives it.
    Getter(Name, Name),
    /// What the superclass's own version of the method covers.
    Superclass,
}

impl Lowering<'_> {
    pub(super) fn record_object_methods(&mut self, span: Span) {
        let count = self.open_class().components.len();
        let field = |component: &Property| Part::Field(component.name);
        let parts: Vec<Part> = self.properties().iter().take(count).map(field).collect();
        if !self.overrides_object_method("toString", 0) {
            self.generate_to_string(&parts, ['[', ']'], span);
        }
        if !self.overrides_object_method("equals", 1) {
            self.generate_equals(&parts, span);
        }
        if !self.overrides_object_method("hashCode", 0) {
            self.generate_hash_code(&parts, span);
        }
    }

    fn overrides_object_method(&self, name: &str, count: usize) -> bool {
        let takes_object = |parameter: &Parameter| {
            self.simple_type_name(&self.builder.unit.variables[parameter.variable.index()].ty.written) == "Object"
        };
        self.own_functions().any(|function| {
            function.name.is_some_and(|own| own == name)
                && function.parameters.len() == count
                && function.parameters.iter().all(takes_object)
        })
    }

    /// The value of a part of `object`, unless it is the superclass's.
    fn part_of(&mut self, object: Register, part: Part, span: Span) -> Option<Register> {
        match part {
            Part::Field(name) => Some(self.field_of(object, name, span)),
            Part::Getter(_, getter) => Some(self.call_method(object, &getter, &[], span)),
            Part::Superclass => None,
        }
    }

    fn call_super(&mut self, name: &str, argument: Option<Register>, span: Span) -> Register {
        self.implicit_call(Callee::Super { qualifier: None }, name, argument, span)
    }

    fn operate(&mut self, operator: BinaryOperator, left: Register, right: Register, span: Span) -> Register {
        self.builder.binary(operator, left, right, span)
    }

    fn append_text(&mut self, left: Register, text: &str, span: Span) -> Register {
        let right = self.builder.constant(Constant::String(text.into()), span);
        self.operate(BinaryOperator::Concatenate, left, right, span)
    }

    pub(super) fn generate_to_string(&mut self, parts: &[Part], [open, close]: [char; 2], span: Span) {
        let start = format!("{}{open}", self.class().name.unwrap_or_default());
        self.generate(Header::new("toString", types::named("java.lang.String"), span), |this, _| {
            let object = this.this(span);
            let mut text = this.builder.constant(Constant::String(start.into()), span);
            for (index, &part) in parts.iter().enumerate() {
                let label = match part {
                    Part::Field(name) | Part::Getter(name, _) => name.as_str(),
                    Part::Superclass => "super",
                };
                text = this.append_text(text, &format!("{}{label}=", if index == 0 { "" } else { ", " }), span);
                let value = this.part_of(object, part, span).unwrap_or_else(|| this.call_super("toString", None, span));
                text = this.operate(BinaryOperator::Concatenate, text, value, span);
            }
            Some(this.append_text(text, &close.to_string(), span))
        });
    }

    pub(super) fn generate_equals(&mut self, parts: &[Part], span: Span) {
        let own = Type::Local(self.open_class().id);
        let header = Header::new("equals", types::primitive("boolean"), span);
        self.generate(header.taking("other", types::named("java.lang.Object")), |this, arguments| {
            let differs = this.builder.new_label();
            let is_instance = this.type_test(arguments[0], own.clone(), span);
            this.builder.branch_unless(is_instance, differs, span);
            let objects = [this.this(span), this.cast(arguments[0], own, span)];
            for &part in parts {
                let is_equal = match objects.map(|object| this.part_of(object, part, span)) {
                    [Some(left), Some(right)] => this.call_static(OBJECTS, "equals", &[left, right], span),
                    _ => this.call_super("equals", Some(arguments[0]), span),
                };
                this.builder.branch_unless(is_equal, differs, span);
            }
            let holds = this.builder.constant(Constant::Boolean(true), span);
            this.builder.return_value(Some(holds), span);
            this.builder.place(differs, span);
            Some(this.builder.constant(Constant::Boolean(false), span))
        });
    }

    pub(super) fn generate_hash_code(&mut self, parts: &[Part], span: Span) {
        self.generate(Header::new("hashCode", types::primitive("int"), span), |this, _| {
            let object = this.this(span);
            let mut hash = this.builder.constant(Constant::Int(0), span);
            for &part in parts {
                let factor = this.builder.constant(Constant::Int(31), span);
                let scaled = this.operate(BinaryOperator::Multiply, hash, factor, span);
                let next = match this.part_of(object, part, span) {
                    Some(value) => this.call_static(OBJECTS, "hashCode", &[value], span),
                    None => this.call_super("hashCode", None, span),
                };
                hash = this.operate(BinaryOperator::Add, scaled, next, span);
            }
            Some(hash)
        });
    }
}
