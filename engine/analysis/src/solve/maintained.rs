//! Brings the base facts of a maintained database up to date, file by file.

use std::collections::BTreeSet;
use std::sync::Arc;

use hornbeam_extractor::emit::{Numbering, Reemitter};
use hornbeam_extractor::link::Relinker;
use hornbeam_extractor::source_tree::SourceTree;
use hornbeam_facts::{Facts, Parts};
use hornbeam_runtime::Interner;

use super::BaseFacts;
use crate::database::memory::{Generation, KeptFacts};
use crate::lock::locked;
use crate::models::ModelFiles;
use crate::project::Kept;
use crate::relation::Dependencies;
use crate::{Error, Project, Relation};

impl Project {
    pub(crate) fn maintained_facts(
        &self,
        generation: &Generation,
        kept: Kept,
        models: &ModelFiles,
        tree: &Arc<dyn SourceTree>,
        needed: &Dependencies,
    ) -> Result<BaseFacts, Error> {
        let (database, interner) = (&self.database, &*generation.interner);
        // Taken out, since a thread that waits for others may start on another run.
        let old = locked(&generation.facts).take();
        let extracted = Relation::all().iter().filter(|relation| relation.is_extracted());
        let mut wanted = BTreeSet::from_iter(extracted.map(|it| it.name.as_str()).filter(|name| needed.contains(name)));
        wanted.extend(old.iter().flat_map(|old| &old.wanted));
        let paths = self.manifest.files.iter().map(|file| &file.path);
        let fits = |old: &KeptFacts| {
            old.wanted == wanted && old.models == *models && old.files.iter().map(|(path, _)| path).eq(paths)
        };
        let mut facts = match old.filter(fits) {
            Some(old) => self.with_edits(old, kept)?,
            None => self.kept_facts(kept, models, wanted, interner)?,
        };

        let mut numbering = std::mem::replace(&mut *locked(&generation.numbering), Numbering::lasting());
        let KeptFacts { files, wanted, library, modelled, linker, emitter, parts, .. } = &mut facts;
        let linked = database.bounded_phase("link", None, || linker.link(tree, library))?;
        let entities = database.bounded_phase("emit", None, || {
            let is_wanted = |name: &str| wanted.contains(name);
            let (mut changed, entities) = emitter.emit(linked, library, interner, &is_wanted, &mut numbering);
            changed.extend(modelled.take().map(|rows| (files.len() + 1, rows)));
            parts.replace(changed);
            entities
        })?;
        let tables = parts.tables().filter(|(name, _)| needed.contains(name)).collect();
        *locked(&generation.numbering) = numbering;
        *locked(&generation.facts) = Some(facts);
        Ok((tables, entities))
    }

    fn kept_facts(
        &self,
        kept: Kept,
        files: &ModelFiles,
        wanted: BTreeSet<&'static str>,
        interner: &Interner,
    ) -> Result<KeptFacts, Error> {
        let models = self.database.phase("models", None, || files.parse(&self.manifest.files, kept.models))?;
        let mut facts = Facts::new(interner, &|name| wanted.contains(name));
        models.emit(&mut facts);
        Ok(KeptFacts {
            files: self.manifest.files.iter().map(|file| (file.path.clone(), file.key)).collect(),
            models: files.clone(),
            wanted,
            library: models.library(),
            modelled: Some(facts.take_rows()),
            linker: Relinker::new(self.load_all(kept.units)?),
            emitter: Reemitter::default(),
            parts: Parts::new(facts.into_tables()),
        })
    }

    fn with_edits(&self, mut facts: KeptFacts, mut kept: Kept) -> Result<KeptFacts, Error> {
        let files = &self.manifest.files;
        let edited = Vec::from_iter((0..files.len()).filter(|&file| files[file].key != facts.files[file].1));
        let parsed = edited.iter().map(|&file| kept.units.get_mut(file)?.take()).collect();
        let units = self.load(&Vec::from_iter(edited.iter().map(|&file| &files[file])), parsed)?;
        for (file, (_, unit)) in edited.into_iter().zip(units) {
            facts.files[file].1 = files[file].key;
            facts.linker.edit(file, unit);
        }
        Ok(facts)
    }
}
