//! `hornbeam check`: extracts a project and reports its findings.

use std::io::Write;

use hornbeam_analysis::Database;

use crate::arguments::{Check, ReportFormat};
use crate::console::{Console, unstyled, write_file};
use crate::failure::Failure;
use crate::render::findings;
use crate::wording::counted;
use crate::{Status, coverage};

pub fn run(arguments: &Check, database: &Database, console: &Console) -> Result<Status, Failure> {
    let options = arguments.analysis.options();
    if !options.taint.is_complete() {
        return Err(Failure::new(
            "there are no built-in checks yet, so `check` needs both a source and a sink",
            "give --source NAME or --source-param NAME, and --sink NAME, as in `--source readLine --sink exec`",
        ));
    }
    let project = database.extract(&arguments.sources.path, &arguments.sources.selection())?.project;
    coverage::report(&project, console);
    let found = project.check(&options)?;
    let incomplete_reasons = coverage::incomplete_reasons(&project, arguments.strictness, console);
    let render = |out: &mut dyn Write| match arguments.format {
        ReportFormat::Text => findings::text(&found, project.statistics().files, incomplete_reasons.is_empty(), out),
        ReportFormat::Json => findings::json(&found, &incomplete_reasons, out),
    };
    match (&arguments.output, arguments.format) {
        (Some(path), ReportFormat::Text) => write_file(path, |out| unstyled(out, render))?,
        (Some(path), ReportFormat::Json) => write_file(path, render)?,
        (None, ReportFormat::Text) => console.print_styled(render)?,
        (None, ReportFormat::Json) => console.print(render)?,
    }
    if let Some(path) = &arguments.output {
        console.note(&format!("wrote {} to {}", counted(found.len(), "finding"), path.display()));
    }
    let status = coverage::status(&incomplete_reasons, console);
    Ok(if found.is_empty() { status } else { Status::Findings })
}
