//! With a variant picked, every figure in the window is that variant's.

use egui::{Event, Key, Modifiers, Role, vec2};

use crate::designer::Designer;

/// The fox bites for 5, and acts first.
///
/// | | The rat's HP by arena | Its damage | Bites that the fox lives to make | Gnaw |
/// |---|---|---|---|---|
/// | As written | 10, 20, 30 | 2 | 10 | 1/4 |
/// | Hard | 15, 40, 30 | 5 | 4 | 3/4 |
pub const BARN: &str = r#"(
    format: 1,
    constants: { "fury": 2 },
    curves: { "life": (shape: List([10, 20, 30])) },
    actors: {
        "fox": (stats: { "hp": 20, "attack": 5 }, brain: Use("bite"), measure: Hits("bite"), reference: { "damage": 5 }),
        "rat": (description: "Hits for {fury}.", stats: { "hp": "life[level]" }, reference: { "hp": "10 * level" }),
        "owl": (stats: { "hp": 7, "attack": 1 }),
    },
    moves: { "bite": (damage: "attack"), "scratch": (damage: "fury"), "gnaw": (damage: "fury") },
    tables: { "rat": { "scratch": 3, "gnaw": 1 } },
    encounters: { "barn": (party: ["fox"], enemies: ["rat"]) },
    progression: (enemies: { "rat": () }, arenas: 3, reference: ()),
    variants: {
        "hard": (set: { "constants.fury": 5, "curves.life.1": 15, "curves.life.2": 40, "tables.rat.gnaw": 9, "actors.owl.hp": 70 }),
        "easy": (set: { "actors.fox.attack": 10 }),
    },
    targets: { "quick": (goal: Length("barn", 2, 2)) },
)"#;

pub fn in_hard(text: &str) -> Designer {
    let mut designer = Designer::with_text(text);
    designer.open_tab("Edit");
    designer.pick("Variant", "Hard");
    designer
}

pub fn go_to(designer: &mut Designer, query: &str) {
    designer.press(Modifiers::COMMAND, Key::K);
    designer.window.event(Event::Text(query.into()));
    designer.wait();
    designer.press(Modifiers::NONE, Key::Enter);
}

pub fn cell(designer: &Designer, name: &str) -> String {
    designer.find(Role::Cell, name).value().unwrap()
}

fn tool(name: &str) -> Designer {
    let mut designer = in_hard(BARN);
    designer.open_tab("Balance");
    designer.click(name);
    designer
}

#[test]
fn odds_and_fields_follow_each_of_two_variants() {
    let mut designer = Designer::with_text(include_str!("../cases/two-variants.ron"));
    for (variant, expected) in [
        ("Hard", ["3/4", "80", "6"]),
        ("Easy", ["1/4", "40", "1"]),
        ("No variant", ["1/4", "40", "6"]),
    ] {
        designer.pick("Variant", variant);
        let stats = ["Goblin hp", "Goblin attack"].map(|name| designer.field(name));
        assert_eq!([&designer.read("Lunge odds"), &stats[0], &stats[1]], expected);
    }
}

#[test]
fn descriptions_previews_and_the_test_state_follow() {
    let mut designer = in_hard(BARN);
    assert!(designer.sees("Hits for 5."));
    assert!(!designer.sees("Odds by HP"));
    designer.enter("Scratch weight", "if(hp < 8, 0, 3)");
    assert_eq!(designer.read("Odds by HP"), "1 to 7: Gnaw 1\n8 to 15: Scratch 1/4, Gnaw 3/4");
    designer.start_typing("Scratch damage", "fury * 3");
    assert_eq!(designer.read("Formula's value"), "= 15");
}

#[test]
fn tables_and_the_search_follow() {
    let mut designer = in_hard(BARN);
    designer.click("All actors");
    assert_eq!(cell(&designer, "Owl hp"), "70");
    go_to(&mut designer, "owl 70");
    assert_eq!(designer.field("Owl hp"), "70");
}

#[test]
fn a_curve_and_its_saved_plot_follow() {
    let mut designer = in_hard(BARN);
    designer.click("Life");
    assert!(!designer.sees("Last saved"));
    designer.enter("life at level 3", "35");
    let path = designer.data.path().join("life.csv");
    designer.will_choose(&path);
    designer.menu("Save the plot of life", "Numbers (CSV)…");
    let csv = std::fs::read_to_string(path).unwrap();
    assert_eq!(csv.lines().skip(1).collect::<Vec<_>>(), ["1,15,15", "2,40,40", "3,35,30"]);
}

#[test]
fn progression_and_its_battles_follow() {
    let mut designer = in_hard(&BARN.replace("life.2", "life.3"));
    designer.open_tab("Progression");
    assert_eq!(designer.read("Hits to kill by arena"), "3, 4, 8");
    designer.click("Heat map");
    assert_eq!(designer.read("Fox in the heat map"), "3, 4, 8");
    let cells = designer.find(Role::Figure, "Fox in the heat map").rect();
    designer.window.hover_at(cells.right_top() + vec2(-8.0, 8.0));
    designer.wait_to_see("Arithmetic");
    assert_eq!(designer.read("Arithmetic"), "The first hit deals 5, against Rat's 40 HP.");
    designer.click("Army");
    assert_eq!(designer.read("Win rate by arena"), "100, 100, 0");
    designer.click("Watch a win");
    assert_eq!(designer.read("Rat on stage"), "15 / 15 HP");
    assert!(designer.read("Battle").starts_with("Hard · "));
}

