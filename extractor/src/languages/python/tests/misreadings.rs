//! Valid code that the grammar misreads or rejects.

use super::*;

#[test]
fn misread_code_lowers_like_its_plain_spelling() {
    for (source, plain) in [
        ("type(a).x = v", "(type)(a).x = v"),
        ("type(a)[k]: int = v", "(type)(a)[k]: int = v"),
        ("type[k] = v", "(type)[k] = v"),
        ("[*f(x)]", "[*(f(x))]"),
        ("g(a, *f(x).y[0] + b or c)", "g(a, *(f(x).y[0] + b or c))"),
        ("x = *f(a), *b.c()", "x = (*(f(a)), *(b.c()))"),
        ("x = *[a], *(b), *'c'", "x = (*[a], *(b), *'c')"),
        ("for x in *(a), *[b]: pass", "for x in (*(a), *[b]): pass"),
        ("a[*(b)]", "a[(*b,)]"),
        ("(x := a if b else c)", "(x := (a if b else c))"),
        ("await a ** b", "(await a) ** b"),
        ("a ^ b & c", "a ^ (b & c)"),
        ("a & b ^ c ^ d & e & f | g", "((a & b) ^ c ^ ((d & e) & f)) | g"),
        ("with a if b else c as d: pass", "with (a if b else c) as d: pass"),
        ("with (a as b, c): pass", "with a as b, c: pass"),
        ("with (a as b): pass", "with a as b: pass"),
        ("(a) = b", "a = b"),
        ("match s:\n case (a): pass", "match s:\n case a: pass"),
        ("f'{a:=5}'", "f'{(a):=5}'"),
        ("if a:\n    x = (b.\n  c)\n    y = 1", "if a:\n    x = b.c\n    y = 1"),
        ("def f[T = int](a: T): pass", "def f[T](a: T): pass"),
        ("def f(*a: *tuple[int, ...], b: A[:, ::1]): pass", "def f(*a, b): pass"),
        ("def f() -> A[B] if c else d[1:]: return[g()]", "def f(): return [g()]"),
        ("x: a[b].c(d) = 1", "x: (a[b].c(d)) = 1"),
        ("*(a, b), c = d", "[*[a, b], c] = d"),
        ("a = 1\rb = 2\r", "a = 1\nb = 2\n"),
    ] {
        let (unit, plain) = (lower(source), lower(plain));
        assert_eq!(unit.to_string(), plain.to_string(), "{source}");
    }
}

#[test]
fn masking_keeps_text_and_positions() {
    let unit = lower("if a:\n    x = (b. # é\n  c('é\\n', d()))");
    let call = unit.functions[0].body.iter().find(|instruction| matches!(instruction.op, Op::Call(_))).unwrap();
    assert_eq!(call.span, Span { line: 3, column: 12, end_line: 3, end_column: 15 });
    assert!(unit.to_string().contains(r#"constant "é\n""#));
}
