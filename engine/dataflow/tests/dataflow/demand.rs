//! With `.pragma "magic-transform"`, a recursion derives only what is asked of it, and the answers stay the same.

use hornbeam_runtime::{Budget, Table};

use crate::{Numbers, Random, Run};

const RULES: &str = r#"
    .pragma "magic-transform" "*"
    .decl parent, same, reach, even, odd(x: number, y: number)
    .decl answer(question: number, value: number)
    same(x, x) :- parent(x, _) ; parent(_, x).
    same(x, y) :- parent(x, a), same(a, b), parent(y, b).
    reach(x, y) :- parent(x, y).
    reach(x, z) :- parent(x, y), !same(1, y), reach(y, z).
    even(x, 0) :- parent(x, _).
    odd(x, n + 1) :- parent(x, y), even(y, n), n < 5.
    even(x, n + 1) :- parent(x, y), odd(y, n).
    answer(0, y) :- same(3, y).
    answer(1, n) :- n = count : { reach(2, _) }.
    answer(2, y) :- parent(y, _), !reach(4, y).
    answer(3, n) :- even(5, n).
"#;

/// The answers, and the size of `same`.
fn solve(edges: &[[u32; 2]], on_demand: bool) -> (Numbers, usize) {
    let mut run = Run::new(RULES);
    if on_demand {
        run.program = run.program.on_demand(&[run.id("answer")]).expect("the rewrite applies");
        run.tables = run.program.relations.iter().map(|relation| Table::new(relation.columns.len())).collect();
    }
    edges.iter().for_each(|edge| run.supply("parent", edge));
    run.evaluate(&["answer"], 1, Budget::default()).unwrap();
    (run.numbers("answer"), run.numbers("same").len())
}

#[test]
fn the_answers_are_the_same_on_random_graphs() {
    for seed in 0..50 {
        let mut random = Random(seed);
        let edges = Vec::from_iter((0..14).map(|_| [0; 2].map(|_| random.below(10) as u32)));
        assert_eq!(solve(&edges, true).0, solve(&edges, false).0, "seed {seed}");
    }
}

#[test]
fn only_what_is_asked_for_is_derived() {
    let tree = Vec::from_iter((2..256).map(|node| [node, node / 2]));
    assert_eq!((solve(&tree, false).1, solve(&tree, true).1), (21845, 3));
    let run = Run::new(RULES);
    assert!(run.program.on_demand(&["same", "reach", "even", "odd"].map(|name| run.id(name))).is_none());
}
