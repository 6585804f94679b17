//! The numbers that move the win rate most, as ranked bars.

use egui::{Label, Ui};

use super::rows::{Axis, link, row, text};
use super::runner::{Question, Runner};
use super::{About, ViewTool, vary};
use crate::analysis::{self, Evidence, Nudge, Nudges, Run, percent};
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::live::FIRST_SEED;
use crate::gui::names::place_name;
use crate::gui::results::change::Scale;
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, Icon, format};
use crate::project::{Id, Project};

const STEP_WIDTH: f32 = 84.0;
const GROUPS: [(Evidence, &str, &str); 3] = [
    (Evidence::Clear, "Effects", "Points of win rate for one step, with the 95% interval"),
    (Evidence::Noise, "Within noise", "Chance would explain these, among so many numbers"),
    (Evidence::NoBattleChanged, "Changed no battle", "Every outcome and length was the same"),
];

#[derive(Default)]
pub struct Sensitivity {
    runner: Runner<Ranking>,
}

#[derive(Clone, PartialEq)]
struct Ranking {
    /// With the variant set.
    project: Project,
    variant: Option<Id>,
    encounter: Id,
    battles: u64,
}

impl Question for Ranking {
    type Answer = analysis::Sensitivity;

    fn answer(&self, reporter: &Reporter<Self::Answer>) -> Outcome<Self::Answer> {
        let (run, progress) = (Run::new(FIRST_SEED, self.battles), reporter.progress());
        Nudges::find(&self.project, &self.encounter, &[], progress)
            .and_then(|nudges| {
                nudges.play(&run, progress, |so_far| reporter.so_far(|| so_far.clone()))
            })
            .map_err(|stopped| stopped.to_string())
    }
}

impl ViewTool for Sensitivity {
    fn about(&self) -> About {
        let purpose = "Which numbers move the win rate most?";
        About { name: "Sensitivity", icon: Icon::Number, purpose }
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let Some(encounter) = cx.live.encounter.clone() else {
            ui.label("This project has no encounter to play.");
            return;
        };
        let played = format!(
            "Plays {}, {} for each number, as in the results. A step is 1 for a whole number, \
             5 points for a chance (1 below 10%), and 0.1 for another decimal.",
            vary::picked(cx),
            format::counted(cx.live.battles, "battle"),
        );
        ui.add(Label::new(Text::Caption.of(played)).wrap());
        let (project, variant) = (cx.project.clone(), cx.live.variant.clone());
        let question = Ranking { project, variant, encounter, battles: cx.live.battles };
        self.runner.controls(ui, cx.jobs, "Rank the numbers", Ok(&question));
        self.runner.show_answer(ui, Ok(&question), |ui, asked, found| {
            if vary::is_in_view(ui, cx, asked.variant.as_ref()) {
                ranking(ui, &asked.project, found, out);
            }
        });
    }
}

fn ranking(ui: &mut Ui, project: &Project, found: &analysis::Sensitivity, out: &mut Commands) {
    ui.set_max_width(ui.available_width().min(1100.0));
    ui.spacing_mut().item_spacing.y = 2.0;
    let tried = found.effects.len() + found.refused.len();
    let all = format::counted((tried + found.left) as u64, "number");
    ui.horizontal(|ui| {
        let words =
            format!("Tried {tried} of {all}, from a win rate of {}", percent(found.win_rate));
        widgets::reading(ui, "Numbers tried", Text::Body.of(words));
        if found.left > 0 {
            let share = tried as f64 / (tried + found.left) as f64;
            widgets::bar(ui, 160.0, share, theme::colors(ui).accent);
        }
    });
    let name_width = ui.available_width() * 0.42;
    let rest = ui.available_width() - name_width - STEP_WIDTH - 2.0 * GAP;
    let axis = Axis::over(Scale::Share, rest, found.effects.iter().map(|it| &it.change));
    let start = |ui: &mut Ui, nudge: &Nudge, out: &mut Commands| {
        let name = place_name(project, &nudge.value.place);
        if link(ui, name_width, &name).clicked() {
            out.push(Command::Reveal(nudge.value.place.clone()));
        }
        text(ui, STEP_WIDTH, Text::Body.of(format!("{} → {}", nudge.value.text, nudge.to)).weak());
        name
    };
    for (evidence, title, meaning) in GROUPS {
        let count = found.with(evidence).count();
        if count > 0 || evidence == Evidence::Clear {
            let title = format!("{title} ({count})");
            widgets::section_with(ui, &title, |ui| _ = ui.label(Text::Caption.of(meaning)));
        }
        let is_plotted = evidence != Evidence::NoBattleChanged;
        if count > 0 && is_plotted {
            row(ui, title, |ui| {
                ui.add_space(name_width + STEP_WIDTH + 2.0 * GAP);
                axis.show_marks(ui);
            });
        }
        for effect in found.with(evidence) {
            row(ui, &effect.nudge.value.path, |ui| {
                let name = format!("Effect of {}", start(ui, &effect.nudge, out));
                let is_clear = evidence == Evidence::Clear;
                if is_plotted && axis.show(ui, &name, &effect.change, is_clear).clicked() {
                    out.push(Command::Reveal(effect.nudge.value.place.clone()));
                }
            });
        }
    }
    if !found.refused.is_empty() {
        widgets::section(ui, &format!("Can't be played after the step ({})", found.refused.len()));
    }
    for (nudge, why) in &found.refused {
        row(ui, &nudge.value.path, |ui| {
            start(ui, nudge, out);
            text(ui, ui.available_width(), why.replace('\n', " "));
        });
    }
}
