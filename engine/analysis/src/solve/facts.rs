//! Makes the base facts: loads the cached IR, links it, and emits the relations that are needed.

use std::sync::Arc;

use hornbeam_extractor::emit::{Numbering, emit};
use hornbeam_extractor::link::link;
use hornbeam_extractor::source_tree::SourceTree;
use hornbeam_facts::Facts;
use hornbeam_runtime::Interner;
use rayon::prelude::*;

use super::BaseFacts;
use crate::lock::locked;
use crate::models::ModelFiles;
use crate::relation::Dependencies;
use crate::{Error, Project};

impl Project {
    /// Each table holds a row only once.
    ///
    /// Every file besides the sources must be read through `tree`, since cached results depend on what it gave.
    pub(super) fn base_facts(
        &self,
        models: &ModelFiles,
        tree: Arc<dyn SourceTree>,
        needed: &Dependencies,
        interner: &Interner,
    ) -> Result<BaseFacts, Error> {
        let database = &self.database;
        let kept = std::mem::take(&mut *locked(&self.kept));
        if let Some(generation) = database.generation(interner) {
            return self.maintained_facts(&generation, kept, models, &tree, needed);
        }
        let models = database.phase("models", None, || models.parse(&self.manifest.files, kept.models))?;
        let (library, files) = (models.library(), self.load_all(kept.units)?);
        let program = database.bounded_phase("link", None, || link(files, &tree, &library))?;
        database.bounded_phase("emit", None, || {
            let wanted = |name: &str| needed.contains(name);
            let of_code = || {
                let emitted = emit(&program, &library, interner, &wanted, &mut Numbering::default());
                // Freed before the rules need the memory, and on all threads.
                program.units.into_par_iter().for_each(drop);
                emitted
            };
            let of_models = || {
                let mut facts = Facts::new(interner, &wanted);
                models.emit(&mut facts);
                drop(models);
                facts
            };
            let ((mut facts, entities), modelled) = rayon::join(of_code, of_models);
            facts.append(modelled);
            let mut tables = facts.into_tables();
            tables.par_iter_mut().with_max_len(1).for_each(|(_, rows)| rows.dedup());
            (tables.into_iter().map(|(name, rows)| (name, Arc::new(rows))).collect(), entities)
        })
    }
}
