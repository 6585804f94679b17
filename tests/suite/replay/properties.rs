use std::collections::BTreeMap;

use counterweight::analysis::{Progress, Run, simulate};
use counterweight::battle::{Battle, Presence, Seeded, State};
use counterweight::replay::{Condition, Replay};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use crate::support::{rules, sample};

/// Calls `test` with battles of every encounter of a sample, and frames to seek in each.
fn for_battles(id: &str, cases: u32, test: impl Fn(&str, Replay, Vec<Index>)) {
    let project = sample(id);
    for encounter in project.model().encounters.keys() {
        let rng_seed = RngSeed::Fixed(encounter.len() as u64);
        let config = Config { cases, rng_seed, failure_persistence: None, ..Config::default() };
        let inputs = (any::<u64>(), prop::collection::vec(any::<Index>(), 20));
        let ran = TestRunner::new(config).run(&inputs, |(seed, seeks)| {
            test(encounter, Replay::record(&project, encounter, None, seed).unwrap(), seeks);
            Ok(())
        });
        ran.unwrap_or_else(|error| panic!("{id}, {encounter}: {error}"));
    }
}

fn recordings_hold(id: &str, cases: u32) {
    let project = sample(id);
    for_battles(id, cases, |encounter, replay, seeks| {
        let rules = rules(&project, encounter);
        let bulk = simulate(&rules, &Run::new(replay.seed(), 1), &Progress::default()).unwrap();
        assert_eq!(bulk.count(replay.outcome().unwrap()), 1);

        for at in seeks.iter().map(|seek| seek.index(replay.frames().len())) {
            let changes = replay.frames()[..=at].iter().flat_map(|frame| &frame.changes);
            let played: BTreeMap<usize, &Condition> =
                changes.map(|(who, now)| (*who, now)).collect();
            assert_eq!(replay.conditions(at).collect::<BTreeMap<_, _>>(), played, "frame {at}");
        }

        // The engine, unwatched, has the same HP and falls at its end as the last frame.
        let mut state = State::new(&rules);
        Battle::new(&rules, &mut state, &mut Seeded::new(replay.seed()), &mut ()).play().unwrap();
        let recorded = replay.conditions(replay.frames().len() - 1);
        let recorded: Vec<_> =
            recorded.map(|(_, it)| (it.hp, it.presence == Presence::Standing)).collect();
        let played: Vec<_> =
            state.actors(&rules).map(|it| (state.hp(it), state.is_standing(it))).collect();
        assert_eq!(recorded, played);
    });
}

#[test]
fn stratos_seeks_as_it_plays_and_ends_as_in_a_bulk_run() {
    recordings_hold("stratos", 6);
}

#[test]
fn snkrx_seeks_as_it_plays_and_ends_as_in_a_bulk_run() {
    recordings_hold("snkrx", 2);
}

#[test]
fn duel_seeks_as_it_plays_and_ends_as_in_a_bulk_run() {
    recordings_hold("duel", 12);
}

#[test]
fn overflow_seeks_as_it_plays_and_ends_as_in_a_bulk_run() {
    recordings_hold("overflow", 12);
}
