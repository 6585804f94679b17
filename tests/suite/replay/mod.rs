//! Recording, seeking, verifying and the replay file.

mod branching;
mod excerpt;
mod explaining;
mod file;
mod golden;
mod properties;
mod recording;

use std::io::{Read, Write};

use counterweight::project::Project;
use counterweight::replay::Replay;

const DEN: &str = r#"(
    format: 1,
    actors: { "fox": (stats: { "hp": 9 }, brain: Use("bite")), "rat": (stats: { "hp": 4 }, brain: Use("nip")) },
    moves: { "bite": (damage: 3), "nip": (damage: 1) },
    encounters: { "den": (party: ["fox"], enemies: ["rat", "rat"]) },
)"#;

fn record(text: &str) -> Replay {
    Replay::record(&Project::parse(text).unwrap(), "den", None, 5).unwrap()
}

/// The bytes before a file's length of contents, as `docs/replay-format.md` gives them.
fn header_length(bytes: &[u8]) -> usize {
    11 + usize::from(bytes[10])
}

fn unpacked(bytes: &[u8]) -> String {
    let (packed, mut json) = (&bytes[header_length(bytes) + 8..], String::new());
    flate2::read::DeflateDecoder::new(packed).read_to_string(&mut json).unwrap();
    json
}

/// The replay with a change to the JSON in its file, and a checksum to match.
fn tampered(replay: &Replay, from: &str, to: &str) -> Replay {
    let bytes = replay.to_bytes();
    let (header, json) = (header_length(&bytes), unpacked(&bytes));
    assert!(json.contains(from), "{from}");
    let mut encoder = flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(json.replace(from, to).as_bytes()).unwrap();
    let packed = encoder.finish().unwrap();
    let mut bytes = [&bytes[..header], &(packed.len() as u64).to_le_bytes(), &packed].concat();
    bytes.extend(*blake3::hash(&bytes).as_bytes());
    Replay::from_bytes(&bytes).unwrap()
}

fn stratos() -> Project {
    Project::parse(include_str!("../../../projects/stratos.ron")).unwrap()
}
