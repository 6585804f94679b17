//! A replay gives away only what its battle can reach.

use counterweight::analysis::Progress;
use counterweight::formula::Number;
use counterweight::replay::{Replay, WhatIf};

use super::unpacked;
use crate::support::{case, parse};

/// Everything that `den` can't reach has `SECRET` in it.
const GAME: &str = r#"(
    format: 2,
    description: "SECRET",
    constants: { "power": (value: 3, description: "SECRET"), "SECRET_gold": 5 },
    curves: { "SECRET_hp": List([900]) },
    statuses: { "SECRET_curse": (), "sleep": (name: "Slumber", skips_turn: true) },
    tags: { "beast": () },
    items: { "SECRET_sword": () },
    sets: { "SECRET_pack": (tag: "beast", thresholds: [9], bonus: (add: { "ward": 1 })) },
    actors: {
        "fox": (tags: ["beast"], stats: { "hp": 9 }, brain: Use("bite"), measure: Hits("SECRET_nuke")),
        "rat_king": (stats: { "hp": 12 }, brain: Use("SECRET_nuke"), description: "SECRET"),
        "rat": (like: "rat_king", brain: Use("bite"), reference: { "SECRET_figure": 1 }),
        "dragon": (name: "SECRET", stats: { "hp": "SECRET_hp[1]", "ward": 7, "SECRET_stat": 1 }),
    },
    moves: {
        "bite": (damage: "power + d2 - target.ward + dragon.standing", after: [Add("tide")]),
        "SECRET_nuke": (damage: 999, on_hit: [Give("SECRET_curse")]),
    },
    tables: { "dragon": { "SECRET_nuke": 1 } },
    encounters: {
        "lair": (name: "SECRET", party: ["fox"], enemies: [(actor: "dragon", items: ["SECRET_sword"])]),
        "den": (like: "lair", enemies: ["rat"]),
        "SECRET_sea": (like: "lair", party: (pools: { "tide": 0, "SECRET_pool": 1 })),
    },
    progression: (enemies: { "dragon": () }),
    variants: {
        "hard": (name: "Nightmare", description: "SECRET", set: { "actors.rat.hp": 14, "constants.SECRET_gold": 1 }),
        "SECRET_mode": (),
    },
    targets: { "SECRET_goal": WinRate("lair") },
    exports: [(folder: "SECRET/build")],
    imports: [(file: "SECRET.csv")],
)"#;

fn sent(replay: &Replay) -> Replay {
    let bytes = replay.to_bytes();
    let contents = unpacked(&bytes);
    let leak = contents.find("SECRET").map(|at| &contents[at.saturating_sub(60)..at + 20]);
    assert_eq!(leak, None);
    Replay::from_bytes(&bytes).unwrap()
}

#[test]
fn an_unreleased_boss_and_the_variants_stay_out() {
    let replay = Replay::record(&case("two-variants"), "den", None, 0).unwrap();
    let contents = unpacked(&replay.to_bytes());
    for word in ["secret_boss", "UNRELEASED", "easy", "progression"] {
        assert!(!contents.contains(word), "{word}");
    }
}

#[test]
fn what_is_left_verifies_branches_and_gives_the_chance_of_winning() {
    let project = parse(GAME).with_variant("hard").unwrap();
    let recorded = Replay::record(&project, "den", Some("hard"), 1).unwrap();
    let opened = sent(&recorded);
    assert_eq!(opened.verify(None).unwrap(), None);
    assert_eq!(opened.project().unwrap().model().variants["hard"].name, "Nightmare");
    let [whole, own] =
        [&recorded, &opened].map(|it| it.win_chances(50, &Progress::default()).unwrap());
    assert_eq!(whole, own);
    let branch =
        sent(&opened.branch(0, &WhatIf::default().with_value("constants.power", "20")).unwrap());
    assert_eq!((branch.summary(), branch.verify(None).unwrap()), ("Win in 1 round".into(), None));
}

#[test]
fn a_what_if_on_the_open_project_brings_along_only_what_it_uses() {
    let recorded = Replay::record(&parse(GAME), "den", None, 1).unwrap();
    assert!(!unpacked(&recorded.to_bytes()).contains("Slumber"));
    let asleep = WhatIf::default().with_state("rat.sleep", Number::from(9));
    let branch = sent(&recorded.branch(0, &asleep).unwrap());
    assert_eq!(branch.glossary().status_name("sleep"), "Slumber");
    assert_eq!(branch.verify(None).unwrap(), None);
}

#[test]
fn only_changes_that_the_battle_can_reach_are_listed() {
    let project = parse(GAME);
    let opened = sent(&Replay::record(&project, "den", None, 1).unwrap());
    let changed = project.with_value("constants.*", "4").unwrap();
    let changes = opened.compare(&changed).unwrap().changes;
    assert_eq!(
        Vec::from_iter(changes.iter().map(|it| it.to_string())),
        ["constants.power: 3 -> 4"]
    );
}
