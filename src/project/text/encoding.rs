//! The ways in which text editors store text.

const BYTE_ORDER_MARK: char = '\u{feff}';

#[derive(Clone, Copy, Debug, PartialEq)]
enum Units {
    Utf8,
    Utf16Little,
    Utf16Big,
}

/// How a file's text is stored, so that it can be saved in the same way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Encoding {
    units: Units,
    has_mark: bool,
}

impl Encoding {
    pub fn of(bytes: &[u8]) -> Self {
        // RON starts with an ASCII character, so without a mark its zero byte gives UTF-16 away.
        let (units, has_mark) = match bytes {
            [0xef, 0xbb, 0xbf, ..] => (Units::Utf8, true),
            [0xff, 0xfe, ..] => (Units::Utf16Little, true),
            [0xfe, 0xff, ..] => (Units::Utf16Big, true),
            [1..=0x7f, 0, ..] => (Units::Utf16Little, false),
            [0, 1..=0x7f, ..] => (Units::Utf16Big, false),
            _ => (Units::Utf8, false),
        };
        Self { units, has_mark }
    }

    /// The text without its mark. The error holds the text before the first byte that is wrong.
    pub fn decode(self, bytes: &[u8]) -> Result<String, String> {
        let (mut text, is_whole) = match self.units {
            Units::Utf8 => {
                let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
                (valid.to_owned(), valid.len() == bytes.len())
            }
            Units::Utf16Little => decode_utf16(bytes, u16::from_le_bytes),
            Units::Utf16Big => decode_utf16(bytes, u16::from_be_bytes),
        };
        if self.has_mark {
            text.remove(0);
        }
        if is_whole { Ok(text) } else { Err(text) }
    }

    pub fn encode(self, text: &str) -> Vec<u8> {
        let text: String =
            self.has_mark.then_some(BYTE_ORDER_MARK).into_iter().chain(text.chars()).collect();
        match self.units {
            Units::Utf8 => text.into_bytes(),
            Units::Utf16Little => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Units::Utf16Big => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        }
    }
}

fn decode_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> (String, bool) {
    let units = bytes.as_chunks().0.iter().copied().map(unit);
    let text: String = char::decode_utf16(units).map_while(Result::ok).collect();
    let is_whole = text.encode_utf16().count() * 2 == bytes.len();
    (text, is_whole)
}
