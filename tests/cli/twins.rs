//! Equal code in two routes or functions is two findings, to `diff` and to a baseline.

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const OPENING: &str = "const cp = require('child_process');\nconst app = require('express')();\n";
const BUG: &str = "cp.exec(req.query.x);";
const FINE: &str = "res.end();";

/// Three lines, with `body` on the second.
fn route(path: &str, body: &str) -> String {
    format!("app.get('{path}', (req, res) => {{\n  {body}\n}});\n")
}

fn function(name: &str, body: &str) -> String {
    format!("function {name}(req, res) {{\n  {body}\n}}\n")
}

fn app(parts: &[String]) -> String {
    OPENING.to_owned() + &parts.concat()
}

fn lines(list: &Value) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|finding| finding["line"].as_u64().unwrap()).collect()
}

/// The lines that `diff` calls introduced, and those that it calls fixed.
fn change(before: &[(&str, &str)], after: &[(&str, &str)], flags: &[&str]) -> [Vec<u64>; 2] {
    let sandbox = Sandbox::repository(before);
    sandbox.commit("Change", after);
    let report = sandbox.run(&[&["diff", "HEAD~1", "HEAD", "--format", "json"], flags].concat()).json();
    [lines(&report["introduced"]), lines(&report["fixed"])]
}

fn edit(before: &[String], after: &[String]) -> [Vec<u64>; 2] {
    change(&[("a.js", &app(before))], &[("a.js", &app(after))], &[])
}

fn accepting(parts: &[String]) -> Sandbox {
    let sandbox = Sandbox::new(&[("a.js", &app(parts))]);
    sandbox.run(&["check", "--write-baseline", "base.json"]).exits(0);
    sandbox
}

fn unaccepted(sandbox: &Sandbox, parts: &[String]) -> Vec<u64> {
    sandbox.write("a.js", app(parts));
    lines(&sandbox.run(&["check", "--baseline", "base.json", "--format", "json"]).json()["findings"])
}

#[test]
fn a_bug_that_moves_to_another_route_is_new() {
    let before = [route("/admin", BUG), route("/open", FINE)];
    let sandbox = accepting(&before);
    let middleware = format!("app.use((req, res) => {{\n  {BUG}\n}});\n");
    let moves = [
        (vec![route("/admin", FINE), route("/open", BUG)], 7),
        (vec![route("/admin", FINE), route("/new", BUG)], 7),
        (vec![route("/open", BUG)], 4),
        (vec![route("/admin", BUG).replace("get", "post")], 4),
        (vec![middleware], 4),
        (vec![route("/admin", FINE), function("run", BUG), "app.get('/open', run);\n".into()], 7),
    ];
    for (after, line) in moves {
        assert_eq!(edit(&before, &after), [[line], [4]], "{after:?}");
        assert_eq!(unaccepted(&sandbox, &after), [line], "{after:?}");
    }
}

#[test]
fn of_two_twins_the_one_in_the_new_route_is_reported() {
    let (old, new) = (route("/admin", BUG), route("/open", BUG));
    let before = [old.clone()];
    let sandbox = accepting(&before);
    for (after, line) in [([new.clone(), old.clone()], 4), ([old, new], 7)] {
        assert_eq!(edit(&before, &after), [vec![line], vec![]]);
        assert_eq!(unaccepted(&sandbox, &after), [line]);
    }
    let run = sandbox.run(&["check", "--baseline", "base.json", "--format", "json"]);
    assert_eq!(run.json()["findings"][0]["routes"], json!(["GET /open"]));
    sandbox.run(&["check", "--baseline", "base.json"]).prints("serves GET /open");
}

#[test]
fn a_handler_that_gains_a_route_is_new_and_one_that_loses_one_is_not() {
    let handler = format!("const cp = require('child_process');\nexports.run = {};\n", function("run", BUG));
    let routes = |paths: &[&str]| {
        let routes = paths.iter().map(|path| format!("app.get('{path}', require('./handler').run);\n"));
        app(&Vec::from_iter(routes))
    };
    let (one, two) = (routes(&["/admin"]), routes(&["/admin", "/open"]));
    let from =
        |before: &str, after: &str| change(&[("handler.js", &handler), ("a.js", before)], &[("a.js", after)], &[]);
    assert_eq!(from(&one, &two), [vec![3], vec![]]);
    assert_eq!(from(&two, &one), [[0; 0]; 2]);
    assert_eq!(from(&one, &routes(&[]))[0], [0; 0]);

    let registered = |paths: &[&str]| {
        let routes = paths.iter().map(|path| format!("app.get('{path}', run);\n"));
        Vec::from_iter([function("run", BUG)].into_iter().chain(routes))
    };
    let sandbox = accepting(&registered(&["/a", "/b"]));
    assert_eq!(unaccepted(&sandbox, &registered(&["/b"])), [0; 0]);
    assert_eq!(unaccepted(&sandbox, &registered(&["/b", "/c"])), [4]);
}

