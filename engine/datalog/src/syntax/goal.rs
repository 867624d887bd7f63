//! A question about one relation, such as `edge("a", to, _)`.

use super::parser::Parser;
use super::tree::ExpressionKind;
use crate::plan::Constant;
use crate::{Diagnostic, FileId, Sources, Span};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    pub relation: String,
    pub relation_span: Span,
    pub terms: Vec<(GoalTerm, Span)>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GoalTerm {
    Wildcard,
    Variable(String),
    Number(i32),
    Symbol(String),
}

/// Reads all of `file` as one goal, with or without a final `.`.
pub fn parse_goal(sources: &Sources, file: FileId) -> Result<Goal, Diagnostic> {
    let mut parser = Parser::new(sources, file)?;
    let atom = parser.atom()?;
    parser.eat(".");
    if !parser.at_end() {
        return Err(parser.expected("the end of the goal"));
    }
    let terms = atom.arguments.into_iter().map(|argument| {
        let term = match argument.kind {
            ExpressionKind::Wildcard => GoalTerm::Wildcard,
            ExpressionKind::Variable(name) => GoalTerm::Variable(name),
            ExpressionKind::Constant(Constant::Number(number)) => GoalTerm::Number(number),
            ExpressionKind::Constant(Constant::Symbol(text)) => GoalTerm::Symbol(text),
            _ => return Err(Diagnostic::error(argument.span, "a goal takes only variables, `_`, strings and numbers")),
        };
        Ok((term, argument.span))
    });
    let terms = terms.collect::<Result<_, _>>()?;
    Ok(Goal { relation: atom.relation.text, relation_span: atom.relation.span, terms, span: atom.span })
}
