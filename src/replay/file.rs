//! A replay's file: a short header, the battle as compressed JSON, and a checksum.
//!
//! Every format version keeps the header and the checksum as they are, so that any release can
//! tell a newer file from a damaged one.

use std::fmt;
use std::fs::File;
use std::io::{self, BufWriter, Read};
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use serde::{Deserialize, Serialize};

use super::{Body, Frame, Note, Replay, Why};
use crate::project::write_atomically;

/// The ending of a replay's file name, without the dot.
pub const EXTENSION: &str = "cwreplay";

/// The newest format that this release reads. It writes the oldest that can hold the battle.
pub const FORMAT_VERSION: u16 = 2;

const MAGIC: &[u8; 8] = b"\x89CWRPLY\n";
const MAX_FILE_BYTES: u64 = 256 << 20;
const MAX_UNPACKED_BYTES: u64 = 1 << 30;

/// In a web page, what comes before the replay's file as base64. No escaped text can spell it.
pub(crate) const IN_PAGE: &str = r#"id="cwreplay">"#;

/// Whether a file that starts with these bytes is meant as a replay, or is a web page that may carry
/// one. Eight are enough to tell.
pub fn is_replay(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC) || is_page(bytes)
}

fn is_page(bytes: &[u8]) -> bool {
    let start = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    start.get(..5).is_some_and(|it| it.eq_ignore_ascii_case(b"<!doc"))
}

fn carried_by(page: &[u8]) -> Result<Vec<u8>, OpenError> {
    let page = String::from_utf8_lossy(page);
    let (_, rest) = page
        .split_once(IN_PAGE)
        .ok_or_else(|| OpenError::new("this web page carries no replay"))?;
    let (text, _) = rest.split_once('<').ok_or_else(OpenError::cut)?;
    BASE64_STANDARD.decode(text.replace(char::is_whitespace, "")).map_err(OpenError::corrupted)
}

/// What a file holds, once unpacked.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Contents<B> {
    notes: Vec<Note>,
    battle: B,
}

/// Why a replay can't be opened.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenError {
    file: Option<String>,
    cause: String,
}

impl OpenError {
    fn new(cause: impl Into<String>) -> Self {
        Self { file: None, cause: cause.into() }
    }

    fn cut() -> Self {
        Self::new("the replay is cut short: ask for the file again")
    }

    fn corrupted(detail: impl fmt::Display) -> Self {
        Self::new(format!("the replay is corrupted: {detail}"))
    }

    fn too_large(limit: u64) -> Self {
        Self::new(format!("a replay's file can have {} MiB at most", limit >> 20))
    }

    fn too_large_unpacked(limit: u64) -> Self {
        Self::new(format!("unpacked, a replay can have {} MiB at most", limit >> 20))
    }

    fn unreadable(error: io::Error) -> Self {
        Self::new(format!("can't read it: {error}"))
    }
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "{file}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for OpenError {}

impl Replay {
    /// The bytes of its file. The same battle always gives the same bytes.
    pub fn to_bytes(&self) -> Vec<u8> {
        self.framed(&pack(self).bytes)
    }

    fn framed(&self, packed: &[u8]) -> Vec<u8> {
        let release = &self.release.as_bytes()[..self.release.len().min(u8::MAX.into())];
        let mut bytes = MAGIC.to_vec();
        // The events that format 2 adds come only from players, and from what project format 2 adds.
        let is_first =
            self.body.player.is_none() && self.project().is_ok_and(|it| it.model().format == 1);
        bytes.extend(if is_first { 1 } else { FORMAT_VERSION }.to_le_bytes());
        bytes.push(release.len() as u8);
        bytes.extend(release);
        bytes.extend((packed.len() as u64).to_le_bytes());
        bytes.extend(packed);
        bytes.extend(*blake3::hash(&bytes).as_bytes());
        bytes
    }

    /// A name for its file, such as `den-seed-7.cwreplay`.
    pub fn file_name(&self) -> String {
        let encounter = self.encounter().replace(|letter: char| !letter.is_alphanumeric(), "_");
        let branch = if self.forks().is_empty() { "" } else { "-what-if" };
        format!("{encounter}-seed-{}{branch}.{EXTENSION}", self.seed())
    }

    /// Writes its file in one step, so that a failure leaves any old file whole. One that would be
    /// too large to open is refused.
    pub fn save(&self, path: &Path) -> io::Result<()> {
        let packed = pack(self);
        let bytes = self.framed(&packed.bytes);
        let cause = if packed.unpacked_size > MAX_UNPACKED_BYTES {
            OpenError::too_large_unpacked(MAX_UNPACKED_BYTES)
        } else if bytes.len() as u64 > MAX_FILE_BYTES {
            OpenError::too_large(MAX_FILE_BYTES)
        } else {
            return write_atomically(path, bytes);
        };
        let message = format!("can't write {}: {cause}", path.display());
        Err(io::Error::new(io::ErrorKind::FileTooLarge, message))
    }

