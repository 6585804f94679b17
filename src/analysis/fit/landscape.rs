//! Which cells each value moves, and what they have come to so far.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use rayon::prelude::*;

use super::evaluator::{Evaluator, Item, Reading};
use super::if_playable;
use crate::analysis::Stopped;
use crate::battle::Values;
use crate::formula::Number;

/// Up to this many values are also probed with the others moved, in case one masks another.
const FEW_KNOBS: usize = 8;

/// Lower is better, in the order of the fields.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Score {
    /// Cells and levels that break a target.
    pub broken: u64,
    pub differing: u64,
    pub distance: i128,
}

impl Score {
    pub const UNPLAYABLE: Self = Self { broken: 1 << 32, differing: 0, distance: 0 };
}

impl std::ops::AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.broken += other.broken;
        self.differing += other.differing;
        self.distance += other.distance;
    }
}

/// The cells that the same knobs move, or one level of a target.
pub(super) struct Group {
    pub knobs: Vec<usize>,
    pub items: Vec<usize>,
    pub is_level: bool,
    /// A level is left out of the search until an answer breaks it.
    pub is_active: bool,
}

/// A group, and the steps of its knobs.
pub(super) type Setting = (usize, Vec<i64>);

pub(super) struct Outcome {
    pub score: Score,
    /// None, if these values can't be played.
    pub readings: Option<Vec<Reading>>,
}

pub(super) struct Landscape<'a> {
    pub evaluator: &'a Evaluator<'a>,
    pub groups: Vec<Group>,
    pub values: Values,
    known: HashMap<Setting, Outcome>,
}

/// Settings that agree on their knobs, and so share one table.
#[derive(Default)]
struct Batch {
    steps: BTreeMap<usize, i64>,
    settings: Vec<Setting>,
}

impl<'a> Landscape<'a> {
    /// Plays each knob at both ends of its range, and groups the cells by the knobs that move them.
    pub fn survey(evaluator: &'a Evaluator<'a>) -> Result<Self, Stopped> {
        let all = Vec::from_iter(0..evaluator.items.len());
        let knobs = &evaluator.free.knobs;
        let usable =
            Vec::from_iter((0..knobs.len()).filter(|at| !evaluator.in_reference.contains(at)));
        let mut backgrounds = vec![Vec::new()];
        if (2..=FEW_KNOBS).contains(&usable.len()) {
            backgrounds.push(usable.iter().map(|&at| (at, knobs[at].start + 1)).collect());
        }
        let mut movers = vec![BTreeSet::new(); all.len()];
        for background in backgrounds {
            let Some(usual) = if_playable(evaluator.read(&background, &all))? else { continue };
            let probe = |&at: &usize| {
                let (start, [low, high]) = (knobs[at].start, knobs[at].range);
                let mut moved = Vec::new();
                for mut end in [if start > 1 { 1 } else { low }, high] {
                    while end != start {
                        let settings = [&background[..], &[(at, end)]].concat();
                        if let Some(found) = if_playable(evaluator.read(&settings, &all))? {
                            moved.extend(all.iter().filter(|&&item| found[item] != usual[item]));
                            break;
                        }
                        end = start + (end - start) / 2;
                    }
                }
                Ok((at, moved))
            };
            let probed: Result<Vec<(usize, Vec<usize>)>, Stopped> =
                usable.par_iter().map(probe).collect();
            for (at, moved) in probed? {
                moved.into_iter().for_each(|item| _ = movers[item].insert(at));
            }
        }
        let mut grouped = BTreeMap::<_, Vec<usize>>::new();
        for (item, knobs) in movers.into_iter().enumerate() {
            let level = matches!(evaluator.items[item], Item::Level { .. }).then_some(item);
            grouped.entry((level, Vec::from_iter(knobs))).or_default().push(item);
        }
        let groups = grouped.into_iter().map(|((level, knobs), items)| Group {
            knobs,
            items,
            is_level: level.is_some(),
            is_active: level.is_none(),
        });
        let values = Values::new(&evaluator.today);
        Ok(Self { evaluator, groups: groups.collect(), values, known: HashMap::new() })
    }

    pub fn moves_compared_cells(&self) -> bool {
        let moved = self.groups.iter().filter(|group| !group.knobs.is_empty());
        (moved.flat_map(|group| &group.items))
            .any(|&item| matches!(&self.evaluator.items[item], Item::Cell(table_cell) if table_cell.wanted.is_some()))
    }

    /// The knobs that the search moves.
    pub fn knobs(&self) -> BTreeSet<usize> {
        self.active().flat_map(|(_, group)| group.knobs.iter().copied()).collect()
    }

    pub fn active(&self) -> impl Iterator<Item = (usize, &Group)> {
        self.groups.iter().enumerate().filter(|(_, group)| group.is_active)
    }

    /// The active groups that any of `knobs` moves.
    pub fn moved_by(&self, knobs: &[usize]) -> Vec<usize> {
        let moved = self.active().filter(|(_, it)| it.knobs.iter().any(|at| knobs.contains(at)));
        moved.map(|(group, _)| group).collect()
    }

    pub fn values(&self, point: &[i64]) -> Vec<(String, Number)> {
        let knobs = &self.evaluator.free.knobs;
        let value = |at: usize| (knobs[at].path.clone(), knobs[at].value(point[at]));
        self.knobs().into_iter().map(value).collect()
    }

    pub fn setting(&self, group: usize, point: &[i64]) -> Setting {
        (group, self.groups[group].knobs.iter().map(|&at| point[at]).collect())
    }

