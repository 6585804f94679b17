//! No work is lost, whatever happens to files and dialogs.

mod drafts;
mod merging;
mod replays;

use std::fs;

use counterweight::gui::FileAnswer;
use egui::{Key, Modifiers};

use crate::designer::{Designer, SMALL_PROJECT, small_project};

#[test]
fn saving_takes_in_what_is_still_being_typed() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.start_typing("Bite damage", "4");
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(Designer::with_file(&path).value("moves.bite.damage"), "4");
}

#[test]
fn unsaved_work_is_dropped_only_on_request() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.enter("Bite damage", "4");
    designer.menu("File", "Close");
    designer.click("Cancel");
    assert_eq!(designer.value("moves.bite.damage"), "4");
    designer.menu("File", "Close");
    designer.click("Don't save");
    assert!(designer.window.state().project().is_none());
    assert_eq!(fs::read_to_string(&path).unwrap(), SMALL_PROJECT);
}

#[test]
fn closing_the_window_asks_about_unsaved_work() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.enter("Bite damage", "4");
    let window = designer.window.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    window.events.push(egui::ViewportEvent::Close);
    designer.wait();
    designer.click("Save");
    assert_eq!(Designer::with_file(&path).value("moves.bite.damage"), "4");
}

#[test]
fn a_failed_or_cancelled_save_keeps_the_edits() {
    let (folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.enter("Bite damage", "4");
    designer.will_answer(FileAnswer::Cancelled);
    designer.menu("File", "Save as…");
    drop(folder);
    designer.menu("File", "Close");
    designer.click("Save");
    assert!(designer.sees("can't write"));
    assert_eq!(designer.value("moves.bite.damage"), "4");
}

#[test]
fn a_file_that_changed_on_disk_is_not_overwritten() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    let pulled = SMALL_PROJECT.replace("\"hp\": 9", "\"hp\": 12");
    designer.enter("Bite damage", "4");
    fs::write(&path, &pulled).unwrap();
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), pulled.replace("damage: 3", "damage: 4"));
}

#[test]
fn with_no_dialog_a_path_is_typed_and_replacing_is_confirmed() {
    let (folder, path) = small_project();
    let other = folder.path().join("other.ron");
    fs::write(&other, "precious").unwrap();
    let mut designer = Designer::with_file(&path);
    designer.will_answer(FileAnswer::Unavailable);
    designer.menu("File", "Save as…");
    designer.enter("Path", other.with_extension("").to_str().unwrap());
    assert_eq!(fs::read_to_string(&other).unwrap(), "precious");
    designer.click("Replace");
    assert_eq!(fs::read_to_string(&other).unwrap(), SMALL_PROJECT);
}

#[test]
fn a_bad_file_is_explained_and_the_open_project_stays() {
    let (folder, path) = small_project();
    let bad = folder.path().join("bad.ron");
    fs::write(&bad, "(format: 1,\n  movse: {})").unwrap();
    let mut designer = Designer::with_file(&path);
    designer.will_choose(&bad);
    designer.menu("File", "Open…");
    assert!(designer.sees("bad.ron:2:3"));
    assert_eq!(designer.value("moves.bite.damage"), "3");
}

#[test]
fn a_name_with_no_extension_gets_one_and_replaces_nothing_unasked() {
    let (folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    let [taken, free] = ["taken", "boss v1.2"].map(|name| folder.path().join(name));
    std::fs::write(taken.with_extension("ron"), "mine").unwrap();
    designer.will_choose(&taken);
    designer.will_choose(&free);
    designer.menu("File", "Save as…");
    assert_eq!(std::fs::read_to_string(taken.with_extension("ron")).unwrap(), "mine");
    assert!(folder.path().join("boss v1.2.ron").is_file() && !free.exists() && !taken.exists());
}
