//! What counts as introduced and as fixed.

use super::{BUG, NONE, SAFE, places};
use crate::sandbox::Sandbox;

#[track_caller]
fn assert_unchanged(sandbox: &Sandbox) {
    let report = sandbox.last_change(0);
    assert_eq!([places(&report["introduced"]), places(&report["fixed"])], [NONE, NONE]);
}

#[test]
fn a_commit_introduces_and_fixes_findings() {
    let sandbox = Sandbox::repository(&[("a.js", BUG), ("b.js", "f();\n"), ("old.js", "run(input(1));\n")]);
    sandbox.commit("Change", &[("a.js", SAFE), ("b.js", "f();\nrun(input());\n")]);
    let report = sandbox.last_change(1);
    assert_eq!([places(&report["introduced"]), places(&report["fixed"])], [["b.js:2"], ["a.js:3"]]);
    assert_eq!(report["complete"], true);
    sandbox.diff(&["HEAD~1..HEAD"]).exits(1).prints("Fixed: a.js:3").prints("1 finding introduced, 1 fixed.");
    sandbox.diff(&["HEAD~1", "HEAD", "--format", "html"]).exits(1).prints("Fixed: a.js:3");
    sandbox.diff(&["HEAD~1", "HEAD", "--fail-on", "critical"]).exits(0);
}

#[test]
fn without_a_head_the_working_tree_is_read_and_left_alone() {
    let sandbox = Sandbox::repository(&[("app/a.js", SAFE), ("other/b.js", SAFE)]);
    sandbox.write("app/a.js", BUG);
    sandbox.write("app/new.js", "run(input());\n");
    sandbox.write("other/b.js", BUG);
    let state = || (sandbox.git(&["status", "--porcelain"]), std::fs::read(sandbox.path(".git/index")).unwrap());
    let (status, index) = state();
    let report = sandbox.diff(&["HEAD", "--path", "app", "--format", "json"]).exits(1).json();
    assert_eq!(places(&report["introduced"]), ["a.js:3", "new.js:1"]);
    sandbox.diff(&["HEAD", "HEAD"]).exits(0);
    assert_eq!(std::fs::read(sandbox.path(".git/index")).unwrap(), index);
    assert_eq!(state().0, status);
}

#[test]
fn a_project_may_be_new_or_gone() {
    let sandbox = Sandbox::repository(&[("README", "")]);
    sandbox.commit("Add", &[("app/a.js", BUG)]);
    assert_eq!(places(&sandbox.last_change(1)["introduced"]), ["app/a.js:3"]);
    sandbox.git(&["rm", "-r", "app"]);
    sandbox.diff(&["HEAD", "--path", "app"]).exits(0).prints("1 fixed");
}

#[test]
fn moving_reformatting_and_renaming_introduce_nothing() {
    let sandbox = Sandbox::repository(&[("a.js", BUG), ("b.js", "f();\n")]);
    let edits = [
        format!("// A comment.\n\n{BUG}"),
        "function handle() { const name = input(); run(name) }\n".to_owned(),
        "function handle()\n{\n  const name =\n    input();\n  run(\n    name,\n  );\n}\n".to_owned(),
        BUG.replace("handle", "serve"),
    ];
    for text in &edits {
        sandbox.commit("Edit", &[("a.js", text)]);
        assert_unchanged(&sandbox);
    }
    sandbox.git(&["mv", "a.js", "c.js"]);
    sandbox.commit("Rename the file and the function", &[("c.js", BUG)]);
    assert_unchanged(&sandbox);
    sandbox.commit("Move the function", &[("c.js", "f();\n"), ("b.js", BUG)]);
    assert_unchanged(&sandbox);
}

#[test]
fn splitting_or_joining_sinks_introduces_nothing() {
    let joined = "const a = input(1), b = input(2);\nrun(a); run(b); run(a + b);\n";
    let sandbox = Sandbox::repository(&[("a.js", joined)]);
    for text in [&joined.replace("; ", ";\n").replace(", ", ",\n"), joined] {
        sandbox.commit("Format", &[("a.js", text)]);
        assert_unchanged(&sandbox);
    }
}

