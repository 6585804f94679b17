//! The bundled projects give the figures of the games that they model.

mod baseline;
mod cookbook;
mod duel;
mod overflow;
mod snkrx_battles;
mod snkrx_table;
mod starters;
mod stratos;

use counterweight::analysis::{self, Progress, Run};
use counterweight::{battle, samples};

use crate::support::sample;

#[test]
fn every_sample_has_no_problems_and_meets_its_targets() {
    for bundled in crate::support::bundled() {
        let project = sample(bundled.id);
        assert_eq!(battle::check(&project), [], "{}", bundled.id);
        assert!(!project.model().targets.is_empty(), "{}", bundled.id);
        for result in
            analysis::check_targets(&project, &Run::new(0, 300), &Progress::default()).unwrap()
        {
            assert!(result.is_met, "{} {}: {}", bundled.id, result.id, result.finding);
        }
    }
}

#[test]
fn the_starter_runs_at_once_and_can_go_either_way() {
    let project = crate::support::parse(samples::STARTER);
    assert_eq!(battle::check(&project), []);
    let win_rate = crate::support::simulate(&project, "first_fight", 1_000).win_rate();
    assert!((0.2..0.9).contains(&win_rate), "{win_rate}");
}

#[test]
fn the_source_names_nothing_from_a_sample() {
    // Plain words, such as `attack` or `boss`, belong to no one game.
    let names = [
        "stratos",
        "delilah",
        "snkrx",
        "seeker",
        "vagrant",
        "elementor",
        "highlander",
        "beetle",
        "shockwave",
        "bazooka",
        "just_jumped",
        "block_chance",
        "dmg_mult",
        "interval_s",
        "merge_factor",
        "warden",
        "troll",
        "skirmish",
        "bug_level",
        "luck_scale",
        "attack_points",
        "berserk",
        "minotaur",
    ];
    let all_samples: String =
        samples::ALL.iter().map(|bundled| bundled.text.to_lowercase()).collect();
    assert!(names.iter().all(|name| all_samples.contains(name)));
    let mut folders = vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("src")];
    while let Some(folder) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            if path.is_dir() {
                folders.push(path);
            } else if !path.ends_with("src/samples.rs") {
                let text = std::fs::read_to_string(&path).unwrap().to_lowercase();
                let words: Vec<&str> =
                    text.split(|c: char| !c.is_alphanumeric() && c != '_').collect();
                assert_eq!(
                    names.iter().find(|name| words.contains(name)),
                    None,
                    "{}",
                    path.display()
                );
            }
        }
    }
}
