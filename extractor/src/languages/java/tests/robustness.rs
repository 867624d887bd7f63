//! The whole grammar, broken files and extreme ones.

use super::*;
use crate::kit::syntax::{MAX_DEPTH, Syntax};
use crate::{ExtractError, STACK_BYTES};
use std::collections::BTreeSet;
use std::ops::Range;

const SAMPLES: [&str; 4] = [
    include_str!("samples/Declarations.java"),
    include_str!("samples/Expressions.java"),
    include_str!("samples/Statements.java"),
    include_str!("samples/module-info.java"),
];

/// The kind and place of every node, and whether it is a token.
fn nodes(source: &str) -> Vec<(String, Range<usize>, bool)> {
    let syntax = Syntax::parse(&tree_sitter_java_orchard::LANGUAGE.into(), source).unwrap();
    let (mut found, mut pending) = (Vec::new(), vec![(syntax.tree.root_node(), false)]);
    while let Some((node, in_string)) = pending.pop() {
        let is_string = node.kind() == "string_literal";
        let kind = if node.is_named() { node.kind() } else { "" };
        found.push((kind.to_owned(), node.byte_range(), !in_string && (is_string || node.child_count() == 0)));
        pending.extend(node.children(&mut node.walk()).map(|child| (child, in_string || is_string)));
    }
    found
}

/// The tokens in order, with each string as one.
fn tokens(source: &str) -> Vec<Range<usize>> {
    nodes(source).into_iter().rev().filter(|(_, _, is_token)| *is_token).map(|(_, bytes, _)| bytes).collect()
}

fn called(unit: &Unit, name: &str) -> Vec<&'static str> {
    let name_of = |found: &Instruction| if let Op::Call(call) = &found.op { Some(call.name.as_str()) } else { None };
    function(unit, name).body.iter().filter_map(name_of).collect()
}

fn on_stack<T: Send + 'static>(bytes: usize, work: impl FnOnce() -> T + Send + 'static) -> T {
    std::thread::Builder::new().stack_size(bytes).spawn(work).unwrap().join().unwrap()
}

#[test]
fn the_samples_use_every_kind_of_node_and_all_of_it_is_lowered() {
    let declared: Vec<serde_json::Value> = serde_json::from_str(tree_sitter_java_orchard::NODE_TYPES).unwrap();
    let concrete = declared.iter().filter(|kind| kind["named"] == true && kind.get("subtypes").is_none());
    let mut unused: BTreeSet<&str> = concrete.map(|kind| kind["type"].as_str().unwrap()).collect();
    assert!(unused.len() > 100);
    for sample in SAMPLES {
        lower(sample);
        nodes(sample).iter().for_each(|(kind, ..)| _ = unused.remove(kind.as_str()));
    }
    assert_eq!(unused, BTreeSet::new());
}

#[test]
fn comments_change_nothing_but_positions() {
    fn without_positions(value: &mut serde_json::Value) {
        if let Some(object) = value.as_object_mut() {
            let is_span = object.contains_key("end_column");
            object.retain(|key, _| !is_span && !["span", "name_line", "lines"].contains(&key.as_str()));
            object.values_mut().for_each(without_positions);
        }
        value.as_array_mut().into_iter().flatten().for_each(without_positions);
    }
    let meaning = |source: &str| {
        let mut value = serde_json::to_value(lower(source)).unwrap();
        without_positions(&mut value);
        value
    };
    for sample in SAMPLES {
        let commented: String =
            tokens(sample).into_iter().map(|token| format!(" /* é */ // \"\n{}\n", &sample[token])).collect();
        assert_eq!(meaning(&commented), meaning(sample));
    }
}

#[test]
fn truncated_and_mutated_samples_still_verify() {
    const INSERTED: [&str; 11] = ["{", "}", "(", ")", ";", "\"", "class", "this", "->", "break", "static"];
    for sample in SAMPLES {
        for (index, token) in tokens(sample).into_iter().enumerate() {
            let (before, after) = (&sample[..token.start], &sample[token.end..]);
            lower_broken(before);
            lower_broken(after);
            lower_broken(&format!("{before} {after}"));
            lower_broken(&format!("{before} {} {after}", INSERTED[index % INSERTED.len()]));
        }
    }
}

