//! `watch`, driven by real edits.

use std::fs;
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Stdio};
use std::sync::mpsc::{Receiver, channel};

use serde_json::Value;

use crate::sandbox::{PATIENCE, Sandbox};

const QUESTION: [&str; 4] = ["--source", "input", "--sink", "run"];
const BUG: &str = "function f() {\n  run(input());\n}\n";
const CLEAN: &str = "function f() {\n  run('ls');\n}\n";

struct Watch {
    process: Child,
    updates: Receiver<String>,
    messages: Receiver<String>,
}

fn lines(stream: impl Read + Send + 'static) -> Receiver<String> {
    let (sender, receiver) = channel();
    std::thread::spawn(move || BufReader::new(stream).lines().map_while(Result::ok).try_for_each(|it| sender.send(it)));
    receiver
}

impl Watch {
    fn start(sandbox: &Sandbox, flags: &[&str]) -> Watch {
        let mut command = sandbox.command(&[&["watch", "--format", "json"], flags].concat());
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let (updates, messages) = (lines(process.stdout.take().unwrap()), lines(process.stderr.take().unwrap()));
        Watch { process, updates, messages }
    }

    /// The places of the introduced and fixed findings in the next update.
    #[track_caller]
    fn reports(&self, introduced: &[&str], fixed: &[&str]) {
        let update: Value = serde_json::from_str(&self.updates.recv_timeout(PATIENCE).unwrap()).unwrap();
        let place = |finding: &Value| format!("{}:{}", finding["file"].as_str().unwrap(), finding["line"]);
        let places = |key: &str| Vec::from_iter(update[key].as_array().unwrap().iter().map(place));
        assert_eq!(places("introduced"), introduced, "{update}");
        assert_eq!(places("fixed"), fixed, "{update}");
        assert!(update["milliseconds"].is_f64() && update["unread"].is_array());
    }

    #[track_caller]
    fn says(&self, text: &str) {
        while !self.messages.recv_timeout(PATIENCE).unwrap().contains(text) {}
    }
}

impl Drop for Watch {
    fn drop(&mut self) {
        self.process.kill().ok();
        self.process.wait().ok();
    }
}

/// Saves by rename, so that no update sees half a file.
fn save(sandbox: &Sandbox, path: &str, text: &str) {
    sandbox.write("draft~", text);
    fs::create_dir_all(sandbox.path(path).parent().unwrap()).unwrap();
    fs::rename(sandbox.path("draft~"), sandbox.path(path)).unwrap();
}

#[test]
fn edits_and_new_and_deleted_files_are_reported() {
    let sandbox = Sandbox::new(&[("a.js", BUG)]);
    let watch = Watch::start(&sandbox, &QUESTION);
    watch.reports(&["a.js:2"], &[]);
    save(&sandbox, "a.js", &format!("// moved\n{BUG}"));
    watch.reports(&[], &[]);
    save(&sandbox, "new/folder/b.py", "def g():\n    run(input())\n");
    watch.reports(&["new/folder/b.py:2"], &[]);
    save(&sandbox, "a.js", CLEAN);
    watch.reports(&[], &["a.js:3"]);
    fs::remove_dir_all(sandbox.path("new")).unwrap();
    watch.reports(&[], &["new/folder/b.py:2"]);
}

#[cfg(target_os = "linux")]
#[test]
fn folders_that_are_skipped_are_not_watched() {
    let sandbox = Sandbox::new(&[("src/a.js", BUG), ("node_modules/ours/b.js", CLEAN), (".gitignore", "built/\n")]);
    for folder in ["node_modules", "src/node_modules", "built", "excluded"] {
        (0..20).for_each(|number| sandbox.write(&format!("{folder}/{number}/index.js"), BUG));
    }
    let watch = Watch::start(
        &sandbox,
        &[&QUESTION[..], &["--show", "all", "--exclude", "excluded", "--include", "node_modules/ours"]].concat(),
    );
    watch.reports(&["src/a.js:2"], &[]);
    watch.says("watching");
    let handles = fs::read_dir(format!("/proc/{}/fdinfo", watch.process.id())).unwrap();
    let handles = String::from_iter(handles.filter_map(|handle| fs::read_to_string(handle.ok()?.path()).ok()));
    // The root, src, node_modules and node_modules/ours.
    assert_eq!(handles.matches("inotify wd:").count(), 4);
    save(&sandbox, "node_modules/ours/b.js", BUG);
    watch.reports(&["node_modules/ours/b.js:2"], &[]);
}

