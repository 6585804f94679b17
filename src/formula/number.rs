//! Exact rational numbers of any size, fast while they are small.

mod powers;

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};

/// Bounds the time and memory of one operation. It leaves room to multiply the longest exact powers.
const MAX_BITS: u64 = 65_536;
const MAX_DIGITS: usize = 1_000;

/// An exact rational number.
///
/// It displays as a decimal where that is exact (`20.75`), and otherwise as a fraction (`1/3`).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Number(Repr);

/// Always in lowest terms with a positive denominator, and `Small` if it fits.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Repr {
    Small(i64, i64),
    Big(Arc<BigRational>),
}

/// Why a calculation has no result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ArithmeticError {
    /// The divisor is 0.
    DivisionByZero,
    /// The result has too many digits.
    TooLarge,
    /// A negative number has no root or fractional power.
    RootOfNegative,
    /// The number or the base of a logarithm is out of range.
    NoLogarithm,
    /// The text isn't a number.
    NotANumber,
}

impl fmt::Display for ArithmeticError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::DivisionByZero => "division by zero",
            Self::TooLarge => {
                "overflow: the number is too large to hold exactly; the most is 1000 digits as \
                 written, 4900 digits for a power, 65536 bits as worked out, and 64 bits in a battle"
            }
            Self::RootOfNegative => "a negative number has no root, and no fractional power",
            Self::NoLogarithm => "a logarithm needs a number above 0, and a base above 0 that isn't 1",
            Self::NotANumber => "this isn't a number",
        })
    }
}

impl std::error::Error for ArithmeticError {}

/// A way to turn a fraction into a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Round {
    /// To the number below.
    Down,
    /// To the number above.
    Up,
    /// To the nearest, with halves away from zero.
    Nearest,
    /// To the nearest, with halves to the even number.
    NearestEven,
    /// The fraction is cut off.
    TowardZero,
}

impl Round {
    /// As [`Round::divide`], with one division.
    #[inline(always)]
    pub(crate) fn divide_small(self, numerator: i64, denominator: i64) -> i64 {
        let (cut, rest) = (numerator / denominator.max(1), numerator % denominator.max(1));
        if rest == 0 || rest > 0 && self == Self::Down {
            return cut;
        }
        let against_half = || rest.abs().cmp(&(denominator - rest.abs()));
        let goes_outward = match self {
            Self::Down => rest < 0,
            Self::Up => rest > 0,
            Self::TowardZero => false,
            Self::Nearest => against_half().is_ge(),
            Self::NearestEven => against_half().then((cut & 1).cmp(&0)).is_gt(),
        };
        if goes_outward { cut + rest.signum() } else { cut }
    }

    /// Rounds `numerator / denominator`, where the denominator is positive.
    pub(crate) fn divide<T: Integer + Signed + Clone>(self, numerator: T, denominator: T) -> T {
        let (below, rest) = numerator.div_mod_floor(&denominator);
        let against_half = || rest.cmp(&(denominator - rest.clone()));
        let goes_up = !rest.is_zero()
            && match self {
                Self::Down => false,
                Self::Up => true,
                Self::TowardZero => numerator.is_negative(),
                Self::Nearest => {
                    against_half().then(numerator.cmp(&T::zero())) == Ordering::Greater
                }
                Self::NearestEven => match against_half() {
                    Ordering::Equal => below.is_odd(),
                    side => side == Ordering::Greater,
                },
            };
        if goes_up { below + T::one() } else { below }
    }
}

type Calculated = Result<Number, ArithmeticError>;

impl Number {
    /// 0.
    pub const ZERO: Self = Self(Repr::Small(0, 1));
    /// 1.
    pub const ONE: Self = Self(Repr::Small(1, 1));

    /// `numerator / denominator`.
    pub fn ratio(numerator: i64, denominator: i64) -> Calculated {
        Self::wide_ratio(numerator.into(), denominator.into())
    }

