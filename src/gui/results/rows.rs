//! A measure as a row: its name, a bar, its figure and its change. A click watches a battle.

use egui::text::{LayoutJob, TextWrapping};
use egui::{Align2, Color32, CursorIcon, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::change::{self, Scale};
use crate::analysis::Measure;
use crate::gui::live::Figures;
use crate::gui::theme::{self, GAP, RADIUS, Text};
use crate::gui::widgets;

const HEIGHT: f32 = 20.0;
const INSET: f32 = 4.0;
const FIGURE_WIDTH: f32 = 50.0;
const CHANGE_WIDTH: f32 = 56.0;

pub struct Row {
    pub measure: Measure,
    /// What it says under its heading.
    pub text: String,
    /// What it is called on its own, as by a screen reader.
    pub name: String,
    pub scale: Scale,
    /// The colour of its bar, and the value that fills it.
    pub bar: Option<(Color32, f64)>,
}

impl Row {
    /// Draws it, and returns the seed of the battle to watch if it was clicked.
    pub fn show(&self, ui: &mut Ui, figures: &Figures) -> Option<u64> {
        let (value, change) = (figures.now().mean(&self.measure), figures.change(&self.measure));
        let seed = figures.now().totals().get(&self.measure).map(|total| total.seed);
        // What only the baseline has is best seen by its absence.
        let seed = seed.or(change.and_then(|change| change.seed));
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), HEIGHT), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, seed.is_some(), format!("Watch: {}", self.name))
        });
        let inside = rect.shrink2(vec2(INSET, 0.0));
        let change_width = if figures.before().is_some() { CHANGE_WIDTH } else { 0.0 };
        let (rest, change_cell) = inside.split_left_right_at_x(inside.right() - change_width);
        let (rest, figure_cell) = rest.split_left_right_at_x(rest.right() - FIGURE_WIDTH);
        let figure = self.scale.figure(value);
        let describe = |cell: Rect, name: &str, value: String| {
            widgets::describe(
                ui.interact(cell, response.id.with(name), Sense::hover()),
                name,
                value,
            );
        };
        describe(figure_cell, &self.name, figure.clone());
        if let Some(change) = &change {
            describe(change_cell, &format!("Change: {}", self.name), self.scale.in_full(change));
        }
        if !ui.is_rect_visible(rect) {
            return seed.filter(|_| response.clicked());
        }

        let (colors, painter) = (theme::colors(ui), ui.painter());
        if response.hovered() || response.has_focus() {
            painter.rect_filled(rect, RADIUS, colors.control);
        }
        let name_share = if self.bar.is_some() { 0.62 } else { 1.0 };
        let (name_cell, bar_cell) = rest.split_left_right_at_fraction(name_share);
        let mut job =
            LayoutJob::simple_singleline(self.text.clone(), Text::Body.font(), colors.text);
        job.wrap = TextWrapping::truncate_at_width(name_cell.width() - INSET);
        let name = painter.layout_job(job);
        painter.galley(name_cell.left_center() - vec2(0.0, name.size().y / 2.0), name, colors.text);
        self.paint_bar(ui, bar_cell.with_max_x(bar_cell.right() - GAP / 2.0), figures);
        let write = |cell: Rect, text: String, style: Text, ink| {
            painter.text(cell.right_center(), Align2::RIGHT_CENTER, text, style.font(), ink);
        };
        write(figure_cell, figure, Text::Body, colors.text);
        if let Some(change) = &change {
            write(change_cell, self.scale.brief(change), Text::Caption, change::ink(ui, change));
        }
        let response = response.on_hover_ui(|ui| self.explain(ui, figures));
        seed.filter(|_| response.on_hover_cursor(CursorIcon::PointingHand).clicked())
    }

    /// The bar, with a tick where the baseline's ends.
    fn paint_bar(&self, ui: &Ui, cell: Rect, figures: &Figures) {
        let Some((color, full)) = self.bar else { return };
        let track = Rect::from_center_size(cell.center(), vec2(cell.width(), 6.0));
        let x = |value: f64| egui::lerp(track.x_range(), (value / full).min(1.0) as f32);
        let value = figures.now().mean(&self.measure);
        if value > 0.0 {
            ui.painter().rect_filled(track.with_max_x(x(value).max(track.left() + 2.0)), 2, color);
        }
        if let Some(before) = figures.before() {
            let at = pos2(x(before.mean(&self.measure)), track.center().y);
            let tick = Rect::from_center_size(at, vec2(1.5, 10.0));
            ui.painter().rect_filled(tick, 0, theme::colors(ui).text);
        }
    }

    fn explain(&self, ui: &mut Ui, figures: &Figures) {
        let figure = self.scale.figure(figures.now().mean(&self.measure));
        ui.label(Text::Heading.of(&self.name));
        ui.label(match self.scale {
            Scale::Share => format!("{figure} of battles"),
            Scale::Amount => format!("{figure} in an average battle"),
        });
        if let (Some(before), Some(change)) = (figures.before(), figures.change(&self.measure)) {
            ui.label(format!("Baseline: {}", self.scale.figure(before.mean(&self.measure))));
            ui.colored_label(change::ink(ui, &change), self.scale.in_full(&change));
        }
        if figures.now().totals().contains_key(&self.measure) {
            ui.label(Text::Caption.of(match self.scale {
                Scale::Share => "Click to watch such a battle.",
                Scale::Amount => "Click to watch the battle with the most.",
            }));
        }
    }
}
