//! Overload resolution, and the types of expressions.

use super::*;

#[test]
fn widening_comes_before_boxing_and_boxing_before_arrays() {
    let linked = link(
        "class A { void f(long x) {} void f(Integer x) {} void f(Object x) {} void g(Object x) {}
            void g(int... x) {} void h(double x) {} void h(String x) {}
            void test(Integer boxed, short s) { f(1); f(boxed); f(1.0); f(s + 1L); g(1); g(1, 2);
                h(boxed); h('c' + \"\"); } }",
    );
    let expected = [
        "A.f(long)",
        "A.f(Integer)",
        "A.f(Object)",
        "A.f(long)",
        "A.g(Object)",
        "A.g([])",
        "A.h(double)",
        "A.h(String)",
    ];
    assert_eq!(linked.calls("test"), expected);
}

#[test]
fn the_most_specific_accessible_method_wins() {
    let linked = link_files(&[
        (
            "A.java",
            "class A { void f(Object x) {} void f(A x) {} private void f(B x) {}
                <T extends B> void g(T x) {} void g(A x) {} }",
        ),
        (
            "B.java",
            "class B extends A { void test(A a, B b, boolean c) { a.f(b); a.f(null);
                a.f(c ? b : \"\"); g(b); g(c ? a : b); } }",
        ),
    ]);
    assert_eq!(linked.calls("test"), ["A.f(A)", "A.f(A)", "A.f(Object)", "A.g(B)", "A.g(A)"]);
}

#[test]
fn an_unknown_argument_keeps_every_overload_in_reach() {
    let linked = link(
        "class A { void f(String x) {} void f(A x) {} void f(A x, A y) {}
            void test(x.Absent absent) { f(absent.get()); } }",
    );
    assert_eq!(linked.calls("test"), ["get/0 x.Absent.get", "f/1 A.f"]);
    assert_eq!(linked.runs("A", "test"), ["A.f(String)", "A.f(A)"]);
}

#[test]
fn trailing_arguments_are_collected_for_the_project_only() {
    let linked = link(
        "class A { void f(int first, A... rest) {}
            void test(A[] all) { f(1); f(1, this, this); f(1, all); String.format(null, this, this); } }",
    );
    let counts: Vec<usize> = linked.raw_calls("test").iter().map(|call| call.arguments.len()).collect();
    assert_eq!(counts, [2, 2, 2, 3]);
    assert_eq!(linked.ops("test").filter(|op| matches!(op, Op::NewArray { .. })).count(), 2);
    assert_eq!(linked.ops("test").filter(|op| matches!(op, Op::StoreIndex { .. })).count(), 2);
}

#[test]
fn type_arguments_flow_through_members_and_supertypes() {
    let linked = link(
        "class Animal {} class Dog extends Animal {} class Cat extends Animal {}
         class Box<T> { T item; Box(T item) {} T get() { return item; } }
         class Kennel extends Box<Dog> {} class Cage<T extends Animal> extends Box<T> { T pet; }
         class U { static <T> T either(T left, T right) { return left; } static <T> T make() { return null; }
            void test(Kennel kennel, Box<? extends Cat> upper, Box<? super Cat> lower, Cage<?> cage, Dog dog, x.Absent absent) {
                var a = kennel.item; var b = upper.get(); var c = lower.get(); var d = cage.pet;
                var e = new Box<>(dog).get(); var f = either(dog, new Cat()); var g = U.<Cat>make();
                var h = either(dog, absent.get()); var i = either(dog, null); var j = new Dog[0].clone()[0]; } }",
    );
    let expected = ["Dog", "Cat", "java.lang.Object", "Animal", "Dog", "Animal", "Cat", "?", "Dog", "Dog"];
    assert_eq!(linked.types("a b c d e f g h i j"), expected);
}

#[test]
fn operators_have_their_promoted_types() {
    let linked = link(
        "class U { void test(byte small, Long boxed, boolean flag, x.Absent absent) {
            var a = small + small; var b = boxed * 2; var c = flag & flag; var d = small << boxed;
            var e = flag ? 1 : 2.0; var f = absent.get() + 1; var g = absent.get() + \"\"; var h = U.class; } }",
    );
    let expected = ["int", "long", "boolean", "int", "double", "?", "java.lang.String", "java.lang.Class"];
    assert_eq!(linked.types("a b c d e f g h"), expected);
}

#[test]
fn overloads_without_dispatch_are_each_called_on_a_branch() {
    let linked = link(
        "class A { A(String x) {} A(A x) {} static A s(String x) {} static A s(A x) {}
            private void p(String x) {} private void p(A x) {} void v(String... x) {} void v(A... x) {}
            void statics(x.Absent absent) { var result = s(absent.value); s(this); }
            void constructors(x.Absent absent) { new A(absent.value); }
            void others(x.Absent absent) { p(absent.value); v(absent.value); } }",
    );
    assert_eq!(linked.calls("statics"), ["static A.s(A)", "static A.s(String)", "static A.s(A)"]);
    assert_eq!(linked.types("result"), ["A"]);
    assert_eq!(linked.calls("constructors"), ["static A.<init>(A)", "static A.<init>(String)"]);
    assert_eq!(linked.calls("others"), ["static A.p(A)", "static A.p(String)", "A.v([])", "A.v([])"]);
    assert_eq!(linked.ops("others").filter(|op| matches!(op, Op::NewArray { .. })).count(), 2);
}

#[test]
fn an_anonymous_diamond_takes_the_arguments_of_its_target() {
    let linked = link(
        "class Dog {} class Cat {} class Box<T> { T item; }
         class U { Box<Dog> field = new Box<>() { void f() { var a = item; } };
            Box<? extends Cat> make() { return new Box<>() { void f() { var b = item; } }; }
            void test() { Box<Cat> local = new Box<>() { void f() { var c = item; } }; } }",
    );
    assert_eq!(linked.types("a b c"), ["Dog", "Cat", "Cat"]);
}
