//! `query` and `schema`: formats, goals, stale sources and wrong usage.

use std::fs;
use std::io::Read;
use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{MAIN_JS, Run, Sandbox};

const CALLS: &str = "\
function a() { b(); }
function b() { c(); }
function c() { c(); }
a();
";

fn calls() -> Sandbox {
    Sandbox::new(&[("x.js", CALLS)]).extracted()
}

fn csv(sandbox: &Sandbox, what: &str) -> String {
    sandbox.run(&["query", what, "--format", "csv"]).exits(0).quietly().stdout
}

#[test]
fn a_relation_prints_as_a_table_csv_or_json() {
    let sandbox = Sandbox::sample().extracted();
    let table = "\
file           language    lines
-------------  ----------  -----
main.js        javascript      8
shop/App.java  java           10
";
    assert_eq!(sandbox.run(&["query", "analysed_files"]).exits(0).quietly().stdout, table);
    assert_eq!(csv(&sandbox, "analysed_files"), "file,language,lines\nmain.js,javascript,8\nshop/App.java,java,10\n");
    let rows = json!([
        {"file": "main.js", "language": "javascript", "lines": 8},
        {"file": "shop/App.java", "language": "java", "lines": 10},
    ]);
    assert_eq!(sandbox.run(&["query", "analysed_files", "--format", "json"]).exits(0).json(), rows);
    assert_eq!(sandbox.run(&["query", "unsupported", "--format", "json"]).exits(0).json(), json!([]));
}

