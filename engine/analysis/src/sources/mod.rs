//! Finds a project's source files and reads them as text.

mod decode;
mod foreign;
pub mod git;
mod listed;
mod marks;
mod minified;
pub mod properties;
mod roles;
mod tracked;
mod walk;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fmt, fs, io};

use hornbeam_extractor::source_tree::SourceTree;
use serde::{Deserialize, Serialize};

use crate::suggest::near_names;
use crate::{Error, Role};

pub use decode::{characters, decode, decode_as_declared};
pub use foreign::{Foreign, extension};
pub use marks::Marks;
pub use roles::ConfiguredRoles;
pub use walk::{Candidate, has_lock_name, validate_glob, walk};

/// Larger files are skipped unless they are included by name.
pub const LARGEST_FILE_BYTES: u64 = 16 << 20;

/// Which files to analyse besides or instead of the default ones. Globs are written as in `.gitignore`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Selection {
    /// Paths to leave out. This wins over `include`.
    pub exclude: Vec<String>,
    /// Paths to analyse although they are ignored, in `node_modules`, minified or oversized.
    pub include: Vec<String>,
    /// Paths that have a role whatever their names and uses. The last glob that matches a file counts.
    pub roles: Vec<(Role, String)>,
}

/// A source file, or a whole folder, that was not analysed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skip {
    /// Relative to the root. A folder ends in `/`.
    pub path: String,
    /// Why it was left out.
    pub reason: SkipReason,
}

/// Why a file or folder was not analysed. It displays as a phrase for the user.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum SkipReason {
    /// It matches [`Selection::exclude`].
    Excluded,
    /// A `.gitignore` file lists it, and git does not track it.
    Ignored,
    /// It is a `node_modules` folder.
    Dependencies,
    /// Its name or its text shows it to be minified.
    Minified,
    /// It is not text.
    Binary,
    /// It has more bytes than the limit.
    Oversized,
    /// It is a link to this path of the project, which is judged under its own name.
    LinkWithinRoot(String),
    /// It is a link to something outside the project that holds no source.
    LinkLeavesRoot,
    /// It could not be read, for this reason.
    Unreadable(String),
    /// It could not be lowered to valid IR, for this reason.
    Failed(String),
    /// It is another repository, whose files the commits that are compared do not hold.
    Submodule,
    /// It is a submodule that a change adds, or moves to another commit.
    ChangedSubmodule,
    /// It is a submodule whose folder is empty.
    AbsentSubmodule,
    /// An editor made it, to show that the file beside it is open.
    LockFile,
    /// It is a video, or what macOS keeps about another file, and only has the extension of a source file.
    NotCode,
    /// It is a link to source outside the project.
    LinkToOutsideCode,
}

impl SkipReason {
    /// Whether the code was meant to be analysed, so that results without it are incomplete.
    pub fn is_loss(&self) -> bool {
        use SkipReason::*;
        matches!(
            self,
            Binary | Oversized | LinkToOutsideCode | Unreadable(_) | Failed(_) | ChangedSubmodule | AbsentSubmodule
        )
    }

