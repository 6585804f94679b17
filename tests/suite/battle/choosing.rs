//! Ratings, phases, statuses that take over, and the states that odds can be asked in.

use counterweight::project::Project;

use super::den;
use super::script::assert_plays;
use crate::support::odds;

fn fox_with(brain: &str) -> Project {
    den(&format!(
        r#"statuses: {{ "rot": (stacks: 5) }},
        actors: {{ "fox": (stats: {{ "hp": 10, "mana": 1 }}, brain: {brain}), "rat": (stats: {{ "hp": 9 }}, brain: Use("nip")) }},
        moves: {{ "nip": (damage: 1), "bite": (damage: 2, cooldown: 2), "zap": (damage: 3, cost: {{ "mana": 1 }}) }},
        tables: {{ "moods": {{ "nip": 4, "bite": 5, "zap": 7 }} }}"#
    ))
}

#[test]
fn a_rating_is_weighed_against_the_top_one_that_is_available() {
    let project = fox_with(r#"Table("moods", "max(0, weight - top + 3)")"#);
    assert_eq!(odds(&project, "den", "fox", ""), "bite 1/4, zap 3/4");
    assert_eq!(odds(&project, "den", "fox", "fox.mana=0"), "nip 2/5, bite 3/5");
}

#[test]
fn one_rule_covers_each_entry_that_isnt_available() {
    let project = fox_with(r#"Table(id: "moods", unavailable: Instead(Use("nip")))"#);
    assert_eq!(odds(&project, "den", "fox", "fox.mana=0"), "nip 11/16, bite 5/16");
    assert_eq!(odds(&project, "den", "fox", "fox.mana=0 fox.cooldown.bite=1"), "nip 1");
}

#[test]
fn odds_can_be_asked_after_a_history_with_stacks_or_with_actions_left() {
    let cases = [
        ("streak(nip) == 2", "fox.history.nip=2"),
        ("last_move(rat.nip)", "rat.history.nip=1"),
        ("rot == 3", "fox.stacks.rot=3"),
        ("actions_left == 2", "fox.actions_left=2"),
        ("not available(bite)", "fox.cooldown.bite=1"),
    ];
    for (condition, state) in cases {
        let project = fox_with(&format!(r#"If("{condition}", Use("zap"), Use("nip"))"#));
        assert_eq!(odds(&project, "den", "fox", ""), "nip 1", "{condition}");
        assert_eq!(odds(&project, "den", "fox", state), "zap 1", "{condition}");
    }
}

#[test]
fn a_phase_lasts_after_its_condition_has_passed() {
    let fox = |phase: &str| {
        format!(
            r#"turns: (limit: 3),
            actors: {{
                "fox": (stats: {{ "hp": 9 }}, brain: If(when: "round == 2", then: Use("bite"), otherwise: Use("nip"), {phase})),
                "rat": (stats: {{ "hp": 9 }}, brain: Wait),
            }},
            moves: {{ "nip": (damage: 1), "bite": (damage: 2) }}"#
        )
    };
    assert_plays(&fox(""), &[], "1: rat -1, 2: rat -2, 3: rat -1");
    assert_plays(&fox(r#"phase: "Roused""#), &[], "1: rat -1, 2: rat -2, 3: rat -2");
}

#[test]
fn a_rule_is_tried_on_each_ally_until_it_chooses() {
    assert_plays(
        r#"turns: (limit: 1),
        actors: {
            "fox": (stats: { "hp": 9 }, brain: Each(All(Allies), If("target.hp < 5", Use("mend")))),
            "kit": (stats: { "hp": 2, "max_hp": 9 }, brain: Wait),
            "rat": (stats: { "hp": 9 }, brain: Wait),
        },
        moves: { "mend": (then: [Heal(3)]) },
        encounters: { "den": (party: ["fox", (actor: "kit", count: 2)], enemies: ["rat"]) }"#,
        &[],
        "1: kit +3",
    );
}

#[test]
fn a_status_chooses_for_its_holder_while_it_lasts() {
    assert_plays(
        r#"turns: (limit: 3),
        statuses: { "confused": (brain: With(User, Use("flail"))) },
        actors: { "fox": (stats: { "hp": 9 }, brain: Use("hex")), "rat": (stats: { "hp": 9 }, brain: Use("nip")) },
        moves: { "hex": (use_limit: 1, then: [Give("confused", 2)]), "flail": (damage: 3), "nip": (damage: 1) }"#,
        &[],
        "1: rat -3, 2: rat -3, 3: fox -1",
    );
}
