//! The places that files are read from: the disk, a commit, and texts in memory.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Bound::{Excluded, Unbounded};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use super::git::{Kind, Tree, absent};
use super::stamp::Stamp;

/// Enough for a `#!` line, or to know a format by.
const START_BYTES: u64 = 256;

/// Paths are absolute. A file is read only if it lies below `root` once links are followed.
pub trait Files {
    /// Whether a file, a folder or a link has this path.
    fn has(&self, path: &Path) -> bool;
    /// The entries of `folder`, sorted by name.
    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>>;
    fn stamp(&self, path: &Path) -> io::Result<Stamp>;
    fn read(&self, path: &Path, root: &Path) -> io::Result<Vec<u8>>;
    /// The first bytes of a file, or more.
    fn start_of(&self, path: &Path, root: &Path) -> Option<Vec<u8>>;
    /// `path` with its links followed.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;
}

/// One entry of a folder.
pub struct Listed {
    pub name: String,
    pub is_unicode: bool,
    pub is_link: bool,
    /// Whether it is a folder or links to one.
    pub is_folder: bool,
}

pub struct Disk;

impl Files for Disk {
    fn has(&self, path: &Path) -> bool {
        path.exists()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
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
        Ok(entries.into_iter().map(listed).collect())
    }

    fn stamp(&self, path: &Path) -> io::Result<Stamp> {
        Ok(Stamp::of(&fs::metadata(path)?))
    }

    fn read(&self, path: &Path, root: &Path) -> io::Result<Vec<u8>> {
        let resolved = path.canonicalize()?;
        if !resolved.starts_with(root) {
            return Err(io::Error::other("it lies outside the root"));
        }
        // Reading a pipe or a device might never end.
        if !resolved.is_file() {
            return Err(io::Error::other("it is not a regular file"));
        }
        fs::read(resolved)
    }

    fn start_of(&self, path: &Path, _: &Path) -> Option<Vec<u8>> {
        let mut start = Vec::new();
        if path.is_file() {
            fs::File::open(path).ok()?.take(START_BYTES).read_to_end(&mut start).ok()?;
        }
        Some(start)
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        path.canonicalize()
    }
}

impl Files for Tree {
    fn has(&self, path: &Path) -> bool {
        self.entry(path).is_some()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        let entries = self.entries(folder).map(|(name, entry)| Listed {
            name: name.clone(),
            is_unicode: !name.contains(char::REPLACEMENT_CHARACTER),
            is_link: entry.kind == Kind::Link,
            is_folder: match entry.kind {
                Kind::Link => self.resolve(&folder.join(name)).is_ok_and(|target| self.is_folder(&target)),
                kind => kind != Kind::File,
            },
        });
        Ok(entries.collect())
    }

    fn stamp(&self, path: &Path) -> io::Result<Stamp> {
        let blob = self.entry(path).ok_or(io::ErrorKind::NotFound)?;
        Ok(Stamp::of_blob(&blob.id, blob.size.ok_or_else(absent)?))
    }

    fn read(&self, path: &Path, root: &Path) -> io::Result<Vec<u8>> {
        Tree::read(self, path, root)
    }

    fn start_of(&self, path: &Path, root: &Path) -> Option<Vec<u8>> {
        // A partial clone need not fetch every licence and data file to show that it is no script.
        self.entry(path).filter(|entry| entry.size.is_some() || entry.is_executable)?;
        self.read(path, root).ok()
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Tree::resolve(self, path)
    }
}

/// The content of some files, such as an editor's unsaved ones. They imply their folders.
#[derive(Clone, Debug, Default)]
pub struct Texts(pub BTreeMap<PathBuf, Arc<[u8]>>);

impl Texts {
    fn content(&self, path: &Path) -> io::Result<&[u8]> {
        Ok(self.0.get(path).ok_or(io::ErrorKind::NotFound)?)
    }

    /// The paths of the files in and below `folder`, from there.
    fn below<'a>(&'a self, folder: &'a Path) -> impl Iterator<Item = &'a Path> {
        let following = self.0.range::<Path, _>((Excluded(folder), Unbounded));
        following.map_while(move |(path, _)| path.strip_prefix(folder).ok())
    }
}

impl Files for Texts {
    fn has(&self, path: &Path) -> bool {
        self.0.contains_key(path) || self.below(path).next().is_some()
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<Listed>> {
        let listed = |path: &Path| {
            let (name, is_folder) = (path.iter().next()?, path.iter().count() > 1);
            Some(Listed { name: name.to_str()?.to_owned(), is_unicode: true, is_link: false, is_folder })
        };
        let mut entries = Vec::from_iter(self.below(folder).filter_map(listed));
        entries.dedup_by(|later, earlier| later.name == earlier.name);
        Ok(entries)
    }

    fn stamp(&self, path: &Path) -> io::Result<Stamp> {
        self.content(path).map(Stamp::of_content)
    }

    fn read(&self, path: &Path, _: &Path) -> io::Result<Vec<u8>> {
        self.content(path).map(<[u8]>::to_vec)
    }

    fn start_of(&self, path: &Path, root: &Path) -> Option<Vec<u8>> {
        self.read(path, root).ok()
    }

    fn resolve(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }
}
