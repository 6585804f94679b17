//! The live results, which stay beside whatever is being edited.

pub mod change;
mod charts;
mod hp;
mod ladder;
mod lengths;
mod notable;
mod rows;
mod stages;
mod tallies;
mod trouble;
mod win_rate;

use std::collections::HashSet;

use egui::{Align, Frame, Layout, Margin, Panel, ScrollArea, Ui, vec2};

use super::command::{Command, Commands};
use super::context::ViewContext;
use super::find::{FindView, Opening};
use super::jobs::{Job, Outcome, Reporter};
use super::live::{FIRST_SEED, Figures};
use super::names::variant_name;
use super::theme::{self, CONTROL_HEIGHT, GAP, HEADER_HEIGHT, PANEL_MARGIN};
use super::widgets::{self, Icon, ListItem, plot, settings};
use crate::analysis::{About, Contrast, Flow, Run, Summary, why_we_lose};
use crate::battle::Rules;
use crate::exchange::Chart;
use crate::project::{Id, Problem, Project};
use tallies::{Grouping, List};

const FIND_WIDTH: f32 = 108.0;

/// A part of the panel that folds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Section {
    Stages,
    Players,
    Why,
    Length,
    Hp,
    Watch,
    Flow(Flow),
    FirstToFall,
    Moves,
}

