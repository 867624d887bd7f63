//! What `hornbeam query` prints when it is asked nothing: the four analyses in brief, and what to try next.

use std::io::{self, Write};

use hornbeam_analysis::{CallStatistics, Database, Options, Project, Summary};
use serde_json::json;

use crate::arguments::RowFormat;
use crate::console::{BOLD, Console};
use crate::failure::Failure;
use crate::wording::{counted, grouped, invocation, printable, shell_word};

pub fn print(
    project: &Project,
    options: &Options,
    format: RowFormat,
    database: &Database,
    console: &Console,
) -> Result<(), Failure> {
    let summary = project.summary(options)?;
    if !database.gives_results() {
        return Ok(());
    }
    if format == RowFormat::Json {
        return console.print(|out| writeln!(out, "{:#}", as_json(project, &summary)));
    }
    console.print_styled(|out| {
        figures(project, &summary, out)?;
        next_steps(project, database, out)
    })
}

fn figures(project: &Project, summary: &Summary, out: &mut dyn Write) -> io::Result<()> {
    let totals = project.statistics();
    let [files, lines, functions] = [(totals.files, "file"), (totals.lines, "line"), (totals.functions, "function")]
        .map(|(number, noun)| counted(number, noun));
    writeln!(out, "{}: {files}, {lines}, {functions}\n", printable(&project.root().to_string_lossy()))?;
    let mut row = |heading: &str, text: String| writeln!(out, "{BOLD}{heading:<12}{BOLD:#}{text}");
    if summary.calls.is_empty() {
        row("Call graph", "no calls".to_owned())?;
    }
    for (index, language) in summary.calls.iter().enumerate() {
        row(if index == 0 { "Call graph" } else { "" }, calls_of(language))?;
    }
    row("Points-to", format!("{} of a variable and an object", counted(summary.points_to, "pair")))?;
    let (chains, dependencies) =
        (counted(summary.reaching_definitions, "reaching definition"), grouped(summary.depends_on));
    row("Data flow", format!("{chains}, {dependencies} direct dependencies between variables"))?;
    row(
        "Taint",
        summary.taint_flows.map_or("not run: it needs a source and a sink".to_owned(), |n| counted(n, "flow")),
    )?;
    let limits: Vec<String> =
        summary.precision_limits.iter().map(|(limit, &n)| format!("{limit} ({})", grouped(n))).collect();
    match limits.as_slice() {
        [] => row("Precision", "no limit was reached".to_owned()),
        _ => {
            row("Precision", format!("limits reached: {}; the relation precision_limit says where", limits.join(", ")))
        }
    }
}

fn calls_of(CallStatistics { language, calls, resolved, edges, .. }: &CallStatistics) -> String {
    let total = format!("{language}: {}", counted(*calls, "call"));
    if *resolved == 0 {
        return format!("{total}, none with a target");
    }
    // Rounded down, so that 100% means every call.
    let (permille, mean) = (resolved * 1000 / calls.max(resolved), *edges as f64 / *resolved as f64);
    format!("{total}, {}.{}% with a target, {mean:.2} targets each", permille / 10, permille % 10)
}

fn next_steps(project: &Project, database: &Database, out: &mut dyn Write) -> io::Result<()> {
    let check = format!("check {} --source NAME --sink NAME", shell_word(&project.root().to_string_lossy()));
    let steps = [
        ("Who calls what", "query call_graph"),
        ("One function's callers", r#"query 'call_graph(file, line, caller, "NAME", _, _, _)'"#),
        ("What a variable holds", "query points_to"),
        ("Where a value comes from", "query reaching_definitions depends_on"),
        ("Where data flows", &check),
        ("Everything, for SQL", "export --all --out DIR"),
    ];
    writeln!(out, "\n{BOLD}Try next{BOLD:#}")?;
    steps.iter().try_for_each(|(purpose, step)| writeln!(out, "  {purpose:<26}{}", invocation(database, step)))?;
    writeln!(out, "  {:<26}hornbeam schema", "Every relation")
}

fn as_json(project: &Project, summary: &Summary) -> serde_json::Value {
    let totals = project.statistics();
    let calls = summary.calls.iter().map(|CallStatistics { language, calls, resolved, edges, .. }| {
        json!({"language": language, "calls": calls, "resolved": resolved, "edges": edges})
    });
    json!({
        "root": project.root().to_string_lossy(),
        "files": totals.files,
        "lines": totals.lines,
        "functions": totals.functions,
        "call_statistics": calls.collect::<Vec<_>>(),
        "points_to": summary.points_to,
        "reaching_definitions": summary.reaching_definitions,
        "depends_on": summary.depends_on,
        "taint_flows": summary.taint_flows,
        "precision_limits": summary.precision_limits,
    })
}
