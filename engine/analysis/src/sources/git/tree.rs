//! The files of one commit.

use std::collections::BTreeMap;
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::{Repository, refusal};
use crate::Error;

/// A longer chain of links is taken for a loop.
const MOST_LINKS: usize = 40;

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
    pub size: u64,
}

/// Its paths are absolute, as if the commit were checked out.
#[derive(Debug)]
pub struct Tree {
    pub repository: Arc<Repository>,
    pub commit: String,
    /// The entries of each folder, by name.
    folders: BTreeMap<PathBuf, BTreeMap<String, Entry>>,
}

impl PartialEq for Tree {
    fn eq(&self, other: &Tree) -> bool {
        self.commit == other.commit
    }
}

impl Eq for Tree {}

impl Tree {
    pub fn of(repository: &Arc<Repository>, commit: &str) -> Result<Arc<Tree>, Error> {
        let unreadable = |cause: String| {
            let help = "in a partial clone, get the missing objects with `git fetch --refetch --no-filter origin`";
            refusal(format!("cannot read the files of the commit {commit}: {cause}"), help)
        };
        let listed = repository.output(&["ls-tree", "-r", "-t", "-l", "-z", "--full-tree", commit]);
        let mut folders: BTreeMap<PathBuf, BTreeMap<String, Entry>> = BTreeMap::new();
        for record in String::from_utf8_lossy(&listed.map_err(unreadable)?).split_terminator('\0') {
            let (fields, path) = record.split_once('\t').unwrap_or_default();
            let [mode, _, id, size] = Vec::from_iter(fields.split_whitespace())[..] else {
                return Err(unreadable(format!("git lists `{record}`")));
            };
            // git stores such names, although it refuses to check them out.
            if !Path::new(path).components().all(|part| matches!(part, Component::Normal(_)))
                || path.split('/').any(|name| name.is_empty() || name == ".")
            {
                return Err(refusal(format!("the commit {commit} has the invalid path `{path}`"), "run `git fsck`"));
            }
            let kind = match mode {
                "040000" => Kind::Folder,
                "120000" => Kind::Link,
                "160000" => Kind::Submodule,
                _ => Kind::File,
            };
            let size = if size == "-" { Ok(0) } else { size.parse() };
            let size = size.map_err(|_| unreadable(format!("the content of {path} is missing")))?;
            let (folder, name) = path.rsplit_once('/').unwrap_or(("", path));
            let entry = Entry { kind, id: id.to_owned(), size };
            folders.entry(repository.top.join(folder)).or_default().insert(name.to_owned(), entry);
        }
        Ok(Arc::new(Tree { repository: repository.clone(), commit: commit.to_owned(), folders }))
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
        self.follow(path, &mut 0)
    }

    fn follow(&self, path: &Path, links: &mut usize) -> io::Result<PathBuf> {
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
                let target = self.repository.object(&link.id)?;
                resolved = self.follow(&resolved.with_file_name(&*String::from_utf8_lossy(&target)), links)?;
            }
        }
        Ok(resolved)
    }

    /// The content of the file at `path`, which must lie below `root` once links are followed.
    pub fn read(&self, path: &Path, root: &Path) -> io::Result<Vec<u8>> {
        let resolved = self.resolve(path)?;
        match self.entry(&resolved) {
            _ if !resolved.starts_with(root) => Err(io::Error::other("it lies outside the root")),
            Some(Entry { kind: Kind::File, id, .. }) => self.repository.object(id),
            Some(_) => Err(io::Error::other("it is not a regular file")),
            None => Err(io::ErrorKind::NotFound.into()),
        }
    }
}
