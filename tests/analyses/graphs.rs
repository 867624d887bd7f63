//! The property graph, slices, liveness, effects and implicit flows, on one program in each language.

use std::collections::BTreeSet;
use std::fs;

use serde_json::Value;

use crate::project::{LANGUAGES, Project, hornbeam, samples, set};

/// A sample, whose lines are known by the comments at their ends.
struct Sample {
    project: Project,
    file: String,
    text: String,
}

fn for_each_sample(test: impl Fn(&Sample)) {
    for language in LANGUAGES {
        let path = fs::read_dir(samples("graphs").join(language)).unwrap().next().unwrap().unwrap().path();
        let (file, text) = (path.file_name().unwrap().to_str().unwrap().to_owned(), fs::read_to_string(&path).unwrap());
        println!("{language}");
        test(&Sample { project: Project::new(&[(&file, &text)]), file, text });
    }
}

impl Sample {
    fn tag(&self, line: usize) -> Option<String> {
        let text = self.text.lines().nth(line - 1)?;
        Some(text.rsplit_once("// ").or(text.rsplit_once("# "))?.1.to_owned())
    }

    fn line(&self, tag: &str) -> usize {
        (1..=self.text.lines().count()).find(|&line| self.tag(line).as_deref() == Some(tag)).unwrap()
    }

    /// The tags of the lines that a command lists under `key`.
    fn listed(&self, command: &[&str], key: &str) -> BTreeSet<String> {
        let output = hornbeam(self.project.folder.path(), &[command, &["--format", "json"]].concat());
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        let lines = report[key].as_array().unwrap().iter().map(|it| it["line"].as_u64().unwrap() as usize);
        lines.map(|line| self.tag(line).unwrap_or_default()).collect()
    }

    fn slice(&self, tag: &str, flags: &[&str]) -> BTreeSet<String> {
        let mut tags =
            self.listed(&[&["slice", &format!("{}:{}", self.file, self.line(tag))], flags].concat(), "lines");
        tags.remove("");
        tags
    }

    /// The tags of the lines in the column `line` of the answers to `what`.
    fn tags(&self, what: &str) -> BTreeSet<String> {
        self.project.query(what, &["line"]).iter().filter_map(|line| self.tag(line.parse().unwrap())).collect()
    }

    fn ask(&self, body: &str) -> BTreeSet<String> {
        let rules = format!(".decl asked(line: number)\n.output asked\nasked(line) :- {body}.");
        fs::write(self.project.folder.path().join("asked.dl"), rules).unwrap();
        self.tags("asked.dl")
    }
}

fn last_name(qualified: &str) -> &str {
    qualified.rsplit('.').next().unwrap()
}

#[test]
fn a_slice_leaves_out_the_other_caller_of_a_helper_and_a_thin_one_the_branch_and_the_container() {
    for_each_sample(|sample| {
        assert_eq!(sample.slice("sink", &[]), set(&["helper", "source", "container", "store", "branch", "sink"]));
        assert_eq!(sample.slice("store", &["--thin"]), set(&["helper", "source", "container", "store"]));
        assert!(!sample.slice("sink", &["--thin"]).contains("branch"));
        assert_eq!(sample.slice("source", &["--forward"]), set(&["source", "helper", "store", "sink"]));
        assert_eq!(sample.slice("branch", &["--forward"]), set(&["branch", "sink"]));
        assert_eq!(sample.slice("helper", &["--thin"]), set(&["helper", "source", "store", "unrelated"]));
    });
}

#[test]
fn edges_of_the_property_graph() {
    for_each_sample(|sample| {
        let from = |tag, edge| sample.tags(&format!("code_graph(_, _, {}, {edge:?}, _, line)", sample.line(tag)));
        assert_eq!(from("branch", "control flow"), set(&["sink", "after"]));
        assert_eq!(from("branch", "control dependence"), set(&["sink"]));
        assert_eq!(from("noise", "data dependence"), set(&["after"]));
        assert!(sample.slice("handler", &[]).contains("throws"));

        let branch = format!("node(branch, _, \"branch_if\"), entity_line(branch, _, {})", sample.line("branch"));
        let meeting = "immediate_post_dominator(branch, meeting), immediate_dominator(meeting, branch)";
        let next = "next_instruction(meeting, next), entity_line(next, _, line)";
        assert_eq!(sample.ask(&format!("{branch}, {meeting}, {next}")), set(&["after"]));
        let inside = "statement(outer, _, \"if\"), syntax_parent(call, outer), call(call, _, \"sink\", _)";
        assert_eq!(sample.ask(&format!("{inside}, entity_line(call, _, line)")), set(&["sink"]));
    });
}

