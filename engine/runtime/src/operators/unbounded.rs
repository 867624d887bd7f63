//! Arithmetic on integers without bounds, among which truth values count as 0 and 1.

use super::{LONGEST_TEXT, Operator, Scalar, join, on_doubles, on_integers};

fn integer(value: &Scalar) -> Option<i128> {
    match *value {
        Scalar::Boolean(value) => Some(value.into()),
        Scalar::Integer(value) => Some(value),
        _ => None,
    }
}

/// A larger integer would be rounded, which comparisons and division do not do.
fn double(value: &Scalar) -> Option<f64> {
    match *value {
        Scalar::Double(value) => Some(value),
        _ => integer(value).filter(|value| value.unsigned_abs() <= 1 << f64::MANTISSA_DIGITS).map(|value| value as f64),
    }
}

pub fn unary(operator: Operator, operand: &Scalar) -> Option<Scalar> {
    Some(match (operator, operand) {
        (Operator::Not, _) => Scalar::Boolean(operand.is_blank()),
        (Operator::Negate, Scalar::Double(value)) => Scalar::Double(-value),
        (Operator::Plus, Scalar::Double(_)) => operand.clone(),
        (Operator::Negate, _) => Scalar::Integer(integer(operand)?.checked_neg()?),
        (Operator::Plus, _) => Scalar::Integer(integer(operand)?),
        (Operator::Complement, _) => Scalar::Integer(!integer(operand)?),
        _ => return None,
    })
}

pub fn binary(operator: Operator, left: &Scalar, right: &Scalar) -> Option<Scalar> {
    use Operator::*;
    use Scalar::{Boolean, Integer, Null, Text};
    match (operator, left, right) {
        (Concatenate, Text(_) | Integer(_), Text(_) | Integer(_)) | (Add, Text(_), Text(_)) => {
            join(&left.text(), &right.text())
        }
        (Multiply, Text(text), &Integer(count)) | (Multiply, &Integer(count), Text(text)) => {
            let count = usize::try_from(count.max(0)).ok()?;
            (text.len().checked_mul(count)? <= LONGEST_TEXT).then(|| Text(text.repeat(count)))
        }
        (In, Text(_), Text(_)) => Some(Boolean(right.exact_text()?.contains(left.exact_text()?))),
        (_, Text(_), Text(_)) => operator.holds_in(left.exact_text()?.cmp(right.exact_text()?)).map(Boolean),
        (LooselyEqual, Text(_) | Null, _) | (LooselyEqual, _, Text(_) | Null) => Some(Boolean(left == right)),
        (BitAnd | BitOr | BitXor, Boolean(_), Boolean(_)) => super::Arithmetic::Boolean.binary(operator, left, right),
        _ => match (operator, integer(left).zip(integer(right))) {
            (FloorDivide | Remainder, Some((left, right))) => {
                let (quotient, remainder) = (left.checked_div(right)?, left % right);
                let is_rounded_up = i128::from(remainder != 0 && (remainder < 0) != (right < 0));
                Some(Integer(if operator == Remainder {
                    remainder + is_rounded_up * right
                } else {
                    quotient - is_rounded_up
                }))
            }
            (Remainder, None) => None,
            (Divide, _) | (_, None) => on_doubles(operator, double(left)?, double(right)?),
            (_, Some((left, right))) => on_integers(operator, left, right),
        },
    }
}
