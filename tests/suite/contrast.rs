//! What sets losses apart from wins, in games whose causes are planted.

use counterweight::analysis::{Contrast, Finder, Progress, Run, why_we_lose};
use counterweight::project::Project;
use counterweight::replay::Replay;

use crate::support::{parse, rules};

/// The rat opens with a hex or a nip. The hex takes the fox's mana, and its curse fells the fox in
/// round 4. After a nip the fox wins in round 3. The bat's two moves have nothing to do with it.
fn den() -> Project {
    parse(
        r#"(format: 1,
        statuses: { "curse": (hooks: [(on: RoundEnd, then: [Lose(3)])]) },
        actors: {
            "fox": (stats: { "hp": 12, "mana": 9 }, brain: First([Use("zap"), Use("lick")])),
            "rat": (stats: { "hp": 21 }, brain: If("round == 1", Table("rat"), Wait)),
            "bat": (untargetable: true, brain: If("round == 1", Table("bat"), Wait)),
        },
        moves: {
            "zap": (damage: 10, cost: { "mana": 2 }), "lick": (target: User, then: [Heal(0)]),
            "hex": (then: [Give("curse"), Set("target.mana", 1)]), "nip": (damage: 1),
            "flap": (target: User), "squeak": (target: User),
        },
        tables: { "rat": { "hex": 1, "nip": 1 }, "bat": { "flap": 1, "squeak": 1 } },
        encounters: { "den": (party: ["fox"], enemies: ["rat", "bat"]) })"#,
    )
}

fn sentences(contrast: &Contrast) -> Vec<String> {
    contrast.differences.iter().map(|it| contrast.sentence(it)).collect()
}

#[test]
fn the_planted_causes_are_found_with_a_battle_each_and_noise_is_not() {
    let contrast =
        why_we_lose(&rules(&den(), "den"), &Run::new(0, 2_000), &Progress::default()).unwrap();
    let found = sentences(&contrast);
    for expected in [
        "In 100% of losses, Fox was out of Mana by round 1; in 0% of wins.",
        "In 100% of losses, Curse felled one of the party; in 0% of wins.",
        "In 0% of losses, at least 30% of the party's damage was overkill; in 100% of wins.",
        "In 100% of losses, Fox had Curse for all of the battle; in 0% of wins.",
    ] {
        assert!(found.contains(&expected.to_owned()), "{expected} in {found:#?}");
    }
    assert!(found.iter().all(|it| !it.contains("Bat")), "{found:#?}");
    for difference in &contrast.differences {
        let replay = Replay::record(&den(), "den", None, difference.seed).unwrap();
        assert_eq!(replay.to_text().contains("Hex"), difference.shares[0] > 0.0, "{difference:?}");
    }
}

#[test]
fn a_few_battles_prove_nothing() {
    let contrast =
        why_we_lose(&rules(&den(), "den"), &Run::new(0, 6), &Progress::default()).unwrap();
    assert!(contrast.groups.iter().all(|group| group.1 > 0));
    assert_eq!(contrast.remark().unwrap(), "Nothing sets losses apart from wins, beyond noise.");
}

#[test]
fn any_search_is_broken_down_the_same_way() {
    let finder = Finder::new(&den(), "den").unwrap();
    let query = finder.query("used(bat.flap) > 0").unwrap();
    assert_eq!(
        sentences(&query.contrast(&Run::new(0, 2_000), &Progress::default()).unwrap()),
        [
            "In 100% of matches, Bat spent all of its moves on Flap; in 0% of others.",
            "In 0% of matches, Bat spent all of its moves on Squeak; in 100% of others."
        ]
    );
}

#[test]
fn a_run_is_explained_at_the_stage_that_ends_most() {
    let project = parse(
        r#"(format: 2, turns: (order: Speed("not in_party")),
        actors: { "fox": (stats: { "hp": 6 }, brain: Use("bite")), "rat": (stats: { "hp": 1 }, brain: Use("nip")) },
        moves: { "bite": (damage: 1), "nip": (damage: "if(level == 1, d4, 3)") },
        encounters: { "one": (enemies: ["rat"]), "two": (like: "one", level: 2), "den": (party: ["fox"], stages: ["one", "two"]) })"#,
    );
    let contrast =
        why_we_lose(&rules(&project, "den"), &Run::new(0, 500), &Progress::default()).unwrap();
    let expected =
        "In 100% of losses at Two, the party reached stage 2 with at most 3 HP; in 0% of wins.";
    assert!(sentences(&contrast).contains(&expected.to_owned()), "{contrast:#?}");
}
