//! One module for each command.

pub mod facts;
pub mod ir;
