//! Ranks a project's numbers by what one step of each does to an encounter's win rate.

mod step;

pub use step::Nudge;

use super::run::fold_seeds;
use super::sums::{Sums, rate_interval};
use super::{Change, Progress, Run, Stopped};
use crate::battle::{Battle, Outcome, Rules, Seeded, State};
use crate::project::{Place, Problem, Project};

/// The greatest chance that any number at all is called an effect when it has none.
const FALSE_ALARM: f64 = 0.05;
/// Each battle of the baseline is kept, and each is played again for every number.
const MOST_BATTLES: u64 = 10_000_000;

/// How sure it is that a step moves the win rate. The surest sorts first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Evidence {
    /// It does, even allowing for how many numbers were tried.
    Clear,
    /// Battles differ, but chance would explain the win rate.
    Noise,
    /// Every battle had the same outcome and length.
    NoBattleChanged,
}

/// What one step of one number does.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The step.
    pub nudge: Nudge,
    /// The change in win rate. Its interval holds for this number alone.
    pub change: Change,
    /// Whether that is more than chance.
    pub evidence: Evidence,
}

/// The effects of the steps that have been tried.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sensitivity {
    /// The win rate with no step taken.
    pub win_rate: f64,
    /// By evidence, and then from the largest change.
    pub effects: Vec<Effect>,
    /// The steps after which the encounter can't be played, each with why.
    pub refused: Vec<(Nudge, String)>,
    /// How many steps are yet to be tried.
    pub left: usize,
}

/// The steps to try in one encounter.
#[derive(Clone, Debug)]
pub struct Nudges {
    project: Project,
    rules: Rules,
    nudges: Vec<Nudge>,
}

impl Nudges {
    /// Finds the numbers that the encounter can reach: among those that `patterns` name, or with
    /// none, among all that the project gives.
    pub fn find(
        project: &Project,
        encounter: &str,
        patterns: &[String],
        progress: &Progress,
    ) -> Result<Self, Stopped> {
        let rules = Rules::compile(project, encounter)?;
        let nudges = step::within_reach(project, &rules, patterns, progress)?;
        Ok(Self { project: project.clone(), rules, nudges })
    }

    /// How many battles [`Nudges::play`] plays.
    pub fn battles(&self, run: &Run) -> u64 {
        run.battles.saturating_mul(self.nudges.len() as u64 + 1)
    }

    /// Plays the run once as it is and once for each step, and reports the ranking as it grows.
    pub fn play(
        &self,
        run: &Run,
        progress: &Progress,
        mut report: impl FnMut(&Sensitivity),
    ) -> Result<Sensitivity, Stopped> {
        if run.battles > MOST_BATTLES {
            let cause = "too many battles to play for every number: the most is 10,000,000";
            return Err(Problem::error(&Place::root(), cause).into());
        }
        let baseline = endings(&self.rules, run, progress)?;
        let wins = baseline.iter().filter(|ending| ending.is_won()).count();
        let mut found = Sensitivity {
            win_rate: wins as f64 / run.battles.max(1) as f64,
            effects: Vec::new(),
            refused: Vec::new(),
            left: self.nudges.len(),
        };
        for nudge in &self.nudges {
            report(&found);
            let rules = nudge.rules(&self.project, &self.rules.encounter().id);
            match rules.and_then(|rules| endings(&rules, run, progress)) {
                Ok(stepped) => found.rank(self.effect(nudge, &baseline, &stepped, run)),
                Err(Stopped::Cancelled) => return Err(Stopped::Cancelled),
                Err(stopped) => found.refused.push((nudge.clone(), stopped.to_string())),
            }
            found.left -= 1;
        }
        Ok(found)
    }

    fn effect(&self, nudge: &Nudge, before: &[Ending], after: &[Ending], run: &Run) -> Effect {
        let mut sums = Sums::default();
        for (number, pair) in (0..).zip(before.iter().zip(after)) {
            sums.add([pair.0, pair.1].map(|it| it.is_won().into()), run.seed.wrapping_add(number));
        }
        let (mut change, [gained, lost]) = (sums.rate_change(run.battles), sums.ups_and_downs());
        // The rules differ, so seeing no other outcome doesn't prove that there is none.
        change.interval = rate_interval(gained, lost, run.battles);
        // Bonferroni's bound, unlike Holm's, doesn't change a verdict as the ranking fills in.
        let evidence = if sign_test(gained, lost) <= FALSE_ALARM / self.nudges.len() as f64 {
            Evidence::Clear
        } else if before == after {
            Evidence::NoBattleChanged
        } else {
            Evidence::Noise
        };
        Effect { nudge: nudge.clone(), change, evidence }
    }
}

impl Sensitivity {
    fn rank(&mut self, effect: Effect) {
        let key = |it: &Effect| (it.evidence, -it.change.mean.abs());
        let position = self.effects.partition_point(|other| key(other) <= key(&effect));
        self.effects.insert(position, effect);
    }

    /// The effects with this evidence, from the largest.
    pub fn with(&self, evidence: Evidence) -> impl Iterator<Item = &Effect> + Clone {
        self.effects.iter().filter(move |effect| effect.evidence == evidence)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
struct Ending {
    outcome: Outcome,
    /// In rounds, or in microseconds.
    length: u64,
}

impl Ending {
    fn is_won(&self) -> bool {
        self.outcome == Outcome::Win
    }
}

/// How each battle ends, in order of seed.
fn endings(rules: &Rules, run: &Run, progress: &Progress) -> Result<Vec<Ending>, Stopped> {
    let play = |(endings, state): &mut (Vec<Ending>, State), seed| -> Result<(), Stopped> {
        state.restart(rules);
        let outcome = Battle::new(rules, state, &mut Seeded::new(seed), &mut ()).play();
        let outcome = outcome.map_err(|fault| fault.with_seed(seed))?;
        let length =
            if rules.is_on_clock() { state.microseconds() as u64 } else { state.round().into() };
        endings.push(Ending { outcome, length });
        Ok(())
    };
    let empty = || (Vec::new(), State::new(rules));
    let played = fold_seeds(run, progress, empty, play, |all, later| all.0.extend(later.0));
    played.map(|(endings, _)| endings)
}

/// The exact chance that fair coins split at least this unevenly, either way.
fn sign_test(gained: f64, lost: f64) -> f64 {
    let tosses = gained + lost;
    // In logarithms, since one half to the power of thousands is too small for a float.
    let (mut term, mut tail) = (tosses * 0.5_f64.ln(), 0.0);
    for heads in (0..=gained.min(lost) as u64).map(|heads| heads as f64) {
        tail += term.exp();
        term += ((tosses - heads) / (heads + 1.0)).ln();
    }
    (2.0 * tail).min(1.0)
}
