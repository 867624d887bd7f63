//! `diff` on temporary git repositories.

mod findings;
mod gate;
mod history;
mod reuse;

use std::process::Command;

use serde_json::Value;

use crate::sandbox::{Run, Sandbox};

const QUESTION: [&str; 4] = ["--source", "input", "--sink", "run"];
/// Its finding is on line 3.
const BUG: &str = "function handle() {\n  const name = input();\n  run(name);\n}\n";
const SAFE: &str = "function handle() {\n  const name = 'fixed';\n  run(name);\n}\n";
const NONE: [&str; 0] = [];

impl Sandbox {
    /// A repository with one commit.
    fn repository(files: &[(&str, &str)]) -> Sandbox {
        let sandbox = Sandbox::new(files);
        sandbox.git(&["init", "--initial-branch=main"]);
        sandbox.commit("Start", &[]);
        sandbox
    }

    #[track_caller]
    fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments);
        git.current_dir(self.path("")).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        Run::from(git.output().unwrap()).exits(0).stdout.trim().to_owned()
    }

    fn commit(&self, subject: &str, files: &[(&str, &str)]) -> String {
        files.iter().for_each(|(path, text)| self.write(path, text));
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message", subject]);
        self.git(&["rev-parse", "HEAD"])
    }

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
