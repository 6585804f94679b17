//! Recording, seeking, verifying and the replay file.

mod branching;
mod explaining;
mod file;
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

/// The replay with a change to the JSON in its file, and a checksum to match.
fn tampered(replay: &Replay, from: &str, to: &str) -> Replay {
    let bytes = replay.to_bytes();
    let header = 11 + usize::from(bytes[10]);
    let mut json = String::new();
    flate2::read::DeflateDecoder::new(&bytes[header + 8..]).read_to_string(&mut json).unwrap();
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
