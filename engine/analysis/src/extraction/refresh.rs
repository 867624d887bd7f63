//! Gives each file its IR: from the store if it has that content, and otherwise from a frontend.

use std::cmp::Reverse;

use hornbeam_extractor::ir::Unit;
use hornbeam_extractor::memory;
use hornbeam_extractor::source_tree::SourceTree;
use hornbeam_facts::store::{Key, Store, Writer};
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use crate::manifest::{Counts, FileRecord, Manifest};
use crate::scan::{self, Scanned};
use crate::sources::{Candidate, Root, Stamp};
use crate::{Error, Listener, SkipReason, frontend};

#[expect(clippy::large_enum_variant, reason = "nearly every file is stored")]
pub enum Outcome {
    Stored { record: FileRecord, was_cached: bool, unit: Option<Box<Unit>> },
    Skipped { reason: SkipReason, failed_on: Option<Key> },
}

/// What earlier runs left.
pub struct Cache<'run> {
    pub store: &'run Store,
    pub writer: &'run Writer<'run>,
    pub root: &'run Root,
    pub keeps_units: bool,
    /// Whether a later comparison may meet these files in a commit, and so be spared reading them.
    pub wants_blobs: bool,
    /// What the tree is compared with.
    pub base: Option<&'run Manifest>,
    /// The previous manifest, if its stamps describe the same files.
    pub stamps: Option<&'run Manifest>,
    pub counts: FxHashMap<Key, &'run Counts>,
}

impl Cache<'_> {
    /// The largest files go first, so that no thread is left alone with one at the end.
    pub fn refresh_all(&self, files: &[Candidate], listener: &dyn Listener) -> Result<Vec<Outcome>, Error> {
        let mut queue: Vec<_> = files.par_iter().map(|file| scan::stamp(self.root, file)).enumerate().collect();
        queue.sort_by_key(|(_, stamp)| Reverse(stamp.as_ref().map_or(0, |stamp| stamp.size)));
        let outcomes =
            queue.into_iter().par_bridge().map(|(index, stamp)| Ok((index, self.refresh(&files[index], stamp)?)));
        let mut outcomes = outcomes.inspect(|_| listener.stepped()).collect::<Result<Vec<_>, Error>>()?;
        outcomes.sort_by_cached_key(|&(index, _)| index);
        Ok(outcomes.into_iter().map(|(_, outcome)| outcome).collect())
    }

    fn refresh(&self, file: &Candidate, stamp: Result<Stamp, SkipReason>) -> Result<Outcome, Error> {
        let mut scanned =
            stamp.and_then(|stamp| scan::scan_stamped(self.root, file, stamp, self.stamps, self.wants_blobs));
        if scanned.as_ref().is_ok_and(|scanned| scanned.text.is_none() && !self.writer.had(scanned.key)) {
            scanned = scan::scan(self.root, file, None);
        }
        let Scanned { stamp, blob, key, marks, text } = match scanned {
            Ok(scanned) => scanned,
            Err(SkipReason::Minified) if self.is_newly_minified(&file.path) => {
                let file = Candidate { path: file.path.clone(), is_included: true, ..*file };
                return self.refresh(&file, scan::stamp(self.root, &file));
            }
            Err(reason) => return Ok(Outcome::Skipped { reason, failed_on: None }),
        };
        let stored = |counts, was_cached, unit| {
            Ok(Outcome::Stored {
                record: FileRecord {
                    path: file.path.clone(),
                    language: file.language,
                    stamp,
                    blob,
                    key,
                    counts,
                    marks,
                },
                was_cached,
                unit,
            })
        };
        if let Some(counts) = self.cached_counts(key) {
            return stored(counts, true, None);
        }
        let text = text.expect("a file goes unread only if it is cached");
        match memory::in_file(&file.path, || frontend::lower(file.language, &text)) {
            Ok(unit) => {
                self.store.put(key, &unit)?;
                stored(Counts::of(&unit), false, self.keeps_units.then(|| Box::new(unit)))
            }
            Err(reason) => Ok(Outcome::Skipped { reason, failed_on: Some(key) }),
        }
    }

    /// A change must not hide code by making it look minified. It may edit or move a file that the base skips.
    fn is_newly_minified(&self, path: &str) -> bool {
        let Some(base) = self.base else { return false };
        let size = |root: &Root, path| root.stamp(path).ok().map(|stamp| stamp.size);
        let is_copy = |old| {
            size(&base.root, old) == size(self.root, path) && base.root.read(old).ok() == self.root.read(path).ok()
        };
        let mut skipped =
            base.skips.iter().filter(|skip| skip.reason == SkipReason::Minified).map(|skip| skip.path.as_str());
        !skipped.clone().any(|old| old == path) && !skipped.any(is_copy)
    }

    /// An entry is read only if no manifest knows it, as after an interrupted run.
    fn cached_counts(&self, key: Key) -> Option<Counts> {
        if !self.writer.had(key) {
            return None;
        }
        let recorded = self.counts.get(&key).map(|&counts| counts.clone());
        recorded.or_else(|| self.store.entry::<Unit>(key).as_ref().map(Counts::of))
    }
}
