//! Values that `Let` names, in moves on groups and in moves that set themselves off.

use counterweight::analysis::{Progress, solve};
use counterweight::battle::Outcome;
use counterweight::replay::{Happening, Replay};

use crate::support::{case, parse, rules, simulate};

fn hits(replay: &Replay) -> Vec<i64> {
    let amount = |happening: &Happening| match happening {
        Happening::Hit { amount, .. } => Some(*amount),
        _ => None,
    };
    replay.frames().iter().filter_map(|frame| amount(&frame.happening)).collect()
}

#[test]
fn a_move_on_a_group_lands_the_value_that_it_named_first() {
    for (name, landed) in [("let-no-hits", &[5][..]), ("let-disagrees", &[5, 5])] {
        let project = case(&format!("battles/{name}"));
        let sampled = simulate(&project, "e", 10);
        assert_eq!((sampled.count(Outcome::Loss), sampled.mean_length()), (10, 1.0), "{name}");
        let exact = solve(&rules(&project, "e"), &Progress::default()).unwrap();
        assert_eq!((exact.rate(Outcome::Loss), exact.mean_length), (1.0, 1.0), "{name}");
        assert_eq!(hits(&Replay::record(&project, "e", None, 0).unwrap()), landed, "{name}");
    }
}

#[test]
fn one_roll_serves_every_target() {
    let project = case("battles/let-panics");
    assert_eq!(simulate(&project, "e", 100).count(Outcome::Loss), 100);
    for seed in 0..10 {
        let hits = hits(&Replay::record(&project, "e", None, seed).unwrap());
        assert!(!hits.is_empty() && hits.chunks(2).all(|pair| pair[0] == pair[1]), "{hits:?}");
    }
    // A d6 needs (7/6)^4 rolls on average to reach 5.
    let exact = solve(&rules(&project, "e"), &Progress::default()).unwrap();
    assert!((exact.mean_length - 2401.0 / 1296.0).abs() < 1e-12, "{}", exact.mean_length);
}

#[test]
fn a_move_that_sets_itself_off_keeps_its_own_value_and_targets() {
    let project = parse(
        r#"(format: 1, turns: (limit: 1),
        actors: { "mage": (stats: { "hp": 9 }, brain: Use("wave")), "rat": (stats: { "hp": 99 }) },
        moves: { "wave": (
            target: All(Foes), use_limit: 2, before: [Let("force", "10 * used(wave)")],
            damage: "force", on_hit: [Use("wave")], after: [Damage("force + 1")],
        ) },
        encounters: { "e": (party: ["mage"], enemies: ["rat", "rat"]) })"#,
    );
    assert_eq!(hits(&Replay::record(&project, "e", None, 0).unwrap()), [10, 20, 20, 21, 10, 11]);
}
