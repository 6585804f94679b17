//! Parts of conditions that came out the same way each time.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::sync::Arc;

use super::finding::listed_ids;
use super::links::{Links, key_from_end, section_of};
use super::sightings::{Clause, Sightings};
use super::{ENOUGH_BATTLES, Finding, FindingKind, Grounds};
use crate::formula::{self, Syntax};
use crate::project::{Id, Key, Kind, Place};

#[derive(Default)]
pub(super) struct Conditions {
    pub findings: Vec<Finding>,
    /// The unused moves that a finding already accounts for.
    pub shut_off: HashSet<Id>,
}

/// How far the data settles a clause, from the most to the least.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Footing {
    /// It reads only numbers that nothing changes.
    Fixed,
    /// It reads only constants, of which an encounter or a variant changes one.
    Varied,
    /// It is a switch for the progression grid, whose battles the audit doesn't play.
    GridSwitch,
    /// It reads the battle.
    Live,
}

struct Suspect<'a> {
    place: &'a Place,
    clause: &'a Clause,
    moves: BTreeSet<Id>,
}

pub(super) fn find(links: &Links, seen: &Sightings, stuck: &HashSet<(Id, Place)>) -> Conditions {
    let mut conditions = Conditions::default();
    // The same words with the same result have one cause, wherever they stand.
    let mut alike = BTreeMap::<(&Arc<str>, bool, bool), Vec<Suspect>>::new();
    for ((place, text), clause) in &seen.clauses {
        if clause.has_passed && clause.has_failed {
            continue;
        }
        let footing = footing(links, place, text, &mut HashSet::new());
        let is_proven = footing == Footing::Fixed;
        if footing == Footing::GridSwitch || !is_proven && clause.reach.battles < ENOUGH_BATTLES {
            continue;
        }
        let moves = moves_behind(links, seen, place, clause.has_passed);
        let is_stuck = |name: &Id| stuck.contains(&(name.clone(), place.clone()));
        if names(text).iter().any(|name| is_stuck(name) && !clause.nonzero.contains(name)) {
            conditions.shut_off.extend(moves);
            continue;
        }
        conditions.shut_off.extend(moves.iter().cloned());
        let suspect = Suspect { place, clause, moves };
        alike.entry((text, clause.has_passed, is_proven)).or_default().push(suspect);
    }
    for ((text, held, is_proven), mut suspects) in alike {
        suspects.sort_by_key(|suspect| suspect.place);
        let battles = suspects.iter().map(|it| it.clause.reach.battles).max().unwrap_or(0);
        conditions.findings.push(Finding {
            kind: if held { FindingKind::AlwaysHeld } else { FindingKind::NeverHeld },
            place: suspects[0].place.clone(),
            message: message(seen, text, held, is_proven, &suspects),
            evidence: if is_proven { Grounds::Proven } else { Grounds::Unseen { battles } },
        });
    }
    conditions.findings.sort_by(|one, other| one.place.cmp(&other.place));
    conditions
}

fn message(seen: &Sightings, text: &str, held: bool, is_proven: bool, all: &[Suspect]) -> String {
    let verdict = match (held, is_proven) {
        (true, true) => "always holds, so it blocks nothing",
        (false, true) => "can never hold",
        (true, false) => "held every time that it was tested, so it blocked nothing",
        (false, false) => "never held when it was tested",
    };
    let mut message = format!("`{}` {verdict}.", text.trim());
    let was_zero = |name: &Id| all.iter().all(|it| !it.clause.nonzero.contains(name));
    let was_changed = |name: &Id| seen.changed.iter().any(|(_, stat)| stat == name);
    if let Some(name) = names(text).iter().find(|name| was_zero(name) && was_changed(name)) {
        message += &format!(" `{name}` does change, but was always 0 at this point.");
    }
    match all.len() - 1 {
        0 => {}
        1 => message += " The same goes for 1 other place.",
        others => message += &format!(" The same goes for {others} other places."),
    }
    let moves: BTreeSet<&Id> = all.iter().flat_map(|it| &it.moves).collect();
    if !moves.is_empty() {
        message += &format!(" Behind it, {} went unused.", listed_ids(moves));
    }
    message
}

/// The names that stand alone in a formula.
fn names(text: &str) -> Vec<Id> {
    let mut names = Vec::new();
    if let Ok(expr) = formula::parse(text) {
        expr.walk(&mut |part| names.extend(part.as_name().map(|word| Id::from(&*word.text))));
    }
    names
}

/// `text` is the formula at `place`, or a part of it. `met` holds the constants met so far.
fn footing(links: &Links, place: &Place, text: &str, met: &mut HashSet<Id>) -> Footing {
    let Ok(expr) = formula::parse(text) else { return Footing::Live };
    let mut least = links.settled_text(place).map_or(Footing::Varied, |_| Footing::Fixed);
    let here = links.within(place);
    let is_constant = |name: &str| {
        let mut named = here.iter().filter(|link| &*link.id == name).peekable();
        named.peek().is_some() && named.all(|link| link.kind == Some(Kind::Constant))
    };
    expr.walk(&mut |part| {
        least = least.max(match &part.syntax {
            Syntax::Name(word) if is_constant(&word.text) => of_constant(links, &word.text, met),
            Syntax::Name(_) | Syntax::Member(..) | Syntax::Index(..) => Footing::Live,
            Syntax::Call(call, _) if !call.family().is_arithmetic() => Footing::Live,
            _ => Footing::Fixed,
        });
    });
    least
}

fn of_constant(links: &Links, id: &str, met: &mut HashSet<Id>) -> Footing {
    let Some(constant) = links.project.model().constants.get(id).filter(|_| met.insert(id.into()))
    else {
        return Footing::Fixed;
    };
    let settings = links.to(Kind::Constant, id).filter(|link| link.is_key);
    let changed = settings.map(|link| match section_of(&link.at.place) {
        "constants" => Footing::Fixed,
        "progression" => Footing::GridSwitch,
        _ => Footing::Varied,
    });
    changed.fold(footing(links, &constant.value.place, &constant.value.text, met), Footing::max)
}

/// The unused moves that the condition at `place` shuts off, by always or never holding.
fn moves_behind(links: &Links, seen: &Sightings, place: &Place, held: bool) -> BTreeSet<Id> {
    let Some(rule) = place.parent() else { return BTreeSet::new() };
    let has_failed = seen.clauses.iter().any(|((at, _), clause)| at == place && clause.has_failed);
    let roots = match (held, key_from_end(place, 0)) {
        (true, _) if has_failed => Vec::new(),
        (true, _) => {
            [rule.child("otherwise")].into_iter().chain(later_rules(links, &rule)).collect()
        }
        // The entry of a move or of a table's row names the move itself.
        (false, "needs") => vec![rule],
        (false, _) => vec![rule.child("then")],
    };
    let moves = links.run_from(roots).into_iter().filter(|entry| section_of(entry) == "moves");
    moves.filter(|it| seen.reach(it) == 0).map(|it| key_from_end(&it, 0).into()).collect()
}

/// The rules that come after `rule` in a brain's list.
fn later_rules(links: &Links, rule: &Place) -> Vec<Place> {
    match (rule.keys().last(), rule.parent()) {
        (Some(&Key::Index(index)), Some(list)) if key_from_end(&list, 0) == "rules" => {
            let length = links.project.get(&list).map_or(0, |node| node.items().len());
            (index + 1..length).map(|later| list.child(later)).collect()
        }
        _ => Vec::new(),
    }
}
