//! Internal to Hornbeam: the built-in analyses and library models.

pub mod models;
