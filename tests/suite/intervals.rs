//! Nominal 95% intervals hold the exact answer about 95% of the time.

use counterweight::analysis::{EncounterChange, Interval, Progress, Run, compare, simulate};
use counterweight::project::Project;

use crate::support::{parse, rules, sample, with};

/// Solved over every branch: the win rate and the mean rounds.
const SKIRMISH: [f64; 2] = [0.536286, 6.3837];
const TRIAL_AND_ERROR: [f64; 2] = [122_107.0 / 3_359_232.0, 5.9358];

/// The share of `runs` separate runs in which each interval holds its exact answer.
fn coverage(
    runs: u64,
    battles: u64,
    exact: [f64; 2],
    play: impl Fn(&Run) -> [Interval; 2],
) -> [f64; 2] {
    let all: Vec<_> = (0..runs).map(|run| play(&Run::new(run * battles, battles))).collect();
    [0, 1].map(|at| all.iter().filter(|it| it[at].contains(exact[at])).count() as f64 / runs as f64)
}

fn change(old: &Project, new: &Project, encounter: &str, run: &Run) -> EncounterChange {
    compare(old, new, Some(encounter), run, &Progress::default()).unwrap().encounters.remove(0)
}

fn intervals(found: EncounterChange) -> [Interval; 2] {
    [found.win_rate.interval, found.length.unwrap().interval]
}

/// An interval of 90% or of 99% falls outside these bounds.
#[track_caller]
fn assert_about_95(coverage: [f64; 2]) {
    println!("covered: {coverage:?}");
    assert!(coverage.iter().all(|share| (0.925..=0.975).contains(share)), "{coverage:?}");
}

#[test]
fn the_win_rate_and_the_mean_length_are_covered() {
    for (encounter, battles, exact) in
        [("skirmish", 60, SKIRMISH), ("trial_and_error", 150, TRIAL_AND_ERROR)]
    {
        let rules = rules(&sample("overflow"), encounter);
        assert_about_95(coverage(600, battles, exact, |run| {
            let summary = simulate(&rules, run, &Progress::default()).unwrap();
            [summary.win_rate_interval(), summary.mean_length_interval()]
        }));
    }
}

#[test]
fn a_paired_difference_is_covered() {
    use counterweight::analysis::{Measure, play_paired};
    use counterweight::battle::Outcome;

    let [old, new] = ["trial_and_error", "skirmish"].map(|id| rules(&sample("overflow"), id));
    let exact = [0, 1].map(|at| SKIRMISH[at] - TRIAL_AND_ERROR[at]);
    assert_about_95(coverage(1000, 30, exact, |run| {
        let paired = play_paired(&old, &new, run, &Progress::default()).unwrap();
        [Measure::Ended(Outcome::Win), Measure::Length]
            .map(|it| paired.change(&it).unwrap().interval)
    }));
}

/// The fox wins in round 1 if it is lucky. Otherwise it loses in round 2.
const LUNGE: &str = r#"(format: 1, constants: { "luck": 0.5 },
    actors: { "fox": (stats: { "hp": 2 }, brain: Use("lunge")), "rat": (stats: { "hp": 1 }, brain: Use("bite")) },
    moves: { "lunge": (damage: "round == 1 and chance(luck)"), "bite": (damage: 1) },
    encounters: { "den": (party: ["fox"], enemies: ["rat"]) })"#;

#[test]
fn a_paired_difference_is_covered_where_few_battles_differ() {
    let old = parse(LUNGE);
    // Student's t covers 63% and 88% of these, with 1 and 5 battles in 100 expected to differ.
    let covered = |luck, gain: f64| {
        let new = with(&old, &[("constants.luck", luck)]);
        coverage(400, 100, [gain, -gain], |run| intervals(change(&old, &new, "den", run)))
    };
    let [rate, _] = covered("0.51", 0.01);
    assert!(rate >= 0.95, "{rate}");
    let both = covered("0.55", 0.05);
    println!("covered: {rate}, {both:?}");
    // A length's interval errs on the wide side here, but it still misses at times.
    assert!((0.93..=0.99).contains(&both[0]) && (0.93..1.0).contains(&both[1]), "{both:?}");
}

#[test]
fn pairing_narrows_the_interval_of_a_small_change_to_stratos() {
    let old = sample("stratos");
    let new = with(&old, &[("actors.stratos.hp", "76")]);
    let found = change(&old, &new, "focus_delilah", &Run::new(0, 400));
    let width = |interval: Interval| interval.high - interval.low;
    let unpaired = width(found.old.win_rate_interval()).hypot(width(found.new.win_rate_interval()));
    let paired = width(found.win_rate.interval);
    println!("{paired} against {unpaired}");
    assert!(
        found.win_rate.seed.is_some() && paired < unpaired / 2.0,
        "{paired} against {unpaired}"
    );
}
