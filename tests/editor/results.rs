//! The live results, and their changes against a baseline.

use std::path::PathBuf;

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{Queryable, by};

use crate::designer::Designer;

/// The fox bites for 3 a round, and the rat for 1, with no luck.
const DEN: &str = r#"(
    format: 1,
    turns: (limit: 10),
    actors: {
        "fox": (stats: { "hp": 9 }, brain: Use("bite")),
        "rat": (stats: { "hp": 7 }),
    },
    moves: { "bite": (damage: 3), "scratch": (damage: 1) },
    tables: { "rat": { "scratch": 1 } },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
    variants: {
        "fierce": (name: "Sharp claws", set: { "moves.scratch.damage": 5 }),
        "toothless": (set: { "moves.bite.damage": 0, "moves.scratch.cooldown": 99 }),
        "cursed": (set: { "moves.bite.damage": "3 / (2 - round)" }),
    },
)"#;

fn open(text: &str) -> (tempfile::TempDir, Designer) {
    let folder = tempfile::tempdir().unwrap();
    let path: PathBuf = folder.path().join("den.ron");
    std::fs::write(&path, text).unwrap();
    let designer = Designer::with_file(&path);
    (folder, designer)
}

#[test]
fn the_figures_of_a_sure_battle_are_exact_and_lead_to_it() {
    let (_folder, mut designer) = open(DEN);
    assert_eq!(designer.read("Mean length"), "3.00");
    assert_eq!(designer.read("Enemies HP over time"), "7, 4, 1, 0");
    for section in ["Length", "HP over time", "Damage done", "First to fall"] {
        designer.click(section);
    }
    assert_eq!(designer.read("Damage from Bite, party"), "7.00");
    assert_eq!(designer.read("Rat falls first"), "100%");
    designer.click("Damage by target");
    assert_eq!(designer.read("Damage to Fox, party"), "2.00");
    designer.click("Watch: Rat falls first");
    assert!(designer.read("Battle").contains("Win in 3"));

    designer.click("Hide the results");
    assert!(!designer.sees("Party's win rate"));
    designer.click("Show the results");
    assert_eq!(designer.read("Win rate"), "100%");
}

#[test]
fn a_variant_is_played_and_watched() {
    let (_folder, mut designer) = open(DEN);
    assert!(designer.find(Role::ComboBox, "Battles to play").value().unwrap().ends_with("battles"));
    designer.pick("Variant", "Sharp claws");
    assert_eq!(designer.read("Win rate"), "0%");
    designer.click("A typical loss");
    assert!(designer.read("Battle").starts_with("Sharp claws · Seed 1 · Loss in 2"));
    assert!(!designer.sees("Edited since"));

    designer.pick("Variant", "Toothless");
    designer.open_tab("Progression");
    designer.click("Set up a progression");
    designer.open_tab("Replay");
    designer.click("Record again");
    assert!(designer.read("Battle").starts_with("Sharp claws · Seed 1 · Loss in 2"));
    assert!(!designer.sees("Edited since"));
}

#[test]
fn only_an_edit_that_battles_read_marks_a_replay_as_edited() {
    let (folder, mut designer) = open(DEN);
    designer.pick("Variant", "Sharp claws");
    designer.click("A typical loss");
    designer.menu("File", "Export…");
    designer.click("Export");
    assert_eq!(designer.window.state().project().unwrap().model().exports.len(), 1);
    assert!(folder.path().join("export").exists() && !designer.sees("Edited since"));

    designer.open_tab("Edit");
    designer.enter("Rat hp", "8");
    designer.open_tab("Replay");
    assert!(designer.sees("Edited since"));
}

#[test]
fn stalls_and_faults_are_told_with_a_battle_to_watch() {
    let (_folder, mut designer) = open(DEN);
    assert!(!designer.sees("Battles stall"));
    designer.pick("Variant", "Toothless");
    assert_eq!(designer.read("Drawn at the limit"), "100%");
    assert_eq!(designer.read("Rat: actions with no move"), "9.00");
    designer.click("Watch: Drawn at the limit");
    assert!(designer.read("Battle").contains("Draw"));

    designer.pick("Variant", "Cursed");
    assert!(designer.read("Fault").contains("division by zero"));
    let fault =
        ["Rule", "Actor", "Seed"].map(|part| designer.read(&format!("{part} of the fault")));
    assert_eq!(fault, ["Moves › Bite › Damage", "Fox", "1"]);
    designer.click("Watch up to the fault");
    designer.press(Modifiers::NONE, Key::End);
    let stop = "The battle stops on a fault at Bite › Damage: division by zero";
    assert!(designer.read("What happens").starts_with(stop));
    designer.click("Go to the rule");
    assert_eq!(designer.field("Bite damage"), "3 / (2 - round)");
}

