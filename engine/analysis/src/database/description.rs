//! What a database is of, in a form that every later version reads. All else in it can be made again from this.

use std::path::{Path, PathBuf};

use hornbeam_facts::store::Store;
use serde::{Deserialize, Serialize};

use crate::manifest::Manifest;
use crate::{Role, Selection};

/// A new field needs a default, and no field may go.
#[derive(Serialize, Deserialize)]
pub struct Description {
    /// From the folder that holds the database if it lies below that, so that the two can move together.
    root: PathBuf,
    exclude: Vec<String>,
    include: Vec<String>,
    #[serde(default)]
    roles: Vec<(Role, String)>,
}

fn holder(database: &Path) -> Option<PathBuf> {
    Some(database.canonicalize().ok()?.parent()?.to_owned())
}

impl Description {
    pub fn of(manifest: &Manifest, database: &Path) -> Vec<u8> {
        let absolute = manifest.root.path();
        let below = holder(database).and_then(|holder| Some(Path::new(".").join(absolute.strip_prefix(holder).ok()?)));
        let Selection { exclude, include, roles } = manifest.selection.clone();
        let description = Description { root: below.unwrap_or(absolute), exclude, include, roles };
        serde_json::to_vec(&description).expect("a root is valid Unicode")
    }

    /// The absolute root, and the globs.
    pub fn read(store: &Store) -> Option<(PathBuf, Selection)> {
        let Description { root, exclude, include, roles } = serde_json::from_slice(&store.description()?).ok()?;
        Some((holder(store.folder())?.join(root).components().collect(), Selection { exclude, include, roles }))
    }
}
