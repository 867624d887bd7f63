//! The folder that caches a project's facts, with the threads and the engine that work on it.

pub(crate) mod description;
mod engine;
mod executable;
pub(crate) mod memory;
pub(crate) mod trust;

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use hornbeam_extractor::memory::{Guard, OutOfMemory};
use hornbeam_facts::store::Store;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::events::phase;
use crate::{Error, Limits, Listener};
use description::Description;
pub use engine::{Engine, term};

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
    pub(crate) memory: Option<Arc<memory::Memory>>,
    /// Whether new results leave those of other states of the project in place.
    pub(crate) spares_results: bool,
    /// The most bytes that the process may have resident while it extracts, links and emits.
    pub(crate) memory_limit: usize,
    pub(crate) guard: Guard,
    /// Once it is set, no phase that makes facts starts, and no stratum.
    pub(crate) is_cancelled: Arc<AtomicBool>,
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
            is_cancelled: Arc::default(),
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

    pub(crate) fn extracted_root(&self) -> Option<PathBuf> {
        Some(Description::read(&self.store)?.0)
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
        self.go_on()?;
        let outcome = self.phase(name, steps, || self.guard.within(self.memory_limit, work));
        outcome.map_err(|OutOfMemory { file }| Error::ExtractionStopped { file, limit: self.memory_limit })
    }

    /// Fails if the work has been cancelled.
    pub(crate) fn go_on(&self) -> Result<(), Error> {
        if self.is_cancelled.load(Relaxed) { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(crate) fn unusable(&self, problem: String) -> Error {
        Error::UnusableDatabase { folder: self.store.folder().to_owned(), problem }
    }
}
