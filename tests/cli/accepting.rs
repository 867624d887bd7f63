//! Ignore comments and baselines.

use serde_json::{Value, json};

use crate::sandbox::{Run, Sandbox};

fn check(sandbox: &Sandbox, flags: &[&str]) -> Run {
    sandbox.run(&[&["check", "--source", "input", "--sink", "run", "--format", "json"], flags].concat())
}

fn lines(run: &Run, key: &str) -> Vec<u64> {
    run.json()[key].as_array().unwrap().iter().map(|finding| finding["line"].as_u64().unwrap()).collect()
}

/// In each sample, `IGNORE` is the directive, `quiet` marks a suppressed sink and `loud` a reported one.
const COMMENTED: [(&str, &str); 3] = [
    (
        "a.tsx",
        "\
run(input(), quiet); // IGNORE
run(input(), loud);
// IGNORE
// more on why
const result: string = shell
  .run(input(), quiet);
run(quiet,
  input(),
); /* IGNORE */
run(input(), loud, '// IGNORE');
const text = `
// IGNORE
${run(input(), loud)}`;
/**
 * IGNORE
 */
run(input(), quiet, () => {
  run(input(), loud);
});
run(input(), loud, () => {
  run(input(), quiet); // IGNORE
});
const page = <p>
  {/* IGNORE */}
  {run(input(), quiet)}
  // IGNORE
  {run(input(), loud)}
</p>;
",
    ),
    (
        "a.py",
        "\
def f():
    # IGNORE
    if (ready and
            run(input(), quiet)):
        run(input(), loud)
    run(input(), quiet)  # noqa # IGNORE
    '''
    # IGNORE
    '''
    run(input(), loud)
    run(quiet,
        input(),  # IGNORE
        1)
",
    ),
    (
        "A.java",
        "\
class A {
  void f() {
    // IGNORE
    String s =
        run(input(), quiet);
    /* IGNORE */ run(input(), quiet);
    run(input(), loud, \"/* IGNORE */\");
  }
}
",
    ),
];

#[test]
fn a_comment_covers_its_statement_and_a_string_covers_nothing() {
    for (file, text) in COMMENTED {
        let sandbox = Sandbox::new(&[(file, &text.replace("IGNORE", "hornbeam: ignore custom-taint it is ours"))]);
        let run = check(&sandbox, &[]).exits(1).quietly();
        let marked = |word| Vec::from_iter((1..).zip(text.lines()).filter(|it| it.1.contains(word)).map(|it| it.0));
        assert_eq!([lines(&run, "suppressed"), lines(&run, "findings")], [marked("quiet"), marked("loud")], "{file}");
        let report = run.json();
        assert!(report["suppressed"].as_array().unwrap().iter().all(|it| it["suppression"]["reason"] == "it is ours"));
    }
}

#[test]
fn a_comment_without_effect_gets_a_warning() {
    let sandbox = Sandbox::new(&[
        ("a.js", "run(input()); // hornbeam: ignore custom-tiant why\nrun(input()); // hornbeam: ignore\n"),
        ("b.py", "# hornbeam: ignore custom-taint, other-rule why\nrun('safe')\n"),
    ]);
    let run = check(&sandbox, &[])
        .exits(1)
        .says("a.js:1: the ignore comment names the unknown rule `custom-tiant`; did you mean `custom-taint`?")
        .says("a.js:2: this comment has no effect")
        .says("b.py:1: stale ignore comment: `custom-taint`")
        .says("b.py:1: the ignore comment names the unknown rule `other-rule`");
    assert_eq!(lines(&run, "findings"), [1, 2]);
    assert!(!sandbox.run(&["check"]).stderr.contains("stale"));
}

const OLD: &str = "function go(x) { run(x); }\nfunction first() { go(input()); }\nfunction f() { run(input()); }\n";

fn with_baseline() -> Sandbox {
    let sandbox = Sandbox::new(&[("a.js", OLD)]);
    check(&sandbox, &["--write-baseline", "base.json"]).exits(0).says("accepted 2 findings in base.json");
    sandbox
}

#[test]
fn a_baseline_survives_moved_and_reformatted_code() {
    let sandbox = with_baseline();
    let moved: Vec<_> = OLD.lines().rev().collect();
    sandbox.write("a.js", moved.join("\n\n").replace("{ ", "{\n  ").replace("(input())", "(\n    input(),\n  )"));
    let run = check(&sandbox, &["--baseline", "base.json"]).exits(0).quietly();
    assert_eq!(run.json()["suppressed"][1]["suppression"], json!({"kind": "baseline"}));
    check(&sandbox, &["--write-baseline", "again.json"]).exits(0);
    assert_eq!(sandbox.read("again.json"), sandbox.read("base.json"));
}

#[test]
fn a_new_source_or_a_second_copy_is_reported() {
    let sandbox = with_baseline();
    sandbox.write("a.js", format!("{OLD}function second() {{ go(input()); }}\n"));
    let run = check(&sandbox, &["--baseline", "base.json"]).exits(1);
    assert_eq!(lines(&run, "findings"), [1]);
    assert_eq!(run.json()["findings"][0]["new_sources"], json!([{"file": "a.js", "line": 4}]));

    sandbox.write("a.js", OLD.replace("run(input());", "run(input());\nrun(input());"));
    assert_eq!(lines(&check(&sandbox, &["--baseline", "base.json"]).exits(1), "findings"), [4]);
    sandbox.write("a.js", OLD.replace("run(input());", ""));
    check(&sandbox, &["--baseline", "base.json"]).exits(0).says("the baseline has 1 pair that this run did not find");
}

#[test]
fn a_baseline_is_read_however_it_is_saved_or_refused_with_its_line() {
    let sandbox = with_baseline();
    let clean = sandbox.read("base.json");
    let with = |text: &str| {
        sandbox.write("base.json", text);
        check(&sandbox, &["--baseline", "base.json"])
    };
    let reformatted = format!("\u{FEFF}{:#}", serde_json::from_str::<Value>(&clean).unwrap()).replace('\n', "\r\n");
    with(&reformatted).exits(0).quietly();
    with(&clean.replace(": 1,", ": 2,")).exits(2).says("it has version 2");
    with(&clean.replacen("\"rule\"", "\"rul\"", 1)).exits(2).says("base.json:4: ").says("`rul`");
    with(&clean.replacen("[\n", "[\n<<<<<<< HEAD\n", 1)).exits(2).says("base.json:4: ").says("merge conflict");
    with("").exits(2).says("base.json:1: cannot use this baseline");
    check(&sandbox, &["--baseline", "bass.json"]).exits(2).says("did you mean `base.json`?");
}
