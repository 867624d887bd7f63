//! Waits until files may have changed. An event is only a hint: what did change is decided by content.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use super::socket::Request;
use crate::console::Console;

/// Events this close together are one edit, such as a save by rename.
const QUIET: Duration = Duration::from_millis(15);
/// After this many events a tool is at work, as in a branch switch, and it may pause for longer.
const BURST: usize = 16;
const QUIET_AFTER_BURST: Duration = Duration::from_millis(150);
/// A file that is written without pause must not hold up the results for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(250);

pub enum Event {
    /// Something in the project was written, first at this time.
    Written(Instant),
    /// Another process has a command to run.
    Asked(Request),
    /// Nothing happened for a while.
    Tick,
}

pub struct Events {
    receiver: Receiver<Event>,
    pub sender: Sender<Event>,
    /// What came while writes were settling.
    postponed: VecDeque<Event>,
    /// Without one, every tick counts as a write.
    watcher: Option<RecommendedWatcher>,
}

impl Events {
    /// Watches the folder or file `root`, but for the folder `database`.
    pub fn new(root: &Path, database: &Path, console: &Console) -> Events {
        let (sender, receiver) = channel();
        let watcher = watcher(root, database, sender.clone()).inspect_err(|error| {
            console.warn(&format!("cannot be told of edits ({error}), so the files are compared at intervals"));
        });
        Events { receiver, sender, postponed: VecDeque::new(), watcher: watcher.ok() }
    }

    pub fn next(&mut self) -> Event {
        match self.postponed.pop_front().map_or_else(|| self.receiver.recv_timeout(TICK), Ok) {
            Ok(Event::Written(first)) => {
                self.settle();
                Event::Written(first)
            }
            Ok(other) => other,
            Err(_) if self.watcher.is_none() => Event::Written(Instant::now()),
            Err(_) => Event::Tick,
        }
    }

    fn settle(&mut self) {
        let (started, mut count) = (Instant::now(), 1);
        while started.elapsed() < LONGEST_WAIT {
            match self.receiver.recv_timeout(if count < BURST { QUIET } else { QUIET_AFTER_BURST }) {
                Ok(Event::Written(_)) => count += 1,
                Ok(other) => self.postponed.push_back(other),
                Err(_) => return,
            }
        }
    }
}

fn watcher(root: &Path, database: &Path, sender: Sender<Event>) -> notify::Result<RecommendedWatcher> {
    let root = root.canonicalize()?;
    // A save by rename replaces a file, so it is the folder that is watched.
    let (folder, mode) = match root.parent().filter(|_| !root.is_dir()) {
        Some(folder) => (folder.to_owned(), RecursiveMode::NonRecursive),
        None => (root, RecursiveMode::Recursive),
    };
    let database = database.canonicalize().or_else(|_| std::path::absolute(database))?;
    let noise = Vec::from_iter([database, folder.join(".git")].into_iter().filter(|it| !folder.starts_with(it)));
    let forward = move |event: notify::Result<notify::Event>| {
        let is_noise = |path: &PathBuf| noise.iter().any(|folder| path.starts_with(folder));
        // After an error, or an event without a path, anything may have changed.
        let is_harmless = event.is_ok_and(|event| {
            matches!(event.kind, EventKind::Access(_)) || !event.paths.is_empty() && event.paths.iter().all(is_noise)
        });
        if !is_harmless {
            sender.send(Event::Written(Instant::now())).ok();
        }
    };
    let mut watcher = RecommendedWatcher::new(forward, notify::Config::default().with_follow_symlinks(false))?;
    watcher.watch(&folder, mode)?;
    Ok(watcher)
}

/// The size and time of some files, which may lie outside the project or not exist.
#[derive(Default)]
pub struct Stamps(BTreeMap<PathBuf, Option<(u64, SystemTime)>>);

impl Stamps {
    /// Call this before the file is read, so that an edit in between shows as a change.
    pub fn add(&mut self, path: &Path) {
        self.0.entry(path.to_owned()).or_insert_with(|| stamp(path));
    }

    pub fn have_changed(&self) -> bool {
        self.0.iter().any(|(path, known)| stamp(path) != *known)
    }
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
