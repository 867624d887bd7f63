//! Lambdas and method references, against the project's and the library's signatures.

use super::*;

const TYPES: &str = "import java.util.*;
    class A { A() {} A(B b) {} B a() { return null; } static A of(B b) { return null; } void take(B b) {} }
    class B { void b() {} }";

fn link_test(members: &str) -> Linked {
    link(&format!("{TYPES} class U {{ {members} }}"))
}

fn project_calls(linked: &Linked) -> Vec<String> {
    linked.calls("test").into_iter().filter(|call| !call.contains(" java.")).collect()
}

#[test]
fn library_generics_type_results_loops_and_lambdas() {
    let linked = link_test(
        "void test(Map<String, B> map, List<A> list) {
            map.get(null).b();
            for (var entry : map.entrySet()) entry.getValue().b();
            new ArrayList<>(list).get(0).a();
            list.stream().map(x -> x.a()).forEach(y -> y.b()); }",
    );
    assert_eq!(project_calls(&linked), ["B.b()", "B.b()", "A.a()", "A.a()", "B.b()"]);
    let closures = linked
        .functions("test")
        .flat_map(|(_, function)| &function.body)
        .filter(|it| matches!(it.op, Op::NewClosure(_)));
    let types: Vec<String> = closures.map(|closure| linked.type_name(closure.ty)).collect();
    assert_eq!(types, ["java.util.Function", "java.util.Consumer"]);
}

#[test]
fn targets_reach_lambdas_through_calls_branches_and_returns() {
    let linked = link_test(
        "interface Order<T> { int compare(T left, T right); boolean equals(Object other); }
         static <T, K> Order<T> by(Function<? super T, ? extends K> key) { return null; }
         void sort(Order<? super A> order) {}
         Function<A, Consumer<B>> test(boolean flag) {
            sort(by(p -> p));
            Order<B> order = flag ? (q, unused) -> 0 : by(r -> r);
            Object cast = (Consumer<A>) s -> {};
            try { return t -> u -> {}; } finally { Consumer<B> copied = v -> {}; } }",
    );
    assert_eq!(linked.types("p q r s t u v"), ["A", "B", "B", "A", "A", "B", "B"]);
}

#[test]
fn a_generic_call_types_its_lambdas_although_its_result_is_unused() {
    let linked = link_test(
        "static class Watch<T> { Watch(T value, Consumer<T> action) {} }
         void test(List<A> list, B b) { list.stream().map(p -> p); new Watch<>(b, q -> {}); }",
    );
    assert_eq!(linked.types("p q"), ["A", "B"]);
}

#[test]
fn the_shape_of_a_lambda_picks_the_overload() {
    let linked = link_test(
        "interface Run { void run(); } interface Get<T> { T get(); }
         void f(Run r) {} <T> void f(Get<T> g) {} void f(Consumer<A> c) {}
         void test(A a, B b) { f(() -> {}); f(() -> a.a()); f(() -> b.b()); f(x -> {}); f(b::b); f(A::a); }",
    );
    assert_eq!(
        linked.calls("test")[..6],
        ["U.f(Run)", "U.f(Get)", "U.f(Run)", "U.f(Consumer)", "U.f(Run)", "U.f(Consumer)"]
    );
}

#[test]
fn method_references_get_parameters_and_arguments() {
    let linked = link_test(
        "void test(A a, List<A> list) {
            Consumer<B> bound = a::take; Function<A, B> unbound = A::a; Function<B, A> fixed = A::of;
                Function<B, A> made = A::new;
            list.stream().map(A::a).forEach(last -> {}); }",
    );
    assert_eq!(project_calls(&linked), ["A.take(B)", "A.a()", "static A.of(B)", "static A.<init>(B)", "A.a()"]);
    let counts: Vec<usize> = linked.raw_calls("test")[3..].iter().map(|call| call.arguments.len()).collect();
    assert_eq!(counts, [1, 0, 1, 1, 0]);
    assert!(linked.functions("test").skip(1).all(|(_, lambda)| lambda.parameters.len() == 1));
    assert_eq!(linked.types("last"), ["B"]);
}

#[test]
fn a_reference_without_a_known_target_takes_its_arity_from_the_method() {
    let linked = link_test("void test(x.Absent absent, A a) { absent.on(A::take, a::a, absent::other); }");
    let arities: Vec<usize> = linked.functions("test").skip(1).map(|(_, lambda)| lambda.parameters.len()).collect();
    assert_eq!(arities, [2, 0, 1]);
    assert_eq!(linked.calls("test")[1..], ["A.take(B)", "A.a()", "other/1 x.Absent.other"]);
}

#[test]
fn local_classes_see_inferred_variables() {
    let linked = link_test(
        "void make(List<A> list) { list.stream().forEach(x -> { var y = x.a(); new Object() { void test() { y.b();
            } }; }); }",
    );
    assert_eq!(linked.calls("test"), ["B.b()"]);
}
