//! The units of the hits-to-kill table: who is one, where its damage stands, and how another joins.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::fresh::{self, choice, record};
use super::widgets::mentions;
use crate::project::model::{Actor, Formula, Measure, Model};
use crate::project::resolve::Lineage;
use crate::project::{Edit, Id, Node, Place, Project};

/// What an actor's row shows, if it has one.
pub fn measure<'a>(model: &'a Model, actor: &str) -> Option<&'a Measure> {
    let lineage = Lineage::of(model, actor).ok().filter(|lineage| !lineage.own().1.template)?;
    Some(&lineage.nearest(|actor| actor.measure.as_ref())?.value)
}

pub fn all(model: &Model) -> impl Iterator<Item = &Id> {
    model.actors.keys().filter(|id| measure(model, id).is_some())
}

/// What a unit's damage is worked out from.
pub struct Damage<'a> {
    /// The formula of its move, or of its steady damage.
    pub formula: Option<&'a Formula>,
    /// Its stats that the formula reads, with one called `damage` first.
    pub stats: Vec<(&'a Id, &'a Formula)>,
}

impl<'a> Damage<'a> {
    pub fn of(model: &'a Model, unit: &str) -> Option<Self> {
        let lineage = Lineage::of(model, unit).ok()?;
        let formula = match &*lineage.nearest(|actor| actor.measure.as_ref())?.value {
            Measure::Hits { of } => model.moves.get(&of.id).and_then(|found| found.damage.as_ref()),
            Measure::Seconds { damage } => Some(damage),
            Measure::Support => return None,
        };
        // A move whose effects deal its damage has no formula of its own for it.
        let is_read = |stat: &str| formula.map_or(stat == "damage", |it| mentions(it, stat));
        let mut stats = Vec::from_iter(
            lineage.merged(|actor| &actor.stats).into_iter().filter(|it| is_read(it.0)),
        );
        stats.sort_by_key(|(stat, _)| &***stat != "damage");
        Some(Self { formula, stats })
    }

    /// The one figure that a designer would call its damage, and where an edit of that goes.
    pub fn main(&self, unit: &str) -> Option<(&'a Formula, Place)> {
        match self.stats.first() {
            Some((stat, formula)) => Some((formula, Place::of(["actors", unit, "stats", stat]))),
            None => self.formula.map(|formula| (formula, formula.place.clone())),
        }
    }
}

/// The most ordinary unit: the first of those with the commonest template. With no unit, a template
/// that has a measure.
fn peer(model: &Model) -> Option<(&Id, &Actor)> {
    let counts_hits = |id: &str| matches!(measure(model, id), Some(Measure::Hits { .. }));
    let units = Vec::from_iter(model.actors.iter().filter(|(id, _)| counts_hits(id)));
    let (like, mut alike) =
        (|actor: &Actor| actor.like.as_ref().map(|it| it.id.clone()), HashMap::<_, usize>::new());
    units.iter().for_each(|(_, actor)| *alike.entry(like(actor)).or_default() += 1);
    let template = || model.actors.iter().find(|(_, it)| it.template && it.measure.is_some());
    units.into_iter().min_by_key(|(_, actor)| Reverse(alike[&like(actor)])).or_else(template)
}

/// The edits that add a unit like its peers, if there are any.
pub fn like_peers(project: &Project, id: &Id) -> Option<Vec<Edit>> {
    let (model, mut edits) = (project.model(), Vec::new());
    let (peer_id, peer) = peer(model)?;
    let mut fields = vec![("like", Node::text(peer_id.clone()))];
    if !peer.template {
        let inherits_figures = peer.like.as_ref().and_then(|it| Lineage::of(model, &it.id).ok());
        // A template's reference figures read the unit's own.
        let figures = inherits_figures.is_some_and(|it| it.has_reference()).then_some("reference");
        let copied = ["like", "stats", "per_merge", "brain", "measure"].into_iter().chain(figures);
        fields = copied
            .filter_map(|name| Some((name, project.get(&peer.place.child(name))?.clone())))
            .collect();
    }
    let lineage = Lineage::of(model, peer_id).ok()?;
    let Measure::Hits { of } = &*lineage.nearest(|actor| actor.measure.as_ref())?.value else {
        return None;
    };
    let mut attack = of.id.clone();
    if Damage::of(model, peer_id)?.stats.is_empty() {
        // The damage stands in the move, so the newcomer needs a move of its own.
        let moves = Place::of(["moves"]);
        attack = fresh::free_id(project, &moves, &format!("{id}_attack"));
        let node = project.get(&moves.child(&of.id))?.clone();
        edits.push(Edit::Set { place: moves.child(&attack), node });
        edits.extend(
            project
                .get(&moves.child(&of.id).child("name"))
                .map(|_| Edit::Remove { place: moves.child(&attack).child("name") }),
        );
        fields.push(("measure", choice("Hits", [("of", Node::text(attack.clone()))])));
    }
    if attack != of.id || lineage.nearest(|actor| actor.brain.as_ref()).is_none() {
        fields.push(("brain", choice("Use", [("id", Node::text(attack))])));
    }
    let index = model.actors.get_index_of(all(model).last().unwrap_or(peer_id))? + 1;
    edits.push(Edit::Insert {
        place: Place::of(["actors"]),
        index,
        id: Some(id.clone()),
        node: record(fields),
    });
    Some(edits)
}

/// The edit that counts the hits of the first move with damage that an actor's table or brain names.
pub fn measuring(project: &Project, actor: &str) -> Option<Edit> {
    let lineage = Lineage::of(project.model(), actor).ok()?;
    let places = (lineage.members().iter())
        .flat_map(|(id, _)| [Place::of(["actors", id, "brain"]), Place::of(["tables", id])]);
    let attack = places
        .filter_map(|place| project.get(&place))
        .find_map(|node| attack_in(project, node, 2))?;
    Some(Edit::Set {
        place: Place::of(["actors", actor, "measure"]),
        node: choice("Hits", [("of", Node::text(attack))]),
    })
}

/// `hops` bounds how many named brains and tables are followed, since they may name each other.
fn attack_in(project: &Project, node: &Node, hops: u8) -> Option<Id> {
    let is_attack = |id: &&str| project.model().moves.get(id).is_some_and(|it| it.damage.is_some());
    let keys = node
        .entries()
        .filter(|_| matches!(node, Node::Map(_)))
        .into_iter()
        .flat_map(|map| map.keys());
    if let Some(id) = keys.map(|id| &**id).chain(node.as_text()).find(is_attack) {
        return Some(id.into());
    }
    let named = ["brains", "tables"].into_iter().filter(|_| hops > 0);
    let mut named =
        named.filter_map(|section| project.root().field(section)?.field(node.as_text()?));
    (named.find_map(|node| attack_in(project, node, hops - 1)))
        .or_else(|| node.children().find_map(|(_, child)| attack_in(project, child, hops)))
}