#[test]
fn a_table_keeps_each_row_on_one_line() {
    let sandbox = Sandbox::new(&[("a.js", r"f('one\ntwo\x1b[0m');")]).extracted();
    let table = sandbox.run(&["query", r#"literal(_, "string", text)"#]).exits(0).stdout;
    assert_eq!(table.lines().skip(2).collect::<Vec<_>>(), [r"one\ntwo\u{1b}[0m"]);
}

#[test]
fn the_call_graph_has_the_documented_columns() {
    let graph = csv(&Sandbox::sample().extracted(), "call_graph");
    assert_eq!(graph.lines().next(), Some("file,line,caller,callee,callee_file,callee_line,reason"));
    assert!(graph.contains("\nshop/App.java,7,shop.App.main,shop.App.twice,shop/App.java,4,"), "{graph}");
    assert!(graph.contains("console.log,,0,"), "{graph}");
}

#[test]
fn a_goal_selects_by_its_constants_and_prints_its_variables() {
    let sandbox = calls();
    assert_eq!(csv(&sandbox, "call_graph(_, at, _, _, _, 3, _)"), "at\n2\n3\n");
    assert_eq!(csv(&sandbox, "call_graph(_, line, _, _, _, line, _)"), "line\n3\n");
    assert_eq!(csv(&sandbox, r#"function(_, "b", _, kind, file)"#), "kind,file\nfunction,x.js\n");
    assert_eq!(csv(&sandbox, r#"analysed_files("x.js", _, _)"#), "file,language,lines\nx.js,javascript,4\n");
}

#[test]
fn a_printed_key_selects_its_entity() {
    let sandbox = calls();
    let rows = sandbox.run(&["query", r#"function(key, "b", _, _, _)"#, "--format", "json"]).exits(0).json();
    assert_eq!(csv(&sandbox, &format!("name_position({}, _, line)", rows[0]["key"])), "line\n2\n");
}

#[test]
fn a_constant_that_matches_nothing_gets_near_names() {
    let sandbox = Sandbox::sample().extracted();
    let run = sandbox.run(&["query", r#"function(_, name, "App.mian", _, _)"#, "--format", "csv"]).exits(0);
    assert_eq!(
        run.says(r#"no row has "App.mian" as its qualified_name; did you mean `shop.App.main`"#).stdout,
        "name\n"
    );
    sandbox.run(&["query", "analysed_files(file, _, 99)"]).exits(0).says("no row has 99 as its lines");
    // Each constant occurs, so the empty answer is no sign of a typo.
    assert_eq!(csv(&sandbox, r#"analysed_files("main.js", "java", lines)"#), "lines\n");
}

#[test]
fn graphs_are_drawn_with_one_node_for_each_function() {
    let sandbox = calls();
    let dot = sandbox.run(&["query", "call_graph", "--format", "dot"]).exits(0).prints("digraph \"call_graph\" {");
    let edges: Vec<&str> = dot.stdout.lines().filter(|line| line.contains("->")).map(str::trim).collect();
    assert_eq!(edges, ["n0 -> n1;", "n1 -> n2;", "n2 -> n2;", "n3 -> n0;"]);
    let mermaid = sandbox.run(&["query", "call_graph(_, 4, _, callee, _, _, _)", "--format", "mermaid"]).exits(0);
    assert_eq!(mermaid.prints("flowchart LR\n").prints("#60;module#62;").prints("n0 --> n1").stdout.lines().count(), 4);
    for relation in [
        "calls",
        "depends_on",
        "depends_on_transitively",
        "points_to",
        "reaching_definitions",
        "taint_flows",
        "copy",
        "nested_in",
    ] {
        sandbox.run(&["query", relation, "--format", "dot"]).exits(0).prints("digraph");
    }
    sandbox.run(&["query", "position", "--format", "dot"]).exits(2).says("`position` is not a graph");
}

#[test]
fn several_relations_go_under_headings_or_into_a_folder() {
    let sandbox = calls();
    sandbox
        .run(&["query", "analysed_files", "function"])
        .exits(0)
        .prints("analysed_files: 1 row\n")
        .prints("function: 4 rows\n");
    sandbox.run(&["query", "analysed_files", "function", "--format", "csv"]).exits(2).says("--out DIR");
    sandbox.run(&["query", "function", "function", "--out", "out"]).exits(2).says("two answers");
    let run = sandbox.run(&["query", "analysed_files", "function", "--format", "csv", "--out", "out/new"]).exits(0);
    assert_eq!(run.stdout, "");
    assert_eq!(sandbox.list("out/new"), ["analysed_files.csv", "function.csv"]);
    assert_eq!(sandbox.read("out/new/function.csv"), csv(&sandbox, "function"));
}

#[test]
fn the_summary_covers_the_four_analyses() {
    let sandbox = calls();
    let run =
        sandbox.run(&["query"]).exits(0).quietly().prints("javascript: 4 calls, 100.0% with a target, 1.00 targets");
    run.prints("Points-to").prints("reaching definition").prints("not run").prints("hornbeam query call_graph");
    let summary = sandbox.run(&["query", "--format", "json", "--source", "b", "--sink", "c"]).exits(0).json();
    assert_eq!(summary["call_statistics"], json!([{"language": "javascript", "calls": 4, "resolved": 4, "edges": 4}]));
    assert_eq!(summary["points_to"], csv(&sandbox, "points_to").lines().count() - 1);
    assert_eq!([&summary["taint_flows"], &summary["precision_limits"]], [&json!(0), &json!({})]);
    sandbox.run(&["query", "--format", "csv"]).exits(2).says("name a relation");
}

#[test]
fn output_is_the_same_at_any_thread_count() {
    let sandbox = Sandbox::sample();
    (0..40).for_each(|number| sandbox.write(&format!("m{number}.js"), MAIN_JS.replace("greet", &format!("g{number}"))));
    let output = |jobs| {
        sandbox.facts(&["--jobs", jobs, "--db", jobs]);
        sandbox.run(&["query", "call_graph", "position", "points_to", "--jobs", jobs, "--db", jobs]).exits(0).stdout
    };
    assert_eq!(output("1"), output("5"));
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let sandbox = Sandbox::new(&[("a.js", &"f(1);\n".repeat(5000))]).extracted();
    for format in ["table", "csv", "json"] {
        let mut command = sandbox.command(&["query", "position", "--format", format]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        Run::from(child.wait_with_output().unwrap()).exits(0).quietly();
    }
}

#[test]
fn changed_sources_are_named_and_the_old_facts_answer() {
    let sandbox = Sandbox::new(&[("p/a.js", CALLS), ("p/b.js", CALLS), ("p/c.js", CALLS), ("p/skip.js", CALLS)]);
    sandbox.facts(&["p", "--exclude", "skip*"]);
    sandbox.write("p/c.js", CALLS);
    sandbox.write("p/skip2.js", CALLS);
    sandbox.write("p/new.min.js", CALLS);
    let before = csv(&sandbox, "function");
    sandbox.write("p/a.js", "f();\n");
    sandbox.write("p/new.js", "f();\n");
    fs::remove_file(sandbox.path("p/b.js")).unwrap();
    let run = sandbox.run(&["query", "function", "--format", "csv"]).exits(0);
    assert_eq!(run.says("(edited a.js; added new.js; deleted b.js)").says("--exclude 'skip*'").stdout, before);
    fs::remove_dir_all(sandbox.path("p")).unwrap();
    assert_eq!(sandbox.run(&["query", "function", "--format", "csv"]).exits(0).says("does not exist").stdout, before);
}

#[test]
fn strict_makes_answers_about_broken_code_incomplete() {
    let sandbox = Sandbox::new(&[("a.js", "let x = = 1;\n")]).extracted();
    sandbox.run(&["query", "analysed_files"]).exits(0);
    sandbox.run(&["query", "analysed_files", "--strict"]).exits(3).prints("a.js").says("a.js:1: syntax error");
}

#[test]
fn wrong_usage_says_what_to_do() {
    let sandbox = Sandbox::sample();
    sandbox.run(&["query", "function"]).exits(2).says("no database in .hornbeam").says("hornbeam facts PATH");
    assert!(!sandbox.path(".hornbeam").exists());
    let sandbox = sandbox.extracted();
    sandbox.run(&["query", "callgraph"]).exits(2).says("did you mean `call_graph`");
    sandbox.run(&["query", "analysedfiles(a, b, c)"]).exits(2).says("did you mean `analysed_files`");
    let run = sandbox.run(&["query", "analysed_files(a, b)"]).exits(2);
    run.says("has 3 columns, but the goal gives 2").says("analysed_files(file, language, lines)");
    sandbox.run(&["query", "analysed_files(a, b"]).exits(2).says("a goal looks like");
    sandbox.run(&["query", r#"analysed_files(a, b, "c")"#]).exits(2).says("`lines` holds numbers");
    sandbox.run(&["query", "analysed_files(1, b, c)"]).exits(2).says("`file` holds text");
    sandbox.run(&["query", "analysed_files(a, _, a)"]).exits(2).says("`a` stands for both");
    sandbox.run(&["query", "function", "--models", "none.models"]).exits(2).says("none.models does not exist");
    sandbox.write("bad.models", "\nthis is no model\n");
    sandbox.run(&["query", "function", "--models", "bad.models"]).exits(2).says("bad.models:2");
}

#[test]
fn schema_lists_internal_relations_only_on_request() {
    let sandbox = Sandbox::new(&[]);
    let public = sandbox.run(&["schema"]).exits(0).prints(".decl call_graph(file: File, line: number,").stdout;
    assert!(
        public.contains(".decl analysed_files(") && !public.contains("previous_user") && !public.contains("@public")
    );
    sandbox.run(&["schema", "--all"]).exits(0).prints(".decl previous_user(");
    let expected = "\
// Results

/// Holds if `file` was analysed as `language`.
.decl analysed_files(file: File, language: symbol, lines: number)
";
    assert_eq!(sandbox.run(&["schema", "analysed_files"]).exits(0).stdout, expected);
    sandbox.run(&["schema", "previous_user"]).exits(0).prints("// Internal");
    sandbox.run(&["schema", "point_to"]).exits(2).says("did you mean `points_to`");
}
