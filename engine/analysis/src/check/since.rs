//! How one report of a project differs from an earlier one.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::{Baseline, Finding, Report};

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
