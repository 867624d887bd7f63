//! Makes the base facts: loads the cached IR, links it, and emits the relations that are needed.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use hornbeam_extractor::Language;
use hornbeam_extractor::emit::{Entities, Numbering, emit};
use hornbeam_extractor::ir::Unit;
use hornbeam_extractor::link::link;
use hornbeam_extractor::memory;
use hornbeam_extractor::source_tree::SourceTree;
use hornbeam_facts::Facts;
use hornbeam_rules::models::Models;
use hornbeam_runtime::{Interner, Table};
use rayon::prelude::*;

use crate::manifest::FileRecord;
use crate::relation::Dependencies;
use crate::sources::read_text;
use crate::watch::locked;
use crate::{Error, Project, Warning, frontend, scan};

pub type BaseFacts = (Vec<(&'static str, Arc<Table>)>, Entities);

/// What extraction leaves in memory, until the first analysis takes it.
#[derive(Default)]
pub struct Kept {
    /// The IR of the files that were just parsed, in the manifest's order.
    pub units: Vec<Option<Unit>>,
    pub models: Option<BuiltInModels>,
    /// In turn, what that analysis leaves: the other files that linking read.
    pub reads: Option<super::Reads>,
}

/// The built-in models of some languages.
pub struct BuiltInModels {
    families: BTreeSet<&'static str>,
    models: Models,
}

impl BuiltInModels {
    pub fn parse(languages: impl Iterator<Item = Language>) -> BuiltInModels {
        let families = families(languages);
        BuiltInModels { models: Models::built_in_for(|family| families.contains(family)), families }
    }
}

/// The languages as models name them.
fn families(languages: impl Iterator<Item = Language>) -> BTreeSet<&'static str> {
    languages.map(|language| language.family.name).collect()
}

/// The name and text of each of the user's model files.
#[derive(Clone, PartialEq)]
pub struct ModelFiles(pub Vec<(String, String)>);

impl ModelFiles {
    pub fn read(paths: &[PathBuf]) -> Result<ModelFiles, Error> {
        let files = paths.iter().map(|path| Ok((path.to_string_lossy().into_owned(), read_text(path)?)));
        files.collect::<Result<_, _>>().map(ModelFiles)
    }

    /// The user's models may extend those of any language. Otherwise only the project's languages are needed.
    pub fn parse(&self, sources: &[FileRecord], kept: Option<BuiltInModels>) -> Result<Models, Error> {
        if self.0.is_empty() {
            let languages = sources.iter().map(|file| file.language);
            let kept = kept.filter(|kept| kept.families == families(languages.clone()));
            return Ok(kept.unwrap_or_else(|| BuiltInModels::parse(languages)).models);
        }
        let files = Vec::from_iter(self.0.iter().map(|(name, text)| (name.as_str(), text.as_str())));
        let mut models = Models::built_in();
        models.add(&files).map_err(|error| Error::Model(error.to_string()))?;
        Ok(models)
    }
}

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

    pub(crate) fn load_all(&self, mut kept: Vec<Option<Unit>>) -> Result<Vec<(String, Unit)>, Error> {
        kept.resize_with(self.manifest.files.len(), || None);
        self.load(&Vec::from_iter(&self.manifest.files), kept)
    }

    /// `kept` has an entry for each of `files`.
    pub(crate) fn load(&self, files: &[&FileRecord], kept: Vec<Option<Unit>>) -> Result<Vec<(String, Unit)>, Error> {
        let database = &self.database;
        let mut rebuilt = 0;
        let stored = |file: &FileRecord| {
            memory::expect_code(file.stamp.size as usize);
            database.store.entry::<Unit>(file.key)
        };
        let units = database.bounded_phase("load", Some(files.len()), || {
            let entries = kept.into_par_iter().zip(files);
            let entries = entries.map(|(kept, file)| kept.or_else(|| stored(file)));
            let entries: Vec<_> = entries.inspect(|_| database.listener.stepped()).collect();
            rebuilt = entries.iter().filter(|entry| entry.is_none()).count();
            entries
                .into_par_iter()
                .zip(files)
                .map(|(entry, file)| entry.or_else(|| self.rebuild(file)))
                .collect::<Vec<_>>()
        })?;
        let lost = |path| database.unusable(format!("has lost the facts of {path}, which has changed since"));
        let units =
            files.iter().zip(units).map(|(file, unit)| Ok((file.path.clone(), unit.ok_or_else(|| lost(&file.path))?)));
        let units = units.collect::<Result<_, Error>>()?;
        if rebuilt > 0 {
            database.listener.warned(Warning::EntriesRebuilt { files: rebuilt });
        }
        Ok(units)
    }

    /// Extracts a file again, if it is as it was.
    fn rebuild(&self, file: &FileRecord) -> Option<Unit> {
        let unit = frontend::lower(file.language, &scan::read_unchanged(&self.manifest.root, file)?).ok()?;
        // A database that cannot be written still gives the right answer, and the warning returns each time.
        self.database.store.put(file.key, &unit).ok();
        Some(unit)
    }
}