    /// Dividing 128 bits is slow, and seldom needed.
    #[inline]
    fn wide_ratio(numerator: i128, denominator: i128) -> Calculated {
        match (i64::try_from(numerator), i64::try_from(denominator)) {
            (Ok(whole), Ok(1)) => Ok(Self(Repr::Small(whole, 1))),
            (Ok(top), Ok(bottom @ 2..)) => {
                let shared = shared_word((top % bottom).unsigned_abs(), bottom as u64) as i64;
                Ok(Self(Repr::Small(top / shared, bottom / shared)))
            }
            _ => Self::reduce_wide(numerator, denominator),
        }
    }

    fn reduce_wide(numerator: i128, denominator: i128) -> Calculated {
        if denominator == 0 {
            return Err(ArithmeticError::DivisionByZero);
        }
        let shared = if denominator == 1 { 1 } else { numerator.gcd(&denominator) };
        let shared = shared * denominator.signum();
        let (numerator, denominator) = (numerator / shared, denominator / shared);
        match (numerator.try_into(), denominator.try_into()) {
            (Ok(numerator), Ok(denominator)) => Ok(Self(Repr::Small(numerator, denominator))),
            _ => Self::from_big(BigRational::new_raw(numerator.into(), denominator.into())),
        }
    }

    fn from_big(value: BigRational) -> Calculated {
        match (value.numer().to_i64(), value.denom().to_i64()) {
            (Some(numerator), Some(denominator)) => Ok(Self(Repr::Small(numerator, denominator))),
            _ if value.numer().bits().max(value.denom().bits()) > MAX_BITS => {
                Err(ArithmeticError::TooLarge)
            }
            _ => Ok(Self(Repr::Big(Arc::new(value)))),
        }
    }

    fn to_big(&self) -> BigRational {
        match &self.0 {
            Repr::Small(top, bottom) => BigRational::new_raw((*top).into(), (*bottom).into()),
            Repr::Big(value) => (**value).clone(),
        }
    }

    /// The numerator and the positive denominator in lowest terms, if both fit.
    pub(crate) fn to_ratio(&self) -> Option<(i64, i64)> {
        match self.0 {
            Repr::Small(numerator, denominator) => Some((numerator, denominator)),
            Repr::Big(_) => None,
        }
    }

    /// The length of its denominator in lowest terms.
    pub(crate) fn denominator_bits(&self) -> u64 {
        match &self.0 {
            Repr::Small(_, denominator) => u64::from(denominator.ilog2()) + 1,
            Repr::Big(value) => value.denom().bits(),
        }
    }

    /// The value, if it is whole and fits.
    pub fn to_integer(&self) -> Option<i64> {
        self.to_ratio().and_then(|(numerator, denominator)| (denominator == 1).then_some(numerator))
    }

    /// The nearest float, for plots and statistics.
    pub fn to_f64(&self) -> f64 {
        match &self.0 {
            Repr::Small(numerator, denominator) => *numerator as f64 / *denominator as f64,
            Repr::Big(value) => value.to_f64().unwrap_or(f64::NAN),
        }
    }

    /// Whether it is 0, which as a condition means false.
    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    /// Whether it is a whole number.
    pub fn is_integer(&self) -> bool {
        match &self.0 {
            Repr::Small(_, denominator) => *denominator == 1,
            Repr::Big(value) => value.is_integer(),
        }
    }

    fn combine(
        &self,
        other: &Self,
        small: impl FnOnce(i128, i128, i128, i128) -> (i128, i128),
        big: impl FnOnce(BigRational, BigRational) -> BigRational,
    ) -> Calculated {
        match (self.to_ratio(), other.to_ratio()) {
            (Some((a, b)), Some((c, d))) => {
                let (numerator, denominator) = small(a.into(), b.into(), c.into(), d.into());
                Self::wide_ratio(numerator, denominator)
            }
            _ => Self::from_big(big(self.to_big(), other.to_big())),
        }
    }

