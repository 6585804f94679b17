//! Mistakes in formulas, and suggestions for misspelt names.

use super::Span;

/// A mistake in a formula.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Error {
    /// The bytes at fault.
    pub span: Span,
    /// The cause.
    pub message: String,
}

impl Error {
    /// A mistake at `span`.
    pub fn new(span: &Span, message: impl ToString) -> Self {
        Self { span: span.clone(), message: message.to_string() }
    }
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.message)
    }
}

impl std::error::Error for Error {}

/// Comparing names takes quadratic time, and no one misspells one this long.
const MAX_SUGGESTED_BYTES: usize = 100;
/// So that a file full of both names and slips isn't checked in quadratic time.
const MAX_CANDIDATES: usize = 5_000;

/// A bit for each letter, in either case. One slip changes two bits at most.
fn letters(name: &str) -> u64 {
    let bit = |byte: u8| u64::from(byte.is_ascii()) << (byte.to_ascii_lowercase() % 61);
    name.bytes().fold(0, |bits, byte| bits | bit(byte))
}

/// The known name that `name` is most likely a slip for.
pub fn did_you_mean<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if name.len() > MAX_SUGGESTED_BYTES {
        return None;
    }
    let typed = name.to_lowercase();
    let allowed = (typed.chars().count() / 3).max(1);
    let typed_letters = letters(&typed);
    (known.into_iter().take(MAX_CANDIDATES))
        .filter(|known| *known != name && known.len() <= MAX_SUGGESTED_BYTES)
        .filter(|known| (letters(known) ^ typed_letters).count_ones() as usize <= 2 * allowed)
        .map(|known| (strsim::osa_distance(&typed, &known.to_lowercase()), known))
        .filter(|(distance, _)| *distance <= allowed)
        .min_by_key(|(distance, _)| *distance)
        .map(|(_, known)| known)
}

/// The message for a name that isn't known, with a suggestion if one is close.
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    match did_you_mean(name, known) {
        Some(close) => format!("unknown {what} `{name}`; did you mean `{close}`?"),
        None => format!("unknown {what} `{name}`"),
    }
}
