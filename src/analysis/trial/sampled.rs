//! Samples a cell that is out of reach of an exact answer.

use std::collections::BTreeMap;

use super::{Bout, Counted, Dice, Ending, Noticed, Trial};
use crate::analysis::{Count, Spread};
use crate::battle::{Chance, Fault, Options, Seeded};
use crate::project::{Place, Problem};

/// Trials go on from the fewest to the most, for as long as they have taken fewer steps than this.
const STEPS: u64 = 50_000;
const FEWEST_TRIALS: u64 = 100;
const MOST_TRIALS: u64 = 1_000;

impl Trial<'_> {
    pub(super) fn sample(&mut self, bout: &Bout) -> Result<Counted, Fault> {
        let (mut seen, mut never, mut trials) = (BTreeMap::<u64, f64>::new(), 0.0, 0);
        self.steps = 0;
        while trials < FEWEST_TRIALS || trials < MOST_TRIALS && self.steps < STEPS {
            let mut dice =
                Noticed { seeded: Seeded::new(trials), choices: 0, stops_at_a_choice: false };
            match self.play(bout, &mut dice)? {
                Ending::Fell(count) => *seen.entry(count).or_default() += 1.0,
                Ending::Never => never += 1.0,
                Ending::Stopped(count) => {
                    return Ok(unknown(format!(
                        "a sampled trial took {}",
                        bout.over(count).spelled()
                    )));
                }
            }
            trials += 1;
        }
        if seen.is_empty() {
            return Ok(unknown(format!("the enemy fell in none of {trials} sampled trials")));
        }
        seen.values_mut().for_each(|chance| *chance /= trials as f64);
        // Samples miss the rare ends of the range, which dice that always fall one way reach.
        let (most_steps, mut is_bounded) = (100 + 20 * self.steps / trials, true);
        for dice in Loaded::ALL {
            match self.play(bout, &mut Loaded { most_steps, ..dice }) {
                Ok(Ending::Fell(count)) => _ = seen.entry(count).or_default(),
                Ok(Ending::Never | Ending::Stopped(_)) => is_bounded = false,
                // A chance to strike again that always comes up has no end.
                Err(_) => {}
            }
        }
        let spread = Spread::new(bout.kind, &seen, is_bounded, never / trials as f64);
        let count = Count::Varies(Spread { trials: Some(trials), ..spread }.into());
        Ok(Counted { count, unit_falls_at: self.unit_falls_at })
    }
}

fn unknown(cause: String) -> Counted {
    Count::Failed(Problem::error(&Place::of(["progression"]), cause).into()).into()
}

/// Dice that always take the first option that they can, or always the last.
#[derive(Clone, Copy)]
pub(in crate::analysis) struct Loaded {
    rolls_high: bool,
    /// Whether every chance comes up, and every draw takes its first entry.
    is_lucky: bool,
    most_steps: u64,
}

impl Loaded {
    pub const ALL: [Self; 4] = [
        Self::new(false, false),
        Self::new(false, true),
        Self::new(true, false),
        Self::new(true, true),
    ];

    const fn new(rolls_high: bool, is_lucky: bool) -> Self {
        Self { rolls_high, is_lucky, most_steps: u64::MAX }
    }
}

impl Chance for Loaded {
    fn choose(&mut self, options: Options<'_>) -> u64 {
        match options {
            Options::Even(count) => u64::from(self.rolls_high) * (count - 1),
            Options::Weighted { weights, .. } => {
                let mut possible = (0..weights.len()).filter(|&option| weights[option] > 0);
                if self.is_lucky { possible.next() } else { possible.next_back() }.unwrap_or(0)
                    as u64
            }
        }
    }
}

impl Dice for Loaded {
    fn choices(&self) -> u64 {
        0
    }

    fn has_had_enough(&self, steps: u64) -> bool {
        steps >= self.most_steps
    }
}
