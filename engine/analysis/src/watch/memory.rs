//! What a maintained database keeps from one run to the next.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hornbeam_dataflow::Maintained;
use hornbeam_extractor::emit::Numbering;
use hornbeam_runtime::Interner;

use crate::Database;

/// An interner frees nothing, so all is dropped once it has this many values more than one and a half times its first.
const SPARE_VALUES: usize = 1 << 20;

#[derive(Default)]
pub struct Memory(Mutex<Option<Arc<Generation>>>);

/// All that depends on one interner.
pub struct Generation {
    interner: Arc<Interner>,
    /// How many values it had after the first run.
    first_values: Mutex<Option<usize>>,
    pub results: Arc<Mutex<Maintained>>,
    pub numbering: Mutex<Numbering>,
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Generation {
    fn new() -> Generation {
        let results = Arc::new(Mutex::new(Maintained::new(&hornbeam_rules::program().1)));
        let numbering = Mutex::new(Numbering::lasting());
        Generation { interner: Arc::default(), first_values: Mutex::default(), results, numbering }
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
        let Some(Memory(kept)) = self.memory.as_deref() else { return Arc::default() };
        let mut kept = locked(kept);
        kept.take_if(|generation| generation.is_spent());
        let generation = kept.get_or_insert_with(|| Arc::new(Generation::new()));
        locked(&generation.results).tidy();
        generation.interner.clone()
    }

    /// What earlier runs with `interner` have left, if the database is maintained.
    pub(crate) fn generation(&self, interner: &Interner) -> Option<Arc<Generation>> {
        locked(&self.memory.as_ref()?.0).clone().filter(|generation| std::ptr::eq(&*generation.interner, interner))
    }
}
