//! Conditions as branches, and the variables that they bind on each outcome.

use super::{Expression, Frontend, NodeOf, Operator};
use crate::ir::*;
use crate::kit::lower::ShortCircuit;

/// The pattern variables that a condition has assigned on each outcome.
#[derive(Default)]
pub struct Bound {
    pub when_true: Vec<VariableId>,
    pub when_false: Vec<VariableId>,
}

pub(super) fn lower<'tree, F: Frontend<'tree>>(
    front: &mut F,
    node: NodeOf<'tree, F>,
    then: Label,
    otherwise: Label,
) -> Bound {
    let node = node.unparenthesized();
    if let Some(bound) = front.own_condition(node, then, otherwise) {
        return bound;
    }
    match front.as_expression(node) {
        Expression::Unary(UnaryOperator::Not, operand) => {
            let Bound { when_true, when_false } = front.condition(operand, otherwise, then);
            Bound { when_true: when_false, when_false: when_true }
        }
        Expression::Operation(_, Operator::Logical(operator @ (ShortCircuit::And | ShortCircuit::Or)), _) => {
            chain(front, node, operator, then, otherwise)
        }
        _ => {
            let condition = front.expression(node);
            front.builder().emit(Op::BranchIf { condition, then, otherwise }, node.span());
            Bound::default()
        }
    }
}

fn chain<'tree, F: Frontend<'tree>>(
    front: &mut F,
    mut node: NodeOf<'tree, F>,
    operator: ShortCircuit,
    then: Label,
    otherwise: Label,
) -> Bound {
    let mut operands = Vec::new();
    while let Expression::Operation(left, link, right) = front.as_expression(node)
        && link == Operator::Logical(operator)
    {
        operands.push(right);
        node = left;
    }
    operands.push(node);
    // What is bound on the way through all the operands.
    let (mut variables, outer) = (Vec::new(), front.builder().scopes.open());
    while let Some(operand) = operands.pop() {
        let next = operands.last().map(|next| (front.builder().new_label(), next.span()));
        let undecided = next.map(|(label, _)| label);
        let passed = match operator {
            ShortCircuit::And => front.condition(operand, undecided.unwrap_or(then), otherwise).when_true,
            _ => front.condition(operand, then, undecided.unwrap_or(otherwise)).when_false,
        };
        next.into_iter().for_each(|(label, span)| front.builder().place(label, span));
        front.builder().introduce(&passed);
        variables.extend(passed);
    }
    front.builder().scopes.restore(outer);
    match operator {
        ShortCircuit::And => Bound { when_true: variables, ..Bound::default() },
        _ => Bound { when_false: variables, ..Bound::default() },
    }
}

pub(super) fn truth_value<'tree, F: Frontend<'tree>>(front: &mut F, node: NodeOf<'tree, F>) -> Register {
    let (span, result) = (node.span(), front.builder().temporary(node.span()));
    let [then, otherwise, end] = front.builder().labels();
    front.condition(node, then, otherwise);
    let builder = front.builder();
    for (label, truth) in [(then, true), (otherwise, false)] {
        builder.place(label, span);
        let value = builder.constant(Constant::Boolean(truth), span);
        builder.store(result, value, span);
        builder.branch(end, span);
    }
    builder.place(end, span);
    builder.load(result, span)
}
