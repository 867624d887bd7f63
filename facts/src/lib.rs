//! Internal to Hornbeam: the fact schema, its tables and the store.

pub mod library;

/// The declarations of all base facts, in the rule language.
pub const SCHEMA: &str = include_str!("../schema.dl");
