//! A project that takes edits, and gives snapshots that later edits do not change.

use std::ops::Deref;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use hornbeam_extractor::source_tree::SourceTree;
use rayon::prelude::*;

use crate::extraction::Purpose;
use crate::manifest::{FileRecord, Manifest};
use crate::sources::{Root, Texts};
use crate::{Database, Error, Project, Selection, scan};

/// A folder or file that is being edited, on disk or in an editor. What is solved for one [`Snapshot`] is kept in
/// memory, and spares work on the next.
///
/// ```
/// use hornbeam_analysis::{Database, LiveProject, Selection, Silent};
///
/// # let folder = tempfile::tempdir()?;
/// # let root = folder.path();
/// std::fs::write(root.join("app.js"), "greet();")?;
/// let database = Database::new(root.join(".hornbeam"), None, std::sync::Arc::new(Silent))?;
/// let mut live = LiveProject::new(database, root);
/// let saved = live.snapshot(&Selection::default())?;
///
/// live.edit("app.js".as_ref(), "greet(); leave();")?;
/// let edited = live.snapshot(&Selection::default())?;
/// assert_eq!((saved.statistics().calls, edited.statistics().calls), (1, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct LiveProject {
    database: Database,
    path: PathBuf,
    /// By their paths from the root.
    unsaved: Texts,
    latest: Option<Snapshot>,
}

/// A [`Project`] that keeps the text of its sources, so that its answers stay the same whatever is edited later. Other
/// files that steer linking, such as `tsconfig.json`, are read when it is solved. Clones are the same snapshot.
#[derive(Clone)]
pub struct Snapshot(Arc<Project>);

impl LiveProject {
    /// Nothing is read until the first snapshot.
    pub fn new(database: Database, path: impl Into<PathBuf>) -> LiveProject {
        LiveProject { database: database.maintained(), path: path.into(), unsaved: Texts::default(), latest: None }
    }

    /// The database, whose memory [`Database::with_memory_of`] can share.
    pub fn database(&self) -> &Database {
        &self.database
    }

    /// Takes `text` for the content of `file` until it is closed. The file is given from the root, and need not exist.
    pub fn edit(&mut self, file: &Path, text: &str) -> Result<(), Error> {
        if file.file_name().is_none() || !file.components().all(|part| matches!(part, Component::Normal(_))) {
            return Err(Error::OutsideProject { path: file.to_owned() });
        }
        self.unsaved.0.insert(file.to_owned(), text.as_bytes().into());
        Ok(())
    }

    /// Goes back to what the disk has for `file`.
    pub fn close(&mut self, file: &Path) {
        self.unsaved.0.remove(file);
    }

    /// The project as it is now, on disk and in the edits. Only changed files are parsed.
    pub fn snapshot(&mut self, selection: &Selection) -> Result<Snapshot, Error> {
        let mut root = Root::of(&self.path)?;
        let unsaved = self.unsaved.0.iter().map(|(file, text)| (root.folder.join(file), text.clone()));
        root.unsaved = Arc::new(Texts(unsaved.collect()));
        let purpose = if self.unsaved.0.is_empty() { Purpose::Analysis } else { Purpose::Unsaved };
        let database = Database { is_cancelled: Arc::default(), ..self.database.clone() };
        let mut project = database.update(root, &self.path, selection, purpose)?.project;
        let earlier = self.latest.as_ref().map(|latest| &latest.manifest);
        project.manifest.root.pinned = Arc::new(database.threads.install(|| contents(&project.manifest, earlier)));
        Ok(self.latest.insert(Snapshot(Arc::new(project))).clone())
    }
}

/// The content of each source file. One that has been saved since it was extracted is left out.
fn contents(manifest: &Manifest, earlier: Option<&Manifest>) -> Texts {
    let content = |file: &FileRecord| {
        let path = manifest.root.folder.join(&file.path);
        let alike = earlier.filter(|earlier| earlier.file(&file.path).is_some_and(|old| old.key == file.key));
        if let Some(kept) = alike.and_then(|earlier| earlier.root.pinned.0.get(&path)).cloned() {
            return Some((path, kept));
        }
        let bytes = manifest.root.read(&file.path).ok()?;
        scan::fits(&bytes, file).then(|| (path, bytes.into()))
    };
    Texts(manifest.files.par_iter().filter_map(content).collect())
}

impl Snapshot {
    /// Makes the work on it, on any thread, fail with [`Error::Cancelled`] before its next group of rules or its next
    /// phase. Other snapshots are not affected.
    pub fn cancel(&self) {
        self.database.is_cancelled.store(true, Relaxed);
    }
}

impl Deref for Snapshot {
    type Target = Project;

    fn deref(&self) -> &Project {
        &self.0
    }
}
