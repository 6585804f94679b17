//! A curve whose points can be dragged.

use egui::{CursorIcon, Key, Rect, Sense, Ui, Vec2, WidgetInfo};
use egui_plot::{Line, LineStyle, PlotPoint, PlotTransform};

use super::plot::{self, Mark};
use super::{field, format};
use crate::formula::Number;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::theme::{self, Text};
use crate::project::model::{Curve, CurveShape, Formula};

/// The levels that a curve gives a value of their own, with those values.
pub fn curve_points(curve: &Curve) -> Vec<(usize, &Formula)> {
    match &curve.shape {
        CurveShape::List { values } => (1..).zip(values).collect(),
        CurveShape::Points { values } => {
            values.iter().filter_map(|(level, value)| Some((level.parse().ok()?, value))).collect()
        }
        CurveShape::Formula { .. } => Vec::new(),
    }
}

/// The legend of [`curve_plot`], for the far end of a section's title.
pub fn curve_legend(ui: &mut Ui, id: &str, curve: &Curve) {
    let colors = theme::colors(ui);
    if curve.reference.is_some() {
        plot::legend(ui, Mark::Dashes, colors.muted, "Reference");
    }
    plot::legend(ui, Mark::Line, colors.text, id);
}

/// Plots the curve `id` over its reference. Each point that is a plain number can be dragged, or
/// moved with the arrow keys.
pub fn curve_plot(
    ui: &mut Ui,
    cx: &ViewContext,
    id: &str,
    x_title: &str,
    height: f32,
    out: &mut Commands,
) {
    let (Some(curve), Some(facts)) = (cx.model.curves.get(id), cx.live.facts()) else { return };
    let plotted = facts.curves.get(id).cloned().unwrap_or_default();
    let colors = theme::colors(ui);
    let handles: Vec<_> = (curve_points(curve).into_iter())
        .filter_map(|(level, formula)| {
            Some(Handle { level, formula, value: formula.text.parse().ok()? })
        })
        .collect();
    // The worked-out values lag a frame or two behind a drag, and the line must stay on its points.
    let mut values = plotted.values;
    for handle in &handles {
        if let Some(point) = values.iter_mut().find(|point| point[0] == handle.level as f64) {
            point[1] = handle.value.to_f64();
        }
    }

    // The axis holds still during a drag, or the point would run from the pointer.
    let range_id = ui.make_persistent_id(("curve range", id));
    let points = || {
        values
            .iter()
            .chain(&plotted.reference)
            .copied()
            .chain(handles.iter().map(|handle| [handle.level as f64, handle.value.to_f64()]))
    };
    let held = ui.data(|data| data.get_temp(range_id)).filter(|_| ui.ctx().dragged_id().is_some());
    let y_range =
        held.unwrap_or_else(|| plot::range_from_zero(points().map(|point| point[1] * 1.05)));
    ui.data_mut(|data| data.insert_temp(range_id, y_range.clone()));
    let last_level = points().map(|point| point[0]).fold(1.0, f64::max);

    let shown = plot::plot(ui, id, x_title, 0.5..=last_level + 0.5, y_range).height(height).show(
        ui,
        |plot| {
            plot.line(
                Line::new("Reference", plotted.reference.clone())
                    .color(colors.muted)
                    .width(1.2)
                    .style(LineStyle::Dashed { length: 4.0 }),
            );
            plot.line(Line::new(id, values.clone()).color(colors.text).width(1.8));
        },
    );
    shown.response.accessible_name(format!("Plot of {id}"));
    for handle in &handles {
        let reference = plotted
            .reference
            .iter()
            .find(|point| point[0] == handle.level as f64)
            .map(|point| point[1]);
        handle.show(ui, id, x_title, reference, &shown.transform, out);
    }
}

struct Handle<'a> {
    level: usize,
    formula: &'a Formula,
    value: Number,
}

impl Handle<'_> {
    fn show(
        &self,
        ui: &Ui,
        curve: &str,
        x_title: &str,
        reference: Option<f64>,
        transform: &PlotTransform,
        out: &mut Commands,
    ) {
        let colors = theme::colors(ui);
        let center =
            transform.position_from_point(&PlotPoint::new(self.level as f64, self.value.to_f64()));
        let center = transform.frame().clamp(center);
        let id = ui.make_persistent_id(("point", &self.formula.place));
        let response =
            ui.interact(Rect::from_center_size(center, Vec2::splat(16.0)), id, Sense::drag());
        response.widget_info(|| {
            WidgetInfo::slider(true, self.value.to_f64(), format!("{curve} point {}", self.level))
        });

        let per_point = transform.dvalue_dpos()[1].abs();
        if response.drag_started() {
            let places = self.value.decimal_places().unwrap_or(0).min(9);
            ui.data_mut(|data| data.insert_temp(id, (self.value.to_f64(), places)));
        }
        if response.dragged()
            && let Some((start, places)) = ui.data(|data| data.get_temp::<(f64, usize)>(id))
            && let Some(moved) = response.total_drag_delta().filter(|moved| moved.y != 0.0)
        {
            let step = plot::round_step(per_point * 0.5).max(0.1_f64.powi(places as i32));
            let value = ((start - f64::from(moved.y) * per_point) / step).round() * step;
            let value = if start >= 0.0 { value.max(0.0) } else { value } + 0.0;
            out.push(Command::Drag(field::set(&self.formula.place, &format!("{value:.places$}"))));
        }
        if response.has_focus() {
            self.follow_arrow_keys(ui, id, out);
        }

        let is_active = response.hovered() || response.dragged() || response.has_focus();
        let (radius, fill) = if is_active { (5.5, colors.accent) } else { (3.5, colors.page) };
        ui.painter().circle(center, radius, fill, (1.5, colors.accent));
        if is_active {
            egui::Tooltip::for_widget(&response).show(|ui| {
                ui.label(
                    Text::Heading.of(format!("{x_title} {}: {}", self.level, self.formula.text)),
                );
                if let Some(reference) = reference {
                    ui.label(Text::Caption.of(format!("Reference {}", format::figure(reference))));
                }
            });
        }
        response.on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
    }

    fn follow_arrow_keys(&self, ui: &Ui, id: egui::Id, out: &mut Commands) {
        let filter = egui::EventFilter { vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
        let steps = ui.input(|input| {
            input.num_presses(Key::ArrowUp) as i64 - input.num_presses(Key::ArrowDown) as i64
        });
        if steps != 0
            && let Some(text) = field::stepped(&self.formula.text, steps)
        {
            out.push(Command::Edit(field::set(&self.formula.place, &text)));
        }
    }
}
