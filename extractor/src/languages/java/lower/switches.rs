//! Switch statements and expressions: all tests in order, then all bodies in order.

use super::*;
use crate::kit::lower::{Jump, Targets};

/// The label that `yield` breaks to; source cannot spell it.
const YIELD: &str = "<yield>";

/// Whether the parser took `yield (x)` for a call, which the language does not allow it to be.
pub fn is_misread_yield(node: Node) -> bool {
    node.is(Kind::MethodInvocation)
        && node.first().is_some_and(|first| first.field() == Part::Name && first.text() == "yield")
}

fn is_pattern(node: Node) -> bool {
    matches!(node.kind(), Kind::TypePattern | Kind::RecordPattern)
}

impl<'tree> Lowering<'tree> {
    pub(super) fn switch_expression(&mut self, node: Node<'tree>) -> Register {
        let result = self.builder.temporary(node.span());
        self.switch(node, Some(result));
        self.builder.load(result, node.span())
    }

    /// Lowers a statement, or an expression whose value goes to `result`.
    pub(super) fn switch(&mut self, node: Node<'tree>, result: Option<VariableId>) {
        self.builder.note_statement(StatementKind::Switch, node.span());
        let selector = self.expression(node.at(Part::Condition));
        let (mut arms, mut default, end) = (Vec::new(), None, self.builder.new_label());
        let mut is_exhaustive = result.is_some();
        for arm in node.inside(Kind::SwitchBlock) {
            let (body, mut bound) = (self.builder.new_label(), Vec::new());
            for label in arm.all(Kind::SwitchLabel) {
                // The parser reads the second word of `case null, default` as a name.
                if label.has("default") || label.last().is_some_and(|last| last.text() == "default") {
                    default = Some(body);
                }
                is_exhaustive |= label.children().any(|case| is_pattern(case) || case.is(Kind::NullLiteral));
                self.case_label(label, selector, body, &mut bound);
            }
            arms.push((arm, body, bound));
        }
        match default {
            None if is_exhaustive => self.throw_new("MatchException", None, node.span()),
            _ => self.builder.branch(default.unwrap_or(end), node.span()),
        }

        let (mark, outer) = (self.builder.scopes.open(), self.context.yielded);
        self.context.yielded = result.or(outer);
        let names = result.map(|_| YIELD.into()).into_iter().collect();
        self.builder.push_targets(Targets {
            names,
            on_break: end,
            on_continue: None,
            takes_plain_break: result.is_none(),
        });
        for (arm, body, bound) in arms {
            self.builder.place(body, arm.span());
            self.arm(arm, &bound, result.is_some());
            if arm.is(Kind::SwitchRule) {
                self.builder.branch(end, arm.last_character());
            }
        }
        self.builder.pop_targets();
        self.builder.place(end, node.last_character());
        self.context.yielded = outer;
        self.builder.scopes.restore(mark);
    }

    fn arm(&mut self, arm: Node<'tree>, bound: &[VariableId], has_value: bool) {
        let (mark, mut locals) = (self.builder.scopes.open(), Vec::new());
        self.builder.introduce(bound);
        for statement in arm.children().filter(|child| !child.is(Kind::SwitchLabel)) {
            if has_value && arm.is(Kind::SwitchRule) && statement.is(Kind::ExpressionStatement) {
                self.yield_value(statement.child(0), statement);
                continue;
            }
            self.statement(statement);
            if statement.is(Kind::LocalVariableDeclaration) {
                let names = statement.all(Kind::VariableDeclarator).map(|declarator| declarator.declared_name().0);
                locals.extend(names.filter_map(|name| self.builder.scopes.variable(name)));
            }
        }
        // Locals stay in scope in later groups; pattern variables and local classes do not.
        self.builder.scopes.restore(mark);
        self.builder.introduce(&locals);
    }

    /// Branches to `body` if the label matches, and otherwise goes on.
    fn case_label(&mut self, label: Node<'tree>, selector: Register, body: Label, bound: &mut Vec<VariableId>) {
        let guard = label.find(Kind::Guard);
        let matched = if guard.is_some() { self.builder.new_label() } else { body };
        for case in label.children().filter(|case| !case.is(Kind::Guard) && case.text() != "default") {
            let span = case.span();
            if is_pattern(case) {
                let next = self.builder.new_label();
                self.pattern(case, selector, next, bound);
                self.builder.branch(matched, span);
                self.builder.place(next, span);
            } else {
                let right = self.case_constant(case);
                // Strings match by their content. The link stage knows whether the selector is one.
                let equal = self.builder.equal(Arithmetic::Text, selector, right, span);
                self.builder.branch_if(equal, matched, span);
            }
        }
        if let Some(guard) = guard {
            let (mark, next) = (self.builder.scopes.open(), self.builder.new_label());
            self.builder.branch(next, guard.span());
            self.builder.place(matched, guard.span());
            self.builder.introduce(bound);
            bound.extend(self.condition(guard.child(0), body, next).when_true);
            self.builder.place(next, guard.span());
            self.builder.scopes.restore(mark);
        }
    }

    /// A local that is not final is no constant, so a label of its name means an enum constant.
    fn case_constant(&mut self, case: Node<'tree>) -> Register {
        let is_constant = |variable| self.final_locals.contains(&variable);
        if case.is(Kind::Identifier) && !self.builder.scopes.variable(case.name()).is_some_and(is_constant) {
            self.builder.value(Op::LoadName(case.name()), case.span())
        } else {
            self.expression(case)
        }
    }

    pub(super) fn yield_value(&mut self, value: Node<'tree>, statement: Node) {
        let value = self.expression(value);
        if let Some(result) = self.context.yielded {
            self.builder.store(result, value, statement.span());
        }
        self.builder.jump(Jump::Break(Some(YIELD.into())), statement.span());
    }
}
