//! An actor's brain, built and tested through its controls.

use std::fs;

use counterweight::project::Project;
use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable, by};

use crate::designer::Designer;

/// The rat acts 4 times, at 8, 6, 4 and 2 HP.
fn den(brain: &str, tables: &str) -> String {
    format!(
        r#"(
    format: 1,
    constants: {{ "panic": 3, "sharpness": 1 }},
    statuses: {{ "dazed": (skips_turn: true) }},
    actors: {{
        "fox": (stats: {{ "hp": 99 }}, brain: Use("bite")),
        "rat": (stats: {{ "hp": 10 }}, counters: ["rage"], {brain}),
        "owl": (stats: {{ "hp": 5 }}, brain: Use("bite")),
        "bat": (stats: {{ "hp": 5 }}, brain: Use("bite")),
    }},
    moves: {{ "bite": (damage: 2), "claw": (damage: "sharpness"), "leap": (damage: 1) }},
    tables: {{ {tables} }},
    encounters: {{
        "den": (party: ["fox"], enemies: ["rat"]),
        "barn": (party: ["fox", "rat"], enemies: ["owl"]),
    }},
)"#
    )
}

const BRAIN: &str = r#"brain: First([If("round > 1 and hp < panic", Use("leap")), Table("rat")])"#;
const TABLE: &str = r#""rat": {
    "bite": 3,
    "claw": (weight: 1, needs: "rage > 0", otherwise: Instead(Use("bite"))),
}"#;

fn open(text: &str) -> (tempfile::TempDir, Designer) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("den.ron");
    fs::write(&path, text).unwrap();
    (folder, Designer::with_file(&path))
}

/// Clicks a button, and then the items of its menu and submenus.
fn choose(designer: &mut Designer, button: &str, items: &[&str]) {
    designer.find(Role::Button, button).scroll_to_me();
    designer.wait();
    designer.click(button);
    for item in items {
        let is_it = |label: String| label.trim_end_matches(['⏵', ' ']) == *item;
        let found = designer
            .window
            .get_all(by().role(Role::Button))
            .rfind(|it| it.accesskit_node().label().is_some_and(is_it));
        found.unwrap_or_else(|| panic!("there is no `{item}`")).click();
        designer.wait();
    }
}

#[track_caller]
fn assert_project(designer: &Designer, text: &str) {
    assert_eq!(designer.window.state().project(), Some(&Project::parse(text).unwrap()));
}

#[test]
fn a_brain_is_built_from_nothing_and_reshaped() {
    let (_folder, mut designer) = open(&den("", ""));
    designer.click("Start with a weighted table");
    choose(&mut designer, "Add a move to Table rat", &["Bite"]);
    choose(&mut designer, "Add a move to Table rat", &["Claw"]);
    assert_eq!(designer.read("Claw odds"), "1/2");
    choose(&mut designer, "Change Claw", &["Move up"]);
    choose(&mut designer, "Change Bite", &["Duplicate"]);
    assert_eq!(designer.read("Odds of each move"), "Bite 2/3, Claw 1/3");
    choose(&mut designer, "Change Bite", &["Delete"]);
    choose(&mut designer, "Change Bite", &["Change to", "Use a move", "Bite"]);
    choose(&mut designer, "Change Claw", &["Add a condition"]);
    choose(&mut designer, "Change Claw", &["If it isn't available", "Draw again"]);
    let table = r#""rat": {
        "claw": (weight: 1, needs: "hp_share < 50%", otherwise: Redraw),
        "bite": 1,
    }"#;
    assert_eq!(designer.read("Odds of each move"), "Bite 15/16, No move 1/16");

    choose(&mut designer, "Change Table rat", &["Add a rule below", "Use a move", "Leap"]);
    choose(&mut designer, "Change Leap", &["Move up"]);
    choose(&mut designer, "Change Leap", &["Wrap in a condition"]);
    designer.enter("If condition", "hp < 3");
    choose(&mut designer, "Change If", &["Duplicate"]);
    choose(&mut designer, "Change If (2)", &["Remove the condition"]);
    choose(&mut designer, "Change Leap (2)", &["Delete"]);
    let brain = r#"brain: First([If("hp < 3", Use("leap")), Table("rat")])"#;
    assert_eq!(designer.value("actors.rat.brain.rules.1.when"), "hp < 3");
    let rat = counterweight::project::Place::of(["actors", "rat"]);
    let expected = Project::parse(&den(brain, table)).unwrap();
    assert_eq!(designer.window.state().project().unwrap().get(&rat), expected.get(&rat));
    let ids: Vec<_> =
        designer.window.state().project().unwrap().model().tables["rat"].keys().collect();
    assert_eq!(ids, expected.model().tables["rat"].keys().collect::<Vec<_>>());
}

