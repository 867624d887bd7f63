//! Takes a project from cached IR to solved relations, with what the user adds: models, rule files and a question.

mod cache;
mod facts;
mod portable;
mod session;

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use hornbeam_runtime::{Interner, Table};

use crate::relation::Dependencies;
use crate::rule_file::Extensions;
use crate::suggest::near_names;
use crate::{Error, Limits, Project, Relation, Results, RuleFile, Warning};
pub(crate) use cache::{Reads, are_alike};
pub(crate) use facts::{BaseFacts, BuiltInModels, Kept, ModelFiles};
pub(crate) use session::Session;

/// With the public base facts, what most rules over the call graph read. Without the database,
/// each would need the whole points-to analysis again, and they cost little once that is solved.
const CALL_GRAPH: [&str; 9] = [
    "may_point_to",
    "calls",
    "calls_outside",
    "call_site",
    "call_graph",
    "may_call",
    "call_target",
    "call_api",
    "possible_receiver_type",
];

/// What an analysis is told besides the code.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// Files of library models, added to the built-in ones.
    pub models: Vec<PathBuf>,
    /// Rule files that add checks, sources, sinks or sanitisers to the built-in ones.
    pub rules: Vec<PathBuf>,
    /// The sources and sinks of the rule `custom-taint`.
    pub taint: TaintQuestion,
    /// Whether a condition taints what is chosen, written or stored under it.
    pub follows_implicit_flows: bool,
    /// How points-to tells the runs of a function apart.
    pub context: crate::ContextPolicy,
    /// The checks to run.
    pub checks: crate::RuleSelection,
    /// Where the rules of [`Options::rules`] are stopped.
    pub limits: Limits,
    pub(crate) slice: Option<crate::Criterion>,
}

/// Sources, sinks and sanitisers by name. They hold whether or not the function has a body.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TaintQuestion {
    /// Functions and methods whose result is tainted.
    pub sources: Vec<String>,
    /// Parameters that are tainted.
    pub source_parameters: Vec<String>,
    /// Functions and methods whose arguments must not be tainted.
    pub sinks: Vec<String>,
    /// Functions and methods whose result is never tainted.
    pub sanitizers: Vec<String>,
}

impl TaintQuestion {
    /// Whether it names a source and a sink. Otherwise it can have no answer.
    pub fn is_complete(&self) -> bool {
        self.sources.len() + self.source_parameters.len() > 0 && !self.sinks.is_empty()
    }

