//! Library models: what is known about code that is not there. `docs/models.md` describes their language.

mod declare;
mod effect;
mod emit;
mod error;
mod language;
mod lexer;
mod lists;
mod mark;
mod name;
mod parser;
mod program;
mod scope;
mod security;
mod selector;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use hornbeam_facts::library::{Library, OutsideType};

pub use error::ModelError;
use language::{Language, languages};
use lists::Lists;
use program::Body;
use security::Security;
use selector::Range;

/// The name and text of each file in the `models` folder of a language.
const BUILT_IN: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/models.rs"));

/// A set of valid models. The default is empty.
#[derive(Clone, Debug, Default)]
pub struct Models {
    types: BTreeMap<String, OutsideType>,
    merged_types: BTreeSet<String>,
    headings: BTreeSet<(&'static str, String)>,
    /// By their identifier.
    models: BTreeMap<String, Model>,
    security: Security,
    lists: Lists,
    /// The file and line of each model in a user's file.
    supplied: BTreeSet<String>,
}

/// All that is said about one API at one arity, or about one method name on any receiver.
#[derive(Clone, Debug)]
struct Model {
    language: Language,
    arity: Range,
    apis: BTreeSet<String>,
    method: Option<String>,
    bodies: Vec<Arc<Body>>,
    /// The file and line of each declaration.
    origins: Vec<Arc<str>>,
}

impl Models {
    /// The models that are embedded in the binary.
    pub fn built_in() -> Self {
        Self::built_in_for(|_| true)
    }

    /// The embedded models of the languages that are `wanted`, by the name of their folder.
    pub fn built_in_for(wanted: impl Fn(&str) -> bool) -> Self {
        let is_wanted = |folder: &str| wanted(folder) && languages().any(|language| language.family.name == folder);
        let files = BUILT_IN.iter().copied().filter(|(name, _)| name.split('/').nth(1).is_some_and(is_wanted));
        let mut models = Self::default();
        if let Err(error) = models.add_files(&Vec::from_iter(files)) {
            panic!("a built-in model is invalid: {error}");
        }
        models.supplied.clear();
        models
    }

    /// Adds `files`, by name and text, which may use each other's types. After an error nothing has been added.
    pub fn add(&mut self, files: &[(&str, &str)]) -> Result<(), ModelError> {
        if !files.is_empty() {
            let mut extended = self.clone();
            extended.add_files(files)?;
            *self = extended;
        }
        Ok(())
    }

    /// The declared types, in the order of their names, and the headings of languages without types.
    pub fn library(&self) -> Library {
        Library { types: self.types.values().cloned().collect(), headings: self.headings.clone() }
    }
}
