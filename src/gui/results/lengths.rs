//! The spread of battle lengths, by outcome.

use std::ops::RangeInclusive;

use egui::{Align2, CursorIcon, Rect, Role, Sense, Ui, WidgetInfo, vec2};

use super::change::Scale;
use super::rows::Row;
use super::{plot_height, unit};
use crate::analysis::{Measure, Summary};
use crate::gui::find::{FindView, Opening};
use crate::gui::live::Figures;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::sides::outcomes;
use crate::gui::widgets::{self, format, plot};
use crate::project::model::Battles;

const AXIS_HEIGHT: f32 = 18.0;
const MOST_BARS: u32 = 48;
/// The least distance between the labels of two bars.
const LABEL_SPACING: f32 = 30.0;

/// The battles of some neighbouring lengths.
struct Bar {
    lengths: RangeInclusive<u32>,
    /// Such as `7 rounds`.
    name: String,
    /// In the order of [`outcomes`].
    counts: [u64; 3],
    /// How many the baseline has.
    before: Option<u64>,
    seed: Option<u64>,
}

impl Bar {
    fn total(&self) -> u64 {
        self.counts.iter().sum()
    }
}

/// The bars, and how many lengths each of them covers.
fn bars(ui: &Ui, summary: &Summary, before: Option<&Summary>) -> Option<(Vec<Bar>, u32)> {
    let lengths = summary.lengths();
    let all = || [summary].into_iter().chain(before).map(|run| run.lengths().keys());
    let shortest = *all().filter_map(|mut lengths| lengths.next()).min()?;
    let longest = *all().filter_map(|mut lengths| lengths.next_back()).max()?;
    let span = plot::round_step((longest - shortest + 1).div_ceil(MOST_BARS).into()) as u32;
    let bars = (shortest - shortest % span..=longest).step_by(span as usize).map(|first| {
        let last = first.saturating_add(span - 1);
        let covered = || lengths.range(first..=last).map(|(_, bar)| bar);
        Bar {
            lengths: first..=last,
            name: if span == 1 {
                format::counted(first.into(), unit(summary))
            } else {
                format!("{first} to {last} {}s", unit(summary))
            },
            counts: outcomes(ui).map(|(outcome, ..)| covered().map(|bar| bar.count(outcome)).sum()),
            before: before
                .map(|run| run.lengths().range(first..=last).map(|(_, bar)| bar.total()).sum()),
            seed: covered().max_by_key(|bar| bar.total()).and_then(|bar| bar.usual_seed()),
        }
    });
    Some((bars.collect(), span))
}

/// Draws the histogram. A click on a bar lists its battles, and returns the seed of one.
pub fn show(ui: &mut Ui, figures: &Figures, find: &mut FindView) -> Option<u64> {
    let (colors, summary) = (theme::colors(ui), figures.summary());
    let (text, name) = ("On average".into(), "Mean length".into());
    let mean = Row { measure: Measure::Length, text, name, scale: Scale::Amount, bar: None };
    let mut watched = mean.show(ui, figures);
    let means = [Battles::Wins, Battles::Losses].map(|it| summary.mean_length_of(it));
    if let [Some(wins), Some(losses)] = means.map(|mean| mean.map(format::mean)) {
        ui.horizontal(|ui| {
            ui.add_space(4.0);
            let words = Text::Caption.of(format!("Wins take {wins}, and losses {losses}"));
            widgets::reading(ui, "Lengths by outcome", words);
        });
    }
    let before = figures.change(&Measure::Length).and(figures.before());
    let (bars, span) = bars(ui, summary, before.map(|before| before.summary()))?;
    let height = plot_height(ui);
    let (rect, whole) =
        ui.allocate_exact_size(vec2(ui.available_width(), height + AXIS_HEIGHT), Sense::hover());
    let counts: Vec<_> = bars.iter().map(|bar| format!("{}: {}", bar.name, bar.total())).collect();
    let whole = widgets::describe(whole, "Lengths", counts.join(", "));
    let floor = rect.top() + height;
    ui.painter().hline(rect.x_range(), floor + 0.5, (1.0, colors.hovered));

    let scale = height
        / bars.iter().flat_map(|bar| [bar.total()].into_iter().chain(bar.before)).max()? as f32;
    let width = (rect.width() / bars.len() as f32).min(40.0);
    let label_step =
        plot::round_step(f64::from((LABEL_SPACING / width).ceil()) * f64::from(span)) as u32;
    let mut outline = Vec::new();
    for (index, bar) in bars.iter().enumerate() {
        let left = rect.left() + index as f32 * width;
        let column = Rect::from_x_y_ranges(left..=left + width, rect.top()..=floor);
        if bar.lengths.start() % label_step < span {
            let under = column.center_bottom() + vec2(0.0, 4.0);
            ui.painter().text(
                under,
                Align2::CENTER_TOP,
                bar.lengths.start(),
                Text::Caption.font(),
                colors.muted,
            );
        }
        if bar.seed.is_some() && show_bar(ui, whole.id.with(index), column, bar, scale) {
            watched = bar.seed;
            find.open(Opening::Lasting(bar.lengths.clone()), watched);
        }
        if let Some(count) = bar.before {
            let y = floor - count as f32 * scale;
            outline.extend([column.left(), column.right()].map(|x| egui::pos2(x, y)));
        }
    }
    ui.painter().add(egui::Shape::dashed_line(&outline, (1.0, colors.text), 3.0, 2.0));
    watched
}

/// Draws a bar, and returns whether it was clicked.
fn show_bar(ui: &Ui, id: egui::Id, column: Rect, bar: &Bar, scale: f32) -> bool {
    let response = ui.interact(column, id, Sense::CLICK);
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Button, true, format!("List the battles of {}", bar.name))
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
        if let Some(count) = bar.before {
            ui.label(format!("{} in the baseline", format::count(count)));
        }
        ui.label(Text::Caption.of("Click to list them, and watch one."));
    });
    response.clicked()
}
