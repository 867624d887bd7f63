//! Brings the database up to date with a project's files.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use hornbeam_extractor::ir::Unit;
use hornbeam_extractor::source_tree::SourceTree;
use hornbeam_facts::store::{Key, Store, Stored, Writer};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rustc_hash::FxHashMap;

use crate::events::phase;
use crate::manifest::{self, Counts, FileRecord, Manifest, Stamp};
use crate::scan::{self, Scanned};
use crate::solve::{BuiltInModels, Kept};
use crate::sources::{Candidate, Root, walk};
use crate::{Engine, Error, Listener, Place, Project, Selection, Skip, SkipReason, Warning, frontend};

/// A folder that caches the facts of one project, and the threads that work on it. Clones share those threads.
#[derive(Clone)]
pub struct Database {
    pub(crate) store: Store,
    pub(crate) threads: Arc<ThreadPool>,
    pub(crate) listener: Arc<dyn Listener>,
    pub(crate) engine: Engine,
    pub(crate) cluster: Option<Arc<hornbeam_dataflow::Cluster>>,
    /// Whether the built-in rules must run although their results may be cached.
    pub(crate) solves_afresh: bool,
    /// Present if it is maintained.
    pub(crate) memory: Option<Arc<crate::watch::Memory>>,
    /// Whether new results leave those of other states of the project in place.
    pub(crate) spares_results: bool,
}

/// What [`Database::extract`] did.
#[non_exhaustive]
pub struct Extraction {
    /// The project as it now is.
    pub project: Project,
    /// The number of files that were parsed.
    pub extracted: usize,
    /// The number of files whose facts were there already.
    pub cached: usize,
}

