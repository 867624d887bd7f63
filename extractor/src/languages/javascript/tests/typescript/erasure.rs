//! Types change nothing about the code around them, including the types that the grammar misreads.

use super::*;

#[test]
fn what_the_grammar_misreads_is_read_right() {
    assert_runs_as("class A<in out T> { m() { f(); } }", "class A { m() { f(); } }");
    assert_runs_as("interface B<in T, out U> {} f();", "f();");
    assert_runs_as("const f: {\n<A>(a: A): A\n<B>(b: B): B\n} = g();", "const f = g();");
    assert_runs_as("export type * as N from 'n'; export type * from 'm'; f();", "f();");
    assert_runs_as("async function g() { await f<T>(x); }", "async function g() { await f(x); }");
    assert_runs_as("async function g() { await (a as any).b(); }", "async function g() { await (a).b(); }");
    assert_runs_as("x = a ?? b!; y = a + b!.c; z = !a!;", "x = a ?? b; y = a + b.c; z = !a;");
    assert_runs_as("x = a && b as any || c;", "x = a && b || c;");
}

#[test]
fn keywords_of_typescript_are_names() {
    for name in
        ["abstract", "accessor", "any", "declare", "module", "namespace", "readonly", "satisfies", "type", "using"]
    {
        let source = format!("let {name} = f({{ {name} }});\n{name}\n[0];\nclass C {{ {name} = 1; {name}() {{}} }}");
        let expected = bodies(&lower(&source.replace(name, "ordinary"))).join("\n").replace("ordinary", name);
        assert_eq!(bodies(&typed(&source)).join("\n"), expected);
    }
}

#[test]
fn erasing_joins_no_lines_and_splits_none() {
    assert_runs_as("a = b\ntype T = U\n;(c)()", "a = b; (c)()");
    assert_runs_as("a = b\ninterface T {}\n[c].d()", "a = b; [c].d()");
    assert_runs_as("a = b as any\n(c)()", "a = b; (c)()");
    assert_runs_as("let a: T\n(c)()", "let a; (c)()");
    assert_runs_as("if (a) declare const b: T\nc()", "if (a); c()");
    assert_runs_as("function f() { return <\nT,\n>(a: T):\nT => a }", "function f() { return (a) => a }");
    assert_runs_as("class C { m<\nT\n>():\nT { f() } }", "class C { m() { f() } }");
    assert_runs_as("class C { a = 1\nprivate ['b']() {}\nget: T\nc() {} }", "class C { a = 1; ['b']() {} c() {} }");
    assert_runs_as("f = () => <any>{ a: 1 }", "f = () => ({ a: 1 })");
    assert_runs_as("f = (): void => {}\n[a].b()", "f = () => {}; [a].b()");
}

#[test]
fn signatures_and_ambient_declarations_make_nothing() {
    assert_runs_as("function f(a: 1): 1; function f(a?: 2) {} declare function g(): 1; g()", "function f(a) {} g()");
    assert_runs_as("declare const a: T; declare class B {} declare enum C {} a(B, C)", "a(B, C)");
    assert_runs_as("namespace N { export type T = 1 } declare global { var a: T } N()", "N()");
    assert_runs_as(
        "export default abstract class<T> extends B<T> implements I, J { abstract m(): void; abstract a: T; \
         declare b: T; c!: T; [key: string]: T; n(a: 1): void; protected override async n?<U>(a: U) {} }",
        "export default class extends B { async n(a) {} }",
    );
    assert_runs_as("function f(this: Window, a: T, ...b: T[]) {}", "function f(a, ...b) {}");
    assert_runs_as("class C { static accessor a: T = 1; accessor b = 2 }", "class C { static a = 1; b = 2 }");
    assert_runs_as("async function f() { await using a: T = g(); }", "async function f() { await using a = g(); }");
    assert_runs_as("let a!: T; try {} catch (e: unknown) {} a?.<T>(f<T>)", "let a; try {} catch (e) {} a?.(f)");
}

#[test]
fn a_declaration_file_lowers_to_nothing() {
    let unit = typed(
        "import type { A } from 'a'; export const b: A; export function c(): void; export as namespace D;
         export default class E { constructor(a: A); m(): void } export namespace F { const g: A; function h(): A }",
    );
    assert_eq!((bodies(&unit), unit.variables.len(), unit.exports.len()), (vec!["None/0: ".to_owned()], 0, 0));
}

#[test]
fn only_values_are_imported_and_exported() {
    let unit = typed(
        "import type A from 'a'; import { type B, c, type D } from 'b' with { type: 'json' };
         export { type B, c as null }; export type { A };",
    );
    let imports: Vec<_> = unit.imports.iter().map(|import| (import.from.as_str(), import.item)).collect();
    assert_eq!(imports, [("b", ImportItem::Member("c".into()))]);
    assert_eq!(unit.exports, [Export::Variable { name: "null".into(), variable: VariableId(0) }]);
    assert_eq!(typed("import type A from 'a'; var own;").exports, []);
}

#[test]
fn positions_survive_erasure() {
    let unit = typed("let a: '😀é'\n  | '€' = f<'ü'>();");
    let call = unit.functions[0].body.iter().find(|instruction| matches!(instruction.op, Op::Call(_))).unwrap();
    assert_eq!(call.span, Span { line: 2, column: 11, end_line: 2, end_column: 19 });
}

#[test]
fn elements_take_type_arguments() {
    let unit = lower_as(TSX, "const V = <T,>(p: P<T>) => <List<T> of={p.a!}>a &amp; {p.b as any}</List>;");
    assert_eq!(bodies(&unit), bodies(&lower("const V = (p) => <List of={p.a}>a &amp; {p.b}</List>;")));
}
