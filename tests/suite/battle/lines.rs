//! Places in a line, the bench, and blows that land together, worked out by hand.

use counterweight::battle::Outcome;

use super::den;
use super::script::assert_plays;
use crate::support::simulate;

/// The fox does `deed` once, to four who wait.
fn against_four(deed: &str, side: &str) -> String {
    format!(
        r#"turns: (limit: 2),
        actors: {{
            "fox": (stats: {{ "hp": 9 }}, brain: Use("deed")),
            "a": (stats: {{ "hp": 9 }}, brain: Wait), "b": (like: "a"), "c": (like: "a"), "d": (like: "a"),
        }},
        moves: {{ "deed": (target: User, use_limit: 1, then: [{deed}]) }},
        encounters: {{ "den": (party: ["fox"], enemies: (members: ["a", "b", "c", "d"], {side})) }}"#
    )
}

const PLACES: &str = r#"Lose("target.position", All(Foes))"#;

#[test]
fn a_push_and_a_pull_move_the_others_up_and_stop_at_the_ends() {
    let pushed = against_four(&format!(r#"Shift(2, Actor("a")), {PLACES}"#), "");
    assert_plays(&pushed, &[], "1: a to 3, 1: a -3, 1: b -1, 1: c -2, 1: d -4");
    let pulled = against_four(&format!(r#"Shift(-9, Actor("c")), {PLACES}"#), "");
    assert_plays(&pulled, &[], "1: c to 1, 1: a -2, 1: b -3, 1: c -1, 1: d -4");
}

#[test]
fn the_line_closes_up_over_the_fallen() {
    let felled = against_four(&format!(r#"Lose(9, Actor("b")), {PLACES}"#), "");
    assert_plays(&felled, &[], "1: b -9, 1: b falls, 1: a -1, 1: c -2, 1: d -3");
}

#[test]
fn neighbours_come_nearest_first() {
    let around_c = |group| against_four(&format!(r#"As(Actor("c"), [Lose(1, All({group}))])"#), "");
    assert_plays(&around_c("Ahead"), &[], "1: b -1, 1: a -1");
    assert_plays(&around_c("Behind"), &[], "1: d -1");
    assert_plays(&around_c("Adjacent"), &[], "1: b -1, 1: d -1");
}

#[test]
fn the_bench_is_out_of_reach_and_fills_an_empty_place_between_rounds() {
    let felled = against_four("Lose(9, All(Foes))", "active: 1");
    assert_plays(&felled, &[], "1: a -9, 1: a falls, 2: b steps in");
}

#[test]
fn a_switch_brings_one_off_the_bench() {
    let switch = r#"As(Actor("a"), [Swap(Actor("d"))]), Lose("target.position", All(Foes))"#;
    assert_plays(&against_four(switch, "active: 2"), &[], "1: d steps in, 1: b -2, 1: d -1");
}

#[test]
fn blows_that_land_together_can_fell_both() {
    let clash = |blows: &str| {
        format!(
            r#"actors: {{ "fox": (stats: {{ "hp": 2 }}, brain: Use("clash")), "rat": (like: "fox") }},
            moves: {{ "clash": (then: [{blows}]) }}"#
        )
    };
    let blows = "Damage(2), As(Current, [Damage(2)])";
    assert_plays(&clash(blows), &[], "1: rat -2, 1: rat falls");
    let together = clash(&format!("Together([{blows}])"));
    assert_plays(&together, &[], "1: rat -2, 1: fox -2, 1: rat falls, 1: fox falls");
    assert_eq!(simulate(&den(&together), "den", 1).count(Outcome::Draw), 1);
}

#[test]
fn a_summons_has_the_stats_and_effects_that_it_is_given() {
    let summon =
        r#"Summon(actor: "a", stats: { "hp": 30 }, on_entry: [Lose("target.hp / 2"), Shift(-1)])"#;
    assert_plays(&against_four(summon, ""), &[], "1: a#2 -15, 1: a#2 to 1");
}

#[test]
fn only_a_hook_that_says_so_runs_while_its_holder_lies_fallen() {
    assert_plays(
        r#"turns: (limit: 2),
        actors: {
            "fox": (stats: { "hp": 9 }, brain: Use("bite")),
            "ox": (stats: { "hp": 9 }, brain: Wait),
            "rat": (stats: { "hp": 1 }, brain: Wait, hooks: [
                (on: RoundEnd, then: [Lose(1, Actor("fox"))]),
                (on: RoundEnd, while_fallen: true, then: [Lose(2, Actor("fox"))]),
            ]),
        },
        moves: { "bite": (target: First(Foes), damage: 1, use_limit: 1) },
        encounters: { "den": (party: ["fox"], enemies: ["rat", "ox"]) }"#,
        &[],
        "1: rat -1, 1: rat falls, 1: fox -2, 2: fox -2",
    );
}
