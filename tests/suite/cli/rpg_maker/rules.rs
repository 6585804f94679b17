//! The rules that the fights of `small` don't reach, with scripted dice and figures worked out by hand.

use std::collections::VecDeque;

use counterweight::battle::{Battle, Chance, Detail, Event, Observer, Options, Rules, State};
use counterweight::formula::Number;
use serde_json::{Value, json};

use super::with_game;
use crate::support::{rules, with};

/// Each weighted roll to come: the chance of the option to take, and its position. An even roll
/// takes its first option, so speeds, counts of turns and TP are the lowest, and a target the first.
struct Script(VecDeque<(&'static str, u64)>);

impl Chance for Script {
    fn choose(&mut self, options: Options<'_>) -> u64 {
        let Options::Weighted { weights, total } = options else { return 0 };
        if let Some(only) = weights.iter().position(|weight| *weight == total) {
            return only as u64;
        }
        let (chance, option) =
            self.0.pop_front().unwrap_or_else(|| panic!("an unscripted roll of {weights:?}"));
        assert_eq!(
            Number::ratio(weights[option as usize] as i64, total as i64).unwrap(),
            chance.parse().unwrap()
        );
        option
    }
}

struct Log<'a>(&'a Rules, Detail, Vec<String>);

impl Observer for Log<'_> {
    fn detail(&self) -> Detail {
        self.1
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        let (actor, what) = match event {
            Event::RoundBegan if state.round() > 1 => return self.2.push("|".into()),
            Event::Hit { actor, lost, .. } | Event::Drained { actor, lost, .. } => {
                (actor, format!("-{lost}"))
            }
            Event::Healed { actor, gained, .. } => (actor, format!("+{gained}")),
            Event::Revived { actor, hp, .. } => (actor, format!("^{hp}")),
            Event::Fell { actor, .. } => (actor, ":falls".into()),
            Event::Missed { actor, .. } => (actor, ":missed".into()),
            Event::StatusGiven { actor, status, .. } => {
                (actor, format!("+{}", self.0.status(*status).id))
            }
            Event::StatusEnded { actor, status, .. } => {
                (actor, format!("-{}", self.0.status(*status).id))
            }
            Event::StatChanged { actor, stat, to, .. } => {
                (actor, format!(".{}={to}", self.0.stat(*stat).id))
            }
            _ => return,
        };
        if !["interrupted", "picks", "reflector"].iter().any(|it| what.contains(it)) {
            self.2.push(format!("{}{what}", state.label(self.0, *actor)));
        }
    }
}

