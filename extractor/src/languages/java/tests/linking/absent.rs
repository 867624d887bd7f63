//! Code whose types, superclasses and imports are not there.

use super::*;

fn apis(linked: &Linked, function: &str) -> Vec<String> {
    let names = |call: &Call| call.apis.iter().map(|api| api.as_str()).collect::<Vec<_>>().join(" ");
    linked.raw_calls(function).into_iter().map(names).collect()
}

#[test]
fn absent_types_are_qualified_by_the_best_evidence() {
    let linked = link_files(&[
        (
            "A.java",
            "package p; import x.Named; import y.*; import java.util.*;
            @Named @Deprecated class A { void f(Named a, Named.Inner b, Thread c, List<A> d, Other e, z.Full f) {} }",
        ),
        ("B.java", "package p; import y.*; class B { void f(Other g) {} }"),
    ]);
    let expected = ["x.Named", "x.Named.Inner", "java.lang.Thread", "java.util.List", "p.Other", "z.Full", "y.Other"];
    assert_eq!(linked.types("a b c d e f g"), expected);
    let annotations: Vec<&str> =
        linked.class("A").annotations.iter().map(|annotation| annotation.name.as_str()).collect();
    assert_eq!(annotations, ["x.Named", "java.lang.Deprecated"]);
}

#[test]
fn apis_name_every_supertype_and_candidate_package() {
    let linked = link(
        "package p; import x.*; import y.*;
         class A extends java.util.ArrayList<A> { void test(Other other) { get(0); other.run(); new A(); } }",
    );
    let expected = [
        "p.A.get java.util.ArrayList.get java.util.List.get java.lang.Iterable.get",
        "p.Other.run x.Other.run y.Other.run",
        "p.A.<init>",
    ];
    assert_eq!(apis(&linked, "test"), expected);
}

#[test]
fn values_of_unknown_type_are_named_by_how_they_were_reached() {
    let linked = link(
        "class A { void test() { var made = org.x.Factory.create(); made.run();
            System.out.println(); made.each(item -> item.use()); }
            void chain(x.B b) { b.c().d().e().f().g().h().i(); } }",
    );
    let expected = [
        "outside org.x.Factory.create",
        "run/0 org.x.Factory.create().run",
        "println/0 java.lang.System.out.println",
        "each/1 org.x.Factory.create().each",
        "use/0 org.x.Factory.create().each().<parameter 0>.use",
    ];
    assert_eq!(linked.calls("test"), expected);
    assert_eq!(linked.fields("test"), ["outside java.lang.System.out"]);
    assert_eq!(apis(&linked, "chain")[6], "x.B.c().d().e().f().*.i");
    assert_eq!(linked.types("made item"), ["?", "?"]);
}

#[test]
fn members_may_come_from_an_absent_superclass_or_import() {
    let linked = link(
        "import static x.Checks.check; import static x.Checks.LIMIT;
         class A extends x.Base { void own(int n) {}
            void test(x.Colour colour) { log.info(LIMIT); check(); inherited(); own();
                super.own(1); switch (colour) { case RED: } } }",
    );
    assert_eq!(linked.fields("test"), ["named log", "outside x.Checks.LIMIT", "outside x.Colour.RED"]);
    let expected = [
        "info/1 x.Base.log.info",
        "outside x.Checks.check",
        "inherited/0 A.inherited",
        "own/0 A.own",
        "outside x.Base.own",
    ];
    assert_eq!(linked.calls("test"), expected);
    assert_eq!(apis(&linked, "test")[2], "A.inherited x.Base.inherited");
}

#[test]
fn calls_of_absent_methods_dispatch_by_name_and_arity() {
    let linked = link(
        r#"class Task implements Runnable { public void run() {} void run(int n) {}
            public String toString() { return ""; } }
         class Later extends Task {}
         class U { void test(Runnable task, Object any) { task.run(); var text = any.toString(); } }"#,
    );
    assert_eq!(linked.runs("Later", "test"), ["Task.run()", "Task.toString()"]);
    assert_eq!(linked.types("text"), ["java.lang.String"]);
}
