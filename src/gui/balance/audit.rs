//! The audit: what does nothing, and the battles that stall.

use egui::{Align, Layout, Ui};

use super::runner::{Question, Runner};
use super::{About, Given, Tool};
use crate::analysis::{self, AUDIT_BATTLES, Finding, Grounds, Run};
use crate::gui::command::{Command, Commands, Tab};
use crate::gui::context::ViewContext;
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::names::place_name;
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, Icon, format};
use crate::project::{Id, Project};

const MAX_WIDTH: f32 = 760.0;
const EFFORTS: [u64; 3] = [AUDIT_BATTLES, 10 * AUDIT_BATTLES, 100 * AUDIT_BATTLES];

pub struct Audit {
    runner: Runner<Inspection>,
    battles: u64,
}

impl Default for Audit {
    fn default() -> Self {
        Self { runner: Runner::default(), battles: AUDIT_BATTLES }
    }
}

#[derive(Clone, PartialEq)]
struct Inspection {
    project: Project,
    battles: u64,
}

impl Question for Inspection {
    type Answer = analysis::Audit;

    fn size(&self) -> Option<u64> {
        let model = self.project.model();
        Some(self.battles * (model.encounters.len() * (model.variants.len() + 1)) as u64)
    }

    fn answer(&self, reporter: &Reporter<Self::Answer>) -> Outcome<Self::Answer> {
        let variants: Vec<Id> = self.project.model().variants.keys().cloned().collect();
        analysis::audit(&self.project, &variants, &Run::new(0, self.battles), reporter.progress())
            .map_err(|stopped| stopped.to_string())
    }
}

impl Tool for Audit {
    fn about(&self) -> About {
        let purpose = "Which rules do nothing, and which battles never end?";
        About { name: "Audit", icon: Icon::Warning, purpose }
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, given: Given, out: &mut Commands) {
        ui.set_max_width(ui.available_width().min(MAX_WIDTH));
        ui.horizontal(|ui| {
            for battles in EFFORTS {
                ui.selectable_value(&mut self.battles, battles, format::count(battles));
            }
            ui.label(Text::Caption.of("battles of each encounter, in each variant"));
        });
        let inspection = Inspection { project: given.project.clone(), battles: self.battles };
        self.runner.start_once(cx.jobs, &inspection);
        self.runner.controls(ui, cx.jobs, "Run the audit", Ok(&inspection));
        self.runner.show_answer(ui, Ok(&inspection), |ui, asked, audit| {
            summary(ui, audit);
            for group in audit.findings.chunk_by(|one, other| one.kind == other.kind) {
                widgets::section(ui, group[0].kind.title());
                group.iter().for_each(|finding| row(ui, &asked.project, finding, out));
            }
        });
    }
}

fn summary(ui: &mut Ui, audit: &analysis::Audit) {
    let battles = format::counted(audit.battles, "battle");
    if audit.findings.is_empty() {
        widgets::reading(ui, "Findings", Text::Heading.of("Nothing found"));
        ui.label(format!("No unused rule, idle counter or stall came up in {battles}."));
    } else {
        let found = format::counted(audit.findings.len() as u64, "finding");
        widgets::reading(ui, "Findings", Text::Heading.of(format!("{found} in {battles}")));
    }
}

fn row(ui: &mut Ui, project: &Project, finding: &Finding, out: &mut Commands) {
    let colors = theme::colors(ui);
    let (ink, help) = match finding.evidence {
        Grounds::Proven => (colors.warning, "This holds for every battle that can be played."),
        Grounds::Seen { .. } => (colors.warning, "The battle with this seed shows it."),
        Grounds::Unseen { .. } => (
            colors.muted,
            "So many battles got this far, and none went otherwise. A rarer one might.",
        ),
    };
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let evidence = Text::Caption.of(finding.evidence.to_string()).color(ink);
                ui.label(evidence).on_hover_text(help);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Truncate);
                    if ui.link(place_name(project, &finding.place)).clicked() {
                        out.push(Command::Reveal(finding.place.clone()));
                    }
                });
            });
        });
        widgets::message::show(ui, &finding.message, Text::Body, colors.text);
    });
    if let Grounds::Seen { scenario, seed, .. } = &finding.evidence
        && ui.button("Watch").on_hover_text(format!("Plays the battle with seed {seed}")).clicked()
    {
        let (encounter, variant) = (scenario.encounter.clone(), scenario.variant.clone());
        out.push(Command::WatchAgain {
            encounter,
            variant,
            player: crate::project::model::Player::Script,
            seed: *seed,
        });
        out.push(Command::ShowTab(Tab::Replay));
    }
    ui.add_space(GAP);
}
