//! Renaming, deleting and taking changes back.

use std::fs;
use std::path::PathBuf;

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::Queryable;
use tempfile::TempDir;

use crate::designer::{Designer, SMALL_PROJECT, small_project};

/// The small project with comments, Windows line ends, and a formula that names a move.
fn project_with_formulas() -> (TempDir, PathBuf, String) {
    let (folder, path) = small_project();
    let text = SMALL_PROJECT
        .replace("(damage: 1) },", "(damage: \"1 + streak(bite)\") }, // Both are sharp.")
        .replace('\n', "\r\n");
    fs::write(&path, &text).unwrap();
    (folder, path, text)
}

#[test]
fn a_rename_and_a_deletion_are_undone_to_the_byte() {
    let (_folder, path, text) = project_with_formulas();
    let mut designer = Designer::with_file(&path);
    designer.click("Bite");
    designer.menu("Edit", "Rename…");
    designer.enter("New id", "2nd bite");
    assert_eq!(designer.value("moves.scratch.damage"), "1 + streak(`2nd bite`)");
    assert_eq!(designer.value("tables.rat.2nd bite"), "1");
    designer.menu("Edit", "Where it is used");
    assert!(designer.sees("the move “2nd bite” is used"), "the page follows the move");
    designer.click("Close");

    designer.click("Scratch");
    designer.menu("Edit", "Delete");
    designer.find(Role::Link, "tables.rat.scratch");
    designer.click("Delete anyway");
    designer.press(Modifiers::COMMAND, Key::S);
    let half_finished = Designer::with_file(&path);
    assert!(half_finished.sees("1 problem"));
    assert!(!half_finished.window.state().project().unwrap().model().moves.contains_key("scratch"));

    designer.press(Modifiers::COMMAND, Key::Z);
    designer.press(Modifiers::COMMAND, Key::Z);
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_refused_id_is_explained_and_changes_nothing() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.click("Bite");
    designer.press(Modifiers::COMMAND, Key::R);
    designer.window.event(egui::Event::Text("scratch".into()));
    designer.press(Modifiers::NONE, Key::Enter);
    assert!(designer.sees("the move `scratch` has that id already"));
    designer.click("Cancel");
    assert_eq!(designer.value("moves.bite.damage"), "3");
}

#[test]
fn a_use_leads_to_its_page() {
    let (_folder, path, _) = project_with_formulas();
    let mut designer = Designer::with_file(&path);
    designer.click("Bite");
    designer.menu("Edit", "Where it is used");
    designer.find(Role::Link, "moves.scratch.damage").click();
    designer.wait();
    designer.menu("Edit", "Rename…");
    assert_eq!(designer.field("New id"), "scratch");
}

#[test]
fn a_new_project_is_the_starter() {
    let (folder, _) = small_project();
    let path = folder.path().join("new.ron");
    let mut designer = Designer::at_start_screen();
    designer.click("New project");
    designer.will_choose(&path);
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), counterweight::samples::STARTER);
}

#[test]
fn one_change_is_reverted_and_the_other_is_saved_as_one_line() {
    let (_folder, path, text) = project_with_formulas();
    let mut designer = Designer::with_file(&path);
    designer.enter("Bite damage", "4");
    designer.click("Scratch");
    designer.menu("Edit", "Delete");
    designer.click("Delete anyway");
    designer.click("2 unsaved changes");
    assert_eq!(designer.read("Change to moves.bite.damage"), "From 3 to 4");
    assert_eq!(designer.read("Change to moves.scratch"), "Deleted");
    designer.click("Revert Moves › Scratch");
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), text.replace("damage: 3", "damage: 4"));
    assert!(designer.sees("Nothing has changed since the last save"));
}

#[test]
fn a_rename_is_one_change_and_is_reverted_with_all_that_followed() {
    let (_folder, path, text) = project_with_formulas();
    let mut designer = Designer::with_file(&path);
    designer.enter("Scratch weight", "5");
    designer.click("Bite");
    designer.menu("Edit", "Rename…");
    designer.enter("New id", "nip");
    designer.click("2 unsaved changes");
    assert_eq!(designer.read("Change to moves.nip"), "Renamed from “bite” to “nip”");
    designer.click("Revert Moves › Nip");
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), text.replace("scratch\": 3", "scratch\": 5"));
}

#[test]
fn a_problem_leads_to_its_field() {
    let (_folder, path) = small_project();
    fs::write(&path, SMALL_PROJECT.replace("damage: 1", "damage: \"lucc\"")).unwrap();
    let mut designer = Designer::with_file(&path);
    designer.click("1 problem");
    designer.window.get_all_by_label("moves.scratch.damage").next().unwrap().click();
    designer.wait();
    assert_eq!(designer.read("Highlighted"), "moves.scratch.damage");
}
