//! Where an id is used, and renaming it everywhere. Neither needs a project that compiles.

mod mentions;
mod rename;
mod renamed;

use std::sync::Arc;

use indexmap::IndexSet;
use mentions::{Meaning, Mention, Spelling};
pub(crate) use renamed::Rename;

use super::resolve::Resolver;
use super::{Id, Key, Kind, Node, Place, Problem, Project, Shape};
use crate::formula::Span;

/// A place that names something.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Use {
    /// The field or the entry that names it.
    pub place: Place,
    /// The formula, description or value path in which the name stands, or else the name alone.
    pub text: Arc<str>,
    /// The bytes of the name, where it first stands in `text`.
    pub span: Span,
}

/// One mention of an id.
pub(crate) struct Link {
    /// What it names. Without a kind, it may name anything with that id.
    pub kind: Option<Kind>,
    pub id: Id,
    pub at: Use,
    /// Whether it is an entry's key, or a part of one.
    pub is_key: bool,
    pub is_in_formula: bool,
}

impl Project {
    /// Every mention of an entry or a stat, with the keys that declare them.
    pub(crate) fn links(&self) -> Vec<Link> {
        let mut links = self.links_within(&Place::root());
        links.retain(|link| !is_remark(&link.at.place));
        links
    }

    /// The entries of these kinds that `places` name, directly or through others of those kinds, in
    /// the order in which they are met.
    pub(crate) fn named_from(&self, places: &[Place], kinds: &[Kind]) -> IndexSet<(Kind, Id)> {
        let mut named = IndexSet::new();
        for place in places {
            let (mut next, mut place) = (named.len(), Some(place.clone()));
            while let Some(within) = place {
                let links = self.links_within(&within).into_iter();
                let links = links.filter_map(|link| Some((link.kind?, link.id)));
                named.extend(links.filter(|(kind, _)| kinds.contains(kind)));
                place = named.get_index(next).map(|(kind, id)| Place::of([kind.section(), id]));
                next += 1;
            }
        }
        named
    }

    fn links_within(&self, place: &Place) -> Vec<Link> {
        let link = |mention: Mention| {
            let kind = match mention.meaning {
                Meaning::Entry(kind) => Some(kind),
                Meaning::Unclear => None,
                Meaning::Label(_) | Meaning::Fixed | Meaning::Unknown => return None,
            };
            let is_key = matches!(mention.spelling, Spelling::Key | Spelling::PathPart(..));
            let is_in_formula = matches!(mention.spelling, Spelling::Word(..));
            Some(Link {
                kind,
                id: mention.id.clone(),
                is_key,
                is_in_formula,
                at: mention.into_use(),
            })
        };
        mentions::within(self, place).into_iter().filter_map(link).collect()
    }

    /// The entry that a path such as `moves.bite` names. `stats.<id>` names any stat, counter or
    /// pool, and `move_values.<id>` any value, whether or not it has a rule. `kinds.element.fire` names
    /// one of a kind.
    pub fn resolve_entry(&self, path: &str) -> Result<Place, Problem> {
        let place = match path.split('.').collect::<Vec<_>>()[..] {
            ["stats", id] if Resolver::new(self).symbols().kind(id) == Some(Kind::Stat) => {
                Place::of(["stats", id])
            }
            ["move_values", id] if Resolver::new(self).symbols().move_values.contains(id) => {
                Place::of(["move_values", id])
            }
            ["kinds", kind, id] if let Some(family) = self.model().kinds.get(kind) => {
                let member = family.members.iter().find(|name| &*name.id == id);
                member
                    .map_or_else(|| self.follow(&["kinds", kind, id]), |it| Ok(it.place.clone()))?
            }
            ref parts => self.follow(parts)?,
        };
        self.subject(&place).map(|_| place)
    }

    /// The kind and the id of what the entry or the name at `place` stands for.
    pub fn named_at(&self, place: &Place) -> Option<(Kind, Id)> {
        match self.subject(place).ok()? {
            (Meaning::Entry(kind), id) => Some((kind, id)),
            _ => None,
        }
    }

    /// Every other place that names what `place` does, once each. A formula that can't be read
    /// counts if the id is one of its words.
    ///
    /// ```
    /// use counterweight::project::{Place, Project};
    ///
    /// let text = r#"(format: 1, constants: { "luck": 2 }, moves: { "bite": (damage: "luck + 1") })"#;
    /// let uses = Project::parse(text)?.uses(&Place::of(["constants", "luck"]));
    /// assert_eq!(uses[0].place.to_string(), "moves.bite.damage");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn uses(&self, place: &Place) -> Vec<Use> {
        let Ok((meaning, id)) = self.subject(place) else { return Vec::new() };
        let mut uses: Vec<Use> = mentions::all(self)
            .into_iter()
            .filter(|mention| mention.place != *place && mention.may_name(&meaning, &id))
            .filter(|mention| !is_remark(&mention.place))
            .map(Mention::into_use)
            .collect();
        uses.dedup_by(|later, first| later.place == first.place);
        uses
    }

    fn subject(&self, place: &Place) -> Result<(Meaning, Id), Problem> {
        let named = match (self.shape_at(place), self.get(place), place.keys().last()) {
            (Some(Shape::Name(kind)), Some(Node::Text(id)), _) => {
                Some((Meaning::Entry(kind), id.clone()))
            }
            (.., Some(Key::Name(id))) => {
                mentions::meaning_of_key(self, place).map(|meaning| (meaning, id.clone()))
            }
            _ => None,
        };
        named.ok_or_else(|| Problem::error(place, "this has no id, as `moves.<id>` has"))
    }
}

/// What is said about an entry follows its renaming, and is no use of it.
fn is_remark(place: &Place) -> bool {
    ["caveats", "origin"].into_iter().any(|it| place.keys().first() == Some(&it.into()))
}

impl Mention {
    fn into_use(self) -> Use {
        let (text, span) = match self.spelling {
            Spelling::Word(text, span) | Spelling::PathPart(text, span) => (text, span),
            Spelling::Key | Spelling::Name | Spelling::OwnTable => {
                (self.id.clone(), 0..self.id.len())
            }
        };
        Use { place: self.place, text, span }
    }
}
