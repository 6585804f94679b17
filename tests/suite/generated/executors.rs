//! The fast executor against the plain one, which plays for an observer who wants reasons.
//!
//! `PROJECTS=100000 scripts/test --test suite executors` tries more projects.

use counterweight::battle::{
    Battle, Chance, Detail, Event, Fault, Observer, Options, Rules, Seeded, State,
};
use counterweight::project::Project;
use num_integer::Integer;
use rayon::prelude::*;

use super::text;
use crate::support::rules;

/// A call on [`Chance`]. Odds are in lowest terms, since scaling them changes no roll.
#[derive(Debug, PartialEq)]
enum Call {
    Begin(u64),
    Even(u64),
    Weighted(Vec<u64>),
    Dice(u64, u64),
}

struct Recorder {
    seeded: Seeded,
    calls: Vec<Call>,
}

impl Chance for Recorder {
    fn choose(&mut self, options: Options<'_>) -> u64 {
        self.calls.push(match options {
            Options::Even(count) => Call::Even(count),
            Options::Weighted { weights, total } => {
                let shared = weights.iter().fold(total, |so_far, weight| so_far.gcd(weight));
                Call::Weighted(weights.iter().map(|weight| weight / shared).collect())
            }
        });
        self.seeded.choose(options)
    }

    fn dice(&mut self, count: u64, sides: u64) -> u64 {
        self.calls.push(Call::Dice(count, sides));
        self.seeded.dice(count, sides)
    }

    fn begin(&mut self, stream: u64) {
        self.calls.push(Call::Begin(stream));
        self.seeded.begin(stream);
    }
}

struct Watching(Detail);

impl Observer for Watching {
    fn detail(&self) -> Detail {
        self.0
    }

    fn event(&mut self, _: &Event<'_>, _: &State) {}
}

struct Game {
    state: State,
    chance: Recorder,
    observer: Watching,
}

impl Game {
    fn new(rules: &Rules, seed: u64, detail: Detail) -> Self {
        let chance = Recorder { seeded: Seeded::new(seed), calls: Vec::new() };
        Self { state: State::new(rules), chance, observer: Watching(detail) }
    }

    fn step(&mut self, rules: &Rules) -> Result<(), Fault> {
        self.chance.calls.clear();
        Battle::new(rules, &mut self.state, &mut self.chance, &mut self.observer).step()
    }
}

/// Plays one battle both ways, and gives its number of steps.
fn assert_same_battle(what: &str, rules: &Rules, seed: u64) -> u64 {
    // The fast executor has further shortcuts for when no one wants events.
    let detail = if seed % 3 == 2 { Detail::Events } else { Detail::Nothing };
    let [mut plain, mut fast] = [Detail::Reasons, detail].map(|it| Game::new(rules, seed, it));
    let mut steps = 0;
    while plain.state.outcome().is_none() {
        steps += 1;
        let ends = [plain.step(rules), fast.step(rules)];
        assert_eq!(ends[0], ends[1], "{what}, seed {seed}, step {steps}");
        assert_eq!(plain.chance.calls, fast.chance.calls, "{what}, seed {seed}, step {steps}");
        assert_eq!(plain.state, fast.state, "{what}, seed {seed}, step {steps}");
        if ends[0].is_err() {
            break;
        }
    }
    steps
}

#[test]
fn both_executors_reach_equal_states_by_the_same_rolls_in_generated_projects() {
    let projects: u64 = std::env::var("PROJECTS").map_or(1_000, |count| count.parse().unwrap());
    let play = |id| {
        let rules = Rules::compile(&Project::parse(&text(id)).unwrap(), "brawl").ok()?;
        let what = format!("project {id}");
        Some((0..3).map(|seed| assert_same_battle(&what, &rules, seed)).sum::<u64>())
    };
    let steps: Vec<u64> = (0..projects).into_par_iter().filter_map(play).collect();
    let (played, steps) = (steps.len() as u64, steps.iter().sum::<u64>());
    println!("{played} of {projects} projects compiled, and played {steps} steps each way");
    assert!(played >= projects * 9 / 10 && steps >= 20 * played);
}

#[test]
fn both_executors_play_the_samples_alike() {
    for sample in crate::support::bundled() {
        let project = Project::parse(sample.text).unwrap();
        for encounter in project.model().encounters.keys() {
            let (what, rules) = (format!("{} {encounter}", sample.id), rules(&project, encounter));
            let steps: u64 = (0..6).map(|seed| assert_same_battle(&what, &rules, seed)).sum();
            assert!(steps > 6, "{what}");
        }
    }
}
