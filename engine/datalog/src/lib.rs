//! Internal to Hornbeam: the rule language and its compiler.
//!
//! [`compile`] parses source files, expands their components, checks and stratifies them, and plans each rule. The
//! resulting [`Program`] is plain data, which [`ascent::generate`] turns into Rust.

pub mod ascent;
mod check;
mod clause;
mod components;
mod diagnostic;
mod explain;
mod interface;
mod link;
pub mod plan;
mod planner;
mod program;
mod source;
mod stratify;
mod syntax;

use std::io;
use std::path::Path;

pub use diagnostic::{Diagnostic, Severity, closest_name};
pub use link::{Linked, Part};
pub use plan::{Primitive, RelationId};
pub use planner::{Condition, Fanout, Justification, from_row};
pub use program::{Column, Directive, DirectiveKind, Program, Relation, Type, TypeDefinition};
pub use source::{FileId, Sources, Span};
pub use syntax::{Goal, GoalTerm, parse_goal};

/// Compiles all of `sources` as one program. An include is an error.
pub fn compile(sources: &mut Sources) -> Result<Program, Vec<Diagnostic>> {
    compile_with_includes(sources, &mut |_| Err(io::Error::other("includes are not available here")))
}

/// Compiles all of `sources` as one program, adding the files that they include, each once.
pub fn compile_with_includes(
    sources: &mut Sources,
    read: &mut dyn FnMut(&Path) -> io::Result<String>,
) -> Result<Program, Vec<Diagnostic>> {
    let items = syntax::parse_all(sources, read)?;
    let (mut program, clauses) = check::check(&components::expand(&items)?, sources)?;
    program.asks_for_demand = items.iter().any(|item| matches!(item, syntax::tree::Item::MagicTransform));
    planner::plan(&mut program, clauses, |_| false)?;
    diagnostic::tidy(&mut program.warnings);
    Ok(program)
}

/// Reads only the types and relations that one file declares. Errors come back rendered.
pub fn parse_declarations(name: &str, text: &str) -> Result<Program, String> {
    let mut sources = Sources::default();
    let file = sources.add(name, text);
    let declare = || {
        let items = syntax::parse_file(&sources, file)?;
        check::check_declarations(&components::expand(&items)?, &sources)
    };
    declare().map_err(|errors| sources.render(&errors, false))
}
