//! Marks a result with what it can reach that the project doesn't model.

use egui::{Frame, Label, Ui};

use super::{Icon, describe, message};
use crate::analysis::{About, caveats};
use crate::gui::jobs::{Job, Jobs};
use crate::gui::theme::{self, GAP, RADIUS, Text};
use crate::project::Project;

#[derive(Default)]
pub struct Caveats {
    found: Job<(Project, About), Vec<String>>,
    is_open: bool,
}

impl Caveats {
    pub fn show(&mut self, ui: &mut Ui, jobs: &Jobs, project: &Project, about: About) {
        if project.model().caveats.is_empty() {
            return;
        }
        self.found
            .ask(jobs, (project.clone(), about), |(project, about), _| Ok(caveats(project, about)));
        let Some(all @ [first, others @ ..]) = self.found.value().map(Vec::as_slice) else {
            return;
        };
        let colors = theme::colors(ui);
        let frame = Frame::new().fill(colors.warning.gamma_multiply(0.1)).corner_radius(RADIUS);
        frame.inner_margin(8).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.horizontal(|ui| {
                Icon::Warning.show(ui, colors.warning);
                let title = ui.add(Label::new(Text::Body.of("The game may differ").strong()));
                describe(title, "Caveats", all.join(" "));
                let more = if self.is_open {
                    "Show less".into()
                } else {
                    format!("and {} more", others.len())
                };
                self.is_open ^= !others.is_empty() && ui.link(more).clicked();
            });
            for text in [first].into_iter().chain(others.iter().filter(|_| self.is_open)) {
                message::show(ui, text, Text::Body, colors.text);
            }
        });
        ui.add_space(GAP / 2.0);
    }
}
