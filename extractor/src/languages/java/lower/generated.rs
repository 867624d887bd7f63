//! The pieces from which members without source are put together.

use super::*;

/// A field or parameter that generated code reads, writes or passes on.
#[derive(Clone)]
pub struct Property {
    pub name: Name,
    pub ty: Type,
    pub modifiers: Modifiers,
    pub annotations: Vec<Annotation>,
    pub span: Span,
}

/// What a generated method looks like from outside.
pub struct Header {
    pub name: String,
    pub visibility: Visibility,
    pub is_static: bool,
    pub type_parameters: Vec<TypeParameter>,
    pub parameters: Vec<(Name, Type)>,
    pub returns: Type,
    pub span: Span,
}

impl Header {
    /// A public instance method without parameters.
    pub fn new(name: impl Into<String>, returns: Type, span: Span) -> Header {
        let (type_parameters, parameters) = (Vec::new(), Vec::new());
        let visibility = Visibility::Public;
        Header { name: name.into(), visibility, is_static: false, type_parameters, parameters, returns, span }
    }

    pub fn taking(mut self, name: &str, ty: Type) -> Header {
        self.parameters.push((name.into(), ty));
        self
    }
}

impl Lowering<'_> {
    /// The fields of the current class.
    pub(super) fn properties(&mut self) -> Vec<Property> {
        let property = |field: &Field| Property {
            name: field.name,
            ty: field.ty.written.clone(),
            modifiers: field.modifiers,
            annotations: field.annotations.clone(),
            span: field.span,
        };
        self.class().fields.iter().map(property).collect()
    }

    /// The methods and constructors that the current class has so far.
    pub(super) fn own_functions(&self) -> impl Iterator<Item = &Function> {
        self.classes.last().into_iter().flat_map(|class| {
            let later = self.builder.unit.functions[class.first_function..].iter();
            later.filter(|function| function.parent == Parent::Class(class.id))
        })
    }

    /// The type of `this` in `class`.
    pub(super) fn type_of_class(&self, id: ClassId) -> Type {
        let class = &self.builder.unit.classes[id.index()];
        match class.name.filter(|_| !class.type_parameters.is_empty()) {
            Some(name) => Type::Named { name, arguments: types::variables(&class.type_parameters) },
            None => Type::Local(id),
        }
    }

    pub(super) fn own_type(&mut self) -> Type {
        let id = self.open_class().id;
        self.type_of_class(id)
    }

    /// Adds a method, or a constructor if it is called `<init>`. `body` gets the arguments and gives the result.
    pub(super) fn generate(&mut self, header: Header, body: impl FnOnce(&mut Self, &[Register]) -> Option<Register>) {
        let (outer, span) = (self.begin_generated(&header), header.span);
        let parameters = self.builder.function().parameters.clone();
        let arguments: Vec<_> =
            parameters.iter().map(|parameter| self.builder.load(parameter.variable, span)).collect();
        let result = body(self, &arguments);
        self.builder.return_value(result, span);
        self.end_function(outer, span);
    }

    pub(super) fn generate_abstract(&mut self, header: Header) {
        let outer = self.begin_generated(&header);
        self.builder.function().modifiers.is_abstract = true;
        self.leave_function(outer);
    }

    fn begin_generated(&mut self, header: &Header) -> functions::Outer {
        let kind = if header.name == "<init>" { FunctionKind::Constructor } else { FunctionKind::Method };
        let function = self.synthetic_function(&header.name, kind, header.visibility, header.is_static, header.span);
        let (return_type, type_parameters) = (header.returns.clone().into(), header.type_parameters.clone());
        let outer = self.begin_function(Function { return_type, type_parameters, ..function });
        for (name, ty) in &header.parameters {
            self.synthetic_parameter(name, ty.clone(), header.span);
        }
        outer
    }

    pub(super) fn field_of(&mut self, object: Register, name: Name, span: Span) -> Register {
        self.builder.value(Op::LoadField { object, field: FieldName::Named(name) }, span)
    }

    /// Reads a field of the current class, which is static if the current function is.
    pub(super) fn own_field(&mut self, name: Name, span: Span) -> Register {
        if self.context.this.is_none() {
            return self.builder.value(Op::LoadName(name), span);
        }
        let object = self.this(span);
        self.field_of(object, name, span)
    }

    pub(super) fn set_own_field(&mut self, name: Name, value: Register, span: Span) {
        let store = match self.context.this {
            Some(_) => Op::StoreField { object: self.this(span), field: FieldName::Named(name), value },
            None => Op::StoreName { name, value },
        };
        self.builder.emit(store, span);
    }

    pub(super) fn call_method(&mut self, receiver: Register, name: &str, values: &[Register], span: Span) -> Register {
        self.implicit_call(Callee::Method { receiver }, name, values.iter().copied(), span)
    }

    /// Calls a static method of the class with this simple or qualified name.
    pub(super) fn call_static(&mut self, class: &str, name: &str, values: &[Register], span: Span) -> Register {
        let mut segments = class.split('.').map(Name::from);
        let first = self.builder.value(Op::LoadName(segments.next().unwrap_or_default()), span);
        let qualifier = segments.fold(first, |object, segment| self.field_of(object, segment, span));
        self.call_method(qualifier, name, values, span)
    }

    pub(super) fn construct(&mut self, ty: Type, arguments: &[Register], span: Span) -> Register {
        let name = self.simple_type_name(&ty);
        let object = self.builder.value(Op::NewObject(ObjectKind::Instance(Box::new(ty.into()))), span);
        let callee = Callee::Constructor { object, of: ConstructorOf::Object, outer: None };
        self.implicit_call(callee, name, arguments.iter().copied(), span);
        object
    }

    pub(super) fn simple_type_name(&self, ty: &Type) -> &'static str {
        match ty {
            Type::Named { name, .. } | Type::Primitive(name) => name.as_str().rsplit('.').next().unwrap_or_default(),
            Type::Local(class) => self.builder.unit.classes[class.index()].name.unwrap_or_default().as_str(),
            _ => "",
        }
    }
}
