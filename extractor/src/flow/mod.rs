//! What a compiler front end works out within a function: the CFG, dominators, SSA form, captures and the order of
//! uses.

mod captures;
mod cfg;
mod dominance;
mod recent_fields;
mod ssa;
mod use_order;
mod values;

pub(crate) use captures::Sharing;
pub use cfg::Cfg;
pub(crate) use use_order::order_uses;
pub(crate) use values::{FunctionFlow, Layout, Read};

/// A node of one function: an instruction by its index, then the nodes of [`Layout`].
pub(crate) type Node = u32;
