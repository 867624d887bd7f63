//! Lattices and subsumption give on every back end what plain Rust computes.

use std::collections::BTreeSet;

use hornbeam_eval::Solver;
use hornbeam_runtime::Table;

use crate::back_ends::solvers;
use crate::rows;

const NODES: u32 = 8;

type Edge = [u32; 3];

/// A graph with cycles, by a linear congruential generator.
fn graph(mut seed: u64) -> Vec<Edge> {
    let mut below = |bound: u32| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as u32 % bound
    };
    (0..14).map(|_| [below(NODES), below(NODES), 1 + below(6)]).collect()
}

/// Each walk from `start` of at most twice as many edges as there are nodes: its end, length, edges, first weight and
/// the set of its weights.
fn walks(edges: &[Edge], start: u32) -> BTreeSet<[u32; 5]> {
    let (mut all, mut latest) = (BTreeSet::new(), BTreeSet::from([[start, 0, 0, 0, 0]]));
    for _ in 0..2 * NODES {
        let onward = |&[end, length, count, first, weights]: &[u32; 5]| {
            let leaving = edges.iter().filter(move |edge| edge[0] == end);
            leaving.map(move |&[_, to, weight]| {
                [to, length + weight, count + 1, if count == 0 { weight } else { first }, weights | 1 << weight]
            })
        };
        latest = latest.iter().flat_map(onward).collect();
        all.extend(&latest);
    }
    all
}

#[track_caller]
fn assert_rows(solver: &mut Solver, name: &str, expected: impl IntoIterator<Item = String>) {
    assert_eq!(rows(solver, &format!("merging.{name}")), Vec::from_iter(BTreeSet::from_iter(expected)), "{name}");
}

fn for_each_run(check: impl Fn(&mut Solver, &[Edge])) {
    for edges in (0..12).map(graph) {
        for mut solver in solvers() {
            solver.supply("merging.edge", Table::from_rows(3, &edges)).unwrap();
            check(&mut solver, &edges);
        }
    }
}

fn distance(edges: &[Edge], from: u32, to: u32) -> Option<u32> {
    walks(edges, from).iter().filter(|walk| walk[0] == to).map(|walk| walk[1]).min()
}

#[test]
fn shortest_paths_end_on_cycles() {
    for_each_run(|solver, edges| {
        let pairs = (0..NODES * NODES).map(|pair| (pair / NODES, pair % NODES));
        let expected = pairs.filter_map(|(from, to)| Some(format!("{from} {to} {}", distance(edges, from, to)?)));
        let expected = Vec::from_iter(expected);
        assert_rows(solver, "distance", expected.clone());
        assert_rows(solver, "shortest", expected);
    });
}

#[test]
fn an_atom_compares_a_given_value_and_meets_a_shared_one() {
    for_each_run(|solver, edges| {
        let near = (0..NODES).filter(|&to| distance(edges, 0, to).is_some_and(|length| length <= 5));
        assert_rows(solver, "near", near.map(|to| to.to_string()));
        let farther = |to| Some(format!("{to} {}", distance(edges, 0, to)?.max(distance(edges, to, 0)?)));
        assert_rows(solver, "farther_way", (0..NODES).filter_map(farther));
    });
}

#[test]
fn each_lattice_of_a_row_is_joined_on_its_own() {
    for_each_run(|solver, edges| {
        let (walks, mut ways, mut ones) = (walks(edges, 0), Vec::new(), Vec::new());
        for to in 0..NODES {
            let arriving = Vec::from_iter(walks.iter().filter(|walk| walk[0] == to));
            let first = match Vec::from_iter(BTreeSet::from_iter(arriving.iter().map(|walk| walk[3])))[..] {
                [] if to != 0 => continue,
                [] => "none".to_owned(),
                [only] => only.to_string(),
                _ => "any".to_owned(),
            };
            ones.extend(matches!(&*first, "1" | "any").then(|| to.to_string()));
            ways.push(format!("{first} {to} {}", arriving.iter().fold(0, |weights, walk| weights | walk[4])));
        }
        assert_rows(solver, "ways", ways);
        assert_rows(solver, "may_start_with_one", ones);
    });
}

#[test]
fn only_the_rows_that_nothing_beats_are_left() {
    for_each_run(|solver, edges| {
        let ways = Vec::from_iter(walks(edges, 0).iter().map(|walk| [walk[0], walk[1], walk[2]]).chain([[0; 3]]));
        let beats =
            |one: &Edge, other: &Edge| one != other && one[0] == other[0] && one[1] <= other[1] && one[2] <= other[2];
        let front = ways.iter().filter(|way| !ways.iter().any(|other| beats(other, way)));
        assert_rows(solver, "front", front.map(|[to, length, count]| format!("{to} {length} {count}")));
        let heaviest = edges.iter().filter(|edge| edges.iter().all(|other| other[2] <= edge[2]));
        assert_rows(solver, "heaviest", heaviest.map(|[from, _, weight]| format!("{from} {weight}")));
    });
}

#[test]
fn facts_are_merged_too() {
    for mut solver in solvers() {
        assert_eq!(rows(&mut solver, "merging.level"), ["9"]);
        assert_eq!(rows(&mut solver, "merging.given"), ["1 3", "2 -1"]);
        assert_eq!(rows(&mut solver, "merging.ends"), ["1", "3", "5"]);
    }
}
