//! Lowering that all frontends share: emitting instructions, structured control flow, `finally` and syntax trees.

mod builder;
pub(crate) mod conflicts;
mod control;
mod depth;
mod finally;
mod swallowed;
mod syntax;

pub use builder::{Builder, TOP_LEVEL};
pub use control::{Jump, ShortCircuit, Targets};
pub use depth::Depth;
pub use finally::Finally;
pub use syntax::{MAX_DEPTH, Syntax};
