//! What a process that stays alive keeps between runs, and how it tells what has changed.

mod facts;
mod memory;

use std::cell::RefCell;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use crate::solve::are_alike;
use crate::{Baseline, Changes, Database, Finding, Options, Project, Report, RuleFile};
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
        is_linked_alike && self.changes().is_ok_and(|changes| changes == Changes::default())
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
    /// The findings that `earlier` lacks or has with fewer sources, and those of `earlier` that are gone.
    pub fn since(&self, earlier: &Report) -> (Vec<Finding>, Vec<Finding>) {
        let [old, new] = [earlier, self].map(|it| BTreeSet::from_iter(it.findings.iter().map(|it| &it.fingerprint)));
        let mut introduced = self.findings.clone();
        let mut is_known = Baseline::of(&earlier.findings).take(&mut introduced).into_iter();
        introduced.retain(|finding| is_known.next() == Some(false) || !old.contains(&finding.fingerprint));
        let fixed = earlier.findings.iter().filter(|finding| !new.contains(&finding.fingerprint));
        (introduced, fixed.cloned().collect())
    }
}
