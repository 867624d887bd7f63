//! Identifiers survive edits.

use crate::project::{Project, hornbeam};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

const JAVA: &str = "@Deprecated class App { int count;
    int first(int n) { Runnable step = () -> count++; step.run(); return n > 0 ? n : second(\"x\"); }
    int second(String text) { try { return text.length(); } finally { count = 0; } } }";
const JAVASCRIPT: &str = "class App { first(n) { return [n].map((x) => this.second(x)); }
    second(text) { return { text }; } }\nmodule.exports = new App().first(1);";

/// The rows of every exported base relation.
fn facts(project: &Project) -> BTreeMap<String, BTreeSet<String>> {
    let out = tempfile::tempdir().unwrap();
    hornbeam(project.folder.path(), &["export", "--out", out.path().to_str().unwrap()]);
    let files = fs::read_dir(out.path()).unwrap().map(|entry| entry.unwrap().path());
    let tables = files.filter(|path| path.extension().is_some_and(|extension| extension == "csv")).map(|path| {
        let rows = fs::read_to_string(&path).unwrap().lines().map(str::to_owned).collect();
        (path.file_stem().unwrap().to_str().unwrap().to_owned(), rows)
    });
    tables.collect()
}

#[test]
fn a_comment_at_the_top_changes_only_positions() {
    let project = Project::new(&[("App.java", JAVA), ("app.js", JAVASCRIPT)]);
    let before = facts(&project);
    project
        .write(&[("App.java", &format!("// One.\n/* Two. */\n{JAVA}")), ("app.js", &format!("// One.\n{JAVASCRIPT}"))]);
    let after = facts(&project);
    assert!(before["call"].len() > 5);
    let changed: Vec<_> = before.keys().filter(|name| before[*name] != after[*name]).collect();
    assert_eq!(changed, ["end_position", "name_position", "position"]);
}

#[test]
fn editing_a_body_changes_nothing_outside_it() {
    let project = Project::new(&[("App.java", JAVA), ("app.js", JAVASCRIPT)]);
    let before = facts(&project);
    let java = JAVA.replace("Runnable step", "int more = n + 1; Runnable other = () -> {}; Runnable step");
    project
        .write(&[("App.java", &java), ("app.js", &JAVASCRIPT.replace("return [n]", "let more = () => n; return [n]"))]);
    let after = facts(&project);
    assert_ne!(before["node"], after["node"]);
    for (name, rows) in before.iter().filter(|(name, _)| !name.ends_with("position")) {
        let outside: Vec<_> =
            rows.symmetric_difference(&after[name]).filter(|row| !row.contains("App.first(")).collect();
        assert!(outside.is_empty(), "{name}: {outside:?}");
    }
}
