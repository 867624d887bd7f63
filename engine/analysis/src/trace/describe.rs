//! Turns a path through the exploded graph into the steps that a person reads: one for each line that matters.

use super::search::{Arrival, Edge};
use super::{Point, origin};
use crate::{Place, Results};
use hornbeam_runtime::Value;
use rustc_hash::{FxHashMap, FxHashSet};

#[derive(Default)]
struct Node<'a> {
    place: Option<(Value, u32)>,
    kind: &'a str,
    function: Value,
    /// The callee's name, if it is a call.
    callee: &'a str,
    is_unexplained: bool,
}

pub struct Describer<'a> {
    results: &'a Results,
    nodes: FxHashMap<Value, Node<'a>>,
    function_names: FxHashMap<Value, Value>,
    /// The nodes and ports of calls with too many targets to list.
    dispatches: FxHashSet<Value>,
}

const ASSUMED: &str = "assumed";
const GUESSED_CALL: &str = "assumed to be what this call runs";
const GUESSED_READ: &str = "assumed to be what is read here";

impl<'a> Describer<'a> {
    /// Looks up the nodes of `arrivals` and `sinks`.
    pub fn new<'p>(
        results: &'a Results,
        arrivals: impl Iterator<Item = &'p Arrival>,
        sinks: impl Iterator<Item = Value>,
    ) -> Self {
        let mentioned = arrivals.flat_map(|arrival| match arrival.edge {
            Edge::Descend { call } | Edge::Ascend { call } => [Point::of(results, arrival.state).at, call],
            _ => [Point::of(results, arrival.state).at; 2],
        });
        let mut nodes: FxHashMap<Value, Node> =
            mentioned.chain(sinks).map(|node| (origin(results, node), Node::default())).collect();
        let mut scan = |relation, fill: &dyn Fn(&mut Node<'a>, &[Value])| {
            for row in results.rows_about(relation, &nodes) {
                nodes.get_mut(&row[0]).into_iter().for_each(|node| fill(node, row));
            }
        };
        scan("position", &|node, row| node.place = Some((row[1], row[2])));
        scan("name_position", &|node, row| node.place = Some((row[1], row[2])));
        scan("node", &|node, row| (node.function, node.kind) = (row[1], results.text(row[2])));
        scan("call", &|node, row| node.callee = results.text(row[2]));
        scan("is_unexplained", &|node, _| node.is_unexplained = true);
        let functions = FxHashMap::from_iter(nodes.values().map(|node| (node.function, ())));
        let function_names = results.rows_about("function", &functions).iter().map(|row| (row[0], row[1])).collect();
        let dispatches = results.table("dispatch_part").rows().map(|row| row[0]).collect();
        Describer { results, nodes, function_names, dispatches }
    }

    pub fn steps(&self, path: &[Arrival]) -> Vec<(Place, String)> {
        let mut steps: Vec<(Place, String)> = Vec::new();
        let (mut previous, mut dispatched, mut is_guess) = (None, None, false);
        for arrival in path {
            let point = Point::of(self.results, arrival.state);
            is_guess |= arrival.is_guess;
            // A dispatch node is not in the source, so the steps into it and out of it are shown as one.
            let edge = match arrival.edge {
                Edge::Descend { call } if self.is_dispatch(point.at) => {
                    dispatched = Some(call);
                    continue;
                }
                Edge::Descend { call } => Edge::Descend { call: dispatched.take().unwrap_or(call) },
                _ if self.is_dispatch(point.at) => continue,
                edge => edge,
            };
            let mut notes = self.notes(edge, previous, point);
            if std::mem::take(&mut is_guess) {
                let is_call = !matches!(edge, Edge::Move | Edge::Jump);
                let at = notes.first().map_or(self.node(point.at), |&(node, _)| node);
                notes.insert(notes.len().min(1), (at, if is_call { GUESSED_CALL } else { GUESSED_READ }.to_owned()));
            }
            for (node, note) in notes {
                let Some((file, line)) = node.place else { continue };
                let place = Place { file: self.results.text(file).to_owned(), line };
                match steps.last_mut() {
                    // One note for each line is enough, but an assumption is never hidden.
                    Some((last, notes)) if *last == place => {
                        if note.starts_with(ASSUMED) && !notes.contains(&note) {
                            *notes = format!("{notes}; {note}");
                        }
                    }
                    _ => steps.push((place, note)),
                }
            }
            previous = Some(point);
        }
        steps
    }

    pub fn sink_note(&self, sink: Option<Value>) -> String {
        match sink.map(|sink| self.node(sink).callee) {
            None | Some("") => "sink".to_owned(),
            Some(callee) => format!("sink: passed to `{callee}`"),
        }
    }

    fn node(&self, entity: Value) -> &Node<'a> {
        &self.nodes[&origin(self.results, entity)]
    }

    fn is_dispatch(&self, entity: Value) -> bool {
        self.dispatches.contains(&entity)
    }

    fn function_name(&self, node: &Node) -> &str {
        self.function_names.get(&node.function).map_or("", |&name| self.results.text(name))
    }

    fn notes(&self, edge: Edge, previous: Option<Point>, point: Point) -> Vec<(&Node<'a>, String)> {
        let node = self.node(point.at);
        let function = self.function_name(node);
        match edge {
            Edge::Source if node.kind == "parameter" => vec![(node, format!("source: a parameter of `{function}`"))],
            Edge::Source if node.callee.is_empty() => vec![(node, "source".to_owned())],
            Edge::Source => vec![(node, format!("source: the result of `{}`", node.callee))],
            Edge::Descend { call } => {
                let call = self.node(call);
                vec![(call, self.passing(call, function)), (node, format!("enters `{function}`"))]
            }
            Edge::Ascend { call } | Edge::Cross { call, .. } => {
                let callee = previous.map_or("", |exit| self.function_name(self.node(exit.at)));
                vec![(self.node(call), format!("comes back from `{callee}`"))]
            }
            Edge::Move | Edge::Jump => {
                // Going from one use of a value to the next changes nothing.
                let is_same_value = previous.is_some_and(|previous| previous.value == point.value);
                let mut notes = Vec::new();
                if point.role == "$Value" && !is_same_value {
                    notes.extend(self.effect(node, point).map(|note| (node, note)));
                }
                if matches!(point.role, "$Shared" | "$Initial") {
                    notes.push((node, "kept where other functions can read it".to_owned()));
                }
                notes
            }
        }
    }

    fn passing(&self, call: &Node, function: &str) -> String {
        match call.kind {
            "new_closure" | "new_object" => "captured".to_owned(),
            _ if call.is_unexplained => format!("{ASSUMED} to reach the callback of `{}`", call.callee),
            _ => format!("passed to `{function}`"),
        }
    }

    fn effect(&self, node: &Node, point: Point) -> Option<String> {
        let is_result = origin(self.results, point.at) == point.value;
        let note = match node.kind {
            "call" if node.is_unexplained => {
                return Some(format!("{ASSUMED} to pass through `{}`, which has no body and no model", node.callee));
            }
            "call" => return Some(format!("passes through `{}`", node.callee)),
            "binary" | "unary" | "unsupported" => "becomes part of a new value",
            "load_field" | "load_index" | "next_item" if is_result => "read from an object",
            "load_global" | "load_variable" if is_result => "read from a shared variable",
            "store_field" | "store_index" | "append" | "copy_properties" | "set_prototype" => "stored in an object",
            "new_closure" | "new_object" => "captured",
            "yield" => "yielded",
            "catch" => "caught",
            _ => return None,
        };
        Some(note.to_owned())
    }
}
