//! Exact odds cost what the decision reads, and not all that is rolled before it.

use counterweight::analysis::{Progress, Situation};
use counterweight::formula::Number;
use counterweight::project::Project;

use crate::support::{case, parse};

/// The odds of each move of `a`, within far fewer paths than there are ways for the dice to fall.
fn odds(project: &Project) -> Vec<(String, Number)> {
    let situation = Situation::new(project, "e", "a").unwrap().with_max_paths(5_000);
    let odds = situation.odds(&Progress::default()).unwrap_or_else(|stopped| panic!("{stopped}"));
    odds.moves.into_iter().map(|(id, chance)| (id.to_string(), chance)).collect()
}

fn m(project: &Project) -> String {
    odds(project).iter().find(|(id, _)| id == "m").map_or("0".into(), |it| it.1.to_fraction())
}

/// `a` and five like it against six `x`. Each `x` has this `body`.
fn crowd(brain: &str, body: &str, more: &str) -> Project {
    parse(&format!(
        r#"(format: 1, {more}
        actors: {{ "a": (stats: {{ "hp": "3d6" }}, brain: First([{brain}, Use("n")])), "x": ({body}) }},
        moves: {{ "m": (damage: 1), "n": (damage: 1) }},
        encounters: {{ "e": (party: [(actor: "a", count: 6)], enemies: [(actor: "x", count: 6)]) }})"#
    ))
}

#[test]
fn rolls_that_the_decision_never_reads_cost_nothing() {
    let quarters =
        [("m", "1/4"), ("n", "3/4")].map(|(id, it)| (id.to_owned(), it.parse().unwrap()));
    assert_eq!(odds(&case("battles/odds-rolled")), quarters);
    let coin = r#"If("chance(50%)", Use("m"))"#;
    let initiative = r#"turns: (order: Speed("d20")),"#;
    assert_eq!(m(&crowd(coin, r#"stats: { "hp": "10d10" }"#, initiative)), "1/2");
    let moody =
        r#"stats: { "hp": 5, "mood": 0 }, hooks: [(on: RoundStart, then: [Set("mood", "d20")])]"#;
    assert_eq!(m(&crowd(coin, moody, "")), "1/2");
}

#[test]
fn rolls_that_it_reads_still_count() {
    let rolled = r#"stats: { "hp": "2d6" }"#;
    // 3d6 is at most 5 in 1 + 3 + 6 ways.
    assert_eq!(m(&crowd(r#"If("hp <= 5", Use("m"))"#, rolled, "")), "5/108");
    let coins = r#"stats: { "hp": "d2" }"#;
    assert_eq!(m(&crowd(r#"If("all(foes, it.hp == 2)", Use("m"))"#, coins, "")), "1/64");
    let weakest = r#"With(Lowest(Foes), If("target.hp == 2", Use("m")))"#;
    assert_eq!(m(&crowd(weakest, coins, "")), "1/64");
    // No formula reads the HP of those who enter fallen.
    assert_eq!(
        m(&crowd(r#"If("count(foes) == 6", Use("m"))"#, r#"stats: { "hp": "d3 - 1" }"#, "")),
        "64/729"
    );
    let angry = r#"stats: { "hp": 5, "mood": "d2" },
        hooks: [(on: RoundStart, when: "mood == 2", then: [Give("cowed", 1, First(Foes))])]"#;
    assert_eq!(
        m(&crowd(r#"If("not cowed", Use("m"))"#, angry, r#"statuses: { "cowed": () },"#)),
        "1/64"
    );
}

#[test]
fn drawing_again_costs_a_path_for_each_draw() {
    // Each of 21 draws fails 9 times in 10.
    let all_fail = Number::ratio(9, 10).unwrap().power(&21.into()).unwrap();
    let expected = Number::ONE.minus(&all_fail).unwrap();
    assert_eq!(odds(&case("battles/odds-redraw")), [("m".to_owned(), expected)]);
}

#[test]
fn a_table_that_is_reached_twice_is_drawn_from_twice() {
    let table = r#"tables: { "t": { "m": 1, "n": (needs: "0", otherwise: Redraw(2)) } },"#;
    let twice = r#"If("chance(50%)", Table("t")), Table("t")"#;
    // One table fails 1 time in 8, so all fail with a chance of (1/8 + 1/64) / 2.
    assert_eq!(m(&crowd(twice, r#"stats: { "hp": 1 }"#, table)), "119/128");
}
