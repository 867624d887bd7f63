//! Patterns and `catch` clauses, which test a value's type and bind it.

use super::*;
use crate::kit::surface::Bound;

/// Whether `node` is an `instanceof` with a pattern, and not only a type.
pub fn binds(node: Node) -> bool {
    node.is(Kind::InstanceofExpression) && (node.get(Part::Name).is_some() || node.find(Kind::RecordPattern).is_some())
}

/// The logical operations that have such a test among their operands.
pub fn binding_conditions(root: Node) -> FxHashSet<NodeId> {
    let mut conditions = FxHashSet::default();
    if root.text().contains("instanceof") {
        for test in root.descendants(|_| true).filter(|node| binds(*node)) {
            let mut logical = test.ancestors().take_while(|outer| matches!(outer.token(), "&&" | "||" | "!"));
            logical.all(|outer| conditions.insert(outer.id));
        }
    }
    conditions
}

impl<'tree> Lowering<'tree> {
    pub(super) fn instance_pattern(&mut self, node: Node<'tree>, then: Label, otherwise: Label) -> Bound {
        let (value, mut bound) = (self.expression(node.at(Part::Left)), Bound::default());
        match node.find(Kind::RecordPattern) {
            Some(record) => self.pattern(record, value, otherwise, &mut bound.when_true),
            None => {
                let ty = node.get(Part::Right).map(|written| self.written_type(written)).unwrap_or_default();
                let value = self.narrow(value, &ty, otherwise, node.span());
                bound.when_true.push(self.builder.local(node.declared_name(), ty, value));
            }
        }
        self.builder.branch(then, node.span());
        bound
    }

    /// Goes on if `value` matches, having assigned the variables that it adds to `bound`.
    pub(super) fn pattern(
        &mut self,
        node: Node<'tree>,
        value: Register,
        otherwise: Label,
        bound: &mut Vec<VariableId>,
    ) {
        let mut parts = node.children().filter(|child| !child.is(Kind::Modifiers));
        let (Some(written), span) = (parts.next(), node.span()) else { return };
        if node.is(Kind::RecordPattern) {
            let receiver = self.narrow(value, &self.written_type(written), otherwise, span);
            for (index, component) in parts.enumerate() {
                let value = self.implicit_call(Callee::Method { receiver }, &index.to_string(), None, component.span());
                self.pattern(component, value, otherwise, bound);
            }
        } else if let Some(name) = parts.next() {
            let ty = self.written_type(written);
            let value = self.narrow(value, &ty, otherwise, span);
            bound.push(self.builder.local(name.declared_name(), ty, value));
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

    pub(super) fn catch_clause(&mut self, clause: Node<'tree>, exception: Register) -> Option<Label> {
        let parameter = clause.find(Kind::CatchFormalParameter).unwrap_or(clause);
        let span = parameter.span();
        let mut types: Vec<Type> =
            parameter.inside(Kind::CatchType).map(|written| self.written_type(written)).collect();
        let catches_all =
            |ty: &Type| matches!(ty, Type::Named { name, .. } if name == "Throwable" || name == "java.lang.Throwable");
        let next = (!types.iter().all(catches_all)).then(|| self.builder.new_label());
        if let Some(next) = next {
            let then = self.builder.new_label();
            for (index, ty) in types.iter().enumerate() {
                let condition = self.type_test(exception, ty.clone(), span);
                if index + 1 < types.len() {
                    self.builder.branch_if(condition, then, span);
                } else {
                    self.builder.emit(Op::BranchIf { condition, then, otherwise: next }, span);
                }
            }
            self.builder.place(then, span);
        }
        let ty = if types.len() > 1 { Type::Union(types) } else { types.pop().unwrap_or_default() };
        let value = self.cast(exception, ty.clone(), span);
        let variable = self.builder.local(parameter.declared_name(), ty, value);
        self.builder.introduce(&[variable]);
        next
    }
}
