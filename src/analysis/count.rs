//! What it takes to fell an enemy: the figure in one cell of the hits-to-kill table.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{RowKind, grouped, percent};
use crate::formula::Number;
use crate::project::Problem;

/// As an end of [`Count::hits`], no number of hits.
pub(crate) const ENDLESS: u64 = u64::MAX;
/// A count at either end that is less likely than this isn't listed.
const LEAST_LISTED: f64 = 1e-12;
const MICROSECONDS: f64 = 1e6;

/// What it takes to fell the enemy.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Count {
    /// Exactly this many hits.
    Hits(u64),
    /// The enemy falls in this round.
    Rounds(u64),
    /// Exactly this many seconds.
    Seconds(Number),
    /// It depends on chance.
    Varies(Arc<Spread>),
    /// More than this many hits, rounds or whole seconds, where the counting stops.
    Over(u64, RowKind),
    /// It is proven that the enemy doesn't fall.
    Never,
    /// The cell can't be played.
    Failed(Arc<Problem>),
}

/// The chance of each count. Time is counted in microseconds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spread {
    /// What is counted.
    pub kind: RowKind,
    /// The fewest.
    pub least: u64,
    /// The most, unless no end was found.
    pub most: Option<u64>,
    /// The mean, where the enemy falls.
    pub mean: f64,
    /// In order, with a long tail cut off.
    pub chances: Vec<(u64, f64)>,
    /// The chance that the enemy never falls.
    pub never: f64,
    /// How many trials were sampled, if the chances aren't exact.
    pub trials: Option<u64>,
}

/// Drops the error of adding floats up, so that a mean of 8 reads as 8.
fn tidied(value: f64) -> f64 {
    // Twelve digits are kept. A float holds each power of ten up to the last one exactly.
    let mut scale = 1.0;
    while value * scale < 1e11 && scale < 1e22 {
        scale *= 10.0;
    }
    (value * scale).round() / scale
}

impl Spread {
    /// From the chance of each count that can occur, of which there is at least one.
    pub(super) fn new(
        kind: RowKind,
        all: &BTreeMap<u64, f64>,
        is_bounded: bool,
        never: f64,
    ) -> Self {
        let all = Vec::from_iter(all.iter().map(|(&count, &chance)| (count, chance)));
        let total: f64 = all.iter().map(|(_, chance)| chance).sum();
        let sum: f64 = all.iter().map(|&(count, chance)| count as f64 * chance).sum();
        let is_listed = |(_, chance): &(u64, f64)| *chance >= LEAST_LISTED;
        let listed = all.iter().position(is_listed).zip(all.iter().rposition(is_listed));
        let listed = listed.map_or(&all[..], |(first, last)| &all[first..=last]);
        Self {
            kind,
            least: all[0].0,
            most: (is_bounded && never == 0.0).then(|| all[all.len() - 1].0),
            mean: tidied(sum / total),
            chances: listed.iter().map(|&(count, chance)| (count, tidied(chance))).collect(),
            never: tidied(never),
            trials: None,
        }
    }

    /// One of its counts in hits, rounds or seconds.
    pub fn figure(&self, count: f64) -> f64 {
        if self.kind == RowKind::Seconds { count / MICROSECONDS } else { count }
    }

    /// The highest count that is reached more often than `rarely`.
    fn reached_more_than(&self, rarely: f64) -> u64 {
        let mut tail = 0.0;
        let found = self.chances.iter().rfind(|(_, chance)| {
            tail += chance;
            tail > rarely
        });
        found.map_or(self.least, |(count, _)| *count)
    }

    fn rarely_passed(&self) -> u64 {
        self.reached_more_than(1e-3)
    }

    /// A count with its noun, such as `3 hits`.
    pub fn spelled(&self, count: u64) -> String {
        Count::certain(count, self.kind).spelled()
    }

    /// As a damage calculator has it: `2 hits 37.5%, 3 hits 62.5%`. Of many, it gives the likeliest,
    /// or where those say little, the middle of the range.
    pub fn in_words(&self) -> String {
        const MOST_NAMED: usize = 6;
        let mut named = self.chances.clone();
        named.sort_by(|a, b| b.1.total_cmp(&a.1));
        let others: f64 = named.drain(MOST_NAMED.min(named.len())..).map(|it| it.1).sum();
        if others > 0.25 && self.never == 0.0 {
            let [low, middle, high] =
                [0.95, 0.5, 0.05].map(|it| self.spelled(self.reached_more_than(it)));
            return format!("a median of {middle}, and 9 times in 10 from {low} to {high}");
        }
        named.sort_by_key(|(count, _)| *count);
        let named = named.into_iter().map(|(count, chance)| (self.spelled(count), chance));
        let rest = [("others".into(), others), ("never".into(), self.never)];
        let parts = named.chain(rest).filter(|(_, chance)| *chance > 0.0);
        Vec::from_iter(parts.map(|(name, chance)| format!("{name} {}", percent(chance)))).join(", ")
    }

