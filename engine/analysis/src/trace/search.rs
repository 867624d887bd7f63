//! The shortest path back from a sink through the exploded graph, with calls matched to returns.

use super::{Point, origin};
use crate::Results;
use hornbeam_datalog::Column;
use hornbeam_runtime::Value;
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;
use std::sync::OnceLock;

/// Calls nested deeper than this are shown as one step, which bounds a trace's length.
const DEEPEST_CALL: usize = 8;

/// How taint got into a state.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Source,
    Move,
    Jump,
    Descend { call: Value },
    Ascend { call: Value },
    Cross { call: Value, entry: Value, exit: Value },
}

#[derive(Clone, Copy)]
pub struct Arrival {
    pub edge: Edge,
    pub state: Value,
    /// Whether the step may exist only because something was widened.
    pub is_guess: bool,
}

pub struct Graph<'a> {
    results: &'a Results,
    state_column: &'static Column,
    /// The values that are sources in each state.
    sources: FxHashMap<Value, Vec<Value>>,
    /// As they were read, and in order once a search has come to them.
    predecessors: FxHashMap<Value, (Edges, OnceLock<Edges>)>,
    guessed_steps: FxHashSet<(Value, Value)>,
    guessed_summaries: FxHashSet<(Value, Value)>,
}

/// Which steps a search may take.
#[derive(Clone, Copy, PartialEq)]
enum Steps {
    Firm,
    Any,
}

type Edges = Vec<(Value, Edge)>;

/// A state, and whether the search has entered its function through a return.
type Visit = (Value, bool);

impl<'a> Graph<'a> {
    pub fn new(results: &'a Results) -> Self {
        let pairs = |relation| FxHashSet::from_iter(results.table(relation).rows().map(|row| (row[0], row[1])));
        let closed = pairs("closed_summary");
        let mut predecessors: FxHashMap<Value, (Edges, _)> = FxHashMap::default();
        let mut add = |relation, edge: fn(&[Value]) -> Edge| {
            for row in results.table(relation).rows() {
                if !matches!(edge(row), Edge::Cross { entry, exit, .. } if closed.contains(&(entry, exit))) {
                    predecessors.entry(row[row.len() - 1]).or_default().0.push((row[0], edge(row)));
                }
            }
        };
        add("steps_to", |_| Edge::Move);
        add("jumps_to", |_| Edge::Jump);
        add("descends_to", |row| Edge::Descend { call: row[1] });
        add("ascends_to", |row| Edge::Ascend { call: row[1] });
        add("crosses_to", |row| Edge::Cross { call: row[1], entry: row[2], exit: row[3] });
        let mut sources: FxHashMap<Value, Vec<Value>> = FxHashMap::default();
        results.table("source_visit").rows().for_each(|row| sources.entry(row[0]).or_default().push(row[2]));
        let steps = crate::Relation::named("steps_to").expect("it has been read").declared;
        let (guessed_steps, guessed_summaries) = (pairs("guessed_step"), pairs("guessed_summary"));
        Graph { results, state_column: &steps.columns[0], sources, predecessors, guessed_steps, guessed_summaries }
    }

    /// From a source that `is_wanted` to one of `sinks`, with the calls that it crosses spelled out. It takes no guess
    /// if it need not.
    pub fn shortest_path(&self, sinks: &[Value], is_wanted: impl Fn(&Value) -> bool) -> Vec<Arrival> {
        let follows = |edge, has_returned: bool| match edge {
            Edge::Descend { .. } => (!has_returned).then_some(false),
            Edge::Ascend { .. } => Some(true),
            Edge::Jump => Some(false),
            _ => Some(has_returned),
        };
        let is_start = |state| self.sources.get(&state).is_some_and(|values| values.iter().any(&is_wanted));
        let outline = self.search(sinks, is_start, follows).unwrap_or_default();
        let mut path = Vec::new();
        self.expand(&outline, &mut Vec::new(), &mut path);
        path
    }

    /// `open` holds the summaries that are being expanded, which a recursive function must not use to explain itself.
    fn expand(&self, outline: &[Arrival], open: &mut Vec<(Value, Value)>, path: &mut Vec<Arrival>) {
        for &arrival in outline {
            let Edge::Cross { call, entry, exit } = arrival.edge else {
                path.push(arrival);
                continue;
            };
            open.push((entry, exit));
            let stays_inside = |edge, _| match edge {
                Edge::Move => Some(false),
                Edge::Cross { entry, exit, .. } => (!open.contains(&(entry, exit))).then_some(false),
                _ => None,
            };
            let inside =
                (open.len() <= DEEPEST_CALL).then(|| self.search(&[exit], |state| state == entry, stays_inside));
            path.push(Arrival { edge: Edge::Descend { call }, state: entry, is_guess: arrival.is_guess });
            self.expand(inside.flatten().as_deref().map_or(&[], |inside| &inside[1..]), open, path);
            path.push(Arrival { edge: Edge::Ascend { call }, state: arrival.state, is_guess: false });
            open.pop();
        }
    }

