//! Counters that nothing raises or nothing reads, for each actor that has them.

use std::collections::HashSet;

use indexmap::IndexMap;

use super::finding::{listed, name};
use super::links::{Links, conduct_at, entry_of, key_from_end, section_of};
use super::sightings::Sightings;
use super::{ENOUGH_BATTLES, Finding, FindingKind, Grounds};
use crate::formula::{self, Syntax};
use crate::project::resolve::{Lineage, words};
use crate::project::{Id, Kind, Link, Place, Shape};

#[derive(Default)]
pub(super) struct Counters {
    pub findings: Vec<Finding>,
    /// Each counter that is reported as never raised, with each field that reads it.
    pub stuck: HashSet<(Id, Place)>,
}

/// What a mention does with a stat.
#[derive(PartialEq)]
pub(super) enum Access {
    Read,
    Write,
    /// It gives a starting value or a modifier.
    Give,
    Declare,
}

pub(super) fn access(links: &Links, link: &Link) -> Access {
    let place = &link.at.place;
    match links.project.shape_at(place) {
        _ if link.is_key => match key_from_end(place, 1) {
            "cost" => Access::Read,
            "limits" => Access::Declare,
            _ if *place == Place::of(["stats", &*link.id])
                && links.settled_text(&place.child("default")) == Some("0") =>
            {
                Access::Declare
            }
            _ => Access::Give,
        },
        Some(Shape::StatOf) => Access::Write,
        Some(Shape::Name(_)) if key_from_end(place, 0) == "on_stat" => Access::Give,
        Some(Shape::Name(_) | Shape::Description) => Access::Declare,
        _ => Access::Read,
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Fine,
    NeverRaised,
    /// Something could raise it, and in this many battles didn't.
    NotSeenRaised(u64),
    NeverRead,
    Untouched,
}

/// An actor, with all that may run with it as the user. It errs towards too much.
struct Holder<'a> {
    id: &'a Id,
    own: HashSet<Place>,
    common: &'a HashSet<Place>,
}

impl Holder<'_> {
    /// Whether a mention of a stat may be of this actor's.
    fn is_meant_by(&self, link: &Link) -> bool {
        let entry = entry_of(&link.at.place);
        match owner(link).as_deref() {
            None | Some("user") => {
                !is_personal(&entry) || self.own.contains(&entry) || self.common.contains(&entry)
            }
            Some(owner) => owner == &**self.id || words::ROLES.contains(&owner),
        }
    }
}

/// Whether what is at `place` runs only for the actors that lead to it.
fn is_personal(place: &Place) -> bool {
    section_of(place) == "actors" || conduct_at(place).is_some()
}

/// The `target` of `target.charge`.
fn owner(link: &Link) -> Option<String> {
    let mut found = None;
    formula::parse(&link.at.text).ok()?.walk(&mut |part| match &part.syntax {
        Syntax::Member(owner, word) if word.span == link.at.span => {
            found = Some(owner.text.clone());
        }
        _ => {}
    });
    found
}

