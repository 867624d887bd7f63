//! Rewrites the valid code that the grammar misreads into code with the same meaning and positions that it reads well.

use super::*;

/// A text to parse in place of the original.
pub struct Repair {
    pub source: String,
    /// The offsets at which `void` stands for `await`, in order.
    pub awaits: Vec<u32>,
}

enum Edit {
    /// `await (a).b` reads as a call of a function named `await`. `void` binds alike and is never a name.
    Await,
    /// A line that opens with a bracket reads as continuing an arrow function's block, where a statement must end.
    /// Only comments follow on the block's last line, so a semicolon there moves no code.
    Semicolon,
}

pub fn repair(tree: &Tree) -> Option<Repair> {
    let edit = |node: Node| match node.kind() {
        Kind::Identifier if is_await_operator(node) => Some((node.bytes().start, Edit::Await)),
        Kind::ArrowFunction => continued_block(node).map(|block| (block.bytes().end, Edit::Semicolon)),
        _ => None,
    };
    let mut edits: Vec<_> = tree.root().descendants(|_| true).filter_map(edit).collect();
    if edits.is_empty() {
        return None;
    }
    edits.sort_by_key(|(offset, _)| *offset);
    let (mut source, mut awaits, mut copied) = (String::new(), Vec::new(), 0);
    for (offset, edit) in edits {
        source.push_str(&tree.source[copied..offset as usize]);
        copied = offset as usize;
        match edit {
            Edit::Semicolon => source.push(';'),
            Edit::Await => {
                awaits.push(source.len() as u32);
                source.push_str("void ");
                copied += "await".len();
            }
        }
    }
    source.push_str(&tree.source[copied..]);
    Some(Repair { source, awaits })
}

/// Whether `node` is the first operand of a call, an access or a binary operator.
fn is_continued(node: Node) -> bool {
    match node.parent().kind() {
        Kind::CallExpression | Kind::MemberExpression | Kind::SubscriptExpression | Kind::BinaryExpression => {
            matches!(node.field(), Field::Function | Field::Object | Field::Left)
        }
        _ => false,
    }
}

fn is_await_operator(identifier: Node) -> bool {
    let is_function = |node: &Node| {
        matches!(
            node.kind(),
            Kind::ArrowFunction | Kind::FunctionDeclaration | Kind::FunctionExpression | Kind::MethodDefinition
        )
    };
    identifier.text() == "await"
        && is_continued(identifier)
        && identifier.parent().kind() != Kind::MemberExpression
        && identifier.ancestors().find(is_function).is_none_or(|function| function.has("async"))
}

/// The block of an arrow function, if the parser has applied the next line to it, perhaps taking it for an object.
fn continued_block(arrow: Node) -> Option<Node> {
    let body = arrow.get(Field::Body).filter(|body| body.text().starts_with('{'))?;
    let (block, operand) = if body.is(Kind::StatementBlock) {
        (body, arrow)
    } else {
        let object = std::iter::successors(Some(body), |node| node.first()).find(|node| node.is(Kind::Object))?;
        (object, object)
    };
    let next = operand.parent().children().nth(1)?;
    (is_continued(operand) && next.span().line > block.span().end_line).then_some(block)
}
