//! What a back end is asked to evaluate.

use std::sync::Arc;

use hornbeam_datalog::Program;
use hornbeam_runtime::{Budget, Interner, Table};

use crate::Indexes;

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub program: &'a Program,
    pub stratum: usize,
    /// The relations that the stratum reads are complete, and those that it derives hold their first rows.
    pub tables: &'a [Arc<Table>],
    pub indexes: &'a Indexes,
    pub interner: &'a Arc<Interner>,
    pub budget: Budget,
}
