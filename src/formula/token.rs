//! Splits a formula into tokens.

use super::{Binary, Error, Number, Span};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Number(Number),
    Dice { count: Number, sides: Number },
    Name(&'a str),
    Operator(Binary),
    Not,
    Mark(char),
    End,
}

const SYMBOLS: &[(&str, Binary)] = &[
    ("==", Binary::Equal),
    ("!=", Binary::NotEqual),
    ("<>", Binary::NotEqual),
    ("≠", Binary::NotEqual),
    ("<=", Binary::AtMost),
    ("≤", Binary::AtMost),
    (">=", Binary::AtLeast),
    ("≥", Binary::AtLeast),
    ("=", Binary::Equal),
    ("<", Binary::Less),
    (">", Binary::Greater),
    ("+", Binary::Add),
    ("-", Binary::Subtract),
    ("−", Binary::Subtract),
    ("*", Binary::Multiply),
    ("×", Binary::Multiply),
    ("/", Binary::Divide),
    ("÷", Binary::Divide),
    ("^", Binary::Power),
];

pub(super) fn tokens(text: &str) -> Result<Vec<(Token<'_>, Span)>, Error> {
    let mut found = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let (token, length) = next(rest, first).map_err(|error| Error {
            span: start + error.span.start..start + error.span.end,
            ..error
        })?;
        found.push((token, start..start + length));
        rest = rest[length..].trim_start();
    }
    found.push((Token::End, text.len()..text.len()));
    Ok(found)
}

fn next(rest: &str, first: char) -> Result<(Token<'_>, usize), Error> {
    if !first.is_ascii_alphanumeric()
        && let Some((symbol, operator)) =
            SYMBOLS.iter().find(|(symbol, _)| rest.starts_with(symbol))
    {
        return Ok((Token::Operator(*operator), symbol.len()));
    }
    let starts_fraction = first == '.' && rest[1..].starts_with(|c: char| c.is_ascii_digit());
    let here = 0..first.len_utf8();
    match first {
        _ if first.is_ascii_digit() || starts_fraction => number(rest),
        '(' | ')' | '[' | ']' | ',' | '.' => Ok((Token::Mark(first), 1)),
        '`' => match rest[1..].find('`') {
            Some(length) => Ok((Token::Name(&rest[1..=length]), length + 2)),
            None => Err(Error::new(&here, "this backtick is never closed")),
        },
        '&' => Err(Error::new(&here, "write `and` instead of `&&`")),
        '|' => Err(Error::new(&here, "write `or` instead of `||`")),
        '!' => Err(Error::new(&here, "write `not` instead of `!`")),
        '%' => Err(Error::new(&here, "`%` goes after a number; for a remainder, use `mod(a, b)`")),
        _ if is_name_part(first) => {
            let word = &rest[..length_while(rest, is_name_part)];
            Ok((keyword_or_name(word), word.len()))
        }
        _ => Err(Error::new(&here, format!("`{}` has no meaning here", first.escape_debug()))),
    }
}

fn keyword_or_name(word: &str) -> Token<'_> {
    match word {
        "and" => Token::Operator(Binary::And),
        "or" => Token::Operator(Binary::Or),
        "not" => Token::Not,
        "true" => Token::Number(Number::ONE),
        "false" => Token::Number(Number::ZERO),
        _ => dice(word).unwrap_or(Token::Name(word)),
    }
}

/// Reads `d20` or `2d6`.
fn dice(word: &str) -> Option<Token<'_>> {
    let (count, sides) = word.split_once('d')?;
    let count: i64 = if count.is_empty() { 1 } else { count.parse().ok()? };
    let sides: u32 = sides.parse().ok()?;
    Some(Token::Dice { count: count.into(), sides: i64::from(sides).into() })
}

fn number(rest: &str) -> Result<(Token<'_>, usize), Error> {
    let is_part = |c: char| is_name_part(c) || c == '.';
    let mut length = length_while(rest, is_part);
    if rest[..length].ends_with(['e', 'E']) && rest[length..].starts_with(['+', '-']) {
        length += 1 + length_while(&rest[length + 1..], is_part);
    }
    if let Some(token) = dice(&rest[..length]) {
        return Ok((token, length));
    }
    length += usize::from(rest[length..].starts_with('%'));
    match rest[..length].parse() {
        Ok(value) => Ok((Token::Number(value), length)),
        Err(super::ArithmeticError::NotANumber) => {
            Err(Error::new(&(0..length), format!("`{}` isn't a number", &rest[..length])))
        }
        Err(error) => Err(Error::new(&(0..length), error)),
    }
}

fn is_name_part(c: char) -> bool {
    let is_combining_accent = ('\u{300}'..='\u{36f}').contains(&c);
    c.is_alphanumeric() || c == '_' || is_combining_accent
}

fn length_while(text: &str, belongs: impl Fn(char) -> bool) -> usize {
    text.find(|c| !belongs(c)).unwrap_or(text.len())
}
