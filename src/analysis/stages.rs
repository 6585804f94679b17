//! Where runs end, and what the party has left on reaching each stage.

use crate::battle::{Label, Outcome, Rules};

/// One stage of a run, over many runs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StageFigures<'a> {
    /// Its encounter.
    pub encounter: &'a Label,
    /// How many runs got that far.
    pub reached: u64,
    /// How many of them won it.
    pub won: u64,
    /// The seed of the first run that ended there without a win.
    pub seed: Option<u64>,
    /// How many of the party stand on reaching it, on average.
    pub standing: f64,
    /// The party's mean HP, carried stats and pools on reaching it, before its `before`.
    pub supplies: Vec<(&'a Label, f64)>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stages {
    /// Each with its scale.
    supplies: Vec<(Label, i64)>,
    stages: Vec<Stage>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
struct Stage {
    encounter: Label,
    reached: u64,
    ended: u64,
    seed: Option<u64>,
    /// Those standing, and then each supply.
    sums: Vec<i128>,
}

impl Stages {
    pub fn of(rules: &Rules) -> Self {
        let supplies = Vec::from_iter(rules.supply_labels().map(|(it, scale)| (it.clone(), scale)));
        let sums = vec![0; 1 + supplies.len()];
        let stage = |it: &Label| Stage {
            encounter: it.clone(),
            reached: 0,
            ended: 0,
            seed: None,
            sums: sums.clone(),
        };
        Self { stages: rules.stages().map(stage).collect(), supplies }
    }

    pub fn enter(&mut self, stage: usize, standing: u32, supplies: &[i64]) {
        let stage = &mut self.stages[stage];
        stage.reached += 1;
        let values = [standing.into()].into_iter().chain(supplies.iter().copied());
        stage.sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += i128::from(value));
    }

    pub fn finish(&mut self, seed: u64, outcome: Outcome, stage: usize) {
        if let Some(stage) = self.stages.get_mut(stage).filter(|_| outcome != Outcome::Win) {
            (stage.ended, stage.seed) = (stage.ended + 1, stage.seed.or(Some(seed)));
        }
    }

    pub fn merge(&mut self, later: &Self) {
        for (own, later) in self.stages.iter_mut().zip(&later.stages) {
            (own.reached, own.ended) = (own.reached + later.reached, own.ended + later.ended);
            own.seed = own.seed.or(later.seed);
            own.sums.iter_mut().zip(&later.sums).for_each(|(sum, more)| *sum += more);
        }
    }

    pub fn figures(&self) -> Vec<StageFigures<'_>> {
        Vec::from_iter(self.stages.iter().map(|stage| {
            let mean = |sum: i128| sum as f64 / stage.reached.max(1) as f64;
            let supplies = self.supplies.iter().zip(&stage.sums[1..]);
            StageFigures {
                encounter: &stage.encounter,
                reached: stage.reached,
                won: stage.reached - stage.ended,
                seed: stage.seed,
                standing: mean(stage.sums[0]),
                supplies: supplies
                    .map(|((label, scale), &sum)| (label, mean(sum) / *scale as f64))
                    .collect(),
            }
        }))
    }
}
