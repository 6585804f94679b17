//! What actors and encounters take from those that they are like.

use foldhash::HashSet;
use indexmap::IndexMap;

use crate::project::model::{
    Actor, At, Brain, Encounter, Formula, Map, Model, Name, Side, Stage, Table, Target, Turns,
};
use crate::project::{Id, Place, Problem};

/// Definitions that depend on each other in a chain: templates, constants, routines, brains.
pub const MAX_CHAIN: usize = 32;

/// Refuses to go from the definitions of `chain` into the one at `next`, if that closes a cycle or
/// makes the chain too long.
pub fn refuse_cycle(chain: &[Place], next: &Place) -> Result<(), Problem> {
    if let Some(start) = chain.iter().position(|place| place == next) {
        let cycle: Vec<String> =
            chain[start..].iter().chain([next]).map(Place::to_string).collect();
        let message = format!("this depends on itself, in a cycle: {}", cycle.join(" → "));
        return Err(Problem::error(next, message));
    }
    if chain.len() >= MAX_CHAIN {
        let message =
            format!("definitions can depend on each other in a chain of {MAX_CHAIN} at most");
        return Err(Problem::error(next, message));
    }
    Ok(())
}

/// The entry `id` after those that it is like, from the most distant, and what cut that list short.
fn ancestry<'a, K, T>(
    entries: &'a Map<K, T>,
    what: &str,
    (id, place): (&str, &Place),
    like: impl Fn(&'a T) -> Option<&'a Name<K>>,
) -> (Vec<(&'a Id, &'a T)>, Result<(), Problem>) {
    let (mut members, mut links) = (Vec::new(), Vec::new());
    let mut follow = || {
        members.push(entries.find(what, id, place)?);
        while let Some(parent) = members.last().and_then(|(_, entry)| like(entry)) {
            refuse_cycle(&links, &parent.place)?;
            links.push(parent.place.clone());
            members.push(entries.find(what, &parent.id, &parent.place)?);
        }
        Ok(())
    };
    let ending = follow();
    if ending.is_err() {
        let mut seen = HashSet::default();
        members.retain(|(id, _)| seen.insert(*id));
    }
    members.reverse();
    (members, ending)
}

/// An actor and its templates, from the most distant to the actor itself.
#[derive(Clone, Debug)]
pub struct Lineage<'a> {
    members: Vec<(&'a Id, &'a Actor)>,
}

