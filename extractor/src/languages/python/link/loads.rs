//! Gives loads the declared types of the variables and fields that they read.

use crate::ir::*;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

struct DeclaredTypes<'a> {
    variables: FxHashMap<(UnitId, VariableId), TypeRef>,
    fields: FxHashMap<(ClassRef, Name), Option<TypeRef>>,
    orders: FxHashMap<ClassRef, &'a [ClassRef]>,
}

/// Needs linked bodies and resolved declarations.
pub fn assign_types(files: &[UnitId], units: &mut [Unit], orders: &[Vec<ClassRef>]) {
    let orders = orders.iter().map(|order| (order[0], &order[..])).collect();
    let mut types = DeclaredTypes { variables: FxHashMap::default(), fields: FxHashMap::default(), orders };
    for &id in files {
        let unit = &units[id.index()];
        let variables = (0..).map(VariableId).zip(&unit.variables);
        types.variables.extend(variables.filter_map(|(own, variable)| Some(((id, own), variable.ty.resolved?))));
        for (own, class) in (0..).map(ClassId).zip(&unit.classes) {
            let fields = class.fields.iter().filter(|field| field.ty.written != Type::Unknown);
            types.fields.extend(fields.map(|field| ((ClassRef(id, own), field.name), field.ty.resolved)));
        }
    }
    super::python_units(units).for_each(|(id, unit)| types.assign(id, unit));
}

/// The parameter that is `self` or `cls`, and its class.
fn own_object(function: &Function) -> Option<(VariableId, ClassId)> {
    let Parent::Class(class) = function.parent else { return None };
    let is_static = function.annotations.iter().any(|annotation| annotation.name == "staticmethod");
    let first = function.parameters.first().filter(|_| !is_static)?;
    matches!(first.kind, ParameterKind::Positional | ParameterKind::PositionalOrKeyword)
        .then_some((first.variable, class))
}

impl DeclaredTypes<'_> {
    fn assign(&self, id: UnitId, unit: &mut Unit) {
        let own_objects: FxHashMap<_, _> = unit.functions.iter().filter_map(own_object).collect();
        for function in &mut unit.functions {
            let mut classes = vec![None; function.register_count as usize];
            for instruction in &mut function.body {
                let Some(result) = instruction.result else { continue };
                instruction.ty = match instruction.op {
                    Op::LoadVariable(variable) => {
                        classes[result.index()] = own_objects.get(&variable).map(|&class| ClassRef(id, class));
                        self.variables.get(&(id, variable)).copied()
                    }
                    Op::LoadGlobal(Global::Variable(unit, variable)) => self.variables.get(&(unit, variable)).copied(),
                    Op::LoadField { object, field: FieldName::Named(name) } => {
                        classes[object.index()].and_then(|class| self.of_field(class, name))
                    }
                    _ => None,
                };
                if let Some(TypeRef::Class(class)) = instruction.ty {
                    classes[result.index()] = Some(class);
                }
            }
        }
    }

    fn of_field(&self, class: ClassRef, name: Name) -> Option<TypeRef> {
        *self.orders[&class].iter().find_map(|&owner| self.fields.get(&(owner, name)))?
    }
}
