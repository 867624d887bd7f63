//! Internal to Hornbeam: the tables of the base facts, and the store.

pub mod export;
pub mod library;
mod parts;
pub mod store;
mod tables;

pub use parts::Parts;
pub use tables::{Entity, Facts, NamedTables, Text};
