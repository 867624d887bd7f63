//! What each stratum last read and derived, so that a later solver evaluates only those whose inputs have changed.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use hornbeam_datalog::plan::Stratum;
use hornbeam_runtime::{Budget, Table};
use rustc_hash::FxHashMap;

/// Every solver that uses it must have the same interner. Their programs may differ.
#[derive(Default)]
pub struct Memory(Mutex<FxHashMap<u128, Kept>>);

#[derive(Clone)]
struct Kept {
    /// The first rows of its relations, and then what it read.
    inputs: Vec<Arc<Table>>,
    relations: Vec<Arc<Table>>,
    /// With those of the intermediate relations, as a budget counts them.
    rows: usize,
}

impl Memory {
    fn strata(&self) -> MutexGuard<'_, FxHashMap<u128, Kept>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The stratum's relations, if it was last evaluated from the same rows and would fit `budget`.
    pub(crate) fn recall(&self, stratum: &Stratum, tables: &[Arc<Table>], budget: Budget) -> Option<Vec<Arc<Table>>> {
        let mut strata = self.strata();
        let kept = strata.get_mut(&stratum.fingerprint)?;
        let pairs = || stratum.uses().map(|id| &tables[id.0]).zip(&kept.inputs);
        // Sizes are compared first, since comparing rows may take a sort.
        let is_alike =
            pairs().all(|(new, old)| new.len() == old.len()) && pairs().all(|(new, old)| are_equal(new, old));
        if !is_alike || budget.rows.is_some_and(|most| kept.rows > most) {
            return None;
        }
        kept.inputs = inputs(stratum, tables);
        Some(kept.relations.clone())
    }

    /// Takes what the stratum derived from `tables`, and gives its relations. One that has the same rows as before
    /// stays the same table, which its readers recognise at once.
    pub(crate) fn record(&self, stratum: &Stratum, tables: &[Arc<Table>], derived: Vec<Table>) -> Vec<Arc<Table>> {
        let rows = derived.iter().map(Table::len).sum();
        let mut relations = Vec::from_iter(derived.into_iter().take(stratum.relations.len()).map(Arc::new));
        let mut strata = self.strata();
        let earlier = strata.remove(&stratum.fingerprint).into_iter().flat_map(|kept| kept.relations);
        for (new, old) in relations.iter_mut().zip(earlier).filter(|(new, old)| are_equal(new, old)) {
            *new = old;
        }
        strata
            .insert(stratum.fingerprint, Kept { inputs: inputs(stratum, tables), relations: relations.clone(), rows });
        relations
    }
}

fn inputs(stratum: &Stratum, tables: &[Arc<Table>]) -> Vec<Arc<Table>> {
    stratum.uses().map(|id| tables[id.0].clone()).collect()
}

/// Whether two tables without repeats have the same rows, in any order.
fn are_equal(left: &Arc<Table>, right: &Arc<Table>) -> bool {
    let sum = |table: &Table| table.values().iter().fold(0, |sum: u32, &value| sum.wrapping_add(value));
    let sorted = |table: &Table| {
        let mut copy = table.clone();
        copy.sort();
        copy
    };
    Arc::ptr_eq(left, right)
        || left.len() == right.len() && (left == right || sum(left) == sum(right) && sorted(left) == sorted(right))
}
