//! Relations that are graphs, in Graphviz's and Mermaid's languages.

use std::collections::{BTreeSet, HashMap};
use std::io::{self, Write};

use hornbeam_analysis::{Cell, Rows};

use crate::wording::printable;

/// One end of an edge: the columns that only tell nodes apart, and those that also label them.
type End<Column> = (&'static [Column], &'static [Column]);

const VARIABLE: End<&str> = (&["file"], &["function", "variable"]);

/// The relations whose edges have ends of several columns, or whose ends are not simply their first columns.
const SHAPES: [(&str, [End<&str>; 2]); 7] = [
    ("call_graph", [(&["file"], &["caller"]), (&["callee_file"], &["callee"])]),
    ("calls", [(&[], &["call"]), (&[], &["target"])]),
    ("depends_on", [VARIABLE, (&["file"], &["function", "dependency"])]),
    ("depends_on_transitively", [VARIABLE, (&["file"], &["function", "dependency"])]),
    ("points_to", [VARIABLE, (&[], &["object_type", "object_file", "object_line"])]),
    (
        "reaching_definitions",
        [(&["function"], &["variable", "file", "def_line"]), (&["function"], &["variable", "file", "use_line"])],
    ),
    ("taint_flows", [(&[], &["source_file", "source_line"]), (&[], &["sink_file", "sink_line"])]),
];

/// How the rows of a relation make edges.
pub struct Shape([Ends; 2]);

struct Ends {
    hidden: Vec<usize>,
    labelled: Vec<usize>,
}

impl Shape {
    /// Besides the known shapes, any relation is a graph that has two columns, or columns `from` and `to`.
    pub fn of(relation: &str, columns: &[hornbeam_analysis::Column]) -> Option<Shape> {
        let index = |name: &&str| columns.iter().position(|column| column.name == *name);
        let indices = |names: &[&str]| names.iter().map(index).collect::<Option<Vec<_>>>();
        let end = |(hidden, labelled): End<&str>| Some(Ends { hidden: indices(hidden)?, labelled: indices(labelled)? });
        if let Some(&(_, [from, to])) = SHAPES.iter().find(|(name, _)| *name == relation) {
            return Some(Shape([end(from)?, end(to)?]));
        }
        let pair = index(&"from").zip(index(&"to")).or((columns.len() == 2).then_some((0, 1)))?;
        Some(Shape([pair.0, pair.1].map(|column| Ends { hidden: Vec::new(), labelled: vec![column] })))
    }
}

/// Nodes are numbered in the order of the rows, which is deterministic.
struct Graph {
    labels: Vec<String>,
    edges: BTreeSet<[usize; 2]>,
}

impl Graph {
    fn new(rows: &Rows, shape: &Shape) -> Graph {
        let mut graph = Graph { labels: Vec::new(), edges: BTreeSet::new() };
        let mut numbers: HashMap<Vec<Cell>, usize> = HashMap::new();
        for row in rows.iter() {
            let cells: Vec<Cell> = row.collect();
            let edge = shape.0.each_ref().map(|Ends { hidden, labelled }| {
                let identity = hidden.iter().chain(labelled).map(|&column| cells[column]).collect();
                *numbers.entry(identity).or_insert_with(|| {
                    graph.labels.push(label(labelled.iter().map(|&column| cells[column])));
                    graph.labels.len() - 1
                })
            });
            graph.edges.insert(edge);
        }
        graph
    }
}

/// A number after a text is a line of that file.
fn label<'rows>(cells: impl Iterator<Item = Cell<'rows>>) -> String {
    let mut label = String::new();
    for cell in cells {
        if !label.is_empty() {
            label.push(if matches!(cell, Cell::Number(_)) { ':' } else { ' ' });
        }
        label += &printable(&cell.to_string());
    }
    label
}

pub fn dot(name: &str, rows: &Rows, shape: &Shape, out: &mut dyn Write) -> io::Result<()> {
    let graph = Graph::new(rows, shape);
    writeln!(out, "digraph \"{name}\" {{\n  rankdir=LR;\n  node [shape=box];")?;
    for (number, label) in graph.labels.iter().enumerate() {
        let label = label.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;");
        writeln!(out, "  n{number} [label=\"{label}\"];")?;
    }
    graph.edges.iter().try_for_each(|[from, to]| writeln!(out, "  n{from} -> n{to};"))?;
    writeln!(out, "}}")
}

pub fn mermaid(rows: &Rows, shape: &Shape, out: &mut dyn Write) -> io::Result<()> {
    let graph = Graph::new(rows, shape);
    // Mermaid reads labels as HTML and Markdown, in which `<module>` would vanish.
    let escape = |letter: char| match letter {
        '"' | '#' | '&' | '<' | '>' | '`' | '*' | '\\' => format!("#{};", letter as u32),
        _ => letter.to_string(),
    };
    writeln!(out, "flowchart LR")?;
    for (number, label) in graph.labels.iter().enumerate() {
        let label: String = if label.is_empty() { " ".to_owned() } else { label.chars().map(escape).collect() };
        writeln!(out, "  n{number}[\"{label}\"]")?;
    }
    graph.edges.iter().try_for_each(|[from, to]| writeln!(out, "  n{from} --> n{to}"))
}
