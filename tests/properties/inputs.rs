//! The rows of `.input` relations.

use std::fs;
use std::sync::Arc;

use fastrand::Rng;
use hornbeam_analysis::{Cell, Database, Error, Limits, Options, RuleFile, Selection, Silent};

use crate::for_seeds;
use crate::mutation::{damaged, mutated};

const RULES: &str = ".decl row(id: number, label: symbol)\n.input row\n.output row\n";
const LETTERS: [&str; 15] = ["a", "é", " ", ",", ";", "\t", "\"", "'", "=", "-", "@", "1", "\n", "\r", "\\"];

fn label(random: &mut Rng) -> String {
    (0..random.usize(..6)).map(|_| LETTERS[random.usize(..LETTERS.len())]).collect()
}

#[test]
fn written_rows_are_read_back_and_damaged_ones_are_refused_by_line() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    fs::write(path("a.js"), "").unwrap();
    fs::write(path("mine.dl"), RULES).unwrap();
    let database = Database::new(path("db"), 1.try_into().ok(), Arc::new(Silent)).unwrap();
    let project = database.extract(folder.path(), &Selection::default()).unwrap().project;
    let rules = RuleFile::query(&path("mine.dl"), &Silent).unwrap();
    let read = |bytes: &[u8]| {
        fs::write(path("row.csv"), bytes).unwrap();
        project.run(&rules, &Options::default(), Limits::default()).map(|mut answers| answers.remove(0).rows)
    };
    for_seeds(200, |random| {
        let labels = Vec::from_iter((0..random.usize(1..6)).map(|_| label(random)));
        let delimiter = *random.choice(b",;\t").unwrap();
        let mut writer = csv::WriterBuilder::new().delimiter(delimiter).from_writer(Vec::new());
        writer.write_record(["id", "label"]).unwrap();
        for (id, label) in labels.iter().enumerate() {
            writer.write_record([id.to_string(), format!("x{label}")]).unwrap();
        }
        let rows = read(&writer.into_inner().unwrap()).unwrap();
        let found = rows.iter().map(|mut row| row.nth(1).as_ref().map(Cell::to_string).unwrap());
        // Space after a cell is padding, unless the cell is in quotation marks.
        let is_quoted = |label: &str| label.contains([char::from(delimiter), '"', '\r', '\n']);
        let kept = labels.iter().map(|label| format!("x{}", if is_quoted(label) { label } else { label.trim_end() }));
        assert_eq!(Vec::from_iter(found), Vec::from_iter(kept));

        let (mut exact, mut guarded) = (Vec::new(), Vec::new());
        rows.write_csv(&mut exact).unwrap();
        let unprefixed = String::from_utf8(exact).unwrap().replace('x', "");
        let rows = read(unprefixed.as_bytes()).unwrap();
        rows.write_guarded_csv(&mut guarded).unwrap();
        assert_eq!(cells(&read(&guarded).unwrap()), cells(&rows));

        for bytes in [mutated(&unprefixed, random).into_bytes(), damaged(guarded, random)] {
            assert!(matches!(read(&bytes), Ok(_) | Err(Error::InputRow { line: 1.., .. })), "{bytes:?}");
        }
    });
}

fn cells(rows: &hornbeam_analysis::Rows) -> Vec<String> {
    rows.iter().flatten().map(|cell| cell.to_string()).collect()
}
