//! What a row was exported with, packed into one more cell of that row.
//!
//! The cell is one word of plain letters and digits, so that no spreadsheet converts it, and no
//! search for an id or a number finds it.

use std::collections::BTreeMap;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use super::Cell;
use super::names::as_seen;
use crate::formula::Number;

/// The title of the column. No id contains `#`, so it is no stat's or curve's.
pub const MEMORY: &str = "#exported";
/// Starts each cell, and names its layout.
const PREFIX: &str = "cw1~";

/// Enough of a cell to tell whether it has changed. A number is kept whole, since a spreadsheet
/// may round it.
#[derive(Clone, Debug, PartialEq)]
pub enum Fingerprint {
    Flag(bool),
    Number(Number),
    Text([u8; 6]),
}

impl Fingerprint {
    pub fn of(cell: &Cell) -> Self {
        match cell {
            Cell::Flag(flag) => Self::Flag(*flag),
            // A number that was worked out can have more digits than can be read.
            Cell::Number(number) => {
                let text = number.to_string();
                text.parse().map_or_else(|_| Self::of_text(&text), Self::Number)
            }
            Cell::Text(text) => Self::of_text(text),
        }
    }

    pub fn of_text(text: &str) -> Self {
        Self::Text(hashed(as_seen(text).as_bytes()))
    }
}

/// A cell and the project's value for it, when the two were last brought together. They differ
/// after an export with `--set`, or the import of a formula.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Baseline {
    pub sheet: Option<Fingerprint>,
    pub project: Option<Fingerprint>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Memory {
    pub variant: Option<String>,
    /// The row's ids, or its level.
    pub keys: Vec<String>,
    /// Tells one export of the row from another. Only a memory that was read has it.
    pub checksum: u32,
    /// By the hash of each column's title, so that columns can be moved.
    baselines: BTreeMap<[u8; 4], Baseline>,
}

impl Memory {
    pub fn new(variant: Option<&str>, keys: Vec<String>) -> Self {
        Self { variant: variant.map(str::to_owned), keys, ..Self::default() }
    }

    pub fn get(&self, column: &str) -> Option<&Baseline> {
        self.baselines.get(&hashed(column.as_bytes()))
    }

    pub fn insert(&mut self, column: &str, baseline: Baseline) {
        self.baselines.insert(hashed(column.as_bytes()), baseline);
    }

    pub fn encode(&self) -> String {
        let names = [self.variant.as_deref().unwrap_or_default(), &self.keys.join("\t")];
        let mut bytes = format!("{}\n{}\n", names[0], names[1]).into_bytes();
        for (column, Baseline { sheet, project }) in &self.baselines {
            bytes.extend(column);
            put(&mut bytes, sheet.as_ref());
            if project != sheet {
                // The same column again gives the project's side.
                bytes.extend(column);
                put(&mut bytes, project.as_ref());
            }
        }
        bytes.extend(hashed::<4>(&bytes));
        format!("{PREFIX}{}", URL_SAFE_NO_PAD.encode(bytes))
    }

    /// The encoded text, in pieces that each fit a workbook's cell.
    pub fn cells(&self) -> Vec<String> {
        let letters: Vec<_> = self.encode().chars().skip(PREFIX.len()).collect();
        let pieces = letters.chunks(super::LONGEST_CELL);
        pieces.map(|piece| PREFIX.chars().chain(piece.iter().copied()).collect()).collect()
    }

    /// Whether a cell is meant as a memory, whole or damaged.
    pub fn is_in(cell: &str) -> bool {
        cell.get(..PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(PREFIX))
    }

    /// Reads what [`Memory::cells`] gave, unless it has been changed.
    pub fn decode<'a>(cells: impl IntoIterator<Item = &'a str>) -> Option<Self> {
        let pieces = cells.into_iter().map(|cell| cell.strip_prefix(PREFIX));
        let bytes = URL_SAFE_NO_PAD.decode(pieces.collect::<Option<String>>()?).ok()?;
        let (mut rest, checksum) = bytes.split_last_chunk::<4>()?;
        if *checksum != hashed(rest) {
            return None;
        }
        let variant = Some(take_line(&mut rest)?).filter(|id| !id.is_empty());
        let keys = take_line(&mut rest)?.split('\t').filter(|key| !key.is_empty());
        let mut memory = Self::new(variant, keys.map(str::to_owned).collect());
        memory.checksum = u32::from_le_bytes(*checksum);
        while !rest.is_empty() {
            let column = take(&mut rest)?;
            let value = match take(&mut rest)? {
                [b'-'] => None,
                [flag @ (b'T' | b'F')] => Some(Fingerprint::Flag(flag == b'T')),
                [b'='] => Some(Fingerprint::Number(take_line(&mut rest)?.parse().ok()?)),
                [b'#'] => Some(Fingerprint::Text(take(&mut rest)?)),
                _ => return None,
            };
            let first = || Baseline { sheet: value.clone(), project: None };
            let baseline = memory.baselines.entry(column).or_insert_with(first);
            baseline.project = value;
        }
        Some(memory)
    }
}

fn put(bytes: &mut Vec<u8>, value: Option<&Fingerprint>) {
    match value {
        None => bytes.push(b'-'),
        Some(Fingerprint::Flag(flag)) => bytes.push(if *flag { b'T' } else { b'F' }),
        Some(Fingerprint::Number(number)) => bytes.extend(format!("={number}\n").bytes()),
        Some(Fingerprint::Text(hash)) => bytes.extend([b'#'].iter().chain(hash)),
    }
}

fn take<const N: usize>(rest: &mut &[u8]) -> Option<[u8; N]> {
    rest.split_off(..N)?.try_into().ok()
}

fn take_line<'a>(rest: &mut &'a [u8]) -> Option<&'a str> {
    let end = rest.iter().position(|byte| *byte == b'\n')?;
    str::from_utf8(&rest.split_off(..=end)?[..end]).ok()
}

fn hashed<const N: usize>(bytes: &[u8]) -> [u8; N] {
    let hash = blake3::hash(bytes);
    std::array::from_fn(|index| hash.as_bytes()[index])
}

/// A fingerprint of a whole table, from each filled cell as its row's first cell, its column's
/// title and its text. It stays the same when a spreadsheet sorts the table or respells a value.
pub fn digest<'a, T: AsRef<str>>(cells: impl Iterator<Item = (T, &'a str, T)>) -> Fingerprint {
    let hashes = cells.filter_map(|(row, title, text)| {
        let [row, title, text] = [row.as_ref(), title, text.as_ref()].map(respelt);
        let hash = hashed(format!("{row}\n{title}\n{text}").as_bytes());
        (!text.is_empty()).then(|| u64::from_le_bytes(hash))
    });
    Fingerprint::of_text(&hashes.fold(0, u64::wrapping_add).to_string())
}

/// One spelling for all that spreadsheets make of a value. Excel may keep only six digits.
fn respelt(text: &str) -> String {
    let text = as_seen(as_seen(text).trim_start_matches('\''));
    match (text.replace(',', ".").parse::<f64>(), super::names::flag_word(&text)) {
        (Ok(whole), _) if whole.fract() == 0.0 && whole.abs() < 1e11 => whole.to_string(),
        (Ok(number), _) if number.is_finite() => format!("{number:.5e}"),
        (_, Some(flag)) => flag.to_string(),
        _ => text,
    }
}
