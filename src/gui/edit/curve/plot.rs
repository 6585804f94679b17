//! A curve whose points can be dragged.

use std::collections::BTreeMap;

use egui::Ui;

use super::reshape::Reshaper;
use crate::exchange::Chart;
use crate::formula::Number;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::theme;
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::{self, Canvas, Point, format, mentions};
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

/// The curve as it was last saved, if that differs from what it is now.
fn last_saved<'a>(cx: &ViewContext<'a>, id: &str) -> Option<&'a Vec<[f64; 2]>> {
    let (saved, now) = (cx.live.saved_curves()?.get(id)?, cx.live.facts()?.curves.get(id)?);
    (saved.values != now.values).then_some(&saved.values)
}

/// The bosses' arenas, if this is a curve over the arenas: one that an enemy of the table reads.
fn bosses(cx: &ViewContext, id: &str) -> BTreeMap<u32, String> {
    let enemies = cx.model.progression.iter().flat_map(|grid| grid.enemies.keys());
    let mut stats = enemies.flat_map(|enemy| cx.stats(enemy).into_values());
    let facts = cx.live.facts().filter(|_| stats.any(|stat| mentions(stat, id)));
    facts.map(|facts| facts.bosses.clone()).unwrap_or_default()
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
    widgets::snap_picker(ui, id);
    plot::legend(ui, Mark::Line, colors.text, &format::name("", id));
    if plotted.is_some_and(|plotted| !plotted.reference.is_empty()) {
        plot::legend(ui, Mark::Dashes, colors.muted, "Reference");
    }
    if last_saved(cx, id).is_some() {
        plot::legend(ui, Mark::Line, colors.faint, "Last saved");
    }
}

/// Plots the curve `id` over its reference. Each point that is a plain number can be dragged.
pub fn curve_plot(ui: &mut Ui, cx: &ViewContext, id: &str, height: f32, out: &mut Commands) {
    let (Some(curve), Some(facts)) = (cx.model.curves.get(id), cx.live.facts()) else { return };
    let (plotted, colors) = (facts.curves.get(id).cloned().unwrap_or_default(), theme::colors(ui));
    let handles: Vec<_> = (curve_points(curve).into_iter())
        .filter_map(|(level, it)| {
            Some((level as u32, it, it.text.parse::<Number>().ok()?.to_f64()))
        })
        .collect();
    // The worked-out values lag a frame or two behind a drag, and the line must stay on its points.
    let mut values = plotted.values;
    for &(level, _, value) in &handles {
        match values.binary_search_by(|point| point[0].total_cmp(&level.into())) {
            Ok(at) => values[at][1] = value,
            Err(at) => values.insert(at, [level.into(), value]),
        }
    }
    let saved = last_saved(cx, id).cloned().unwrap_or_default();
    let points = || values.iter().chain(&plotted.reference).chain(&saved);
    let y_range =
        plot::held_in_drag(ui, id, plot::range_from_zero(points().map(|it| it[1] * 1.05)));
    let last_level = points().map(|point| point[0]).fold(1.0, f64::max);
    let shown = plot::plot(ui, id, "Level", 0.5..=last_level + 0.5, y_range)
        .height(height)
        .show(ui, |_| {});
    let canvas = Canvas::of(ui, &shown.transform);
    canvas.dashes(plotted.reference.iter().copied(), (1.2, colors.muted));
    canvas.line(saved, (1.5, colors.faint));
    canvas.line(values, (1.8, colors.text));
    shown.response.accessible_name(format!("Plot of {id}"));
    plot::mark_arenas(ui, &shown.transform, &bosses(cx, id));
    for &(x, formula, _) in handles.iter().filter(|_| Point::have_room(handles.len(), &canvas)) {
        let reference = plotted.reference.iter().find(|point| point[0] == f64::from(x));
        let note = reference.map(|point| format!("Reference {}", format::figure(point[1])));
        let writer = Reshaper { project: cx.project, id }.writer(x);
        Point { plot: id, x_title: "Level", x, text: &formula.text, note, writer }
            .show(ui, cx, &canvas, out);
    }
}
