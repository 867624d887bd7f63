//! The database after a kill, an interrupt or a full disk.

use std::process::Stdio;
use std::time::Instant;

use crate::sandbox::{Sandbox, interrupt};

const CHECK: [&str; 7] = ["check", "--source", "input", "--sink", "run", "--format", "json"];

fn edit(sandbox: &Sandbox, file: usize, version: usize) {
    let value = if version.is_multiple_of(2) { "input()" } else { "'fixed'" };
    let filler =
        String::from_iter((0..20).map(|number| format!("function f{number}(a) {{ return [a, {version}]; }}\n")));
    let next = format!("require('./m{}.js')", (file + 1) % 20);
    sandbox.write(&format!("m{file}.js"), format!("{filler}exports.get = () => {value};\nrun({next}.get());\n"));
}

fn project() -> Sandbox {
    let sandbox = Sandbox::new(&[("always.js", "run(input());\n")]);
    (0..20).for_each(|file| edit(&sandbox, file, 2 * file));
    sandbox
}

#[track_caller]
fn assert_next_run_is_fresh(sandbox: &Sandbox) {
    let fresh = tempfile::tempdir().unwrap();
    let expected = sandbox.run(&[&CHECK[..], &["--db", fresh.path().to_str().unwrap()]].concat()).exits(1).stdout;
    assert_eq!(sandbox.run(&CHECK).exits(1).quietly().stdout, expected);
}

#[test]
fn a_hundred_kills_leave_a_database_that_answers_as_a_fresh_one() {
    let (sandbox, mut random) = (project(), fastrand::Rng::with_seed(1));
    let start = Instant::now();
    sandbox.run(&CHECK).exits(1);
    let (mut length, mut kills) = (start.elapsed(), 0);
    for version in 100.. {
        if random.usize(..5) == 0 {
            std::fs::remove_dir_all(sandbox.path(".hornbeam")).unwrap();
        }
        (0..8).for_each(|more| edit(&sandbox, random.usize(..20), version + 1000 * more));
        let mut child = sandbox.command(&CHECK).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        // Most writing is at the start, so early moments are more likely.
        std::thread::sleep(length.mul_f64(random.f64().powi(2)));
        child.kill().unwrap();
        match child.wait().unwrap().code() {
            None => kills += 1,
            Some(_) => length = length.mul_f64(0.95),
        }
        assert_next_run_is_fresh(&sandbox);
        if kills == 100 {
            break;
        }
    }
}

#[test]
fn a_full_disk_is_an_error_that_costs_nothing_stored() {
    let sandbox = project().extracted();
    let functions = sandbox.run(&["query", "function"]).exits(0).stdout;
    (0..20).for_each(|file| edit(&sandbox, file, 99));
    sandbox.write("added.js", "function added() {}\n");
    // Like a full disk, this limit fails a write part of the way through.
    sandbox.shell("trap '' XFSZ; ulimit -f 1; hornbeam facts").exits(2).says("cannot write .hornbeam");
    assert_eq!(sandbox.run(&["query", "function"]).exits(0).stdout, functions);
    assert_next_run_is_fresh(&sandbox);
}

#[cfg(target_os = "linux")]
#[test]
fn a_report_that_does_not_fit_on_the_disk_is_an_error() {
    project().shell(&format!("hornbeam {} >/dev/full", CHECK.join(" "))).exits(2).says("No space left");
}

#[test]
fn an_interrupt_ends_a_run_at_once_and_quietly() {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::sync::Arc;

    use signal_hook::consts::SIGINT;

    let sandbox = project().extracted();
    let lock = std::fs::File::open(sandbox.path(".hornbeam/hornbeam.lock")).unwrap();
    lock.lock().unwrap();
    // A shell's background job ignores the signal, and so would its children. A handler is not inherited.
    signal_hook::flag::register_conditional_default(SIGINT, Arc::new(true.into())).unwrap();
    let mut child = sandbox.command(&CHECK).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(said.next().unwrap().unwrap().contains("waiting for another process"));
    assert_eq!(interrupt(&mut child).signal(), Some(SIGINT));
    assert_eq!(said.count(), 0);
    drop(lock);
    assert_next_run_is_fresh(&sandbox);
}
