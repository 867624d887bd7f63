//! The findings that a project has accepted, as pairs of a source and a sink.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::sources::read_text;
use crate::{Error, Finding, Rule};

const VERSION: u32 = 1;

/// How often each pair of a source and a sink is accepted. Counting keeps a second copy of an old bug from passing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline(BTreeMap<Pair, usize>);

/// The anchors of a sink and of one of its sources. A finding that is no flow has one pair, without a source.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Pair {
    file: String,
    scope: String,
    rule: String,
    code: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    source: Option<Source>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Source {
    file: String,
    scope: String,
    code: String,
}

#[derive(Deserialize)]
#[serde(expecting = "a baseline")]
struct Header {
    hornbeam_baseline: u32,
}

#[derive(Deserialize)]
struct Content {
    accepted: Vec<Pair>,
}

/// In the order of the finding's source anchors.
fn pairs(finding: &Finding) -> Vec<Pair> {
    let super::Anchor { file, scope, code } = finding.anchor.clone();
    let sink = Pair { file, scope, rule: finding.rule.clone(), code, source: None };
    if finding.source_anchors.is_empty() {
        return vec![sink];
    }
    let sources = finding.source_anchors.iter().map(|(_, anchor)| anchor.clone());
    let sources = sources.map(|super::Anchor { file, scope, code }| Source { file, scope, code });
    sources.map(|source| Pair { source: Some(source), ..sink.clone() }).collect()
}

impl Baseline {
    /// The baseline that accepts just `findings`.
    pub fn of(findings: &[Finding]) -> Baseline {
        Baseline::counting(findings.iter().flat_map(pairs))
    }

    fn counting(pairs: impl IntoIterator<Item = Pair>) -> Baseline {
        let mut counts = BTreeMap::new();
        pairs.into_iter().for_each(|pair| *counts.entry(pair).or_default() += 1);
        Baseline(counts)
    }

    /// Reads the file at `path`.
    pub fn load(path: &Path) -> Result<Baseline, Error> {
        Baseline::parse(path, &read_text(path)?)
    }

    /// Reads what [`Baseline::write`] wrote. `path` only names the text in errors.
    pub fn parse(path: &Path, text: &str) -> Result<Baseline, Error> {
        let refuse = |line: usize, problem| Error::Baseline { path: path.to_owned(), line: line.max(1), problem };
        if let Some(index) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
            return Err(refuse(index + 1, "it has an unresolved merge conflict".to_owned()));
        }
        let malformed = |error: serde_json::Error| {
            let problem = error.to_string();
            refuse(error.line(), problem.rsplit_once(" at line ").map_or(&*problem, |(cause, _)| cause).to_owned())
        };
        match serde_json::from_str::<Header>(text).map_err(malformed)?.hornbeam_baseline {
            VERSION => Ok(Baseline::counting(serde_json::from_str::<Content>(text).map_err(malformed)?.accepted)),
            other => Err(refuse(1, format!("it has version {other}, and this Hornbeam reads only version {VERSION}"))),
        }
    }

    /// Writes JSON with one pair on each line, sorted by the sink's file, and with no line numbers.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{{\n  \"hornbeam_baseline\": {VERSION},\n  \"accepted\": [")?;
        let pairs = self.0.iter().flat_map(|(pair, &count)| std::iter::repeat_n(pair, count));
        for (index, pair) in pairs.enumerate() {
            write!(out, "{}\n    {}", if index == 0 { "" } else { "," }, serde_json::to_string(pair)?)?;
        }
        writeln!(out, "\n  ]\n}}")
    }

    /// Uses up the pairs of `findings`, and tells for each whether it had them all. The others learn which of their
    /// sources are new.
    pub(crate) fn take(&mut self, findings: &mut [Finding]) -> Vec<bool> {
        // Whole findings first, or a new twin could use up some pairs of an old one.
        let mut take_whole = |finding: &Finding| {
            let Baseline(needed) = Baseline::counting(pairs(finding));
            let is_known = needed.iter().all(|(pair, count)| self.0.get(pair).is_some_and(|left| left >= count));
            for (pair, count) in needed.into_iter().filter(|_| is_known) {
                self.0.entry(pair).and_modify(|left| *left -= count);
            }
            is_known
        };
        let is_known: Vec<bool> = findings.iter().map(&mut take_whole).collect();
        for (finding, _) in findings.iter_mut().zip(&is_known).filter(|(_, is_known)| !**is_known) {
            let mut new_sources = Vec::new();
            for (pair, (place, _)) in pairs(finding).iter().zip(&finding.source_anchors) {
                match self.0.get_mut(pair) {
                    Some(left @ 1..) => *left -= 1,
                    _ => new_sources.push(place.clone()),
                }
            }
            if new_sources.len() < finding.source_anchors.len() {
                new_sources.dedup();
                finding.new_sources = new_sources;
            }
        }
        is_known
    }

    pub(super) fn entries_of(&self, rules: &[Rule]) -> usize {
        self.0.iter().filter(|(pair, _)| rules.iter().any(|rule| rule.id == pair.rule)).map(|(_, count)| count).sum()
    }
}
