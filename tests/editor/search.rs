//! The search leads anywhere, by the keyboard alone.

use egui::{Event, Key, Modifiers, Role};

use crate::designer::{Designer, SMALL_PROJECT, small_project};

fn search(designer: &mut Designer, query: &str) {
    designer.press(Modifiers::COMMAND, Key::K);
    designer.window.event(Event::Text(query.into()));
    designer.wait();
}

#[test]
fn it_leads_to_entries_paths_text_and_actions() {
    let (_folder, path) = small_project();
    let project = SMALL_PROJECT.replace(
        "0.123456789012 }",
        r#"2, "fury": (value: "luck * 3", description: "Grows by moonlight.") }"#,
    );
    std::fs::write(&path, project).unwrap();
    let mut designer = Designer::with_file(&path);
    for (query, role, seen) in [
        ("fox", Role::TextInput, "Fox hp"),
        ("luck * 3", Role::TextInput, "fury"),
        ("moves.scratch.cooldown", Role::TextInput, "Scratch cooldown"),
        ("MOONLIGHT", Role::Cell, "fury description"),
        ("all act", Role::Cell, "Rat hp"),
        ("luck", Role::TextInput, "luck"),
    ] {
        search(&mut designer, query);
        designer.press(Modifiers::NONE, Key::Enter);
        designer.find(role, seen);
    }
    designer.window.event(Event::Text("4".into()));
    designer.press(Modifiers::NONE, Key::Enter);
    assert_eq!(designer.value("constants.luck"), "4");
    search(&mut designer, "undo");
    designer.press(Modifiers::NONE, Key::Enter);
    assert_eq!(designer.value("constants.luck"), "2");
}

#[test]
fn it_says_when_nothing_matches_and_escape_closes_it() {
    let mut designer = Designer::with_text(SMALL_PROJECT);
    designer.click("Search");
    designer.enter("Search for", "zebra");
    assert!(designer.sees("Nothing matches"));
    designer.press(Modifiers::NONE, Key::Escape);
    assert!(!designer.sees("Nothing matches"));
}

#[test]
fn it_finds_a_page_by_letters_typed_before_its_field_has_the_focus() {
    let mut designer = Designer::with_text(SMALL_PROJECT);
    designer.window.key_press_modifiers(Modifiers::COMMAND, Key::K);
    designer.window.event(Event::Text("sett".into()));
    designer.wait();
    designer.window.event(Event::Text("ings".into()));
    designer.wait();
    assert_eq!(designer.field("Search for"), "settings");
    designer.press(Modifiers::NONE, Key::Enter);
    assert!(designer.sees("Project rounding"));
}
