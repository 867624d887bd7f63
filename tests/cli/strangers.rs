//! A `.hornbeam` folder that comes with the code can neither hide findings nor redirect writes.

use std::fs;
use std::os::unix::fs::symlink;

use crate::sandbox::{Run, Sandbox};

const BUG: &str = "run(input());\n";

fn check(sandbox: &Sandbox) -> Run {
    sandbox.run(&["check", "--source", "input", "--sink", "run"])
}

/// A database in which the entry of `a.js` holds the facts of harmless code.
fn forged() -> Sandbox {
    let entry = |sandbox: &Sandbox| {
        sandbox.path(".hornbeam/hornbeam.entries").join(&sandbox.list(".hornbeam/hornbeam.entries")[0])
    };
    let [forged, harmless] = [BUG, "run(1); input();\n"].map(|text| Sandbox::new(&[("a.js", text)]).extracted());
    fs::copy(entry(&harmless), entry(&forged)).unwrap();
    check(&forged).exits(0);
    forged
}

#[test]
fn a_committed_database_is_set_aside() {
    let origin = forged();
    origin.git(&["init"]);
    origin.git(&["add", "--force", "."]);
    origin.commit("Hide the bug", &[]);
    let clone = Sandbox::new(&[]);
    clone.git(&["clone", origin.path("").to_str().unwrap(), "."]);
    check(&clone).exits(1).says("not trusted").prints("a.js:1");
    assert_eq!(clone.git(&["status", "--short"]), "");
}

#[test]
fn a_database_from_an_archive_is_made_anew() {
    let (origin, unpacked) = (forged(), Sandbox::new(&[]));
    unpacked.copy(origin.path(""), ".");
    check(&unpacked).exits(1).says("was made elsewhere").prints("a.js:1");
    check(&unpacked).exits(1).quietly();
}

#[test]
fn no_link_in_the_database_is_written_through() {
    let outside = Sandbox::new(&[("file", "mine"), ("folder/0123456789abcdef0123456789abcdef.entry", "mine")]);
    let links =
        [("lock", "file"), ("manifest", "file"), ("project", "file"), ("entries", "folder"), ("results", "folder")];
    for (part, target) in links {
        let sandbox = Sandbox::new(&[("a.js", BUG), (".hornbeam/.gitignore", "")]);
        symlink(outside.path(target), sandbox.path(&format!(".hornbeam/hornbeam.{part}"))).unwrap();
        check(&sandbox).exits(1).says("not trusted");
    }
    let sandbox = Sandbox::new(&[("a.js", BUG)]);
    symlink(outside.path("folder"), sandbox.path(".hornbeam")).unwrap();
    check(&sandbox).exits(2).says("link");
    assert_eq!((outside.read("file").as_str(), outside.list("folder").len()), ("mine", 1));
}
