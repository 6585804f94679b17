use counterweight::analysis::Progress;
use counterweight::battle::Outcome;
use counterweight::project::Project;
use counterweight::replay::{Replay, Unplayable, WhatIf};

use super::{record, stratos};

/// Whoever lands a hit first wins. The fox's brain never picks `pounce`, which can't miss.
const STANDOFF: &str = r#"(
    format: 1,
    statuses: { "asleep": (skips_turn: true) },
    actors: {
        "fox": (stats: { "hp": 1 }, brain: First([Use("lunge"), Use("pounce"), Use("howl")])),
        "rat": (stats: { "hp": 1 }, brain: Use("lunge")),
    },
    moves: {
        "lunge": (damage: "if(chance(1/2), 1, 0)"),
        "pounce": (damage: 1),
        "howl": (needs: "round > 50"),
    },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
)"#;

fn lost_standoff() -> Replay {
    let project = Project::parse(STANDOFF).unwrap();
    let mut replays = (0..).map(|seed| Replay::record(&project, "den", None, seed).unwrap());
    replays.find(|it| it.outcome() == Some(Outcome::Loss) && it.decisions().len() == 4).unwrap()
}

fn texts(replay: &Replay) -> Vec<&str> {
    replay.frames().iter().map(|frame| &*frame.text).collect()
}

#[test]
fn a_forced_move_is_played_saved_and_verified() {
    let original = lost_standoff().with_note(1, "Early").with_note(99, "Late");
    let at = original.decisions()[2];
    let branch =
        original.branch(at + 1, &WhatIf::default().forcing("pounce", Some("rat"))).unwrap();
    assert_eq!(branch.frames()[..at], original.frames()[..at]);
    assert_eq!(
        texts(&branch)[at..][..2],
        ["What if Fox uses Pounce on Rat?", "Fox uses Pounce on Rat."]
    );
    assert_eq!((branch.fork_frame(), branch.outcome()), (Some(at), Some(Outcome::Win)));
    assert_eq!(branch.notes(), &original.notes()[..1]);

    let shared = Replay::from_bytes(&branch.to_bytes()).unwrap();
    assert!(shared == branch);
    assert_eq!(shared.verify(None).unwrap(), None);
    assert_eq!(shared.original().unwrap().frames(), original.frames());
}

#[test]
fn a_what_if_that_changes_nothing_plays_the_same_battle() {
    let original = Replay::record(&stratos(), "focus_delilah", None, 3).unwrap();
    for &at in original.decisions().iter().step_by(17) {
        let branch = original.branch(at, &WhatIf::default()).unwrap();
        let mut lines = texts(&branch);
        lines.remove(branch.fork_frame().unwrap());
        assert_eq!(lines, texts(&original), "from frame {at}");
        assert_eq!(branch.fork_effect(10, &Progress::default()).unwrap().change.mean, 0.0);
    }
}

#[test]
fn states_and_values_change_from_the_fork_on_and_branches_nest() {
    let original = record(super::DEN);
    let what_if =
        WhatIf::default().with_state("rat#2.hp", 1.into()).with_value("moves.nip.damage", "2");
    let branch = original.branch(original.decisions()[2], &what_if).unwrap();
    let fork = branch.fork_frame().unwrap();
    assert_eq!(texts(&branch)[fork], "What if Rat 2's HP is 1, and moves.nip.damage is 2?");
    assert_eq!([fork - 1, fork].map(|at| branch.condition(2, at).unwrap().hp), [4, 1]);
    assert!(texts(&branch)[..fork].contains(&"Rat hits Fox for 1."));
    assert!(texts(&branch)[fork..].contains(&"Rat 2 hits Fox for 2."));

    let slower = WhatIf::default().with_value("moves.bite.cooldown", "9");
    let twig = branch.branch(branch.decisions()[3], &slower).unwrap();
    assert_eq!((twig.forks().len(), twig.outcome()), (2, Some(Outcome::Loss)));
    assert_eq!(twig.verify(None).unwrap(), None);
    assert_eq!(twig.original().unwrap().frames(), branch.frames());
    assert_eq!(twig.branch(0, &slower).unwrap().forks().len(), 1);
}

#[test]
fn a_what_if_may_fell_its_own_actor_or_end_the_battle() {
    let original = record(super::DEN);
    let felled = WhatIf::default().with_state("rat.hp", 0.into());
    let branch = original.branch(original.decisions()[1], &felled).unwrap();
    assert_eq!(branch.frames()[branch.decisions()[1]].text, "Rat 2 uses Nip on Fox.");
    let last = WhatIf::default().with_state("rat#2.hp", 0.into());
    let ended = branch.branch(branch.decisions()[1], &last).unwrap();
    assert_eq!((ended.decisions().len(), ended.outcome()), (1, Some(Outcome::Win)));
    assert_eq!(ended.fork_effect(5, &Progress::default()).unwrap().with, 1.0);
}

