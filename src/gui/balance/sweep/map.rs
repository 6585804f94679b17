//! A sweep of two values, as a heat map. The first runs down, and the second across.

use egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::View;
use crate::analysis::Plotted;
use crate::exchange::drawing::thin;
use crate::exchange::scale::HeatScale;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::plot::{self, Mark};

const SIDE: f32 = 52.0;
const HEAD: f32 = 18.0;
const FOOT: f32 = 34.0;

/// The fill and the ink at a share of the scale, which here is even and not logarithmic.
fn heat(ui: &Ui, share: f64) -> [Color32; 2] {
    let scale = HeatScale { most: 1f64.exp_m1(), is_diverging: false };
    scale.colors(share.exp_m1(), ui.visuals().dark_mode).map(|[r, g, b]| Color32::from_rgb(r, g, b))
}

impl View<'_> {
    pub(super) fn map(&mut self, ui: &mut Ui) {
        let [down, across] = &self.sweep.varied[..] else { return };
        let (colors, font) = (theme::colors(ui), Text::Caption.font());
        let figures: Vec<_> = self.points.iter().map(|it| self.plotted.of(&it.summary).0).collect();
        let (least, most) = match self.plotted {
            Plotted::WinRate => (0.0, 1.0),
            Plotted::Length => {
                (figures.iter()).fold((f64::MAX, 0.0), |(a, b), it| (it.min(a), it.max(b)))
            }
        };
        self.key(ui, [least, most]);

        let (rows, columns) = (down.count() as usize, across.count() as usize);
        let room = vec2(ui.available_width() - SIDE, self.height(ui) - HEAD - FOOT);
        let counts = vec2(columns as f32, rows as f32);
        // Up to 21 rows get the height that their figures need.
        let room = room.max(vec2(0.0, 14.0 * counts.y.min(21.0)));
        let cell = (room / counts).min(vec2(96.0, 40.0));
        let (_, whole) = ui.allocate_space(cell * counts + vec2(SIDE, HEAD + FOOT));
        let grid = Rect::from_min_size(whole.min + vec2(SIDE, HEAD), cell * counts);
        let centre = |row: f32, column: f32| grid.min + cell * vec2(column + 0.5, row + 0.5);
        let write =
            |at, align, text: &str| ui.painter().text(at, align, text, font.clone(), colors.muted);
        write(whole.min, Align2::LEFT_TOP, &self.names[0]);
        write(pos2(grid.center().x, whole.bottom()), Align2::CENTER_BOTTOM, &self.names[1]);
        for row in (0..rows).step_by((14.0 / cell.y).ceil().max(1.0) as usize) {
            let at = pos2(grid.left() - 6.0, centre(row as f32, 0.0).y);
            write(at, Align2::RIGHT_CENTER, &down.shown(&down.value(row as u64)));
        }
        for column in (0..columns).step_by((36.0 / cell.x).ceil().max(1.0) as usize) {
            let at = pos2(centre(0.0, column as f32).x, grid.bottom() + 3.0);
            write(at, Align2::CENTER_TOP, &across.shown(&across.value(column as u64)));
        }

        // Of points too close to see, the most unusual stands for its neighbours.
        let mean = figures.iter().sum::<f64>() / figures.len() as f64;
        let across_tiles = thin::tiles(columns, cell.x.into());
        let mut tiles = Vec::new();
        for down in thin::tiles(rows, cell.y.into()) {
            tiles.extend(across_tiles.clone().filter_map(|across| {
                let corner = |row, column| grid.min + cell * vec2(column as f32, row as f32);
                let ends = [corner(down.start, across.start), corner(down.end, across.end)];
                let numbers =
                    down.clone().flat_map(|row| across.clone().map(move |it| row * columns + it));
                let played = numbers.filter(|number| *number < figures.len());
                Some((Rect::from(ends), thin::peak(played, mean, |number| figures[number])?))
            }));
        }
        let mut outlines = Vec::new();
        for &(tile, number) in &tiles {
            let figure = figures[number];
            let [fill, ink] = heat(ui, (figure - least) / (most - least).max(f64::MIN_POSITIVE));
            ui.painter().rect_filled(
                tile.shrink(if cell.min_elem() > 6.0 { 0.5 } else { 0.0 }),
                0,
                fill,
            );
            if cell.x >= 30.0 && cell.y >= 13.0 {
                let text = self.shown(figure).replace('%', "");
                ui.painter().text(tile.center(), Align2::CENTER_CENTER, text, font.clone(), ink);
            }
            if self.sense(ui, tile, number) {
                outlines.push(Shape::rect_stroke(tile, 0, (2.0, ink), StrokeKind::Inside));
            }
        }
        let is_wanted = |index: usize| {
            let figure = tiles.get(index).map(|(_, number)| figures[*number]);
            figure.zip(self.wanted).is_some_and(|(figure, wanted)| wanted.contains(figure))
        };
        let columns = across_tiles.count();
        for number in (0..tiles.len()).filter(|&number| is_wanted(number)) {
            let (tile, column) = (tiles[number].0, number % columns);
            let edges = [
                (is_wanted(number.wrapping_sub(columns)), [tile.left_top(), tile.right_top()]),
                (is_wanted(number + columns), [tile.left_bottom(), tile.right_bottom()]),
                (column > 0 && is_wanted(number - 1), [tile.left_top(), tile.left_bottom()]),
                (
                    column + 1 < columns && is_wanted(number + 1),
                    [tile.right_top(), tile.right_bottom()],
                ),
            ];
            for (_, ends) in edges.into_iter().filter(|(is_shared, _)| !is_shared) {
                ui.painter().line_segment(ends, Stroke::new(4.0, colors.page));
                outlines.push(Shape::line_segment(ends, Stroke::new(2.0, colors.success)));
            }
        }
        ui.painter().extend(outlines);
        let [row, column] = [down, across]
            .map(|vary| Some(vary.position(&vary.today(&self.sweep.project)?) as f32));
        if let Some(at) =
            row.zip(column).map(|(row, column)| centre(row, column)).filter(|at| grid.contains(*at))
        {
            let tile = Rect::from_center_size(at, cell.max(vec2(6.0, 6.0)));
            ui.painter().rect_stroke(tile, 2, (2.0, colors.warning), StrokeKind::Middle);
        }
    }

    fn key(&self, ui: &mut Ui, [least, most]: [f64; 2]) {
        const SWATCHES: u8 = 15;
        let colors = theme::colors(ui);
        ui.horizontal(|ui| {
            ui.label(Text::Caption.of(self.shown(least)));
            let (_, rect) = ui.allocate_space(vec2(5.0 * f32::from(SWATCHES), 8.0));
            for index in 0..SWATCHES {
                let swatch = Rect::from_min_size(
                    rect.min + vec2(5.0 * f32::from(index), 0.0),
                    vec2(5.0, 8.0),
                );
                ui.painter().rect_filled(
                    swatch,
                    0,
                    heat(ui, f64::from(index) / f64::from(SWATCHES - 1))[0],
                );
            }
            ui.label(Text::Caption.of(self.shown(most)));
            ui.add_space(theme::GAP);
            plot::legend(ui, Mark::Line, colors.warning, "Today");
            if let Some(wanted) = self.wanted {
                plot::legend(ui, Mark::Line, colors.success, &self.target_name(wanted));
            }
        });
    }
}
