//! What the window shows when nothing is open.

use std::path::PathBuf;

use egui::{Align, Layout, Role, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2};

use super::PRODUCT;
use crate::battle::Values;
use crate::gui::command::Commands;
use crate::gui::files::{Destination, Document, FileCommand, Purpose};
use crate::gui::jobs::{Job, Jobs, Outcome};
use crate::gui::live;
use crate::gui::theme::{self, GAP, RADIUS, SECTION_GAP, Text};
use crate::gui::widgets::{self, format};
use crate::samples;

const WIDTH: f32 = 1000.0;
const CARDS_IN_A_ROW: usize = 4;
const MAX_RECENT: usize = 4;
const CARD_HEIGHT: f32 = 112.0;

/// The start screen, which reads the samples once to say what they are.
#[derive(Default)]
pub struct StartScreen {
    cards: Job<(), Vec<Card>>,
}

impl StartScreen {
    pub fn show(&mut self, ui: &mut Ui, jobs: &Jobs, recent: &[PathBuf], out: &mut Commands) {
        self.cards.ask(jobs, (), |_, _| {
            samples::STARTERS.iter().chain(samples::ALL).map(Card::read).collect()
        });
        welcome(
            ui,
            self.cards.value().map_or(&[], Vec::as_slice),
            &recent[..recent.len().min(MAX_RECENT)],
            out,
        );
    }
}

fn welcome(ui: &mut Ui, cards: &[Card], recent: &[PathBuf], out: &mut Commands) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let room = ui.available_rect_before_wrap();
        let corner = room.min
            + vec2(
                (room.width() - WIDTH) / 2.0,
                (room.height() - 720.0 - 40.0 * recent.len() as f32) * 0.4,
            )
            .max(egui::Vec2::splat(SECTION_GAP))
            .round();
        ui.scope_builder(
            UiBuilder::new().max_rect(egui::Rect::from_min_size(corner, vec2(WIDTH, 0.0))),
            |ui| {
                ui.horizontal(|ui| {
                    widgets::logo(ui, 36.0, theme::colors(ui));
                    ui.add_space(4.0);
                    ui.label(Text::Figure.of(PRODUCT));
                });
                ui.add_space(4.0);
                ui.weak("Change a number, and see at once what it does to the fight.");
                ui.add_space(SECTION_GAP);
                ui.horizontal(|ui| {
                    if widgets::primary_button(ui, "New project").clicked() {
                        out.push(FileCommand::Leave(Destination::NewProject).into());
                    }
                    let help =
                        "Plots hits to kill from one form: arenas, merge levels, HP and your units";
                    if ui.button("New merge game").on_hover_text(help).clicked() {
                        out.push(FileCommand::Leave(Destination::NewMergeGame).into());
                    }
                    if ui.button("Open a file…").clicked() {
                        out.push(FileCommand::Choose(Purpose::Open).into());
                    }
                    if ui.button("Open an RPG Maker game…").clicked() {
                        out.push(FileCommand::Choose(Purpose::OpenGame).into());
                    }
                    ui.weak("or drop either here, or paste a spreadsheet of enemies.");
                });
                if !recent.is_empty() {
                    widgets::section(ui, "Recent");
                    ui.scope(|ui| recent_files(ui, recent, out));
                }
                let (starters, samples) = cards.split_at(samples::STARTERS.len().min(cards.len()));
                for (title, cards) in [("Starters", starters), ("Samples", samples)] {
                    widgets::section(ui, title);
                    for row in cards.chunks(CARDS_IN_A_ROW) {
                        ui.horizontal(|ui| row.iter().for_each(|card| card.show(ui, out)));
                    }
                }
            },
        );
    });
}

fn recent_files(ui: &mut Ui, recent: &[PathBuf], out: &mut Commands) {
    ui.spacing_mut().item_spacing.y = 0.0;
    for path in recent {
        let (name, folder) = super::menu::name_and_folder(path);
        let item = widgets::ListItem::new(widgets::Icon::Collapsed, &name).detail(&folder);
        if item.show(ui).clicked() {
            out.push(FileCommand::Leave(Destination::File(path.clone())).into());
        }
    }
}

/// What the start screen says of a sample.
struct Card {
    sample: &'static samples::Sample,
    name: String,
    summary: String,
    contents: String,
}

impl Card {
    fn read(sample: &'static samples::Sample) -> Outcome<Self> {
        let document = Document::sample(sample)?;
        let model = document.project().model();
        let actors = model.actors.len();
        let counts =
            [(actors, "actor"), (model.moves.len(), "move"), (model.encounters.len(), "encounter")];
        let description = live::describe(&Values::new(document.project()), &model.description);
        Ok(Self {
            sample,
            name: format::name(&model.name, sample.id),
            summary: description.split_inclusive(". ").next().unwrap_or_default().trim().into(),
            contents: (counts.into_iter().filter(|(count, _)| *count > 0))
                .map(|(count, noun)| format::counted(count as u64, noun))
                .collect::<Vec<_>>()
                .join(" · "),
        })
    }

    fn show(&self, ui: &mut Ui, out: &mut Commands) {
        let colors = theme::colors(ui);
        let (rect, response) = ui.allocate_exact_size(
            vec2((WIDTH + GAP) / CARDS_IN_A_ROW as f32 - GAP, CARD_HEIGHT),
            Sense::click(),
        );
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Open {}", self.sample.file_name))
        });
        let edge =
            if response.hovered() || response.has_focus() { colors.accent } else { colors.line };
        ui.painter().rect(rect, 2 * RADIUS, colors.panel, (1.0, edge), StrokeKind::Inside);

        let inside = rect.shrink(12.0);
        let mut text =
            ui.new_child(UiBuilder::new().max_rect(inside).layout(Layout::top_down(Align::Min)));
        text.spacing_mut().item_spacing.y = GAP / 2.0;
        text.add(egui::Label::new(Text::Heading.of(&self.name)).truncate());
        let mut summary = egui::text::LayoutJob::simple(
            self.summary.clone(),
            Text::Body.font(),
            colors.text,
            inside.width(),
        );
        summary.wrap.max_rows = 3;
        text.label(ui.painter().layout_job(summary));
        ui.painter().text(
            inside.left_bottom(),
            egui::Align2::LEFT_BOTTOM,
            &self.contents,
            Text::Caption.font(),
            colors.muted,
        );
        if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
            out.push(FileCommand::Leave(Destination::Sample(self.sample)).into());
        }
    }
}
