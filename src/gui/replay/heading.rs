//! The strip over the stage: which battle it is, and what can be done with it.

use egui::{Align, Label, Layout, Popup, Ui};

use super::data;
use crate::gui::command::{Command, Commands};
use crate::gui::files::{Destination, FileCommand, Purpose};
use crate::gui::loaded_replay::LoadedReplay;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::{self, Icon};
use crate::project::{Id, Project};
use crate::replay::view;

/// What the strip asks of its own tab.
pub enum Request {
    PlayOnProject,
    CopyAsText,
}

pub fn show(
    ui: &mut Ui,
    loaded: &LoadedReplay,
    project: Option<&Project>,
    out: &mut Commands,
) -> Option<Request> {
    let (replay, colors, mut request) = (&loaded.replay, theme::colors(ui), None);
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let more = widgets::icon_button(ui, Icon::More, "More for this replay");
        Popup::menu(&more).show(|ui| {
            let hint = "One file that shows this battle in any browser, with no network.";
            if ui.button("Save as a web page…").on_hover_text(hint).clicked() {
                out.push(FileCommand::Choose(Purpose::SavePage(replay.clone())).into());
            }
            if ui.button("Copy as text").clicked() {
                request = Some(Request::CopyAsText);
            }
            if ui.button("Open its data as a project").clicked() {
                out.push(FileCommand::Leave(Destination::ReplayData(replay.clone())).into());
            }
        });
        if ui.button("Save replay…").clicked() {
            out.push(FileCommand::Choose(Purpose::SaveReplay(replay.clone())).into());
        }
        if let Some(project) = project
            && (loaded.source.as_ref())
                .is_none_or(|source| data::is_edited(source, project, replay.variant()))
            && project.model().encounters.get(replay.encounter()).is_some()
        {
            let hint = "Shows this seed on the open project beside the replay, and what differs.";
            if ui.button("Play on this project").on_hover_text(hint).clicked() {
                request = Some(Request::PlayOnProject);
            }
            if loaded.source.is_some() && replay.forks().is_empty() {
                let hint = "Replaces the replay with this seed on the project as it is now.";
                if ui.button("Record again").on_hover_text(hint).clicked() {
                    let encounter = replay.encounter().into();
                    let variant = replay.variant().map(Id::from);
                    out.push(Command::WatchAgain {
                        encounter,
                        variant,
                        player: replay.player(),
                        seed: replay.seed(),
                    });
                }
                ui.label(Text::Caption.of("Edited since").color(colors.warning));
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(Label::new(Text::Heading.of(replay.title())).truncate());
            if replay.fault().is_some() {
                Icon::Error.show(ui, colors.error);
            }
            let facts = view::byline(replay, loaded.variant.as_deref());
            let label = ui.add(Label::new(Text::Body.of(&facts).weak()).truncate());
            widgets::describe(label, "Battle", facts);
        });
    });
    request
}
