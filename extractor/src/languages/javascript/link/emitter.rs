//! Emits the instructions that read a [`Binding`], and builds the namespace objects that they need.

use super::exports::{Binding, Entry};
use crate::ir::*;
use crate::kit::lower::TOP_LEVEL;
use rustc_hash::FxHashMap;

/// The variables that hold namespace objects. Each is made when it is first read.
#[derive(Default)]
pub struct Namespaces {
    variables: FxHashMap<UnitId, VariableId>,
    pub unbuilt: Vec<UnitId>,
}

/// Appends to the body of one function.
pub struct Emitter<'a> {
    pub units: &'a mut [Unit],
    pub namespaces: &'a mut Namespaces,
    pub function: FunctionRef,
    pub handler: Option<Label>,
    pub span: Span,
}

impl Emitter<'_> {
    pub fn function(&mut self) -> &mut Function {
        let FunctionRef(unit, function) = self.function;
        &mut self.units[unit.index()].functions[function.index()]
    }

    pub fn push(&mut self, result: Option<Register>, op: Op) {
        let instruction = Instruction { result, op, handler: self.handler, span: self.span, ty: None };
        self.function().body.push(instruction);
    }

    pub fn value(&mut self, op: Op) -> Register {
        let result = self.function().new_register();
        self.push(Some(result), op);
        result
    }

    fn add_temporary(&mut self, FunctionRef(unit, owner): FunctionRef, span: Span) -> VariableId {
        let variables = &mut self.units[unit.index()].variables;
        variables.push(Variable {
            name: Name::default(),
            kind: VariableKind::Temporary,
            owner,
            ty: Declared::default(),
            span,
        });
        VariableId(variables.len() as u32 - 1)
    }

    fn namespace_variable(&mut self, unit: UnitId) -> VariableId {
        if let Some(&known) = self.namespaces.variables.get(&unit) {
            return known;
        }
        let span = self.units[unit.index()].functions[TOP_LEVEL.index()].span;
        let variable = self.add_temporary(FunctionRef(unit, TOP_LEVEL), span);
        self.namespaces.variables.insert(unit, variable);
        self.namespaces.unbuilt.push(unit);
        variable
    }

    pub fn read(&mut self, binding: &Binding) -> Register {
        let last = self.prepare(binding);
        self.value(last)
    }

    /// Emits all but the last step of reading `binding`, and gives that step.
    pub fn prepare(&mut self, binding: &Binding) -> Op {
        match *binding {
            Binding::Variable(unit, variable) => Op::LoadGlobal(Global::Variable(unit, variable)),
            Binding::Namespace(unit) => Op::LoadGlobal(Global::Variable(unit, self.namespace_variable(unit))),
            Binding::Outside(name) => Op::LoadGlobal(Global::Outside(name)),
            Binding::Exports(unit, module) => {
                let object = self.read(&Binding::Variable(unit, module));
                Op::LoadField { object, field: FieldName::Named(Name::from("exports")) }
            }
            Binding::Member(ref module, name) => {
                Op::LoadField { object: self.read(module), field: FieldName::Named(name) }
            }
            Binding::Any(ref choices) => {
                let variable = self.add_temporary(self.function, self.span);
                for (index, choice) in choices.iter().enumerate() {
                    let value = self.read(choice);
                    let skip = (index > 0).then(|| self.skip_if_nullish(value));
                    self.push(None, Op::StoreVariable { variable, value });
                    skip.into_iter().for_each(|skip| self.push(None, Op::Label(skip)));
                }
                Op::LoadVariable(variable)
            }
        }
    }

    fn skip_if_nullish(&mut self, operand: Register) -> Label {
        let (then, otherwise) = (self.function().new_label(), self.function().new_label());
        let condition =
            self.value(Op::Unary { operator: UnaryOperator::IsNullish, arithmetic: Arithmetic::Coercing, operand });
        self.push(None, Op::BranchIf { condition, then, otherwise });
        self.push(None, Op::Label(otherwise));
        then
    }

    /// Builds the namespace object of this file, before the instruction that ends its top level.
    pub fn build_namespace(&mut self, entries: &[Entry]) {
        let FunctionRef(unit, _) = self.function;
        self.function().body.pop_if(|last| last.op == Op::Return(None));
        let object = self.value(Op::NewObject(ObjectKind::Plain));
        for entry in entries {
            let op = match *entry {
                Entry::Spread(ref module) => Op::CopyProperties { object, from: self.read(module) },
                Entry::Named(name, ref binding) => {
                    let value = match *binding {
                        Binding::Variable(owner, variable) if owner == unit => self.value(Op::LoadVariable(variable)),
                        _ => self.read(binding),
                    };
                    Op::StoreField { object, field: FieldName::Named(name), value }
                }
            };
            self.push(None, op);
        }
        let variable = self.namespace_variable(unit);
        self.push(None, Op::StoreVariable { variable, value: object });
        self.push(None, Op::Return(None));
    }
}
