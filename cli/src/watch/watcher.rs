//! Has the system report writes in the folders that matter, and in no others.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

use notify::event::{CreateKind, ModifyKind, RemoveKind};
use notify::{ErrorKind, EventKind, RecommendedWatcher, RecursiveMode, Watcher as _};

use super::folders::Layout;

/// These systems watch a whole tree with one handle. The others spend a scarce one on each folder.
const WATCHES_TREES: bool = cfg!(any(target_os = "macos", windows));

pub struct Watcher {
    system: RecommendedWatcher,
    root: PathBuf,
    database: PathBuf,
    layout: Layout,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    folders: RwLock<BTreeSet<PathBuf>>,
    /// Whether no folder has come or gone since `folders` were listed.
    is_listed: AtomicBool,
}

impl Shared {
    /// Whether `event` may bear on the project.
    fn hears(&self, event: notify::Result<notify::Event>) -> bool {
        // After an error, or an event without a path, anything may have changed.
        let Some(event) = event.ok().filter(|event| !event.paths.is_empty()) else {
            self.is_listed.store(false, Relaxed);
            return true;
        };
        let folders = self.folders.read().unwrap_or_else(PoisonError::into_inner);
        let is_near = |path: &PathBuf| path.ancestors().take(2).any(|folder| folders.contains(folder));
        if matches!(event.kind, EventKind::Access(_)) || !event.paths.iter().any(is_near) {
            return false;
        }
        let moves_folder = match event.kind {
            EventKind::Create(CreateKind::File) | EventKind::Remove(RemoveKind::File) => false,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_)) => {
                event.paths.iter().any(|path| folders.contains(path) || path.is_dir())
            }
            _ => false,
        };
        self.is_listed.fetch_and(!moves_folder, Relaxed);
        true
    }
}

impl Watcher {
    /// It calls `on_write` once it [follows](Watcher::follow) the folder or file `root`.
    pub fn new(root: &Path, database: &Path, on_write: impl Fn() + Send + 'static) -> notify::Result<Watcher> {
        let (root, shared) = (root.canonicalize()?, Arc::new(Shared::default()));
        let database = database.canonicalize().or_else(|_| std::path::absolute(database))?;
        let hearing = shared.clone();
        let forward = move |event| {
            if hearing.hears(event) {
                on_write();
            }
        };
        let mut system = RecommendedWatcher::new(forward, notify::Config::default().with_follow_symlinks(false))?;
        if WATCHES_TREES && root.is_dir() {
            system.watch(&root, RecursiveMode::Recursive)?;
        }
        Ok(Watcher { system, root, database, layout: Layout::default(), shared })
    }

    /// Watches the folders that matter now. Tells whether those may have changed, and so a write gone unreported.
    pub fn follow(&mut self, layout: Layout) -> notify::Result<bool> {
        if self.shared.is_listed.swap(true, Relaxed) && layout == self.layout {
            return Ok(false);
        }
        self.layout = layout;
        let (system, is_file) = (&mut self.system, self.root.is_file());
        let mut wanted = BTreeSet::new();
        let mut add = |folder: &Path| {
            wanted.insert(folder.to_owned());
            self.shared.folders.write().unwrap_or_else(PoisonError::into_inner).insert(folder.to_owned());
            if WATCHES_TREES && !is_file {
                return Ok(());
            }
            // A known folder is watched anew, since it may have been replaced.
            system.watch(folder, RecursiveMode::NonRecursive).or_else(unless_out_of_reach)
        };
        match self.root.parent().filter(|_| is_file) {
            // A save by rename replaces a file, so it is the folder that is watched.
            Some(folder) => add(folder)?,
            None => self.layout.walk(&self.root, &self.database, add)?,
        }
        if !self.root.exists() {
            return Err(notify::Error::path_not_found().add_path(self.root.clone()));
        }
        let unwanted = {
            let mut folders = self.shared.folders.write().unwrap_or_else(PoisonError::into_inner);
            Vec::from_iter(folders.extract_if(.., |folder| !wanted.contains(folder)))
        };
        unwanted.iter().filter(|_| !WATCHES_TREES).for_each(|folder| _ = system.unwatch(folder));
        Ok(true)
    }
}

/// A folder that is gone or may not be read has nothing to analyse.
fn unless_out_of_reach(error: notify::Error) -> notify::Result<()> {
    match &error.kind {
        ErrorKind::PathNotFound => Ok(()),
        ErrorKind::Io(cause) if matches!(cause.kind(), io::ErrorKind::NotFound | io::ErrorKind::PermissionDenied) => {
            Ok(())
        }
        _ => Err(error),
    }
}
