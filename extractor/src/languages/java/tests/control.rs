//! What lowered statements, conditions and patterns do when they run.

use super::machine::run;
use super::*;

#[track_caller]
fn check(body: &str, expected: &str) {
    assert_eq!(run(body), expected, "{body}");
}

#[test]
fn conditions_evaluate_only_what_they_need() {
    check("if (p(false) && q(true)) yes(); else no();", "p(false) no");
    check("if (p(false) || !q(false) && r(true)) yes(); else no();", "p(false) q(false) r(true) yes");
    check("if (p(false)) x(); else if (q(true)) y(); else z(); end();", "p(false) q(true) y end");
    check("if (p(false)) ; else if (q(false)) ; else z();", "p(false) q(false) z");
    check("return p(true) && q(false) && r(true) || s(true);", "p(true) q(false) s(true) return true");
    check("return p(false) ? x(1) : q(true) ? y(2) : z(3);", "p(false) q(true) y(2) return 2");
    check("assert p(true) : no(); assert q(false) : why();", "p(true) q(false) why throw java.lang.AssertionError");
}

#[test]
fn conditions_are_branches_and_endless_loops_have_no_test() {
    let unit = lower_body("if (a && !b) f();");
    assert_eq!(code(&unit, "m"), "branch_if a, L2, L0; L2:; branch_if b, L0, L1; L1:; f(); L0:");
    for endless in ["while (true) f();", "for (;;) f();", "do f(); while ((true));"] {
        assert!(!code(&lower_body(endless), "m").contains("branch_if"), "{endless}");
    }
}

#[test]
fn loops() {
    check("int i = 0; while (i < 2) f(i++);", "f(0) f(1)");
    check("for (int i = 0, j = 5; i < 3; i++, j++) { if (i == 1) continue; f(i, j); }", "f(0,5) f(2,7)");
    check("int i; for (f(), i = 0; i < 2; i++);  return i;", "f return 2");
    check("int i = 0; do { if (++i == 1) continue; f(i); } while (t(i < 2));", "t(true) f(2) t(false)");
    check("for (int x : g(new int[] {4, 5, 6})) { if (x == 6) break; f(x); }", "g(int[]) f(4) f(5)");
    check("for (int i = 0; i < 1; i++) {} return i;", "return ?i");
}

#[test]
fn labels() {
    check("x: y: for (int i = 0; i < 2; i++) for (;;) { f(i); continue x; }", "f(0) f(1)");
    check("x: while (true) { while (true) break x; } f();", "f");
    check("for (;;) { x: { if (p(true)) break x; no(); } y: { break; } } f();", "p(true) f");
}

#[test]
fn switch_statements() {
    let groups = "{ case 1: one(); case 2, 3: two(); break; default: other(); case 4: four(); }";
    for (selector, expected) in [(1, "one two"), (3, "two"), (4, "four"), (5, "other four")] {
        check(&format!("switch ({selector}) {groups}"), expected);
    }
    check("switch (s(\"b\")) { case \"a\" -> x(); case \"b\" -> y(); case \"c\" -> z(); } end();", "s(b) y end");
    check("switch (9) { case 1 -> x(); }; end();", "end");
    check("for (int i = 0; i < 2; i++) { switch (i) { case 0: continue; } f(i); }", "f(1)");
    check("switch (2) { case 1: int x; break; case 2: x = 7; return x; }", "return 7");
}

#[test]
fn a_case_label_is_a_local_only_if_that_is_final() {
    check("final int K = 1; switch (1) { case K: yes(); }", "yes");
    check("int RED = 1; switch (\"?RED\") { case RED: yes(); }", "yes");
}

#[test]
fn switch_expressions() {
    check("return switch (2) { case 1 -> 10; case 2 -> { f(); yield 20; } default -> 30; };", "f return 20");
    check("return switch (1) { case 1: f(); case 2: yield (5); default: yield 6; };", "f return 5");
    check("return switch (1) { default -> switch (2) { case 2 -> 7; default -> 8; }; };", "return 7");
    check("return switch (1) { default: for (;;) switch (2) { case 2: yield 3; } };", "return 3");
    check("return switch (1) { default: try { yield 3; } finally { f(); } };", "f return 3");
    check("return switch (1) { case 2 -> 0; };", "throw java.lang.MatchException");
    check("return switch (1) { case 2 -> 0; case null, default -> throw new E(); };", "throw E");
}

#[test]
fn switch_patterns() {
    let cases = "{ case P(int x, Q q) when x < 5 -> small(x, q); case P(var x, _) -> any(x); case Q q -> one(q); }";
    check(&format!("switch (new P(1, new Q())) {cases}"), "small(1,Q)");
    check(&format!("switch (new P(7, new Q())) {cases}"), "any(7)");
    check(&format!("switch (new P(1, new R())) {cases}"), "any(1)");
    check(&format!("switch (new Q()) {cases}"), "one(Q)");
    check("switch (new P(new Q())) { case P p when g(p) instanceof P(Q q) -> f(q); default -> {} }", "g(P) f(Q)");
    check("switch (1) { case P p: break; default: f(p); }", "f(?p)");
}

