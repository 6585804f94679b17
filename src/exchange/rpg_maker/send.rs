//! Sends a project's edits back into the game's files.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};

use super::database::{Database, File};
use super::links::{Agreed, Form, Link, SECTIONS};
use super::names::Names;
use super::splice::splice;
use super::translation::Entry;
use super::{Party, translate};
use crate::battle::Values;
use crate::exchange::staging::write_all;
use crate::project::model::is_bookkeeping;
use crate::project::{Change, Edit, Key, Node, Place, Project, diff};

pub const REMINDER: &str = "If the game is open in RPG Maker, close it there without saving and open it \
    again, or its next save undoes this.";

/// What becomes of a value that differs between the project and the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It was edited in the project, and goes back.
    Sent,
    /// It was changed on both sides, and the game keeps its own.
    Conflict,
    /// It was changed only in RPG Maker.
    Behind,
}

#[derive(Clone, Debug)]
pub struct Difference {
    pub place: Place,
    /// Its file and its row's number, as in `Enemies 3`.
    pub record: String,
    pub in_game: String,
    pub in_project: String,
    pub fate: Fate,
}

/// What sending a project back would do. Nothing is written yet.
#[derive(Clone, Debug)]
pub struct Sending {
    pub differences: Vec<Difference>,
    /// The edits that can't go back, each with the reason.
    pub kept: Vec<(Place, String)>,
    /// The edits by which the project remembers what the game now has.
    pub edits: Vec<Edit>,
    /// Each file with its text as it was read, and as it is to be.
    files: Vec<(PathBuf, String, String)>,
}

impl Sending {
    /// With `overrules`, an edit goes back even if the value was changed in RPG Maker too.
    pub fn plan(project: &Project, folder: &Path, overrules: bool) -> Result<Self, String> {
        let mut agreed = Agreed::all_in(project);
        if agreed.is_empty() {
            return Err("this project wasn't made from an RPG Maker game".into());
        }
        let (game, mut names) = (Database::read(folder)?, Names::default());
        for ((section, id), it) in &agreed {
            names.assign((section, it.subject.clone()), id.clone());
        }
        let now = translate(&game, &Party::default(), names)?;
        let (ours, theirs) = (Values::new(project), Values::new(&now.made.project));
        let (differences, kept, edits, files) = Default::default();
        let mut sending = Self { differences, kept, edits, files };
        let (mut changes, mut covered) = (BTreeMap::<File, Vec<_>>::new(), HashSet::new());
        for link in &now.links {
            let (Some(Ok(in_game)), Some(in_project), Some(agreed)) = (
                link.read(&theirs, &now.names),
                link.read(&ours, &now.names),
                agreed.get_mut(&link.entry),
            ) else {
                continue;
            };
            covered.insert(&link.place);
            let Ok(in_project) =
                in_project.map_err(|cause| sending.kept.push((link.place.clone(), cause)))
            else {
                continue;
            };
            let before = agreed.get(&link.key);
            let fate = match (in_project == before, in_game == before || overrules) {
                (true, _) => Fate::Behind,
                (false, true) => Fate::Sent,
                (false, false) => Fate::Conflict,
            };
            if (in_game == in_project || fate == Fate::Sent) && in_project != before {
                agreed.set(&link.key, in_project.clone());
                let place = Place::of(["origin", link.entry.0, &link.entry.1]);
                sending.edits.push(Edit::Set { place, node: Node::text(agreed.text()) });
            }
            for (place, path, [in_game, in_project]) in parts(link, &in_game, &in_project) {
                let json = if link.form == Form::Formula {
                    serde_json::Value::from(&*in_project).to_string()
                } else {
                    in_project.clone()
                };
                changes.entry(link.record.0).or_default().extend((fate == Fate::Sent).then_some((
                    link.record.1,
                    path,
                    json,
                )));
                sending.differences.push(Difference {
                    place,
                    record: link.record.to_string(),
                    in_game,
                    in_project,
                    fate,
                });
            }
        }
        for (file, old) in &game.texts {
            let Some(changes) = changes.get(file).filter(|it| !it.is_empty()) else { continue };
            let path = game.folder.join(file.name());
            let new = splice(old, changes)
                .ok_or_else(|| format!("{}: its values can't be found", path.display()))?;
            sending.files.push((path, old.clone(), new));
        }
        let is_covered = |place: &Place| {
            std::iter::successors(Some(place.clone()), Place::parent)
                .any(|it| covered.contains(&it))
        };
        let others =
            diff(&now.made.project, project).into_iter().filter(|it| !is_covered(&it.place));
        sending.kept.extend(
            others.filter_map(|it| Some((it.place.clone(), why_kept(&it, &agreed)?.into()))),
        );
        Ok(sending)
    }

    pub fn count(&self, fate: Fate) -> usize {
        self.differences.iter().filter(|it| it.fate == fate).count()
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, ..)| &**path)
    }

    /// Writes all the files or none. One that has changed since it was read stops it.
    pub fn write(&self) -> io::Result<()> {
        let mut files = Vec::new();
        for (path, old, new) in &self.files {
            if std::fs::read(path).ok().as_deref() != Some(old.as_bytes()) {
                return Err(io::Error::other(format!(
                    "{} has just changed; try again",
                    path.display()
                )));
            }
            files.push((path.canonicalize()?, new));
        }
        write_all(files.iter().map(|(path, text)| (&**path, text.as_bytes())))
    }
}

/// The place, the path and both values of each part that differs. A curve's parts are its levels.
fn parts(link: &Link, in_game: &str, in_project: &str) -> Vec<(Place, String, [String; 2])> {
    let mut parts = vec![(link.place.clone(), link.path.clone(), [in_game, in_project])];
    if link.form == Form::Curve {
        let levels = (1..).zip(in_game.split(' ').zip(in_project.split(' ')));
        let place = |level: u32| Place::of(["curves", &link.entry.1, &level.to_string()]);
        parts = levels
            .map(|(level, both)| (place(level), format!("{}/{level}", link.path), both.into()))
            .collect();
    }
    parts.retain(|(.., [one, other])| one != other);
    parts.into_iter().map(|(place, path, both)| (place, path, both.map(Into::into))).collect()
}

/// Nothing for what only sets up the project's own tests, or is new in the game.
fn why_kept(change: &Change, agreed: &HashMap<Entry, Agreed>) -> Option<&'static str> {
    let names = change.place.keys().iter().map(|key| match key {
        Key::Name(name) => &**name,
        Key::Index(_) => "",
    });
    match Vec::from_iter(names)[..] {
        _ if is_bookkeeping(&change.place) || change.is_reorder() => None,
        ["name" | "description" | "constants" | "progression" | "variants" | "targets", ..]
        | ["encounters", _, "party" | "level", ..]
        | ["actors", _, "measure" | "reference" | "portrait", ..] => None,
        [section, id] if change.new.is_none() => {
            let section = SECTIONS.into_iter().find(|it| *it == section)?;
            agreed.contains_key(&(section, id.into())).then_some("nothing is deleted from the game")
        }
        [_, _] if change.old.is_none() => Some("nothing is added to the game"),
        _ => Some("it isn't one of the values that can be sent"),
    }
}
