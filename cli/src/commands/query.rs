//! `hornbeam query`: prints relations and the answers to goals.

use std::io::{self, Write};

use hornbeam_analysis::{Database, Goal, Results, Rows};

use super::summary;
use crate::arguments::{Query, RowFormat};
use crate::console::{Console, write_file};
use crate::failure::Failure;
use crate::render::graph::{self, Shape};
use crate::render::rows;
use crate::wording::counted;
use crate::{Status, coverage};

pub fn run(arguments: &Query, database: &Database, console: &Console) -> Result<Status, Failure> {
    let requests = requests(arguments)?;
    let project = database.open()?;
    coverage::report_changes(&project, database, console);
    let options = arguments.analysis.options();
    if requests.is_empty() {
        summary::print(&project, &options, arguments.format, database, console)?;
    } else {
        let relations: Vec<_> = requests.iter().map(|request| request.goal.relation()).collect();
        coverage::report_missing_question(&relations, &options, console);
        let results = project.solve(&relations, &options)?;
        for request in &requests {
            let (name, rows) = (&request.goal.relation().name, request.rows(&results));
            if let Some(folder) = &arguments.out {
                let path = folder.join(format!("{name}.{}", request.layout.extension()));
                write_file(&path, |out| request.render(&rows, out))?;
                console.note(&format!("wrote {} to {}", counted(rows.len(), "row"), path.display()));
            } else if requests.len() > 1 {
                console.print(|out| {
                    writeln!(out, "{name}: {}", counted(rows.len(), "row"))?;
                    request.render(&rows, out)?;
                    writeln!(out)
                })?;
            } else {
                console.print(|out| request.render(&rows, out))?;
            }
        }
    }
    Ok(coverage::status(&coverage::incomplete_reasons(&project, arguments.strictness, console), console))
}

/// Finds every fault in the arguments before any slow work starts.
fn requests(arguments: &Query) -> Result<Vec<Request>, Failure> {
    let mut requests: Vec<Request> = Vec::new();
    for text in &arguments.what {
        let goal = Goal::parse(text)?;
        let name = &goal.relation().name;
        if arguments.out.is_some() && requests.iter().any(|earlier| earlier.goal.relation().name == *name) {
            return Err(Failure::new(format!("two answers would be written to the file for `{name}`"), "ask twice"));
        }
        requests.push(Request { layout: Layout::new(arguments.format, &goal)?, goal });
    }
    if requests.is_empty() && !matches!(arguments.format, RowFormat::Table | RowFormat::Json) {
        return Err(Failure::new(
            "the summary is printed only as a table or as JSON",
            "name a relation, such as call_graph",
        ));
    }
    if requests.len() > 1 && arguments.out.is_none() && arguments.format != RowFormat::Table {
        return Err(Failure::new("several relations cannot share one stream in this format", "add --out DIR"));
    }
    Ok(requests)
}

struct Request {
    goal: Goal,
    layout: Layout,
}

enum Layout {
    Table,
    Csv,
    Json,
    Dot(Shape),
    Mermaid(Shape),
}

impl Layout {
    fn new(format: RowFormat, goal: &Goal) -> Result<Layout, Failure> {
        let shape = || {
            Shape::of(goal.relation()).ok_or_else(|| {
                Failure::new(
                    format!("`{}` is not a graph", goal.relation().name),
                    "use --format table, csv or json, or draw a relation such as call_graph, depends_on or points_to",
                )
            })
        };
        Ok(match format {
            RowFormat::Table => Layout::Table,
            RowFormat::Csv => Layout::Csv,
            RowFormat::Json => Layout::Json,
            RowFormat::Dot => Layout::Dot(shape()?),
            RowFormat::Mermaid => Layout::Mermaid(shape()?),
        })
    }

    fn extension(&self) -> &'static str {
        match self {
            Layout::Table => "txt",
            Layout::Csv => "csv",
            Layout::Json => "json",
            Layout::Dot(_) => "dot",
            Layout::Mermaid(_) => "mmd",
        }
    }
}

impl Request {
    /// A drawing needs both ends of each edge, whichever columns the goal names.
    fn rows(&self, results: &Results) -> Rows {
        match self.layout {
            Layout::Dot(_) | Layout::Mermaid(_) => results.matching_rows(&self.goal),
            Layout::Table | Layout::Csv | Layout::Json => results.answers(&self.goal),
        }
    }

    fn render(&self, found: &Rows, out: &mut dyn Write) -> io::Result<()> {
        match &self.layout {
            Layout::Table => rows::table(found, out),
            Layout::Csv => found.write_csv(out),
            Layout::Json => rows::json(found, out),
            Layout::Dot(shape) => graph::dot(&self.goal.relation().name, found, shape, out),
            Layout::Mermaid(shape) => graph::mermaid(found, shape, out),
        }
    }
}
