//! Tells a database that was made in its place from one that was brought there.
//!
//! The lock file holds its own inode and time of birth, which no archive, checkout or copy can set.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};

use super::{ENTRIES, Key, LOCK, MANIFEST, PROJECT, RESULTS, Store, StoreError, failed, file_names};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// It is empty, or was made here.
    Own,
    Copied,
    /// One of its parts is a link, a pipe or the like, through which a write could go elsewhere.
    Irregular,
}

fn identity(metadata: &Metadata) -> String {
    #[cfg(unix)]
    let inode = std::os::unix::fs::MetadataExt::ino(metadata);
    #[cfg(not(unix))]
    let inode = 0;
    format!("{:032x}", Key::of(&[format!("{inode} {:?}", metadata.created().ok()).as_bytes()]).0)
}

/// It reads through the handle, since on Windows no other may read a file that is locked.
fn is_signed(mut lock: &File) -> io::Result<bool> {
    let mut text = Vec::new();
    lock.read_to_end(&mut text)?;
    Ok(text == identity(&lock.metadata()?).as_bytes())
}

/// A lock that cannot be read because a writer holds it is one that this writer signs.
fn is_own(lock: &Path) -> bool {
    let is_held = |lock: &File| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock));
    File::open(lock).is_ok_and(|lock| is_signed(&lock).unwrap_or_else(|_| is_held(&lock)))
}

impl Store {
    pub fn origin(&self) -> Origin {
        let kind = |name| fs::symlink_metadata(self.folder.join(name)).map(|part| part.file_type()).ok();
        let (files, folders) = ([MANIFEST, PROJECT, LOCK].map(kind), [ENTRIES, RESULTS].map(kind));
        if files.iter().chain(&folders).flatten().any(|kind| !kind.is_file() && !kind.is_dir()) {
            return Origin::Irregular;
        }
        // A writer signs the lock before it makes anything else.
        let is_empty = files[..2].iter().chain(&folders).all(Option::is_none);
        if is_empty || is_own(&self.folder.join(LOCK)) { Origin::Own } else { Origin::Copied }
    }

    /// A folder inside this one, whose name whoever supplied this one cannot have known.
    pub fn private_folder(&self) -> io::Result<PathBuf> {
        Ok(self.folder.join(format!("own-{}", &identity(&fs::metadata(&self.folder)?)[..16])))
    }

    /// Makes the database this machine's own. The caller holds `lock`.
    pub(super) fn adopt(&self, mut lock: &File, keeps_cache: bool) -> Result<(), StoreError> {
        let path = self.folder.join(LOCK);
        if is_signed(lock).map_err(failed("read", &path))? {
            return Ok(());
        }
        if !keeps_cache {
            let entries = file_names(&self.folder.join(ENTRIES)).unwrap_or_default();
            let entries = entries.iter().filter_map(|name| Key::from_file_name(name)).map(|key| self.entry_path(key));
            let manifest = Some(self.folder.join(MANIFEST)).filter(|manifest| manifest.exists());
            for cached in entries.chain(self.result_files().into_iter().map(|(_, path)| path)).chain(manifest) {
                fs::remove_file(&cached).map_err(failed("remove", &cached))?;
            }
        }
        let mut sign = || {
            lock.set_len(0)?;
            lock.rewind()?;
            lock.write_all(identity(&lock.metadata()?).as_bytes())
        };
        sign().map_err(failed("write", &path))
    }
}
