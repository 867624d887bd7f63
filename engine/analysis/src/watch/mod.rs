//! What a process that stays alive keeps between runs, and how it tells what has changed.

mod facts;
mod memory;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::manifest::FileRecord;
use crate::solve::are_alike;
use crate::{Baseline, Changes, Database, Finding, Options, Project, Report, RuleFile, scan};
pub(crate) use memory::{Memory, locked};

impl Database {
    /// The same database, which keeps what it solves in memory and brings that up to date in later runs. Clones share
    /// the memory. The results are those of a fresh run.
    pub fn maintained(self) -> Database {
        Database { memory: Some(Arc::default()), ..self }
    }

    /// The same database, with the memory of `other` if that is given and maintained.
    pub fn with_memory_of(self, other: Option<&Database>) -> Database {
        Database { memory: other.and_then(|other| other.memory.clone()), ..self }
    }
}

impl Project {
    /// Whether its files are known to be as they were when it was extracted and linked.
    pub fn is_current(&self) -> bool {
        let is_linked_alike =
            locked(&self.kept).reads.as_ref().is_some_and(|reads| are_alike(reads, &self.manifest.root));
        is_linked_alike && !self.has_edited_file() && self.changes().is_ok_and(|changes| changes == Changes::default())
    }

    /// Finds the usual reason for an update without listing the folders.
    fn has_edited_file(&self) -> bool {
        let root = &self.manifest.root;
        let is_edited = |file: &FileRecord| {
            root.stamp(&file.path).ok() != Some(file.stamp) && scan::read_unchanged(root, file).is_none()
        };
        self.database.threads.install(|| self.manifest.files.par_iter().any(is_edited))
    }
}

impl Options {
    /// The models and rule files, with the files that those include or take as input.
    pub fn files(&self) -> BTreeSet<PathBuf> {
        let files = RefCell::new(BTreeSet::from_iter(self.models.iter().chain(&self.rules).cloned()));
        for rules in &self.rules {
            RuleFile::forbidden_read(rules, |file| {
                files.borrow_mut().insert(file.to_owned());
                true
            });
        }
        files.into_inner()
    }
}

impl Report {
    /// The findings that `earlier` lacks or has with fewer sources, and those of `earlier` that are gone. One whose
    /// confidence has only fallen is not gone.
    pub fn since(&self, earlier: &Report) -> (Vec<Finding>, Vec<Finding>) {
        let (earlier, later) = (earlier.findings_unlike(self), self.findings_unlike(earlier));
        let old = BTreeSet::from_iter(earlier.iter().map(|it| &it.fingerprint));
        let new = BTreeSet::from_iter(later.iter().chain(&self.unsure).map(|it| &it.fingerprint));
        let mut introduced = later.clone();
        let mut is_known = Baseline::of(&earlier).take(&mut introduced).into_iter();
        introduced.retain(|finding| is_known.next() == Some(false) || !old.contains(&finding.fingerprint));
        let fixed = earlier.iter().filter(|finding| !new.contains(&finding.fingerprint));
        (introduced, fixed.cloned().collect())
    }

    /// The findings of each file for which `other` has different ones. Findings match only within a file.
    fn findings_unlike(&self, other: &Report) -> Vec<Finding> {
        let same_file = |left: &Finding, right: &Finding| left.place.file == right.place.file;
        let others = FxHashMap::from_iter(other.findings.chunk_by(same_file).map(|all| (&all[0].place.file, all)));
        let files = self.findings.chunk_by(same_file).filter(|all| others.get(&all[0].place.file) != Some(all));
        files.flatten().cloned().collect()
    }
}
