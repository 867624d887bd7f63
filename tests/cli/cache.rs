//! The database: what is reused, what is rebuilt, and what is left alone.

use std::fs::{self, File};
use std::process::Stdio;

use crate::sandbox::{MAIN_JS, Run, Sandbox};

const ENTRIES: &str = ".hornbeam/hornbeam.entries";
const MANIFEST: &str = ".hornbeam/hornbeam.manifest";

#[track_caller]
fn extracted_and_cached(sandbox: &Sandbox) -> [u64; 2] {
    let report = sandbox.facts(&[]);
    ["extracted", "cached"].map(|key| report[key].as_u64().unwrap())
}

fn damage_entries(sandbox: &Sandbox) {
    // Solved relations would spare a query the entries.
    std::fs::remove_dir_all(sandbox.path(".hornbeam/hornbeam.results")).ok();
    for name in sandbox.list(ENTRIES) {
        let path = format!("{ENTRIES}/{name}");
        let mut bytes = fs::read(sandbox.path(&path)).unwrap();
        *bytes.last_mut().unwrap() ^= 1;
        sandbox.write(&path, bytes);
    }
}

#[test]
fn only_new_content_is_extracted() {
    let sandbox = Sandbox::sample().extracted();
    sandbox.write("main.js", MAIN_JS);
    assert_eq!(extracted_and_cached(&sandbox), [0, 2]);
    fs::rename(sandbox.path("main.js"), sandbox.path("moved.js")).unwrap();
    assert_eq!(extracted_and_cached(&sandbox), [0, 2]);
    sandbox.write("moved.js", "f();\n");
    assert_eq!(extracted_and_cached(&sandbox), [1, 1]);
}

#[test]
fn an_edit_that_keeps_the_size_and_the_time_is_noticed() {
    let sandbox = Sandbox::sample();
    let backdate = || {
        let file = File::options().write(true).open(sandbox.path("main.js")).unwrap();
        file.set_modified(std::time::UNIX_EPOCH + std::time::Duration::from_secs(1 << 30)).unwrap();
    };
    backdate();
    assert_eq!(extracted_and_cached(&sandbox), [2, 0]);
    sandbox.write("main.js", MAIN_JS.replace("hello", "howdy"));
    backdate();
    assert_eq!(extracted_and_cached(&sandbox), [1, 1]);
}

#[test]
fn equal_text_is_shared_within_a_language_only() {
    let sandbox = Sandbox::new(&[("A.java", "class A {}\n"), ("a.js", "class A {}\n"), ("b.js", "class A {}\n")]);
    assert_eq!(extracted_and_cached(&sandbox), [3, 0]);
    assert_eq!(sandbox.list(ENTRIES).len(), 2);
}

#[test]
fn unused_entries_go_and_other_files_stay() {
    let sandbox = Sandbox::sample().extracted();
    sandbox.write(&format!("{ENTRIES}/notes.entry"), "mine");
    sandbox.write(".hornbeam/notes.txt", "mine");
    fs::remove_file(sandbox.path("main.js")).unwrap();
    assert_eq!(extracted_and_cached(&sandbox), [0, 1]);
    assert_eq!(sandbox.list(ENTRIES).len(), 2);
    assert_eq!([sandbox.read(&format!("{ENTRIES}/notes.entry")), sandbox.read(".hornbeam/notes.txt")], ["mine"; 2]);
}

#[test]
fn the_database_ignores_itself_in_git_but_never_the_users_files() {
    let sandbox = Sandbox::sample().extracted();
    assert_eq!(sandbox.read(".hornbeam/.gitignore"), "*\n");
    sandbox.run(&["facts", "--db", "shop"]).exits(0).prints("hornbeam query --db shop");
    assert!(!sandbox.path("shop/.gitignore").exists());
    assert_eq!(sandbox.facts(&["--db", "shop"])["cached"], 2);
}

