//! The work of `check` grows in step with the program. It is counted in tuples and derivations, not in seconds.

use crate::project::{Project, hornbeam};
use serde_json::Value;
use std::collections::BTreeMap;

const SMALL: usize = 20;
const TIMES: usize = 4;
/// A linear rule does `TIMES` as much on the larger program, and a quadratic one the square of that.
const MOST_GROWTH: usize = TIMES * 3 / 2;
/// Spares rules that do next to nothing on the smaller program.
const SLACK: usize = 200;

/// A program made of like parts, each with one flow from a request to a sink. `@` stands for a part's number, and `^`
/// for that of the part before it.
struct Sample {
    /// The name and text of a file that is one part.
    module: (&'static str, &'static str),
    /// The name and the start of a file, a part that stands in its only function, and its end.
    function: (&'static str, [&'static str; 3]),
}

const JAVA: Sample = Sample {
    module: (
        "Part@.java",
        r#"import java.util.*;
        import javax.servlet.http.*;
        public class Part@ extends HttpServlet {
            interface Step { String apply(String text); }
            static class Box { String item; String get() { return item; } }
            static String label(int depth) { return depth > 0 ? Part^.label(depth - 1) : "part@"; }
            protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {
                Box box = new Box();
                box.item = request.getParameter(label(3));
                List<Box> boxes = new ArrayList<>();
                boxes.add(box);
                Map<String, String> texts = new HashMap<>();
                Step step = text -> text.trim();
                for (Box each : boxes) texts.put("key", step.apply(each.get()));
                Runtime.getRuntime().exec(new StringBuilder("ls ").append(texts.get("key")).toString());
            }
        }"#,
    ),
    function: (
        "Whole.java",
        [
            "import java.util.*;
            import javax.servlet.http.*;
            public class Whole extends HttpServlet {
                protected void doGet(HttpServletRequest request, HttpServletResponse response) throws Exception {",
            r#"String text@ = request.getParameter("name@");
            if (text@.isEmpty()) text@ = "none";
            List<String> items@ = new ArrayList<>();
            items@.add(text@);
            for (String item : items@) Runtime.getRuntime().exec("ls " + item);"#,
            "}}",
        ],
    ),
};

const JAVASCRIPT: Sample = Sample {
    module: (
        "part@.js",
        r#"const { exec } = require("child_process");
        const router = require("express").Router();
        const earlier = require("./part^");
        class Box { constructor(item) { this.item = item; } open() { return this.item; } }
        exports.label = (depth) => (depth > 0 ? earlier.label(depth - 1) : "part@");
        router.get("/part@", async (request, response) => {
            const boxes = [new Box(request.query.name)];
            const { texts } = await Promise.resolve({ texts: boxes.map((box) => box.open().trim()) });
            exec(`ls ${texts.join(exports.label(3))}`);
        });"#,
    ),
    function: (
        "whole.js",
        [
            r#"const { exec } = require("child_process");
            require("express")().get("/", (request, response) => {"#,
            r#"let text@ = request.query.name@;
            if (text@.length === 0) text@ = "none";
            const items@ = [{ text: text@ }];
            items@.forEach((item) => exec("ls " + item.text));"#,
            "});",
        ],
    ),
};

const TYPESCRIPT: Sample = Sample {
    module: (
        "part@.ts",
        r#"import { exec } from "child_process";
        import { Request, Response, Router } from "express";
        import * as earlier from "./part^";
        interface Source<T> { open(): T }
        class Box<T> implements Source<T> { constructor(private item: T) {} open(): T { return this.item; } }
        export function label(depth: number): string { return depth > 0 ? earlier.label(depth - 1) : "part@"; }
        Router().get("/part@", (request: Request, response: Response) => {
            const sources = new Map<string, Source<string>>();
            sources.set("key", new Box(request.query.name as string));
            exec(label(3) + sources.get("key")!.open());
        });"#,
    ),
    function: ("whole.ts", JAVASCRIPT.function.1),
};

const PYTHON: Sample = Sample {
    module: (
        "part@.py",
        r#"
import os
import part^
from flask import Blueprint, request
routes = Blueprint("part@", __name__)
class Box:
    def __init__(self, item): self.item = item
    def unwrap(self): return self.item
def label(depth): return part^.label(depth - 1) if depth else "part@"
def apply(step, *values): return [step(value) for value in values]
def handle():
    texts = {"key": apply(lambda box: box.unwrap().strip(), Box(request.args["name"]))}
    os.system(f"ls {label(3)} {texts['key'][0]}")
routes.add_url_rule("/part@", view_func=handle)"#,
    ),
    function: (
        "whole.py",
        [
            "import os\nfrom flask import request\ndef handle():",
            r#"
    text@ = request.args["name@"]
    if len(text@) == 0: text@ = "none"
    items@ = [{"text": text@}]
    for item in items@: os.system("ls " + item["text"])"#,
            "",
        ],
    ),
};

fn part(template: &str, number: usize) -> String {
    template.replace('@', &number.to_string()).replace('^', &number.saturating_sub(1).to_string())
}

/// The new tuples and the derivations of each rule.
fn profile(files: &[(String, String)], flows: usize) -> BTreeMap<String, [usize; 2]> {
    let project = Project::new(&Vec::from_iter(files.iter().map(|(name, text)| (name.as_str(), text.as_str()))));
    let output = hornbeam(project.folder.path(), &["check", "--profile", "--format", "json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["complete"], true);
    assert_eq!(report["findings"].as_array().unwrap().len(), flows);
    let counts = |line: &str| {
        let words = Vec::from_iter(line.split_whitespace());
        let [_seconds, tuples, derivations, rule @ ..] = words.as_slice() else { return None };
        Some((rule.join(" "), [tuples.parse().ok()?, derivations.parse().ok()?]))
    };
    let rules = BTreeMap::from_iter(String::from_utf8(output.stderr).unwrap().lines().filter_map(counts));
    assert!(rules.values().any(|&[tuples, _]| tuples >= flows), "the profile has no counts");
    rules
}

/// The rules whose work grows faster than the program.
fn outgrowing(shape: &str, program: impl Fn(usize) -> Vec<(String, String)>) -> Vec<String> {
    let [small, large] = [SMALL, SMALL * TIMES].map(|parts| profile(&program(parts), parts));
    let outgrows = |(rule, after): (String, [usize; 2])| {
        let before = small.get(&rule).copied().unwrap_or_default();
        let is_steep = before.iter().zip(after).any(|(before, after)| after > before * MOST_GROWTH + SLACK);
        is_steep.then(|| format!("{shape}: {rule}: tuples and derivations went from {before:?} to {after:?}"))
    };
    large.into_iter().filter_map(outgrows).collect()
}

fn assert_linear(Sample { module: (name, text), function: (file, [start, middle, end]) }: Sample) {
    let many_files = |parts| Vec::from_iter((0..parts).map(|number| (part(name, number), part(text, number))));
    let one_function = |parts| {
        let body = String::from_iter((0..parts).map(|number| part(middle, number) + "\n"));
        vec![(file.to_owned(), format!("{start}\n{body}{end}\n"))]
    };
    let steep = [outgrowing("many files", many_files), outgrowing("one function", one_function)].concat();
    assert!(steep.is_empty(), "for {TIMES} times the code:\n{}", steep.join("\n"));
}

#[test]
fn java_costs_grow_linearly() {
    assert_linear(JAVA);
}

#[test]
fn javascript_costs_grow_linearly() {
    assert_linear(JAVASCRIPT);
}

#[test]
fn typescript_costs_grow_linearly() {
    assert_linear(TYPESCRIPT);
}

#[test]
fn python_costs_grow_linearly() {
    assert_linear(PYTHON);
}

/// Each part has one flow. The first halves of all parts come before their second halves.
fn assert_halves_linear(shape: &str, [start, first, second, end]: [&str; 4]) {
    let program = |parts| {
        let body = |half| String::from_iter((0..parts).map(|number| part(half, number) + "\n"));
        let imports = r#"const { exec } = require("child_process"), app = require("express")();"#;
        vec![("app.js".to_owned(), format!("{imports}\n{start}\n{}{}{end}\n", body(first), body(second)))]
    };
    let steep = outgrowing(shape, program);
    assert!(steep.is_empty(), "for {TIMES} times the code:\n{}", steep.join("\n"));
}

#[test]
fn middleware_between_routes_costs_grow_linearly() {
    let route = "app.get('/r@', (req, res) => exec(req.query.x));";
    for step in ["app.use((q, s, next) => next());", "app.use(validate@);", "app.use('/r@', validate@);"] {
        assert_halves_linear(step, ["", &format!("{step}\n{route}"), "", ""]);
    }
}

#[test]
fn guards_in_one_function_cost_in_step_with_their_number() {
    let [start, end] = ["app.get('/', (req, res) => { const x = req.query.x;", "});"];
    let guard = r"const v@ = req.query.p@; if (/\W/.test(v@)) return;";
    let uses = "exec(v@);\nexec(req.body.p@);";
    assert_halves_linear("each before its use", [start, &format!("{guard} if (more) log(); {uses}"), "", end]);
    assert_halves_linear("all before the uses", [start, guard, uses, end]);
    assert_halves_linear("of one value", [start, "if (x === 'a@') exec(x);\nexec(req.body.p@);", "", end]);
    let [looping, skip] = [format!("{start} while (more) {{ try {{"), guard.replace("return", "continue")];
    assert_halves_linear("in a loop", [&looping, &skip, uses, "} catch { log(); } } });"]);
}