pub(super) fn find(links: &Links, seen: &Sightings) -> Counters {
    let model = links.project.model();
    let shared = links.iter().map(|link| &link.at.place).filter(|place| !is_personal(place));
    let running = shared.filter(|place| !["targets", "variants"].contains(&section_of(place)));
    let common = &links.run_from(running.map(entry_of).collect::<HashSet<_>>());
    let mut declared = IndexMap::<_, Vec<_>>::new();
    let mut counters = Counters::default();
    for (id, _) in model.actors.iter().filter(|(_, actor)| !actor.template) {
        let Ok(lineage) = Lineage::of(model, id) else { continue };
        let actors = || lineage.members().iter().map(|(_, actor)| *actor);
        let mut own = links.run_from(actors().map(|actor| actor.place.clone()));
        own.extend(actors().map(|actor| actor.place.clone()));
        let holder = Holder { id, own, common };
        for counter in actors().flat_map(|actor| &actor.counters) {
            let (fate, reads) = fate(links, seen, &holder, &counter.id);
            if matches!(fate, Fate::NeverRaised | Fate::NotSeenRaised(_)) {
                counters.stuck.extend(reads.into_iter().map(|read| (counter.id.clone(), read)));
            }
            declared.entry((&counter.id, &counter.place)).or_default().push((id, fate));
        }
    }
    for ((counter, place), holders) in declared {
        let mut alike = IndexMap::<_, (Fate, Vec<_>)>::new();
        for &(id, fate) in &holders {
            let group = alike.entry(std::mem::discriminant(&fate)).or_insert((fate, Vec::new()));
            if let (Fate::NotSeenRaised(least), Fate::NotSeenRaised(own)) = (&mut group.0, fate) {
                *least = own.min(*least);
            }
            group.1.push(id);
        }
        for (fate, actors) in alike.into_values() {
            let is_everyone = actors.len() == holders.len();
            let place = if is_everyone { place.clone() } else { Place::of(["actors", actors[0]]) };
            let who = listed(actors.iter().map(|id| name(links.project, "actors", id)));
            counters.findings.extend(finding(fate, counter, &who, place, is_everyone));
        }
    }
    counters
}

/// What becomes of one actor's counter, with the fields that read it.
fn fate(links: &Links, seen: &Sightings, holder: &Holder, counter: &Id) -> (Fate, Vec<Place>) {
    let places = |wanted: Access| -> Vec<Place> {
        let meant = links.to(Kind::Stat, counter).filter(|link| holder.is_meant_by(link));
        meant.filter(|it| access(links, it) == wanted).map(|it| it.at.place.clone()).collect()
    };
    let (reads, is_given) = (places(Access::Read), !places(Access::Give).is_empty());
    let raisers: Vec<Place> = (places(Access::Write).iter().filter_map(Place::parent))
        .filter(|effect| links.settled_text(&effect.child("value")).map(str::trim) != Some("0"))
        .collect();
    // An effect that seldom or never ran has its cause further up.
    let tries = raisers.iter().map(|effect| seen.reach(effect)).min().unwrap_or(0);
    let tries = tries.min(seen.reach(&Place::of(["actors", holder.id])));
    let has_changed = seen.changed.contains(&(holder.id.clone(), counter.clone()));
    let fate = match (reads.is_empty(), raisers.is_empty() && !is_given) {
        (true, true) => Fate::Untouched,
        (true, false) => Fate::NeverRead,
        (false, true) => Fate::NeverRaised,
        _ if !is_given && !has_changed && tries >= ENOUGH_BATTLES => Fate::NotSeenRaised(tries),
        _ => Fate::Fine,
    };
    (fate, reads)
}

fn finding(fate: Fate, id: &str, who: &str, place: Place, is_everyone: bool) -> Option<Finding> {
    use FindingKind::{CounterNeverRaised, CounterNeverRead};
    let (kind, evidence, message) = match fate {
        Fate::NeverRaised => (
            CounterNeverRaised,
            Grounds::Proven,
            format!("Nothing raises `{id}` for {who}, though a rule depends on it."),
        ),
        Fate::NotSeenRaised(battles) => (
            CounterNeverRaised,
            Grounds::Unseen { battles },
            format!("`{id}` never changed for {who}, though a rule depends on it."),
        ),
        Fate::NeverRead => (
            CounterNeverRead,
            Grounds::Proven,
            format!("`{id}` is kept for {who}, but nothing reads it."),
        ),
        // A template's counter needn't serve each of its heirs.
        Fate::Untouched if is_everyone => (
            CounterNeverRead,
            Grounds::Proven,
            format!("Nothing raises or reads `{id}` for {who}."),
        ),
        Fate::Untouched | Fate::Fine => return None,
    };
    Some(Finding { kind, place, message, evidence })
}
