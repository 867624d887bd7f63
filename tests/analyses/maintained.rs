//! After each of many random edits, a maintained database gives what a fresh compiled run gives.

use std::collections::BTreeMap;
use std::fs;
use std::num::NonZeroUsize;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use hornbeam_analysis::{Database, Finding, Listener, Options, Relation, Selection};
use tempfile::TempDir;

use crate::project::question;

const EDITS: usize = 50;
const MOST_FILES: usize = 11;

/// A check of the user's own, with a recursion, a negation and an aggregate.
const RULES: &str = r#"
    .decl busy(f: Function)
    busy(f) :- function(f, _, _, _, _), n = count : { call(_, f, _, _) }, n > 4.
    finding("busy", f, "uncalled") :- busy(f), !calls(_, f, _).
    .decl leads_to(f: Function, g: Function)
    leads_to(f, g) :- calls(c, g, _), call(c, f, _, _).
    leads_to(f, h) :- leads_to(f, g), leads_to(g, h).
    finding("busy", f, "leads to a busy function") :- leads_to(f, g), busy(g).
"#;

/// A linear congruential generator, so that a seed means the same everywhere.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as usize % bound
    }

    fn pick<T: Clone>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let items = Vec::from_iter(items);
        (!items.is_empty()).then(|| items[self.below(items.len())].clone())
    }
}

type Files = BTreeMap<String, String>;

fn read_into(files: &mut Files, folder: &Path, prefix: &str) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        let name = format!("{prefix}{}", path.file_name().unwrap().to_str().unwrap());
        if path.is_dir() {
            read_into(files, &path, &format!("{name}/"));
        } else {
            files.insert(name, fs::read_to_string(path).unwrap());
        }
    }
}

fn edit_text(text: &str, random: &mut Random) -> String {
    let mut lines = Vec::from_iter(text.lines().map(str::to_owned));
    let is_statement = |line: &str| line.contains(['(', '=']) && !line.contains(['{', '}']) && !line.ends_with(':');
    let statements = Vec::from_iter((0..lines.len()).filter(|&line| is_statement(&lines[line])));
    let Some(line) = random.pick(statements.iter().copied()) else { return format!("\n{text}") };
    let other = statements[random.below(statements.len())];
    let words = |text: &str| {
        let words = text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| word.len() > 2);
        Vec::from_iter(words.map(str::to_owned))
    };
    match random.below(6) {
        0 => drop(lines.remove(line)),
        1 => lines.insert(line, lines[line].clone()),
        2 => lines.swap(line, other),
        3 => lines.insert(line, String::new()),
        kind => {
            let (Some(from), Some(to)) = (random.pick(words(&lines[line])), random.pick(words(&lines[other]))) else {
                return format!("\n{text}");
            };
            if kind == 4 {
                return text.replace(&from, &format!("{from}2"));
            }
            lines[line] = lines[line].replacen(&from, &to, 1);
        }
    }
    lines.join("\n") + "\n"
}

/// Adds, restores, deletes, renames or edits a file.
fn edit(files: &mut Files, samples: &Files, random: &mut Random) {
    let name = random.pick(files.keys()).unwrap().clone();
    match random.below(10) {
        0 | 1 if files.len() < MOST_FILES => {
            files.extend(random.pick(samples).map(|(name, text)| (name.clone(), text.clone())));
        }
        0..=2 if files.len() > MOST_FILES / 2 => drop(files.remove(&name)),
        3 => {
            let (text, extension) = (files.remove(&name).unwrap(), name.rsplit_once('.').unwrap().1);
            files.insert(format!("{}{}.{extension}", ["a", "m", "z"][random.below(3)], random.below(100)), text);
        }
        _ => drop(files.insert(name.clone(), edit_text(&files[&name], random))),
    }
}

fn write(root: &Path, old: &Files, new: &Files) {
    old.keys().filter(|name| !new.contains_key(*name)).for_each(|name| fs::remove_file(root.join(name)).unwrap());
    for (name, text) in new.iter().filter(|&(name, text)| old.get(name) != Some(text)) {
        fs::create_dir_all(root.join(name).parent().unwrap()).unwrap();
        fs::write(root.join(name), text).unwrap();
    }
}

