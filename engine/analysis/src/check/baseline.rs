//! The findings that a project has accepted, as pairs of a source and a sink.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};

use crate::finding::Anchor;
use crate::sources::read_text;
use crate::{Error, Finding, Rule};

const VERSION: u32 = 1;

/// The accepted pairs of a source and a sink. Each accepts one, which keeps a second copy of an old bug from passing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Baseline(BTreeMap<Pair, Vec<BTreeSet<String>>>);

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
    /// Those of both ends. In a key of [`Baseline`] there are none: its value has those of each copy.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    routes: BTreeSet<String>,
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

/// One pair of a finding.
struct Found {
    key: Pair,
    /// Both ends as one.
    exposure: Anchor,
}

/// In the order of the finding's source anchors.
fn pairs(finding: &Finding) -> Vec<Found> {
    let (sink, rule) = (&finding.anchor, &finding.rule);
    let pair = |source: Option<&Anchor>| {
        let (Anchor { file, scope, code, .. }, start) = (sink.clone(), source.unwrap_or(sink));
        let source = source.cloned().map(|Anchor { file, scope, code, .. }| Source { file, scope, code });
        let (routes, is_in_lambda) = (&sink.routes | &start.routes, start.is_in_lambda);
        Found {
            key: Pair { file, scope, rule: rule.clone(), code, source, routes: BTreeSet::new() },
            exposure: Anchor { routes, is_in_lambda, ..Anchor::default() },
        }
    };
    let sources = finding.source_anchors.iter().map(|(_, anchor)| Some(anchor));
    sources.chain(finding.source_anchors.is_empty().then_some(None)).map(pair).collect()
}

/// Whether an entry with these routes accepts a pair that is so exposed.
type Fit = fn(&BTreeSet<String>, &Anchor) -> bool;

/// From the closest to the loosest. An entry without routes says nothing about them.
const FITS: [Fit; 2] = [
    |routes, exposure| *routes == exposure.routes,
    |routes, exposure| routes.is_empty() || exposure.serves_only(routes),
];

impl Baseline {
    /// The baseline that accepts just `findings`.
    pub fn of(findings: &[Finding]) -> Baseline {
        Baseline::holding(findings.iter().flat_map(pairs).map(|it| Pair { routes: it.exposure.routes, ..it.key }))
    }

    fn holding(pairs: impl IntoIterator<Item = Pair>) -> Baseline {
        let mut entries: BTreeMap<Pair, Vec<_>> = BTreeMap::new();
        for mut pair in pairs {
            let routes = std::mem::take(&mut pair.routes);
            entries.entry(pair).or_default().push(routes);
        }
        entries.values_mut().for_each(|copies| copies.sort());
        Baseline(entries)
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
            VERSION => Ok(Baseline::holding(serde_json::from_str::<Content>(text).map_err(malformed)?.accepted)),
            other => Err(refuse(1, format!("it has version {other}, and this Hornbeam reads only version {VERSION}"))),
        }
    }

    /// Writes JSON with one pair on each line, sorted by the sink's file, and with no line numbers.
    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        write!(out, "{{\n  \"hornbeam_baseline\": {VERSION},\n  \"accepted\": [")?;
        let pairs =
            self.0.iter().flat_map(|(key, copies)| copies.iter().cloned().map(|routes| Pair { routes, ..key.clone() }));
        for (index, pair) in pairs.enumerate() {
            write!(out, "{}\n    {}", if index == 0 { "" } else { "," }, serde_json::to_string(&pair)?)?;
        }
        writeln!(out, "\n  ]\n}}")
    }

    /// Uses up the pairs of `findings`, and tells for each whether it had them all. The others learn which of their
    /// sources are new.
    pub(crate) fn take(&mut self, findings: &mut [Finding]) -> Vec<bool> {
        // Whole findings and close fits first, or a new twin could use up some pairs of an old one.
        let mut is_known = vec![false; findings.len()];
        for fits in [&FITS[..1], &FITS] {
            for (finding, is_known) in findings.iter().zip(&mut is_known).filter(|(_, is_known)| !**is_known) {
                *is_known = self.take_all(pairs(finding), fits);
            }
        }
        for (finding, _) in findings.iter_mut().zip(&is_known).filter(|(_, is_known)| !**is_known) {
            let mut new_sources = Vec::new();
            for (pair, (place, _)) in pairs(finding).iter().zip(&finding.source_anchors) {
                if self.take_one(pair, &FITS).is_none() {
                    new_sources.push(place.clone());
                }
            }
            if new_sources.len() < finding.source_anchors.len() {
                new_sources.dedup();
                finding.new_sources = new_sources;
            }
        }
        is_known
    }

    /// Takes an entry for each of `pairs`, or none.
    fn take_all(&mut self, pairs: Vec<Found>, fits: &[Fit]) -> bool {
        let taken = Vec::from_iter(pairs.iter().map_while(|pair| self.take_one(pair, fits)));
        if taken.len() == pairs.len() {
            return true;
        }
        pairs.into_iter().zip(taken).for_each(|(pair, routes)| self.0.entry(pair.key).or_default().push(routes));
        false
    }

    fn take_one(&mut self, pair: &Found, fits: &[Fit]) -> Option<BTreeSet<String>> {
        let copies = self.0.get_mut(&pair.key)?;
        let index = fits.iter().find_map(|fit| copies.iter().position(|routes| fit(routes, &pair.exposure)))?;
        Some(copies.swap_remove(index))
    }

    pub(super) fn entries_of(&self, rules: &[Rule]) -> usize {
        self.0
            .iter()
            .filter(|(pair, _)| rules.iter().any(|rule| rule.id == pair.rule))
            .map(|(_, copies)| copies.len())
            .sum()
    }
}
