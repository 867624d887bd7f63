//! `--engine`, `--profile` and the limits on memory and rounds.

use std::fs;
use std::path::Path;

use crate::sandbox::{Run, Sandbox};
use crate::solve::PATHS;

/// Which relation runs away is chosen by the file `mode.facts`, so that one executable serves for all.
const RUNAWAYS: &str = r#"
    .type List = [head: number, tail: List]
    .decl mode(name: symbol)
    .decl numbers, barren(x: number)
    .decl doubled, lengthened(x: symbol)
    .decl lists(x: List)
    .input mode
    .printsize numbers, barren, doubled, lengthened, lists
    numbers(0) :- mode("numbers").
    numbers(x + 1) :- numbers(x).
    barren(x) :- mode("barren"), x = range(0, 2000000000), y = range(0, 2000000000), x * x = -y * 4 - 1.
    doubled("ab") :- mode("doubled").
    doubled(cat(x, x, x, x)) :- doubled(x).
    lengthened("") :- mode("lengthened").
    lengthened(cat(x, "a")) :- lengthened(x).
    lists(nil) :- mode("lists").
    lists([0, x]), lists([1, x]) :- lists(x).
"#;

fn assert_runaways_stop(sandbox: &Sandbox, run: impl Fn(&[&str]) -> Run) {
    sandbox.write("runaways.dl", RUNAWAYS);
    for (mode, flag, limit, message) in [
        ("numbers", "--max-rows", "100", "was still growing at the limit of 100 rows"),
        ("numbers", "--max-rounds", "100", "was still growing at the limit of 100 rounds"),
        ("barren", "--timeout", "1", "had about 0 rows"),
        ("doubled", "--max-memory", "32M", "was still growing at the limit of 32 MiB"),
        ("lengthened", "--max-memory", "32", "was still growing at the limit of 32 MiB"),
        ("lists", "--max-memory", "32M", "was still growing at the limit of 32 MiB"),
    ] {
        sandbox.write("mode.facts", mode);
        let run = run(&["solve", "runaways.dl", flag, limit]).exits(3).says(&format!("`{mode}` {message}")).says(flag);
        assert_eq!(run.stdout, "");
    }
}

/// The new tuples and the rule of each line of a profile, sorted.
fn profile(run: &Run) -> Vec<String> {
    let lines = run.stderr.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    let rules = lines.filter(|words| words.len() == 5 && words[4].contains(".dl:"));
    let mut rules = Vec::from_iter(rules.map(|words| format!("{} {} {}", words[4], words[3], words[1])));
    rules.sort();
    rules
}

#[test]
fn a_rule_is_stopped_whatever_it_is_that_grows() {
    let sandbox = Sandbox::new(&[]);
    assert_runaways_stop(&sandbox, |arguments| sandbox.run(arguments));
    sandbox.run(&["solve", "runaways.dl", "--max-memory", "lots"]).exits(2).says("such as 512M or 4G");
    sandbox.write("mode.facts", "numbers");
    sandbox.run(&["solve", "runaways.dl"]).exits(3).says("`numbers` was still growing");
}

#[test]
fn the_built_in_rules_run_and_are_profiled_on_either_engine() {
    let sandbox = Sandbox::sample().extracted();
    let expected = sandbox.run(&["query", "call_graph"]).exits(0).prints("greet").stdout;
    let check =
        |engine| sandbox.run(&["check", "--source", "greet", "--sink", "log", "--engine", engine]).exits(1).stdout;
    assert_eq!(check("dataflow"), check("compiled"));
    for engine in ["auto", "dataflow"] {
        let run = sandbox.run(&["query", "call_graph", "--engine", engine, "--profile"]).exits(0);
        assert_eq!(run.stdout, expected);
        let tuples = |rule: &String| rule.split_once(" call_graph ").map(|(_, rows)| rows.parse::<usize>().unwrap());
        let rows = sandbox.run(&["query", "call_graph", "--format", "json"]).json().as_array().unwrap().len();
        assert_eq!(profile(&run).iter().filter_map(tuples).sum::<usize>(), rows, "{run:?}");
    }
}

