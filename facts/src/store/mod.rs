//! The database folder: entries that are cached by content, and a manifest that says which of them are in use.
//!
//! Every file is checksummed and replaced atomically, so readers take no lock: they see a whole file or none. Writers
//! exclude each other, since one would remove the other's entries as unused.

mod envelope;
mod origin;
mod results;

use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashSet;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use envelope::{FORMAT, Unopened};
pub use origin::Origin;
pub use results::Shelf;

/// The name of the folder of entries within a database.
pub const ENTRIES: &str = "hornbeam.entries";
/// The name of the folder of solved relations.
pub const RESULTS: &str = "hornbeam.results";
const MANIFEST: &str = "hornbeam.manifest";
const PROJECT: &str = "hornbeam.project";
const LOCK: &str = "hornbeam.lock";
const ENTRY_SUFFIX: &str = ".entry";
const PARTIAL_PREFIX: &str = ".hornbeam-partial-";

/// Names an entry by everything that its content depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Key(u128);

impl Key {
    pub fn of(inputs: &[&[u8]]) -> Key {
        let mut hasher = Xxh3::new();
        for input in inputs {
            hasher.update(&(input.len() as u64).to_le_bytes());
            hasher.update(input);
        }
        Key(hasher.digest128())
    }

    pub fn bytes(self) -> [u8; 16] {
        self.0.to_le_bytes()
    }

    fn file_name(self) -> String {
        format!("{:032x}{ENTRY_SUFFIX}", self.0)
    }

    fn from_file_name(name: &str) -> Option<Key> {
        let key = Key(u128::from_str_radix(name.strip_suffix(ENTRY_SUFFIX)?, 16).ok()?);
        (key.file_name() == name).then_some(key)
    }
}

#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error("cannot {action} {}: {source}", path.display())]
    Io { action: &'static str, path: PathBuf, source: io::Error },
    #[error("the database {} has format {found}, and this Hornbeam reads only up to {FORMAT}", folder.display())]
    NewerFormat { folder: PathBuf, found: u32 },
}

fn failed(action: &'static str, path: &Path) -> impl FnOnce(io::Error) -> StoreError {
    move |source| StoreError::Io { action, path: path.to_owned(), source }
}

/// What a store holds in the place of a manifest.
#[derive(Debug, PartialEq)]
pub enum Stored<Manifest> {
    Intact(Manifest),
    Absent,
    Damaged,
    /// Written in an older format or for another version of the payloads.
    Outdated,
}

#[derive(Clone, Debug)]
pub struct Store {
    folder: PathBuf,
    version: String,
}

impl Store {
    /// A store of payloads whose layout and meaning `version`, one word, identifies. Nothing is read or created yet.
    pub fn new(folder: impl Into<PathBuf>, version: &str) -> Store {
        Store { folder: folder.into(), version: version.to_owned() }
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    pub fn manifest<Manifest: DeserializeOwned>(&self) -> Result<Stored<Manifest>, StoreError> {
        let path = self.folder.join(MANIFEST);
        let bytes = match fs::read(&path) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                return Ok(Stored::Absent);
            }
            bytes => bytes.map_err(failed("read", &path))?,
        };
        match envelope::open(&bytes, &self.version) {
            Ok(manifest) => Ok(Stored::Intact(manifest)),
            Err(Unopened::Damaged) => Ok(Stored::Damaged),
            Err(Unopened::Outdated) => Ok(Stored::Outdated),
            Err(Unopened::Newer(found)) => Err(StoreError::NewerFormat { folder: self.folder.clone(), found }),
        }
    }

    /// What [`Writer::describe`] wrote. Unlike the manifest, it keeps its form from one version to the next.
    pub fn description(&self) -> Option<Vec<u8>> {
        fs::read(self.folder.join(PROJECT)).ok()
    }

    /// The entry, or nothing if it is missing or damaged.
    pub fn entry<Entry: DeserializeOwned>(&self, key: Key) -> Option<Entry> {
        envelope::open(&fs::read(self.entry_path(key)).ok()?, &self.version).ok()
    }

    /// Adds or repairs an entry. This needs no lock, since a key has only one right content.
    pub fn put<Entry: Serialize>(&self, key: Key, entry: &Entry) -> Result<(), StoreError> {
        self.replace(&self.entry_path(key), entry)
    }

    /// Creates the folder if need be and becomes its only writer. `on_wait` is called if another one must finish first.
    /// What a database that was made elsewhere has cached is dropped, unless the caller `trusts_copy`.
    pub fn lock(&self, trusts_copy: bool, on_wait: impl FnOnce()) -> Result<Writer<'_>, StoreError> {
        // Before anything is created, so that a newer database is left as it was.
        self.manifest::<()>()?;
        fs::create_dir_all(&self.folder).map_err(failed("create the database folder", &self.folder))?;
        let path = self.folder.join(LOCK);
        // Windows neither locks nor truncates a file that is open only for appending.
        let lock = File::options().create(true).truncate(false).read(true).write(true).open(&path);
        let lock = lock.map_err(failed("write", &path))?;
        match lock.try_lock() {
            Ok(()) => Ok(()),
            Err(TryLockError::WouldBlock) => {
                on_wait();
                lock.lock()
            }
            Err(TryLockError::Error(error)) => Err(error),
        }
        .map_err(failed("lock", &path))?;
        self.adopt(&lock, trusts_copy)?;
        let entries = self.folder.join(ENTRIES);
        fs::create_dir_all(&entries).map_err(failed("create", &entries))?;
        self.ignore_in_git()?;
        let names = file_names(&entries)?;
        let present = names.iter().filter_map(|name| Key::from_file_name(name)).collect();
        let abandoned = names.into_iter().filter(|name| name.starts_with(PARTIAL_PREFIX)).collect();
        Ok(Writer { store: self, present, abandoned, _lock: lock })
    }

    /// A folder that holds anything else is left visible, or git would lose sight of the user's own files.
    fn ignore_in_git(&self) -> Result<(), StoreError> {
        if file_names(&self.folder)?
            .iter()
            .all(|name| [ENTRIES, RESULTS, MANIFEST, PROJECT, LOCK].contains(&name.as_str()))
        {
            let path = self.folder.join(".gitignore");
            self.write(&path, &[b"*\n"]).map_err(failed("write", &path))?;
        }
        Ok(())
    }

    fn entry_path(&self, key: Key) -> PathBuf {
        self.folder.join(ENTRIES).join(key.file_name())
    }

    fn replace(&self, path: &Path, payload: &impl Serialize) -> Result<(), StoreError> {
        let sealed = envelope::seal(payload, &self.version).map_err(io::Error::other);
        sealed.and_then(|bytes| self.write(path, &[&bytes])).map_err(failed("write", path))
    }

    /// Nothing is synced to the disk: a file that a power cut tears fails its checksum and is rebuilt.
    fn write(&self, path: &Path, parts: &[&[u8]]) -> io::Result<()> {
        // Created as any other file is, since the default would be readable by its owner alone.
        let mut partial = tempfile::Builder::new()
            .prefix(PARTIAL_PREFIX)
            .make_in(self.folder.join(ENTRIES), |path| File::create_new(path))?;
        parts.iter().try_for_each(|part| partial.write_all(part))?;
        partial.persist(path)?;
        Ok(())
    }
}

