//! A replay's seed on the open project: the values that differ, and where the battles part.

use egui::{Label, ScrollArea, Ui, vec2};

use super::cursor::Cursor;
use super::inspector;
use super::open_replays::{OpenReplays, Side};
use crate::gui::command::{Command, Commands};
use crate::gui::jobs::{Jobs, Outcome, Task};
use crate::gui::live::vary;
use crate::gui::loaded_replay::LoadedReplay;
use crate::gui::names::{change_in_words, place_name};
use crate::gui::theme::{GAP, Text};
use crate::gui::widgets::{self, format};
use crate::project::{Id, Place, Project};
use crate::replay::Replay;

const ROW_HEIGHT: f32 = 38.0;

/// The comparison, which follows the project as it is edited.
#[derive(Default)]
pub struct Against {
    asked: Option<Project>,
    task: Option<Task<(LoadedReplay, Findings)>>,
    findings: Option<Outcome<Findings>>,
}

struct Findings {
    differences: Vec<Difference>,
    parting: Option<usize>,
}

struct Difference {
    place: Place,
    name: String,
    words: String,
}

fn compare(replay: &Replay, project: Project) -> Outcome<(LoadedReplay, Findings)> {
    let varied = vary(&project, replay.variant().map(Id::from).as_ref());
    let varied = varied.map_err(|problem| problem.to_string())?;
    let comparison = replay.compare(&varied).map_err(|problems| problems.to_string())?;
    let recorded = replay.project().map_err(|error| error.to_string())?;
    let differences = comparison.changes.iter().map(|change| Difference {
        // Only the replay's data knows the name of what has been deleted.
        name: place_name(if change.new.is_some() { &varied } else { &recorded }, &change.place),
        words: change_in_words(&varied, change),
        place: change.place.clone(),
    });
    let findings =
        Findings { differences: differences.collect(), parting: comparison.first_difference };
    Ok((LoadedReplay::new(comparison.again, Some(project)), findings))
}

impl Against {
    pub fn keep_up(
        &mut self,
        ui: &Ui,
        jobs: &Jobs,
        project: &Project,
        open_replays: &mut OpenReplays,
        cursor: &mut Cursor,
    ) {
        if self.asked.as_ref() != Some(project) {
            let (replay, project) = (open_replays.latest().replay.clone(), project.clone());
            self.asked = Some(project.clone());
            self.task = Some(jobs.start(move |_| compare(&replay, project)));
        }
        let Some(outcome) = self.task.as_ref().and_then(Task::poll) else { return };
        let (retake, findings) = match outcome {
            Ok((again, findings)) => (Some((again, findings.parting)), Ok(findings)),
            Err(message) => (None, Err(message)),
        };
        let frame = open_replays.set_retake(retake, cursor.frame());
        cursor.seek(ui.ctx(), &open_replays.current().replay, frame);
        (self.task, self.findings) = (None, Some(findings));
    }

    /// Returns whether the comparison is to go on.
    pub fn show(
        &self,
        ui: &mut Ui,
        open_replays: &mut OpenReplays,
        cursor: &mut Cursor,
        out: &mut Commands,
    ) -> bool {
        let is_stopped = inspector::footer(ui, |ui| ui.button("Stop comparing").clicked());
        inspector::margins(ui, |ui| {
            widgets::fade_if_stale(ui, self.task.is_some(), |ui| match &self.findings {
                None => drop(ui.weak("Playing the seed on this project…")),
                Some(Err(message)) => {
                    widgets::failure(ui, &format!("This project can't play the battle: {message}"))
                }
                Some(Ok(findings)) => {
                    parting(ui, findings.parting, open_replays, cursor);
                    differences(ui, &findings.differences, out);
                }
            })
        });
        !is_stopped
    }
}

fn parting(
    ui: &mut Ui,
    parting: Option<usize>,
    open_replays: &mut OpenReplays,
    cursor: &mut Cursor,
) {
    let Some(at) = parting else {
        widgets::reading(ui, "Parting", Text::Heading.of("The battle is the same"));
        ui.weak("Every frame plays on this project as it was recorded.");
        return;
    };
    let replay = open_replays.latest().replay.clone();
    let moment = super::moment(&replay, &replay.frames()[at.min(replay.frames().len() - 1)]);
    widgets::reading(ui, "Parting", Text::Heading.of(format!("The battles part: {moment}")));
    let go = ui.button(format!("Go to frame {}", format::count(at as u64)));
    if go.accessible_name("Go to the first difference").clicked() {
        open_replays.followed = Side::Left;
        cursor.seek(ui.ctx(), &replay, at);
    }
}

fn differences(ui: &mut Ui, differences: &[Difference], out: &mut Commands) {
    widgets::section_with(ui, "What differs", |ui| {
        let count = format::counted(differences.len() as u64, "change");
        widgets::reading(ui, "Differences", Text::Caption.of(count));
    });
    if differences.is_empty() {
        ui.weak("This project holds the same data as the replay.");
    }
    let area = ScrollArea::vertical().id_salt("differences").auto_shrink(false);
    area.show_rows(ui, ROW_HEIGHT, differences.len(), |ui, rows| {
        for Difference { place, name, words } in &differences[rows] {
            ui.allocate_ui(vec2(ui.available_width(), ROW_HEIGHT), |ui| {
                ui.set_min_height(ROW_HEIGHT);
                ui.spacing_mut().item_spacing.y = GAP / 4.0;
                ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                if ui.link(name).clicked() {
                    out.push(Command::Reveal(place.clone()));
                }
                widgets::describe(
                    ui.add(Label::new(words)),
                    &format!("Change to {place}"),
                    words.clone(),
                );
            });
        }
    });
}
