//! `why`: derivations of built-in relations, of users' relations and in programs that stand alone.

use crate::sandbox::Sandbox;

const GRAPH: &str = r#".decl edge, path(from: symbol, to: symbol)
.decl closed, round_trip(node: symbol)
.input edge
closed("x").
path(x, z) :- path(x, y), path(y, z).
path(x, y) :- edge(x, y), !closed(y).
round_trip(x) :- path(x, y), path(y, x), x < y, n = count : { edge(x, _) }, n > 0.
.decl open(node: symbol)
open(x) :- edge(x, _), closed(_).
"#;

fn graph() -> Sandbox {
    Sandbox::new(&[("graph.dl", GRAPH), ("edge.facts", "a\tb\nb\tc\nc\ta\nc\tx\n")])
}

#[test]
fn a_derivation_through_a_cycle_ends_in_facts_and_repeats_nothing() {
    let sandbox = graph();
    let expected = r#"round_trip("a")  by graph.dl:7
├─ path("a", "b")  by graph.dl:6
│  ├─ edge("a", "b")  fact
│  └─ !closed("b")  holds
├─ path("b", "a")  by graph.dl:5
│  ├─ path("b", "c")  by graph.dl:6
│  │  ├─ edge("b", "c")  fact
│  │  └─ !closed("c")  holds
│  └─ path("c", "a")  by graph.dl:6
│     ├─ edge("c", "a")  fact
│     └─ !closed("a")  holds
├─ "a" < "b"  holds
├─ 1 = count : { edge(x, _) }  holds
└─ 0 < 1  holds
"#;
    for jobs in ["1", "3"] {
        let run = sandbox.run(&["why", "round_trip(\"a\")", "--program", "graph.dl", "--jobs", jobs]).exits(0);
        assert_eq!(run.stdout, expected);
    }
    let both = sandbox.run(&["why", "round_trip(_)", "--program", "graph.dl", "--limit", "2"]).exits(0);
    assert_eq!(both.stdout.matches("edge(\"b\", \"c\")").count(), 1, "{}", both.stdout);
    both.prints("[2] path(\"b\", \"c\")  by graph.dl:6").prints("path(\"b\", \"c\")  see [2]");
    sandbox
        .run(&["why", "open(\"c\")", "--program", "graph.dl"])
        .exits(0)
        .prints("closed(\"x\")  stated at graph.dl:4");
}

#[test]
fn what_is_left_out_is_said() {
    let run = graph().run(&["why", "path(x, x)", "--program", "graph.dl", "--depth", "1"]).exits(0);
    assert_eq!(run.stdout.lines().count(), 3);
    run.prints("path(\"a\", \"a\")").prints("derived further down").says("3 rows match").says("raise --depth");
}

#[test]
fn a_goal_that_does_not_hold_or_does_not_fit_is_refused() {
    let sandbox = graph();
    let why = |goal| sandbox.run(&["why", goal, "--program", "graph.dl"]).exits(2);
    why("path(\"c\", \"x\")")
        .says("`path(\"c\", \"x\")` does not hold")
        .says("the nearest row is `path(\"c\", \"a\")`");
    why("closed(\"y\")").says("does not hold").says("has 1 row, and none comes near");
    why("path(\"a\")").says("has 2 columns");
    why("path(1, _)").says("`from` holds text");
    why("pth(_, _)").says("did you mean `path`?");
}

#[test]
fn a_call_graph_edge_is_traced_to_lines_of_code() {
    let sandbox = Sandbox::sample().extracted();
    let goal = "call_graph(\"main.js\", 6, _, _, \"main.js\", 1, _)";
    let run = sandbox.run(&["why", goal, "--jobs", "1"]).exits(0).quietly();
    assert!(run.stdout.starts_with("call_graph(\"main.js\", 6, "), "{run:?}");
    // Results that an earlier run has cached change nothing, and neither do the engine and the threads.
    sandbox.run(&["query", "call_graph"]).exits(0);
    assert_eq!(sandbox.run(&["why", goal, "--engine", "dataflow", "--jobs", "3"]).stdout, run.stdout);
    run.prints("by analyses/points_to/call_graph.dl:")
        .prints("calls(<call greet, main.js:6>, <function greet, main.js:1>, ")
        .prints("fact at main.js:6: console.log(greet(box));");
    sandbox.run(&["why", "call_graph(\"main.js\", 3, _, _, _, _, _)"]).exits(2).says("does not hold");
}

#[test]
fn a_users_rules_and_the_built_in_ones_are_explained_through_each_other() {
    let sandbox = Sandbox::new(&[("a.js", "function f() {}\nf();\nrun(input());\n")]).extracted();
    sandbox
        .write("mine.dl", ".decl called(name: symbol)\ncalled(name) :- calls(_, f, _), function(f, name, _, _, _).\n");
    let run = sandbox.run(&["why", "called(\"f\")", "--rules", "mine.dl"]).exits(0).quietly();
    run.prints("called(\"f\")  by mine.dl:2\n├─ calls(<call f, a.js:2>").prints("by analyses/").prints("a.js:2: f();");

    sandbox.write("source.dl", "taint_source(\"mine\", call) :- call(call, _, \"input\", _).\n");
    let run = sandbox.run(&["why", "taint_source(\"mine\", _)", "--rules", "source.dl"]).exits(0);
    run.prints("<call input, a.js:3>)  by source.dl:1").prints("fact at a.js:3: run(input());");
}
