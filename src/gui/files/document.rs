//! An open project: its file, its history, and whether it has been saved.

use std::path::{Path, PathBuf};

use super::backup::Unsaved;
use super::changes::Changes;
use crate::exchange::rpg_maker;
use crate::gui::history::History;
use crate::gui::jobs::{Jobs, Outcome};
use crate::project::{Conflict, Project, SaveError, Side, Source, merge};
use crate::project::{Edit, Place};
use crate::samples::{self, Sample};

pub struct Document {
    pub history: History,
    source: Source,
    /// A sample has none until it is saved.
    path: Option<PathBuf>,
    file_name: String,
    /// What the file holds.
    saved: Project,
    changes: Changes,
    /// The project with the edits that gave way in a conflict. It is backed up until the next save.
    overruled: Option<Project>,
    /// Whether its file has been deleted or moved, so that the editor holds the only copy.
    pub(super) is_file_gone: bool,
}

impl Document {
    pub fn open(path: PathBuf) -> Outcome<Self> {
        let source = Source::open(&path).map_err(|error| error.to_string())?;
        Ok(Self::new(source, file_name(&path), Some(absolute(path))))
    }

    pub fn sample(sample: &Sample) -> Outcome<Self> {
        Self::bundled(sample.file_name, sample.text)
    }

    pub fn starter() -> Outcome<Self> {
        Self::bundled("untitled.ron", samples::STARTER)
    }

    /// A plain hero, for a sheet of enemies to be imported beside.
    pub fn for_a_sheet() -> Outcome<Self> {
        Self::bundled("untitled.ron", crate::exchange::Import::FIRST_PROJECT)
    }

    /// The starter of a merge game, without its units and what rests on them.
    pub fn merge_game() -> Outcome<Self> {
        let Self { source, .. } = Self::sample(samples::MERGE_GAME)?;
        let model = source.project().model();
        let units =
            model.actors.iter().filter(|(id, _)| crate::gui::units::measure(model, id).is_some());
        let sections = ["description", "encounters", "targets"].map(|section| Place::of([section]));
        let places = (units.map(|(_, unit)| unit.place.clone()).chain(sections))
            .chain([Place::of(["progression", "line_ups"])]);
        let blank =
            source.project().apply_all(&Vec::from_iter(places.map(|place| Edit::Remove { place })));
        let text = source.render(&blank.map_err(|problem| problem.to_string())?);
        Self::bundled("untitled.ron", &String::from_utf8_lossy(&text))
    }

    /// It has no file yet, so it knows the game by its whole path. With it comes what was assumed.
    pub fn of_game(path: &Path) -> Outcome<(Self, String)> {
        let folder = absolute(path.to_owned());
        let made =
            rpg_maker::make_project(&folder, &folder.to_string_lossy(), &Default::default())?;
        let name = crate::gui::fresh::id_for(&made.project.model().name);
        let name = format!("{}.ron", if name.is_empty() { "untitled" } else { &name });
        let mut notes = made.notes;
        if !made.project.model().caveats.is_empty() {
            notes.push("What isn't modelled is listed in Settings, under Caveats.".into());
        }
        Ok((Self::bundled(&name, &made.project.to_ron())?, notes.join(" ")))
    }

    pub fn of_replay(replay: &crate::replay::Replay) -> Outcome<Self> {
        let project = replay.project();
        let project =
            project.map_err(|error| format!("The replay's data can't be read: {error}"))?;
        Self::bundled("untitled.ron", &project.to_ron())
    }

    fn bundled(file_name: &str, text: &str) -> Outcome<Self> {
        let source = Source::from_bytes(file_name, text.as_bytes());
        Ok(Self::new(source.map_err(|error| error.to_string())?, file_name.into(), None))
    }

    fn new(source: Source, file_name: String, path: Option<PathBuf>) -> Self {
        let saved = source.project().clone();
        Self {
            history: History::new(saved.clone()),
            source,
            path,
            file_name,
            saved,
            changes: Changes::default(),
            overruled: None,
            is_file_gone: false,
        }
    }

    /// Goes on where another editor left off. Undo leads back to what it had last saved.
    pub(super) fn recovered(work: &Unsaved) -> Self {
        let Unsaved { file_name, path, source, edited, .. } = work.clone();
        let mut document = Self::new(source, file_name, path);
        document.history.record(edited, None);
        document
    }

    fn unsaved(&self) -> Unsaved {
        Unsaved {
            file_name: self.file_name.clone(),
            path: self.path.clone(),
            source: self.source.clone(),
            saved: self.saved.clone(),
            edited: self.project().clone(),
        }
    }

