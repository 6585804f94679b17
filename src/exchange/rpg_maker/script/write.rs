//! Writes a formula as JavaScript that MV's old browser runs too.

use super::{Code, Rank, STATS};
use crate::formula::{self, Binary, Expr, Number, Syntax};

/// What gives the JavaScript for a name of the project's own, as read of `a` or `b`.
type Lookup<'a> = &'a dyn Fn(&str, &str) -> Option<String>;

pub fn to_script(text: &str, lookup: Lookup) -> Result<String, String> {
    let expr = formula::parse(text).map_err(|error| error.to_string())?;
    let unsaid =
        |part: &Expr| format!("RPG Maker's formulas can't say `{}`", &text[part.span.clone()]);
    code(&expr, lookup).map(|it| it.text).map_err(unsaid)
}

fn number(value: &Number) -> Code {
    let text = value.to_string();
    if text.contains(['/', '-']) { Code::whole(format!("({text})")) } else { Code::whole(text) }
}

fn name(battler: &str, name: &str, lookup: Lookup) -> Option<Code> {
    Some(match STATS.iter().find(|it| it.1 == name) {
        Some((member, _)) => Code::whole(format!("{battler}.{member}")),
        None if name == "in_party" => Code::truth(format!("{battler}.isActor()")),
        None if name == "fallen" => Code::truth(format!("{battler}.isStateAffected(1)")),
        None => match lookup(battler, name)? {
            text if text.contains("isStateAffected") => Code::truth(text),
            text => text.parse().map_or(Code::whole(text), |value| number(&value)),
        },
    })
}

/// Fails with the part that has no translation.
fn code<'a>(expr: &'a Expr, lookup: Lookup) -> Result<Code, &'a Expr> {
    let parts =
        expr.children().into_iter().map(|it| code(it, lookup)).collect::<Result<Vec<_>, _>>()?;
    let [zero, one] = ["0", "1"].map(Code::whole);
    let truth =
        |it: &Code| if it.is_truth { it.clone() } else { it.with("!=", Rank::Comparison, &zero) };
    Ok(match (&expr.syntax, &parts[..]) {
        (Syntax::Number(value), _) => number(value),
        (Syntax::Name(word), _) => name("a", &word.text, lookup).ok_or(expr)?,
        (Syntax::Member(owner, word), _) if owner.text == "user" => {
            name("a", &word.text, lookup).ok_or(expr)?
        }
        (Syntax::Member(owner, word), _) if owner.text == "target" => {
            name("b", &word.text, lookup).ok_or(expr)?
        }
        (Syntax::Negate(_), [inner]) => inner.negated(),
        (Syntax::Not(_), [inner]) => {
            Code::truth(format!("!{}", inner.bracketed_if(inner.rank < Rank::Whole)))
        }
        (Syntax::Binary(operator, ..), [left, right]) => match operator {
            Binary::Or => truth(left).with("||", Rank::Or, &truth(right)),
            Binary::And => truth(left).with("&&", Rank::And, &truth(right)),
            Binary::Equal => left.with("==", Rank::Comparison, right),
            Binary::NotEqual => left.with("!=", Rank::Comparison, right),
            Binary::Less => left.with("<", Rank::Comparison, right),
            Binary::AtMost => left.with("<=", Rank::Comparison, right),
            Binary::Greater => left.with(">", Rank::Comparison, right),
            Binary::AtLeast => left.with(">=", Rank::Comparison, right),
            Binary::Add => left.with("+", Rank::Sum, right),
            Binary::Subtract => left.with("-", Rank::Sum, right),
            Binary::Multiply => left.with("*", Rank::Product, right),
            Binary::Divide => left.with("/", Rank::Product, right),
            Binary::Power => Code::call("Math.pow", &parts),
        },
        (Syntax::Call(function, _), _) => match (function.name(), &parts[..]) {
            ("if", [condition, then, otherwise]) => {
                let [condition, then] =
                    [condition, then].map(|it| it.bracketed_if(it.rank == Rank::Choice));
                Code::new(format!("{condition} ? {then} : {}", otherwise.text), Rank::Choice)
            }
            ("mod", [value, divisor]) => value.with("%", Rank::Product, divisor),
            ("clamp", [value, low, high]) => Code::call(
                "Math.min",
                &[Code::call("Math.max", &[value.clone(), low.clone()]), high.clone()],
            ),
            ("chance", [share]) => Code::whole("Math.random()").with("<", Rank::Comparison, share),
            ("between", [low, high]) => {
                let count = high.with("-", Rank::Sum, low).with("+", Rank::Sum, &one);
                low.with("+", Rank::Sum, &Code::call("Math.randomInt", &[count]))
            }
            (own @ ("min" | "max" | "pow"), _)
            | (
                own @ ("floor" | "ceil" | "round" | "trunc" | "abs" | "sqrt" | "log" | "exp"),
                [_],
            ) => Code::call(&format!("Math.{own}"), &parts),
            _ => return Err(expr),
        },
        _ => return Err(expr),
    })
}