    /// The sum.
    pub fn plus(&self, other: &Self) -> Calculated {
        self.combine(other, |a, b, c, d| (a * d + c * b, b * d), sum)
    }

    /// The difference.
    pub fn minus(&self, other: &Self) -> Calculated {
        self.combine(other, |a, b, c, d| (a * d - c * b, b * d), |a, b| sum(a, -b))
    }

    /// The product.
    pub fn times(&self, other: &Self) -> Calculated {
        self.combine(other, |a, b, c, d| (a * c, b * d), product)
    }

    /// The quotient.
    pub fn over(&self, other: &Self) -> Calculated {
        if other.is_zero() {
            return Err(ArithmeticError::DivisionByZero);
        }
        self.combine(other, |a, b, c, d| (a * d, b * c), |a, b| product(a, b.recip()))
    }

    /// The remainder, with the sign of `other`, as in a spreadsheet.
    pub(crate) fn modulo(&self, other: &Self) -> Calculated {
        self.minus(&self.over(other)?.round(Round::Down).times(other)?)
    }

    /// The value without its sign.
    pub fn abs(&self) -> Calculated {
        if *self < Self::ZERO { Self::ZERO.minus(self) } else { Ok(self.clone()) }
    }

    /// A whole number near it.
    pub fn round(&self, rule: Round) -> Self {
        match &self.0 {
            Repr::Small(numerator, denominator) => {
                rule.divide_small(*numerator, *denominator).into()
            }
            Repr::Big(value) => {
                let whole = rule.divide(value.numer().clone(), value.denom().clone());
                match whole.to_i64() {
                    Some(small) => small.into(),
                    None => Self(Repr::Big(Arc::new(whole.into()))),
                }
            }
        }
    }

    /// In lowest terms, as `3/10`, or `1` if it is whole.
    pub fn to_fraction(&self) -> String {
        self.to_big().to_string()
    }

    /// As a decimal rounded to at most `places`, with no trailing zeros.
    pub fn to_decimal(&self, places: usize) -> String {
        let value = self.to_big();
        let scale = num_traits::pow(BigInt::from(10), places);
        let scaled = Round::Nearest.divide(value.numer() * scale, value.denom().clone());
        let digits = format!("{:0>width$}", scaled.abs().to_string(), width = places + 1);
        let (whole, fraction) = digits.split_at(digits.len() - places);
        let sign = if scaled.is_negative() { "-" } else { "" };
        match fraction.trim_end_matches('0') {
            "" => format!("{sign}{whole}"),
            fraction => format!("{sign}{whole}.{fraction}"),
        }
    }

    /// How many decimal places show it exactly. A third has no such count.
    pub(crate) fn decimal_places(&self) -> Option<usize> {
        let mut rest = self.to_big().denom().clone();
        let mut strip = |factor: u8| {
            let mut count = 0;
            while rest.is_multiple_of(&factor.into()) {
                rest /= factor;
                count += 1;
            }
            count
        };
        let places = strip(2).max(strip(5));
        rest.is_one().then_some(places)
    }
}

/// Euclid's way takes a few divisions where the library's takes a step for each bit.
fn shared_word(mut a: u64, mut b: u64) -> u64 {
    while a != 0 {
        (a, b) = (b % a, a);
    }
    b
}

/// The library's takes quadratic time even if one number is short, so a remainder comes first.
fn shared_factor(a: &BigInt, b: &BigInt) -> BigInt {
    let (long, short) = if a.bits() < b.bits() { (b, a) } else { (a, b) };
    if short.bits() == 0 { long.abs() } else { short.gcd(&(long % short)) }
}

