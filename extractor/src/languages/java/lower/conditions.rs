//! Conditions as branches, patterns, and the flow scoping of pattern variables.

use super::*;
use rustc_hash::FxHashMap;

/// The pattern variables that a condition has assigned on each outcome.
#[derive(Default)]
pub struct Bound {
    pub when_true: Vec<VariableId>,
    pub when_false: Vec<VariableId>,
}

/// Whether an `instanceof` has a pattern, and not only a type.
pub fn binds(test: Node) -> bool {
    test.part(Role::Name).is_some() || test.find(Kind::RecordPattern).is_some()
}

impl<'tree> Lowering<'tree> {
    pub(super) fn labels<const COUNT: usize>(&mut self) -> [Label; COUNT] {
        std::array::from_fn(|_| self.builder.new_label())
    }

    pub(super) fn introduce(&mut self, variables: &[VariableId]) {
        for &variable in variables {
            self.scope.set_variable(self.builder.unit.variables[variable.index()].name, Some(variable));
        }
    }

    /// Branches to `then` or `otherwise` on a condition of `parent`.
    pub(super) fn condition(
        &mut self,
        node: Option<Node<'tree>>,
        parent: Node,
        then: Label,
        otherwise: Label,
    ) -> Bound {
        match node.map(|node| (node, node.kind(), node.token())) {
            Some((node, Kind::Unary, Token::Not)) => {
                let Bound { when_true, when_false } = self.condition(node.part(Role::Value), node, otherwise, then);
                Bound { when_true: when_false, when_false: when_true }
            }
            Some((node, Kind::Binary, Token::And | Token::Or)) => self.logical_chain(node, then, otherwise),
            Some((node, Kind::InstanceOf, _)) if binds(node) => {
                let (value, mut bound) = (self.operand(node, Role::Left), Bound::default());
                match node.find(Kind::RecordPattern) {
                    Some(record) => self.pattern(record, value, otherwise, &mut bound.when_true),
                    None => {
                        let ty = node.part(Role::Right).map(|written| self.written_type(written)).unwrap_or_default();
                        let value = self.narrow(value, &ty, otherwise, node.span());
                        bound.when_true.push(self.bind(node.declared_name(), ty, value));
                    }
                }
                self.builder.branch(then, node.span());
                bound
            }
            _ => {
                let condition = self.required(node, parent);
                self.builder.emit(Op::BranchIf { condition, then, otherwise }, node.unwrap_or(parent).span());
                Bound::default()
            }
        }
    }

    fn logical_chain(&mut self, node: Node<'tree>, then: Label, otherwise: Label) -> Bound {
        let links: Vec<Node> = std::iter::successors(Some(node), |link| link.chained()).collect();
        let leftmost = links.last().map(|&link| (link, Role::Left));
        let operands = leftmost.into_iter().chain(links.iter().rev().map(|&link| (link, Role::Right)));
        let (is_and, mark) = (node.token() == Token::And, self.scope.mark());
        // What is bound on the way through all the operands.
        let mut variables = Vec::new();
        for (index, (link, role)) in operands.enumerate() {
            let next = (index < links.len()).then(|| self.builder.new_label());
            let passed = if is_and {
                self.condition(link.part(role), link, next.unwrap_or(then), otherwise).when_true
            } else {
                self.condition(link.part(role), link, then, next.unwrap_or(otherwise)).when_false
            };
            if let Some(next) = next {
                self.builder.place(next, link.span());
            }
            self.introduce(&passed);
            variables.extend(passed);
        }
        self.scope.restore(mark);
        let (when_true, when_false) = if is_and { (variables, Vec::new()) } else { (Vec::new(), variables) };
        Bound { when_true, when_false }
    }

    /// The value of a condition with patterns. Branching keeps each variable's uses on the paths that assign it.
    pub(super) fn truth_value(&mut self, node: Node<'tree>) -> Register {
        let (span, result) = (node.span(), self.builder.temporary(node.span()));
        let [then, otherwise, end] = self.labels();
        self.condition(Some(node), node, then, otherwise);
        for (label, truth) in [(then, true), (otherwise, false)] {
            self.builder.place(label, span);
            let value = self.builder.constant(Constant::Boolean(truth), span);
            self.builder.store(result, value, span);
            self.builder.branch(end, span);
        }
        self.builder.place(end, span);
        self.builder.load(result, span)
    }

    /// Goes on if `value` matches, having assigned the variables that it adds to `bound`.
    pub(super) fn pattern(
        &mut self,
        node: Node<'tree>,
        value: Register,
        otherwise: Label,
        bound: &mut Vec<VariableId>,
    ) {
        let mut parts = node.children().filter(|child| child.kind() != Kind::Modifiers);
        let (Some(written), span) = (parts.next(), node.span()) else { return };
        if node.kind() == Kind::RecordPattern {
            let receiver = self.narrow(value, &self.written_type(written), otherwise, span);
            for (index, component) in parts.enumerate() {
                let value = self.implicit_call(Callee::Method { receiver }, &index.to_string(), None, component.span());
                self.pattern(component, value, otherwise, bound);
            }
        } else if let Some(name) = parts.next() {
            let ty = self.written_type(written);
            let value = self.narrow(value, &ty, otherwise, span);
            bound.push(self.bind(name.declared_name(), ty, value));
        }
    }

    /// Goes on with `value` as a `ty`, if it is one. `var` and primitive types match whatever they may be given.
    fn narrow(&mut self, value: Register, ty: &Type, otherwise: Label, span: Span) -> Register {
        if matches!(ty, Type::Unknown | Type::Primitive(_)) {
            return value;
        }
        let matches = self.type_test(value, ty.clone(), span);
        self.builder.branch_unless(matches, otherwise, span);
        self.cast(value, ty.clone(), span)
    }

    /// Declares a local that starts with `value`, without bringing it into scope.
    pub(super) fn bind(&mut self, (name, span): (Name, Span), ty: Type, value: Register) -> VariableId {
        let variable = self.builder.add_variable(name, VariableKind::Local, ty, span);
        self.builder.emit(Op::Declare(variable), span);
        self.builder.store(variable, value, span);
        variable
    }

    /// Whether control can get from the instruction at `start` to the end of the code so far.
    pub(super) fn completes_normally(&mut self, start: usize) -> bool {
        let code = &self.builder.function().body[start..];
        let label_at = |(at, instruction): (usize, &Instruction)| match instruction.op {
            Op::Label(label) => Some((label, at)),
            _ => None,
        };
        let places: FxHashMap<Label, usize> = code.iter().enumerate().filter_map(label_at).collect();
        let (mut seen, mut pending) = (vec![false; code.len()], vec![0]);
        while let Some(at) = pending.pop() {
            let Some(instruction) = code.get(at) else { return true };
            if !std::mem::replace(&mut seen[at], true) {
                let targets = instruction.op.branch_targets().chain(instruction.handler);
                pending.extend(targets.filter_map(|label| places.get(&label)));
                pending.extend((!instruction.op.is_terminator()).then_some(at + 1));
            }
        }
        false
    }
}
