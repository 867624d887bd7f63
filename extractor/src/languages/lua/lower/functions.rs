//! Functions, calls and returns. A method is a function whose first parameter is `self`.

use super::values::Values;
use super::*;

/// The identifier that a name or a member ends in.
pub fn last_name(node: Node) -> Option<Node> {
    let is_member = matches!(node.kind(), Kind::DotIndexExpression | Kind::MethodIndexExpression);
    Some(if is_member { node.last_child() } else { node }).filter(|name| name.is(Kind::Identifier))
}

impl Lowerer {
    pub(super) fn function_declaration(&mut self, node: Node) {
        let (target, span) = (node.at(Field::Name), node.span());
        let place = if node.has("local") {
            // The function can call itself.
            let variable =
                self.builder.add_variable(target.name(), VariableKind::Declaration, Type::Unknown, target.span());
            self.builder.emit(Op::Declare(variable), target.span());
            self.builder.introduce(&[variable]);
            Place::Variable(variable)
        } else if node.has("global") {
            Place::Free(target.name())
        } else {
            self.place(target)
        };
        let closure = self.closure(node, last_name(target));
        self.builder.write(place, closure, span);
    }

    pub(super) fn closure(&mut self, node: Node, name: Option<Node>) -> Register {
        let parent = Parent::Function(self.builder.current());
        let function = Function::new(name.map(Node::name), FunctionKind::Function, parent, node.span());
        let id = self.builder.add_function(Function { name_line: name.unwrap_or(node).span().line, ..function });
        self.builder.enter(id);
        let outer = std::mem::take(&mut self.context);
        self.in_scope(|this| {
            let method = node.get(Field::Name).filter(|target| target.is(Kind::MethodIndexExpression));
            let written = node.at(Field::Parameters).children().map(|parameter| (parameter.text(), parameter));
            for (name, parameter) in method.map(|target| ("self", target)).into_iter().chain(written) {
                if parameter.is(Kind::VarargExpression) {
                    this.context.varargs = Some(this.parameter(name, ParameterKind::Rest, parameter.span()));
                } else {
                    let variable = this.parameter(name, ParameterKind::Positional, parameter.span());
                    this.builder.introduce(&[variable]);
                }
            }
            this.statements(node.at(Field::Body));
        });
        self.context = outer;
        self.builder.finish_body(node.last_character());
        self.builder.value(Op::NewClosure(id), node.span())
    }

    fn parameter(&mut self, name: &str, kind: ParameterKind, span: Span) -> VariableId {
        let variable = self.builder.add_variable(name.into(), VariableKind::Parameter, Type::Unknown, span);
        self.builder.add_parameter(variable, kind, Vec::new());
        variable
    }

    /// A top level has `...` without declaring it.
    pub(super) fn varargs(&mut self, span: Span) -> Register {
        let variable = self.context.varargs.unwrap_or_else(|| self.parameter("...", ParameterKind::Rest, span));
        self.builder.load(*self.context.varargs.insert(variable), span)
    }

    /// The table in which the caller wants further results. It is missing if the caller wants none.
    fn results(&mut self, span: Span) -> Register {
        let variable = self.context.results.unwrap_or_else(|| self.parameter(RESULTS, ParameterKind::Keyword, span));
        self.builder.load(*self.context.results.insert(variable), span)
    }

    /// Gives the first result. The others go to the table `results`.
    pub(super) fn call(&mut self, node: Node, results: Option<Register>) -> Register {
        let (target, written, span) = (node.at(Field::Name), node.at(Field::Arguments), node.span());
        if self.is_standard(target, "require") && written.child(0).is(Kind::String) {
            let specifier = literals::string(written.child(0).text());
            return self.builder.value(Op::LoadModule { specifier, as_namespace: false }, span);
        }
        let mut arguments = Vec::new();
        let callee = match self.place(target) {
            Place::Member(receiver, Key::Computed(key)) => Callee::Computed { receiver, key },
            Place::Member(receiver, Key::Named(_)) => {
                arguments.extend(target.is(Kind::MethodIndexExpression).then_some(Argument::Positional(receiver)));
                Callee::Method { receiver }
            }
            place => Callee::Value { function: self.builder.read(place, target.span()), receiver: None },
        };
        let Values { leading, rest } = self.list(written.children(), usize::MAX);
        arguments.extend(leading.into_iter().map(Argument::Positional).chain(rest.map(Argument::Spread)));
        arguments.extend(results.map(|results| Argument::Keyword(RESULTS.into(), results)));
        let name = last_name(target);
        let call = Call::new(callee, name.map(Node::name).unwrap_or_default(), name.unwrap_or(written).span().line, []);
        self.builder.call(Call { arguments, ..call }, span)
    }

    pub(super) fn return_statement(&mut self, node: Node) {
        let (span, written) = (node.span(), node.inside(Kind::ExpressionList));
        let first = match written.clone().next() {
            None => None,
            Some(_) if self.builder.current() == TOP_LEVEL => {
                let value = self.values(written, 1, span)[0];
                self.builder.store(self.returned, value, span);
                Some(value)
            }
            Some(call) if written.len() == 1 && call.is(Kind::FunctionCall) => {
                let results = self.results(span);
                Some(self.call(call, Some(results)))
            }
            Some(_) => {
                let values = self.list(written, usize::MAX);
                Some(self.give_further_results(values, span))
            }
        };
        self.builder.return_value(first, span);
    }

    /// Gives the first of `values`, having stored the others for the caller.
    fn give_further_results(&mut self, Values { leading, rest }: Values, span: Span) -> Register {
        let first = match (&leading[..], rest) {
            (&[only], None) => return only,
            ([], Some(rest)) => self.builder.load_item(rest, 0, span),
            _ => leading[0],
        };
        let (results, done) = (self.results(span), self.builder.new_label());
        let is_unwanted = self.builder.unary(UnaryOperator::IsMissing, results, span);
        self.builder.branch_if(is_unwanted, done, span);
        leading
            .iter()
            .skip(1)
            .enumerate()
            .for_each(|(index, &value)| self.builder.store_item(results, index, value, span));
        if let Some(rest) = rest {
            self.builder.append_run(results, rest, [usize::from(leading.is_empty()), 0], span);
        }
        self.builder.place(done, span);
        first
    }
}
