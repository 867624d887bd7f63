//! What a maintained database keeps from one run to the next.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hornbeam_extractor::emit::Numbering;
use hornbeam_facts::store::Key;
use hornbeam_runtime::Interner;
use rustc_hash::FxHashMap;

use super::facts::KeptFacts;
use crate::Database;
use crate::check::Code;

/// An interner frees nothing, so all is dropped once it has this many values more than one and a half times its first.
const SPARE_VALUES: usize = 1 << 20;

#[derive(Default)]
pub struct Memory {
    generation: Mutex<Option<Arc<Generation>>>,
    /// The last version of each file that a report has read.
    pub code: Mutex<FxHashMap<String, (Key, Arc<Code>)>>,
}

/// All that depends on one interner.
pub struct Generation {
    pub interner: Arc<Interner>,
    /// How many values it had after the first run.
    first_values: Mutex<Option<usize>>,
    pub results: Arc<hornbeam_eval::Memory>,
    pub numbering: Mutex<Numbering>,
    pub facts: Mutex<Option<KeptFacts>>,
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Generation {
    fn new() -> Generation {
        let numbering = Mutex::new(Numbering::lasting());
        Generation {
            interner: Arc::default(),
            first_values: Mutex::default(),
            results: Arc::default(),
            numbering,
            facts: Mutex::default(),
        }
    }

    fn is_spent(&self) -> bool {
        let values: usize = self.interner.counts().iter().sum();
        let first = *locked(&self.first_values).get_or_insert(values);
        self.interner.is_out_of_memory() || values > first + first / 2 + SPARE_VALUES
    }
}

impl Database {
    /// The interner for a run of the built-in rules.
    pub(crate) fn interner(&self) -> Arc<Interner> {
        let Some(Memory { generation: kept, .. }) = self.memory.as_deref() else { return Arc::default() };
        let mut kept = locked(kept);
        kept.take_if(|generation| generation.is_spent());
        kept.get_or_insert_with(|| Arc::new(Generation::new())).interner.clone()
    }

    /// What earlier runs with `interner` have left, if the database is maintained.
    pub(crate) fn generation(&self, interner: &Interner) -> Option<Arc<Generation>> {
        locked(&self.memory.as_ref()?.generation)
            .clone()
            .filter(|generation| std::ptr::eq(&*generation.interner, interner))
    }
}
