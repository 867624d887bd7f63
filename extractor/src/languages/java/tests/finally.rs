//! Nested `finally` blocks run as the language says, whether they are copied or shared.

use super::JAVA;
use fastrand::Rng;

/// How a statement ends.
#[derive(Clone, Copy, PartialEq)]
enum End {
    Normally,
    Break(usize),
    Continue(usize),
    Return(u32),
    Throw(u32),
}

/// A statement, the calls that it makes and how it ends.
struct Sample(String, Vec<String>, End);

/// A call, and then ways out, of which at most one is taken.
fn simple(random: &mut Rng, loops: usize) -> Sample {
    let number = random.u32(..1000);
    let (mut text, mut end) = (format!("f({number});"), End::Normally);
    for _ in 0..random.usize(..4) {
        let (level, is_taken) = (random.usize(..loops), end == End::Normally && random.u8(..6) == 0);
        let (way, how) = match random.u8(..4) {
            0 => (End::Break(level), format!("break l{level}")),
            1 => (End::Continue(level), format!("continue l{level}")),
            2 => (End::Return(number), format!("return {number}")),
            _ => (End::Throw(number), format!("fail({number})")),
        };
        text += &format!(" if (0 < {}) {how};", u8::from(is_taken));
        end = if is_taken { way } else { end };
    }
    Sample(text, vec![format!("f({number})")], end)
}

fn sequence(Sample(first, mut calls, end): Sample, Sample(second, later, last): Sample) -> Sample {
    calls.extend(later.into_iter().filter(|_| end == End::Normally));
    Sample(format!("{first} {second}"), calls, if end == End::Normally { last } else { end })
}

/// Two rounds of the loop with the label `level`.
fn repeated(Sample(body, calls, end): Sample, level: usize) -> Sample {
    let text = format!("l{level}: for (int i{level} = 0; i{level} < 2; i{level}++) {{ {body} }}");
    let goes_on = end == End::Normally || end == End::Continue(level);
    let calls = if goes_on { [calls.clone(), calls].concat() } else { calls };
    Sample(text, calls, if goes_on || end == End::Break(level) { End::Normally } else { end })
}

fn nested(random: &mut Rng, depth: usize, loops: usize) -> Sample {
    let Some(depth) = depth.checked_sub(1) else { return simple(random, loops) };
    let inner = if loops < 3 && random.u8(..4) == 0 {
        repeated(nested(random, depth, loops + 1), loops)
    } else {
        let (deep, shallow) = (depth, depth.min(random.usize(..3)));
        let depths = if random.bool() { [deep, shallow] } else { [shallow, deep] };
        let [Sample(body, before, end), Sample(block, after, last)] = depths.map(|depth| nested(random, depth, loops));
        let end = if last == End::Normally { end } else { last };
        Sample(format!("try {{ {body} }} finally {{ {block} }}"), [before, after].concat(), end)
    };
    sequence(inner, simple(random, loops))
}

#[test]
fn random_nests_run_as_the_language_says() {
    for seed in 0..400 {
        let random = &mut Rng::with_seed(seed);
        let Sample(text, mut calls, end) = repeated(nested(random, 1 + seed as usize % 9, 1), 0);
        calls.extend(match end {
            End::Return(number) => Some(format!("return {number}")),
            End::Throw(number) => Some(format!("throw {number}")),
            _ => None,
        });
        assert_eq!(super::machine::run(&text), calls.join(" "), "seed {seed}: {text}");
    }
}

#[test]
fn nested_blocks_grow_in_step_with_the_source() {
    for nest in crate::kit::testing::nested_finally_blocks() {
        crate::kit::testing::assert_linear(JAVA, |depth| {
            format!("class A {{ int m() {{ while (a) {{ {} }} }} }}", nest(depth))
        });
    }
}
