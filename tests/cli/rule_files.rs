//! `query` with a rule file, and the examples of rule files.

use crate::sandbox::{Run, Sandbox};

const CALLEES: &str = "\
.decl callee(caller: symbol, name: symbol)
.output callee
callee(caller, name) :- call(_, function, name, _), function(function, _, caller, _, \"shop/App.java\").
";

fn query(sandbox: &Sandbox, rules: &str, flags: &[&str]) -> Run {
    sandbox.write("rules/mine.dl", rules);
    sandbox.run(&[&["query", "rules/mine.dl"], flags].concat())
}

#[test]
fn public_relations_need_no_declaration() {
    let sandbox = Sandbox::sample().extracted();
    query(&sandbox, CALLEES, &["--format", "csv"])
        .exits(0)
        .quietly()
        .prints("shop.App.main,println\nshop.App.main,twice\n");
    query(&sandbox, CALLEES, &["--format", "dot"]).exits(0).prints("digraph").prints("twice");
    query(&sandbox, CALLEES, &["--timings"]).exits(0).says("rows  callee  rules/mine.dl:1");
}

#[test]
fn several_outputs_go_to_a_folder_and_entities_print_as_keys() {
    let sandbox = Sandbox::sample().extracted();
    let rules = format!("{CALLEES}.output calls\n");
    query(&sandbox, &rules, &["--format", "csv"]).exits(2).says("--out DIR");
    query(&sandbox, &rules, &["--format", "csv", "--out", "out"]).exits(0);
    assert_eq!(sandbox.list("out"), ["callee.csv", "calls.csv"]);
    assert_eq!(sandbox.read("out/calls.csv"), sandbox.run(&["query", "calls", "--format", "csv"]).stdout);
}

#[test]
fn own_declarations_win_and_built_in_relations_are_closed() {
    let sandbox = Sandbox::sample().extracted();
    let rules = ".type File <: number\n.decl calls(file: symbol, own: File)\n.output calls\n\
                 calls(as(file, symbol), 7) :- source_file(file, \"java\").\n";
    assert_eq!(query(&sandbox, rules, &["--format", "csv"]).exits(0).stdout, "file,own\nshop/App.java,7\n");
    let rules = ".output primitive\nprimitive(node) :- node(node, _, _).\n";
    query(&sandbox, rules, &[]).exits(2).says("`primitive` is built in").says("mine.dl:2:");
}

#[test]
fn an_input_is_a_csv_file_beside_the_rules() {
    let sandbox = Sandbox::sample().extracted();
    let rules = ".decl owner(file: File, team: symbol)\n.input owner\n.decl team(team: symbol)\n.output team\n\
                 team(team) :- owner(file, team), source_file(file, _).\n";
    for header in ["", "\u{feff}File,Team\r\n"] {
        sandbox.write("rules/owner.csv", format!("{header}main.js,\"web, \"\"new\"\"\"\n\ngone.js,old\n"));
        assert_eq!(
            query(&sandbox, rules, &["--format", "json"]).exits(0).json(),
            serde_json::json!([{"team": "web, \"new\""}])
        );
    }
    sandbox.write("rules/owner.csv", "a,b\nc,\"d\n");
    query(&sandbox, rules, &[]).exits(2).says("owner.csv:2: a quotation mark is never closed");
}

#[test]
fn what_would_give_an_empty_answer_is_pointed_out() {
    let sandbox = Sandbox::sample().extracted();
    query(&sandbox, &CALLEES.replace(".output callee", ""), &[]).exits(2).says("has no `.output`");
    let misspelt = query(&sandbox, &CALLEES.replace("App.java", "Ap.java"), &[]).exits(0).says("mine.dl:3:");
    misspelt.says("no row of `function` has \"shop/Ap.java\" as its file").says("did you mean \"shop/App.java\"?");
    query(&sandbox, ".decl calls(x: number)\n.output calls\n", &[]).exits(0).says("`calls` is empty");
    sandbox.run(&["query", "rules/mine.dl", "calls"]).exits(2).says("alone");
}

const SHOP: &str = "\
package shop;
import org.springframework.data.jpa.repository.JpaRepository;
import org.springframework.stereotype.Controller;
interface Orders extends JpaRepository<String, Integer> { String byName(String name); }
@Controller class Page {
    Orders orders;
    void show() { orders.byName(\"a\"); }
    void post() { orders.save(\"b\"); new Service().even(); }
}
class Service {
    Orders orders;
    void even() { odd(); orders.byName(\"c\"); }
    void odd() { even(); old(); }
    @Deprecated void old() {}
    void find(java.sql.Statement statement, String text) throws Exception {
        statement.executeQuery(\"SELECT 1\");
        statement.executeQuery(text);
    }
}
";

#[test]
fn the_examples_find_what_they_say() {
    let sandbox = Sandbox::new(&[("Shop.java", SHOP)]).extracted();
    let rows = |name: &str| {
        let path = format!("{}/examples/rules/{name}.dl", env!("CARGO_MANIFEST_DIR"));
        let run = sandbox.run(&["query", &path, "--format", "csv"]).exits(0).quietly();
        run.stdout.lines().skip(1).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(
        rows("controller_calls_repository"),
        ["Shop.java,7,shop.Page,shop.Orders,byName", "Shop.java,8,shop.Page,shop.Orders,save"]
    );
    assert_eq!(rows("variable_argument"), ["Shop.java,17,java.sql.Statement.executeQuery,SQL injection"]);
    assert_eq!(
        rows("recursion"),
        ["shop.Service.even,shop.Service.even,Shop.java,12", "shop.Service.even,shop.Service.odd,Shop.java,13"]
    );
    let callers = ["shop.Page.post", "shop.Service.even", "shop.Service.odd"];
    assert_eq!(rows("reaches_deprecated"), callers.map(|caller| format!("{caller},shop.Service.old")));
}

#[test]
fn the_example_of_a_taint_check_passes_its_samples() {
    let examples = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/rules");
    Sandbox::new(&[]).run(&["test", examples]).exits(0).prints("ok: 6 expectations met");
}

#[test]
fn the_tutorial_runs() {
    let blocks = |text, language| crate::manual::blocks(text, language).concat();
    let (queries, checks) = include_str!("../../docs/writing-rules.md").split_once("## A custom check").unwrap();
    let sandbox = Sandbox::new(&[("Shop.java", SHOP), ("rules/owner.csv", "Shop.java,sales\n")]).extracted();
    query(&sandbox, &blocks(queries, "datalog"), &[]).exits(0).quietly().prints("owned_query: 2 rows").prints("sales");
    let sandbox = Sandbox::new(&[("team.dl", &blocks(checks, "datalog")), ("sample.py", &blocks(checks, "python"))]);
    sandbox.run(&["test", "."]).exits(0).quietly().prints("ok: 5 expectations met");
}
