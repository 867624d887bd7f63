//! A temporary folder in which the executable runs.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Duration;

use serde_json::Value;
use tempfile::TempDir;

pub const APP_JAVA: &str = "\
package shop;

class App {
    static int twice(int n) { return n + n; }

    static void main() {
        int a = twice(1);
        System.out.println(a);
    }
}
";

pub const MAIN_JS: &str = "\
function greet(name) {
  return 'hello ' + name;
}
function start() {
  const box = {};
  console.log(greet(box));
}
start();
";

/// Only a process that hangs takes this long.
pub const PATIENCE: Duration = Duration::from_secs(120);

/// Presses Ctrl-C, and waits for `child` to end.
#[cfg(unix)]
#[track_caller]
pub fn interrupt(child: &mut std::process::Child) -> std::process::ExitStatus {
    assert!(Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap().success());
    let sent = std::time::Instant::now();
    while sent.elapsed() < PATIENCE {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    panic!("an interrupt did not end it");
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub struct Sandbox(TempDir);

impl Sandbox {
    pub fn new(files: &[(&str, &str)]) -> Sandbox {
        let sandbox = Sandbox(TempDir::new().unwrap());
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    /// One Java file and one JavaScript file.
    pub fn sample() -> Sandbox {
        Sandbox::new(&[("shop/App.java", APP_JAVA), ("main.js", MAIN_JS)])
    }

    /// A repository with one commit.
    pub fn repository(files: &[(&str, &str)]) -> Sandbox {
        let sandbox = Sandbox::new(files);
        sandbox.git(&["init", "--initial-branch=main"]);
        sandbox.commit("Start", &[]);
        sandbox
    }

    #[track_caller]
    pub fn git(&self, arguments: &[&str]) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=Test", "-c", "user.email=test@example.com"]).args(arguments);
        git.current_dir(self.path("")).env("GIT_CONFIG_GLOBAL", "/dev/null").env("GIT_CONFIG_NOSYSTEM", "1");
        Run::from(git.output().unwrap()).exits(0).stdout.trim().to_owned()
    }

    pub fn commit(&self, subject: &str, files: &[(&str, &str)]) -> String {
        files.iter().for_each(|(path, text)| self.write(path, text));
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message", subject]);
        self.git(&["rev-parse", "HEAD"])
    }

    /// Copies a folder of this repository to `target`.
    pub fn copy(&self, folder: impl AsRef<Path>, target: &str) {
        for entry in fs::read_dir(repository().join(folder)).unwrap().map(Result::unwrap) {
            let target = format!("{target}/{}", entry.file_name().display());
            if entry.path().is_dir() {
                self.copy(entry.path(), &target);
            } else {
                self.write(&target, fs::read(entry.path()).unwrap());
            }
        }
    }

    /// Runs a line of `sh`, in which `hornbeam` is the executable under test.
    pub fn shell(&self, line: &str) -> Run {
        let folder = Path::new(env!("CARGO_BIN_EXE_hornbeam")).parent().unwrap();
        let path = format!("{}:{}", folder.display(), std::env::var("PATH").unwrap());
        let mut shell = Command::new("sh");
        shell.args(["-c", line]).current_dir(self.path("")).env("PATH", path).env_remove("CLICOLOR_FORCE");
        shell.output().unwrap().into()
    }

    /// Runs `facts` first.
    pub fn extracted(self) -> Sandbox {
        self.run(&["facts"]).exits(0);
        self
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn write(&self, path: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), content).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// The names in a folder, sorted.
    pub fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_hornbeam"));
        command.args(arguments).current_dir(self.0.path()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn run(&self, arguments: &[&str]) -> Run {
        self.command(arguments).output().unwrap().into()
    }

    /// The JSON report of a `facts` run that must succeed.
    #[track_caller]
    pub fn facts(&self, arguments: &[&str]) -> Value {
        self.run(&[&["facts", "--format", "json"], arguments].concat()).exits(0).json()
    }
}

#[derive(Debug)]
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl From<Output> for Run {
    fn from(output: Output) -> Run {
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { code: output.status.code(), stdout, stderr }
    }
}

impl Run {
    #[track_caller]
    pub fn exits(self, code: i32) -> Run {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    #[track_caller]
    pub fn prints(self, text: &str) -> Run {
        assert!(self.stdout.contains(text), "no {text:?} in:\n{}", self.stdout);
        self
    }

    /// Standard error contains `text`.
    #[track_caller]
    pub fn says(self, text: &str) -> Run {
        assert!(self.stderr.contains(text), "no {text:?} in:\n{}", self.stderr);
        self
    }

    #[track_caller]
    pub fn quietly(self) -> Run {
        assert_eq!(self.stderr, "");
        self
    }

    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
