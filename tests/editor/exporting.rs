//! The Export dialog, and the destinations that a project remembers.

use std::fs;
use std::path::{Path, PathBuf};

use egui::{Key, Modifiers, Role};

use crate::designer::{Designer, SMALL_PROJECT};

const ALL: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

/// An editor on `game/den.ron`, with more sections, and the folder that holds `game`.
fn editing(sections: &str) -> (Designer, tempfile::TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let game = folder.path().join("game");
    fs::create_dir(&game).unwrap();
    let text = SMALL_PROJECT.replace("format: 1,", &format!("format: 1, {sections}"));
    fs::write(game.join("den.ron"), text).unwrap();
    (Designer::with_file(&game.join("den.ron")), folder, game)
}

fn bite_in(folder: &Path) -> i64 {
    let text = fs::read(folder.join("den.json")).unwrap();
    let json: serde_json::Value = serde_json::from_slice(&text).unwrap();
    json["moves"][0]["damage"].as_i64().unwrap()
}

#[test]
fn destinations_are_remembered_brought_up_to_date_by_one_key_and_forgotten() {
    let (mut designer, folder, game) =
        editing(r#"variants: { "hard": (set: { "moves.bite.damage": 8 }) },"#);
    let (plain, hard) = (game.join("export"), folder.path().join("hard"));
    // With nothing remembered, the key opens the dialog.
    designer.press(ALL, Key::E);
    designer.click("Export");
    designer.menu("File", "Export…");
    designer.activate("Export variant");
    designer.click("Hard");
    designer.will_choose(&hard);
    designer.click("Choose…");
    designer.click("Export");
    assert_eq!((bite_in(&plain), bite_in(&hard)), (3, 8));

    designer.enter("Bite damage", "4");
    designer.menu("File", "Export…");
    let states = |it: &Designer| [1, 2].map(|n| it.read(&format!("State of destination {n}")));
    assert_eq!(states(&designer), ["Stale", "Current"]);
    designer.click("Export all");
    assert_eq!(states(&designer), ["Current"; 2]);
    // The same destination is remembered once.
    designer.click("Export");
    designer.enter("Bite damage", "5");
    designer.press(ALL, Key::E);
    assert_eq!((bite_in(&plain), bite_in(&hard)), (5, 8));

    designer.menu("File", "Export…");
    designer.click("Forget destination 1");
    designer.click("Close");
    designer.press(Modifiers::COMMAND, Key::S);
    let saved = counterweight::project::Source::open(&game.join("den.ron")).unwrap();
    let [only] = &saved.project().model().exports[..] else { panic!("one should be left") };
    assert_eq!((&*only.folder, &*only.variant.as_ref().unwrap().id), ("../hard", "hard"));
}

#[test]
fn a_folder_outside_the_projects_is_shown_and_asked_about_once() {
    let (mut designer, folder, game) = editing(r#"exports: [(folder: "in"), (folder: "../out")],"#);
    let outside = folder.path().canonicalize().unwrap().join("out");
    designer.press(ALL, Key::E);
    assert!(designer.sees(outside.to_str().unwrap()));
    designer.click("Cancel");
    assert!(!outside.exists() && !game.join("in").exists());
    designer.press(ALL, Key::E);
    designer.click("Write there");
    assert_eq!(bite_in(&outside), 3);
    designer.enter("Bite damage", "4");
    designer.press(ALL, Key::E);
    assert_eq!(bite_in(&outside), 4);

    designer.enter("Bite damage", "lukc");
    designer.press(ALL, Key::E);
    assert!(designer.sees("Nothing was exported: Moves › Bite › Damage: "));
    assert_eq!(bite_in(&outside), 4);
}

#[test]
fn an_export_that_fails_or_isnt_to_be_remembered_leaves_the_project_alone() {
    let (mut designer, _folder, game) = editing("");
    designer.menu("File", "Export…");
    designer.enter("Export folder", "den.ron");
    assert!(designer.sees("Nothing was exported: can't make the folder"));
    designer.find(Role::CheckBox, "Remember this destination in the project").click();
    designer.wait();
    designer.enter("Export folder", "once");
    assert_eq!(bite_in(&game.join("once")), 3);
    assert!(designer.window.state().project().unwrap().model().exports.is_empty());
}

#[test]
fn a_project_without_a_file_exports_to_a_whole_path() {
    let (mut designer, folder) = (Designer::at_start_screen(), tempfile::tempdir().unwrap());
    designer.press(Modifiers::COMMAND, Key::N);
    designer.press(Modifiers::COMMAND, Key::E);
    designer.start_typing("Export folder", "build");
    assert!(designer.sees("the project has no file yet"));
    designer.enter("Export folder", folder.path().to_str().unwrap());
    assert!(folder.path().join("untitled.json").is_file());
}

const HARD: &str = r#"variants: { "hard": (set: { "moves.bite.damage": 8 }) },"#;

#[test]
fn the_dialog_follows_the_picked_variant_and_remembered_destinations_keep_theirs() {
    let (mut designer, _folder, game) =
        editing(&format!(r#"{HARD} exports: [(folder: "export")],"#));
    let (plain, hard) = (game.join("export"), game.join("export/hard"));
    designer.pick("Variant", "Hard");
    designer.press(ALL, Key::E);
    designer.menu("File", "Export…");
    assert!(designer.sees("Writes the variant Hard"));
    designer.click("Export");
    assert_eq!((bite_in(&plain), bite_in(&hard)), (3, 8));

    designer.menu("File", "Export…");
    designer.enter("Export folder", "export");
    assert_eq!(bite_in(&plain), 8);
    designer.press(ALL, Key::E);
    assert_eq!((bite_in(&plain), bite_in(&hard)), (3, 8));
}

#[test]
fn a_file_that_is_no_export_is_replaced_only_after_a_question() {
    let (mut designer, _folder, game) = editing(r#"exports: [(folder: ".")],"#);
    fs::write(game.join("den.json"), "mine").unwrap();
    designer.press(ALL, Key::E);
    assert!(designer.sees("den.json") && designer.sees("It isn't an export."));
    designer.click("Cancel");
    assert_eq!(fs::read_to_string(game.join("den.json")).unwrap(), "mine");
    designer.press(ALL, Key::E);
    designer.click("Replace");
    assert_eq!(bite_in(&game), 3);
}

#[test]
fn a_sheets_edits_are_offered_for_import_into_its_variant() {
    let exports = r#"exports: [(format: "csv", folder: "out", variant: "hard")],"#;
    let (mut designer, _folder, game) = editing(&format!("{HARD} {exports}"));
    designer.press(ALL, Key::E);
    let sheet = game.join("out/moves.csv");
    fs::write(&sheet, fs::read_to_string(&sheet).unwrap().replace(",Bite,8,", ",Nip,9,")).unwrap();
    designer.press(ALL, Key::E);
    assert!(designer.sees("(`damage`) is `9`"));
    designer.click("Import the edits…");
    assert_eq!(designer.read("Change to Moves › Nip › Damage"), "From 8 to 9");
    assert_eq!(designer.read("Destination of Moves › Nip › Damage"), "in Hard");
    assert_eq!(designer.read("Destination of Moves › Nip › Name"), "in the project");
    designer.click("Apply");
    let values = ["moves.bite.damage", "variants.hard.set.moves.bite.damage"];
    assert_eq!(values.map(|path| designer.value(path)), ["3", "9"]);
    designer.press(ALL, Key::E);
    assert!(designer.sees("Exported"));
}
