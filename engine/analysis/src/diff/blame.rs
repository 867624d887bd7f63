//! Finds the commit that introduced each finding, by following it back through the history.

use std::collections::{BTreeMap, BTreeSet};

use super::moves::{Moves, Side};
use super::pairs::unmatched;
use super::partial::note_needs;
use super::roles::distrust_roles;
use super::{Comparison, Edits};
use crate::extraction::Purpose;
use crate::sources::Root;
use crate::sources::git::Tree;
use crate::{Database, Error, Finding, Options, Role, Triage};

/// With fewer commits, the results that the database has of the last few trees are worth more.
const FEWEST_TO_MAINTAIN: usize = 4;

/// Loading dataflows costs several checks, and the search may end at any commit.
const BEFORE_LOADING: usize = 4;
const FEWEST_TO_LOAD: usize = 12;

impl Comparison {
    /// Names the commit that has the finding although none of its parents does. What only the working tree has gets none.
    pub(super) fn name_commits(
        &self,
        findings: &mut [Finding],
        all: &[Finding],
        settings: &Settings,
    ) -> Result<(), Error> {
        let base = self.base.manifest.root.revision.as_ref().expect("the base is a commit");
        let (repository, head) = (&base.repository, self.head.manifest.root.revision.as_ref());
        let tip = head.map_or_else(|| repository.resolve_base("HEAD"), |head| Ok(head.commit.clone()))?;
        let Some(tip) = tip else { return Ok(()) };
        let history = repository.history(base.commit.as_deref(), &tip)?;
        let in_range = BTreeSet::from_iter(history.iter().map(|(commit, _)| commit));

        // The commits differ little, so each is worked out from the one before.
        let database = self.base.database.clone();
        let database = if history.len() >= FEWEST_TO_MAINTAIN { database.maintained() } else { database };
        let mut lacking: BTreeMap<String, BTreeSet<String>> = BTreeMap::new();
        let mut has = |commit: &String, finding: &Finding| {
            if in_range.contains(commit) && !lacking.contains_key(commit) {
                if lacking.len() >= BEFORE_LOADING && history.len() - lacking.len() >= FEWEST_TO_LOAD {
                    database.load_dataflows(|| false);
                }
                lacking.insert(commit.clone(), self.lacking_in(&database, base, commit, &in_range, all, settings)?);
            }
            Ok::<_, Error>(lacking.get(commit).is_some_and(|lacking| !lacking.contains(&finding.fingerprint)))
        };
        for finding in findings {
            if head.is_none() && !has(&tip, finding)? {
                continue;
            }
            let mut oldest = &tip;
            for (commit, parents) in &history {
                for parent in parents {
                    if commit == oldest && has(parent, finding)? {
                        oldest = parent;
                    }
                }
            }
            finding.commit = Some(repository.commit(oldest));
        }
        Ok(())
    }

    /// The fingerprints of those of the head's findings that `commit` does not have with all their sources.
    fn lacking_in(
        &self,
        database: &Database,
        base: &Tree,
        commit: &str,
        in_range: &BTreeSet<&String>,
        all: &[Finding],
        Settings { options, triage, roles, head }: &Settings,
    ) -> Result<BTreeSet<String>, Error> {
        let root = Root { revision: Some(Tree::of(&base.repository, commit)?), ..self.base.manifest.root.clone() };
        let purpose = Purpose::Past(Some(&self.base.manifest));
        let project = database.update(root, &self.base.root(), self.base.selection(), purpose)?.project;
        note_needs([&project, &self.head]);
        let mut checked = project.run_checks(options)?;
        self.require_history(&project, in_range.iter().copied())?;
        let since_base = Edits::between(&self.base.manifest, &project.manifest);
        distrust_roles(&mut checked, |file| roles.get(since_base.old_path(file)).copied());
        let side = Side::new(&project, &checked.routes);
        let (report, edits) =
            (project.triage(checked, options, triage), Edits::between(&project.manifest, &self.head.manifest));
        self.tidy();
        let new = unmatched(&report.findings, all, &Moves { base: &side, head, edits: &edits }).new;
        Ok(new.into_keys().map(|index| all[index].fingerprint.clone()).collect())
    }
}

/// How each commit is checked.
pub(super) struct Settings<'a> {
    pub options: &'a Options,
    pub triage: &'a Triage,
    /// The role of each file of the base.
    pub roles: &'a BTreeMap<String, Role>,
    pub head: &'a Side<'a>,
}
