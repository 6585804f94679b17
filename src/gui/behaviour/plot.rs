//! The odds of each move against the actor's HP, as bands that add up to 100%.

use egui::{Color32, Mesh, Rect, Shape, Ui};
use egui_plot::{AxisHints, PlotPoint, PlotTransform, uniform_grid_spacer};

use super::figures::Known;
use crate::analysis::{Odds, percent};
use crate::exchange::Chart;
use crate::formula::Number;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::theme::{self, Text};
use crate::gui::widgets;
use crate::gui::widgets::plot::{self, Mark};
use crate::project::Id;

const TITLE: &str = "Odds by HP";
const HEIGHT: f32 = 190.0;
/// How many hues the theme has for series. After that they come round again, paler.
const HUES: usize = 6;

/// One move, or with no id the chance of using none.
struct Band<'a> {
    id: Option<&'a Id>,
    name: String,
    color: Color32,
}

impl Band<'_> {
    fn chance(&self, odds: &Odds) -> Number {
        self.id.map_or_else(|| odds.none.clone(), |id| odds.of(id))
    }
}

fn bands<'a>(ui: &Ui, cx: &ViewContext<'a>, all: &[&Odds]) -> Vec<Band<'a>> {
    let colors = theme::colors(ui);
    let used = all.iter().flat_map(|odds| &odds.moves).filter_map(|(id, _)| {
        Some((cx.model.moves.get_index_of(id)?, cx.model.moves.get_key_value(id)?.0))
    });
    let in_order = std::collections::BTreeMap::from_iter(used).into_values();
    let moves = in_order.enumerate().map(|(index, id)| {
        let paleness = [0.15, 0.6, 0.38][index / HUES % 3];
        let color = colors.series(index).lerp_to_gamma(colors.page, paleness);
        Band { id: Some(id), name: cx.move_name(id), color }
    });
    let none = Band { id: None, name: "No move".into(), color: colors.hovered };
    moves.chain(all.iter().any(|odds| !odds.none.is_zero()).then_some(none)).collect()
}

pub fn show(ui: &mut Ui, cx: &ViewContext, actor: &Id, known: &Known, out: &mut Commands) {
    let Some((now, is_now_stale)) = known.odds else { return };
    let (points, is_stale) = known.by_hp.map_or((&[][..], true), |(it, stale)| (it, stale));
    let all: Vec<_> = points.iter().map(|(_, odds)| odds).chain([&now.moves]).collect();
    let bands = bands(ui, cx, &all);
    let is_flat =
        known.plot_failure.is_none() && points.iter().all(|(_, odds)| *odds == points[0].1);
    if is_flat {
        widgets::section(ui, "Odds of its next move");
        return widgets::fade_if_stale(ui, is_now_stale, |ui| legend(ui, &bands, &now.moves));
    }
    widgets::section_with(ui, TITLE, |ui| {
        let chart = || {
            let chart =
                Chart::new(format!("{}: odds by HP", cx.actor_name(actor)), "HP", "Odds (%)");
            bands.iter().fold(chart, |chart, band| {
                let at = |(hp, odds): &(i64, Odds)| [*hp as f64, percentage(&band.chance(odds))];
                chart.bars(&band.name, points.iter().map(at))
            })
        };
        if !points.is_empty() {
            plot::save_button(ui, "odds by HP", chart, out);
        }
        ui.label(Text::Caption.of("Each move by any rule, with its odds in the test state"));
    });
    widgets::fade_if_stale(ui, is_now_stale, |ui| legend(ui, &bands, &now.moves));
    match (known.plot_failure, points.last()) {
        (Some(cause), _) => widgets::failure(ui, &format!("No plot: {cause}")),
        (None, Some(&(max_hp, _))) => {
            widgets::fade_if_stale(ui, is_stale, |ui| stack(ui, &bands, points, max_hp));
        }
        (None, None) => {}
    }
}

fn percentage(chance: &Number) -> f64 {
    chance.times(&100.into()).map_or(f64::NAN, |percentage| percentage.to_f64())
}

