//! The Balance tab: tools that go from what happens to what a number should be.

mod audit;
mod compare;
mod exact;
mod fit;
mod grid;
mod proposal;
mod range_plot;
mod rank;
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
use super::variant::banner::Scope;
use super::widgets::{self, Icon, ListItem};
use crate::analysis;
use crate::project::Project;
use crate::project::model::Player;
use subject::Subject;

/// A page of the tab that asks about the project in view. It keeps its question and its answer
/// while another is shown.
trait ViewTool {
    fn about(&self) -> About;

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands);
}

/// A page of the tab that applies variants itself, and so needs the project as it is written.
trait Tool {
    fn about(&self) -> About;

    /// Which project its context has.
    fn scope(&self) -> Scope {
        Scope::Written
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, given: Given, out: &mut Commands);
}

/// Keeps from a [`ViewTool`] every project but the one in view.
#[derive(Default)]
struct InView<T>(T);

impl<T: ViewTool> Tool for InView<T> {
    fn about(&self) -> About {
        self.0.about()
    }

    fn scope(&self) -> Scope {
        Scope::InView
    }

    fn show(&mut self, ui: &mut Ui, cx: &ViewContext, _: Given, out: &mut Commands) {
        self.0.show(ui, cx, out);
    }
}

/// The versions of the project as it is written, with no variant set.
#[derive(Clone, Copy)]
pub struct Given<'a> {
    pub project: &'a Project,
    /// As it was last saved.
    pub saved: &'a Project,
    /// As it was pinned.
    pub baseline: Option<&'a Project>,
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
    written: Option<Subject>,
    shown: Option<Subject>,
    caveats: widgets::Caveats,
}

impl Default for BalanceView {
    fn default() -> Self {
        let tools: Vec<Box<dyn Tool>> = vec![
            Box::<targets::Targets>::default(),
            Box::<compare::Compare>::default(),
            Box::<InView<sweep::Sweep>>::default(),
            Box::<grid::Grid>::default(),
            Box::<tune::Tune>::default(),
            Box::<InView<sensitivity::Sensitivity>>::default(),
            Box::<InView<rank::Rank>>::default(),
            Box::<InView<fit::Fit>>::default(),
            Box::<InView<exact::Exact>>::default(),
            Box::<audit::Audit>::default(),
        ];
        Self { tools, current: 0, written: None, shown: None, caveats: Default::default() }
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

    pub fn pick(&mut self, name: &str) {
        self.current =
            self.tools.iter().position(|tool| tool.about().name == name).unwrap_or(self.current);
    }

    pub fn manual_page(&self) -> &'static str {
        match self.tools[self.current].about().name {
            "Compare" | "Grid" | "Sensitivity" => "compare.md",
            "Rank" => "players.md#rank",
            "Sweep" | "Tune" => "tuning.md",
            "Fit" => "tuning.md#fit",
            "Exact" => "players.md#exact-results",
            "Audit" => "balance.md#audit",
            _ => "balance.md",
        }
    }

    /// What the tool that is shown is about.
    pub fn scope(&self) -> Scope {
        self.tools[self.current].scope()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, given: Given, out: &mut Commands) {
        let tool = &mut self.tools[self.current];
        let About { name, purpose, .. } = tool.about();
        // Each target names its own player, and an audit is of the brains.
        let player = if ["Targets", "Fit", "Audit"].contains(&name) {
            Player::Script
        } else {
            cx.live.player
        };
        let project = &Subject::follow(&mut self.written, given.project).with_player(player);
        let given = Given { project, ..given };
        let shown = Subject::follow(&mut self.shown, cx.project).with_player(player);
        let cx = &ViewContext::new(&shown, cx.live, cx.jobs);
        widgets::wide_page(ui, name, |ui| {
            widgets::title(ui, name, "", purpose);
            if player != Player::Script {
                let words = format!(
                    "The {} player plays the party, as picked in the results.",
                    player.id()
                );
                widgets::reading(
                    ui,
                    "Player",
                    Text::Caption.of(words).color(theme::colors(ui).accent),
                );
            }
            ui.add_space(GAP);
            let about = match (name, &cx.live.encounter) {
                ("Fit", _) => analysis::About::Table(None),
                ("Targets" | "Compare" | "Grid" | "Audit", _) | (_, None) => {
                    analysis::About::Everything
                }
                (_, Some(id)) => analysis::About::Encounter(id.clone()),
            };
            self.caveats.show(ui, cx.jobs, cx.project, about);
            ui.push_id(name, |ui| tool.show(ui, cx, given, out));
        });
    }
}
