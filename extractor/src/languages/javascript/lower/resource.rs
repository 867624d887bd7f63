//! `using` and `await using`, whose values are disposed of on every way out of their block.

use super::literal::skip_trivia;
use super::*;
use crate::kit::lower::Resource;

const DISPOSE: &str = "%dispose";
const ASYNC_DISPOSE: &str = "%asyncDispose";

/// The method that a declaration or the head of a `for … of` asks for. The parser may have been shown `const` instead.
pub fn disposer(node: Node) -> Option<&'static str> {
    let text = match node.kind() {
        Kind::LexicalDeclaration => node.text(),
        Kind::ForInStatement => {
            let length = node.get(Field::Left)?.bytes().start - node.bytes().start;
            let head = skip_trivia(node.text().get("for".len()..length as usize)?);
            skip_trivia(skip_trivia(head.trim_start_matches("await")).strip_prefix('(')?)
        }
        _ => return None,
    };
    match text.strip_prefix("await") {
        Some(rest) => skip_trivia(rest).starts_with("using").then_some(ASYNC_DISPOSE),
        None => text.starts_with("using").then_some(DISPOSE),
    }
}

impl Lowerer<'_> {
    pub(super) fn dispose(&mut self, Resource { value, method, span, .. }: Resource) {
        let (end, callee) = (self.builder.new_label(), || Callee::Method { receiver: value });
        let is_absent = self.builder.unary(UnaryOperator::IsNullish, value, span);
        self.builder.branch_if(is_absent, end, span);
        if method == ASYNC_DISPOSE {
            // An object without the asynchronous method is disposed of by the plain one.
            let (plain, function) = (self.builder.new_label(), self.builder.load_field(value, &method, span));
            self.builder.branch_unless(function, plain, span);
            let promise = self.builder.implicit_call(callee(), method, Vec::new(), span);
            self.builder.value(Op::Await(promise), span);
            self.builder.branch(end, span);
            self.builder.place(plain, span);
        }
        self.builder.implicit_call(callee(), DISPOSE.into(), Vec::new(), span);
        self.builder.place(end, span);
    }
}
