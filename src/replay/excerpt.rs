//! The part of a project that one battle can reach, which is all that its replay may give away.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::Fork;
use crate::battle::{Problems, Rules};
use crate::project::model::{Encounter, Model, Side};
use crate::project::resolve::words::BUILT_IN_STATS;
use crate::project::resolve::{Lineage, Resolver, Setup};
use crate::project::{Edit, Entries, Id, Key, Kind, Node, Place, Project};

/// The sections whose entries are kept one by one.
const SECTIONS: [(Kind, &str); 17] = [
    (Kind::Constant, "constants"),
    (Kind::Curve, "curves"),
    (Kind::Family, "kinds"),
    (Kind::Chart, "charts"),
    (Kind::Value, "move_values"),
    (Kind::Stat, "stats"),
    (Kind::Derived, "derived"),
    (Kind::Status, "statuses"),
    (Kind::Tag, "tags"),
    (Kind::Item, "items"),
    (Kind::Set, "sets"),
    (Kind::Actor, "actors"),
    (Kind::Move, "moves"),
    (Kind::Table, "tables"),
    (Kind::Brain, "brains"),
    (Kind::Routine, "routines"),
    (Kind::Encounter, "encounters"),
];
/// What is kept whole. Any other section is left out.
const WHOLE: [&str; 6] = ["format", "name", "rounding", "turns", "hit", "miss"];
/// The fields of an entry that no battle reads.
const UNREAD: [&str; 3] = ["description", "measure", "reference"];

/// An entry's section and id.
type Entry = (&'static str, Id);

/// `project` with only what `encounter` can reach, with or without the what-ifs of `forks`. It plays
/// the same battles. Of `variant`, which is applied already, it keeps the name.
pub(super) fn excerpt(
    project: &Project,
    encounter: &str,
    variant: Option<&str>,
    forks: &[Fork],
) -> Result<Project, Problems> {
    let project = &with_own_party(project, encounter)?;
    let mut reach = Reach {
        model: project.model(),
        kept: HashSet::new(),
        cut: HashSet::new(),
        replaced: Vec::new(),
    };
    reach.keep_encounter(&Setup::of(project.model(), encounter)?)?;
    let (mut changed, mut rules) = (project.clone(), vec![Rules::compile(project, encounter)?]);
    for Fork { what_if, .. } in forks.iter().filter(|fork| !fork.what_if.values.is_empty()) {
        for (path, value) in &what_if.values {
            changed = changed.with_value(path, value)?;
        }
        rules.push(Rules::compile(&changed, encounter)?);
    }
    reach.keep_cast(&rules);
    let named = reach.follow_links(project, forks)?;

    let excerpt = project.apply_all(&reach.removals(project))?;
    let mut edits = declarations(project, &excerpt, encounter, &named);
    if let Some((id, variant)) = variant.and_then(|id| reach.model.variants.get_key_value(id))
        && !variant.name.is_empty()
    {
        edits.push(set(Place::of(["variants", id, "name"]), Node::text(&*variant.name)));
    }
    Ok(excerpt.apply_all(&edits)?)
}

/// A stage that is played by itself takes a copy of its run's party, so that the run can stay at home.
fn with_own_party(project: &Project, encounter: &str) -> Result<Project, Problems> {
    let setup = Setup::of(project.model(), encounter)?;
    let (own, line_up) = (&setup.own().1.party.place, &setup.line_up(0).place);
    if setup.members().iter().any(|(_, it)| it.party.place == *line_up) {
        return Ok(project.clone());
    }
    let copy = |place: Place, from: &Place| Some(set(place, project.get(from)?.clone()));
    let fields = ["members", "waves"].map(|field| (field, line_up)).into_iter();
    let fields =
        fields.chain(setup.sides(0).flat_map(|it| [("target", &it.place), ("active", &it.place)]));
    let fields = fields.filter_map(|(field, side)| copy(own.child(field), &side.child(field)));
    let pools = setup
        .pools(0)
        .into_iter()
        .filter_map(|(id, it)| copy(own.child("pools").child(id), &it.place));
    Ok(project.apply_all(&Vec::from_iter(fields.chain(pools)))?)
}

fn set(place: Place, node: Node) -> Edit {
    Edit::Set { place, node }
}

struct Reach<'a> {
    model: &'a Model,
    kept: HashSet<Entry>,
    /// The parts of kept entries that the battle never uses.
    cut: HashSet<Place>,
    /// Each line-up that is cut, and the one that has replaced it.
    replaced: Vec<(Place, Place)>,
}

