//! The spread of battle lengths, by outcome.

use egui::{Align2, CursorIcon, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::outcomes;
use crate::analysis::Summary;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::{self, format, plot};

const BARS_HEIGHT: f32 = 72.0;
const AXIS_HEIGHT: f32 = 18.0;
const MOST_BARS: u32 = 48;
/// The least distance between the labels of two bars.
const LABEL_SPACING: f32 = 30.0;

/// The battles of some neighbouring lengths.
struct Bar {
    first: u32,
    /// Such as `7 rounds`.
    name: String,
    /// In the order of [`outcomes`].
    counts: [u64; 3],
    seed: Option<u64>,
}

impl Bar {
    fn total(&self) -> u64 {
        self.counts.iter().sum()
    }
}

fn unit(summary: &Summary) -> &'static str {
    if summary.is_on_clock() { "second" } else { "round" }
}

/// The bars, and how many lengths each of them covers.
fn bars(ui: &Ui, summary: &Summary) -> Option<(Vec<Bar>, u32)> {
    let lengths = summary.lengths();
    let (shortest, longest) = (*lengths.keys().next()?, *lengths.keys().next_back()?);
    let span = plot::round_step((longest - shortest + 1).div_ceil(MOST_BARS).into()) as u32;
    let bars = (shortest - shortest % span..=longest).step_by(span as usize).map(|first| {
        let last = first.saturating_add(span - 1);
        let covered = || lengths.range(first..=last).map(|(_, bar)| bar);
        Bar {
            first,
            name: if span == 1 {
                format::counted(first.into(), unit(summary))
            } else {
                format!("{first} to {last} {}s", unit(summary))
            },
            counts: outcomes(ui).map(|(outcome, ..)| covered().map(|bar| bar.count(outcome)).sum()),
            seed: covered().max_by_key(|bar| bar.total()).and_then(|bar| bar.usual_seed()),
        }
    });
    Some((bars.collect(), span))
}

/// Draws the histogram, and returns the seed of a battle from the bar that was clicked.
pub fn show(ui: &mut Ui, summary: &Summary) -> Option<u64> {
    let colors = theme::colors(ui);
    widgets::section_with(ui, "Length", |ui| {
        let mean = format!("{:.1} {}s on average", summary.mean_length(), unit(summary));
        widgets::reading(ui, "Mean length", Text::Caption.of(mean));
    });
    let (bars, span) = bars(ui, summary)?;
    let (rect, whole) = ui
        .allocate_exact_size(vec2(ui.available_width(), BARS_HEIGHT + AXIS_HEIGHT), Sense::hover());
    let counts: Vec<_> = bars.iter().map(|bar| format!("{}: {}", bar.name, bar.total())).collect();
    let whole = widgets::describe(whole, "Lengths", counts.join(", "));
    let floor = rect.top() + BARS_HEIGHT;
    ui.painter().hline(rect.x_range(), floor + 0.5, (1.0, colors.hovered));

    let scale = BARS_HEIGHT / bars.iter().map(Bar::total).max()? as f32;
    let width = (rect.width() / bars.len() as f32).min(40.0);
    let label_step =
        plot::round_step(f64::from((LABEL_SPACING / width).ceil()) * f64::from(span)) as u32;
    let mut watched = None;
    for (index, bar) in bars.iter().enumerate() {
        let left = rect.left() + index as f32 * width;
        let column = Rect::from_x_y_ranges(left..=left + width, rect.top()..=floor);
        if bar.first % label_step < span {
            let under = column.center_bottom() + vec2(0.0, 4.0);
            ui.painter().text(
                under,
                Align2::CENTER_TOP,
                bar.first,
                Text::Caption.font(),
                colors.muted,
            );
        }
        if bar.seed.is_some() && show_bar(ui, whole.id.with(index), column, bar, scale) {
            watched = bar.seed;
        }
    }
    watched
}

/// Draws a bar, and returns whether it was clicked.
fn show_bar(ui: &Ui, id: egui::Id, column: Rect, bar: &Bar, scale: f32) -> bool {
    let response = ui.interact(column, id, Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("Watch a battle of {}", bar.name))
    });
    if response.hovered() {
        ui.painter().rect_filled(column, 2, theme::colors(ui).control);
    }
    // Even one battle in a million leaves a mark.
    let scale = scale.max(1.0 / bar.total() as f32);
    let parts = outcomes(ui).into_iter().zip(bar.counts).filter(|(_, count)| *count > 0);
    let mut rest = column.shrink2(vec2(0.5, 0.0));
    for ((_, _, color), count) in parts.clone() {
        let top = rest.bottom() - count as f32 * scale;
        ui.painter().rect_filled(rest.with_min_y(top), 0, color);
        rest.max.y = top;
    }
    let response = response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
        ui.label(Text::Heading.of(&bar.name));
        for ((_, word, color), count) in parts {
            ui.colored_label(color, format!("{} {word}", format::count(count)));
        }
        ui.label(Text::Caption.of("Click to watch one."));
    });
    response.clicked()
}
