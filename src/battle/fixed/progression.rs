//! The size of the hits-to-kill table, who appears where in it, and the bands on it.

use std::collections::BTreeMap;

use super::Values;
use crate::battle::limits::{MAX_LEVEL, MAX_MERGE};
use crate::formula::Round;
use crate::project::model::{Formula, Goal, Opponent, Progression};
use crate::project::{Id, Place, Problem};

/// The hits that a target allows in some cells.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Band {
    /// The target's id.
    pub id: Id,
    /// The enemy.
    pub enemy: Id,
    /// The fewest and the most hits.
    pub hits: [u64; 2],
    /// Each of its arenas, with the merge level that it covers there.
    pub merges: BTreeMap<u32, u32>,
    /// Without any, every unit.
    pub units: Vec<Id>,
}

impl Band {
    /// Whether it says anything of this unit.
    pub fn has_unit(&self, unit: &Id) -> bool {
        self.units.is_empty() || self.units.contains(unit)
    }

    /// Whether it says anything of this cell.
    pub fn covers(&self, unit: &Id, merge: u32, arena: u32) -> bool {
        self.merges.get(&arena) == Some(&merge) && self.has_unit(unit)
    }
}

impl Values {
    pub(crate) fn progression(&self) -> Result<&Progression, Problem> {
        self.model().progression.as_ref().ok_or_else(|| {
            let message =
                "this project has no `progression`, so it has no arenas and no hits-to-kill table";
            Problem::error(&Place::root(), message)
        })
    }

    pub(crate) fn arena_count(&self) -> Result<u32, Problem> {
        Ok(self.whole(&self.progression()?.arenas, &[], 1..=MAX_LEVEL)? as u32)
    }

    pub(crate) fn merge_count(&self) -> Result<u32, Problem> {
        Ok(self.whole(&self.progression()?.merges, &[], 1..=MAX_MERGE)? as u32)
    }

    /// The arenas that an enemy appears in, in order.
    pub(crate) fn arenas_of(&self, enemy: &Opponent) -> Result<Vec<u32>, Problem> {
        let (last, every) = (self.arena_count()?, self.whole(&enemy.every, &[], 0..=MAX_LEVEL)?);
        let mut arenas =
            if enemy.arenas.is_empty() { (1..=last).collect() } else { enemy.arenas.clone() };
        arenas.sort_unstable();
        arenas.dedup();
        if let Some(outside) = arenas.iter().find(|arena| !(1..=last).contains(arena)) {
            let message = format!("the arenas are 1 to {last}, not {outside}");
            return Err(Problem::error(&enemy.place.child("arenas"), message));
        }
        arenas.retain(|arena| arena.is_multiple_of(every as u32));
        Ok(arenas)
    }

    /// The enemies of the table that are limited to some arenas, with those arenas.
    pub(crate) fn bosses(&self) -> impl Iterator<Item = (&Id, Vec<u32>)> {
        let enemies = self.model().progression.iter().flat_map(|table| table.enemies.iter());
        let limited = enemies.filter(|(_, it)| !it.arenas.is_empty() || &*it.every.text != "1");
        limited.filter_map(|(id, enemy)| Some((id, self.arenas_of(enemy).ok()?)))
    }

    /// The merge level that players have in an arena.
    pub(crate) fn usual_merge(&self, arena: u32) -> Result<u32, Problem> {
        match &self.progression()?.usual_merge {
            Some(formula) => self.merge_in(formula, arena),
            None => Ok((arena * self.merge_count()?).div_ceil(self.arena_count()?)),
        }
    }

    /// Rounded up, and kept within the table.
    fn merge_in(&self, formula: &Formula, arena: u32) -> Result<u32, Problem> {
        let merge = self.evaluate(formula, &[("level", i64::from(arena).into())])?;
        Ok((merge.round(Round::Up).to_f64() as u32).clamp(1, self.merge_count()?))
    }

    /// The band that a target asks for, if it asks for one.
    pub(crate) fn band(&self, id: &Id, goal: &Goal) -> Result<Option<Band>, Problem> {
        let Goal::Band { min, max, from, to, merge, enemy, units } = goal else { return Ok(None) };
        let enemies =
            &self.progression().map_err(|it| Problem::error(&min.place, it.message))?.enemies;
        let (enemy, opponent) = match enemy {
            Some(name) => enemies.find("table enemy", &name.id, &name.place)?,
            None => (enemies.iter().next())
                .ok_or_else(|| Problem::error(&min.place, "the table has no enemy"))?,
        };
        let least = self.whole(min, &[], 0..=i64::MAX)?;
        let hits = [least, self.whole(max, &[], least..=i64::MAX)?].map(i64::unsigned_abs);
        let first = self.whole(from, &[], 1..=MAX_LEVEL)?;
        let last =
            to.as_ref().map_or(Ok(MAX_LEVEL), |to| self.whole(to, &[], first..=MAX_LEVEL))?;
        let arenas = self.arenas_of(opponent)?.into_iter();
        let merges = arenas.filter(|&arena| (first..=last).contains(&arena.into())).map(|arena| {
            let own = merge.as_ref().map(|formula| self.merge_in(formula, arena));
            Ok((arena, own.unwrap_or_else(|| self.usual_merge(arena))?))
        });
        let actors = &self.model().actors;
        let units = units.iter().map(|it| Ok(actors.find("actor", &it.id, &it.place)?.0.clone()));
        Ok(Some(Band {
            id: id.clone(),
            enemy: enemy.clone(),
            hits,
            merges: merges.collect::<Result<_, Problem>>()?,
            units: units.collect::<Result<_, Problem>>()?,
        }))
    }
}
