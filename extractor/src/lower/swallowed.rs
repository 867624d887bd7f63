//! Tells a syntax error that swallows code from one that costs only a stray or missing sign.
//!
//! The frontends lower the whole statements that they find in an error node. What is lost is how its other pieces
//! belong together, and to the code around them.

use super::Syntax;
use tree_sitter::Node;

impl Syntax<'_> {
    /// The lines at which names are cut off from the code that they belong to, in order.
    pub fn swallowed_lines(&self) -> Vec<u32> {
        let mut lines = Vec::new();
        let mut pending = vec![(self.tree.root_node(), true)];
        while let Some((node, is_among_statements)) = pending.pop() {
            if !node.has_error() {
                continue;
            }
            let children = Vec::from_iter(node.children(&mut node.walk()));
            if node.is_error() {
                let mut loose = children.iter().filter(|child| !is_whole(**child) && has_name(**child));
                // A name that stands alone among statements is connected to nothing.
                let first = loose.next().filter(|_| !is_among_statements || loose.next().is_some());
                lines.extend(first.map(|piece| piece.start_position().row as u32 + 1));
            }
            pending.extend(children.into_iter().map(|child| (child, holds_statements(node))));
        }
        lines.sort_unstable();
        lines.dedup();
        lines
    }
}

// The grammars of all languages name these kinds alike.

fn holds_statements(node: Node) -> bool {
    matches!(node.kind(), "program" | "module" | "block" | "statement_block" | "class_body" | "constructor_body")
}

fn is_whole(node: Node) -> bool {
    ["_statement", "_declaration", "_definition"].iter().any(|ending| node.kind().ends_with(ending))
}

fn has_name(node: Node) -> bool {
    let mut pending = vec![node];
    while let Some(node) = pending.pop() {
        if node.kind().contains("identifier") {
            return true;
        }
        pending.extend(node.named_children(&mut node.walk()));
    }
    false
}