#[test]
fn folders_that_come_later_or_are_replaced_are_watched() {
    let sandbox = Sandbox::new(&[("app/a.js", CLEAN), ("app/src/b.js", BUG), ("spare/b.js", CLEAN)]);
    let watch = Watch::start(&sandbox, &[&QUESTION[..], &["app"]].concat());
    watch.reports(&["src/b.js:2"], &[]);
    fs::remove_dir_all(sandbox.path("app/src")).unwrap();
    watch.reports(&[], &["src/b.js:2"]);
    fs::rename(sandbox.path("spare"), sandbox.path("app/src")).unwrap();
    fs::create_dir_all(sandbox.path("app/new/deep")).unwrap();
    watch.reports(&[], &[]);
    for file in ["src/b.js", "new/deep/c.js"] {
        save(&sandbox, &format!("app/{file}"), BUG);
        watch.reports(&[&format!("{file}:2")], &[]);
    }
}

#[test]
fn a_new_source_of_an_old_sink_is_introduced() {
    let sink = "export function go(x) {\n  run(x);\n}\ngo(input());\n";
    let sandbox = Sandbox::new(&[("sink.js", sink)]);
    let watch = Watch::start(&sandbox, &QUESTION);
    watch.reports(&["sink.js:2"], &[]);
    save(&sandbox, "other.js", "import {go} from './sink.js';\ngo(input());\n");
    watch.reports(&["sink.js:2"], &[]);
}

#[test]
fn broken_settings_are_reported_and_mended_ones_reload() {
    let rules = |name: &str| format!("finding(\"named\", f, \"here\") :- function(f, \"{name}\", _, _, _).\n");
    let sandbox = Sandbox::new(&[("app/a.js", "function f() {}\nfunction g() {}\n"), ("mine.dl", &rules("f"))]);
    let watch = Watch::start(&sandbox, &["app", "--rules", "mine.dl"]);
    watch.reports(&["a.js:1"], &[]);
    save(&sandbox, "mine.dl", "finding(");
    watch.says("still watching");
    save(&sandbox, "mine.dl", &rules("g"));
    watch.reports(&["a.js:2"], &["a.js:1"]);
    save(&sandbox, "app/hornbeam.toml", "exclude = [");
    watch.says("not valid TOML");
    save(&sandbox, "app/hornbeam.toml", "exclude = [\"a.js\"]\n");
    watch.reports(&[], &["a.js:2"]);
}

#[test]
fn unusable_input_ends_it_at_once() {
    let sandbox = Sandbox::new(&[("a.js", BUG)]);
    sandbox.run(&["watch", "absent"]).exits(2).says("absent");
    sandbox.run(&["watch", "--format", "sarif"]).exits(2).says("--output");
    sandbox.run(&["watch", "--write-baseline", "b.json"]).exits(2).says("--baseline");
}

#[cfg(unix)]
#[test]
fn an_interrupt_ends_it_cleanly() {
    let sandbox = Sandbox::new(&[("a.js", BUG)]);
    let mut watch = Watch::start(&sandbox, &QUESTION);
    watch.reports(&["a.js:2"], &[]);
    watch.says("watching");
    assert_eq!(crate::sandbox::interrupt(&mut watch.process).code(), Some(0));
    assert!(!sandbox.path(".hornbeam/watch.sock").exists());
    sandbox.run(&[&["check"], &QUESTION[..]].concat()).exits(1).prints("a.js:2");
}

