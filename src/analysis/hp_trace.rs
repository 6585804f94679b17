//! Each side's HP through one battle, at moments that are the same for every battle.
//!
//! The first 64 moments are a round apart, or a quarter of a second. After that, the gap doubles
//! with every 32, so that even the longest battle has a few hundred.

use crate::battle::{Event, State, Team};

const MOMENTS_PER_DOUBLING: usize = 32;
const MICROSECONDS_PER_STEP: u64 = 250_000;

/// The rounds, or steps of the clock, that have passed at a moment.
fn steps_at(moment: usize) -> u64 {
    let doublings = (moment / MOMENTS_PER_DOUBLING).saturating_sub(1);
    ((moment - doublings * MOMENTS_PER_DOUBLING) as u64) << doublings
}

/// The rounds or seconds that have passed at a moment.
pub(super) fn time_at(moment: usize, is_on_clock: bool) -> f64 {
    steps_at(moment) as f64 * if is_on_clock { MICROSECONDS_PER_STEP as f64 / 1e6 } else { 1.0 }
}

pub(super) struct HpTrace {
    is_on_clock: bool,
    /// By moment and side, for the moments before the end.
    pub samples: Vec<[u64; 2]>,
    /// After the latest event on a clock, and at the end.
    pub latest: [u64; 2],
}

impl HpTrace {
    pub fn new(is_on_clock: bool) -> Self {
        Self { is_on_clock, samples: Vec::new(), latest: [0; 2] }
    }

    /// A battle that is over keeps the HP with which it ended.
    pub fn at(&self, moment: usize) -> [u64; 2] {
        self.samples.get(moment).copied().unwrap_or(self.latest)
    }

    pub fn event(&mut self, event: &Event<'_>, state: &State) {
        let hp = || Team::BOTH.map(|team| state.side_hp(team));
        match event {
            Event::Opened => {
                self.latest = hp();
                self.samples.clear();
                self.samples.push(self.latest);
            }
            // The clock has jumped to this event, so the moments on the way had the HP before it.
            _ if self.is_on_clock => {
                self.fill_before((state.microseconds() as u64).div_ceil(MICROSECONDS_PER_STEP));
                self.latest = hp();
            }
            Event::RoundBegan | Event::Ended { .. } => {
                self.latest = hp();
                self.fill_before(state.round().into());
            }
            _ => {}
        }
    }

    fn fill_before(&mut self, steps: u64) {
        while steps_at(self.samples.len()) < steps {
            self.samples.push(self.latest);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moments_grow_apart() {
        assert_eq!([0, 1, 63, 64, 65, 95, 96, 97].map(steps_at), [0, 1, 63, 64, 66, 126, 128, 132]);
        assert!(steps_at(600) > 4 * crate::battle::limits::MAX_LENGTH as u64);
    }
}