    fn search(
        &self,
        ends: &[Value],
        is_start: impl Fn(Value) -> bool,
        follows: impl Fn(Edge, bool) -> Option<bool>,
    ) -> Option<Vec<Arrival>> {
        [Steps::Firm, Steps::Any].into_iter().find_map(|steps| self.search_by(steps, ends, &is_start, &follows))
    }

    fn is_guess(&self, from: Value, edge: Edge, to: Value) -> bool {
        let to = if let Edge::Cross { entry, .. } = edge { entry } else { to };
        self.guessed_steps.contains(&(from, to))
    }

    fn is_firm(&self, from: Value, edge: Edge, to: Value) -> bool {
        let hides_guess =
            matches!(edge, Edge::Cross { entry, exit, .. } if self.guessed_summaries.contains(&(entry, exit)));
        !hides_guess && !self.is_guess(from, edge, to)
    }

    /// Breadth first, backwards from `ends`. Ties go to the earlier place in the source.
    fn search_by(
        &self,
        steps: Steps,
        ends: &[Value],
        is_start: impl Fn(Value) -> bool,
        follows: impl Fn(Edge, bool) -> Option<bool>,
    ) -> Option<Vec<Arrival>> {
        let ends = self.sorted(ends.iter().map(|&state| (state, Edge::Source)).collect());
        let mut queue: VecDeque<Visit> = ends.into_iter().map(|(state, _)| (state, false)).collect();
        let mut successors: FxHashMap<Visit, Option<(Edge, Visit)>> = queue.iter().map(|&end| (end, None)).collect();
        while let Some(visit) = queue.pop_front() {
            if is_start(visit.0) {
                let start = (Arrival { edge: Edge::Source, state: visit.0, is_guess: false }, visit);
                let path = std::iter::successors(Some(start), |(_, from)| {
                    let (edge, to) = successors[from]?;
                    Some((Arrival { edge, state: to.0, is_guess: self.is_guess(from.0, edge, to.0) }, to))
                });
                return Some(path.map(|(arrival, _)| arrival).collect());
            }
            let Some((edges, sorted)) = self.predecessors.get(&visit.0) else { continue };
            for &(state, edge) in sorted.get_or_init(|| self.sorted(edges.clone())) {
                let Some(has_returned) = follows(edge, visit.1) else { continue };
                if steps == Steps::Firm && !self.is_firm(state, edge, visit.0) {
                    continue;
                }
                successors.entry((state, has_returned)).or_insert_with(|| {
                    queue.push_back((state, has_returned));
                    Some((edge, visit))
                });
            }
        }
        None
    }

    /// By place, and then by spelling, since the order of rows differs between a fresh run and a maintained one.
    fn sorted(&self, mut edges: Edges) -> Edges {
        let place = |&(state, edge): &(Value, Edge)| match edge {
            Edge::Cross { exit, .. } => (self.place(state), Some(self.place(exit))),
            _ => (self.place(state), None),
        };
        let (spell, key) = (|state| self.results.spell(self.state_column, state), |call| self.results.key(call));
        let spelling = |&(state, edge): &(Value, Edge)| match edge {
            Edge::Source | Edge::Move => (0, vec![spell(state)]),
            Edge::Jump => (1, vec![spell(state)]),
            Edge::Descend { call } => (2, vec![key(call), spell(state)]),
            Edge::Ascend { call } => (3, vec![key(call), spell(state)]),
            Edge::Cross { call, entry, exit } => (4, vec![key(call), spell(state), spell(entry), spell(exit)]),
        };
        edges.sort_by_cached_key(place);
        edges
            .chunk_by_mut(|left, right| place(left) == place(right))
            .for_each(|ties| ties.sort_by_cached_key(spelling));
        edges
    }

    /// The extractor numbers entities in the order of the source; derived ones are numbered as they come.
    fn place(&self, state: Value) -> (Value, Value, &str) {
        let point = Point::of(self.results, state);
        (origin(self.results, point.at), origin(self.results, point.value), point.role)
    }
}
