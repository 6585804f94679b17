//! Compare, the grid and sensitivity.

use egui::Role;

use crate::designer::Designer;

/// The fox wins with its third bite, just in time.
const DEN: &str = r#"(
    format: 1,
    actors: { "fox": (stats: { "hp": 9 }, brain: Use("bite")), "rat": (stats: { "hp": 9 }, brain: Use("bite")) },
    moves: { "bite": (damage: 3) },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
    variants: { "hard": (set: { "actors.rat.hp": 30 }) },
    targets: { "fair": (goal: WinRate("den", "50%", "100%"), variant: "hard") },
)"#;

fn at_tool(name: &str) -> Designer {
    let mut designer = Designer::with_text(DEN);
    designer.open_tab("Balance");
    designer.click(name);
    designer
}

#[test]
fn the_working_copy_is_compared_with_the_saved_one_a_variant_and_a_file() {
    let mut designer = at_tool("Compare");
    designer.click("Compare versions");
    assert_eq!(designer.read("Win rate change in Den"), "No change");

    designer.pick("Old variant", "Hard");
    designer.click("Compare versions");
    assert!(designer.read("Win rate change in Den").starts_with("+100.0 points"));
    assert!(designer.sees("From 30 to 9"));

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("old.ron");
    std::fs::write(&file, DEN.replace(r#""den""#, r#""nest""#)).unwrap();
    designer.will_choose(&file);
    designer.pick("Old version", "Another file…");
    designer.click("Compare versions");
    assert!(designer.sees("Only in old.ron, Hard, so not compared: Nest"));
}

#[test]
fn a_cell_of_the_grid_marks_its_target_and_leads_to_its_battles() {
    let mut designer = at_tool("Grid");
    assert_eq!(designer.read("Win rate of Den, No variant"), "100%");
    assert!(designer.read("Target Fair").starts_with("Missed"));
    designer.click("Den, Hard");
    assert!(designer.read("Win rate").starts_with("0%"));
}

#[test]
fn sensitivity_ranks_the_numbers_and_leads_to_each() {
    let mut designer = at_tool("Sensitivity");
    designer.click("Rank the numbers");
    let effect = "Effect of Actors › Rat › HP";
    assert!(designer.read(effect).starts_with("−100.0 points"));
    assert!(designer.sees("Effects (1)") && designer.sees("Changed no battle (2)"));
    designer.find(Role::Figure, effect).click();
    designer.wait();
    assert_eq!(designer.field("Rat hp"), "9");
}
