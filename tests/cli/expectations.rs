//! `test`: the findings in sample code against its `expect:` comments.

use crate::sandbox::{Run, Sandbox};

const RULES: &str = r#"
finding("no-old", call, "old is gone") :- call(call, _, "old", _).
finding("no-slow", call, "slow is slow") :- call(call, _, "slow", _).
"#;

fn test(sample: &str) -> Run {
    Sandbox::new(&[("samples/a.js", sample), ("samples/rules/mine.dl", RULES)]).run(&["test", "samples"])
}

#[test]
fn expectations_stand_on_the_line_or_above_it_in_each_language() {
    let sandbox = Sandbox::new(&[
        ("mine.dl", RULES),
        ("a.js", "old(slow()); // expect: no-old, no-slow\nfine(); /* expect: clean */\nx = '// expect: no-old';\n"),
        ("b.py", "# expect: no-old (a remark)\n# expect: no-slow\nold(slow())\nfine()  # expect: clean\n"),
        ("C.java", "class C {\n  void m() {\n    // expect: no-old\n    old();\n  }\n}\n"),
        ("d.tsx", "const d = <p>\n  {/* expect: no-slow */}\n  {slow()}\n</p>;\n"),
    ]);
    assert_eq!(sandbox.run(&["test", "."]).exits(0).quietly().stdout, "ok: 8 expectations met\n");
    assert_eq!(sandbox.list("."), ["C.java", "a.js", "b.py", "d.tsx", "mine.dl"]);
}

#[test]
fn a_missing_or_unexpected_finding_fails_and_says_where() {
    let run = test("fine(); // expect: no-old\nold(); // expect: clean\nslow();\nold(); // expect: no-old\n").exits(1);
    let report = "\
samples/a.js:1: missing no-old
samples/a.js:2: unexpected no-old: old is gone
samples/a.js:3: unexpected no-slow: slow is slow
failed: 1 missing and 2 unexpected, with 3 expectations
";
    assert_eq!(run.stdout, report);
}

#[test]
fn a_test_that_could_not_fail_as_meant_is_an_error() {
    test("old();\n").exits(2).says("no `expect:` comment");
    test("slow();\nold(); // expect: no-odl\n")
        .exits(2)
        .says("a.js:2: there is no rule called `no-odl`")
        .says("no-old");
    test("old(); // expect:\n").exits(2).says("a.js:1: `expect:` needs the name of a rule");
    test("// expect: clean\n\nfine();\n").exits(2).says("a.js:1: no code follows");
    test("old(); // expect: clean, no-old\n").exits(2).says("a.js:1: one line is expected to be `clean` and");
}

#[test]
fn included_files_and_queries_are_not_run_on_their_own() {
    let sandbox = Sandbox::new(&[
        ("a.js", "old(); // expect: no-old\n"),
        ("mine.dl", ".decl banned(name: symbol)\nbanned(\"old\").\n.include \"part.dl\"\n"),
        ("part.dl", "finding(\"no-old\", call, name) :- banned(name), call(call, _, name, _).\n"),
        ("query.dl", ".output calls\n"),
    ]);
    sandbox.run(&["test"]).exits(0).says("query.dl adds nothing to the checks");
    sandbox.write("broken.dl", "finding(1).");
    sandbox.run(&["test"]).exits(2).says("broken.dl:1:");
}

#[test]
fn flags_and_the_models_among_the_samples_apply() {
    let sandbox = Sandbox::new(&[
        ("samples/a.js", "run(input()); // expect: custom-taint\nrun(wrap(input())); // expect: clean\nold(slow());\n"),
        ("samples/wrap.model", "language javascript\nglobals\n  wrap: none\n"),
        ("mine.dl", RULES),
    ]);
    let flags = ["test", "samples", "--source", "input", "--sink", "run", "--rules", "mine.dl", "--ignore", "no-slow"];
    sandbox.run(&flags).exits(1).prints("a.js:3: unexpected no-old").prints("0 missing and 1 unexpected");
}
