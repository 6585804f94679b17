//! Turns what a person typed into formula text.

use crate::formula;

const GROUP_SPACES: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\u{2009}', '\''];

/// The formula text for what a person typed, or the reason why it has none.
///
/// A number may have a decimal comma, marks between thousands, or a space before `%`. A formula
/// may start with `=`, as in a spreadsheet. Its names aren't looked up.
///
/// ```
/// use counterweight::project::typed_value;
///
/// assert_eq!(typed_value("1,5").as_deref(), Ok("1.5"));
/// assert_eq!(typed_value("= level * 2").as_deref(), Ok("level * 2"));
/// assert!(typed_value("1,500").is_err());
/// ```
pub fn typed_value(text: &str) -> Result<String, String> {
    let text = text.trim();
    let text = text.strip_prefix('=').unwrap_or(text).trim_start();
    let (sign, unsigned) = match text.strip_prefix(['-', '−']) {
        Some(rest) => ("-", rest),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    if ["nan", "inf", "infinity", "∞"].iter().any(|word| unsigned.eq_ignore_ascii_case(word)) {
        return Err(format!("`{text}` isn't a number that can be used"));
    }
    let (digits, percent) = unsigned.strip_suffix('%').map_or((unsigned, ""), |rest| (rest, "%"));
    let digits = digits.trim();
    if let Some((whole, rest)) = digits.split_once(',')
        && is_digits(rest)
        && ungrouped(digits, ',').is_some()
    {
        return Err(format!(
            "`{text}` can be read in two ways; write `{sign}{whole}{rest}{percent}` or \
             `{sign}{whole}.{rest}{percent}`"
        ));
    }
    let value = match plain_number(digits) {
        Some(number) => format!("{sign}{number}{percent}"),
        None => text.to_owned(),
    };
    formula::parse(&value).map_err(|error| error.message)?;
    Ok(value)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The digits of a whole number that has `mark` between its thousands.
fn ungrouped(text: &str, mark: char) -> Option<String> {
    let (first, rest) = text.split_once(mark)?;
    let leads = is_digits(first) && first.len() <= 3 && !first.starts_with('0');
    let is_grouped = leads && rest.split(mark).all(|group| is_digits(group) && group.len() == 3);
    is_grouped.then(|| text.replace(mark, ""))
}

/// An unsigned number with `.` as its decimal mark and no other marks.
fn plain_number(text: &str) -> Option<String> {
    [('.', ','), (',', '.')].into_iter().find_map(|(decimal_mark, group_mark)| {
        let (whole, fraction) = text.split_once(decimal_mark).unwrap_or((text, ""));
        let whole = match whole {
            "" if !fraction.is_empty() => "0".to_owned(),
            _ if is_digits(whole) => whole.to_owned(),
            _ => GROUP_SPACES.into_iter().chain([group_mark]).find_map(|m| ungrouped(whole, m))?,
        };
        match fraction {
            "" => Some(whole),
            _ => is_digits(fraction).then(|| format!("{whole}.{fraction}")),
        }
    })
}
