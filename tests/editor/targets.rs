//! The dashboard of balance targets, and solving exactly.

use crate::designer::Designer;

const COIN: &str = r#"(
    format: 1,
    actors: { "fox": (stats: { "hp": 1 }, brain: Use("lunge")), "rat": (stats: { "hp": 1 }, brain: Use("bite")) },
    moves: { "lunge": (damage: "chance(50%)"), "bite": (damage: 1) },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
    targets: {
        "fair": (goal: WinRate("den", "30%", "70%")),
        "easy": (goal: WinRate("den", "90%", "100%")),
        "on_the_edge": (goal: WinRate("den", "50%", "100%")),
    },
)"#;

#[test]
fn targets_are_met_missed_or_too_close_and_follow_an_edit() {
    let mut designer = Designer::with_text(COIN);
    designer.open_tab("Balance");
    assert_eq!(["Met", "Missed", "Too close to tell"].map(|it| designer.read(it)), ["1"; 3]);
    assert!(designer.read("Target Easy").starts_with("Missed: win rate"));
    assert!(designer.read("Target On the edge").starts_with("Too close to tell"));

    designer.menu("File", "Export…");
    designer.click("Export");
    assert_eq!(designer.window.state().project().unwrap().model().exports.len(), 1);
    assert!(!designer.sees("Changed since this answer"));

    designer.open_tab("Edit");
    designer.click("Bite");
    designer.enter("Bite damage", "0");
    designer.open_tab("Balance");
    assert!(designer.sees("Changed since this answer"));
    designer.click("Check");
    assert_eq!(["Met", "Missed"].map(|it| designer.read(it)), ["2", "1"]);
}

#[test]
fn a_small_battle_is_solved_exactly() {
    let mut designer = Designer::with_text(&COIN.replace("chance(50%)", "chance(1/3)"));
    designer.open_tab("Balance");
    designer.click("Exact");
    designer.click("Solve Den");
    let figures = ["Exact wins", "Exact draws", "Exact mean rounds"].map(|it| designer.read(it));
    assert_eq!(figures, ["33.3333%", "0%", "1.0000"]);
    let above = crate::painted::texts(&designer, "Rounds")[0].center() - egui::vec2(0.0, 80.0);
    designer.window.hover_at(above);
    designer.wait_to_see("66.6667% lost");
}
