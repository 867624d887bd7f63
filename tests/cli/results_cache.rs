//! Solved relations are kept in the database, and used for as long as all that they depend on is the same.

use std::fs;

use crate::sandbox::Sandbox;

const RESULTS: &str = ".hornbeam/hornbeam.results";
const FLOW: &str = "const box = {item: input()};\nconst get = () => box.item;\nrun(get());\nlog(wrap(input()));\n";

/// What a command prints, and whether it had to load the IR.
fn answer(sandbox: &Sandbox, arguments: &[&str]) -> (String, bool) {
    let run = sandbox.run(&[arguments, &["--timings"]].concat());
    assert!(matches!(run.code, Some(0 | 1)), "{run:#?}");
    (run.stdout, run.stderr.contains(" s  load\n"))
}

/// What a command prints, which must be computed the first time and recalled the second.
#[track_caller]
fn computed_once(sandbox: &Sandbox, arguments: &[&str]) -> String {
    let (printed, has_loaded) = answer(sandbox, arguments);
    assert!(has_loaded, "a stale result was used");
    assert_eq!(answer(sandbox, arguments), (printed.clone(), false));
    printed
}

fn assert_same_rows(sandbox: &Sandbox, left: &str, right: &str) {
    for name in sandbox.list(left).into_iter().filter(|name| name.ends_with(".csv")) {
        assert_eq!(sandbox.read(&format!("{left}/{name}")), sandbox.read(&format!("{right}/{name}")), "{name}");
    }
}

#[test]
fn every_public_relation_is_recalled_as_it_was_solved() {
    let sandbox = Sandbox::sample();
    sandbox.write("flow.js", FLOW);
    let sandbox = sandbox.extracted();
    let export = |out| answer(&sandbox, &["export", "--all", "--out", out, "--source", "input", "--sink", "run"]).1;
    assert_eq!([export("solved"), export("recalled")], [true, false]);
    assert_same_rows(&sandbox, "solved", "recalled");
}

#[test]
fn traces_are_recalled_and_depend_on_the_question() {
    let sandbox = Sandbox::new(&[("flow.js", FLOW)]);
    let check = |sink| computed_once(&sandbox, &["check", "--source", "input", "--sink", sink, "--format", "json"]);
    assert_ne!(check("run"), check("log"));
    for _ in 0..2 {
        sandbox.run(&["check", "--source", "input", "--sink", "rum"]).says("`rum` matches nothing").says("`run`");
    }
}

#[test]
fn another_rule_file_over_the_call_graph_needs_no_facts() {
    let sandbox = Sandbox::sample().extracted();
    sandbox.write("first.dl", ".output calls\n");
    computed_once(&sandbox, &["query", "first.dl"]);
    let example = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/rules/reaches_deprecated.dl");
    assert!(!answer(&sandbox, &["query", example]).1);
    let (recalled, has_loaded) = answer(&sandbox, &["query", "call_graph", "analysed_files"]);
    assert!(!has_loaded);
    fs::remove_dir_all(sandbox.path(RESULTS)).unwrap();
    assert_eq!(computed_once(&sandbox, &["query", "call_graph", "analysed_files"]), recalled);
}

#[test]
fn results_of_runs_that_emitted_different_facts_fit_together() {
    let branches = "function fill(box, more) { if (more) box.a = 1; else box.b = 2; keep(box); }\nfill({}, 1);\n";
    let sandbox = Sandbox::sample();
    sandbox.write("branches.js", branches);
    let sandbox = sandbox.extracted();
    let export = |out| answer(&sandbox, &["export", "--all", "--out", out, "--source", "input", "--sink", "keep"]);
    export("fresh");
    let earlier: [&[&str]; 3] =
        [&["query", "node", "def_use"], &["query", "may_call"], &["check", "--source", "input", "--sink", "keep"]];
    for order in [[0, 1, 2], [2, 1, 0]] {
        fs::remove_dir_all(sandbox.path(RESULTS)).unwrap();
        order.into_iter().for_each(|index| drop(answer(&sandbox, earlier[index])));
        export("mixed");
        assert_same_rows(&sandbox, "fresh", "mixed");
    }
}

