//! Arithmetic on compiled formulas: folds constants, and keeps to whole numbers where it can.

use num_integer::Integer;

use super::code::{Amount, Cell, Fraction, Int};
use super::fuse::{self, add, not, stretch, within};
use crate::battle::rules::{Base, Local};
use crate::formula::{Arithmetic, ArithmeticError, Binary, Number, Round};

/// The largest constant denominator, and numerator of a fractional constant, that is worked into
/// whole numbers. It leaves room for values up to about 10^12.
pub const MAX_SCALE: i64 = 1_000_000;

#[derive(Clone, Debug)]
pub enum Value {
    Const(Number),
    /// A whole number over a positive constant.
    Scaled(Int, i64),
    General(Fraction),
}

type Folded = Result<Value, ArithmeticError>;

impl Value {
    pub const ZERO: Self = Self::Const(Number::ZERO);

    pub fn whole(code: Int) -> Self {
        match code {
            Int::Const(value) => Self::Const(value.into()),
            code => Self::Scaled(code, 1),
        }
    }

    pub fn of_local(local: Local) -> Self {
        let load = |offset| Int::Load(Cell { base: Base::Locals, offset });
        match local.scale {
            Some(scale) => Self::Scaled(load(local.offset), scale),
            None => Self::General(Fraction::Local(local.offset)),
        }
    }

    pub fn is_whole(&self) -> bool {
        self.scale() == Some(1)
    }

    /// Its constant denominator, if it can be had as a whole number over one.
    fn scale(&self) -> Option<i64> {
        match self {
            Self::Const(value) => value.to_ratio().and_then(|(top, bottom)| {
                let is_short = top.unsigned_abs() <= MAX_SCALE as u64 && bottom <= MAX_SCALE;
                (bottom == 1 || is_short).then_some(bottom)
            }),
            Self::Scaled(_, scale) => Some(*scale),
            Self::General(_) => None,
        }
    }

    /// Its numerator over `scale`, which has to be a multiple of its own.
    fn over(self, scale: i64) -> Int {
        match self.into_amount() {
            Amount::Scaled(code, own) => stretch(code, scale / own),
            Amount::General(code) => Int::Round(Round::Down, Box::new(code)),
        }
    }

