//! The audit's page.

use egui_kittest::kittest::Queryable;

use crate::designer::Designer;

const STANDOFF: &str = r#"(
    format: 1,
    turns: (limit: 5),
    actors: { "fox": (stats: { "hp": 1 }, brain: Use("bite")), "rat": (like: "fox") },
    moves: { "bite": (damage: 0), "spit": (damage: 1) },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
)"#;

fn auditing(text: &str) -> Designer {
    let mut designer = Designer::with_text(text);
    designer.open_tab("Balance");
    designer.click("Audit");
    designer
}

#[test]
fn findings_lead_to_their_place_and_to_a_battle() {
    let mut designer = auditing(STANDOFF);
    assert_eq!(designer.read("Findings"), "2 findings in 1,000 battles");
    assert!(designer.sees("Proven by seed 0") && designer.sees("Proven from the data"));
    designer.window.get_by_label("Moves › Spit").click();
    designer.wait();
    assert_eq!(designer.field("Spit damage"), "1");

    designer.open_tab("Balance");
    designer.click("Watch");
    assert!(!designer.sees("Proven by seed 0"));
    assert_eq!(designer.read("Battle"), "Seed 0 · Draw in 5 rounds");
}

#[test]
fn a_clean_project_says_so() {
    let designer = auditing(&STANDOFF.replace(r#"(damage: 0), "spit": "#, ""));
    assert_eq!(designer.read("Findings"), "Nothing found");
}
