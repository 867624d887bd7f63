//! Makes findings of taint flows: adds the rule's description, the source lines and a fingerprint.

use std::collections::BTreeMap;
use std::fmt;

use hornbeam_extractor::ir::{Function, FunctionKind, Language, Parent, Unit};
use xxhash_rust::xxh3::xxh3_64;

use crate::trace::{self, Flow};
use crate::{Error, Options, Project, Relation, scan};

/// Improper input validation: all that is known of a flow between names that the user chose.
const CUSTOM_TAINT_CWE: u32 = 20;

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Relative to the project's root, with `/`.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
}

/// How much a finding matters. It displays in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Severity {
    Low,
    Medium,
    High,
    Critical,
}

impl fmt::Display for Severity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Severity::Low => "low",
            Severity::Medium => "medium",
            Severity::High => "high",
            Severity::Critical => "critical",
        })
    }
}

/// One step on the way from a source to a sink.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Where it happens.
    pub place: Place,
    /// What happens there.
    pub note: String,
    /// The text of that line, unless the file has changed since it was extracted.
    pub code: Option<String>,
}

/// Something that a check reports.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The check's identifier.
    pub rule: String,
    /// The number of the weakness in the Common Weakness Enumeration.
    pub cwe: u32,
    /// How much it matters.
    pub severity: Severity,
    /// One sentence for the user.
    pub message: String,
    /// The sink call.
    pub place: Place,
    /// Identifies the finding across edits that move its line or indent it anew.
    pub fingerprint: String,
    /// Every source that reaches the sink, sorted.
    pub sources: Vec<Place>,
    /// The way from one of the sources to the sink.
    pub trace: Vec<Step>,
}

impl Project {
    /// The flows that answer the taint question in `options`, sorted by place.
    pub fn check(&self, options: &Options) -> Result<Vec<Finding>, Error> {
        let relations = trace::RELATIONS.iter().map(|name| Relation::named(name)).collect::<Result<Vec<_>, _>>()?;
        let results = self.solve(&relations, options)?;
        Ok(self.database.phase("trace", None, || {
            let mut flows = trace::flows(&results);
            flows.sort_by(|left, right| (&left.sink, &left.rule).cmp(&(&right.sink, &right.rule)));
            let mut reporter = Reporter { project: self, lines: BTreeMap::new(), unit: None, twins: BTreeMap::new() };
            flows.into_iter().map(|flow| reporter.finding(flow)).collect()
        }))
    }
}

struct Reporter<'project> {
    project: &'project Project,
    lines: BTreeMap<String, Vec<String>>,
    /// The IR of the file that holds the latest sink.
    unit: Option<(String, Option<Unit>)>,
    /// How many findings so far differ in nothing but their line.
    twins: BTreeMap<String, usize>,
}

impl Reporter<'_> {
    fn finding(&mut self, Flow { rule, sink, sources, steps }: Flow) -> Finding {
        let message = match sources.len() {
            1 => "data from a source reaches this sink".to_owned(),
            several => format!("data from {several} sources reaches this sink"),
        };
        Finding {
            fingerprint: self.fingerprint(&rule, &sink),
            trace: steps.into_iter().map(|(place, note)| Step { code: self.code(&place), place, note }).collect(),
            rule,
            cwe: CUSTOM_TAINT_CWE,
            severity: Severity::High,
            message,
            place: sink,
            sources,
        }
    }

    fn code(&mut self, Place { file, line }: &Place) -> Option<String> {
        let manifest = &self.project.manifest;
        let read = || {
            let source = scan::read(&manifest.root, file, Language::of_path(file)?).ok()?;
            (source.key == manifest.file(file)?.key).then(|| source.text.lines().map(str::to_owned).collect())
        };
        let lines = self.lines.entry(file.clone()).or_insert_with(|| read().unwrap_or_default());
        lines.get((*line as usize).checked_sub(1)?).cloned()
    }

    /// Hashes the rule, the file, the enclosing names, the line without its spaces, and an ordinal among twins.
    fn fingerprint(&mut self, rule: &str, sink: &Place) -> String {
        let code: String = self.code(sink).unwrap_or_default().split_whitespace().collect();
        let project = self.project;
        self.unit.take_if(|(file, _)| *file != sink.file);
        let (_, unit) = self.unit.get_or_insert_with(|| {
            (
                sink.file.clone(),
                project.manifest.file(&sink.file).and_then(|file| project.database.store.entry(file.key)),
            )
        });
        let scope = unit.as_ref().map(|unit| enclosing_names(unit, sink.line)).unwrap_or_default();
        let identity = [rule, &sink.file, &scope, &code].join("\n");
        let ordinal = self.twins.entry(identity.clone()).and_modify(|count| *count += 1).or_default();
        format!("{:016x}", xxh3_64(format!("{identity}\n{ordinal}").as_bytes()))
    }
}

/// The names of the functions and classes around `line`, from the inside out.
fn enclosing_names(unit: &Unit, line: u32) -> String {
    let holds = |function: &&Function| {
        let is_written = !function.modifiers.is_synthetic && function.kind != FunctionKind::Initializer;
        is_written && (function.span.line..=function.span.end_line).contains(&line)
    };
    let innermost =
        unit.functions.iter().filter(holds).max_by_key(|function| (function.span.line, function.span.column));
    let scopes =
        std::iter::successors(
            innermost.map(|function| (function.name, function.parent)),
            |&(_, parent)| match parent {
                Parent::File => None,
                Parent::Class(class) => Some((unit.classes[class.index()].name, unit.classes[class.index()].parent)),
                Parent::Function(outer) => {
                    Some((unit.functions[outer.index()].name, unit.functions[outer.index()].parent))
                }
            },
        );
    scopes.filter_map(|(name, _)| Some(name?.as_str())).collect::<Vec<_>>().join(" ")
}
