//! Waits until files may have changed. An event is only a hint: what did change is decided by content.

use std::collections::{BTreeMap, VecDeque};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::{Duration, Instant, SystemTime};

use hornbeam_analysis::Project;

use super::folders::Layout;
use super::socket::Request;
use super::watcher::Watcher;
use crate::console::Console;

/// Events this close together are one edit, such as a save by rename.
const QUIET: Duration = Duration::from_millis(15);
/// After this many events a tool is at work, as in a branch switch, and it may pause for longer.
const BURST: usize = 16;
const QUIET_AFTER_BURST: Duration = Duration::from_millis(150);
/// A file that is written without pause must not hold up the results for ever.
const LONGEST_WAIT: Duration = Duration::from_secs(2);
pub const TICK: Duration = Duration::from_millis(250);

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
    watcher: Option<Watcher>,
}

impl Events {
    /// For the folder or file `root`, but for the folder `database`. No write is reported before [`Events::follow`].
    pub fn new(root: &Path, database: &Path, console: &Console) -> Events {
        let (sender, receiver) = channel();
        let writes = sender.clone();
        let watcher = Watcher::new(root, database, move || drop(writes.send(Event::Written(Instant::now()))));
        let watcher = watcher.inspect_err(|error| warn_of_polling(error, console)).ok();
        Events { receiver, sender, postponed: VecDeque::new(), watcher }
    }

    /// Watches the folders that `project` has now. A new one may have been written before that.
    pub fn follow(&mut self, project: &Project, console: &Console) {
        match self.watcher.as_mut().map(|watcher| watcher.follow(Layout::of(project))) {
            Some(Ok(true)) => self.postponed.push_back(Event::Written(Instant::now())),
            Some(Err(error)) => {
                warn_of_polling(&error, console);
                self.watcher = None;
            }
            Some(Ok(false)) | None => {}
        }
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

    /// Whether [`Events::next`] has something at once.
    pub fn is_waiting(&mut self) -> bool {
        if self.postponed.is_empty() {
            self.postponed.extend(self.receiver.try_recv());
        }
        !self.postponed.is_empty()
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

fn warn_of_polling(error: &notify::Error, console: &Console) {
    console.warn(&format!("cannot be told of edits ({error}), so the files are compared at intervals"));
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
