//! The IR grows in step with the source.

use hornbeam_extractor::extract;
use hornbeam_extractor::ir::{Language, verify};

fn assert_linear(language: Language, make: impl Fn(usize) -> String) {
    let size = |depth| {
        let unit = extract(language, &make(depth)).unwrap();
        assert_eq!(unit.syntax_errors, [0; 0], "{}", make(depth));
        verify(&unit).unwrap();
        unit.functions.iter().map(|function| function.body.len()).sum::<usize>()
    };
    // Blocks are copied up to a bound and then shared, so the growth is even only over many levels.
    let [small, large] = [60, 120].map(size);
    assert!(4 * large <= 9 * small, "{small} and {large} for:\n{}", make(2));
}

#[test]
fn nested_finally_blocks() {
    let leave = "f(x); if (a) return x; if (b) break; if (c) continue;";
    let in_finally = |depth| format!("try {{ {leave} }} finally {{ ").repeat(depth) + &"}".repeat(depth);
    let in_try = |depth| format!("try {{ {leave} ").repeat(depth) + &"} finally { g(); }".repeat(depth);
    let to_every_loop = |depth| {
        let loops: String = (0..depth).map(|level| format!("l{level}: while (a) try {{ ")).collect();
        let jumps: String = (0..depth).map(|level| format!("if (b) continue l{level}; ")).collect();
        loops + &jumps + &"} finally { g(); }".repeat(depth)
    };
    for nest in [&in_finally as &dyn Fn(usize) -> String, &in_try] {
        assert_linear(Language::Java, |depth| format!("class A {{ int m() {{ while (a) {{ {} }} }} }}", nest(depth)));
        assert_linear(Language::JavaScript, |depth| format!("function m() {{ while (a) {{ {} }} }}", nest(depth)));
    }
    assert_linear(Language::JavaScript, |depth| format!("function m() {{ {} }}", to_every_loop(depth * 2)));
    assert_linear(Language::Python, |depth| {
        let level =
            |level: usize| "try:\n if a: return x\nfinally:\n".lines().map(move |line| " ".repeat(level) + line + "\n");
        format!("def m():\n{}{}g()\n", String::from_iter((1..=depth).flat_map(level)), " ".repeat(depth + 1))
    });
}
