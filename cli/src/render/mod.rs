//! Turns results into text.

pub mod findings;
pub mod graph;
pub mod rows;