#[test]
fn a_profile_gives_the_tuples_of_each_rule() {
    let sandbox = Sandbox::new(&[("main.dl", PATHS), ("edge.facts", "a\tb\nb\tc\nc\td\nd\te\n")]);
    let run = sandbox.run(&["solve", "main.dl", "--profile"]).exits(0);
    assert_eq!(profile(&run), ["main.dl:5 path 4", "main.dl:6 path 6"]);
    assert_eq!(run.stdout, "");
}

#[test]
fn compiling_needs_cargo_and_a_cache_outside_the_project() {
    let sandbox = Sandbox::sample().extracted();
    sandbox.write("mine.dl", ".decl called(name: symbol)\n.output called\ncalled(name) :- call(_, _, name, _).\n");
    let query = |cache: &Path| {
        let mut command = sandbox.command(&["query", "mine.dl", "--engine", "compiled"]);
        Run::from(command.env("PATH", ".").env("XDG_CACHE_HOME", cache).output().unwrap()).exits(2)
    };
    sandbox.write("cargo", "");
    query(tempfile::tempdir().unwrap().path()).says("needs cargo").says("leave out `--engine compiled`");
    query(&sandbox.path("cache")).says("is inside the analysed tree");
    assert!(!sandbox.path("cache").exists());
}

/// The only test that runs cargo. The dependencies stay built between runs.
#[test]
fn a_compiled_file_is_built_once_and_behaves_as_on_dataflow() {
    let cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    for version in fs::read_dir(cache.join("hornbeam")).into_iter().flatten() {
        fs::remove_dir_all(version.unwrap().path().join("programs")).ok();
    }
    let sandbox = Sandbox::sample().extracted();
    // Either would fail the build if it took effect.
    sandbox.write(".cargo/config.toml", "[build]\nrustflags = [\"--no-such-flag\"]\n");
    sandbox.write("rust-toolchain.toml", "this is not TOML");
    let command = |arguments: &[&str]| {
        let mut command = sandbox.command(&[arguments, &["--engine", "compiled"]].concat());
        command.env("XDG_CACHE_HOME", &cache).env_remove("RUSTUP_TOOLCHAIN");
        command
    };
    let compiled = |arguments: &[&str]| Run::from(command(arguments).output().unwrap());

    let rules = r#"
        .type Pair = [name: symbol, calls: number]
        .decl reaches(caller: Function, callee: Function)
        .decl summary(caller: Function, pair: Pair)
        .output reaches, summary
        reaches(caller, callee) :- calls(call, callee, _), call_site(call, caller, _, _).
        reaches(caller, callee) :- reaches(caller, middle), reaches(middle, callee).
        summary(caller, [cat(name, "()"), total]) :-
            function(caller, name, _, _, _), !reaches(_, caller), total = count : { reaches(caller, _) }.
    "#;
    sandbox.write("mine.dl", rules);
    let expected = sandbox.run(&["query", "mine.dl", "--profile"]).exits(0).prints("[main(), 1]");
    let found = compiled(&["query", "mine.dl", "--profile"]).exits(0);
    let own = |run: &Run| Vec::from_iter(profile(run).into_iter().filter(|rule| rule.starts_with("mine.dl")));
    assert_eq!((&found.stdout, own(&found)), (&expected.stdout, own(&expected)));

    sandbox.write("mine.dl", format!("// A comment changes no code.\n{rules}"));
    let without_cargo = Run::from(command(&["query", "mine.dl"]).env("PATH", "").output().unwrap());
    assert_eq!(without_cargo.exits(0).stdout, expected.stdout);

    assert_runaways_stop(&sandbox, compiled);
    assert!(!sandbox.path("target").exists());
}

#[test]
fn built_in_rules_that_do_not_fit_at_all_are_stopped_and_named() {
    let sandbox = Sandbox::new(&[("a.js", "function f() {}\nf();\n")]).extracted();
    for command in [&["query", "call_graph"][..], &["check", "."], &["export", "call_graph", "--out", "out"]] {
        let run = sandbox.run(&[command, &["--max-memory", "1M"]].concat()).exits(3);
        let run = run.says("` was not complete at the limit of 1 MiB of memory").says("raise --max-memory");
        assert_eq!(run.stdout, "");
    }
    assert!(sandbox.run(&["query", "call_graph", "--timeout", "100000"]).exits(0).stdout.contains("a.js"));
}