#[test]
fn the_test_state_moves_the_odds_and_changes_no_data() {
    let text = den(BRAIN, TABLE);
    let (_folder, mut designer) = open(&text);
    let odds = |designer: &Designer| {
        ["Leap", "Bite", "Claw", "Bite (2)"].map(|line| designer.read(&format!("{line} odds")))
    };
    assert_eq!(odds(&designer), ["0", "3/4", "0", "1/4"]);
    assert_eq!(designer.read("Odds of each move"), "Bite 1");

    choose(&mut designer, "Add to the test state", &["Rat", "Rage"]);
    designer.enter("Test Rage", "1");
    assert_eq!(odds(&designer), ["0", "3/4", "1/4", "0"]);
    designer.enter("Test Round", "2");
    assert_eq!(designer.read("Odds by HP"), "1 to 2: Leap 1\n3 to 10: Bite 3/4, Claw 1/4");
    designer.enter("Test HP", "25%");
    assert_eq!(odds(&designer), ["1", "0", "0", "0"]);
    choose(&mut designer, "Add to the test state", &["Rat", "Dazed"]);
    assert_eq!(designer.read("Odds of each move"), "No move 1");
    designer.enter("Test HP", "lots");
    assert!(designer.sees("HP is left as it was"));

    designer.click("Reset the test state");
    assert_eq!(odds(&designer), ["0", "3/4", "0", "1/4"]);
    assert_project(&designer, &text);
}

#[test]
fn a_percentage_sets_the_weight_that_gives_it() {
    let (_folder, mut designer) = open(&den(BRAIN, TABLE));
    for (typed, weight, odds) in [("20%", "0.25", "1/5"), ("70 %", "7/3", "7/10")] {
        designer.enter("Bite weight", typed);
        assert_eq!([designer.field("Bite weight"), designer.read("Bite odds")], [weight, odds]);
    }
    designer.enter("Bite weight", "100%");
    assert!(designer.sees("set the other weights to 0"));
    assert_eq!(designer.field("Bite weight"), "100%");
    designer.press(Modifiers::NONE, Key::Escape);
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(designer.field("Bite weight"), "0.25");
}

#[test]
fn a_rule_shows_its_record_and_its_constants() {
    let (_folder, mut designer) = open(&den(BRAIN, TABLE));
    let record =
        "Tried 4 times a battle, and allowed 25.0% of the time. What stops it most is hp < panic";
    assert_eq!(designer.read("If record"), record);
    designer.enter("Constant panic", "7");
    let record =
        "Tried 4 times a battle, and allowed 75.0% of the time. What stops it most is round > 1";
    assert_eq!(designer.read("If record"), record);
    assert_eq!(designer.read("Leap uses"), "3.00");
    assert_eq!(designer.field("Constant sharpness"), "1");

    designer.click("Fold If");
    assert!(!designer.sees("Leap cooldown") && designer.sees("Bite cooldown"));
    designer.click("Unfold If");
    assert!(designer.sees("Leap cooldown"));
}