    /// Reads a replay's file. An error names the file.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        read(path)
            .and_then(|bytes| Self::from_bytes(&bytes))
            .map_err(|error| OpenError { file: Some(path.display().to_string()), ..error })
    }

    /// Reads the bytes of a replay's file, or of its web page.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, OpenError> {
        if is_page(bytes) { Self::unframed(&carried_by(bytes)?) } else { Self::unframed(bytes) }
    }

    fn unframed(bytes: &[u8]) -> Result<Self, OpenError> {
        let mut rest = match bytes.strip_prefix(MAGIC) {
            Some(rest) => rest,
            None if bytes.is_empty() => return Err(OpenError::new("the file is empty")),
            None if MAGIC.starts_with(bytes) => return Err(OpenError::cut()),
            None => return Err(OpenError::new("this isn't a Counterweight replay")),
        };
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(OpenError::too_large(MAX_FILE_BYTES));
        }
        let format = u16::from_le_bytes(take_array(&mut rest)?);
        let [release_length] = take_array(&mut rest)?;
        let release = String::from_utf8_lossy(take(&mut rest, release_length.into())?);
        let packed_length = u64::from_le_bytes(take_array(&mut rest)?);
        let packed = take(&mut rest, packed_length)?;
        let checked = &bytes[..bytes.len() - rest.len()];
        if blake3::hash(checked) != take_array::<{ blake3::OUT_LEN }>(&mut rest)? {
            return Err(OpenError::corrupted("its checksum doesn't match"));
        }
        if !rest.is_empty() {
            return Err(OpenError::corrupted("something follows its end"));
        }
        if format > FORMAT_VERSION {
            return Err(OpenError::new(format!(
                "the replay is from Counterweight {release}, in format {format}; this is \
                 Counterweight {}, which reads up to format {FORMAT_VERSION}: update to open it",
                env!("CARGO_PKG_VERSION"),
            )));
        }
        let Contents { mut notes, battle } = unpack(packed, MAX_UNPACKED_BYTES)?;
        check(&notes, &battle).map_err(OpenError::corrupted)?;
        notes.sort_by_key(|note| note.frame);
        Ok(Self::new(release.into_owned(), notes, battle))
    }
}

/// Reads no further than it takes to see that a file is too large, or no replay.
fn read(path: &Path) -> Result<Vec<u8>, OpenError> {
    let file = File::open(path).map_err(OpenError::unreadable)?;
    let mut bytes = Vec::new();
    (&file).take(MAGIC.len() as u64).read_to_end(&mut bytes).map_err(OpenError::unreadable)?;
    if is_replay(&bytes) {
        if file.metadata().is_ok_and(|found| found.len() > MAX_FILE_BYTES) {
            return Err(OpenError::too_large(MAX_FILE_BYTES));
        }
        file.take(MAX_FILE_BYTES).read_to_end(&mut bytes).map_err(OpenError::unreadable)?;
    }
    Ok(bytes)
}

fn take<'a>(rest: &mut &'a [u8], length: u64) -> Result<&'a [u8], OpenError> {
    let taken = usize::try_from(length).ok().and_then(|length| rest.split_off(..length));
    taken.ok_or_else(OpenError::cut)
}

fn take_array<const N: usize>(rest: &mut &[u8]) -> Result<[u8; N], OpenError> {
    take(rest, N as u64)?.try_into().map_err(|_| OpenError::cut())
}

struct Packed {
    bytes: Vec<u8>,
    unpacked_size: u64,
}

fn pack(replay: &Replay) -> Packed {
    try_pack(replay).expect("a body is plain data, and is written to memory")
}

fn try_pack(replay: &Replay) -> io::Result<Packed> {
    let mut writer = BufWriter::new(DeflateEncoder::new(Vec::new(), Compression::default()));
    serde_json::to_writer(
        &mut writer,
        &Contents { notes: replay.notes.clone(), battle: &*replay.body },
    )?;
    let encoder = writer.into_inner()?;
    Ok(Packed { unpacked_size: encoder.total_in(), bytes: encoder.finish()? })
}

