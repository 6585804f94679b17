//! Each side's HP over time, as bands.

use egui::{Align2, CursorIcon, Rect, Sense, Ui, pos2, vec2};

use super::change::{self, Scale};
use super::rows::Row;
use super::{plot_height, unit};
use crate::analysis::{HpBand, Measure};
use crate::battle::Team;
use crate::gui::live::{Figures, HpOverTime};
use crate::gui::theme::{self, Text};
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::sides::{side_color, side_name};
use crate::gui::widgets::{self, Canvas, format};

const AXIS_HEIGHT: f32 = 16.0;
/// The least distance between two labels of the time axis.
const LABEL_SPACING: f32 = 36.0;
/// The percentiles between which each band lies, by position, and its opacity.
const BANDS: [(usize, usize, f32); 2] = [(0, 4, 0.16), (1, 3, 0.26)];

pub fn show(ui: &mut Ui, figures: &Figures) -> Option<u64> {
    ui.spacing_mut().item_spacing.y = 2.0;
    let (battles, HpOverTime { bands, baseline, .. }) =
        (figures.summary().battles(), &figures.hp[0]);
    // A few stragglers would squeeze all other battles into a corner.
    let end_of = |bands: &[HpBand]| {
        bands.iter().find(|band| band.going_on <= battles / 100).map_or(0.0, |band| band.time)
    };
    let end = end_of(bands).max(end_of(baseline));
    let mut watched = None;
    for team in Team::BOTH {
        let text = format!("{}, left at the end", side_name(team));
        let (measure, name) = (Measure::HpLeft(team), format!("HP of the {}", text.to_lowercase()));
        let row = Row { measure, text, name, scale: Scale::Amount, bar: None };
        ui.add_space(if team == Team::Enemies { 4.0 } else { 0.0 });
        watched = row.show(ui, figures).or(watched);
        watched = show_side(ui, figures, team, end).or(watched);
    }
    time_axis(ui, end, figures.summary().is_on_clock());
    ui.horizontal(|ui| {
        let ink = theme::colors(ui).muted;
        ui.add_space(4.0);
        plot::legend(ui, Mark::Line, ink, "median");
        plot::legend(ui, Mark::Block, ink.gamma_multiply(0.6), "50%");
        plot::legend(ui, Mark::Block, ink.gamma_multiply(0.25), "90%");
        if !baseline.is_empty() {
            plot::legend(ui, Mark::Dashes, ink, "baseline");
        }
    });
    watched
}

/// The part of a strip that the data is drawn in. The rest is for the HP axis.
fn data_area(strip: Rect) -> Rect {
    Rect::from_x_y_ranges(strip.left() + 40.0..=strip.right() - 6.0, strip.y_range())
}

/// The bands up to `end`. If the battles are over before that, the last one is drawn out to it.
fn until(bands: &[HpBand], end: f64) -> Vec<HpBand> {
    let mut shown: Vec<_> = bands.iter().copied().take_while(|band| band.time <= end).collect();
    if let Some(mut last) = shown.last().copied().filter(|last| last.time < end) {
        last.time = end;
        shown.push(last);
    }
    shown
}

