//! A plot over the range of a varied value, with the target drawn in and today's value marked.

use std::ops::RangeInclusive;

use egui::{Rect, Shape, Stroke, Ui, pos2};
use egui_plot::{AxisHints, GridMark, PlotTransform};

use crate::analysis::Vary;
use crate::formula::Number;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::plot;

/// The room that a number on the x axis gets.
const LABEL_WIDTH: f32 = 56.0;
const TODAY_HEIGHT: f32 = 14.0;

pub struct RangePlot<'a> {
    pub vary: &'a Vary,
    pub name: &'a str,
    pub today: Option<&'a Number>,
    pub y: RangeInclusive<f64>,
    pub wanted: Option<[f64; 2]>,
}

impl RangePlot<'_> {
    pub fn show(self, ui: &mut Ui, height: f32) -> PlotTransform {
        let (colors, vary) = (theme::colors(ui), self.vary);
        let [from, to] = [0, vary.count() - 1].map(|index| vary.value(index).to_f64());
        let air = if to > from { (to - from) * 0.04 } else { from.abs().max(1.0) * 0.5 };
        let fitting = f64::from((ui.available_width() / LABEL_WIDTH).max(2.0));
        let every = plot::round_step((vary.count() as f64 / fitting).max(1.0));
        // Counting from 0 puts the numbers on round values.
        let first =
            (vary.position(&Number::ZERO).round().rem_euclid(every) as u64).min(vary.count() - 1);
        let ticks: Vec<_> =
            (first..vary.count()).step_by(every as usize).map(|at| vary.value(at)).collect();
        let marks = |_| {
            ticks.iter().map(|it| GridMark { value: it.to_f64(), step_size: air * 25.0 }).collect()
        };
        let axis = AxisHints::new_x()
            .label(Text::Caption.of(self.name))
            .min_thickness(32.0)
            .tick_label_font(Text::Caption.font())
            .tick_label_color(colors.muted)
            .formatter(|mark, _| {
                let tick = ticks.iter().find(|tick| tick.to_f64() == mark.value);
                tick.map(|tick| vary.shown(tick)).unwrap_or_default()
            });
        // Today's label has a line of its own, since data can be anywhere in the plot.
        ui.add_space(TODAY_HEIGHT);
        let transform = plot::plot(ui, vary.path(), self.name, from - air..=to + air, self.y)
            .x_grid_spacer(marks)
            .custom_x_axes(vec![axis])
            .height(height)
            .show(ui, |_| {})
            .transform;
        let frame = *transform.frame();
        if let Some([low, high]) = self.wanted {
            let [bottom, top] = [low, high].map(|y| transform.position_from_point_y(y));
            let band = Rect::from_x_y_ranges(frame.x_range(), top - 0.5..=bottom + 0.5);
            ui.painter_at(frame).rect_filled(band, 0, colors.success.gamma_multiply(0.16));
        }
        let today = self.today.map(|today| transform.position_from_point_x(today.to_f64()));
        if let Some(x) = today.filter(|x| frame.x_range().contains(*x)) {
            let ends = [pos2(x, frame.top()), pos2(x, frame.bottom())];
            ui.painter().add(Shape::dashed_line(&ends, Stroke::new(1.0, colors.muted), 3.0, 3.0));
            let label =
                ui.painter().layout_no_wrap("Today".into(), Text::Caption.font(), colors.muted);
            let left = (x - label.size().x / 2.0).min(frame.right() - label.size().x);
            ui.painter().galley(pos2(left, frame.top() - label.size().y), label, colors.muted);
        }
        transform
    }
}
