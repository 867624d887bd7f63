//! Arithmetic as ECMA-262 has it. A whole number that a double holds exactly is an integer here.

use super::{Arithmetic, Operator, Scalar, join, on_doubles, on_integers};

const LARGEST_EXACT: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

fn number(value: f64) -> Option<Scalar> {
    let is_negative_zero = value == 0.0 && value.is_sign_negative();
    let is_whole = value.fract() == 0.0 && value.abs() <= LARGEST_EXACT && !is_negative_zero;
    if is_whole { Some(Scalar::Integer(value as i128)) } else { Scalar::finite(value) }
}

/// Of texts, only plain decimal numbers are read.
fn to_number(value: &Scalar) -> Option<f64> {
    match value {
        Scalar::Null => Some(0.0),
        Scalar::Boolean(value) => Some(u8::from(*value).into()),
        Scalar::Integer(value) => Some(*value as f64),
        Scalar::Double(value) => Some(*value),
        Scalar::Text(text) if text.is_empty() => Some(0.0),
        Scalar::Text(text) => text.parse().ok().filter(|value: &f64| value.is_finite()),
        _ => None,
    }
}

/// The low 32 bits of the whole part.
fn to_bits(value: &Scalar) -> Option<Scalar> {
    Some(Scalar::Integer((to_number(value)? % (1u64 << 32) as f64) as i128))
}

pub fn unary(operator: Operator, operand: &Scalar) -> Option<Scalar> {
    match (operator, operand) {
        (Operator::Not, _) => Some(Scalar::Boolean(operand.is_blank())),
        (Operator::Negate, Scalar::BigInteger(value)) => value.checked_neg().map(Scalar::BigInteger),
        (Operator::Complement, Scalar::BigInteger(value)) => Some(Scalar::BigInteger(!value)),
        (Operator::Negate, _) => number(-to_number(operand)?),
        (Operator::Plus, _) => number(to_number(operand)?),
        (Operator::Complement, _) => Arithmetic::Int32.unary(operator, &to_bits(operand)?),
        _ => None,
    }
}

pub fn binary(operator: Operator, left: &Scalar, right: &Scalar) -> Option<Scalar> {
    use Operator::*;
    let is_nullish = |value: &Scalar| matches!(value, Scalar::Null | Scalar::Undefined);
    let is_number = |value: &Scalar| matches!(value, Scalar::Integer(_) | Scalar::Double(_));
    let result = match (operator, left, right) {
        (Concatenate, ..) | (Add, Scalar::Text(_), _) | (Add, _, Scalar::Text(_)) => {
            join(&left.spelling()?, &right.spelling()?)?
        }
        (Equal, ..) if left.kind() != right.kind() && !(is_number(left) && is_number(right)) => Scalar::Boolean(false),
        (Equal | LooselyEqual, ..) if is_nullish(left) || is_nullish(right) => {
            Scalar::Boolean(is_nullish(left) && is_nullish(right))
        }
        (Equal | LooselyEqual | Less | LessOrEqual | Greater | GreaterOrEqual, Scalar::Text(_), Scalar::Text(_)) => {
            let order = left.exact_text()?.encode_utf16().cmp(right.exact_text()?.encode_utf16());
            Scalar::Boolean(operator.holds_in(order)?)
        }
        (_, &Scalar::BigInteger(left), &Scalar::BigInteger(right)) => match on_integers(operator, left, right)? {
            Scalar::Integer(value) => Scalar::BigInteger(value),
            other => other,
        },
        (BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight, ..) => {
            Arithmetic::Int32.binary(operator, &to_bits(left)?, &to_bits(right)?)?
        }
        (ShiftRightUnsigned, ..) => Arithmetic::UInt32.binary(operator, &to_bits(left)?, &to_bits(right)?)?,
        // Engines may round other powers differently.
        (Power, &Scalar::Integer(left), &Scalar::Integer(right)) => {
            on_integers(operator, left, right).filter(|it| to_number(it).is_some_and(|it| it.abs() <= LARGEST_EXACT))?
        }
        _ => on_doubles(operator, to_number(left)?, to_number(right)?)?,
    };
    if let Scalar::Double(value) = result { number(value) } else { Some(result) }
}
