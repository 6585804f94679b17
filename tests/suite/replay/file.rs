use counterweight::replay::{Replay, is_replay};

use super::{DEN, record, stratos};

fn refusal(bytes: &[u8]) -> String {
    Replay::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn a_saved_battle_opens_whole_and_is_small() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("battle.cwreplay");
    for seed in [0, 1, 2, u64::MAX] {
        let replay = Replay::record(&stratos(), "focus_delilah", None, seed).unwrap();
        replay.save(&path).unwrap();
        let bytes = std::fs::read(&path).unwrap();
        assert!(is_replay(&bytes) && bytes.len() < 50_000, "seed {seed}: {} bytes", bytes.len());
        let opened = Replay::open(&path).unwrap();
        assert!(opened == replay, "seed {seed}");
        assert_eq!(opened.verify(None).unwrap(), None);
    }
}

#[test]
fn every_cut_and_every_changed_byte_is_refused() {
    let bytes = record(DEN).to_bytes();
    for at in 1..bytes.len() {
        assert!(refusal(&bytes[..at]).contains("cut short"), "cut at {at}");
        let mut changed = bytes.clone();
        changed[at] ^= 0x10;
        assert!(Replay::from_bytes(&changed).is_err(), "change at {at}");
    }
    let mut changed = bytes.clone();
    changed[bytes.len() / 2] ^= 1;
    assert_eq!(refusal(&changed), "the replay is corrupted: its checksum doesn't match");
}

#[test]
fn other_files_are_refused_by_name() {
    assert_eq!(refusal(DEN.as_bytes()), "this isn't a Counterweight replay");
    assert_eq!(refusal(b""), "the file is empty");
    let missing = Replay::open("absent.cwreplay".as_ref()).unwrap_err().to_string();
    assert!(missing.starts_with("absent.cwreplay: can't read it"), "{missing}");
}

#[test]
fn a_huge_file_is_refused_for_its_size_or_for_its_start() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.cwreplay");
    for (start, cause) in [
        (record(DEN).to_bytes(), "a replay's file can have 256 MiB at most"),
        (DEN.into(), "this isn't a Counterweight replay"),
    ] {
        std::fs::write(&path, start).unwrap();
        std::fs::File::options().write(true).open(&path).unwrap().set_len((256 << 20) + 1).unwrap();
        let message = Replay::open(&path).unwrap_err().to_string();
        assert!(message.ends_with(cause), "{message}");
    }
}

#[test]
fn a_newer_file_names_both_versions() {
    let mut bytes = b"\x89CWRPLY\n\x07\x00\x059.1.0".to_vec();
    bytes.extend(0_u64.to_le_bytes());
    bytes.extend(*blake3::hash(&bytes).as_bytes());
    let message = refusal(&bytes);
    for part in ["9.1.0", "format 7", env!("CARGO_PKG_VERSION"), "format 2"] {
        assert!(message.contains(part), "{message}");
    }
}
