//! Each mistake is reported with its cause and its place.

use hornbeam_datalog::Sources;

use crate::{compile, program};

/// Each case is a program, the text that its first error points at, and part of the rendered error.
#[track_caller]
fn assert_errors(cases: &[(&str, &str, &str)]) {
    for &(text, place, message) in cases {
        let (sources, compiled) = compile(text);
        let errors = compiled.err().unwrap_or_else(|| panic!("`{text}` was accepted"));
        let (span, rendered) = (errors[0].span, sources.render(&errors[..1], false));
        assert!(rendered.contains(message), "{rendered}");
        assert_eq!(&sources.text(span.file)[span.start..span.end], place, "{rendered}");
    }
}

#[test]
fn syntax_errors() {
    assert_errors(&[
        ("n(1) n(2).", "n", "expected `:-` or `.`"),
        ("n(x) :- n(x)", "", "found the end of the text"),
        ("s(\"é).", "\"", "never closed"),
        (".dcel q()", ".dcel", "did you mean `.decl`?"),
        ("n(4294967296).", "4294967296", "not a 32-bit number"),
        ("n(strln(\"\")).", "strln", "did you mean `strlen`?"),
        ("s(substr(\"\")).", "substr(\"\")", "at least 3"),
        (&format!("n({}1).", "-".repeat(9999)), "-", "nested more than"),
        ("n(x) :- a(x, _), b(x, _). .plan 0: (1, 1)", "0: (1, 1)", "each positive atom"),
    ]);
    assert_eq!(compile("n(. n(1). s(]).").1.unwrap_err().len(), 2);
}

#[test]
fn an_enumeration_takes_only_its_branches() {
    let with = |text| format!(".type Side = Left {{}} | Right {{}} .type End = Top {{}} .decl side(x: Side) {text}");
    assert_errors(&[
        (&with("side($Lefft)."), "Lefft", "did you mean `$Left`?"),
        (&with("side(\"left\")."), "\"left\"", "expected `Side`, found `symbol`"),
        (&with("n(1) :- side(x), x != \"left\"."), "\"left\"", "expected `Side`, found `symbol`"),
        (&with("n(1) :- side($Top)."), "$Top", "expected `Side`, found `End`"),
        (&with(".type Other = Left {}"), "Left", "branch `Left` is declared twice"),
        ("#define X 1 #define X 2", "X", "constant `X` is declared twice"),
    ]);
}

#[test]
fn other_features_are_refused_by_name() {
    assert_errors(&[
        ("n(ord(x)) :- s(x).", "ord", "unsupported feature: `ord`"),
        (".decl q(x: float)", "float", "unsupported feature: `float`"),
        ("n(1.5).", "1", "unsupported feature: `float`"),
        (".decl q(x: number, y: number) eqrel", "eqrel", "unsupported feature: `eqrel`"),
        (".decl q(x: number) choice-domain x", "choice", "unsupported feature: `choice-domain`"),
        (".type T = A {} | B { n: number }", "n", "unsupported feature: algebraic data types with fields"),
        (".lattice number<> { Lub -> @lub(_, _) }", "@", "unsupported feature: user-defined functors"),
        ("n(@f(1)).", "@", "unsupported feature: user-defined functors"),
        ("#define X(y) y", "X", "unsupported feature: macros other than one number or string"),
        ("#ifdef X", "#ifdef", "unsupported feature: the preprocessor"),
        ("n(sin(1)).", "sin", "unsupported feature: `sin`"),
        ("n(x) :- n(x), [x] != nil.", "[x]", "unsupported feature: records of no declared type"),
        (
            "n(w) :- 0 < count : { 0 < min y : { a(y, w) } }.",
            "count : { 0 < min y : { a(y, w) } }",
            "unsupported feature: witnesses of nested",
        ),
        ("n(mean x : n(x)).", "mean", "unsupported feature: `mean`"),
    ]);
}

#[test]
fn names_and_arities() {
    assert_errors(&[
        ("node(x) :- ndoe(x).", "ndoe", "did you mean `node`?"),
        ("n(1, 2).", "n(1, 2)", "`n` has 1 column, but is used with 2"),
        (".decl q(x: Nod)", "Nod", "did you mean `Node`?"),
        (".decl n(x: number)", "n", "declared twice"),
        (".type A <: B .type B <: A", "A", "circle"),
        (".comp C { .init c = C } .init c = C", "C", "contains or inherits from itself"),
        (".comp C<T> {} .init c = C", "C", "takes 1 type arguments"),
        (".comp B { .decl q() } .comp C : B { .override q } .init c = C", "q", "`overridable`"),
    ]);
}

#[test]
fn types() {
    assert_errors(&[
        ("n(x) :- s(x).", "x", "expected `number`, found `symbol`"),
        ("either(x) :- node(x), class(x).", "x", "expected `Class`, found `Node`"),
        ("class(x) :- node(x).", "x", "expected `Class`, found `Node`"),
        ("node(1).", "1", "expected `Node`, found `number`"),
        ("node(x) :- node(x), node(y), x < y.", "x", "no order"),
        ("s(to_string(x)) :- node(x).", "x", "no text"),
        ("n(as(x, number)) :- s(x).", "x", "type mismatch"),
        ("pair([1]).", "[1]", "`Pair` has 2 fields"),
        ("pair([1, \"\"]).", "\"\"", "expected `number`"),
        (".type T = Node | symbol", "symbol", "members of a union"),
    ]);
    program("either(x) :- node(x). node(x) :- either(x). class(as(x, Class)), class(child(x, 1)) :- node(x).");
}

