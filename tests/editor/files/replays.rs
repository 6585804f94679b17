//! What-ifs and notes that are in no file are asked about, and outlast a crash.

use std::path::PathBuf;

use counterweight::project::Project;
use counterweight::replay::Replay;
use egui::{Key, Modifiers, Role};

use crate::designer::Designer;

/// The fox loses with Bite, and wins with Maul or Rend.
const DEN: &str = r#"(
    format: 1,
    actors: {
        "fox": (stats: { "hp": 8 }, brain: First([Use("bite"), Use("maul"), Use("rend")])),
        "rat": (stats: { "hp": 9 }, brain: Use("nip")),
    },
    moves: { "bite": (damage: 3), "maul": (damage: 6), "rend": (damage: 9), "nip": (damage: 4) },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
)"#;

const QUESTION: &str = "Save your what-if on Den, seed 5?";

fn watching() -> (Designer, PathBuf) {
    let mut designer = Designer::with_text(DEN);
    let path = designer.data.path().join("den.cwreplay");
    Replay::record(&Project::parse(DEN).unwrap(), "den", None, 5).unwrap().save(&path).unwrap();
    designer.will_choose(&path);
    designer.press(Modifiers::COMMAND, Key::O);
    (designer, path)
}

fn force(designer: &mut Designer, name: &str) {
    designer.open_tab("What if");
    designer.find(Role::RadioButton, name).click_accesskit();
    designer.wait();
    designer.click("Play on");
}

fn after_a_crash(designer: Designer) -> Designer {
    let data = designer.data.clone();
    drop(designer);
    Designer::with_data(data, None)
}

#[test]
fn every_way_of_losing_a_what_if_asks_first() {
    let (mut designer, path) = watching();
    force(&mut designer, "Rend");
    force(&mut designer, "Maul");
    assert!(!designer.sees(QUESTION), "changing a branch doesn't ask");
    for way in ["Quit", "Close", "Drop the branch", "another battle"] {
        match way {
            "Quit" | "Close" => designer.menu("File", way),
            "Drop the branch" => designer.click(way),
            _ => {
                designer.will_choose(&path);
                designer.press(Modifiers::COMMAND, Key::O);
            }
        }
        assert!(designer.sees(QUESTION), "{way}");
        designer.click(if way == "another battle" { "Go back to it" } else { "Cancel" });
        assert_eq!(designer.read("The what-if"), "What if Fox uses Maul?", "{way}");
        assert!(designer.window.state().project().is_some() && !designer.sees(QUESTION), "{way}");
    }
    designer.menu("File", "Close");
    designer.will_choose(&path);
    designer.click("Save…");
    assert!(designer.window.state().project().is_none());
    assert_eq!(Replay::open(&path).unwrap().forks().len(), 1);
    assert!(!after_a_crash(designer).sees("Recover"));
}

#[test]
fn a_branch_of_a_branch_is_one_question() {
    let (mut designer, _) = watching();
    force(&mut designer, "Maul");
    designer.click("Go to the end");
    force(&mut designer, "Rend");
    designer.menu("File", "Close");
    designer.click("Don't save");
    assert!(designer.window.state().project().is_none() && !designer.sees(QUESTION));
}

#[test]
fn a_what_if_survives_crashes_until_it_is_given_up() {
    let (mut designer, _) = watching();
    force(&mut designer, "Maul");
    for _ in 0..2 {
        designer = after_a_crash(designer);
        assert!(designer.sees("Recover your what-if on Den, seed 5?"));
        designer.click("Recover");
        assert_eq!(designer.read("The what-if"), "What if Fox uses Maul?");
    }
    designer.click("Drop the branch");
    designer.click("Don't save");
    assert_eq!(designer.read("Battle"), "Seed 5 · Loss in 2 rounds");
    assert!(!after_a_crash(designer).sees("Recover"));
}

#[test]
fn notes_survive_a_crash_along_with_the_project() {
    let (mut designer, _) = watching();
    designer.open_tab("Why");
    designer.find(Role::MultilineTextInput, "Note").click();
    designer.wait();
    designer.find(Role::MultilineTextInput, "Note").type_text("Too hard");
    designer.press(Modifiers::NONE, Key::Enter);
    designer.open_tab("Edit");
    designer.enter("Rat hp", "6");
    designer = after_a_crash(designer);
    designer.click("Recover");
    assert!(designer.sees("Recover your notes on Den, seed 5?"));
    designer.click("Recover");
    assert!(designer.sees("Too hard") && designer.sees("Not saved yet"));
    assert_eq!(designer.value("actors.rat.hp"), "6");
}
