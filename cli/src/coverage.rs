//! Tells the user which code the results do not cover.

use std::collections::BTreeSet;

use hornbeam_analysis::SkipReason::{Dependencies, Ignored, Minified, Oversized};
use hornbeam_analysis::{Database, Options, Project, Relation, Skip};

use crate::Status;
use crate::arguments::Strictness;
use crate::console::Console;
use crate::wording::{counted, invocation, shell_word, some_of};

/// Reports every skip, syntax error and unread language of a project that has just been extracted.
pub fn report(project: &Project, console: &Console) {
    for skip in project.skips() {
        let message = format!("skipped {}: {}", skip.path, skip.reason);
        if skip.reason.is_loss() { console.warn(&message) } else { console.note(&message) }
    }
    let unread = BTreeSet::from_iter(project.unread().into_iter().map(|unread| unread.file));
    let errors: Vec<(&str, u32)> = project.syntax_errors().collect();
    for in_file in errors.chunk_by(|left, right| left.0 == right.0) {
        let (file, line) = in_file[0];
        let others: Vec<u32> = in_file[1..].iter().map(|&(_, line)| line).collect();
        let others = if others.is_empty() { String::new() } else { format!(" (also on line {})", some_of(&others)) };
        let loss = if unread.contains(file) { ", which swallows code" } else { "" };
        console.warn(&format!("{file}:{line}: syntax error{others}{loss}; the rest of the file is analysed"));
    }
    let statistics = project.statistics();
    if !statistics.unsupported.is_empty() {
        let kinds: Vec<_> = statistics.unsupported.iter().map(|(kind, count)| format!("{kind} ({count})")).collect();
        console.warn(&format!("unsupported syntax, which only passes its operands on: {}", kinds.join(", ")));
    }
    if !statistics.other_languages.is_empty() {
        let others = statistics.other_languages.iter();
        let others: Vec<_> = others.map(|(extension, &count)| counted(count, &format!(".{extension} file"))).collect();
        console.note(&format!("not analysed, since no frontend reads their language: {}", others.join(", ")));
    }
    if statistics.files == 0 {
        let is_default = |skip: &Skip| matches!(skip.reason, Ignored | Dependencies | Minified | Oversized);
        let advice =
            if project.skips().iter().any(is_default) { "; --include GLOB overrides a default skip" } else { "" };
        console.warn(&format!("every source file was skipped{advice}"));
    }
}

/// Warns if the files on disk are no longer those that were extracted.
pub fn report_changes(project: &Project, database: &Database, console: &Console) {
    let changes = match project.changes() {
        Ok(changes) => changes,
        Err(error) => return console.warn(&format!("{error}; these results describe it as `facts` found it")),
    };
    let kinds = [("edited", changes.edited), ("added", changes.added), ("deleted", changes.deleted)];
    let kinds = kinds.iter().filter(|(_, files)| !files.is_empty());
    let kinds: Vec<String> = kinds.map(|(kind, files)| format!("{kind} {}", some_of(files))).collect();
    if kinds.is_empty() {
        return;
    }
    let mut arguments = format!("facts {}", shell_word(&project.root().to_string_lossy()));
    for (flag, globs) in [("exclude", &project.selection().exclude), ("include", &project.selection().include)] {
        arguments.extend(globs.iter().map(|glob| format!(" --{flag} {}", shell_word(glob))));
    }
    let (kinds, command) = (kinds.join("; "), invocation(database, &arguments));
    console.warn(&format!("sources changed since `facts` ({kinds}); to catch up, run `{command}`"));
}

/// Warns where an empty `taint_flows` would read as "all is well" although only half a question was asked.
pub fn report_missing_question(relations: &[&Relation], options: &Options, console: &Console) {
    let is_partial = options.taint != Default::default() && !options.taint.is_complete();
    if is_partial && relations.iter().any(|relation| relation.name == "taint_flows") {
        console.warn("taint_flows is empty unless you give a --source or --source-param, and a --sink");
    }
}

/// Why results about `project` are incomplete, if they are.
pub fn incomplete_reasons(project: &Project, strictness: Strictness, console: &Console) -> Vec<String> {
    let errors = project.syntax_errors().filter(|_| strictness.strict);
    let errors = errors.map(|(file, line)| format!("{file}:{line}: syntax error"));
    console.concessions().into_iter().chain(project.losses()).chain(errors).collect()
}

/// The status of a run without findings.
pub fn status(incomplete_reasons: &[String], console: &Console) -> Status {
    match incomplete_reasons {
        [] => return Status::Done,
        [only] => console.warn(&format!("the run is incomplete: {only}")),
        [first, others @ ..] => {
            console.warn(&format!("the run is incomplete: {first}, and {}", counted(others.len(), "more reason")));
        }
    }
    Status::Incomplete
}
