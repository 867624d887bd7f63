//! What a maintained database keeps from one run to the next.

use std::sync::{Mutex, MutexGuard, PoisonError};

use hornbeam_extractor::source_tree::SourceTree;

use crate::solve::Reads;

#[derive(Default)]
pub struct Memory {
    /// The files besides the sources that linking last read.
    reads: Mutex<Reads>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Memory {
    pub fn linked(&self, reads: Reads) {
        *locked(&self.reads) = reads;
    }

    pub fn is_linked_alike(&self, tree: &dyn SourceTree) -> bool {
        crate::solve::are_alike(&locked(&self.reads), tree)
    }
}
