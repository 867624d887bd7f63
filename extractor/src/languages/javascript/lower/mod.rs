//! The JavaScript frontend: ES2024 and TypeScript 5, with JSX, as a script, a CommonJS module or an ES module.
//!
//! Any part of a node may be missing after a syntax error, so lowering treats every child as optional.

mod access;
mod call;
mod class;
mod decorator;
mod expression;
mod function;
mod grammar;
mod jsdoc;
mod jsx;
mod literal;
mod mask;
mod module;
mod namespace;
mod object;
mod pattern;
mod recovery;
mod repair;
mod require;
mod resource;
mod scope;
mod statement;
mod tree;
mod typed;
mod typescript;

use super::JAVASCRIPT;
use crate::ir::*;
use crate::kit::lower::TOP_LEVEL;
use crate::kit::lower::{Builder, Depth, Syntax};
use crate::kit::{ExtractError, Language};
use grammar::{Grammar, Kind};
use std::collections::BTreeSet;
use tree::{Node, Tree};
use typescript::Notes;

pub fn lower(language: Language, source: &str) -> Result<Unit, ExtractError> {
    let mut builder = Builder::new(language.semantics());
    let (mut tree, mut notes) = parse(language, source, &mut builder.unit)?;
    let repair = repair::repair(&tree);
    if let Some(repair) = &repair {
        (tree, notes) = parse(language, &repair.source, &mut builder.unit)?;
        tree.restore(&repair.awaits, Kind::Await);
    }

    if language == JAVASCRIPT {
        notes = jsdoc::notes(&tree);
    }

    let errors = tree.root().descendants(|_| true).filter(|node| node.kind() == Kind::Error);
    let mut lowerer = Lowerer {
        tree: &tree,
        notes,
        builder,
        namespaces: namespace::Namespaces::default(),
        scopes: scope::Scopes::default(),
        context: function::Context::new(TOP_LEVEL),
        file: module::File::default(),
        made_by_calls: require::MadeByCalls::default(),
        is_strict: false,
        unvisited_errors: errors.map(|node| node.position).collect(),
        depth: Depth::default(),
    };
    lowerer.top_level(tree.root());
    lowerer.depth.verdict()?;
    let mut unit = lowerer.builder.unit;
    unit.syntax_errors.sort_unstable();
    unit.syntax_errors.dedup();
    Ok(unit)
}

/// Parses `source`, and notes its length and its syntax errors in `unit`.
fn parse<'source>(
    language: Language,
    source: &'source str,
    unit: &mut Unit,
) -> Result<(Tree<'source>, Notes), ExtractError> {
    let grammar = Grammar::of(language);
    let (mut erased, notes) = typescript::erase(language, source).unzip();
    let notes = notes.unwrap_or_default();
    let mut syntax = Syntax::parse_masked(&grammar.language, erased.as_deref().unwrap_or(source), source)?;
    // The grammar reads some of Flow, such as `f<T>(x)`, as other code and without an error.
    if language == JAVASCRIPT
        && (syntax.tree.root_node().has_error() || has_flow_pragma(source))
        && let Some(plain) = typescript::erase_flow(source)
    {
        let untyped = Syntax::parse_masked(&grammar.language, &plain, source)?;
        if untyped.error_lines().len() < syntax.error_lines().len().max(1) {
            (syntax, erased) = (untyped, Some(plain));
        }
    }
    let text = erased.as_deref().unwrap_or(source);
    (unit.lines, unit.syntax_errors) = (syntax.line_count(), syntax.error_lines());
    if !unit.syntax_errors.is_empty()
        && let Some(masked) = mask::mask(text, &unit.syntax_errors)
    {
        let masked = Syntax::parse_masked(&grammar.language, &masked, source)?;
        let errors = masked.error_lines();
        if errors.len() < unit.syntax_errors.len() {
            (syntax, unit.syntax_errors) = (masked, errors);
        }
    }
    unit.swallowed = syntax.swallowed_lines();
    let mut tree = Tree::new(grammar, &syntax, source);
    tree.restore(&notes.assertions, Kind::Parenthesized);
    Ok((tree, notes))
}

fn has_flow_pragma(source: &str) -> bool {
    source[..source.len() - literal::skip_trivia(source).len()].contains("@flow")
}

struct Lowerer<'tree> {
    tree: &'tree Tree<'tree>,
    notes: Notes,
    builder: Builder,
    namespaces: namespace::Namespaces,
    scopes: scope::Scopes,
    context: function::Context<'tree>,
    file: module::File,
    made_by_calls: require::MadeByCalls,
    is_strict: bool,
    /// The positions of the error nodes whose contents have not been lowered yet.
    unvisited_errors: BTreeSet<u32>,
    depth: Depth,
}

impl Lowerer<'_> {
    /// Runs one step of recursion into `node`, unless the file has turned out to be too deep.
    fn descend<T>(&mut self, node: Node, lower: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.depth.enter(node.span().line)?;
        let result = lower(self);
        self.depth.leave();
        Some(result)
    }

    fn undefined(&mut self, span: Span) -> Register {
        self.builder.constant(Constant::Undefined, span)
    }

    fn string(&mut self, text: &str, span: Span) -> Register {
        self.builder.constant(Constant::String(Name::from(text)), span)
    }

    /// Keeps `value` in a new temporary, where other branches and nested functions can reach it.
    fn keep(&mut self, value: Register, span: Span) -> VariableId {
        let temporary = self.builder.temporary(span);
        self.builder.store(temporary, value, span);
        temporary
    }

    /// Adds a variable to a function that encloses the current one.
    fn add_variable_to(&mut self, owner: FunctionId, name: &str, kind: VariableKind, span: Span) -> VariableId {
        let variable = self.builder.add_variable(Name::from(name), kind, Type::Unknown, span);
        self.builder.unit.variables[variable.index()].owner = owner;
        variable
    }
}
