//! What the library tells its caller while it works: progress, timings and warnings.

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use crate::Place;

/// Receives progress and warnings, possibly from several threads. By default each is dropped.
pub trait Listener: Send + Sync {
    /// A phase of the work begins. It has this many `steps`, if they can be counted.
    fn started(&self, _phase: &str, _steps: Option<usize>) {}
    /// One step of the current phase is done.
    fn stepped(&self) {}
    /// The current phase turns to this relation.
    fn working_on(&self, _relation: &str) {}
    /// A phase has ended, and took this long.
    fn finished(&self, _phase: &str, _took: Duration) {}
    /// The rules have run. `report` shows their time and rows, by relation and by rule.
    fn profiled(&self, _report: &dyn fmt::Display) {}
    /// A maintained database has answered. So many groups of rules had the inputs of an earlier run, were
    /// repaired by their dataflows, or were evaluated afresh.
    fn maintained(&self, _unchanged: usize, _repaired: usize, _evaluated: usize) {}
    /// A maintained database has loaded so many groups of rules into dataflows, and has none left to load.
    fn loaded(&self, _groups: usize, _took: Duration) {}
    /// Whether the profile is to list every rule, which makes the dataflow engine slower.
    fn wants_profile(&self) -> bool {
        false
    }
    /// The work goes on, but the user should know this.
    fn warned(&self, _warning: Warning) {}
}

/// The listener that ignores everything.
#[derive(Clone, Copy, Debug)]
pub struct Silent;

impl Listener for Silent {}

/// Runs `work` as a phase that `listener` hears of.
pub(crate) fn phase<T>(listener: &dyn Listener, name: &str, steps: Option<usize>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    listener.started(name, steps);
    let result = work();
    listener.finished(name, start.elapsed());
    result
}

