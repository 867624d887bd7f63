//! Brings the database up to date with a project's files.

mod description;
mod refresh;
mod trust;

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use hornbeam_extractor::memory::{Guard, OutOfMemory};
use hornbeam_facts::store::{Store, Stored};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::events::phase;
use crate::manifest::{self, Manifest};
use crate::solve::{BuiltInModels, Kept};
use crate::sources::{Candidate, Root, walk};
use crate::{Engine, Error, Limits, Listener, Place, Project, Selection, Skip, Warning, scan};
use description::Description;
use refresh::{Cache, Outcome};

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
    /// The most bytes that the process may have resident while it extracts, links and emits.
    pub(crate) memory_limit: usize,
    pub(crate) guard: Guard,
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
    /// Starts `jobs` threads, or one for each core. `folder` is not created yet. If it is called `.hornbeam` and
    /// came with the code, a folder inside it is used in its place.
    pub fn new(
        folder: impl Into<PathBuf>,
        jobs: Option<NonZeroUsize>,
        listener: Arc<dyn Listener>,
    ) -> Result<Database, Error> {
        let guard = Guard::default();
        let of_threads = guard.clone();
        let threads = ThreadPoolBuilder::new()
            .start_handler(move |_| of_threads.watch_thread())
            .num_threads(jobs.map_or(0, NonZeroUsize::get))
            .stack_size(hornbeam_extractor::STACK_BYTES)
            .build()
            .map_err(|error| Error::Threads(error.to_string()))?;
        let store = trust::usable_store(folder.into(), &*listener)?;
        Ok(Database {
            store,
            threads: Arc::new(threads),
            listener,
            engine: Engine::Auto,
            cluster: None,
            solves_afresh: false,
            memory: None,
            spares_results: false,
            memory_limit: Limits::default().analysis_memory,
            guard,
        })
    }

    /// The same database, which stops making facts when the process has more than `bytes` resident. The default is
    /// that of [`Limits::analysis_memory`].
    pub fn with_memory_limit(self, bytes: usize) -> Database {
        Database { memory_limit: bytes, ..self }
    }

    /// The database's folder.
    pub fn folder(&self) -> &Path {
        self.store.folder()
    }

    /// The project as it was last extracted. If another version did that, or it has moved, it is extracted again.
    pub fn open(&self) -> Result<Project, Error> {
        let described = Description::read(&self.store).filter(|(root, _)| root.exists());
        let problem = match self.store.manifest::<Manifest>()? {
            // The two were moved together.
            Stored::Intact(manifest)
                if let Some((root, selection)) = &described
                    && !manifest.root.path().exists() =>
            {
                return self.extract_for_analysis(root, selection);
            }
            Stored::Intact(manifest) => {
                self.announce_copy(true);
                return Ok(Project::new(self.clone(), manifest));
            }
            Stored::Absent => return Err(Error::NoDatabase { folder: self.store.folder().to_owned() }),
            Stored::Damaged => "is damaged",
            Stored::Outdated => "was made by another version of Hornbeam",
        };
        let Some((root, selection)) = described else {
            return Err(self.unusable(problem.to_owned()));
        };
        self.listener.warned(Warning::DatabaseRenewed { root: root.clone() });
        self.extract_for_analysis(&root, &selection)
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
        let trusts_copy = trust::trusts_copy(&folder);
        self.announce_copy(trusts_copy);
        let writer = self.store.lock(trusts_copy, || self.listener.warned(Warning::Waiting { folder }))?;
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
        let (outcomes, models) = self.bounded_phase("extract", Some(listing.candidates.len()), || {
            let languages = listing.candidates.iter().map(|file| file.language);
            let models = || parses_models.then(|| BuiltInModels::parse(languages));
            let (models, outcomes) = rayon::join(models, || cache.refresh_all(&listing.candidates, &*self.listener));
            outcomes.map(|outcomes| (outcomes, models))
        })??;

        let mut manifest = Manifest {
            root,
            selection: selection.clone(),
            scanned_at,
            files: Vec::new(),
            properties: Vec::new(),
            skips: listing.skips,
            failed: BTreeMap::new(),
            foreign: listing.foreign,
            entry_points: listing.entry_points,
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
            match scan::read_properties(&manifest.root, &path, previous.as_ref()) {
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
            writer.describe(&Description::of(&manifest, self.store.folder()))?;
            let sides = base.into_iter().chain([&manifest]);
            writer.commit(&manifest, sides.flat_map(|side| &side.files).map(|file| file.key))?;
        }
        let extracted = manifest.files.len() - cached;
        let project = Project { kept: kept.into(), ..Project::new(self.clone(), manifest) };
        Ok(Extraction { project, extracted, cached })
    }

    pub(crate) fn extracted_root(&self) -> Option<PathBuf> {
        Some(Description::read(&self.store)?.0)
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

    /// A phase that makes facts, and is stopped if memory runs out.
    pub(crate) fn bounded_phase<T: Send>(
        &self,
        name: &str,
        steps: Option<usize>,
        work: impl FnOnce() -> T + Send,
    ) -> Result<T, Error> {
        let outcome = self.phase(name, steps, || self.guard.within(self.memory_limit, work));
        outcome.map_err(|OutOfMemory { file }| Error::ExtractionStopped { file, limit: self.memory_limit })
    }

    pub(crate) fn unusable(&self, problem: String) -> Error {
        Error::UnusableDatabase { folder: self.store.folder().to_owned(), problem }
    }
}
