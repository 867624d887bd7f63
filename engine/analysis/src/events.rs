//! What the library tells its caller while it works: progress, timings and warnings.

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// Receives progress and warnings, possibly from several threads. By default each is dropped.
pub trait Listener: Send + Sync {
    /// A phase of the work begins. It has this many `steps`, if they can be counted.
    fn started(&self, _phase: &str, _steps: Option<usize>) {}
    /// One step of the current phase is done.
    fn stepped(&self) {}
    /// A phase, or a named part of one, took this long.
    fn finished(&self, _phase: &str, _took: Duration) {}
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
    /// The manifest failed its checksum and is written anew.
    ManifestRebuilt,
    /// The cached facts of this many files were missing or damaged, and were extracted again.
    EntriesRebuilt { files: usize },
    /// A glob of the [`crate::Selection`] matched no path.
    UnmatchedGlob { glob: String },
    /// A line of a `.gitignore` file is not in effect.
    BadIgnoreFile { problem: String },
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Warning::Waiting { folder } => write!(out, "waiting for another process that writes {}", folder.display()),
            Warning::RootReplaced { old, new } => {
                write!(out, "the database held {}; {} replaces it", old.display(), new.display())
            }
            Warning::ManifestRebuilt => write!(out, "the database's manifest was damaged, and is rebuilt"),
            Warning::EntriesRebuilt { files } => write!(out, "rebuilt the damaged facts of {files} file(s)"),
            Warning::UnmatchedGlob { glob } => write!(out, "the glob `{glob}` matches no path"),
            Warning::BadIgnoreFile { problem } => write!(out, "an ignore rule is not in effect: {problem}"),
        }
    }
}
