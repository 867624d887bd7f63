//! The one way to read a project's files, so that a git revision can serve as well as a folder.

use std::io;

/// A project's files. Paths are relative to its root and use `/`.
pub trait SourceTree: Send + Sync {
    fn read(&self, path: &str) -> io::Result<Vec<u8>>;

    /// Hears of a file that steers linking, and was passed over since it does not parse.
    fn pass_over(&self, _path: &str) {}
}
