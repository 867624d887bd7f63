//! Emits instructions: places, scopes, structured control flow and `finally`.

mod builder;
mod control;
mod finally;
mod places;
mod scopes;

pub use builder::{Builder, TOP_LEVEL};
pub use control::{Jump, ShortCircuit, Targets};
pub use finally::{Finally, Resource};
pub use places::{Key, Place};
pub use scopes::{ScopeId, Scopes};
