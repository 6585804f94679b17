//! Works a formula out exactly, outside any battle.

use super::{Binary, Error, Expr, Function, Number, Syntax, Word, parse, unknown};

/// What the names in a formula stand for.
pub trait Names {
    /// The value of `name`, or of `owner.name`.
    fn value(&mut self, owner: Option<&Word>, name: &Word) -> Result<Number, Error>;

    /// The value of `curve[level]`.
    fn curve(&mut self, curve: &Word, _level: &Number) -> Result<Number, Error> {
        Err(Error::new(&curve.span, unknown("curve", &curve.text, [])))
    }
}

impl Names for &[(&str, Number)] {
    fn value(&mut self, owner: Option<&Word>, name: &Word) -> Result<Number, Error> {
        let missing = owner.unwrap_or(name);
        let found = self.iter().find(|(known, _)| owner.is_none() && *known == name.text);
        found.map(|(_, value)| value.clone()).ok_or_else(|| {
            let known = self.iter().map(|(known, _)| *known);
            Error::new(&missing.span, unknown("name", &missing.text, known))
        })
    }
}

/// The value of a formula that mentions no names.
pub fn constant(text: &str) -> Result<Number, Error> {
    evaluate(&parse(text)?, &mut [].as_slice())
}

/// The value of a formula. A condition is 1 if it holds, and 0 if not.
pub fn evaluate(expr: &Expr, names: &mut dyn Names) -> Result<Number, Error> {
    let here = |error| Error::new(&expr.span, error);
    match &expr.syntax {
        Syntax::Number(value) => Ok(value.clone()),
        Syntax::Name(name) => names.value(None, name),
        Syntax::Member(owner, name) => names.value(Some(owner), name),
        Syntax::Index(curve, level) => {
            let level = evaluate(level, names)?;
            names.curve(curve, &level)
        }
        Syntax::Negate(inner) => Number::ZERO.minus(&evaluate(inner, names)?).map_err(here),
        Syntax::Not(inner) => Ok(evaluate(inner, names)?.is_zero().into()),
        Syntax::Binary(operator, left, right) => {
            let left = evaluate(left, names)?;
            match operator {
                Binary::And if left.is_zero() => Ok(Number::ZERO),
                Binary::Or if !left.is_zero() => Ok(Number::ONE),
                _ => operator.apply(&left, &evaluate(right, names)?).map_err(here),
            }
        }
        Syntax::Call(Function::If, arguments) => {
            let is_false = evaluate(&arguments[0], names)?.is_zero();
            evaluate(&arguments[if is_false { 2 } else { 1 }], names)
        }
        Syntax::Call(function, _) if !function.is_arithmetic() => {
            let message =
                format!("`{}` works only in a battle, not in a fixed value", function.name());
            Err(Error::new(&expr.span, message))
        }
        Syntax::Call(function, arguments) => {
            let values: Result<Vec<_>, _> = arguments.iter().map(|a| evaluate(a, names)).collect();
            function.apply(&values?).map_err(here)
        }
    }
}

type Calculated = Result<Number, super::ArithmeticError>;

impl Binary {
    pub(crate) fn apply(self, left: &Number, right: &Number) -> Calculated {
        match self {
            Self::Or => Ok((!left.is_zero() || !right.is_zero()).into()),
            Self::And => Ok((!left.is_zero() && !right.is_zero()).into()),
            Self::Equal => Ok((left == right).into()),
            Self::NotEqual => Ok((left != right).into()),
            Self::Less => Ok((left < right).into()),
            Self::AtMost => Ok((left <= right).into()),
            Self::Greater => Ok((left > right).into()),
            Self::AtLeast => Ok((left >= right).into()),
            Self::Add => left.plus(right),
            Self::Subtract => left.minus(right),
            Self::Multiply => left.times(right),
            Self::Divide => left.over(right),
            Self::Power => left.power(right),
        }
    }
}

impl Function {
    /// Whether its result follows from its arguments' values alone, all of them worked out.
    pub(crate) fn is_arithmetic(self) -> bool {
        matches!(self, Self::Min | Self::Max | Self::Clamp | Self::Abs | Self::Mod)
            || self.rounding().is_some()
    }

    /// Applies an arithmetic function to as many values as it takes.
    pub(crate) fn apply(self, values: &[Number]) -> Calculated {
        let first = &values[0];
        match (self, self.rounding()) {
            (_, Some(rule)) => Ok(first.round(rule)),
            (Self::Min, _) => Ok(values.iter().fold(first, Ord::min).clone()),
            (Self::Max, _) => Ok(values.iter().fold(first, Ord::max).clone()),
            (Self::Clamp, _) => Ok(first.max(&values[1]).min(&values[2]).clone()),
            (Self::Mod, _) => first.modulo(&values[1]),
            _ => first.abs(),
        }
    }
}
