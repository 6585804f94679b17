//! Reads a cell that should hold a number or a formula.

use super::columns::Meaning;
use super::header::Role;
use super::sheet::{Input, Origin, Sheet};
use crate::formula::Number;
use crate::project::{Shape, typed_value};

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The decimal marks that a file's unambiguous numbers show.
#[derive(Clone, Copy, Default)]
pub struct Convention {
    has_point: bool,
    has_comma: bool,
}

impl Convention {
    pub fn of<'a>(cells: impl Iterator<Item = &'a Input>) -> Self {
        let mut found = Self::default();
        for text in cells.filter(|cell| cell.origin == Origin::Typed).map(Input::text) {
            let Some(last) = text.chars().rfind(|c| ['.', ','].contains(c)) else { continue };
            let is_number = || typed_value(text).is_ok_and(|text| text.parse::<Number>().is_ok());
            if two_way_mark(text).is_none() && is_number() {
                // A mark that comes twice stands between thousands.
                let is_point = (last == '.') == (text.matches(last).count() == 1);
                *(if is_point { &mut found.has_point } else { &mut found.has_comma }) = true;
            }
        }
        found
    }

    /// The formula text for a cell of `sheet`.
    pub fn read(self, cell: &Input, sheet: &Sheet) -> Result<String, String> {
        if cell.origin == Origin::Number {
            return typed_value(cell.text());
        }
        let formula = self.typed(&in_plain_signs(cell.text()), sheet)?;
        // A spreadsheet writes `1.5E+03` for what was typed as 1500.
        let number = formula.parse::<Number>().ok().filter(|_| formula.contains(['e', 'E']));
        Ok(number.map_or(formula, |number| number.to_string()))
    }

    fn typed(self, text: &str, sheet: &Sheet) -> Result<String, String> {
        refuse_lookalike(text)?;
        let Some(mark) = two_way_mark(text) else { return typed_value(text) };
        if let Some(settled) = sheet.decimal_mark {
            return typed_value(&with_decimal_mark(text, settled));
        }
        let (whole, decimal) = (text.replace(mark, ""), text.replace(mark, "."));
        // Semicolons are what a spreadsheet writes where the comma is the decimal mark, and a
        // workbook leaves a number as text when it is spelt in a foreign way.
        let may_be_continental = match sheet.delimiter {
            Some(b',') => false,
            Some(b';') | None => true,
            Some(_) => text.ends_with('0'),
        };
        match (mark, self.has_point, self.has_comma) {
            (',', true, false) | ('.', false, true) => typed_value(&whole),
            (',', false, true) | ('.', true, false) => typed_value(&decimal),
            ('.', false, false) if !may_be_continental => typed_value(&decimal),
            _ => Err(format!(
                "`{text}` can be read in two ways, and the other numbers don't say which; \
                 write `{whole}` or `{}`",
                unmistakable(&decimal)
            )),
        }
    }
}

/// A number that can be read in two ways, spelt in the one way that `mark` gives it.
pub fn with_decimal_mark(text: &str, mark: char) -> String {
    text.replace(if mark == '.' { ',' } else { '.' }, "").replace(mark, ".")
}

/// The decimal mark that makes thousands of numbers such as `1,450`, if the other numbers leave it
/// open, and each stands in a column of HP or of large whole numbers.
pub fn likely_decimal_mark(sheets: &[Sheet]) -> Option<char> {
    let mut columns = Vec::new();
    for (sheet, layout) in sheets.iter().filter_map(|it| Some((it, it.layout.as_ref()?))) {
        let titles = sheet.lines[layout.header].cells.iter().filter(|_| layout.subject.is_some());
        for (title, role) in titles.zip(&layout.roles) {
            if let Role::Value(column) = role
                && matches!(column.meaning, Meaning::Field(_, Shape::Formula) | Meaning::Curve(_))
            {
                let cells =
                    sheet.lines[layout.header + 1..].iter().filter_map(|it| it.at(title.column));
                columns.push((sheet, &column.name, Vec::from_iter(cells)));
            }
        }
    }
    let convention = Convention::of(columns.iter().flat_map(|(.., cells)| cells).copied());
    let mut marks = Vec::new();
    for (sheet, name, cells) in &columns {
        let is_large = |cell: &&Input| cell.text().parse::<i64>().is_ok_and(|it| it >= 20);
        let is_whole = name.ends_with("hp") || cells.iter().any(is_large);
        // Among commas a point passes for a decimal one, but HP has no fraction.
        let is_open = name.ends_with("hp") && !convention.has_point && !convention.has_comma;
        let typed = cells.iter().filter(|cell| cell.origin == Origin::Typed);
        let open = typed.filter(|cell| is_open || convention.read(cell, sheet).is_err());
        let open = open.filter_map(|cell| two_way_mark(cell.text()));
        marks.extend(open.map(|mark| is_whole.then_some(if mark == ',' { '.' } else { ',' })));
    }
    marks.dedup();
    let is_mixed = convention.has_point && convention.has_comma;
    if marks.len() == 1 && !is_mixed { marks[0] } else { None }
}

impl super::Import {
    /// What gives the formula text for each of the pasted `cells`, which should all hold a number or
    /// a formula. They are read as a file with tabs between its cells is.
    pub(crate) fn paste_reader<'a>(
        cells: impl IntoIterator<Item = &'a str>,
    ) -> impl Fn(&str) -> Result<String, String> {
        let convention =
            Convention::of(cells.into_iter().map(Input::typed).collect::<Vec<_>>().iter());
        let sheet = Sheet { delimiter: Some(b'\t'), ..Sheet::default() };
        move |text| {
            let cell = Input::typed(text);
            refuse_broken(&cell)?;
            convention.read(&cell, &sheet)
        }
    }
}

