//! Tests of the Lua frontend and its linker.

use super::LUA;
use crate::extract;
use crate::ir::*;
use crate::kit::syntax::{MAX_DEPTH, Syntax, assert_generated};
use crate::kit::testing::{calls, function, spell};
use crate::source_tree::SourceTree;
use std::collections::BTreeSet;
use std::io;
use std::sync::Arc;

const SAMPLE: &str = include_str!("samples/everything.lua");

fn lower(source: &str) -> Unit {
    let unit = extract(LUA, source).unwrap();
    assert_eq!(unit.syntax_errors, [0; 0], "{source}");
    verify(&unit).unwrap_or_else(|error| panic!("{error}\n{unit}"));
    unit
}

fn body(source: &str) -> String {
    let unit = lower(&format!("function m(a, b, ...) {source} end"));
    spell(&unit, function(&unit, "m"))
}

#[test]
fn the_vocabulary_is_that_of_the_grammar() {
    assert_generated("lua", &[tree_sitter_lua::NODE_TYPES]);
}

#[test]
fn the_sample_uses_every_kind_of_node_and_all_of_it_is_lowered() {
    let syntax = Syntax::parse(&(LUA.grammar)(), SAMPLE).unwrap();
    let (mut used, mut pending) = (BTreeSet::new(), vec![syntax.tree.root_node()]);
    while let Some(node) = pending.pop() {
        used.insert(node.kind());
        pending.extend(node.named_children(&mut node.walk()));
    }
    for kind in serde_json::from_str::<Vec<serde_json::Value>>(tree_sitter_lua::NODE_TYPES).unwrap() {
        let name = kind["type"].as_str().unwrap();
        assert!(kind["named"] == false || kind["subtypes"].is_array() || used.contains(name), "{name}");
    }
    let unit = lower(SAMPLE);
    let names = Vec::from_iter(calls(&unit).filter(|call| !call.is_implicit).map(|call| call.name.as_str()));
    assert_eq!(names, ["open", "setmetatable", "words", "print", "new", "area"]);
}

#[test]
fn damaged_samples_still_verify() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let mut source = SAMPLE.to_owned();
        for _ in 0..random.usize(1..4) {
            let start = random.usize(..source.len());
            let patch = random.choice(["", "(", "end ", "\"", ",", " local ", "[[", "::", " return "]).unwrap();
            source.replace_range(start..source.len().min(start + random.usize(..12)), patch);
        }
        verify(&extract(LUA, &source).unwrap()).unwrap_or_else(|error| panic!("{error} in:\n{source}"));
    }
}

#[test]
fn long_chains_are_not_deep() {
    let length = 2 * MAX_DEPTH;
    for source in
        [format!("x = {}1", "f() .. ".repeat(length)), format!("if a then {} end", "elseif f() then ".repeat(length))]
    {
        let thread = std::thread::Builder::new().stack_size(crate::STACK_BYTES);
        assert_eq!(calls(&thread.spawn(move || lower(&source)).unwrap().join().unwrap()).count(), length);
    }
}

#[test]
fn literals_are_decoded() {
    for (written, expected) in [
        (r#""a\t\65\x42\u{e9}\z   b\"""#, r#""a\tABéb\"""#),
        ("[==[\na]]b]==]", r#""a]]b""#),
        ("0xff", "255"),
        ("0xffffffffffffffff", "-1"),
        ("0x.8p1", "1.0"),
        ("3e2", "300.0"),
        ("4294967296ULL", "4294967296L"),
    ] {
        assert_eq!(body(&format!("return {written}")), format!("return {expected}"));
    }
}

#[test]
fn a_method_gets_its_object_first() {
    assert_eq!(body("a:f(b) a.f(b)"), "%1 = call a.f(a, b); %2 = call a.f(b)");
}

#[test]
fn only_the_last_of_a_list_gives_several_values() {
    assert_eq!(body("local x, y = f(), (g())"), "%1 = call ::f(); %2 = call ::g(); store x, %1; store y, %2");
    assert_eq!(
        body("local x, y = f()"),
        "%1 = new_array; %2 = call ::f(<results>=%1); %3 = load_index %1, 0; store x, %2; store y, %3"
    );
}

struct NoManifests;

impl SourceTree for NoManifests {
    fn read(&self, _: &str) -> io::Result<Vec<u8>> {
        Err(io::ErrorKind::NotFound.into())
    }
}

#[test]
fn require_finds_the_nearest_file() {
    let paths = ["app/util.lua", "deps/lib/json.lua", "fixtures/socket.lua", "util.lua", "web/router/init.lua"];
    for (specifier, expected) in [
        ("util", Some("app/util.lua")),
        ("web.router", Some("web/router/init.lua")),
        ("json", Some("deps/lib/json.lua")),
        ("socket", None),
    ] {
        let main = ("app/main.lua".to_owned(), lower(&format!("local require = require; require '{specifier}'")));
        let files = paths.iter().map(|path| (path.to_string(), lower("return {}"))).chain([main]).collect();
        let program = crate::link::link(files, &(Arc::new(NoManifests) as Arc<dyn SourceTree>), &Default::default());
        program.units.iter().for_each(|unit| verify_linked(unit).unwrap());
        let found = program.units[0].functions[0].body.iter().find_map(|instruction| match instruction.op {
            Op::LoadGlobal(Global::Variable(unit, _)) => Some(program.paths[unit.index()].as_str()),
            _ => None,
        });
        assert_eq!(found, expected, "{specifier}");
    }
}
