//! Why, the log and notes, in the Replay tab.

use std::path::PathBuf;

use counterweight::project::Project;
use counterweight::replay::Replay;
use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::kittest::{Queryable, by};

use crate::designer::Designer;

const WARREN: &str = include_str!("../suite/replay/warren.ron");

/// A replay with a note on the first frame that has these words, and its file.
fn noted_at(words: &str) -> (tempfile::TempDir, PathBuf, Replay) {
    let replay = Replay::record(&Project::parse(WARREN).unwrap(), "den", None, 5).unwrap();
    let at = replay.frames().iter().position(|frame| frame.text.contains(words)).unwrap();
    let (replay, folder) = (replay.with_note(at, "Look at this"), tempfile::tempdir().unwrap());
    let path = folder.path().join("den.cwreplay");
    replay.save(&path).unwrap();
    (folder, path, replay)
}

fn open(designer: &mut Designer, path: &std::path::Path) {
    designer.will_choose(path);
    designer.press(Modifiers::COMMAND, Key::O);
}

fn follow(designer: &mut Designer, text: &str) {
    designer.window.get(by().role(Role::Label).label(text)).click();
    designer.wait();
}

#[test]
fn a_click_on_a_reason_spotlights_it_in_the_editor() {
    for (frame, text, place) in [
        ("Fox uses", "If hp < panic", "actors.fox.brain.rules.1"),
        ("Fox uses", "Blast", "moves.blast.cost.mana"),
        ("Fox hits", "attack\u{a0}=\u{a0}8", "actors.fox.attack"),
        ("Fox hits", "Amount = amount - 2", "actors.mole.hooks.1.then.1"),
    ] {
        let (_folder, path, _) = noted_at(frame);
        let mut designer = Designer::with_text(WARREN);
        open(&mut designer, &path);
        assert!(designer.read("Explained").starts_with(frame));
        follow(&mut designer, text);
        let lit = designer.read("Highlighted");
        assert!(lit.starts_with(place), "{text} lights up {lit}");
    }
}

#[test]
fn a_click_on_a_constant_selects_its_cell() {
    let (_folder, path, _) = noted_at("Fox uses");
    let mut designer =
        Designer::with_text(&WARREN.replace(r#""panic": 4"#, r#""calm": 1, "panic": 4"#));
    open(&mut designer, &path);
    follow(&mut designer, "panic\u{a0}=\u{a0}4");
    designer.window.event(egui::Event::Text("7".into()));
    designer.press(Modifiers::NONE, Key::Enter);
    assert_eq!(designer.value("constants.panic"), "7");
}

#[test]
fn a_click_says_when_there_is_nowhere_to_go() {
    let (_folder, path, _) = noted_at("Fox uses");
    let mut designer = Designer::with_file(&path);
    follow(&mut designer, "If hp < panic");
    assert!(designer.sees("No project is open"));

    let mut designer = Designer::with_text(&WARREN.replace("panic", "dread"));
    open(&mut designer, &path);
    follow(&mut designer, "panic\u{a0}=\u{a0}4");
    assert!(designer.sees("The open project has no constants.panic"));
}

#[test]
fn the_log_is_filtered_and_searched_on_the_shared_cursor() {
    let (_folder, path, replay) = noted_at("Fox uses");
    let count = |words| replay.frames().iter().filter(|it| it.text.contains(words)).count();
    let of_all = |matches| format!("{matches} of {} frames", replay.frames().len());
    let mut designer = Designer::with_file(&path);
    if designer.window.query(by().role(Role::Tab).label("Log")).is_some() {
        designer.open_tab("Log");
    }
    assert!(designer.sees("Note: Look at this"));
    designer.pick("Kind of event", "Damage");
    assert_eq!(designer.read("Matches"), of_all(count("hits")));
    designer.pick("Actor in the log", "Rat");
    assert_eq!(designer.read("Matches"), of_all(count("hits Rat")));
    designer.click("Clear the filter");
    designer.enter("Search the log", "FALLS mole");
    assert_eq!(designer.read("Matches"), of_all(1));
    designer.open_tab("Why");
    assert_eq!(designer.read("Explained"), "Mole falls.");
}

#[test]
fn typed_notes_are_not_lost_without_a_question() {
    let (folder, path, _) = noted_at("Fox hits");
    let mut designer = Designer::with_file(&path);
    designer.window.get(by().role(Role::MultilineTextInput).label("Note")).click();
    designer.wait();
    designer.window.key_press_modifiers(Modifiers::COMMAND, Key::A);
    designer.window.get(by().role(Role::MultilineTextInput).label("Note")).type_text("Too hard");
    designer.press(Modifiers::NONE, Key::Enter);

    open(&mut designer, &path);
    designer.click("Go back to it");
    assert!(designer.sees("Too hard") && !designer.sees("Save your notes"));

    designer.menu("File", "Quit");
    let copy = folder.path().join("copy.cwreplay");
    designer.will_choose(&copy);
    designer.click("Save…");
    assert_eq!(Replay::open(&copy).unwrap().notes()[0].text, "Too hard");
    assert!(!designer.sees("Save your notes"));

    let mut designer = Designer::with_file(&copy);
    designer.click("Delete the note");
    assert!(!designer.sees("Too hard"));
}
