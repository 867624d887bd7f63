//! A change cannot switch off its own gate.

use super::{BUG, NONE, QUESTION, SAFE, places};
use crate::sandbox::Sandbox;

#[test]
fn the_changes_own_settings_do_not_apply() {
    for (path, text) in [("hornbeam.toml", "exclude = ['a.js']\n"), (".gitignore", "a.js\n")] {
        let sandbox = Sandbox::repository(&[("a.js", SAFE)]);
        sandbox.commit("Hide", &[("a.js", BUG), (path, text)]);
        sandbox.last_change(1);
        sandbox.diff(&["HEAD~1"]).exits(1);
    }
}

#[test]
fn the_bases_settings_apply_to_both_sides() {
    let sandbox = Sandbox::repository(&[("b.js", SAFE), ("hornbeam.toml", "exclude = ['a.js']\n")]);
    sandbox.commit("Show", &[("a.js", BUG), ("hornbeam.toml", "")]);
    sandbox.last_change(0);
    sandbox.diff(&["HEAD~1"]).exits(0);
}

#[test]
fn the_bases_gitignore_holds_until_a_file_is_tracked() {
    let sandbox = Sandbox::repository(&[("b.js", SAFE), (".gitignore", "a.js\n")]);
    sandbox.write(".gitignore", "");
    sandbox.write("a.js", BUG);
    sandbox.diff(&["HEAD"]).exits(0);
    sandbox.commit("Track", &[]);
    sandbox.last_change(1);
    sandbox.diff(&["HEAD~1"]).exits(1);
}

#[test]
fn a_folder_that_ignores_itself_is_left_out_until_it_is_tracked() {
    let sandbox = Sandbox::repository(&[("a.js", SAFE)]);
    sandbox.write("env/.gitignore", "# Made by a tool.\n*\n");
    sandbox.write("env/lib.js", BUG);
    sandbox.diff(&["HEAD"]).exits(0);
    sandbox.git(&["add", "--force", "env"]);
    sandbox.diff(&["HEAD"]).exits(1);
}

#[test]
fn the_baseline_is_the_bases_also_when_a_flag_names_it() {
    let sandbox = Sandbox::repository(&[("a.js", BUG)]);
    let accept = || sandbox.run(&[&["check", "--write-baseline", "accepted.json"], &QUESTION[..]].concat()).exits(0);
    accept();
    sandbox.commit("Accept", &[]);
    sandbox.git(&["mv", "a.js", "renamed.js"]);
    sandbox.write("b.js", "run(input());\n");
    accept();
    let run = sandbox.diff(&["HEAD", "--baseline", "accepted.json", "--format", "json"]).exits(1);
    assert_eq!(places(&run.says("the base's version of accepted.json").json()["introduced"]), ["b.js:1"]);
}

#[test]
fn rule_files_and_their_includes_are_the_bases() {
    let sandbox = Sandbox::repository(&[
        ("a.js", "f();\n"),
        ("hornbeam.toml", "rules = ['rules/main.dl']\n"),
        ("rules/main.dl", ".include \"../common/ban.dl\"\n"),
        ("common/ban.dl", "finding(\"banned\", c, \"no\") :- call(c, _, \"risky\", _).\n"),
    ]);
    sandbox.commit("Unban", &[("a.js", "risky();\n"), ("common/ban.dl", "")]);
    sandbox.run(&["diff", "HEAD~1"]).exits(1).prints("banned");
    sandbox.commit("Reach out", &[("rules/main.dl", ".include \"../../outside.dl\"\n")]);
    sandbox.run(&["diff", "HEAD"]).exits(2).says("outside.dl, which is not a file of the project");
}

#[test]
fn a_file_cannot_be_made_to_look_like_someone_elses() {
    let packed = format!("{}run(input());\n", "f(1);".repeat(200));
    let disguises = [
        ("a.js", format!("// @generated\n{BUG}")),
        ("a.js", packed),
        ("new.min.js", BUG.to_owned()),
        ("vendor/new.js", BUG.to_owned()),
        ("node_modules/new.js", BUG.to_owned()),
    ];
    for (path, text) in disguises {
        let sandbox = Sandbox::repository(&[("a.js", SAFE)]);
        sandbox.commit("Disguise", &[(path, &text)]);
        assert_eq!(sandbox.last_change(1)["introduced"][0]["file"], path);
    }
}

#[test]
fn new_tests_and_old_vendored_files_stay_hidden() {
    let sandbox = Sandbox::repository(&[("a.js", SAFE), ("vendor/lib.js", SAFE), ("lib.min.js", BUG)]);
    sandbox.git(&["mv", "lib.min.js", "moved.min.js"]);
    sandbox.commit("Update", &[("vendor/lib.js", BUG), ("a.test.js", "run(input());\n")]);
    assert_eq!(sandbox.last_change(0)["hidden"], serde_json::json!({"test": 1, "vendored": 1}));
}

#[test]
fn new_ignore_comments_are_listed_and_can_fail() {
    let ignored = BUG.replace("run(name);", "run(name); // hornbeam: ignore custom-taint trusted");
    let sandbox = Sandbox::repository(&[("a.js", &ignored), ("b.js", BUG)]);
    sandbox.commit("Shift", &[("a.js", &format!("\n{ignored}"))]);
    sandbox.diff(&["HEAD~1", "--fail-on-new-ignores"]).exits(0);
    sandbox.commit("Ignore", &[("b.js", &ignored), ("c.js", &ignored)]);
    let report = sandbox.last_change(0);
    assert_eq!(places(&report["new_ignores"]), ["b.js:3", "c.js:3"]);
    assert_eq!(places(&report["suppressed"]), ["c.js:3"]);
    assert_eq!(places(&report["fixed"]), NONE);
    sandbox.diff(&["HEAD~1", "--fail-on-new-ignores"]).exits(1).prints("New ignore comment: b.js:3");
}

#[cfg(unix)]
#[test]
fn the_repository_cannot_make_git_run_a_program() {
    let sandbox = Sandbox::repository(&[("a.js", SAFE), (".gitattributes", "* filter=own diff=own\n")]);
    sandbox.commit("Change", &[("a.js", BUG)]);
    let program = format!("touch {}", sandbox.path("ran").display());
    for key in ["core.fsmonitor", "core.pager", "filter.own.smudge", "filter.own.clean", "diff.own.textconv"] {
        sandbox.git(&["config", key, &program]);
    }
    sandbox.diff(&["HEAD~1", "--each-commit"]).exits(1);
    sandbox.diff(&[":a.js"]).exits(2).says("is not a commit");
    assert!(!sandbox.path("ran").exists());
}

#[test]
fn a_finding_whose_confidence_falls_is_not_fixed_and_one_that_rises_to_the_threshold_is_new() {
    let app = "class Shell { perform(line) { run(line); } }\nexports.go = (step) => step.perform(input());\n";
    let sandbox = Sandbox::repository(&[("a.js", app), ("b.js", "")]);
    let changes = |arguments: &[&str], code| {
        let report = sandbox.diff(&[&["HEAD~1", "--format", "json"], arguments].concat()).exits(code).json();
        (places(&report["introduced"]).len(), places(&report["fixed"]).len())
    };
    sandbox.commit("Add a namesake", &[("b.js", "class Other { perform(line) {} }\n")]);
    assert_eq!([changes(&[], 0), changes(&["--confidence", "likely"], 0)], [(0, 0); 2]);
    sandbox.commit("Remove it", &[("b.js", "")]);
    assert_eq!([changes(&[], 0), changes(&["--confidence", "likely"], 1)], [(0, 0), (1, 0)]);
}
