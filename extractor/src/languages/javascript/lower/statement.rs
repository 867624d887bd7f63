//! The statements that only JavaScript has, and code that is out of its place after a syntax error.

use super::function::Shape;
use super::*;
use crate::kit::lower::Targets;

impl<'tree> Lowerer<'tree> {
    /// Lowers a statement whose declarations have been hoisted.
    pub(super) fn script_statement(&mut self, node: Node<'tree>) {
        match node.kind() {
            Kind::ExpressionStatement | Kind::Error => node.children().for_each(|part| self.statement(part)),
            Kind::VariableDeclaration | Kind::LexicalDeclaration => {
                let disposer = resource::disposer(node);
                for part in node.children() {
                    if let Some((value, method)) =
                        self.declarator(part, node.is(Kind::LexicalDeclaration)).zip(disposer)
                    {
                        self.builder.acquire(value, method, false, part.span());
                    }
                }
            }
            Kind::VariableDeclarator => _ = self.declarator(node, false),
            Kind::FunctionDeclaration => self.reach_function_declaration(node),
            Kind::ClassDeclaration => _ = self.class(node, None),
            Kind::EnumDeclaration | Kind::InternalModule => self.enum_or_namespace(node),
            Kind::ImportStatement => node.all(Kind::ImportAlias).for_each(|alias| self.import_alias(alias)),
            Kind::ImportAlias => self.import_alias(node),
            Kind::ExportStatement => self.export(node),
            Kind::SwitchStatement => self.switch(node),
            Kind::WithStatement => {
                // Which names the object has is not known here, so they keep their lexical meaning.
                self.expression(node.at(Field::Object));
                self.substatement(node.at(Field::Body));
            }
            Kind::MethodDefinition => {
                let name = node.get(Field::Name).and_then(|key| self.written_key(key));
                self.closure(node, Shape::new(name, FunctionKind::Method, Parent::Function(self.builder.current())));
            }
            _ if node.field() == Field::Value && node.parent().is(Kind::ForInStatement) => {
                let (target, first) = (node.parent().at(Field::Left), self.expression(node));
                self.assign(target, first, target.span());
            }
            kind if kind.is_expression() => _ = self.expression(node),
            _ => self.block(node),
        }
    }

    /// Lowers the children of `node` as statements, in a scope of their own.
    pub(super) fn block(&mut self, node: Node<'tree>) {
        self.in_scope(|this| {
            this.hoist(node.children());
            this.statements(node.children());
        });
    }

    /// Lowers statements whose declarations have been hoisted, and then disposes of their resources.
    pub(super) fn statements(&mut self, statements: impl Iterator<Item = Node<'tree>>) {
        self.with_resources(|this| statements.for_each(|statement| this.statement(statement)));
    }

    /// Gives the value that the declarator assigns, if any.
    fn declarator(&mut self, node: Node<'tree>, is_lexical: bool) -> Option<Register> {
        let target = node.get(Field::Name);
        let value = match node.get(Field::Value) {
            Some(value) => self.named_expression(value, target.and_then(|target| self.name_given_by(target))),
            None if is_lexical => self.builder.undefined(node.span()),
            None => return None,
        };
        if let Some(target) = target {
            self.assign(target, value, node.span());
        }
        Some(value)
    }

    fn switch(&mut self, node: Node<'tree>) {
        self.builder.note_statement(StatementKind::Switch, node.span());
        let subject = self.expression(node.at(Field::Value));
        self.in_scope(|this| {
            let statements = |case: Node<'tree>| case.children().filter(|child| child.field() != Field::Value);
            let cases: Vec<_> = node.at(Field::Body).children().map(|case| (case, this.builder.new_label())).collect();
            this.hoist(cases.iter().flat_map(|(case, _)| statements(*case)));
            let end = this.builder.new_label();
            let mut unmatched = end;
            for &(case, label) in &cases {
                let Some(test) = case.get(Field::Value) else {
                    unmatched = label;
                    continue;
                };
                let value = this.expression(test);
                let matches = this.builder.binary(BinaryOperator::Equal, subject, value, test.span());
                this.builder.branch_if(matches, label, test.span());
            }
            this.builder.branch(unmatched, node.span());
            let targets = Targets { names: Vec::new(), on_break: end, on_continue: None, takes_plain_break: true };
            this.builder.push_targets(targets);
            for (case, label) in cases {
                this.builder.place(label, case.span());
                this.statements(statements(case));
            }
            this.builder.pop_targets();
            this.builder.place(end, node.end_span());
        });
    }
}
