//! What was released keeps working: the names that scripts use, and the files that users have stored.

use std::collections::BTreeSet;
use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Stdio;

use serde_json::Value;

use crate::conventions::commands;
use crate::sandbox::{Sandbox, repository};

fn flags(sandbox: &Sandbox, surface: &mut BTreeSet<String>) {
    for command in commands() {
        surface.insert(format!("command {command}"));
        let mut flag = String::new();
        for line in sandbox.run(&[&command, "-h"]).exits(0).stdout.lines().map(str::trim) {
            let names = line.split([' ', ',']).filter(|word| !word.is_empty()).take_while(|word| word.starts_with('-'));
            for name in names {
                flag = format!("flag {command} {name}");
                surface.insert(flag.clone());
            }
            if let Some((_, values)) = line.split_once("[possible values: ") {
                let owner = if flag.is_empty() { format!("command {command}") } else { flag.clone() };
                surface.extend(values.trim_end_matches(']').split(", ").map(|value| format!("{owner} {value}")));
            }
        }
    }
}

fn keys(path: &str, value: &Value, surface: &mut BTreeSet<String>) {
    match value {
        Value::Array(items) => items.iter().for_each(|item| keys(&format!("{path}[]"), item, surface)),
        Value::Object(entries) => {
            for (key, value) in entries {
                surface.insert(format!("json {path}.{key}"));
                keys(&format!("{path}.{key}"), value, surface);
            }
        }
        _ => {}
    }
}

fn reports(surface: &mut BTreeSet<String>) {
    let bug = "require('express')().get('/', (request) => eval(request.query.code));\n";
    let sandbox = Sandbox::repository(&[("old.js", bug), ("broken.js", "let x = = 1;\n"), ("a.min.js", "")]);
    let (ignored, other) =
        (bug.replace('\n', " // hornbeam: ignore code-injection a test\n"), bug.replace("code", "x"));
    sandbox
        .commit("Change", &[("old.js", ""), ("new.js", &other.replace("eval", "Function")), ("ignored.js", &ignored)]);
    sandbox.commit("More", &[("more.js", "require('crypto').createHash('md5');\n")]);
    let commands: [&[&str]; 7] = [
        &["facts"],
        &["check"],
        &["query"],
        &["slice", "new.js:1"],
        &["diff", "HEAD~2", "HEAD", "--each-commit"],
        &["diff", "HEAD", "HEAD~1"],
        &["diff", "HEAD~2", "HEAD", "--query", "analysed_files"],
    ];
    for command in commands {
        keys(command[0], &sandbox.run(&[command, &["--format", "json"]].concat()).json(), surface);
    }
    let mut watch = sandbox.command(&["watch", "--format", "json"]);
    let mut watch = watch.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    let first = BufReader::new(watch.stdout.take().unwrap()).lines().next();
    watch.kill().and_then(|()| watch.wait()).unwrap();
    keys("watch", &serde_json::from_str(&first.unwrap().unwrap()).unwrap(), surface);
}

/// `UPDATE_DOCS` adds new lines to the snapshot. No line may ever be taken out.
#[test]
fn the_commands_flags_json_keys_relations_and_checks_are_pinned() {
    let (sandbox, mut surface) = (Sandbox::sample().extracted(), BTreeSet::new());
    flags(&sandbox, &mut surface);
    reports(&mut surface);
    let schema = sandbox.run(&["schema"]).exits(0).stdout;
    surface.extend(schema.lines().filter_map(|line| Some(format!("relation {}", line.strip_prefix(".decl ")?))));
    let checks = sandbox.run(&["query", "rule_group(rule, group)", "--format", "csv"]).exits(0).stdout;
    surface.extend(checks.lines().skip(1).map(|row| format!("check {}", row.replace(',', " in "))));

    let path = repository().join("tests/release/surface.txt");
    let pinned = BTreeSet::from_iter(fs::read_to_string(&path).unwrap().lines().map(String::from));
    assert_eq!(Vec::from_iter(pinned.difference(&surface)), [""; 0], "these were released");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        return fs::write(path, String::from_iter(surface.iter().map(|line| format!("{line}\n")))).unwrap();
    }
    assert_eq!(Vec::from_iter(surface.difference(&pinned)), [""; 0], "set UPDATE_DOCS to pin these");
}

/// The release with format 1 wrote `database` and `baseline.json`. They are never written again.
#[test]
fn what_was_stored_in_format_1_opens() {
    let sandbox = Sandbox::new(&[]);
    sandbox.copy("tests/release/1", ".");
    let files = sandbox.run(&["query", "analysed_files(file, _, _)", "--db", "database", "--format", "csv"]).exits(0);
    assert_eq!(files.stdout, "file\nOrders.java\napp.js\njobs.py\nstore.ts\n");
    let callees = sandbox.run(&["query", "call_graph(_, _, _, callee, \"store.ts\", _, _)", "--db", "database"]);
    callees.exits(0).prints("store.save");

    let report = sandbox.run(&["check", "project", "--db", "database", "--format", "json"]).exits(0).json();
    let accepted = report["suppressed"].as_array().unwrap().iter().map(|finding| finding["rule"].as_str().unwrap());
    assert_eq!(Vec::from_iter(accepted), ["sql-injection", "code-injection", "no-timeout", "audit-injection"]);
}