#[test]
fn case_patterns_may_be_qualified_or_final() {
    let unit = lower_body("switch (a) { case B.C(String s) -> f(s); case final String s -> g(s); }");
    let tested = |found: &Instruction| match &found.op {
        Op::TypeTest { ty, .. } => Some(ty.written.to_string()),
        _ => None,
    };
    let types: Vec<String> = instructions(&unit).filter_map(tested).collect();
    assert_eq!([&types[0], &types[types.len() - 1]], ["B.C", "String"]);
    assert!(["f(s)", "g(s)"].iter().all(|call| code(&unit, "m").contains(call)));
}

#[test]
fn pattern_variables_are_in_scope_where_they_are_assigned() {
    let with = |body: &str, expected| check(&format!("Object o = new T(); {body}"), expected);
    with("if (o instanceof T t && p(true, t)) f(t); g(t);", "p(true,T) f(T) g(?t)");
    with("if (o instanceof U t) f(t); else g(t);", "g(?t)");
    with("if (!(o instanceof T t) || p(false, t)) return; f(t);", "p(false,T) f(T)");
    with("if (!(o instanceof T t)) { try { throw new E(); } finally { g(); } } f(t);", "f(T)");
    with("if (!(o instanceof T t)) { if (p()) return; else throw new E(); } f(t);", "f(T)");
    with("if (!(o instanceof T t)) { for (;;) {} } f(t);", "f(T)");
    with("if (!(o instanceof T t)) { if (p()) return; } f(t);", "f(?t)");
    with("if (o instanceof T t) g(); else if (p()) return; else return; f(t);", "g f(T)");
    with("if (o instanceof T t) g(); else if (p()) return; f(t);", "g f(?t)");
    with("if (!(o instanceof T t)) return; else if (p(true)) g(t); f(t);", "p(true) g(T) f(T)");
    with("{ if (!(o instanceof T t)) return; } f(t);", "f(?t)");
    with("while (!(o instanceof U u)) o = new U(); f(u);", "f(U)");
    with("while (!(o instanceof U u)) break; f(u);", "f(?u)");
    with("do o = new U(); while (!(o instanceof U u)); f(u);", "f(U)");
    with("for (; o instanceof T t; g(t)) o = null;", "g(T)");
    with("return !(o instanceof T t) ? f(t) : g(t);", "g(T) return T");
    with("boolean r = o instanceof final T t && p(true, t); return f(r, t);", "p(true,T) f(true,?t) return true");
    check("if (new P(new Q(3)) instanceof P(Q(int n))) return n;", "return 3");
}

#[test]
fn catch_clauses_are_tried_in_order() {
    let clauses = "catch (E | F e) { first(e); } catch (G e) { second(e); } end();";
    for (thrown, expected) in [("E", "first(E) end"), ("F", "first(F) end"), ("G", "second(G) end"), ("H", "throw H")] {
        check(&format!("try {{ fail(new {thrown}()); no(); }} {clauses}"), expected);
    }
    check("try { f(); } catch (E e) { no(); } end();", "f end");
    check("try { throw new E(); } catch (E e) { throw new F(); } catch (F e) { no(); }", "throw F");
    check("try { try { throw new E(); } catch (F e) { no(); } } catch (Throwable t) { f(t); }", "f(E)");
    assert!(!code(&lower_body("try { f(); } catch (Throwable t) {}"), "m").contains("throw"));
}

#[test]
fn finally_runs_on_every_way_out() {
    check("try { f(); } finally { g(); } end();", "f g end");
    check("int x = 1; try { return x; } finally { x = 2; g(x); }", "g(2) return 1");
    check("try { throw new E(); } catch (E e) { throw new F(); } finally { g(); }", "g throw F");
    check("try { throw new E(); } finally { return 2; }", "return 2");
    check("for (;;) try { try { break; } finally { f(); } } finally { g(); } end();", "f g end");
    check("for (int i = 0; i < 2; i++) try { continue; } finally { f(i); }", "f(0) f(1)");
}

#[test]
fn resources_close_in_reverse_before_handlers() {
    check("try (X x = new X(); var y = new Y()) { f(x); }", "f(X) close(Y) close(X)");
    check(
        "try (X x = new X(); Y y = fail(new E())) { no(); } catch (E e) { h(x); } finally { g(); }",
        "close(X) h(?x) g",
    );
    check("X x = new X(); try (x; Y y = null) { return 1; }", "close(X) return 1");
}

#[test]
fn monitors_are_released() {
    check("synchronized (new L()) { f(); } end();", "enter(L) f exit(L) end");
    check("synchronized (new L()) { fail(new E()); }", "enter(L) exit(L) throw E");
    let unit = lower("class A { synchronized void f() {} static synchronized void g() {} }");
    assert!(code(&unit, "f").starts_with("%0 = this; monitor_enter %0; monitor_exit %0"));
    assert!(code(&unit, "g").starts_with("%0 = A.class; monitor_enter %0; monitor_exit %0"));
}
