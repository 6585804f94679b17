//! Joins two projects that were edited apart from a common one, value by value.

mod order;

use std::fmt;
use std::sync::Arc;

use super::model::{Data, Model};
use super::text::pair_items;
use super::{Change, Entries, Form, Id, Kind, Node, Place, Project, Rename, Shape};

const REMOVED: &str = "(removed)";

/// One of the two edited projects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    /// The edits in hand.
    Ours,
    /// The edits of someone else, as found in the file.
    Theirs,
}

impl Side {
    /// The opposite side.
    pub fn other(self) -> Self {
        self.pick([Self::Theirs, Self::Ours])
    }

    fn pick<T>(self, [ours, theirs]: [T; 2]) -> T {
        if self == Self::Ours { ours } else { theirs }
    }
}

/// A value that the two sides changed in different ways. It displays with both.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Conflict {
    /// Where it stands. A list's items are counted as in the common project.
    pub place: Place,
    /// What our side has there, for people to read.
    pub ours: String,
    /// What their side has there, for people to read.
    pub theirs: String,
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {} here, and {} in the file", self.place, self.ours, self.theirs)
    }
}

/// The project with both sides' changes to `base`, and the conflicts that it met. `settle` is given
/// each conflict's position among those, and says which side wins it.
///
/// An edit follows an entry that the other side has renamed, and an item that it has moved.
///
/// ```
/// use counterweight::project::{Project, Side, merge};
///
/// let base = Project::parse(r#"(format: 1, moves: { "bite": (damage: 3) })"#)?;
/// let ours = base.with_value("moves.bite.damage", "4")?;
/// let theirs = base.with_value("moves.bite.cooldown", "2")?;
/// let (merged, conflicts) = merge(&base, &ours, &theirs, |_| Side::Ours);
/// assert_eq!(merged, ours.with_value("moves.bite.cooldown", "2")?);
/// assert!(conflicts.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn merge(
    base: &Project,
    ours: &Project,
    theirs: &Project,
    settle: impl Fn(usize) -> Side,
) -> (Project, Vec<Conflict>) {
    if ours == base || theirs == base {
        return (if ours == base { theirs } else { ours }.clone(), Vec::new());
    }
    let mut merger = Merger { settle: &settle, conflicts: Vec::new() };
    let [base, renamed, theirs] = merger.agree_on_ids([base, ours, theirs].map(Project::clone));
    let roots = [&base, &renamed, &theirs].map(|project| Some(project.root()));
    let root = merger.node(&Place::root(), Model::shape(), roots);
    (root.map_or(renamed, |root| ours.followed_by(root)), merger.conflicts)
}

/// What the common project, ours and theirs have in one place.
type Versions<'a> = [Option<&'a Node>; 3];

struct Merger<'a> {
    settle: &'a dyn Fn(usize) -> Side,
    conflicts: Vec<Conflict>,
}

