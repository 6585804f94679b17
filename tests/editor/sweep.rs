//! The Sweep tool.

use crate::designer::Designer;

/// The fox wins with a chance of `aim`, if the rat has 1 HP.
const COIN: &str = r#"(
    format: 1,
    constants: { "aim": "50%" },
    actors: { "fox": (stats: { "hp": 1 }, brain: Use("lunge")), "rat": (stats: { "hp": 1 }, brain: Use("bite")) },
    moves: { "lunge": (damage: "chance(aim)"), "bite": (damage: 1) },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
    targets: { "easy": (goal: WinRate("den", "90%", "100%")) },
)"#;

pub fn varying_aim(tool: &str) -> Designer {
    let mut designer = Designer::with_text(COIN);
    designer.open_tab("Balance");
    designer.click(tool);
    designer.click("Add a value…");
    designer.enter("Find or name", "constants aim");
    designer
}

#[test]
fn a_point_of_a_line_or_a_map_is_read_used_and_watched() {
    let mut designer = varying_aim("Sweep");
    assert_eq!(
        ["From", "To", "Step"].map(|it| designer.field(&format!("{it}, for Aim"))),
        ["25%", "75%", "5%"]
    );
    designer.enter("To, for Aim", "10%");
    assert!(designer.sees("the range is empty"));
    designer.enter("To, for Aim", "100%");
    designer.enter("Step, for Aim", "25%");
    designer.click("Run the sweep");
    assert!(designer.sees("Target, 90.0% to 100%"));
    designer.click("Aim at 100%");
    assert!(designer.read("At this point").starts_with("100%"));
    designer.activate("Apply");
    assert_eq!(designer.value("constants.aim"), "1");

    designer.click("Add a value…");
    designer.enter("Find or name", "actors.rat.hp");
    designer.click("Run the sweep");
    designer.click("Aim at 100%, Rat › HP at 2");
    assert!(designer.read("At this point").starts_with("0%"));
    assert!(!designer.sees("Watch a win"));
    designer.activate("Watch a loss");
    assert!(!designer.sees("Run the sweep"));
}