#[test]
fn a_faulty_helper_that_another_route_comes_to_call_is_new() {
    let call = "helper(req, res);";
    let before = [function("helper", BUG), route("/admin", call), route("/open", FINE)];
    let moved = [function("helper", BUG), route("/admin", FINE), route("/open", call)];
    assert_eq!(edit(&before, &moved), [[4], [4]]);
    assert_eq!(unaccepted(&accepting(&before), &moved), [4]);

    let deeper = [function("inner", BUG), function("helper", "inner(req, res);"), route("/admin", call)];
    assert_eq!(edit(&before, &deeper), [[0; 0]; 2]);
    // Its source alone does not expose another route's sink.
    let getter = [function("name", "return req.query.x;"), route("/admin", "cp.exec(name(req));")];
    assert_eq!(edit(&getter, &[getter.concat(), route("/open", "name(req);")]), [[0; 0]; 2]);
}

#[test]
fn rearranging_one_route_introduces_nothing() {
    let inline = [route("/admin", BUG), route("/open", FINE)];
    let others = [
        vec![route("/open", FINE), route("/admin", BUG)],
        vec![function("admin", BUG), "app.get('/admin', admin);\n".into()],
        vec![function("helper", BUG), route("/admin", "helper(req, res);")],
    ];
    for other in others {
        assert_eq!(edit(&inline, &other), [[0; 0]; 2], "{other:?}");
        assert_eq!(edit(&other, &inline), [[0; 0]; 2], "{other:?}");
    }
    let moved = [("a.js", OPENING), ("b.js", &app(&inline[..1]))];
    assert_eq!(change(&[("a.js", &app(&inline)), ("b.js", OPENING)], &moved, &[]), [[0; 0]; 2]);
    let shared = [function("helper", BUG), route("/admin", "helper(req, res);"), route("/open", "helper(req, res);")];
    assert_eq!(edit(&inline, &shared)[0], [4]);
}

#[test]
fn a_bug_that_moves_to_another_function_is_new_unless_its_own_calls_that_one() {
    let question = ["--source", "input", "--sink", "run"];
    let python =
        |admin: &str, other: &str, body: &str| format!("def admin():\n    {admin}\ndef {other}():\n    {body}\n");
    let before = python("run(input())", "public", "pass");
    let after = |text: &str| change(&[("a.py", &before)], &[("a.py", text)], &question);
    assert_eq!(after(&python("pass", "public", "run(input())")), [[4], [2]]);
    assert_eq!(after(&python("pass  # see fresh", "fresh", "run(input())")), [[4], [2]]);
    assert_eq!(after(&python("fresh()", "fresh", "run(input())")), [[0; 0]; 2]);

    let java = |class: &str, body: &str| format!("class {class} {{\n  void serve() {{ {body} }}\n}}\n");
    let classes = |admin, open| [("Admin.java", java("Admin", admin)), ("Open.java", java("Open", open))];
    let (before, after) = (classes("run(input());", ""), classes("", "run(input());"));
    let [before, after] =
        [&before, &after].map(|files| Vec::from_iter(files.iter().map(|(path, text)| (*path, &**text))));
    assert_eq!(change(&before, &after, &question), [[2], [2]]);
}

#[test]
fn routes_tell_twins_apart_in_flask_and_spring() {
    let flask = "import os\nfrom flask import Flask, request\napp = Flask(__name__)\n@app.route('/admin')\n\
                 def view():\n    os.system(request.args['x'])\n";
    let spring = "import org.springframework.web.bind.annotation.*;\n@RestController @RequestMapping(\"/admin\")\n\
                  class A {\n  @GetMapping(\"/run\")\n  void run(@RequestParam String x) throws Exception {\n\
                  Runtime.getRuntime().exec(x);\n  }\n}\n";
    for (file, text) in [("a.py", flask), ("A.java", spring)] {
        assert_eq!(change(&[(file, text)], &[(file, &text.replace("/admin", "/open"))], &[]), [[6], [6]], "{file}");
    }
}

/// The first release wrote this baseline and gave these fingerprints.
#[test]
fn a_baseline_without_routes_and_the_fingerprints_still_match() {
    let twins = [route("/admin", BUG), route("/open", BUG)];
    let entry = r#"{"file":"a.js","scope":"","rule":"command-injection","code":"9c74e505c20f299e",
        "source":{"file":"a.js","scope":"","code":"40da208d9591b19b"}}"#;
    let baseline = format!(r#"{{"hornbeam_baseline": 1, "accepted": [{entry}, {entry}]}}"#);
    let sandbox = Sandbox::new(&[("base.json", &baseline)]);
    assert_eq!(unaccepted(&sandbox, &twins), [0; 0]);
    let report = sandbox.run(&["check", "--format", "json"]).exits(1).json();
    assert_eq!([0, 1].map(|index| &report["findings"][index]["fingerprint"]), ["81e5182316929f08", "c47888d47eb14a43"]);
    assert_eq!(unaccepted(&sandbox, &[twins.concat(), route("/third", BUG)]), [10]);
}
