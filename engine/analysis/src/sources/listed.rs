//! Looks at the folders of a root, whether they are on disk or in a commit.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::{fs, io};

use hornbeam_extractor::Language;
use hornbeam_extractor::source_tree::SourceTree;

use super::git::{Kind, Tree, absent};
use super::tracked::Tracked;
use super::{Root, SkipReason};
use crate::manifest::Stamp;

/// Enough for a `#!` line, or to know a format by.
const START_BYTES: u64 = 256;

/// How many entries outside the root are looked at before a folder there is taken to hold source.
const MOST_LOOKED_AT: usize = 10_000;

/// One entry of a folder.
pub struct Listed {
    pub name: String,
    pub is_unicode: bool,
    pub is_link: bool,
    /// Whether it is a folder or links to one.
    pub is_folder: bool,
}

impl Root {
    /// What has the absolute `path`, unless that is the disk.
    pub fn tree_of(&self, path: &Path) -> Option<&Tree> {
        let is_left_out = |tree: &&Tree| tree.entry(path).is_some() && !path.exists();
        self.revision.as_deref().or_else(|| self.left_out.as_deref().filter(is_left_out))
    }

    /// The entries of `folder`, sorted by name.
    pub(super) fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        let of_tree = |tree: &Tree| {
            let entries = tree.entries(folder).map(|(name, entry)| Listed {
                name: name.clone(),
                is_unicode: !name.contains(char::REPLACEMENT_CHARACTER),
                is_link: entry.kind == Kind::Link,
                is_folder: match entry.kind {
                    Kind::Link => tree.resolve(&folder.join(name)).is_ok_and(|target| tree.is_folder(&target)),
                    kind => kind != Kind::File,
                },
            });
            Vec::from_iter(entries)
        };
        if let Some(tree) = self.tree_of(folder) {
            return Ok(of_tree(tree));
        }
        let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by_cached_key(fs::DirEntry::file_name);
        let listed = |entry: fs::DirEntry| {
            let (name, kind) = (entry.file_name(), entry.file_type().ok());
            let is_link = kind.is_some_and(|kind| kind.is_symlink());
            let is_folder = if is_link { entry.path().is_dir() } else { kind.is_some_and(|kind| kind.is_dir()) };
            Listed {
                name: name.to_string_lossy().into_owned(),
                is_unicode: name.to_str().is_some(),
                is_link,
                is_folder,
            }
        };
        let mut entries = Vec::from_iter(entries.into_iter().map(listed));
        if let Some(left_out) = &self.left_out {
            entries.extend(of_tree(left_out).into_iter().filter(|entry| !folder.join(&entry.name).exists()));
            entries.sort_by(|left, right| left.name.cmp(&right.name));
        }
        Ok(entries)
    }

    /// The language of a file, by its extension or, if that does not name one, by the `#!` line of a script.
    pub fn language(&self, path: &str) -> Option<Language> {
        if Path::new(path).extension().is_some_and(|extension| extension != "cgi" && extension != "fcgi") {
            return Language::of_path(path);
        }
        let start = self.start_of(path)?;
        Language::of_shebang(str::from_utf8(start.split(|byte| b"\r\n".contains(byte)).next()?).ok()?)
    }

    /// The first bytes of a file, or more.
    pub fn start_of(&self, path: &str) -> Option<Vec<u8>> {
        let (file, mut start) = (self.folder.join(path), Vec::new());
        if let Some(tree) = self.tree_of(&file) {
            // A partial clone need not fetch every licence and data file to show that it is no script.
            tree.entry(&file).filter(|entry| entry.size.is_some() || entry.is_executable)?;
            start = self.read(path).ok()?;
        } else if file.is_file() {
            fs::File::open(file).ok()?.take(START_BYTES).read_to_end(&mut start).ok()?;
        }
        Some(start)
    }

    /// Whether a name below `folder` is that of a source file. No file is opened.
    pub(super) fn may_hold_source(&self, folder: &Path) -> bool {
        let (mut pending, mut seen) = (vec![folder.to_owned()], 0);
        while let Some(folder) = pending.pop() {
            for entry in self.list(&folder).unwrap_or_default() {
                seen += 1;
                if seen > MOST_LOOKED_AT || !entry.is_folder && Language::of_path(&entry.name).is_some() {
                    return true;
                }
                pending.extend((entry.is_folder && !entry.is_link).then(|| folder.join(&entry.name)));
            }
        }
        false
    }

    pub(super) fn link_target(&self, link: &Path) -> io::Result<PathBuf> {
        self.tree_of(link).map_or_else(|| link.canonicalize(), |tree| tree.resolve(link))
    }

    pub fn stamp(&self, path: &str) -> io::Result<Stamp> {
        let path = self.folder.join(path);
        match self.tree_of(&path) {
            Some(tree) => {
                let blob = tree.entry(&path).ok_or_else(missing)?;
                Ok(Stamp::of_blob(&blob.id, blob.size.ok_or_else(absent)?))
            }
            None => Ok(Stamp::of(&fs::metadata(path)?)),
        }
    }

    /// The `.gitignore` that applies in `folder`, which may lie above the root.
    pub(super) fn ignore_file(&self, folder: &Path) -> io::Result<Vec<u8>> {
        let path = folder.join(".gitignore");
        // Before the first commit there is no other, and it hides no file that is tracked.
        match (self.base.as_ref().filter(|base| base.commit.is_some()), path.strip_prefix(&self.folder)) {
            (Some(base), Ok(inside)) if !base.is_folder(folder) && self.ignores_itself(inside) => Ok(b"*".to_vec()),
            (Some(base), Ok(_)) => base.read(&path, &self.folder),
            (Some(base), Err(_)) => base.read(&path, &base.repository.top),
            (None, Ok(inside)) => self.read(&inside.to_string_lossy()),
            (None, Err(_)) => fs::read(path),
        }
    }

    /// Tools put an untracked `.gitignore` with `*` in folders of their own, such as virtual environments. No commit
    /// can have it, and it is no part of the change.
    fn ignores_itself(&self, file: &Path) -> bool {
        let (None, Some(base)) = (&self.revision, &self.base) else { return false };
        let content = self.read(&file.to_string_lossy()).unwrap_or_default();
        String::from_utf8_lossy(&content).lines().any(|line| line == "*")
            && !base.repository.tracks(&self.folder.join(file))
    }

    /// A commit holds no file of a submodule, so a working tree that is compared with one leaves them out too.
    pub(super) fn submodule_reason(&self, folder: &Path, tracked: &Tracked) -> Option<SkipReason> {
        let base = self.base.as_ref()?;
        let commit = match &self.revision {
            Some(tree) => Some(&*tree.entry(folder).filter(|entry| entry.kind == Kind::Submodule)?.id),
            None if !base.is_folder(folder) && folder.join(".git").exists() => tracked.submodule(folder),
            None => return None,
        };
        let is_changed = commit.is_some_and(|commit| base.entry(folder).is_none_or(|entry| entry.id != commit));
        Some(if is_changed { SkipReason::ChangedSubmodule } else { SkipReason::Submodule })
    }

    /// Whether a commit has `folder` and the base that it is compared with does not.
    pub(super) fn is_newly_committed(&self, folder: &Path) -> bool {
        self.revision.is_some() && self.base.as_ref().is_some_and(|base| !base.is_folder(folder))
    }
}

fn missing() -> io::Error {
    io::ErrorKind::NotFound.into()
}
