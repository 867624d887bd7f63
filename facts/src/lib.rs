//! Internal to Hornbeam: the fact schema, its tables and the store.

pub mod export;
pub mod library;
pub mod store;
mod tables;

pub use tables::{Entity, Facts, Text};

/// The declarations of all base facts, in the rule language.
pub const SCHEMA: &str = include_str!("../schema.dl");