#[test]
fn code_around_a_syntax_error_is_lowered() {
    let unit = lower_broken("class A {\n void f() { a();\n int x = ;\n b(); }\n void g() { c(); } }");
    assert_eq!(
        (called(&unit, "f"), called(&unit, "g"), &unit.syntax_errors[..]),
        (vec!["a", "b"], vec!["c"], &[3][..])
    );
}

#[test]
fn a_truncated_file_keeps_its_class_and_last_method() {
    let unit = lower_broken(
        "package p; class A extends B { int x; void f() { a(); } int g(int y) { if (y > 1) { b(y); for (;;) { c(y",
    );
    let class = &unit.classes[0];
    assert_eq!((class.name, class.fields.len(), class.superclass.is_some()), (Some("A".into()), 1, true));
    assert_eq!(called(&unit, "f"), ["a"]);
    assert!(code(&unit, "g").contains("b(y)"));
    assert!(!unit.syntax_errors.is_empty());
}

#[test]
fn a_method_after_a_missing_brace_stays_a_method() {
    let unit = lower_broken("class A { void f() { if (x) { a(); } void g() { b(); } int z; void h() { c(); } }");
    assert_eq!(called(&unit, "g"), ["b"]);
    assert_eq!(function(&unit, "g").parent, Parent::Class(ClassId(0)));
}

#[test]
fn invalid_code_that_parses_is_marked() {
    let lower = |body| lower_broken(&format!("class A {{ static void m() {{ {body} }} }}"));
    for body in ["f(this);", "f(99999999999);"] {
        assert!(code(&lower(body), "m").contains("unsupported"), "{body}");
    }
    for body in ["break;", "continue x;", "yield 1;", "(f()) = 1;"] {
        assert_eq!(lower(body).syntax_errors, [1], "{body}");
    }
}

#[test]
fn long_chains_need_no_stack() {
    let length = 4 * MAX_DEPTH;
    let chains = [
        (format!("return a{};", " + b - c".repeat(length / 2)), "binary"),
        (format!("return a{};", " || b".repeat(length)), "branch_if"),
        (format!("if (f(){}) {{}}", " && f()".repeat(length - 1)), "call"),
        (format!("{} {{}}", "if (a) f(); else ".repeat(length)), "call"),
    ];
    for (body, kind) in chains {
        let unit = on_stack(1 << 20, move || lower_body(&body));
        assert_eq!(function(&unit, "m").body.iter().filter(|found| found.op.kind() == kind).count(), length);
    }
}

#[test]
fn nesting_is_followed_up_to_the_limit_and_refused_past_it() {
    let shapes = [
        ("(", ")"),
        ("f(", ")"),
        ("- ", ""),
        ("x -> ", ""),
        ("", ".f()"),
        ("a ? b : ", ""),
        ("new T() { int x = ", "; }"),
    ];
    for (open, close) in shapes {
        let nested = move |depth| {
            let source = format!("class A {{\n int x = {}1{}; }}", open.repeat(depth), close.repeat(depth));
            on_stack(STACK_BYTES, move || extract(JAVA, &source))
        };
        assert!(nested(MAX_DEPTH / 5).is_ok(), "{open}");
        assert!(matches!(nested(MAX_DEPTH), Err(ExtractError::TooDeep { limit: MAX_DEPTH, .. })), "{open}");
    }
    let deepest = format!("class A {{ int x = {}1; }}", "x -> ".repeat(MAX_DEPTH - 10));
    assert!(on_stack(STACK_BYTES, move || extract(JAVA, &deepest)).is_ok());
}

#[test]
fn the_vocabulary_is_that_of_the_grammar() {
    crate::kit::syntax::assert_generated("java", &[tree_sitter_java_orchard::NODE_TYPES]);
}