/// Why a tree is extracted.
#[derive(Clone, Copy)]
pub(crate) enum Purpose<'a> {
    Facts,
    Analysis,
    /// It is an earlier commit of a comparison, with this base unless it is the base. The manifest is left as it is.
    Past(Option<&'a Manifest>),
    /// It is compared with this base, whose entries stay.
    Head(&'a Manifest),
}

impl Database {
    /// Starts `jobs` threads, or one for each core. `folder` is neither read nor created yet.
    pub fn new(
        folder: impl Into<PathBuf>,
        jobs: Option<NonZeroUsize>,
        listener: Arc<dyn Listener>,
    ) -> Result<Database, Error> {
        let threads = ThreadPoolBuilder::new()
            .num_threads(jobs.map_or(0, NonZeroUsize::get))
            .stack_size(hornbeam_extractor::STACK_BYTES)
            .build()
            .map_err(|error| Error::Threads(error.to_string()))?;
        let store = Store::new(folder, &manifest::version());
        Ok(Database {
            store,
            threads: Arc::new(threads),
            listener,
            engine: Engine::Auto,
            cluster: None,
            solves_afresh: false,
            memory: None,
            spares_results: false,
        })
    }

    /// The database's folder, as it was given.
    pub fn folder(&self) -> &Path {
        self.store.folder()
    }

    /// The project as it was last extracted.
    pub fn open(&self) -> Result<Project, Error> {
        match self.store.manifest()? {
            Stored::Intact(manifest) => Ok(Project::new(self.clone(), manifest)),
            Stored::Absent => Err(Error::NoDatabase { folder: self.store.folder().to_owned() }),
            Stored::Damaged => Err(self.unusable("is damaged".to_owned())),
            Stored::Outdated => Err(self.unusable("was made by another version of Hornbeam".to_owned())),
        }
    }

    /// Extracts the folder or file at `path`, in place of whatever the database held. Only changed files are parsed.
    pub fn extract(&self, path: &Path, selection: &Selection) -> Result<Extraction, Error> {
        self.update(Root::of(path)?, path, selection, Purpose::Facts)
    }

    /// Extracts like [`Database::extract`], and keeps what it parses in memory, for an analysis that follows at once.
    pub fn extract_for_analysis(&self, path: &Path, selection: &Selection) -> Result<Project, Error> {
        Ok(self.update(Root::of(path)?, path, selection, Purpose::Analysis)?.project)
    }

    /// `path` names `root` in errors.
    pub(crate) fn update(
        &self,
        root: Root,
        path: &Path,
        selection: &Selection,
        purpose: Purpose,
    ) -> Result<Extraction, Error> {
        let base = match purpose {
            Purpose::Facts | Purpose::Analysis => None,
            Purpose::Past(base) => base,
            Purpose::Head(base) => Some(base),
        };
        let scanned_at = manifest::nanoseconds(SystemTime::now());
        let listing = self.phase("list", None, || walk(&root, selection))?;
        listing.warnings.into_iter().for_each(|warning| self.listener.warned(warning));
        if listing.candidates.is_empty() && listing.skips.is_empty() && root.base.is_none() {
            return Err(Error::NoSource { path: path.to_owned() });
        }

        let folder = self.store.folder().to_owned();
        let writer = self.store.lock(|| self.listener.warned(Warning::Waiting { folder }))?;
        let previous = self.previous_manifest(&root)?;
        let cache = Cache {
            store: &self.store,
            writer: &writer,
            root: &root,
            wants_blobs: root.revision.is_none() && root.folder.ancestors().any(|folder| folder.join(".git").exists()),
            keeps_units: !matches!(purpose, Purpose::Facts),
            base,
            stamps: match &root.revision {
                Some(_) => base.or(previous.as_ref()),
                None => previous.as_ref().filter(|previous| previous.root.path() == root.path()),
            },
            counts: previous
                .iter()
                .chain(base)
                .flat_map(|known| &known.files)
                .map(|file| (file.key, &file.counts))
                .collect(),
        };
        // With an earlier run's results at hand, the models may never be needed.
        let parses_models = matches!(purpose, Purpose::Analysis) && previous.is_none();
        let (outcomes, models) = self.phase("extract", Some(listing.candidates.len()), || {
            let languages = listing.candidates.iter().map(|file| file.language);
            let models = || parses_models.then(|| BuiltInModels::parse(languages));
            let (models, outcomes) = rayon::join(models, || cache.refresh_all(&listing.candidates, &*self.listener));
            outcomes.map(|outcomes| (outcomes, models))
        })?;

        let mut manifest = Manifest {
            root,
            selection: selection.clone(),
            scanned_at,
            files: Vec::new(),
            properties: Vec::new(),
            skips: listing.skips,
            failed: BTreeMap::new(),
            other_languages: listing.other_languages,
        };
        let (mut cached, mut kept) = (0, Kept { models, ..Kept::default() });
        for (Candidate { path, .. }, outcome) in listing.candidates.into_iter().zip(outcomes) {
            match outcome {
                Outcome::Stored { record, was_cached, unit } => {
                    kept.units.push(unit.map(|unit| *unit));
                    cached += usize::from(was_cached);
                    manifest.files.push(record);
                }
                Outcome::Skipped { reason, failed_on } => {
                    manifest.failed.extend(failed_on.map(|key| (path.clone(), key)));
                    manifest.skips.push(Skip { path, reason });
                }
            }
        }
        for path in listing.properties {
            match scan::read_properties(&manifest.root, &path) {
                Ok(file) => {
                    let places = file.malformed.iter().map(|&line| Place { file: path.clone(), line });
                    places.for_each(|place| self.listener.warned(Warning::MalformedProperty { place }));
                    manifest.properties.push(file);
                }
                Err(reason) => manifest.skips.push(Skip { path, reason }),
            }
        }
        manifest.skips.sort_by(|left, right| left.path.cmp(&right.path));
        if !matches!(purpose, Purpose::Past(_)) {
            let sides = base.into_iter().chain([&manifest]);
            writer.commit(&manifest, sides.flat_map(|side| &side.files).map(|file| file.key))?;
        }
        let extracted = manifest.files.len() - cached;
        Ok(Extraction { project: Project { database: self.clone(), manifest, kept: kept.into() }, extracted, cached })
    }

    fn previous_manifest(&self, root: &Root) -> Result<Option<Manifest>, Error> {
        match self.store.manifest::<Manifest>()? {
            Stored::Intact(previous) => {
                if previous.root.path() != root.path() {
                    self.listener.warned(Warning::RootReplaced { old: previous.root.path(), new: root.path() });
                }
                return Ok(Some(previous));
            }
            Stored::Damaged => self.listener.warned(Warning::ManifestRebuilt),
            Stored::Absent | Stored::Outdated => {}
        }
        Ok(None)
    }

    /// Runs `work` on the database's threads, as a phase that the listener hears of.
    pub(crate) fn phase<T: Send>(&self, name: &str, steps: Option<usize>, work: impl FnOnce() -> T + Send) -> T {
        phase(&*self.listener, name, steps, || self.threads.install(work))
    }

    pub(crate) fn unusable(&self, problem: String) -> Error {
        Error::UnusableDatabase { folder: self.store.folder().to_owned(), problem }
    }
}

enum Outcome {
    Stored { record: FileRecord, was_cached: bool, unit: Option<Box<Unit>> },
    Skipped { reason: SkipReason, failed_on: Option<Key> },
}

/// What earlier runs left.
struct Cache<'run> {
    store: &'run Store,
    writer: &'run Writer<'run>,
    root: &'run Root,
    keeps_units: bool,
    /// Whether a later comparison may meet these files in a commit, and so be spared reading them.
    wants_blobs: bool,
    /// What the tree is compared with.
    base: Option<&'run Manifest>,
    /// The previous manifest, if its stamps describe the same files.
    stamps: Option<&'run Manifest>,
    counts: FxHashMap<Key, &'run Counts>,
}

