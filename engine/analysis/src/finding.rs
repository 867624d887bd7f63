//! What checks report.

use std::fmt;

use hornbeam_extractor::ir::Span;

use crate::Commit;
use crate::check::Anchor;

/// A line of a file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// Relative to the project's root, with `/`.
    pub file: String,
    /// Counted from 1.
    pub line: u32,
}

impl fmt::Display for Place {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
        #[allow(missing_docs, reason = "the names say it all")]
        pub enum $name { $($variant,)* }

        impl $name {
            /// The name of each, in order.
            pub const NAMES: &[&str] = &[$($text,)*];

            /// The one that displays as `name`.
            pub fn named(name: &str) -> Option<$name> {
                match name {
                    $($text => Some($name::$variant),)*
                    _ => None,
                }
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
                out.pad($name::NAMES[*self as usize])
            }
        }
    };
}

named! {
    /// How much a finding matters. It displays in lower case.
    Severity { Low = "low", Medium = "medium", High = "high", Critical = "critical", }
}

named! {
    /// How sure the analysis is of a finding: only an over-approximation reaches it, a path was found, or it has a
    /// witness. It displays in lower case.
    Confidence { Possible = "possible", Likely = "likely", Confirmed = "confirmed", }
}

named! {
    /// What a file is to the project, as in the relation `file_role`. It displays in lower case.
    #[derive(serde::Serialize, serde::Deserialize)]
    Role { Main = "main", Test = "test", Vendored = "vendored", Generated = "generated", }
}

impl Role {
    /// The role called `name`, or every role if that is `all`.
    pub fn selected_by(name: &str) -> Option<Vec<Role>> {
        let names = if name == "all" { Role::NAMES } else { &[name] };
        names.iter().map(|name| Role::named(name)).collect()
    }
}

/// A check, as its rules describe it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Rule {
    /// Such as `sql-injection`.
    pub id: String,
    /// One line. For a rule without a description it is the identifier.
    pub title: String,
    /// That of each of its findings.
    pub severity: Severity,
    /// The number of the weakness in the Common Weakness Enumeration.
    pub cwe: Option<u32>,
    /// Why a finding matters. It may be empty.
    pub explanation: String,
    /// What to do about one. It may be empty.
    pub fix: String,
    /// Such as `security`, sorted.
    pub groups: Vec<String>,
}

/// One step on the way from a source to a sink, or of a rule's own explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Where it happens.
    pub place: Place,
    /// What happens there.
    pub note: String,
}

/// Something that a check reports.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// The check's identifier.
    pub rule: String,
    /// The number of the weakness in the Common Weakness Enumeration.
    pub cwe: Option<u32>,
    /// How much it matters.
    pub severity: Severity,
    /// How sure the analysis is of it. This is no part of its identity.
    pub confidence: Confidence,
    /// One sentence for the user.
    pub message: String,
    /// Where it starts. For a call or a function, that is the line of the name.
    pub place: Place,
    /// The character at which it starts, counted from 1.
    pub column: u32,
    /// The line on which it ends.
    pub end_line: u32,
    /// The character after its last one.
    pub end_column: u32,
    /// The role of its file.
    pub role: Role,
    /// Identifies the finding across edits that move or reformat its code.
    pub fingerprint: String,
    /// The routes, such as `GET /orders`, whose handlers hold it or one of its sources, or call a function that holds
    /// both. They are sorted.
    pub routes: Vec<String>,
    /// Every source that reaches the sink, sorted. It is empty unless the finding is a flow.
    pub sources: Vec<Place>,
    /// Those of `sources` that a baseline or the base of a comparison lacks, if it has some of the others.
    pub new_sources: Vec<Place>,
    /// The shortest way from one of the sources to the sink, or the steps that the rule gives.
    pub trace: Vec<Step>,
    /// In a comparison, a changed line on the way to it, if its own lines have not changed.
    pub changed_step: Option<Place>,
    /// The commit that introduced it, if a comparison was asked for that and it is committed.
    pub commit: Option<Commit>,
    /// All of its code, which may start before `place`.
    pub(crate) extent: Span,
    pub(crate) anchor: Anchor,
    /// A line may hold several sources.
    pub(crate) source_anchors: Vec<(Place, Anchor)>,
    pub(crate) flows: Vec<Flow>,
}

/// One source and one sink of a finding. These stay the same when lines are split or joined, which findings do not.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Flow {
    pub from: Place,
    pub source: Anchor,
    pub sink: Anchor,
}
