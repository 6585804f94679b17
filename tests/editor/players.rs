//! Players, why we lose, ranking and runs, in the window.

use crate::designer::Designer;

/// The script only pokes. A bite wins at once, and a poke lets the rat's blow land half the time.
const DEN: &str = r#"(format: 2, turns: (limit: 2),
    actors: {
        "fox": (stats: { "hp": 1 }, brain: First([Use("poke"), Use("bite")])),
        "rat": (stats: { "hp": 2 }),
    },
    moves: { "poke": (damage: 1), "bite": (damage: 2), "maul": (damage: 1), "yawn": (target: User) },
    tables: { "rat": { "maul": 1, "yawn": 1 } },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]), "warren": (party: ["fox"], stages: ["den", "den"]) })"#;

fn share(designer: &Designer, figure: &str) -> f64 {
    designer.read(figure).trim_end_matches('%').parse().unwrap()
}

#[test]
fn the_ladder_has_every_player_and_a_picked_one_plays_the_results_and_the_replay() {
    let mut designer = Designer::with_text(DEN);
    designer.click("Players");
    for (player, expected) in
        [("Script", 50.0), ("Random", 75.0), ("Greedy", 100.0), ("Skilled", 100.0), ("Best", 100.0)]
    {
        assert!((share(&designer, &format!("{player} wins")) - expected).abs() < 8.0, "{player}");
    }
    designer.click("Play as skilled");
    assert_eq!(designer.read("Win rate"), "100%");
    designer.click("A typical win");
    assert!(designer.read("Battle").starts_with("Skilled player"));
    assert!(!designer.sees("unsaved"));
}

#[test]
fn a_reason_for_losing_leads_to_a_replay() {
    let mut designer = Designer::with_text(DEN);
    designer.click("Why we lose");
    designer.click("In 100% of losses, Rat spent all of its moves on Maul; in 0% of wins.");
    assert!(designer.read("Battle").ends_with("Loss in 1 round"));
}

#[test]
fn a_run_shows_its_stages_and_rank_the_moves() {
    let mut designer = Designer::with_text(DEN);
    designer.pick("Encounter", "Warren");
    assert!(designer.read("Stage 2").ends_with("Arrives with 1.0 standing · 1 HP"));
    designer.open_tab("Balance");
    designer.click("Rank");
    designer.click("Rank them");
    assert_eq!(designer.read("Win rate of Poke"), "100%");
    assert_eq!(designer.read("Win rate of Bite"), designer.read("Win rate"));
}
