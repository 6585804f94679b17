//! Time to kill, and what a cell says of itself.

use counterweight::analysis::{
    CellAddress, Count, Lever, Progress, TableRequest, explain_cell, hits_to_kill,
};
use counterweight::project::Project;

fn project(damage: &str, rule: &str, hp: u32) -> Project {
    Project::parse(&format!(
        r#"(
        format: 1,
        hit: {{ "dealt": "{rule}" }},
        actors: {{
            "fox": (stats: {{ "hp": 9, "damage": {damage} }}, per_merge: {{ "damage": 2 }}, brain: Use("bite"), measure: Hits("bite")),
            "mole": (stats: {{ "hp": 9, "damage": 1 }}, measure: Hits("bite")),
            "rat": (stats: {{ "hp": {hp} }}),
        }},
        moves: {{ "bite": (damage: "user.damage", cooldown: 0) }},
        progression: (enemies: {{ "rat": () }}, merges: 2, arenas: 1),
    )"#
    ))
    .unwrap()
}

fn tips(lever: Option<Lever>) -> String {
    let lever = lever.unwrap();
    let ends = [lever.down, lever.up];
    ends.map(|end| end.map_or("none".into(), |end| format!("{}:{}", end.value, end.count)))
        .join(" ")
}

#[test]
fn tipping_points_are_the_nearest_numbers_that_change_the_count() {
    for (damage, rule, hp, merge, by_damage, by_hp) in [
        ("100", "base * 1.15", 230, 1, "99:3 200:1", "115:1 231:3"),
        ("10", "base - 4", 100, 2, "9:8 11:6", "96:6 113:8"),
        ("10", "if(target.hp <= 50, base / 2, base)", 100, 1, "9:18 11:14", "95:14 106:16"),
        ("50", "base", 10, 1, "9:2 none", "none 51:2"),
    ] {
        let address = CellAddress { unit: "fox".into(), merge, arena: 1 };
        let (project, request) = (project(damage, rule, hp), TableRequest::default());
        let story = explain_cell(&project, &request, &address, &Progress::default()).unwrap();
        assert_eq!((story.enemy_hp, &*story.steps[1].formula), (hp.into(), rule));
        assert_eq!([tips(story.damage), tips(story.hp)], [by_damage, by_hp], "{rule}");
    }
}

#[test]
fn time_to_kill_is_a_battle_on_the_projects_turns() {
    let mut request = TableRequest::default();
    request.is_timed = true;
    let table = hits_to_kill(&project("10", "base", 45), &request).unwrap();
    let counts: Vec<_> = table.cells().map(|(_, cell)| cell.count.to_string()).collect();
    // The mole has no brain, so it never attacks. No battle is long enough to prove that.
    assert_eq!(counts, ["5", "3", "over 1,000", "over 1,000"]);
}

fn only_cell(project: &Project) -> Count {
    hits_to_kill(project, &TableRequest::default()).unwrap().rows[0].cells[0].count.clone()
}

/// The chance of each number of hits, where each deals one of `rolls`, all equally likely.
fn by_counting(rolls: &[usize], hp: usize) -> Vec<(u64, f64)> {
    let (mut alive, mut all) = (vec![0.0; hp], Vec::new());
    alive[0] = 1.0;
    for hits in 1..=hp.div_ceil(rolls[0]) as u64 {
        let (mut next, mut fell) = (vec![0.0; hp], 0.0);
        for (dealt, chance) in alive.iter().enumerate() {
            for roll in rolls {
                *next.get_mut(dealt + roll).unwrap_or(&mut fell) += chance / rolls.len() as f64;
            }
        }
        alive = next;
        all.extend((fell > 0.0).then_some((hits, fell)));
    }
    all
}

#[test]
fn a_long_fight_with_rolls_and_critical_hits_is_exact_to_the_ends_of_its_range() {
    // One hit in four is doubled.
    let rolls = Vec::from_iter((90..=110).flat_map(|roll| [roll, roll, roll, 2 * roll]));
    let expected = by_counting(&rolls, 5_000);
    // The second rule reads the enemy's HP, which is solved another way.
    for dealt in [
        "between(90, 110) * (1 + chance(25%))",
        "between(90, 110) * (1 + chance(25%)) * (target.hp > 0)",
    ] {
        let count = only_cell(&project("1", dealt, 5_000));
        let spread = count.spread().unwrap();
        assert_eq!((spread.least, spread.most, spread.trials), (23, Some(56), None), "{dealt}");
        for (hits, chance) in expected.iter().filter(|it| it.1 > 1e-12) {
            let found = spread.chances.iter().find(|it| it.0 == *hits).unwrap().1;
            assert!((found / chance - 1.0).abs() < 1e-6, "{hits} hits: {found} against {chance}");
        }
    }
}

