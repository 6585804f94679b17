//! Branch and bound over the whole ranges of a few knobs.
//!
//! While a count moves one way with each knob, it lies between its counts at the corners of a box.
//! So a cell that is too high at every corner differs all over the box. A count that is seen
//! outside its corners ends that reasoning, and the box is searched point by point.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::evaluator::{Item, Reading};
use super::landscape::{Landscape, Score, Setting};
use crate::analysis::Stopped;

const MOST_SPLITS: usize = 20_000;
/// Up to this many counts are each tested against the targets.
const NARROW: u64 = 8;

/// A range of steps for each knob of a block.
type Ranges = Vec<[i64; 2]>;
/// For each cell of a group, the lowest and the highest of its fewest hits, then of its most.
type Spans = Vec<[u64; 4]>;

struct Block<'a> {
    knobs: &'a [usize],
    groups: Vec<usize>,
    best: Score,
    open: BinaryHeap<Reverse<(Score, i64, Ranges)>>,
    is_monotone: bool,
    is_exhaustive: bool,
}

/// Moves each block of knobs to its best place, with all others as in `point`. Blocks share no
/// group, so they share tables. Gives whether it ruled out everything else within `most_tables`.
pub(super) fn settle(
    land: &mut Landscape,
    blocks: &[Vec<usize>],
    point: &mut [i64],
    most_tables: u64,
) -> Result<bool, Stopped> {
    let limit = land.evaluator.tables() + most_tables;
    let here: Vec<_> = land.active().map(|(group, _)| land.setting(group, point)).collect();
    land.fetch(here)?;
    let mut searches = Vec::new();
    for knobs in blocks {
        let groups = land.moved_by(knobs);
        let best = land.score(&groups, knobs, point)?;
        let mut block = Block {
            knobs,
            groups,
            best,
            open: BinaryHeap::new(),
            is_monotone: true,
            is_exhaustive: true,
        };
        block.restart(land);
        searches.push(block);
    }
    for _ in 0..MOST_SPLITS {
        let (mut splits, mut wanted) = (Vec::new(), Vec::new());
        for (at, block) in searches.iter_mut().enumerate() {
            let Some(Reverse((_, _, whole))) = block.open.pop().filter(|it| it.0.0 < block.best)
            else {
                block.open.clear();
                continue;
            };
            let halves = block.halves(land, &whole);
            for (half, &group) in
                halves.iter().flat_map(|it| std::iter::repeat(it).zip(&block.groups))
            {
                wanted.extend(block.corners(land, group, half, point));
            }
            splits.push((at, whole, halves));
        }
        if splits.is_empty() {
            return Ok(searches.iter().all(|block| block.is_exhaustive));
        }
        if land.evaluator.tables() > limit {
            break;
        }
        land.fetch(wanted)?;
        for (at, whole, halves) in splits {
            searches[at].take(land, &whole, halves, point)?;
        }
    }
    Ok(false)
}

