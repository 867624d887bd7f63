//! The four analyses of a project, in a few figures.

use std::collections::BTreeMap;

use crate::{Error, Options, Project, Relation};

/// What [`Project::summary`] finds. Each count is a number of rows of the relation of that name.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Summary {
    /// The call graph, for each language in order.
    pub calls: Vec<CallStatistics>,
    /// Pairs of a variable and an object that it may hold.
    pub points_to: usize,
    /// Pairs of a use and a definition that reaches it.
    pub reaching_definitions: usize,
    /// Direct dependencies between variables.
    pub depends_on: usize,
    /// Flows from a source to a sink, if the options name both.
    pub taint_flows: Option<usize>,
    /// How often each limit on precision was reached.
    pub precision_limits: BTreeMap<String, usize>,
}

/// How much of one language's call graph is known.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct CallStatistics {
    /// The language's name.
    pub language: String,
    /// All calls.
    pub calls: usize,
    /// The calls that have a target or a named outside API.
    pub resolved: usize,
    /// Pairs of a call and a target.
    pub edges: usize,
}

impl Project {
    /// Runs the four analyses and counts their results.
    pub fn summary(&self, options: &Options) -> Result<Summary, Error> {
        let mut names = vec!["call_statistics", "precision_limit", "points_to", "reaching_definitions", "depends_on"];
        names.extend(options.taint.is_complete().then_some("taint_flows"));
        let relations = names.into_iter().map(Relation::required).collect::<Result<Vec<_>, _>>()?;
        let results = self.solve(&relations, options)?;
        let calls = results.table("call_statistics").rows().map(|row| CallStatistics {
            language: results.text(row[0]).to_owned(),
            calls: row[1] as usize,
            resolved: row[2] as usize,
            edges: row[3] as usize,
        });
        let mut calls: Vec<_> = calls.collect();
        calls.sort();
        let mut precision_limits = BTreeMap::new();
        for row in results.table("precision_limit").rows() {
            *precision_limits.entry(results.text(row[0]).to_owned()).or_default() += 1;
        }
        Ok(Summary {
            calls,
            points_to: results.table("points_to").len(),
            reaching_definitions: results.table("reaching_definitions").len(),
            depends_on: results.table("depends_on").len(),
            taint_flows: options.taint.is_complete().then(|| results.table("taint_flows").len()),
            precision_limits,
        })
    }
}
