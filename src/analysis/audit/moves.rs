//! Moves that nothing can use, or that no one did.

use std::collections::{BTreeSet, HashMap, HashSet};

use super::finding::name;
use super::links::{Links, conduct_at, entry_of, key_from_end, section_of};
use super::sightings::Sightings;
use super::{ENOUGH_BATTLES, Finding, FindingKind, Grounds};
use crate::project::{Id, Kind, Place};

pub(super) fn find(links: &Links, seen: &Sightings, shut_off: &HashSet<Id>) -> Vec<Finding> {
    let mut chances = Chances { links, seen, narrowest: HashMap::new(), met: HashSet::new() };
    for ((place, _), clause) in &seen.clauses {
        let least = chances.narrowest.entry(place.parent().unwrap_or_default()).or_insert(u64::MAX);
        *least = clause.reach.battles.min(*least);
    }
    let mut findings = Vec::new();
    for (id, found) in links.project.model().moves.iter() {
        if seen.reach(&found.place) > 0 || shut_off.contains(id) {
            continue;
        }
        let name = name(links.project, "moves", id);
        chances.met.clear();
        let battles = chances.of_entry(Kind::Move, &found.place);
        let (evidence, message) = if users(links, Kind::Move, &found.place).is_empty() {
            (Grounds::Proven, format!("No brain, table or effect uses {name}."))
        } else if battles >= ENOUGH_BATTLES {
            (Grounds::Unseen { battles }, format!("No one used {name}. {}", obstacle(seen, id)))
        } else {
            continue;
        };
        let place = found.place.clone();
        findings.push(Finding { kind: FindingKind::MoveNeverUsed, place, message, evidence });
    }
    findings
}

fn obstacle(seen: &Sightings, id: &Id) -> String {
    let blocked = seen.blocked.iter().filter(|(blocked, _)| blocked == id);
    let causes = Vec::from_iter(blocked.map(|(_, why)| why.as_str()).collect::<BTreeSet<_>>());
    if causes.is_empty() {
        return "No rule or draw ever picked it.".to_owned();
    }
    format!("When it comes up, {}.", causes.join(", or "))
}

/// The places outside an entry that can set it running.
fn users(links: &Links, kind: Kind, entry: &Place) -> Vec<Place> {
    let named = links.to(kind, key_from_end(entry, 0)).filter(|link| !link.is_in_formula);
    named
        .map(|link| link.at.place.clone())
        .filter(|at| !at.is_within(entry) && !["targets", "variants"].contains(&section_of(at)))
        .collect()
}

/// Counts the battles that came close to running something, which tells dead from rare.
struct Chances<'a> {
    links: &'a Links<'a>,
    seen: &'a Sightings,
    /// For each rule with a condition, the battles that reached its last tested part.
    narrowest: HashMap<Place, u64>,
    met: HashSet<Place>,
}

impl Chances<'_> {
    fn of_entry(&mut self, kind: Kind, entry: &Place) -> u64 {
        if !self.met.insert(entry.clone()) {
            return 0;
        }
        let most = users(self.links, kind, entry).iter().map(|place| self.at(place)).max();
        most.unwrap_or(0).min(self.narrowest.get(entry).copied().unwrap_or(u64::MAX))
    }

    /// The battles that reached the nearest thing around `place` that any did.
    fn at(&mut self, place: &Place) -> u64 {
        if section_of(place) == "actors" && place.is_within(&entry_of(place).child("measure")) {
            return 0;
        }
        let mut most = u64::MAX;
        for around in std::iter::successors(Some(place.clone()), Place::parent) {
            most = most.min(self.narrowest.get(&around).copied().unwrap_or(u64::MAX));
            if let battles @ 1.. = self.seen.reach(&around) {
                return most.min(battles);
            }
        }
        match conduct_at(place) {
            // An unused move accounts for the moves that it would use.
            None | Some(Kind::Move) => 0,
            Some(kind) => most.min(self.of_entry(kind, &entry_of(place))),
        }
    }
}
