//! The look that all plots share: axes, legends and marks. A `Canvas` paints their data.

use std::ops::RangeInclusive;

use egui::{Color32, Rangef, Sense, Shape, Stroke, Ui, vec2};
use egui_plot::{AxisHints, GridInput, GridMark, Plot};

use super::{Icon, format, icon_button};
use crate::exchange::Chart;
use crate::exchange::drawing::thin::Columns;
pub use crate::exchange::scale::round_step;
use crate::exchange::scale::{log_range, log_ticks};
use crate::gui::command::Commands;
use crate::gui::files::{FileCommand, PlotFormat, Purpose};
use crate::gui::theme::{self, Text};

/// How values go up the y axis.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Scale {
    #[default]
    Linear,
    Log,
}

impl Scale {
    /// Where a value stands along the axis. On a log scale, 0 is far below.
    pub fn height(self, value: f64) -> f64 {
        if self == Self::Log && !value.is_nan() { value.max(1e-9).log10() } else { value }
    }

    pub fn value(self, height: f64) -> f64 {
        if self == Self::Log { 10_f64.powf(height) } else { height }
    }

    /// The heights that hold all of `values`, with a little air.
    pub fn range(self, values: impl IntoIterator<Item = f64>) -> RangeInclusive<f64> {
        if self == Self::Linear {
            return range_from_zero(values);
        }
        let [low, high] = log_range(values);
        low..=high
    }
}

/// A plot that shows the given ranges and stays still. Its x axis counts in whole numbers.
pub fn plot<'a>(
    ui: &Ui,
    name: &str,
    x_title: &str,
    x: RangeInclusive<f64>,
    y: RangeInclusive<f64>,
) -> Plot<'a> {
    scaled_plot(ui, name, x_title, x, y, Scale::Linear)
}

/// The same, where `y` is a range of the scale's heights.
pub fn scaled_plot<'a>(
    ui: &Ui,
    name: &str,
    x_title: &str,
    x: RangeInclusive<f64>,
    y: RangeInclusive<f64>,
    scale: Scale,
) -> Plot<'a> {
    let colors = theme::colors(ui);
    let axis = |hints: AxisHints<'a>| {
        hints
            .tick_label_font(Text::Caption.font())
            .tick_label_color(colors.muted)
            .label_spacing(Rangef::new(0.0, 1.0))
            .formatter(|mark, _| format::figure(mark.value))
    };
    let x_axis = axis(AxisHints::new_x()).label(Text::Caption.of(x_title));
    // The room for a title is otherwise measured a frame late, and it lands on the numbers.
    let x_axis = if x_title.is_empty() { x_axis } else { x_axis.min_thickness(32.0) };
    let y_axis =
        axis(AxisHints::new_y()).formatter(move |mark, _| format::figure(scale.value(mark.value)));
    Plot::new(name)
        .reset()
        .default_x_bounds(*x.start(), *x.end())
        .default_y_bounds(*y.start(), *y.end())
        .auto_bounds(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false)
        .allow_double_click_reset(false)
        .sense(Sense::hover())
        .show_x(false)
        .show_y(false)
        .show_background(false)
        .show_grid([false, true])
        .grid_color(colors.line)
        .grid_fade(0.0)
        .grid_spacing(Rangef::new(26.0, 27.0))
        .x_grid_spacer(|input| marks(&input, 1.0))
        .y_grid_spacer(move |input| match scale {
            Scale::Linear => marks(&input, 0.0),
            Scale::Log => {
                let heights =
                    log_ticks(input.bounds.into(), input.base_step_size * 0.7).into_iter();
                heights
                    .map(|value| GridMark { value, step_size: input.base_step_size * 2.0 })
                    .collect()
            }
        })
        .custom_x_axes(vec![x_axis])
        .custom_y_axes(vec![y_axis.min_thickness(44.0)])
}

/// The range of a y axis that holds 0 and all of `values`, with a little air.
pub fn range_from_zero(values: impl IntoIterator<Item = f64>) -> RangeInclusive<f64> {
    let finite = values.into_iter().filter(|value| value.is_finite());
    let (low, high) =
        finite.fold((0.0, 1.0), |(low, high), value| (value.min(low), value.max(high)));
    let air = (high - low) * 0.04;
    low - air..=high + 2.0 * air
}

/// `range`, or during a drag what it was before, since a point would otherwise run from the pointer.
pub fn held_in_drag(ui: &Ui, name: &str, range: RangeInclusive<f64>) -> RangeInclusive<f64> {
    let key = egui::Id::unique(("held range", name));
    let held = ui.data(|data| data.get_temp(key)).filter(|_| ui.ctx().dragged_id().is_some());
    let range = held.unwrap_or(range);
    ui.data_mut(|data| data.insert_temp(key, range.clone()));
    range
}

fn marks(input: &GridInput, least_step: f64) -> Vec<GridMark> {
    const MOST_MARKS: usize = 1000;
    let step_size = round_step(input.base_step_size.abs().max(least_step));
    let first = (input.bounds.0 / step_size).ceil();
    (0..MOST_MARKS)
        .map(|index| GridMark { value: (first + index as f64) * step_size, step_size })
        .take_while(|mark| mark.value <= input.bounds.1)
        .collect()
}

/// How a series is drawn.
#[derive(Clone, Copy)]
pub enum Mark {
    Line,
    Dashes,
    Block,
    Ring,
    Diamond,
    Corner,
}

