//! A sweep of one value, as a line with its band.

use egui::{Rect, Ui};

use super::View;
use crate::analysis::Plotted;
use crate::exchange::drawing::thin;
use crate::gui::balance::range_plot::RangePlot;
use crate::gui::theme;
use crate::gui::widgets::Canvas;
use crate::gui::widgets::plot::{self, Mark};

impl View<'_> {
    pub(super) fn line(&mut self, ui: &mut Ui) {
        let (colors, vary) = (theme::colors(ui), &self.sweep.varied[0]);
        let scale = self.plotted.axis(self.points).1;
        ui.horizontal(|ui| {
            plot::legend(ui, Mark::Line, colors.accent, "Measured, with its 95% interval");
            if let Some(wanted) = self.wanted {
                plot::legend(
                    ui,
                    Mark::Block,
                    colors.success.gamma_multiply(0.4),
                    &self.target_name(wanted),
                );
            }
        });
        let (line, band): (Vec<_>, Vec<_>) = (self.points.iter())
            .map(|point| {
                let (x, (y, range)) = (point.values[0].1.to_f64(), self.plotted.of(&point.summary));
                ([x, y * scale], [x, range.low * scale, range.high * scale])
            })
            .unzip();
        let wanted = self.wanted.map(|wanted| [wanted.low * scale, wanted.high * scale]);
        let whole = (self.plotted == Plotted::WinRate).then_some(scale);
        let tops = band.iter().map(|point| point[2]).chain(wanted.map(|it| it[0])).chain(whole);
        let today = vary.today(&self.sweep.project);
        let y = plot::range_from_zero(tops);
        let frame = RangePlot { vary, name: &self.names[0], today: today.as_ref(), y, wanted };
        let transform = frame.show(ui, self.height(ui));
        let canvas = Canvas::of(ui, &transform);
        canvas.dotted_line(line.iter().copied(), (2.0, colors.accent));
        canvas.band(band, colors.accent);

        let spot =
            |number: usize| Some(transform.position_from_point(&(*line.get(number)?).into()));
        let room = transform.frame().width() / vary.count() as f32;
        let mean = line.iter().map(|point| point[1]).sum::<f64>() / line.len() as f64;
        for tile in thin::tiles(line.len(), room.into()) {
            let halfway = |own: usize, other: usize, otherwise: f32| {
                let own = spot(own).unwrap_or_default().x;
                spot(other).map_or(own + otherwise, |other| f32::midpoint(own, other.x))
            };
            let left = halfway(tile.start, tile.start.wrapping_sub(1), -8.0);
            let right = halfway(tile.end - 1, tile.end, 8.0);
            let area = Rect::from_x_y_ranges(left..=right, transform.frame().y_range());
            if let Some(number) = thin::peak(tile, mean, |number| line[number][1])
                && self.sense(ui, area, number)
            {
                ui.painter().circle_stroke(
                    spot(number).unwrap_or_default(),
                    6.0,
                    (1.5, colors.strong),
                );
            }
        }
    }
}
