//! A database with damaged or missing files.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use hornbeam_analysis::{Database, Error, Goal, Options, Selection, Silent};

use crate::for_seeds;
use crate::mutation::damaged;

fn call_graph(database: &Database) -> Result<Vec<u8>, Error> {
    let shop = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/shop/web");
    let (project, goal) = (database.extract(&shop, &Selection::default())?.project, Goal::parse("call_graph")?);
    let mut csv = Vec::new();
    project.solve(&[goal.relation()], &Options::default())?.answers(&goal).write_csv(&mut csv).unwrap();
    Ok(csv)
}

#[test]
fn no_damage_changes_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let database = Database::new(folder.path(), 1.try_into().ok(), Arc::new(Silent)).unwrap();
    let expected = call_graph(&database).unwrap();
    let within = |folder: &Path| folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    for_seeds(150, |random| {
        let files =
            within(folder.path()).flat_map(|path| if path.is_dir() { within(&path).collect() } else { vec![path] });
        let mut files = Vec::from_iter(files);
        files.sort();
        for path in files {
            match random.usize(..6) {
                0 => fs::remove_file(path).unwrap(),
                1..=3 => fs::write(&path, damaged(fs::read(&path).unwrap(), random)).unwrap(),
                _ => {}
            }
        }
        match call_graph(&database) {
            // Damage to the format's number cannot be told from a newer format.
            Err(error) if error.to_string().contains("has format") => {
                fs::remove_file(folder.path().join("hornbeam.manifest")).unwrap();
            }
            answer => assert_eq!(answer.unwrap(), expected),
        }
    });
}