    fn range_in_words(&self) -> String {
        let shown = |count: u64| match self.kind {
            RowKind::Seconds => format!("{:.1}", self.figure(count as f64)),
            _ => count.to_string(),
        };
        let about = if self.trials.is_some() { "≈" } else { "" };
        match self.most {
            Some(most) if most == self.least => format!("{about}{}", shown(most)),
            Some(most) => format!("{about}{}–{}", shown(self.least), shown(most)),
            None => format!("{about}{}+", shown(self.least)),
        }
    }
}

impl Count {
    /// So many hits, rounds or microseconds.
    pub(super) fn certain(count: u64, kind: RowKind) -> Self {
        match kind {
            RowKind::Hits | RowKind::Support => Self::Hits(count),
            RowKind::Rounds => Self::Rounds(count),
            RowKind::Seconds => Self::Seconds(
                Number::ratio(count as i64, MICROSECONDS as i64).unwrap_or(Number::ZERO),
            ),
        }
    }

    /// Its chances, if it depends on chance.
    pub fn spread(&self) -> Option<&Spread> {
        if let Self::Varies(spread) = self { Some(spread) } else { None }
    }

    /// The ends to draw, if it depends on chance. A range with no end stops where it gets rare.
    pub fn range(&self) -> Option<[f64; 2]> {
        let it = self.spread().filter(|it| it.never == 0.0)?;
        Some(
            [it.least, it.most.unwrap_or_else(|| it.rarely_passed())]
                .map(|end| it.figure(end as f64)),
        )
    }

    /// How high a plot has to reach for all but its rarest counts.
    pub fn top(&self) -> Option<f64> {
        let rare = self.spread().map_or(0.0, |it| it.figure(it.rarely_passed() as f64));
        Some(self.to_f64()?.max(rare))
    }

    /// The figure or its mean, for a plot.
    pub fn to_f64(&self) -> Option<f64> {
        match self {
            Self::Hits(count) | Self::Rounds(count) => Some(*count as f64),
            Self::Seconds(seconds) => Some(seconds.to_f64()),
            Self::Varies(spread) => (spread.never == 0.0).then(|| spread.figure(spread.mean)),
            Self::Over(..) | Self::Never | Self::Failed(_) => None,
        }
    }

    /// The fewest and the most hits that it can be, if it counts hits. Either may be [`ENDLESS`].
    pub(crate) fn hits(&self) -> Option<[u64; 2]> {
        match self {
            Self::Hits(hits) => Some([*hits; 2]),
            Self::Varies(it) if it.kind == RowKind::Hits => {
                Some([it.least, it.most.unwrap_or(ENDLESS)])
            }
            Self::Over(hits, RowKind::Hits) => Some([hits + 1, ENDLESS]),
            Self::Never => Some([ENDLESS; 2]),
            Self::Rounds(_)
            | Self::Seconds(_)
            | Self::Varies(_)
            | Self::Over(..)
            | Self::Failed(_) => None,
        }
    }

    /// Why it has no figure, if a limit or a fault is the cause.
    pub fn error(&self) -> Option<String> {
        match self {
            Self::Over(..) => {
                Some(format!("it takes {}, where the counting stops", self.spelled()))
            }
            Self::Failed(problem) => Some(problem.to_string()),
            Self::Hits(_) | Self::Rounds(_) | Self::Seconds(_) | Self::Varies(_) | Self::Never => {
                None
            }
        }
    }

    /// With its noun, such as `2–3 hits, mean 2.6`.
    pub fn spelled(&self) -> String {
        match self {
            Self::Hits(1) => "1 hit".into(),
            Self::Rounds(1) => "1 round".into(),
            Self::Hits(count) => format!("{} hits", grouped(*count)),
            Self::Rounds(count) => format!("{} rounds", grouped(*count)),
            Self::Varies(it) => {
                let end = self.to_f64().map_or("or never".into(), |mean| format!("mean {mean:.2}"));
                format!("{} {}, {end}", it.range_in_words(), it.kind.noun())
            }
            Self::Over(count, kind) => format!("over {} {}", grouped(*count), kind.noun()),
            Self::Seconds(_) | Self::Never => self.to_string(),
            Self::Failed(_) => "no figure".into(),
        }
    }
}

impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let unit = |kind| if kind == RowKind::Seconds { " s" } else { "" };
        f.pad(&match self {
            Self::Hits(count) | Self::Rounds(count) => count.to_string(),
            Self::Seconds(seconds) => format!("{} s", seconds.to_decimal(2)),
            Self::Varies(it) => match self.to_f64() {
                Some(mean) => format!("{}{} ({mean:.1})", it.range_in_words(), unit(it.kind)),
                None => format!("{}{} or never", it.range_in_words(), unit(it.kind)),
            },
            Self::Over(count, kind) => format!("over {}{}", grouped(*count), unit(*kind)),
            Self::Never => "never".to_owned(),
            Self::Failed(_) => "?".to_owned(),
        })
    }
}
