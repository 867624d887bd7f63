//! The registry. Nothing else outside a language's folder may name it.

mod java;
mod javascript;
mod lua;
mod python;

use crate::kit::Language;

/// The languages of each folder whose cargo feature is on.
pub const REGISTRY: &[&[Language]] = &[
    #[cfg(feature = "java")]
    java::LANGUAGES,
    #[cfg(feature = "javascript")]
    javascript::LANGUAGES,
    #[cfg(feature = "lua")]
    lua::LANGUAGES,
    #[cfg(feature = "python")]
    python::LANGUAGES,
];
