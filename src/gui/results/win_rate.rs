//! The party's win rate, and how sure it is.

use egui::{Rect, Sense, Ui, vec2};

use super::outcomes;
use crate::analysis::{Interval, Summary, percent};
use crate::battle::Outcome;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::{self, format};

pub fn show(ui: &mut Ui, summary: &Summary) {
    let Interval { low, high } = summary.win_rate_interval();
    ui.label(Text::Heading.of("Party's win rate"));
    widgets::reading(ui, "Win rate", Text::Figure.of(percent(summary.win_rate())));
    let interval = format!("{} to {}, with 95% confidence", percent(low), percent(high));
    widgets::reading(ui, "Interval", Text::Caption.of(interval));

    let (track, _) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
    let between = |from: f64, to: f64| {
        let [left, right] = [from, to].map(|share| egui::lerp(track.x_range(), share as f32));
        Rect::from_x_y_ranges(left..=right, track.y_range())
    };
    let mut start = 0.0;
    for (outcome, _, color) in outcomes(ui) {
        let end = start + summary.per_battle(summary.count(outcome));
        ui.painter().rect_filled(between(start, end).shrink2(vec2(0.0, 3.0)), 2, color);
        start = end;
    }
    let doubt = theme::colors(ui).strong.gamma_multiply(0.7);
    ui.painter().rect_filled(between(low, high).expand2(vec2(0.5, 0.0)), 1, doubt);

    ui.horizontal_wrapped(|ui| {
        for (outcome, word, color) in outcomes(ui) {
            let count = summary.count(outcome);
            if count > 0 || outcome != Outcome::Draw {
                plot::legend(ui, Mark::Block, color, &format!("{} {word}", format::count(count)));
            }
        }
    });
}
