//! Warns where what the user has added matches nothing, or where taint was not followed.

use std::collections::{BTreeMap, BTreeSet};

use super::session::Session;
use crate::relation::Dependencies;
use crate::suggest::near_names;
use crate::{Error, Listener, Options, Results, TaintQuestion, Warning};

/// Where the names of a question are looked for, to suggest near ones.
const WRITTEN_NAMES: [&str; 2] = ["call", "variable"];

/// What is worth checking in one request.
pub struct Doubts {
    names: bool,
    models: bool,
    kinds: bool,
    depth: bool,
}

impl Doubts {
    pub fn new(options: &Options, needed: &Dependencies, listener: &dyn Listener) -> Doubts {
        let has_question = options.taint != TaintQuestion::default();
        let is_asked = has_question && options.taint.inputs().iter().any(|(input, _)| needed.contains(input));
        if has_question && !is_asked {
            listener.warned(Warning::UnusedQuestion);
        }
        Doubts {
            names: is_asked,
            models: !options.models.is_empty() && needed.contains("matches"),
            kinds: !options.rules.is_empty() && needed.contains("sink_point"),
            depth: needed.contains("detail.path_edge"),
        }
    }

    /// The relations that must be complete before [`Doubts::warn`].
    pub fn relations(&self) -> impl Iterator<Item = &'static str> + use<> {
        let all = [
            (self.names, "unmatched_name"),
            (self.models, "unmatched_model"),
            (self.kinds, "kind_without_source"),
            (self.depth, "taint_not_followed"),
        ];
        all.into_iter().filter_map(|(is_wanted, name)| is_wanted.then_some(name))
    }

    /// Those, and what it may go on to complete.
    pub fn goals(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.relations().chain(self.names.then_some(WRITTEN_NAMES).into_iter().flatten())
    }

    pub fn warn(&self, session: &mut Session, listener: &dyn Listener) -> Result<(), Error> {
        if self.names && !session.results().table("unmatched_name").is_empty() {
            session.complete(&WRITTEN_NAMES)?;
            unmatched_names(session.results()).into_iter().for_each(|warning| listener.warned(warning));
        }
        let results = session.results();
        if self.models {
            unmatched_models(results).into_iter().for_each(|warning| listener.warned(warning));
        }
        if self.kinds {
            let kinds =
                BTreeSet::from_iter(results.table("kind_without_source").rows().map(|row| results.text(row[0])));
            kinds.into_iter().for_each(|kind| listener.warned(Warning::KindWithoutSource { kind: kind.to_owned() }));
        }
        if self.depth
            && let lines @ 1.. = results.table("taint_not_followed").len()
        {
            listener.warned(Warning::TaintTooDeep { lines });
        }
        Ok(())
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
