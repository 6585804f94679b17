//! The exact odds of an actor's first move.

use egui::Label;

use crate::analysis::{Odds, odds, percent};

use crate::gui::context::ViewContext;
use crate::gui::jobs::{Job, Outcome, Reporter};
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, Row};
use crate::project::{Id, Project};

const FRACTION_WIDTH: f32 = 40.0;

#[derive(Default)]
pub struct MoveOdds {
    job: Job<Question, Odds>,
}

#[derive(Clone, PartialEq)]
struct Question {
    project: Project,
    encounter: Id,
    actor: Id,
}

fn work_out(question: &Question, _: &Reporter<Odds>) -> Outcome<Odds> {
    odds(&question.project, &question.encounter, &question.actor, &[])
        .map_err(|stopped| stopped.to_string())
}

impl MoveOdds {
    pub fn refresh(&mut self, cx: &ViewContext, actor: &Id) {
        if let Some(encounter) = cx.live.encounter.clone() {
            self.job.ask(
                cx.jobs,
                Question { project: cx.project.clone(), encounter, actor: actor.clone() },
                work_out,
            );
        }
    }

    /// What the odds are the odds of, or why there are none.
    pub fn situation(&self, cx: &ViewContext, actor: &Id) -> Option<String> {
        let answer = self.job.answer().filter(|answer| answer.question.actor == *actor)?;
        Some(match answer.outcome {
            Ok(_) => format!(
                "Odds of its first action in {}",
                cx.encounter_name(&answer.question.encounter)
            ),
            Err(message) => format!("No odds: {message}"),
        })
    }

    /// Fills two cells with a move's odds: a percentage, and a bar with the exact fraction.
    pub fn cells(&self, row: &mut Row, actor: &Id, chosen: &Id, name: &str) {
        let answer = self.job.answer().filter(|answer| answer.question.actor == *actor);
        let Some((Ok(odds), is_stale)) = answer.map(|answer| (answer.outcome, answer.is_stale))
        else {
            return (0..2).for_each(|_| row.cell(|_| {}));
        };
        let chance = odds.of(chosen);
        let share = chance.to_f64();
        row.cell(|ui| {
            let colors = theme::colors(ui);
            let ink = if chance.is_zero() { colors.muted } else { colors.strong };
            widgets::fade_if_stale(ui, is_stale, |ui| ui.colored_label(ink, percent(share)));
        });
        row.cell(|ui| {
            widgets::fade_if_stale(ui, is_stale, |ui| {
                let bar = widgets::bar(
                    ui,
                    ui.available_width() - FRACTION_WIDTH - GAP,
                    share,
                    theme::colors(ui).accent,
                );
                widgets::describe(bar, &format!("{name} odds"), chance.to_fraction());
                if !chance.is_integer() {
                    ui.add(Label::new(Text::Caption.of(chance.to_fraction())).truncate());
                }
            });
        });
    }
}
