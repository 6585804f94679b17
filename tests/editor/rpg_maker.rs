//! An RPG Maker game in the window: opened, tuned and sent back.

use std::fs;
use std::path::Path;

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::NodeT;

use crate::designer::Designer;

const SMALL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cases/rpg-maker/small");

fn copy_of_small() -> tempfile::TempDir {
    let game = tempfile::tempdir().unwrap();
    for file in fs::read_dir(SMALL).unwrap().map(Result::unwrap) {
        fs::write(game.path().join(file.file_name()), fs::read(file.path()).unwrap()).unwrap();
    }
    game
}

fn change(file: &Path, old: &str, new: &str) {
    fs::write(file, fs::read_to_string(file).unwrap().replacen(old, new, 1)).unwrap();
}

#[test]
fn a_game_is_opened_tuned_and_sent_back() {
    let game = copy_of_small();
    let (enemies, mut designer) = (game.path().join("Enemies.json"), Designer::at_start_screen());
    let before = fs::read_to_string(&enemies).unwrap();
    designer.will_choose(game.path());
    designer.click("Open an RPG Maker game…");
    designer.press(Modifiers::COMMAND, Key::B);
    assert!(designer.find(Role::Button, "Send back").accesskit_node().is_disabled());
    designer.click("Cancel");

    designer.enter("Filter the outline", "actors.dazzler");
    designer.click("Dazzler");
    designer.enter("Dazzler hp", "650");
    designer.enter("Dazzler atk", "40");
    let row = before.lines().find(|it| it.contains("Dazzler")).unwrap();
    change(&enemies, row, &row.replace("0, 34,", "0, 36,"));
    designer.press(Modifiers::COMMAND, Key::B);
    assert_eq!(designer.read("Change to Actors › Dazzler › HP"), "700 → 650");
    assert_eq!(designer.read("Change to Actors › Dazzler › Atk"), "36 in the game, 40 here");
    designer.click("Send back");
    assert!(designer.sees("open it again"));
    let after = before.replace(row, &row.replace("[700, 0, 34,", "[650, 0, 36,"));
    assert_eq!(fs::read_to_string(&enemies).unwrap(), after);

    designer.press(Modifiers::COMMAND, Key::Z);
    designer.press(Modifiers::COMMAND, Key::Z);
    designer.press(Modifiers::COMMAND, Key::B);
    assert_eq!(designer.read("Change to Actors › Dazzler › HP"), "650 → 700");
    designer.click("Cancel");

    designer.enter("Dazzler hp", "600");
    designer.press(Modifiers::COMMAND, Key::B);
    assert_eq!(designer.read("Change to Actors › Dazzler › HP"), "650 → 600");
}

#[test]
fn a_result_is_marked_with_what_it_can_reach() {
    let game = copy_of_small();
    let event = r#""pages": [{"conditions": {"turnEnding": true}, "list": [{"code": 101}]}]"#;
    change(&game.path().join("Troops.json"), r#""pages": []"#, event);
    let mut designer = Designer::with_file(game.path());
    assert_eq!(designer.read("Caveats"), "The troop's battle events aren't modelled.");
    assert!(designer.sees("listed in Settings, under Caveats"));
    designer.pick("Encounter", "Dazzler");
    assert!(!designer.sees("aren't modelled"));
}

#[test]
fn a_broken_game_is_named_and_the_start_screen_stays() {
    let game = copy_of_small();
    fs::write(game.path().join("States.json"), "[null, {").unwrap();
    let designer = Designer::with_file(game.path());
    assert!(designer.sees("States.json: this isn't as RPG Maker writes it"));
    assert!(designer.window.state().project().is_none());
}
