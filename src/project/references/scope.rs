//! What a name in a formula stands for, given where the formula is.
//!
//! It follows the rules by which battles are compiled, on a project that may not compile.

use std::collections::HashMap;

use super::mentions::Meaning;
use super::words::{self, OF_A_HIT};
use crate::project::model::{Actor, Model};
use crate::project::{Key, Kind, Node, Place, Project, Shape};

pub(super) struct Scope<'a> {
    project: &'a Project,
    model: &'a Model,
    /// The one set of names that constants, stats, statuses and the like share.
    shared: HashMap<&'a str, Kind>,
    /// Where each routine is run.
    runs: HashMap<&'a str, Vec<Place>>,
}

impl<'a> Scope<'a> {
    pub fn new(project: &'a Project) -> Self {
        let model = project.model();
        let sides = model.encounters.values().flat_map(|found| [&found.party, &found.enemies]);
        let of_actors = model.actors.values().flat_map(|actor| {
            actor.stats.keys().chain(actor.counters.iter().map(|counter| &counter.id))
        });
        let stats = sides.flat_map(|side| side.pools.keys()).chain(model.stats.keys());
        let declared = (stats.chain(of_actors).map(|id| (id, Kind::Stat)))
            .chain(model.constants.keys().map(|id| (id, Kind::Constant)))
            .chain(model.derived.keys().map(|id| (id, Kind::Derived)))
            .chain(model.statuses.keys().map(|id| (id, Kind::Status)))
            .chain(model.tags.keys().map(|id| (id, Kind::Tag)))
            .chain(model.items.keys().map(|id| (id, Kind::Item)))
            .chain(model.sets.keys().map(|id| (id, Kind::Set)));
        let mut shared: HashMap<_, _> = words::BUILT_IN_STATS.map(|id| (id, Kind::Stat)).into();
        for (id, kind) in declared {
            shared.entry(id).or_insert(kind);
        }
        let mut runs = HashMap::<_, Vec<_>>::new();
        project.walk(&mut |place, shape, node| {
            if let (Shape::Name(Kind::Routine), Some(id)) = (shape, node.as_text()) {
                runs.entry(id).or_default().push(place.clone());
            }
        });
        Self { project, model, shared, runs }
    }

    pub fn is_stat(&self, name: &str) -> bool {
        self.shared.get(name) == Some(&Kind::Stat)
    }

    /// What `name` is where nothing hides it.
    pub fn shared(&self, name: &str) -> Meaning {
        match self.shared.get(name) {
            Some(kind) => Meaning::Entry(*kind),
            None if words::is_built_in(name) => Meaning::Fixed,
            None => Meaning::Unknown,
        }
    }

    /// What `name` is, alone in the formula at `place`.
    pub fn bare(&self, place: &Place, name: &str) -> Meaning {
        let path: Vec<&str> = place.keys().iter().map(name_of).collect();
        let case = || self.project.get(&place.parent()?).and_then(case_of);
        match (&path[..], name) {
            (["moves", id, "description"], "damage" | "hits" | "cooldown")
                if name != "damage"
                    || self.model.moves.get(id).is_some_and(|found| found.damage.is_some()) =>
            {
                Meaning::Fixed
            }
            (["actors", id, "description"], _) => self.described(id, name),
            (["actors", _, "reference", _] | ["progression", "reference", _], "arena") => {
                Meaning::Fixed
            }
            (["actors", id, "reference", _], _) => {
                // A template's figure may read one that only its heirs have.
                let is_figure = self.has(id, |actor| actor.reference.contains_key(name))
                    || !self.model.constants.contains_key(name) && self.is_figure(name);
                if is_figure { Meaning::Entry(Kind::Reference) } else { self.shared(name) }
            }
            (["targets", .., "rule"], "hits" | "reference_hits" | "arena")
                if case() == Some("Cells") =>
            {
                Meaning::Fixed
            }
            _ => self.in_battle(place, name, &mut Vec::new()).unwrap_or_else(|| self.shared(name)),
        }
    }

    /// What `name` is in `owner.name`.
    pub fn member(&self, place: &Place, owner: &str, name: &str) -> Meaning {
        let path: Vec<&str> = place.keys().iter().map(name_of).collect();
        match (&path[..], owner) {
            (_, "move") if self.model.moves.contains_key(name) => Meaning::Entry(Kind::Move),
            (_, "move") if self.model.tags.contains_key(name) => Meaning::Entry(Kind::Tag),
            (_, "move") => Meaning::Unknown,
            (["actors", _, "description"] | ["actors", _, "reference", _], "user") => {
                self.bare(place, name)
            }
            (["progression", "reference", _], _) => Meaning::Entry(Kind::Reference),
            ([.., "description"], _) => self.described(owner, name),
            _ => self.shared(name),
        }
    }

