//! The project's balance targets: met, missed, and too close to tell.

use egui::{Color32, Label, Rect, Sense, Ui, pos2, vec2};

use super::rows::headline;
use super::runner::{Question, Runner};
use super::{About, Given, Tool};
use crate::analysis::{Run, TargetResult, Verdict, check_targets};
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, Icon, format};
use crate::project::{Place, Project};

const GAUGE_WIDTH: f32 = 220.0;
const VERDICTS: [Verdict; 3] = [Verdict::Missed, Verdict::TooClose, Verdict::Met];

#[derive(Default)]
pub struct Targets {
    runner: Runner<Check>,
}

#[derive(Clone, PartialEq)]
struct Check {
    project: Project,
    battles: u64,
}

impl Question for Check {
    type Answer = Vec<TargetResult>;

    fn answer(&self, reporter: &Reporter<Self::Answer>) -> Outcome<Self::Answer> {
        // From the seed that `check` starts at, so that the two agree.
        check_targets(&self.project, &Run::new(0, self.battles), reporter.progress())
            .map_err(|stopped| stopped.to_string())
    }
}

impl Tool for Targets {
    fn about(&self) -> About {
        About { name: "Targets", icon: Icon::Check, purpose: "Is the game still as you want it?" }
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, given: Given, out: &mut Commands) {
        if cx.model.targets.is_empty() {
            ui.label("This project has no targets. One is a range that a win rate, a length or a move's share has to stay in, or a rule for a curve.");
            if ui.button("Add a target…").clicked() {
                out.push(Command::Reveal(Place::of(["targets"])));
            }
            return;
        }
        let check = Check { project: given.project.clone(), battles: cx.live.battles };
        self.runner.start_once(cx.jobs, &check);
        self.runner.controls(ui, cx.jobs, "Check", Ok(&check));
        self.runner.show_answer(ui, Ok(&check), |ui, _, results| {
            tallies(ui, results);
            for verdict in VERDICTS {
                for result in results.iter().filter(|result| result.verdict == verdict) {
                    ui.separator();
                    row(ui, cx, result, out);
                }
            }
        });
    }
}

/// A verdict's words, its icon and its colour.
pub fn look(ui: &Ui, verdict: Verdict) -> (&'static str, Icon, Color32) {
    let colors = theme::colors(ui);
    match verdict {
        Verdict::Met => ("Met", Icon::Check, colors.success),
        Verdict::Missed => ("Missed", Icon::Error, colors.error),
        Verdict::TooClose => ("Too close to tell", Icon::Warning, colors.warning),
    }
}

fn tallies(ui: &mut Ui, results: &[TargetResult]) {
    ui.horizontal(|ui| {
        for verdict in VERDICTS.into_iter().rev() {
            let count = results.iter().filter(|result| result.verdict == verdict).count();
            let (name, _, color) = look(ui, verdict);
            let ink = if count == 0 { theme::colors(ui).muted } else { color };
            headline(ui, name, Text::Title.of(count.to_string()).color(ink), name);
        }
    });
}

fn row(ui: &mut Ui, cx: &ViewContext, result: &TargetResult, out: &mut Commands) {
    let (place, name) = (Place::of(["targets", &*result.id]), format::name("", &result.id));
    let (verdict, icon, color) = look(ui, result.verdict);
    ui.horizontal_top(|ui| {
        icon.show(ui, color);
        let width = (ui.available_width() - GAUGE_WIDTH - 2.0 * GAP).min(560.0);
        ui.vertical(|ui| {
            ui.set_width(width.max(0.0));
            ui.spacing_mut().item_spacing.y = 2.0;
            if ui.link(Text::Heading.of(&name)).clicked() {
                out.push(Command::Reveal(place.clone()));
            }
            let description = cx.live.description(&place);
            if !description.is_empty() {
                ui.add(Label::new(Text::Body.of(description).weak()).wrap());
            }
            let battles = result
                .sample
                .map(|(.., count)| format!(", in {}", format::counted(count, "battle")));
            let finding = format!("{verdict}: {}{}", result.finding, battles.unwrap_or_default());
            widgets::describe(
                ui.add(Label::new(&finding).wrap()),
                &format!("Target {name}"),
                finding,
            );
        });
        gauge(ui, result, color);
    });
}

/// The wanted range as a band, with the measured value and its interval on it.
fn gauge(ui: &mut Ui, result: &TargetResult, color: Color32) {
    let (Some((value, found, _)), Some(wanted)) = (result.sample, result.wanted) else { return };
    let (rect, response) = ui.allocate_exact_size(vec2(GAUGE_WIDTH, 44.0), Sense::hover());
    let (low, high) = (found.low.min(wanted.low), found.high.max(wanted.high));
    let margin = ((high - low) * 0.25).max(f64::MIN_POSITIVE);
    let x = |at: f64| {
        rect.left() + rect.width() * ((at - low + margin) / (high - low + 2.0 * margin)) as f32
    };
    let (painter, colors, y) = (ui.painter(), theme::colors(ui), rect.top() + 16.0);
    let band =
        |from: f32, to: f32| Rect::from_x_y_ranges(from..=to.max(from + 1.0), y - 6.0..=y + 6.0);
    painter.rect_filled(band(rect.left(), rect.right()), 3, colors.control);
    painter.rect_filled(band(x(wanted.low), x(wanted.high)), 2, colors.accent.gamma_multiply(0.35));
    painter.hline(x(found.low)..=x(found.high), y, (2.0, color));
    painter.circle_filled(pos2(x(value), y), 4.0, color);
    for (end, align) in
        [(wanted.low, egui::Align2::RIGHT_TOP), (wanted.high, egui::Align2::LEFT_TOP)]
    {
        painter.text(
            pos2(x(end), y + 9.0),
            align,
            result.shown(end),
            Text::Caption.font(),
            colors.muted,
        );
    }
    let [from, to] = [found.low, found.high].map(|end| result.shown(end));
    response
        .on_hover_text(format!("{from} to {to}, with 99.9% confidence. The band is the target."));
}
