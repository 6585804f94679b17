//! The exact odds of an actor's next move.

use super::{Progress, Stopped, grouped};
use crate::battle::{Adjustment, Battle, Decision, MergingPaths, Observer, Rules, State};
use crate::formula::{ArithmeticError, Number};
use crate::project::{Id, Place, Problem, Project};

/// Sequences of rolls that one question may walk, unless it says otherwise.
const MAX_PATHS: u32 = 2_000_000;
/// The most HP values in [`Situation::odds_by_hp`].
const MAX_HP_POINTS: i64 = 200;

/// The exact chance of each move. Together with `none`, they sum to 1.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Odds {
    /// Each move that can come up, in the project's order.
    pub moves: Vec<(Id, Number)>,
    /// The chance that the action is lost, or spent on nothing.
    pub none: Number,
}

impl Odds {
    /// The chance of one move.
    pub fn of(&self, id: &str) -> Number {
        let found = self.moves.iter().find(|(known, _)| &**known == id);
        found.map_or(Number::ZERO, |(_, chance)| chance.clone())
    }
}

/// The odds of `actor`'s first action of a round, after its own hooks and with no one else having
/// acted, averaged over rolled stats.
///
/// `state` changes the start of the battle. A key is `round`, or an actor's label, a dot and a
/// name: `rat#2.hp`.
pub fn odds(
    project: &Project,
    encounter: &str,
    actor: &str,
    state: &[(String, Number)],
    progress: &Progress,
) -> Result<Odds, Stopped> {
    Situation::new(project, encounter, actor)?.with_state(state)?.odds(progress)
}

/// An actor that is about to choose a move, in an encounter.
#[derive(Clone)]
pub struct Situation {
    project: Project,
    pub(super) rules: Rules,
    pub(super) actor: String,
    /// Whom the changes are about.
    changed: Vec<String>,
    changes: Vec<Adjustment>,
    max_paths: u32,
}

/// Watches each path to a decision.
pub(super) trait PathObserver: Observer {
    /// The path that it has been watching has this chance.
    fn finish(&mut self, chance: &Number) -> Result<(), ArithmeticError>;
}

impl PathObserver for () {
    fn finish(&mut self, _: &Number) -> Result<(), ArithmeticError> {
        Ok(())
    }
}

fn refuse(cause: impl ToString) -> Problem {
    Problem::error(&Place::root(), cause.to_string())
}

impl Situation {
    /// The start of a round of `encounter`, with `actor` next to act.
    pub fn new(project: &Project, encounter: &str, actor: &str) -> Result<Self, Stopped> {
        Ok(Self {
            project: project.clone(),
            rules: Rules::compile_whole(project, encounter)?,
            actor: actor.into(),
            changed: Vec::new(),
            changes: Vec::new(),
            max_paths: MAX_PATHS,
        })
    }

    /// The same after these changes, whose keys are those that [`odds`] takes.
    pub fn with_state(mut self, state: &[(String, Number)]) -> Result<Self, Stopped> {
        for (key, value) in state {
            self.changes.push(Adjustment::new(&self.rules, key, value).map_err(refuse)?);
            self.changed.extend(key.split_once('.').map(|(label, _)| label.to_owned()));
        }
        Ok(self)
    }

    /// The chance of each move. See [`odds`].
    pub fn odds(&self, progress: &Progress) -> Result<Odds, Stopped> {
        Ok(self.walk(&self.changes, &mut (), progress)?.0)
    }

    pub(super) fn odds_watched(
        &self,
        observer: &mut impl PathObserver,
        progress: &Progress,
    ) -> Result<Odds, Stopped> {
        Ok(self.walk(&self.changes, observer, progress)?.0)
    }

    /// Lines up both sides, and makes sure that everyone who is asked about is there. Gives false
    /// if the path has stopped to meet others.
    pub(super) fn open(
        &self,
        battle: &mut Battle,
        changes: &[Adjustment],
    ) -> Result<bool, Stopped> {
        if !battle.set_scene(&self.actor, changes)? {
            return Ok(false);
        }
        let (state, rules) = (battle.state(), &self.rules);
        let mut labels = self.changed.iter().chain([&self.actor]);
        match labels.find(|label| state.find(rules, label).is_none()) {
            Some(label) => Err(Stopped::NoSuchActor {
                label: label.clone(),
                present: state.actors(rules).map(|actor| state.label(rules, actor)).collect(),
            }),
            None => Ok(true),
        }
    }

    /// The odds, and how many paths they took.
    fn walk(
        &self,
        changes: &[Adjustment],
        observer: &mut impl PathObserver,
        progress: &Progress,
    ) -> Result<(Odds, u32), Stopped> {
        let rules = &self.rules;
        let (mut by_move, mut none) = (vec![Number::ZERO; rules.move_ids().len()], Number::ZERO);
        let (mut paths, mut state) =
            (MergingPaths::new(rules, &self.actor, changes), State::new(rules));
        for walked in 1..=self.max_paths {
            progress.go_on()?;
            state.restart(rules);
            let mut battle = Battle::new(rules, &mut state, &mut paths, observer);
            let is_open = self.open(&mut battle, changes)?;
            let decision = is_open.then(|| battle.first_decision(&self.actor, changes));
            let sum = match decision.transpose()?.flatten() {
                Some(Decision::Use { id, .. }) => &mut by_move[id.index()],
                _ => &mut none,
            };
            let chance = paths.end_path().map_err(refuse)?;
            *sum = sum.plus(&chance).map_err(refuse)?;
            observer.finish(&chance).map_err(refuse)?;
            if !paths.turn() {
                let named = rules.move_ids().map(|id| rules.move_label(id).id.clone()).zip(by_move);
                let mut moves: Vec<_> = named.filter(|(_, chance)| !chance.is_zero()).collect();
                moves.sort_by_key(|(id, _)| self.project.model().moves.get_index_of(id));
                return Ok((Odds { moves, none }, walked));
            }
        }
        let hint = match paths.reads_rolled_stats() {
            true => "; fix the rolled stats that it reads in the state",
            false => "",
        };
        let ways = grouped(self.max_paths.into());
        let message =
            format!("the rolls before this decision can fall in more than {ways} ways{hint}");
        Err(Problem::error(&rules.encounter().place, message).into())
    }

    /// The same, giving up after this many sequences of rolls.
    pub fn with_max_paths(self, max_paths: u32) -> Self {
        Self { max_paths, ..self }
    }

    /// The odds at each HP of the actor from 1 to `max_hp`, or at evenly spaced ones where there
    /// are too many. Both ends are always there.
    pub fn odds_by_hp(
        &self,
        max_hp: i64,
        progress: &Progress,
    ) -> Result<Vec<(i64, Odds)>, Stopped> {
        let at = |hp: i64| {
            let key = format!("{}.hp", self.actor);
            let change = Adjustment::new(&self.rules, &key, &hp.into()).map_err(refuse)?;
            self.walk(&[&self.changes[..], &[change]].concat(), &mut (), progress)
        };
        if max_hp < 1 {
            return Ok(Vec::new());
        }
        let (at_full, paths) = at(max_hp)?;
        let steps = i64::from(self.max_paths / paths).clamp(2, MAX_HP_POINTS).min(max_hp) - 1;
        let mut points = Vec::new();
        for step in 0..steps {
            let hp = 1 + (i128::from(max_hp - 1) * i128::from(step) / i128::from(steps)) as i64;
            points.push((hp, at(hp)?.0));
        }
        points.push((max_hp, at_full));
        Ok(points)
    }
}
