//! The names of columns and the words in cells, which exports write and imports recognise.

use unicode_normalization::UnicodeNormalization;

use crate::project::model::{Actor, Data};

/// Ends the name of the column that holds the formula behind a number.
pub const FORMULA: &str = ".formula";
/// Marks a column as a stat's.
pub const STAT: &str = "stats.";
/// Marks a column as a curve's.
pub const CURVE: &str = "curves.";

/// What other tables call their ids, so that none passes for a table that can be imported.
pub const KEYS: [(&str, &str); 12] = [
    ("stats", "stat"),
    ("derived", "derived"),
    ("hit", "step"),
    ("statuses", "status"),
    ("tags", "tag"),
    ("items", "item"),
    ("sets", "set"),
    ("brains", "brain"),
    ("routines", "routine"),
    ("encounters", "encounter"),
    ("rules", "rule"),
    ("effects", "effect"),
];

/// Whether a column gives away a table that is only exported.
pub fn marks_other_table(folded: &str) -> bool {
    ["hash", "owner", "entry", "node", "merge_level", "first_level"].contains(&folded)
        || KEYS.iter().any(|(_, key)| *key == folded)
}

/// A name without what people vary: letter case and width, how accents are stored, stray spaces,
/// and the mark between its words.
pub fn folded(name: &str) -> String {
    let name: String = name.nfkc().collect();
    let words = name.split(|c: char| is_blank(c) || c == '_').filter(|word| !word.is_empty());
    words.collect::<Vec<_>>().join("_").to_lowercase()
}

/// The id for what a person typed as a name: `Fire Ball` is `fire_ball`, which formulas can read.
pub fn id_for(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_alphanumeric());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("_").to_lowercase()
}

/// Whether a character shows as nothing.
pub fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{feff}')
}

/// Text without the stray spaces and the line ends that saving a file changes.
pub fn tidied(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n").trim_matches(is_blank).to_owned()
}

/// Text in one spelling for all that look alike.
pub fn as_seen(text: &str) -> String {
    tidied(text).nfc().map(|letter| if letter == '\u{a0}' { ' ' } else { letter }).collect()
}

/// A spreadsheet reads and saves these words in its own language.
pub fn flag_word(text: &str) -> Option<bool> {
    match text.to_lowercase().as_str() {
        "true" | "wahr" | "vrai" | "verdadero" | "vero" | "waar" => Some(true),
        "false" | "falsch" | "faux" | "falso" | "onwaar" => Some(false),
        _ => None,
    }
}

fn is_key(folded: &str) -> bool {
    ["", "id", "actor", "move", "constant", "curve", "table", "merge_level"].contains(&folded)
}

/// A stat's id, marked if it could be taken for another column.
pub fn stat_column(stat: &str) -> String {
    let name = folded(stat);
    let is_taken = is_key(&name) || Actor::shape().child(None, &name.as_str().into()).is_some();
    if is_taken { format!("{STAT}{stat}") } else { stat.to_owned() }
}

/// A curve's id, marked if it could be taken for another column.
pub fn curve_column(curve: &str) -> String {
    let name = folded(curve);
    let is_taken = is_key(&name) || marks_other_table(&name) || name == "level";
    if is_taken { format!("{CURVE}{curve}") } else { curve.to_owned() }
}
