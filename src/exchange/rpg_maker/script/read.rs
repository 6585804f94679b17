//! Parses the JavaScript that damage formulas are usually made of.

use indexmap::IndexMap;

use super::super::database::DEATH;
use super::{Code, Rank, STATS};
use crate::formula::{self, Number};

const MAX_DEPTH: usize = 40;
const MAX_BYTES: usize = 10_000;
const LONG_OPERATORS: [&str; 14] =
    ["===", "!==", "**", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=", "/=", "++"];

/// What a formula reads that has an id in the project.
pub enum Outside {
    State(usize),
    Variable(usize),
}

pub struct Translated {
    pub formula: String,
    /// How the two differ, to follow "The formula …".
    pub gap: Option<&'static str>,
}

pub fn translate(script: &str, name: &mut dyn FnMut(Outside) -> Option<String>) -> Translated {
    let tokens = tokens(script);
    let mut reader =
        Reader { tokens: &tokens, name, depth: 0, has_skipped: false, locals: IndexMap::new() };
    let value = reader
        .block(Some(Code::whole("0")))
        .filter(|_| reader.tokens.is_empty() && script.len() <= MAX_BYTES);
    let mut gap =
        reader.has_skipped.then_some("does more than give a number, and that part isn't modelled");
    let formula = value.map(|Code { mut text, .. }| {
        let has = |word| tokens.contains(&word);
        // A battle can't hold the product of a root's 12 digits and a rate.
        if text.contains("sqrt(") || text.contains("pow(") || text.contains("log(") {
            text = format!("round(1000 * ({text})) / 1000");
        }
        // An enemy has no level, and arithmetic on that gives no damage.
        for (battler, owner) in [("a", ""), ("b", "target.")] {
            if tokens.windows(3).any(|it| it == [battler, ".", "level"])
                && !has("isActor")
                && !has("isEnemy")
            {
                text = format!("if({owner}in_party, {text}, 0)");
                let decides = ["if", "?", "||"].into_iter().any(has);
                gap = gap.or(decides.then_some("is taken as 0 where it reads an enemy's level"));
            }
        }
        text
    });
    match formula.filter(|it| formula::parse(it).is_ok()) {
        Some(formula) => Translated { formula, gap },
        None => {
            Translated { formula: "0".into(), gap: Some("can't be translated, and is taken as 0") }
        }
    }
}

fn tokens(script: &str) -> Vec<&str> {
    let is_word = |it: char| it.is_alphanumeric() || it == '_' || it == '$';
    let (mut rest, mut tokens) = (script.trim_start(), Vec::new());
    while let Some(first) = rest.chars().next() {
        let until = |end: &str| rest[1..].find(end).map_or(rest.len(), |at| 1 + at + end.len());
        let run =
            |is_part: &dyn Fn(char) -> bool| rest.find(|it| !is_part(it)).unwrap_or(rest.len());
        let length = match first {
            '/' if rest.starts_with("//") => until("\n"),
            '/' if rest.starts_with("/*") => until("*/"),
            '"' | '\'' => until(&rest[..1]),
            _ if rest.trim_start_matches('.').starts_with(|it: char| it.is_ascii_digit()) => {
                run(&|it| is_word(it) || it == '.')
            }
            _ if is_word(first) => run(&is_word),
            _ => LONG_OPERATORS
                .iter()
                .find(|it| rest.starts_with(**it))
                .map_or(first.len_utf8(), |it| it.len()),
        };
        let is_comment = rest.starts_with("//") || rest.starts_with("/*");
        tokens.extend((!is_comment).then_some(&rest[..length]));
        rest = rest[length..].trim_start();
    }
    tokens
}

/// Each method gives nothing for what it can't translate.
struct Reader<'a> {
    tokens: &'a [&'a str],
    name: &'a mut dyn FnMut(Outside) -> Option<String>,
    depth: usize,
    has_skipped: bool,
    locals: IndexMap<&'a str, Code>,
}

fn either(condition: &Code, then: &Code, otherwise: &Code) -> Code {
    if then == otherwise {
        then.clone()
    } else {
        Code::call("if", &[condition, then, otherwise].map(Code::clone))
    }
}

