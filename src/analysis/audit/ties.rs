//! Ties in speed that hand the party the first blow in every battle.

use super::finding::name;
use super::{ENOUGH_BATTLES, Finding, FindingKind, Grounds, Scenario};
use crate::battle::{KindId, Rules, State};
use crate::project::{Place, Project};

/// The ties that every battle so far has had. Ties of rolled speeds come and go, and are fair enough.
#[derive(Default)]
pub(super) struct TieWatch {
    /// Of the battle under way: the formula, and the two actors by their positions.
    seen: Vec<(Place, [usize; 2])>,
    always: Option<Vec<(Place, [KindId; 2])>>,
}

impl TieWatch {
    pub fn note(&mut self, place: Place, pair: [usize; 2]) {
        if self.seen.iter().all(|(_, known)| *known != pair) {
            self.seen.push((place, pair));
        }
    }

    pub fn finish(&mut self, rules: &Rules, state: &State) {
        let kinds = Vec::from_iter(state.actors(rules).map(|actor| state.kind(actor)));
        let seen = self.seen.drain(..).map(|(place, pair)| (place, pair.map(|it| kinds[it])));
        let always = Some(seen.collect());
        self.merge(Self { seen: Vec::new(), always });
    }

    pub fn merge(&mut self, later: Self) {
        match (&mut self.always, later.always) {
            (Some(own), Some(later)) => own.retain(|tie| later.contains(tie)),
            (own, later) => *own = own.take().or(later),
        }
    }

    pub fn finding(
        &self,
        project: &Project,
        rules: &Rules,
        evidence: (Scenario, u64, u64),
    ) -> Option<Finding> {
        let (scenario, seed, battles) = evidence;
        let (place, pair) = self.always.as_ref().filter(|_| battles >= ENOUGH_BATTLES)?.first()?;
        let [first, second] = pair.map(|kind| name(project, "actors", &rules.kind(kind).id));
        let message = format!(
            "{first} and {second} tie in speed in every battle of {scenario}, and a tie always goes to \
             the party. For an even chance, give `Speed` the `ties` `Random`."
        );
        let evidence = Grounds::Seen { scenario, seed, battles };
        Some(Finding { kind: FindingKind::Tie, place: place.clone(), message, evidence })
    }
}
