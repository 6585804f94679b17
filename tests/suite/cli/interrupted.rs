//! Whatever interrupts a save, the file is the old one or the new one.

use std::fs;
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::{Command, Output, Stdio};
use std::time::Duration;

use super::{DEN, Folder};

const SET: &str = "set work/den.ron constants.power=7";

/// A folder with `work/den.ron`, and that file's text before and after [`SET`].
fn prepared() -> (Folder, String, String) {
    let (folder, old) = (Folder::new(), format!("{DEN}// {}\n", "padding ".repeat(14_000)));
    fs::create_dir(folder.path("work")).unwrap();
    folder.write("work/den.ron", &old);
    let new = old.replace("\"power\": 3", "\"power\": 7");
    (folder, old, new)
}

/// The file that a save is writing, or was when it died.
fn draft(folder: &Folder) -> Option<PathBuf> {
    let paths = fs::read_dir(folder.path("work")).unwrap().map(|entry| entry.unwrap().path());
    paths.into_iter().find(|path| !path.ends_with("den.ron"))
}

fn set_after(folder: &Folder, preparation: &str) -> Output {
    Command::new("sh")
        .args(["-c", &format!("{preparation}; exec \"$0\" {SET}")])
        .arg(env!("CARGO_BIN_EXE_counterweight"))
        .current_dir(folder.path(""))
        .output()
        .unwrap()
}

/// Each kill is sent once the draft is seen, and a little later each time.
#[test]
fn a_hundred_kills_leave_the_file_whole() {
    let (folder, old, new) = prepared();
    for round in 0..100 {
        folder.write("work/den.ron", &old);
        let mut child = folder.command(SET).stdout(Stdio::null()).spawn().unwrap();
        while draft(&folder).is_none() && child.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        std::thread::sleep(Duration::from_micros(round % 10 * 20));
        child.kill().unwrap();
        child.wait().unwrap();
        let left = folder.read("work/den.ron");
        match draft(&folder) {
            Some(draft) => {
                assert!(left == old, "round {round}");
                fs::remove_file(draft).unwrap();
            }
            None => assert!(left == new, "round {round}"),
        }
    }
}

/// The system ends a process that writes past its limit, so each of these is sure to be mid-save.
#[test]
fn a_hundred_deaths_partway_through_the_bytes_leave_the_old_file() {
    let (folder, old, new) = prepared();
    let mut written = 0;
    for blocks in 1..=100 {
        let ran = set_after(&folder, &format!("ulimit -c 0; ulimit -f {blocks}"));
        assert!(ran.status.signal().is_some() && folder.read("work/den.ron") == old, "{ran:?}");
        let draft = draft(&folder).expect("half a file");
        let half = fs::read_to_string(&draft).unwrap();
        assert!(half.len() > written && half.len() < new.len() && new.starts_with(&half));
        written = half.len();
        fs::remove_file(draft).unwrap();
    }
}

#[test]
fn a_full_disk_is_told_and_leaves_only_the_old_file() {
    let (folder, old, new) = prepared();
    let ran = set_after(&folder, "trap '' XFSZ; ulimit -f 8");
    let message = String::from_utf8_lossy(&ran.stderr);
    assert!(message.starts_with("error: can't write work/den.ron: "), "{message}");
    assert_eq!((ran.status.code(), draft(&folder)), (Some(2), None));
    assert!(folder.read("work/den.ron") == old);
    folder.text(SET, 0);
    assert!(folder.read("work/den.ron") == new);
}
