//! The prompts that rename an entry, delete it, and say where it is used.

use egui::text::{CCursor, CCursorRange};
use egui::{Key, TextEdit, Ui};

use super::uses;
use crate::gui::command::{Command, Commands};
use crate::gui::jobs::{Job, Jobs};
use crate::gui::names::entry_name;
use crate::gui::theme::GAP;
use crate::gui::widgets::{self, format, prompt};
use crate::project::{Edit, Kind, Place, Project, Use};

const WIDTH: f32 = 660.0;

/// What is to be done with an entry.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intent {
    Rename,
    Delete,
    ShowUses,
}

pub struct EntryPrompt {
    intent: Intent,
    place: Place,
    kind: Kind,
    name: String,
    uses: Job<(Project, Place), Vec<Use>>,
    new_id: String,
    renaming: Job<(Project, Place, String), Vec<Edit>>,
    /// Whether the new id has been confirmed, and waits only to be checked.
    is_confirmed: bool,
    is_new: bool,
}

impl EntryPrompt {
    /// Gives nothing for a place that has no id.
    pub fn new(intent: Intent, project: &Project, place: Place) -> Option<Self> {
        let (kind, id) = project.named_at(&place)?;
        Some(Self {
            intent,
            place,
            kind,
            new_id: id.to_string(),
            name: entry_name(project, kind, &id),
            uses: Job::default(),
            renaming: Job::default(),
            is_confirmed: false,
            is_new: true,
        })
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, project: &Project, jobs: &Jobs, out: &mut Commands) -> bool {
        let question = (project.clone(), self.place.clone());
        let find = match self.intent {
            Intent::Delete => |(project, place): &_, _: &_| Ok(left_behind(project, place)),
            _ => |(project, place): &(Project, Place), _: &_| Ok(project.uses(place)),
        };
        self.uses.ask(jobs, question, find);
        if self.uses.is_running() {
            crate::gui::input::hold_keys(ui.ctx());
        }
        let uses = match self.uses.answer().map(|answer| answer.outcome) {
            Some(Ok(uses)) => uses.clone(),
            Some(Err(message)) => {
                out.push(Command::failed(message));
                return false;
            }
            None => return true,
        };
        if self.intent == Intent::Delete && uses.is_empty() {
            out.extend(self.deletion());
            return false;
        }
        let (answer, is_dismissed) =
            prompt::show(ui, "entry prompt", WIDTH, |ui| match self.intent {
                Intent::Rename => self.rename(ui, project, jobs, &uses),
                Intent::Delete => self.delete(ui, project, &uses),
                Intent::ShowUses => self.show_uses(ui, project, &uses),
            });
        let stays_open = answer.is_none() && !is_dismissed;
        out.extend(answer.into_iter().flatten());
        stays_open
    }

    fn subject(&self) -> String {
        format!("the {} “{}”", self.kind.noun(), self.name)
    }

    fn show_uses(&self, ui: &mut Ui, project: &Project, uses: &[Use]) -> Option<Commands> {
        let detail = match uses.len() {
            0 => "Nothing else in the project names it.".into(),
            _ => format!("It is named in {}. Click one to go there.", places(uses)),
        };
        prompt::question(ui, &format!("Where {} is used", self.subject()), &detail);
        let jump = jump(ui, project, uses);
        prompt::buttons(ui, "Close", |_| jump)
    }

    fn delete(&self, ui: &mut Ui, project: &Project, uses: &[Use]) -> Option<Commands> {
        let detail = format!(
            "It is used in {}. Whatever no longer works without it will be listed as a problem.",
            places(uses)
        );
        prompt::question(ui, &format!("Delete {}?", self.subject()), &detail);
        let jump = jump(ui, project, uses);
        prompt::buttons(ui, "Cancel", |ui| {
            widgets::danger_button(ui, "Delete anyway").clicked().then(|| self.deletion()).or(jump)
        })
    }

    fn deletion(&self) -> Commands {
        vec![
            Command::Edit(Edit::Remove { place: self.place.clone() }),
            Command::done(format!("Deleted {}. Undo brings it back.", self.subject())),
        ]
    }

    fn rename(
        &mut self,
        ui: &mut Ui,
        project: &Project,
        jobs: &Jobs,
        uses: &[Use],
    ) -> Option<Commands> {
        let detail = match uses.len() {
            0 => "Formulas and the game know it by this id. Nothing else names it yet.".into(),
            _ => format!("Formulas and the game know it by this id. {} will follow.", places(uses)),
        };
        prompt::question(ui, &format!("Rename {}", self.subject()), &detail);
        ui.add_space(GAP);
        self.id_field(ui);

        let new_id = self.new_id.trim().to_owned();
        let question = (project.clone(), self.place.clone(), new_id.clone());
        self.renaming.ask(jobs, question, |(project, place, id), _| {
            project.rename(place, id).map_err(|problem| problem.message)
        });
        if self.renaming.is_running() {
            crate::gui::input::hold_keys(ui.ctx());
        }
        let answer = self.renaming.answer();
        if let Some(Err(refusal)) = answer.as_ref().map(|answer| answer.outcome) {
            widgets::failure(ui, &format!("It can't be renamed: {refusal}."));
        }
        let jump = jump(ui, project, uses);
        self.is_confirmed |=
            prompt::buttons(ui, "Cancel", |ui| widgets::primary_button(ui, "Rename").clicked());
        match answer.filter(|answer| !answer.is_stale).map(|answer| answer.outcome) {
            Some(Ok(edits)) if self.is_confirmed => Some(vec![
                Command::as_written(edits.clone()),
                Command::done(format!("Renamed {} to “{new_id}”.", self.subject())),
            ]),
            Some(Err(_)) => {
                self.is_confirmed = false;
                jump
            }
            _ => jump,
        }
    }

    fn id_field(&mut self, ui: &mut Ui) {
        let mut field =
            TextEdit::singleline(&mut self.new_id).desired_width(f32::INFINITY).show(ui);
        let response = field.response.response.clone().accessible_name("New id");
        let is_entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        self.is_confirmed = is_entered || self.is_confirmed && !response.changed();
        // A prompt is laid out once, unseen, before it can take the focus.
        if is_entered || self.is_new && !ui.is_sizing_pass() {
            self.is_new = false;
            let all = CCursorRange::two(CCursor::new(0), CCursor::new(self.new_id.chars().count()));
            field.state.cursor.set_char_range(Some(all));
            field.state.store(ui.ctx(), response.id);
            response.request_focus();
        }
    }
}

/// The uses that outlast the entry's deletion. Other actors' values of a stat don't need this one's.
fn left_behind(project: &Project, place: &Place) -> Vec<Use> {
    let is_own_value = |found: &Use| {
        matches!(found.place.keys(), [section, _, field, _]
            if *section == "actors".into() && *field == "stats".into()
                && found.span.len() == found.text.len())
    };
    let is_stat = matches!(project.named_at(place), Some((Kind::Stat, _)));
    let mut uses = project.uses(place);
    uses.retain(|found| !(found.place.is_within(place) || is_stat && is_own_value(found)));
    uses
}

fn jump(ui: &mut Ui, project: &Project, uses: &[Use]) -> Option<Commands> {
    let clicked = (!uses.is_empty()).then(|| uses::list(ui, project, uses))??;
    Some(vec![Command::Reveal(clicked)])
}

fn places(uses: &[Use]) -> String {
    format::counted(uses.len() as u64, "place")
}
