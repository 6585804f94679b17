//! Entries and stats that nothing names. What only an unused entry names is left to its finding.

use indexmap::IndexMap;

use super::counters::{Access, access};
use super::finding::listed_ids;
use super::links::{Links, section_of};
use super::{Finding, FindingKind, Grounds};
use crate::project::resolve::words;
use crate::project::{Id, Kind, Node, Place};

/// More of one sort than this make one finding.
const MOST_APART: usize = 3;

/// Each kind with its section, and what one and several are called.
const SECTIONS: [(Kind, &str, [&str; 2]); 13] = [
    (Kind::Constant, "constants", ["constant", "constants"]),
    (Kind::Curve, "curves", ["curve", "curves"]),
    (Kind::Family, "kinds", ["kind", "kinds"]),
    (Kind::Chart, "charts", ["chart", "charts"]),
    (Kind::Derived, "derived", ["derived value", "derived values"]),
    (Kind::Step, "hit", ["damage step", "damage steps"]),
    (Kind::Status, "statuses", ["status", "statuses"]),
    (Kind::Tag, "tags", ["tag", "tags"]),
    (Kind::Item, "items", ["item", "items"]),
    (Kind::Actor, "actors", ["actor", "actors"]),
    (Kind::Table, "tables", ["table", "tables"]),
    (Kind::Brain, "brains", ["brain", "brains"]),
    (Kind::Routine, "routines", ["routine", "routines"]),
];

pub(super) fn find(links: &Links) -> Vec<Finding> {
    let mut findings = Vec::new();
    for (kind, section, nouns) in SECTIONS {
        let entries = links.project.get(&Place::of([section])).and_then(Node::entries);
        let unused = (entries.into_iter().flat_map(|entries| entries.keys()))
            .map(|id| (id, Place::of([section, id])))
            .filter(|(id, place)| !is_used(links, kind, id, place));
        findings.extend(report("uses", nouns, unused.collect()));
    }
    findings.extend(report("reads", ["stat", "stats"], unread_stats(links)));
    findings.extend(report("reads", ["move value", "move values"], unread_values(links)));
    findings
}

/// Each with the place that first gives it.
fn unread_values<'a>(links: &'a Links) -> Vec<(&'a Id, Place)> {
    let mut values = IndexMap::new();
    for link in links.iter().filter(|link| link.is_key && link.kind == Some(Kind::Value)) {
        values.entry(&link.id).or_insert_with(|| link.at.place.clone());
    }
    values.retain(|id, _| !links.to(Kind::Value, id).any(|link| link.is_in_formula));
    values.into_iter().collect()
}

fn is_used(links: &Links, kind: Kind, id: &Id, entry: &Place) -> bool {
    let model = links.project.model();
    let stands_alone = match kind {
        Kind::Step => model.hit.keys().last() == Some(id),
        Kind::Family => {
            model.members(id).any(|member| links.to(Kind::Member, member).nth(1).is_some())
        }
        Kind::Actor => crate::project::resolve::Lineage::of(model, id).is_ok_and(|lineage| {
            !lineage.own().1.template && lineage.nearest(|it| it.measure.as_ref()).is_some()
        }),
        _ => false,
    };
    stands_alone
        || links.to(kind, id).any(|link| {
            // To give something another value isn't to use it.
            let is_setting =
                link.is_key && (kind == Kind::Constant || section_of(&link.at.place) == "variants");
            !is_setting && !link.at.place.is_within(entry)
        })
}

/// Each with the place that first gives it. Counters have findings of their own.
fn unread_stats<'a>(links: &'a Links) -> Vec<(&'a Id, Place)> {
    let actors = || links.project.model().actors.values();
    let is_counter = |id: &Id| actors().flat_map(|it| &it.counters).any(|it| it.id == *id);
    let mut stats = IndexMap::new();
    for link in links.iter().filter(|link| link.is_key && link.kind == Some(Kind::Stat)) {
        stats.entry(&link.id).or_insert_with(|| link.at.place.clone());
    }
    stats.retain(|id, _| {
        !words::BUILT_IN_STATS.contains(&&***id)
            && !is_counter(id)
            && !links.to(Kind::Stat, id).any(|link| access(links, link) == Access::Read)
    });
    stats.into_iter().collect()
}

fn report(verb: &str, [one, several]: [&str; 2], unused: Vec<(&Id, Place)>) -> Vec<Finding> {
    let finding = |place: &Place, what: String| Finding {
        kind: FindingKind::Unused,
        place: place.clone(),
        message: format!("Nothing {verb} the {what}."),
        evidence: Grounds::Proven,
    };
    if unused.len() > MOST_APART {
        let ids = listed_ids(unused.iter().map(|(id, _)| *id));
        return vec![finding(&unused[0].1, format!("{several} {ids}"))];
    }
    unused.iter().map(|(id, place)| finding(place, format!("{one} `{id}`"))).collect()
}