#[test]
fn a_baseline_is_pinned_pinned_again_and_unpinned() {
    let (_folder, mut designer) = open(DEN);
    designer.click("Pin baseline");
    assert_eq!(designer.read("Change: Win rate"), "No change");
    designer.enter("Scratch damage", "5");
    assert!(designer.read("Change: Win rate").starts_with("−100.0 points (−100.0 to −9"));
    assert_eq!(designer.read("Change: Mean length"), "−1.00 (−1.00 to −1.00)");
    designer.click("Pin again");
    assert_eq!(designer.read("Change: Mean length"), "No change");
    designer.click("Unpin the baseline");
    assert!(!designer.sees("Change: "));
}

#[test]
fn a_project_with_no_encounter_says_what_to_do() {
    assert!(open("(format: 1)").1.sees("Add an encounter"));
}

#[test]
fn a_plot_is_saved_with_its_baseline() {
    let (folder, mut designer) = open(DEN);
    designer.pick("Battles to play", "200 battles");
    designer.click("Pin baseline");
    designer.click("Fox");
    designer.enter("Bite damage", "4");
    let mut saved = |plot: &str| {
        let path = folder.path().join(format!("{plot}.csv"));
        designer.will_choose(&path);
        designer.menu(&format!("Save the plot of {plot}"), "Numbers (CSV)…");
        let text = std::fs::read_to_string(path).unwrap();
        text.lines().skip(1).map(str::to_owned).collect::<Vec<_>>()
    };
    assert_eq!(saved("Length"), ["2,200,0,0,", "3,,,,200"]);
    assert_eq!(saved("HP over time")[1], "1,8,8,8,8,8,8,3,3,3,3,3,4");
}

/// Uses a button wherever the page has scrolled to.
fn choose(designer: &mut Designer, name: &str) {
    designer.window.get_all(by().role(Role::Button).label(name)).last().unwrap().scroll_to_me();
    designer.wait();
    designer.click(name);
}

fn fill(designer: &mut Designer, field: &str, text: &str) {
    designer.find(Role::TextInput, field).scroll_to_me();
    designer.wait();
    designer.enter(field, text);
}

/// The first number of a reading such as `−4.1 points`.
fn number(reading: &str) -> f64 {
    reading.split([' ', '%']).next().unwrap().replace('−', "-").parse().unwrap()
}

#[test]
fn a_third_phase_for_stratos_shows_as_a_change_against_the_baseline() {
    let mut designer = Designer::at_start_screen();
    designer.click("Open stratos.ron");
    designer.pick("Battles to play", "200 battles");
    let before = number(&designer.read("Win rate"));
    designer.click("Pin baseline");
    assert_eq!(designer.read("Change: Win rate"), "No change");

    choose(&mut designer, "Add hook to Stratos hooks");
    designer.find(Role::ComboBox, "Stratos hooks 4 on").scroll_to_me();
    designer.wait();
    designer.pick("Stratos hooks 4 on", "Before action");
    for (part, text) in [("When", "hp_share < 25%"), ("Phase", "Second wind")] {
        choose(&mut designer, "More for Stratos hooks 4");
        choose(&mut designer, part);
        fill(&mut designer, &format!("Stratos hooks 4 {}", part.to_lowercase()), text);
    }
    assert_eq!(designer.read("Change: Win rate"), "No change");
    choose(&mut designer, "Add effect to Stratos hooks 4 then");
    choose(&mut designer, "Heal");
    fill(&mut designer, "Stratos hooks 4 then 1 amount", "40");

    let (after, change) = (number(&designer.read("Win rate")), designer.read("Change: Win rate"));
    assert!(after < before - 10.0 && !change.contains("noise"), "{before} to {after}: {change}");
    assert_eq!(number(&change), after - before);
    assert!(number(&designer.read("Change: Mean length")) > 0.0);
    choose(&mut designer, "Healing done");
    // The phase begins once in a battle at most.
    let healing = "Healing from Stratos's hooks, enemies";
    assert!((20.0..=40.0).contains(&number(&designer.read(healing))));
    assert_eq!(
        number(&designer.read(&format!("Change: {healing}"))),
        number(&designer.read(healing))
    );
}
