//! Relations that are graphs: which columns make the nodes, and the part around some of them.

use std::collections::{BTreeSet, HashMap};

use hornbeam_analysis::{Cell, Rows};

use super::code::Lines;
use super::drawing::Drawing;

/// One end of an edge: the columns that only tell nodes apart, and those that also label them.
type End<Column> = (&'static [Column], &'static [Column]);

/// The relation whose nodes show their code.
const CODE_GRAPH: &str = "code_graph";
const LONGEST_CODE: usize = 80;

const VARIABLE: End<&str> = (&["file"], &["function", "variable"]);

/// The relations whose edges have ends of several columns, or whose ends are not simply their first columns.
const SHAPES: [(&str, [End<&str>; 2]); 8] = [
    (CODE_GRAPH, [(&[], &["file", "line"]), (&[], &["to_file", "to_line"])]),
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
pub struct Shape {
    ends: [Ends; 2],
    /// The column called `edge`, which labels them.
    edge: Option<usize>,
    shows_code: bool,
}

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
            return Some(Shape {
                ends: [end(from)?, end(to)?],
                edge: index(&"edge"),
                shows_code: relation == CODE_GRAPH,
            });
        }
        let pair = index(&"from").zip(index(&"to")).or((columns.len() == 2).then_some((0, 1)))?;
        let ends = [pair.0, pair.1].map(|column| Ends { hidden: Vec::new(), labelled: vec![column] });
        Some(Shape { ends, edge: index(&"edge").filter(|_| columns.len() > 2), shows_code: false })
    }

    /// Nodes are numbered in the order of the rows, which is deterministic.
    pub fn draw(&self, rows: &Rows, code: &mut Lines) -> Drawing {
        let mut drawing = Drawing::default();
        let mut numbers: HashMap<Vec<Cell>, usize> = HashMap::new();
        for row in rows.iter() {
            let cells: Vec<Cell> = row.collect();
            let [from, to] = self.ends.each_ref().map(|Ends { hidden, labelled }| {
                let identity = hidden.iter().chain(labelled).map(|&column| cells[column]).collect();
                *numbers.entry(identity).or_insert_with(|| {
                    let shown = Vec::from_iter(labelled.iter().map(|&column| cells[column]));
                    let mut lines = vec![label(&shown)];
                    if let (true, &[Cell::Text(file), Cell::Number(line)]) = (self.shows_code, &shown[..]) {
                        lines.extend(
                            code.get(file, line as u32).map(|it| it.trim().chars().take(LONGEST_CODE).collect()),
                        );
                    }
                    drawing.nodes.push(lines);
                    drawing.nodes.len() - 1
                })
            });
            drawing.edges.insert((from, to, self.edge.map(|column| cells[column].to_string()).unwrap_or_default()));
        }
        drawing
    }
}

/// The nodes that are at most `depth` edges from one called `name`, either way. Nothing if there is no such node.
pub fn neighbourhood(whole: Drawing, name: &str, depth: usize) -> Option<Drawing> {
    let ends_in_name =
        |word: &str| word.strip_suffix(name).is_some_and(|rest| rest.is_empty() || rest.ends_with(['.', '/']));
    let is_named =
        |&node: &usize| ends_in_name(&whole.nodes[node][0]) || whole.nodes[node][0].split(' ').any(ends_in_name);
    let mut near = BTreeSet::from_iter((0..whole.nodes.len()).filter(is_named));
    for _ in 0..depth.min(whole.nodes.len()) {
        let touching = whole.edges.iter().filter(|(from, to, _)| near.contains(from) || near.contains(to));
        let (ends, before) = (Vec::from_iter(touching.flat_map(|&(from, to, _)| [from, to])), near.len());
        near.extend(ends);
        if near.len() == before {
            break;
        }
    }
    let near = Vec::from_iter(near);
    let number = |node| near.binary_search(&node).ok();
    let edges = whole.edges.into_iter().filter_map(|(from, to, label)| Some((number(from)?, number(to)?, label)));
    let nodes = near.iter().map(|&node| whole.nodes[node].clone()).collect();
    (!near.is_empty()).then(|| Drawing { nodes, edges: edges.collect() })
}

/// A number after a text is a line of that file.
fn label(cells: &[Cell]) -> String {
    let mut label = String::new();
    for cell in cells {
        if !label.is_empty() {
            label.push(if matches!(cell, Cell::Number(_)) { ':' } else { ' ' });
        }
        label += &cell.to_string();
    }
    label
}
