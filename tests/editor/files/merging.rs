//! What someone else writes to the file merges with the unsaved edits.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use egui::{Key, Modifiers, Role};

use crate::designer::{Designer, SMALL_PROJECT, small_project};

fn pull(designer: &mut Designer, path: &Path, text: &str) {
    fs::write(path.with_extension("new"), text).unwrap();
    fs::rename(path.with_extension("new"), path).unwrap();
    designer.wait_to_see("changed on disk");
}

fn saved(designer: &mut Designer, path: &Path) -> String {
    designer.press(Modifiers::COMMAND, Key::S);
    fs::read_to_string(path).unwrap()
}

fn with_a_stronger_fox() -> String {
    SMALL_PROJECT.replace(": 9", ": 77 /* pulled */")
}

fn hit_points(designer: &Designer) -> [String; 2] {
    ["fox", "rat"].map(|actor| designer.value(&format!("actors.{actor}.hp")))
}

#[test]
fn edits_that_do_not_overlap_merge_and_undo_takes_back_yours_first() {
    let (_folder, path) = small_project();
    let (mut designer, pulled) = (Designer::with_file(&path), with_a_stronger_fox());
    designer.enter("Rat hp", "8");
    pull(&mut designer, &path, &pulled);
    assert_eq!(hit_points(&designer), ["77", "8"]);
    assert_eq!(saved(&mut designer, &path), pulled.replace(": 7 ", ": 8 "));

    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(saved(&mut designer, &path), pulled);
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(hit_points(&designer), ["9", "7"]);
    assert!(designer.sees("undone a change that was made on disk"));
    for _ in 0..2 {
        designer.press(Modifiers::COMMAND, Key::Y);
    }
    assert_eq!(hit_points(&designer), ["77", "8"]);
    assert!(!designer.sees("undone a change"));
}

#[test]
fn a_conflict_shows_both_values_and_undo_gives_the_other() {
    for (choice, chosen, other) in [("Yours: 8", "8", "30"), ("On disk: 30", "30", "8")] {
        let (_folder, path) = small_project();
        let mut designer = Designer::with_file(&path);
        designer.enter("Rat hp", "8");
        designer.enter("Bite damage", "4");
        pull(&mut designer, &path, &with_a_stronger_fox().replace(": 7 ", ": 30 "));
        assert!(designer.sees("Actors › Rat › HP"));
        designer.click("Decide later");
        assert!(saved(&mut designer, &path).contains(": 30 "), "a save asks again");
        designer.find(Role::RadioButton, choice).click();
        designer.wait();
        designer.click("Merge and save");
        let merged = with_a_stronger_fox().replace(": 7 ", &format!(": {chosen} "));
        assert_eq!(fs::read_to_string(&path).unwrap(), merged.replace("damage: 3", "damage: 4"));
        designer.press(Modifiers::COMMAND, Key::Z);
        assert_eq!(hit_points(&designer), ["77", other]);
    }
}

#[test]
fn an_edit_that_gave_way_to_the_file_is_still_backed_up() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.enter("Rat hp", "8");
    pull(&mut designer, &path, &SMALL_PROJECT.replace(": 7", ": 30"));
    designer.find(Role::RadioButton, "On disk: 30").click();
    designer.wait();
    designer.click("Merge");
    assert_eq!(hit_points(&designer), ["9", "30"]);
    let data = designer.data.clone();
    drop(designer);
    let mut designer = Designer::with_data(data, None);
    designer.click("Recover");
    assert_eq!(hit_points(&designer), ["9", "8"]);
}

#[test]
fn recovered_work_merges_with_a_file_that_has_changed_since() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.enter("Rat hp", "8");
    let data = designer.data.clone();
    drop(designer);
    fs::write(&path, with_a_stronger_fox()).unwrap();
    let mut designer = Designer::with_data(data, Some(path.clone()));
    designer.click("Recover");
    assert_eq!(hit_points(&designer), ["77", "8"]);
}

#[test]
fn save_as_over_its_own_file_merges_too() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.enter("Rat hp", "8");
    designer.menu("File", "Save as…");
    fs::write(&path, with_a_stronger_fox()).unwrap();
    designer.enter("Path", path.to_str().unwrap());
    designer.click("Replace");
    assert_eq!(fs::read_to_string(&path).unwrap(), with_a_stronger_fox().replace(": 7 ", ": 8 "));
}

#[test]
fn a_change_during_a_slow_save_is_kept() {
    let (folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.enter("Rat hp", "8");
    // The lock holds the save up between writing its hidden file and renaming it.
    let lock = File::open(&path).unwrap();
    lock.lock().unwrap();
    designer.window.key_press_modifiers(Modifiers::COMMAND, Key::S);
    while fs::read_dir(&folder).unwrap().count() == 1 && !designer.sees("Saved") {
        designer.window.step();
        std::thread::sleep(Duration::from_millis(5));
    }
    fs::write(folder.path().join("new"), with_a_stronger_fox()).unwrap();
    fs::rename(folder.path().join("new"), &path).unwrap();
    drop(lock);
    designer.wait();
    assert_eq!(fs::read_to_string(&path).unwrap(), with_a_stronger_fox().replace(": 7 ", ": 8 "));
    assert_eq!(hit_points(&designer), ["77", "8"]);
}
