//! The instructions that expressions lower to.

use super::*;

#[track_caller]
fn check(body: &str, expected: &str) {
    assert_eq!(code(&lower_body(body), "m"), expected, "{body}");
}

/// The code of the method, then of each function in it.
#[track_caller]
fn check_nested(body: &str, expected: &[&str]) {
    let unit = lower_body(body);
    let written = unit.functions.iter().filter(|function| function.kind != FunctionKind::Constructor);
    assert_eq!(written.map(|function| folded(&unit, function)).collect::<Vec<_>>(), expected, "{body}");
}

fn calls(unit: &Unit) -> Vec<&Call> {
    instructions(unit).filter_map(|found| if let Op::Call(call) = &found.op { Some(&**call) } else { None }).collect()
}

#[test]
fn literals_have_their_type_and_value() {
    let string = |text: &str| Constant::String(text.into());
    let cases = [
        ("1_000", Constant::Int(1000)),
        ("0", Constant::Int(0)),
        ("0L", Constant::Long(0)),
        ("0xFFFF_FFFF", Constant::Int(-1)),
        ("0xCAFEd", Constant::Int(0xCAFED)),
        ("0_17", Constant::Int(15)),
        ("0b101l", Constant::Long(5)),
        ("-2147483648", Constant::Int(i32::MIN)),
        ("0x8000000000000000L", Constant::Long(i64::MIN)),
        ("1f", Constant::Float(1.0)),
        ("1.", Constant::Double(1.0)),
        (".5e1D", Constant::Double(5.0)),
        ("0x1.8p1f", Constant::Float(3.0)),
        ("0x1.fffffffffffffP+1023", Constant::Double(f64::MAX)),
        ("0x0.0000000000001P-1022", Constant::Double(f64::from_bits(1))),
        ("0x1.00000000000008000001p0", Constant::Double(1.0 + f64::EPSILON)),
        ("'é'", Constant::Char(0xE9)),
        (r"'\''", Constant::Char(39)),
        (r"'\377'", Constant::Char(255)),
        (r"'\uuD800'", Constant::Char(0xD800)),
        (r#""""#, string("")),
        (r#""/* a */ // b""#, string("/* a */ // b")),
        (r#""\b\t\n\f\r\s\"\0\477""#, string("\u{8}\t\n\u{c}\r \"\0'7")),
        (r#""\\u0041 \uD83D\uDE00 \u005cn""#, string("\\u0041 😀 \n")),
        ("\"\"\"\n    a \"b\"  \n\n      c\\\n    d\\s\n    \"\"\"", string("a \"b\"\n\n  cd \n")),
        ("\"\"\"  \r\n   a\r\n  \"\"\"", string(" a\n")),
        ("\"\"\"\n   a\n    b\"\"\"", string("a\n b")),
        ("null", Constant::Null),
        ("false", Constant::Boolean(false)),
        ("java . util./* c */List[][].class", Constant::Class("java.util.List[][]".into())),
        ("void.class", Constant::Class("void".into())),
    ];
    for (literal, expected) in cases {
        assert_eq!(function(&lower_body(&format!("return {literal};")), "m").body[0].op, Op::Constant(expected));
    }
}

#[test]
fn operators_are_exact() {
    let arithmetic = "+ add - subtract * multiply / divide % remainder << shift_left >> shift_right \
        >>> shift_right_unsigned & bit_and | bit_or ^ bit_xor";
    for pair in arithmetic.split(' ').collect::<Vec<_>>().chunks(2) {
        check(&format!("a = b {} c;", pair[0]), &format!("set a, [{} b, c]", pair[1]));
        check(&format!("a {}= c;", pair[0]), &format!("set a, [{} a, c]", pair[1]));
    }
    let comparisons = "== equal != not_equal < less <= less_or_equal > greater >= greater_or_equal";
    for pair in comparisons.split(' ').collect::<Vec<_>>().chunks(2) {
        check(&format!("return a {} b;", pair[0]), &format!("return [{} a, b]", pair[1]));
    }
    check("return -+~!a;", "return [negate [plus [complement [not a]]]]");
    check("return a - b - (c - a) * 2;", "return [subtract [subtract a, b], [multiply [subtract c, a], 2]]");
    check("return (X & Y<Z>) a instanceof int[];", "return [type_test [cast a, X & Y<Z>], int[]]");
}

#[test]
fn a_name_in_parentheses_before_a_sign_is_no_cast() {
    check("return (a.x) + b * c;", "return [add a.x, [multiply b, c]]");
    check(
        "return b * (a /* c */) - c * (b) - a * a;",
        "return [subtract [subtract [multiply b, a], [multiply c, b]], [multiply a, a]]",
    );
    check("return (int) -a * (Integer) (-b);", "return [multiply [cast [negate a], int], [cast [negate b], Integer]]");
}

#[test]
fn assignments_evaluate_their_target_once_and_first() {
    check("int x = 1, y; y = x;", "declare x; set x, 1; declare y; set y, x");
    check("x = a = b;", "%0 = b; set a, %0; store_name x, %0");
    check("f().x = g();", "store_field f().x, g()");
    check("f()[g()] = h();", "store_index f(), g(), h()");
    check("f()[g()] += h();", "%0 = f(); %1 = g(); store_index %0, %1, [add [load_index %0, %1], h()]");
    check("return (a)++;", "%0 = a; set a, [add %0, 1]; return %0");
    check("return --x;", "%2 = subtract ?x, 1; store_name x, %2; return %2");
}

#[test]
fn names_and_fields() {
    check("return p.q.r;", "return ?p.q.r");
    check("{ int x; } return x;", "declare x; return ?x");
    check("return this.a;", "return this.a");
    check("return super.x;", "return [[cast this, Base].x]");
    check("return A.super.x;", "return [[cast [load_outer A], Base].x]");
    check("return p.Outer.this;", "return [load_outer Outer]");
}

#[test]
fn calls_and_creation() {
    check("f(a).g(b, h());", "f(a).g(b, h())");
    check("super.f(); p.I.super.g(a);", "super.f(); p.I.super.g(a)");
    check("return new p.C<X>(f());", "%0 = new_object p.C<X>; %0.<init>(f()); return %0");
    check("new C<>();", "[new_object C].<init>()");
    check("return STR.\"x\\{a}\\t\";", "return [concatenate [concatenate \"x\", a], \"\\t\"]");

    let unit = lower_body("a\n.<X, Y[]>f();\nb.new\nInner();");
    let [method, constructor, implicit] = calls(&unit)[..] else { panic!("{unit}") };
    assert_eq!((method.name_line, method.is_implicit), (2, false));
    assert_eq!(method.type_arguments.iter().map(Type::to_string).collect::<Vec<_>>(), ["X", "Y[]"]);
    assert_eq!((constructor.name.as_str(), constructor.name_line), ("Inner", 4));
    assert_eq!(
        constructor.callee,
        Callee::Constructor { object: Register(3), of: ConstructorOf::Object, outer: Some(Register(2)) }
    );
    assert!(implicit.is_implicit);
}

#[test]
fn arrays() {
    check("return new int[a][b][];", "return [new_array a, b]");
    check(
        "return new int[] {a, f()};",
        "%1 = new_array 2; %2 = a; store_index %1, 0, %2; %4 = f(); store_index %1, 1, %4; return %1",
    );
    let unit = lower_body("int[] x[] = {{1}}; a = new X<?>[a][b][];");
    let made =
        |found: &Instruction| if let Op::NewArray { ty, .. } = &found.op { Some(ty.written.to_string()) } else { None };
    assert_eq!(instructions(&unit).filter_map(made).collect::<Vec<_>>(), ["int[][]", "int[]", "X<?>[][][]"]);
}

#[test]
fn lambdas_capture_locals_and_this() {
    check_nested(
        "f(x -> g(x, a, this), () -> { return; }); g(x);",
        &["f([new_closure f1], [new_closure f2]); g(?x)", "return [g(x, a, this)]", "return"],
    );
    let unit = lower_body("f((x, y) -> 0, (var x) -> 0, (int x, X... y) -> 0);");
    let lambdas = &unit.functions[1..4];
    let type_of = |parameter: &Parameter| unit.variables[parameter.variable.index()].ty.written.to_string();
    let types: Vec<Vec<String>> =
        lambdas.iter().map(|lambda| lambda.parameters.iter().map(type_of).collect()).collect();
    assert_eq!(types, [vec!["?", "?"], vec!["?"], vec!["int", "X[]"]]);
    for lambda in lambdas {
        let expected = (FunctionKind::Lambda, None, None, Parent::Function(FunctionId(0)));
        assert_eq!((lambda.kind, lambda.name, lambda.receiver, lambda.parent), expected);
    }
}

#[test]
fn method_references() {
    let cases = [
        ("a::f", "a::f()"),
        ("System.out::println", "?System.out::println()"),
        ("List<X>::size", "List<X>::size()"),
        ("int[]::clone", "int[]::clone()"),
        ("super::f", "super::f()"),
        ("p.C::new", "p.C::new()"),
        ("int[]::new", "[new_array length]"),
    ];
    for (reference, call) in cases {
        check_nested(&format!("return {reference};"), &["return [new_closure f1]", &format!("return {call}")]);
    }
    check_nested("return g().x::f;", &["set $4, g().x; return [new_closure f1]", "return $4::f()"]);
    let unit = lower_body("return I.super::f;");
    assert_eq!(calls(&unit)[0].callee, Callee::Reference(Reference::Super(Some("I".into()))));
    assert!(calls(&unit)[0].is_implicit && unit.functions[1].modifiers.is_synthetic);
}

#[test]
fn members_of_an_inner_class_shadow_locals() {
    check_nested(
        "new T(c) { Object get() { return f(a, b); } int a; }; return a;",
        &["[new_object c1].<init>(c); return a", "return [f(?a, b)]"],
    );
}

#[test]
fn local_classes_are_resolved_while_in_scope() {
    check("{ class L { class M {} } f((L) a, (L.M) a); } f((L) a);", "f([cast a, c1], [cast a, c2]); f([cast a, L])");
    let unit = lower_body("class L { <L> L hidden() {} L own() {} } f(L::new, L::own);");
    assert_eq!(function(&unit, "hidden").return_type.written.to_string(), "L");
    assert_eq!(function(&unit, "own").return_type.written, Type::Local(ClassId(1)));
    assert!(unit.to_string().contains("c1::new()") && unit.to_string().contains("c1::own()"));
}

#[test]
fn a_store_has_the_span_of_its_declarator_or_assignment() {
    let unit = lower("class A { void m() {\n/* é */ int x = 1,\n  y = 2; x +=\n y; } }");
    let stores = instructions(&unit).filter(|found| matches!(found.op, Op::StoreVariable { .. }));
    let spans: Vec<_> =
        stores.map(|Instruction { span, .. }| (span.line, span.column, span.end_line, span.end_column)).collect();
    assert_eq!(spans, [(2, 13, 2, 18), (3, 3, 3, 8), (3, 10, 4, 3)]);
}
