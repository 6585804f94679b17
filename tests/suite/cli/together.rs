//! Commands that save in place while someone else saves the same file.

use std::fs::{self, File};
use std::process::{Child, Output, Stdio};
use std::time::Duration;

use super::Folder;

/// The fox wins if it can stand two bites. It needs 3 hits, and its reference says 2.
const GAME: &str = r#"(
    format: 1,
    constants: { "spare": 1, "power": 4 },
    actors: {
        "fox": (stats: { "hp": 6 }, brain: Use("claw"), measure: Hits("claw"), reference: { "blow": 6.0 }),
        "rat": (stats: { "hp": 12 }, brain: Use("bite"), reference: { "bulk": 12 }),
    },
    moves: { "claw": (damage: "power"), "bite": (damage: 3) },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
    progression: (enemies: { "rat": () }, arenas: 1, reference: (hp: "target.bulk", damage: "user.blow")),
)
"#;

fn start(folder: &Folder, line: &str) -> Child {
    folder.command(line).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn file_count(folder: &Folder) -> usize {
    fs::read_dir(folder.path("")).unwrap().count()
}

/// Runs a command, and replaces its file with `theirs` when it is just about to do so itself.
fn overtaken(line: &str, theirs: &str) -> (Output, String) {
    let folder = Folder::new();
    folder.write("game.ron", GAME);
    folder.write("theirs.ron", theirs);
    folder.write("actors.csv", "id,hp\nfox,8\n");
    let (lock, before) = (File::open(folder.path("game.ron")).unwrap(), file_count(&folder));
    lock.lock().unwrap();
    let mut child = start(&folder, line);
    // The command's hidden file appears before it waits for the lock.
    while file_count(&folder) == before && child.try_wait().unwrap().is_none() {
        std::thread::sleep(Duration::from_millis(5));
    }
    fs::rename(folder.path("theirs.ron"), folder.path("game.ron")).unwrap();
    drop(lock);
    let output = child.wait_with_output().unwrap();
    assert_eq!(file_count(&folder), before - 1, "{line} left a file behind");
    (output, folder.read("game.ron"))
}

const TUNE: &str =
    "tune game.ron --encounter den --battles 1000 --vary actors.fox.hp=6..7 --win-rate 1 --write";

#[test]
fn every_command_keeps_what_was_saved_meanwhile() {
    let theirs = GAME.replace("\"spare\": 1", "\"spare\": \"power + 1\" /* theirs */");
    for (line, old, new) in [
        ("set game.ron actors.fox.hp=8", ": 6 }", ": 8 }"),
        ("rename game.ron constants.power might", "power", "might"),
        ("import game.ron actors.csv", ": 6 }", ": 8 }"),
        ("fit game.ron --vary constants.power --write", ": 4", ": 6"),
        (TUNE, ": 6 }", ": 7 }"),
    ] {
        let (output, saved) = overtaken(line, &theirs);
        assert!(output.status.success(), "{line}: {output:?}");
        assert_eq!(saved, theirs.replace(old, new), "{line}");
    }
}

#[test]
fn a_conflict_is_refused_with_both_values() {
    let theirs = GAME.replace(": 6 }", ": 30 }");
    for line in ["set game.ron actors.fox.hp=7", TUNE] {
        let (output, saved) = overtaken(line, &theirs);
        let message = String::from_utf8(output.stderr).unwrap();
        assert!(message.contains("actors.fox.hp: 7 here, and 30 in the file"), "{message}");
        assert_eq!((output.status.code(), &saved), (Some(2), &theirs));
    }
}

#[test]
fn a_file_that_no_longer_reads_is_left_alone() {
    let (output, saved) = overtaken("set game.ron actors.fox.hp=7", "<<<<<<< ours");
    assert_eq!((output.status.code(), &*saved), (Some(2), "<<<<<<< ours"));
}

#[test]
fn of_many_sets_at_once_all_are_kept() {
    let folder = Folder::new();
    let game = |value: u32| {
        let constants: String = (0..16).map(|n| format!("\"c{n}\": {value}, ")).collect();
        format!("(format: 1, constants: {{ {constants}}})")
    };
    folder.write("game.ron", &game(0));
    let set = |n| start(&folder, &format!("set game.ron constants.c{n}=1"));
    for child in (0..16).map(set).collect::<Vec<_>>() {
        let output = child.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
    }
    assert_eq!(folder.read("game.ron"), game(1));
}
