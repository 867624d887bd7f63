//! `hornbeam facts`: extracts a project and prints its totals.

use hornbeam_analysis::{Database, Extraction};
use serde_json::json;

use crate::arguments::{Facts, ReportFormat};
use crate::console::{BOLD, Console};
use crate::failure::Failure;
use crate::render::findings::json::skips;
use crate::wording::{counted, grouped, invocation};
use crate::{Status, configuration, coverage};

pub fn run(arguments: &Facts, database: &Database, console: &Console) -> Result<Status, Failure> {
    let configuration = configuration::load(&arguments.sources, console)?;
    let Extraction { project, extracted, cached, .. } =
        database.extract(&arguments.sources.path, &arguments.sources.selection(&configuration))?;
    coverage::report(&project, console);
    let totals = project.statistics();
    let incomplete_reasons = coverage::incomplete_reasons(&project, arguments.strictness, console);
    match arguments.format {
        ReportFormat::Text => console.print_styled(|out| {
            let [files, lines, functions, calls] = [
                (totals.files, "file"),
                (totals.lines, "line"),
                (totals.functions, "function"),
                (totals.calls, "call"),
            ]
            .map(|(number, noun)| counted(number, noun));
            let [extracted, cached, skipped] = [extracted, cached, project.skips().len()].map(grouped);
            writeln!(out, "{BOLD}{files}{BOLD:#}, {lines}, {functions}, {calls}")?;
            writeln!(out, "{extracted} extracted, {cached} cached, {skipped} skipped")?;
            writeln!(out, "Next: {}", invocation(database, "query"))
        })?,
        ReportFormat::Json => {
            let errors = project.syntax_errors().map(|(file, line)| json!({"file": file, "line": line}));
            let unread = project.unread().into_iter();
            let unread = unread.map(|it| json!({"file": it.file, "reason": it.reason}));
            let report = json!({
                "files": totals.files,
                "lines": totals.lines,
                "functions": totals.functions,
                "calls": totals.calls,
                "extracted": extracted,
                "cached": cached,
                "skipped": skips(&project),
                "unread": unread.collect::<Vec<_>>(),
                "syntax_errors": errors.collect::<Vec<_>>(),
                "unsupported": totals.unsupported,
                "other_languages": totals.other_languages,
                "complete": incomplete_reasons.is_empty(),
                "incomplete_reasons": incomplete_reasons,
            });
            console.print(|out| writeln!(out, "{report:#}"))?;
        }
    }
    Ok(coverage::status(&incomplete_reasons, console))
}
