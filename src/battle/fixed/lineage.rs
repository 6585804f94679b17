//! An actor together with the templates that it is like.

use indexmap::IndexMap;

use super::refuse_cycle;
use crate::project::model::{Actor, Map, Model, Name};
use crate::project::{Id, Place, Problem};

/// An actor and its templates, from the most distant to the actor itself.
#[derive(Clone, Debug)]
pub struct Lineage<'a> {
    members: Vec<(&'a Id, &'a Actor)>,
}

/// The entry `id` after the entries that it is like, from the most distant.
pub(in crate::battle) fn ancestry<'a, K, T>(
    entries: &'a Map<K, T>,
    what: &str,
    (id, place): (&str, &Place),
    like: impl Fn(&'a T) -> Option<&'a Name<K>>,
) -> Result<Vec<(&'a Id, &'a T)>, Problem> {
    let mut members = vec![entries.find(what, id, place)?];
    let mut links = Vec::new();
    while let Some(parent) = members.last().and_then(|(_, entry)| like(entry)) {
        refuse_cycle(&links, &parent.place)?;
        links.push(parent.place.clone());
        members.push(entries.find(what, &parent.id, &parent.place)?);
    }
    members.reverse();
    Ok(members)
}

impl<'a> Lineage<'a> {
    /// The lineage of the actor `id`.
    pub fn of(model: &'a Model, id: &str) -> Result<Self, Problem> {
        Self::named_at(model, id, &model.actors.place)
    }

    pub(in crate::battle) fn named_at(
        model: &'a Model,
        id: &str,
        place: &Place,
    ) -> Result<Self, Problem> {
        let members = ancestry(&model.actors, "actor", (id, place), |actor| actor.like.as_ref())?;
        Ok(Self { members })
    }

    /// The actor itself, with its id.
    pub fn own(&self) -> (&'a Id, &'a Actor) {
        self.members[self.members.len() - 1]
    }

    /// Each member with its id, from the most distant template.
    pub fn members(&self) -> &[(&'a Id, &'a Actor)] {
        &self.members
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
