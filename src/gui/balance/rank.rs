//! The party's moves, or the units or items for a slot, as ranked bars.

use egui::{Align, Ui};

use super::rows::{Axis, cell, link, row, text};
use super::runner::{Question, Runner};
use super::{About, ViewTool, vary};
use crate::analysis::{self, Ranked, Run, percent};
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::live::FIRST_SEED;
use crate::gui::results::change::Scale;
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, Icon, format};
use crate::project::resolve::Setup;
use crate::project::{Id, Project};

const NAME_WIDTH: f32 = 180.0;
const RATE_WIDTH: f32 = 64.0;

#[derive(Default)]
pub struct Rank {
    runner: Runner<Ranking>,
    of: Of,
    /// From 0.
    slot: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Of {
    #[default]
    Moves,
    Units,
    Items,
}

#[derive(Clone, PartialEq)]
struct Ranking {
    project: Project,
    variant: Option<Id>,
    encounter: Id,
    ranked: Ranked,
    battles: u64,
}

impl Question for Ranking {
    type Answer = analysis::Rank;

    fn answer(&self, reporter: &Reporter<Self::Answer>) -> Outcome<Self::Answer> {
        let (run, so_far) = (Run::new(FIRST_SEED, self.battles), |it: &Self::Answer| {
            reporter.so_far(|| it.clone())
        });
        analysis::rank(
            &self.project,
            &self.encounter,
            self.ranked,
            &run,
            reporter.progress(),
            so_far,
        )
        .map_err(|stopped| stopped.to_string())
    }
}

impl ViewTool for Rank {
    fn about(&self) -> About {
        About {
            name: "Rank",
            icon: Icon::Number,
            purpose: "What is too strong, and what is useless?",
        }
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let Some(encounter) = cx.live.encounter.clone() else {
            ui.label("This project has no encounter to play.");
            return;
        };
        let members = Setup::of(cx.model, &encounter).map_or(&[][..], |it| &it.line_up(0).members);
        let named = |(at, slot): (usize, &crate::project::model::Slot)| {
            (at, format!("{}. {}", at + 1, cx.actor_name(&slot.actor.id)))
        };
        self.slot = self.slot.min(members.len().saturating_sub(1));
        ui.horizontal(|ui| {
            for (of, name) in [(Of::Moves, "Moves"), (Of::Units, "Units"), (Of::Items, "Items")] {
                ui.selectable_value(&mut self.of, of, name);
            }
            if self.of != Of::Moves {
                ui.label(if self.of == Of::Units { "in place of" } else { "given to" });
                let slots = Vec::from_iter(members.iter().enumerate().map(named));
                widgets::picker(ui, "Slot", NAME_WIDTH, &mut self.slot, &slots);
            }
        });
        let battles = cx.live.battles;
        let played = format!(
            "Plays {}, the same {} for each.",
            vary::picked(cx),
            format::counted(battles, "battle")
        );
        ui.label(Text::Caption.of(played));
        let ranked = match self.of {
            Of::Moves => Ranked::Moves,
            Of::Units => Ranked::Units(self.slot + 1),
            Of::Items => Ranked::Items(self.slot + 1),
        };
        let (project, variant) = (cx.project.clone(), cx.live.variant.clone());
        let question = Ranking { project, variant, encounter, ranked, battles };
        let has_rows = self.of != Of::Items || !cx.model.items.is_empty();
        let question = has_rows.then_some(&question).ok_or("This project has no items.");
        self.runner.controls(ui, cx.jobs, "Rank them", question);
        self.runner.show_answer(ui, question, |ui, asked, found| {
            if vary::is_in_view(ui, cx, asked.variant.as_ref()) {
                ranking(ui, asked.ranked, found, out);
            }
        });
    }
}

fn ranking(ui: &mut Ui, ranked: Ranked, found: &analysis::Rank, out: &mut Commands) {
    ui.set_max_width(ui.available_width().min(1100.0));
    ui.spacing_mut().item_spacing.y = 2.0;
    let title = if ranked == Ranked::Moves {
        "The win rate without each move"
    } else {
        "The win rate with each"
    };
    widgets::section_with(ui, title, |ui| {
        let today =
            format!("Points from today's {}, with the 95% interval", percent(found.win_rate));
        widgets::reading(ui, "Ranked against", Text::Caption.of(today));
        if found.left > 0 {
            let share = found.rows.len() as f64 / (found.rows.len() + found.left) as f64;
            widgets::bar(ui, 80.0, share, theme::colors(ui).accent);
        }
    });
    let changes = found.rows.iter().filter_map(|it| Some(&it.effect.as_ref().ok()?.1));
    let start = NAME_WIDTH + RATE_WIDTH + 2.0 * GAP;
    let axis = Axis::over(Scale::Share, ui.available_width() - start, changes);
    row(ui, "marks", |ui| {
        ui.add_space(start);
        axis.show_marks(ui);
    });
    for analysis::RankRow { label, effect } in &found.rows {
        row(ui, &*label.id, |ui| {
            if link(ui, NAME_WIDTH, &label.name).clicked() {
                out.push(Command::Reveal(label.place.clone()));
            }
            match effect {
                Ok((rate, change)) => {
                    let name = format!("Win rate of {}", label.name);
                    cell(ui, RATE_WIDTH, Align::Max, |ui| {
                        widgets::reading(ui, &name, Text::Body.of(percent(*rate)))
                    });
                    axis.show(ui, &format!("Effect of {}", label.name), change, !change.is_noise());
                }
                Err(why) => {
                    _ = text(
                        ui,
                        ui.available_width(),
                        format!("Can't be played: {}", why.replace('\n', " ")),
                    )
                }
            }
        });
    }
}
