//! Exact arithmetic and comparison.

use std::cmp::Ordering;

use sabretache_source::limits;

use crate::{Die, EvalError, Value};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Comparison {
    Equal,
    Less,
    LessOrEqual,
}

impl Comparison {
    #[inline]
    pub fn holds(self, a: &Value, b: &Value) -> Result<bool, EvalError> {
        Ok(match self {
            Comparison::Equal => a.same(b),
            Comparison::Less => a.compare(b)?.is_lt(),
            Comparison::LessOrEqual => a.compare(b)?.is_le(),
        })
    }
}

impl Arithmetic {
    #[inline]
    pub fn apply(self, a: &Value, b: &Value) -> Result<Value, EvalError> {
        use Arithmetic::*;
        use Value::{Length, Whole};
        match (self, a, b) {
            (Add, Whole(a), Whole(b)) => a.checked_add(*b).map(Whole),
            (Subtract, Whole(a), Whole(b)) => a.checked_sub(*b).map(Whole),
            (Multiply, Whole(a), Whole(b)) => a.checked_mul(*b).map(Whole),
            (Add, Length(a), Length(b)) => a.checked_add(*b).map(Length),
            (Subtract, Length(a), Length(b)) => a.checked_sub(*b).map(Length),
            (Multiply, Length(a), Whole(b)) | (Multiply, Whole(a), Length(b)) => {
                a.checked_mul(*b).map(Length)
            }
            (Modulo, Whole(a), Whole(b @ 1..)) => Some(Whole(a.rem_euclid(*b))),
            (Divide, Whole(a), Whole(b @ 1..)) => return Value::fraction((*a).into(), (*b).into()),
            _ => return self.apply_mixed(a, b),
        }
        .ok_or(EvalError::Overflow)
    }

    fn apply_mixed(self, a: &Value, b: &Value) -> Result<Value, EvalError> {
        use Arithmetic::*;
        let signed = |n: i64| if self == Subtract { n.saturating_neg() } else { n };
        match (self, a, b) {
            (Add | Subtract, Value::Class(class), Value::Whole(n)) => {
                Ok(Value::Class(i64::from(*class).saturating_add(signed(*n)).clamp(1, 5) as u8))
            }
            (Subtract, Value::Class(a), Value::Class(b)) => Ok(Value::Whole(i64::from(*a) - i64::from(*b))),
            (Add | Subtract, Value::Die(die), Value::Whole(n)) => {
                let bonus = i64::from(die.bonus).saturating_add(signed(*n));
                Ok(Value::Die(Die { bonus: bonus.try_into().map_err(|_| EvalError::Overflow)?, ..*die }))
            }
            (Add, Value::Text(a), Value::Text(b)) if a.len() + b.len() > limits::TEXT => {
                Err(EvalError::LongText)
            }
            (Add, Value::Text(a), Value::Text(b)) => Ok(Value::text(format!("{a}{b}"))),
            (Add, list @ Value::List(_), Value::List(empty))
            | (Add, Value::List(empty), list @ Value::List(_))
                if empty.is_empty() =>
            {
                Ok(list.clone())
            }
            (Add, Value::List(a), Value::List(b)) if a.len() + b.len() > limits::LIST => {
                Err(EvalError::LongList)
            }
            (Add, Value::List(a), Value::List(b)) => Ok(Value::list(a.iter().chain(b.iter()).cloned())),
            (Subtract, Value::List(a), Value::List(b)) => Ok(without(a, b)),
            _ if a.is_none() || b.is_none() => Err(EvalError::None),
            _ => self.apply_to_numbers(a, b),
        }
    }

    fn apply_to_numbers(self, a: &Value, b: &Value) -> Result<Value, EvalError> {
        use Arithmetic::*;
        let ((p, q), (r, s)) = (a.ratio()?, b.ratio()?);
        let (top, bottom) = match self {
            Divide | Modulo if r == 0 => return Err(EvalError::DivisionByNought),
            Add => (p * s + r * q, q * s),
            Subtract => (p * s - r * q, q * s),
            Multiply => (p * r, q * s),
            Divide => (p * s * r.signum(), q * r.abs()),
            Modulo => ((p * s).rem_euclid(r * q), q * s),
        };
        match (a, b) {
            (Value::Length(_), Value::Length(_)) if self == Divide => Value::fraction(top, bottom),
            (Value::Length(_), _) | (_, Value::Length(_)) => rounded(top, bottom).map(Value::Length),
            _ => Value::fraction(top, bottom),
        }
    }
}

