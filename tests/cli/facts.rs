//! `facts` and `ir`: totals, syntax errors and wrong usage.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn totals_count_what_the_source_shows() {
    let sandbox = Sandbox::sample();
    let expected = json!({
        "files": 2, "lines": 18, "functions": 4, "calls": 5, "extracted": 2, "cached": 0,
        "skipped": [], "unread": [], "syntax_errors": [], "unsupported": {}, "other_languages": {},
        "complete": true, "incomplete_reasons": [],
    });
    assert_eq!(sandbox.facts(&[]), expected);
    let text = sandbox.run(&["facts"]).exits(0).quietly().stdout;
    assert_eq!(
        text,
        "2 files, 18 lines, 4 functions, 5 calls\n0 extracted, 2 cached, 0 skipped\nNext: hornbeam query\n"
    );
}

#[test]
fn code_that_lowering_copies_counts_once_and_chained_calls_count_apart() {
    let source = "function f(a) { try { if (a) return 1; a.b().b()(); } finally { done(() => 1); } }\n";
    let report = Sandbox::new(&[("a.js", source)]).facts(&[]);
    assert_eq!([&report["functions"], &report["calls"]], [2, 4]);
}

#[test]
fn path_may_be_one_file_even_one_that_is_skipped_by_default() {
    let sandbox = Sandbox::sample();
    sandbox.write("node_modules/a.min.js", "f();\n");
    let report = sandbox.facts(&["node_modules/a.min.js"]);
    assert_eq!([&report["files"], &report["calls"]], [1, 1]);
}

#[test]
fn a_syntax_error_is_a_warning_unless_strict() {
    let sandbox = Sandbox::new(&[("a.js", "function before() {}\nlet x = = 1;\nfunction after() {}\n")]);
    let report = sandbox.run(&["facts", "--format", "json"]).exits(0).says("warning: a.js:2: syntax error").json();
    assert_eq!(report["syntax_errors"], json!([{"file": "a.js", "line": 2}]));
    assert_eq!(report["functions"], 2);
    sandbox.run(&["facts", "--strict"]).exits(3).says("incomplete: a.js:2: syntax error");
    sandbox.run(&["ir", "a.js"]).exits(0).says("a.js:2: syntax error");
    sandbox.run(&["ir", "a.js", "--strict"]).exits(3);
}

#[test]
fn ir_prints_instructions_or_blocks_and_needs_no_database() {
    let sandbox = Sandbox::sample();
    let instructions = sandbox.run(&["ir", "shop/App.java"]).exits(0).prints("twice").stdout;
    let blocks = sandbox.run(&["ir", "shop/App.java", "--cfg"]).exits(0).prints("twice").stdout;
    assert_ne!(instructions, blocks);
    assert!(!sandbox.path(".hornbeam").exists());
}

#[test]
fn unusable_paths_and_globs_say_what_to_do() {
    let sandbox = Sandbox::sample();
    sandbox.write("docs/notes.txt", "");
    sandbox.run(&["facts", "shpo"]).exits(2).says("shpo does not exist").says("did you mean `shop`?");
    sandbox.run(&["ir", "shop/Ap.java"]).exits(2).says("did you mean `shop/App.java`?");
    let languages = hornbeam_analysis::languages();
    assert!(languages.starts_with("Java, JavaScript, TypeScript") && languages.contains(" or "), "{languages}");
    sandbox.run(&["facts", "docs"]).exits(2).says(&format!("no {languages} source in docs"));
    sandbox.run(&["ir", "docs/notes.txt"]).exits(2).says(&format!("not a {languages} file"));
    sandbox.run(&["ir", "shop"]).exits(2).says(&format!("not a {languages} file"));
    sandbox.run(&["facts", "--exclude", "a[b"]).exits(2).says("`a[b` is not a valid glob");
    sandbox.run(&["facts", "--jobs", "0"]).exits(2).says("--jobs");
    sandbox.run(&["facts", "--db", "main.js"]).exits(2).says("cannot create the database folder main.js");
    assert!(!sandbox.path(".hornbeam").exists());
}

#[test]
fn timings_go_to_standard_error() {
    let run = Sandbox::sample().run(&["facts", "--timings", "--format", "json"]);
    assert_eq!(run.exits(0).says(" s  extract").says(" s  total").json()["files"], 2);
}
