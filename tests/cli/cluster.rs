//! Several processes on loopback: the same results as one, and a clear error for each way in which they can fail.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Child;
use std::sync::Mutex;
use std::thread::sleep;
use std::time::Duration;

use crate::sandbox::{Run, Sandbox};

/// Builds strings and records inside recursions, joins on them, and takes them apart again.
const VALUES: &str = r#"
.type Path = [last: symbol, rest: Path]
.type Pair = [name: symbol, size: number]
.decl edge(from: symbol, to: symbol)
.input edge
.decl walk(to: symbol, text: symbol, path: Path, length: number)
walk(x, x, [x, nil], 0) :- edge(x, _).
walk(y, cat(text, ">", y), [y, path], n + 1) :- walk(x, text, path, n), edge(x, y), n < 4.
.decl near(from: Pair, to: Pair)
near([cat(x, "!"), strlen(x)], [cat(y, "!"), strlen(y)]) :- edge(x, y).
near(x, z) :- near(x, y), near(y, z).
near([cat(a, "?"), 0], z) :- near([a, 2], y), b = substr(a, 0, 2), edge(b, c), near([cat(c, "!"), strlen(c)], z), y != z.
near(p, z) :- near([a, 3], _), edge(substr(a, 0, 2), c), p = [to_string(strlen(c)), 1], near(z, [cat(c, "!"), strlen(c)]).
.decl before(last: symbol, previous: symbol)
before(x, y) :- walk(_, _, [x, [y, _]], _), !edge(x, y).
.decl tally(to: symbol, walks: number, first: symbol)
tally(x, n, first) :- edge(_, x), n = count : walk(x, _, _, _), first = min text : walk(x, text, _, _).
.decl numeral(text: symbol)
numeral(to_string(n)) :- n = range(0, 70000).
.decl cyclic()
cyclic() :- near(x, x).
.output walk, near, before, tally, numeral, cyclic
.printsize near
"#;

const ENDLESS: &str = ".decl n(x: number) .output n n(0). n(1). n(x + 2) :- n(x). n(x + 3) :- n(x).";

const CLOSURE: &str = "
.decl edge(from: symbol, to: symbol) .input edge
.decl path(from: symbol, to: symbol) .output path
path(x, y) :- edge(x, y).
path(x, z) :- path(x, y), path(y, z).";

const SOLVE: [&str; 4] = ["solve", "rules.dl", "-D", "-"];

/// On a fast machine the default limits would stop an endless program within a second.
const UNLIMITED: [&str; 4] = ["--max-rows", "4000000000", "--max-rounds", "4000000000"];

fn edges(order: impl Iterator<Item = usize>) -> String {
    order.map(|n| format!("v{}\tv{}\n", n % 40, (n * n + n / 40 + 1) % 40)).collect()
}

fn program(rules: &str) -> Sandbox {
    Sandbox::new(&[("rules.dl", rules), ("edge.facts", &edges(0..70))])
}

/// Writes a hosts file with ports that are free, and that no other test here has been given.
fn hosts(sandbox: &Sandbox, processes: usize) -> Vec<String> {
    static TAKEN: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
    let mut taken = TAKEN.lock().unwrap();
    let mut addresses = Vec::new();
    while addresses.len() < processes {
        let free = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().to_string();
        addresses.extend(taken.insert(free.clone()).then_some(free));
    }
    sandbox.write("hosts", format!("# One for each process.\n\n{}\n", addresses.join("\n")));
    addresses
}

/// A process that does not outlive its test.
struct Process<'a> {
    child: Child,
    sandbox: &'a Sandbox,
    number: usize,
}

fn start<'a>(sandbox: &'a Sandbox, number: usize, arguments: &[&str]) -> Process<'a> {
    let file = |name: &str| std::fs::File::create(sandbox.path(&format!("{name}{number}"))).unwrap();
    let mut command = sandbox.command(arguments);
    command.args(["--hosts", "hosts", "--process", &number.to_string()]);
    Process { child: command.stdout(file("out")).stderr(file("err")).spawn().unwrap(), sandbox, number }
}