    fn common_scale<'a>(values: impl IntoIterator<Item = &'a Self>) -> Option<i64> {
        (values.into_iter()).try_fold(1, |all: i64, value| {
            Some(all.lcm(&value.scale()?)).filter(|&all| all <= MAX_SCALE)
        })
    }

    pub fn into_amount(self) -> Amount {
        match self {
            Self::Const(value) => match value.to_ratio() {
                Some((top, bottom)) => Amount::Scaled(Int::Const(top), bottom),
                None => Amount::General(Fraction::Const(value)),
            },
            Self::Scaled(code, scale) => Amount::Scaled(code, scale),
            Self::General(code) => Amount::General(code),
        }
    }

    pub fn into_fraction(self) -> Fraction {
        match self {
            Self::Const(value) => match value.to_ratio() {
                Some((top, bottom)) => Fraction::Scaled(Box::new(Int::Const(top)), bottom),
                None => Fraction::Const(value),
            },
            Self::Scaled(code, scale) => Fraction::Scaled(Box::new(code), scale),
            Self::General(code) => code,
        }
    }

    /// A whole number that is 0 exactly when this is.
    pub fn into_truth(self) -> Int {
        match self {
            Self::Const(value) => Int::Const((!value.is_zero()).into()),
            Self::Scaled(code, _) => code,
            Self::General(code) => Int::Compare(
                [true, false, true],
                Box::new([Amount::General(code), Self::ZERO.into_amount()]),
            ),
        }
    }

    pub fn rounded(self, rule: Round) -> Self {
        match self {
            Self::Const(value) => Self::Const(value.round(rule)),
            Self::Scaled(code, 1) => Self::whole(code),
            other => Self::whole(match other.into_fraction() {
                Fraction::Scaled(code, scale) => Int::Shrink(rule, code, scale),
                Fraction::Quotient(pair) => Int::Divide(rule, pair),
                code => Int::Round(rule, Box::new(code)),
            }),
        }
    }

    /// A constant that no cell can hold becomes a fault for whoever works it out.
    pub fn unfolded_if_too_large(self) -> Self {
        match self {
            Self::Const(value) if value.round(Round::Up).to_integer().is_none() => {
                Self::General(Fraction::Const(value))
            }
            other => other,
        }
    }

    pub fn into_whole(self, rule: Round) -> Result<Int, ArithmeticError> {
        match self.rounded(rule) {
            Self::Const(value) => {
                value.to_integer().map(Int::Const).ok_or(ArithmeticError::TooLarge)
            }
            whole => Ok(whole.over(1)),
        }
    }

    pub fn binary(operator: Binary, left: Self, right: Self) -> Folded {
        if let (Self::Const(left), Self::Const(right)) = (&left, &right) {
            return operator.apply(left, right).map(Self::Const);
        }
        if let Some(accepts) = operator.accepts() {
            return Ok(Self::whole(Self::compare(accepts, left, right)));
        }
        Ok(match (operator, Self::common_scale([&left, &right]), &right) {
            (Binary::And | Binary::Or, ..) => Self::logic(operator == Binary::And, left, right),
            (Binary::Add, Some(scale), _) => {
                Self::Scaled(add(left.over(scale), right.over(scale)), scale)
            }
            (Binary::Subtract, Some(scale), _) => {
                Self::Scaled(add(left.over(scale), stretch(right.over(scale), -1)), scale)
            }
            (Binary::Multiply, ..) => Self::product(left, right),
            (Binary::Divide, _, Self::Const(divisor)) => {
                Self::product(left, Self::Const(Number::ONE.over(divisor)?))
            }
            (Binary::Divide, Some(scale), _) => {
                Self::General(Fraction::Quotient(Box::new([left.over(scale), right.over(scale)])))
            }
            _ => Self::general(operator, left, right),
        })
    }

    fn general(operator: Binary, left: Self, right: Self) -> Self {
        Self::General(Fraction::Binary(
            operator,
            Box::new([left.into_fraction(), right.into_fraction()]),
        ))
    }

    fn product(left: Self, right: Self) -> Self {
        let scales = left.scale().zip(right.scale()).filter(|(a, b)| a * b <= MAX_SCALE);
        let Some((left_scale, right_scale)) = scales else {
            return Self::general(Binary::Multiply, left, right);
        };
        let scale = left_scale * right_scale;
        match (left.over(left_scale), right.over(right_scale)) {
            (code, Int::Const(factor)) | (Int::Const(factor), code) => {
                let shared = (factor % scale).gcd(&scale);
                Self::Scaled(stretch(code, factor / shared), scale / shared)
            }
            (left, right) => Self::Scaled(Int::Multiply(Box::new([left, right])), scale),
        }
    }

    fn logic(is_and: bool, left: Self, right: Self) -> Self {
        let mut parts = Vec::new();
        for part in [left.into_truth(), right.into_truth()] {
            match part {
                Int::Const(value) if (value != 0) == is_and => {}
                Int::Const(value) if parts.is_empty() => return Self::Const((value != 0).into()),
                Int::All(inner) if is_and => parts.extend(inner),
                Int::Any(inner) if !is_and => parts.extend(inner),
                part => parts.push(part),
            }
        }
        Self::whole(if is_and { Int::All(parts.into()) } else { Int::Any(parts.into()) })
    }

    fn compare(accepts: [bool; 3], left: Self, right: Self) -> Int {
        let bound = match (&left, &right) {
            (Self::Scaled(_, scale), Self::Const(bound)) => bound.times(&(*scale).into()).ok(),
            _ => None,
        };
        let bound =
            bound.and_then(|bound| bound.to_integer()).filter(|b| b.unsigned_abs() < 1 << 62);
        match (left, bound) {
            (Self::Scaled(code, _), Some(bound)) => match accepts {
                [true, false, true] => not(within(code, bound, bound)),
                [true, equal, false] => within(code, i64::MIN, bound - i64::from(!equal)),
                [false, equal, true] => within(code, bound + i64::from(!equal), i64::MAX),
                _ => within(code, bound, bound),
            },
            (left, _) => fuse::compare(accepts, left.into_amount(), right.into_amount()),
        }
    }

    pub fn either(condition: Self, then: Self, otherwise: Self) -> Self {
        match (condition.into_truth(), Self::common_scale([&then, &otherwise])) {
            (Int::Const(0), _) => otherwise,
            (Int::Const(_), _) => then,
            (test, Some(scale)) => {
                Self::Scaled(fuse::either(test, then.over(scale), otherwise.over(scale)), scale)
            }
            (test, None) => Self::General(Fraction::If(
                Box::new(test),
                Box::new([then.into_fraction(), otherwise.into_fraction()]),
            )),
        }
    }

    /// Applies an arithmetic function.
    pub fn call(function: Arithmetic, mut arguments: Vec<Self>) -> Folded {
        let constant =
            |value: &Self| if let Self::Const(value) = value { Some(value.clone()) } else { None };
        if let Some(values) = arguments.iter().map(constant).collect::<Option<Vec<_>>>() {
            return function.apply(&values).map(Self::Const);
        }
        if let Arithmetic::Round(rule) = function {
            return Ok(arguments.swap_remove(0).rounded(rule));
        }
        // A long list would make a tall tree of pairs.
        let scale = Self::common_scale(&arguments).filter(|_| arguments.len() <= 8);
        let whole = |scale: i64| {
            let mut parts = arguments.iter().map(|argument| argument.clone().over(scale));
            let first = parts.next()?;
            let code = match function {
                Arithmetic::Min => parts.fold(first, fuse::min),
                Arithmetic::Max => parts.fold(first, fuse::max),
                Arithmetic::Clamp => fuse::min(fuse::max(first, parts.next()?), parts.next()?),
                Arithmetic::Abs => Int::Abs(Box::new(first)),
                Arithmetic::Mod => Int::Modulo(Box::new([first, parts.next()?])),
                Arithmetic::Sqrt
                | Arithmetic::Pow
                | Arithmetic::Log
                | Arithmetic::Exp
                | Arithmetic::Round(_) => return None,
            };
            Some(Self::Scaled(code, scale))
        };
        Ok(scale.and_then(whole).unwrap_or_else(|| {
            let arguments = arguments.into_iter().map(Self::into_fraction).collect();
            Self::General(Fraction::Call(function, arguments))
        }))
    }

    /// This, read with `actor` as the user.
    pub fn read_as(self, actor: Int) -> Self {
        match self {
            Self::Const(_) => self,
            Self::Scaled(code, scale) => Self::Scaled(fuse::read_as(actor, code), scale),
            Self::General(code) => Self::General(Fraction::As(Box::new(actor), Box::new(code))),
        }
    }
}