#[test]
fn a_variable_is_live_from_its_assignment_to_its_last_use() {
    for_each_sample(|sample| {
        assert_eq!(sample.tags(r#"live_variables(_, _, line, "name")"#), set(&["noise", "container", "store"]));
    });
}

#[test]
fn only_what_no_entry_point_leads_to_is_unused() {
    for_each_sample(|sample| {
        let unused = sample.project.query("unused_functions", &["function"]);
        assert_eq!(Vec::from_iter(unused.iter().map(|name| last_name(name))), ["helped", "orphan"]);
    });
}

#[test]
fn effects_pass_to_callers_unless_they_are_caught_or_on_the_callers_own_object() {
    for_each_sample(|sample| {
        let rows = sample.project.query("function_effects", &["function", "effect", "subject"]);
        let of = |function: &str| {
            let rows = rows.iter().filter_map(|row| row.split_once(' ')).filter(|row| last_name(row.0) == function);
            let short = |effect: &str| match effect.rsplit_once(' ') {
                Some((effect, subject)) => format!("{effect} {}", last_name(subject)),
                None => effect.to_owned(),
            };
            BTreeSet::from_iter(rows.map(|(_, effect)| short(effect.trim())))
        };
        assert_eq!(of("twice"), set(&["pure"]));
        assert_eq!(of("rename"), set(&["writes field label"]));
        assert_eq!(of("absorb"), set(&["reads global calls", "writes global calls"]));
        assert_eq!(of("unrelated"), set(&["input or output console"]));
        assert!(of("run").contains("unknown call sink"));
        assert_eq!(of("relay").iter().filter(|effect| effect.starts_with("throws")).count(), 1);
    });
}

#[test]
fn implicit_flows_are_followed_only_on_request() {
    for_each_sample(|sample| {
        let check = ["check", "--source", "source", "--sink", "sink"];
        assert_eq!(sample.listed(&check, "findings"), set(&["sink"]));
        assert_eq!(
            sample.listed(&[&check[..], &["--implicit-flows"]].concat(), "findings"),
            set(&["sink", "implicit"])
        );
        assert_eq!(sample.listed(&check, "findings"), set(&["sink"]));
    });
}

#[test]
fn a_full_slice_has_what_changes_a_collection() {
    let project = Project::new(&[
        ("a.js", "function f(k) {\n const xs = [];\n if (k > 1)\n  xs.push(k);\n other();\n return xs.length;\n}\n"),
        ("a.py", "def f(k):\n xs = [1]\n if k > 1:\n  xs.remove(k)\n other()\n return len(xs)\n"),
    ]);
    for place in ["a.js:6", "a.py:6"] {
        let output = hornbeam(project.folder.path(), &["slice", place, "--format", "json"]);
        let report: Value = serde_json::from_slice(&output.stdout).unwrap();
        assert_eq!(Vec::from_iter(report["lines"].as_array().unwrap().iter().map(|it| &it["line"])), [1, 2, 3, 4, 6]);
    }
}

#[test]
fn libraries_change_their_arguments_and_python_catches_by_family() {
    let project = Project::new(&[
        ("A.java", "class A { static void sorts(java.util.List<String> all) { java.util.Collections.sort(all); } }"),
        ("a.py", "def takes():\n try: raise KeyError()\n except LookupError: pass\n"),
        ("b.py", "def misses():\n try: raise KeyError()\n except OSError: pass\n"),
    ]);
    let mut effects = project.query("function_effects", &["function", "effect"]);
    effects.retain(|row| !row.contains("<module>"));
    assert_eq!(effects, set(&["A.sorts writes field", "a.takes pure", "b.misses pure", "b.misses throws"]));
}
