//! The rows that answers are laid out in: large figures, aligned cells, and plotted changes.

use egui::{
    Align, Align2, Color32, Label, Layout, Rect, Response, RichText, Sense, Ui, pos2, vec2,
};

use crate::analysis::Change;
use crate::gui::results::change::Scale;
use crate::gui::theme::{self, CONTROL_HEIGHT, Text};
use crate::gui::widgets::{self, format, plot::round_step};

/// A row of a long list. It is drawn only while in view.
pub fn row(ui: &mut Ui, id: impl egui::AsIdSalt, cells: impl FnOnce(&mut Ui)) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), CONTROL_HEIGHT));
    if ui.is_rect_visible(rect) {
        let layout = Layout::left_to_right(Align::Center);
        cells(&mut ui.new_child(egui::UiBuilder::new().id_salt(id).max_rect(rect).layout(layout)));
    }
}

/// A cell of a fixed width, whose text is cut to fit.
pub fn cell<R>(ui: &mut Ui, width: f32, align: Align, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (_, rect) = ui.allocate_space(vec2(width.max(0.0), CONTROL_HEIGHT));
    let layout = match align {
        Align::Max => Layout::right_to_left(Align::Center),
        _ => Layout::left_to_right(Align::Center),
    };
    let mut ui = ui.new_child(egui::UiBuilder::new().max_rect(rect).layout(layout));
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
    contents(&mut ui)
}

pub fn text(ui: &mut Ui, width: f32, text: impl Into<RichText>) -> Response {
    cell(ui, width, Align::Min, |ui| ui.add(Label::new(text.into())))
}

pub fn link(ui: &mut Ui, width: f32, name: &str) -> Response {
    cell(ui, width, Align::Min, |ui| ui.link(name)).on_hover_text(name)
}

/// One of a row of large figures, over its caption. Screen readers and tests know it by `name`.
pub fn headline(ui: &mut Ui, name: &str, figure: RichText, caption: &str) -> Response {
    let shown = ui.vertical(|ui| {
        let figure = widgets::reading(ui, name, figure);
        ui.label(Text::Caption.of(caption));
        figure
    });
    ui.add_space(theme::SECTION_GAP);
    shown.inner
}

/// A scale with 0 in its middle, shared by the rows under it.
pub struct Axis {
    scale: Scale,
    reach: f64,
    width: f32,
}

impl Axis {
    const FIGURE_WIDTH: f32 = 68.0;

    /// One that holds all of `changes`, in `width` with their figures.
    pub fn over<'a>(scale: Scale, width: f32, changes: impl Iterator<Item = &'a Change>) -> Self {
        let ends = changes.flat_map(|it| [it.mean, it.interval.low, it.interval.high]);
        let farthest = ends.filter(|end| end.is_finite()).fold(0.01, |far, end| end.abs().max(far));
        let step = round_step(farthest / 5.0);
        let width = (width - Self::FIGURE_WIDTH - theme::GAP).max(40.0);
        Self { scale, reach: (farthest / step).ceil() * step, width }
    }

    /// The ends and the middle, above the plots.
    pub fn show_marks(&self, ui: &mut Ui) {
        let (_, rect) = ui.allocate_space(vec2(self.width, CONTROL_HEIGHT));
        let end = format::figure(self.reach * if self.scale == Scale::Share { 100.0 } else { 1.0 });
        for (align, mark) in [
            (Align2::LEFT_CENTER, format!("−{end}")),
            (Align2::CENTER_CENTER, "0".into()),
            (Align2::RIGHT_CENTER, format!("+{end}")),
        ] {
            let (at, muted) = (align.pos_in_rect(&rect), theme::colors(ui).muted);
            ui.painter().text(at, align, mark, Text::Caption.font(), muted);
        }
    }

    /// A bar from 0 with the interval across its end, and then the figure.
    pub fn show(&self, ui: &mut Ui, name: &str, change: &Change, is_clear: bool) -> Response {
        let (rect, response) =
            ui.allocate_exact_size(vec2(self.width, CONTROL_HEIGHT), Sense::click());
        let colors = theme::colors(ui);
        let ink: Color32 = if is_clear { colors.accent } else { colors.muted };
        let x = |at: f64| {
            rect.center().x + (at / self.reach).clamp(-1.0, 1.0) as f32 * self.width / 2.0
        };
        let (painter, y) = (ui.painter(), rect.center().y);
        if response.hovered() {
            painter.rect_filled(rect, theme::RADIUS, colors.control);
        }
        let through = rect.y_range().expand(ui.spacing().item_spacing.y / 2.0);
        for at in [-self.reach, 0.0, self.reach] {
            painter.vline(
                x(at),
                through,
                (1.0, if at == 0.0 { colors.faint } else { colors.line }),
            );
        }
        let bar = Rect::from_two_pos(pos2(x(0.0), y - 6.0), pos2(x(change.mean), y + 6.0));
        painter.rect_filled(bar, 1, ink.gamma_multiply(0.35));
        let [low, high] = [change.interval.low, change.interval.high].map(x);
        painter.hline(low..=high, y, (1.5, ink));
        for end in [low, high] {
            painter.vline(end, y - 3.5..=y + 3.5, (1.5, ink));
        }
        let figure = match self.scale.brief(change) {
            // A change that stands out alone may be noise among many.
            plain if !is_clear && change.seed.is_some() && !change.is_noise() => {
                format!("({plain})")
            }
            figure => figure,
        };
        cell(ui, Self::FIGURE_WIDTH, Align::Max, |ui| ui.label(Text::Body.of(figure).color(ink)));
        let words = self.scale.in_full(change);
        widgets::describe(response, name, words.clone()).on_hover_text(words)
    }
}
