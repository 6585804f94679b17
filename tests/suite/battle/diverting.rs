//! Hits that miss, are cancelled, go to another, heal or land on a stat, worked out by hand.

use super::script::{NO, YES, assert_plays, die};

#[test]
fn a_miss_runs_no_hook_of_a_hit_and_no_effect_of_the_move() {
    assert_plays(
        r#"turns: (limit: 2),
        hit: { "misses": "not chance(move.accuracy)", "damage": "base + d4" },
        miss: "misses",
        actors: {
            "fox": (stats: { "hp": 99 }, brain: Use("bite")),
            "rat": (stats: { "hp": 99 }, brain: Wait, hooks: [(on: AfterHit, then: [Lose(7)]), (on: Missed, then: [Lose(8)])]),
        },
        moves: { "bite": (values: { "accuracy": "90%" }, damage: 1, on_hit: [Lose(5)], then: [Lose(6)]) }"#,
        &[NO, YES, die(4, 2)],
        "1: rat is missed, 1: fox -8, 2: rat -3, 2: fox -7, 2: rat -5, 2: rat -6",
    );
}

fn guarded(hook: &str, bite: &str) -> String {
    format!(
        r#"turns: (limit: 1),
        hit: {{ "damage": "base - target.armor" }},
        statuses: {{ "rot": (hooks: [(on: RoundEnd, then: [Lose(2)])]), "itch": (hooks: [(on: RoundEnd, then: [Lose(1)])]) }},
        actors: {{
            "fox": (stats: {{ "hp": 99, "armor": 1 }}, brain: Use("bite")),
            "rat": (stats: {{ "hp": 99 }}, brain: Wait),
            "ox": (stats: {{ "hp": 99, "armor": 3 }}, brain: Wait, hooks: [(watch: Allies, {hook})]),
        }},
        moves: {{ "bite": (target: First(Foes), {bite}) }},
        encounters: {{ "den": (party: ["fox"], enemies: ["rat", "ox"]) }}"#
    )
}

const BITE: &str = r#"damage: 10, on_hit: [Give("rot")]"#;

#[test]
fn cover_takes_the_hit_against_its_own_armor_with_all_that_follows() {
    let cover = guarded("on: BeforeHit, then: [Redirect()]", BITE);
    assert_plays(&cover, &[], "1: ox gets it instead, 1: ox -7, 1: ox -2");
}

#[test]
fn a_reflected_hit_lands_on_the_hitter() {
    let mirror = guarded("on: BeforeHit, then: [Redirect(Current)]", BITE);
    assert_plays(&mirror, &[], "1: fox gets it instead, 1: fox -9, 1: fox -2");
}

#[test]
fn a_counter_cancels_the_hit_and_strikes_back() {
    let counter = guarded("on: BeforeHit, then: [Cancel, Damage(5)]", BITE);
    assert_plays(&counter, &[], "1: rat is spared, 1: fox -4");
}

#[test]
fn immunity_stops_one_status_and_lets_another_through() {
    let both = r#"then: [Give("rot"), Give("itch")]"#;
    let immune = guarded(r#"on: BeforeStatus("rot"), then: [Cancel]"#, both);
    assert_plays(&immune, &[], "1: rat is spared, 1: rat -1");
    let sponge = guarded("on: BeforeStatus, then: [Redirect()]", both);
    assert_plays(&sponge, &[], "1: ox gets it instead, 1: ox gets it instead, 1: ox -2, 1: ox -1");
}

#[test]
fn a_heal_goes_through_the_damage_rule() {
    assert_plays(
        r#"turns: (limit: 2),
        hit: { "damage": "base * d2" },
        actors: { "fox": (stats: { "hp": 1, "max_hp": 12 }, brain: Use("mend")), "rat": (stats: { "hp": 9 }, brain: Wait) },
        moves: { "mend": (target: User, damage: 4, heals: true) }"#,
        &[die(2, 2), die(2, 1)],
        "1: fox +8, 2: fox +3",
    );
}

#[test]
fn a_hit_on_mana_takes_and_drains_only_what_is_there() {
    assert_plays(
        r#"turns: (limit: 2),
        hit: { "damage": "base * 2" },
        actors: { "fox": (stats: { "hp": 99 }, brain: Use("sap")), "rat": (stats: { "hp": 99, "mana": 10 }, brain: Wait) },
        moves: { "sap": (then: [Damage(amount: 3, on_stat: "mana", drain: "50%"), Lose("10 * mana + target.mana")]) }"#,
        &[],
        "1: rat -34, 2: rat -50",
    );
}

#[test]
fn damage_that_reads_the_target_is_worked_out_for_the_one_who_covers() {
    let cover = guarded("on: BeforeHit, then: [Redirect()]", r#"damage: "20 - 2 * target.armor""#);
    assert_plays(&cover, &[], "1: ox gets it instead, 1: ox -11");
    let rolled = guarded("on: BeforeHit, then: [Redirect()]", r#"damage: "d8""#);
    assert_plays(&rolled, &[die(8, 8)], "1: ox gets it instead, 1: ox -5");
}
