//! The party's chance of winning, worked out in the background.

use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::gui::jobs::{Job, Jobs, Outcome, Reporter};
use crate::replay::view::chance_battles;
use crate::replay::{Replay, WinChances};

/// Other seeds may last far longer than the recorded one. An answer this slow is the last.
const PATIENCE: Duration = Duration::from_secs(10);

/// A battle, whatever its notes.
#[derive(Clone)]
struct Recording(Arc<Replay>);

impl PartialEq for Recording {
    fn eq(&self, other: &Self) -> bool {
        self.0.is_same_recording(&other.0)
    }
}

#[derive(Default)]
pub struct Chance(Job<Recording, WinChances>);

impl Chance {
    /// The sharpest answer so far for this battle.
    pub fn of(&mut self, jobs: &Jobs, replay: &Arc<Replay>) -> Option<&Outcome<WinChances>> {
        self.0.ask(jobs, Recording(replay.clone()), sharpen);
        self.0.answer().filter(|answer| !answer.is_stale).map(|answer| answer.outcome)
    }
}

fn sharpen(Recording(replay): &Recording, reporter: &Reporter<WinChances>) -> Outcome<WinChances> {
    let play = |battles| {
        let started = Instant::now();
        let chances = replay.win_chances(battles, reporter.progress());
        chances.map(|chances| (chances, started.elapsed())).map_err(|error| error.to_string())
    };
    let steps = chance_battles(replay);
    let (mut chances, mut took) = play(steps[0])?;
    for &battles in &steps[1..] {
        if took > PATIENCE {
            break;
        }
        reporter.rough(chances);
        (chances, took) = play(battles)?;
    }
    Ok(chances)
}
