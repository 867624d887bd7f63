//! Compiles small programs and looks at the diagnostics, declarations, plans and code that result.

mod declarations;
mod diagnostics;
mod planning;

use hornbeam_datalog::{Diagnostic, Program, Sources};

/// Declarations that every program here may use.
const PRELUDE: &str = "
    .type Node <: entity .type Class <: entity .type Either = Node | Class .type Pair = [left: number, right: number]
    .decl n(x: number) .decl s(x: symbol) .decl node(x: Node) .decl class(x: Class) .decl either(x: Either)
    .decl a(x: number, y: number) .decl b(x: number, y: number) .decl c(x: number, y: number) .decl pair(x: Pair)
    .decl p(x: number, y: number)
";

fn compile(text: &str) -> (Sources, Result<Program, Vec<Diagnostic>>) {
    let mut sources = Sources::default();
    sources.add("prelude.dl", PRELUDE);
    sources.add("test.dl", text);
    let compiled = hornbeam_datalog::compile(&mut sources);
    (sources, compiled)
}

#[track_caller]
fn program(text: &str) -> Program {
    let (sources, compiled) = compile(text);
    compiled.unwrap_or_else(|errors| panic!("{}", sources.render(&errors, false)))
}