    /// As [`crate::Unread::kind`] has it.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            SkipReason::Excluded => "excluded path",
            SkipReason::Ignored => "ignored path",
            SkipReason::Dependencies => "node_modules folder",
            SkipReason::Minified => "minified file",
            SkipReason::Binary => "binary file",
            SkipReason::Oversized => "oversized file",
            SkipReason::LinkWithinRoot(_) | SkipReason::LinkLeavesRoot => "link",
            SkipReason::Unreadable(_) => "unreadable path",
            SkipReason::Failed(_) => "failed extraction",
            SkipReason::Submodule => "submodule",
            SkipReason::ChangedSubmodule => "changed submodule",
            SkipReason::AbsentSubmodule => "absent submodule",
            SkipReason::LockFile => "lock file",
            SkipReason::NotCode => "data file",
            SkipReason::LinkToOutsideCode => "outward link",
        }
    }

    pub(crate) fn unreadable(error: io::Error) -> SkipReason {
        SkipReason::Unreadable(error.to_string())
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            SkipReason::Excluded => write!(out, "excluded"),
            SkipReason::Ignored => write!(out, "ignored by .gitignore"),
            SkipReason::Dependencies => write!(out, "dependencies in node_modules"),
            SkipReason::Minified => write!(out, "minified"),
            SkipReason::Submodule => write!(out, "a submodule"),
            SkipReason::ChangedSubmodule => write!(out, "a submodule that differs from the base's"),
            SkipReason::AbsentSubmodule => write!(out, "a submodule that is not checked out"),
            SkipReason::LockFile => write!(out, "an editor's lock file"),
            SkipReason::Binary => write!(out, "binary"),
            SkipReason::Oversized => write!(out, "larger than {} MiB", LARGEST_FILE_BYTES >> 20),
            SkipReason::LinkWithinRoot(target) => write!(out, "a link to {target}"),
            SkipReason::NotCode => write!(out, "a video, or metadata of macOS"),
            SkipReason::LinkLeavesRoot | SkipReason::LinkToOutsideCode => write!(out, "a link that leaves the root"),
            SkipReason::Unreadable(cause) => write!(out, "unreadable: {cause}"),
            SkipReason::Failed(cause) => write!(out, "extraction failed: {cause}"),
        }
    }
}

/// A project: a folder on disk, one file of it, or the folder as a commit has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Root {
    /// Absolute, and free of links.
    pub folder: PathBuf,
    pub only_file: Option<String>,
    /// The commit that is read in place of the disk.
    #[serde(skip)]
    pub revision: Option<Arc<git::Tree>>,
    /// The commit that it is compared with, whose `.gitignore` files apply.
    #[serde(skip)]
    pub base: Option<Arc<git::Tree>>,
    /// The files that a sparse checkout keeps off the disk, if they are read in their place.
    #[serde(skip)]
    pub left_out: Option<Arc<git::Tree>>,
}

impl Root {
    pub fn of(path: &Path) -> Result<Root, Error> {
        let resolved = path.canonicalize().map_err(|error| unreadable_path(path, error))?;
        if resolved.to_str().is_none() {
            return Err(unreadable_path(path, io::Error::other("its full path is not valid Unicode")));
        }
        let (folder, only_file) = match (resolved.parent(), resolved.file_name()) {
            (Some(folder), Some(name)) if !resolved.is_dir() => (folder, Some(name.to_string_lossy().into_owned())),
            _ => (resolved.as_path(), None),
        };
        Ok(Root { folder: folder.to_owned(), only_file, revision: None, base: None, left_out: None })
    }

    pub fn path(&self) -> PathBuf {
        self.only_file.as_ref().map_or_else(|| self.folder.clone(), |name| self.folder.join(name))
    }
}

impl SourceTree for Root {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        if let Some(tree) = self.tree_of(&self.folder.join(path)) {
            return tree.read(&self.folder.join(path), &self.folder);
        }
        let resolved = self.folder.join(path).canonicalize()?;
        if !resolved.starts_with(&self.folder) {
            return Err(io::Error::other("it lies outside the root"));
        }
        // Reading a pipe or a device might never end.
        if !resolved.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        fs::read(resolved)
    }
}

/// The text of a file that the user named.
pub fn read_text(path: &Path) -> Result<String, Error> {
    let bytes = fs::read(path).map_err(|error| unreadable_path(path, error))?;
    decode(&bytes).ok_or_else(|| Error::UnusableFile { path: path.to_owned(), reason: SkipReason::Binary })
}

/// The error for a path that the user named, with its near neighbours if it is missing.
pub fn unreadable_path(path: &Path, error: io::Error) -> Error {
    if error.kind() != io::ErrorKind::NotFound {
        return Error::Io { action: "read", path: path.to_owned(), source: error };
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    let siblings = fs::read_dir(Path::new(".").join(folder)).into_iter().flatten().flatten();
    let names = siblings.map(|entry| entry.file_name().to_string_lossy().into_owned());
    let near = near_names(&path.file_name().unwrap_or_default().to_string_lossy(), names);
    let near = near.iter().map(|name| folder.join(name).display().to_string()).collect();
    Error::MissingPath { path: path.to_owned(), near }
}