/// How an actor chooses its moves.
#[derive(Clone, Copy)]
pub enum BrainSource<'a> {
    Rule(&'a At<Brain>),
    /// With no brain, it draws from the table of its id.
    OwnTable(&'a Table),
}

impl<'a> Lineage<'a> {
    /// The lineage of the actor `id`.
    pub fn of(model: &'a Model, id: &str) -> Result<Self, Problem> {
        Self::named_at(model, id, &model.actors.place)
    }

    /// The same, with a missing actor blamed on `place`.
    pub fn named_at(model: &'a Model, id: &str, place: &Place) -> Result<Self, Problem> {
        let (members, ending) =
            ancestry(&model.actors, "actor", (id, place), |it| it.like.as_ref());
        ending.map(|()| Self { members })
    }

    /// As much of the lineage as a half-finished project has.
    pub fn so_far(model: &'a Model, id: &str) -> Option<Self> {
        let actors = Some(&model.actors).filter(|actors| actors.contains_key(id))?;
        Some(Self {
            members: ancestry(actors, "actor", (id, &actors.place), |it| it.like.as_ref()).0,
        })
    }

    /// The nearest member with a brain or a table of its own. Without one, the actor waits.
    pub fn brain(&self, model: &'a Model) -> Option<(&'a Id, BrainSource<'a>)> {
        self.members.iter().rev().find_map(|&(id, actor)| {
            let table = || model.tables.get(id).map(BrainSource::OwnTable);
            Some((id, actor.brain.as_ref().map(BrainSource::Rule).or_else(table)?))
        })
    }

    /// The actor itself, with its id.
    pub fn own(&self) -> (&'a Id, &'a Actor) {
        self.members[self.members.len() - 1]
    }

    /// Each member with its id, from the most distant template.
    pub fn members(&self) -> &[(&'a Id, &'a Actor)] {
        &self.members
    }

    pub fn is_untargetable(&self) -> bool {
        self.members.iter().any(|(_, actor)| actor.untargetable)
    }

    /// Whether it has any figure in the reference model.
    pub fn has_reference(&self) -> bool {
        self.members.iter().any(|(_, actor)| !actor.reference.is_empty())
    }

    /// A field from the nearest member that sets it.
    pub fn nearest<T>(&self, field: impl Fn(&'a Actor) -> Option<T>) -> Option<T> {
        self.members.iter().rev().find_map(|(_, actor)| field(actor))
    }

    /// A map's entries from all members. For an id that several have, the nearest wins.
    pub fn merged<K: 'a, T>(
        &self,
        field: impl Fn(&'a Actor) -> &'a Map<K, T>,
    ) -> IndexMap<&'a Id, &'a T> {
        self.inherited(field).collect()
    }

    /// A map's entries from all members, from the most distant. An id may come more than once.
    pub fn inherited<K: 'a, T: 'a>(
        &self,
        field: impl Fn(&'a Actor) -> &'a Map<K, T>,
    ) -> impl Iterator<Item = (&'a Id, &'a T)> {
        self.members.iter().flat_map(move |(_, actor)| field(actor).iter())
    }
}

/// An encounter and those that it is like, from the most distant to the encounter itself.
#[derive(Clone)]
pub struct Setup<'a> {
    model: &'a Model,
    members: Vec<(&'a Id, &'a Encounter)>,
    /// Where its party comes from: its members, or those of a run that it is a stage of.
    party: Vec<&'a Encounter>,
}

impl<'a> Setup<'a> {
    pub fn of(model: &'a Model, id: &str) -> Result<Self, Problem> {
        let own = Self::alone(model, id)?;
        if own.line_up(0).lines_anyone_up() {
            return Ok(own);
        }
        // A stage needs no party. Played by itself, it borrows that of the first run that has it.
        let has_it = |run: &Encounter| run.stages.iter().any(|stage| &*stage.encounter.id == id);
        let runs = model.encounters.iter().filter(|(_, run)| has_it(run));
        let mut runs = runs.filter_map(|(id, _)| Self::alone(model, id).ok());
        Ok(match runs.find(|run| run.line_up(0).lines_anyone_up()) {
            Some(run) => Self { party: run.party, ..own },
            None => own,
        })
    }

    fn alone(model: &'a Model, id: &str) -> Result<Self, Problem> {
        let all = &model.encounters;
        let (members, ending) = ancestry(all, "encounter", (id, &all.place), |it| it.like.as_ref());
        let party = members.iter().map(|(_, encounter)| *encounter).collect();
        ending.map(|()| Self { model, members, party })
    }

    /// Its stages, if it is a run. Stages and a line-up of enemies replace each other.
    pub fn stages(&self) -> &'a [Stage] {
        let decides = |it: &&Encounter| !it.stages.is_empty() || it.enemies.lines_anyone_up();
        self.layers().rfind(decides).map_or(&[], |it| &it.stages)
    }

    pub fn carry(&self) -> &'a [Name<crate::project::model::kind::Stat>] {
        self.layers().rfind(|it| !it.carry.is_empty()).map_or(&[], |it| &it.carry)
    }

    /// What is fought: each different stage, as if it were like the run, or else the encounter itself.
    pub fn fights(&self) -> Result<Vec<Self>, Problem> {
        let mut fights: Vec<Self> = Vec::new();
        for name in self.stages().iter().map(|stage| &stage.encounter) {
            self.model.encounters.find("encounter", &name.id, &name.place)?;
            let stage = Self::alone(self.model, &name.id)?;
            if !stage.stages().is_empty() {
                let message = format!("`{}` is a run itself; list its stages here", name.id);
                return Err(Problem::error(&name.place, message));
            }
            if fights.iter().all(|fight| *fight.own().0 != name.id) {
                fights.push(Self {
                    members: [&self.members[..], &stage.members].concat(),
                    ..self.clone()
                });
            }
        }
        Ok(if fights.is_empty() { vec![self.clone()] } else { fights })
    }

    /// The encounter itself, with its id.
    pub fn own(&self) -> (&'a Id, &'a Encounter) {
        self.members[self.members.len() - 1]
    }

    pub fn members(&self) -> &[(&'a Id, &'a Encounter)] {
        &self.members
    }

    fn layers(&self) -> impl DoubleEndedIterator<Item = &'a Encounter> {
        self.members.iter().map(|(_, encounter)| *encounter)
    }

    /// Its values for constants. Where an id comes again, the later one wins.
    pub fn constants(&self) -> impl Iterator<Item = (&'a Id, &'a Formula)> {
        self.layers().flat_map(|encounter| encounter.constants.iter())
    }

    pub fn level(&self) -> Option<&'a Formula> {
        self.layers().rev().find_map(|encounter| encounter.level.as_ref())
    }

    pub fn turns(&self) -> Turns {
        self.layers().fold(self.model.turns.clone(), |turns, layer| turns.changed(&layer.turns))
    }

    pub fn has_set_bonuses(&self) -> bool {
        !self.layers().any(|encounter| encounter.no_set_bonuses)
    }

    /// The party (0) or the enemies (1) in each member.
    pub fn sides(&self, side: usize) -> impl DoubleEndedIterator<Item = &'a Side> {
        let layers = if side == 0 { self.party.clone() } else { self.layers().collect() };
        layers.into_iter().map(move |encounter| [&encounter.party, &encounter.enemies][side])
    }

    /// The nearest side that lines anyone up. Its members and its waves replace all others together.
    pub fn line_up(&self, side: usize) -> &'a Side {
        let found = self.sides(side).rfind(|it| it.lines_anyone_up());
        found.unwrap_or([&self.own().1.party, &self.own().1.enemies][side])
    }

    pub fn target(&self, side: usize) -> Option<&'a At<Target>> {
        self.sides(side).rev().find_map(|side| side.target.as_ref())
    }

    pub fn active(&self, side: usize) -> Option<&'a Formula> {
        self.sides(side).rev().find_map(|side| side.active.as_ref())
    }

    pub fn pools(&self, side: usize) -> IndexMap<&'a Id, &'a Formula> {
        self.sides(side).flat_map(|side| side.pools.iter()).collect()
    }
}
