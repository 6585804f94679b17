//! What outlasts a run of the editor, and what happens to its file meanwhile.

use std::fs;

use egui::{Event, Key, Modifiers};

use crate::designer::{Designer, SMALL_PROJECT, small_project};

const PROMPT: &str = "Recover your unsaved work on den.ron?";

/// Ends an editor with no chance to ask anything, and starts another.
fn after_a_crash(designer: Designer) -> Designer {
    let data = designer.data.clone();
    drop(designer);
    Designer::with_data(data, None)
}

#[test]
fn unsaved_work_survives_crashes_until_it_is_saved() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.enter("Bite damage", "4");
    assert!(!Designer::with_data(designer.data.clone(), None).sees(PROMPT), "it is still in hand");
    for answer in ["Decide later", "Recover", "Recover"] {
        designer = after_a_crash(designer);
        assert!(designer.sees(PROMPT));
        designer.click(answer);
    }
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), SMALL_PROJECT.replace("damage: 3", "damage: 4"));
    assert_eq!(fs::read_dir(designer.data.path().join("recovery")).unwrap().count(), 0);
}

#[test]
fn work_that_was_given_up_is_not_offered_again() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.enter("Bite damage", "4");
    designer = after_a_crash(designer);
    designer.click("Throw it away");
    designer.click("den.ron");
    designer.enter("Bite damage", "5");
    designer.menu("File", "Quit");
    designer.click("Don't save");
    assert!(!after_a_crash(designer).sees(PROMPT));
}

#[test]
fn a_file_that_changes_is_reloaded_as_one_undo_step() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    let pull = |hp| {
        let text = SMALL_PROJECT.replace("\"hp\": 9", &format!("\"hp\": {hp} /* pulled */"));
        fs::write(path.with_extension("new"), text).unwrap();
        fs::rename(path.with_extension("new"), &path).unwrap();
    };
    pull(12);
    designer.wait_to_see("Reloaded");
    assert_eq!(designer.value("actors.fox.hp"), "12");
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.value("actors.fox.hp"), "9");
}

#[test]
fn a_file_that_no_longer_reads_is_neither_loaded_nor_overwritten() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.enter("Bite damage", "4");
    fs::write(&path, "<<<<<<< ours").unwrap();
    designer.press(Modifiers::COMMAND, Key::S);
    assert!(designer.sees("has changed on disk, and can't be read"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "<<<<<<< ours");
    assert_eq!(designer.value("moves.bite.damage"), "4");
}

#[test]
fn the_theme_and_recent_files_are_remembered() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.menu("View", "Light theme");
    designer = after_a_crash(designer);
    // The harness sets a theme of its own, so this looks at what is kept.
    let kept = fs::read_to_string(designer.data.path().join("preferences.json")).unwrap();
    assert!(kept.contains("\"is_dark\": false"), "{kept}");
    designer.click("den.ron");
    assert_eq!(designer.value("moves.bite.damage"), "3");
}

#[test]
fn help_lists_the_shortcuts() {
    let mut designer = Designer::at_start_screen();
    designer.menu("Help", "Keyboard shortcuts");
    assert!(designer.read("Keys for New project").ends_with('N'));
    assert!(designer.read("Keys for Search").ends_with('K'));
}

#[derive(Debug)]
pub struct Dropped(pub std::path::PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &std::path::Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|error| error.to_string())
    }
}

#[test]
fn a_file_that_is_dropped_on_the_window_opens() {
    let (_folder, path) = small_project();
    let mut designer = Designer::at_start_screen();
    designer.window.input_mut().dropped_files.push(std::sync::Arc::new(Dropped(path)));
    designer.wait();
    assert_eq!(designer.value("moves.bite.damage"), "3");
}

#[test]
fn a_project_whose_file_is_deleted_counts_as_unsaved() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    fs::remove_file(&path).unwrap();
    designer.wait_to_see("den.ron has been deleted or moved");
    designer.press(Modifiers::COMMAND, Key::W);
    designer.click("Cancel");
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), SMALL_PROJECT);
}

#[test]
fn a_change_made_while_another_file_is_read_is_not_dropped_unasked() {
    let ((_folder, path), (_other_folder, other)) = (small_project(), small_project());
    let mut designer = Designer::with_file(&path);
    designer.enter("Bite damage", "4");
    designer.press(Modifiers::COMMAND, Key::S);
    let (key, modifiers) = (Key::Z, Modifiers::COMMAND);
    let input = designer.window.input_mut();
    input.dropped_files.push(std::sync::Arc::new(Dropped(other)));
    input.events.push(Event::Key {
        key,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers,
    });
    designer.wait();
    designer.click("Save");
    assert_eq!(fs::read_to_string(&path).unwrap(), SMALL_PROJECT);
}
