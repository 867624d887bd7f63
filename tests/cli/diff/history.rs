//! Revisions, ranges and the commit that introduced a finding.

use super::{BUG, SAFE, places};
use crate::sandbox::Sandbox;

#[test]
fn three_dots_start_from_the_merge_base() {
    let sandbox = Sandbox::repository(&[("a.js", BUG)]);
    sandbox.git(&["branch", "topic"]);
    sandbox.commit("Fix", &[("a.js", SAFE)]);
    sandbox.diff(&["main", "topic"]).exits(1);
    sandbox.diff(&["main...topic"]).exits(0);
}

#[test]
fn bad_revisions_are_explained() {
    let sandbox = Sandbox::repository(&[("a.js", BUG)]);
    sandbox.diff(&["mian"]).exits(2).says("there is no revision `mian`");
    sandbox.diff(&["HEAD^{tree}"]).exits(2).says("is not a commit");
    sandbox.diff(&["main...main", "main"]).exits(2).says("one too many");
    sandbox.diff(&["main", "--path", "absent"]).exits(2).says("absent does not exist");
    Sandbox::sample().diff(&["HEAD"]).exits(2).says("git repository");
}

#[test]
fn a_shallow_clone_gets_a_fetch_command_that_works() {
    let sandbox = Sandbox::repository(&[("a.js", SAFE)]);
    sandbox.git(&["checkout", "-b", "topic"]);
    sandbox.commit("Break", &[("a.js", BUG)]);
    sandbox.git(&["clone", "--depth=1", &format!("file://{}", sandbox.path("").display()), "clone"]);
    for range in ["origin/main", "origin/main...HEAD"] {
        let run = sandbox.diff(&[range, "--path", "clone"]).exits(2).says("shallow clone");
        let command = run.stderr.split_once("`git ").unwrap().1.split_once('`').unwrap().0;
        sandbox.git(&Vec::from_iter(["-C", "clone"].into_iter().chain(command.split(' '))));
        sandbox.diff(&[range, "--path", "clone"]).exits(1);
    }
}

#[test]
fn each_finding_names_its_commit_also_through_a_merge() {
    let sandbox = Sandbox::repository(&[("a.js", SAFE)]);
    let base = sandbox.git(&["rev-parse", "HEAD"]);
    sandbox.git(&["checkout", "-b", "topic"]);
    let on_topic = sandbox.commit("Add b", &[("b.js", "run(input(1));\n")]);
    sandbox.commit("Shift b", &[("b.js", "\nrun(input(1));\n")]);
    sandbox.git(&["checkout", "main"]);
    sandbox.commit("Break", &[("a.js", BUG)]);
    sandbox.commit("Mend", &[("a.js", SAFE)]);
    let again = sandbox.commit("Break again", &[("a.js", BUG)]);
    sandbox.git(&["merge", "--no-edit", "topic"]);
    sandbox.write("c.js", "run(input(2));\n");
    let report = sandbox.diff(&[&base, "--each-commit", "--format", "json"]).exits(1).json();
    assert_eq!(places(&report["introduced"]), ["a.js:3", "b.js:2", "c.js:1"]);
    let commits = [0, 1, 2].map(|index| report["introduced"][index]["commit"].as_str());
    assert_eq!(commits, [Some(&*again), Some(&*on_topic), None]);
    sandbox.diff(&[&base, "HEAD", "--each-commit"]).prints(&format!("introduced by {again:.10} Break again"));
}
