//! Resolves what declarations write: bases, declared types and the names of decorators.

use super::meanings::{Meaning, Place, is_type_wrapper, typing_name};
use super::members::Members;
use super::standard;
use crate::ir::*;

pub fn resolve(members: &Members, id: UnitId, unit: &mut Unit) {
    let mut scopes: Vec<_> = unit.variables.iter().map(|variable| Parent::Function(variable.owner)).collect();
    let mut collected = Vec::new();
    for function in &unit.functions {
        for parameter in &function.parameters {
            // A signature is evaluated outside its function.
            scopes[parameter.variable.index()] = function.parent;
            match parameter.kind {
                ParameterKind::Rest => collected.push((parameter.variable, "tuple")),
                ParameterKind::KeywordRest => collected.push((parameter.variable, "dict")),
                _ => {}
            }
        }
    }
    for (index, scope) in scopes.into_iter().enumerate() {
        let variable = &unit.variables[index];
        let place = Place { members, id, unit, scope, line: variable.span.line };
        unit.variables[index].ty.resolved = place.declared_type(&variable.ty.written);
    }
    // The annotation of `*arguments` is that of each item.
    for (variable, container) in collected {
        let ty = &mut unit.variables[variable.index()].ty;
        ty.resolved = (ty.written != Type::Unknown).then(|| TypeRef::Outside(container.into()));
    }
    for index in 0..unit.functions.len() {
        let function = &unit.functions[index];
        let place = Place { members, id, unit, scope: function.parent, line: function.span.line };
        let (ty, annotations) =
            (place.declared_type(&function.return_type.written), place.qualified(&function.annotations));
        let on_parameters = Vec::from_iter(function.parameters.iter().map(|each| place.qualified(&each.annotations)));
        let function = &mut unit.functions[index];
        function.parameters.iter_mut().zip(on_parameters).for_each(|(each, qualified)| each.annotations = qualified);
        (function.return_type.resolved, function.annotations) = (ty, annotations);
    }
    for class in (0..unit.classes.len() as u32).map(ClassId) {
        resolve_class(members, ClassRef(id, class), unit);
    }
}

fn resolve_class(members: &Members, own @ ClassRef(id, index): ClassRef, unit: &mut Unit) {
    let class = &unit.classes[index.index()];
    let outside = Place { members, id, unit, scope: class.parent, line: class.span.line };
    let inside = Place { scope: Parent::Class(index), ..outside };
    let bases = class.superclass.iter().chain(&class.interfaces);
    let bases: Vec<_> = bases.map(|base| outside.named_type(&base.written, Some(own))).collect();
    let fields: Vec<_> = class.fields.iter().map(|field| inside.declared_type(&field.ty.written)).collect();
    let annotations = outside.qualified(&class.annotations);

    let class = &mut unit.classes[index.index()];
    class.annotations = annotations;
    class.supertypes = bases.iter().copied().flatten().collect();
    class.superclass.iter_mut().chain(&mut class.interfaces).zip(bases).for_each(|(base, ty)| base.resolved = ty);
    class.fields.iter_mut().zip(fields).for_each(|(field, ty)| field.ty.resolved = ty);
}

impl Place<'_> {
    fn qualified(&self, annotations: &[Annotation]) -> Vec<Annotation> {
        annotations.iter().map(|written| Annotation { name: self.qualify(written.name), ..written.clone() }).collect()
    }

    fn named_type(&self, written: &Type, excluded: Option<ClassRef>) -> Option<TypeRef> {
        match *written {
            Type::Named { name, .. } | Type::Primitive(name) => match self.meaning(&name, excluded)? {
                Meaning::Class(class) => Some(TypeRef::Class(class)),
                Meaning::Outside(name) => Some(TypeRef::Outside(name)),
                Meaning::Module(_) => None,
            },
            Type::Local(class) => Some(TypeRef::Class(ClassRef(self.id, class))),
            _ => None,
        }
    }

    /// The one class whose instances an annotation admits, besides `None`.
    fn declared_type(&self, written: &Type) -> Option<TypeRef> {
        let arguments = match written {
            Type::Union(choices) => return self.only_type(choices),
            Type::Named { name, .. } if self.is_type_parameter(*name) => return None,
            Type::Named { arguments, .. } => &arguments[..],
            _ => &[],
        };
        match self.named_type(written, None)? {
            TypeRef::Outside(name) if is_type_wrapper(name) => self.declared_type(arguments.first()?),
            TypeRef::Outside(name) if typing_name(name) == Some("Union") => self.only_type(arguments),
            TypeRef::Outside(name) => concrete_name(name).map(TypeRef::Outside),
            class => Some(class),
        }
    }

    fn only_type(&self, choices: &[Type]) -> Option<TypeRef> {
        let is_none = |ty: &&Type| matches!(ty, Type::Named { name, .. } | Type::Primitive(name) if name == "None");
        let mut types = choices.iter().filter(|ty| !is_none(ty)).map(|ty| self.declared_type(ty));
        let first = types.next()??;
        types.all(|other| other == Some(first)).then_some(first)
    }

    fn is_type_parameter(&self, name: Name) -> bool {
        let parameters = |scope| match scope {
            Parent::File => &[][..],
            Parent::Class(class) => &self.unit.classes[class.index()].type_parameters,
            Parent::Function(function) => &self.unit.functions[function.index()].type_parameters,
        };
        self.unit.ancestors(self.scope).flat_map(parameters).any(|parameter| parameter.name == name)
    }
}

/// The class behind an outside name, unless it is abstract or its instances carry nothing.
fn concrete_name(name: Name) -> Option<Name> {
    let concrete = match typing_name(name) {
        // The `Set` of `collections.abc` is a protocol.
        Some(_) if name.starts_with("collections.") => return None,
        Some("Text" | "LiteralString") => "str",
        Some("List") => "list",
        Some("Dict") => "dict",
        Some("Set") => "set",
        Some("Tuple") => "tuple",
        Some(_) => return None,
        None if matches!(name.as_str(), "str" | "list" | "dict" | "set" | "tuple" | "bytes") => return Some(name),
        None => return (!standard::is_builtin(&name)).then_some(name),
    };
    Some(concrete.into())
}
