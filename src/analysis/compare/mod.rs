//! Two versions of a project: the values that differ, and what that does to battles and to hits
//! to kill.

mod markdown;

use std::collections::HashMap;

use super::sums::rate_interval;
use super::{Change, Count, Measure, PairStopped, Progress, Run, Stopped, Summary, TableRequest};
use super::{hits_to_kill_unless_cancelled, play_paired};
use crate::battle::{Label, Outcome, Rules};
use crate::project::{self, Id, Node, Project, Shape};
pub(crate) use markdown::Listing;

/// What differs between two projects.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Comparison {
    /// The values that differ. A number that is inherited or a default is given, not left unset.
    pub changes: Vec<project::Change>,
    /// The encounters that both have, in the new project's order.
    pub encounters: Vec<EncounterChange>,
    /// The encounters that only the old project has.
    pub only_old: Vec<Id>,
    /// The encounters that only the new project has.
    pub only_new: Vec<Id>,
    /// The hits-to-kill cells that both have, and that differ.
    pub cells: Vec<MovedCell>,
    /// The battles that were played on each side of each encounter.
    pub run: Run,
}

/// One encounter, played on the same seeds in both projects.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EncounterChange {
    /// The encounter.
    pub encounter: Label,
    /// Its battles in the old project.
    pub old: Summary,
    /// Its battles in the new project.
    pub new: Summary,
    /// The change in win rate. Its interval is exactly 0 only if the encounter's rules are the same.
    pub win_rate: Change,
    /// The change in mean length, unless one is in rounds and the other in seconds.
    pub length: Option<Change>,
}

/// A hits-to-kill cell that differs.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MovedCell {
    /// The enemy.
    pub enemy: Id,
    /// The unit.
    pub unit: Label,
    /// The merge level, from 1.
    pub merge: u32,
    /// The arena, from 1.
    pub arena: u32,
    /// What it took.
    pub old: Count,
    /// What it takes.
    pub new: Count,
}

/// Compares two projects in the encounter `only`, or in all.
pub fn compare(
    old: &Project,
    new: &Project,
    only: Option<&str>,
    run: &Run,
    progress: &Progress,
) -> Result<Comparison, PairStopped> {
    let old = &old.with_player(new.player());
    let sort = |own: &Project, other: &Project| -> (Vec<Id>, Vec<Id>) {
        let all = own.model().encounters.keys().cloned();
        let wanted = all.filter(|id| only.is_none_or(|only| only == &**id));
        wanted.partition(|id| other.model().encounters.contains_key(id))
    };
    let ((shared, only_new), (_, only_old)) = (sort(new, old), sort(old, new));
    let played = shared.iter().map(|id| play_encounter(old, new, id, run, progress));
    let encounters = played.collect::<Result<_, _>>()?;
    let (changes, cells) = (changed_values(old, new), moved_cells(old, new, progress)?);
    Ok(Comparison { changes, encounters, only_old, only_new, cells, run: *run })
}

fn in_old(cause: impl Into<Stopped>) -> PairStopped {
    PairStopped { cause: cause.into(), is_before: true }
}

fn changed_values(old: &Project, new: &Project) -> Vec<project::Change> {
    let mut changes = project::diff(old, new);
    for change in changes.iter_mut().filter(|it| matches!(it.shape, Shape::Formula | Shape::Count))
    {
        let path = change.place.to_string();
        let implied =
            |project: &Project| Some(Node::text(project.values(Some(&path)).ok()?.pop()?.text));
        change.old = change.old.take().or_else(|| implied(old));
        change.new = change.new.take().or_else(|| implied(new));
    }
    changes.retain(|change| change.old != change.new);
    changes
}

fn play_encounter(
    old: &Project,
    new: &Project,
    id: &str,
    run: &Run,
    progress: &Progress,
) -> Result<EncounterChange, PairStopped> {
    let after = Rules::compile(new, id).map_err(Stopped::from)?;
    let before = Rules::compile(old, id).map_err(in_old)?;
    let paired = play_paired(&before, &after, run, progress)?;
    let mut win_rate = paired.unchecked_change(&Measure::Ended(Outcome::Win));
    // Under other rules, a battle that wasn't played might end another way.
    if win_rate.seed.is_none() && before != after {
        win_rate.interval = rate_interval(0.0, 0.0, run.battles);
    }
    Ok(EncounterChange {
        encounter: after.encounter().clone(),
        old: paired.before().summary().clone(),
        new: paired.after().summary().clone(),
        win_rate,
        length: paired.change(&Measure::Length),
    })
}

fn moved_cells(
    old: &Project,
    new: &Project,
    progress: &Progress,
) -> Result<Vec<MovedCell>, PairStopped> {
    let mut moved = Vec::new();
    let (Some(was), Some(is)) = (&old.model().progression, &new.model().progression) else {
        return Ok(moved);
    };
    for enemy in is.enemies.keys().filter(|id| was.enemies.contains_key(id) && old != new) {
        let request = TableRequest { enemy: Some(enemy.to_string()), ..Default::default() };
        let after = hits_to_kill_unless_cancelled(new, &request, progress)?;
        let before = hits_to_kill_unless_cancelled(old, &request, progress).map_err(in_old)?;
        let counts: HashMap<_, _> = (before.cells())
            .map(|(row, cell)| ((&row.unit.id, cell.merge, cell.arena), &cell.count))
            .collect();
        moved.extend(after.cells().filter_map(|(row, cell)| {
            let count = *counts.get(&(&row.unit.id, cell.merge, cell.arena))?;
            (*count != cell.count).then(|| MovedCell {
                enemy: enemy.clone(),
                unit: row.unit.clone(),
                merge: cell.merge,
                arena: cell.arena,
                old: count.clone(),
                new: cell.count.clone(),
            })
        }));
    }
    Ok(moved)
}
