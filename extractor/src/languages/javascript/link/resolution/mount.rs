//! Shows `oxc_resolver` a project's files in place of the disk, so that a commit resolves as its checkout would.

use oxc_resolver::{FileMetadata, FileSystem, ResolveError, ResolveOptions, ResolverGeneric};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Where the project appears. No real folder has this name, so no path that leaves the root comes back.
const ROOT: &str = if cfg!(windows) { r"C:\<project>" } else { "/<project>" };

pub enum Entry {
    File,
    Folder,
    /// To this folder of the project.
    Link(String),
}

/// Its paths are those of the project.
pub trait View: Send + Sync {
    fn entry(&self, path: &str) -> Option<Entry>;

    fn read(&self, path: &str) -> Option<Vec<u8>>;
}

pub struct Mount(Option<Arc<dyn View>>);

pub type Mounted = ResolverGeneric<Mount>;

pub fn mount(view: Arc<dyn View>, options: ResolveOptions) -> Mounted {
    // The environment of the analysis says nothing about that of the program.
    Mounted::new_with_file_system(Mount(Some(view)), ResolveOptions { node_path: false, ..options })
}

pub fn mounted_path(path: &str) -> PathBuf {
    std::iter::once(ROOT).chain(path.split_terminator('/')).collect()
}

pub fn project_path(path: &Path) -> Option<String> {
    let rest = path.to_str()?.strip_prefix(ROOT)?.trim_matches(std::path::is_separator);
    Some(rest.replace(std::path::MAIN_SEPARATOR, "/"))
}

impl Mount {
    fn ask<T>(&self, path: &Path, question: impl FnOnce(&dyn View, &str) -> Option<T>) -> io::Result<T> {
        let asked = self.0.as_deref().zip(project_path(path));
        asked.and_then(|(view, path)| question(view, &path)).ok_or(io::ErrorKind::NotFound.into())
    }
}

impl FileSystem for Mount {
    fn new() -> Mount {
        Mount(None)
    }

    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.ask(path, |view, path| view.read(path))
    }

    fn read_to_string(&self, path: &Path) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&self.read(path)?).into_owned())
    }

    fn metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        let is_file = self.symlink_metadata(path)?.is_file();
        Ok(FileMetadata::new(is_file, !is_file, false))
    }

    fn symlink_metadata(&self, path: &Path) -> io::Result<FileMetadata> {
        Ok(match self.ask(path, |view, path| view.entry(path))? {
            Entry::File => FileMetadata::new(true, false, false),
            Entry::Folder => FileMetadata::new(false, true, false),
            Entry::Link(_) => FileMetadata::new(false, false, true),
        })
    }

    fn read_link(&self, path: &Path) -> Result<PathBuf, ResolveError> {
        let target = |view: &dyn View, path: &str| match view.entry(path)? {
            Entry::Link(target) => Some(mounted_path(&target)),
            Entry::File | Entry::Folder => None,
        };
        Ok(self.ask(path, target)?)
    }

    fn canonicalize(&self, path: &Path) -> io::Result<PathBuf> {
        Ok(path.to_owned())
    }
}
