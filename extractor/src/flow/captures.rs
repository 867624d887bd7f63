//! Decides how variables are shared between functions: carried by closures, or kept in one global place.

use crate::ir::*;
use rustc_hash::FxHashMap;

/// A function with more nested functions than this is a module in all but name. Its functions capture each other, and
/// following them through closures would multiply access paths.
const MOST_NESTED_FUNCTIONS: u32 = 24;

#[derive(Clone, Copy, Default)]
pub struct VariableSharing {
    /// Whether a function other than its owner uses it.
    pub is_shared: bool,
    /// Whether a function other than its owner assigns it.
    pub is_assigned_elsewhere: bool,
    /// Whether other functions reach it directly, not through a closure.
    pub is_global: bool,
}

pub struct Sharing {
    variables: Vec<VariableSharing>,
    /// The variables that each function or anonymous class captures, for itself or for what is nested in it.
    captured: FxHashMap<Parent, Vec<VariableId>>,
}

impl Sharing {
    /// `from_other_files` lists the variables that instructions reach as globals, and whether they assign them.
    pub fn new(unit: &Unit, from_other_files: &[(VariableId, bool)]) -> Sharing {
        let mut variables = vec![VariableSharing::default(); unit.variables.len()];
        for &(variable, assigns) in from_other_files {
            let sharing = &mut variables[variable.index()];
            (sharing.is_shared, sharing.is_global) = (true, true);
            sharing.is_assigned_elsewhere |= assigns;
        }
        let mut nested_counts = vec![0; unit.functions.len()];
        let mut foreign_uses = Vec::new();
        for (id, function) in (0..).map(FunctionId).zip(&unit.functions) {
            if let Parent::Function(parent) = function.parent {
                nested_counts[parent.index()] += 1;
            }
            for instruction in &function.body {
                let (Op::LoadVariable(variable) | Op::StoreVariable { variable, .. }) = instruction.op else {
                    continue;
                };
                if unit.variables[variable.index()].owner != id {
                    variables[variable.index()].is_shared = true;
                    variables[variable.index()].is_assigned_elsewhere |= !instruction.op.produces_value();
                    foreign_uses.push((variable, id));
                }
            }
        }
        foreign_uses.sort_unstable();
        foreign_uses.dedup();

        let scopes_between = |variable: VariableId, user| {
            let owner = Parent::Function(unit.variables[variable.index()].owner);
            unit.ancestors(Parent::Function(user)).take_while(move |&scope| scope != owner)
        };
        for &(variable, user) in &foreign_uses {
            let owner = unit.variables[variable.index()].owner;
            variables[variable.index()].is_global |= unit.functions[owner.index()].kind == FunctionKind::Module
                || nested_counts[owner.index()] > MOST_NESTED_FUNCTIONS
                || !scopes_between(variable, user).all(|scope| can_capture(unit, scope));
        }
        let mut captured: FxHashMap<Parent, Vec<VariableId>> = FxHashMap::default();
        for &(variable, user) in foreign_uses.iter().filter(|(variable, _)| !variables[variable.index()].is_global) {
            for scope in scopes_between(variable, user) {
                let list = captured.entry(scope).or_default();
                if list.last() != Some(&variable) {
                    list.push(variable);
                }
            }
        }
        Sharing { variables, captured }
    }

    pub fn of(&self, variable: VariableId) -> VariableSharing {
        self.variables[variable.index()]
    }

    pub fn captured_by(&self, scope: Parent) -> &[VariableId] {
        self.captured.get(&scope).map_or(&[], Vec::as_slice)
    }

    /// The variables that the closure or object made by `op`, in the file `unit`, carries.
    pub fn captured_at(&self, unit: UnitId, op: &Op) -> &[VariableId] {
        match op {
            Op::NewClosure(function) => self.captured_by(Parent::Function(*function)),
            Op::NewObject(ObjectKind::Instance(ty)) => match ty.resolved {
                Some(TypeRef::Class(ClassRef(file, class))) if file == unit => self.captured_by(Parent::Class(class)),
                _ => &[],
            },
            _ => &[],
        }
    }
}

/// Whether one instruction makes the object through which all code in `scope` is run.
fn can_capture(unit: &Unit, scope: Parent) -> bool {
    match scope {
        Parent::File => false,
        Parent::Class(class) => unit.language.has(Trait::ClassesCapture) && unit.classes[class.index()].name.is_none(),
        Parent::Function(function) => {
            let function = &unit.functions[function.index()];
            !matches!(function.parent, Parent::Class(_)) || function.receiver.is_some()
        }
    }
}