/// `list - others` takes out one item for each of the others, the very copy if it is there.
fn without(list: &[Value], others: &[Value]) -> Value {
    let mut left = list.to_vec();
    for other in others {
        let exact = left.iter().position(|item| item == other);
        if let Some(at) = exact.or_else(|| left.iter().position(|item| item.same(other))) {
            left.remove(at);
        }
    }
    Value::list(left)
}

/// The nearest whole number, with halves going up.
pub(crate) fn rounded(top: i128, bottom: i128) -> Result<i64, EvalError> {
    // Dividing 128 bits is many times slower, and is seldom needed.
    if let (Ok(top), Ok(bottom @ 2..)) = (i64::try_from(top), i64::try_from(bottom)) {
        return Ok(top.div_euclid(bottom) + i64::from(top.rem_euclid(bottom) >= bottom - bottom / 2));
    }
    let up = top.rem_euclid(bottom) >= bottom - bottom / 2;
    (top.div_euclid(bottom) + i128::from(up)).try_into().map_err(|_| EvalError::Overflow)
}

impl Value {
    /// A number in lowest terms. `bottom` is positive.
    pub fn fraction(top: i128, bottom: i128) -> Result<Value, EvalError> {
        let (mut a, mut b) = (top.unsigned_abs(), bottom.unsigned_abs());
        while b != 0 {
            (a, b) = (b, a % b);
        }
        let divisor = (a as i128).max(1);
        match (i64::try_from(top / divisor), u32::try_from(bottom / divisor)) {
            (_, Ok(0)) => Err(EvalError::DivisionByNought),
            (Ok(top), Ok(1)) => Ok(Value::Whole(top)),
            (Ok(top), Ok(bottom)) => Ok(Value::Fraction { top, bottom }),
            _ => Err(EvalError::Overflow),
        }
    }

    /// A number, or a length's micrometres, as a numerator and a positive denominator.
    #[inline]
    pub fn ratio(&self) -> Result<(i128, i128), EvalError> {
        match self {
            Value::Whole(n) | Value::Length(n) => Ok(((*n).into(), 1)),
            Value::Fraction { top, bottom } => Ok(((*top).into(), (*bottom).into())),
            other => Err(other.misplaced()),
        }
    }

    /// Numbers go by size, dice by their highest roll, and things in the order of their declarations.
    #[inline]
    pub fn compare(&self, other: &Value) -> Result<Ordering, EvalError> {
        match (self, other) {
            (Value::Whole(a), Value::Whole(b)) | (Value::Length(a), Value::Length(b)) => Ok(a.cmp(b)),
            (Value::Class(a), Value::Class(b)) => Ok(a.cmp(b)),
            _ => self.compare_mixed(other),
        }
    }

    fn compare_mixed(&self, other: &Value) -> Result<Ordering, EvalError> {
        Ok(match (self, other) {
            (Value::Die(a), Value::Die(b)) => (a.highest(), a.lowest()).cmp(&(b.highest(), b.lowest())),
            (Value::Text(a), Value::Text(b)) => a.cmp(b),
            (Value::Thing(a), Value::Thing(b)) => a.cmp(b),
            (Value::Card(a), Value::Card(b)) => a.name.cmp(&b.name),
            _ => {
                let ((p, q), (r, s)) = (self.ratio()?, other.ratio()?);
                (p * s).cmp(&(r * q))
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Arithmetic::*;
    use super::*;

    #[test]
    fn thirds_add_up_exactly() {
        let third = Divide.apply(&Value::Whole(1), &Value::Whole(3)).unwrap();
        let two_thirds = Add.apply(&third, &third).unwrap();
        assert_eq!(two_thirds, Value::Fraction { top: 2, bottom: 3 });
        assert_eq!(Add.apply(&third, &two_thirds), Ok(Value::Whole(1)));
    }

    #[test]
    fn the_sign_goes_on_top_and_a_remainder_is_never_negative() {
        assert_eq!(
            Divide.apply(&Value::Whole(2), &Value::Whole(-4)),
            Ok(Value::Fraction { top: -1, bottom: 2 })
        );
        assert_eq!(Modulo.apply(&Value::Whole(-1), &Value::Whole(360)), Ok(Value::Whole(359)));
    }

    #[test]
    fn extremes_are_trouble_and_not_a_panic() {
        let (least, most) = (Value::Whole(i64::MIN), Value::Whole(i64::MAX));
        assert_eq!(Divide.apply(&least, &Value::Whole(-1)), Err(EvalError::Overflow));
        assert_eq!(Multiply.apply(&most, &most), Err(EvalError::Overflow));
        assert_eq!(Multiply.apply(&Value::Length(i64::MIN), &least), Err(EvalError::Overflow));
        assert_eq!(Modulo.apply(&most, &Value::Whole(0)), Err(EvalError::DivisionByNought));
    }
}
