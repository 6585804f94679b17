//! What is being typed is neither dropped nor taken for finished, unless the user says so.

use std::fs;

use egui::{Event, Key, Modifiers, Role};

use crate::designer::{Designer, SMALL_PROJECT, small_project};

fn close_the_window(designer: &mut Designer) {
    let window = designer.window.input_mut().viewports.entry(egui::ViewportId::ROOT).or_default();
    window.events.push(egui::ViewportEvent::Close);
    designer.wait();
}

fn type_on(designer: &mut Designer, text: &str) {
    designer.window.event(Event::Text(text.into()));
    designer.wait();
}

#[test]
fn text_that_cannot_be_read_stays_in_its_field_with_its_message() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.start_typing("Rat hp", "1,500");
    let ways_out: [fn(&mut Designer); 6] = [
        |designer| designer.press(Modifiers::COMMAND, Key::S),
        |designer| designer.press(Modifiers::NONE, Key::Enter),
        |designer| designer.press(Modifiers::NONE, Key::Tab),
        |designer| designer.press(Modifiers::COMMAND, Key::Num2),
        |designer| designer.click("Constants"),
        |designer| {
            designer.find(Role::TextInput, "Bite damage").click();
            designer.wait();
        },
    ];
    for (way, leave) in ways_out.iter().enumerate() {
        leave(&mut designer);
        assert_eq!(designer.field("Rat hp"), "1,500", "{way}");
        assert!(designer.find(Role::TextInput, "Rat hp").is_focused(), "{way}");
        assert!(designer.sees("can be read in two ways") && !designer.sees("Saved"), "{way}");
    }
    designer.start_typing("Rat hp", "1500");
    designer.press(Modifiers::COMMAND, Key::S);
    assert_eq!(fs::read_to_string(&path).unwrap(), SMALL_PROJECT.replace(": 7", ": 1500"));

    designer.enter("Rat hp", "2 *");
    designer.press(Modifiers::NONE, Key::Escape);
    assert_eq!(designer.field("Rat hp"), "1500");
    assert!(!designer.sees("wasn't changed"));
}

#[test]
fn closing_with_half_a_formula_asks() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.start_typing("Bite damage", "2 *");
    close_the_window(&mut designer);
    assert_eq!(designer.field("What you typed"), "2 *");
    designer.click("Cancel");
    assert_eq!(designer.field("Bite damage"), "2 *");
    assert!(designer.find(Role::TextInput, "Bite damage").is_focused());

    designer.press(Modifiers::COMMAND, Key::W);
    designer.enter("What you typed", "2 * 3");
    designer.click("Save");
    assert!(designer.window.state().project().is_none());
    let mut designer = Designer::with_file(&path);
    assert_eq!(designer.value("moves.bite.damage"), "2 * 3");

    designer.start_typing("Bite damage", "2 *");
    designer.press(Modifiers::COMMAND, Key::W);
    designer.click("Discard it");
    assert!(designer.window.state().project().is_none());
}

#[test]
fn a_cell_keeps_text_that_cannot_be_read() {
    let mut designer = Designer::with_text(SMALL_PROJECT);
    designer.click("All actors");
    designer.find(Role::Cell, "Fox hp").click();
    designer.wait();
    type_on(&mut designer, "2 *");
    for (modifiers, key) in [(Modifiers::COMMAND, Key::S), (Modifiers::NONE, Key::Enter)] {
        designer.press(modifiers, key);
        assert_eq!(designer.field("Cell editor"), "2 *");
        assert!(designer.sees("wasn't changed") && !designer.sees("Saved"));
    }
    // A click takes the editor away from the cell, so a prompt holds the text.
    designer.find(Role::Cell, "Rat hp").click();
    designer.wait();
    assert_eq!(designer.field("What you typed"), "2 *");
    designer.enter("What you typed", "2 * 6");
    assert_eq!([designer.value("actors.fox.hp"), designer.value("actors.rat.hp")], ["2 * 6", "7"]);
}

#[test]
fn half_a_number_stays_a_draft_whatever_happens_to_the_file() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.start_typing("Rat hp", "1");
    fs::remove_file(&path).unwrap();
    designer.wait_to_see("deleted or moved");
    assert_eq!(designer.value("actors.rat.hp"), "7");
    type_on(&mut designer, "2");
    fs::write(&path, SMALL_PROJECT.replace(": 9", ": 77")).unwrap();
    designer.wait_to_see("changed on disk");
    assert_eq!([designer.value("actors.rat.hp"), designer.field("Rat hp")], ["7", "12"]);
    type_on(&mut designer, "5");
    designer.press(Modifiers::COMMAND, Key::S);
    let both = SMALL_PROJECT.replace(": 7", ": 125").replace(": 9", ": 77");
    assert_eq!(fs::read_to_string(&path).unwrap(), both);
}

#[test]
fn a_value_that_changes_on_disk_under_its_draft_is_a_conflict() {
    let (_folder, path) = small_project();
    let mut designer = Designer::with_file(&path);
    designer.start_typing("Rat hp", "12");
    fs::write(&path, SMALL_PROJECT.replace(": 7", ": 30")).unwrap();
    designer.wait_to_see("changed on disk");
    designer.press(Modifiers::NONE, Key::Enter);
    assert!(designer.sees("Yours: 12") && designer.sees("On disk: 30"));
}