    fn is_figure(&self, name: &str) -> bool {
        self.model.actors.values().any(|actor| actor.reference.contains_key(name))
    }

    /// A description reads an actor's stat, or failing that its reference figure.
    fn described(&self, actor: &str, name: &str) -> Meaning {
        if !self.has(actor, |actor| actor.stats.contains_key(name))
            && self.has(actor, |actor| actor.reference.contains_key(name))
        {
            return Meaning::Entry(Kind::Reference);
        }
        self.shared(name)
    }

    /// Whether `test` holds for the actor, or for one that it is like.
    fn has(&self, actor: &str, test: impl Fn(&Actor) -> bool) -> bool {
        let actors = &self.model.actors;
        std::iter::successors(actors.get(actor), |actor| actors.get(&actor.like.as_ref()?.id))
            .take(actors.len())
            .any(test)
    }

    /// What `name` is at `place`. It is nothing in a routine that was `visited` on the way here.
    fn in_battle(&self, place: &Place, name: &str, visited: &mut Vec<Key>) -> Option<Meaning> {
        let mut child = place.clone();
        while let (Some(parent), Some(key)) = (child.parent(), child.keys().last()) {
            if let Some(local) = self.local(&parent, key, name) {
                return Some(local);
            }
            child = parent;
        }
        match place.keys() {
            [section, ..] if name_of(section) == "sets" && name == "tier" => Some(Meaning::Fixed),
            [section, routine, ..] if name_of(section) == "routines" => {
                if visited.contains(routine) {
                    return None;
                }
                visited.push(routine.clone());
                let runs = self.runs.get(name_of(routine))?;
                (runs.iter().filter_map(|run| self.in_battle(run, name, visited)))
                    .reduce(|one, other| if one == other { one } else { Meaning::Unclear })
            }
            _ => Some(self.shared(name)),
        }
    }

    /// What the node at `parent` makes `name` mean within its child `key`, if anything.
    fn local(&self, parent: &Place, key: &Key, name: &str) -> Option<Meaning> {
        let node = self.project.get(parent)?;
        let of_a_hit = |fixed: &[&str], steps: usize| match self.model.hit.get_index_of(name) {
            Some(step) if step < steps => Some(Meaning::Entry(Kind::Step)),
            _ => fixed.contains(&name).then_some(Meaning::Fixed),
        };
        if let Key::Index(index) = key {
            return named_by_let(node.items().get(..*index)?, name);
        }
        if *parent == self.model.hit.place {
            return of_a_hit(&["base"], self.model.hit.get_index_of(name_of(key))?);
        }
        let in_before = || named_by_let(node.field("before")?.items(), name);
        match (self.project.shape_at(parent)?.form(Some(node))?.name, name_of(key)) {
            (_, "on_hit" | "drain") => of_a_hit(&OF_A_HIT, usize::MAX).or_else(in_before),
            ("Move", "damage" | "hits" | "then" | "after") => in_before(),
            ("Hook", "when" | "then") => match node.field("on").and_then(case_of)? {
                "BeforeHitting" | "BeforeHit" | "WhileHealed" | "AfterHealed" => {
                    of_a_hit(&["amount"], 0)
                }
                "WhileHitting" | "WhileHit" => of_a_hit(&["base", "amount"], usize::MAX),
                "AfterHitting" | "AfterHit" => of_a_hit(&OF_A_HIT, usize::MAX),
                "Fall" | "Kill" => of_a_hit(&["amount", "lost"], 0),
                _ => None,
            },
            _ => None,
        }
    }
}

fn named_by_let(effects: &[Node], name: &str) -> Option<Meaning> {
    let names_it = |effect: &Node| {
        case_of(effect) == Some("Let") && effect.field("name").and_then(Node::as_text) == Some(name)
    };
    effects.iter().any(names_it).then_some(Meaning::Fixed)
}

fn case_of(node: &Node) -> Option<&'static str> {
    match node {
        Node::Choice(case, _) => Some(case),
        _ => None,
    }
}

fn name_of(key: &Key) -> &str {
    match key {
        Key::Name(name) => name,
        Key::Index(_) => "",
    }
}