impl Reach<'_> {
    /// Keeps an encounter, its stages and those that they are like, less what they have replaced.
    fn keep_encounter(&mut self, setup: &Setup) -> Result<(), Problems> {
        let fights = setup.fights()?;
        let is_played = |id: &Id| fights.iter().chain([setup]).any(|it| it.own().0 == id);
        let stages = setup.stages().first().and_then(|stage| stage.place.parent());
        for fight in &fights {
            for &(id, encounter) in fight.members() {
                self.kept.insert(("encounters", id.clone()));
                self.cut.extend((!is_played(id)).then(|| encounter.place.child("name")));
                for (side, own) in sides(encounter).into_iter().enumerate() {
                    if own.lines_anyone_up()
                        && fights.iter().all(|it| it.line_up(side).place != own.place)
                    {
                        self.replace_line_up(own, fight.line_up(side));
                    }
                }
                let own = encounter.place.child("stages");
                if !encounter.stages.is_empty() && Some(&own) != stages.as_ref() {
                    self.cut.insert(own);
                    self.replace_line_up(&encounter.enemies, fight.line_up(1));
                }
            }
        }
        Ok(())
    }

    fn replace_line_up(&mut self, replaced: &Side, used: &Side) {
        for field in ["members", "waves"] {
            self.cut.insert(replaced.place.child(field));
            self.replaced.push((replaced.place.child(field), used.place.child(field)));
        }
    }

    /// Keeps those who can enter and their templates, less the brains that they have replaced, and
    /// the set bonuses that are earned.
    fn keep_cast(&mut self, rules: &[Rules]) {
        let fielded = rules.iter().flat_map(|it| it.fielded().map(|kind| &it.kind(kind).id));
        let mut used_brains = HashSet::new();
        for lineage in fielded.filter_map(|id| Lineage::of(self.model, id).ok()) {
            for &(id, actor) in lineage.members() {
                self.kept.insert(("actors", id.clone()));
                self.cut.insert(actor.place.child("brain"));
            }
            used_brains.extend(
                lineage.brain(self.model).map(|(id, _)| Place::of(["actors", id, "brain"])),
            );
        }
        self.cut.retain(|place| !used_brains.contains(place));
        let statuses = rules.iter().flat_map(|it| it.status_ids().map(|id| it.status(id)));
        let sets = statuses.filter(|status| status.place.is_within(&self.model.sets.place));
        self.kept.extend(sets.map(|set| ("sets", set.id.clone())));
    }

    /// Keeps all that the kept entries and the what-ifs name, but for actors. Gives what is named.
    fn follow_links(
        &mut self,
        project: &Project,
        forks: &[Fork],
    ) -> Result<HashSet<Entry>, Problems> {
        // A what-if's values name things just as a variant's do.
        let values = forks.iter().flat_map(|fork| &fork.what_if.values).enumerate();
        let as_variants = values.map(|(number, (path, value))| {
            set(Place::of(["variants", &number.to_string(), "set", path]), Node::text(&**value))
        });
        let edits =
            [Edit::Remove { place: Place::of(["variants"]) }].into_iter().chain(as_variants);
        let (mut unread, mut by_owner) = (Vec::new(), HashMap::<Entry, Vec<Entry>>::new());
        let resolver = Resolver::new(project);
        let members = &resolver.symbols().members;
        for link in project.apply_all(&edits.collect::<Vec<_>>())?.links() {
            let place = &link.at.place;
            // A name of a kind stands for its place among the others, so they all stay.
            let named = match members.get(&link.id).filter(|_| link.kind == Some(Kind::Member)) {
                Some((kind, _)) => entries_named(Some(Kind::Family), kind),
                None => entries_named(link.kind, &link.id),
            };
            match (place.keys(), entry_at(place)) {
                (_, Some(_)) if self.is_cut(place) => {}
                (_, Some(owner)) => by_owner.entry(owner).or_default().extend(named),
                ([Key::Name(section), ..], _)
                    if ["turns", "hit", "variants"].contains(&&**section) =>
                {
                    unread.extend(named)
                }
                _ => {}
            }
        }
        let state = forks.iter().flat_map(|fork| &fork.what_if.state);
        let state = state.filter_map(|(key, _)| key.split_once('.'));
        let parts = state.flat_map(|(_, name)| name.split(['.', '[']).chain([name]));
        unread.extend(parts.flat_map(|name| entries_named(None, &name.into())));
        unread.extend(BUILT_IN_STATS.map(|id| ("stats", id.into())));
        unread.extend(self.kept.iter().cloned());
        let mut named = HashSet::new();
        while let Some(entry) = unread.pop() {
            let is_fielded = entry.0 != "actors" || self.kept.contains(&entry);
            if named.insert(entry.clone()) && is_fielded {
                unread.extend(by_owner.remove(&entry).unwrap_or_default());
                self.kept.insert(entry);
            }
        }
        Ok(named)
    }

    fn is_cut(&self, place: &Place) -> bool {
        let mut around = std::iter::successors(Some(place.clone()), Place::parent);
        around.any(|place| self.cut.contains(&place) || is_unread(&place))
    }

    /// The edits that take out everything else.
    fn removals(&self, project: &Project) -> Vec<Edit> {
        let (mut edits, mut parts) = (Vec::new(), Vec::from_iter(self.cut.iter().cloned()));
        for (name, node) in project.root().entries().into_iter().flatten() {
            let place = Place::root().child(name);
            let section = SECTIONS.iter().find(|(_, section)| *section == &**name);
            let entries =
                section.zip(node.entries()).into_iter().flat_map(|((_, section), all)| {
                    all.iter().filter(|(id, _)| self.kept.contains(&(*section, (*id).clone())))
                });
            let entries: Entries = entries.map(|(id, entry)| (id.clone(), entry.clone())).collect();
            if !entries.is_empty() {
                let own = entries.keys().map(|id| place.child(id));
                let own = own.flat_map(|entry| [entry.child("bonus"), entry]);
                parts.extend(
                    own.flat_map(|it| UNREAD.map(|field| it.child(field))).filter(is_unread),
                );
                edits.push(set(place, Node::Map(Arc::new(entries))));
            } else if !WHOLE.contains(&&**name) {
                edits.push(Edit::Remove { place });
            }
        }
        let parts = parts.into_iter().filter(|place| project.get(place).is_some());
        edits.extend(parts.map(|place| Edit::Remove { place }));
        // An encounter with an empty side would be an error.
        let copy =
            |(place, used): &(Place, Place)| Some(set(place.clone(), project.get(used)?.clone()));
        edits.extend(self.replaced.iter().filter_map(copy));
        edits
    }
}

