//! Orders relations so that each is complete before it is negated or aggregated.

use std::collections::VecDeque;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::visit::EdgeRef;
use rustc_hash::FxHashMap;

use crate::clause::{Clause, Use, atoms};
use crate::diagnostic::unless_errors;
use crate::{Diagnostic, Relation, RelationId, Span};

/// An edge leads from a rule's head to a relation in its body.
type Dependencies = DiGraph<(), (Use, Span)>;

/// The sets of mutually recursive relations that have rules, each after those that it depends on.
pub fn stratify(relations: &[Relation], clauses: &[Clause]) -> Result<Vec<Vec<RelationId>>, Vec<Diagnostic>> {
    // The rows that a relation with a lattice is given must be joined, even if it has no rule.
    let mut has_rule = Vec::from_iter(relations.iter().map(|relation| !relation.lattices.is_empty()));
    clauses.iter().for_each(|clause| has_rule[clause.head.relation.0] = true);
    let graph = dependencies(relations.len(), clauses);
    let (mut strata, mut errors) = (Vec::new(), Vec::new());
    for mut members in kosaraju_scc(&graph) {
        members.sort();
        // One wrong rule can close hundreds of cycles, which all go through it. The shortest is the easiest to read.
        let is_unordered = |edge: &Edge| edge.weight().0 != Use::Positive && members.contains(&edge.target());
        let closing = members.iter().flat_map(|&member| graph.edges(member)).filter(is_unordered);
        errors.extend(closing.map(|edge| cycle_error(&graph, relations, edge)).min_by_key(|it| it.labels.len()));
        if has_rule[members[0].index()] {
            strata.push(members.iter().map(|member| RelationId(member.index())).collect());
        }
    }
    unless_errors(strata, errors)
}

/// For each relation, a number that it shares with those that it is mutually recursive with.
pub fn components(relations: usize, clauses: &[Clause]) -> Vec<usize> {
    let mut numbers = vec![0; relations];
    for (number, members) in kosaraju_scc(&dependencies(relations, clauses)).into_iter().enumerate() {
        members.into_iter().for_each(|member| numbers[member.index()] = number);
    }
    numbers
}

fn dependencies(relations: usize, clauses: &[Clause]) -> Dependencies {
    let mut graph = Dependencies::new();
    let nodes = Vec::from_iter((0..relations).map(|_| graph.add_node(())));
    for clause in clauses {
        for (atom, how) in atoms(&clause.body) {
            graph.add_edge(nodes[clause.head.relation.0], nodes[atom.relation.0], (how, atom.span));
        }
    }
    graph
}

type Edge<'a> = petgraph::graph::EdgeReference<'a, (Use, Span)>;

/// Spells out the shortest cycle through `closing`.
fn cycle_error(graph: &Dependencies, relations: &[Relation], closing: Edge) -> Diagnostic {
    let mut reached_by = FxHashMap::default();
    let mut queue = VecDeque::from([closing.target()]);
    while let Some(node) = queue.pop_front() {
        for edge in graph.edges(node) {
            reached_by.entry(edge.target()).or_insert_with(|| {
                queue.push_back(edge.target());
                edge
            });
        }
    }
    let mut path = Vec::new();
    let mut node = closing.source();
    while node != closing.target() {
        path.push(reached_by[&node]);
        node = reached_by[&node].source();
    }

    let name = |node: NodeIndex| &relations[node.index()].name;
    let describe = |edge: &Edge| {
        let verb = match edge.weight().0 {
            Use::Positive => "uses",
            Use::Negated => "negates",
            Use::Aggregated => "aggregates",
        };
        format!("`{}` {verb} `{}`", name(edge.source()), name(edge.target()))
    };
    let steps: Vec<String> = [&closing].into_iter().chain(path.iter().rev()).map(describe).collect();
    let through = if closing.weight().0 == Use::Negated { "a negation" } else { "an aggregate" };
    let message = format!("`{}` depends on itself through {through}: {}", name(closing.source()), steps.join(", "));
    let error = Diagnostic::error(closing.weight().1, message)
        .with_help("a relation must be complete before it is negated or aggregated");
    path.iter().fold(error, |error, edge| error.with_label(edge.weight().1, describe(edge)))
}
