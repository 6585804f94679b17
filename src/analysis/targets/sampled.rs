//! Targets that are judged from a sample of battles.

use super::share::MoveShare;
use super::{TargetResult, Test, Verdict, shown};
use crate::analysis::run::{Tally, play_all};
use crate::analysis::statistics::wilson_at;
use crate::analysis::{Interval, Run, Stopped, Summary, grouped};
use crate::battle::{Outcome, Rules, Values};
use crate::project::model::{Battles, Formula};

/// Each look at a sample is a chance to be fooled, so verdicts rest on 99.9% intervals.
const Z_VERDICT: f64 = 3.290_526_731_491_926;

/// Targets are checked after each edit, so one whose player is slow starts with fewer battles.
const SLOW_DIVISOR: u64 = 50;
const FEWEST_SLOW: u64 = 50;

/// A figure of a sample.
pub(super) struct Estimate {
    pub value: f64,
    pub interval: Interval,
    /// Whether every battle that counts gave this same value.
    pub is_unanimous: bool,
}

impl Estimate {
    /// No sample proves a rate of 100%. So where every battle has landed exactly on an end of the
    /// range, the interval isn't held against that end.
    fn verdict(&self, wanted: Interval) -> Verdict {
        let Interval { low, high } = self.interval;
        let is_on = |end: f64| self.is_unanimous && self.value == end;
        if (low >= wanted.low || is_on(wanted.low)) && (high <= wanted.high || is_on(wanted.high)) {
            Verdict::Met
        } else if high < wanted.low || low > wanted.high {
            Verdict::Missed
        } else {
            Verdict::TooClose
        }
    }
}

/// What a target measures, and how.
struct Measure<'a, T> {
    name: &'static str,
    is_rate: bool,
    empty: &'a (dyn Fn() -> T + Sync),
    /// The figure, or why there is none.
    estimate: &'a dyn Fn(&T) -> Result<Estimate, String>,
}

type Tested = Result<TargetResult, Stopped>;

impl Test<'_> {
    pub(super) fn win_rate(&self, encounter: &str, range: [&Formula; 2]) -> Tested {
        let rules = Rules::compile(self.project, encounter)?;
        let estimate = &|all: &Summary| {
            let (wins, battles) = (all.count(Outcome::Win), all.battles());
            let interval = wilson_at(wins as f64, battles as f64, Z_VERDICT);
            Ok(Estimate {
                value: all.win_rate(),
                interval,
                is_unanimous: wins % battles.max(1) == 0,
            })
        };
        let empty = &|| Summary::empty(&rules);
        self.sampled(&rules, range, Measure { name: "win rate", is_rate: true, empty, estimate })
    }

    pub(super) fn length(&self, encounter: &str, battles: Battles, range: [&Formula; 2]) -> Tested {
        let rules = Rules::compile(self.project, encounter)?;
        let (name, lack) = match battles {
            Battles::All => ("mean length", "nothing was played"),
            Battles::Wins => ("mean length of wins", "the party never won"),
            Battles::Losses => ("mean length of losses", "the party never lost"),
        };
        let estimate = &|all: &Summary| {
            let (value, interval) = all.length_estimate(battles, Z_VERDICT).ok_or(lack)?;
            Ok(Estimate { value, interval, is_unanimous: false })
        };
        let empty = &|| Summary::empty(&rules);
        self.sampled(&rules, range, Measure { name, is_rate: false, empty, estimate })
    }

    pub(super) fn move_share(
        &self,
        encounter: &str,
        actor: &str,
        of: &str,
        range: [&Formula; 2],
    ) -> Tested {
        let rules = Rules::compile(self.project, encounter)?;
        let Some(kind) = rules.fielded().find(|&kind| &*rules.kind(kind).id == actor) else {
            let finding = format!("there is no share to measure: `{actor}` isn't in `{encounter}`");
            return Ok(self.plain(false, finding));
        };
        let estimate = &|all: &MoveShare| {
            all.estimate(Z_VERDICT).ok_or_else(|| format!("`{actor}` used no move"))
        };
        let empty = &|| MoveShare::new(kind, rules.find_move(of));
        self.sampled(&rules, range, Measure { name: "share", is_rate: true, empty, estimate })
    }

    fn sampled<T: Tally>(&self, rules: &Rules, ends: [&Formula; 2], measure: Measure<T>) -> Tested {
        let Measure { name, is_rate, empty, estimate } = measure;
        let values = Values::new(self.project);
        let [low, high] = ends.map(|end| values.evaluate(end, &[]));
        let wanted = Interval { low: low?.to_f64(), high: high?.to_f64() };
        let mut battles = self.run.battles;
        if rules.is_slow_to_play() {
            battles = (battles / SLOW_DIVISOR).max(battles.min(FEWEST_SLOW));
        }
        let mut run = Run { battles, ..*self.run };
        let mut tally = play_all(rules, &run, self.progress, empty)?;
        for _ in 0..self.more_looks {
            if estimate(&tally).is_ok_and(|found| found.verdict(wanted) == Verdict::TooClose) {
                run = run.followed_by(battles.saturating_mul(3));
                battles = battles.saturating_add(run.battles);
                tally.merge(play_all(rules, &run, self.progress, empty)?);
            }
        }
        let found = match estimate(&tally) {
            Ok(found) => found,
            Err(why) => {
                let played = grouped(battles);
                let finding = format!("there is no {name} to measure: {why} in {played} battles");
                return Ok(self.plain(false, finding));
            }
        };
        let (Estimate { value, interval, .. }, verdict) = (&found, found.verdict(wanted));
        let shown = |value| shown(value, is_rate);
        let bound = match verdict {
            Verdict::Met if interval.low < wanted.low => {
                format!(" (at least {})", shown(interval.low))
            }
            Verdict::Met if interval.high > wanted.high => {
                format!(" (at most {})", shown(interval.high))
            }
            _ => String::new(),
        };
        let [figure, low, high] = [*value, wanted.low, wanted.high].map(shown);
        Ok(TargetResult {
            id: self.id.clone(),
            verdict,
            is_met: wanted.contains(*value),
            finding: format!("{name} {figure}{bound}, wanted from {low} to {high}"),
            sample: Some((*value, *interval, battles)),
            wanted: Some(wanted),
            is_rate,
        })
    }
}