#[test]
fn unbound_variables() {
    assert_errors(&[
        ("n(valeu) :- n(value).", "valeu", "did you mean `value`?"),
        ("n(1) :- !n(y).", "y", "`y` is not bound"),
        ("n(x) :- n(x + 1).", "x", "`x` is not bound"),
        ("n(_).", "_", "cannot be used in a head"),
        ("p(x, y) :- y = count : a(x, _).", "x", "`x` is not bound"),
        ("n(x) :- x = count : a(x, _).", "count : a(x, _)", "needs its result"),
    ]);
}

#[test]
fn a_cycle_through_negation_or_an_aggregate_is_spelled_out() {
    assert_errors(&[
        (
            "a(x, x) :- n(x), !b(x, _). b(x, y) :- c(x, y). c(x, y) :- a(x, y).",
            "b(x, _)",
            "`a` negates `b`, `b` uses `c`, `c` uses `a`",
        ),
        ("n(count : n(_)).", "n(_)", "`n` aggregates `n`"),
    ]);
}

#[test]
fn warnings() {
    let messages = |text| program(text).warnings.into_iter().map(|warning| warning.message).collect::<Vec<_>>();
    assert_eq!(messages("n(x) :- a(x, y), (b(x, _z) ; c(x, _))."), ["variable `y` is used only once"]);
    assert!(messages("p(x, y) :- n(x), a(y, _).")[0].starts_with("cross product"));
    assert!(messages("p(x, y) :- n(x), a(y, _). .plan 0: (1, 2)").is_empty());
}

#[test]
fn mistakes_in_lattices() {
    let least = ".type D <: number .lattice D<> { Lub -> min(_, _) } .decl d(x: number, d: D<>)";
    let most = ".type E <: number .lattice E<> { Lub -> max(_, _) } .type F = D | E .decl e(e: number<>)";
    assert_errors(&[
        (".decl q(x: number<>)", "number", "`number` has no lattice"),
        (".lattice Nod<> { Lub -> min(_, _) }", "Nod", "did you mean `Node`?"),
        (".lattice number<> { Bottom -> 0 }", "number", "needs a `Lub`"),
        (".lattice number<> { Lub -> _ + _ }", "_ + _", "expected `min(_, _)`"),
        (".lattice number<> { Lub -> min(_, _), Glb -> _ bor _ }", "_ bor _", "not the dual"),
        (".lattice number<> { Lub -> min(_, _), Lub -> min(_, _) }", "Lub", "given twice"),
        (".lattice number<> { Botom -> 1 }", "Botom", "did you mean `Bottom`?"),
        (".lattice number<> { Top -> 1 + 1 }", "1 + 1", "expected a number, a string or `nil`"),
        (".lattice symbol<> { Lub -> flat(_, _) }", "symbol", "needs a `Top`"),
        (".lattice symbol<> { Lub -> min(_, _) }", "symbol", "can only be `flat(_, _)`"),
        (".lattice symbol<> { Lub -> flat(_, _), Top -> 0 }", "symbol", "cannot hold"),
        (&format!("{least} .lattice D<> {{ Lub -> max(_, _) }}"), "D", "declared twice"),
        (&format!("{least} n(x) :- n(x), !d(x, 3)."), "3", "a lattice's value in a negated atom"),
        (&format!("{least} d(x, 0) :- n(x). n(v + 1) :- d(_, v)."), "v + 1", "a value of `d` that may still rise"),
        (&format!("{least} d(x, v) <= d(x, w) :- v < w."), "d(x, v) <= d(x, w)", "a relation with a lattice"),
        (
            &format!("{least} {most} .lattice number<> {{ Lub -> _ bor _ }} n(v) :- d(_, v), e(v)."),
            "v",
            "two different",
        ),
    ]);
    program(&format!("{least} d(x, 0) :- n(x). n(x + 1) :- d(x, v), v < 3, x < 9. a(x, v) :- d(x, v)."));
}

#[test]
fn mistakes_in_subsumptions() {
    assert_errors(&[
        ("a(x, _) <= b(x, _).", "a(x, _) <= b(x, _)", "two rows of one relation"),
        (".decl q() q() <= q().", "q() <= q()", "a relation with columns"),
        ("n(x) <= n(y) :- x < y + z.", "z", "is not bound"),
        ("n(x) <= n(y) :- !n(x + y).", "n(x + y)", "depends on itself through a negation"),
    ]);
}

#[test]
fn a_private_relation_belongs_to_its_file() {
    assert_errors(&[
        ("/// @public\n.decl q() private", "q", "both `@public` and `private`"),
        (".decl q() private .decl q()", "q", "declared twice"),
    ]);
    let compile = |last: &str| {
        let mut sources = Sources::default();
        sources.add("a/one.dl", ".decl own, twin(n: number) private twin(1). own(n) :- twin(n).");
        sources.add("b/one.dl", ".decl twin(s: symbol) private twin(\"b\").");
        sources.add("last.dl", last);
        hornbeam_datalog::compile(&mut sources).map_err(|errors| sources.render(&errors, false))
    };
    let relations = compile(".decl twin() twin().").unwrap().relations;
    let facts = Vec::from_iter(relations.iter().map(|relation| (relation.name.as_str(), relation.facts.len())));
    assert_eq!(facts, [("own", 0), ("one.twin", 1), ("one2.twin", 1), ("twin", 1)]);
    for use_of_it in ["own(2).", ".output own", ".decl q() q() :- own(_)."] {
        assert!(compile(use_of_it).unwrap_err().contains("`own` is private to a/one.dl"), "{use_of_it}");
    }
    assert!(!compile("owm(2).").unwrap_err().contains("did you mean"));
}
