//! Solved relations, kept for one state of the project at a time.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{Key, RESULTS, Store, envelope, file_names};

const RESULT_SUFFIX: &str = ".result";

/// The results that belong to one state of the project. Each is a head and a run of numbers, which are stored as they
/// are since there may be millions.
#[derive(Clone, Copy, Debug)]
pub struct Shelf<'store> {
    store: &'store Store,
    state: Key,
}

impl Store {
    pub fn shelf(&self, state: Key) -> Shelf<'_> {
        Shelf { store: self, state }
    }
}

impl Shelf<'_> {
    /// Whether the result exists. It is not read, so it may yet prove damaged.
    pub fn has(&self, key: Key) -> bool {
        self.path(key).is_file()
    }

    /// The result, or nothing if it is missing or damaged.
    pub fn get<Head: DeserializeOwned>(&self, key: Key) -> Option<(Head, Vec<u32>)> {
        let bytes = fs::read(self.path(key)).ok()?;
        let (head, rest) = postcard::take_from_bytes(envelope::body(&bytes, &self.store.version).ok()?).ok()?;
        // This marks it as in use. A database that cannot be written drops nothing either.
        File::open(self.path(key)).and_then(|file| file.set_modified(SystemTime::now())).ok();
        let (numbers, []) = rest.as_chunks() else { return None };
        Some((head, numbers.iter().copied().map(u32::from_le_bytes).collect()))
    }

    /// Adds or repairs a result. This needs no lock, since it is replaced whole.
    pub fn put(&self, key: Key, head: &impl Serialize, numbers: &[u32]) -> io::Result<()> {
        let mut body = postcard::to_stdvec(head).map_err(io::Error::other)?;
        let start = body.len();
        body.resize(start + 4 * numbers.len(), 0);
        for (place, number) in body[start..].as_chunks_mut().0.iter_mut().zip(numbers) {
            *place = number.to_le_bytes();
        }
        match fs::create_dir(self.folder()) {
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => Err(error),
            _ => self.store.write(&self.path(key), &[envelope::header(&body, &self.store.version).as_bytes(), &body]),
        }
    }

    /// Removes the results of other states, and all but the `most` of this one that were used last.
    pub fn tidy(&self, most: usize) {
        let (folder, prefix) = (self.folder(), format!("{:032x}-", self.state.0));
        let names = file_names(&folder).unwrap_or_default().into_iter().filter(|name| is_result(name));
        let (mut own, mut unwanted): (Vec<_>, Vec<_>) = names.partition(|name| name.starts_with(&prefix));
        if own.len() > most {
            own.sort_by_cached_key(|name| fs::metadata(folder.join(name)).and_then(|file| file.modified()).ok());
            unwanted.extend(own.drain(..own.len() - most));
        }
        for name in unwanted {
            // Another process may have been quicker, and one that stays does no harm.
            fs::remove_file(folder.join(name)).ok();
        }
    }

    fn folder(&self) -> PathBuf {
        self.store.folder.join(RESULTS)
    }

    fn path(&self, key: Key) -> PathBuf {
        self.folder().join(format!("{:032x}-{:032x}{RESULT_SUFFIX}", self.state.0, key.0))
    }
}

fn is_result(name: &str) -> bool {
    let keys = name.strip_suffix(RESULT_SUFFIX).and_then(|keys| keys.split_once('-'));
    let is_key = |text: &str| text.len() == 32 && text.bytes().all(|digit| digit.is_ascii_hexdigit());
    keys.is_some_and(|(state, key)| is_key(state) && is_key(key))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidying_keeps_the_latest_used_results_of_one_state_and_the_users_files() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path(), "1");
        drop(store.lock(|| {}).unwrap());
        let [old, new, used, unused] = [b"a", b"b", b"c", b"d"].map(|name| Key::of(&[name]));
        let (old, new) = (store.shelf(old), store.shelf(new));
        for (shelf, key) in [(old, used), (new, used), (new, unused)] {
            shelf.put(key, &"head", &[1, u32::MAX]).unwrap();
            File::open(shelf.path(key)).unwrap().set_modified(SystemTime::UNIX_EPOCH).unwrap();
        }
        fs::write(new.folder().join("my-own.result"), "").unwrap();
        assert_eq!(new.get(used), Some(("head".to_owned(), vec![1, u32::MAX])));

        new.tidy(1);

        assert_eq!([old.has(used), new.has(used), new.has(unused)], [false, true, false]);
        assert!(new.folder().join("my-own.result").exists());
    }
}