fn file_names(folder: &Path) -> Result<Vec<String>, StoreError> {
    let list = || fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect();
    let names: io::Result<_> = list();
    names.map_err(failed("list", folder))
}

/// The right to replace the manifest, held until it is dropped.
#[derive(Debug)]
pub struct Writer<'store> {
    store: &'store Store,
    present: FxHashSet<Key>,
    /// Files that an interrupted writer left half written.
    abandoned: Vec<String>,
    _lock: File,
}

impl Writer<'_> {
    /// Whether the entry existed when the lock was taken. It is not read, so it may yet prove damaged.
    pub fn had(&self, key: Key) -> bool {
        self.present.contains(&key)
    }

    pub fn describe(&self, description: &[u8]) -> Result<(), StoreError> {
        let path = self.store.folder.join(PROJECT);
        if self.store.description().as_deref() == Some(description) {
            return Ok(());
        }
        self.store.write(&path, &[description]).map_err(failed("write", &path))
    }

    /// Replaces the manifest, then removes the entries that are not in `used`.
    pub fn commit(self, manifest: &impl Serialize, used: impl IntoIterator<Item = Key>) -> Result<(), StoreError> {
        self.store.replace(&self.store.folder.join(MANIFEST), manifest)?;
        let used: FxHashSet<Key> = used.into_iter().collect();
        let unused = self.present.difference(&used).map(|key| key.file_name());
        for name in unused.chain(self.abandoned.iter().cloned()) {
            let path = self.store.folder.join(ENTRIES).join(name);
            match fs::remove_file(&path) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                removed => removed.map_err(failed("remove", &path))?,
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc;

    use super::*;

    #[test]
    fn a_commit_removes_unused_entries_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path(), "1");
        let (kept, unused) = (Key::of(&[b"a", b"b"]), Key::of(&[b"ab", b""]));
        let writer = store.lock(true, || {}).unwrap();
        store.put(kept, &"kept").unwrap();
        store.put(unused, &"unused").unwrap();
        writer.commit(&1, [kept, unused]).unwrap();
        let entries = folder.path().join(ENTRIES);
        fs::write(entries.join("cafe.entry"), "the user's").unwrap();
        fs::write(entries.join(format!("{PARTIAL_PREFIX}x")), "half").unwrap();

        store.lock(true, || {}).unwrap().commit(&2, [kept]).unwrap();

        let mut names = file_names(&entries).unwrap();
        names.sort_by_key(String::len);
        assert_eq!(names, ["cafe.entry".to_owned(), kept.file_name()]);
        assert_eq!(store.entry::<String>(kept).as_deref(), Some("kept"));
        assert_eq!(store.manifest().unwrap(), Stored::Intact(2));
        assert_eq!(Store::new(folder.path(), "2").manifest::<i32>().unwrap(), Stored::Outdated);
    }

    #[test]
    fn a_copy_is_adopted_once_and_a_database_in_use_is_no_copy() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path(), "1");
        store.lock(true, || {}).unwrap().commit(&1, []).unwrap();
        fs::write(folder.path().join(LOCK), "another machine's signature, which is longer than ours").unwrap();
        assert_eq!(store.origin(), Origin::Copied);

        let writer = store.lock(false, || {}).unwrap();
        assert_eq!((store.origin(), store.manifest::<i32>().unwrap()), (Origin::Own, Stored::Absent));
        writer.commit(&2, []).unwrap();
        drop(store.lock(false, || {}).unwrap());
        assert_eq!((store.origin(), store.manifest().unwrap()), (Origin::Own, Stored::Intact(2)));
    }

    #[test]
    fn a_second_writer_waits_for_the_first() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path(), "1");
        let first = store.lock(true, || panic!("nobody else is writing")).unwrap();
        let (waiting, is_waiting) = mpsc::channel();
        std::thread::scope(|scope| {
            let second = scope.spawn(|| {
                let _writer = store.lock(true, move || waiting.send(()).unwrap()).unwrap();
                store.manifest().unwrap()
            });
            is_waiting.recv().unwrap();
            first.commit(&7, []).unwrap();
            assert_eq!(second.join().unwrap(), Stored::Intact(7));
        });
    }
}
