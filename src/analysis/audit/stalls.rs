//! Battles that reach the limit with both sides standing.

use super::finding::{listed, name};
use super::{Finding, FindingKind, Grounds, Scenario};
use crate::analysis::{grouped, percent};
use crate::battle::{Event, Outcome, Rules, State, Team};
use crate::formula::Number;
use crate::project::{Place, Project};

/// The stalls of one run.
pub(super) struct Stalls {
    count: u64,
    first_seed: u64,
    /// The round, or the second, at which HP last changed in that first one.
    last_change: Option<i64>,
    limit: Number,
    unit: &'static str,
}

#[derive(Default)]
pub(super) struct StallWatch {
    pub found: Option<Stalls>,
    last_change: Option<i64>,
}

impl StallWatch {
    pub fn event(&mut self, rules: &Rules, event: &Event<'_>, state: &State) {
        let change = match *event {
            Event::Hit { lost, .. } | Event::Drained { lost, .. } => lost,
            Event::Healed { gained, .. } => gained,
            Event::Revived { hp, .. } => hp,
            Event::StatChanged { stat, .. } => (&*rules.stat(stat).id == "hp").into(),
            _ => 0,
        };
        if change != 0 {
            let second = (state.microseconds() + 999_999) / 1_000_000;
            self.last_change =
                Some(if rules.is_on_clock() { second } else { state.round().into() });
        }
    }

    pub fn finish(&mut self, rules: &Rules, seed: u64, outcome: Outcome, state: &State) {
        let last_change = self.last_change.take();
        // Two sides that fall together draw too.
        if outcome == Outcome::Draw && !Team::BOTH.iter().all(|&team| state.is_out(rules, team)) {
            let unit = if rules.is_on_clock() { "second" } else { "round" };
            self.add(Stalls {
                count: 1,
                first_seed: seed,
                last_change,
                limit: rules.limit(),
                unit,
            });
        }
    }

    pub fn merge(&mut self, later: Self) {
        later.found.into_iter().for_each(|stalls| self.add(stalls));
    }

    fn add(&mut self, later: Stalls) {
        match &mut self.found {
            Some(found) => found.count += later.count,
            None => self.found = Some(later),
        }
    }
}

/// One finding for all the versions of an encounter, each played for `battles`.
pub(super) fn finding(
    project: &Project,
    played: &[(Scenario, Option<Stalls>)],
    battles: u64,
) -> Option<Finding> {
    let mut stalled = played.iter().filter_map(|(it, stalls)| Some((it, stalls.as_ref()?)));
    let (scenario, Stalls { count, first_seed: seed, last_change, limit, unit }) =
        stalled.next()?;
    let variant = |it: &Scenario| it.variant.as_ref().map(|id| name(project, "variants", id));
    let mut message = format!(
        "{} of the battles of {}{} ({} of {}) reached {unit} {limit}, the limit, with no winner. ",
        percent(*count as f64 / battles as f64),
        name(project, "encounters", &scenario.encounter),
        variant(scenario).map(|name| format!(" on {name}")).unwrap_or_default(),
        grouped(*count),
        grouped(battles),
    );
    message += &match last_change {
        None => format!("With seed {seed}, no one's HP ever changes."),
        Some(last) if Number::from(last.saturating_mul(2)) <= *limit => {
            format!("With seed {seed}, no one's HP changes after {unit} {last}.")
        }
        Some(last) => format!("With seed {seed}, HP is still changing in {unit} {last}."),
    };
    let others = listed(stalled.filter_map(|(other, _)| variant(other)));
    if !others.is_empty() {
        message += &format!(" It also stalls on {others}.");
    }
    Some(Finding {
        kind: FindingKind::Stall,
        place: Place::of(["encounters", &*scenario.encounter]),
        message,
        evidence: Grounds::Seen { scenario: scenario.clone(), seed: *seed, battles },
    })
}