/// Plays as many turns as `expected` has, with `|` between them, on both executors.
#[track_caller]
pub(super) fn assert_plays(patch: Value, rolls: &[(&'static str, u64)], expected: &str) {
    let turns = expected.split('|').count().to_string();
    let rules = rules(&with(&with_game(patch).made(), &[("turns.limit", &turns)]), "den");
    for detail in [Detail::Events, Detail::Reasons] {
        let (mut script, mut log) =
            (Script(rolls.iter().copied().collect()), Log(&rules, detail, Vec::new()));
        Battle::new(&rules, &mut State::new(&rules), &mut script, &mut log).play().unwrap();
        assert_eq!(log.2.join(" "), expected, "{detail:?}");
        assert!(script.0.is_empty(), "rolls left over: {:?}", script.0);
    }
}

const YES: u64 = 0;
const NO: u64 = 1;

/// The rat has only this skill, and the rest of `patch` holds too.
fn rat_uses(skill: Value, mut patch: Value) -> Value {
    patch["Skills"]["2"] = skill;
    patch["Skills"]["2"]["name"] = json!("Trick");
    patch["Enemies"]["1"]["actions"] = json!([[2, 5]]);
    patch
}

/// The rat uses this skill in the first turn, and then attacks.
fn rat_opens_with(skill: Value, patch: Value) -> Value {
    let mut patch = rat_uses(skill, patch);
    patch["Enemies"]["1"]["actions"] = json!([[1, 5], [2, 9, 1, 0, 0]]);
    patch
}

fn ada_has(traits: Value) -> Value {
    json!({ "Actors": { "1": { "traits": traits } } })
}

fn hurts(kind: u32, formula: &str) -> Value {
    json!({ "type": kind, "formula": formula })
}

#[test]
fn gear_counts_only_if_it_is_granted_unsealed_and_in_its_slot() {
    let dressed = |traits: Value, equips: Value| {
        let mut game = ada_has(traits);
        game["Actors"]["1"]["equips"] = equips;
        game["Weapons"] = json!({ "1": { "name": "Axe", "params": [0, 0, 5, 0, 0, 0, 0, 0], "traits": [[52, 1]] } });
        game["Armors"] = json!({ "1": { "name": "Shield", "params": [0, 0, 0, 4, 0, 0, 0, 0] } });
        game
    };
    assert_plays(dressed(json!([[51, 1]]), json!([1, 1])), &[], "rat-12 ada-2");
    // The shield is granted by the axe, and goes with it.
    assert_plays(dressed(json!([[51, 2]]), json!([1, 1])), &[], "rat-7 ada-6");
    assert_plays(dressed(json!([[51, 1], [54, 2]]), json!([1, 1])), &[], "rat-12 ada-6");
    assert_plays(dressed(json!([[51, 1]]), json!([1, 0, 1])), &[], "rat-12 ada-6");
    assert_plays(dressed(json!([[51, 1], [55, 1]]), json!([1, 1])), &[], "rat-17 ada-6");
}

#[test]
fn parameters_are_rounded_once_and_capped_only_in_mv() {
    // 10 × 1.25 × 1.5 is 18.75, and 2 × 0.1 is raised to 1.
    assert_plays(ada_has(json!([[21, 2, 1.25], [21, 2, 1.5], [21, 3, 0.1]])), &[], "rat-16 ada-7");
    let mut game = ada_has(json!([[21, 2, 200], [21, 3, 0.1]]));
    game["Enemies"]["1"]["params"] = json!([5000, 0, 8, 3, 4, 1, 4, 10]);
    assert_plays(game.clone(), &[], "rat-996 ada-7");
    game["System"]["battleSystem"] = json!(0);
    assert_plays(game, &[], "rat-1997 ada-8");
}

#[test]
fn an_attack_has_its_speed_its_repeats_and_in_mz_its_own_skill() {
    assert_plays(ada_has(json!([[33, 0, -17], [34, 0, 1.5]])), &[], "ada-6 rat-7 rat-7");
    let mut game = ada_has(json!([[35, 3], [35, 2], [34, 0, 1]]));
    game["Skills"] =
        json!({ "2": { "damage": hurts(1, "20") }, "3": { "damage": hurts(1, "30") } });
    assert_plays(game.clone(), &[], "rat-7 rat-7 ada-6");
    game["System"]["battleSystem"] = json!(0);
    assert_plays(game, &[], "rat-30 rat-30 ada-6");
}

#[test]
fn each_extra_action_is_rolled_alone() {
    let rolls = [("0.5", YES), ("0.25", YES), ("0.5", NO), ("0.25", YES)];
    assert_plays(
        ada_has(json!([[61, 0, 0.5], [61, 0, 0.25]])),
        &rolls,
        "rat-7 rat-7 rat-7 ada-6 | rat-7 rat-7 ada-6",
    );
}

#[test]
fn a_hit_rolls_its_success_evasion_and_critical_by_its_kind() {
    let traits = || {
        let mut game =
            ada_has(json!([[22, 1, 0.1], [22, 3, 0.5], [22, 4, 0.3], [23, 6, 0.5], [23, 7, 1.5]]));
        game["Enemies"]["1"]["traits"] = json!([[22, 0, 0.5], [22, 2, 0.4]]);
        game
    };
    let trick = |kind| json!({ "hitType": kind, "successRate": 80, "damage": { "type": 1, "formula": "9", "critical": true } });
    assert_plays(
        rat_uses(trick(1), traits()),
        &[("0.4", YES), ("0.9", NO), ("0.2", YES)],
        "rat-7 ada-14",
    );
    assert_plays(
        rat_uses(trick(2), traits()),
        &[("0.8", YES), ("0.7", NO), ("0.8", NO)],
        "rat-7 ada-14",
    );
    assert_plays(rat_uses(trick(2), traits()), &[("0.8", YES), ("0.3", YES)], "rat-7 ada:missed");
    assert_plays(rat_uses(trick(0), traits()), &[("0.8", YES), ("0.8", NO)], "rat-7 ada-9");
}

#[test]
fn every_rate_at_once_fits_a_battle_s_numbers() {
    let mut game = ada_has(json!([
        [11, 2, 0.33],
        [11, 2, 0.77],
        [23, 7, 0.91],
        [23, 7, 0.93],
        [23, 6, 0.9],
        [23, 2, 0.9],
        [62, 1],
        [23, 1, 1.13]
    ]));
    game["Classes"]["1"]["params"] = json!([9999, 20, 10, 2, 5, 1, 20, 10].map(|it| vec![it; 100]));
    let trick = json!({ "hitType": 2, "damage": { "type": 1, "formula": "a.mat * 24999.99 / 1.01", "elementId": 2, "variance": 7 } });
    // 99,009.86 × 0.2541 × 0.8463 is 21,291.56. Less 1,490, over 2.26, it is 8,761.75.
    assert_plays(rat_uses(trick, game), &[], "rat-7 ada-8762");
}

#[test]
fn a_heal_is_scaled_by_recovery_and_its_half_goes_down() {
    let game = json!({ "Enemies": { "1": { "traits": [[23, 2, 1.5]] } } });
    assert_plays(
        rat_uses(json!({ "scope": 11, "damage": hurts(3, "3") }), game.clone()),
        &[],
        "rat-7 rat+4",
    );
    assert_plays(
        rat_uses(json!({ "scope": 11, "effects": [[11, 0, 0.02, 1]] }), game),
        &[],
        "rat-7 rat+4",
    );
    assert_plays(
        rat_uses(json!({ "effects": [[11, 0, -0.505, -50]] }), json!({})),
        &[],
        "rat-7 ada-100 ada:falls",
    );
}

#[test]
fn mp_is_taken_drained_given_and_paid() {
    let paid = |mut skill: Value| {
        skill["mpCost"] = json!(15);
        rat_uses(skill, json!({ "Enemies": { "1": { "traits": [[23, 4, 0.9]] } } }))
    };
    // It costs 13 of 20.
    assert_plays(paid(json!({ "damage": hurts(2, "8") })), &[], "rat-7 ada.mp=12 | rat-7");
    assert_plays(
        paid(json!({ "damage": hurts(6, "12") })),
        &[],
        "rat-7 ada.mp=8 rat.mp=19 | rat-7 ada.mp=0 rat.mp=14",
    );
    assert_plays(paid(json!({ "scope": 11, "damage": hurts(4, "99") })), &[], "rat-7 rat.mp=20");
    assert_plays(
        paid(json!({ "scope": 11, "effects": [[12, 0, 0.33, 1]] })),
        &[],
        "rat-7 rat.mp=14",
    );
}

#[test]
fn tp_comes_of_damage_skills_effects_and_regeneration() {
    let mut game =
        json!({ "Enemies": { "1": { "traits": [[23, 5, 1.5], [22, 9, 0.02], [22, 8, -0.11]] } } });
    game["Skills"]["3"] = json!({ "name": "Rush", "tpCost": 99 });
    let trick = json!({ "tpGain": 3, "effects": [[13, 0, 9]] });
    assert_plays(
        rat_uses(trick, game),
        &[],
        "rat-7 rat.tp=5 ada.tp=9 rat.tp=9 rat.mp=17 rat.tp=11",
    );
}

#[test]
fn slip_damage_kills_only_with_its_option() {
    let mut game = ada_has(json!([[22, 7, -0.965]]));
    assert_plays(game.clone(), &[], "rat-7 ada-6 ada-93");
    game["System"]["optSlipDeath"] = json!(true);
    assert_plays(game, &[], "rat-7 ada-6 ada-94 ada:falls");
}

#[test]
fn luck_and_rates_scale_a_state_and_a_debuff_but_not_a_certain_state() {
    let lucky = |traits: Value| {
        let mut game = ada_has(traits);
        game["Enemies"]["1"]["params"] = json!([100, 20, 8, 3, 4, 1, 4, 210]);
        game["States"]["2"] = json!({ "name": "Rot" });
        game
    };
    let rates = || lucky(json!([[13, 2, 0.5], [12, 2, 0.25]]));
    let rots = |kind| json!({ "hitType": kind, "effects": [[21, 2, 0.5]] });
    assert_plays(rat_uses(rots(2), rates()), &[("0.3", YES)], "rat-7 ada-0 ada+rot");
    assert_plays(rat_uses(rots(0), rates()), &[("0.5", YES)], "rat-7 ada+rot");
    assert_plays(rat_uses(rots(0), lucky(json!([[14, 2]]))), &[("0.5", YES)], "rat-7");
    let saps = json!({ "effects": [[32, 2, 1]] });
    assert_plays(
        rat_opens_with(saps, rates()),
        &[("0.3", YES)],
        "rat-7 ada+atk_buff | rat-5 ada-atk_buff ada-6 | rat-7 ada-6",
    );
}

#[test]
fn an_attack_state_is_rolled_once_for_each_trait() {
    let mut game = ada_has(json!([[32, 2, 0.1], [32, 2, 0.2]]));
    game["Skills"]["1"]["effects"] = json!([[21, 0, 1]]);
    game["States"]["2"] = json!({ "name": "Rot" });
    assert_plays(game, &[("0.7", NO), ("0.3", YES)], "rat-7 rat+rot ada-6");
}

#[test]
fn a_state_that_gives_immunity_sheds_the_other() {
    let states = json!({ "States": { "2": { "name": "Rot" }, "3": { "name": "Pure", "traits": [[14, 2]] } } });
    let trick = json!({ "effects": [[21, 2, 1], [21, 3, 1], [21, 2, 1], [22, 3, 1]] });
    assert_plays(rat_uses(trick, states), &[], "rat-7 ada+rot ada+pure ada-rot ada-pure");
}

#[test]
fn only_in_mz_can_a_hit_give_back_the_state_that_it_removed() {
    let states = json!({ "States": { "2": { "name": "Daze", "removeByDamage": true } } });
    let mut game = rat_uses(json!({ "damage": hurts(1, "1"), "effects": [[21, 2, 1]] }), states);
    assert_plays(game.clone(), &[], "rat-7 ada-1 ada+daze | rat-7 ada-1 ada-daze");
    game["System"]["battleSystem"] = json!(0);
    assert_plays(game, &[], "rat-7 ada-1 ada+daze | rat-7 ada-1 ada-daze ada+daze");
}

#[test]
fn a_state_ends_with_the_turn_or_after_the_holder_s_actions() {
    let lasting = |timing, speed| {
        let mut game = ada_has(json!([[61, 0, 1]]));
        game["States"]["2"] = json!({ "name": "Rot", "autoRemovalTiming": timing });
        rat_opens_with(json!({ "speed": speed, "effects": [[21, 2, 1]] }), game)
    };
    assert_plays(lasting(2, 0), &[], "rat-7 rat-7 ada+rot ada-rot");
    assert_plays(lasting(1, 0), &[], "rat-7 rat-7 ada+rot | rat-7 rat-7 ada-rot ada-6");
    assert_plays(lasting(1, 99), &[], "ada+rot rat-7 rat-7 | rat-7 rat-7 ada-rot ada-6");
}

#[test]
fn buffs_are_cleared_by_their_sign_and_parameters_grow() {
    let trick = |effects| rat_opens_with(json!({ "effects": effects }), json!({}));
    assert_plays(trick(json!([[31, 2, 5], [34, 2]])), &[], "rat-7 ada+atk_buff | rat-10 ada-6");
    assert_plays(
        trick(json!([[31, 2, 5], [33, 2]])),
        &[],
        "rat-7 ada+atk_buff ada-atk_buff | rat-7 ada-6",
    );
    assert_plays(
        trick(json!([[32, 2, 5], [33, 2], [34, 2]])),
        &[],
        "rat-7 ada+atk_buff ada-atk_buff",
    );
    assert_plays(trick(json!([[42, 2, 4]])), &[], "rat-7 ada.atk=14 | rat-11 ada-6");
}

#[test]
fn a_restriction_takes_the_chosen_action_and_the_highest_one_aims() {
    let restricted = |effects: Value| {
        let states = json!({ "States": { "2": { "name": "Rage", "restriction": 1 }, "3": { "name": "Charm", "restriction": 3 } } });
        rat_opens_with(json!({ "speed": 99, "effects": effects }), states)
    };
    assert_plays(restricted(json!([[21, 2, 1]])), &[], "ada+rage | rat-7 ada-6");
    assert_plays(
        restricted(json!([[21, 2, 1], [21, 3, 1]])),
        &[],
        "ada+rage ada+charm | ada-8 ada-6",
    );
    assert_plays(
        restricted(json!([[21, 3, 1], [22, 3, 1]])),
        &[],
        "ada+charm ada-charm | rat-7 ada-6",
    );
}

#[test]
fn a_sealed_skill_or_type_is_left_out_of_the_ratings() {
    for (seal, taken) in [(json!([42, 1]), 6), (json!([44, 2]), 6), (json!([44, 3]), 50)] {
        let mut game = rat_uses(json!({ "stypeId": 1, "damage": hurts(1, "50") }), json!({}));
        game["Enemies"]["1"] = json!({ "traits": [[22, 0, 1], seal], "actions": [[1, 1], [2, 9]] });
        assert_plays(game, &[], &format!("rat-7 ada-{taken}"));
    }
}

#[test]
fn an_action_s_condition_decides_whether_it_is_drawn() {
    let when = |condition: Value| {
        let mut game = rat_uses(json!({ "mpCost": 5, "damage": hurts(1, "1") }), json!({}));
        game["Enemies"]["1"]["actions"] =
            json!([[1, 5], [2, 9, condition[0], condition[1], condition[2]]]);
        game["Actors"]["2"]["initialLevel"] = json!(7);
        game
    };
    assert_plays(when(json!([3, 0.75, 1])), &[], "rat-7 ada-1 | rat-7 ada-1 | rat-7 ada-6");
    assert_plays(when(json!([6, 1, 0])), &[], "rat-7 ada-6");
    let mut game = when(json!([1, 0, 2]));
    assert_plays(game.clone(), &[], "rat-7 ada-6 | rat-7 ada-6 | rat-7 ada-1");
    game["System"]["battleSystem"] = json!(0);
    assert_plays(game, &[], "rat-7 ada-6 | rat-7 ada-1 | rat-7 ada-6");
    let mut game = when(json!([5, 7, 0]));
    assert_plays(game.clone(), &[], "rat-7 ada-6");
    game["System"]["partyMembers"] = json!([1, 2]);
    assert_plays(game, &[], "rat-7 rat-7 ada-1");
    let mut game = when(json!([4, 2, 0]));
    game["States"]["2"] = json!({ "name": "Sore" });
    game["Skills"]["1"]["effects"] = json!([[21, 2, 1]]);
    assert_plays(game, &[], "rat-7 rat+sore ada-6 ada+sore | rat-7 rat+sore ada-1");
}

#[test]
fn each_scope_reaches_whom_it_should() {
    // Ada fells the gnat before the rat acts. The hidden rat never appears.
    let scoped = |scope: u32, damage: Value| {
        let gnat = json!({ "name": "Gnat", "params": [5, 0, 1, 1, 1, 1, 1, 1], "actions": [] });
        let game = json!({
            "System": { "battleSystem": 0 }, "Enemies": { "2": gnat },
            "Troops": { "1": { "members": [[2, false], [1, true], [1, false]] } },
        });
        rat_uses(json!({ "scope": scope, "damage": damage }), game)
    };
    let revived = "gnat^1 gnat.hp=0 gnat+3";
    for (scope, damage, reached) in [
        (0, hurts(1, "3"), ""),
        (8, hurts(1, "3"), "rat-3"),
        (9, hurts(3, "3"), revived),
        (10, hurts(3, "3"), revived),
        (12, hurts(3, "3"), ""),
        (13, hurts(3, "3"), &format!("{revived} rat+0")),
        (14, hurts(1, "3"), "ada-3 rat-3"),
    ] {
        assert_plays(scoped(scope, damage), &[], format!("gnat-5 gnat:falls {reached}").trim_end());
    }
}

#[test]
fn with_no_one_to_lure_it_an_enemy_aims_at_the_first() {
    let game = json!({ "System": { "partyMembers": [2, 1] }, "Classes": { "1": { "traits": [[22, 0, 1], [23, 0, 0]] } } });
    assert_plays(game, &[], "rat-7 rat-7 bo-6");
}

#[test]
fn a_reflector_gains_what_is_drained_and_the_caster_s_fall_stops_no_hit() {
    let mut game = ada_has(json!([[22, 5, 1], [22, 7, -0.5]]));
    game["System"]["partyMembers"] = json!([1, 2]);
    game["Enemies"]["2"] = json!({ "name": "Gnat", "actions": [] });
    game["Troops"]["1"]["members"] = json!([[2, false], [1, false]]);
    let game =
        rat_uses(json!({ "scope": 2, "hitType": 2, "damage": hurts(5, "60 - b.def") }), game);
    let blows = "gnat-7 gnat-7";
    assert_plays(
        game,
        &[],
        &format!(
            "{blows} rat-57 ada+0 bo-58 ada+0 ada-50 | {blows} rat-43 rat:falls ada+43 bo-42 bo:falls ada+7 ada-50"
        ),
    );
}

#[test]
fn a_hero_can_pick_the_skills_of_its_level_its_types_and_its_weapon() {
    let skill = |name, kind, weapon| json!({ "name": name, "stypeId": kind, "requiredWtypeId1": weapon, "damage": hurts(1, "100") });
    let folder = with_game(json!({
        "Classes": { "1": { "traits": [[41, 1], [51, 1]], "learnings": [[5, 3], [1, 4], [1, 5]] } },
        "Actors": { "1": { "equips": [1] } },
        "Weapons": { "1": { "name": "Axe" } },
        "Skills": { "3": skill("Late", 1, 1), "4": skill("Foreign", 2, 0), "5": skill("Volley", 1, 2) },
    }));
    folder.made();
    // Her attack never hits.
    for (level, wins) in [(4, 0), (5, 3)] {
        let line = format!(
            "simulate made.ron --encounter den --battles 3 --player greedy --set constants.party_level={level}"
        );
        assert_eq!(folder.json(&line, 0)["wins"], wins);
    }
}
