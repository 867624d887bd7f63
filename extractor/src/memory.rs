//! Stops extraction before the process outgrows its memory.
//!
//! Work that allocates says so with [`expect`]. Past the limit that unwinds, without a panic's message, to
//! [`Guard::within`], across rayon's threads too. So no stage needs a way to fail of its own.

use std::any::Any;
use std::cell::{Cell, OnceCell};
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use hornbeam_runtime::{Budget, Exhausted};

/// The system is asked for the memory in use each time that a thread has expected this many bytes.
const BETWEEN_CHECKS: usize = 1 << 20;

/// Code takes at least this many times the room of its text.
const LEAST_GROWTH: usize = 4;

thread_local! {
    static GUARD: OnceCell<Guard> = const { OnceCell::new() };
    static UNCHECKED: Cell<usize> = const { Cell::new(0) };
}

/// Bounds the work on a set of threads. Clones are the same guard.
#[derive(Clone, Debug, Default)]
pub struct Guard(Arc<State>);

#[derive(Debug, Default)]
struct State {
    limit: AtomicUsize,
    /// The calls of [`Guard::within`] that are under way. Without one, nothing would catch the unwinding.
    open: AtomicUsize,
}

impl Guard {
    pub fn watch_thread(&self) {
        GUARD.with(|guard| _ = guard.set(self.clone()));
    }

    /// Runs `work`, unless the process comes to have more than `limit` bytes resident while a watched thread is at it.
    pub fn within<T>(&self, limit: usize, work: impl FnOnce() -> T) -> Result<T, OutOfMemory> {
        self.0.limit.store(limit, SeqCst);
        self.0.open.fetch_add(1, SeqCst);
        let outcome = attempt(work);
        self.0.open.fetch_sub(1, SeqCst);
        outcome
    }

    fn limit(&self) -> Option<usize> {
        (self.0.open.load(SeqCst) > 0).then(|| self.0.limit.load(SeqCst))
    }
}

#[derive(Debug, PartialEq, Eq)]
pub struct OutOfMemory {
    /// The file that was being worked on, if it was a single one.
    pub file: Option<String>,
}

impl OutOfMemory {
    /// Unwinds to the nearest [`Guard::within`].
    pub(crate) fn raise(self) -> ! {
        panic::resume_unwind(Box::new(self))
    }
}

/// Notes that about `bytes` are going to be allocated, and stops the work if they do not fit.
pub fn expect(bytes: usize) {
    make_room(bytes).unwrap_or_else(|shortage| shortage.raise());
}

/// Like [`expect`], for the tree or the IR of so many bytes of source.
pub fn expect_code(bytes: usize) {
    expect(bytes.saturating_mul(LEAST_GROWTH));
}

/// Like [`expect`], for callbacks from C, which must not unwind.
pub(crate) fn make_room(bytes: usize) -> Result<(), OutOfMemory> {
    UNCHECKED.set(UNCHECKED.get().saturating_add(bytes));
    if UNCHECKED.get() < BETWEEN_CHECKS {
        return Ok(());
    }
    if let Some(limit) = GUARD.with(|guard| guard.get()?.limit()) {
        let budget = Budget { memory: Some(limit.saturating_sub(bytes)), ..Budget::default() };
        if budget.check(0) == Err(Exhausted::Memory) {
            // The count stays, so that the next piece of work on this thread stops at once.
            return Err(OutOfMemory { file: None });
        }
    }
    UNCHECKED.set(0);
    Ok(())
}

fn attempt<T>(work: impl FnOnce() -> T) -> Result<T, OutOfMemory> {
    let shortage = |payload: Box<dyn Any + Send>| *payload.downcast().unwrap_or_else(|bug| panic::resume_unwind(bug));
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(shortage)
}

/// Runs `work`, and names `file` as the place if memory runs out.
pub fn in_file<T>(file: &str, work: impl FnOnce() -> T) -> T {
    attempt(work)
        .unwrap_or_else(|shortage| OutOfMemory { file: shortage.file.or_else(|| Some(file.to_owned())) }.raise())
}
