//! Whether to believe a database. A forged cache could hide findings, and links in it could redirect writes.
//!
//! Only `.hornbeam` is doubted, since a stranger's code can bring no other folder that would be used unasked.

use std::fs;
use std::path::{Path, PathBuf};

use hornbeam_facts::store::{Origin, Store};

use crate::sources::git::Repository;
use crate::{Database, Error, Listener, Warning, manifest};

const USUAL_NAME: &str = ".hornbeam";

pub fn usable_store(folder: PathBuf, listener: &dyn Listener) -> Result<Store, Error> {
    let store = Store::new(&folder, &manifest::version());
    let Some(found) = fs::symlink_metadata(&folder).ok().filter(|_| folder.ends_with(USUAL_NAME)) else {
        return Ok(store);
    };
    if found.is_symlink() {
        return Err(Error::LinkedDatabase { folder });
    }
    if !found.is_dir() || store.origin() != Origin::Irregular && !is_committed(&folder) {
        return Ok(store);
    }
    let used = store.private_folder().map_err(|source| Error::Io { action: "read", path: folder.clone(), source })?;
    listener.warned(Warning::DatabaseSetAside { folder, used: used.clone() });
    Ok(Store::new(used, &manifest::version()))
}

/// In a repository, what is not committed was put there by the user or by CI. An archive may hold anything.
pub fn trusts_copy(folder: &Path) -> bool {
    folder != Path::new(USUAL_NAME) || git_folder(folder).is_some()
}

fn git_folder(folder: &Path) -> Option<PathBuf> {
    folder.canonicalize().ok()?.ancestors().skip(1).map(|above| above.join(".git")).find(|git| git.exists())
}

fn is_committed(folder: &Path) -> bool {
    let Some(git) = git_folder(folder) else { return false };
    // This spares most runs the start of git. Other versions of the index abbreviate paths or keep them elsewhere.
    let index = Some(git.join("index")).filter(|index| index.is_file()).and_then(|index| fs::read(index).ok());
    let mentions = regex::bytes::Regex::new(r"(?-u)(?i:hornbeam)|link\x00").expect("the pattern is valid");
    if index.is_some_and(|index| matches!(index.get(7), Some(2 | 3)) && !mentions.is_match(&index)) {
        return false;
    }
    let tracks = |holder: &Path| Some(Repository::around(holder).ok()?.tracks_below(holder, USUAL_NAME));
    folder.canonicalize().ok().and_then(|folder| tracks(folder.parent()?)).unwrap_or(false)
}

impl Database {
    pub(crate) fn announce_copy(&self, is_used: bool) {
        if self.folder().ends_with(USUAL_NAME) && self.store.origin() == Origin::Copied {
            self.listener.warned(Warning::DatabaseCopied { folder: self.folder().to_owned(), is_used });
        }
    }
}