#[test]
fn fit_starts_from_the_variant_and_applies_to_it() {
    let mut designer = tool("Fit");
    designer.find(Role::CheckBox, "Life curve").click();
    designer.wait();
    designer.click("Find best fit");
    assert_eq!(designer.read("Differing cells"), "2 → 0");
    designer.activate("Apply");
    assert!(designer.sees("Applied"));
    assert_eq!([1, 2].map(|it| designer.value(&format!("curves.life.{it}"))), ["10", "20"]);
    designer.open_tab("Progression");
    assert_eq!(designer.read("Hits to kill by arena"), "2, 4, 6");
}

#[test]
fn a_point_of_a_sweep_is_applied_only_to_the_variant_that_was_swept() {
    let mut designer = tool("Sweep");
    designer.click("Add a value…");
    designer.enter("Find or name", "constants fury");
    designer.click("Run the sweep");
    designer.click("Fury at 8");
    designer.pick("Variant", "Easy");
    assert!(!designer.sees("Apply") && !designer.sees("At this point"));
    designer.pick("Variant", "Hard");
    designer.activate("Apply");
    assert_eq!(designer.value("variants.hard.set.constants.fury"), "8");
    assert_eq!(designer.value("constants.fury"), "2");
    // Three hits of 8 fell the fox, but its third bite comes first.
    assert_eq!(designer.read("Win rate"), "100%");
}

#[test]
fn tune_sensitivity_and_find_play_the_variant() {
    // In Hard the fox lives to bite 4 times, which is too few for 25 HP.
    let mut designer = in_hard(&BARN.replace(r#"life.1": 15"#, r#"life.1": 25"#));
    designer.pick("Battles to play", "200 battles");
    designer.activate("Find battles…");
    designer.enter("Formula to find", "lost and rat.hp == 5");
    assert_eq!(designer.read("Matches"), "200 of 200 battles");
    designer.open_tab("Balance");
    designer.click("Sensitivity");
    designer.click("Rank the numbers");
    assert!(designer.read("Numbers tried").ends_with("a win rate of 0%"));

    designer.click("Tune");
    designer.click("Add a value…");
    designer.enter("Find or name", "constants fury");
    designer.enter("From, for Fury", "4");
    designer.enter("Wanted win rate", "100");
    designer.click("Find values");
    designer.activate("Apply");
    assert_eq!(designer.value("variants.hard.set.constants.fury"), "4");
    assert_eq!(designer.value("constants.fury"), "2");
}

#[test]
fn an_answer_is_shown_only_under_its_own_variant() {
    let mut designer = tool("Exact");
    designer.click("Solve Barn");
    assert_eq!(designer.read("Exact mean rounds"), "3.0000");
    designer.pick("Variant", "Easy");
    assert!(!designer.sees("Exact mean rounds"));
    designer.click("Solve Barn");
    assert_eq!(designer.read("Exact mean rounds"), "1.0000");
}

#[test]
fn tools_about_every_variant_start_from_the_project_as_written() {
    let mut designer = tool("Targets");
    assert!(designer.read("Target Quick").starts_with("Met"));
    designer.click("Grid");
    assert!(designer.sees("· 2.00 rounds") && designer.sees("· 1.00 rounds"));
    designer.click("Compare");
    designer.pick("Old version", "Working copy");
    designer.pick("Old variant", "No variant");
    designer.click("Compare versions");
    assert!(designer.sees("From 7 to 70"));
}

#[test]
fn the_baseline_is_the_same_variant_as_it_was() {
    let mut designer = in_hard(BARN);
    designer.click("Pin baseline");
    assert!(designer.read("Change: Win rate").starts_with("No change"));
    designer.enter("Rat hp", "25");
    assert!(designer.read("Change: Win rate").starts_with("−100"));
    designer.pick("Variant", "No variant");
    assert!(designer.read("Change: Win rate").starts_with("No change"));
}

#[test]
fn a_broken_variant_shows_no_figures_and_leads_to_its_mending() {
    let mut designer = in_hard(&BARN.replace("actors.owl.hp", "actors.bat.hp"));
    for (tab, figure) in [("Edit", "Gnaw odds"), ("Progression", "Hits to kill by arena")] {
        designer.open_tab(tab);
        assert!(designer.sees("Hard can't be applied") && !designer.sees(figure));
    }
    assert!(designer.sees("Unknown actor bat") && !designer.sees("?."));
    designer.click("Go to the problem");
    designer.activate("More for Hard set actors.bat.hp");
    designer.click("Delete");
    designer.click("Rat");
    assert_eq!(designer.read("Gnaw odds"), "3/4");
}

#[test]
fn the_view_follows_a_renamed_variant_and_leaves_a_deleted_one() {
    let mut designer = in_hard(BARN);
    go_to(&mut designer, "variants.hard");
    designer.press(Modifiers::COMMAND, Key::R);
    designer.enter("New id", "cruel");
    assert_eq!(designer.read("Variant in view"), "Cruel");
    designer.menu("Actions", "Delete");
    assert!(!designer.sees("Variant in view"));
    designer.click("Rat");
    assert_eq!(designer.read("Gnaw odds"), "1/4");
}
