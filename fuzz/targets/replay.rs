//! A replay's file. The input is also wrapped as its contents, since a mutation never gets past
//! the checksum.

#![no_main]

use std::io::Write;

use counterweight::replay::Replay;
use flate2::Compression;
use flate2::write::DeflateEncoder;

fn wrapped(contents: &[u8]) -> Vec<u8> {
    let mut encoder = DeflateEncoder::new(Vec::new(), Compression::none());
    encoder.write_all(contents).unwrap();
    let packed = encoder.finish().unwrap();
    let mut bytes =
        [b"\x89CWRPLY\n\x01\x00\x00", &(packed.len() as u64).to_le_bytes()[..], &packed].concat();
    bytes.extend(*blake3::hash(&bytes).as_bytes());
    bytes
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    _ = Replay::from_bytes(bytes);
    let Ok(replay) = Replay::from_bytes(&wrapped(bytes)) else { return };
    replay.to_text();
    replay.to_json();
    replay.why_text(0..replay.frames().len());
});
