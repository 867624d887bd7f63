//! Marks and checks, from text to facts, and their faults.

use super::{Models, models, rows};

fn columns(text: &str, relation: &str, from: usize) -> Vec<String> {
    let rows = rows(&models(text)).into_iter().filter(|row| row[0] == relation);
    let mut found: Vec<String> = rows.map(|row| row[from..].join(" ")).collect();
    found.sort();
    found.dedup();
    found
}

fn fault(members: &str) -> String {
    let text = format!("language javascript\nmodule m\n{members}");
    Models::default().add(&[("m.model", &text)]).unwrap_err().to_string()
}

#[test]
fn marks_alone_declare_no_flows() {
    let text = "language python\nmodule m\n  run: sink xss, sql-injection Argument[0, sql]\n  quiet: none; stops";
    assert_eq!(columns(text, "model", 3), ["m.quiet 0 any"]);
    assert_eq!(
        columns(text, "mark", 2),
        ["sink sql-injection Argument[0, sql]", "sink xss Argument[0, sql]", "stops  "]
    );
}

#[test]
fn conditions_are_numbered_and_may_start_a_line() {
    let text = "language javascript\nmodule m\n  f: flag weak-hash if Argument[0] = \"md5\"\n  unless This is m\n  if Argument[1]";
    assert_eq!(columns(text, "mark_condition", 2), ["-1 This is m", "0 Argument[0] = md5", "1 Argument[1] exists "]);
    assert_eq!(columns(text, "mark_requires", 2), ["2"]);
}

#[test]
fn off_takes_one_kind_from_one_member() {
    let text = "language javascript\nmodule m\n  f, g: sink xss, xxe Argument[0]\n  f: off xss\n  g: off all";
    assert_eq!(columns(text, "mark_target", 3), ["m.f call 0 any"]);
    let marks = rows(&models(text));
    let target = marks.iter().find(|row| row[0] == "mark_target").unwrap();
    let kinds = marks.iter().filter(|row| row[0] == "mark" && row[1] == target[1]).map(|row| &row[3]);
    assert_eq!(Vec::from_iter(kinds), ["xxe"]);
    assert!(columns("language javascript\nmodule m\n  f: This -> Return\n  f: off flows", "model", 3).is_empty());
}

#[test]
fn a_check_adds_a_kind() {
    let text =
        "language javascript\ncheck log-injection low 117 \"Logged\"\nmodule m\n  f: sink log-injection Argument[0]";
    assert_eq!(columns(text, "model_check", 1), ["log-injection low 117 Logged"]);
}

#[test]
fn a_list_takes_names_and_packages() {
    let text = "language java\nnames harmless-type com.acme.Id,\n  com.acme.money.*";
    assert_eq!(columns(text, "listed", 1), ["harmless-type com.acme.Id"]);
    assert_eq!(columns(text, "listed_package", 1), ["harmless-type com.acme.money."]);
}

#[test]
fn faults_name_their_line_and_a_remedy() {
    for (members, expected) in [
        ("f: sink sql-injektion Argument[0]", "unknown kind `sql-injektion`; did you mean `sql-injection`?"),
        ("f: sinc xss Argument[0]", "unknown mark `sinc`; did you mean `sink`?"),
        ("f: source Return", "expected an origin"),
        ("f: source remot Return", "did you mean `remote`?"),
        ("f: gives n.Client Return", "unknown type `n.Client`"),
        ("f: guard all This", "say when the value is safe"),
        ("f: sink xss Argument[0], Assigned", "`Argument` and `Assigned` are about different uses"),
        ("f: flag weak-hash if Argument[0] = \"(\"", "`(` is not a regular expression"),
        ("f: source remote Return.Field[body]", "cannot look inside a value that the library makes"),
        ("f: gives m Return unless This", "`gives` cannot have `unless`"),
        ("names cannot-fale f", "unknown list `cannot-fale`; did you mean `cannot-fail`?"),
        ("check xss low 1 \"Again\"", "`xss` exists already"),
    ] {
        let message = fault(members);
        assert!(message.starts_with("m.model:3: ") && message.contains(expected), "{members}: {message}");
    }
}