    /// Every way to give each knob of a group one of its `choices`. The last knob changes fastest.
    pub fn settings(&self, group: usize, choices: impl Fn(usize) -> Vec<i64>) -> Vec<Setting> {
        let mut all = vec![Vec::new()];
        for &at in &self.groups[group].knobs {
            let choices = choices(at);
            let longer =
                |head: Vec<i64>| choices.iter().map(move |&it| [&head[..], &[it]].concat());
            all = all.into_iter().flat_map(longer).collect();
        }
        all.into_iter().map(|steps| (group, steps)).collect()
    }

    /// The outcome of a setting that has been fetched.
    pub fn outcome(&self, setting: &Setting) -> &Outcome {
        &self.known[setting]
    }

    /// The score of some groups at a point, with the distance of `knobs`.
    pub fn score(
        &mut self,
        groups: &[usize],
        knobs: &[usize],
        point: &[i64],
    ) -> Result<Score, Stopped> {
        let settings: Vec<_> = groups.iter().map(|&group| self.setting(group, point)).collect();
        self.fetch(settings.iter().cloned())?;
        let distance =
            knobs.iter().map(|&at| self.evaluator.free.knobs[at].distance(point[at])).sum();
        let mut score = Score { distance, ..Score::default() };
        settings.iter().for_each(|setting| score += self.outcome(setting).score);
        Ok(score)
    }

    pub fn differing(&mut self, point: &[i64]) -> Result<usize, Stopped> {
        let groups: Vec<usize> = self.active().map(|(group, _)| group).collect();
        Ok(self.score(&groups, &[], point)?.differing as usize)
    }

    /// Plays the settings that aren't known yet, in as few tables as a first fit packs them into.
    pub fn fetch(&mut self, wanted: impl IntoIterator<Item = Setting>) -> Result<(), Stopped> {
        self.evaluator.progress.go_on()?;
        let wanted = wanted.into_iter().filter(|setting| !self.known.contains_key(setting));
        let mut batches: Vec<Batch> = Vec::new();
        let (mut last_group, mut next) = (usize::MAX, 0);
        for setting in wanted.collect::<BTreeSet<_>>() {
            let steps = || self.groups[setting.0].knobs.iter().copied().zip(setting.1.clone());
            let agrees = |batch: &Batch| {
                let mut own = self.groups[setting.0].knobs.iter().zip(&setting.1);
                own.all(|(at, steps)| batch.steps.get(at).is_none_or(|other| other == steps))
            };
            // Groups list their settings in the same order, so the next batch most often agrees.
            let from = if setting.0 == last_group { next } else { 0 };
            let found = (from..batches.len()).chain(0..from).find(|&at| agrees(&batches[at]));
            let at = found.unwrap_or(batches.len());
            batches.resize_with(batches.len().max(at + 1), Batch::default);
            (last_group, next) = (setting.0, at + 1);
            batches[at].steps.extend(steps());
            batches[at].settings.push(setting);
        }
        let (evaluator, groups) = (self.evaluator, &self.groups);
        let played: Result<Vec<_>, Stopped> =
            batches.par_iter().map(|batch| play(evaluator, groups, &batch.settings)).collect();
        for (setting, readings) in played?.into_iter().flatten() {
            let score = readings.as_ref().map_or(Score::UNPLAYABLE, |it| self.judge(setting.0, it));
            self.known.insert(setting, Outcome { score, readings });
        }
        Ok(())
    }

    fn judge(&self, group: usize, readings: &[Reading]) -> Score {
        let mut score = Score::default();
        for (&item, reading) in self.groups[group].items.iter().zip(readings) {
            match (&self.evaluator.items[item], reading) {
                (Item::Cell(table_cell), &Reading::Hits([least, most])) => {
                    let is_off =
                        table_cell.wanted.is_some_and(|[low, high]| least < low || most > high);
                    score.differing += u64::from(is_off);
                    let breaks = |hits| self.evaluator.breaks(table_cell, hits, &self.values);
                    score.broken += u64::from(breaks(least) || least != most && breaks(most));
                }
                (_, Reading::Level { holds: false, .. }) => score.broken += 1,
                _ => {}
            }
        }
        score
    }
}

type Played = Vec<(Setting, Option<Vec<Reading>>)>;

/// If the table fails, halves the settings until the ones at fault stand alone.
fn play(evaluator: &Evaluator, groups: &[Group], settings: &[Setting]) -> Result<Played, Stopped> {
    let steps = settings.iter().flat_map(|(group, steps)| groups[*group].knobs.iter().zip(steps));
    let steps: BTreeMap<usize, i64> = steps.map(|(&at, &steps)| (at, steps)).collect();
    let mut items: Vec<usize> =
        settings.iter().flat_map(|(group, _)| &groups[*group].items).copied().collect();
    items.sort_unstable();
    let Some(readings) = if_playable(evaluator.read(&Vec::from_iter(steps), &items))? else {
        if let [only] = settings {
            return Ok(vec![(only.clone(), None)]);
        }
        let (left, right) = settings.split_at(settings.len() / 2);
        return Ok([play(evaluator, groups, left)?, play(evaluator, groups, right)?].concat());
    };
    let reading = |item: &usize| readings[items.partition_point(|other| other < item)].clone();
    let own = |setting: &Setting| Some(groups[setting.0].items.iter().map(reading).collect());
    Ok(settings.iter().map(|setting| (setting.clone(), own(setting))).collect())
}
