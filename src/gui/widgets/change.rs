//! One change to many values, such as `+2`, `×1.1` or `-10%`.

use crate::formula::{self, ArithmeticError, Binary, Number, Syntax};
use crate::project::typed_value;

pub enum Change {
    Add(Number),
    Multiply(Number),
    Divide(Number),
}

impl Change {
    /// Whether what was typed over cells is a change and not a value. For one cell `-2` is a
    /// value, and for several `=-2` is.
    pub fn is_meant(typed: &str, cells: usize) -> bool {
        let typed = typed.trim_start();
        typed.starts_with(['*', '×', '/', '÷']) || cells > 1 && typed.starts_with(['+', '-', '−'])
    }

    pub fn parse(typed: &str) -> Result<Self, String> {
        let advice =
            || format!("`{}` isn't a change; write one such as +2, ×1.1 or -10%", typed.trim());
        let mut letters = typed.trim().chars();
        let operator = letters.next().filter(|c| "+-−*×xX/÷".contains(*c)).ok_or_else(advice)?;
        let text = typed_value(letters.as_str())?;
        let amount: Number = text.parse().map_err(|_| advice())?;
        let signed = match operator {
            '+' => Ok(amount),
            '-' | '−' => Number::ZERO.minus(&amount),
            '/' | '÷' if amount.is_zero() => return Err("nothing can be divided by zero".into()),
            '/' | '÷' => return Ok(Self::Divide(amount)),
            _ => return Ok(Self::Multiply(amount)),
        };
        let change = if text.ends_with('%') {
            signed.and_then(|share| share.plus(&Number::ONE)).map(Self::Multiply)
        } else {
            signed.map(Self::Add)
        };
        change.map_err(|error| error.to_string())
    }

    /// A number is changed exactly, and a percentage stays one. A formula gains a last step.
    pub fn applied_to(&self, text: &str) -> Result<String, String> {
        if let Ok(number) = text.parse::<Number>() {
            return self.of_number(&number, text.ends_with('%')).map_err(|error| error.to_string());
        }
        let (operator, amount) = match self {
            Self::Add(amount) if *amount < Number::ZERO => {
                ('-', amount.abs().map_err(|error| error.to_string())?)
            }
            Self::Add(amount) => ('+', amount.clone()),
            Self::Multiply(factor) => ('*', factor.clone()),
            Self::Divide(divisor) => ('/', divisor.clone()),
        };
        let binds_tightly = match formula::parse(text).map_err(|error| error.message)?.syntax {
            Syntax::Binary(Binary::Multiply | Binary::Divide | Binary::Power, ..) => true,
            Syntax::Binary(Binary::Add | Binary::Subtract, ..) => matches!(self, Self::Add(_)),
            Syntax::Binary(..) | Syntax::Not(_) => false,
            _ => true,
        };
        let bracketed =
            |text: &str, is_bare| if is_bare { text.into() } else { format!("({text})") };
        let amount = bracketed(&amount.to_string(), amount.decimal_places().is_some());
        Ok(format!("{} {operator} {amount}", bracketed(text, binds_tightly)))
    }

    fn of_number(&self, number: &Number, is_percentage: bool) -> Result<String, ArithmeticError> {
        let result = match self {
            Self::Add(amount) => number.plus(amount),
            Self::Multiply(factor) => number.times(factor),
            Self::Divide(divisor) => number.over(divisor),
        }?;
        Ok(if is_percentage && result.decimal_places().is_some() {
            format!("{}%", result.times(&100.into())?)
        } else {
            result.to_string()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changes_are_exact_and_wrap_formulas() {
        for (text, change, expected) in [
            ("7", "+2", Some("9")),
            ("3", "×1.1", Some("3.3")),
            ("3", "* 1,1", Some("3.3")),
            ("50", "-10%", Some("45")),
            ("40%", "+10%", Some("44%")),
            ("10", "/3", Some("10/3")),
            ("level + 1", "*2", Some("(level + 1) * 2")),
            ("level + 1", "-2", Some("level + 1 - 2")),
            ("2d6", "/1/3", Some("2d6 / (1/3)")),
            ("hp > 2", "+1", Some("(hp > 2) + 1")),
            ("7", "2", None),
            ("7", "/0", None),
            ("7", "+1,500", None),
        ] {
            let result = Change::parse(change).and_then(|change| change.applied_to(text));
            assert_eq!(result.ok().as_deref(), expected, "{text} {change}");
        }
    }
}
