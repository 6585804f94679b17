//! Powers, roots and logarithms: exact where they can be, and otherwise rounded.
//!
//! They are worked out in whole numbers, never in floats, so every system gives the same digits.

use std::sync::LazyLock;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Pow, Signed, ToPrimitive, Zero};

use super::{ArithmeticError, Calculated, Number, Round};

/// The significant digits of a result that isn't exact. More would leave a battle's 64 bits no room
/// to multiply it by a stat.
const DIGITS: i64 = 12;
/// A power whose numerator or denominator would be longer is rounded.
const MAX_EXACT_BITS: u64 = 16_384;
/// A rounded result above 10 to this power is too large, and one below its inverse is 0.
const MAX_DECADES: i64 = 4_900;
/// The binary places of the working.
const PLACES: u64 = 192;

static LN_2: LazyLock<BigInt> = LazyLock::new(|| ln_near_one(&(one() << 1)));
static LN_10: LazyLock<BigInt> = LazyLock::new(|| ln_of_whole(&10.into()));

impl Number {
    /// This to a power. One that can't be held exactly has 12 significant digits.
    pub fn power(&self, exponent: &Self) -> Calculated {
        if let (Some((top, bottom)), Some(times @ 0..64)) = (self.to_ratio(), exponent.to_integer())
            && let [Some(top), Some(bottom)] = [top, bottom].map(|it| it.checked_pow(times as u32))
        {
            return Self::ratio(top, bottom);
        }
        let (base, exponent) = (self.to_big(), exponent.to_big());
        if base.is_zero() && exponent.is_negative() {
            return Err(ArithmeticError::DivisionByZero);
        }
        if base.is_negative() && !exponent.is_integer() {
            return Err(ArithmeticError::RootOfNegative);
        }
        let size = match exact_power(&base.abs(), &exponent) {
            Some(exact) => Self::from_big(exact)?,
            None => rounded_exp(ln(&base.abs()) * exponent.numer() / exponent.denom())?,
        };
        let is_negative = base.is_negative() && exponent.numer().is_odd();
        if is_negative { Self::ZERO.minus(&size) } else { Ok(size) }
    }

    pub(crate) fn square_root(&self) -> Calculated {
        self.power(&Self::ratio(1, 2)?)
    }

    /// e to this power.
    pub(crate) fn exp(&self) -> Calculated {
        let exponent = self.to_big();
        rounded_exp((exponent.numer() << PLACES) / exponent.denom())
    }

    /// The logarithm to `base`, or else the natural one.
    pub(crate) fn log(&self, base: Option<&Self>) -> Calculated {
        if *self <= Self::ZERO || base.is_some_and(|it| *it <= Self::ZERO || *it == Self::ONE) {
            return Err(ArithmeticError::NoLogarithm);
        }
        let (value, base) = (self.to_big(), base.map(Self::to_big));
        let (top, bottom) = (ln(&value), base.as_ref().map_or_else(one, ln));
        if bottom.is_zero() {
            return Err(ArithmeticError::TooLarge);
        }
        let gives_value = |exponent: &BigRational| {
            base.as_ref().is_some_and(|base| exact_power(base, exponent).as_ref() == Some(&value))
        };
        match short_fraction(&top, &bottom).filter(gives_value) {
            Some(exact) => Self::from_big(exact),
            None => to_digits(&top * bottom.signum(), bottom.abs()),
        }
    }
}

fn one() -> BigInt {
    BigInt::one() << PLACES
}

/// `base`, which is from 0, to a power, if that is a fraction of a length that can be held.
fn exact_power(base: &BigRational, exponent: &BigRational) -> Option<BigRational> {
    let part = |whole: &BigInt| {
        if whole.bits() <= 1 {
            return Some(if exponent.is_zero() { BigInt::one() } else { whole.clone() });
        }
        let degree = exponent.denom().to_u32().filter(|&it| u64::from(it) < whole.bits())?;
        let root = Some(whole.nth_root(degree)).filter(|root| Pow::pow(root, degree) == *whole)?;
        let times = exponent.numer().abs().to_u64()?;
        let may_fit = (root.bits() - 1).checked_mul(times)? < MAX_EXACT_BITS;
        may_fit.then(|| Pow::pow(root, times)).filter(|power| power.bits() <= MAX_EXACT_BITS)
    };
    let (top, bottom) = (part(base.numer())?, part(base.denom())?);
    // Powers of numbers that share no factor share none either.
    Some(match exponent.is_negative() {
        true => BigRational::new_raw(bottom, top),
        false => BigRational::new_raw(top, bottom),
    })
}

/// The fraction with a short denominator that `top / bottom` is, but for the error of the working.
fn short_fraction(top: &BigInt, bottom: &BigInt) -> Option<BigRational> {
    // Euclid's algorithm ends early, at a factor of both.
    let (mut factor, mut rest) = (top.abs(), bottom.abs());
    while rest.bits() > PLACES / 3 {
        (factor, rest) = (rest.clone(), factor % rest);
    }
    let times = |whole: &BigInt| Round::Nearest.divide(whole.clone(), factor.clone());
    (factor.bits() > PLACES * 2 / 3).then(|| BigRational::new(times(top), times(bottom)))
}

fn ln(value: &BigRational) -> BigInt {
    ln_of_whole(value.numer()) - ln_of_whole(value.denom())
}

fn ln_of_whole(whole: &BigInt) -> BigInt {
    let doublings = whole.bits() - 1;
    ln_near_one(&((whole << PLACES) >> doublings)) + &*LN_2 * doublings
}

/// For x from 1 to 2: twice the series of atanh((x − 1) / (x + 1)).
fn ln_near_one(x: &BigInt) -> BigInt {
    let mut power = ((x - one()) << PLACES) / (x + one());
    let (square, mut sum, mut odd) = ((&power * &power) >> PLACES, BigInt::zero(), 1_u32);
    while !power.is_zero() {
        sum += &power / odd;
        (power, odd) = ((power * &square) >> PLACES, odd + 2);
    }
    sum << 1
}

fn rounded_exp(exponent: BigInt) -> Calculated {
    let (decades, rest) = exponent.div_mod_floor(&LN_10);
    let decades = match decades.to_i64().filter(|it| (-MAX_DECADES..MAX_DECADES).contains(it)) {
        Some(decades) => decades,
        None if decades.is_negative() => return Ok(Number::ZERO),
        None => return Err(ArithmeticError::TooLarge),
    };
    let (mut sum, mut term, mut count) = (BigInt::zero(), one(), 0_u32);
    while !term.is_zero() {
        sum += &term;
        count += 1;
        term = ((term * &rest) >> PLACES) / count;
    }
    to_digits(sum, one())?.times(&Number::from(10).power(&decades.into())?)
}

/// `top / bottom`, where `bottom` is positive, to the nearest with [`DIGITS`] digits.
fn to_digits(mut top: BigInt, mut bottom: BigInt) -> Calculated {
    let (least, mut decades) = (10_u64.pow(DIGITS as u32 - 1), 0);
    while !top.is_zero() && top.abs() < &bottom * least {
        (top, decades) = (top * 10, decades - 1);
    }
    while top.abs() >= &bottom * least * 10 {
        (bottom, decades) = (bottom * 10, decades + 1);
    }
    let digits = Number::from_big(Round::Nearest.divide(top, bottom).into())?;
    digits.times(&Number::from(10).power(&Number::from(decades as i64))?)
}
