//! The order of strata, and of the steps in a rule.

use crate::program;

#[track_caller]
fn assert_plan(text: &str, expected: &[&str]) {
    let program = program(text);
    let rules = program.strata.iter().flat_map(|stratum| &stratum.rules);
    assert_eq!(rules.map(|rule| program.explain(rule)).collect::<Vec<_>>(), expected);
}

#[test]
fn strata_come_after_those_they_read() {
    let program = program("n(x) :- p(x, _), !a(x, x). a(x, y) :- b(x, y). b(x, y) :- a(y, x) ; c(x, y).");
    let names = |ids: &[_]| ids.iter().map(|&id| program.relation(id).name.as_str()).collect::<Vec<_>>().join(" ");
    let strata: Vec<_> =
        program.strata.iter().map(|it| (names(&it.relations), names(&it.reads), it.recursive)).collect();
    assert_eq!(strata, [("a b".into(), "c".into(), true), ("n".into(), "a p".into(), false)]);
}

#[test]
fn a_plain_rule_scans_one_atom_and_avoids_cross_products() {
    assert_plan(
        "p(x, w + 1) :- a(x, 7), c(z, w), b(x, z), !n(x), s(_), w > 0.",
        &["p(v0, v4) :- some s(_), a(v0, v1), Equal(v1, 7), no n(=v0), b(=v0, v2), c(=v2, v3), NumberLess(0, v3), \
           v4 = Add(v3, 1)."],
    );
}

#[test]
fn the_recursive_atom_goes_first() {
    assert_plan("p(x, w) :- a(x, y), b(y, z), p(u, w), u = z.", &["p(v3, v1) :- p(v0, v1), b(v2, =v0), a(v3, =v2)."]);
}

#[test]
fn a_chain_is_joined_from_its_complete_end_however_it_is_written() {
    let atoms = ["a(y, x)", "p(x, z)", "p(z, w)"];
    for order in [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        assert_plan(
            &format!("p(y, w) :- {}.", order.map(|place| atoms[place]).join(", ")),
            &["part0(v1, v2) :- p(v0, v1), a(v2, =v0).", "p(v1, v2) :- part0(v0, v1), p(=v0, v2)."],
        );
    }
}

#[test]
fn recursive_atoms_meet_two_at_a_time_without_dead_variables() {
    assert_plan("p(x, z) :- p(x, y), p(y, z), !n(y).", &["p(v0, v2) :- p(v0, v1), p(=v1, v2), no n(=v1)."]);
    assert_plan(
        "p(x, w), p(w, x) :- p(x, y), a(y, z), p(z, w).",
        &[
            "part0(v0, v2) :- p(v0, v1), a(=v1, v2).",
            "p(v0, v2) :- part0(v0, v1), p(=v1, v2).",
            "p(v2, v0) :- part0(v0, v1), p(=v1, v2).",
        ],
    );
    assert_plan(
        "p(x, y) :- p(y, x), p(x, 3).",
        &["part0(v0) :- p(v0, v1), Equal(v1, 3).", "p(v1, v0) :- p(v0, v1), part0(=v1)."],
    );
}

#[test]
fn a_recursive_atom_that_binds_nothing_runs_the_rest_once() {
    assert_plan("p(x, y) :- p(_, _), a(x, y).", &["part0() :- p(_, _).", "p(v0, v1) :- part0(), a(v0, v1)."]);
}

#[test]
fn a_plan_overrides_the_order() {
    assert_plan("p(x, z) :- a(x, y), b(y, z). .plan 0: (2, 1)", &["p(v2, v1) :- b(v0, v1), a(v2, =v0)."]);
}

#[test]
fn an_atom_that_matches_one_fact_becomes_constants() {
    assert_plan(
        "c(1, 10). c(2, 20). p(x, z) :- a(x, y), c(2, most), y < most, b(x, z).",
        &["p(v0, v2) :- a(v0, v1), NumberLess(v1, 20), b(=v0, v2)."],
    );
    assert_plan(".input c c(2, 20). n(x) :- c(2, x).", &["n(v1) :- c(v0, v1), Equal(v0, 2)."]);
}

#[test]
fn linking_plans_again_only_the_strata_that_a_part_adds_to() {
    let (sources, base) = crate::compile(
        "/// @public\n.decl seed(x: number)\n.input seed\n/// @public\n.decl grown(x: number)\n\
         seed(x) :- n(x). grown(x) :- seed(x), !a(x, _). p(x, x) :- grown(x).",
    );
    let base = hornbeam_datalog::Program::decode_whole(&base.unwrap().encode()).unwrap();
    let link = |text: &str| {
        let mut own = hornbeam_datalog::Sources::default();
        own.add("mine.dl", text);
        let interface = base.add_interface(&mut own, &mut |_| unreachable!());
        let program = &hornbeam_datalog::compile(&mut own).unwrap();
        base.clone().link(sources.clone(), &[hornbeam_datalog::Part { program, sources: &own, interface }])
    };
    let linked = link(".type Pair = [only: symbol] .decl p(x: Pair) p([\"a\"]). seed(1) :- p(_).").unwrap().program;
    let is_kept = |name: &str| {
        let fingerprint = |program: &hornbeam_datalog::Program| {
            program.strata[program.relation(base.find_relation(name).unwrap()).stratum.unwrap()].fingerprint
        };
        fingerprint(&linked) == fingerprint(&base)
    };
    assert_eq!(["seed", "grown", "p"].map(is_kept), [false, true, true]);
    let own = linked.relations.last().unwrap();
    assert_eq!((own.name.as_str(), own.namesakes, linked.fields(&own.columns[0].type_name).len()), ("p", 1, 1));

    assert!(link("seed(x + 1) :- grown(x), x < 5.").is_ok());
    let error = link("\nseed(x) :- x = 1, !grown(x).").err().unwrap();
    assert!(error.contains("`seed` depends on itself through a negation") && error.contains("mine.dl:2"), "{error}");
}
