//! Runs a command as one process of a cluster, and ends with the same exit code as the others.

use std::sync::Arc;
use std::time::Duration;

use hornbeam_analysis::{Database, Engine, Membership};

use crate::Status;
use crate::arguments::{Arguments, Cluster, Command, is_rule_file};
use crate::console::Console;
use crate::failure::Failure;

/// Without `--hosts`, this only runs `command`.
pub fn run(
    flags: &Cluster,
    arguments: &Arguments,
    database: Database,
    console: &Arc<Console>,
    command: &dyn Fn(&Database) -> Result<Status, Failure>,
) -> Result<Status, Failure> {
    let Some((hosts, process)) = flags.hosts.clone().zip(flags.process) else { return command(&database) };
    if Engine::from(arguments.engine) == Engine::Compiled {
        return Err(Failure::new("a cluster runs only the dataflow engine", "leave out `--engine compiled`"));
    }
    if arguments.profile {
        return Err(Failure::new(
            "a profile is taken on one thread, not in a cluster",
            "leave out --profile or --hosts",
        ));
    }
    let (wait, reporter) = (Duration::from_secs(flags.peer_timeout), console.clone());
    let mut membership = Membership::new(hosts, process, wait, terms(&arguments.command));
    membership.secret.clone_from(&flags.secret_file);
    let database = database.join(&membership, move |error| {
        reporter.error(&error.into());
        std::process::exit(Status::Unusable as i32)
    })?;

    // The others may be slow to reach the point at which they hear of a failure, so it is printed first.
    let outcome = command(&database).inspect_err(|failure| console.error(failure));
    let code = match &outcome {
        Ok(status) => database.leave(*status as u8, None),
        Err(failure) => database.leave(failure.status as u8, Some(&failure.message)),
    };
    let statuses = [Status::Done, Status::Findings, Status::Incomplete];
    Ok(statuses.into_iter().find(|&status| Some(status as u8) == code).unwrap_or(Status::Unusable))
}

/// The flags that bear on which rules run. Paths may differ between machines, so files are compared by content later.
fn terms(command: &Command) -> Vec<(&'static str, String)> {
    let (name, budget, asked) = match command {
        Command::Solve(solve) => ("solve", &solve.budget, &[][..]),
        Command::Query(query) => ("query", &query.analysis.budget, &query.what[..]),
        Command::Check { check, .. } => ("check", &check.analysis.budget, &[][..]),
        _ => return Vec::new(),
    };
    let asked = Vec::from_iter(asked.iter().map(|what| if is_rule_file(what) { ".dl" } else { what }));
    vec![("commands", name.into()), ("flags for limits", format!("{budget:?}")), ("queries", format!("{asked:?}"))]
}
