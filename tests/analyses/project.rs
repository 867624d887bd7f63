//! A temporary project, and what `hornbeam` says about it.

use hornbeam_analysis::Options;
use serde_json::Value;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;

pub const LANGUAGES: [&str; 4] = ["java", "javascript", "typescript", "python"];

pub fn samples(folder: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(folder)
}

/// Asks for flows from `source()` to `sink(x)`.
pub fn question() -> Options {
    let mut options = Options::default();
    let taint = &mut options.taint;
    [taint.sources, taint.sinks, taint.sanitizers] = ["source", "sink", "sanitize"].map(|name| vec![name.to_owned()]);
    options
}

pub struct Project {
    pub folder: TempDir,
}

pub fn hornbeam(directory: &Path, arguments: &[&str]) -> Output {
    let output = Command::new(env!("CARGO_BIN_EXE_hornbeam")).current_dir(directory).args(arguments).output().unwrap();
    assert!(matches!(output.status.code(), Some(0 | 1)), "{arguments:?}: {}", String::from_utf8_lossy(&output.stderr));
    output
}

/// The findings for flows from `source()` to `sink(x)` in `path`.
pub fn findings(directory: &Path, path: &str) -> Vec<Value> {
    let flags = ["check", path, "--source", "source", "--sink", "sink", "--sanitizer", "sanitize", "--format", "json"];
    let report: Value = serde_json::from_slice(&hornbeam(directory, &flags).stdout).unwrap();
    assert_eq!(report["complete"], true);
    report["findings"].as_array().unwrap().clone()
}

impl Project {
    pub fn new(files: &[(&str, &str)]) -> Project {
        let project = Project { folder: TempDir::new().unwrap() };
        project.write(files);
        project
    }

    pub fn write(&self, files: &[(&str, &str)]) {
        for (name, text) in files {
            let path = self.folder.path().join(name);
            std::fs::create_dir_all(path.parent().unwrap()).unwrap();
            std::fs::write(path, text).unwrap();
        }
        hornbeam(self.folder.path(), &["facts", "--strict"]);
    }

    /// The rows of a relation or goal, each cut down to `columns` and joined with spaces.
    pub fn query(&self, what: &str, columns: &[&str]) -> BTreeSet<String> {
        let output = hornbeam(self.folder.path(), &["query", what, "--format", "csv"]);
        let mut reader = csv::Reader::from_reader(output.stdout.as_slice());
        let header = reader.headers().unwrap().clone();
        let positions: Vec<_> = columns.iter().map(|name| header.iter().position(|it| it == *name).unwrap()).collect();
        let rows = reader.records().map(Result::unwrap);
        rows.map(|row| positions.iter().map(|&at| &row[at]).collect::<Vec<_>>().join(" ")).collect()
    }

    /// The project's functions that the calls on `line` may run.
    pub fn callees(&self, line: u32) -> BTreeSet<String> {
        let rows = self.query("call_graph", &["line", "callee", "callee_line"]);
        let callees = rows.iter().filter_map(|row| row.strip_prefix(&format!("{line} "))?.rsplit_once(' '));
        callees.filter(|(_, line)| *line != "0").map(|(callee, _)| callee.to_owned()).collect()
    }
}

pub fn set(items: &[&str]) -> BTreeSet<String> {
    items.iter().map(|item| item.to_string()).collect()
}