impl Block<'_> {
    fn restart(&mut self, land: &Landscape) {
        let whole = self.knobs.iter().map(|&at| land.evaluator.free.knobs[at].range).collect();
        self.open = BinaryHeap::from([Reverse((Score::default(), 0, whole))]);
    }

    /// Cuts the range that is widest for the size of its values.
    fn halves(&self, land: &Landscape, whole: &Ranges) -> [Ranges; 2] {
        let width = |side: usize| {
            let ([low, high], start) =
                (whole[side], land.evaluator.free.knobs[self.knobs[side]].start);
            (high - low) as f64 / (low.abs().max(start.abs()) + 1) as f64
        };
        let side = (0..whole.len()).max_by(|&a, &b| width(a).total_cmp(&width(b))).unwrap_or(0);
        let [low, high] = whole[side];
        // Zero stands alone, since it is often unplayable. Neighbouring halves share a corner.
        let cut = match (low, high - low) {
            (0, _) | (_, 1) => [[low, low], [low + 1, high]],
            (_, width) => [[low, low + width / 2], [low + width / 2, high]],
        };
        cut.map(|range| [&whole[..side], &[range], &whole[side + 1..]].concat())
    }

    fn corners(
        &self,
        land: &Landscape,
        group: usize,
        ranges: &Ranges,
        point: &[i64],
    ) -> Vec<Setting> {
        land.settings(group, |at| match self.knobs.iter().position(|&own| own == at) {
            Some(side) if ranges[side][0] < ranges[side][1] => ranges[side].to_vec(),
            Some(side) => vec![ranges[side][0]],
            None => vec![point[at]],
        })
    }

    /// None for a level of a target, or where a corner can't be played.
    fn spans(
        &self,
        land: &Landscape,
        group: usize,
        ranges: &Ranges,
        point: &[i64],
    ) -> Option<Spans> {
        let mut spans = vec![[u64::MAX, 0, u64::MAX, 0]; land.groups[group].items.len()];
        for corner in self.corners(land, group, ranges, point) {
            for (span, reading) in spans.iter_mut().zip(land.outcome(&corner).readings.as_ref()?) {
                let &Reading::Hits([least, most]) = reading else { return None };
                *span =
                    [span[0].min(least), span[1].max(least), span[2].min(most), span[3].max(most)];
            }
        }
        Some(spans)
    }

    fn take(
        &mut self,
        land: &mut Landscape,
        whole: &Ranges,
        halves: [Ranges; 2],
        point: &mut [i64],
    ) -> Result<(), Stopped> {
        // The best point so far has been played too, and often lies where a count turns back.
        let best: Ranges = self.knobs.iter().map(|&at| [point[at]; 2]).collect();
        let turns = |half: &Ranges| {
            let holds_best = half.iter().zip(&best).all(|(a, b)| a[0] <= b[0] && b[0] <= a[1]);
            self.escapes(land, whole, half, point)
                || holds_best && self.escapes(land, half, &best, point)
        };
        if self.is_monotone && halves.iter().any(turns) {
            self.is_monotone = false;
            self.restart(land);
            return Ok(());
        }
        for half in halves {
            for end in 0..2 {
                let mut corner = point.to_vec();
                self.knobs.iter().zip(&half).for_each(|(&at, range)| corner[at] = range[end]);
                let score = land.score(&self.groups, self.knobs, &corner)?;
                if score < self.best {
                    self.best = score;
                    point.copy_from_slice(&corner);
                }
            }
            let size: i64 = half.iter().map(|[low, high]| high - low).sum();
            if size > 0 {
                let bound = self.bound(land, &half, point);
                self.open.push(Reverse((bound, size, half)));
            }
        }
        Ok(())
    }

    /// Whether a count at a corner of `half` lies outside those at the corners of `whole`.
    fn escapes(&self, land: &Landscape, whole: &Ranges, half: &Ranges, point: &[i64]) -> bool {
        let is_outside = |(a, b): (&[u64; 4], &[u64; 4])| b[0] < a[0] || b[3] > a[3];
        let has_zero_at_end = whole.iter().any(|&[low, high]| low == 0 && high > 0);
        !has_zero_at_end
            && self.groups.iter().any(|&group| {
                let [outer, inner] = [whole, half].map(|it| self.spans(land, group, it, point));
                outer.zip(inner).is_some_and(|(a, b)| a.iter().zip(&b).any(is_outside))
            })
    }

    /// No point of the box scores lower.
    fn bound(&mut self, land: &Landscape, ranges: &Ranges, point: &[i64]) -> Score {
        let mut bound = Score::default();
        for (&at, &[low, high]) in self.knobs.iter().zip(ranges) {
            let knob = &land.evaluator.free.knobs[at];
            bound.distance += knob.distance(knob.start.clamp(low, high));
        }
        let has_zero_at_end = ranges.iter().any(|&[low, high]| low == 0 && high > 0);
        for &group in self.groups.iter().filter(|_| self.is_monotone && !has_zero_at_end) {
            let corners = self.corners(land, group, ranges, point);
            if corners.iter().all(|corner| land.outcome(corner).readings.is_none()) {
                return Score::UNPLAYABLE;
            }
            if let [only] = &corners[..] {
                bound += land.outcome(only).score;
                continue;
            }
            let spans = self.spans(land, group, ranges, point).unwrap_or_default();
            for (&item, [low, top_least, low_most, high]) in
                land.groups[group].items.iter().zip(spans)
            {
                let Item::Cell(table_cell) = &land.evaluator.items[item] else { continue };
                let is_off =
                    table_cell.wanted.is_some_and(|it| top_least < it[0] || low_most > it[1]);
                bound.differing += u64::from(is_off);
                // Only a search that has yet to keep the targets needs to be led to them.
                let breaks = |hits| land.evaluator.breaks(table_cell, hits, &land.values);
                if self.best.broken > 0 && high - low < NARROW {
                    bound.broken += u64::from((low..=high).all(breaks));
                } else if self.best.broken > 0 && is_off && breaks(low) && breaks(high) {
                    bound.broken += 1;
                    self.is_exhaustive = false;
                }
            }
        }
        bound
    }
}
