//! Runs the real executable on temporary projects.

mod cache;
mod check;
mod export;
mod facts;
mod query;
mod rule_files;
mod sandbox;
mod skips;
mod solve;
