//! Hornbeam as a library: a project in; relations, findings and traces out.

mod database;
mod error;
mod events;
mod frontend;
mod manifest;
mod project;
mod scan;
mod sources;
mod suggest;

pub use database::{Database, Extraction};
pub use error::Error;
pub use events::{Listener, Silent, Warning};
pub use frontend::LoweredFile;
pub use project::{Changes, Project, Statistics};
pub use sources::{Selection, Skip, SkipReason};
