//! A live project takes edits, and its snapshots stay as they were or are cancelled.

use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use hornbeam_analysis::{Database, Error, Finding, Listener, LiveProject, Selection, Snapshot};
use tempfile::TempDir;

use crate::project::question;

const FLOW: &str = "const data = source();\nsink(data);\n";
const CLEAN: &str = "const data = source();\nsink('fixed');\n";

/// Cancels a snapshot once its rules have started.
#[derive(Default)]
struct Canceller(Mutex<Option<Snapshot>>);

impl Listener for Canceller {
    fn working_on(&self, _relation: &str) {
        self.0.lock().unwrap().take().inspect(|snapshot| snapshot.cancel());
    }
}

fn live(text: &str) -> (TempDir, LiveProject, Arc<Canceller>) {
    let (folder, canceller) = (TempDir::new().unwrap(), Arc::new(Canceller::default()));
    fs::create_dir(folder.path().join("app")).unwrap();
    fs::write(folder.path().join("app/a.js"), text).unwrap();
    let database = Database::new(folder.path().join("db"), None, canceller.clone()).unwrap();
    let live = LiveProject::new(database, folder.path().join("app"));
    (folder, live, canceller)
}

fn snapshot(live: &mut LiveProject) -> Snapshot {
    live.snapshot(&Selection::default()).unwrap()
}

fn findings(snapshot: &Snapshot) -> Vec<Finding> {
    snapshot.check(&question()).unwrap()
}

fn places(snapshot: &Snapshot) -> Vec<String> {
    findings(snapshot).iter().map(|finding| finding.place.to_string()).collect()
}

#[test]
fn unsaved_text_takes_the_place_of_the_disk_until_it_is_closed() {
    let (folder, mut live, _) = live(CLEAN);
    assert_eq!(places(&snapshot(&mut live)), [""; 0]);
    live.edit(Path::new("a.js"), FLOW).unwrap();
    live.edit(Path::new("new/deep/b.js"), &format!("\n{FLOW}")).unwrap();
    let edited = snapshot(&mut live);
    assert_eq!(places(&edited), ["a.js:2", "new/deep/b.js:3"]);
    assert!(edited.is_current());

    // Other processes go on seeing what is saved.
    assert_eq!(Vec::from_iter(live.database().open().unwrap().files()), ["a.js"]);
    assert_eq!(fs::read_to_string(folder.path().join("app/a.js")).unwrap(), CLEAN);
    live.close(Path::new("a.js"));
    assert_eq!(places(&snapshot(&mut live)), ["new/deep/b.js:3"]);
    for outside in ["../b.js", "/b.js", ""] {
        assert!(matches!(live.edit(Path::new(outside), FLOW), Err(Error::OutsideProject { .. })), "{outside}");
    }
}

#[test]
fn a_snapshot_answers_alike_after_its_files_have_changed() {
    let (folder, mut live, _) = live(FLOW);
    let (first, unasked) = (snapshot(&mut live), snapshot(&mut live));
    let before = findings(&first);
    fs::write(folder.path().join("app/a.js"), CLEAN).unwrap();
    assert_eq!(places(&snapshot(&mut live)), [""; 0]);
    assert_eq!((before.len(), findings(&first), findings(&unasked)), (1, before.clone(), before));
    assert_eq!(first.source("a.js").as_deref(), Some(FLOW));
    assert_eq!((first.is_current(), first.changes().unwrap().edited), (false, vec!["a.js".to_owned()]));
}

#[test]
fn cancelling_stops_one_snapshot_midway_and_leaves_the_next_whole() {
    let (_folder, mut live, canceller) = live(FLOW);
    let cancelled = snapshot(&mut live);
    *canceller.0.lock().unwrap() = Some(cancelled.clone());
    assert!(matches!(cancelled.check(&question()), Err(Error::Cancelled)));
    assert!(matches!(cancelled.summary(&question()), Err(Error::Cancelled)));
    assert_eq!(places(&snapshot(&mut live)), ["a.js:2"]);
}
