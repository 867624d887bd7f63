//! The files of one commit.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::{Repository, refusal};
use crate::Error;

/// A longer chain of links is taken for a loop.
const MOST_LINKS: usize = 40;

const FOLDER: &str = "040000";
const SUBMODULE: &str = "160000";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    Link,
    Submodule,
}

#[derive(Debug)]
pub struct Entry {
    pub kind: Kind,
    pub id: String,
    /// Absent if a partial clone lacks the content.
    pub size: Option<u64>,
    pub is_executable: bool,
    /// Whether its content is absent and has been asked for.
    is_missed: AtomicBool,
}

impl Entry {
    fn new(mode: &str, id: &str, size: Option<u64>) -> Entry {
        let kind = match mode {
            FOLDER => Kind::Folder,
            "120000" => Kind::Link,
            SUBMODULE => Kind::Submodule,
            _ => Kind::File,
        };
        Entry { kind, id: id.to_owned(), size, is_executable: mode == "100755", is_missed: AtomicBool::new(false) }
    }

    /// Notes that its content is needed. That fails if it is absent.
    pub fn require(&self) -> io::Result<()> {
        self.is_missed.store(self.size.is_none(), Relaxed);
        self.size.map(drop).ok_or_else(absent)
    }

    pub fn was_missed(&self) -> bool {
        self.is_missed.load(Relaxed)
    }
}

pub fn absent() -> io::Error {
    io::Error::other("this clone lacks its content")
}

/// A mode, a hash and a path, as git lists them.
type Record<'a> = (&'a str, &'a str, &'a str);

/// Its paths are absolute, as if the commit were checked out.
#[derive(Debug)]
pub struct Tree {
    pub repository: Arc<Repository>,
    /// Absent before the first commit.
    pub commit: Option<String>,
    /// The entries of each folder, by name.
    folders: BTreeMap<PathBuf, BTreeMap<String, Entry>>,
}

impl Tree {
    pub fn of(repository: &Arc<Repository>, commit: &str) -> Result<Arc<Tree>, Error> {
        let listed = repository.output(&["ls-tree", "-r", "-z", "--full-tree", commit]);
        let listed = listed.map_err(|cause| unreadable(commit, &cause))?;
        let listed = String::from_utf8_lossy(&listed);
        Tree::holding(repository, commit, &records(&listed, [0, 2]).collect::<Vec<_>>())
    }

    /// The state before the first commit.
    pub fn empty(repository: &Arc<Repository>) -> Arc<Tree> {
        Arc::new(Tree { repository: repository.clone(), commit: None, folders: BTreeMap::new() })
    }

    /// The files of the index that a sparse checkout keeps off the disk, if there are any.
    pub fn left_out(repository: &Arc<Repository>) -> Result<Option<Arc<Tree>>, Error> {
        let listed = repository.output(&["ls-files", "--cached", "--stage", "-t", "-z"]);
        let listed =
            listed.map_err(|cause| refusal(format!("cannot read git's index: {cause}"), "run `git status`"))?;
        let listed = String::from_utf8_lossy(&listed);
        let skipped = listed.split_inclusive('\0').filter(|record| record.starts_with("S "));
        let files = Vec::from_iter(
            skipped
                .flat_map(|record| records(record, [1, 2]))
                .filter(|&(mode, _, path)| mode != SUBMODULE && repository.top.join(path).symlink_metadata().is_err()),
        );
        (!files.is_empty()).then(|| Tree::holding(repository, &repository.resolve("HEAD")?, &files)).transpose()
    }

