//! Which variable each name means, and what functions are called and receive.

use super::*;

/// For each read of `name`, in source order: the line that declares it, or 0 if it is free.
fn declaring_lines(source: &str, name: &str) -> Vec<u32> {
    let unit = lower(source);
    let instructions = unit.functions.iter().flat_map(|function| &function.body);
    let reads = instructions.filter(|read| read.span.end_column == read.span.column + name.len() as u32);
    let reads = reads.filter_map(|read| match read.op {
        Op::LoadName(free) if free == name => Some((read.span, 0)),
        Op::LoadVariable(id) if unit.variables[id.index()].name == name => {
            Some((read.span, unit.variables[id.index()].span.line))
        }
        _ => None,
    });
    let mut reads: Vec<_> = reads.collect();
    reads.sort();
    reads.into_iter().map(|(_, line)| line).collect()
}

#[test]
fn names_resolve_to_the_right_declaration() {
    for (source, expected) in [
        ("x;\nif (c) { for (;;) { var x; } }", vec![2]),
        ("x;\nfunction f() { var x; }", vec![0]),
        ("let x;\n{ x;\nlet x; }\nx;", vec![3, 1]),
        ("for (const x of a) x;\nx;", vec![1, 0]),
        ("for (let x;;) x;\nx;", vec![1, 0]),
        ("switch (x) { case 1: x;\ncase 2: let x; }", vec![0, 2]),
        ("try {} catch ({ x }) { x; }\nx;", vec![1, 0]),
        ("(function x() { x; });\nx;", vec![1, 0]),
        ("(function x(\nx) { x; });", vec![2]),
        ("(class x { m() { x; } });\nx;", vec![1, 0]),
        ("{ class x {} x; }\nx;", vec![1, 0]),
        ("let x;\nfunction f(a = x) {\nvar x; x; }", vec![1, 3]),
        ("function f(a = () => x,\nx) {\nvar x; x; }", vec![2, 2]),
        ("let x;\nclass C { a = x;\nconstructor(x) { x; } }", vec![1, 3]),
        ("class C { static { var x; x; }\nstatic { x; } }", vec![1, 0]),
        ("x;\nimport x from 'm';", vec![2]),
        ("x;\nexport const { a: [x] } = o;", vec![2]),
        ("let \\u0078;\nx;", vec![1]),
    ] {
        assert_eq!(declaring_lines(source, "x"), expected, "{source}");
    }
}

#[test]
fn a_function_in_a_block_escapes_only_in_sloppy_code_without_a_clash() {
    for (source, expected) in [
        ("{ function x() {} }\nx;", 1),
        ("if (c) function x() {}\nx;", 1),
        ("'use strict'; { function x() {} }\nx;", 0),
        ("export {}; { function x() {} }\nx;", 0),
        ("{ async function x() {} }\nx;", 0),
        ("{ let x; { function x() {} } }\nx;", 0),
        ("class C { m() { { function x() {} }\nx; } }", 0),
    ] {
        assert_eq!(declaring_lines(source, "x"), [expected], "{source}");
    }
    assert_top_level("{ g(); function f() {} }", "store f, f1; %1 = call ::g(); store f, f");
}

#[test]
fn declarations_are_hoisted() {
    assert_top_level("f(); var a; let b; function f() {}", "store f, f1; %1 = call f(); store b, undefined");
    assert_eq!(lower("var a; var a;").functions[0].body[0].op, Op::Declare(VariableId(0)));
    assert_eq!(lower("var a; var a;").variables.len(), 1);
    assert_body("function f(undefined) { return undefined }", "f", "return undefined");
    assert_eq!(declaring_lines("function f(undefined) { return undefined }", "undefined"), [1]);
}

#[test]
fn arrows_share_this_and_arguments() {
    let unit = lower("function f(a, ...r) { return () => [this, arguments]; } function g() { function h() { this } }");
    let (f, arrow) = (function(&unit, "f"), &unit.functions[2]);
    let kinds: Vec<_> = f.parameters.iter().map(|parameter| parameter.kind).collect();
    assert_eq!(kinds, [ParameterKind::Positional, ParameterKind::Rest, ParameterKind::AllArguments]);
    assert_eq!((arrow.kind, arrow.receiver, arrow.parameters.len()), (FunctionKind::Lambda, None, 0));
    for variable in [f.receiver.unwrap(), f.parameters[2].variable] {
        assert!(arrow.body.iter().any(|instruction| instruction.op == Op::LoadVariable(variable)));
    }
    assert!(function(&unit, "g").receiver.is_none() && function(&unit, "h").receiver.is_some());
}

#[test]
fn parameters_take_defaults_and_patterns() {
    let source = "function f(a = 1, { b }) {}";
    assert_body(
        source,
        "f",
        "%1 = equal a, undefined; branch_if %1, L1, L2; L1: store a, 1; L2: %2 = load_field $1.b; store b, %2",
    );
    let unit = lower(source);
    let kinds = function(&unit, "f").parameters.iter().map(|parameter| unit.variables[parameter.variable.index()].kind);
    assert_eq!(kinds.collect::<Vec<_>>(), [VariableKind::Parameter, VariableKind::Temporary]);
}

#[test]
fn anonymous_functions_take_the_name_of_their_place() {
    for (source, expected) in [
        ("const f = () => {}", Some("f")),
        ("const g = function f() {}", Some("f")),
        ("f ??= (function () {})", Some("f")),
        ("a.b.f = function () {}", Some("f")),
        ("({ f() {} })", Some("f")),
        ("({ 'f': function () {} })", Some("f")),
        ("const { f = () => {} } = o", Some("f")),
        ("export default function () {}", Some("default")),
        ("({ [k]: () => {} })", None),
        ("const f = g(() => {})", None),
    ] {
        assert_eq!(lower(source).functions[1].name.map(|name| name.as_str()), expected, "{source}");
    }
    let modifiers = lower("async function* f() {}").functions[1].modifiers;
    assert!(modifiers.is_async && modifiers.is_generator);
}

#[test]
fn the_top_level_gets_what_its_host_provides() {
    assert_top_level(
        "exports.a = this",
        "%1 = new_object; %2 = new_object; store_field %1.exports, %2; store module, %1; store exports, %2; \
         store this, %2; store_field exports.a, this",
    );
    assert_top_level("export {}; x = this", "store this, undefined; store_name x, this");
    assert_top_level("x = this", "store this, ::globalThis; store_name x, this");
    assert_eq!(lower("let module; module.exports = 1; require;").exports, []);
}
