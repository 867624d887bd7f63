use super::{Arithmetic, Operator, Scalar};

/// Reads `1`, `1n`, `1.5`, `1.5f`, `'c'`, `"text"`, `true` and `null`.
fn scalar(written: &str) -> Scalar {
    let (kind, text) = match written {
        "null" | "undefined" => (written, written),
        "true" | "false" => ("boolean", written),
        _ if written.starts_with('"') => ("string", written.trim_matches('"')),
        _ if written.starts_with('\'') => ("char", written.trim_matches('\'')),
        _ if let Some(digits) = written.strip_suffix('n') => ("big_integer", digits),
        _ if let Some(digits) = written.strip_suffix('f') => ("single", digits),
        _ if written.contains(['.', 'e']) => ("real", written),
        _ => ("integer", written),
    };
    Scalar::parse(kind, text).expect(written)
}

/// Each line is an arithmetic, an operator, its operands and the result, or `?` for none.
fn check(table: &str) {
    for line in table.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let words: Vec<&str> = line.split_whitespace().collect();
        let (arithmetic, operator) = (Arithmetic::named(words[0]).unwrap(), Operator::named(words[1]).unwrap());
        let (found, expected) = match words[2..] {
            [operand, "=", result] => (arithmetic.unary(operator, &scalar(operand)), result),
            [left, right, "=", result] => (arithmetic.binary(operator, &scalar(left), &scalar(right)), result),
            _ => panic!("{line}"),
        };
        let spell = |value: Scalar| format!("{} {}", value.kind(), value.text());
        assert_eq!(found.map(spell), (expected != "?").then(|| spell(scalar(expected))), "{line}");
    }
}

#[test]
fn fixed_widths_wrap_and_round() {
    check(
        "int32 add 2147483647 1 = -2147483648
        int64 add 2147483647 1 = 2147483648
        int32 multiply 65536 65536 = 0
        uint64 multiply 18446744073709551615 18446744073709551615 = 1
        int32 divide -7 2 = -3
        int32 divide -2147483648 -1 = -2147483648
        int32 divide 1 0 = ?
        int32 remainder -7 2 = -1
        int32 shift_left 1 33 = 2
        int64 shift_left 1 33 = 8589934592
        int32 shift_right_unsigned -1 28 = 15
        int32 negate -2147483648 = -2147483648
        int32 add 'a' 1 = 98
        float64 divide 1 2 = 0.5
        float64 divide 1 0 = ?
        float32 equal 16777217 16777216 = true
        float64 equal 0.1f 0.1 = false
        boolean bit_xor true true = false",
    );
}

#[test]
fn conversions_narrow_and_saturate() {
    check(
        "int8 convert 128 = -128
        uint8 convert -1 = 255
        char16 convert 65633 = 'a'
        int32 convert -3.9 = -3
        int32 convert 1e20 = 2147483647
        int8 convert 1e20 = -1
        float32 convert 16777217 = 16777216.0f
        float32 convert 1e300 = ?
        float64 convert 0.1f = 0.10000000149011612",
    );
}

#[test]
fn equal_values_need_not_be_one_object() {
    check(
        r#"identity equal 1000 1000 = ?
        identity not_equal "a" "a" = ?
        identity equal "a" "b" = false
        identity equal null null = true
        unbounded equal 1 true = false
        text equal "a" "a" = true
        text equal "�" "�" = ?
        text add "a" 'b' = "ab"
        text add "a" 1.0 = ?"#,
    );
}

#[test]
fn coercing_numbers_are_doubles() {
    check(
        r#"coercing divide 1 2 = 0.5
        coercing divide 4 2 = 2
        coercing divide 7n 2n = 3n
        coercing add 1n 1 = ?
        coercing add 9007199254740992 1 = 9007199254740992
        coercing add 1 "2" = "12"
        coercing multiply "3" true = 3
        coercing remainder -4 2 = -0.0
        coercing bit_or 4294967297.5 0 = 1
        coercing shift_right_unsigned -1 0 = 4294967295
        coercing equal 1 1n = false
        coercing equal 3000000000 3000000000.0 = true
        coercing loosely_equal "1" 1 = true
        coercing loosely_equal null undefined = true
        coercing loosely_equal null 0 = false
        coercing less "10" "9" = true
        coercing less "10" 9 = false
        coercing less "😀" "～" = true"#,
    );
}

#[test]
fn unbounded_quotients_round_down() {
    check(
        r#"unbounded divide 4 2 = 2.0
        unbounded floor_divide -7 2 = -4
        unbounded remainder -7 2 = 1
        unbounded remainder 7 -2 = -1
        unbounded shift_left 1 70 = 1180591620717411303424
        unbounded power 2 200 = ?
        unbounded add true true = 2
        unbounded add "a" 1 = ?
        unbounded multiply "ab" 2 = "abab"
        unbounded multiply "ab" 1000000000 = ?
        unbounded loosely_equal 1 1.0 = true
        unbounded loosely_equal "1" 1 = false
        unbounded loosely_equal 9007199254740993 9007199254740992.0 = ?
        unbounded less "😀" "～" = false"#,
    );
}
