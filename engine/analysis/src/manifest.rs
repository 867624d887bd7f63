//! What the database records about a project: enough to report on it and to notice changes without reading any entry.

use std::collections::BTreeMap;

use hornbeam_extractor::Language;
use hornbeam_extractor::ir::{FunctionKind, Op, Unit};
use hornbeam_extractor::kit::package::Package;
use hornbeam_facts::store::Key;
use serde::{Deserialize, Serialize};

use crate::Skip;
use crate::sources::properties::Property;
use crate::sources::{Marks, Root, Selection, Stamp};

/// Raise this when the manifest's layout, the decoding of source or its marks change.
const LAYOUT: u32 = 9;

/// The version of all that is stored.
pub fn version() -> String {
    format!("{LAYOUT}-{}", hornbeam_extractor::VERSION)
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub root: Root,
    pub selection: Selection,
    /// When the files were listed, in nanoseconds since 1970.
    pub scanned_at: i128,
    /// Sorted by path.
    pub files: Vec<FileRecord>,
    /// Sorted by path.
    pub properties: Vec<PropertyFile>,
    /// Sorted by path.
    pub skips: Vec<Skip>,
    /// The content of the skipped files that a frontend failed on.
    pub failed: BTreeMap<String, Key>,
    /// The files with code that no frontend reads, sorted.
    pub foreign: Vec<String>,
    /// Sorted by path.
    pub packages: Vec<PackageRecord>,
}

impl Manifest {
    pub fn file(&self, path: &str) -> Option<&FileRecord> {
        self.files.binary_search_by(|file| file.path.as_str().cmp(path)).ok().map(|index| &self.files[index])
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileRecord {
    pub path: String,
    pub language: Language,
    pub stamp: Stamp,
    /// The stamp that it would have in a commit, if it is in a git repository.
    pub blob: Option<Stamp>,
    /// The hash of the file's content and language and the extractor's version.
    pub key: Key,
    pub counts: Counts,
    pub marks: Marks,
}

/// A `.properties` file. These are few and small, so they are kept whole.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PropertyFile {
    pub path: String,
    /// The hash of the file's content.
    pub key: Key,
    pub properties: Vec<Property>,
    /// The lines of the entries that could not be read.
    pub malformed: Vec<u32>,
}

/// A package's manifest, or a lock file.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackageRecord {
    pub path: String,
    /// The hash of the file's content.
    pub key: Key,
    /// Or why it cannot be read or does not parse.
    pub package: Result<Package, String>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    pub lines: usize,
    pub functions: usize,
    pub calls: usize,
    pub syntax_errors: Vec<u32>,
    pub swallowed: Vec<u32>,
    pub unsupported: BTreeMap<String, usize>,
}

impl Counts {
    /// Counts what the source shows. Lowering copies some code, such as `finally` blocks, so equal places count once.
    pub fn of(unit: &Unit) -> Counts {
        let (mut functions, mut calls, mut unsupported) = (Vec::new(), Vec::new(), Vec::new());
        for function in &unit.functions {
            if !function.body.is_empty() && !function.modifiers.is_synthetic && function.kind != FunctionKind::Module {
                functions.push(function.span);
            }
            for instruction in &function.body {
                match &instruction.op {
                    Op::Call(call) if !call.is_implicit => calls.push((instruction.span, call.name)),
                    Op::Unsupported { kind, .. } => unsupported.push((instruction.span, *kind)),
                    _ => {}
                }
            }
        }
        let mut counts = Counts {
            lines: unit.lines as usize,
            functions: distinct(functions).len(),
            calls: distinct(calls).len(),
            syntax_errors: distinct(unit.syntax_errors.clone()),
            swallowed: unit.swallowed.clone(),
            unsupported: BTreeMap::new(),
        };
        for (_, kind) in distinct(unsupported) {
            *counts.unsupported.entry(kind.to_string()).or_default() += 1;
        }
        counts
    }
}

fn distinct<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort_unstable();
    items.dedup();
    items
}