impl<'a> Reader<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.tokens.split_off_first().copied()
    }

    fn take(&mut self, token: &str) -> Option<()> {
        self.tokens = self.tokens.split_first().filter(|(first, _)| **first == token)?.1;
        Some(())
    }

    fn nested(&mut self, read: impl FnOnce(&mut Self) -> Option<Code>) -> Option<Code> {
        self.depth += 1;
        let code = if self.depth > MAX_DEPTH { None } else { read(self) };
        self.depth -= 1;
        code.filter(|it| it.text.len() <= MAX_BYTES)
    }

    /// Statements give the value of the last that has one. `value` is that of those before.
    fn block(&mut self, mut value: Option<Code>) -> Option<Code> {
        while !matches!(self.tokens, [] | ["}", ..]) {
            let before = self.tokens.len();
            value = self.nested(|it| it.statement(value));
            if self.tokens.len() == before {
                return None;
            }
        }
        value
    }

    fn statement(&mut self, value: Option<Code>) -> Option<Code> {
        let start = self.tokens;
        if self.take(";").or_else(|| self.take(",")).is_some() {
            return value;
        } else if self.take("{").is_some() {
            let value = self.block(value);
            return self.take("}").and(value);
        } else if self.take("if").is_some() {
            return self.branches(value);
        }
        let declares = ["var", "let", "const"].into_iter().any(|it| self.take(it).is_some());
        let own = match *self.tokens {
            [local, operator @ ("=" | "+=" | "-=" | "*=" | "/="), ..] => {
                self.assignment(local, operator)
            }
            _ => self.expression(),
        };
        if own.is_some() && matches!(self.tokens, [] | [";" | "," | "}" | "else", ..]) {
            self.take(";");
            return if declares { value } else { own };
        }
        self.skip_statement(start);
        None
    }

    fn skip_statement(&mut self, start: &'a [&'a str]) {
        let mut open = 0;
        let ends = |token: &&str| {
            open += i32::from(["(", "[", "{"].contains(token))
                - i32::from([")", "]", "}"].contains(token));
            open < 0 || open == 0 && [";", ","].contains(token)
        };
        let (skipped, rest) = start.split_at(start.iter().position(ends).unwrap_or(start.len()));
        // It may have changed any local that it names.
        self.locals.retain(|local, _| !skipped.contains(local));
        (self.tokens, self.has_skipped) = (rest, true);
        self.take(";");
    }

    fn assignment(&mut self, local: &'a str, operator: &str) -> Option<Code> {
        self.tokens = &self.tokens[2..];
        let mut value = self.expression()?;
        if let Some(sign) = operator.strip_suffix('=').filter(|it| !it.is_empty()) {
            let rank = if "+-".contains(sign) { Rank::Sum } else { Rank::Product };
            value = self.locals.get(local)?.with(sign, rank, &value);
        }
        // A local is written out wherever it is read, which would roll its dice again.
        let is_plain = !value.text.contains("between(") && !["a", "b", "v"].contains(&local);
        is_plain.then(|| self.locals.insert(local, value.clone())).map(|_| value)
    }

    fn branches(&mut self, value: Option<Code>) -> Option<Code> {
        let Some(condition) = self.arguments().and_then(|mut it| it.pop()) else {
            self.tokens = &[];
            return None;
        };
        let before = self.locals.clone();
        let then = self.nested(|it| it.statement(value.clone()));
        let after_then = std::mem::replace(&mut self.locals, before);
        let otherwise = match self.take("else") {
            Some(()) => self.nested(|it| it.statement(value)),
            None => Some(Code::whole("0")),
        };
        let merged = self.locals.iter().filter_map(|(local, other)| {
            Some((*local, either(&condition, after_then.get(local)?, other)))
        });
        self.locals = merged.filter(|(_, it)| it.text.len() <= MAX_BYTES).collect();
        Some(either(&condition, &then?, &otherwise?))
    }

    fn expression(&mut self) -> Option<Code> {
        self.nested(|reader| {
            let condition = reader.operations(Rank::Or)?;
            if reader.take("?").is_none() {
                return Some(condition);
            }
            let then = reader.expression()?;
            reader.take(":")?;
            Some(either(&condition, &then, &reader.expression()?))
        })
    }

    /// Operators that hold at least as tightly as `least`.
    fn operations(&mut self, least: Rank) -> Option<Code> {
        let mut left = self.operand()?;
        loop {
            let (operator, rank, tighter) = match self.tokens.first().copied().unwrap_or_default() {
                "||" => ("or", Rank::Or, Rank::And),
                "&&" => ("and", Rank::And, Rank::Comparison),
                "===" => ("==", Rank::Comparison, Rank::Sum),
                "!==" => ("!=", Rank::Comparison, Rank::Sum),
                sign @ ("==" | "!=" | "<" | "<=" | ">" | ">=") => {
                    (sign, Rank::Comparison, Rank::Sum)
                }
                sign @ ("+" | "-") => (sign, Rank::Sum, Rank::Product),
                sign @ ("*" | "/" | "%") => (sign, Rank::Product, Rank::Sign),
                "**" => ("**", Rank::Sign, Rank::Sign),
                _ => return Some(left),
            };
            if rank < least || left.text.len() > MAX_BYTES {
                return Some(left);
            }
            self.next();
            let right = self.nested(|it| it.operations(tighter))?;
            left = match operator {
                "/" | "%" if formula::constant(&right.text).is_ok_and(|it| it.is_zero()) => {
                    return None;
                }
                "%" => Code::call("mod", &[left, right]),
                "**" => power(&left, &right),
                // These give one of their operands, which may be any number.
                "or" if !(left.is_truth && right.is_truth) => either(&left, &left, &right),
                "and" if !right.is_truth => either(&left, &right, &Code::whole("0")),
                _ => left.with(operator, rank, &right),
            };
        }
    }

    fn arguments(&mut self) -> Option<Vec<Code>> {
        self.take("(")?;
        let mut arguments = Vec::new();
        while self.take(")").is_none() {
            arguments.push(self.expression()?);
            self.take(",");
        }
        Some(arguments)
    }

    fn number_between(&mut self, open: &str, close: &str) -> Option<usize> {
        self.take(open)?;
        let number = self.next()?.parse().ok()?;
        self.take(close).map(|()| number)
    }

    fn operand(&mut self) -> Option<Code> {
        Some(match self.next()? {
            "(" => self.expression().filter(|_| self.take(")").is_some())?,
            "+" => self.nested(Self::operand)?,
            "-" => self.nested(Self::operand)?.negated(),
            "!" => {
                let inner = self.nested(Self::operand)?;
                Code::new(
                    format!("not {}", inner.bracketed_if(inner.rank < Rank::Whole)),
                    Rank::Not,
                )
            }
            flag @ ("true" | "false") => Code::truth(flag),
            "a" => self.of_battler("")?,
            "b" => self.of_battler("target.")?,
            "Math" => self.math()?,
            "v" => self
                .number_between("[", "]")
                .and_then(|it| (self.name)(Outside::Variable(it)))
                .map(Code::whole)?,
            "$gameVariables" => {
                self.take(".").and_then(|()| self.take("value"))?;
                self.number_between("(", ")")
                    .and_then(|it| (self.name)(Outside::Variable(it)))
                    .map(Code::whole)?
            }
            word => match self.locals.get(word) {
                Some(known) => known.clone(),
                None => Code::whole(
                    format!("0{word}").trim_end_matches('.').parse::<Number>().ok()?.to_string(),
                ),
            },
        })
    }

    fn of_battler(&mut self, owner: &str) -> Option<Code> {
        self.take(".")?;
        let member = self.next()?;
        if member == "isStateAffected" {
            return Some(Code::truth(match self.number_between("(", ")")? {
                DEATH => format!("{owner}fallen"),
                number => (self.name)(Outside::State(number))
                    .map_or("false".into(), |id| format!("{owner}{id}")),
            }));
        }
        let is_call = self.take("(").and_then(|()| self.take(")")).is_some();
        let member = format!("{member}{}", if is_call { "()" } else { "" });
        Some(match &*member {
            "isActor()" => Code::truth(format!("{owner}in_party")),
            "isEnemy()" => Code::new(format!("not {owner}in_party"), Rank::Not),
            "mpRate()" => Code::new(format!("{owner}mp / max(1, {owner}max_mp)"), Rank::Product),
            "tpRate()" => Code::new(format!("{owner}tp / 100"), Rank::Product),
            _ => Code::whole(format!("{owner}{}", STATS.iter().find(|it| it.0 == member)?.1)),
        })
    }

    fn math(&mut self) -> Option<Code> {
        self.take(".")?;
        let (function, arguments) = (self.next()?, self.arguments()?);
        let [zero, one] = ["0", "1"].map(Code::whole);
        Some(match (function, &arguments[..]) {
            ("min" | "max", [only]) => only.clone(),
            ("min" | "max", [_, _, ..])
            | ("floor" | "ceil" | "trunc" | "abs" | "sqrt" | "log", [_]) => {
                Code::call(function, &arguments)
            }
            ("round", [value]) => {
                Code::call("floor", &[value.with("+", Rank::Sum, &Code::whole("0.5"))])
            }
            ("pow", [value, exponent]) => power(value, exponent),
            ("random", []) => Code::new("between(0, 999) / 1000", Rank::Product),
            ("randomInt", [count]) => {
                Code::call("between", &[zero, count.with("-", Rank::Sum, &one)])
            }
            _ => return None,
        })
    }
}

/// A whole power is exact, and needs no rounding.
fn power(value: &Code, exponent: &Code) -> Code {
    match exponent.text.parse::<u8>() {
        Ok(whole) => Code::new(
            format!("{} ^ {whole}", value.bracketed_if(value.rank < Rank::Whole)),
            Rank::Sign,
        ),
        Err(_) => Code::call("pow", &[value.clone(), exponent.clone()]),
    }
}
