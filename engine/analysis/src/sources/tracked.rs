//! What git's index says about the files on disk. git is asked once for a repository, and only if it matters.

use std::collections::BTreeMap;
use std::ops::Bound::{Included, Unbounded};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::git::Repository;

/// For each absolute path, the commit that it stands for if it is a submodule.
type Entries = BTreeMap<PathBuf, Option<String>>;

/// The tracked files below one folder.
pub struct Tracked {
    folder: PathBuf,
    entries: OnceLock<Result<Entries, String>>,
}

impl Tracked {
    pub fn below(folder: &Path) -> Tracked {
        Tracked { folder: folder.to_owned(), entries: OnceLock::new() }
    }

    pub fn is_in_repository(&self) -> bool {
        self.folder.ancestors().any(|folder| folder.join(".git").exists())
    }

    /// Whether git tracks the file at `path`, or anything in the folder there. An error is git's complaint.
    pub fn has(&self, path: &Path) -> Result<bool, &str> {
        let next = self.entries()?.range::<Path, _>((Included(path), Unbounded)).next();
        Ok(next.is_some_and(|(tracked, _)| tracked.starts_with(path)))
    }

    /// The commit of the submodule at `folder`, if that is one.
    pub fn submodule(&self, folder: &Path) -> Option<&str> {
        self.entries().ok()?.get(folder)?.as_deref()
    }

    fn entries(&self) -> Result<&Entries, &str> {
        self.entries.get_or_init(|| self.ask_git()).as_ref().map_err(String::as_str)
    }

    fn ask_git(&self) -> Result<Entries, String> {
        // In a worktree or a submodule, `.git` is a file that names the folder with the index.
        let has_index = |folder: &Path| folder.join(".git").is_file() || folder.join(".git/index").exists();
        if !self.folder.ancestors().any(has_index) {
            return Ok(Entries::new());
        }
        let listed = Repository::around(&self.folder).map_err(|error| error.to_string())?.staged(&self.folder)?;
        let entry = |record: &str| {
            let (fields, path) = record.split_once('\t')?;
            let commit = fields.strip_prefix("160000 ").and_then(|rest| rest.split(' ').next());
            Some((self.folder.join(path), commit.map(str::to_owned)))
        };
        Ok(String::from_utf8_lossy(&listed).split_terminator('\0').filter_map(entry).collect())
    }
}
