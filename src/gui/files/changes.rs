//! What has changed since the last save, with a rename and all that followed it as one change.

use crate::gui::jobs::{Job, Jobs};
use crate::project::{Change, Edit, Id, Key, Node, Place, Project, diff};

/// An entry that has another id than it was saved with.
#[derive(Clone, PartialEq)]
pub struct Rename {
    map: Place,
    pub old: Id,
    pub new: Id,
}

impl Rename {
    pub fn place(&self) -> Place {
        self.map.child(&self.new)
    }

    pub fn revert(&self, now: &Project) -> Result<Vec<Edit>, String> {
        now.rename(&self.place(), &self.old).map_err(|problem| problem.message)
    }
}

#[derive(Default)]
pub struct Changes {
    pub renames: Vec<Rename>,
    pub others: Vec<Change>,
    /// The saved project with `renames` made, which `others` are measured from.
    renamed: Option<Project>,
    /// The saved and the edited project that the lists are up to date for.
    between: Option<[Project; 2]>,
    /// Renaming reads every formula, which is too slow for a frame.
    renaming: Job<(Project, Vec<Rename>), (Project, Vec<Rename>)>,
}

impl Changes {
    pub fn count(&self) -> usize {
        self.renames.len() + self.others.len()
    }

    /// The edits that take back one of `others`.
    pub fn revert(&self, change: &Change, saved: &Project, now: &Project) -> Vec<Edit> {
        change.revert(self.renamed.as_ref().unwrap_or(saved), now)
    }

    /// It is quick, since it passes over all that the edits left alone.
    pub fn refresh(&mut self, saved: &Project, now: &Project, jobs: &Jobs) {
        let between = Some([saved.clone(), now.clone()]);
        if between == self.between {
            return;
        }
        (self.renames, self.others, self.renamed) = (Vec::new(), diff(saved, now), None);
        let likely = likely_renames(&self.others, saved, now);
        if !likely.is_empty() {
            self.renaming.ask(jobs, (saved.clone(), likely), |(saved, likely), _| {
                Ok(with_renames(saved, likely))
            });
            let Some(answer) = self.renaming.answer().filter(|answer| !answer.is_stale) else {
                return;
            };
            if let Ok((renamed, renames)) = answer.outcome {
                let others = diff(renamed, now);
                if renames.len() + others.len() <= self.others.len() {
                    (self.renames, self.others) = (renames.clone(), others);
                    self.renamed = Some(renamed.clone());
                }
            }
        }
        self.between = between;
    }
}

/// Pairs each entry that is gone with a new one that is the same, or is like it and in its position.
fn likely_renames(changes: &[Change], saved: &Project, now: &Project) -> Vec<Rename> {
    let pair = |gone: &Change| {
        let (map, was) = (gone.place.parent()?, gone.old.as_ref()?);
        let (Node::Map(before), Node::Map(after), Key::Name(old)) =
            (saved.get(&map)?, now.get(&map)?, gone.place.keys().last()?)
        else {
            return None;
        };
        let is_alike = |is: &Node| was.children().any(|(key, part)| is.child(&key) == Some(part));
        let in_position = after.get_index(before.get_index_of(old)?).filter(|(_, is)| is_alike(is));
        let same = after.iter().filter(|(_, is)| *is == was);
        let (new, _) = in_position.into_iter().chain(same).find(|it| !before.contains_key(it.0))?;
        Some(Rename { map, old: old.clone(), new: new.clone() })
    };
    let mut likely: Vec<_> =
        changes.iter().filter(|change| change.new.is_none()).filter_map(pair).collect();
    // An entry comes before the keys that name it, which then follow by themselves.
    likely.sort_by_key(|rename| rename.map.keys().len());
    likely
}

/// Makes those of the renames that can be made, and says which they were.
fn with_renames(saved: &Project, likely: &[Rename]) -> (Project, Vec<Rename>) {
    let (mut project, mut made) = (saved.clone(), Vec::new());
    for rename in likely {
        let place = rename.map.child(&rename.old);
        if project.get(&place).is_some()
            && let Ok(renamed) =
                project.rename(&place, &rename.new).and_then(|edits| project.apply_all(&edits))
        {
            project = renamed;
            made.push(rename.clone());
        }
    }
    (project, made)
}
