//! A sweep of one value, as a line with its band.

use egui::{Rect, Ui};
use egui_plot::Line;

use super::View;
use crate::analysis::Plotted;
use crate::gui::balance::range_plot::RangePlot;
use crate::gui::theme;
use crate::gui::widgets::plot::{self, Mark};

/// With less room than this for each, points aren't drawn as dots.
const LEAST_DOTTED: f32 = 7.0;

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
        let transform = frame.show(ui, self.height(ui), |plot| {
            plot.line(Line::new("", line.clone()).color(colors.accent).width(2.0));
        });
        plot::paint_band(ui, &transform, &band, colors.accent);

        let spots: Vec<_> =
            line.iter().map(|&at| transform.position_from_point(&at.into())).collect();
        let room = transform.frame().width() / vary.count() as f32;
        for (number, &spot) in spots.iter().enumerate() {
            let halfway = |other: Option<&egui::Pos2>| other.map(|other| (other.x + spot.x) / 2.0);
            let left = halfway(spots.get(number.wrapping_sub(1))).unwrap_or(spot.x - 8.0);
            let right = halfway(spots.get(number + 1)).unwrap_or(spot.x + 8.0);
            if room >= LEAST_DOTTED {
                ui.painter().circle_filled(spot, 2.8, colors.accent);
            }
            if self.sense(
                ui,
                Rect::from_x_y_ranges(left..=right, transform.frame().y_range()),
                number,
            ) {
                ui.painter().circle_stroke(spot, 6.0, (1.5, colors.strong));
            }
        }
    }
}
