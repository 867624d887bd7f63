//! The built-in functions and tests of the rule language, so that every back end gives the same results.
//!
//! Arithmetic wraps. A functor that returns `None` has no value there, and that instance of its rule derives nothing.

use std::cmp::Ordering;

use crate::operators::{Arithmetic, Operator, Scalar};
use crate::{Interner, Value, patterns};

macro_rules! total_on_numbers {
    ($($name:ident($($operand:ident),+) = $result:expr;)*) => {$(
        #[inline]
        pub fn $name($($operand: Value),+) -> Value {
            $(let $operand = $operand as i32;)+
            $result as Value
        }
    )*};
}

total_on_numbers! {
    negate(a) = a.wrapping_neg();
    add(a, b) = a.wrapping_add(b);
    subtract(a, b) = a.wrapping_sub(b);
    multiply(a, b) = a.wrapping_mul(b);
    bit_not(a) = !a;
    bit_and(a, b) = a & b;
    bit_or(a, b) = a | b;
    bit_xor(a, b) = a ^ b;
    shift_left(a, b) = a.wrapping_shl(b as u32);
    shift_right(a, b) = a.wrapping_shr(b as u32);
    shift_right_unsigned(a, b) = (a as u32).wrapping_shr(b as u32);
    logical_not(a) = a == 0;
    logical_and(a, b) = a != 0 && b != 0;
    logical_or(a, b) = a != 0 || b != 0;
    logical_xor(a, b) = (a != 0) != (b != 0);
    min(a, b) = a.min(b);
    max(a, b) = a.max(b);
}

#[inline]
pub fn divide(a: Value, b: Value) -> Option<Value> {
    (b != 0).then(|| (a as i32).wrapping_div(b as i32) as Value)
}

#[inline]
pub fn remainder(a: Value, b: Value) -> Option<Value> {
    (b != 0).then(|| (a as i32).wrapping_rem(b as i32) as Value)
}

/// A negative exponent divides, rounding towards zero.
pub fn power(base: Value, exponent: Value) -> Option<Value> {
    let magnitude = (exponent as i32).unsigned_abs();
    match base as i32 {
        base if exponent as i32 >= 0 || matches!(base, 1 | -1) => Some(base.wrapping_pow(magnitude) as Value),
        0 => None,
        _ => Some(0),
    }
}

/// The greatest lower bound of the first two operands in a flat lattice. The others are its top, and any bottom.
pub fn flat_meet(operands: &[Value]) -> Option<Value> {
    match *operands {
        [a, b, top, ..] if a == b || b == top => Some(a),
        [a, b, top, ..] if a == top => Some(b),
        _ => operands.get(3).copied(),
    }
}

/// From `start` towards `end`, which is left out. Without a step it counts up or down by one; a step of zero gives
/// only `start`.
pub fn range(start: Value, end: Value, step: Option<Value>) -> impl Iterator<Item = Value> {
    let (start, end) = (start as i32, end as i32);
    let step = step.map_or(if start <= end { 1 } else { -1 }, |step| step as i32);
    std::iter::successors(Some(start), move |value| value.checked_add(step).filter(|_| step != 0))
        .take_while(move |&value| match step.cmp(&0) {
            Ordering::Greater => value < end,
            Ordering::Less => value > end,
            Ordering::Equal => value != end,
        })
        .map(|value| value as Value)
}

#[inline]
pub fn compare_numbers(a: Value, b: Value) -> Ordering {
    (a as i32).cmp(&(b as i32))
}

/// Symbols are ordered by their text, never by their values.
pub fn compare_symbols(interner: &Interner, a: Value, b: Value) -> Ordering {
    interner.text(a).cmp(interner.text(b))
}

pub fn min_symbol(interner: &Interner, a: Value, b: Value) -> Value {
    if compare_symbols(interner, a, b).is_le() { a } else { b }
}

pub fn max_symbol(interner: &Interner, a: Value, b: Value) -> Value {
    if compare_symbols(interner, a, b).is_ge() { a } else { b }
}

pub fn cat(interner: &Interner, parts: &[Value]) -> Value {
    let length = parts.iter().map(|&part| interner.text(part).len()).sum();
    if !interner.has_room_for(length) {
        return interner.symbol("");
    }
    let mut text = String::with_capacity(length);
    parts.iter().for_each(|&part| text += interner.text(part));
    interner.symbol(&text)
}

/// The length in bytes.
pub fn strlen(interner: &Interner, symbol: Value) -> Value {
    interner.text(symbol).len() as Value
}

/// At most `length` bytes from `start`: all the rest if `length` is negative, and none if `start` is outside the text.
/// A character that is cut becomes U+FFFD.
pub fn substr(interner: &Interner, symbol: Value, start: Value, length: Value) -> Value {
    let rest = interner.text(symbol).as_bytes().get(start as usize..).unwrap_or_default();
    let part = &rest[..rest.len().min(length as usize)];
    interner.symbol(&String::from_utf8_lossy(if interner.has_room_for(part.len()) { part } else { &[] }))
}

pub fn to_string(interner: &Interner, number: Value) -> Value {
    interner.symbol(&(number as i32).to_string())
}

/// Has a value only if the whole text is a decimal number in range.
pub fn to_number(interner: &Interner, symbol: Value) -> Option<Value> {
    interner.text(symbol).parse::<i32>().ok().map(|number| number as Value)
}