#[test]
fn a_source_is_known_by_its_own_code_also_where_its_kind_of_taint_is_not_named_as_the_rule() {
    let app = "const app = require('express')();\nconst User = require('mongoose').model('User');\n\
               app.post('/', req => {\n  const {name} = req.body;\n  User.findOne({name});\n});\n";
    let sandbox = Sandbox::repository(&[("app.js", app)]);
    sandbox.run(&["check"]).exits(1).prints("nosql-injection");
    sandbox.write("app.js", app.replace("= req", "=\n    req"));
    sandbox.run(&["diff", "HEAD"]).exits(0).prints("No findings introduced, 0 fixed.");
}

#[test]
fn the_copy_of_an_old_bug_is_introduced() {
    let sandbox = Sandbox::repository(&[("b.js", BUG)]);
    sandbox.commit("Copy the file", &[("a.js", BUG)]);
    assert_eq!(places(&sandbox.last_change(1)["introduced"]), ["a.js:3"]);
    sandbox.commit("Copy the line", &[("b.js", &BUG.replace("input();\n", "input();\n  run( name );\n"))]);
    assert_eq!(places(&sandbox.last_change(1)["introduced"]), ["b.js:3"]);
}

#[test]
fn a_new_source_into_an_old_sink_starts_the_trace_and_anchors_sarif() {
    let sink = "exports.go = function go(text) {\n  run(text + input());\n};\n";
    let sandbox = Sandbox::repository(&[("sink.js", sink), ("use.js", "const {go} = require('./sink');\n")]);
    sandbox.commit("Call it", &[("use.js", "const {go} = require('./sink');\nconst far = input();\ngo(far);\n")]);
    let report = sandbox.last_change(1);
    let finding = &report["introduced"][0];
    assert_eq!([places(&report["introduced"]), places(&finding["new_sources"])], [["sink.js:2"], ["use.js:2"]]);
    assert_eq!(places(&finding["trace"])[0], "use.js:2");
    let sarif = sandbox.diff(&["HEAD~1", "HEAD", "--format", "sarif"]).exits(1).json();
    let location = &sarif["runs"][0]["results"][0]["locations"][0]["physicalLocation"];
    assert_eq!((&location["artifactLocation"]["uri"], &location["region"]["startLine"]), (&"use.js".into(), &2.into()));
    // The sink is still reached.
    let undone = sandbox.diff(&["HEAD", "HEAD~1", "--format", "json"]).exits(0).json();
    assert_eq!(places(&undone["fixed"]), NONE);
}

#[test]
fn an_edit_between_an_untouched_source_and_sink_counts() {
    let sandbox = Sandbox::repository(&[
        ("a.js", "const {clean} = require('./clean');\nrun(input(1));\nrun(clean(input(2)));\n"),
        ("clean.js", "exports.clean = text => 'safe';\n"),
    ]);
    sandbox.commit("Weaken", &[("clean.js", "exports.clean = text => text;\n")]);
    assert_eq!(places(&sandbox.last_change(1)["introduced"]), ["a.js:3"]);
    sandbox.diff(&["HEAD", "HEAD~1"]).exits(0).prints("Fixed: a.js:3").prints("1 fixed");
}

#[test]
fn an_incomplete_run_fixes_nothing() {
    let sandbox = Sandbox::repository(&[("a.js", BUG), ("b.js", "f();\n")]);
    sandbox.commit("Garble", &[("a.js", &format!("/*\0{}*/{BUG}", "\u{1}".repeat(40)))]);
    let report = sandbox.last_change(3);
    assert_eq!((places(&report["fixed"]).len(), &report["complete"]), (0, &false.into()));
}

#[test]
fn a_query_shows_new_rows_and_not_shifted_ones() {
    let functions = "function f() {}\nfunction g() {}\nfunction h() {}\n";
    let sandbox = Sandbox::repository(&[("a.js", &format!("{functions}f();\ng();\n"))]);
    sandbox.commit("Call another", &[("a.js", &format!("\n\n{functions}h();\nf( );\n"))]);
    sandbox.write("mine.dl", ".output call_graph\n");
    for what in ["call_graph", "mine.dl"] {
        let report = sandbox.run(&["diff", "HEAD~1", "HEAD", "--query", what, "--format", "json"]).exits(0).json();
        let rows = &report["relations"]["call_graph"];
        assert_eq!([places(&rows["added"]), places(&rows["removed"])], [["a.js:6"], ["a.js:5"]]);
    }
    sandbox.run(&["diff", "HEAD~1", "--query", "call_graph"]).exits(0).prints("call_graph: 1 row added");
    sandbox.run(&["diff", "HEAD~1", "--query", "call_graf"]).exits(2).says("`call_graph`");
}
