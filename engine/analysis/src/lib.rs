//! Hornbeam as a library: a project in; relations, findings and traces out.
//!
//! A [`Database`] extracts source into a [`Project`]. A project is asked for a [`Summary`], for [`Finding`]s, or for
//! the [`Results`] of some [`Relation`]s, from which a [`Goal`] selects [`Rows`].
//!
//! ```
//! use hornbeam_analysis::{Database, Goal, Options, Selection, Silent};
//!
//! # let folder = tempfile::tempdir()?;
//! # let root = folder.path();
//! std::fs::write(root.join("app.js"), "function greet() {}\ngreet();\n")?;
//! let database = Database::new(root.join(".hornbeam"), None, std::sync::Arc::new(Silent))?;
//! let project = database.extract(root, &Selection::default())?.project;
//!
//! let goal = Goal::parse("call_graph(file, line, _, _, _, _, _)")?;
//! let results = project.solve(&[goal.relation()], &Options::default())?;
//! let mut csv = Vec::new();
//! results.answers(&goal).write_csv(&mut csv)?;
//! assert_eq!(csv, b"file,line\napp.js,2\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

mod built_in;
mod check;
mod cluster;
mod configuration;
mod context;
mod database;
mod diff;
mod engine;
mod error;
mod events;
mod export;
mod fallback;
mod finding;
mod frontend;
mod inputs;
mod machine;
mod manifest;
mod profile;
mod project;
mod relation;
mod results;
mod rule_file;
mod scan;
mod slice;
mod solve;
mod sources;
mod suggest;
mod summary;
mod trace;
mod unread;
mod watch;
mod why;

pub use hornbeam_dataflow::ClusterError;
pub use hornbeam_facts::export::{Cell, Column, Rows};

pub use built_in::{replace_built_in_rules, write_built_in_rules};
pub use check::{Baseline, IgnoreComment, Report, RuleSelection, Suppression, Triage, Verdict};
pub use cluster::Membership;
pub use configuration::Configuration;
pub use context::ContextPolicy;
pub use database::{Database, Extraction};
pub use diff::{Change, Comparison, Revisions, RowChanges};
pub use engine::Engine;
pub use error::Error;
pub use events::{Listener, Silent, Warning};
pub use export::ExportFormat;
pub use finding::{Confidence, Finding, Place, Role, Rule, Severity, Step};
pub use frontend::{Block, LoweredFile};
pub use project::{Changes, Project, Statistics};
pub use relation::{Goal, Relation};
pub use results::Results;
pub use rule_file::{Answer, Limits, Output, RuleFile};
pub use slice::{Criterion, SliceLine};
pub use solve::{Options, TaintQuestion};
pub use sources::git::Commit;
pub use sources::{Selection, Skip, SkipReason};
pub use summary::{CallStatistics, Summary};
pub use unread::Unread;
pub use why::{Basis, Claim, Derivation, Extent};

/// The languages that this build reads, for a message: "A, B or C".
pub fn languages() -> String {
    hornbeam_extractor::Language::titles()
}