#[test]
fn a_cell_out_of_reach_is_sampled_and_still_has_its_whole_range() {
    let count = only_cell(&project(
        "1",
        "between(1000000, 2000000) * if(chance(0.0001%), 9, 1)",
        10_000_000,
    ));
    let spread = count.spread().unwrap();
    assert_eq!((spread.least, spread.most, spread.trials), (1, Some(10), Some(1_000)));
    assert!(count.to_string().starts_with("≈1–10 (7."), "{count}");
}

#[test]
fn never_is_said_only_where_it_is_proven() {
    let with_hooks = |dealt: &str, hooks: &str| {
        only_cell(&crate::support::parse(&format!(
            r#"(
            format: 1,
            hit: {{ "dealt": "{dealt}" }},
            actors: {{
                "fox": (stats: {{ "hp": 9 }}, measure: Hits("bite")),
                "rat": (stats: {{ "hp": 20 }}, counters: ["grit"], hooks: [{hooks}]),
            }},
            moves: {{ "bite": (damage: 10) }},
            progression: (enemies: {{ "rat": () }}, arenas: 1),
        )"#
        )))
    };
    let hardens = r#"(on: AfterHit, then: [Add("grit")])"#;
    assert_eq!(with_hooks("d4 - 4", ""), Count::Never);
    assert_eq!(with_hooks("base", r#"(on: AfterHit, then: [Heal(10, User)])"#), Count::Never);
    assert_eq!(with_hooks("base * (target.grit >= 5000)", hardens), Count::Hits(5_002));
    assert_eq!(with_hooks("0", hardens), Count::Never);
    assert_eq!(with_hooks("target.grit < 0", hardens).to_string(), "over 100,000");
    let may_harden = with_hooks(
        "base * (not target.grit)",
        r#"(on: AfterHit, when: "chance(25%)", then: [Set("grit", 1)])"#,
    );
    assert_eq!(
        (may_harden.spread().unwrap().in_words(), may_harden.to_f64()),
        ("2 hits 75.0%, never 25.0%".into(), None)
    );
}

#[test]
fn summons_are_of_the_arenas_level_and_their_wounds_are_not_the_enemys() {
    let project = crate::support::parse(
        r#"(
        format: 1,
        actors: {
            "fox": (stats: { "hp": 9 }, measure: Hits("howl")),
            "rat": (stats: { "hp": 30 }, hooks: [(on: BattleStart, then: [Summon("pup")])]),
            "pup": (stats: { "hp": "1000 * level" }, hooks: [(on: AfterHit, then: [Lose("level", Actor("rat"))])]),
        },
        moves: { "howl": (then: [Damage(amount: 4, to: All(Foes))]) },
        progression: (enemies: { "rat": () }, arenas: 2),
    )"#,
    );
    let table = hits_to_kill(&project, &TableRequest::default()).unwrap();
    assert_eq!(Vec::from_iter(table.cells().map(|it| it.1.count.to_string())), ["6", "5"]);
}

#[test]
fn hits_that_are_all_alike_are_divided_and_others_are_played() {
    for (rule, hp, hits) in [
        ("base", 3_000, 1_000),
        ("base", 3_001, 1_001),
        ("base", 4_000_000_000, 1_333_333_334),
        // 500 hits of 3 bring it to half, and then 1,500 of 1 are left.
        ("if(target.hp <= 1500, 1, base)", 3_000, 2_000),
        ("if(target.hp == 3, 1, base)", 3_000, 1_001),
    ] {
        let mut request = TableRequest::default();
        request.units = vec!["fox".into()];
        let table = hits_to_kill(&project("3", rule, hp), &request).unwrap();
        assert_eq!(table.rows[0].cells[0].count, Count::Hits(hits), "{rule}, {hp} HP");
    }
}
