//! What is counted of a run, and how two runs on the same seeds differ.

use std::num::NonZeroUsize;

use counterweight::analysis::{
    Breakdown, Fighter, Flow, Measure, Paired, Progress, Run, Source, break_down, play_paired,
};
use counterweight::battle::{Outcome, Team};
use counterweight::project::Project;

use super::den;
use crate::support::{parse, rules, sample, simulate, with};

const WON: Measure = Measure::Ended(Outcome::Win);

fn counted(project: &Project, battles: u64) -> Breakdown {
    break_down(&rules(project, "den"), &Run::new(0, battles), &Progress::default()).unwrap()
}

fn paired(before: &Project, after: &Project, encounter: &str, run: Run) -> Paired {
    let [before, after] = [before, after].map(|project| rules(project, encounter));
    play_paired(&before, &after, &run, &Progress::default()).unwrap()
}

fn fox() -> Fighter {
    Fighter { team: Team::Party, id: "fox".into() }
}

fn rat() -> Fighter {
    Fighter { team: Team::Enemies, id: "rat".into() }
}

fn medians(run: &Breakdown, team: Team) -> Vec<u64> {
    run.hp_bands(team).iter().map(|band| band.median().hp).collect()
}

/// Each round the fox bites for 4 and poisons for 1, and the rat scratches for 2 and heals 1.
fn poisoned_rat() -> Project {
    den(r#"
        statuses: { "venom": (hooks: [(on: RoundEnd, then: [Lose(amount: 1)])]) },
        actors: {
            "fox": (stats: { "hp": 9 }, brain: Use("bite")),
            "rat": (stats: { "hp": 10 }, brain: Use("scratch"), hooks: [(on: AfterAction, then: [Heal(1)])]),
        },
        moves: { "bite": (damage: 4, on_hit: [Give("venom", 5)]), "scratch": (damage: 2) }"#)
}

#[test]
fn damage_and_healing_go_to_their_move_status_and_actor_without_overkill() {
    let run = counted(&poisoned_rat(), 3);
    for (measure, expected) in [
        (Measure::From(Flow::Damage, Team::Party, Source::Move("bite".into())), 10.0),
        (Measure::From(Flow::Damage, Team::Party, Source::Status("venom".into())), 2.0),
        (Measure::From(Flow::Healing, Team::Enemies, Source::Own("rat".into())), 2.0),
        (Measure::By(Flow::Damage, fox()), 12.0),
        (Measure::To(Flow::Damage, fox()), 4.0),
        (Measure::By(Flow::Healing, fox()), 0.0),
        (Measure::Uses(fox(), "bite".into()), 3.0),
        (Measure::FallsFirst(rat()), 1.0),
        (Measure::FallsFirst(fox()), 0.0),
        (Measure::HpLeft(Team::Party), 5.0),
        (Measure::Length, 3.0),
        (Measure::Stalled, 0.0),
    ] {
        assert_eq!(run.mean(&measure), expected, "{measure:?}");
    }
    assert_eq!(medians(&run, Team::Party), [9, 7, 5, 5]);
    assert_eq!(medians(&run, Team::Enemies), [10, 6, 2, 0]);
}

#[test]
fn hp_on_a_clock_follows_the_waves() {
    let run = counted(
        &parse(
            r#"(format: 1, turns: (order: Clock(interval: 0.5)),
            actors: { "fox": (stats: { "hp": 9 }, brain: Use("bite")), "rat": (stats: { "hp": 6 }) },
            moves: { "bite": (damage: 3) },
            encounters: { "den": (party: ["fox"], enemies: (members: ["rat"], waves: [(members: ["rat"])])) })"#,
        ),
        2,
    );
    assert_eq!(medians(&run, Team::Enemies), [6, 6, 3, 3, 6, 6, 3, 3, 0]);
    assert_eq!(run.hp_bands(Team::Party).last().unwrap().time, 2.0);
    assert_eq!([Measure::Length, Measure::FallsFirst(rat())].map(|it| run.mean(&it)), [2.0, 1.0]);
}

