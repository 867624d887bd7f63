//! `solve`: programs that stand alone, and their files.

use crate::sandbox::Sandbox;

pub const PATHS: &str = "\
.decl edge(from: symbol, to: symbol)
.input edge
.decl path(from: symbol, to: symbol)
.output path
path(x, y) :- edge(x, y).
path(x, z) :- path(x, y), edge(y, z).
";

const RUNAWAY: &str = ".decl n(x: number)\n.output n\nn(0).\nn(x + 1) :- n(x).\n";

#[test]
fn facts_are_read_and_outputs_written_in_order() {
    let main = "#include \"lib/paths.dl\"\n.printsize path\n";
    let sandbox = Sandbox::new(&[("main.dl", main), ("lib/paths.dl", PATHS), ("in/edge.facts", "b\tc d\r\n\"a\tb")]);
    let run = sandbox.run(&["solve", "main.dl", "-F", "in", "-D", "out"]).exits(0).quietly();
    assert_eq!(run.stdout, "path\t3\n");
    assert_eq!(sandbox.read("out/path.csv"), "\"a\tb\n\"a\tc d\nb\tc d\n");
    assert_eq!(sandbox.list("."), ["in", "lib", "main.dl", "out"]);
    sandbox.run(&["solve", "main.dl", "-F", "in", "-D", "-"]).exits(0).prints("path\n===============\n\"a\tb\n");
}

#[test]
fn file_options_records_and_nullary_relations() {
    let program = r#"
        .type List = [head: symbol, tail: List]
        .decl list(size: number, items: List)
        .input list(IO=file, filename="lists.txt", delimiter=",", headers=true, columns="2:0")
        .output list
        .output list(filename="quoted.txt", rfc4180=true, headers=true)
        .decl yes()
        .decl no()
        .output yes, no
        yes() :- list(_, nil).
        no() :- list(7, _).
    "#;
    let lists = "items,unused,size\n[a, [\"b, c\", nil]],x,2\nnil,y,-1\n";
    let sandbox = Sandbox::new(&[("main.dl", program), ("lists.txt", lists)]);
    sandbox.run(&["solve", "main.dl"]).exits(0).quietly();
    assert_eq!(sandbox.read("list.csv"), "-1\tnil\n2\t[a, [b, c, nil]]\n");
    assert_eq!(sandbox.read("quoted.txt"), "size,items\n-1,\"nil\"\n2,\"[a, [b, c, nil]]\"\n");
    assert_eq!([sandbox.read("yes.csv"), sandbox.read("no.csv")], ["()\n", ""]);
}

#[test]
fn errors_and_warnings_show_their_line() {
    let sandbox = Sandbox::new(&[("edge.facts", "")]);
    let solve = |line: &str| {
        sandbox.write("main.dl", format!("{PATHS}{line}\n"));
        sandbox.run(&["solve", "main.dl"]).says("main.dl:7:").says(line)
    };
    let run = solve("path(x, y) :- egde(x, y).").exits(2).says("did you mean `edge`?");
    assert!(run.stderr.starts_with("error: unknown relation `egde`\n"), "{run:?}");
    solve("path(x, x) :- edge(x, y).").exits(0).says("warning: variable `y` is used only once");
    solve("path(x, y) :- edge(x, y), match(\"a(\", x).").exits(0).says("invalid pattern: unclosed group");
    solve(".output edge(IO=sqlite)").exits(2).says("unsupported feature: IO=sqlite");
    solve(".output edge(header=true)").exits(2).says("did you mean `headers`?");
}

#[test]
fn a_bad_facts_file_is_named_with_its_line_and_cause() {
    let sandbox = Sandbox::new(&[("main.dl", ".decl age(name: symbol, years: number)\n.input age\n.output age\n")]);
    sandbox.run(&["solve", "main.dl"]).exits(2).says("cannot read ./age.facts");
    let solve = |facts: &[u8]| {
        sandbox.write("age.facts", facts);
        sandbox.run(&["solve", "main.dl"])
    };
    solve(b"a\t1\nb\told\n").exits(2).says("age.facts:2: `years` needs a 32-bit number, not \"old\"");
    solve(b"a\t1\n\nb 2\n").exits(2).says("age.facts:3: `age` needs 2 field(s)");
    solve(b"a\t1\n\xff\t2\n").exits(2).says("age.facts:2: the text is not UTF-8");
    solve(b"a\t1\tmore\n").exits(0).says("age.facts:1:").says("the surplus is ignored");
}

#[test]
fn a_runaway_rule_is_stopped_and_named() {
    let sandbox = Sandbox::new(&[("main.dl", RUNAWAY)]);
    sandbox.run(&["solve", "main.dl", "--max-rows", "100"]).exits(3).says("`n` was still growing").says("--max-rows");
    let endless = ["solve", "main.dl", "--timeout", "1", "--max-rows", "4000000000", "--max-rounds", "4000000000"];
    sandbox.run(&endless).exits(3).says("`n` had").says("--timeout");
    assert_eq!(sandbox.list("."), ["main.dl"]);
}

#[test]
fn an_export_for_souffle_loads_as_it_is() {
    let sandbox = Sandbox::new(&[("a.js", "f('tab\\there \"q\"\\nline', '');\n")]).extracted();
    sandbox
        .run(&["export", "--all", "--format", "souffle", "--out", "facts"])
        .exits(0)
        .prints("solve mine.dl -F facts");
    assert!(sandbox.read("facts/schema.dl").contains(".decl argument_count(call: Node, count_: number)"));
    let program = r#"
        #include "facts/schema.dl"
        .decl argument(index: number, text: symbol)
        .output argument(rfc4180=true)
        argument(index, text) :- call(call, _, "f", _), call_argument(call, index, value), literal(value, _, text).
    "#;
    sandbox.write("mine.dl", program);
    sandbox.run(&["solve", "mine.dl", "-F", "facts"]).exits(0).quietly();
    assert_eq!(sandbox.read("argument.csv"), "0,\"tab\there \"\"q\"\"\nline\"\n1,\"\"\n");
}
