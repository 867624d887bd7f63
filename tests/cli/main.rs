//! Runs the real executable on temporary projects.

mod accepting;
mod cache;
mod check;
mod configuration;
mod export;
mod facts;
mod files;
mod query;
mod rule_files;
mod sandbox;
mod skips;
mod solve;
