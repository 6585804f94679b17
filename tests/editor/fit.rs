//! Fitting from the Balance tab.

use egui::{Key, Modifiers};

use crate::designer::{Designer, SMALL_PROJECT};

const PORT: &str = r#"(
    format: 1,
    curves: { "life": (shape: List([10, 10, 10])) },
    actors: {
        "fox": (stats: { "hp": 9, "damage": 5 }, brain: Use("bite"), measure: Hits("bite"), reference: { "blow": 5 }),
        "rat": (stats: { "hp": "life[level]", "damage": 1 }, brain: Use("bite"), reference: { "bulk": "10 + 10 * level" }),
    },
    moves: { "bite": (damage: "damage") },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
    progression: (enemies: { "rat": () }, arenas: 3, reference: (hp: "target.bulk", damage: "user.blow")),
)"#;

#[test]
fn ticked_values_are_fitted_and_apply_as_one_step() {
    let mut designer = Designer::with_text(PORT);
    designer.open_tab("Balance");
    let tick = |designer: &mut Designer, name| {
        designer.find(egui::Role::CheckBox, name).click();
        designer.wait();
    };
    designer.click("Fit");
    tick(&mut designer, "Life curve");
    designer.click("Choose among Life curve");
    tick(&mut designer, "Level 2");
    designer.click("Find best fit");
    assert_eq!(designer.read("Differing cells"), "3 → 1");
    assert_eq!(designer.read("Verdict"), "Proven best");
    // The middle of the plot is under the middle of its axis's title.
    let above = crate::painted::texts(&designer, "Level")[0].center() - egui::vec2(0.0, 80.0);
    designer.window.hover_at(above);
    designer.wait_to_see("Fitted: 10");
    let curve =
        |designer: &Designer| [1, 2, 3].map(|it| designer.value(&format!("curves.life.{it}")));
    designer.activate("Apply");
    assert_eq!(curve(&designer), ["16", "10", "36"]);
    designer.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(curve(&designer), ["10"; 3]);
}

#[test]
fn a_project_without_a_reference_is_told_what_to_do() {
    let mut designer = Designer::with_text(SMALL_PROJECT);
    designer.open_tab("Balance");
    designer.click("Fit");
    assert!(designer.sees("no reference to fit to"));
}
