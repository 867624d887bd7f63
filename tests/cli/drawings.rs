//! Slices and drawings as the commands print them.

use serde_json::json;

use crate::sandbox::Sandbox;

const CHAIN: &str = "function a() { b(); }\nfunction b() { c(); }\nfunction c() { d(); }\nfunction d() {}\n";

#[test]
fn a_neighbourhood_is_drawn_to_its_depth() {
    let sandbox = Sandbox::new(&[("m.js", CHAIN)]).extracted();
    let draw = |flags: &[&str]| sandbox.run(&[&["query", "call_graph", "--format", "mermaid"], flags].concat());
    assert_eq!(draw(&["--around", "a"]).exits(0).stdout, "flowchart LR\n  n0[\"m.a\"]\n  n1[\"m.b\"]\n  n0 --> n1\n");
    assert_eq!(draw(&["--around", "m.a", "--depth", "2"]).exits(0).stdout.matches("-->").count(), 2);
    draw(&["--around", "zebra"]).exits(2).says("no node of `call_graph` is called `zebra`");
}

#[test]
fn code_stays_text_in_a_drawing() {
    let sandbox =
        Sandbox::new(&[("m.js", "function f(a) {\n  if (a) g('\"]; <b>\u{1B}[2J');\n  h();\n}\n")]).extracted();
    for command in [&["query", "code_graph"][..], &["ir", "m.js", "--function", "f"]] {
        let dot = sandbox.run(&[command, &["--format", "dot"]].concat()).exits(0).prints("\\\"]; <b>").stdout;
        let mermaid = sandbox.run(&[command, &["--format", "mermaid"]].concat()).exits(0).prints("#60;b#62;").stdout;
        assert!(!dot.contains('\u{1B}') && !mermaid.contains('\u{1B}'));
    }
    sandbox.run(&["ir", "m.js", "--function", "nope"]).exits(2).says("no function called `nope`");
}

#[test]
fn a_slice_is_shown_as_source_or_as_json() {
    let sandbox = Sandbox::new(&[("src/m.py", "a = 1\nb = 2\n\nprint(a)\n")]).extracted();
    let text = sandbox.run(&["slice", "src/m.py:4"]).exits(0).quietly().stdout;
    assert_eq!(text, "src.m.<module>\n  src/m.py:1 | a = 1\n> src/m.py:4 | print(a)\n\n2 lines in 1 file\n");
    let forward = sandbox.run(&["slice", "src/m.py:2", "--forward", "--format", "json"]).exits(0).json();
    assert_eq!(
        forward["lines"],
        json!([{"file": "src/m.py", "line": 2, "function": "src.m.<module>", "code": "b = 2"}])
    );
    sandbox.run(&["slice", "m.py:4"]).exits(2).says("did you mean `src/m.py`?");
    sandbox.run(&["slice", "src/m.py:3"]).exits(2).says("src/m.py:3");
    sandbox.run(&["slice", "src/m.py"]).exits(2).says("FILE:LINE");
}
