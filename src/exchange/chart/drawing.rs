//! Lays a chart out as shapes on white paper, so that every picture format shows the same.

pub mod thin;

use std::collections::HashMap;

use unicode_width::UnicodeWidthStr;

use super::scale::{HeatScale, Rgb, log_range, log_ticks, round_step};
use super::{Chart, Style};
use thin::Columns;

const INK: Rgb = [0x11, 0x15, 0x1a];
const MUTED: Rgb = [0x5c, 0x66, 0x73];
const GRID: Rgb = [0xe1, 0xe4, 0xe9];
/// Okabe and Ito's hues, which stay apart for the colour-blind.
const SERIES: [Rgb; 6] =
    [[0, 114, 178], [217, 130, 0], [0, 158, 115], [187, 95, 148], [133, 122, 0], [194, 74, 0]];
const MARGIN: f64 = 24.0;
const WIDTH: f64 = 880.0;
const PLOT_HEIGHT: f64 = 360.0;
const TEXT_SIZE: f64 = 11.5;
/// A heat map that would be wider has narrow cells, without their figures.
const MOST_LABELLED_WIDTH: f64 = 6400.0;
/// How strongly a band covers what is behind it.
pub const BAND_OPACITY: f32 = 0.18;

pub struct Drawing {
    pub size: [f64; 2],
    /// From back to front.
    pub shapes: Vec<Shape>,
}

pub enum Shape {
    Block {
        corner: [f64; 2],
        size: [f64; 2],
        color: Rgb,
    },
    Line {
        points: Vec<[f64; 2]>,
        width: f64,
        is_dashed: bool,
        color: Rgb,
    },
    Dot {
        center: [f64; 2],
        radius: f64,
        color: Rgb,
    },
    /// Each x with the y of both edges.
    Band {
        points: Vec<[f64; 3]>,
        color: Rgb,
    },
    /// `at` is halfway up the letters.
    Text {
        at: [f64; 2],
        anchor: Anchor,
        size: f64,
        color: Rgb,
        text: String,
    },
}

#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A generous guess, since the reader's font isn't known.
fn width_of(text: &str) -> f64 {
    text.width() as f64 * TEXT_SIZE * 0.58
}

fn stroke_width(style: Style) -> f64 {
    if style == Style::Dashes { 1.2 } else { 2.0 }
}

/// Round values across a range, each with its label.
fn ticks(low: f64, high: f64, count: f64, least_step: f64) -> Vec<(f64, String)> {
    let step = round_step(((high - low) / count).max(least_step));
    let places = (-step.log10().floor()).max(0.0) as usize;
    let values = (0..=count as u32).map(|index| ((low / step).ceil() + f64::from(index)) * step);
    let label = |v: f64| if v.abs() < 1e12 { format!("{v:.places$}") } else { format!("{v:.2e}") };
    values.take_while(|value| *value <= high).map(|value| (value, label(value))).collect()
}

/// The ends of the axis that holds `values`, as logarithms if it `is_log`, and its ticks.
fn y_axis(values: impl Iterator<Item = f64>, is_log: bool) -> ([f64; 2], Vec<(f64, String)>) {
    if is_log {
        let [low, high] = log_range(values);
        let tick = |height: f64| {
            let value: f64 = format!("{:.0e}", 10_f64.powf(height)).parse().unwrap_or(1.0);
            (value, if value < 1e12 { value.to_string() } else { format!("{value:e}") })
        };
        return (
            [low, high],
            log_ticks([low, high], (high - low) / 12.0).into_iter().map(tick).collect(),
        );
    }
    let finite = values.filter(|y| y.is_finite());
    let (low, high) = finite.fold((0.0, 0.0), |(low, high), y| (y.min(low), y.max(high)));
    let high = if high > low { high + (high - low) * 0.05 } else { 1.0 };
    ([low, high], ticks(low, high, 9.0, 0.0))
}

impl Drawing {
    pub fn of(chart: &Chart) -> Self {
        let width = WIDTH.max(width_of(&chart.title) * 1.4 + 2.0 * MARGIN);
        let mut drawing = Self { size: [width, 0.0], shapes: Vec::new() };
        let (at, text) = ([MARGIN, MARGIN + 6.0], chart.title.clone());
        drawing.shapes.push(Shape::Text {
            at,
            anchor: Anchor::Start,
            size: 16.0,
            color: INK,
            text,
        });
        if chart.rows.is_empty() {
            drawing.plot(chart)
        } else {
            drawing.heat_map(chart)
        }
        drawing
    }

    fn text(&mut self, at: [f64; 2], anchor: Anchor, color: Rgb, text: &str) {
        self.shapes.push(Shape::Text { at, anchor, size: TEXT_SIZE, color, text: text.into() });
    }

    fn line(&mut self, points: Vec<[f64; 2]>, style: Style, color: Rgb) {
        let (width, is_dashed) = (stroke_width(style), style == Style::Dashes);
        self.shapes.push(Shape::Line { points, width, is_dashed, color });
    }

