//! A race among candidates: many get a few battles, and the promising ones get more.
//!
//! It takes no slopes and halves no ranges, since a win rate moves in steps and may turn back.

use std::collections::{BTreeMap, BTreeSet};

use super::aim::Score;
use super::{Tried, Tune};
use crate::analysis::vary::{indices_of, point_count, values_at};
use crate::analysis::{Progress, Run, VaryStopped};

/// Each stage: by how much its run is smaller than the full one, and how many are promoted to it.
const STAGES: [(u64, usize); 4] = [(64, 0), (16, 16), (4, 6), (1, 3)];
const FEWEST_BATTLES: u64 = 64;
/// Up to this many candidates are all tried. Of more, this many are spread over the ranges.
const SPREAD: u64 = 256;
/// How many parts a range is cut into, where one value moves alone.
const PARTS: u64 = 16;
/// How many candidates a walk may add to its stage, for each value.
const WALK_PER_VALUE: usize = 16;
/// One for each value that can be tuned, as the bases of a Halton sequence.
const PRIMES: [u64; super::MOST_VALUES] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];

/// An index along each range.
type Candidate = Vec<u64>;

struct Search<'a> {
    tune: &'a Tune,
    progress: &'a Progress,
    /// Today's position along each range, in steps.
    today: Vec<Option<f64>>,
    stages: Vec<Stage>,
}

struct Stage {
    battles: u64,
    scores: BTreeMap<Candidate, Score>,
}

/// Gives the best candidate, the smallest miss, and all that was tried.
pub(super) fn search(
    tune: &Tune,
    progress: &Progress,
    mut so_far: impl FnMut(Vec<Tried>),
) -> Result<(Candidate, f64, Vec<Tried>), VaryStopped> {
    let today = tune.varied.iter().zip(&tune.today);
    let today = today.map(|(vary, today)| Some(vary.position(today.as_ref()?))).collect();
    let mut search = Search { tune, progress, today, stages: Vec::new() };
    for (stage, (smaller_by, promoted)) in STAGES.into_iter().enumerate() {
        let battles = (tune.run.battles / smaller_by).max(FEWEST_BATTLES).min(tune.run.battles);
        search.stages.push(Stage { battles, scores: BTreeMap::new() });
        let entrants = if stage == 0 { search.spread() } else { search.best(stage - 1, promoted) };
        for candidate in &entrants {
            search.score(stage, candidate)?;
        }
        search.walk(stage)?;
        so_far(search.tried());
    }
    let last = STAGES.len() - 1;
    Ok((search.leader(last).0, search.bar(last).0.miss, search.tried()))
}

