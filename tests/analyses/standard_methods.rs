//! Programs that are generated from the built-in models: taint passes each method of text and collections, and the
//! project's own methods are followed whatever their names.

use crate::project::{Project, hornbeam, samples};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

/// A file in which each sink has a line of its own, with what the line is about and whether taint gets there.
#[derive(Default)]
struct Program {
    lines: Vec<String>,
    sinks: BTreeMap<u64, (String, bool)>,
}

impl Program {
    fn write(&mut self, text: &str) {
        self.lines.extend(text.lines().map(str::to_owned));
    }

    fn sink(&mut self, line: &str, about: &str, is_tainted: bool) {
        self.write(line);
        self.sinks.insert(self.lines.len() as u64, (format!("{about}: {}", line.trim()), is_tainted));
    }

    fn assert_flows(&self, file: &str, models: &str) {
        let project = Project::new(&[(file, &self.lines.join("\n")), ("probe.model", models)]);
        let arguments = ["check", "--models", "probe.model", "--select", "probe", "--format", "json"];
        let report: Value = serde_json::from_slice(&hornbeam(project.folder.path(), &arguments).stdout).unwrap();
        assert_eq!(report["complete"], true);
        let found = BTreeSet::from_iter(report["findings"].as_array().unwrap().iter().map(|it| it["line"].as_u64()));
        let wrong = self.sinks.iter().filter(|&(&line, (_, is_tainted))| found.contains(&Some(line)) != *is_tainted);
        let wrong = Vec::from_iter(wrong.map(|(_, (about, is_tainted))| {
            format!("{} {about}", if *is_tainted { "missed" } else { "wrongly reported" })
        }));
        assert!(wrong.is_empty(), "{} of {} sinks:\n{}", wrong.len(), self.sinks.len(), wrong.join("\n"));
    }
}