/// Something that does not stop the work. It displays as a sentence for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the fields are described with their variant")]
pub enum Warning {
    /// Another process is writing the database in `folder`, and this one waits for it.
    Waiting { folder: PathBuf },
    /// The database held the project at `old`, and now holds the one at `new`.
    RootReplaced { old: PathBuf, new: PathBuf },
    /// The database in `folder` came with the code, or holds links, so that `used` takes its place.
    DatabaseSetAside { folder: PathBuf, used: PathBuf },
    /// The database in `folder` was made elsewhere. What it has cached `is_used`, or else is made anew.
    DatabaseCopied { folder: PathBuf, is_used: bool },
    /// The database cannot be read as it is, and its project is extracted again from `root`.
    DatabaseRenewed { root: PathBuf },
    /// A `package.json`, `tsconfig.json`, `pyproject.toml` or `setup.cfg` does not parse, so it has no effect on imports.
    MalformedJson { file: String },
    /// A package's manifest or lock file cannot be read or does not parse, so it gives no facts.
    UnreadPackage { file: String, reason: String },
    /// The manifest failed its checksum and is written anew.
    ManifestRebuilt,
    /// The cached facts of this many files were missing or damaged, and were extracted again.
    EntriesRebuilt { files: usize },
    /// A glob of the [`crate::Selection`] matched no path.
    UnmatchedGlob { glob: String },
    /// A line of a `.gitignore` file is not in effect.
    BadIgnoreFile { problem: String },
    /// An entry of a `.properties` file has a `\u` without four hexadecimal digits, and is left out.
    MalformedProperty { place: Place },
    /// A `hornbeam: ignore` comment names no rule.
    MalformedIgnore { place: Place },
    /// A `hornbeam: ignore` comment names a rule that ran and found nothing there.
    StaleIgnore { place: Place, rule: String },
    /// A `hornbeam: ignore` comment names a rule that does not exist.
    UnknownIgnore { place: Place, rule: String, near: Vec<String> },
    /// A rule has a finding at an entity that is written nowhere, so it cannot be reported.
    PlacelessFinding { rule: String, entity: String },
    /// No row has this constant of a goal in `column`. Those in `near` do occur there.
    UnmatchedConstant { column: String, constant: String, near: Vec<String> },
    /// Nothing in the project has this name, given in the part of a [`crate::TaintQuestion`] that `flag` sets.
    UnmatchedName { flag: String, name: String, near: Vec<String> },
    /// The models on these lines of the user's `file` are about nothing in the project.
    UnmatchedModels { file: String, lines: Vec<u32> },
    /// The user's model at `origin`, a file and a line, would match if it were written as this `member` and `heading`.
    MisspeltModel { origin: String, heading: String, member: String },
    /// The project uses `api`, but not in the way that the user's model at `origin` is about.
    MisfitModel { origin: String, api: String },
    /// The rule file at `path` reads routes, and the project has none that were found.
    NoRoutes { path: PathBuf },
    /// A rule file has sinks of this kind of taint, and nothing has sources of it.
    KindWithoutSource { kind: String },
    /// None of the requested relations depends on the [`crate::TaintQuestion`].
    UnusedQuestion,
    /// The compiler's warnings about a [`crate::RuleFile`], each labelled and shown with its line.
    RuleFile { report: String },
    /// CSV in these `places` has text that a spreadsheet would run as a formula, and so starts with `'`.
    CellsGuarded { places: Vec<String> },
    /// An input file has more fields than its relation has columns.
    SurplusFields { problem: String },
    /// Taint reaches so much of the project that some of it was not followed past this many `lines`.
    TaintTooDeep { lines: usize },
    /// An analysis outgrew its budget and went on with less precision, so the results are incomplete.
    GaveUp { what: String },
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::Waiting { folder } => write!(out, "waiting for another process that writes {}", folder.display()),
            Warning::RootReplaced { old, new } => {
                write!(out, "the database held {}; {} replaces it", old.display(), new.display())
            }
            Warning::DatabaseSetAside { folder, used } => write!(
                out,
                "{} is committed or holds links, so it is not trusted; using {} in its place",
                folder.display(),
                used.display()
            ),
            Warning::DatabaseCopied { folder, is_used: true } => write!(
                out,
                "the database {} was made elsewhere, and its cache is believed; delete it if it came with others' code",
                folder.display()
            ),
            Warning::DatabaseCopied { folder, is_used: false } => {
                write!(out, "the database {} was made elsewhere, so its cache is made anew", folder.display())
            }
            Warning::DatabaseRenewed { root } => write!(
                out,
                "the database is damaged or from another version of Hornbeam, so {} is extracted again",
                root.display()
            ),
            Warning::MalformedJson { file } => {
                let fault = if file.ends_with(".json") { "is not valid JSON" } else { "does not parse" };
                write!(out, "{file} {fault}, so it has no effect on imports")
            }
            Warning::UnreadPackage { file, reason } => {
                write!(
                    out,
                    "{file} cannot be read or does not parse, so its package and versions are not known: {reason}"
                )
            }
            Warning::ManifestRebuilt => write!(out, "the database's manifest was damaged, and is rebuilt"),
            Warning::EntriesRebuilt { files } => write!(out, "rebuilt the damaged facts of {files} file(s)"),
            Warning::UnmatchedGlob { glob } => write!(out, "the glob `{glob}` matches no path"),
            Warning::BadIgnoreFile { problem } => write!(out, "an ignore rule is not in effect: {problem}"),
            Warning::MalformedProperty { place } => {
                write!(out, "{place}: `\\u` needs four hexadecimal digits, so this property is left out")
            }
            Warning::MalformedIgnore { place } => {
                write!(out, "{place}: this comment has no effect; write `hornbeam: ignore RULE reason`")
            }
            Warning::StaleIgnore { place, rule } => {
                write!(out, "{place}: stale ignore comment: `{rule}` finds nothing here")
            }
            Warning::UnknownIgnore { place, rule, .. } => {
                write!(out, "{place}: the ignore comment names the unknown rule `{rule}`")
            }
            Warning::PlacelessFinding { rule, entity } => {
                write!(out, "`{rule}` has a finding at {entity}, which has no place in the source")
            }
            Warning::UnmatchedConstant { column, constant, .. } => write!(out, "no row has {constant} as its {column}"),
            Warning::UnmatchedName { flag, name, .. } => write!(out, "{flag} `{name}` matches nothing in the project"),
            Warning::UnmatchedModels { file, lines } => {
                let places = Vec::from_iter(lines.iter().map(u32::to_string)).join(", ");
                write!(out, "{file}:{places}: this model matches nothing in the project")
            }
            Warning::MisspeltModel { origin, heading, member } => {
                write!(out, "{origin}: did you mean `{member}` under `{heading}`?")
            }
            Warning::MisfitModel { origin, api } => write!(
                out,
                "{origin}: the project uses `{api}`, but not like this; check the number of arguments, and that \
                 `Return` and `Argument` are for a call and `Value` for a read"
            ),
            Warning::NoRoutes { path } => write!(
                out,
                "{} reads routes, but none was found in this project, so it says nothing about its handlers",
                path.display()
            ),
            Warning::KindWithoutSource { kind } => write!(out, "the kind of taint `{kind}` has sinks but no source"),
            Warning::RuleFile { report } => write!(out, "{report}"),
            Warning::CellsGuarded { places } => write!(
                out,
                "text that a spreadsheet would run as a formula now starts with `'`; load.sql and `.input` take that \
                 off, and --exact leaves it out; this concerns {}",
                places.join(", ")
            ),
            Warning::SurplusFields { problem } => write!(out, "{problem}; the surplus is ignored"),
            Warning::TaintTooDeep { lines } => write!(
                out,
                "taint reaches much of this project, so flows that were widened once were not widened again on \
                 {lines} line(s); `query taint_not_followed` lists them"
            ),
            Warning::GaveUp { what } => write!(out, "to stay within its budget, {what}"),
            Warning::UnusedQuestion => write!(out, "the sources and sinks have no effect on what was asked for"),
        }
    }
}