#[test]
fn missing_entries_and_a_damaged_manifest_are_rebuilt() {
    let sandbox = Sandbox::sample().extracted();
    fs::remove_dir_all(sandbox.path(ENTRIES)).unwrap();
    assert_eq!(extracted_and_cached(&sandbox), [2, 0]);
    sandbox.write(MANIFEST, "torn");
    sandbox.run(&["facts"]).exits(0).says("manifest was damaged").prints("0 extracted, 2 cached");
    sandbox.write(MANIFEST, "");
    damage_entries(&sandbox);
    assert_eq!(extracted_and_cached(&sandbox), [2, 0]);
}

#[test]
fn a_newer_database_is_refused_untouched() {
    let sandbox = Sandbox::sample();
    sandbox.write(MANIFEST, "hornbeam 999 of the future\n");
    sandbox.run(&["facts"]).exits(2).says("format 999").says("upgrade Hornbeam");
    assert_eq!(sandbox.list(".hornbeam"), ["hornbeam.manifest"]);
    assert_eq!(sandbox.read(MANIFEST), "hornbeam 999 of the future\n");
}

#[test]
fn another_path_replaces_the_root_and_says_so() {
    let sandbox = Sandbox::sample().extracted();
    sandbox.run(&["facts", "./"]).exits(0).quietly();
    sandbox.run(&["facts", "shop"]).exits(0).says("the database held").says("shop replaces it").prints("1 file,");
}

#[test]
fn writers_that_start_together_extract_once() {
    let sandbox = Sandbox::sample();
    let start =
        |_| sandbox.command(&["facts", "--format", "json"]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let runs = [(); 4].map(start).map(|child| Run::from(child.unwrap().wait_with_output().unwrap()).exits(0).json());
    assert_eq!(runs.iter().map(|report| report["extracted"].as_u64().unwrap()).sum::<u64>(), 2);
}

#[test]
fn facts_reads_no_entry_and_query_rebuilds_damaged_ones() {
    let sandbox = Sandbox::sample().extracted();
    let expected = sandbox.run(&["query", "function"]).exits(0).stdout;
    damage_entries(&sandbox);
    assert_eq!(extracted_and_cached(&sandbox), [0, 2]);
    assert_eq!(sandbox.run(&["query", "function"]).exits(0).says("rebuilt the damaged facts").stdout, expected);
    sandbox.run(&["query", "function"]).exits(0).quietly();

    damage_entries(&sandbox);
    sandbox.write("main.js", "f();\n");
    sandbox.run(&["query", "function"]).exits(2).says("lost the facts of main.js").says("hornbeam facts");
    sandbox.extracted().run(&["query", "function"]).exits(0);
}

#[test]
fn facts_of_another_extractor_are_never_read() {
    let sandbox = Sandbox::sample().extracted();
    let entries = sandbox.list(ENTRIES).into_iter().map(|name| format!("{ENTRIES}/{name}"));
    for path in entries.chain([MANIFEST.to_owned()]) {
        let bytes = fs::read(sandbox.path(&path)).unwrap();
        sandbox.write(&path, [b"hornbeam 1 other", bytes.strip_prefix(b"hornbeam 1 ").unwrap()].concat());
    }
    sandbox.write("main.js", "function renamed() {}\n");
    sandbox.run(&["query", "function"]).exits(0).says("another version of Hornbeam").prints("renamed").prints("twice");
    assert_eq!(extracted_and_cached(&sandbox), [0, 2]);
}

#[test]
fn a_project_that_moves_with_its_database_is_found_again() {
    let (before, after) = (Sandbox::sample().extracted(), Sandbox::new(&[]));
    fs::rename(before.path(""), after.path("moved")).unwrap();
    after.write("moved/main.js", "function renamed() {}\n");
    after.run(&["query", "function", "--db", "moved/.hornbeam"]).exits(0).says("replaces it").prints("renamed");
}
