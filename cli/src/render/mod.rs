//! Turns results into text.

pub mod findings;
pub mod graph;
pub mod row_changes;
pub mod rows;
