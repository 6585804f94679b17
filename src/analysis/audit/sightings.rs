//! What the battles reached, tested, used and changed.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::stalls::{StallWatch, Stalls};
use super::ties::TieWatch;
use super::{Finding, Scenario};
use crate::analysis::run::{Tally, play_all};
use crate::analysis::{Progress, Run, Stopped};
use crate::battle::{
    Blocker, Detail, Event, KindId, MoveId, Observer, Outcome, Reason, Rules, StatId, State,
    Working,
};
use crate::project::resolve::Lineage;
use crate::project::{Id, Place, Project};

/// In how many battles something came up.
#[derive(Default)]
pub(super) struct Reach {
    pub battles: u64,
    /// The last of them, counted from 1 among those of one watcher.
    latest: u64,
}

impl Reach {
    fn mark(&mut self, battle: u64) {
        self.battles += u64::from(std::mem::replace(&mut self.latest, battle) != battle);
    }
}

/// The record of one part of a condition, between two `and`.
#[derive(Default)]
pub(super) struct Clause {
    pub reach: Reach,
    pub has_passed: bool,
    pub has_failed: bool,
    /// The names in it that were ever other than 0.
    pub nonzero: Vec<Arc<str>>,
}

impl Clause {
    fn note_nonzero(&mut self, names: impl Iterator<Item = Arc<str>>) {
        for name in names {
            if !self.nonzero.contains(&name) {
                self.nonzero.push(name);
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Sightings {
    pub battles: u64,
    /// The rules, hooks, effects, moves and actors that came up.
    reached: HashMap<Place, Reach>,
    /// By field and text.
    pub clauses: HashMap<(Place, Arc<str>), Clause>,
    /// Each actor with each stat of its that changed.
    pub changed: HashSet<(Id, Id)>,
    /// Each move with each reason for which it wasn't available.
    pub blocked: HashSet<(Id, String)>,
}

impl Sightings {
    /// In how many battles the rule, hook, effect, move or actor at `place` came up.
    pub fn reach(&self, place: &Place) -> u64 {
        self.reached.get(place).map_or(0, |reach| reach.battles)
    }

    pub fn merge(&mut self, more: Self) {
        self.battles += more.battles;
        for (place, reach) in more.reached {
            self.reached.entry(place).or_default().battles += reach.battles;
        }
        for (key, clause) in more.clauses {
            let own = self.clauses.entry(key).or_default();
            own.reach.battles += clause.reach.battles;
            own.has_passed |= clause.has_passed;
            own.has_failed |= clause.has_failed;
            own.note_nonzero(clause.nonzero.into_iter());
        }
        self.changed.extend(more.changed);
        self.blocked.extend(more.blocked);
    }

    fn mark(&mut self, place: Place) {
        self.reached.entry(place).or_default().mark(self.battles + 1);
    }

    fn test(&mut self, Working { place, text, values, .. }: Working, passed: bool) {
        let clause = self.clauses.entry((place, text)).or_default();
        clause.reach.mark(self.battles + 1);
        clause.has_passed |= passed;
        clause.has_failed |= !passed;
        let nonzero = values.into_iter().filter(|(_, value)| !value.is_zero());
        clause.note_nonzero(nonzero.map(|(name, _)| name));
    }
}

pub(super) fn watch(
    project: &Project,
    scenario: &Scenario,
    run: &Run,
    progress: &Progress,
) -> Result<(Sightings, Option<Stalls>, Option<Finding>), Stopped> {
    let rules = &Rules::compile(project, &scenario.encounter)?;
    let lineage = |kind| -> Result<Vec<Place>, Stopped> {
        let lineage = Lineage::of(project.model(), &rules.kind(kind).id)?;
        Ok(lineage.members().iter().map(|(_, actor)| actor.place.clone()).collect())
    };
    let lineages = &rules.kind_ids().map(lineage).collect::<Result<Vec<_>, _>>()?;
    let empty = || Watcher {
        rules,
        lineages,
        seen: Sightings::default(),
        changed: HashSet::new(),
        blocked: HashSet::new(),
        stalls: StallWatch::default(),
        ties: TieWatch::default(),
    };
    let Watcher { mut seen, changed, blocked, stalls, ties, .. } =
        play_all(rules, run, progress, empty)?;
    seen.changed = (changed.into_iter())
        .map(|(kind, stat)| (rules.kind(kind).id.clone(), rules.stat(stat).id.clone()))
        .collect();
    seen.blocked = (blocked.into_iter())
        .map(|(id, blocker)| (rules.move_label(id).id.clone(), rules.describe(blocker)))
        .collect();
    let tie = ties.finding(project, rules, (scenario.clone(), run.seed, run.battles));
    Ok((seen, stalls.found, tie))
}

struct Watcher<'a> {
    rules: &'a Rules,
    /// For each kind of actor, its place and those of its templates.
    lineages: &'a [Vec<Place>],
    seen: Sightings,
    changed: HashSet<(KindId, StatId)>,
    blocked: HashSet<(MoveId, Blocker)>,
    stalls: StallWatch,
    ties: TieWatch,
}

impl Observer for Watcher<'_> {
    fn detail(&self) -> Detail {
        Detail::Reasons
    }

    fn event(&mut self, event: &Event<'_>, state: &State) {
        self.stalls.event(self.rules, event, state);
        match *event {
            Event::Used { id, .. } | Event::Planned { id, .. } => {
                self.seen.mark(self.rules.move_label(id).place.clone())
            }
            Event::StatChanged { actor, stat, .. } if actor.is_someone() => {
                self.changed.insert((state.kind(actor), stat));
            }
            _ => {}
        }
    }

    fn reason(&mut self, reason: Reason) {
        match reason {
            Reason::Trying { place, .. }
            | Reason::Hooking { place, .. }
            | Reason::Applying { place } => self.seen.mark(place),
            Reason::Tied { place, first, second } => self.ties.note(place, [first, second]),
            Reason::Checked { working, passed } => self.seen.test(working, passed),
            Reason::Unavailable { id, blocker, .. } => _ = self.blocked.insert((id, blocker)),
            _ => {}
        }
    }
}

impl Tally for Watcher<'_> {
    fn finish(&mut self, seed: u64, outcome: Outcome, state: &State) {
        let kinds: HashSet<KindId> = state.actors(self.rules).map(|it| state.kind(it)).collect();
        for place in kinds.into_iter().flat_map(|kind| &self.lineages[kind.index()]) {
            self.seen.mark(place.clone());
        }
        self.stalls.finish(self.rules, seed, outcome, state);
        self.ties.finish(self.rules, state);
        self.seen.battles += 1;
    }

    fn merge(&mut self, later: Self) {
        self.seen.merge(later.seen);
        self.changed.extend(later.changed);
        self.blocked.extend(later.blocked);
        self.stalls.merge(later.stalls);
        self.ties.merge(later.ties);
    }
}
