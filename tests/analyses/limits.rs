//! Large and explosive programs: precision is given up openly, and flows are kept.

use crate::project::{Project, findings, hornbeam, set};
use serde_json::Value;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|index| line(index) + "\n").collect()
}

const EACH: &str = "function each(items, visit) { for (const item of items) visit(item); }
    each([source()], (item) => sink(item));\n";

#[test]
fn a_small_program_has_no_hubs() {
    let project = Project::new(&[("app.js", &(EACH.to_owned() + &lines(50, |_| "each([], () => {});".into())))]);
    assert!(project.query("precision_limit", &["name"]).is_empty());
}

#[test]
fn a_hub_is_reported_and_its_callbacks_still_get_their_data() {
    let project = Project::new(&[("app.js", &(EACH.to_owned() + &lines(2000, |_| "each([], () => {});".into())))]);
    let limits = project.query("precision_limit", &["limit", "line", "name"]);
    assert_eq!(limits, set(&["hub parameter 1 items", "hub parameter 1 visit"]));
    let found = findings(project.folder.path(), ".");
    assert_eq!(found.iter().map(|finding| &finding["line"]).collect::<Vec<_>>(), [2]);
}

#[test]
fn a_wrapper_with_many_callers_does_not_mix_what_it_wraps() {
    let wrapper = "function timed(run) { return (...all) => run(...all); }\nexports.run = () => wrapped7();\n";
    let uses = lines(3200, |index| format!("const wrapped{index} = timed(function inner{index}() {{}});"));
    let project = Project::new(&[("app.js", &(wrapper.to_owned() + &uses))]);
    assert_eq!(project.callees(2), set(&["app.inner7"]));
}

#[test]
fn taint_that_outgrows_its_budget_says_so_and_keeps_the_flow() {
    let wrappers = lines(40, |index| format!("if (more()) value = {{ field{index}: value }};"));
    let project =
        Project::new(&[("app.js", &format!("let value = source();\nwhile (more()) {{\n{wrappers}}}\nsink(value);"))]);
    let output =
        hornbeam(project.folder.path(), &["check", "--source", "source", "--sink", "sink", "--format", "json"]);
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(report["findings"][0]["line"], 44);
    assert_eq!(report["complete"], false);
    assert_eq!(report["incomplete_reasons"][0], "to stay within its budget, taint was followed only two fields deep");
    let recalled =
        hornbeam(project.folder.path(), &["check", "--source", "source", "--sink", "sink", "--format", "json"]);
    assert_eq!(serde_json::from_slice::<Value>(&recalled.stdout).unwrap(), report);
    assert_eq!(String::from_utf8(recalled.stderr), String::from_utf8(output.stderr));
}

#[test]
fn dense_taint_is_followed_three_fields_deep_and_says_where_it_stopped() {
    let nested = "function three() { sink({ a: { b: { c: source() } } }.a.b.c); }
        function four() { sink({ a: { b: { a: { b: source() } } } }.a.b.a.b); }\n";
    let wrappers = lines(40, |index| format!("if (more()) value = {{ field{index}: value }};"));
    let explosive = format!("function wrap(value) {{ while (more()) {{\n{wrappers}}} return value; }}\n");
    let bulk =
        lines(600, |index| format!("function f{index}(x) {{ {} sink(x); }} f{index}(source());", "x += y;".repeat(99)));
    let project =
        Project::new(&[("app.js", &format!("{nested}sink(wrap(source()));\n{explosive}")), ("bulk.js", &bulk)]);
    let found = findings(project.folder.path(), ".");
    let in_app = found.iter().filter(|finding| finding["file"] == "app.js");
    assert_eq!(in_app.map(|finding| &finding["line"]).collect::<Vec<_>>(), [1, 3]);

    let output = hornbeam(project.folder.path(), &["query", "taint_too_deep", "--source=source", "--sink=sink"]);
    let [listed, said] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(listed.lines().any(|line| line.split_whitespace().eq(["app.js", "2"])), "{listed}");
    assert!(said.contains("`query taint_too_deep` lists them"), "{said}");

    assert_eq!(findings(Project::new(&[("app.js", nested)]).folder.path(), ".").len(), 2);
}