#[test]
fn options_say_what_can_be_forced_and_the_rest_is_refused() {
    let replay = lost_standoff();
    let options = replay.options(0, &WhatIf::default()).unwrap();
    let listed: Vec<_> =
        options.iter().map(|it| (&*it.id, it.blocked.as_deref(), &*it.targets)).collect();
    let blocked = Some("its condition doesn't hold");
    assert_eq!(listed, [("lunge", None, &[1][..]), ("pounce", None, &[1]), ("howl", blocked, &[])]);

    let any = WhatIf::default;
    for (what_if, refusal) in [
        (any().forcing("howl", None), "Howl isn't available: its condition doesn't hold"),
        (any().forcing("pounse", None), "`pounce`"),
        (any().forcing("pounce", Some("fox")), "Pounce can't be aimed at `fox`"),
        (any().with_state("cat.hp", 1.into()), "`cat`"),
        (any().with_state("rat.aslep", 1.into()), "`asleep`"),
        (any().with_state("round", 3.into()), "can't change the round"),
        (any().with_value("moves.lunge.damage", "1 +"), "moves.lunge.damage"),
        (any().with_state("fox.hp", 0.into()).forcing("pounce", None), "leave no turn"),
    ] {
        let message = replay.branch(0, &what_if).unwrap_err().to_string();
        assert!(message.contains(refusal), "{what_if:?}: {message}");
    }
}

#[test]
fn chances_match_the_exact_answer_and_mark_the_turning_point() {
    let replay = lost_standoff();
    let chances = replay.win_chances(2000, &Progress::default()).unwrap();
    // Whoever is to act wins 1/2 + 1/8 + 1/32 + … = 2/3 of the time.
    let exact = [2.0 / 3.0, 1.0 / 3.0, 2.0 / 3.0, 1.0 / 3.0, 0.0];
    assert_eq!(chances.points.len(), exact.len());
    for (point, exact) in chances.points.iter().zip(exact) {
        assert!((point.rate - exact).abs() < 0.04, "{point:?} against {exact}");
    }

    let sleeper = WhatIf::default().with_state("fox.asleep", 9.into());
    let branch = replay.branch(replay.decisions()[1], &sleeper).unwrap();
    let effect = branch.fork_effect(2000, &Progress::default()).unwrap();
    assert!((effect.without - 1.0 / 3.0).abs() < 0.04 && effect.with < 0.01, "{effect:?}");
    let turning = branch.win_chances(500, &Progress::default()).unwrap().turning_point.unwrap();
    assert_eq!(turning.frame, branch.decisions()[0]);
}

#[test]
fn a_long_battle_is_sampled_and_its_turning_point_is_still_one_decision() {
    let replay = record(
        r#"(
        format: 1,
        turns: (limit: 300),
        actors: { "fox": (stats: { "hp": 1 }, brain: Use("bite")), "rat": (like: "fox", brain: Wait) },
        moves: { "bite": (damage: "if(round == 212, 1, 0) * if(round == 212, between(0, 1), 0)") },
        encounters: { "den": (party: ["fox"], enemies: ["rat"]) },
    )"#,
    );
    let chances = replay.win_chances(20, &Progress::default()).unwrap();
    let frame = &replay.frames()[chances.turning_point.unwrap().frame];
    assert_eq!((frame.round, &*frame.text), (212, "Fox uses Bite on Rat."));
    assert!(chances.points.len() < 160, "{} points", chances.points.len());
}

#[test]
fn a_battle_that_this_release_plays_differently_is_watched_but_not_played_on() {
    let replay = super::tampered(&record(super::DEN), "damage: 1", "damage: 2");
    assert_eq!(replay.frames(), record(super::DEN).frames());
    let differs = Unplayable::Differs(replay.decisions()[1] + 1);
    assert_eq!(replay.branch(0, &WhatIf::default()).unwrap_err(), differs);
    assert_eq!(replay.win_chances(1, &Progress::default()).unwrap_err(), differs);

    let unreadable = super::tampered(&replay, "damage: 2", "harm: 2");
    assert_eq!(unreadable.to_text(), replay.to_text());
    assert!(unreadable.verify(None).unwrap_err().to_string().contains("can't be read"));
}

#[test]
fn comparing_with_a_project_lists_its_changes_and_where_the_battles_part() {
    let replay = record(super::DEN);
    let project = replay.project().unwrap().with_value("moves.nip.damage", "2").unwrap();
    let compared = replay.compare(&project).unwrap();
    let changes: Vec<String> = compared.changes.iter().map(ToString::to_string).collect();
    assert_eq!(changes, ["moves.nip.damage: 1 -> 2"]);
    assert_eq!(texts(&compared.again)[compared.first_difference.unwrap()], "Rat hits Fox for 2.");
}

#[test]
fn a_cooldown_can_be_added_in_a_project_with_set_bonuses() {
    let replay = Replay::record(&crate::support::sample("snkrx"), "early", None, 0).unwrap();
    let slower = WhatIf::default().with_value("moves.attack.cooldown", "3");
    let branch = replay.branch(0, &slower).unwrap();
    assert!(texts(&branch).iter().any(|text| text.ends_with("has no move available.")));
}
