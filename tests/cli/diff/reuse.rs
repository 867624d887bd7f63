//! The database spares `diff` the work on the base.

use std::fs;
use std::process::Command;

use super::{BUG, QUESTION, SAFE};
use crate::sandbox::{Run, Sandbox};

/// Whether the base and the head were solved.
fn solved(run: &Run) -> [bool; 2] {
    [" s  solve (base)\n", " s  solve\n"].map(|phase| run.stderr.contains(phase))
}

#[test]
fn a_tree_that_an_earlier_diff_solved_is_not_solved_again() {
    let sandbox = Sandbox::repository(&[("a.js", SAFE)]);
    sandbox.commit("Break", &[("a.js", BUG)]);
    let cold = sandbox.diff(&["HEAD~1", "HEAD", "--timings"]).exits(1);
    let warm = sandbox.diff(&["HEAD~1", "--timings"]).exits(1);
    assert_eq!([solved(&cold), solved(&warm)], [[true, true], [false, false]]);
    assert_eq!(cold.stdout, warm.stdout);
    for edit in 0..6 {
        sandbox.write("b.js", format!("f({edit});\n"));
        assert_eq!(solved(&sandbox.diff(&["HEAD", "--timings"]).exits(0)), [false, true]);
    }
    let mut states =
        Vec::from_iter(sandbox.list(".hornbeam/hornbeam.results").iter().map(|name| name[..32].to_owned()));
    states.dedup();
    assert_eq!(states.len(), 4);
}

#[test]
fn a_change_to_comments_or_layout_solves_nothing() {
    let files = [
        ("a.js", "function f(x) {\n  run(input());\n  return x;\n}\n", "//"),
        ("b.py", "@task\ndef f(x):\n  run(input())\n  return x\n", "#"),
        ("C.java", "class C {\n  @Task void f(@Named(\"x\") int x) {\n  run(input());\n  }\n}\n", "//"),
    ];
    let sandbox = Sandbox::repository(&files.map(|(path, text, _)| (path, text)));
    let diff = || sandbox.diff(&["HEAD", "--timings"]);
    diff().exits(0);
    for (path, text, mark) in files {
        let spaced = text.replace("  run(input())", &format!("\n  {mark} Runs it.\n  run( input() )"));
        sandbox.write(path, format!("{mark} A header.\n{spaced}\n{mark} The end.\n"));
        assert_eq!(solved(&diff().exits(0).prints("0 fixed")), [false, false], "{path}");
    }
    let (path, text, _) = files[0];
    for (edited, fixed) in [
        (text.replace("input()", "inputs()"), "1 fixed"),
        (text.replace(";\n  return", "; return"), "0 fixed"),
        (text.replace("());", "()); // hornbeam: ignore custom-taint Safe."), "0 fixed"),
        (format!("// @generated\n{text}"), " fixed"),
    ] {
        sandbox.write(path, &edited);
        assert_eq!(solved(&diff().prints(fixed)), [false, true], "{edited}");
    }
}

#[test]
fn files_that_check_has_seen_are_not_read_from_git() {
    let sandbox = Sandbox::repository(&[("a.js", SAFE), ("b.js", "harmless();;;\n"), ("text", "run(input());\n")]);
    sandbox.run(&[&["check"], &QUESTION[..]].concat()).exits(0);
    let object = |path: &str| {
        let id = sandbox.git(&["rev-parse", &format!("HEAD:{path}")]);
        sandbox.path(&format!(".git/objects/{}/{}", &id[..2], &id[2..]))
    };
    // Only a run that reads the object sees that it has been swapped for another of its size.
    fs::remove_file(object("b.js")).unwrap();
    fs::copy(object("text"), object("b.js")).unwrap();
    sandbox.diff(&["HEAD"]).exits(0).prints("0 fixed");
    sandbox.diff(&["HEAD", "--db", "empty"]).exits(0).prints("1 fixed");
}

#[test]
fn the_results_of_check_serve_at_another_path_with_another_install() {
    let sandbox = Sandbox::repository(&[("a.js", SAFE), ("b.js", "f();\n")]);
    sandbox.run(&[&["check"], &QUESTION[..]].concat()).exits(0);
    sandbox.commit("Break", &[("a.js", BUG)]);
    let runner = Sandbox::new(&[]);
    runner.git(&["clone", &sandbox.path("").to_string_lossy(), "."]);
    fs::rename(sandbox.path(".hornbeam"), runner.path(".hornbeam")).unwrap();
    // A copy made by this process could still be open in another test's child, and then would not start.
    assert!(
        Command::new("cp").arg(env!("CARGO_BIN_EXE_hornbeam")).arg(runner.path("tool")).status().unwrap().success()
    );
    let mut tool = Command::new(runner.path("tool"));
    let run = Run::from(
        tool.args(["diff", "HEAD~1", "--timings"]).args(QUESTION).current_dir(runner.path("")).output().unwrap(),
    );
    assert_eq!(solved(&run.exits(1)), [false, true]);
    assert_eq!(runner.facts(&[])["extracted"], 0);
}
