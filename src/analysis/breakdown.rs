//! All that is counted of a run: who deals what, who falls first, and HP over time.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::hp_bands::HpTally;
use super::hp_trace::HpTrace;
use super::ledger::Ledger;
use super::run::{Tally, play_all};
use super::{HpBand, Measure, Progress, Run, Source, Stopped, Summary};
use crate::battle::{Detail, Event, Label, Observer, Outcome, Rules, State, Team};

/// Plays a run of battles, and counts every [`Measure`]. It is slower than
/// [`simulate`](super::simulate), which watches only the moves.
pub fn break_down(rules: &Rules, run: &Run, progress: &Progress) -> Result<Breakdown, Stopped> {
    play_all(rules, run, progress, || Counter::new(rules)).map(Counter::into_breakdown)
}

/// A measure over all the battles of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Total {
    /// Its sum.
    pub sum: u128,
    /// The most that one battle had.
    pub most: u64,
    /// The seed of the first battle that had that much.
    pub seed: u64,
}

impl Total {
    fn merge(&mut self, later: Self) {
        self.sum += later.sum;
        if later.most > self.most {
            (self.most, self.seed) = (later.most, later.seed);
        }
    }
}

/// All that is counted of a run. Its size doesn't depend on the number of battles.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breakdown {
    summary: Summary,
    battles: u64,
    totals: BTreeMap<Measure, Total>,
    hp: HpTally,
    labels: Arc<BTreeMap<Source, Label>>,
}

impl Breakdown {
    /// The usual figures, as [`simulate`](super::simulate) gives them.
    pub fn summary(&self) -> &Summary {
        &self.summary
    }

    /// Each measure that was above 0 in any battle.
    pub fn totals(&self) -> &BTreeMap<Measure, Total> {
        &self.totals
    }

    /// A measure's mean for each battle.
    pub fn mean(&self, measure: &Measure) -> f64 {
        let sum = self.totals.get(measure).map_or(0, |total| total.sum);
        sum as f64 / self.unit(measure) / self.battles.max(1) as f64
    }

    pub(super) fn unit(&self, measure: &Measure) -> f64 {
        if *measure == Measure::Length && self.summary.is_on_clock() { 1e6 } else { 1.0 }
    }

    /// A side's HP from the start until every battle is over. A wave counts once it has entered.
    pub fn hp_bands(&self, team: Team) -> Vec<HpBand> {
        self.hp.bands(team, self.summary.is_on_clock())
    }

    /// The names of a move, a status or an actor, if the encounter can reach it.
    pub fn label(&self, source: &Source) -> Option<&Label> {
        self.labels.get(source)
    }

    /// Takes in the breakdown of a later run of the same rules.
    pub fn merge(&mut self, later: Self) {
        self.summary.merge(later.summary);
        self.battles += later.battles;
        self.hp.merge(&later.hp);
        for (measure, total) in later.totals {
            self.totals.entry(measure).or_default().merge(total);
        }
    }
}

/// Watches battles, and makes their breakdown.
pub(super) struct Counter<'a> {
    rules: &'a Rules,
    pub ledger: Ledger<'a>,
    pub trace: HpTrace,
    /// By the ledger's slots: what is yet to be entered in `counted`.
    totals: Vec<Total>,
    counted: Breakdown,
}

impl<'a> Counter<'a> {
    pub fn new(rules: &'a Rules) -> Self {
        Self {
            rules,
            ledger: Ledger::new(rules),
            trace: HpTrace::new(rules.is_on_clock()),
            totals: Vec::new(),
            counted: Breakdown {
                summary: Summary::empty(rules),
                battles: 0,
                totals: BTreeMap::new(),
                hp: HpTally::default(),
                labels: Arc::default(),
            },
        }
    }

    fn enter_totals(&mut self) {
        let totals = self.ledger.measures.iter().zip(self.totals.drain(..));
        for (measure, total) in totals.filter(|(_, total)| total.sum > 0) {
            self.counted.totals.entry(measure.clone()).or_default().merge(total);
        }
    }

    pub fn into_breakdown(mut self) -> Breakdown {
        self.enter_totals();
        let rules = self.rules;
        let named =
            |source: fn(_) -> Source, label: &Label| (source(label.id.clone()), label.clone());
        let labels = (rules.kind_ids().map(|id| named(Source::Own, rules.kind(id))))
            .chain(rules.move_ids().map(|id| named(Source::Move, rules.move_label(id))))
            .chain(rules.status_ids().map(|id| named(Source::Status, rules.status(id))));
        Breakdown { labels: Arc::new(labels.collect()), ..self.counted }
    }
}

impl Observer for Counter<'_> {
    fn detail(&self) -> Detail {
        Detail::Events
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        if matches!(event, Event::Opened) {
            self.ledger.clear();
        }
        self.counted.summary.event(event, state);
        self.ledger.event(event, state);
        self.trace.event(event, state);
    }
}

impl Tally for Counter<'_> {
    fn finish(&mut self, seed: u64, outcome: Outcome, state: &State) {
        self.counted.summary.finish(seed, outcome, state);
        self.counted.battles += 1;
        self.counted.hp.add(&self.trace, seed);
        self.ledger.close(outcome, state);
        self.totals.resize(self.ledger.values.len(), Total::default());
        for (total, &value) in self.totals.iter_mut().zip(&self.ledger.values) {
            total.merge(Total { sum: value.into(), most: value, seed });
        }
    }

    fn merge(&mut self, mut later: Self) {
        self.enter_totals();
        later.enter_totals();
        self.counted.merge(later.counted);
    }
}
