//! Lowers what parsed inside the stretches that did not.

use super::Lowerer;
use super::function::Shape;
use super::grammar::{Field, Kind};
use super::tree::Node;
use crate::ir::{FunctionKind, Parent};

impl<'tree> Lowerer<'tree> {
    /// Lowers the error nodes in `node` that lowering has passed over, because they sit where nothing is expected.
    pub(super) fn recover_within(&mut self, node: Node<'tree>) {
        while let Some(&position) = self.unvisited_errors.range(node.extent()).next() {
            self.unvisited_errors.remove(&position);
            self.fragment(self.tree.node(position));
        }
    }

    /// Lowers an error node in a list of statements, whose scope has hoisted its declarations.
    pub(super) fn error_statement(&mut self, node: Node<'tree>) {
        self.unvisited_errors.remove(&node.position);
        node.children().for_each(|child| self.statement(child));
    }

    /// Lowers a node that is out of its usual place, for its effects.
    pub(super) fn fragment(&mut self, node: Node<'tree>) {
        match node.kind() {
            kind if kind.is_expression() => {
                self.expression(node);
            }
            Kind::Module => self.enum_or_namespace(node),
            Kind::Declarator => {
                self.declarator(node, false);
            }
            Kind::Method => {
                let name = node.get(Field::Name).and_then(|key| self.written_key(key));
                self.closure(node, Shape::new(name, FunctionKind::Method, Parent::Function(self.builder.current())));
            }
            _ => self.block(node),
        }
    }
}