/// Cancels before it multiplies, which spares reducing the long result.
fn product(a: BigRational, b: BigRational) -> BigRational {
    let (one, other) = (shared_factor(a.numer(), b.denom()), shared_factor(b.numer(), a.denom()));
    BigRational::new_raw(
        a.numer() / &one * (b.numer() / &other),
        a.denom() / other * (b.denom() / one),
    )
}

/// Only a factor of both denominators can cancel in the sum.
fn sum(a: BigRational, b: BigRational) -> BigRational {
    let shared = shared_factor(a.denom(), b.denom());
    let top = a.numer() * (b.denom() / &shared) + b.numer() * (a.denom() / &shared);
    let cancelled = shared_factor(&top, &shared);
    BigRational::new_raw(top / &cancelled, a.denom() / shared * (b.denom() / cancelled))
}

impl From<i64> for Number {
    fn from(value: i64) -> Self {
        Self(Repr::Small(value, 1))
    }
}

impl From<bool> for Number {
    fn from(value: bool) -> Self {
        i64::from(value).into()
    }
}

impl Ord for Number {
    fn cmp(&self, other: &Self) -> Ordering {
        match (self.to_ratio(), other.to_ratio()) {
            (Some((a, b)), Some((c, d))) => {
                (i128::from(a) * i128::from(d)).cmp(&(i128::from(c) * i128::from(b)))
            }
            _ => self.to_big().cmp(&other.to_big()),
        }
    }
}

impl PartialOrd for Number {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(whole) = self.to_integer() {
            return whole.fmt(f);
        }
        match self.decimal_places() {
            Some(places) => f.pad(&self.to_decimal(places)),
            None => f.pad(&self.to_fraction()),
        }
    }
}

/// Reads `12`, `-1.15`, `.5`, `1_000`, `2e3`, `35%` or `1/3`.
impl FromStr for Number {
    type Err = ArithmeticError;

    fn from_str(text: &str) -> Calculated {
        if let Ok(whole) = text.parse::<i64>() {
            return Ok(whole.into());
        }
        let text = text.trim();
        match (text.split_once('/'), text.strip_suffix('%')) {
            (Some((top, bottom)), _) => decimal(top.trim())?.over(&decimal(bottom.trim())?),
            (None, Some(percent)) => decimal(percent.trim_end())?.over(&100.into()),
            (None, None) => decimal(text),
        }
    }
}

/// Reads such as `16.5` with no big numbers.
fn short_decimal(text: &str) -> Option<Calculated> {
    let (whole, fraction) = text.split_once('.').filter(|_| (2..=18).contains(&text.len()))?;
    let digit =
        |so_far: i64, byte: u8| byte.is_ascii_digit().then(|| so_far * 10 + i64::from(byte - b'0'));
    let digits = whole.bytes().chain(fraction.bytes()).try_fold(0, digit)?;
    Some(Number::ratio(digits, 10_i64.pow(fraction.len() as u32)))
}

fn decimal(text: &str) -> Calculated {
    if let Ok(whole) = text.parse::<i64>() {
        return Ok(whole.into());
    }
    if let Some(short) = short_decimal(text) {
        return short;
    }
    if text.len() > MAX_DIGITS {
        return Err(ArithmeticError::TooLarge);
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let exponent: i32 = exponent.parse().map_err(|_| ArithmeticError::NotANumber)?;
    let unsigned = mantissa.strip_prefix(['-', '+']).unwrap_or(mantissa);
    let plain = unsigned.replace('_', "");
    let (whole, fraction) = plain.split_once('.').unwrap_or((&plain, ""));
    let digits = format!("{whole}{fraction}");
    if unsigned.starts_with('_') || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(ArithmeticError::NotANumber);
    }
    let digits: BigInt = digits.parse().map_err(|_| ArithmeticError::NotANumber)?;
    let signed = if mantissa.starts_with('-') { -digits } else { digits };
    let scale = Number::from(10).power(&(i64::from(exponent) - fraction.len() as i64).into())?;
    Number::from_big(signed.into())?.times(&scale)
}
