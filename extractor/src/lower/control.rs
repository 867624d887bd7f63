//! Structured control flow: jumps out of loops, exception handlers, `finally` and short-circuit operators.

use super::Builder;
use crate::ir::*;
use rustc_hash::FxHashMap;

/// Where `break` and `continue` go in one statement.
#[derive(Clone, Debug)]
pub struct Targets {
    /// The statement's labels in source.
    pub names: Vec<Name>,
    pub on_break: Label,
    pub on_continue: Option<Label>,
    /// Whether a `break` without a label ends it, as in a loop or switch but not in a labelled block.
    pub takes_plain_break: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jump {
    Break(Option<Name>),
    Continue(Option<Name>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShortCircuit {
    And,
    Or,
    Coalesce,
}

/// A statement that a jump may leave.
pub(super) enum Region {
    Targets(Targets),
    Protected(Protected),
}

/// Code that a `finally` protects.
pub(super) struct Protected {
    outer_handler: Option<Label>,
    on_exception: Label,
    /// Each way out that has been used, with the label of its copy of the `finally` block.
    exits: Vec<(Exit, Label)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Exit {
    /// To a label of the region at this depth.
    To(usize, Label),
    Return(Option<VariableId>),
}

/// A `finally` block that is being lowered.
#[must_use]
pub struct Finally {
    protected: Protected,
    start: usize,
    completes_normally: bool,
}

impl Builder {
    pub fn push_targets(&mut self, targets: Targets) {
        self.frame().regions.push(Region::Targets(targets));
    }

    pub fn pop_targets(&mut self) {
        self.frame().regions.pop();
    }

    /// Lowers `break` or `continue`. Returns false if nothing encloses it that it could leave.
    pub fn jump(&mut self, jump: Jump, span: Span) -> bool {
        let found = self.frame().regions.iter().enumerate().rev().find_map(|(depth, region)| {
            let Region::Targets(targets) = region else { return None };
            let label = match jump {
                Jump::Break(None) if targets.takes_plain_break => Some(targets.on_break),
                Jump::Break(Some(name)) if targets.names.contains(&name) => Some(targets.on_break),
                Jump::Continue(name) if name.is_none_or(|name| targets.names.contains(&name)) => targets.on_continue,
                _ => None,
            };
            label.map(|label| Exit::To(depth, label))
        });
        found.map(|exit| self.exit(exit, span)).is_some()
    }

    /// Lowers `return`, through every enclosing `finally`.
    pub fn return_value(&mut self, value: Option<Register>, span: Span) {
        let innermost = self.frame().regions.iter().rev().find_map(|region| match region {
            Region::Protected(protected) => Some(&protected.exits),
            Region::Targets(_) => None,
        });
        let Some(exits) = innermost else { return self.emit(Op::Return(value), span) };
        // All returns share one variable, and so one copy of the block.
        let shared = exits.iter().find_map(|(exit, _)| if let Exit::Return(held) = exit { *held } else { None });
        let held = value.map(|value| {
            let held = shared.unwrap_or_else(|| self.temporary(span));
            self.store(held, value, span);
            held
        });
        self.exit(Exit::Return(held), span);
    }

    fn exit(&mut self, exit: Exit, span: Span) {
        let floor = if let Exit::To(depth, _) = exit { depth } else { 0 };
        let fresh = self.new_label();
        let detour = self.frame().regions[floor..].iter_mut().rev().find_map(|region| {
            let Region::Protected(Protected { exits, .. }) = region else { return None };
            let known = exits.iter().find(|(known, _)| *known == exit).map(|(_, label)| *label);
            Some(known.unwrap_or_else(|| {
                exits.push((exit, fresh));
                fresh
            }))
        });
        match (detour, exit) {
            (Some(label), _) | (None, Exit::To(_, label)) => self.emit(Op::Branch(label), span),
            (None, Exit::Return(held)) => {
                let value = held.map(|held| self.load(held, span));
                self.emit(Op::Return(value), span);
            }
        }
    }

    /// Sends exceptions to `handler` from here on, and returns the handler to restore afterwards.
    pub fn set_handler(&mut self, handler: Option<Label>) -> Option<Label> {
        std::mem::replace(&mut self.frame().handler, handler)
    }

    /// Starts the handler at `label` and gives its exception. Control must not fall into it.
    pub fn catch(&mut self, label: Label, span: Span) -> Register {
        self.place(label, span);
        self.value(Op::Catch, span)
    }

    /// Starts code that a `finally` block protects: the `try` block and its handlers.
    pub fn begin_protected(&mut self) {
        let on_exception = self.new_label();
        let outer_handler = self.set_handler(Some(on_exception));
        self.frame().regions.push(Region::Protected(Protected { outer_handler, on_exception, exits: Vec::new() }));
    }

    /// Ends the protected code. Lower the `finally` block once, then call [`Self::end_finally`].
    pub fn begin_finally(&mut self) -> Finally {
        let Some(Region::Protected(protected)) = self.frame().regions.pop() else {
            unreachable!("`begin_finally` follows `begin_protected`")
        };
        self.set_handler(protected.outer_handler);
        Finally { protected, completes_normally: !self.is_terminated(), start: self.function().body.len() }
    }

    /// Copies the block for each way out of the protected code, so that paths do not mix.
    pub fn end_finally(&mut self, finally: Finally, span: Span) {
        self.end_suppressing_finally(finally, None, span);
    }

    /// Like [`Self::end_finally`], but an exception ends here if `verdict`, which the block computes, is true.
    pub fn end_suppressing_finally(&mut self, finally: Finally, verdict: Option<Register>, span: Span) {
        let block = self.function().body.split_off(finally.start);
        let after = self.new_label();
        if finally.completes_normally {
            self.paste(&block);
            self.branch(after, span);
        }
        for (exit, label) in finally.protected.exits {
            self.place(label, span);
            self.paste(&block);
            if !self.is_terminated() {
                self.exit(exit, span);
            }
        }
        let exception = self.catch(finally.protected.on_exception, span);
        let copies = self.paste(&block);
        if !self.is_terminated() {
            if let Some(verdict) = verdict {
                self.branch_if(copies[&verdict], after, span);
            }
            self.emit(Op::Throw(exception), span);
        }
        self.place(after, span);
    }

    /// Appends `block` with fresh names for the registers and labels that it defines, and gives those of the registers.
    fn paste(&mut self, block: &[Instruction]) -> FxHashMap<Register, Register> {
        let function = self.function();
        let (mut registers, mut labels) = (FxHashMap::default(), FxHashMap::default());
        for instruction in block {
            registers.extend(instruction.result.map(|result| (result, function.new_register())));
            if let Op::Label(label) = instruction.op {
                labels.insert(label, function.new_label());
            }
        }
        let rename = |register: &mut Register| *register = *registers.get(register).unwrap_or(register);
        let relabel = |label: &mut Label| *label = *labels.get(label).unwrap_or(label);
        for mut instruction in block.iter().cloned() {
            instruction.result.iter_mut().for_each(rename);
            instruction.handler.iter_mut().for_each(relabel);
            instruction.op.for_each_operand_mut(rename);
            instruction.op.for_each_label_mut(relabel);
            function.body.push(instruction);
        }
        registers
    }

    /// Starts `left && right`, `left || right` or `left ?? right` as a value. Lower the right operand, then pass it
    /// with what this returns to [`Self::end_short_circuit`].
    pub fn begin_short_circuit(&mut self, operator: ShortCircuit, left: Register, span: Span) -> (VariableId, Label) {
        let (result, end) = (self.temporary(span), self.new_label());
        self.store(result, left, span);
        match operator {
            ShortCircuit::And => self.branch_unless(left, end, span),
            ShortCircuit::Or => self.branch_if(left, end, span),
            ShortCircuit::Coalesce => {
                let absent = self.value(Op::Unary { operator: UnaryOperator::IsNullish, operand: left }, span);
                self.branch_unless(absent, end, span);
            }
        }
        (result, end)
    }

    pub fn end_short_circuit(&mut self, (result, end): (VariableId, Label), right: Register, span: Span) -> Register {
        self.store(result, right, span);
        self.place(end, span);
        self.load(result, span)
    }
}