/// The kind of what an analysed program's operator gives. The operands are the names of an arithmetic and an operator,
/// then the kind and text of one or two constants.
pub fn result_kind(interner: &Interner, operands: &[Value]) -> Option<Value> {
    Some(interner.symbol(operate(interner, operands)?.kind()))
}

/// The text that goes with [`result_kind`].
pub fn result_text(interner: &Interner, operands: &[Value]) -> Option<Value> {
    let result = operate(interner, operands)?;
    let text = result.text();
    interner.has_room_for(text.len()).then(|| interner.symbol(&text))
}

fn operate(interner: &Interner, operands: &[Value]) -> Option<Scalar> {
    let [arithmetic, operator, constants @ ..] = operands else { return None };
    let arithmetic = Arithmetic::named(interner.text(*arithmetic))?;
    let operator = Operator::named(interner.text(*operator))?;
    let scalar = |kind, text| Scalar::parse(interner.text(kind), interner.text(text));
    match *constants {
        [kind, text] => arithmetic.unary(operator, &scalar(kind, text)?),
        [left_kind, left, right_kind, right] => {
            arithmetic.binary(operator, &scalar(left_kind, left)?, &scalar(right_kind, right)?)
        }
        _ => None,
    }
}

/// 1 if some text may have a match of both of these patterns of an analysed program, and 0 if none has.
pub fn patterns_overlap(interner: &Interner, one: Value, other: Value) -> Option<Value> {
    interner
        .once(("overlap", one, other), || patterns::overlap(interner.text(one), interner.text(other)).map(Value::from))
}

/// 1 if `wide` has a match in every text in which `narrow` has one, and 0 if that is not sure.
pub fn pattern_includes(interner: &Interner, wide: Value, narrow: Value) -> Option<Value> {
    interner.once(("includes", wide, narrow), || {
        patterns::includes(interner.text(wide), interner.text(narrow)).map(Value::from)
    })
}

/// How the time of a search for an analysed program's `pattern` grows, on the text that [`backtracking_text`] gives.
pub fn backtracking_growth(interner: &Interner, pattern: Value) -> Option<Value> {
    Some(slow_text(interner, pattern)?[0])
}

/// An expression for a text on which a search for `pattern` takes more than linear time.
pub fn backtracking_text(interner: &Interner, pattern: Value) -> Option<Value> {
    Some(slow_text(interner, pattern)?[1])
}

fn slow_text(interner: &Interner, pattern: Value) -> Option<&[Value]> {
    let search = || {
        let slow = patterns::backtracking::slow_text(interner.text(pattern))?;
        Some(interner.pack(&[interner.symbol(slow.growth.name()), interner.symbol(&slow.to_string())]))
    };
    interner.unpack(interner.once(("slow", pattern, 0), search)?)
}

/// Whether `part` occurs in `whole`.
pub fn contains(interner: &Interner, part: Value, whole: Value) -> bool {
    interner.text(whole).contains(interner.text(part))
}

/// Whether the whole of `symbol` matches. A pattern that is not a regular expression matches nothing.
pub fn matches(interner: &Interner, pattern: Value, symbol: Value) -> bool {
    interner.pattern(pattern).and_then(|pattern| pattern.matches(symbol, interner.text(symbol))) == Some(true)
}

/// The negation of [`matches()`], except that it too fails for a pattern that is not a regular expression.
pub fn mismatches(interner: &Interner, pattern: Value, symbol: Value) -> bool {
    interner.pattern(pattern).and_then(|pattern| pattern.matches(symbol, interner.text(symbol))) == Some(false)
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn number(value: i32) -> Value {
        value as Value
    }

    #[test]
    fn arithmetic_has_one_outcome_at_its_edges() {
        assert_eq!(add(number(i32::MAX), 1), number(i32::MIN));
        assert_eq!(divide(number(i32::MIN), number(-1)), Some(number(i32::MIN)));
        assert_eq!((divide(1, 0), remainder(1, 0), power(0, number(-1))), (None, None, None));
        assert_eq!((power(2, number(-1)), power(number(-1), number(-3))), (Some(0), Some(number(-1))));
        assert_eq!((shift_right(number(-8), 1), shift_left(1, 33)), (number(-4), 2));
    }

    #[test]
    fn ranges_count_both_ways_and_end() {
        let listed = |start, end, step| range(start, end, step).collect::<Vec<_>>();
        assert_eq!(listed(1, 4, None), [1, 2, 3]);
        assert_eq!(listed(3, 1, None), [3, 2]);
        assert_eq!(listed(1, 4, Some(0)), [1]);
        assert_eq!(listed(1, number(i32::MAX), Some(number(i32::MAX))), [1]);
    }

    #[test]
    fn string_functors_accept_any_operands() {
        let interner = Interner::new();
        let symbol = |text| interner.symbol(text);
        assert_eq!(substr(&interner, symbol("abc"), 1, 9), symbol("bc"));
        assert_eq!(substr(&interner, symbol("abc"), number(-1), 1), symbol(""));
        assert_eq!(substr(&interner, symbol("é"), 1, 1), symbol("\u{fffd}"));
        assert_eq!(to_number(&interner, symbol("1x")), None);
        assert!(matches(&interner, symbol("a|ab"), symbol("ab")));
        assert!(!matches(&interner, symbol("a"), symbol("ab")));
        assert!(!matches(&interner, symbol("a)(b"), symbol("ab")));
        assert!(mismatches(&interner, symbol("a"), symbol("ab")));
        assert!(!mismatches(&interner, symbol("a)(b"), symbol("ab")));
    }
}
