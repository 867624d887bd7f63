//! Large and explosive programs: precision is given up openly, and flows are kept.

use crate::project::{Project, findings, hornbeam, set};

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
fn fields_that_combine_in_every_order_are_widened_and_keep_their_flows() {
    let wrappers = lines(40, |index| format!("if (more()) value = {{ field{index}: value }};"));
    let sinks = "sink(value);\nsink(value.field1.field2.field3.field4.field5.field6.field7);";
    let source = format!(
        "let value = {{ start: source() }};\nwhile (more()) {{\n{wrappers}}}\n{sinks}\nsink(value.field1.field2.other);"
    );
    let project = Project::new(&[("app.js", &source)]);
    let found = findings(project.folder.path(), ".");
    let found = Vec::from_iter(found.iter().map(|it| format!("{} {}", it["line"], it["confidence"])));
    assert_eq!(found, [r#"44 "likely""#, r#"45 "possible""#]);

    let output = hornbeam(project.folder.path(), &["query", "taint_too_deep", "--source=source", "--sink=sink"]);
    let listed = String::from_utf8(output.stdout).unwrap();
    assert!(listed.lines().any(|line| line.split_whitespace().eq(["app.js", "4"])), "{listed}");
}

#[test]
fn a_deep_flow_beside_dense_taint_is_likely() {
    let nested = "function three() { sink({ a: { b: { c: source() } } }.a.b.c); }
        function four() { sink({ a: { b: { a: { b: source() } } } }.a.b.a.b); }\n";
    let wrappers = lines(40, |index| format!("if (more()) value = {{ field{index}: value }};"));
    let explosive = format!("function wrap(value) {{ while (more()) {{\n{wrappers}}} return value; }}\n");
    let bulk =
        lines(600, |index| format!("function f{index}(x) {{ {} sink(x); }} f{index}(source());", "x += y;".repeat(99)));
    let project =
        Project::new(&[("app.js", &format!("{nested}sink(wrap(source()));\n{explosive}")), ("bulk.js", &bulk)]);
    let found = findings(project.folder.path(), ".");
    let in_app = found.iter().filter(|finding| finding["file"] == "app.js" && finding["confidence"] == "likely");
    assert_eq!(in_app.map(|finding| &finding["line"]).collect::<Vec<_>>(), [1, 2, 3]);
}