pub fn ring(center: egui::Pos2, color: Color32) -> Shape {
    Shape::circle_stroke(center, 4.8, (1.6, color))
}

pub fn diamond(center: egui::Pos2, color: Color32) -> Shape {
    let corners = [vec2(0.0, -4.5), vec2(4.5, 0.0), vec2(0.0, 4.5), vec2(-4.5, 0.0)];
    Shape::convex_polygon(corners.map(|corner| center + corner).into(), color, Stroke::NONE)
}

/// One entry of a legend, which stands above its plot so that it hides no data.
pub fn legend(ui: &mut Ui, mark: Mark, color: Color32, name: &str) {
    let swatch = |ui: &mut Ui| {
        let width = if matches!(mark, Mark::Line | Mark::Dashes) { 14.0 } else { 8.0 };
        let (rect, _) = ui.allocate_exact_size(vec2(width, 8.0), Sense::hover());
        let ends = [rect.left_center(), rect.right_center()];
        match mark {
            Mark::Block => ui.painter().rect_filled(rect, 2, color),
            Mark::Corner => ui.painter().add(Shape::convex_polygon(
                vec![rect.left_top(), rect.right_top(), rect.right_bottom()],
                color,
                Stroke::NONE,
            )),
            Mark::Ring => ui.painter().add(ring(rect.center(), color)),
            Mark::Diamond => ui.painter().add(diamond(rect.center(), color)),
            Mark::Line => ui.painter().line_segment(ends, Stroke::new(2.0, color)),
            Mark::Dashes => {
                ui.painter().add(Shape::dashed_line(&ends, Stroke::new(1.5, color), 3.5, 2.0))
            }
        };
    };
    let gap = std::mem::replace(&mut ui.spacing_mut().item_spacing.x, 5.0);
    if ui.layout().prefer_right_to_left() {
        ui.label(Text::Caption.of(name));
        swatch(ui);
    } else {
        swatch(ui);
        ui.label(Text::Caption.of(name));
    }
    ui.spacing_mut().item_spacing.x = gap;
    ui.add_space(6.0);
}

/// A legend that wraps, and keeps its height during a drag, so that no plot under it moves.
pub fn steady_legend(ui: &mut Ui, name: &str, entries: impl FnOnce(&mut Ui)) {
    let mut child = ui.new_child(egui::UiBuilder::new().max_rect(ui.available_rect_before_wrap()));
    let height = f64::from(child.horizontal_wrapped(entries).response.rect.height());
    let height = *held_in_drag(ui, &format!("legend of {name}"), 0.0..=height).end();
    ui.allocate_space(vec2(ui.available_width(), height as f32));
}

/// The button that saves a plot, for the far end of its section's title. It is known as
/// `Save the plot of {name}`, and `chart` is called only once a format is chosen.
pub fn save_button(ui: &mut Ui, name: &str, chart: impl FnOnce() -> Chart, out: &mut Commands) {
    let button = icon_button(ui, Icon::Download, &format!("Save the plot of {name}"));
    let mut chosen = None;
    egui::Popup::menu(&button).show(|ui| {
        for (format, text) in [
            (PlotFormat::Png, "Picture (PNG)…"),
            (PlotFormat::Svg, "Drawing (SVG)…"),
            (PlotFormat::Csv, "Numbers (CSV)…"),
        ] {
            if ui.button(text).clicked() {
                chosen = Some(format);
            }
        }
    });
    if let Some(format) = chosen {
        out.push(FileCommand::Choose(Purpose::SavePlot(chart().into(), format)).into());
    }
}

/// Tints these arenas of a plot, and names who appears in them.
pub fn mark_arenas(
    ui: &Ui,
    transform: &egui_plot::PlotTransform,
    arenas: &std::collections::BTreeMap<u32, String>,
) {
    let (frame, mut named_up_to) = (transform.frame(), 0.0);
    let width = (transform.dpos_dvalue_x() as f32 - 2.0).clamp(2.0, 28.0);
    let columns = Columns { left: frame.left().into(), right: frame.right().into(), width: 2.0 };
    let places = arenas
        .iter()
        .map(|(arena, name)| (f64::from(transform.position_from_point_x(f64::from(*arena))), name));
    for (x, name) in columns.marks(places).map(|(x, name)| (x as f32, name)) {
        if frame.x_range().contains(x) {
            let strip =
                egui::Rect::from_x_y_ranges(Rangef::point(x).expand(width / 2.0), frame.y_range());
            name_mark(ui, strip.center_top(), name, &mut named_up_to);
            ui.painter().rect_filled(strip, 2, theme::colors(ui).muted.gamma_multiply(0.09));
        }
    }
}

/// Writes a mark's name under `top`, unless it would run into the one that ends at `named_up_to`.
pub fn name_mark(ui: &Ui, top: egui::Pos2, name: &str, named_up_to: &mut f32) {
    if top.x <= *named_up_to {
        return;
    }
    let ink = theme::colors(ui).muted;
    let galley = ui.painter().layout_no_wrap(name.into(), Text::Caption.font(), ink);
    let corner = top - vec2(galley.size().x / 2.0, 0.0);
    if corner.x > *named_up_to {
        *named_up_to = corner.x + galley.size().x + 2.0;
        // A grid line would otherwise strike it out.
        let behind = egui::Rect::from_min_size(corner, galley.size()).expand2(vec2(1.0, 0.0));
        ui.painter().rect_filled(behind, 0, theme::colors(ui).page);
        ui.painter().galley(corner, galley, ink);
    }
}