    fn inputs(&self) -> [(&'static str, &[String]); 4] {
        [
            ("custom_source", &self.sources),
            ("custom_source_parameter", &self.source_parameters),
            ("custom_sink", &self.sinks),
            ("custom_sanitizer", &self.sanitizers),
        ]
    }
}

impl Project {
    /// Computes `relations`, and only what they depend on. What an earlier run computed is read from the database.
    pub fn solve(&self, relations: &[&'static Relation], options: &Options) -> Result<Results, Error> {
        self.solve_with(self.database.interner(), relations, None, options)
    }

    /// `query` is the rule file that will read the results. It may add to extension points like those of `options`.
    pub(crate) fn solve_with(
        &self,
        interner: Arc<Interner>,
        relations: &[&'static Relation],
        query: Option<&RuleFile>,
        options: &Options,
    ) -> Result<Results, Error> {
        let listener = &*self.database.listener;
        let files = RuleFile::extensions(&options.rules, query, listener)?;
        let mut names: Vec<&str> = relations.iter().map(|relation| relation.name.as_str()).collect();
        let extensions = Extensions::plan(&files, query, &names)?;
        let mut goals = [names.clone(), extensions.reads()].concat();

        let needed = Dependencies::of(&goals);
        let has_question = options.taint != TaintQuestion::default();
        let is_asked = has_question && options.taint.inputs().iter().any(|(input, _)| needed.contains(input));
        if has_question && !is_asked {
            listener.warned(Warning::UnusedQuestion);
        }
        names.extend(is_asked.then_some("unmatched_name"));
        goals.extend(is_asked.then_some(["unmatched_name", "call", "variable"]).into_iter().flatten());
        let checks_models = !options.models.is_empty() && needed.contains("matches");
        let checks_kinds = !options.rules.is_empty() && needed.contains("sink_point");
        let follows_taint = needed.contains("detail.path_edge");
        let doubts = [
            (checks_models, "unmatched_model"),
            (checks_kinds, "kind_without_source"),
            (follows_taint, "taint_not_followed"),
        ];
        let doubts = doubts.map(|(is_wanted, name)| is_wanted.then_some(name));
        names.extend(doubts.into_iter().flatten());
        goals.extend(doubts.into_iter().flatten());
        let follows_control = options.follows_implicit_flows && needed.contains("control_taint");
        goals.extend(follows_control.then_some("implicit_step"));
        goals[relations.len()..].iter().try_for_each(|name| Relation::required(name).map(drop))?;

        let mut session = Session::new(self, interner.clone(), relations, &goals, options)?;
        if query.is_some() && needed.contains("refers_to") {
            let facts = Relation::all().iter().filter(|relation| relation.is_public && relation.is_extracted());
            session.anticipate(facts.map(|relation| relation.name.as_str()).chain(CALL_GRAPH));
        }
        for (input, rows) in self.inputs(options, &session.needs(), &interner) {
            session.supply(input, &rows)?;
        }
        for (input, given) in options.taint.inputs().into_iter().filter(|_| is_asked) {
            session.supply(input, &Table::from_rows(1, given.iter().map(|name| [interner.symbol(name)])))?;
        }
        if follows_control {
            session.complete(&["implicit_step"])?;
            let steps = session.results().table("implicit_step").clone();
            session.supply("control_taint", &steps)?;
        }
        extensions.feed(&mut session, options.limits)?;
        session.complete(&names)?;
        if is_asked && !session.results().table("unmatched_name").is_empty() {
            session.complete(&["call", "variable"])?;
            unmatched_names(session.results()).into_iter().for_each(|warning| listener.warned(warning));
        }
        if checks_models {
            unmatched_models(session.results()).into_iter().for_each(|warning| listener.warned(warning));
        }
        if checks_kinds {
            let results = session.results();
            let kinds =
                BTreeSet::from_iter(results.table("kind_without_source").rows().map(|row| results.text(row[0])));
            kinds.into_iter().for_each(|kind| listener.warned(Warning::KindWithoutSource { kind: kind.to_owned() }));
        }
        if follows_taint && let lines @ 1.. = session.results().table("taint_not_followed").len() {
            listener.warned(Warning::TaintTooDeep { lines });
        }
        Ok(session.finish())
    }
}

/// One warning for each file, with its lines.
fn unmatched_models(results: &Results) -> Vec<Warning> {
    let mut files: BTreeMap<&str, BTreeSet<u32>> = BTreeMap::new();
    for (file, line) in results.table("unmatched_model").rows().filter_map(|row| results.text(row[0]).rsplit_once(':'))
    {
        files.entry(file).or_default().extend(line.parse::<u32>());
    }
    let warning =
        |(file, lines): (&str, _)| Warning::UnmatchedModels { file: file.into(), lines: Vec::from_iter(lines) };
    files.into_iter().map(warning).collect()
}

fn unmatched_names(results: &Results) -> Vec<Warning> {
    let rows = results.table("unmatched_name").rows();
    let mut unmatched: Vec<(&str, &str)> = rows.map(|row| (results.text(row[0]), results.text(row[1]))).collect();
    unmatched.sort_unstable();
    let warning = |(flag, name): (&str, &str)| {
        // Both relations have the name in their third column.
        let written = results.table(if flag == "--source-param" { "variable" } else { "call" });
        let mut names: Vec<_> = written.rows().map(|row| row[2]).collect();
        names.sort_unstable();
        names.dedup();
        let others = names.into_iter().map(|symbol| results.text(symbol)).filter(|&other| other != name);
        Warning::UnmatchedName { flag: flag.to_owned(), name: name.to_owned(), near: near_names(name, others) }
    };
    unmatched.into_iter().map(warning).collect()
}
