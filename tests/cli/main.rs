//! Runs the real executable on temporary projects.

mod accepting;
mod cache;
mod check;
mod cluster;
mod configuration;
mod custom_checks;
mod diff;
mod engines;
mod expectations;
mod export;
mod facts;
mod files;
mod query;
mod results_cache;
mod rule_files;
mod sandbox;
mod skips;
mod solve;
mod watch;
mod why;