    /// What a crash would lose.
    pub(super) fn to_back_up(&self) -> Option<Unsaved> {
        let edited = if self.is_at_risk() { self.project() } else { self.overruled.as_ref()? };
        Some(Unsaved { edited: edited.clone(), ..self.unsaved() })
    }

    pub fn saved(&self) -> &Project {
        &self.saved
    }

    /// What differs from the file, as of the last [`Self::list_changes`].
    pub fn changes(&self) -> &Changes {
        &self.changes
    }

    pub fn list_changes(&mut self, jobs: &Jobs) {
        self.changes.refresh(&self.saved, self.history.present(), jobs);
    }

    pub fn project(&self) -> &Project {
        self.history.present()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    pub fn file_name(&self) -> &str {
        &self.file_name
    }

    pub fn is_modified(&self) -> bool {
        *self.project() != self.saved
    }

    /// Whether closing it would lose anything.
    pub(super) fn is_at_risk(&self) -> bool {
        self.is_modified() || self.is_file_gone
    }

    /// A way to write the project as it is now, from another thread. If someone else has changed
    /// the project's own file, it writes nothing there, and gives what they wrote. It replaces what
    /// can't be read only if the user `has_chosen` that path.
    pub(super) fn saver(
        &self,
        has_chosen: bool,
    ) -> impl FnOnce(&Path) -> Outcome<Option<Source>> + use<> {
        let Unsaved { path: own, source, saved, edited, file_name } = self.unsaved();
        move |path| {
            let real = |path: &Path| path.canonicalize().unwrap_or_else(|_| path.to_owned());
            if own.is_some_and(|own| real(&own) == real(path)) {
                match source.save_unless_changed(&saved, &edited, path) {
                    Err(SaveError::Unreadable(_)) if has_chosen => {}
                    Err(SaveError::Unreadable(error)) => return Err(unreadable(&file_name, error)),
                    outcome => return outcome.map_err(|error| error.to_string()),
                }
            }
            source.save(&edited, path).map(|()| None).map_err(|error| error.to_string())
        }
    }

    /// A way to find, from another thread, what someone else has written to the project's file.
    pub(super) fn inspector(&self) -> impl FnOnce() -> Outcome<Option<Source>> + use<> {
        let Unsaved { path, source, saved, file_name, .. } = self.unsaved();
        move || {
            let Some(path) = path.filter(|path| path.is_file()) else { return Ok(None) };
            let found = std::fs::read(&path).map_err(|error| unreadable(&file_name, error))?;
            if found == source.render(&saved) {
                return Ok(None);
            }
            let found = Source::read_again(path.display().to_string(), &found, &saved);
            found.map(Some).map_err(|error| unreadable(&file_name, error))
        }
    }

    /// Takes `source` for what the file holds, and merges it with the edits. If there are conflicts,
    /// and no `winners` of them yet, it changes nothing.
    pub(super) fn take_in(
        &mut self,
        source: &Source,
        winners: Option<&[Side]>,
    ) -> Result<(), Vec<Conflict>> {
        let (saved, found) = (&self.saved, source.project());
        let winner = |index| winners.and_then(|all| all.get(index).copied()).unwrap_or(Side::Ours);
        let (merged, conflicts) = merge(saved, self.project(), found, winner);
        let mut losing = merged.clone();
        if !conflicts.is_empty() {
            if winners.ok_or(conflicts)?.contains(&Side::Theirs) {
                self.overruled = Some(self.project().clone());
            }
            losing = merge(saved, self.project(), found, |index| winner(index).other()).0;
        }
        self.overruled = self.overruled.take().map(|it| merge(saved, &it, found, |_| Side::Ours).0);
        self.history.take_in(saved, found, losing);
        // The choice is a step of its own, so that Undo gives the values that lost.
        self.history.record(merged, None);
        (self.saved, self.source) = (found.clone(), source.clone());
        Ok(())
    }

    /// Goes back to what the file holds, as one undo step.
    pub fn revert(&mut self) {
        self.history.record(self.saved.clone(), None);
    }

    pub(super) fn mark_saved(&mut self, project: Project, path: PathBuf) {
        self.saved = project;
        (self.is_file_gone, self.overruled) = (false, None);
        self.file_name = file_name(&path);
        self.path = Some(absolute(path));
    }
}

fn unreadable(file_name: &str, error: impl std::fmt::Display) -> String {
    format!(
        "{file_name} has changed on disk, and can't be read. Only Save as will replace it. {error}"
    )
}

fn absolute(path: PathBuf) -> PathBuf {
    std::path::absolute(&path).unwrap_or(path)
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
