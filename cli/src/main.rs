//! The `hornbeam` binary: it parses arguments and renders what `hornbeam_analysis` finds.

mod arguments;
mod cluster;
mod commands;
mod configuration;
mod console;
mod coverage;
mod failure;
mod render;
mod watch;
mod wording;

use std::process::ExitCode;
use std::sync::Arc;

use clap::Parser;
use hornbeam_analysis::Database;

use arguments::{Arguments, Command};
use console::Console;
use failure::Failure;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// How a run ended. Scripts rely on the numbers.
#[derive(Clone, Copy, Debug)]
pub enum Status {
    Done = 0,
    Findings = 1,
    Unusable = 2,
    Incomplete = 3,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let console = Arc::new(Console::new(arguments.timings, arguments.profile));
    let status = run(&arguments, &console).unwrap_or_else(|failure| {
        console.error(&failure);
        failure.status
    });
    console.print_timings();
    ExitCode::from(status as u8)
}

fn run(arguments: &Arguments, console: &Arc<Console>) -> Result<Status, Failure> {
    let with_engine = |database: Database| database.with_engine(arguments.engine.into());
    let database = || Database::new(&arguments.db, arguments.jobs, console.clone()).map(with_engine);
    let spread =
        |flags, command: &dyn Fn(&Database) -> _| cluster::run(flags, arguments, database()?, console, command);
    match &arguments.command {
        Command::Facts(facts) => commands::facts::run(facts, &database()?, console),
        Command::Watch(watch) => commands::watch::run(watch, database()?, console),
        Command::Diff(diff) => commands::diff::run(diff, &database()?, console),
        Command::Query(query) => spread(&query.cluster, &|database| commands::query::run(query, database, console)),
        Command::Check { check, cluster } => {
            spread(cluster, &|database| commands::check::run(check, database, console))
        }
        Command::Test(test) => commands::test::run(test, arguments, console),
        Command::Export(export) => commands::export::run(export, &database()?, console),
        Command::Solve(solve) => spread(&solve.cluster, &|database| commands::solve::run(solve, database, console)),
        Command::Why(why) => commands::why::run(why, &database()?, console),
        Command::Schema(schema) => commands::schema::run(schema, console),
        Command::Ir(ir) => commands::ir::run(ir, console),
    }
}
