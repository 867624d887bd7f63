//! The files besides the sources that linking reads, on which results therefore depend.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, Mutex};

use hornbeam_extractor::source_tree::SourceTree;
use hornbeam_facts::store::Key;

use crate::lock::locked;
use crate::sources::{Root, decode};
use crate::{Listener, Warning};

/// The content of each file that linking asked for, or nothing if it could not be read.
pub type Reads = BTreeMap<String, Option<Key>>;

pub fn are_alike(reads: &Reads, tree: &dyn SourceTree) -> bool {
    reads.iter().all(|(path, key)| content(&tree.read(path)) == *key)
}

fn content(read: &io::Result<Vec<u8>>) -> Option<Key> {
    read.as_ref().ok().map(|bytes| Key::of(&[bytes]))
}

/// A source tree that notes what is read from it.
pub struct Recorder {
    tree: Root,
    listener: Arc<dyn Listener>,
    reads: Mutex<Reads>,
    passed_over: Mutex<BTreeSet<String>>,
}

impl Recorder {
    pub fn new(tree: Root, listener: Arc<dyn Listener>) -> Arc<Recorder> {
        Arc::new(Recorder { tree, listener, reads: Mutex::default(), passed_over: Mutex::default() })
    }

    pub fn reads(&self) -> Reads {
        locked(&self.reads).clone()
    }
}

impl SourceTree for Recorder {
    fn read(&self, path: &str) -> io::Result<Vec<u8>> {
        let read = self.tree.read(path);
        let key = content(&read);
        locked(&self.reads).insert(path.to_owned(), key);
        // Linking parses UTF-8 only.
        read.map(|bytes| decode(&bytes).map_or(bytes, String::into_bytes))
    }

    fn pass_over(&self, path: &str) {
        if locked(&self.passed_over).insert(path.to_owned()) {
            self.listener.warned(Warning::MalformedJson { file: path.to_owned() });
        }
    }
}
