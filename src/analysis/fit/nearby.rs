//! Joint moves among many knobs that share cells, to leave a point that no single move improves.
//!
//! Every group is played once at all steps near the point. The moves then cost no more tables.

use std::collections::{BTreeMap, BTreeSet};

use super::landscape::{Landscape, Score};
use crate::analysis::Stopped;

/// How many steps a knob goes each way, by the most knobs that share one of its cells.
const RADIUS: [i64; 6] = [4, 4, 4, 2, 1, 1];

/// Knobs are numbered by their place in the block here, and steps by their place in `choices`.
struct Nearby {
    choices: Vec<Vec<i64>>,
    distances: Vec<Vec<i128>>,
    /// For each group, its knobs and its score at every combination of their choices.
    tables: Vec<(Vec<usize>, Vec<Score>)>,
    /// For each knob, the tables that it is in.
    tables_of: Vec<Vec<usize>>,
    neighbours: Vec<BTreeSet<usize>>,
}

/// Improves `point` in a connected, sorted block of knobs. Gives whether it moved.
pub(super) fn improve(
    land: &mut Landscape,
    block: &[usize],
    point: &mut [i64],
) -> Result<bool, Stopped> {
    let nearby = Nearby::play(land, block, point)?;
    let position =
        |(own, &at): (usize, &usize)| nearby.choices[own].partition_point(|&it| it < point[at]);
    let start: Vec<usize> = block.iter().enumerate().map(position).collect();
    // Knobs in the same role with the same value tend to be wrong together.
    let mut twins = BTreeMap::<_, Vec<usize>>::new();
    for (own, &at) in block.iter().enumerate() {
        twins.entry((point[at], &nearby.neighbours[own])).or_default().push(own);
    }
    let twins = twins.into_values().filter(|twins| twins.len() > 1);
    let kicks: Vec<Vec<usize>> = (0..block.len()).map(|own| vec![own]).chain(twins).collect();
    let (mut best, mut is_improving) = ((nearby.total(&start), start.clone()), true);
    while std::mem::take(&mut is_improving) {
        for (kicked, by) in kicks.iter().flat_map(|it| [-1, 1, -2, 2].map(|by| (it, by))) {
            land.evaluator.progress.go_on()?;
            let Some(found) = nearby.kick(&best.1, kicked, by) else { continue };
            let score = nearby.total(&found);
            if score < best.0 {
                (best, is_improving) = ((score, found), true);
            }
        }
    }
    block.iter().enumerate().for_each(|(own, &at)| point[at] = nearby.choices[own][best.1[own]]);
    Ok(best.1 != start)
}

impl Nearby {
    fn play(land: &mut Landscape, block: &[usize], point: &[i64]) -> Result<Self, Stopped> {
        let (groups, knobs) = (land.moved_by(block), &land.evaluator.free.knobs);
        let own = |at: usize| block.partition_point(|&other| other < at);
        let mut tables_of = vec![Vec::new(); block.len()];
        let (mut neighbours, mut crowd) =
            (vec![BTreeSet::new(); block.len()], vec![0; block.len()]);
        for (table, &group) in groups.iter().enumerate() {
            let sharing = &land.groups[group].knobs;
            for &at in sharing {
                tables_of[own(at)].push(table);
                neighbours[own(at)]
                    .extend(sharing.iter().filter(|&&it| it != at).map(|&it| own(it)));
                crowd[own(at)] = sharing.len().max(crowd[own(at)]);
            }
        }
        let near = |&at: &usize| {
            let (radius, [low, high]) =
                (*RADIUS.get(crowd[own(at)]).unwrap_or(&0), knobs[at].range);
            Vec::from_iter((point[at] - radius).max(low)..=(point[at] + radius).min(high))
        };
        let choices: Vec<Vec<i64>> = block.iter().map(near).collect();
        let distances = (block.iter().zip(&choices))
            .map(|(&at, steps)| steps.iter().map(|&steps| knobs[at].distance(steps)).collect())
            .collect();
        let settings: Vec<_> = groups
            .iter()
            .map(|&group| land.settings(group, |at| choices[own(at)].clone()))
            .collect();
        land.fetch(settings.iter().flatten().cloned())?;
        let tables = groups.iter().zip(&settings).map(|(&group, settings)| {
            let knobs = land.groups[group].knobs.iter().map(|&at| own(at)).collect();
            (knobs, settings.iter().map(|setting| land.outcome(setting).score).collect())
        });
        Ok(Self { tables: tables.collect(), choices, distances, tables_of, neighbours })
    }

    /// Where `at` is in a table, and how far apart the choices of `knob` are in it.
    fn locate(&self, table: usize, at: &[usize], knob: usize) -> (usize, usize) {
        let (mut index, mut stride) = (0, 0);
        for &own in &self.tables[table].0 {
            let count = self.choices[own].len();
            (index, stride) =
                (index * count + at[own], if own == knob { 1 } else { stride * count });
        }
        (index, stride)
    }

    fn total(&self, at: &[usize]) -> Score {
        let distance = self.distances.iter().zip(at).map(|(all, &choice)| all[choice]).sum();
        let mut total = Score { distance, ..Score::default() };
        for (table, (_, scores)) in self.tables.iter().enumerate() {
            total += scores[self.locate(table, at, 0).0];
        }
        total
    }

    /// Moves some knobs by force, lets the others follow, and then frees them all.
    fn kick(&self, from: &[usize], kicked: &[usize], by: isize) -> Option<Vec<usize>> {
        let mut at = from.to_vec();
        for &own in kicked {
            at[own] = at[own].checked_add_signed(by).filter(|&it| it < self.choices[own].len())?;
        }
        let followers = kicked.iter().flat_map(|&own| &self.neighbours[own]).copied().collect();
        self.descend(&mut at, followers, kicked);
        self.descend(&mut at, kicked.iter().copied().collect(), &[]);
        Some(at)
    }

    fn descend(&self, at: &mut [usize], mut due: BTreeSet<usize>, held: &[usize]) {
        while !due.is_empty() {
            for own in std::mem::take(&mut due).into_iter().filter(|own| !held.contains(own)) {
                let alone = |&distance| Score { distance, ..Score::default() };
                let mut scores: Vec<Score> = self.distances[own].iter().map(alone).collect();
                for &table in &self.tables_of[own] {
                    let (index, stride) = self.locate(table, at, own);
                    let line = &self.tables[table].1[index - at[own] * stride..];
                    scores.iter_mut().enumerate().for_each(|(it, sum)| *sum += line[it * stride]);
                }
                let best = (0..scores.len()).min_by_key(|&choice| scores[choice]).unwrap_or(0);
                if scores[best] < scores[at[own]] {
                    at[own] = best;
                    due.extend(&self.neighbours[own]);
                }
            }
        }
    }
}
