//! Every encounter in every variant, with the targets marked.

use egui::{Align, Label, Layout, Rect, ScrollArea, Sense, Ui, UiBuilder, pos2, vec2};

use super::rows::text;
use super::runner::{Question, Runner};
use super::{About, Given, Tool, targets};
use crate::analysis::{GridCell, Interval, Run, Stopped, grid_cell, percent};
use crate::battle::Outcome as Ending;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::live::{FIRST_SEED, vary};
use crate::gui::names::variant_name;
use crate::gui::theme::{self, GAP, RADIUS, Text};
use crate::gui::widgets::{self, Icon, format};
use crate::project::{Id, Project};

const NAME_WIDTH: f32 = 140.0;
const CELL: egui::Vec2 = vec2(230.0, 70.0);

#[derive(Default)]
pub struct Grid {
    runner: Runner<Everything>,
}

#[derive(Clone, PartialEq)]
struct Everything {
    project: Project,
    battles: u64,
}

impl Everything {
    fn variants(&self) -> impl Iterator<Item = Option<&Id>> {
        [None].into_iter().chain(self.project.model().variants.keys().map(Some))
    }
}

impl Question for Everything {
    /// The cells so far, row by row.
    type Answer = Vec<Result<GridCell, String>>;

    fn answer(&self, reporter: &Reporter<Self::Answer>) -> Outcome<Self::Answer> {
        let (run, mut cells) = (Run::new(FIRST_SEED, self.battles), Vec::new());
        let varied: Vec<_> = self.variants().map(|id| (id, vary(&self.project, id))).collect();
        for encounter in self.project.model().encounters.keys() {
            for (variant, varied) in &varied {
                let cell = varied.clone().map_err(Stopped::from).and_then(|varied| {
                    let variant = variant.map(|id| &**id);
                    grid_cell(&varied, variant, encounter, &run, reporter.progress())
                });
                match cell {
                    Err(cancelled @ Stopped::Cancelled) => return Err(cancelled.to_string()),
                    cell => cells.push(cell.map_err(|stopped| stopped.to_string())),
                }
                reporter.so_far(|| cells.clone());
            }
        }
        Ok(cells)
    }
}

impl Tool for Grid {
    fn about(&self) -> About {
        let purpose = "How does each encounter go in each variant?";
        About { name: "Grid", icon: Icon::Encounter, purpose }
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, given: Given, out: &mut Commands) {
        if cx.model.encounters.is_empty() {
            ui.label("This project has no encounter to play.");
            return;
        }
        let battles = format::counted(cx.live.battles, "battle");
        ui.label(Text::Caption.of(format!(
            "Plays {battles} a cell, as in the results. Click a cell to see its battles there."
        )));
        let question = Everything { project: given.project.clone(), battles: cx.live.battles };
        self.runner.start_once(cx.jobs, &question);
        self.runner.controls(ui, cx.jobs, "Play all", Ok(&question));
        self.runner.show_answer(ui, Ok(&question), |ui, asked, cells| {
            ScrollArea::horizontal().show(ui, |ui| table(ui, cx, asked, cells, out));
        });
    }
}

fn table(
    ui: &mut Ui,
    cx: &ViewContext,
    asked: &Everything,
    cells: &[Result<GridCell, String>],
    out: &mut Commands,
) {
    ui.horizontal(|ui| {
        ui.allocate_space(vec2(NAME_WIDTH, 0.0));
        for variant in asked.variants() {
            text(ui, CELL.x, Text::Heading.of(variant_name(cx.project, variant)));
        }
    });
    let mut cells = cells.iter();
    for encounter in asked.project.model().encounters.keys() {
        ui.horizontal_top(|ui| {
            text(ui, NAME_WIDTH, cx.encounter_name(encounter));
            for variant in asked.variants() {
                tile(ui, cx, encounter, variant, cells.next(), out);
            }
        });
    }
}

