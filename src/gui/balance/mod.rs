//! The Balance tab: tools that go from what happens to what a number should be.

mod audit;
mod compare;
mod exact;
mod fit;
mod grid;
mod proposal;
mod range_plot;
mod readout;
mod rows;
mod runner;
mod sensitivity;
mod subject;
mod sweep;
mod targets;
mod tune;
mod vary;

use egui::{Frame, Margin, Panel, ScrollArea, Ui};

use super::command::Commands;
use super::context::ViewContext;
use super::theme::{self, GAP, Text};
use super::widgets::{self, Icon, ListItem};
use crate::project::{Problem, Project};
use subject::Subject;

/// One page of the tab. It keeps its question and its answer while another is shown.
trait Tool {
    fn about(&self) -> About;

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, given: Given, out: &mut Commands);
}

/// The projects that a tool makes its question of.
#[derive(Clone, Copy)]
struct Given<'a> {
    project: &'a Project,
    /// With the picked variant set, or what is wrong with that variant.
    varied: Result<&'a Project, &'a Problem>,
    /// As it was last saved.
    saved: &'a Project,
}

struct About {
    name: &'static str,
    icon: Icon,
    /// The question that it answers.
    purpose: &'static str,
}

/// The state of the tab.
pub struct BalanceView {
    tools: Vec<Box<dyn Tool>>,
    current: usize,
    subject: Option<Subject>,
}

impl Default for BalanceView {
    fn default() -> Self {
        let tools: Vec<Box<dyn Tool>> = vec![
            Box::<targets::Targets>::default(),
            Box::<compare::Compare>::default(),
            Box::<sweep::Sweep>::default(),
            Box::<grid::Grid>::default(),
            Box::<tune::Tune>::default(),
            Box::<sensitivity::Sensitivity>::default(),
            Box::<fit::Fit>::default(),
            Box::<exact::Exact>::default(),
            Box::<audit::Audit>::default(),
        ];
        Self { tools, current: 0, subject: None }
    }
}

impl BalanceView {
    /// The panel on the left, in place of the outline.
    pub fn show_tools(&mut self, ui: &mut Ui) {
        let frame = Frame::new().fill(theme::colors(ui).panel);
        Panel::left("tools").frame(frame).resizable(false).exact_size(140.0).show(ui, |ui| {
            widgets::header(ui, |ui| _ = ui.label(Text::Heading.of("Tools")));
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                Frame::new().inner_margin(Margin::symmetric(6, 2)).show(ui, |ui| self.list(ui));
            });
        });
    }

    fn list(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        for (position, tool) in self.tools.iter().enumerate() {
            let About { name, icon, purpose } = tool.about();
            let row = ListItem::new(icon, name).selected(position == self.current).show(ui);
            if row.on_hover_text(purpose).clicked() {
                self.current = position;
                ui.ctx().request_repaint();
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, saved: &Project, out: &mut Commands) {
        let Subject { project, varied, .. } = Subject::follow(&mut self.subject, cx);
        let given = Given { project, varied: varied.as_ref(), saved };
        let tool = &mut self.tools[self.current];
        let About { name, purpose, .. } = tool.about();
        widgets::wide_page(ui, name, |ui| {
            widgets::title(ui, name, "", purpose);
            ui.add_space(GAP);
            ui.push_id(name, |ui| tool.show(ui, cx, given, out));
        });
    }
}
