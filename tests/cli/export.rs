//! `export`: which files it writes. `tests/export` loads them in Python and DuckDB.

use crate::sandbox::{APP_JAVA, MAIN_JS, Sandbox};

#[test]
fn the_default_is_the_public_base_facts_and_all_adds_the_results() {
    let sandbox = Sandbox::sample().extracted();
    let has = |folder: &str| {
        ["function", "call_graph", "previous_user"].map(|name| sandbox.path(&format!("{folder}/{name}.csv")).exists())
    };
    sandbox.run(&["export", "--out", "base"]).exits(0).quietly().prints("base/load.sql");
    assert_eq!(has("base"), [true, false, false]);
    sandbox.run(&["export", "--out", "all", "--all"]).exits(0);
    assert_eq!(has("all"), [true, true, false]);
    assert_eq!(sandbox.read("all/call_graph.csv"), sandbox.run(&["query", "call_graph", "--format", "csv"]).stdout);
}

#[test]
fn named_relations_come_with_their_declarations_and_typed_tables() {
    let sandbox = Sandbox::sample().extracted();
    sandbox
        .run(&["export", "--out", "out", "analysed_files", "analysed_files"])
        .exits(0)
        .prints("1 relation with 2 rows");
    assert_eq!(sandbox.list("out"), ["analysed_files.csv", "load.sql", "schema.dl"]);
    let schema = sandbox.read("out/schema.dl");
    assert!(schema.contains(".type File = symbol\n"), "{schema}");
    assert!(schema.contains(".decl analysed_files(file: File, language: symbol, lines: number)\n"), "{schema}");
    assert!(sandbox.read("out/load.sql").contains(r#""language" VARCHAR NOT NULL, "lines" INTEGER NOT NULL"#));
}

#[test]
fn wrong_usage_writes_nothing() {
    let sandbox = Sandbox::sample();
    sandbox.run(&["export", "--out", "out"]).exits(2).says("hornbeam facts PATH");
    let sandbox = sandbox.extracted();
    sandbox.run(&["export", "--out", "out", "fnuction"]).exits(2).says("did you mean `function`");
    sandbox.run(&["export", "--out", "main.js"]).exits(2).says("cannot create main.js");
    assert!(!sandbox.path("out").exists());
}

#[test]
fn a_comment_at_the_top_changes_no_fact_but_positions() {
    let sandbox = Sandbox::sample().extracted();
    sandbox.run(&["export", "--out", "before"]).exits(0);
    sandbox.write("shop/App.java", format!("// A comment.\n{APP_JAVA}"));
    sandbox.write("main.js", format!("// A comment.\n{MAIN_JS}"));
    let sandbox = sandbox.extracted();
    sandbox.run(&["export", "--out", "after"]).exits(0);
    let mut changed = sandbox.list("before");
    changed.retain(|name| sandbox.read(&format!("before/{name}")) != sandbox.read(&format!("after/{name}")));
    // The script names its folder.
    assert_eq!(changed, ["end_position.csv", "load.sql", "name_position.csv", "position.csv"]);
}

#[test]
fn only_the_files_of_an_earlier_export_are_replaced() {
    let sandbox = Sandbox::sample().extracted();
    for format in ["csv", "csv", "souffle", "souffle"] {
        sandbox.run(&["export", "--out", "again", "--format", format]).exits(0);
    }
    for name in ["function.csv", "schema.dl", "load.sql"] {
        let (folder, path) = (format!("with {name}"), format!("with {name}/{name}"));
        sandbox.write(&path, "mine\n");
        sandbox.run(&["export", "--out", &folder]).exits(2).says(&path);
        assert_eq!((sandbox.list(&folder), sandbox.read(&path)), (vec![name.to_owned()], "mine\n".to_owned()));
    }
}