fn tile(
    ui: &mut Ui,
    cx: &ViewContext,
    encounter: &Id,
    variant: Option<&Id>,
    cell: Option<&Result<GridCell, String>>,
    out: &mut Commands,
) {
    let (rect, response) = ui.allocate_exact_size(CELL, Sense::click());
    if !ui.is_rect_visible(rect) && !response.has_focus() {
        return;
    }
    let (colors, name) = (
        theme::colors(ui),
        format!("{}, {}", cx.encounter_name(encounter), variant_name(cx.project, variant)),
    );
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
    let is_picked =
        cx.live.encounter.as_ref() == Some(encounter) && cx.live.variant.as_ref() == variant;
    let fill = if response.hovered() { colors.control } else { colors.panel };
    let edge = (1.0, if is_picked { colors.accent } else { colors.line });
    ui.painter().rect(rect, RADIUS, fill, edge, egui::StrokeKind::Inside);
    widgets::focus_ring(ui, &response);
    let inside = UiBuilder::new().max_rect(rect.shrink(GAP)).layout(Layout::top_down(Align::Min));
    let ui = &mut ui.new_child(inside);
    ui.style_mut().interaction.selectable_labels = false;
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    let mut watched = None;
    match cell {
        None => _ = ui.weak("Not played yet"),
        Some(Ok(cell)) => watched = figures(ui, &name, cell),
        Some(Err(why)) => {
            ui.colored_label(colors.error, "Can't be played");
            ui.add(Label::new(Text::Caption.of(why.replace('\n', " "))).truncate());
        }
    }
    if response.clicked() || watched.is_some() {
        out.extend([
            Command::PickEncounter(encounter.clone()),
            Command::PickVariant(variant.cloned()),
        ]);
    }
    out.extend(watched.map(|seed| Command::Watch { encounter: encounter.clone(), seed }));
}

/// Gives the seed of a typical battle, if that is to be watched.
fn figures(
    ui: &mut Ui,
    name: &str,
    GridCell { summary, targets: results }: &GridCell,
) -> Option<u64> {
    let (colors, Interval { low, high }) = (theme::colors(ui), summary.win_rate_interval());
    let mut is_watched = false;
    ui.horizontal(|ui| {
        let rate = Text::Title.of(percent(summary.win_rate()));
        widgets::reading(ui, &format!("Win rate of {name}"), rate);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let watch = format!("Watch a typical battle of {name}");
            is_watched = widgets::icon_button(ui, Icon::Play, &watch).clicked();
            for target in results.iter().rev() {
                let (verdict, icon, color) = targets::look(ui, target.verdict);
                let (rect, mark) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
                icon.paint(ui.painter(), rect.center(), color);
                let title = format!("Target {}", format::name("", &target.id));
                let finding = format!("{verdict}: {}", target.finding);
                widgets::describe(
                    mark.on_hover_text(format!("{title}\n{finding}")),
                    &title,
                    finding,
                );
            }
        });
    });
    let track = widgets::bar(
        ui,
        ui.available_width(),
        summary.win_rate(),
        colors.accent.gamma_multiply(0.5),
    )
    .rect;
    let x = |rate: f64| track.left() + track.width() * rate as f32;
    let span = Rect::from_min_max(
        pos2(x(low), track.top()),
        pos2(x(high).max(x(low) + 2.0), track.bottom()),
    );
    ui.painter().rect_filled(span, 1, colors.accent);
    let unit = if summary.is_on_clock() { "seconds" } else { "rounds" };
    let length = format::mean(summary.mean_length());
    ui.label(Text::Caption.of(format!("{} to {} · {length} {unit}", percent(low), percent(high))));
    let usual =
        [Ending::Draw, Ending::Loss, Ending::Win].into_iter().max_by_key(|it| summary.count(*it));
    usual.filter(|_| is_watched).and_then(|ending| summary.typical(ending))
}
