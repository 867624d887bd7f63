//! Sorts findings into those to act on and those that are set aside.

use std::collections::BTreeMap;

use super::Checked;
use super::baseline::Baseline;
use super::code::Code;
use super::ignore::IgnoreComments;
use crate::{Error, Finding, Options, Place, Project, Role, Rule, Warning};

/// Which findings are of no interest.
#[derive(Clone, Debug, Default)]
pub struct Triage {
    /// The roles whose findings are shown besides those in main files. A project of one file always shows its own.
    pub roles: Vec<Role>,
    /// The findings that were there before.
    pub baseline: Option<Baseline>,
}

/// Why a finding is accepted.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Suppression {
    /// A `hornbeam: ignore` comment covers it.
    Comment {
        /// Where the comment is.
        place: Place,
        /// What it says after the rule.
        reason: String,
    },
    /// The baseline has it, with all of its sources.
    Baseline,
}

/// The outcome of the checks. Its lists are sorted.
#[derive(Debug)]
pub struct Report {
    /// The checks that ran.
    pub rules: Vec<Rule>,
    /// What is left to act on.
    pub findings: Vec<Finding>,
    /// What is accepted.
    pub suppressed: Vec<(Finding, Suppression)>,
    /// The number of findings in files of each role that is not shown.
    pub hidden: BTreeMap<Role, usize>,
    /// The number of the baseline's entries that match nothing, although their rule ran.
    pub stale_baseline_entries: usize,
    files: BTreeMap<String, Code>,
}

impl Report {
    /// The rule of one of its findings.
    ///
    /// # Panics
    /// If the finding is from another report, and its rule did not run.
    pub fn rule(&self, finding: &Finding) -> &Rule {
        self.rules.iter().find(|rule| rule.id == finding.rule).expect("a finding's rule has run")
    }

    /// A line of a file that a finding or a trace mentions, unless the file has changed since it was extracted.
    pub fn line(&self, file: &str, line: u32) -> Option<&str> {
        self.files.get(file)?.line(line)
    }

    /// Moves the findings that `baseline` knows to the suppressed ones.
    pub fn accept(&mut self, baseline: &Baseline) {
        let mut unused = baseline.clone();
        let is_known = unused.take(&mut self.findings);
        for (finding, is_known) in std::mem::take(&mut self.findings).into_iter().zip(is_known) {
            if is_known { self.suppressed.push((finding, Suppression::Baseline)) } else { self.findings.push(finding) }
        }
        self.suppressed.sort_by(|(left, _), (right, _)| (&left.place, left.column).cmp(&(&right.place, right.column)));
        self.stale_baseline_entries = unused.entries_of(&self.rules);
    }
}

impl Project {
    /// Runs the selected checks, and sets aside the findings in hidden files and those that are accepted.
    pub fn report(&self, options: &Options, triage: &Triage) -> Result<Report, Error> {
        let Checked { rules, findings: all, roles, files } = self.run_checks(options)?;
        let is_shown =
            |role| role == Role::Main || triage.roles.contains(&role) || self.manifest.root.only_file.is_some();
        let commented = files.iter().filter(|(path, _)| {
            self.manifest.file(path).is_some_and(|file| file.marks.addresses_hornbeam)
                && roles.get(*path).is_none_or(|&role| is_shown(role))
        });
        let mut comments = IgnoreComments::read(commented);

        let selected = rules.selected(options, &all);
        let (mut findings, mut suppressed, mut hidden) = (Vec::new(), Vec::new(), BTreeMap::new());
        for finding in all {
            if !is_shown(finding.role) {
                *hidden.entry(finding.role).or_default() += 1;
            } else if let Some(suppression) = comments.cover(&finding) {
                suppressed.push((finding, suppression));
            } else {
                findings.push(finding);
            }
        }
        let warnings = comments.unused().filter_map(|(place, rule)| match rule {
            Some(rule) => rules.unused_comment(place, rule, &selected, options),
            None => Some(Warning::MalformedIgnore { place }),
        });
        warnings.for_each(|warning| self.database.listener.warned(warning));

        let mut report = Report { rules: selected, findings, suppressed, hidden, stale_baseline_entries: 0, files };
        if let Some(baseline) = &triage.baseline {
            report.accept(baseline);
        }
        Ok(report)
    }
}
