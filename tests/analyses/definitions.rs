//! Reaching definitions and dependencies between variables.

use crate::project::{Project, set};

/// The same statements as the body of `run(p)` in each language, starting on line 2.
fn in_each_language(statements: &str) -> [Project; 2] {
    let java = format!(
        "class App {{ static int square(int n) {{ return n * n; }} static void use(int n) {{}} void run(boolean p) {{\n{} }} }}",
        statements.replace("let ", "int ")
    );
    let javascript =
        format!("function square(n) {{ return n * n; }} function use(n) {{}} function run(p) {{\n{statements} }}");
    [Project::new(&[("App.java", &java)]), Project::new(&[("app.js", &javascript)])]
}

#[test]
fn dependencies_follow_the_expressions() {
    let statements = "let a=1; let b=2; let c=a+b; let d=a*b; let e=c+d; let f=e-a; let g=square(c); let h=g+f;
        let total=h+e+b;";
    for project in in_each_language(statements) {
        let direct = [
            "c a", "c b", "d a", "d b", "e c", "e d", "f e", "f a", "g c", "h g", "h f", "total h", "total e",
            "total b",
        ];
        assert_eq!(project.query("depends_on", &["variable", "dependency"]), set(&direct));
        let closure = project.query("depends_on_transitively", &["variable", "dependency"]);
        let of_total: Vec<_> = closure.iter().filter_map(|row| row.strip_prefix("total ")).collect();
        assert_eq!(of_total, ["a", "b", "c", "d", "e", "f", "g", "h"]);
    }
}

#[test]
fn dependencies_look_through_conditional_expressions() {
    for project in in_each_language("let a=1; let b=2; let c = p ? a : b + 1;") {
        assert_eq!(project.query("depends_on", &["variable", "dependency"]), set(&["c a", "c b"]));
    }
}

fn definitions_of_x(project: &Project) -> Vec<String> {
    let rows = project.query("reaching_definitions", &["variable", "use_line", "def_line"]);
    rows.iter().filter_map(|row| row.strip_prefix("x ")).map(str::to_owned).collect()
}

#[test]
fn a_use_after_a_branch_has_two_definitions() {
    for project in in_each_language("let x; let y;\nx=10;\nif (p)\nx=20;\nelse y=30;\nuse(x);") {
        assert_eq!(definitions_of_x(&project), ["7 3", "7 5"]);
    }
}

#[test]
fn definitions_go_round_nested_loops() {
    for project in in_each_language("let x=0;\nwhile (p) {\nwhile (p) use(x);\nx=1;\nx=2; }\nuse(x);") {
        assert_eq!(definitions_of_x(&project), ["4 2", "4 6", "7 2", "7 6"]);
    }
}

#[test]
fn a_finally_block_sees_definitions_that_an_exception_leaves() {
    for project in in_each_language("let x=0;\ntry { use(1);\nx=1;\n} finally { use(x); }\nuse(x);") {
        assert_eq!(definitions_of_x(&project), ["5 2", "5 4", "6 4"]);
    }
}

#[test]
fn a_closure_shares_its_definitions() {
    let project = Project::new(&[("app.js", "function run() {\nlet x = 0;\nlater(() => { x = 1; });\nreturn x; }")]);
    assert_eq!(definitions_of_x(&project), ["4 2", "4 3"]);
}

#[test]
fn a_script_need_not_declare_its_variables() {
    let project = Project::new(&[("app.js", "a=1; b=2; c=a+b;\nx=10;\nif (p) x=20; else y=30;\nuse(x);")]);
    assert_eq!(project.query("depends_on", &["variable", "dependency"]), set(&["c a", "c b"]));
    assert_eq!(definitions_of_x(&project), ["4 2", "4 3"]);
}
