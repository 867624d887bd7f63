//! Solved relations, kept for one state of the project at a time.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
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

    /// Removes the results of all but the `most` states that were used last.
    pub fn keep_latest_states(&self, most: usize) {
        let mut states: BTreeMap<String, (Option<SystemTime>, Vec<PathBuf>)> = BTreeMap::new();
        for (state, path) in self.result_files() {
            let (used, paths) = states.entry(state).or_default();
            *used = last_use(&path).max(*used);
            paths.push(path);
        }
        let mut states = Vec::from_iter(states.into_values());
        states.sort_by_key(|(used, _)| Reverse(*used));
        remove(states.into_iter().skip(most).flat_map(|(_, paths)| paths));
    }

    /// Each result's file, after the key of its state.
    pub(super) fn result_files(&self) -> Vec<(String, PathBuf)> {
        let (folder, is_key) =
            (self.folder.join(RESULTS), |text: &str| text.len() == 32 && text.bytes().all(|it| it.is_ascii_hexdigit()));
        let file = |name: String| {
            let (state, key) = name.strip_suffix(RESULT_SUFFIX)?.split_once('-')?;
            (is_key(state) && is_key(key)).then(|| (state.to_owned(), folder.join(&name)))
        };
        file_names(&folder).unwrap_or_default().into_iter().filter_map(file).collect()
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
        let own_state = format!("{:032x}", self.state.0);
        let (mut own, others): (Vec<_>, Vec<_>) =
            self.store.result_files().into_iter().partition(|(state, _)| *state == own_state);
        if own.len() > most {
            own.sort_by_cached_key(|(_, path)| Reverse(last_use(path)));
        }
        remove(own.into_iter().skip(most).chain(others).map(|(_, path)| path));
    }

    fn folder(&self) -> PathBuf {
        self.store.folder.join(RESULTS)
    }

    fn path(&self, key: Key) -> PathBuf {
        self.folder().join(format!("{:032x}-{:032x}{RESULT_SUFFIX}", self.state.0, key.0))
    }
}

fn last_use(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).and_then(|file| file.modified()).ok()
}

/// Another process may have been quicker, and a file that stays does no harm.
fn remove(paths: impl Iterator<Item = PathBuf>) {
    paths.for_each(|path| drop(fs::remove_file(path)));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tidying_keeps_the_latest_used_results_of_one_state_and_the_users_files() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path(), "1");
        drop(store.lock(true, || {}).unwrap());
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
