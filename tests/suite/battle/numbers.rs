//! Arithmetic that floats or short cuts get wrong.

use counterweight::analysis::{self, Count, Progress, Run, TableRequest, hits_to_kill, percent};
use counterweight::battle::{self, Outcome};
use counterweight::project::{Project, Severity};

use super::{den, den_text};
use crate::support::{odds, rules, simulate, with};

/// The hits that fell the rat: in the table, and in a battle.
fn hits(damage: &str, hp: u32, more: &str) -> (Count, f64) {
    let project = den(&format!(
        r#"{more}
        actors: {{
            "fox": (stats: {{ "hp": 1, "power": 100 }}, brain: Use("bite"), measure: Hits("bite")),
            "rat": (stats: {{ "hp": {hp} }}),
        }},
        moves: {{ "bite": (damage: "{damage}") }},
        progression: (enemies: {{ "rat": () }}, arenas: 1)"#
    ));
    let table = hits_to_kill(&project, &TableRequest::default()).unwrap();
    (table.rows[0].cells[0].count.clone(), simulate(&project, "den", 1).mean_length())
}

#[test]
fn the_table_and_a_battle_count_the_same_exact_hits() {
    let halved = r#"hit: { "dealt": "if(target.hp <= 50, base / 2, base)" },"#;
    for (damage, hp, more, expected) in [
        ("100 * 1.15", 230, "", 2),
        ("power * 1.15", 230, "", 2),
        ("power", 230, r#"hit: { "dealt": "base * 1.15" },"#, 2),
        ("10", 100, halved, 15),
        // A fraction lasts until it reaches HP.
        ("7.5", 30, r#"hit: { "dealt": "base * 2" },"#, 2),
        ("7.5", 15, "", 3),
        ("7.5", 15, "rounding: Nearest,", 2),
    ] {
        assert_eq!(
            hits(damage, hp, more),
            (Count::Hits(expected), expected as f64),
            "{damage} on {hp} with {more}"
        );
    }
}

#[test]
fn a_cell_says_when_it_varies_or_never_ends() {
    let varies = hits("between(1, 2)", 4, "").0;
    assert_eq!(varies.spread().unwrap().in_words(), "2 hits 25.0%, 3 hits 62.5%, 4 hits 12.5%");
    assert_eq!(hits("0", 4, ""), (Count::Never, 100.0));
}

#[test]
fn a_rate_near_an_end_is_never_shown_as_that_end() {
    let rates = [0.99976, 0.00004, 0.999_999_9, 0.5625, 0.0, 1.0];
    assert_eq!(rates.map(percent), ["99.98%", "0.004%", "99.99999%", "56.3%", "0%", "100%"]);
    let none = analysis::wilson(0, 10_000);
    assert_eq!((none.low, format!("{:.6}", none.high).as_str()), (0.0, "0.000384"));
    // The worked example of Newcombe's 1998 comparison of intervals.
    let some = analysis::wilson(81, 263);
    assert_eq!(format!("{:.4} {:.4}", some.low, some.high), "0.2553 0.3662");
}

const WEIGHTED: &str = r#"
    actors: {
        "fox": (stats: { "hp": 9 }, brain: First([Table("fox"), Use("snarl")])),
        "rat": (stats: { "hp": 9 }, brain: Table("fox")),
    },
    moves: { "bite": (damage: 1), "claw": (damage: 2), "snarl": () },
    tables: { "fox": { "bite": 0.5, "claw": "1/3" } }"#;

#[test]
fn a_weight_of_0_is_never_drawn() {
    assert_eq!(odds(&den(WEIGHTED), "den", "fox", ""), "bite 3/5, claw 2/5");
    let project = with(&den(WEIGHTED), &[("tables.fox.bite", "0")]);
    assert_eq!(odds(&project, "den", "fox", ""), "claw 1");
    assert!(simulate(&project, "den", 500).move_uses().all(|uses| &*uses.used.id == "claw"));
}

#[test]
fn all_weights_0_give_the_fallback_or_a_lost_action_with_a_warning() {
    let project = with(&den(WEIGHTED), &[("tables.fox.*", "0")]);
    assert_eq!(odds(&project, "den", "fox", ""), "snarl 1");
    assert_eq!(odds(&project, "den", "rat", ""), "(none) 1");
    let problems = battle::check(&project);
    assert_eq!(
        (problems[0].severity, problems[0].place.to_string().as_str()),
        (Severity::Warning, "tables.fox")
    );
    let summary = simulate(&project, "den", 3);
    assert_eq!(
        summary.stuck().map(|(who, count)| (&*who.id, count)).collect::<Vec<_>>(),
        [("rat", 300)]
    );
    assert_eq!(summary.count(Outcome::Draw), 3);
}

#[test]
fn a_negative_weight_is_an_error_that_names_the_entry() {
    let project = Project::parse(&den_text(&WEIGHTED.replace("0.5", "-1"))).unwrap();
    assert_eq!(
        battle::check(&project)[0].to_string(),
        "tables.fox.bite: a weight can't be negative, and this one is -1"
    );
    let project = with(&den(WEIGHTED), &[("tables.fox.bite", "2 - round")]);
    let stopped =
        analysis::simulate(&rules(&project, "den"), &Run::new(5, 999), &Progress::default())
            .unwrap_err();
    assert_eq!(
        stopped.to_string(),
        "tables.fox.bite: a weight can't be negative, and this one is -1 (actor `fox`, seed 5)"
    );
}
