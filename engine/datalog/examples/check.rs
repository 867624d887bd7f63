//! Checks rule files as one program without compiling the generated code.
//!
//! `check [--plan] PATH…` takes files, and folders to search for `.dl` files. `--plan` prints every rule's steps.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::process::ExitCode;

use hornbeam_datalog::Sources;

fn add(sources: &mut Sources, path: &Path) -> io::Result<()> {
    if !path.is_dir() {
        sources.add(path.to_string_lossy(), std::fs::read_to_string(path)?);
        return Ok(());
    }
    let mut entries = path.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    entries.retain(|entry| entry.is_dir() || entry.extension().is_some_and(|extension| extension == "dl"));
    entries.sort();
    entries.iter().try_for_each(|entry| add(sources, entry))
}

fn main() -> ExitCode {
    let (flags, paths): (Vec<String>, Vec<String>) =
        std::env::args().skip(1).partition(|argument| argument == "--plan");
    let mut sources = Sources::default();
    for path in &paths {
        if let Err(error) = add(&mut sources, Path::new(path)) {
            eprintln!("error: cannot read {path}: {error}");
            return ExitCode::from(2);
        }
    }
    let compiled = hornbeam_datalog::compile_with_includes(&mut sources, &mut |path| std::fs::read_to_string(path));
    let diagnostics = compiled.as_ref().map_or_else(|errors| errors, |program| &program.warnings);
    eprint!("{}", sources.render(diagnostics, io::stderr().is_terminal()));
    let Ok(program) = compiled else { return ExitCode::FAILURE };
    let rules: Vec<_> = program.strata.iter().flat_map(|stratum| &stratum.rules).collect();
    if !flags.is_empty() {
        for rule in &rules {
            println!("{}:{}: {}", sources.name(rule.span.file), sources.line(rule.span), program.explain(rule));
        }
    }
    println!("{} relations, {} strata, {} planned rules", program.relations.len(), program.strata.len(), rules.len());
    ExitCode::SUCCESS
}
