//! A replay whose JSON is far larger than its file.

use std::io::Read;
use std::process::{Command, Stdio};

use super::Folder;
use crate::support::case_text;

#[test]
fn its_frames_are_printed_one_at_a_time() {
    let folder = Folder::new();
    folder.write("waves.ron", &case_text("battles/many-waves"));
    folder.text("record waves.ron --encounter e0 --out waves.cwreplay", 0);
    // All the frames together take over 3 GiB.
    let script = r#"ulimit -v 1000000; exec "$0" replay waves.cwreplay --json"#;
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_counterweight")]).current_dir(folder.path(""));
    let mut child = shell.stdout(Stdio::piped()).spawn().unwrap();
    let mut start = String::new();
    child.stdout.take().unwrap().take(1 << 20).read_to_string(&mut start).unwrap();
    child.wait().unwrap();
    assert_eq!(start.len(), 1 << 20);
    assert!(start.contains(r#""text": "A0 hits A1 for 3"#), "{}", &start[..2000]);
}