fn legend(ui: &mut Ui, bands: &[Band], now: &Odds) {
    let row = ui.horizontal_wrapped(|ui| {
        for band in bands {
            let text = format!("{} {}", band.name, percent(band.chance(now).to_f64()));
            let galley =
                ui.painter().layout_no_wrap(text.clone(), Text::Caption.font(), band.color);
            // The swatch and its words wrap as one.
            if ui.available_size_before_wrap().x < galley.size().x + 16.0 {
                ui.end_row();
            }
            plot::legend(ui, Mark::Block, band.color, &text);
        }
    });
    widgets::describe(row.response, "Odds of each move", in_words(bands, now));
}

fn in_words(bands: &[Band], odds: &Odds) -> String {
    let possible = bands.iter().filter(|band| !band.chance(odds).is_zero());
    let each = possible.map(|band| format!("{} {}", band.name, band.chance(odds).to_fraction()));
    each.collect::<Vec<_>>().join(", ")
}

fn stack(ui: &mut Ui, bands: &[Band], points: &[(i64, Odds)], max_hp: i64) {
    let end = max_hp as f64 + 0.5;
    let percents = AxisHints::new_y()
        .tick_label_font(Text::Caption.font())
        .tick_label_color(theme::colors(ui).muted)
        .label_spacing(0.0..=1.0)
        .min_thickness(44.0)
        .formatter(|mark, _| format!("{}%", mark.value));
    let plot = plot::plot(ui, TITLE, "HP", 0.5..=end, -3.0..=106.0).custom_y_axes(vec![percents]);
    // The numbers of a large HP need more room than the usual ticks leave.
    let ticks = uniform_grid_spacer(|input| {
        let room = (max_hp.to_string().len() as f64 / 2.0).max(1.0);
        [plot::round_step((input.base_step_size.abs() * room).max(1.0)); 3]
    });
    let shown = plot.x_grid_spacer(ticks).height(HEIGHT).show(ui, |_| {});
    // Neighbours with the same odds are one block.
    let runs: Vec<_> = points.chunk_by(|a, b| a.1 == b.1).collect();
    let mut mesh = Mesh::default();
    for (index, run) in runs.iter().enumerate() {
        let (from, odds) = (run[0].0 as f64 - 0.5, &run[0].1);
        let to = runs.get(index + 1).map_or(end, |next| next[0].0 as f64 - 0.5);
        let mut low = 0.0;
        for band in bands {
            let high = low + percentage(&band.chance(odds));
            if high > low {
                mesh.add_colored_rect(block(&shown.transform, [from, low], [to, high]), band.color);
            }
            low = high;
        }
    }
    ui.painter().add(Shape::mesh(mesh));

    let spans = runs.iter().map(|run| {
        format!("{} to {}: {}", run[0].0, run[run.len() - 1].0, in_words(bands, &run[0].1))
    });
    let response = widgets::describe(shown.response, TITLE, spans.collect::<Vec<_>>().join("\n"));
    let pointed = response.hover_pos().map(|at| shown.transform.value_from_position(at).x);
    let Some((hp, odds)) = pointed.and_then(|x| points.iter().rfind(|it| it.0 as f64 - 0.5 <= x))
    else {
        return;
    };
    let x = shown.transform.position_from_point_x(*hp as f64);
    ui.painter().vline(x, shown.transform.frame().y_range(), (1.0, theme::colors(ui).strong));
    response.on_hover_ui_at_pointer(|ui| {
        ui.label(Text::Heading.of(format!("At {hp} HP")));
        for band in bands.iter().rev().filter(|band| !band.chance(odds).is_zero()) {
            let text = format!("{} {}", band.name, percent(band.chance(odds).to_f64()));
            ui.horizontal(|ui| plot::legend(ui, Mark::Block, band.color, &text));
        }
    });
}

/// A band's block, with a hairline of the page above it, so that bands differ by more than colour.
fn block(transform: &PlotTransform, low: [f64; 2], high: [f64; 2]) -> Rect {
    let mut rect = transform.rect_from_values(&PlotPoint::from(low), &PlotPoint::from(high));
    rect.min.y = (rect.min.y + 1.0).min(rect.max.y - 0.5);
    rect
}
