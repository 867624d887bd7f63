//! What a host learns about a program: its declarations, goals and generated files.

use std::path::Path;

use hornbeam_datalog::plan::Constant;
use hornbeam_datalog::{GoalTerm, Primitive, Sources, ascent, compile_with_includes, parse_declarations, parse_goal};

use crate::{compile, program};

#[test]
fn declarations_keep_their_documentation() {
    let text =
        "/// A place.\n.type Node <: entity\n/// Holds if\n/// so.\n/// @public\n.decl q(at: Node)\nq(x) :- other(x).";
    let declared = parse_declarations("schema.dl", text).unwrap();
    let relation = &declared.relations[0];
    assert_eq!((&*declared.types[0].doc, &*relation.doc, relation.public), ("A place.", "Holds if\nso.", true));
    assert_eq!((&*relation.columns[0].type_name, relation.columns[0].primitive), ("Node", Primitive::Entity));
}

#[test]
fn named_constants_and_branches_are_constants() {
    let program = program(
        ".type Side = Left {} | Right {} .decl q(side: Side, at: number, name: symbol)
         q($Left, LAST, NAME). q($Right(), 0, NAME).
         #define LAST -1
         #define NAME \"x\"",
    );
    let row = |side: &str, at| vec![Constant::Symbol(side.into()), Constant::Number(at), Constant::Symbol("x".into())];
    assert_eq!(program.relation(program.find_relation("q").unwrap()).facts, [row("$Left", -1), row("$Right", 0)]);
    assert!(program.warnings.is_empty());
}

#[test]
fn words_of_the_language_may_name_variables_and_qualifiers_are_accepted() {
    let program = program(
        ".pragma \"legacy\" .decl q(count: number) brie inline .output q(IO=stdout, delimiter=\"\\t\")
         q(max - min) :- a(max, min), b(count, ?sum), count < ?sum.",
    );
    assert_eq!(program.directives[0].options, [("IO".into(), "stdout".into()), ("delimiter".into(), "\t".into())]);
}

#[test]
fn each_file_is_included_once_relative_to_its_includer() {
    let mut sources = Sources::default();
    sources.add("rules/main.dl", "#include \"lib/a.dl\"\n.include \"./lib/a.dl\"\nq(1).");
    let mut read = |path: &Path| {
        assert_eq!(path, Path::new("rules/lib/a.dl"));
        Ok(".include \"../main.dl\" .decl q(x: number)".to_owned())
    };
    assert_eq!(compile_with_includes(&mut sources, &mut read).unwrap().relations[0].facts.len(), 1);
}

#[test]
fn goals() {
    let mut sources = Sources::default();
    let (good, bad) = (sources.add("goal", "calls(_, \"App.main\", callee, -3)"), sources.add("goal", "calls(1 + 1)"));
    let goal = parse_goal(&sources, good).unwrap();
    let terms: Vec<_> = goal.terms.into_iter().map(|(term, _)| term).collect();
    let (symbol, variable) = (GoalTerm::Symbol("App.main".into()), GoalTerm::Variable("callee".into()));
    assert_eq!((&*goal.relation, terms), ("calls", vec![GoalTerm::Wildcard, symbol, variable, GoalTerm::Number(-3)]));
    assert_eq!(parse_goal(&sources, bad).unwrap_err().span.start, 6);
}

#[test]
fn an_edit_leaves_the_modules_of_other_strata_as_they_were() {
    let module = |before: &str| {
        let (_, compiled) = compile(&format!("{before} .decl q(x: symbol) q(x) :- q(x), s(x), s(\"k\"), q(\"j\")."));
        let program = compiled.unwrap();
        let stratum = program.relation(program.find_relation("q").unwrap()).stratum.unwrap();
        let file =
            ascent::generate(&program, |_| true).unwrap().into_iter().find(|file| file.name == "r_q.rs").unwrap();
        (file, program.strata[stratum].fingerprint)
    };
    assert_eq!(
        module(""),
        module(".decl new(x: symbol)\nnew(\"z\") :- s(\"y\").\np(x, z) :- p(x, y), a(y, z), p(z, 1).\n")
    );
}

#[test]
fn any_edit_to_a_stratum_changes_its_fingerprint() {
    let edits = [
        "q(x) :- s(x).",
        "q(x) :- s(x). .input q",
        "q(x) :- s(x), x != \"a\".",
        "q(x) :- s(x), x != \"b\".",
        "q(x) :- s(x), x = \"b\".",
        "q(x) :- s(x), q(_).",
        "q(x) :- s(x), limit(x). limit(\"c\").",
        "q(x) :- s(x), limit(x). limit(\"d\").",
    ];
    let fingerprint = |rules| compile(&format!(".decl q, limit(x: symbol) {rules}")).1.unwrap().strata[0].fingerprint;
    assert_eq!(std::collections::BTreeSet::from(edits.map(fingerprint)).len(), edits.len());
}