#[test]
fn an_edit_or_a_renaming_is_noticed_and_old_results_go() {
    let sandbox = Sandbox::new(&[("a.js", "f();")]).extracted();
    let query = ["query", "unresolved_calls", "call_graph"];
    assert!(computed_once(&sandbox, &query).contains("a.js"));
    let count = sandbox.list(RESULTS).len();
    fs::rename(sandbox.path("a.js"), sandbox.path("b.js")).unwrap();
    let sandbox = sandbox.extracted();
    assert!(computed_once(&sandbox, &query).contains("b.js"));
    sandbox.write("b.js", "edited();");
    let sandbox = sandbox.extracted();
    assert!(computed_once(&sandbox, &query).contains("edited"));
    assert_eq!(sandbox.list(RESULTS).len(), count);
}

#[test]
fn a_file_that_only_linking_reads_is_noticed() {
    let files = [
        ("main.js", "require('./lib').go();"),
        ("lib/index.js", "exports.go = function go() {};"),
        ("lib/other.js", "exports.go = function go() {};"),
    ];
    let sandbox = Sandbox::new(&files).extracted();
    let target = || computed_once(&sandbox, &["query", "call_graph(_, _, _, _, file, 1, _)", "--format", "csv"]);
    assert_eq!(target(), "file\nlib/index.js\n");
    sandbox.write("lib/package.json", r#"{"main": "other.js"}"#);
    assert_eq!(target(), "file\nlib/other.js\n");
    sandbox.write("lib/package.json", r#"{"main": "index.js"}"#);
    assert_eq!(target(), "file\nlib/index.js\n");
}

#[test]
fn an_edit_of_a_properties_file_is_noticed() {
    let sandbox = Sandbox::sample();
    for value in ["first", "second"] {
        sandbox.write("app.properties", format!("key={value}\n"));
        sandbox.run(&["facts"]).exits(0);
        assert!(computed_once(&sandbox, &["query", "property"]).contains(value));
    }
}

#[test]
fn models_and_supplied_rows_are_noticed() {
    let sandbox = Sandbox::new(&[("flow.js", FLOW), ("mine.model", "language javascript\n")]).extracted();
    let rules = |sink: &str| {
        let source = "taint_source(\"mine\", call) :- call(call, _, \"input\", _).";
        let sink =
            format!("taint_sink(\"mine\", at, value) :- call(at, _, \"{sink}\", _), call_argument(at, 0, value).");
        sandbox.write("mine.dl", format!("{source}\n{sink}\n"));
    };
    let query =
        ["query", "taint_flows(_, _, _, _, line)", "--format", "csv", "--rules", "mine.dl", "--models", "mine.model"];
    rules("run");
    assert_eq!(computed_once(&sandbox, &query), "line\n3\n");
    rules("log");
    assert_eq!(computed_once(&sandbox, &query), "line\n4\n");
    sandbox.write("mine.model", "language javascript\nglobals\n  wrap: none\n");
    assert_eq!(computed_once(&sandbox, &query), "line\n");
}

#[test]
fn a_damaged_result_is_computed_again() {
    let sandbox = Sandbox::sample().extracted();
    let expected = computed_once(&sandbox, &["query", "calls"]);
    for name in sandbox.list(RESULTS) {
        let path = sandbox.path(&format!("{RESULTS}/{name}"));
        let mut bytes = fs::read(&path).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        fs::write(path, bytes).unwrap();
    }
    assert_eq!(computed_once(&sandbox, &["query", "calls"]), expected);
}

#[test]
fn a_database_that_takes_no_results_still_answers() {
    let sandbox = Sandbox::sample().extracted();
    // Permissions would not stop a test that runs as root.
    sandbox.write(RESULTS, "");
    sandbox.run(&["query", "call_graph"]).exits(0).quietly().prints("shop.App.twice");
}
