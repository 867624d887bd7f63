//! Which files a change renames, and what becomes of each line.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use hornbeam_extractor::source_tree::SourceTree;
use rayon::prelude::*;
use rustc_hash::FxHashSet;
use similar::{Algorithm, DiffOp, capture_diff_slices};
use xxhash_rust::xxh3::xxh3_64;

use crate::Place;
use crate::manifest::{FileRecord, Manifest};
use crate::sources::decode;

/// With more pairs of a deleted and an added file than this, only those of one name or one content are compared.
const MOST_PAIRS: usize = 100_000;
/// The share of their words that a deleted and an added file must have in common to count as one.
const RENAME_PERCENT: usize = 50;

pub struct Edits {
    /// The new path of each renamed file, and the reverse.
    renamed_to: BTreeMap<String, String>,
    renamed_from: BTreeMap<String, String>,
    /// For each new or edited file, by its new path: the new number of each line that it keeps, by the old one.
    kept: BTreeMap<String, BTreeMap<u32, u32>>,
    /// Those new numbers alone.
    unchanged: BTreeMap<String, BTreeSet<u32>>,
}

fn text(side: &Manifest, path: &str) -> String {
    side.root.read(path).ok().and_then(|bytes| decode(&bytes)).unwrap_or_default()
}

impl Edits {
    pub fn between(base: &Manifest, head: &Manifest) -> Edits {
        let renamed_to = renames(base, head);
        let renamed_from = BTreeMap::from_iter(renamed_to.iter().map(|(old, new)| (new.clone(), old.clone())));
        let kept = head.files.par_iter().filter_map(|file| {
            let lines = match base.file(renamed_from.get(&file.path).unwrap_or(&file.path)) {
                Some(old) if old.key == file.key => return None,
                Some(old) => kept_lines(&text(base, &old.path), &text(head, &file.path)),
                None => BTreeMap::new(),
            };
            Some((file.path.clone(), lines))
        });
        let kept: BTreeMap<String, BTreeMap<u32, u32>> = kept.collect();
        let unchanged = kept.iter().map(|(path, lines)| (path.clone(), lines.values().copied().collect())).collect();
        Edits { renamed_to, renamed_from, kept, unchanged }
    }

    pub fn new_path<'a>(&'a self, old: &'a str) -> &'a str {
        self.renamed_to.get(old).map_or(old, String::as_str)
    }

    pub fn old_path<'a>(&'a self, new: &'a str) -> &'a str {
        self.renamed_from.get(new).map_or(new, String::as_str)
    }

    /// The number that a line of the base has in the head, unless the change has edited or removed it.
    pub fn new_line(&self, old_path: &str, line: u32) -> Option<u32> {
        self.kept.get(self.new_path(old_path)).map_or(Some(line), |lines| lines.get(&line).copied())
    }

    /// Whether the change has added or edited this line of the head.
    pub fn has_changed(&self, place: &Place) -> bool {
        self.unchanged.get(&place.file).is_some_and(|lines| !lines.contains(&place.line))
    }
}

fn kept_lines(old: &str, new: &str) -> BTreeMap<u32, u32> {
    let [old, new] = [old, new].map(|text| Vec::from_iter(text.lines().map(|line| xxh3_64(line.trim().as_bytes()))));
    let mut kept = BTreeMap::new();
    for operation in capture_diff_slices(Algorithm::Patience, &old, &new) {
        if let DiffOp::Equal { old_index, new_index, len } = operation {
            kept.extend((1..=len).map(|offset| ((old_index + offset) as u32, (new_index + offset) as u32)));
        }
    }
    kept
}

/// Pairs deleted files with added ones, the most alike first. Words are compared, since a formatter keeps those.
fn renames(base: &Manifest, head: &Manifest) -> BTreeMap<String, String> {
    fn only_in<'a>(side: &'a Manifest, other: &Manifest) -> Vec<&'a FileRecord> {
        let is_skipped = |path: &String| other.skips.binary_search_by(|skip| skip.path.cmp(path)).is_ok();
        side.files.iter().filter(|file| other.file(&file.path).is_none() && !is_skipped(&file.path)).collect()
    }
    let (deleted, added) = (only_in(base, head), only_in(head, base));
    if deleted.is_empty() || added.is_empty() {
        return BTreeMap::new();
    }
    let words = |side: &Manifest, file: &FileRecord| {
        let text = text(side, &file.path);
        FxHashSet::from_iter(text.split(|it: char| !it.is_alphanumeric()).map(|word| xxh3_64(word.as_bytes())))
    };
    let added_words: Vec<_> = added.par_iter().map(|file| words(head, file)).collect();
    let compares_all = deleted.len() * added.len() <= MOST_PAIRS;
    let pairs = deleted.par_iter().flat_map_iter(|old| {
        let old_words = words(base, old);
        added.iter().zip(&added_words).filter_map(move |(new, new_words)| {
            let (is_equal, is_namesake) =
                (old.key == new.key, old.path.rsplit('/').next() == new.path.rsplit('/').next());
            let shared =
                (compares_all || is_equal || is_namesake).then(|| old_words.intersection(new_words).count())?;
            let percent = 100 * shared / old_words.len().max(new_words.len());
            (percent >= RENAME_PERCENT).then_some((Reverse((is_equal, percent, is_namesake)), &old.path, &new.path))
        })
    });
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort();
    let (mut renames, mut taken) = (BTreeMap::new(), BTreeSet::new());
    for (_, old, new) in pairs {
        if !renames.contains_key(old) && taken.insert(new) {
            renames.insert(old.clone(), new.clone());
        }
    }
    renames
}
