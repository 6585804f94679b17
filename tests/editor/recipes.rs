//! What the window makes from a name and a purpose works as it comes.

use counterweight::battle::{self, Rules};
use counterweight::project::Project;
use counterweight::replay::Replay;
use egui::{Key, Modifiers};

use crate::designer::Designer;

/// The fox does `deed` once and then bites for 10, as the rat does. Each has lost half its HP.
fn game(deed: &str) -> Designer {
    Designer::with_text(&format!(
        r#"(format: 1, turns: (limit: 3),
        actors: {{
            "fox": (stats: {{ "hp": 50, "max_hp": 100 }}, target: First(Foes), brain: Sequence([{deed}, Use("bite"), Use("bite")])),
            "rat": (like: "fox", brain: Use("bite")),
        }},
        moves: {{ "bite": (damage: 10) }},
        encounters: {{ "den": (party: ["fox"], enemies: ["rat"]) }})"#
    ))
}

fn project(designer: &Designer) -> &Project {
    designer.window.state().project().unwrap()
}

fn create(designer: &mut Designer, noun: &str, purpose: &str) {
    designer.click(&format!("New {noun}"));
    designer.click(purpose);
    designer.start_typing(&format!("Name of the new {noun}"), "Trick");
    designer.press(Modifiers::NONE, Key::Enter);
}

/// The fox's and the rat's HP after three rounds.
fn hp_left(designer: &Designer) -> [i64; 2] {
    assert_eq!(battle::check(project(designer)), []);
    let rules = Rules::compile(project(designer), "den").unwrap();
    let mut state = battle::State::new(&rules);
    battle::Battle::new(&rules, &mut state, &mut battle::Seeded::new(0), &mut ()).play().unwrap();
    ["fox", "rat"].map(|label| state.hp(state.find(&rules, label).unwrap()))
}

#[test]
fn each_kind_of_new_move_does_what_it_says() {
    for (purpose, expected) in
        [("Attack", [20, 20]), ("Heal", [45, 30]), ("Buff", [20, 20]), ("Debuff", [35, 30])]
    {
        let mut designer = game(r#"Use("trick")"#);
        create(&mut designer, "move", purpose);
        assert_eq!(hp_left(&designer), expected, "{purpose}");
    }
    let mut designer = game(r#"Use("trick")"#);
    create(&mut designer, "move", "Summon");
    // The minion strikes for 3 in rounds 2 and 3.
    assert_eq!(hp_left(&designer)[1], 24);
}

#[test]
fn each_kind_of_new_status_does_what_it_says() {
    let give = |to: &str| format!(r#"Do([Give("trick", 2, {to})], Wait)"#);
    for (purpose, to, expected) in [
        ("Damage over time", "First(Foes)", [20, 10]),
        ("Regeneration", "User", [40, 30]),
        ("Stun", "First(Foes)", [40, 30]),
        ("Shield", "User", [40, 30]),
        ("Stat change", "User", [20, 20]),
    ] {
        let mut designer = game(&give(to));
        create(&mut designer, "status", purpose);
        assert_eq!(hp_left(&designer), expected, "{purpose}");
    }
}

#[test]
fn a_weakness_is_a_cell_of_a_chart() {
    let mut designer = game("Wait");
    designer.click("Elements and kinds");
    designer.click("Add elements");
    designer.enter("Rat rate fire", "2");
    assert_eq!(hp_left(&designer), [20, 30]);
    designer.pick("Bite element", "Fire");
    assert_eq!(hp_left(&designer), [20, 10]);

    designer.click("A chart of element against element");
    designer.pick("Fox element", "Ice");
    designer.enter("Fire matchup ice", "0.5");
    // The rat is like the fox, so its weakness and the chart cancel out.
    assert_eq!(hp_left(&designer), [35, 30]);
}

#[test]
fn accuracy_is_added_from_a_moves_page() {
    let mut designer = game("Wait");
    designer.click("Bite");
    designer.click("Add accuracy");
    assert_eq!(hp_left(&designer), [20, 30]);
    designer.enter("Bite accuracy", "0%");
    assert_eq!(hp_left(&designer), [50, 50]);
}

#[test]
fn a_status_stacks_once_that_field_is_added() {
    let mut designer = game("Wait");
    create(&mut designer, "status", "Plain status");
    designer.activate("More fields of Trick");
    designer.activate("Stacks");
    assert!(project(&designer).model().statuses["trick"].stacks.is_some());
}

#[test]
fn a_phase_with_its_own_table_is_on_the_timeline() {
    let mut designer = Designer::with_text(
        r#"(format: 1,
        actors: { "rat": (stats: { "hp": 40 }), "fox": (stats: { "hp": 99 }, brain: Use("bite")) },
        moves: { "bite": (damage: 10) },
        tables: { "rat": { "bite": 1 } },
        encounters: { "den": (party: ["fox"], enemies: ["rat"]) })"#,
    );
    designer.click("Rat");
    designer.click("A phase with its own table");
    let replay = Replay::record(project(&designer), "den", None, 0).unwrap();
    let frames = replay.frames().iter().filter(|frame| frame.text.contains("Phase 2"));
    assert_eq!(Vec::from_iter(frames.map(|frame| frame.round)), [3]);
}

#[test]
fn the_manual_opens_at_the_page_for_the_view() {
    let mut designer = game("Wait");
    designer.click("Bite");
    assert!(!designer.sees("How many hits each target takes"));
    designer.press(Modifiers::NONE, Key::F1);
    assert!(designer.sees("How many hits each target takes"));
}

#[test]
fn an_effect_in_a_hook_says_whom_it_acts_on_where_that_is_not_the_holder() {
    for (moment, effect, count) in [
        ("AfterHit", r#"If("hp < 5", [Heal(1)])"#, 1),
        ("AfterHit", "Heal(1, User)", 0),
        ("RoundEnd", "Heal(1)", 0),
    ] {
        let mut designer = Designer::with_text(&format!(
            r#"(format: 1, actors: {{
                "fox": (stats: {{ "hp": 9 }}, brain: Wait, hooks: [(on: {moment}, then: [{effect}])]),
            }})"#
        ));
        designer.click("Fox");
        assert_eq!(crate::painted::texts(&designer, "to the attacker").len(), count, "{effect}");
    }
}
