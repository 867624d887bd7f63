//! Broken source, from its text to its findings.

use std::sync::Arc;

use hornbeam_analysis::{Database, Options, Selection, Silent, SkipReason};

use crate::mutation::mutated;
use crate::{for_seeds, samples};

const FOLDERS: [&str; 4] = ["extractor/src/languages", "tests/cases", "tests/correctness", "tests/security"];

/// Extraction verifies the IR of each file, and skips one that is malformed or makes a frontend panic.
#[test]
fn mutated_and_truncated_source_is_lowered_linked_and_checked() {
    let files = samples(&FOLDERS, &["java", "js", "jsx", "mjs", "cjs", "ts", "tsx", "py"]);
    let mut options = Options::default();
    options.checks.select.push("all".into());
    for_seeds(25, |random| {
        let folder = tempfile::tempdir().unwrap();
        let mut kept = Vec::new();
        for (path, text) in files[random.usize(..files.len())..].iter().chain(&files).take(40) {
            let (name, text) = (path.file_name().unwrap().to_str().unwrap(), mutated(text, random));
            let name =
                if kept.iter().any(|(other, _)| other == name) { &format!("n{}{name}", kept.len()) } else { name };
            std::fs::write(folder.path().join(name), &text).unwrap();
            kept.push((name.to_owned(), text));
        }
        let database = Database::new(folder.path().join("db"), 1.try_into().ok(), Arc::new(Silent)).unwrap();
        let project = database.extract_for_analysis(folder.path(), &Selection::default()).unwrap();
        let text_of = |name: &str| &kept.iter().find(|(other, _)| other == name).unwrap().1;
        for skip in project.skips() {
            assert!(!matches!(skip.reason, SkipReason::Failed(_)), "{skip:?}\n{}", text_of(&skip.path));
        }
        for finding in project.check(&options).unwrap() {
            let lines = text_of(&finding.place.file).split(['\n', '\r']).count();
            assert!((1..=lines).contains(&(finding.place.line as usize)), "{finding:?}");
        }
    });
}