fn unpack(packed: &[u8], limit: u64) -> Result<Contents<Body>, OpenError> {
    /// What is larger is first unpacked into nothing, so that refusing it takes little memory.
    const READ_AT_ONCE: u64 = 64 << 20;
    let (mut decoder, mut json) = (DeflateDecoder::new(packed).take(READ_AT_ONCE), Vec::new());
    let mut size = decoder.read_to_end(&mut json).map_err(OpenError::corrupted)? as u64;
    decoder.set_limit((limit + 1).saturating_sub(size));
    size += io::copy(&mut decoder, &mut io::sink()).map_err(OpenError::corrupted)?;
    if size > limit {
        return Err(OpenError::too_large_unpacked(limit));
    } else if size > READ_AT_ONCE {
        json = Vec::with_capacity(size as usize);
        DeflateDecoder::new(packed).read_to_end(&mut json).map_err(OpenError::corrupted)?;
    }
    let json = str::from_utf8(&json).map_err(OpenError::corrupted)?;
    parsed_in_parts(json)
        .map_or_else(|| serde_json::from_str(json), Ok)
        .map_err(OpenError::corrupted)
}

/// Parses a long battle's frames on every core. Gives nothing unless it is laid out as we write it.
fn parsed_in_parts(json: &str) -> Option<Contents<Body>> {
    use rayon::prelude::*;
    const PART_BYTES: usize = 256 << 10;
    // No text can hold either mark, since its quotes are escaped.
    let start = json.find(r#""frames":[{"round":"#)? + r#""frames":["#.len();
    let (mut rest, mut parts) = (json[start..].strip_suffix("]}}")?, Vec::new());
    while let from = rest.ceil_char_boundary(PART_BYTES)
        && let Some(found) = rest[from..].find(r#"},{"round":"#)
    {
        parts.push(&rest[..=from + found]);
        rest = &rest[from + found + "},".len()..];
    }
    if parts.is_empty() {
        return None;
    }
    parts.push(rest);
    let mut contents: Contents<Body> =
        serde_json::from_str(&[&json[..start], "]}}"].concat()).ok()?;
    let parse = |part: &&str| serde_json::from_str::<Vec<Frame>>(&["[", part, "]"].concat()).ok();
    let parts: Vec<_> = parts.par_iter().map(parse).collect::<Option<_>>()?;
    contents.battle.frames.reserve_exact(parts.iter().map(Vec::len).sum());
    parts.into_iter().for_each(|part| contents.battle.frames.extend(part));
    Some(contents)
}

/// Makes sure of every position, so that viewing can index freely.
fn check(notes: &[Note], body: &Body) -> Result<(), String> {
    if body.frames.is_empty() {
        return Err("it has no frames".to_owned());
    }
    if notes.iter().any(|note| note.frame >= body.frames.len()) {
        return Err("a note is pinned to a frame that it doesn't have".to_owned());
    }
    for (at, frame) in body.frames.iter().enumerate() {
        let happenings = frame.asides.iter().map(|aside| &aside.happening);
        let mut actors = (happenings.chain([&frame.happening]))
            .flat_map(|happening| happening.targets().iter().copied().chain(happening.agent()))
            .chain(frame.changes.iter().map(|change| change.0));
        if actors.any(|actor| actor >= body.cast.len()) {
            return Err(format!("frame {at} names an actor who isn't in the battle"));
        }
        let mut reasons = frame.asides.iter().flat_map(|aside| &aside.why).chain(&frame.why);
        if reasons
            .any(|why| matches!(why, Why::Drew { options, picked, .. } if *picked >= options.len()))
        {
            return Err(format!("frame {at} draws an option that isn't there"));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::project::Project;

    fn replay() -> Replay {
        let text = r#"(
            format: 1,
            actors: { "fox": (stats: { "hp": 9 }, brain: Use("bite")), "rat": (like: "fox") },
            moves: { "bite": (damage: 3) },
            encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
        )"#;
        Replay::record(&Project::parse(text).unwrap(), "den", None, 0).unwrap()
    }

    #[test]
    fn unpacking_stops_at_its_limit() {
        let Packed { bytes, unpacked_size: size } = pack(&replay());
        assert!(unpack(&bytes, size).is_ok());
        assert_eq!(unpack(&bytes, size - 1), Err(OpenError::too_large_unpacked(size - 1)));
    }

    #[test]
    fn a_long_battle_reads_the_same_in_parts_whatever_its_notes_say() {
        let project = replay().project().unwrap().with_value("actors.fox.hp", "1500").unwrap();
        let project = project.with_value("turns.limit", "999").unwrap();
        let replay = Replay::record(&project, "den", None, 0).unwrap();
        let replay = replay.with_note(0, r#""frames":[{"round":1},{"round":"#);
        let whole = Contents { notes: replay.notes.clone(), battle: (*replay.body).clone() };
        assert_eq!(parsed_in_parts(&serde_json::to_string(&whole).unwrap()), Some(whole));
    }

    #[test]
    fn a_frame_that_names_a_missing_actor_is_refused() {
        let mut replay = replay();
        std::sync::Arc::make_mut(&mut replay.body).cast.pop();
        let error = Replay::from_bytes(&replay.to_bytes()).unwrap_err();
        assert_eq!(error, OpenError::corrupted("frame 0 names an actor who isn't in the battle"));
    }
}