#[test]
fn a_band_holds_battles_at_its_percentiles() {
    let project = den(r#"
        actors: { "fox": (stats: { "hp": "between(1, 1000)" }, brain: Use("bite")), "rat": (stats: { "hp": 1 }) },
        moves: { "bite": (damage: 1) }"#);
    let rules = rules(&project, "den");
    let hp_with = |seed| {
        let alone = break_down(&rules, &Run::new(seed, 1), &Progress::default()).unwrap();
        alone.totals()[&Measure::HpLeft(Team::Party)].most
    };
    let mut all: Vec<_> = (0..100).map(hp_with).collect();
    all.sort_unstable();
    let band = counted(&project, 100).hp_bands(Team::Party)[0];
    for (sample, rank) in band.percentiles.iter().zip([5, 25, 50, 75, 95]) {
        assert_eq!(hp_with(sample.seed), sample.hp);
        assert!(sample.hp.abs_diff(all[rank - 1]) <= sample.hp / 128, "{rank}: {sample:?}");
    }
}

#[test]
fn only_a_draw_at_the_limit_is_a_stall() {
    let idle = counted(
        &den(r#"turns: (limit: 4),
            actors: { "fox": (stats: { "hp": 9 }, brain: Use("lick")), "rat": (like: "fox") },
            moves: { "lick": (damage: 1, cooldown: 9) }"#),
        2,
    );
    assert_eq!([Measure::Stalled, Measure::Stuck(fox())].map(|it| idle.mean(&it)), [1.0, 3.0]);
    let together = counted(
        &den(r#"actors: {
                "fox": (stats: { "hp": 1 }, brain: Use("bite")),
                "rat": (like: "fox", hooks: [(on: Fall, then: [Damage(amount: 1, to: All(Foes))])]),
            },
            moves: { "bite": (damage: 1) }"#),
        2,
    );
    let [drawn, stalled] = [Measure::Ended(Outcome::Draw), Measure::Stalled];
    assert_eq!((together.mean(&drawn), together.mean(&stalled)), (1.0, 0.0));
}

#[test]
fn a_sure_change_is_exact_even_in_a_move_that_only_one_side_has() {
    let before = poisoned_rat();
    let pair =
        paired(&before, &with(&before, &[("moves.bite.damage", "10")]), "den", Run::new(0, 5));
    for (measure, expected) in
        [(Measure::Length, -2.0), (Measure::Uses(rat(), "scratch".into()), -2.0), (WON, 0.0)]
    {
        let change = pair.change(&measure).unwrap();
        assert_eq!([change.mean, change.interval.low, change.interval.high], [expected; 3]);
        assert!(!change.is_noise());
    }
    let hp: Vec<_> = pair.hp_changes(Team::Enemies).iter().map(|change| change.mean).collect();
    assert_eq!(hp, [0.0, -6.0, -2.0, 0.0]);
}

#[test]
fn no_change_gives_exactly_zero_in_every_measure() {
    let project = sample("stratos");
    let pair = paired(&project, &project, "focus_delilah", Run::new(0, 40));
    assert_eq!(*pair.after().summary(), simulate(&project, "focus_delilah", 40));
    assert!(pair.after().totals().len() > 50);
    let measures = pair.after().totals().keys().map(|measure| pair.change(measure).unwrap());
    for change in measures.chain(pair.hp_changes(Team::Party)) {
        assert_eq!((change.mean, change.interval.high, change.seed), (0.0, 0.0, None));
    }
}

#[test]
fn pairs_add_up_the_same_on_any_threads_and_in_parts() {
    let before = sample("stratos");
    let after = with(&before, &[("moves.slash.damage", "9")]);
    let play = |run: Run, threads| {
        paired(&before, &after, "focus_delilah", run.on_threads(NonZeroUsize::new(threads)))
    };
    let whole = play(Run::new(7, 70), 1);
    let mut parts = play(Run::new(7, 3), 2);
    parts.merge(play(Run::new(10, 67), 8));
    assert!(whole == parts);
}

#[test]
fn pairing_narrows_the_interval_of_a_small_change() {
    let before = sample("stratos");
    let after = with(&before, &[("tables.stratos.slash", "4")]);
    let pair = paired(&before, &after, "focus_delilah", Run::new(0, 400));
    let [old, new] = [pair.before(), pair.after()].map(|run| run.mean(&WON));
    let unpaired = 1.96 * ((old * (1.0 - old) + new * (1.0 - new)) / 400.0).sqrt();
    let change = pair.change(&WON).unwrap();
    let margin = change.interval.high - change.mean;
    assert!((change.mean - (new - old)).abs() < 1e-12);
    assert!(margin > 0.0 && margin < 0.75 * unpaired, "{margin} against {unpaired}");
}

#[test]
fn a_fault_says_which_rules_it_is_in() {
    let sound = poisoned_rat();
    let faulty = with(&sound, &[("moves.bite.damage", "4 / (2 - round)")]);
    let [sound, faulty] = [&sound, &faulty].map(|project| rules(project, "den"));
    for (before, after, is_before) in [(&faulty, &sound, true), (&sound, &faulty, false)] {
        let stopped =
            play_paired(before, after, &Run::new(5, 90), &Progress::default()).unwrap_err();
        assert_eq!(stopped.is_before, is_before);
        assert!(stopped.to_string().contains("seed 5"), "{stopped}");
    }
}
