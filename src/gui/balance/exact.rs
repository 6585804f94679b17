//! An encounter's figures over every branch, with no sampling.

use std::collections::BTreeMap;

use egui::Ui;

use super::rows::headline;
use super::runner::{Question, Runner};
use super::{About, ViewTool, readout, vary};
use crate::analysis::{Solution, Stopped, percent, solve, solve_best};
use crate::battle::{Outcome as Ending, Rules};
use crate::exchange::Chart;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::theme::Text;
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::sides::outcomes;
use crate::gui::widgets::{self, Canvas, Icon, format};
use crate::project::{Id, Project};

/// Rarer lengths would only stretch the plot.
const LEAST_PLOTTED: f64 = 1e-4;

#[derive(Default)]
pub struct Exact {
    runner: Runner<Solve>,
    is_best: bool,
}

#[derive(Clone, PartialEq)]
struct Solve {
    project: Project,
    variant: Option<Id>,
    encounter: Id,
    /// The encounter and the variant, in words.
    title: String,
    is_best: bool,
}

struct Solved {
    solution: Solution,
    /// What a length counts: `round` or `second`.
    unit: &'static str,
}

impl Question for Solve {
    type Answer = Solved;

    const UNIT: &'static str = "state";

    fn answer(&self, reporter: &Reporter<Solved>) -> Outcome<Solved> {
        let rules = Rules::compile(&self.project, &self.encounter).map_err(|it| it.to_string())?;
        let solve = if self.is_best { solve_best } else { solve };
        let solution = solve(&rules, reporter.progress()).map_err(|stopped| match stopped {
            Stopped::Invalid(problems) => {
                problems.0.iter().map(|it| format::sentence(&it.message)).collect()
            }
            _ => stopped.to_string(),
        })?;
        Ok(Solved { solution, unit: if rules.is_on_clock() { "second" } else { "round" } })
    }
}

impl ViewTool for Exact {
    fn about(&self) -> About {
        let purpose =
            "What is the win rate over every branch, with no sampling? For small battles.";
        About { name: "Exact", icon: Icon::Number, purpose }
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        ui.checkbox(&mut self.is_best, "The party plays perfectly");
        let is_best = self.is_best;
        let question = cx.live.encounter.clone().map(|encounter| {
            let (project, variant) = (cx.project.clone(), cx.live.variant.clone());
            let title = vary::picked(cx) + if is_best { ", played perfectly" } else { "" };
            Solve { project, variant, encounter, title, is_best }
        });
        let question = question.as_ref().ok_or("Add an encounter first.");
        let name = question.map(|it| format!("Solve {}", cx.encounter_name(&it.encounter)));
        self.runner.controls(ui, cx.jobs, name.as_deref().unwrap_or("Solve"), question);
        self.runner.show_answer(ui, question, |ui, asked, solved| {
            if !vary::is_in_view(ui, cx, asked.variant.as_ref()) {
                return;
            }
            let states = format::counted(solved.solution.states, "state");
            widgets::section_with(ui, &asked.title, |ui| {
                ui.label(Text::Caption.of(format!("Over {states}")));
            });
            figures(ui, solved);
            lengths(ui, solved, &asked.title, out);
        });
    }
}

/// A chance to six digits, and never falsely as 0% or 100%.
fn precise(rate: f64) -> String {
    if (1e-5..1.0 - 1e-5).contains(&rate) { format!("{:.4}%", rate * 100.0) } else { percent(rate) }
}

fn figures(ui: &mut Ui, Solved { solution, unit }: &Solved) {
    let rates = [("Wins", Ending::Win), ("Losses", Ending::Loss), ("Draws", Ending::Draw)];
    let rates = rates.map(|(name, ending)| (name.to_owned(), precise(solution.rate(ending))));
    let length = (format!("Mean {unit}s"), format!("{:.4}", solution.mean_length));
    ui.horizontal(|ui| {
        for (name, figure) in rates.into_iter().chain([length]) {
            headline(ui, &format!("Exact {}", name.to_lowercase()), Text::Title.of(figure), &name);
        }
    });
}

fn lengths(ui: &mut Ui, Solved { solution, unit }: &Solved, title: &str, out: &mut Commands) {
    let kinds = outcomes(ui).into_iter().filter(|(ending, ..)| solution.rate(*ending) > 0.0);
    let x_title = format::name("", &format!("{unit}s"));
    widgets::section_with(ui, "Share of battles by length, in percent", |ui| {
        let chart = || {
            let chart =
                Chart::new(format!("Exact lengths: {title}"), &x_title, "Share of battles, %");
            kinds.clone().fold(chart, |chart, (ending, word, _)| {
                let bars = solution.endings(ending).map(|(x, chance)| [x.into(), chance * 100.0]);
                chart.bars(format::name("", word), bars)
            })
        };
        plot::save_button(ui, "the exact lengths", chart, out);
        for (_, word, color) in kinds.clone().rev() {
            plot::legend(ui, Mark::Block, color, &format::name("", word));
        }
    });
    let (mut tops, mut bars) = (BTreeMap::<u32, f64>::new(), Vec::new());
    for (ending, _, color) in kinds.clone() {
        let plotted = solution.endings(ending).filter(|it| it.1 >= LEAST_PLOTTED);
        let stacked = plotted.map(|(length, chance)| {
            let top = tops.entry(length).or_default();
            [length.into(), std::mem::replace(top, *top + chance * 100.0), *top]
        });
        bars.push((stacked.collect::<Vec<_>>(), color));
    }
    let last = tops.keys().next_back().map_or(1.0, |&length| f64::from(length));
    let heights = plot::range_from_zero(tops.into_values());
    let shown = plot::plot(ui, "exact lengths", &x_title, 0.4..=last + 0.6, heights)
        .height(280.0)
        .show(ui, |_| {});
    for (bars, color) in bars {
        Canvas::of(ui, &shown.transform).bars(bars, 0.85, color);
    }
    readout::show(ui, &shown, |length| {
        let lines = kinds.filter_map(|(ending, word, _)| {
            let (_, chance) = solution.endings(ending).find(|it| it.0 == length && it.1 > 0.0)?;
            Some(format!("{} {word}", precise(chance)))
        });
        (format::counted(length.into(), unit), lines.collect())
    });
}