/// The findings, and every public relation as CSV.
fn answers(database: &Database, root: &Path, options: &Options) -> (Vec<Finding>, Vec<(&'static str, String)>) {
    let project = database.extract_for_analysis(root, &Selection::default()).unwrap();
    let public = Vec::from_iter(Relation::all().iter().filter(|relation| relation.is_public));
    let results = project.solve(&public, options).unwrap();
    let csv = |&relation: &&'static Relation| {
        let mut csv = Vec::new();
        results.answers(&relation.into()).write_csv(&mut csv).unwrap();
        (relation.name.as_str(), String::from_utf8(csv).unwrap())
    };
    let relations = public.iter().map(csv).collect();
    (project.check(options).unwrap(), relations)
}

#[derive(Default)]
struct Counts {
    unchanged: AtomicUsize,
    repaired: AtomicUsize,
    evaluated: AtomicUsize,
}

impl Listener for Counts {
    fn maintained(&self, unchanged: usize, repaired: usize, evaluated: usize) {
        self.unchanged.fetch_add(unchanged, Relaxed);
        self.repaired.fetch_add(repaired, Relaxed);
        self.evaluated.fetch_add(evaluated, Relaxed);
    }
}

/// Asks for a profile, which keeps it from the cache of results.
struct Afresh;

impl Listener for Afresh {
    fn wants_profile(&self) -> bool {
        true
    }
}

fn stays_equal_to_a_fresh_run(language: &str, seed: u64) {
    let (mut samples, mut random) = (Files::new(), Random(seed));
    let tests = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests");
    read_into(&mut samples, &tests.join("equivalence").join(language), "");
    let mut files = Files::from_iter(samples.clone().into_iter().filter(|(name, _)| name.contains("robes")));
    read_into(&mut samples, &tests.join("correctness").join(language), "faults/");
    files.extend(samples.clone().into_iter().filter(|(name, _)| name.starts_with("faults/")));
    read_into(&mut samples, &tests.join("security").join(language), "web/");
    while files.len() < MOST_FILES - 2 {
        files.extend(random.pick(&samples).map(|(name, text)| (name.clone(), text.clone())));
    }

    let folder = TempDir::new().unwrap();
    let (root, rules, counts) = (folder.path().join("app"), folder.path().join("busy.dl"), Arc::new(Counts::default()));
    fs::write(&rules, RULES).unwrap();
    let mut options = question();
    options.rules.push(rules);
    options.checks.select.push("all".into());
    let database = |name: &str, listener: Arc<dyn Listener>| {
        Database::new(folder.path().join(name), NonZeroUsize::new(1), listener).unwrap()
    };
    let (maintained, fresh) =
        (database("maintained", counts.clone()).maintained(), database("fresh", Arc::new(Afresh)));

    let (mut written, mut earlier, mut changes) = (Files::new(), Vec::new(), 0);
    for step in 0..=EDITS {
        write(&root, &written, &files);
        written = files.clone();
        let (found, expected) = (answers(&maintained, &root, &options), answers(&fresh, &root, &options));
        for (found, expected) in found.1.iter().zip(&expected.1) {
            assert_eq!(found, expected, "after edit {step}");
        }
        assert_eq!(found.0, expected.0, "after edit {step}");
        changes += usize::from(std::mem::replace(&mut earlier, found.0) != earlier);
        // The first edits find no dataflow, and the next only some.
        let mut patience = if step < 8 { step.saturating_sub(2) * 100 } else { usize::MAX };
        maintained.load_dataflows(|| {
            patience = patience.saturating_sub(1);
            patience == 0
        });
        if step == 8 {
            [&counts.repaired, &counts.evaluated].iter().for_each(|count| count.store(0, Relaxed));
        }
        edit(&mut files, &samples, &mut random);
    }
    assert!(changes > EDITS / 4, "only {changes} edits changed a finding");
    let (unchanged, evaluated) = (counts.unchanged.load(Relaxed), counts.evaluated.load(Relaxed));
    assert!(unchanged > evaluated.max(EDITS), "{unchanged} groups were unchanged, and {evaluated} evaluated");
    let repaired = counts.repaired.load(Relaxed);
    assert!(repaired > 9 * evaluated, "once loaded, {repaired} groups were repaired, and {evaluated} evaluated");
}

#[test]
fn java() {
    stays_equal_to_a_fresh_run("java", 1);
}

#[test]
fn javascript() {
    stays_equal_to_a_fresh_run("javascript", 2);
}

#[test]
fn typescript() {
    stays_equal_to_a_fresh_run("typescript", 3);
}

#[test]
fn python() {
    stays_equal_to_a_fresh_run("python", 4);
}
