//! Checks the invariants of the IR, so that a frontend's mistake shows where it was made.

use super::*;

#[derive(Debug, thiserror::Error)]
#[error("invalid IR at line {line}: {problem}")]
pub struct VerifyError {
    pub line: u32,
    pub problem: String,
}

/// Checks a unit as a frontend leaves it.
pub fn verify(unit: &Unit) -> Result<(), VerifyError> {
    (0..unit.functions.len() as u32).try_for_each(|id| verify_function(unit, FunctionId(id)))
}

/// Checks a unit as the link stage leaves it.
pub fn verify_linked(unit: &Unit) -> Result<(), VerifyError> {
    verify(unit)?;
    let mut instructions = unit.functions.iter().flat_map(|function| &function.body);
    match instructions.find(|instruction| is_unlinked(&instruction.op)) {
        Some(instruction) => Err(error(instruction.span, format!("{:?} is not linked", instruction.op))),
        None => Ok(()),
    }
}

fn is_unlinked(op: &Op) -> bool {
    match op {
        Op::LoadName(_) | Op::LoadOuter(_) | Op::LoadModule { .. } | Op::StoreName { .. } => true,
        Op::Call(call) => matches!(
            call.callee,
            Callee::Unqualified | Callee::Super { .. } | Callee::Constructor { .. } | Callee::Reference(_)
        ),
        _ => false,
    }
}

fn error(span: Span, problem: String) -> VerifyError {
    VerifyError { line: span.line, problem }
}

fn verify_function(unit: &Unit, id: FunctionId) -> Result<(), VerifyError> {
    let function = &unit.functions[id.index()];
    for variable in function.parameters.iter().map(|parameter| parameter.variable).chain(function.receiver) {
        if unit.variables.get(variable.index()).is_none_or(|variable| variable.owner != id) {
            return Err(error(function.span, format!("the function does not own its parameter v{}", variable.0)));
        }
    }
    if let Some(last) = function.body.last().filter(|last| !last.op.is_terminator()) {
        return Err(error(last.span, "control runs off the end of the function".into()));
    }
    let labels = place_labels(function)?;
    let mut is_defined = vec![false; function.register_count as usize];
    for (index, instruction) in function.body.iter().enumerate() {
        check_registers(instruction, &mut is_defined)
            .and_then(|()| check_control(function, index, &labels))
            .and_then(|()| check_references(unit, id, &instruction.op))
            .map_err(|problem| error(instruction.span, format!("{problem} in {:?}", instruction.op)))?;
    }
    Ok(())
}

/// The instruction that places each label.
fn place_labels(function: &Function) -> Result<Vec<Option<usize>>, VerifyError> {
    let mut labels = vec![None; function.label_count as usize];
    for (index, instruction) in function.body.iter().enumerate() {
        if let Op::Label(label) = instruction.op {
            match labels.get_mut(label.index()) {
                Some(place @ None) => *place = Some(index),
                _ => return Err(error(instruction.span, format!("L{} is unknown or placed twice", label.0))),
            }
        }
    }
    Ok(labels)
}

fn check_registers(instruction: &Instruction, is_defined: &mut [bool]) -> Result<(), &'static str> {
    let mut has_operands = true;
    instruction.op.for_each_operand(|register| has_operands &= is_defined.get(register.index()) == Some(&true));
    if !has_operands {
        return Err("an operand is used before its definition");
    }
    if instruction.result.is_some() != instruction.op.produces_value() {
        return Err("a result is missing or superfluous");
    }
    match instruction.result.map(|result| is_defined.get_mut(result.index())) {
        Some(Some(slot @ false)) => *slot = true,
        Some(_) => return Err("the result is unknown or assigned twice"),
        None => {}
    }
    Ok(())
}

fn check_control(function: &Function, index: usize, labels: &[Option<usize>]) -> Result<(), &'static str> {
    let body = &function.body;
    let starts_handler = |label: Label| {
        let place = labels.get(label.index()).copied().flatten()?;
        Some(body.get(place + 1).is_some_and(|next| matches!(next.op, Op::Catch)))
    };
    if body[index].op.branch_targets().any(|target| starts_handler(target) != Some(false)) {
        return Err("a branch goes to a handler or to no label");
    }
    if body[index].handler.is_some_and(|handler| starts_handler(handler) != Some(true)) {
        return Err("the handler does not start with a catch");
    }
    let is_fenced = || index >= 2 && matches!(body[index - 1].op, Op::Label(_)) && body[index - 2].op.is_terminator();
    if matches!(body[index].op, Op::Catch) && !is_fenced() {
        return Err("control falls into a handler");
    }
    Ok(())
}

fn check_references(unit: &Unit, function: FunctionId, op: &Op) -> Result<(), &'static str> {
    match *op {
        Op::LoadVariable(variable)
        | Op::StoreVariable { variable, .. }
        | Op::Declare(variable)
        | Op::Rebind(variable) => {
            let owner = unit.variables.get(variable.index()).ok_or("the variable is unknown")?.owner;
            let is_visible = unit.functions[owner.index()].kind == FunctionKind::Module
                || unit.ancestors(Parent::Function(function)).any(|scope| scope == Parent::Function(owner));
            is_visible.then_some(()).ok_or("the variable is out of scope")
        }
        Op::NewClosure(closure) if closure.index() >= unit.functions.len() => Err("the function is unknown"),
        Op::NewObject(ObjectKind::Prototype(class)) if class.index() >= unit.classes.len() => {
            Err("the class is unknown")
        }
        _ => Ok(()),
    }
}
