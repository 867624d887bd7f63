//! Runs one lowered method, so that tests can state what control flow does and not how it is laid out.

use crate::ir::*;
use std::collections::HashMap;

#[derive(Clone, Debug, PartialEq)]
enum Value {
    Constant(Constant),
    /// A class name with the constructor's arguments, or an array with its items. The number is its identity.
    Object(usize),
}

#[derive(Default)]
struct Machine {
    registers: HashMap<Register, Value>,
    variables: HashMap<VariableId, Value>,
    objects: Vec<(String, Vec<Value>)>,
    positions: HashMap<Register, usize>,
    thrown: Option<Value>,
    events: Vec<String>,
}

/// The calls that `body` makes, then how it ends. A call gives its first argument, but `fail(e)` throws `e`.
pub fn run(body: &str) -> String {
    let unit = super::lower_body(body);
    let code = &super::function(&unit, "m").body;
    let place = |label| code.iter().position(|instruction| instruction.op == Op::Label(label)).unwrap();
    let (mut machine, mut at) = (Machine::default(), 0);
    for _ in 0..10_000 {
        let instruction = &code[at];
        at += 1;
        match instruction.op {
            Op::Branch(label) => at = place(label),
            Op::BranchIf { condition, then, otherwise } => {
                at = place(if machine.truth(condition) { then } else { otherwise })
            }
            Op::Return(None) => return machine.events.join(" "),
            Op::Return(Some(value)) => return machine.end("return", &machine.get(value)),
            _ => match (machine.step(&instruction.op), instruction.handler) {
                (Ok(value), _) => machine.registers.extend(instruction.result.zip(value)),
                (Err(exception), None) => return machine.end("throw", &exception),
                (Err(exception), Some(handler)) => (machine.thrown, at) = (Some(exception), place(handler)),
            },
        }
    }
    panic!("it does not end: {body}")
}

impl Machine {
    fn get(&self, register: Register) -> Value {
        self.registers[&register].clone()
    }

    fn truth(&self, register: Register) -> bool {
        let Value::Constant(Constant::Boolean(truth)) = self.get(register) else { panic!("not a boolean") };
        truth
    }

    fn items(&mut self, register: Register) -> &mut Vec<Value> {
        let Value::Object(object) = self.get(register) else { panic!("not an object") };
        &mut self.objects[object].1
    }

    fn show(&self, value: &Value) -> String {
        match value {
            Value::Constant(constant) => constant.text(),
            Value::Object(object) => self.objects[*object].0.clone(),
        }
    }

    fn end(&self, how: &str, value: &Value) -> String {
        format!("{} {how} {}", self.events.join(" "), self.show(value)).trim().to_owned()
    }

    fn note(&mut self, name: &str, values: &[Value]) {
        let values: Vec<String> = values.iter().map(|value| self.show(value)).collect();
        self.events.push(if values.is_empty() { name.to_owned() } else { format!("{name}({})", values.join(",")) });
    }

    fn step(&mut self, op: &Op) -> Result<Option<Value>, Value> {
        let boolean = |truth| Value::Constant(Constant::Boolean(truth));
        Ok(Some(match op {
            Op::Constant(constant) => Value::Constant(*constant),
            Op::LoadVariable(variable) => self.variables[variable].clone(),
            Op::LoadName(name) => Value::Constant(Constant::String(format!("?{name}").into())),
            Op::NewObject(ObjectKind::Instance(ty)) | Op::NewArray { ty, .. } => {
                self.objects.push((ty.written.to_string(), Vec::new()));
                Value::Object(self.objects.len() - 1)
            }
            Op::Unary { operator: UnaryOperator::Not, operand, .. } => boolean(!self.truth(*operand)),
            Op::Unary { operator: UnaryOperator::HasNext, operand, .. } => {
                boolean(*self.positions.entry(*operand).or_default() < self.items(*operand).len())
            }
            Op::NextItem { iterable, .. } => {
                let position = self.positions.insert(*iterable, self.positions[iterable] + 1).unwrap();
                self.items(*iterable)[position].clone()
            }
            Op::Binary { operator, left, right, .. } => match (operator, self.get(*left), self.get(*right)) {
                (BinaryOperator::Equal, left, right) => boolean(left == right),
                (_, Value::Constant(Constant::Int(left)), Value::Constant(Constant::Int(right))) => match operator {
                    BinaryOperator::Add => Value::Constant(Constant::Int(left + right)),
                    BinaryOperator::Less => boolean(left < right),
                    _ => panic!("cannot run {op:?}"),
                },
                _ => panic!("cannot run {op:?}"),
            },
            Op::Cast { value, .. } | Op::Iterate(value) => self.get(*value),
            Op::TypeTest { value, ty } => boolean(self.show(&self.get(*value)) == ty.written.to_string()),
            Op::Catch => self.thrown.take().unwrap(),
            Op::Throw(exception) => return Err(self.get(*exception)),
            Op::Call(call) => return self.call(call).map(Some),
            _ => {
                self.effect(op);
                return Ok(None);
            }
        }))
    }

    fn effect(&mut self, op: &Op) {
        match *op {
            Op::Label(_) => {}
            Op::Declare(variable) => _ = self.variables.remove(&variable),
            Op::StoreVariable { variable, value } => _ = self.variables.insert(variable, self.get(value)),
            Op::StoreIndex { object, value, .. } => {
                let value = self.get(value);
                self.items(object).push(value);
            }
            Op::MonitorEnter(lock) => self.note("enter", &[self.get(lock)]),
            Op::MonitorExit(lock) => self.note("exit", &[self.get(lock)]),
            _ => panic!("cannot run {op:?}"),
        }
    }

    fn call(&mut self, call: &Call) -> Result<Value, Value> {
        let argument = |argument: &Argument| self.get(argument.register());
        let arguments: Vec<Value> = call.arguments.iter().map(argument).collect();
        let first = arguments.first().cloned().unwrap_or(Value::Constant(Constant::Null));
        match (&call.callee, call.name.parse::<usize>()) {
            (&Callee::Constructor { object, .. }, _) => *self.items(object) = arguments,
            (&Callee::Method { receiver }, Ok(component)) => return Ok(self.items(receiver)[component].clone()),
            (&Callee::Method { receiver }, _) => self.note(&call.name, &[self.get(receiver)]),
            _ if call.name == "fail" => return Err(first),
            _ => self.note(&call.name, &arguments),
        }
        Ok(first)
    }
}
