//! An army against every arena.

use super::hits_to_kill::actor_name;
use super::{Progress, Run, Stopped, Summary, simulate};
use crate::battle::{Rules, Team, Values};
use crate::project::model::Progression;
use crate::project::{Edit, Id, Node, Problem, Project};

/// How the army fares in one arena.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arena {
    /// The encounter that was played.
    pub encounter: Id,
    /// The names of those who are lined up in it, of the table's enemies that are limited to some arenas.
    pub bosses: Vec<String>,
    /// Its battles.
    pub summary: Summary,
}

impl Progression {
    /// Each line-up with its first arena, in order.
    pub(crate) fn line_ups_in_order(&self) -> Vec<(u32, &Id)> {
        let all =
            self.line_ups.iter().filter_map(|(from, name)| Some((from.parse().ok()?, &name.id)));
        let mut all = Vec::from_iter(all);
        all.sort();
        all
    }

    /// The first line-up also plays the arenas before its own.
    fn line_up_in(&self, arena: u32) -> Result<Id, Problem> {
        let all = self.line_ups_in_order();
        let found = all.iter().rfind(|(from, _)| *from <= arena).or(all.first());
        let message = "the progression has no `line_ups`, so name the encounter to play";
        found.map(|(_, id)| (*id).clone()).ok_or_else(|| Problem::error(&self.place, message))
    }
}

/// Plays `encounter`, or else the progression's line-ups, with the `level` at each arena from the
/// first. Every arena gets the same seeds.
pub fn across_arenas(
    project: &Project,
    encounter: Option<&str>,
    run: &Run,
    progress: &Progress,
) -> Result<Vec<Arena>, Stopped> {
    arena_by_arena(project, encounter, run, progress, |_, _| {})
}

/// The project with the `level` of `encounter` at `arena`.
pub fn at_arena(project: &Project, encounter: &str, arena: u32) -> Result<Project, Problem> {
    let encounters = &project.model().encounters;
    let (_, found) = encounters.find("encounter", encounter, &encounters.place)?;
    project.apply(&Edit::Set {
        place: found.place.child("level"),
        node: Node::text(arena.to_string()),
    })
}

/// As [`across_arenas`], and after each arena gives `report` those played, and how many there are.
pub fn arena_by_arena(
    project: &Project,
    encounter: Option<&str>,
    run: &Run,
    progress: &Progress,
    mut report: impl FnMut(&[Arena], usize),
) -> Result<Vec<Arena>, Stopped> {
    let values = Values::new(project);
    let (progression, count) = (values.progression()?, values.arena_count()?);
    let rules_at = |arena| -> Result<Rules, Stopped> {
        progress.go_on()?;
        let id = encounter.map_or_else(|| progression.line_up_in(arena), |id| Ok(id.into()))?;
        Ok(Rules::compile(&at_arena(project, &id, arena)?, &id)?)
    };
    // An arena that can't be played is refused before any is.
    (1..=count).try_for_each(|arena| rules_at(arena).map(drop))?;
    let (bosses, mut played) = (Vec::from_iter(values.bosses().map(|(id, _)| id)), Vec::new());
    for arena in 1..=count {
        let rules = rules_at(arena)?;
        let fighting =
            bosses.iter().filter(|id| rules.lined_up(Team::Enemies).any(|it| it.id == ***id));
        played.push(Arena {
            encounter: rules.encounter().id.clone(),
            bosses: fighting.map(|id| actor_name(project, id)).collect(),
            summary: simulate(&rules, run, progress)?,
        });
        report(&played, count as usize);
    }
    Ok(played)
}
