//! The party's win rate, and how sure it is.

use egui::{Align, CursorIcon, Layout, Rect, Sense, Ui, vec2};

use super::change::{self, Scale};
use crate::analysis::{Interval, Measure, Summary, percent};
use crate::battle::Outcome;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::live::Figures;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::settings;
use crate::gui::widgets::sides::outcomes;
use crate::gui::widgets::{self, format};

pub fn show(ui: &mut Ui, cx: &ViewContext, figures: &Figures, out: &mut Commands) -> Option<u64> {
    let summary = figures.summary();
    let Interval { low, high } = summary.win_rate_interval();
    let shown = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            ui.label(Text::Heading.of("Party's win rate"));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                settings::baseline(ui, cx, out)
            });
        });
        let figure = ui.horizontal(|ui| {
            widgets::reading(ui, "Win rate", Text::Figure.of(percent(summary.win_rate())));
            ui.with_layout(Layout::top_down(Align::Max), |ui| against_baseline(ui, figures)).inner
        });
        let interval = format!("{} to {}, with 95% confidence", percent(low), percent(high));
        widgets::reading(ui, "Interval", Text::Caption.of(interval));
        shares(ui, summary, figures.before().map(|before| before.summary())).or(figure.inner)
    });
    if figures.before().is_some() {
        ui.label(Text::Caption.of("Changes in (brackets) are only noise."));
    }
    shown.inner
}

/// The change in the win rate. A click watches a battle whose end has changed.
fn against_baseline(ui: &mut Ui, figures: &Figures) -> Option<u64> {
    let change = figures.change(&Measure::Ended(Outcome::Win))?;
    let before = percent(figures.before()?.summary().win_rate());
    let headline = Text::Heading.of(Scale::Share.headline(&change)).color(change::ink(ui, &change));
    let label = ui.add(egui::Label::new(headline).selectable(false).sense(Sense::CLICK));
    let label = widgets::describe(label, "Change: Win rate", Scale::Share.in_full(&change));
    let Some(seed) = change.seed else {
        ui.label(Text::Caption.of("against the baseline"));
        return None;
    };
    ui.label(Text::Caption.of(Scale::Share.doubt(&change)));
    let help = format!(
        "The baseline wins {before} on the same seeds. The change's range has 95% confidence.\n\
         Click to watch a battle that ends differently."
    );
    label.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(help).clicked().then_some(seed)
}

/// The outcomes as a bar and its legend. A click watches a typical battle of an outcome.
fn shares(ui: &mut Ui, summary: &Summary, before: Option<&Summary>) -> Option<u64> {
    let Interval { low, high } = summary.win_rate_interval();
    let (track, whole) = ui.allocate_exact_size(vec2(ui.available_width(), 12.0), Sense::hover());
    let between = |from: f64, to: f64| {
        let [left, right] = [from, to].map(|share| egui::lerp(track.x_range(), share as f32));
        Rect::from_x_y_ranges(left..=right, track.y_range())
    };
    let (mut start, mut watched) = (0.0, None);
    for (outcome, word, color) in outcomes(ui) {
        let end = start + summary.per_battle(summary.count(outcome));
        ui.painter().rect_filled(between(start, end).shrink2(vec2(0.0, 3.0)), 2, color);
        if let Some(seed) = summary.typical(outcome) {
            let name = format!("Watch a battle that is {word}");
            let part = ui.interact(between(start, end), whole.id.with(word), Sense::CLICK);
            part.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, &name));
            if part.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(name).clicked() {
                watched = Some(seed);
            }
        }
        start = end;
    }
    let (doubt, whisker) = (between(low, high), (1.0, theme::colors(ui).text));
    ui.painter().hline(doubt.x_range(), doubt.bottom(), whisker);
    for x in [doubt.left(), doubt.right()] {
        ui.painter().vline(x, doubt.bottom() - 2.0..=doubt.bottom() + 2.0, whisker);
    }
    if let Some(rate) = before.map(Summary::win_rate) {
        let tick = between(rate, rate).expand2(vec2(0.75, -1.0));
        ui.painter().rect_filled(tick, 0, theme::colors(ui).strong);
    }

    ui.horizontal_wrapped(|ui| {
        for (outcome, word, color) in outcomes(ui) {
            let count = summary.count(outcome);
            if count > 0 || outcome != Outcome::Draw {
                plot::legend(ui, Mark::Block, color, &format!("{} {word}", format::count(count)));
            }
        }
    });
    watched
}
