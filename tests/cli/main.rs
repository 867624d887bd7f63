//! Runs the real executable on temporary projects.

mod cache;
mod check;
mod export;
mod facts;
mod query;
mod sandbox;
mod skips;
