//! How full each actor's gauge is, from the times at which its turns were due.

use crate::battle::Presence;
use crate::replay::{Condition, Replay};

/// From one frame on, a gauge fills evenly until its turn is due, or with no such time stands still.
#[derive(Clone, Copy, Default)]
struct Filling {
    frame: usize,
    seconds: f64,
    share: f64,
    due: Option<f64>,
}

impl Filling {
    fn share_at(self, now: f64) -> f64 {
        match self.due {
            None => self.share,
            Some(due) if now >= due => 1.0,
            Some(due) => {
                self.share + (1.0 - self.share) * (now - self.seconds) / (due - self.seconds)
            }
        }
    }
}

/// By actor, in order.
pub struct Gauges(Vec<Vec<Filling>>);

impl Gauges {
    pub fn of(replay: &Replay) -> Self {
        let mut all = vec![Vec::<Filling>::new(); replay.cast().len()];
        // When each actor entered or stood up, until its gauge starts.
        let mut entered = vec![None; all.len()];
        for (at, frame) in replay.frames().iter().enumerate() {
            for (actor, now) in &frame.changes {
                let fights = |it: &Condition| it.presence == Presence::Standing && !it.is_benched;
                let before = at.checked_sub(1).and_then(|at| replay.condition(*actor, at));
                if fights(now) && !before.is_some_and(fights) {
                    entered[*actor] = Some(&frame.seconds);
                }
                let (due, last) =
                    (now.next_turn.as_ref().map(|it| it.0.to_f64()), all[*actor].last().copied());
                if due == last.and_then(|it| it.due) {
                    continue;
                }
                // A first wait starts after the frames of entering, so only the next frame shows it.
                let since = entered[*actor].take();
                let is_late = at > 0 && since == Some(&replay.frames()[at - 1].seconds);
                let at = at - usize::from(is_late);
                let seconds = replay.frames()[at].seconds.0.to_f64();
                let share = last.map_or(0.0, |it| it.share_at(seconds));
                let starts_afresh =
                    now.presence != Presence::Standing || share >= 1.0 && due.is_some();
                all[*actor].push(Filling {
                    frame: at,
                    seconds,
                    share: if starts_afresh { 0.0 } else { share },
                    due,
                });
            }
        }
        Self(all)
    }

    /// From 0 to 1, if the actor has a gauge by then.
    pub fn at(&self, replay: &Replay, actor: usize, at: usize) -> Option<f64> {
        let own = &self.0[actor];
        let filling = own[..own.partition_point(|it| it.frame <= at)].last()?;
        Some(filling.share_at(replay.frames()[at].seconds.0.to_f64()))
    }
}
