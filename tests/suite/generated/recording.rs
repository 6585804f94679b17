use counterweight::battle::{self, Rules};
use counterweight::formula::Number;
use counterweight::replay::{Replay, WhatIf};

use super::VALID;
use super::playing::play;
use crate::support::rules;

#[test]
fn a_recording_ends_as_its_battle_does_and_opens_whole() {
    for (id, project) in &VALID[..16] {
        let replay = Replay::record(project, "brawl", None, *id).unwrap();
        let (end, _) = play(&rules(project, "brawl"), *id, &mut ());
        assert_eq!(replay.outcome(), end.ok(), "project {id}");
        assert!(Replay::from_bytes(&replay.to_bytes()).unwrap() == replay, "project {id}");
    }
}

#[test]
fn the_part_of_a_project_that_a_replay_holds_plays_the_same_battles() {
    let mut left_out = 0;
    for (id, project) in &VALID[..100] {
        let encounter = ["brawl", "duel", "rematch"][*id as usize % 3];
        let replay = Replay::record(project, encounter, None, *id).unwrap();
        let part = replay.project().unwrap();
        let errors: Vec<_> = battle::check(&part).into_iter().filter(|it| it.is_error()).collect();
        assert_eq!(errors, [], "project {id}");
        assert_eq!(replay.verify(Some(project)).unwrap(), None, "project {id}");
        let [whole, own] = [project, &part].map(|it| Rules::compile(it, encounter).unwrap());
        for seed in 0..4 {
            let [whole, own] = [&whole, &own].map(|rules| {
                let (end, state) = play(rules, seed, &mut ());
                (end, state.seconds(), Vec::from_iter(state.actors(rules).map(|it| state.hp(it))))
            });
            assert_eq!(whole, own, "project {id}, seed {seed}");
        }
        left_out += project.model().moves.len() - part.model().moves.len();
        assert!(!part.to_ron().contains("Words"), "project {id} gives away a description");
    }
    assert!(left_out >= 10, "only {left_out} moves were out of reach");
}

#[test]
fn a_saved_what_if_plays_the_same_on_its_own_data() {
    let what_if = WhatIf::default().with_state("rat.daze", Number::ONE);
    let what_if = what_if.with_value("constants.luck", "power / 4");
    let mut branched = 0;
    for (id, project) in &VALID[..24] {
        let replay = Replay::record(project, "duel", None, *id).unwrap();
        // A battle can end before any decision, and a value can change what it reaches.
        let Ok(branch) = replay.branch(0, &what_if) else { continue };
        let opened = Replay::from_bytes(&branch.to_bytes()).unwrap();
        assert_eq!(opened.verify(None).unwrap(), None, "project {id}");
        assert_eq!(opened.verify(Some(project)).unwrap(), None, "project {id}");
        branched += 1;
    }
    assert!(branched >= 12, "only {branched} could branch");
}
