//! Descriptions: words with formulas in braces.

use super::{Error, Span};

/// A part of a description.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Piece<'a> {
    /// Words to show as they are.
    Words(&'a str),
    /// The bytes of a formula whose value is to be shown.
    Formula(Span),
}

/// Splits a description at its braces. `{{` and `}}` stand for the braces themselves.
pub fn pieces(text: &str) -> Result<Vec<Piece<'_>>, Error> {
    let mut found = Vec::new();
    let mut start = 0;
    while let Some(offset) = text[start..].find(['{', '}']) {
        let brace = start + offset;
        let rest = &text[brace..];
        if rest.starts_with('{') && !rest.starts_with("{{") {
            let length = rest.find('}').ok_or_else(|| {
                Error::new(&(brace..brace + 1), "this `{` is never closed; write `{{` for a brace")
            })?;
            found.push(Piece::Words(&text[start..brace]));
            found.push(Piece::Formula(brace + 1..brace + length));
            start = brace + length + 1;
        } else {
            found.push(Piece::Words(&text[start..=brace]));
            start = brace + 1 + usize::from(rest.starts_with("{{") || rest.starts_with("}}"));
        }
    }
    found.push(Piece::Words(&text[start..]));
    Ok(found)
}
