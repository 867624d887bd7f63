//! Estimates from a sample how many rows a look-up gives.

use std::hash::BuildHasher;
use std::sync::{Arc, Mutex, PoisonError};

use hornbeam_eval::store::{Row, project};
use hornbeam_runtime::Table;
use rustc_hash::{FxBuildHasher, FxHashMap};

const SAMPLE: usize = 1024;
const MOST_KEPT: usize = 1 << 14;

/// By a hash of a table's address and size, and of the key. A wrong entry costs only time.
#[derive(Default)]
pub struct Fanouts(Mutex<FxHashMap<u64, f64>>);

impl Fanouts {
    /// The size of the group of a random row, so that a few large groups weigh as much as they will cost.
    pub fn of(&self, table: &Arc<Table>, key: &[usize]) -> f64 {
        let rows = table.len() as f64;
        if key.len() == table.arity() {
            return 0.0;
        }
        if key.is_empty() || table.len() < 2 {
            // A small table may have grown by the time that the plan is used again.
            return if key.is_empty() { rows + 16.0 } else { 1.0 };
        }
        let mut known = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if known.len() >= MOST_KEPT {
            known.clear();
        }
        *known.entry(FxBuildHasher.hash_one((Arc::as_ptr(table), table.len(), key))).or_insert_with(|| {
            let mut keys = Vec::from_iter(
                sample(table.len())
                    .into_iter()
                    .map(|at| FxBuildHasher.hash_one(Row::from_iter(project(table.row(at), key)))),
            );
            keys.sort_unstable();
            let pairs = |count: usize| (count * (count - 1)) as f64;
            let alike: f64 = keys.chunk_by(u64::eq).map(|group| pairs(group.len())).sum();
            1.0 + (rows - 1.0) * alike / pairs(keys.len())
        })
    }
}

/// Even steps through a sorted table would never meet two rows of a small group.
fn sample(len: usize) -> Vec<usize> {
    if len <= SAMPLE {
        return (0..len).collect();
    }
    let scattered = |number: usize| (crate::cluster::digest(&number.to_le_bytes()) % len as u64) as usize;
    let mut places = Vec::from_iter((0..SAMPLE).map(scattered));
    places.sort_unstable();
    places.dedup();
    places
}