struct Language {
    name: &'static str,
    file: &'static str,
    /// The source, and a sink for each form of path.
    models: &'static str,
    /// What stands before and after all functions.
    frame: [&'static str; 2],
    /// The start of the function `#`, which has the tainted `x`, and its end.
    function: [&'static str; 2],
    /// What stands before and after a statement.
    statement: [&'static str; 2],
    /// Statements that hand the text `r` to each form of sink.
    sinks: &'static [&'static str],
}

const JAVASCRIPT: Language = Language {
    name: "javascript",
    file: "app.js",
    models: r#"language javascript
        check probe low 20 "A probe"
        module probe
          source: source remote Return
          whole: sink probe Argument[0]
          itself: sink probe Argument[0].Itself
          field: sink probe Argument[0].Field[text].Itself
          item: sink probe Argument[0].Item.Itself
          key: sink probe Argument[0].Key
          result: sink probe Argument[0].Return.Itself
          assigned: sink probe Assigned.Itself"#,
    frame: [r#"const probe = require("probe");"#, ""],
    function: ["async function use#(unknown) { const x = probe.source(); let r;", "}"],
    statement: ["", ";"],
    sinks: &[
        "probe.whole(r)",
        "probe.itself(r)",
        "probe.itself(`a${r}`)",
        "probe.itself(...[r])",
        "probe.field({ text: r })",
        "probe.item([r])",
        "probe.key({ [r]: 1 })",
        "probe.result(() => r)",
        "probe.assigned = r",
    ],
};

const PYTHON: Language = Language {
    name: "python",
    file: "app.py",
    models: r#"language python
        check probe low 20 "A probe"
        module probe
          source: source remote Return
          whole: sink probe Argument[0]
          itself: sink probe Argument[0, text].Itself
          field: sink probe Argument[0].Field[text].Itself
          item: sink probe Argument[0].Item.Itself
          key: sink probe Argument[0].Key
          result: sink probe Argument[0].Return.Itself
          assigned: sink probe Assigned.Itself"#,
    frame: [
        "import base64, binascii, bisect, codecs, collections, configparser, copy, heapq, html, io, json, probe\n\
        import random, re, shlex, string, textwrap, types, unicodedata, urllib.parse, weakref, library",
        "",
    ],
    function: ["def use#(unknown):\n    x = probe.source()", ""],
    statement: ["    ", ""],
    sinks: &[
        "probe.whole(r)",
        "probe.itself(r)",
        "probe.itself(f'a{r}')",
        "probe.itself(text=r)",
        "probe.itself(*[r])",
        "probe.field({'text': r})",
        "probe.item([r])",
        "probe.key({r: 1})",
        "probe.result(lambda: r)",
        "probe.assigned = r",
    ],
};

const JAVA: Language = Language {
    name: "java",
    file: "App.java",
    models: r#"language java
        check probe low 20 "A probe"
        package probe
        type Probe
          String source(): source remote Return
          whole: sink probe Argument[0]
          itself: sink probe Argument[0].Itself
          item: sink probe Argument[0].Item.Itself
          key: sink probe Argument[0].Key
          result: sink probe Argument[0].Return.Itself"#,
    frame: [
        "import java.io.*; import java.util.*; import java.util.regex.*; import java.util.stream.*;
        import probe.Probe; class App {",
        "}",
    ],
    function: ["void use#() throws Exception { String x = Probe.source(), r; String[] seen = new String[1];", "}"],
    statement: ["", ";"],
    sinks: &[
        "Probe.whole(r)",
        "Probe.itself(r)",
        "Probe.itself(\"a\" + r)",
        "Probe.item(new String[] {r})",
        "Probe.key(Map.of(r, 1))",
        "Probe.result(() -> r)",
    ],
};

impl Language {
    fn statement(&self, code: &str) -> String {
        self.statement.join(code)
    }

    fn start_function(&self, program: &mut Program) {
        program.write(&self.function[0].replace('#', &program.lines.len().to_string()));
    }

    /// The rows of a relation about models: the model's identifier, and the value of `column`.
    fn models(&self, relation: &str, column: &str) -> Vec<(String, String)> {
        let rows = Project::new(&[(self.file, "")]).query(relation, &["model", column]);
        let rows = rows.iter().filter(|row| row.starts_with(&format!("{}:", self.name)));
        rows.filter_map(|row| row.split_once(' ')).map(|(model, value)| (model.into(), value.into())).collect()
    }

    /// The methods of text and collections whose models move any data.
    fn moving_methods(&self) -> BTreeSet<String> {
        let operations = [("model_operation", "to"), ("model_keyed_load", "to"), ("model_keyed_store", "from")];
        let moving = operations.iter().flat_map(|(relation, column)| self.models(relation, column));
        let moving = BTreeSet::from_iter(moving.map(|(model, _)| model));
        let mut declared = self.models("declared_at", "origin");
        declared.retain(|(model, origin)| {
            moving.contains(model) && (origin.contains("/text.model:") || origin.contains("/collections.model:"))
        });
        let name = |model: &str| model.split('/').next().unwrap().rsplit([':', '.']).next().unwrap().to_owned();
        declared.iter().map(|(model, _)| name(model)).collect()
    }
}

fn assert_methods_pass_taint(language: &Language) {
    let table = std::fs::read_to_string(samples("methods").join(format!("{}.txt", language.name))).unwrap();
    let (mut program, mut untested) = (Program::default(), language.moving_methods());
    assert!(untested.len() > 100, "{untested:?}");
    program.write(language.frame[0]);
    for line in table.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let harmless = line.split_once(" =/> ");
        let (names, template) = harmless.or(line.split_once(" => ")).unwrap();
        for name in names.split(' ') {
            untested.remove(name);
            let code = template.replace('@', name);
            language.start_function(&mut program);
            program.write(&language.statement(&code));
            for sink in language.sinks {
                program.sink(&language.statement(sink), &code, harmless.is_none());
            }
            program.write(language.function[1]);
        }
    }
    program.write(language.frame[1]);
    assert!(untested.is_empty(), "tests/methods/{}.txt lacks {untested:?}", language.name);
    program.assert_flows(language.file, language.models);
}

#[test]
fn javascript_methods_pass_taint_to_every_form_of_sink() {
    assert_methods_pass_taint(&JAVASCRIPT);
}

#[test]
fn python_methods_pass_taint_to_every_form_of_sink() {
    assert_methods_pass_taint(&PYTHON);
}

#[test]
fn java_methods_pass_taint_to_every_form_of_sink() {
    assert_methods_pass_taint(&JAVA);
}

/// Each line of a shape is a declaration or, after `>`, a statement. `@` is the name, and `#` keeps the shapes apart.
/// A sink is a call with `whole` in it, and taint must get there unless its line starts with `>!`.
fn assert_own_methods_run(language: &Language, names: BTreeSet<String>, shapes: &[&str]) {
    assert!(names.len() > 100, "{names:?}");
    let mut program = Program::default();
    program.write(language.frame[0]);
    for (name, shape) in names.iter().flat_map(|name| shapes.iter().map(move |shape| (name, shape))) {
        let shape = shape.replace('@', name).replace('#', &program.lines.len().to_string());
        let about = shape.replace('\n', " ");
        for line in shape.lines() {
            let statement = line.strip_prefix('>').map(|code| language.statement(code.trim_start_matches(['!', ' '])));
            if statement.is_some() {
                language.start_function(&mut program);
            }
            match statement.as_deref().unwrap_or(line) {
                code if code.contains("whole") && code.contains('(') => {
                    program.sink(code, &about, !line.starts_with(">!"))
                }
                code => program.write(code),
            }
            if statement.is_some() {
                program.write(language.function[1]);
            }
        }
    }
    program.write(language.frame[1]);
    program.assert_flows(language.file, language.models);
}

fn method_names(language: &Language) -> BTreeSet<String> {
    language.models("model_method", "name").into_iter().map(|(_, name)| name).collect()
}

#[test]
fn javascript_projects_may_use_any_standard_name() {
    let shapes = [
        "class A# { @(a) { probe.whole(a); } }\n> new A#().@(x)",
        "class A# { static @(a, b) { probe.whole(b); } }\n> A#.@(...[1, x])",
        "class A# { @() { return probe.source(); } }\n> probe.whole(new A#().@())",
        "const a# = { @(a, b) { return 'a'; } };\n>! a#.text = x; probe.whole(a#.@(x, x))",
        "const a# = { @: (visit) => visit(probe.source()) };\n> a#.@((a) => probe.whole(a))",
        "const a# = { @: require('library').make() };\n> probe.whole(a#.@(x))",
        "const whole# = { @: probe.itself };\n> whole#.@(x)",
    ];
    assert_own_methods_run(&JAVASCRIPT, method_names(&JAVASCRIPT), &shapes);
}

#[test]
fn python_projects_may_use_any_standard_name() {
    let shapes = [
        "class A#:\n  def @(self, a): probe.whole(a)\n> A#().@(x)",
        "class A#:\n  def @(self, a, b): probe.whole(b)\n> A#().@(1, b=x)",
        "class A#:\n  def @(self, **all): probe.whole(all['b'])\n> A#().@(**{'b': x})",
        "class A#:\n  def @(self, a, b): probe.whole(b)\n> A#.@(A#(), *[1, x])",
        "class A#:\n  def @(self): return probe.source()\n> probe.whole(A#().@())",
        "class A#:\n  def @(self, *all): return 'a'\n>! a = A#(); a.@(x); probe.whole([a, a.@(x, x)])",
        "class A#:\n  def __init__(self): self.@ = library.make()\n> probe.whole(A#().@(x))",
        "class A#:\n  def __getattr__(self, name): return lambda a: probe.whole(a)\n> A#().@(x)",
    ];
    assert_own_methods_run(&PYTHON, method_names(&PYTHON), &shapes);
}

#[test]
fn java_projects_may_use_any_standard_name() {
    let shapes = [
        "static class A# { void @(String a) { Probe.whole(a); } }\n> new A#().@(x)",
        "static class A# extends ArrayList<String> { void @(String a) { Probe.whole(a); } }\n> new A#().@(x)",
        "static class A# extends HashMap<String, String> { String @(String a, String b) { return \"a\"; } }
>! Probe.whole(new A#().@(x, x))",
    ];
    let mut names = JAVA.moving_methods();
    names.remove("<init>");
    assert_own_methods_run(&JAVA, names, &shapes);
}
