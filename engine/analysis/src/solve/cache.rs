//! Keeps solved relations in the database, each under a key of everything that its rows depend on.
//!
//! That is the executable, any edited rules, the sources, the models, the other files that linking read, and the rows
//! that were supplied for the inputs that the relation depends on. A failure to read or write costs only time.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, BufRead, BufReader};
use std::sync::{Arc, LazyLock, Mutex};
use std::{env, fs};

use hornbeam_extractor::emit::Entities;
use hornbeam_extractor::source_tree::SourceTree;
use hornbeam_facts::store::{Key, Shelf};
use hornbeam_rules::RuleSet;
use hornbeam_runtime::{Interner, Table};
use xxhash_rust::xxh3::Xxh3;

use super::facts::ModelFiles;
use super::portable::{self, Legend};
use crate::fallback::Concession;
use crate::relation::Dependencies;
use crate::sources::{Root, decode};
use crate::watch::locked;
use crate::{Listener, Project, Relation, Warning};

/// Enough for every public relation under a few sets of models or questions.
const MOST_RESULTS: usize = 512;

/// A hash of the executable's content, which unlike its times is the same wherever one build is installed.
static EXECUTABLE: LazyLock<Option<u128>> = LazyLock::new(|| {
    let mut file = BufReader::with_capacity(1 << 16, env::current_exe().and_then(fs::File::open).ok()?);
    let mut hasher = Xxh3::new();
    while let chunk @ [_, ..] = file.fill_buf().ok()? {
        hasher.update(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Some(hasher.digest128())
});

/// The content of each file that linking asked for, or nothing if it could not be read.
pub type Reads = BTreeMap<String, Option<Key>>;

pub fn are_alike(reads: &Reads, tree: &dyn SourceTree) -> bool {
    reads.iter().all(|(path, key)| content(&tree.read(path)) == *key)
}

pub struct Cache<'project> {
    shelf: Shelf<'project>,
    /// Names the entry with the [`Reads`] and the entities, which depend on the models.
    models: Key,
    /// Stands for the base facts, once it is known which files linking reads.
    facts: Option<Key>,
    supplied: BTreeMap<&'static str, Key>,
}

impl<'project> Cache<'project> {
    /// The cache and the entities that its rows speak of, or nothing if this build cannot be told from another.
    pub fn open(project: &'project Project, models: &ModelFiles) -> Option<(Cache<'project>, Entities)> {
        // The executable holds the rules, the built-in models, and all the code that could change a result.
        let mut state = (*EXECUTABLE)?.to_le_bytes().to_vec();
        for file in &project.manifest.files {
            state.extend(Key::of(&[file.path.as_bytes(), &file.key.bytes()]).bytes());
        }
        let models = Vec::from_iter(models.0.iter().flat_map(|(name, text)| [name.as_bytes(), text.as_bytes()]));
        let shelf = project.database.store.shelf(Key::of(&[&state]));
        let mut cache = Cache { shelf, models: Key::of(&models), facts: None, supplied: BTreeMap::new() };

        let tree = &project.manifest.root;
        let linked = shelf.get::<(Reads, Entities)>(cache.models).map(|(linked, _)| linked);
        let linked = linked.filter(|(reads, _)| are_alike(reads, tree));
        cache.facts = linked.as_ref().map(|(reads, _)| cache.facts_key(reads));
        Some((cache, linked.map(|(_, entities)| entities).unwrap_or_default()))
    }

    /// Learns what linking read. Gives up if one of those files has changed since rows were taken from the cache.
    pub fn linked(mut self, tree: &Recorder, entities: &Entities) -> Option<Self> {
        let reads = tree.reads();
        let facts = self.facts_key(&reads);
        let earlier = self.facts.replace(facts);
        if earlier.is_some_and(|earlier| earlier != facts) {
            return None;
        }
        // Only some runs number the merges of users.
        if earlier.is_none() || entities.has_use_merges() {
            self.shelf.put(self.models, &(reads, entities), &[]).ok()?;
        }
        Some(self)
    }

    /// Learns all the rows that `input` has been given.
    pub fn supplied(&mut self, input: &'static Relation, rows: &Table, interner: &Interner) {
        self.supplied.insert(&input.name, portable::fingerprint(rows, &input.declared.columns, interner));
    }

    pub fn has(&self, relation: &Relation) -> bool {
        self.key(relation).is_some_and(|key| self.shelf.has(key))
    }

    /// The rows, and what was given up to find them.
    pub fn get(&self, relation: &Relation, interner: &Interner) -> Option<(Table, Vec<Concession>)> {
        let ((legend, concessions), codes) = self.shelf.get::<(Legend, _)>(self.key(relation)?)?;
        Some((portable::decode(&legend, codes, &relation.declared.columns, interner)?, concessions))
    }

    pub fn put(&self, relation: &Relation, rows: &Table, concessions: &[Concession], interner: &Interner) {
        let Some(key) = self.key(relation) else { return };
        let needed = Dependencies::of(&[&relation.name]);
        let concessions = Vec::from_iter(concessions.iter().filter(|given_up| needed.contains(&given_up.relation)));
        let (legend, codes) = portable::encode(rows, &relation.declared.columns, interner);
        self.shelf.put(key, &(legend, concessions), &codes).ok();
    }

    pub fn drop_old_results(&self) {
        self.shelf.tidy(MOST_RESULTS);
    }

    fn facts_key(&self, reads: &Reads) -> Key {
        Key::of(&[&self.models.bytes(), format!("{reads:?}").as_bytes()])
    }

    fn key(&self, relation: &Relation) -> Option<Key> {
        let (facts, needed) = (self.facts?, Dependencies::of(&[&relation.name]));
        let supplied = Vec::from_iter(self.supplied.iter().filter(|(input, _)| needed.contains(input)));
        let rules = RuleSet::built_in().digest;
        Some(Key::of(&[&facts.bytes(), relation.name.as_bytes(), format!("{rules:?} {supplied:?}").as_bytes()]))
    }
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
    pub fn new(project: &Project) -> Arc<Recorder> {
        let (tree, listener) = (project.manifest.root.clone(), project.database.listener.clone());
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
