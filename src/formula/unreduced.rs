//! Exact fractions that skip finding common factors for as long as they fit two machine words.

use std::cmp::Ordering;

use super::{ArithmeticError, Binary, Number, Round};

/// The same value as a [`Number`], in the middle of a calculation.
#[derive(Clone, Debug)]
pub(crate) enum Unreduced {
    /// The denominator is positive.
    Small(i64, i64),
    Big(Number),
}

impl From<Number> for Unreduced {
    #[inline(always)]
    fn from(value: Number) -> Self {
        value.to_ratio().map_or(Self::Big(value), |(top, bottom)| Self::Small(top, bottom))
    }
}

impl Unreduced {
    pub fn reduced(self) -> Number {
        match self {
            Self::Small(top, bottom) => Number::ratio(top, bottom).unwrap_or(Number::ZERO),
            Self::Big(value) => value,
        }
    }

    #[inline(always)]
    pub fn with(self, operator: Binary, other: Self) -> Result<Self, ArithmeticError> {
        if let (&Self::Small(a, b), &Self::Small(c, d)) = (&self, &other)
            && let Some((top, bottom)) = apply_small(operator, (a, b), (c, d))
        {
            return Ok(Self::Small(top, bottom));
        }
        self.with_reduced(operator, other)
    }

    #[cold]
    fn with_reduced(self, operator: Binary, other: Self) -> Result<Self, ArithmeticError> {
        operator.apply(&self.reduced(), &other.reduced()).map(Self::from)
    }

    #[inline(always)]
    pub fn compare(&self, other: &Self) -> Ordering {
        match (self, other) {
            (&Self::Small(a, b), &Self::Small(c, d)) => compare_ratios((a, b), (c, d)),
            _ => self.clone().reduced().cmp(&other.clone().reduced()),
        }
    }

    /// Gives nothing if the whole number doesn't fit.
    #[inline(always)]
    pub fn round(self, rule: Round) -> Option<i64> {
        match self {
            Self::Small(whole, 1) => Some(whole),
            Self::Small(top, bottom) => Some(rule.divide_small(top, bottom)),
            Self::Big(value) => value.round(rule).to_integer(),
        }
    }
}

#[inline(always)]
fn apply_small(operator: Binary, (a, b): (i64, i64), (c, d): (i64, i64)) -> Option<(i64, i64)> {
    let crosswise = |join: fn(i64, i64) -> Option<i64>| match b == d {
        true => Some((join(a, c)?, b)),
        false => Some((join(a.checked_mul(d)?, c.checked_mul(b)?)?, b.checked_mul(d)?)),
    };
    match operator {
        Binary::Add => crosswise(i64::checked_add),
        Binary::Subtract => crosswise(i64::checked_sub),
        Binary::Multiply => Some((a.checked_mul(c)?, b.checked_mul(d)?)),
        Binary::Divide if c > 0 => Some((a.checked_mul(d)?, b.checked_mul(c)?)),
        _ => None,
    }
}

/// Compares two fractions whose denominators are positive.
#[inline(always)]
pub(crate) fn compare_ratios((a, b): (i64, i64), (c, d): (i64, i64)) -> Ordering {
    (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use Binary::{Add, Divide, Multiply, Subtract};
    use Round::{Down, Nearest, NearestEven, TowardZero, Up};

    #[test]
    fn it_agrees_with_exact_numbers_up_to_the_ends_of_64_bits() {
        let tops = [i64::MIN, -9, -5, -1, 0, 1, 3, 6, 1 << 40, i64::MAX];
        let all = tops.into_iter().flat_map(|top| [1, 2, 6, i64::MAX].map(|it| (top, it)));
        let all = Vec::from_iter(all.map(|(top, bottom)| Unreduced::Small(top, bottom)));
        for (one, other) in all.iter().flat_map(|one| all.iter().map(move |it| (one, it))) {
            let [left, right] = [one, other].map(|it| it.clone().reduced());
            assert_eq!(one.compare(other), left.cmp(&right));
            for operator in [Add, Subtract, Multiply, Divide] {
                let result = one.clone().with(operator, other.clone()).map(Unreduced::reduced);
                assert_eq!(result, operator.apply(&left, &right), "{left} {operator:?} {right}");
            }
            let Unreduced::Small(top, bottom) = *one else { continue };
            for rule in [Down, Up, Nearest, NearestEven, TowardZero] {
                let wide = rule.divide(i128::from(top), i128::from(bottom));
                assert_eq!(one.clone().round(rule).map(i128::from), Some(wide), "{left} {rule:?}");
            }
        }
    }
}
