//! An encounter's figures over every branch, with no sampling.

use egui::Ui;
use egui_plot::{Bar, BarChart};

use super::runner::{Question, Runner};
use super::{About, Tool};
use crate::analysis::{Solution, Stopped, percent, solve};
use crate::battle::{Outcome as Ending, Rules};
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::theme::{self, SECTION_GAP, Text};
use crate::gui::widgets::plot::{self, Mark};
use crate::gui::widgets::{self, Icon, format};
use crate::project::{Id, Project};

/// Rarer lengths would only stretch the plot.
const LEAST_PLOTTED: f64 = 1e-4;

#[derive(Default)]
pub struct Exact {
    runner: Runner<Solve>,
}

#[derive(Clone, PartialEq)]
struct Solve {
    project: Project,
    encounter: Id,
}

struct Solved {
    solution: Solution,
    unit: &'static str,
}

impl Question for Solve {
    type Answer = Solved;

    const UNIT: &'static str = "state";

    fn answer(&self, reporter: &Reporter<Solved>) -> Outcome<Solved> {
        let rules = Rules::compile(&self.project, &self.encounter).map_err(|it| it.to_string())?;
        let solution = solve(&rules, reporter.progress()).map_err(|stopped| match stopped {
            Stopped::Invalid(problems) => {
                problems.0.iter().map(|it| format::sentence(&it.message)).collect()
            }
            _ => stopped.to_string(),
        })?;
        Ok(Solved { solution, unit: if rules.is_on_clock() { "seconds" } else { "rounds" } })
    }
}

impl Tool for Exact {
    fn about(&self) -> About {
        let purpose =
            "What is the win rate over every branch, with no sampling? For small battles.";
        About { name: "Exact", icon: Icon::Number, purpose }
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, _: &Project, _: &mut Commands) {
        let question = match (cx.live.varied(), cx.live.encounter.clone()) {
            (Ok(project), Some(encounter)) => Ok(Solve { project: project.clone(), encounter }),
            (Err(_), _) => Err("Mend the variant first."),
            (_, None) => Err("Add an encounter first."),
        };
        let question = question.as_ref().map_err(|reason| *reason);
        let name = question.map(|it| format!("Solve {}", cx.encounter_name(&it.encounter)));
        self.runner.controls(ui, cx.jobs, name.as_deref().unwrap_or("Solve"), question);
        self.runner.show_answer(ui, question, |ui, asked, solved| {
            let states = format::counted(solved.solution.states, "state");
            ui.label(
                Text::Caption.of(format!("{}, over {states}", cx.encounter_name(&asked.encounter))),
            );
            figures(ui, solved);
            lengths(ui, solved);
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
    let length = (format!("Mean {unit}"), format!("{:.4}", solution.mean_length));
    ui.horizontal(|ui| {
        for (name, figure) in rates.into_iter().chain([length]) {
            ui.vertical(|ui| {
                widgets::reading(
                    ui,
                    &format!("Exact {}", name.to_lowercase()),
                    Text::Title.of(figure),
                );
                ui.label(Text::Caption.of(name));
            });
            ui.add_space(SECTION_GAP);
        }
    });
}

fn lengths(ui: &mut Ui, Solved { solution, unit }: &Solved) {
    let colors = theme::colors(ui);
    let kinds = [
        ("Won", Ending::Win, colors.party),
        ("Lost", Ending::Loss, colors.enemies),
        ("Drawn", Ending::Draw, colors.muted),
    ];
    widgets::section(ui, &format!("Share of battles by their length in {unit}, in %"));
    ui.horizontal(|ui| {
        for (name, _, color) in kinds.iter().filter(|kind| solution.rate(kind.1) > 0.0) {
            plot::legend(ui, Mark::Block, *color, name);
        }
    });
    let (mut tops, mut bars) = (std::collections::BTreeMap::<u32, f64>::new(), Vec::new());
    for (name, ending, color) in kinds {
        for (length, chance) in solution.endings(ending).filter(|it| it.1 >= LEAST_PLOTTED) {
            let top = tops.entry(length).or_default();
            let label = format!("{name} in {length} {unit}: {}", precise(chance));
            let bar = Bar::new(length.into(), chance * 100.0).base_offset(*top).width(0.85);
            bars.push(bar.fill(color).stroke(egui::Stroke::NONE).name(label));
            *top += chance * 100.0;
        }
    }
    let last = tops.keys().next_back().map_or(1.0, |&length| f64::from(length));
    let heights = plot::range_from_zero(tops.into_values());
    plot::plot(ui, "exact lengths", &format::name("", unit), 0.4..=last + 0.6, heights)
        .height(280.0)
        .show(ui, |plot| {
            plot.bar_chart(
                BarChart::new("", bars).element_formatter(Box::new(|bar, _| bar.name.clone())),
            );
        });
}