fn show_side(ui: &mut Ui, figures: &Figures, team: Team, end: f64) -> Option<u64> {
    let (colors, hp) = (theme::colors(ui), &figures.hp[team as usize]);
    let (name, color) = (side_name(team), side_color(ui, team));
    let (bands, baseline) = (until(&hp.bands, end), until(&hp.baseline, end));
    let (strip, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), plot_height(ui)), Sense::CLICK);
    let medians: Vec<_> = bands.iter().map(|band| band.median().hp.to_string()).collect();
    let response = widgets::describe(response, &format!("{name} HP over time"), medians.join(", "));

    let area = data_area(strip).with_min_y(strip.top() + 4.0);
    let highest =
        bands.iter().map(|band| band.percentiles[4]).chain(baseline.iter().map(HpBand::median));
    let top = highest.map(|sample| sample.hp).max()?.max(1);
    let at = |band: &HpBand, percentile: usize| {
        let share = band.percentiles[percentile].hp as f64 / top as f64;
        area.lerp_inside(vec2((band.time / end) as f32, 1.0 - share as f32))
    };
    let painter = ui.painter();
    for (value, y) in [(top, area.top()), (0, area.bottom())] {
        painter.hline(area.x_range(), y, (1.0, colors.line));
        let text =
            if value < 100_000 { format::count(value) } else { format!("{:.0e}", value as f64) };
        let y = y.clamp(area.top() + 2.0, area.bottom() - 4.0);
        painter.text(
            pos2(area.left() - 5.0, y),
            Align2::RIGHT_CENTER,
            text,
            Text::Caption.font(),
            colors.muted,
        );
    }
    let canvas = Canvas::over(ui, area);
    for (low, high, opacity) in BANDS {
        let edges = bands.iter().map(|band| [at(band, low).x, at(band, low).y, at(band, high).y]);
        canvas.fill(edges.map(|edges| edges.map(f64::from)), color.gamma_multiply(opacity));
    }
    let median = |band: &HpBand| <[f32; 2]>::from(at(band, 2)).map(f64::from);
    canvas.line(bands.iter().map(median), (1.5, color));
    canvas.dashes(baseline.iter().map(median), (1.0, colors.text));

    let pointer = response.hover_pos()?;
    let nearest = |count: usize, distance: &dyn Fn(usize) -> f32| {
        (0..count).min_by(|&a, &b| distance(a).abs().total_cmp(&distance(b).abs()))
    };
    let moment = nearest(bands.len(), &|moment| at(&bands[moment], 2).x - pointer.x)?;
    let band = &bands[moment];
    let percentile = nearest(band.percentiles.len(), &|it| at(band, it).y - pointer.y)?;
    painter.vline(at(band, 2).x, area.y_range(), (1.0, colors.faint));
    painter.circle_filled(at(band, percentile), 3.0, color);
    let response =
        response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui_at_pointer(|ui| {
            let time = format::figure(band.time);
            let plural = if time == "1" { "" } else { "s" };
            ui.label(
                Text::Heading
                    .of(format!("{name} after {time} {}{plural}", unit(figures.summary()))),
            );
            explain(ui, hp, band, percentile);
        });
    response.clicked().then_some(band.percentiles[percentile].seed)
}

fn explain(ui: &mut Ui, hp: &HpOverTime, band: &HpBand, percentile: usize) {
    let values = band.percentiles.map(|sample| format::count(sample.hp));
    let [lowest, low, median, high, highest] = &values;
    ui.label(format!("Median: {median} HP"));
    ui.label(format!("Half of battles: {low} to {high}"));
    ui.label(format!("Nine in ten: {lowest} to {highest}"));
    ui.label(format!("{} still going on", format::counted(band.going_on, "battle")));
    let longer = if hp.baseline.len() > hp.bands.len() { &hp.baseline } else { &hp.bands };
    let moment = longer.iter().rposition(|other| other.time <= band.time);
    if let Some(change) = moment.and_then(|moment| hp.changes.get(moment)) {
        let text = format!("Mean against the baseline: {}", Scale::Amount.in_full(change));
        ui.colored_label(change::ink(ui, change), text);
    }
    ui.label(Text::Caption.of(format!("Click to watch one at {} HP.", values[percentile])));
}

fn time_axis(ui: &mut Ui, end: f64, is_on_clock: bool) {
    let (_, strip) = ui.allocate_space(vec2(ui.available_width(), AXIS_HEIGHT));
    let area = data_area(strip);
    let least = end * f64::from(LABEL_SPACING / area.width());
    let step = plot::round_step(least.max(if is_on_clock { 0.25 } else { 1.0 }));
    for time in (0..).map(|index| f64::from(index) * step).take_while(|time| *time <= end) {
        let at = area.lerp_inside(vec2((time / end) as f32, 0.0));
        let ink = theme::colors(ui).muted;
        ui.painter().text(at, Align2::CENTER_TOP, format::figure(time), Text::Caption.font(), ink);
    }
}
