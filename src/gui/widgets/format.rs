//! Numbers and names as people read them.

/// A count with its thousands set apart, such as `12,500`.
pub fn count(count: u64) -> String {
    let digits = count.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// A count and its noun, such as `1 battle` or `2,000 battles`.
pub fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}

/// A measured value to at most two decimal places, or to two digits if that would make it 0.
pub fn figure(value: f64) -> String {
    if value == 0.0 {
        return "0".into();
    }
    if value.abs() >= 1e12 || value.abs() < 1e-6 {
        return format!("{value:.2e}");
    }
    let places = if value.abs() < 0.01 { (1.0 - value.abs().log10().floor()) as usize } else { 2 };
    format!("{value:.places$}").trim_end_matches('0').trim_end_matches('.').into()
}

/// An average, with two decimal places so that a column of them lines up.
pub fn mean(value: f64) -> String {
    if value > 0.0 && value < 0.005 { "<0.01".into() } else { format!("{value:.2}") }
}

/// The name that people see: the one given, or else the id in words. One that is long enough to
/// push the rest of a page out of view is cut short.
pub fn name(given: &str, id: &str) -> String {
    const MOST_LETTERS: usize = 80;
    let name = crate::battle::Label::display_name(id, given);
    match name.char_indices().nth(MOST_LETTERS) {
        Some((end, _)) => format!("{}…", &name[..end]),
        None => name,
    }
}

/// A message of the library's, with a capital, and a full stop unless it is a question.
pub fn sentence(message: &str) -> String {
    capital(message.trim_end_matches('.')) + if message.ends_with('?') { "" } else { "." }
}

/// The same text with a capital.
pub fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_are_short_and_never_falsely_zero() {
        for (value, expected) in [
            (100.0, "100"),
            (-0.0, "0"),
            (2.5, "2.5"),
            (4.337, "4.34"),
            (0.00042, "0.00042"),
            (3e20, "3.00e20"),
        ] {
            assert_eq!(figure(value), expected);
        }
    }

    #[test]
    fn the_usual_initials_are_capitals() {
        assert_eq!(["mp", "max_hp", "speed"].map(|id| name("", id)), ["MP", "Max HP", "Speed"]);
    }

    #[test]
    fn counts_group_their_thousands() {
        assert_eq!([0, 999, 1000, 1_234_567].map(count), ["0", "999", "1,000", "1,234,567"]);
    }
}
