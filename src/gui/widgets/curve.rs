//! A curve whose points can be dragged.

use std::collections::BTreeMap;

use egui::{CursorIcon, Key, Rect, Sense, Ui, Vec2, WidgetInfo};
use egui_plot::{PlotPoint, PlotTransform};

use super::plot::{self, Mark};
use super::{Canvas, field, format};
use crate::analysis::boss_arenas;
use crate::exchange::Chart;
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

fn snap_key(curve: &str) -> egui::Id {
    egui::Id::unique(("curve snap", curve))
}

/// The step that has been chosen for the values of the curve `id`.
pub fn curve_snap(ui: &Ui, id: &str) -> Option<Number> {
    ui.data(|data| data.get_temp(snap_key(id))).flatten()
}

/// The curve as it was last saved, if that differs from what it is now.
fn last_saved<'a>(cx: &ViewContext<'a>, id: &str) -> Option<&'a Vec<[f64; 2]>> {
    let (saved, now) = (cx.live.saved_curves()?.get(id)?, cx.live.facts()?.curves.get(id)?);
    (saved.values != now.values).then_some(&saved.values)
}

/// The bosses' arenas, if this is a curve over the arenas: one that an enemy of the table reads.
fn bosses(cx: &ViewContext, id: &str) -> BTreeMap<u32, String> {
    let enemies = cx.model.progression.iter().flat_map(|grid| grid.enemies.keys());
    let mut stats = enemies.flat_map(|enemy| cx.stats(enemy).into_values());
    if stats.any(|stat| mentions(stat, id)) {
        boss_arenas(cx.project, None)
    } else {
        BTreeMap::new()
    }
}

/// Whether `name` is one of a formula's words.
pub fn mentions(formula: &Formula, name: &str) -> bool {
    formula
        .text
        .split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .any(|word| word == name)
}

/// The legend and the controls of [`curve_plot`], for the far end of a section's title.
pub fn curve_legend(ui: &mut Ui, cx: &ViewContext, id: &str, out: &mut Commands) {
    let colors = theme::colors(ui);
    let plotted = cx.live.facts().and_then(|facts| facts.curves.get(id));
    if let Some(plotted) = plotted {
        let chart = || {
            Chart::new(format::name("", id), "Level", "Value")
                .line(id, plotted.values.clone())
                .dashes("Reference", plotted.reference.clone())
                .line("Last saved", last_saved(cx, id).into_iter().flatten().copied())
                .marks(bosses(cx, id).into_iter().map(|(arena, name)| (arena.into(), name)))
        };
        plot::save_button(ui, id, chart, out);
    }
    let steps = ["0.01", "0.1", "1", "5", "10", "25", "50", "100", "1000"];
    let steps = steps.map(|step| (step.parse().ok(), format!("Snap to {step}")));
    let options: Vec<_> = [(None, "Snap: auto".into())].into_iter().chain(steps).collect();
    let mut snap = curve_snap(ui, id);
    if super::picker(ui, "Snap", 116.0, &mut snap, &options) {
        ui.data_mut(|data| data.insert_temp(snap_key(id), snap));
    }
    plot::legend(ui, Mark::Line, colors.text, &format::name("", id));
    if plotted.is_some_and(|plotted| !plotted.reference.is_empty()) {
        plot::legend(ui, Mark::Dashes, colors.muted, "Reference");
    }
    if last_saved(cx, id).is_some() {
        plot::legend(ui, Mark::Line, colors.faint, "Last saved");
    }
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
        if let Ok(at) = values.binary_search_by(|point| point[0].total_cmp(&(handle.level as f64)))
        {
            values[at][1] = handle.value.to_f64();
        }
    }

    let saved = last_saved(cx, id).cloned().unwrap_or_default();

    // The axis holds still during a drag, or the point would run from the pointer.
    let range_id = ui.make_persistent_id(("curve range", id));
    let points = || {
        values
            .iter()
            .chain(&plotted.reference)
            .chain(&saved)
            .copied()
            .chain(handles.iter().map(|handle| [handle.level as f64, handle.value.to_f64()]))
    };
    let held = ui.data(|data| data.get_temp(range_id)).filter(|_| ui.ctx().dragged_id().is_some());
    let y_range =
        held.unwrap_or_else(|| plot::range_from_zero(points().map(|point| point[1] * 1.05)));
    ui.data_mut(|data| data.insert_temp(range_id, y_range.clone()));
    let last_level = points().map(|point| point[0]).fold(1.0, f64::max);

    // A low plot has no room for a title under its axis.
    let axis_title = if height < 200.0 { "" } else { x_title };
    let shown = plot::plot(ui, id, axis_title, 0.5..=last_level + 0.5, y_range)
        .height(height)
        .show(ui, |_| {});
    let canvas = Canvas::of(ui, &shown.transform);
    canvas.dashes(plotted.reference.iter().copied(), (1.2, colors.muted));
    canvas.line(saved, (1.5, colors.faint));
    canvas.line(values, (1.8, colors.text));
    shown.response.accessible_name(format!("Plot of {id}"));
    plot::mark_arenas(ui, &shown.transform, &bosses(cx, id));
    // Points that would overlap can't be grabbed, and are typed instead.
    let has_room = handles.len() as f32 * 4.0 <= shown.transform.frame().width();
    for handle in handles.iter().filter(|_| has_room) {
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
            let snap = curve_snap(ui, curve);
            let places = snap.as_ref().and_then(Number::decimal_places).unwrap_or(places);
            let finest = plot::round_step(per_point * 0.5).max(0.1_f64.powi(places as i32));
            let step = snap.map_or(finest, |step| step.to_f64());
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