#[cfg(unix)]
#[test]
fn other_commands_get_current_answers_from_it_and_work_without_it() {
    use std::os::unix::fs::PermissionsExt;

    const ANSWERED: &str = "answered by `watch`";
    let sandbox = Sandbox::new(&[("a.js", CLEAN), ("inner/b.js", "")]);
    let watch = Watch::start(&sandbox, &QUESTION);
    watch.says("watching");
    assert_eq!(fs::metadata(sandbox.path(".hornbeam/watch.sock")).unwrap().permissions().mode() & 0o777, 0o600);

    let check = [&["check", "--timings"], &QUESTION[..]].concat();
    sandbox.run(&check).exits(0).says(ANSWERED);
    save(&sandbox, "a.js", BUG);
    let served = sandbox.run(&check).exits(1).says(ANSWERED).prints("a.js:2");
    save(&sandbox, "inner/b.js", "function late() {}\nlate();\n");
    let query = ["query", "call_graph", "--timings", "--db", "../.hornbeam", "--out", "rows", "--format", "csv"];
    let run = crate::sandbox::Run::from(sandbox.command(&query).current_dir(sandbox.path("inner")).output().unwrap());
    assert!(!run.exits(0).says(ANSWERED).stderr.contains("sources changed"));
    assert!(sandbox.read("inner/rows/call_graph.csv").contains("late"));
    sandbox.run(&["query", "no_such_relation"]).exits(2).says("no_such_relation");
    Watch::start(&sandbox, &QUESTION).says("another `watch`");

    // Killed, it leaves its socket behind.
    drop(watch);
    let alone = sandbox.run(&check).exits(1);
    assert!(!alone.stderr.contains(ANSWERED));
    assert_eq!(alone.stdout, served.stdout);
    let watch = Watch::start(&sandbox, &QUESTION);
    watch.says("watching");
    sandbox.run(&check).exits(1).says(ANSWERED);
}

#[cfg(unix)]
#[test]
fn a_diff_is_answered_by_it_and_leaves_no_old_revision_for_a_query() {
    let sandbox = Sandbox::new(&[("a.js", CLEAN)]);
    for arguments in [&["init", "-q"][..], &["add", "a.js"], &["commit", "-qm", "first"]] {
        let mut git = std::process::Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]).args(arguments);
        assert!(git.current_dir(sandbox.path("")).status().unwrap().success());
    }
    let watch = Watch::start(&sandbox, &QUESTION);
    watch.says("watching");
    save(&sandbox, "a.js", BUG);
    let diff = |revisions: &[&str]| sandbox.run(&[&["diff", "--timings"], revisions, &QUESTION[..]].concat());
    diff(&["HEAD"]).exits(1).says("answered by `watch`").prints("a.js:2");
    diff(&["HEAD", "HEAD"]).exits(0).says("answered by `watch`");
    sandbox.run(&["query", "call_graph"]).exits(0).prints("input");
}

#[test]
fn a_change_to_how_imports_resolve_is_reported() {
    let paths = |folder: &str| format!(r#"{{ "compilerOptions": {{ "paths": {{ "@/*": ["./{folder}/*"] }} }} }}"#);
    let sandbox = Sandbox::new(&[
        ("main.ts", "import { go } from '@/go';\ngo(input());\n"),
        ("open/go.ts", "export function go(x) {\n  run(x);\n}\n"),
        ("safe/go.ts", "export function go(x) {}\n"),
        ("tsconfig.json", r#"{ "extends": "./base.json" }"#),
        ("base.json", &paths("safe")),
    ]);
    let watch = Watch::start(&sandbox, &QUESTION);
    watch.reports(&[], &[]);
    save(&sandbox, "base.json", &paths("open"));
    watch.reports(&["open/go.ts:2"], &[]);
    save(&sandbox, "tsconfig.json", "{}");
    watch.reports(&[], &["open/go.ts:2"]);
    save(&sandbox, "vite.config.js", "export default { resolve: { alias: { '@': '/open' } } };\n");
    watch.reports(&["open/go.ts:2"], &[]);
    save(&sandbox, "vite.config.js", "export default { resolve: { alias: { '@': '/safe' } } };\n");
    watch.reports(&[], &["open/go.ts:2"]);
}