    fn holding(repository: &Arc<Repository>, commit: &str, files: &[Record]) -> Result<Arc<Tree>, Error> {
        let blobs = files.iter().filter(|(mode, ..)| *mode != SUBMODULE).map(|&(_, id, _)| id);
        let sizes = repository.sizes(commit, blobs.collect()).map_err(|cause| unreadable(commit, &cause))?;
        let mut folders: BTreeMap<PathBuf, BTreeMap<String, Entry>> = BTreeMap::new();
        for &(mode, id, mut path) in files {
            // git stores such names, although it refuses to check them out.
            if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
                || path.split('/').any(|name| name.is_empty() || name == ".")
            {
                return Err(refusal(format!("the commit {commit} has the invalid path `{path}`"), "run `git fsck`"));
            }
            let mut entry = Entry::new(mode, id, if mode == SUBMODULE { Some(0) } else { sizes.get(id).copied() });
            // The first entry of a folder also enters that folder in the one above.
            loop {
                let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
                let entries = folders.entry(repository.top.join(folder)).or_default();
                entries.insert(name.to_owned(), entry);
                if entries.len() > 1 || folder.is_empty() {
                    break;
                }
                (path, entry) = (folder, Entry::new(FOLDER, "", Some(0)));
            }
        }
        Ok(Arc::new(Tree { repository: repository.clone(), commit: Some(commit.to_owned()), folders }))
    }

    /// The files and links whose content a partial clone lacks.
    pub fn absent(&self) -> impl Iterator<Item = (PathBuf, &Entry)> {
        self.folders.iter().flat_map(|(folder, entries)| {
            entries.iter().filter(|(_, entry)| entry.size.is_none()).map(|(name, entry)| (folder.join(name), entry))
        })
    }

    /// Whether content that is absent has been asked for.
    pub fn has_missed(&self) -> bool {
        self.absent().any(|(_, entry)| entry.was_missed())
    }

    pub fn entries(&self, folder: &Path) -> impl Iterator<Item = (&String, &Entry)> {
        self.folders.get(folder).into_iter().flatten()
    }

    /// No link is followed.
    pub fn entry(&self, path: &Path) -> Option<&Entry> {
        self.folders.get(path.parent()?)?.get(path.file_name()?.to_str()?)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.folders.contains_key(path)
    }

    /// `path` without the commit's links and without `..`. It may not exist, or lie outside the repository.
    pub fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        self.follow(path, &mut 0, false)
    }

    fn follow(&self, path: &Path, links: &mut usize, is_needed: bool) -> io::Result<PathBuf> {
        let mut resolved = PathBuf::new();
        for part in path.components() {
            match part {
                Component::ParentDir => _ = resolved.pop(),
                part => resolved.push(part),
            }
            if let Some(link) = self.entry(&resolved).filter(|entry| entry.kind == Kind::Link) {
                *links += 1;
                if *links > MOST_LINKS {
                    return Err(io::Error::other("too many levels of links"));
                }
                if is_needed {
                    link.require()?
                } else {
                    link.size.map(drop).ok_or_else(absent)?
                }
                let target = self.repository.object(&link.id)?;
                resolved =
                    self.follow(&resolved.with_file_name(&*String::from_utf8_lossy(&target)), links, is_needed)?;
            }
        }
        Ok(resolved)
    }

    /// The content of the file at `path`, which must lie below `root` once links are followed.
    pub fn read(&self, path: &Path, root: &Path) -> io::Result<Vec<u8>> {
        let resolved = self.follow(path, &mut 0, true)?;
        match self.entry(&resolved) {
            _ if !resolved.starts_with(root) => Err(io::Error::other("it lies outside the root")),
            Some(file @ Entry { kind: Kind::File, .. }) => {
                file.require().and_then(|()| self.repository.object(&file.id))
            }
            Some(_) => Err(io::Error::other("it is not a regular file")),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }
}

/// Each record of a listing ends in a tab and a path. Of the fields before those, these two are the mode and the hash.
fn records(listed: &str, [mode, id]: [usize; 2]) -> impl Iterator<Item = Record<'_>> {
    listed.split_terminator('\0').map(move |record| {
        let (fields, path) = record.split_once('\t').unwrap_or_default();
        let field = |index| fields.split(' ').nth(index).unwrap_or_default();
        (field(mode), field(id), path)
    })
}

fn unreadable(commit: &str, cause: &str) -> Error {
    let help = "in a partial clone, get the missing objects with `git fetch --refetch --no-filter origin`";
    refusal(format!("cannot read the files of the commit {commit}: {cause}"), help)
}