/// A number without the wide digits of East Asian keyboards, and with its minus in front.
fn in_plain_signs(text: &str) -> String {
    const WIDE_TO_ASCII: u32 = 0xfee0;
    let narrow = |c: char| match c {
        '！'..='～' => char::from_u32(u32::from(c) - WIDE_TO_ASCII).unwrap_or(c),
        _ => c,
    };
    let plain: String = text.chars().map(narrow).collect();
    let is_number = plain.chars().all(|c| c.is_ascii_digit() || ".,%+- ".contains(c));
    match plain.strip_suffix('-') {
        _ if !is_number => text.to_owned(),
        Some(unsigned) if !unsigned.contains(['+', '-']) => format!("-{unsigned}"),
        _ => plain,
    }
}

/// The mark in a number such as `1,500`, which may be a decimal mark or stand between thousands.
pub fn two_way_mark(text: &str) -> Option<char> {
    let digits =
        text.trim_start_matches(['=', '+', '-', '−', ' ']).trim_end_matches('%').trim_end();
    let (whole, rest) = digits.split_once(['.', ','])?;
    let fits = is_digits(whole) && whole.len() <= 3 && !whole.starts_with('0');
    (fits && is_digits(rest) && rest.len() == 3).then(|| digits[whole.len()..].chars().next())?
}

/// A decimal of three places, with fewer or more of them.
fn unmistakable(decimal: &str) -> String {
    let digits = decimal.trim_end_matches('%').trim_end();
    let percent = &decimal[digits.len()..];
    match digits.strip_suffix('0') {
        Some(shorter) => format!("{}{percent}", shorter.strip_suffix('0').unwrap_or(shorter)),
        None => format!("{digits}0{percent}"),
    }
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Refuses what would pass for arithmetic, but means something else in a spreadsheet.
fn refuse_lookalike(text: &str) -> Result<(), String> {
    if text.eq_ignore_ascii_case("n/a") || text == "-" {
        return Err(format!("`{text}` isn't a number; an empty cell leaves the value alone"));
    }
    let day = text.split([' ', 'T']).next().unwrap_or_default();
    let parts = |mark: char| day.split(mark).collect::<Vec<_>>();
    let is_month = |part: &&str| MONTHS.iter().any(|month| part.eq_ignore_ascii_case(month));
    let is_date = |mark: char, least: usize| {
        let parts = parts(mark);
        (least..=3).contains(&parts.len())
            && parts.iter().any(|part| is_digits(part))
            && parts.iter().all(|part| is_digits(part) || is_month(part))
    };
    let has_dots = is_date('.', 3) && parts('.')[1].len() < 3;
    if is_date('-', 2) || is_date('/', 3) || is_date(':', 2) || has_dots {
        return Err(format!(
            "`{text}` looks like a date, a time or a range; write a number, a roll such as \
             `between(1, 3)`, or arithmetic that starts with `=`"
        ));
    }
    let numbers =
        |mark| text.split(mark).map(|it| it.trim().parse().ok()).collect::<Option<Vec<Number>>>();
    match (numbers('-').as_deref(), numbers('/').as_deref()) {
        (Some([low, high]), _) if low < high => {
            return Err(format!(
                "`{text}` looks like a range; write `between({low}, {high})`, or `={text}` to subtract"
            ));
        }
        (_, Some([now, most])) if now == most => return Err(current_of_most(text)),
        (_, Some([one, two, three, ..])) => {
            return Err(format!(
                "`{text}` looks like a list; write one number, or for one at each level a curve, such \
                 as `List([{one}, {two}, {three}])`"
            ));
        }
        _ => {}
    }
    let inner = text.strip_prefix('(').and_then(|text| text.strip_suffix(')'));
    match inner.filter(|inner| inner.chars().all(|c| c.is_ascii_digit() || ".,%".contains(c))) {
        Some(inner) => {
            Err(format!("`{text}` can be read in two ways; write `{inner}` or `-{inner}`"))
        }
        None => Ok(()),
    }
}

fn current_of_most(text: &str) -> String {
    format!("`{text}` looks like a value and its maximum; write one number, or `={text}` to divide")
}

/// HP is whole, so a fraction in its column is what a game's screen shows.
pub fn refuse_hp_fraction(cell: &Input) -> Result<(), String> {
    match cell.text().split_once('/') {
        Some((now, most)) if is_digits(now.trim()) && is_digits(most.trim()) => {
            Err(current_of_most(cell.text()))
        }
        _ => Ok(()),
    }
}

/// Refuses a cell that holds no value of any kind.
pub fn refuse_broken(cell: &Input) -> Result<(), String> {
    let text = cell.text();
    let is_error_text = text.strip_prefix('#').is_some_and(|code| {
        let is_code = code.chars().all(|c| c.is_uppercase() || "/0!?".contains(c));
        ["N/A", "NV"].contains(&code)
            || (is_code && code.len() > 3 && code.ends_with(['!', '?']))
            || (code.len() > 2 && code.chars().all(|c| c == '#'))
    }) || text.strip_prefix("Err:").is_some_and(is_digits);
    match cell.origin {
        Origin::Date => Err("the spreadsheet has made a date or a time of this; format the cell \
                             as a number or as text, and type it again"
            .into()),
        Origin::Uncalculated => Err("this formula has no saved value; open the workbook in a \
                                     spreadsheet, recalculate it (Ctrl+Shift+F9), and save it again"
            .into()),
        _ if is_error_text || cell.origin == Origin::Error => {
            Err(format!("this holds the spreadsheet's error `{text}`"))
        }
        _ => Ok(()),
    }
}