    /// Gives each series its colour, and returns those with the y where the legend ends.
    fn legend(&mut self, chart: &Chart) -> (Vec<Rgb>, f64) {
        let (mut x, mut y, mut used) = (MARGIN, MARGIN + 34.0, 0_usize);
        let mut colors = Vec::new();
        for series in &chart.series {
            used += usize::from(matches!(series.style, Style::Line | Style::Bars));
            let color = SERIES[used.saturating_sub(1) % SERIES.len()];
            let width = width_of(&series.name) + 34.0;
            if x > MARGIN && x + width > self.size[0] - MARGIN {
                (x, y) = (MARGIN, y + 18.0);
            }
            match series.style {
                Style::Bars => self.shapes.push(Shape::Block {
                    corner: [x, y - 4.0],
                    size: [16.0, 8.0],
                    color,
                }),
                Style::Band => {
                    let points = [x, x + 16.0].map(|x| [x, y - 5.0, y + 5.0]).into();
                    self.shapes.push(Shape::Band { points, color });
                }
                style => self.line(vec![[x, y], [x + 16.0, y]], style, color),
            }
            self.text([x + 21.0, y], Anchor::Start, INK, &series.name);
            x += width;
            colors.push(color);
        }
        (colors, y)
    }

    fn plot(&mut self, chart: &Chart) {
        let (colors, legend_end) = self.legend(chart);
        let (xs, stacked) = (chart.xs(), stacked(chart));
        let gap = xs.windows(2).map(|pair| pair[1] - pair[0]).reduce(f64::min).unwrap_or(1.0);
        let first = xs.first().map_or(0.0, |x| x - gap / 2.0);
        let last = xs.last().map_or(1.0, |x| x + gap / 2.0);
        let ys = stacked.iter().flatten().flat_map(|point| [point[1], point[2]]);
        let ([low, high], y_ticks) = y_axis(ys, chart.is_log);
        let height = |y: f64| if chart.is_log && !y.is_nan() { y.log10().max(low) } else { y };
        let labels = y_ticks.iter().map(|(_, label)| width_of(label)).fold(0.0, f64::max);
        let (left, right) = (MARGIN + labels + 8.0, self.size[0] - MARGIN);
        let (top, bottom) = (legend_end + 48.0, legend_end + 48.0 + PLOT_HEIGHT);
        let to_x = |x: f64| left + (x - first) / (last - first).max(1e-300) * (right - left);
        let to_y = |y: f64| bottom - (height(y) - low) / (high - low) * PLOT_HEIGHT;
        self.size[1] = bottom + 40.0 + MARGIN;

        self.text([MARGIN, top - 22.0], Anchor::Start, MUTED, &chart.y_title);
        self.text([(left + right) / 2.0, bottom + 34.0], Anchor::Middle, MUTED, &chart.x_title);
        for (y, label) in y_ticks {
            let (corner, size) = ([left, to_y(y).round()], [right - left, 1.0]);
            self.shapes.push(Shape::Block { corner, size, color: GRID });
            self.text([left - 8.0, to_y(y)], Anchor::End, MUTED, &label);
        }
        let x_ticks = if chart.categories.is_empty() {
            let is_whole = xs.iter().all(|x| x.fract() == 0.0);
            ticks(first, last, if is_whole { 25.0 } else { 12.0 }, f64::from(u8::from(is_whole)))
        } else {
            xs.iter().filter_map(|&x| Some((x, chart.category(x)?.clone()))).collect()
        };
        for (x, label) in x_ticks {
            self.text([to_x(x), bottom + 14.0], Anchor::Middle, MUTED, &label);
        }
        let mut named_up_to = 0.0;
        let marks = chart.marks.iter().filter(|(x, _)| (first..=last).contains(x));
        let columns = Columns { left, right, width: 4.0 };
        for (x, name) in columns.marks(marks.map(|(x, name)| (to_x(*x), name))) {
            self.line(vec![[x, top], [x, bottom]], Style::Dashes, [0xa0, 0xa8, 0xb3]);
            if x - width_of(name) / 2.0 > named_up_to {
                self.text([x, top - 8.0], Anchor::Middle, MUTED, name);
                named_up_to = x + width_of(name) / 2.0;
            }
        }
        let bar_width = ((to_x(first + gap) - left) * 0.8).max(1.0);
        let behind = self.shapes.len();
        for ((series, points), color) in chart.series.iter().zip(stacked).zip(colors) {
            let placed = points.iter().map(|p| [to_x(p[0]), to_y(p[1]), to_y(p[2])]);
            let columns = Columns { width: 1.0, ..columns };
            match series.style {
                Style::Band => self.shapes.extend(
                    columns.spans(placed).into_iter().map(|points| Shape::Band { points, color }),
                ),
                Style::Bars => {
                    for [x, top, bottom] in columns.spans(placed).concat() {
                        let (corner, size) =
                            ([x - bar_width / 2.0, top], [bar_width, bottom - top]);
                        self.shapes.push(Shape::Block { corner, size, color });
                    }
                }
                style => self.series(placed.map(|[x, y, _]| [x, y]), columns, style, color, behind),
            }
        }
    }

