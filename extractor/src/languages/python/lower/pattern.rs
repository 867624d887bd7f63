//! `match` statements and their patterns.

use super::bindings::capture;
use super::types::named;
use super::*;

/// The builtin classes whose one positional pattern stands for the subject itself.
const SELF_MATCHING: [&str; 11] =
    ["bool", "bytearray", "bytes", "dict", "float", "frozenset", "int", "list", "set", "str", "tuple"];

impl<'tree> Lowerer<'tree> {
    pub(super) fn match_statement(&mut self, node: Node<'tree>) {
        self.builder.note_statement(StatementKind::Switch, node.span());
        let subject = if node.has(",") {
            self.sequence(Kind::Tuple, node.children().filter(|child| !child.is(Kind::Block)), node.child(0).span())
        } else {
            self.expression(node.child(0))
        };
        let end = self.builder.new_label();
        for case in node.inside(Kind::Block) {
            if !case.is(Kind::CaseClause) {
                self.statement(case);
                continue;
            }
            let unmatched = self.builder.new_label();
            if case.has(",") {
                let items = case.children().filter(|child| !matches!(child.kind(), Kind::Block | Kind::IfClause));
                self.sequence_pattern(items, subject, unmatched, case.child(0).span());
            } else {
                self.pattern(case.child(0), subject, unmatched);
            }
            case.inside(Kind::IfClause).for_each(|guard| _ = self.continue_if(guard, unmatched));
            self.statement(surface::block(case));
            self.builder.branch(end, case.end_span());
            self.builder.place(unmatched, case.end_span());
        }
        self.builder.place(end, node.end_span());
    }

    /// Goes on, with the pattern's names bound, if `subject` matches.
    fn pattern(&mut self, node: Node<'tree>, subject: Register, unmatched: Label) {
        let node = node.unparenthesized();
        let span = node.span();
        match node.kind() {
            _ if node.text() == "_" => {}
            _ if let Some(identifier) = capture(node) => self.assign(identifier, subject, span),
            Kind::AsPattern => node.children().for_each(|part| self.pattern(part, subject, unmatched)),
            Kind::List | Kind::Tuple => self.sequence_pattern(node.children(), subject, unmatched, span),
            Kind::DictPattern => self.mapping_pattern(node, subject, unmatched),
            Kind::ClassPattern => self.class_pattern(node, subject, unmatched),
            Kind::UnionPattern => {
                let matched = self.builder.new_label();
                for alternative in node.children().take(node.child_ids().len().saturating_sub(1)) {
                    let next = self.builder.new_label();
                    self.pattern(alternative, subject, next);
                    self.builder.branch(matched, span);
                    self.builder.place(next, span);
                }
                self.pattern(node.last_child(), subject, unmatched);
                self.builder.place(matched, span);
            }
            kind => {
                let is_singleton = matches!(kind, Kind::None | Kind::True | Kind::False);
                let operator = if is_singleton { BinaryOperator::Equal } else { BinaryOperator::LooselyEqual };
                let value = self.expression(node);
                self.require(operator, subject, value, unmatched, span);
            }
        }
    }

    fn require(&mut self, operator: BinaryOperator, left: Register, right: Register, unmatched: Label, span: Span) {
        let holds = self.builder.binary(operator, left, right, span);
        self.builder.branch_unless(holds, unmatched, span);
    }

    fn require_type(&mut self, value: Register, name: &str, unmatched: Label, span: Span) {
        let holds = self.builder.value(Op::TypeTest { value, ty: Box::new(named(name, []).into()) }, span);
        self.builder.branch_unless(holds, unmatched, span);
    }

    fn sequence_pattern(
        &mut self,
        items: impl Iterator<Item = Node<'tree>>,
        subject: Register,
        unmatched: Label,
        span: Span,
    ) {
        self.require_type(subject, "collections.abc.Sequence", unmatched, span);
        self.unpack(items, subject, |this, pattern, item| this.pattern(pattern, item, unmatched));
    }

    fn mapping_pattern(&mut self, node: Node<'tree>, subject: Register, unmatched: Label) {
        self.require_type(subject, "collections.abc.Mapping", unmatched, node.span());
        let mut parts = node.children();
        while let Some(part) = parts.next() {
            let span = part.span();
            if part.is(Kind::DictionarySplat) {
                let object = self.new_collection(Kind::Dictionary, span);
                self.builder.emit(Op::CopyProperties { object, from: subject }, span);
                self.pattern(part.child(0), object, unmatched);
            } else {
                let key = self.expression(part);
                self.require(BinaryOperator::In, key, subject, unmatched, span);
                let value = self.builder.value(Op::LoadIndex { object: subject, key }, span);
                parts.next().into_iter().for_each(|pattern| self.pattern(pattern, value, unmatched));
            }
        }
    }

    fn class_pattern(&mut self, node: Node<'tree>, subject: Register, unmatched: Label) {
        let written = node.child(0);
        let class = self.expression(written);
        self.require(BinaryOperator::InstanceOf, subject, class, unmatched, node.span());
        let name = capture(written).unwrap_or(written);
        let positions = self.record_of(name).map(|record| record.positions()).unwrap_or_default();
        let matches_itself = SELF_MATCHING.iter().any(|builtin| self.is_builtin(name, builtin));
        for (index, part) in node.children().skip(1).enumerate() {
            let span = part.span();
            let (pattern, value) = match positions.get(index) {
                _ if part.is(Kind::KeywordArgument) => {
                    (part.last_child(), self.builder.load_field(subject, &part.child(0).name(), span))
                }
                Some(&field) => (part, self.builder.load_field(subject, &field, span)),
                None if matches_itself => (part, subject),
                None => (part, self.next_item(subject, span)),
            };
            self.pattern(pattern, value, unmatched);
        }
    }
}
