use std::collections::BTreeMap;

use counterweight::battle::{Battle, Outcome, Rules, Seeded, State, Team};
use counterweight::project::Project;
use counterweight::replay::{Happening, Replay, Why};

use super::{DEN, record, stratos};

#[test]
fn a_battle_reads_as_plain_english() {
    let replay = record(DEN);
    let texts: Vec<&str> = replay.frames().iter().map(|frame| &*frame.text).collect();
    assert_eq!(texts[..2], ["The battle begins.", "Round 1 begins."]);
    for line in ["Rat 2 uses Nip on Fox.", "Rat 2 hits Fox for 1.", "Rat falls."] {
        assert!(texts.contains(&line), "{line} in {texts:#?}");
    }
    assert_eq!(replay.outcome(), Some(Outcome::Win));
    let json: serde_json::Value = serde_json::from_str(&replay.to_json()).unwrap();
    assert_eq!((json["seed"].as_u64(), json["outcome"].as_str()), (Some(5), Some("win")));
    assert_eq!(json["frames"][0]["actors"]["rat#2"]["hp"], 4);
    assert_eq!(json["frames"][texts.len() - 1]["actors"]["rat#2"]["hp"], 0);
    assert!(replay.to_text().contains("Rat 2 hits Fox for 1.  [7/9 HP]"), "{}", replay.to_text());
}

#[test]
fn a_recording_ends_as_the_unwatched_battle_does_and_seeks_as_it_plays() {
    let project = stratos();
    let rules = Rules::compile(&project, "focus_delilah").unwrap();
    for seed in 0..20 {
        let mut state = State::new(&rules);
        let outcome = Battle::new(&rules, &mut state, &mut Seeded::new(seed), &mut ()).play();
        let replay = Replay::record(&project, "focus_delilah", None, seed).unwrap();
        assert_eq!(replay.outcome(), Some(outcome.unwrap()));

        let mut played = BTreeMap::new();
        for (at, frame) in replay.frames().iter().enumerate() {
            played.extend(frame.changes.iter().map(|(actor, condition)| (*actor, condition)));
            assert_eq!(replay.conditions(at).collect::<BTreeMap<_, _>>(), played);
            if let Happening::Hit { .. } = frame.happening {
                assert!(frame.why.iter().any(|why| matches!(why, Why::Worked { .. })));
            }
        }
        let recorded: Vec<i64> = played.values().map(|condition| condition.hp).collect();
        assert_eq!(recorded, state.actors(&rules).map(|it| state.hp(it)).collect::<Vec<_>>());
    }
}

#[test]
fn verifying_finds_the_first_changed_hit_and_ignores_wording() {
    let replay = record(DEN);
    let on = |from, to| replay.verify(Some(&Project::parse(&DEN.replace(from, to)).unwrap()));
    let first_nip = replay.frames().iter().position(|frame| frame.text == "Rat hits Fox for 1.");
    assert_eq!(on("damage: 1", "damage: 2").unwrap(), Some(first_nip.unwrap()));
    assert_eq!(on("damage: 1", r#"name: "Gnaw", damage: 1"#).unwrap(), None);
    assert!(on(r#""den""#, r#""lair""#).is_err());
}

#[test]
fn a_battle_that_faults_is_recorded_up_to_the_fault() {
    let replay = record(&DEN.replace("damage: 1", r#"damage: "1 / (2 - round)""#));
    let replay = Replay::from_bytes(&replay.to_bytes()).unwrap();
    let last = replay.frames().last().unwrap();
    assert_eq!((replay.outcome(), last.round, &last.happening), (None, 2, &Happening::Faulted));
    assert!(last.text.contains("moves.nip.damage: division by zero"), "{}", last.text);
    assert_eq!(replay.fault().unwrap().seed, Some(5));
}

#[test]
fn a_battle_on_a_clock_keeps_its_waves_summons_pools_and_time_left() {
    let replay = Replay::from_bytes(&record(include_str!("crowd.ron")).to_bytes()).unwrap();
    let find = |words: &str| replay.frames().iter().position(|it| it.text.contains(words)).unwrap();
    assert_eq!(replay.conditions(0).count(), 11 + 34);
    assert_eq!(replay.conditions(find("Owl summons Chick")).count(), 11 + 34 + 1);
    assert_eq!(replay.conditions(find("Wave 2 of the enemies")).count(), 11 + 34 + 1 + 9);
    assert_eq!(replay.pools(Team::Party, 0)[0].1.to_string(), "4");

    let at = find("gets Soaked");
    let frame = &replay.frames()[at];
    let soaked = &replay.condition(frame.happening.targets()[0], at).unwrap().statuses[0];
    assert_eq!(replay.status_left(soaked, frame).unwrap().to_string(), "2.5");
    assert_eq!(replay.verify(None).unwrap(), None);
}

#[test]
fn a_counter_folds_into_its_frame_and_a_wrap_is_called_an_overflow() {
    let replay = record(include_str!("crowd.ron"));
    let mut asides = replay.frames().iter().flat_map(|frame| &frame.asides);
    assert!(asides.any(|aside| aside.text == "Fox's Rage goes from 0 to 100."));
    assert!(replay.frames().iter().all(|frame| !frame.text.contains("goes from")));
    assert!(replay.to_text().contains("Fox's Rage has overflowed: 200 wraps round to -56."));
}