    /// Draws a line, or dashes. Dashes that turn into a pale line would hide the other series, so
    /// they go among the shapes at `behind`.
    fn series(
        &mut self,
        points: impl Iterator<Item = [f64; 2]>,
        columns: Columns,
        style: Style,
        color: Rgb,
        behind: usize,
    ) {
        const MOST_DOTS: usize = 60;
        let width = stroke_width(style);
        let line = Columns { width, ..columns }.line(points);
        let size = [columns.right - columns.left, PLOT_HEIGHT];
        let is_dashed = style == Style::Dashes && thin::can_be_dashed(&line, size);
        let pale = |part: u8| 255 - (f32::from(255 - part) * thin::UNDASHED_OPACITY) as u8;
        let is_pale = style == Style::Dashes && !is_dashed;
        let color = if is_pale { color.map(pale) } else { color };
        let has_room = line.iter().map(Vec::len).sum::<usize>() <= MOST_DOTS;
        for points in line {
            if style == Style::Line && (has_room || points.len() == 1) {
                let dots = points.iter().map(|&center| Shape::Dot { center, radius: 2.6, color });
                self.shapes.extend(dots);
            }
            let at = if is_pale { behind } else { self.shapes.len() };
            self.shapes.insert(at, Shape::Line { points, width, is_dashed, color });
        }
    }

    fn heat_map(&mut self, chart: &Chart) {
        const CELL: [f64; 2] = [32.0, 18.0];
        let values = chart.rows.iter().flat_map(|row| row.values.iter().copied());
        let scale = HeatScale::over(values, chart.is_diverging);
        let names = chart.rows.iter().map(|row| &row.name).chain([&chart.y_title]);
        let left = MARGIN + names.map(|name| width_of(name)).fold(0.0, f64::max) + 12.0;
        let (top, columns) = (MARGIN + 80.0, chart.categories.len() as f64);
        let is_labelled = columns * CELL[0] <= MOST_LABELLED_WIDTH;
        let width = if is_labelled { CELL[0] } else { WIDTH / columns };
        let middle = |column: f64| left + (column + 0.5) * width;
        self.size[0] = self.size[0].max(left + columns * width + MARGIN);
        self.size[1] = top + chart.rows.len() as f64 * CELL[1] + MARGIN;

        self.text([MARGIN, top - 12.0], Anchor::Start, MUTED, &chart.y_title);
        self.text([left, top - 46.0], Anchor::Start, MUTED, &chart.x_title);
        let every = if is_labelled { 1 } else { round_step(2.0 * CELL[0] / width) as usize };
        for (column, name) in chart.categories.iter().enumerate().skip(every - 1).step_by(every) {
            self.text([middle(column as f64), top - 12.0], Anchor::Middle, MUTED, name);
        }
        let mut named_up_to = 0.0;
        for (column, name) in &chart.marks {
            if is_labelled || middle(*column) - width_of(name) / 2.0 > named_up_to {
                self.text([middle(*column), top - 28.0], Anchor::Middle, INK, name);
                named_up_to = middle(*column) + width_of(name) / 2.0 + 4.0;
            }
        }
        for (index, row) in chart.rows.iter().enumerate() {
            let y = top + (index as f64 + 0.5) * CELL[1];
            self.text([MARGIN, y], Anchor::Start, INK, &row.name);
            for tile in thin::tiles(row.values.len(), width) {
                let [from, to] = [tile.start, tile.end].map(|it| middle(it as f64 - 0.5).round());
                let Some(column) = thin::peak(tile, 0.0, |it| row.values[it]) else { continue };
                let value = row.values[column];
                let [color, ink] = scale.colors(value, false);
                let size = [to - from - f64::from(u8::from(is_labelled)), CELL[1] - 1.0];
                self.shapes.push(Shape::Block { corner: [from, y - CELL[1] / 2.0], size, color });
                if is_labelled {
                    self.text([middle(column as f64), y], Anchor::Middle, ink, &scale.label(value));
                }
            }
        }
    }
}

/// The points of each series, with each bar standing on those before it.
fn stacked(chart: &Chart) -> Vec<Vec<[f64; 3]>> {
    let mut ends = HashMap::new();
    let mut place = |style, [x, low, high]: [f64; 3]| {
        if style != Style::Bars || !high.is_finite() {
            return [x, low, high];
        }
        let end = ends.entry((x.to_bits(), high < 0.0)).or_insert(0.0);
        let start = *end;
        *end += high;
        [x, start, *end]
    };
    (chart.series.iter())
        .map(|series| series.points.iter().map(|&point| place(series.style, point)).collect())
        .collect()
}
