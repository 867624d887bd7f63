//! The manual's recipes for CI, as far as they run without a service.

use std::fs;

use serde_json::Value;

use crate::manual::blocks;
use crate::sandbox::{Sandbox, repository};

fn recipe(marker: &str) -> String {
    let recipes = blocks(&fs::read_to_string(repository().join("docs/ci.md")).unwrap(), "yaml");
    recipes.into_iter().find(|recipe| recipe.contains(marker)).unwrap()
}

#[test]
fn gitlab_blames_a_merge_request_only_for_its_own_findings() {
    let bug = |path: &str| format!("require('express')().get('/{path}', (request) => eval(request.query.code));\n");
    let sandbox = Sandbox::repository(&[("a.js", "f();\n")]);
    let parted = sandbox.git(&["rev-parse", "HEAD"]);
    sandbox.git(&["branch", "topic"]);
    let main = sandbox.commit("Break main", &[("main.js", &bug("main"))]);
    let recipe = recipe("merge_request_event");
    let (_, job) = recipe.split_once("merge_request_event").unwrap();
    let script = Vec::from_iter(job.lines().filter_map(|line| line.trim().strip_prefix("- "))).join("\n");
    let pipeline = |target: &str| {
        let variables = format!("CI_MERGE_REQUEST_DIFF_BASE_SHA={parted} CI_MERGE_REQUEST_TARGET_BRANCH_SHA={target}");
        let run = sandbox.shell(&format!("set -e; {variables}\n{script}"));
        let issues: Value = serde_json::from_str(&sandbox.read("gl-code-quality-report.json")).unwrap();
        sandbox.git(&["clean", "--force"]);
        (run.code, issues.as_array().unwrap().len())
    };
    for (text, code, own) in [("g();\n".to_owned(), 0, 0), (bug("topic"), 1, 1)] {
        sandbox.git(&["checkout", "topic"]);
        sandbox.commit("Change", &[("topic.js", &text)]);
        assert_eq!(pipeline(""), (Some(code), own));
        sandbox.git(&["checkout", "--detach", "main"]);
        sandbox.git(&["merge", "--no-edit", "topic"]);
        assert_eq!(pipeline(&main), (Some(code), own + 1));
    }
}