impl Section {
    const ALL: [(Self, &'static str); 10] = [
        (Self::Stages, "Stages"),
        (Self::Players, "Players"),
        (Self::Why, "Why we lose"),
        (Self::Length, "Length"),
        (Self::Watch, "Watch"),
        (Self::Hp, "HP over time"),
        (Self::Flow(Flow::Damage), "Damage done"),
        (Self::Flow(Flow::Healing), "Healing done"),
        (Self::FirstToFall, "First to fall"),
        (Self::Moves, "Moves used"),
    ];

    fn has_chart(self) -> bool {
        !matches!(self, Self::Stages | Self::Players | Self::Why | Self::Watch)
    }

    /// What its figures are.
    fn caption(self, summary: &Summary) -> String {
        match self {
            Self::Length => format!("{}s", unit(summary)),
            Self::Hp => format!("by {}", unit(summary)),
            Self::Watch | Self::Why => String::new(),
            Self::Stages => "share of runs".into(),
            Self::Players => "win rate".into(),
            Self::Flow(_) => "HP per battle".into(),
            Self::FirstToFall => "share of battles".into(),
            Self::Moves => "per battle".into(),
        }
    }
}

/// The state of the panel.
pub struct ResultsView {
    is_hidden: bool,
    open: HashSet<Section>,
    /// For damage, and for healing.
    groupings: [Grouping; 2],
    /// While it is open, it takes the place of the figures.
    find: FindView,
    /// These play battles of their own, and only while their section is open.
    ladder: ladder::Ladder,
    why: Job<(Result<Project, Problem>, Id, u64), Contrast>,
    caveats: widgets::Caveats,
}

impl Default for ResultsView {
    fn default() -> Self {
        Self {
            is_hidden: false,
            open: [Section::Stages, Section::Length, Section::Hp, Section::Watch].into(),
            groupings: Default::default(),
            find: FindView::default(),
            ladder: Default::default(),
            why: Job::default(),
            caveats: Default::default(),
        }
    }
}

impl ResultsView {
    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let frame = Frame::new().fill(theme::colors(ui).panel);
        let is_seen =
            |section| !self.is_hidden && !self.find.is_open() && self.open.contains(&section);
        let [sees_players, sees_why] = [Section::Players, Section::Why].map(is_seen);
        if !sees_players {
            self.ladder = Default::default();
        }
        if !sees_why {
            self.why = Job::default();
        }
        if self.is_hidden {
            let margin = Margin::same(((HEADER_HEIGHT - CONTROL_HEIGHT) / 2.0) as i8);
            let rail = Panel::right("hidden results").resizable(false).exact_size(HEADER_HEIGHT);
            rail.frame(frame.inner_margin(margin)).show(ui, |ui| {
                self.is_hidden =
                    !widgets::icon_button(ui, Icon::Rewind, "Show the results").clicked();
            });
            return;
        }
        let panel = Panel::right("results").default_size(312.0).size_range(280.0..=560.0);
        panel.frame(frame).show(ui, |ui| {
            if self.find.is_open() && cx.live.encounter.is_some() {
                return self.find.show(ui, cx, out);
            }
            widgets::header(ui, |ui| {
                settings::encounter(ui, cx, ui.available_width() - CONTROL_HEIGHT - GAP, out);
                self.is_hidden =
                    widgets::icon_button(ui, Icon::Forward, "Hide the results").clicked();
            });
            if cx.live.encounter.is_none() {
                let advice = "Add an encounter in the outline, and put a party and its enemies in \
                              it. Its battles are then played here as you edit.";
                return widgets::empty_state(ui, "No encounter to play", advice);
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let margin = Margin { top: 2, ..Margin::same(PANEL_MARGIN) };
                Frame::new().inner_margin(margin).show(ui, |ui| self.contents(ui, cx, out));
            });
        });
    }

    fn contents(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        settings::run(ui, cx, out);
        ui.add_space(GAP / 2.0);
        let Some(run) = cx.live.run() else {
            ui.weak("Playing the first battles…");
            return;
        };
        let watched = widgets::fade_if_stale(ui, run.is_stale, |ui| match run.outcome {
            Ok(Ok(figures)) => self.figures(ui, cx, figures, out),
            Ok(Err(stopped)) => trouble::stopped(ui, cx.project, stopped, out),
            Err(message) => {
                widgets::failure(ui, message);
                None
            }
        });
        let encounter = &run.question.encounter;
        out.extend(watched.map(|seed| Command::Watch { encounter: encounter.clone(), seed }));
    }

    /// Like each of its parts, it returns the seed of a battle that the user wants to watch.
    fn figures(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        figures: &Figures,
        out: &mut Commands,
    ) -> Option<u64> {
        let mut watched = win_rate::show(ui, cx, figures, out);
        if let Some(id) = &cx.live.encounter {
            self.caveats.show(ui, cx.jobs, cx.project, About::Encounter(id.clone()));
        }
        watched = trouble::warnings(ui, figures).or(watched);
        let is_run = !figures.summary().stages().is_empty();
        for (section, title) in
            Section::ALL.into_iter().filter(|it| is_run || it.0 != Section::Stages)
        {
            let shown = ui.push_id(title, |ui| {
                self.heading(ui, cx, figures, (section, title), out);
                self.open.contains(&section).then(|| self.body(ui, cx, figures, section, out))?
            });
            watched = shown.inner.or(watched);
        }
        watched
    }

    fn heading(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        figures: &Figures,
        (section, title): (Section, &str),
        out: &mut Commands,
    ) {
        let line = (1.0, theme::colors(ui).line);
        ui.painter().hline(ui.max_rect().x_range(), ui.cursor().top(), line);
        ui.add_space(3.0);
        let (is_open, caption) = (self.open.contains(&section), section.caption(figures.summary()));
        let size = vec2(ui.available_width(), CONTROL_HEIGHT + 2.0);
        let is_clicked =
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 0.0;
                let can_save = is_open && section.has_chart();
                let width = match section {
                    Section::Watch => size.x - FIND_WIDTH,
                    _ if can_save => size.x - CONTROL_HEIGHT,
                    _ => size.x,
                };
                let item =
                    ListItem::group(title, is_open).detail(if is_open { &caption } else { "" });
                let item = ui.allocate_ui(vec2(width, size.y), |ui| item.show(ui)).inner;
                if can_save {
                    let chart =
                        || self.chart(cx, figures, section, format!("{title}: {}", subject(cx)));
                    plot::save_button(ui, title, chart, out);
                }
                let find = egui::Button::new("Find battles…").min_size(vec2(FIND_WIDTH, 0.0));
                if section == Section::Watch && ui.add(find).clicked() {
                    self.find.open(Opening::Typed, None);
                }
                item.clicked()
            });
        if is_clicked.inner && !self.open.remove(&section) {
            self.open.insert(section);
        }
        ui.add_space(2.0 - ui.spacing().item_spacing.y);
    }

    fn body(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        figures: &Figures,
        section: Section,
        out: &mut Commands,
    ) -> Option<u64> {
        match section {
            Section::Stages => return stages::show(ui, figures.summary()),
            Section::Players => self.ladder.show(ui, cx, out),
            Section::Why => {
                self.why.ask(
                    cx.jobs,
                    (cx.live.played(), cx.live.encounter.clone()?, cx.live.battles),
                    why,
                );
                return widgets::contrast::follow(ui, &self.why);
            }
            Section::Length => return lengths::show(ui, figures, &mut self.find),
            Section::Hp => return hp::show(ui, figures),
            Section::Watch => return notable::show(ui, figures.summary(), &mut self.find),
            Section::Flow(flow) => self.groupings[flow as usize].pick(ui, flow),
            Section::FirstToFall | Section::Moves => {}
        }
        self.list(cx, figures, section)?.show(ui)
    }

    fn list<'a>(
        &self,
        cx: &ViewContext,
        figures: &'a Figures,
        section: Section,
    ) -> Option<List<'a>> {
        match section {
            Section::Flow(flow) => {
                Some(tallies::flow(figures, flow, self.groupings[flow as usize]))
            }
            Section::FirstToFall => Some(tallies::first_to_fall(figures)),
            Section::Moves => Some(tallies::moves(cx, figures)),
            Section::Length | Section::Hp | Section::Watch => None,
            Section::Stages | Section::Players | Section::Why => None,
        }
    }

    fn chart(&self, cx: &ViewContext, figures: &Figures, section: Section, title: String) -> Chart {
        match self.list(cx, figures, section) {
            Some(list) => list.chart(title, &section.caption(figures.summary())),
            None if section == Section::Hp => charts::hp(figures, title),
            None => charts::lengths(figures, title),
        }
    }
}

fn why(
    (project, encounter, battles): &(Result<Project, Problem>, Id, u64),
    reporter: &Reporter<Contrast>,
) -> Outcome<Contrast> {
    let run = Run::new(FIRST_SEED, *battles).on_threads(std::thread::available_parallelism().ok());
    let play =
        || why_we_lose(&Rules::compile(&project.clone()?, encounter)?, &run, reporter.progress());
    play().map_err(|stopped| stopped.to_string())
}

/// The encounter and the variant that the figures are of.
fn subject(cx: &ViewContext) -> String {
    let Some(run) = cx.live.run() else { return String::new() };
    let variant = run
        .question
        .variant
        .as_ref()
        .map(|id| format!(" ({})", variant_name(cx.project, Some(id))));
    cx.encounter_name(&run.question.encounter) + &variant.unwrap_or_default()
}

/// The height of a plot, which grows with the window.
fn plot_height(ui: &Ui) -> f32 {
    (ui.ctx().content_rect().height() / 6.0 - 70.0).clamp(48.0, 120.0).round()
}

/// What lengths are counted in.
fn unit(summary: &Summary) -> &'static str {
    if summary.is_on_clock() { "second" } else { "round" }
}
