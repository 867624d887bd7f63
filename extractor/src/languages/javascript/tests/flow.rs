//! JavaScript with Flow's types lowers as it does without them.

use super::*;

#[test]
fn types_leave_no_trace() {
    let pairs = [
        ("function f(a: ?string, b?: number = 1): void { g(a); }", "function f(a, b = 1) { g(a); }"),
        ("const f = (a: {| +b: 1 |}, c: string => void): {||} => g(a);", "const f = (a, c) => g(a);"),
        ("g(((a: any): Array<*>), { b: (c: T) }, d ? (e: T) : h);", "g(a, { b: c }, d ? e : h);"),
        ("import typeof T from 't';\nimport { type U, v } from 'u';\nv();", "import { v } from 'u';\nv();"),
        ("export opaque type A: string = string;\ntype B = {\n  c: 1,\n  ...\n}\ng();", "g();"),
        ("declare export function f(Array<T>): void;\ndeclare class A { +b: 1 }\ng();", "g();"),
        ("class A<+T: B = C> extends D<{||}> { +e: T = g(); }", "class A extends D { e = g(); }"),
        ("function f(a: mixed): boolean %checks { return g(a); }", "function f(a) { return g(a); }"),
        ("const f = <T>(a: T): Node<> => g(a);", "const f = (a) => g(a);"),
        ("const f = (a: P) => <b>It's {(a: any)}: {g()}</b>;", "const f = (a) => <b>It's {a}: {g()}</b>;"),
        ("let f: ?(...Array<T>) => void = ((a ? b : c): T);", "let f = a ? b : c;"),
        ("// @flow\ng<T>(a);", "g(a);"),
    ];
    let bodies = |source| {
        let unit = lower(source);
        Vec::from_iter(unit.functions.iter().map(|function| spell(&unit, function)))
    };
    for (typed, plain) in pairs {
        assert_eq!(bodies(typed), bodies(plain), "{typed}");
    }
}

#[test]
fn broken_code_is_not_taken_for_a_type() {
    let unit = extract(JAVASCRIPT, "x = { a: { b: run(c), d: e(1 2) } };").unwrap();
    assert_eq!(unit.syntax_errors, [1]);
    assert!(calls(&unit).any(|call| call.name == "run"));
}