impl Process<'_> {
    fn end(mut self) -> Run {
        let code = self.child.wait().unwrap().code();
        let [stdout, stderr] = ["out", "err"].map(|name| self.sandbox.read(&format!("{name}{}", self.number)));
        assert!(!stderr.contains("panicked"), "{stderr}");
        Run { code, stdout, stderr }
    }
}

impl Drop for Process<'_> {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

/// Runs one process for each command line.
fn together(sandbox: &Sandbox, commands: &[&[&str]]) -> Vec<Run> {
    hosts(sandbox, commands.len());
    let processes = Vec::from_iter(commands.iter().enumerate().map(|(number, line)| start(sandbox, number, line)));
    processes.into_iter().map(Process::end).collect()
}

#[track_caller]
fn assert_like(alone: &Run, runs: &[Run]) {
    for (number, run) in runs.iter().enumerate() {
        assert_eq!(run.code, alone.code, "process {number}: {}", run.stderr);
        assert!(run.stdout == if number == 0 { &alone.stdout } else { "" }, "process {number}:\n{:.2000}", run.stdout);
    }
}

#[track_caller]
fn assert_all_fail(runs: Vec<Run>, code: i32, message: &str) {
    runs.into_iter().for_each(|run| assert_eq!(run.exits(code).says(message).stdout, ""));
}

