//! `check` says "met" only of what it has measured.

use counterweight::analysis::{Progress, Run, check_targets};
use serde_json::{Value, json};

use super::Folder;
use crate::support::{case, case_text};

fn folder_with(name: &str, changes: &[(&str, &str)]) -> Folder {
    let (folder, text) = (Folder::new(), case_text(&format!("targets/{name}")));
    let changed = changes.iter().fold(text, |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replace(old, new)
    });
    folder.write("game.ron", &changed);
    folder
}

/// Whether each target is met, and what was found.
fn findings(answer: &Value) -> Vec<(bool, &str)> {
    let targets = answer["targets"].as_array().unwrap().iter();
    targets.map(|it| (it["met"] == true, it["finding"].as_str().unwrap())).collect()
}

#[test]
fn a_target_has_its_own_variant_alone_and_then_the_set_values() {
    let folder = folder_with("check-set", &[]);
    let rate = |more: &str, status| {
        folder.json(&format!("check game.ron --battles 200 {more}"), status)["targets"][0]["value"]
            .clone()
    };
    assert_eq!(rate("", 0), 1.0);
    assert_eq!(rate("--set actors.goblin.hp=5000", 1), 0.0);
    assert_eq!(rate("--set actors.*.hp=5000 --set actors.hero.hp=1", 1), 0.0);
    // With both variants, the goblin would fell the hero in 2 of its 5 turns.
    assert_eq!(rate("--variant brutal", 0), 1.0);

    let plain = folder_with("check-set", &[(r#", variant: "hard")"#, ")")]);
    plain.json("check game.ron --battles 200 --variant brutal", 0);
    plain.json("check game.ron --battles 200 --variant brutal --set actors.goblin.hp=11", 1);
}

#[test]
fn a_variant_undoes_no_set_value_in_tune_or_audit() {
    let folder = folder_with("check-set", &[]);
    // 8 blows have to fell 80 HP, where 4 damage would do for the variant's 30.
    let tune = "tune game.ron --targets --vary actors.hero.attack=4..10 --battles 100";
    let tuned = folder.json(&format!("{tune} --set actors.goblin.hp=80"), 0);
    assert_eq!(tuned["values"], json!({ "actors.hero.attack": 10 }));

    let faulty = folder_with(
        "check-set",
        &[(r#"damage: "attack""#, r#"damage: "attack + 0 / (target.max_hp - 30)""#)],
    );
    faulty.text("audit game.ron --battles 5", 2);
    faulty.text("audit game.ron --battles 5 --set actors.goblin.hp=12", 0);
}

#[test]
fn a_variant_can_set_the_range_of_its_own_target() {
    let harder = r#""actors.goblin.hp": 5000, "targets.hard_is_winnable.goal.min": 0"#;
    folder_with("check-set", &[(r#""actors.goblin.hp": 30"#, harder)])
        .json("check game.ron --battles 50", 0);
}

#[test]
fn the_interval_of_a_rare_actors_share_holds_the_truth() {
    let project = case("targets/rare-actor");
    // A range that any interval is within, so that each run is one look.
    let project = project.with_value("targets.wail.goal.min", "0").unwrap();
    let project = project.with_value("targets.wail.goal.max", "1").unwrap();
    for range in 0..40 {
        let run = Run::new(range * 10_000, 10_000);
        let results = check_targets(&project, &run, &Progress::default()).unwrap();
        let (_, interval, _) = results[0].sample.unwrap();
        // About 100 moves give 50% ± 16 points.
        let width = interval.high - interval.low;
        assert!(interval.contains(0.5) && (0.25..0.4).contains(&width), "{range}: {interval:?}");
    }
}

#[test]
fn a_rate_of_100_percent_is_met_with_its_bound_and_a_share_of_nothing_is_not() {
    let answer = folder_with("always-wins", &[]).json("check game.ron", 1);
    // Wilson's bound is n / (n + z²), with z = 3.29.
    let expected = [
        (true, "win rate 100% (at least 99.9%), wanted from 100% to 100%"),
        (false, "there is no share to measure: `rat` used no move in 10,000 battles"),
    ];
    assert_eq!(findings(&answer), expected);
    let first = &answer["targets"][0];
    assert_eq!((&first["battles"], &first["too_close"]), (&json!(10_000), &json!(false)));

    let never = [
        (r#""rat", "hit", 0, "20%""#, r#""hero", "rest", 0, 0"#),
        (r#"moves: {"#, r#"moves: {"rest": (), "#),
    ];
    let answer = folder_with("always-wins", &never).json("check game.ron", 0);
    assert_eq!(findings(&answer)[1], (true, "share 0% (at most 0.1%), wanted from 0% to 0%"));
    let slips = [
        ("damage: 1", r#"damage: "chance(99.9%)""#),
        ("format: 1,", "format: 1, turns: (limit: 1),"),
    ];
    assert!(!findings(&folder_with("always-wins", &slips).json("check game.ron", 1))[0].0);
}

#[test]
fn each_finding_says_what_was_tested() {
    let answer = folder_with("nothing-tested", &[]).json("check game.ron", 1);
    let expected = [
        (false, "there is no share to measure: `boss` isn't in `den`"),
        (false, "fails in 2 of 3 levels, first at level 2"),
        (true, "holds in all 3 cells against `goblin`"),
    ];
    assert_eq!(findings(&answer), expected);
    for (rule, finding) in [
        ("hp_at[level + 1] > hp_at[level]", "holds in all 2 levels"),
        ("level * level < 9", "fails in 1 of 3 levels, first at level 3"),
        ("hp_at[3] > 0", "holds in all 1 levels"),
    ] {
        let folder = folder_with("nothing-tested", &[("hp_at[level] < 100", rule)]);
        assert_eq!(findings(&folder.json("check game.ron", 1))[1].1, finding);
    }
}

#[test]
fn a_fit_that_would_break_a_target_on_battles_saves_nothing() {
    const FIT: &str = "fit game.ron --vary actors.goblin.hp --keep-targets --write";
    let folder = folder_with("fit-breaks-target", &[]);
    let before = folder.read("game.ron");
    let answer = folder.json(FIT, 1);
    assert_eq!(
        (&answer["missed_targets"], &answer["written"]),
        (&json!(["winnable"]), &json!(false))
    );
    assert_eq!(folder.read("game.ron"), before);

    let sturdy = folder_with("fit-breaks-target", &[(r#""hp": 20"#, r#""hp": 90"#)]);
    assert_eq!(sturdy.json(FIT, 0)["written"], true);

    // The variant's own HP mustn't undo the fitted one when its target is tested.
    let in_variant = r#"variants: { "v": (set: { "actors.goblin.hp": 11 }) },
        targets: { "winnable": (goal: WinRate("den", "90%", "100%"), variant: "v") },"#;
    let old = r#"targets: { "winnable": WinRate("den", "90%", "100%") },"#;
    let folder = folder_with("fit-breaks-target", &[(old, in_variant)]);
    assert_eq!(
        folder.json(&format!("{FIT} --variant v"), 1)["missed_targets"],
        json!(["winnable"])
    );
}

#[test]
fn a_target_that_is_too_close_names_the_next_unused_seed() {
    let coin = [
        ("damage: 1", r#"damage: "chance(50%)""#),
        ("format: 1,", "format: 1, turns: (limit: 1),"),
        (r#""100%", "100%""#, r#""50%", "100%""#),
    ];
    let text = folder_with("always-wins", &coin).text("check game.ron --battles 10 --seed 5", 1);
    assert!(text.contains("after 640 battles") && text.contains("--seed 645,"), "{text}");
}
