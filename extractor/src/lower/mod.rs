//! Lowering that all frontends share: emitting instructions, structured control flow, `finally` and syntax trees.

mod builder;
pub(crate) mod conflicts;
mod control;
mod depth;
mod swallowed;
mod syntax;

pub use builder::Builder;
pub use control::{Finally, Jump, ShortCircuit, Targets};
pub use depth::Depth;
pub use syntax::{MAX_DEPTH, Syntax};
