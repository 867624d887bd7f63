//! The two back ends agree, tuple for tuple, on every built-in relation over every sample program.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use hornbeam_analysis::{Database, Engine, Error, Relation, Results, Selection, Silent};

use crate::project::{question, samples};

/// The folders that are analysed as one project each: those `depth` below `folder`, and any above that hold files.
fn projects(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let (folders, files): (Vec<_>, Vec<_>) = entries.partition(|path| path.is_dir());
    if depth == 0 || files.iter().any(|file| file.extension().is_some_and(|it| it != "rs" && it != "md")) {
        return vec![folder.to_owned()];
    }
    folders.iter().flat_map(|inner| projects(inner, depth - 1)).collect()
}

/// Nothing if the folder has no source.
fn solve(project: &Path, engine: Engine) -> Option<Results> {
    let cache = tempfile::tempdir().unwrap();
    let database = Database::new(cache.path(), None, Arc::new(Silent)).unwrap().with_engine(engine);
    let extraction = match database.extract(project, &Selection::default()) {
        Err(Error::NoSource { .. }) => return None,
        other => other.unwrap(),
    };
    let mut options = question();
    options.follows_implicit_flows = project.starts_with(samples("graphs"));
    options.taint.source_parameters.push("request".into());
    Some(extraction.project.solve(&Vec::from_iter(Relation::all()), &options).unwrap())
}

fn csv(results: &Results, relation: &'static Relation) -> (usize, String) {
    let (rows, mut text) = (results.matching_rows(&relation.into()), Vec::new());
    rows.write_csv(&mut text).unwrap();
    (rows.len(), String::from_utf8(text).unwrap())
}

#[test]
fn both_give_the_same_rows() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let samples = [("tests", 2), ("extractor/src/languages", 3), ("examples", 1)];
    let derived = Vec::from_iter(Relation::all().iter().filter(|relation| relation.is_derived));
    let mut exercised = BTreeSet::new();
    for project in samples.iter().flat_map(|&(folder, depth)| projects(&root.join(folder), depth)) {
        let Some(compiled) = solve(&project, Engine::Auto) else { continue };
        let dataflow = solve(&project, Engine::Dataflow).unwrap();
        for &relation in &derived {
            let (expected, found) = (csv(&compiled, relation), csv(&dataflow, relation));
            assert!(
                expected == found,
                "`{}` in {}: {} rows compiled and {} on dataflow, which first differ in {:?}",
                relation.name,
                project.display(),
                expected.0,
                found.0,
                expected.1.lines().zip(found.1.lines()).find(|(left, right)| left != right)
            );
            exercised.extend((found.0 > 0).then_some(&relation.name));
        }
    }
    // Agreement on empty relations would show nothing.
    assert!(exercised.len() * 4 > derived.len() * 3, "only {} of {} have rows", exercised.len(), derived.len());
}