impl Merger<'_> {
    fn conflict(&mut self, place: &Place, [ours, theirs]: [String; 2]) -> Side {
        self.conflicts.push(Conflict { place: place.clone(), ours, theirs });
        (self.settle)(self.conflicts.len() - 1)
    }

    /// Makes each side's renames in all three projects.
    fn agree_on_ids(&mut self, mut projects: [Project; 3]) -> [Project; 3] {
        let [base, ours, theirs] = &projects;
        let [ours, mut theirs] =
            [ours, theirs].map(|side| Rename::confirmed(base, side, &Rename::likely(base, side)).1);
        let mut agreed = Vec::new();
        for rename in ours {
            let rival = theirs.extract_if(.., |it| it.old_place() == rename.old_place()).next();
            let Some(rival) = rival.filter(|rival| rival.new != rename.new) else {
                agreed.push(rename);
                continue;
            };
            let words = [&rename, &rival].map(|it| format!("renamed to {}", it.new));
            let side = self.conflict(&rename.old_place(), words);
            let (winner, loser) = (side.pick([&rename, &rival]), side.pick([&rival, &rename]));
            agreed.extend([Rename { old: loser.new.clone(), ..winner.clone() }, winner.clone()]);
        }
        for rename in agreed.iter().chain(&theirs) {
            let has = |project: &Project, place: Place| project.get(&place).is_some();
            let has_removed = |side: &Project| {
                has(&projects[0], rename.old_place())
                    && has(side, rename.map.clone())
                    && !has(side, rename.old_place())
                    && !has(side, rename.place())
            };
            let remover = [Side::Ours, Side::Theirs]
                .into_iter()
                .find(|side| has_removed(side.pick([&projects[1], &projects[2]])));
            if let Some(remover) = remover {
                let [removed, renamed] = [REMOVED.to_owned(), format!("renamed to {}", rename.new)];
                let words = remover.pick([[&removed, &renamed], [&renamed, &removed]]);
                // With the base left as it is, the entry counts as a new one, and so stays.
                if self.conflict(&rename.old_place(), words.map(String::clone)) != remover {
                    continue;
                }
            }
            // The base follows only if both sides can, or a side would seem to have renamed back.
            let renamed = projects.each_ref().map(|project| {
                if has(project, rename.old_place()) {
                    rename.made_in(project)
                } else {
                    Some(project.clone())
                }
            });
            if let [Some(base), Some(ours), Some(theirs)] = renamed {
                projects = [base, ours, theirs];
            }
        }
        projects
    }

    fn node(&mut self, place: &Place, shape: Shape, versions: Versions) -> Option<Node> {
        let [base, ours, theirs] = versions;
        if ours == base || ours == theirs {
            return theirs.cloned();
        }
        if theirs == base {
            return ours.cloned();
        }
        self.parts(place, shape, versions).or_else(|| {
            let (old, new) = (ours.cloned(), theirs.cloned());
            let words = Change { place: place.clone(), shape, old, new }.in_brief();
            let side = self.conflict(place, words.map(|it| it.unwrap_or(REMOVED.into())));
            side.pick([ours, theirs]).cloned()
        })
    }

    /// Merges part by part, if the versions have parts that answer to each other.
    fn parts(&mut self, place: &Place, shape: Shape, versions: Versions) -> Option<Node> {
        let [base, Some(ours), Some(theirs)] = versions else { return None };
        let none = Entries::new();
        let entries = versions.map(|node| node.and_then(Node::entries).unwrap_or(&none));
        Some(match (shape, ours) {
            (Shape::List(item), _) => {
                let lists = [base.map_or(&[][..], Node::items), ours.items(), theirs.items()];
                Node::List(Arc::new(match item() {
                    Shape::Formula | Shape::Count => self.levels(place, item(), lists)?,
                    _ => self.items(place, item(), lists),
                }))
            }
            (Shape::Map(kind, entry), _) => {
                Node::Map(Arc::new(self.entries(place, kind, entry(), entries)))
            }
            (Shape::Record(form), _) => Node::Record(Arc::new(self.fields(place, form, entries))),
            (_, Node::Choice(case, _)) => {
                let is_that_case = |node: &Node| matches!(node, Node::Choice(it, _) if it == case);
                let is_one_case = versions.into_iter().flatten().all(is_that_case);
                let form = shape.form(Some(ours)).filter(|_| is_one_case)?;
                Node::Choice(case, Arc::new(self.fields(place, form, entries)))
            }
            _ => return None,
        })
    }

    fn fields(&mut self, place: &Place, form: &Form, records: [&Entries; 3]) -> Entries {
        let merged = form.fields.iter().filter_map(|field| {
            let (place, shape) = (place.child(field.name), (field.shape)());
            let written = records.map(|record| record.get(field.name));
            let has_parts = matches!(shape, Shape::List(_) | Shape::Map(..) | Shape::Record(_));
            // Leaving such a field out says the same as leaving it empty.
            let blank = (has_parts && !field.is_optional).then(|| shape.blank());
            let node = self.node(&place, shape, written.map(|node| node.or(blank.as_ref())))?;
            let [base, ours, theirs] = written.map(|node| node.is_some());
            let is_written = if ours == base { theirs } else { ours };
            (is_written || Some(&node) != blank.as_ref()).then(|| (field.name.into(), node))
        });
        merged.collect()
    }

    fn entries(&mut self, place: &Place, kind: Kind, shape: Shape, maps: [&Entries; 3]) -> Entries {
        let ids = maps.map(|map| map.keys().collect::<Vec<_>>());
        let mut ids = order::merged(&ids, |orders| {
            let listed = |ids: Vec<&&Id>| Vec::from_iter(ids.iter().map(|id| &****id)).join(", ");
            self.conflict(place, orders.map(|ids| format!("in the order {}", listed(ids))))
        });
        if kind == Kind::Level {
            ids.sort_by_key(|level| level.parse::<u32>().ok());
        }
        let entry = |id: &Id| {
            Some((id.clone(), self.node(&place.child(id), shape, maps.map(|map| map.get(id)))?))
        };
        ids.into_iter().filter_map(entry).collect()
    }

    /// Merges lists whose items are known by what they hold, wherever they stand.
    fn items(&mut self, place: &Place, shape: Shape, lists: [&[Node]; 3]) -> Vec<Node> {
        // An item's key is its index in the base. New items count on from there.
        let mut versions: Vec<Versions> =
            lists[0].iter().map(|it| [Some(it), None, None]).collect();
        let mut keys = [(0..lists[0].len()).collect(), Vec::new(), Vec::new()];
        for side in [1, 2] {
            let origins = pair_items(lists[0], lists[side], shape);
            for (item, origin) in lists[side].iter().zip(origins) {
                let is_twin = |key: &usize| side == 2 && versions[*key] == [None, Some(item), None];
                let key = origin.or_else(|| (lists[0].len()..versions.len()).find(is_twin));
                let key = key.unwrap_or_else(|| {
                    versions.push([None; 3]);
                    versions.len() - 1
                });
                versions[key][side] = Some(item);
                keys[side].push(key);
            }
        }
        let keys = order::merged(&keys, |orders| {
            let listed = |keys: Vec<&usize>| {
                Vec::from_iter(keys.iter().map(|&key| (key + 1).to_string())).join(", ")
            };
            self.conflict(place, orders.map(|keys| format!("items in the order {}", listed(keys))))
        });
        keys.into_iter()
            .filter_map(|key| self.node(&place.child(key), shape, versions[key]))
            .collect()
    }

    /// Merges lists of numbers, whose positions are their meaning. There is no answer if one side
    /// has cut off a part that the other has changed or added to, since that would leave a gap.
    fn levels(&mut self, place: &Place, shape: Shape, lists: [&[Node]; 3]) -> Option<Vec<Node>> {
        let [base, ours, theirs] = lists;
        let (kept, longer) =
            if ours.len() < theirs.len() { (ours.len(), theirs) } else { (theirs.len(), ours) };
        if kept < base.len() && !base[kept..].starts_with(&longer[kept..]) {
            return None;
        }
        let level = |index| self.node(&place.child(index), shape, lists.map(|it| it.get(index)));
        Some((0..longer.len()).filter_map(level).collect())
    }
}
