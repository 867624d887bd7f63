//! Internal to Hornbeam: the fact schema, its tables and the store.

pub mod export;
pub mod library;
mod parts;
pub mod store;
mod tables;

pub use parts::Parts;
pub use tables::{Entity, Facts, NamedTables, Text};

/// The declarations of all base facts, in the rule language.
pub const SCHEMA: &str = include_str!(concat!(env!("OUT_DIR"), "/schema.dl"));
