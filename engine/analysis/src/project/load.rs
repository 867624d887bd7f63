//! Reads the IR of a project's files back from the database.

use hornbeam_extractor::ir::Unit;
use hornbeam_extractor::memory;
use rayon::prelude::*;

use super::Project;
use crate::manifest::FileRecord;
use crate::{Error, Warning, frontend, scan};

impl Project {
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
