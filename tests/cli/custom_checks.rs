//! Rule files that add to the built-in rules: findings, sources, sinks and sanitisers.

use crate::sandbox::{Run, Sandbox};

const APP: &str = "\
function secret() { return 'x'; }
function mask(text) { return text + ''; }
function send(text) {}
send(secret());
send(mask(secret()));
send('plain');
";

/// Sources, sinks and sanitisers that need the call graph.
const LEAK: &str = r#"
.decl runs(call: Node, name: symbol)
runs(call, name) :- calls(call, target, _), function(target, name, _, _, _).
taint_source("leak", call) :- runs(call, "secret").
taint_sanitizer("leak", call) :- runs(call, "mask").
taint_sink("leak", call, value) :- runs(call, "send"), call_argument(call, 0, value).
"#;

const FLOWS: [&str; 6] = ["query", "taint_flows", "--format", "csv", "--rules", "leak.dl"];

fn project(files: &[(&str, &str)]) -> Sandbox {
    Sandbox::new(&[&[("app.js", APP), ("leak.dl", LEAK)], files].concat()).extracted()
}

fn rows(run: Run) -> Vec<String> {
    run.exits(0).quietly().stdout.lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn rules_over_the_call_graph_feed_the_taint_analysis() {
    assert_eq!(rows(project(&[]).run(&FLOWS)), ["leak,app.js,4,app.js,4"]);
}

#[test]
fn one_file_feeds_the_taint_analysis_and_reads_its_results() {
    let rules = format!(
        "{LEAK}finding(\"sent\", sink, \"a secret is sent\") :- taint_reaches(\"leak\", _, sink).\n\
         .decl at(line: number)\n.output at\nat(line) :- finding(\"sent\", call, _), call_site(call, _, _, line).\n"
    );
    let sandbox = project(&[("mine.dl", &rules)]);
    assert_eq!(rows(sandbox.run(&["query", "mine.dl", "--format", "csv"])), ["4"]);
    assert_eq!(rows(sandbox.run(&["query", "mine.dl", "--format", "csv", "--rules", "./mine.dl"])), ["4"]);
    let findings =
        rows(sandbox.run(&["query", "finding(\"sent\", _, message)", "--format", "csv", "--rules", "mine.dl"]));
    assert_eq!(findings, ["a secret is sent"]);
}

#[test]
fn a_supplied_check_always_runs_and_needs_no_description() {
    let sandbox = project(&[("mine.dl", "finding(\"no-mask\", call, \"masked\") :- call(call, _, \"mask\", _).\n")]);
    let flags = ["check", "--rules", "mine.dl", "--rules", "leak.dl", "--select", "correctness", "--format", "json"];
    let report = sandbox.run(&flags).exits(1).json();
    let found = report["findings"].as_array().unwrap().iter();
    let found = found.map(|it| format!("{} {} {} {}", it["line"], it["rule"], it["severity"], it["cwe"]));
    assert_eq!(Vec::from_iter(found), [r#"4 "leak" "medium" null"#, r#"5 "no-mask" "medium" null"#]);
}

#[test]
fn files_have_their_own_names_and_see_each_others_rows_and_the_built_in_ones() {
    let copy = |from: &str, to: &str| {
        format!(
            ".decl runs(kind: symbol)\nruns(\"{to}\").\n\
             taint_source(kind, value) :- runs(kind), taint_source(\"{from}\", value).\n\
             taint_sink(kind, at, value) :- runs(kind), taint_sink(\"{from}\", at, value).\n"
        )
    };
    let sandbox = project(&[("a.dl", &copy("b", "a")), ("b.dl", &copy("custom-taint", "b"))]);
    let flags = ["--rules", "a.dl", "--rules", "b.dl", "--source", "secret", "--sink", "mask"];
    let kinds =
        rows(sandbox.run(&[&["query", "taint_flows(rule, _, _, _, 5)", "--format", "csv"], &flags[..]].concat()));
    assert_eq!(kinds, ["a", "b", "custom-taint"]);
}

#[test]
fn a_file_that_adds_one_fact_still_reads_the_built_in_rows() {
    let rules = "rule_description(\"mine\", \"low\", 0, \"Mine\").\n.decl known(rule: symbol)\n.output known\n\
                 known(rule) :- rule_description(rule, _, _, _).\n";
    let known = rows(project(&[("mine.dl", rules)]).run(&["query", "mine.dl", "--format", "csv"]));
    assert!(known.contains(&"mine".to_owned()) && known.contains(&"custom-taint".to_owned()), "{known:?}");
}

#[test]
fn a_cycle_through_the_built_in_rules_is_refused() {
    let sandbox = project(&[("loop.dl", "\ntaint_source(\"next\", sink) :- taint_reaches(\"leak\", _, sink).\n")]);
    let run = sandbox.run(&[&FLOWS[..], &["--rules", "loop.dl"]].concat()).exits(2).says("loop.dl:2:");
    run.says("`taint_source` depends on itself through the built-in rules: it is derived from `taint_reaches`");
}

#[test]
fn a_negation_in_a_cycle_of_files_is_refused() {
    let sandbox = project(&[
        ("a.dl", "finding(\"a\", call, \"\") :- call(call, _, _, _), !finding_step(_, call, _, _, _).\n"),
        ("b.dl", "finding_step(rule, at, 1, at, \"\") :- finding(rule, at, _).\n"),
    ]);
    let run = sandbox.run(&["query", "finding", "--rules", "b.dl", "--rules", "a.dl"]).exits(2).says("a.dl:1:");
    run.says("`finding` depends on itself through a negation or an aggregate");
}

#[test]
fn a_file_that_would_do_nothing_is_pointed_out() {
    let sandbox = project(&[("leak.dl", &LEAK.replace("runs(call, \"send\")", "call(call, _, \"sent\", _)"))]);
    sandbox.run(&FLOWS).exits(0).says("no row of `call` has \"sent\" as its name").says("did you mean \"send\"?");
    sandbox.write("leak.dl", ".decl finding(name: symbol)\nfinding(\"a\").\n");
    sandbox.run(&FLOWS).exits(2).says("hides the built-in `finding`").says("leak.dl adds nothing to the checks");
    sandbox.write("leak.dl", "has_body(function) :- function(function, _, _, _, _).\n");
    sandbox.run(&FLOWS).exits(2).says("`has_body` is built in").says("`taint_source`");
}

#[test]
fn a_kind_of_ones_own_that_reaches_nothing_is_no_misspelling() {
    let rules = format!("{LEAK}finding(\"sent\", sink, \"\") :- taint_reaches(\"leak\", _, sink).\n");
    let sandbox = project(&[("leak.dl", &rules), ("app.js", &APP.replace("send(secret());", ""))]);
    assert_eq!(rows(sandbox.run(&["query", "finding", "--format", "csv", "--rules", "leak.dl"])), [""; 0]);
}

#[test]
fn a_rule_that_runs_away_is_stopped() {
    let rules = ".decl n(x: number)\nn(0).\nn(x + 1) :- n(x).\ntaint_source(to_string(x), call) :- n(x), call(call, _, _, _).\n";
    let run = project(&[("leak.dl", rules)]).run(&[&FLOWS[..], &["--max-rows", "1000"]].concat());
    run.exits(3).says("`n` was still growing");
}
