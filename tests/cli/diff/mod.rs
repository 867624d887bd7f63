//! `diff` on temporary git repositories.

#[cfg(unix)]
mod clones;
mod findings;
mod gate;
mod history;
#[cfg(unix)]
mod recipes;
mod reuse;

use serde_json::Value;

use crate::sandbox::{Run, Sandbox};

const QUESTION: [&str; 4] = ["--source", "input", "--sink", "run"];
/// Its finding is on line 3.
const BUG: &str = "function handle() {\n  const name = input();\n  run(name);\n}\n";
const SAFE: &str = "function handle() {\n  const name = 'fixed';\n  run(name);\n}\n";
const NONE: [&str; 0] = [];

impl Sandbox {
    fn diff(&self, arguments: &[&str]) -> Run {
        self.run(&[&["diff"], arguments, &QUESTION].concat())
    }

    /// The JSON report on the last commit.
    #[track_caller]
    fn last_change(&self, code: i32) -> Value {
        self.diff(&["HEAD~1", "HEAD", "--format", "json"]).exits(code).json()
    }
}

fn places(list: &Value) -> Vec<String> {
    list.as_array().unwrap().iter().map(|it| format!("{}:{}", it["file"].as_str().unwrap(), it["line"])).collect()
}