#[test]
fn a_long_branch_above_the_weights_starts_folded() {
    let branch = r#"If("rage", First([If("hp < 2", Use("leap")), If("hp < 4", Use("claw"))]))"#;
    let brain = format!(r#"brain: First([{branch}, Table("rat")])"#);
    let (_folder, mut designer) = open(&den(&brain, TABLE));
    assert!(!designer.sees("Leap cooldown") && designer.sees("Bite weight"));
    designer.click("Show the rules for Leap, Claw");
    assert!(designer.sees("Leap cooldown"));
}

#[test]
fn an_actor_outside_the_picked_encounter_uses_another_or_says_what_to_do() {
    let (_folder, mut designer) = open(&den(BRAIN, TABLE));
    designer.click("Owl");
    assert!(designer.sees("Figures from Barn"));
    assert_eq!(designer.read("Bite odds"), "1");
    designer.click("Bat");
    assert!(designer.sees("Add it to an encounter"));
}

#[test]
fn the_plot_is_saved_as_numbers() {
    let (folder, mut designer) = open(&den(BRAIN, TABLE));
    designer.enter("Test Round", "2");
    let file = folder.path().join("odds.csv");
    designer.will_choose(&file);
    choose(&mut designer, "Save the plot of odds by HP", &["Numbers (CSV)…"]);
    let saved = fs::read_to_string(file).unwrap();
    let rows: Vec<_> = saved.trim_start_matches('\u{feff}').lines().take(4).collect();
    assert_eq!(rows, ["HP,Bite,Leap", "1,0,100", "2,0,100", "3,100,0"]);
}

fn go_to(designer: &mut Designer, path: &str) {
    designer.press(Modifiers::COMMAND, Key::K);
    designer.window.event(egui::Event::Text(path.into()));
    designer.wait();
    designer.press(Modifiers::NONE, Key::Enter);
}

#[test]
fn a_table_s_page_has_the_odds_of_someone_who_draws_from_it() {
    let tables = r#""moods": { "bite": "hp", "claw": 30 }, "spare": { "bite": 1 }"#;
    let (_folder, mut designer) = open(&den(r#"brain: Table("moods")"#, tables));
    go_to(&mut designer, "tables.moods");
    assert!(designer.sees("As Rat uses it"));
    assert_eq!(designer.read("Bite odds"), "1/4");
    designer.enter("Claw weight", "50%");
    assert_eq!(designer.field("Claw weight"), "10");
    go_to(&mut designer, "tables.spare");
    assert!(!designer.sees("uses it"));
    assert_eq!(designer.field("Tables spare bite weight"), "1");
}

#[test]
fn a_weight_too_long_for_its_column_gets_a_line_of_its_own() {
    let weight = "1 + 2 * (hp < panic) + 2 * (rage > 0) + 3 * (round > 4) + sharpness";
    let (_folder, designer) =
        open(&den("", &format!(r#""rat": {{ "bite": "{weight}", "claw": 1 }}"#)));
    let width = |name| designer.find(Role::TextInput, name).rect().width();
    assert!(width("Bite weight") > 450.0 && width("Claw weight") < 60.0);
}

#[test]
fn the_cause_of_missing_odds_names_its_place_in_words() {
    let (_folder, designer) = open(&den("", r#""rat": { "bite": "1 / rage" }"#));
    assert!(designer.sees("(in Tables rat bite weight)"));
}

#[test]
fn a_brain_that_only_an_encounter_gives_out_has_that_encounter_s_figures() {
    let text = den(r#"brain: Use("bite")"#, "")
        .replace(r#"["fox", "rat"]"#, r#"[(actor: "rat", brain: Brain("calm"))]"#)
        .replace("    encounters:", r#"    brains: { "calm": Use("bite") }, encounters:"#);
    let (_folder, mut designer) = open(&text);
    assert_eq!(designer.read("Bite uses"), "4.00");
    go_to(&mut designer, "brains.calm");
    assert!(designer.sees("Figures from Barn"));
    // The owl has 5 HP, and a bite takes 2.
    assert_eq!(designer.read("Bite uses"), "3.00");
}

#[test]
fn a_table_that_the_test_state_never_reaches_says_so() {
    let brain = r#"brain: First([If("hp < panic", Table("moods")), Use("bite")])"#;
    let (_folder, mut designer) = open(&den(brain, r#""moods": { "leap": 1 }"#));
    go_to(&mut designer, "tables.moods");
    assert!(designer.sees("Nothing here makes Rat's choice"));
    designer.enter("Test HP", "2");
    assert!(!designer.sees("Nothing here makes"));
}
