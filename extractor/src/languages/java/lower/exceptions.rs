//! `try` in all its forms, and `synchronized`.

use super::*;

impl<'tree> Lowering<'tree> {
    pub(super) fn try_statement(&mut self, node: Node<'tree>) {
        let finally = node.find(Kind::Finally);
        if finally.is_some() {
            self.builder.begin_protected();
        }
        if let Some(first) = node.find(Kind::Catch) {
            let [handler, end] = self.labels();
            let outer = self.builder.set_handler(Some(handler));
            self.try_body(node);
            self.builder.set_handler(outer);
            self.builder.branch(end, node.part(Role::Body).unwrap_or(node).end());
            let exception = self.builder.catch(handler, first.span());
            node.all(Kind::Catch).for_each(|clause| self.catch_clause(clause, exception, end));
            if !self.builder.is_terminated() {
                self.builder.emit(Op::Throw(exception), first.span());
            }
            self.builder.place(end, node.end());
        } else {
            self.try_body(node);
        }
        if let Some(clause) = finally {
            let finally = self.builder.begin_finally();
            self.substatement(clause.first());
            self.builder.end_finally(finally, clause.span());
        }
    }

    /// Opens the resources, runs the block, and closes them in reverse.
    fn try_body(&mut self, node: Node<'tree>) {
        let mark = self.scope.mark();
        let mut opened = Vec::new();
        for resource in node.all(Kind::Resource) {
            let span = resource.span();
            let value = if resource.part(Role::Type).is_some() {
                let variable = self.local(resource, self.type_part(resource));
                self.builder.load(variable, span)
            } else {
                self.required(resource.first(), resource)
            };
            self.builder.begin_protected();
            opened.push((value, "close", span));
        }
        self.substatement(node.part(Role::Body));
        self.close_resources(opened);
        self.scope.restore(mark);
    }

    /// Ends the protected code that each resource began, with a call of the method that closes it.
    pub(super) fn close_resources(&mut self, opened: Vec<(Register, &str, Span)>) {
        for (receiver, method, span) in opened.into_iter().rev() {
            let (finally, closed) = (self.builder.begin_finally(), self.builder.new_label());
            let right = self.builder.constant(Constant::Null, span);
            let is_null = self.builder.binary(BinaryOperator::Equal, receiver, right, span);
            self.builder.branch_if(is_null, closed, span);
            self.implicit_call(Callee::Method { receiver }, method, None, span);
            self.builder.place(closed, span);
            self.builder.end_finally(finally, span);
        }
    }

    /// Handles `exception` and branches to `end`, or goes on if the clause does not match.
    fn catch_clause(&mut self, clause: Node<'tree>, exception: Register, end: Label) {
        let parameter = clause.find(Kind::CatchParameter).unwrap_or(clause);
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
        let variable = self.bind(parameter.declared_name(), ty, value);
        self.substatement_with(clause.part(Role::Body), &[variable]);
        self.builder.branch(end, clause.end());
        if let Some(next) = next {
            self.builder.place(next, span);
        }
    }

    pub(super) fn synchronized(&mut self, lock: Register, body: Node<'tree>, span: Span) {
        self.builder.emit(Op::MonitorEnter(lock), span);
        self.builder.begin_protected();
        self.statement(body);
        let finally = self.builder.begin_finally();
        self.builder.emit(Op::MonitorExit(lock), body.end());
        self.builder.end_finally(finally, body.end());
    }
}
