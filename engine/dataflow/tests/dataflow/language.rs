//! Each kind of step gives the rows that the language defines, on one worker and on two.

use hornbeam_runtime::Budget;

use crate::Run;

fn assert_answer(text: &str, expected: &[&str]) {
    for workers in [1, 2] {
        let mut run = Run::new(text);
        run.evaluate(&["answer"], workers, Budget::default()).unwrap();
        assert_eq!(run.lines("answer"), expected, "on {workers} workers");
    }
}

#[test]
fn records_are_built_and_taken_apart() {
    let text = ".type List = [head: number, tail: List]
        .decl list(l: List, length: number) .decl answer(first: number, second: number)
        list(nil, 0). list([n * 10, l], n + 1) :- list(l, n), n < 3.
        answer(a, b) :- list([a, [b, _]], _).";
    assert_answer(text, &["10 0", "20 10"]);
}

#[test]
fn children_are_built_and_taken_apart() {
    let text = r#".decl root, node(e: entity) .decl answer(label: symbol)
        node(child(e, "a")), node(child(child(e, "a"), "b")), node(e) :- root(e).
        answer(label) :- node(child(parent, label)), !root(parent)."#;
    let mut run = Run::new(text);
    run.supply("root", &[7]);
    run.evaluate(&["answer"], 2, Budget::default()).unwrap();
    assert_eq!(run.lines("answer"), ["b"]);
}

#[test]
fn instances_of_a_component_are_apart() {
    let text = ".comp Graph { .decl edge, path(a: number, b: number)
            path(a, b) :- edge(a, b). path(a, c) :- path(a, b), path(b, c). }
        .init one = Graph .init two = Graph
        one.edge(1, 2). one.edge(2, 3). two.edge(1, 2).
        .decl answer(a: number, b: number) answer(a, b) :- one.path(a, b), !two.path(a, b).";
    assert_answer(text, &["1 3", "2 3"]);
}

#[test]
fn a_functor_without_a_value_derives_nothing() {
    let text = r#".decl answer(what: symbol, n: number)
        answer("quotient", 6 / n) :- n = range(0, 3).
        answer("wrapped", 2147483647 + n) :- n = 1.
        answer("unmatched", 0) :- !match(cat("(", "a"), "b").
        answer("matched", 0) :- match(cat("(", "a"), "(a")."#;
    assert_answer(text, &["quotient 3", "quotient 6", "wrapped -2147483648"]);
}

#[test]
fn a_long_chain_is_followed_to_its_end() {
    let text = ".decl n, answer(x: number) n(1). n(x + 1) :- n(x), x < 10000.
        answer(total) :- total = sum x : n(x).";
    assert_answer(text, &["50005000"]);
}

#[test]
fn a_relation_may_have_forty_columns() {
    let list = |item: &dyn Fn(usize) -> String| (0..39).map(item).collect::<Vec<_>>().join(", ");
    let (columns, variables) = (list(&|n| format!("c{n}: number")), list(&|n| format!("v{n}")));
    let text = format!(
        ".decl wide({columns}, last: number) .decl answer(n: number)
        wide({}, 1). wide({variables}, a + b) :- wide({variables}, a), wide({variables}, b), a + b < 4.
        answer(n) :- wide({variables}, n), !wide({variables}, n + 1).",
        list(&|n| n.to_string()),
    );
    assert_answer(&text, &["3"]);
}
