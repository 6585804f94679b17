//! Tells a renamed entry from one that was deleted and another that was added.

use crate::project::{Change, Edit, Id, Key, Node, Place, Project, diff};

/// Trying a rename reads every formula. Any further ones count as deletions and additions.
const MAX_TRIED: usize = 100;

/// An entry that has another id than it had.
#[derive(Clone, PartialEq)]
pub(crate) struct Rename {
    pub map: Place,
    pub old: Id,
    pub new: Id,
}

impl Rename {
    pub fn place(&self) -> Place {
        self.map.child(&self.new)
    }

    pub fn old_place(&self) -> Place {
        self.map.child(&self.old)
    }

    /// Pairs each entry that is gone with a new one that is the same, or is like it and in its
    /// position. It is quick.
    pub fn likely(before: &Project, after: &Project) -> Vec<Self> {
        let pair = |gone: &Change| {
            let (map, was) = (gone.place.parent()?, gone.old.as_ref()?);
            let (Node::Map(before), Node::Map(after), Key::Name(old)) =
                (before.get(&map)?, after.get(&map)?, gone.place.keys().last()?)
            else {
                return None;
            };
            let is_alike =
                |is: &Node| was.children().any(|(key, part)| is.child(&key) == Some(part));
            let in_position =
                after.get_index(before.get_index_of(old)?).filter(|(_, is)| is_alike(is));
            let same = after.iter().filter(|(_, is)| *is == was);
            let (new, _) =
                in_position.into_iter().chain(same).find(|it| !before.contains_key(it.0))?;
            Some(Self { map, old: old.clone(), new: new.clone() })
        };
        let changes = diff(before, after);
        let mut likely: Vec<_> =
            changes.iter().filter(|change| change.new.is_none()).filter_map(pair).collect();
        // An entry comes before the keys that name it, which then follow by themselves.
        likely.sort_by_key(|rename| rename.map.keys().len());
        likely
    }

    /// Those of `likely` that each explain a part of the difference, and `before` with them made.
    pub fn confirmed(before: &Project, after: &Project, likely: &[Self]) -> (Project, Vec<Self>) {
        let (mut project, mut made, mut tried) = (before.clone(), Vec::new(), 0);
        for rename in likely {
            if tried == MAX_TRIED || project.get(&rename.old_place()).is_none() {
                continue;
            }
            tried += 1;
            if let Some(renamed) = rename.made_in(&project)
                && diff(&renamed, after).len() < diff(&project, after).len()
            {
                project = renamed;
                made.push(rename.clone());
            }
        }
        (project, made)
    }

    pub fn made_in(&self, project: &Project) -> Option<Project> {
        let edits: Vec<Edit> = project.rename(&self.old_place(), &self.new).ok()?;
        project.apply_all(&edits).ok()
    }
}