fn sides(encounter: &Encounter) -> [&Side; 2] {
    [&encounter.party, &encounter.enemies]
}

/// Without a kind, an id may name an entry of any section.
fn entries_named(kind: Option<Kind>, id: &Id) -> Vec<Entry> {
    let is_meant = |own: Kind| kind.map_or(own != Kind::Encounter, |kind| kind == own);
    SECTIONS.iter().filter(|(own, _)| is_meant(*own)).map(|(_, name)| (*name, id.clone())).collect()
}

fn entry_at(place: &Place) -> Option<Entry> {
    let [Key::Name(section), Key::Name(id), ..] = place.keys() else { return None };
    Some((SECTIONS.iter().find(|(_, name)| *name == &**section)?.1, id.clone()))
}

fn is_unread(place: &Place) -> bool {
    match place.keys() {
        // A table's keys are the ids of moves, and not fields.
        [Key::Name(section), _, Key::Name(field)] => {
            &**section != "tables" && UNREAD.contains(&&**field)
        }
        [Key::Name(section), _, _, Key::Name(field)] => {
            (&**section, &**field) == ("sets", "description")
        }
        _ => false,
    }
}

/// The edits that declare again, with no figures, what `excerpt` names and has lost: actors who
/// never enter, and stats and pools that only others were given.
fn declarations(
    whole: &Project,
    excerpt: &Project,
    encounter: &str,
    named: &HashSet<Entry>,
) -> Vec<Edit> {
    let pools = |model: &Model| -> Vec<Id> {
        let all = model.encounters.values().flat_map(sides);
        all.flat_map(|side| side.pools.keys().cloned()).collect()
    };
    let stats = |model: &Model| -> Vec<Id> {
        let given = model.actors.values().flat_map(|actor| {
            actor.stats.keys().chain(actor.counters.iter().map(|counter| &counter.id))
        });
        given.chain(model.stats.keys()).cloned().collect()
    };
    let actors = |model: &Model| model.actors.keys().cloned().collect();
    let lost = |section, declared: &dyn Fn(&Model) -> Vec<Id>| {
        let mut known: HashSet<Id> = declared(excerpt.model()).into_iter().collect();
        known.extend(BUILT_IN_STATS.iter().filter(|_| section == "stats").map(|&id| id.into()));
        let mut lost = declared(whole.model());
        lost.retain(|id| named.contains(&(section, id.clone())) && known.insert(id.clone()));
        lost
    };
    let mut edits = Vec::new();
    for id in lost("actors", &actors) {
        // One who can't be aimed at needs no HP.
        edits.push(set(Place::of(["actors", &id, "untargetable"]), Node::Flag(true)));
    }
    for id in lost("stats", &stats) {
        edits.push(set(Place::of(["stats", &id]), Node::Record(Arc::default())));
    }
    let values = |model: &Model| -> Vec<Id> {
        let given = model.moves.values().flat_map(|it| it.values.keys());
        given.chain(model.move_values.keys()).cloned().collect()
    };
    for id in lost("move_values", &values) {
        edits.push(set(Place::of(["move_values", &id]), Node::Record(Arc::default())));
    }
    // Only a side declares a pool, and giving this one's a start would show in its frames.
    let mut other = format!("{encounter}_pools");
    while excerpt.model().encounters.contains_key(&other) {
        other.push('_');
    }
    for id in lost("stats", &pools) {
        edits.push(set(Place::of(["encounters", &other, "like"]), Node::text(encounter)));
        edits.push(set(Place::of(["encounters", &other, "party", "pools", &id]), Node::text("0")));
    }
    edits
}
