use crate::story::{story, story_of};
use crate::support::{odds, rules, sample};

fn odds_of(enemy: &str, state: &str) -> String {
    odds(&sample("cookbook"), enemy, enemy, state)
}

fn story_with(enemy: &str, words: &[&str]) -> String {
    story(&sample("cookbook"), enemy, words)
}

/// The moves that `enemy` uses in each of 300 battles.
fn moves_used(enemy: &str) -> Vec<Vec<String>> {
    let (rules, prefix) = (rules(&sample("cookbook"), enemy), format!("{enemy} uses "));
    let used = |seed| {
        story_of(&rules, seed)
            .iter()
            .filter_map(|line| Some(line.strip_prefix(&prefix)?.to_owned()))
            .collect()
    };
    (0..300).map(used).collect()
}

#[test]
fn the_wolf_never_uses_a_move_three_times_running() {
    assert_eq!(odds_of("wolf", ""), "bite 3/4, smash 1/4");
    let battles = moves_used("wolf");
    let longest_run = |id: &str| {
        battles.iter().flat_map(|all| all.split(|used| used != id)).map(<[_]>::len).max()
    };
    assert_eq!((longest_run("bite"), longest_run("smash")), (Some(2), Some(2)));
}

#[test]
fn the_ogre_has_a_fixed_opening_and_then_weights_that_shift() {
    assert_eq!(odds_of("ogre", ""), "roar 1");
    assert!(
        moves_used("ogre")
            .iter()
            .all(|all| all[..2] == ["roar", "smash"] && !all[2..].contains(&"roar".into()))
    );
    let text = counterweight::samples::find("cookbook").unwrap().text;
    let no_opening = crate::support::parse(&text.replace(r#"[Use("roar"), Use("smash")]"#, "[]"));
    assert_eq!(odds(&no_opening, "ogre", "ogre", "ogre.hp=40"), "bite 4/5, smash 1/5");
    assert_eq!(odds(&no_opening, "ogre", "ogre", "ogre.hp=7"), "bite 7/50, smash 43/50");
}

#[test]
fn the_fencer_strikes_back_at_each_hit_that_leaves_him_standing() {
    let exchange = "hero hits fencer 5, fencer hits hero 4, ";
    assert_eq!(story_with("fencer", &["hits"]), exchange.repeat(5) + "hero hits fencer 5");
}

#[test]
fn the_piper_calls_help_only_while_alone() {
    assert_eq!(
        story_with("piper", &["summons", "falls"]),
        "piper summons rat, piper summons rat#2, rat falls, rat#2 falls, piper summons rat#3, piper summons rat#4, rat#3 falls, rat#4 falls, piper falls"
    );
}

#[test]
fn the_medic_gives_each_hurt_ally_a_chance_of_its_own() {
    assert_eq!(odds_of("medic", ""), "bite 1/4, bandage 3/4");
    assert_eq!(odds_of("medic", "rat#2.hp=5"), "bite 1/2, bandage 1/2");
    assert_eq!(odds_of("medic", "rat.hp=0 rat#2.hp=9"), "bite 1");
}

#[test]
fn the_smith_redraws_a_wasted_buff_twice_and_then_falls_back() {
    assert_eq!(odds_of("smith", ""), "bite 1/4, sharpen 3/4");
    // A draw is wasted with chance 3/8, and then with chance 3/4.
    assert_eq!(odds_of("smith", "rat.sharpened=9"), "bite 97/256, smash 27/512, sharpen 291/512");
    assert_eq!(odds_of("smith", "rat.sharpened=9 rat#2.sharpened=9"), "bite 37/64, smash 27/64");
}

#[test]
fn the_sappers_bomb_lands_two_rounds_later_even_after_he_falls() {
    assert_eq!(
        story_with("sapper", &["round", "sapper uses", "sapper hits", "sapper falls"]),
        "round 1, sapper uses throw_bomb, round 2, sapper falls, round 3, sapper hits hero 20, round 4"
    );
}

#[test]
fn the_lich_stays_at_10_hp_until_his_last_word() {
    assert_eq!(
        story_with("lich", &["hits lich", "lich uses", "falls"])
            .replace("#2", "")
            .replace("#3", ""),
        "hero hits lich 5, ".repeat(3)
            + "lich uses bite, hero hits lich 5, hero hits lich 2, hero hits lich 0, lich uses last_word, \
               hero hits lich 5, hero hits lich 5, lich falls"
    );
}

#[test]
fn the_thief_flees_once_he_has_stolen() {
    assert_eq!(
        (odds_of("thief", ""), odds_of("thief", "thief.loot=10")),
        ("steal 1".into(), "run_away 1".into())
    );
    assert_eq!(
        story_with("thief", &["=", "leaves", "Win"]),
        "hero.gold = 15, thief.loot = 10, thief leaves, Win"
    );
}

#[test]
fn the_drummer_hands_his_ally_an_action() {
    let told = story_with("drummer", &["round", "drummer uses", "rat uses"]);
    assert!(
        told.starts_with("round 1, drummer uses spur_on, rat uses bite, rat uses bite, round 2"),
        "{told}"
    );
    assert_eq!(odds_of("drummer", "rat.hp=0"), "bite 1");
}

#[test]
fn the_minotaur_shakes_off_only_his_first_stun() {
    assert_eq!(odds_of("minotaur", "minotaur.stunned=1"), "smash 1");
    assert_eq!(
        story_with("minotaur", &["minotaur uses", "skips"]),
        "minotaur uses smash".to_owned() + &", minotaur skips".repeat(6)
    );
}

#[test]
fn the_slime_picks_among_the_best_rated_actions() {
    assert_eq!(odds_of("slime", ""), "bite 1");
    assert_eq!(odds_of("slime", "round=2"), "bite 3/5, smash 2/5");
    assert_eq!(odds_of("slime", "round=2 slime.hp=20"), "bite 1/4, roar 3/4");
}
