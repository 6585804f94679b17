//! Fits the hits-to-kill table to its reference or its bands.

mod answer;
mod choice;

use egui::Ui;

use super::runner::{Question, Runner};
use super::{About, ViewTool, vary};
use crate::analysis::{self, FitRequest, Standard};
use crate::formula::Number;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::theme::GAP;
use crate::gui::widgets::{self, Icon};
use crate::project::model::{Goal, Progression};
use crate::project::{Id, Place, Project};

const PICKER_WIDTH: f32 = 168.0;
const STEPS: [&str; 10] = ["0.01", "0.1", "0.5", "1", "2", "5", "10", "25", "50", "100"];

#[derive(Default)]
pub struct Fit {
    choice: choice::Choice,
    step: Option<Number>,
    enemy: Option<String>,
    prefers_bands: bool,
    keeps_targets: bool,
    runner: Runner<Fitting>,
}

#[derive(Clone, PartialEq)]
struct Fitting {
    project: Project,
    variant: Option<Id>,
    request: FitRequest,
}

impl Question for Fitting {
    type Answer = answer::Answer;
    const UNIT: &'static str = "cell";

    fn answer(&self, reporter: &Reporter<Self::Answer>) -> Outcome<Self::Answer> {
        let project = match &self.variant {
            Some(id) => {
                analysis::with_targets_of(&self.project, id).map_err(|it| it.to_string())?
            }
            None => self.project.clone(),
        };
        let fit = analysis::fit(&project, &self.request, reporter.progress());
        Ok(answer::Answer::new(&self.project, fit.map_err(|stopped| stopped.to_string())?))
    }
}

impl ViewTool for Fit {
    fn about(&self) -> About {
        let purpose =
            "Which numbers bring hits to kill into their bands, or nearest to a reference model?";
        About { name: "Fit", icon: Icon::Curve, purpose }
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let has_bands =
            cx.model.targets.values().any(|it| matches!(*it.goal.value, Goal::Band { .. }));
        let Some(grid) =
            cx.model.progression.as_ref().filter(|grid| has_bands || grid.reference.is_some())
        else {
            ui.label("This project has no band and no reference to fit to. Drag across the plot on the Progression tab to set a band of hits. A reference is the model that you want to match, such as the game that you are porting. Give the progression one, with formulas for HP and damage, and give the units and enemies their reference figures.");
            if ui.button("Open the progression…").clicked() {
                out.push(Command::Reveal(Place::of(["progression"])));
            }
            return;
        };
        self.choice.show(ui, cx, grid.reference.is_none());
        ui.add_space(GAP);
        let has_targets = self.settings(ui, cx, grid, has_bands);
        let request = FitRequest {
            vary: self.choice.free(),
            hold: self.choice.held(),
            step: self.step.clone(),
            standard: (has_bands && self.prefers_bands).then_some(Standard::Bands),
            enemy: self.enemy.clone(),
            keeps_targets: self.keeps_targets && has_targets,
        };
        let fitting =
            Fitting { project: cx.project.clone(), variant: cx.live.variant.clone(), request };
        let is_ready = !fitting.request.vary.is_empty();
        let question = if is_ready { Ok(&fitting) } else { Err("Tick the values that may change") };
        self.runner.controls(ui, cx.jobs, "Find best fit", question);
        self.runner.show_answer(ui, question, |ui, asked, answer| {
            if vary::is_in_view(ui, cx, asked.variant.as_ref()) {
                answer.show(ui, cx, out);
            }
        });
    }
}

impl Fit {
    /// Gives whether the project has targets that a fit can keep.
    fn settings(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        grid: &Progression,
        has_bands: bool,
    ) -> bool {
        self.enemy.take_if(|id| !grid.enemies.contains_key(id.as_str()));
        let has_targets = !cx.model.targets.is_empty();
        let steps = STEPS.map(|step| (step.parse().ok(), format!("Multiples of {step}")));
        let steps: Vec<_> =
            [(None, "As fine as it is written".into())].into_iter().chain(steps).collect();
        let enemies = grid.enemies.keys().map(|id| (Some(id.to_string()), cx.actor_name(id)));
        let enemies: Vec<_> = [(None, "Automatic".into())].into_iter().chain(enemies).collect();
        ui.horizontal_wrapped(|ui| {
            if has_bands && grid.reference.is_some() {
                let aims = [(false, "The reference".into()), (true, "The bands".into())];
                widgets::captioned(ui, "Fit to", PICKER_WIDTH, |ui| {
                    widgets::picker(ui, "Fit to", PICKER_WIDTH, &mut self.prefers_bands, &aims);
                });
            }
            widgets::captioned(ui, "Step", PICKER_WIDTH, |ui| {
                widgets::picker(ui, "Step", PICKER_WIDTH, &mut self.step, &steps);
            });
            widgets::captioned(ui, "Against", PICKER_WIDTH, |ui| {
                widgets::picker(ui, "Against", PICKER_WIDTH, &mut self.enemy, &enemies);
            });
            if has_targets {
                widgets::captioned(ui, "Balance targets", PICKER_WIDTH, |ui| {
                    ui.checkbox(&mut self.keeps_targets, "Keep targets")
                        .on_hover_text("Takes only values with which the other targets still hold");
                });
            }
        });
        has_targets
    }
}