impl Search<'_> {
    fn score(&mut self, stage: usize, candidate: &Candidate) -> Result<Score, VaryStopped> {
        let Tune { project, varied, aim, run, .. } = self.tune;
        let run = Run { battles: self.stages[stage].battles, ..*run };
        let mut alike = self.stages.iter().filter(|stage| stage.battles == run.battles);
        let score = match alike.find_map(|stage| stage.scores.get(candidate)) {
            Some(known) => *known,
            None => {
                self.progress.go_on()?;
                let values = values_at(varied, candidate);
                aim.at(project, &values, |project| aim.score(&project, &run, self.progress))?
            }
        };
        self.stages[stage].scores.insert(candidate.clone(), score);
        Ok(score)
    }

    fn last(&self, axis: usize) -> u64 {
        self.tune.varied[axis].count() - 1
    }

    /// How far it is from today's values, with each change as a share of its range.
    fn distance(&self, candidate: &Candidate) -> f64 {
        let along = |(axis, today): (usize, &Option<f64>)| {
            Some((candidate[axis] as f64 - (*today)?).abs() / self.last(axis).max(1) as f64)
        };
        self.today.iter().enumerate().filter_map(along).sum()
    }

    /// The candidate nearest to today's values.
    fn home(&self) -> Candidate {
        let nearest = |(axis, today): (usize, &Option<f64>)| {
            today.map_or(self.last(axis) / 2, |at| (at.round() as u64).min(self.last(axis)))
        };
        self.today.iter().enumerate().map(nearest).collect()
    }

    fn spread(&self) -> BTreeSet<Candidate> {
        let varied = &self.tune.varied;
        if point_count(varied) <= SPREAD {
            return (0..point_count(varied)).map(|number| indices_of(varied, number)).collect();
        }
        let (home, axes) = (self.home(), 0..varied.len());
        let mut spread = BTreeSet::from([home.clone()]);
        for (axis, part) in axes.clone().flat_map(|axis| (0..=PARTS).map(move |part| (axis, part)))
        {
            let mut alone = home.clone();
            alone[axis] = self.last(axis) * part / PARTS;
            spread.insert(alone);
        }
        for number in 0..SPREAD {
            let at = |axis: usize| halton(number, PRIMES[axis]) * varied[axis].count() as f64;
            spread.insert(axes.clone().map(|axis| at(axis) as u64).collect());
        }
        spread
    }

    /// The smallest miss of a stage, and the largest that is as good.
    fn bar(&self, stage: usize) -> (Score, f64) {
        let scores = self.stages[stage].scores.values().copied();
        let best = scores.min_by(|a, b| a.miss.total_cmp(&b.miss)).unwrap_or_default();
        (best, best.miss + best.noise)
    }

    /// Of the candidates that are as good as the best, the one nearest to today's values.
    fn leader(&self, stage: usize) -> (Candidate, f64) {
        let bar = self.bar(stage).1;
        let good = self.stages[stage].scores.iter().filter(|(_, score)| score.miss <= bar);
        (good.map(|(candidate, score)| (candidate, self.distance(candidate), score.miss)))
            .min_by(|a, b| a.1.total_cmp(&b.1).then(a.2.total_cmp(&b.2)))
            .map_or_else(|| (self.home(), 0.0), |(it, distance, _)| (it.clone(), distance))
    }

    /// Of those that could still win: the `count` best, and as many that are nearest to today.
    fn best(&self, stage: usize, count: usize) -> BTreeSet<Candidate> {
        let (best, bar) = self.bar(stage);
        // The best may have been lucky, by as much as the others may have been unlucky.
        let bar = bar + (best.miss - best.at_best);
        let mut open: Vec<_> =
            self.stages[stage].scores.iter().filter(|(_, score)| score.at_best <= bar).collect();
        open.sort_by(|a, b| self.distance(a.0).total_cmp(&self.distance(b.0)));
        let mut chosen: BTreeSet<_> = open.iter().take(count).map(|it| it.0.clone()).collect();
        open.sort_by(|a, b| a.1.miss.total_cmp(&b.1.miss));
        chosen.extend(open.iter().take(count).map(|it| it.0.clone()));
        chosen.insert(self.leader(stage).0);
        chosen
    }

    /// Tries the leader's neighbours, in strides that halve whenever none of them takes the lead.
    fn walk(&mut self, stage: usize) -> Result<(), VaryStopped> {
        let axes = self.today.len();
        let most = self.stages[stage].scores.len() + WALK_PER_VALUE * axes * (STAGES.len() - stage);
        let longest = (0..axes).map(|axis| self.last(axis)).max().unwrap_or(0);
        // Each stage starts nearer to the answer than the one before.
        let mut parts = 4 << (2 * stage);
        while self.stages[stage].scores.len() < most {
            let leader = self.leader(stage).0;
            for neighbour in self.neighbours(&leader, parts) {
                self.race(stage, &neighbour)?;
                if self.leader(stage).0 != leader {
                    break;
                }
            }
            if self.leader(stage).0 == leader {
                if parts >= longest {
                    break;
                }
                parts *= 2;
            }
        }
        Ok(())
    }

    /// A stride along one range, or one toward today with one along another range to make up for it.
    fn neighbours(&self, from: &Candidate, parts: u64) -> Vec<Candidate> {
        let home = self.home();
        let moved = |from: &Candidate, axis: usize, to: u64| {
            let (stride, mut moved) = ((self.last(axis) / parts).max(1), from.clone());
            moved[axis] = to.clamp(from[axis].saturating_sub(stride), from[axis] + stride);
            moved
        };
        let around = |from: &Candidate, axis| [0, self.last(axis)].map(|to| moved(from, axis, to));
        let mut all: Vec<_> = (0..from.len()).flat_map(|axis| around(from, axis)).collect();
        for axis in (0..from.len()).filter(|&axis| from[axis] != home[axis]) {
            let nearer = moved(from, axis, home[axis]);
            let others = (0..from.len()).filter(|&other| other != axis);
            all.extend(others.flat_map(|other| around(&nearer, other)));
            all.push(nearer);
        }
        all
    }

    /// Takes a candidate up through the stages for as long as it could still take the lead.
    fn race(&mut self, stage: usize, candidate: &Candidate) -> Result<(), VaryStopped> {
        let (best, bar) = self.bar(stage);
        if best.miss <= best.noise && self.distance(candidate) >= self.leader(stage).1 {
            return Ok(());
        }
        for lower in 0..=stage {
            if self.score(lower, candidate)?.at_best > bar {
                break;
            }
        }
        Ok(())
    }

    fn tried(&self) -> Vec<Tried> {
        let mut largest = BTreeMap::new();
        for Stage { battles, scores } in &self.stages {
            largest.extend(scores.iter().map(|(candidate, score)| (candidate, (*battles, score))));
        }
        let tried = largest.into_iter().map(|(candidate, (battles, score))| Tried {
            values: values_at(&self.tune.varied, candidate),
            battles,
            figure: score.figure,
        });
        tried.collect()
    }
}

/// The digits of `number` in `base`, mirrored behind the point. They fill 0 to 1 evenly.
fn halton(number: u64, base: u64) -> f64 {
    match number {
        0 => 0.0,
        _ => ((number % base) as f64 + halton(number / base, base)) / base as f64,
    }
}