impl Cache<'_> {
    /// The largest files go first, so that no thread is left alone with one at the end.
    fn refresh_all(&self, files: &[Candidate], listener: &dyn Listener) -> Result<Vec<Outcome>, Error> {
        let mut queue: Vec<_> = files.par_iter().map(|file| scan::stamp(self.root, file)).enumerate().collect();
        queue.sort_by_key(|(_, stamp)| Reverse(stamp.as_ref().map_or(0, |stamp| stamp.size)));
        let outcomes =
            queue.into_iter().par_bridge().map(|(index, stamp)| Ok((index, self.refresh(&files[index], stamp)?)));
        let mut outcomes = outcomes.inspect(|_| listener.stepped()).collect::<Result<Vec<_>, Error>>()?;
        outcomes.sort_by_cached_key(|&(index, _)| index);
        Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
    }

    fn refresh(&self, file: &Candidate, stamp: Result<Stamp, SkipReason>) -> Result<Outcome, Error> {
        let mut scanned =
            stamp.and_then(|stamp| scan::scan_stamped(self.root, file, stamp, self.stamps, self.wants_blobs));
        if scanned.as_ref().is_ok_and(|scanned| scanned.text.is_none() && !self.writer.had(scanned.key)) {
            scanned = scan::scan(self.root, file, None);
        }
        let Scanned { stamp, blob, key, marks, text } = match scanned {
            Ok(scanned) => scanned,
            Err(SkipReason::Minified) if self.is_newly_minified(&file.path) => {
                let file = Candidate { path: file.path.clone(), is_included: true, ..*file };
                return self.refresh(&file, scan::stamp(self.root, &file));
            }
            Err(reason) => return Ok(Outcome::Skipped { reason, failed_on: None }),
        };
        let stored = |counts, was_cached, unit| {
            Ok(Outcome::Stored {
                record: FileRecord { path: file.path.clone(), stamp, blob, key, counts, marks },
                was_cached,
                unit,
            })
        };
        if let Some(counts) = self.cached_counts(key) {
            return stored(counts, true, None);
        }
        match frontend::lower(file.language, &text.expect("a file goes unread only if it is cached")) {
            Ok(unit) => {
                self.store.put(key, &unit)?;
                stored(Counts::of(&unit), false, self.keeps_units.then(|| Box::new(unit)))
            }
            Err(reason) => Ok(Outcome::Skipped { reason, failed_on: Some(key) }),
        }
    }

    /// A change must not hide code by making it look minified. It may edit or move a file that the base skips.
    fn is_newly_minified(&self, path: &str) -> bool {
        let Some(base) = self.base else { return false };
        let size = |root: &Root, path| root.stamp(path).ok().map(|stamp| stamp.size);
        let is_copy = |old| {
            size(&base.root, old) == size(self.root, path) && base.root.read(old).ok() == self.root.read(path).ok()
        };
        let mut skipped =
            base.skips.iter().filter(|skip| skip.reason == SkipReason::Minified).map(|skip| skip.path.as_str());
        !skipped.clone().any(|old| old == path) && !skipped.any(is_copy)
    }

    /// An entry is read only if no manifest knows it, as after an interrupted run.
    fn cached_counts(&self, key: Key) -> Option<Counts> {
        if !self.writer.had(key) {
            return None;
        }
        let recorded = self.counts.get(&key).map(|&counts| counts.clone());
        recorded.or_else(|| self.store.entry::<Unit>(key).as_ref().map(Counts::of))
    }
}
