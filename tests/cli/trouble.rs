//! Files that are broken or far larger than real code: no crash and no hang, and the rest is analysed.

use serde_json::Value;

use crate::sandbox::Sandbox;

/// Each language's file, with the start and the end of a function that taints `v`.
const FUNCTIONS: [(&str, &str, &str); 4] = [
    ("A.java", "class A { void f(C c) {\n String v = input();\n", "}}\n"),
    ("a.js", "function f(c) {\n let v = input();\n", "}\n"),
    ("a.ts", "function f(c: C) {\n let v: string = input();\n", "}\n"),
    ("a.py", "def f(c):\n v = input()\n", ""),
];

/// The report on `text` beside a sound file, within two minutes of CPU time and 4 GB.
#[track_caller]
fn capped_report(name: &str, text: &str) -> Value {
    let sandbox = Sandbox::new(&[(name, text), ("sound.js", "run(input());\n")]);
    let check = "hornbeam check --jobs 1 --select all --source input --sink run --format json";
    let report = sandbox.shell(&format!("ulimit -t 120; ulimit -d 4000000; {check}")).exits(1).json();
    assert!(has_flow(&report, "sound.js"), "{name}");
    report
}

fn has_flow(report: &Value, file: &str) -> bool {
    report["findings"].as_array().unwrap().iter().any(|it| it["file"] == file && it["rule"] == "custom-taint")
}

#[track_caller]
fn assert_analysed(body: impl Fn(&str) -> String) {
    for (name, start, end) in FUNCTIONS {
        let report = capped_report(name, &format!("{start}{} run(v);\n{end}", body(name)));
        assert!(has_flow(&report, name), "{name}: {}", report["incomplete_reasons"]);
    }
}

#[test]
fn a_concatenation_of_50_000_terms_is_analysed() {
    assert_analysed(|_| format!(" v = v{};\n", " + c.a".repeat(50_000)));
}

#[test]
fn a_function_of_20_000_lines_is_analysed() {
    assert_analysed(|name| {
        let colon = if name.ends_with(".py") { ":" } else { "" };
        (0..20_000).map(|line| format!(" if (c.k{line}){colon} v = v + g(c);\n")).collect()
    });
}

#[test]
fn both_sides_of_a_merge_conflict_are_analysed() {
    assert_analysed(|_| "<<<<<<< HEAD\n g(v);\n||||||| base\n=======\n v = v + c;\n>>>>>>> topic\n".into());
}

#[test]
fn a_half_written_file_is_analysed_as_far_as_it_goes() {
    for (name, start, end) in FUNCTIONS {
        let whole = format!("{start} run(v);\n{end}");
        assert!(has_flow(&capped_report(name, &format!("{whole}{}", &start[..start.len() - 3])), name), "{name}");
    }
}

#[test]
fn a_file_with_10_000_nested_brackets_is_analysed_or_skipped_by_name() {
    for (name, start, end) in FUNCTIONS {
        let report =
            capped_report(name, &format!("{start} run({}v{});\n{end}", "g( ".repeat(10_000), ")".repeat(10_000)));
        let reason = format!("{name}: extraction failed: line ");
        let is_skipped = report["incomplete_reasons"][0].as_str().is_some_and(|said| said.starts_with(&reason));
        assert!(is_skipped != has_flow(&report, name), "{name}: {report}");
    }
}

#[test]
fn an_endless_chain_in_typescript_is_skipped_by_name() {
    for link in ["a = ", "a => ", "! "] {
        let report = capped_report("a.ts", &format!("x = {}1;\n", link.repeat(300_000)));
        assert!(report["incomplete_reasons"][0].as_str().unwrap().starts_with("a.ts: extraction failed"), "{report}");
    }
}

#[test]
fn a_chain_of_comparisons_in_typescript_takes_no_quadratic_time() {
    capped_report("a.ts", &format!("x = {}1;\n", "a < ".repeat(20_000)));
}

#[test]
fn a_huge_generated_table_is_analysed() {
    assert_analysed(|_| (0..40_000).map(|row| format!(" put({row}, \"the text of row {row}\");\n")).collect());
}
