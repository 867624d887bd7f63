//! Arithmetic in a type of fixed width, which static types have chosen.

use super::{Arithmetic, Operator, Scalar, on_doubles, on_integers};

/// The bits of an integer type, and whether it has a sign.
fn width(arithmetic: Arithmetic) -> Option<(u32, bool)> {
    Some(match arithmetic {
        Arithmetic::Int8 => (8, true),
        Arithmetic::Int16 => (16, true),
        Arithmetic::Int32 => (32, true),
        Arithmetic::Int64 => (64, true),
        Arithmetic::UInt8 => (8, false),
        Arithmetic::UInt16 | Arithmetic::Char16 => (16, false),
        Arithmetic::UInt32 => (32, false),
        Arithmetic::UInt64 => (64, false),
        _ => return None,
    })
}

fn wrap(value: i128, (bits, is_signed): (u32, bool)) -> i128 {
    let high = value << (i128::BITS - bits);
    if is_signed { high >> (i128::BITS - bits) } else { ((high as u128) >> (i128::BITS - bits)) as i128 }
}

fn integer(value: &Scalar) -> Option<i128> {
    match *value {
        Scalar::Integer(value) => Some(value),
        Scalar::Char(unit) => Some(unit.into()),
        _ => None,
    }
}

fn double(value: &Scalar) -> Option<f64> {
    match *value {
        Scalar::Single(value) => Some(value.into()),
        Scalar::Double(value) => Some(value),
        _ => integer(value).map(|value| value as f64),
    }
}

fn convert(to: Arithmetic, value: &Scalar) -> Option<Scalar> {
    let Some(width) = width(to) else {
        return match (to, value) {
            (Arithmetic::Boolean, Scalar::Boolean(_)) => Some(value.clone()),
            (Arithmetic::Float64, _) => double(value).map(Scalar::Double),
            (Arithmetic::Float32, _) => {
                // By way of a double, a large integer would be rounded twice.
                let single = integer(value).map(|value| value as f32).or_else(|| Some(double(value)? as f32))?;
                single.is_finite().then_some(Scalar::Single(single))
            }
            _ => None,
        };
    };
    // A fraction is cut off, and stops at the bounds of a type of at least 32 bits.
    let truncated = || {
        let (bits, is_signed) = (width.0.max(32), width.1 || width.0 < 32);
        let (least, beyond) = if is_signed { (-1 << (bits - 1), 1 << (bits - 1)) } else { (0, 1 << bits) };
        Some((double(value)? as i128).clamp(least, beyond - 1))
    };
    let wrapped = wrap(integer(value).or_else(truncated)?, width);
    Some(if to == Arithmetic::Char16 { Scalar::Char(wrapped as u16) } else { Scalar::Integer(wrapped) })
}

pub fn unary(arithmetic: Arithmetic, operator: Operator, operand: &Scalar) -> Option<Scalar> {
    let result = match (operator, convert(arithmetic, operand)?) {
        (Operator::Convert | Operator::Plus, converted) => converted,
        (Operator::Not, Scalar::Boolean(value)) => Scalar::Boolean(!value),
        (Operator::Negate, Scalar::Integer(value)) => Scalar::Integer(-value),
        (Operator::Negate, other) => Scalar::Double(-double(&other)?),
        (Operator::Complement, Scalar::Integer(value)) => Scalar::Integer(!value),
        _ => return None,
    };
    convert(arithmetic, &result)
}

pub fn binary(arithmetic: Arithmetic, operator: Operator, left: &Scalar, right: &Scalar) -> Option<Scalar> {
    let (left, right) = (convert(arithmetic, left)?, convert(arithmetic, right)?);
    let result = match (width(arithmetic), &left, &right) {
        (Some(width), ..) => on_wrapping(operator, integer(&left)?, integer(&right)?, width.0)?,
        (None, &Scalar::Boolean(left), &Scalar::Boolean(right)) => Scalar::Boolean(match operator {
            Operator::BitAnd => left & right,
            Operator::BitOr => left | right,
            Operator::BitXor => left ^ right,
            Operator::Equal => left == right,
            _ => return None,
        }),
        // A double has enough digits that rounding its result to a single gives that of computing in singles.
        (None, ..) => on_doubles(operator, double(&left)?, double(&right)?)?,
    };
    if matches!(result, Scalar::Boolean(_)) { Some(result) } else { convert(arithmetic, &result) }
}

fn on_wrapping(operator: Operator, left: i128, right: i128, bits: u32) -> Option<Scalar> {
    let count = right as u32 & (bits - 1);
    Some(Scalar::Integer(match operator {
        Operator::Multiply => left.wrapping_mul(right),
        Operator::ShiftLeft => left << count,
        Operator::ShiftRight => left >> count,
        Operator::ShiftRightUnsigned => wrap(left, (bits, false)) >> count,
        _ => return on_integers(operator, left, right),
    }))
}
