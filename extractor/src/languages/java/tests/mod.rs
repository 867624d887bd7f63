//! The Java frontend: the IR that each construct lowers to, and what that IR does when it runs.

mod control;
mod declarations;
mod expressions;
mod finally;
mod linking;
mod lombok;
mod machine;
mod robustness;

use super::JAVA;
use crate::extract;
use crate::ir::*;

/// Lowers a file that may have syntax errors.
fn lower_broken(source: &str) -> Unit {
    let unit = extract(JAVA, source).unwrap_or_else(|error| panic!("{error} in:\n{source}"));
    verify(&unit).unwrap_or_else(|error| panic!("{error} in:\n{source}"));
    unit
}

fn lower(source: &str) -> Unit {
    let unit = lower_broken(source);
    assert_eq!(unit.syntax_errors, [0u32; 0], "{source}");
    assert!(!instructions(&unit).any(|instruction| matches!(instruction.op, Op::Unsupported { .. })), "{unit}");
    unit
}

/// Lowers the body of a method `m` with the parameters `a`, `b` and `c`.
fn lower_body(body: &str) -> Unit {
    lower(&format!("class A extends Base {{ Object m(Object a, Object b, Object c) {{ {body} }} }}"))
}

fn instructions(unit: &Unit) -> impl Iterator<Item = &Instruction> {
    unit.functions.iter().flat_map(|function| &function.body)
}

fn function<'a>(unit: &'a Unit, name: &str) -> &'a Function {
    let found = unit.functions.iter().find(|function| function.name.is_some_and(|own| own == name));
    found.unwrap_or_else(|| panic!("no function {name} in:\n{unit}"))
}

/// A body on one line. A register that is used once, right after it is made, is written in place, so reading from
/// left to right still gives the order of evaluation. `?x` is a name that is left to the link stage.
fn folded(unit: &Unit, function: &Function) -> String {
    let mut uses = vec![0; function.register_count as usize];
    function.body.iter().for_each(|instruction| instruction.op.for_each_operand(|used| uses[used.index()] += 1));
    let mut lines: Vec<(Option<Register>, String)> = Vec::new();
    for instruction in &function.body {
        let mut text = InstructionText(unit, &Instruction { result: None, ..instruction.clone() }).to_string();
        for (long, short) in [("load_variable ", ""), ("load_name ", "?"), ("load_field ", ""), ("constant ", "")] {
            text = text.replace(long, short);
        }
        text = text.replace("call ", "").replace("store_variable", "set");
        let mut operands = Vec::new();
        instruction.op.for_each_operand(|operand| operands.push(operand));
        for operand in operands.into_iter().rev().filter(|operand| uses[operand.index()] == 1) {
            if let Some((_, inner)) = lines.pop_if(|(result, _)| *result == Some(operand)) {
                let inner = if inner.contains(' ') { format!("[{inner}]") } else { inner };
                text = text.replace(&operand.to_string(), &inner);
            }
        }
        lines.push((instruction.result.filter(|result| uses[result.index()] > 0), text));
    }
    let line =
        |(result, text): (Option<Register>, String)| result.map_or(text.clone(), |result| format!("{result} = {text}"));
    let text = lines.into_iter().map(line).collect::<Vec<_>>().join("; ");
    text.strip_suffix("; return").unwrap_or(&text).to_owned()
}

fn code(unit: &Unit, name: &str) -> String {
    folded(unit, function(unit, name))
}
