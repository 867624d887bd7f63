//! An extracted project: what was found in it, and what has changed since.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Mutex;

use rayon::prelude::*;

use crate::manifest::Manifest;
use crate::solve::Kept;
use crate::sources::{extension, walk};
use crate::{Database, Error, Selection, Skip, scan};

/// A project as it was when it was extracted. It comes from [`Database::extract`] or [`Database::open`].
pub struct Project {
    pub(crate) database: Database,
    pub(crate) manifest: Manifest,
    pub(crate) kept: Mutex<Kept>,
    /// The partly parsed files whose findings the last report showed.
    pub(crate) shown: Mutex<BTreeSet<String>>,
}

/// Totals over the analysed files.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// The number of files.
    pub files: usize,
    /// The number of lines, blank ones and comments included.
    pub lines: usize,
    /// The functions that the source shows with a body.
    pub functions: usize,
    /// The calls that the source shows.
    pub calls: usize,
    /// How often each kind of syntax could not be lowered.
    pub unsupported: BTreeMap<String, usize>,
    /// The number of source files that no frontend reads, by extension.
    pub other_languages: BTreeMap<String, usize>,
}

/// The files that differ from what was extracted, each list sorted.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Changes {
    /// Files with another content.
    pub edited: Vec<String>,
    /// Files that would now be analysed too.
    pub added: Vec<String>,
    /// Files that would no longer be analysed.
    pub deleted: Vec<String>,
}

impl Project {
    pub(crate) fn new(database: Database, manifest: Manifest) -> Project {
        Project { database, manifest, kept: Mutex::default(), shown: Mutex::default() }
    }

    /// The absolute path of the folder or file that was extracted.
    pub fn root(&self) -> PathBuf {
        self.manifest.root.path()
    }

    /// The way from the top of the enclosing git repository to the folder that paths start from. It is empty or ends in
    /// `/`.
    pub fn path_in_repository(&self) -> String {
        let folder = &self.manifest.root.folder;
        let top = folder.ancestors().find(|ancestor| ancestor.join(".git").exists());
        let below = top.and_then(|top| folder.strip_prefix(top).ok());
        below.into_iter().flatten().map(|name| format!("{}/", name.to_string_lossy())).collect()
    }

    /// The globs that it was extracted with.
    pub fn selection(&self) -> &Selection {
        &self.manifest.selection
    }

    /// Totals over the analysed files.
    pub fn statistics(&self) -> Statistics {
        let mut totals = Statistics::default();
        for file in &self.manifest.foreign {
            *totals.other_languages.entry(extension(file)).or_default() += 1;
        }
        for counts in self.manifest.files.iter().map(|file| &file.counts) {
            totals.files += 1;
            totals.lines += counts.lines;
            totals.functions += counts.functions;
            totals.calls += counts.calls;
            for (kind, count) in &counts.unsupported {
                *totals.unsupported.entry(kind.clone()).or_default() += count;
            }
        }
        totals
    }

    /// The paths of the analysed source files, sorted.
    pub fn files(&self) -> impl Iterator<Item = &str> {
        self.manifest.files.iter().map(|file| file.path.as_str())
    }

    /// The source files and folders that were passed over, sorted by path. [`Project::unread`] has these and more.
    pub fn skips(&self) -> &[Skip] {
        &self.manifest.skips
    }

    /// The file and line of each syntax error, in order.
    pub fn syntax_errors(&self) -> impl Iterator<Item = (&str, u32)> {
        let files = self.manifest.files.iter();
        files.flat_map(|file| file.counts.syntax_errors.iter().map(|&line| (file.path.as_str(), line)))
    }

    /// Compares the files on disk with what was extracted. This fails if the root is gone.
    pub fn changes(&self) -> Result<Changes, Error> {
        let manifest = &self.manifest;
        let mut current: Vec<_> = self.database.phase("compare", None, || {
            let listing = walk(&manifest.root, &manifest.selection)?;
            let properties = listing.properties.into_par_iter();
            let properties =
                properties.filter_map(|path| scan::read_properties(&manifest.root, &path, Some(manifest)).ok());
            let keys = listing.candidates.into_par_iter().filter_map(|file| {
                let key = scan::scan(&manifest.root, &file, Some(manifest)).ok()?.key;
                Some((file.path, key))
            });
            Ok::<_, Error>(keys.chain(properties.map(|file| (file.path, file.key))).collect())
        })?;
        let mut extracted = manifest.failed.clone();
        extracted.extend(manifest.files.iter().map(|file| (file.path.clone(), file.key)));
        extracted.extend(manifest.properties.iter().map(|file| (file.path.clone(), file.key)));
        let mut changes = Changes::default();
        current.sort_by(|left, right| left.0.cmp(&right.0));
        for (path, key) in current {
            match extracted.remove(&path) {
                None => changes.added.push(path),
                Some(old) if old != key => changes.edited.push(path),
                Some(_) => {}
            }
        }
        changes.deleted.extend(extracted.into_keys());
        Ok(changes)
    }
}