fn with<'a>(command: &[&'a str], more: &[&'a str]) -> Vec<&'a str> {
    [command, more].concat()
}

/// Connects as soon as the process that the test has started is listening.
fn call(address: &str) -> TcpStream {
    let attempt = |_| TcpStream::connect(address).inspect_err(|_| sleep(Duration::from_millis(20))).ok();
    (0..3000).find_map(attempt).expect("the process listens")
}

/// Plays process 1 as far as the greeting, with `version` in place of the real one if it is given.
fn pose(address: &str, version: Option<&str>) -> TcpStream {
    let (mut stream, mut line) = (call(address), String::new());
    BufReader::new(&stream).read_line(&mut line).unwrap();
    let words = Vec::from_iter(line.split(' '));
    stream.write_all([words[0], version.unwrap_or(words[1]), "1", words[3]].join(" ").as_bytes()).unwrap();
    stream
}

#[test]
fn strings_and_records_mean_the_same_in_every_process() {
    let sandbox = program(VALUES);
    // Read in another order, the same symbols get other numbers.
    sandbox.write("reversed/edge.facts", edges((0..70).rev()));
    let alone =
        sandbox.run(&SOLVE).exits(0).prints("v0>v1>v2\t[v2, [v1, [v0, nil]]]").prints("[2, 1]\t[v").prints("?, 0]\t[v");
    let (one_thread, two_threads) = (with(&SOLVE, &["-j1"]), with(&SOLVE, &["-j2"]));
    let reversed = with(&SOLVE, &["-j3", "-F", "reversed"]);
    assert_like(&alone, &together(&sandbox, &[&one_thread]));
    assert_like(&alone, &together(&sandbox, &[&one_thread, &reversed]));
    assert_like(&alone, &together(&sandbox, &[&two_threads, &reversed, &two_threads]));
}

#[test]
fn only_the_first_process_writes_files() {
    let sandbox = program(CLOSURE);
    sandbox.run(&["solve", "rules.dl", "-D", "alone"]).exits(0);
    let runs = together(&sandbox, &[&["solve", "rules.dl", "-D", "first"], &["solve", "rules.dl", "-D", "second"]]);
    runs.into_iter().for_each(|run| _ = run.exits(0).quietly());
    assert_eq!(sandbox.read("first/path.csv"), sandbox.read("alone/path.csv"));
    assert!(!sandbox.path("second").exists());
}

#[test]
fn check_and_query_give_what_one_process_gives() {
    let (sandbox, examples) = (Sandbox::new(&[]), concat!(env!("CARGO_MANIFEST_DIR"), "/examples"));
    let (shop, rules) = (format!("{examples}/shop"), format!("{examples}/rules/secret_in_log.dl"));
    let check = ["check", &shop, "--format", "json", "--select", "all", "--rules", &rules];
    let alone = sandbox.run(&check).exits(1).prints("\"trace\"");
    let elsewhere = with(&check, &["--db", "elsewhere"]);
    assert_like(&alone, &together(&sandbox, &[&check, &elsewhere]));
    assert_like(&alone, &together(&sandbox, &[&check, &elsewhere, &check]));

    sandbox.write(
        "mine.dl",
        ".decl far(from: Function, to: Function) .output far
        far(x, y) :- may_call(x, y). far(x, z) :- far(x, y), far(y, z).",
    );
    for query in [&["query"][..], &["query", "points_to", "call_graph"], &["query", "mine.dl"]] {
        let alone = sandbox.run(query).exits(0);
        assert!(alone.stdout.lines().count() > 5, "{alone:?}");
        assert_like(&alone, &together(&sandbox, &[query, query]));
    }
}

#[test]
fn the_row_limit_counts_the_rows_of_all_processes_exactly() {
    let sandbox = program(CLOSURE);
    let rows = sandbox.run(&SOLVE).stdout.lines().filter(|line| line.contains('\t')).count();
    let (enough, too_few) = (rows.to_string(), (rows - 1).to_string());
    let (enough, too_few) = (with(&SOLVE, &["--max-rows", &enough]), with(&SOLVE, &["--max-rows", &too_few]));
    assert_like(&sandbox.run(&enough).exits(0), &together(&sandbox, &[&enough, &enough, &enough]));
    let alone = sandbox.run(&too_few).exits(3);
    assert_all_fail(together(&sandbox, &[&too_few, &too_few, &too_few]), 3, &alone.stderr);
}

#[test]
fn a_runaway_stops_all_processes() {
    let sandbox = program(ENDLESS);
    let only_time = with(&UNLIMITED, &["--timeout", "1"]);
    for (flags, limit) in
        [(&["--max-rows", "500"][..], "500 rows"), (&["--max-rounds", "50"], "50 rounds"), (&only_time, "1s")]
    {
        let command = with(&SOLVE, flags);
        assert_all_fail(together(&sandbox, &[&command, &command]), 3, &format!("at the limit of {limit}"));
    }
}

#[test]
fn a_shortage_of_memory_in_one_process_stops_all() {
    // One worker follows this chain by itself.
    let sandbox = program(".decl text(x: symbol) .output text text(\"ab\"). text(cat(x, x)) :- text(x).");
    let command = with(&SOLVE, &["--max-memory", "64M"]);
    assert_all_fail(together(&sandbox, &[&command, &command, &command]), 3, "at the limit of 64 MiB");

    sandbox.write("main.js", "eval(1);");
    let command = ["check", "--max-memory", "1M"];
    assert_all_fail(together(&sandbox, &[&command, &command]), 3, "even at its lowest precision");
}

#[test]
fn a_mismatch_is_named_by_every_process() {
    let sandbox = program(CLOSURE);
    sandbox.write("other.dl", CLOSURE.replace("path(y, z)", "edge(y, z)"));
    sandbox.write("other/edge.facts", edges(0..70).replacen("v1\n", "w1\n", 1));
    for (odd, message) in [
        (vec!["solve", "other.dl"], "processes 0 and 2 differ in their rules"),
        (with(&SOLVE, &["-F", "other"]), "processes 0 and 2 differ in their facts for `edge`"),
        (with(&SOLVE, &["--max-rows", "9"]), "processes 0 and 2 differ in their flags for limits"),
        (vec!["query"], "processes 0 and 2 differ in their commands"),
    ] {
        assert_all_fail(together(&sandbox, &[&SOLVE, &SOLVE, &odd]), 2, message);
    }

    sandbox.write("a/main.js", "eval(1);");
    sandbox.write("b/main.js", "eval(2);");
    for (odd, message) in [
        (&["check", "b", "--db", "b-db"][..], "differ in their source files"),
        (&["check", "a", "--select", "all"], "differ in their selected checks"),
    ] {
        assert_all_fail(together(&sandbox, &[&["check", "a"], odd]), 2, message);
    }
}

#[test]
fn another_version_or_hosts_file_is_refused() {
    let sandbox = program(CLOSURE);
    let addresses = hosts(&sandbox, 2);
    let first = start(&sandbox, 0, &SOLVE);
    let _peer = pose(&addresses[0], Some("0.0.1"));
    first.end().exits(2).says("process 1 runs version 0.0.1 of Hornbeam, and this one runs ");

    let (other, addresses) = (program(CLOSURE), hosts(&sandbox, 3));
    other.write("hosts", addresses[..2].join("\n"));
    let processes = [start(&sandbox, 0, &SOLVE), start(&other, 1, &SOLVE)];
    assert_all_fail(processes.map(Process::end).into(), 2, "processes 0 and 1 differ in their hosts files");
}

#[test]
fn a_failure_in_one_process_ends_the_others_with_its_reason() {
    let sandbox = program(CLOSURE);
    let mut runs = together(&sandbox, &[&SOLVE, &["solve", "absent.dl"], &SOLVE]);
    assert!(!runs.remove(1).exits(2).says("absent.dl").stderr.contains("process"));
    assert!(runs.iter().all(|run| run.stderr.contains("absent.dl")));
    assert_all_fail(runs, 2, "process 1 stopped: ");

    let unwritable = ["solve", "rules.dl", "-D", "rules.dl/out"];
    assert_all_fail(together(&sandbox, &[&unwritable, &SOLVE]), 2, "cannot write rules.dl/out");
}

#[test]
fn a_killed_process_is_reported_by_the_others() {
    let sandbox = program(ENDLESS);
    let addresses = hosts(&sandbox, 3);
    let command = with(&SOLVE, &UNLIMITED);
    let first = start(&sandbox, 0, &command);
    // A caller that sends nothing does no harm.
    drop(call(&addresses[0]));
    let (second, third) = (start(&sandbox, 1, &command), start(&sandbox, 2, &command));
    // The port is closed once all have come.
    while TcpStream::connect(&addresses[0]).is_ok() {
        sleep(Duration::from_millis(20));
    }
    sleep(Duration::from_secs(1));
    drop(third);
    assert_all_fail(vec![first.end(), second.end()], 2, &format!("lost process 2 ({})", addresses[2]));
}

#[test]
fn a_process_that_falls_silent_or_sends_nonsense_is_lost() {
    let sandbox = program(CLOSURE);
    for (bytes, cause) in [(&b""[..], "it was silent for 3s"), (b"nonsense", "it sent bytes that make no sense")] {
        let addresses = hosts(&sandbox, 2);
        let first = start(&sandbox, 0, &with(&SOLVE, &["--peer-timeout", "3"]));
        let mut peer = pose(&addresses[0], None);
        peer.write_all(bytes).unwrap();
        first.end().exits(2).says(&format!("lost process 1 ({}): {cause}", addresses[1]));
    }
}

#[test]
fn a_process_that_never_comes_is_named() {
    let sandbox = program(CLOSURE);
    for (present, absent) in [(0, 1), (1, 0)] {
        let addresses = hosts(&sandbox, 2);
        let run = start(&sandbox, present, &with(&SOLVE, &["--peer-timeout", "1"])).end();
        run.exits(2).says(&format!("process {absent} ({}) did not come within 1s", addresses[absent]));
    }
}

#[test]
fn a_stranger_on_either_end_is_an_error() {
    let sandbox = program(CLOSURE);
    let addresses = hosts(&sandbox, 2);
    let first = start(&sandbox, 0, &SOLVE);
    let mut stranger = call(&addresses[0]);
    stranger.write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    first.end().exits(2).says(&format!("{} sent bytes that are not those", stranger.local_addr().unwrap()));

    let addresses = hosts(&sandbox, 2);
    let server = TcpListener::bind(&addresses[0]).unwrap();
    start(&sandbox, 0, &SOLVE).end().exits(2).says(&format!("cannot listen on {}", addresses[0]));
    let second = start(&sandbox, 1, &SOLVE);
    let mut stream = server.accept().unwrap().0;
    stream.write_all(b"220 ready\r\n").unwrap();
    second.end().exits(2).says(&format!("{} sent bytes that are not those", addresses[0]));
}

const SECRET: &str = "0123456789abcdef0123456789abcdef";

#[test]
fn under_a_secret_callers_without_it_are_turned_away_and_the_results_are_the_same() {
    let sandbox = program(VALUES);
    sandbox.write("secret", SECRET);
    sandbox.write("copy", format!("{SECRET}\r\n"));
    sandbox.write("other", SECRET.replace('0', "1"));
    let addresses = hosts(&sandbox, 2);
    let first = start(&sandbox, 0, &with(&SOLVE, &["--secret-file", "secret"]));
    call(&addresses[0]).write_all(b"GET / HTTP/1.1\r\n\r\n").unwrap();
    start(&sandbox, 1, &with(&SOLVE, &["--secret-file", "other"])).end().exits(2).says("has the same secret");
    start(&sandbox, 1, &SOLVE).end().exits(2).says("has a secret, and this process has none");
    let second = start(&sandbox, 1, &with(&SOLVE, &["--secret-file", "copy"]));
    assert_like(&sandbox.run(&SOLVE), &[first.end(), second.end()]);
}

#[test]
fn a_secret_must_be_long_and_is_needed_off_loopback() {
    let sandbox = program(CLOSURE);
    let own = hosts(&sandbox, 1).remove(0);
    // Process 0 calls nobody, so the second address, which is reserved for examples, is only read.
    sandbox.write("hosts", format!("{own}\n192.0.2.1:2101\n"));
    sandbox.write("short", &SECRET[1..]);
    let refusal = |flags: &[&str]| start(&sandbox, 0, &with(&SOLVE, flags)).end().exits(2);
    refusal(&[]).says("192.0.2.1:2101 is not on loopback").says("--secret-file");
    refusal(&["--secret-file", "short"]).says("fewer than 32 bytes");
    refusal(&["--secret-file", "absent"]).says("cannot read absent");
}

#[test]
fn a_fault_in_the_hosts_file_or_the_flags_is_found_before_any_connection() {
    let sandbox = program(CLOSURE);
    let own = hosts(&sandbox, 1).remove(0);
    let everywhere = own.replace("127.0.0.1", "0.0.0.0");
    for (line, problem) in [
        ("node", "expected HOST:PORT, not `node`"),
        ("127.0.0.1:70000", "`70000` is not a port"),
        ("127.0.0.1:0", "`0` is not a port"),
        (&own, &format!("`{own}` is already the address of process 0")),
        (&everywhere, &format!("`{everywhere}` stands for every interface")),
    ] {
        sandbox.write("hosts", format!("{own} # the first\n\n{line}\n"));
        start(&sandbox, 0, &SOLVE).end().exits(2).says(&format!("hosts:3: {problem}"));
    }
    sandbox.write("hosts", &own);
    start(&sandbox, 1, &SOLVE).end().exits(2).says("hosts has no address for process 1: it lists 1");
    start(&sandbox, 0, &with(&SOLVE, &["--engine", "compiled"])).end().exits(2).says("only the dataflow engine");
    sandbox.run(&["watch", "--hosts", "hosts", "--process", "0"]).exits(2).says("unexpected argument '--hosts'");
    sandbox.run(&with(&SOLVE, &["--hosts", "hosts"])).exits(2).says("--process");
    sandbox.run(&with(&SOLVE, &["--hosts", "absent", "--process", "0"])).exits(2).says("cannot read absent");
}
