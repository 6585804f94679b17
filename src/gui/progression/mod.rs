//! The Progression tab: hits to kill by arena and merge level, beside the numbers that decide it.

mod army;
mod bands;
mod chart;
mod controls;
mod heat_map;
mod hp;
mod lines;
mod marks;
mod setup;
mod story;

use egui::{Frame, Ui};

use super::command::{Command, Commands};
use super::context::ViewContext;
use super::jobs::{Job, Outcome, Reporter};
use super::theme::{GAP, SECTION_GAP};
use super::units::{self, measure};
use super::widgets::plot::Scale;
use super::widgets::{self, draft};
use crate::analysis::{
    About, HitsToKill, TableRequest, hits_to_kill_unless_cancelled, with_targets_of,
};
use crate::project::model::Model;
use crate::project::{Id, Project};

/// A game with up to this many units, and no reference, opens on all of them.
const FEW_UNITS: usize = 9;

#[derive(Default)]
pub struct ProgressionView {
    display: Display,
    unit: Option<Id>,
    /// The units that are plotted beside it, once any have been picked.
    others: Option<Vec<Id>>,
    merges: Merges,
    enemy: Option<Id>,
    loadout: Option<Id>,
    is_timed: bool,
    shows_difference: bool,
    /// Once it has been picked.
    scale: Option<Scale>,
    lines: Tables,
    map: Tables,
    hp: hp::HpPlot,
    story: story::Story,
    army: army::Army,
    form: setup::Form,
    typed: Option<Typed>,
    caveats: widgets::Caveats,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Display {
    #[default]
    Lines,
    HeatMap,
    Army,
}

/// The merge levels that are plotted.
#[derive(Clone, Copy, Default, PartialEq)]
enum Merges {
    #[default]
    All,
    /// The one that players have in each arena.
    Usual,
    One(u32),
}

#[derive(Clone, PartialEq)]
struct Question {
    project: Project,
    /// The variant that is set in it, whose bands count too.
    variant: Option<Id>,
    request: TableRequest,
}

/// What the project would be with the text that is being typed.
struct Typed {
    from: (Project, egui::Id, String),
    project: Option<Project>,
}

/// A table, and the same of the pinned baseline.
#[derive(Default)]
struct Tables {
    now: Job<Question, HitsToKill>,
    baseline: Job<Question, HitsToKill>,
}

impl Tables {
    fn ask(&mut self, cx: &ViewContext, question: Question) {
        match cx.live.baseline() {
            Some(pinned) => self.baseline.ask(
                cx.jobs,
                Question { project: pinned.clone(), ..question.clone() },
                work_out,
            ),
            None => self.baseline = Job::default(),
        }
        self.now.ask(cx.jobs, question, work_out);
    }

    /// The baseline's table, once it is of the same units and conditions as the other.
    fn baseline(&self) -> Option<&HitsToKill> {
        let (now, then) = (self.now.answer()?.question, self.baseline.answer()?.question);
        self.baseline
            .value()
            .filter(|_| (&now.request, &now.variant) == (&then.request, &then.variant))
    }
}

fn work_out(question: &Question, reporter: &Reporter<HitsToKill>) -> Outcome<HitsToKill> {
    let Question { project, variant, request } = question;
    let project = variant.as_ref().map_or(Ok(project.clone()), |id| with_targets_of(project, id));
    hits_to_kill_unless_cancelled(
        &project.map_err(|it| it.to_string())?,
        request,
        reporter.progress(),
    )
    .map_err(|stopped| stopped.to_string())
}

fn reference_name(model: &Model) -> String {
    let reference = model.progression.as_ref().and_then(|grid| grid.reference.as_ref());
    widgets::format::name(reference.map_or("", |model| &model.name), "reference")
}

impl ProgressionView {
    /// The units that are plotted, the picked one first.
    fn plotted(&self, model: &Model) -> Vec<Id> {
        let is_unit = |id: &&Id| measure(model, id).is_some();
        let first = self.unit.as_ref().filter(is_unit).or_else(|| units::all(model).next());
        let has_reference = model.progression.as_ref().is_some_and(|it| it.reference.is_some());
        let others = match &self.others {
            Some(others) => Vec::from_iter(others.iter().filter(is_unit)),
            None if has_reference || units::all(model).nth(FEW_UNITS).is_some() => Vec::new(),
            None => units::all(model).collect(),
        };
        first
            .into_iter()
            .chain(others.into_iter().filter(|id| Some(*id) != first))
            .cloned()
            .collect()
    }

    fn enemy(&self, model: &Model) -> Option<Id> {
        let enemies = &model.progression.as_ref()?.enemies;
        let picked = self.enemy.as_ref().filter(|id| enemies.contains_key(id));
        picked.or(enemies.keys().next()).cloned()
    }

    /// Plots an actor as the enemy or as the unit, and returns whether it can be either.
    pub fn pick(&mut self, model: &Model, actor: &Id, is_alone: bool) -> bool {
        if model.progression.as_ref().is_some_and(|grid| grid.enemies.contains_key(actor)) {
            self.enemy = Some(actor.clone());
        } else if measure(model, actor).is_some() {
            self.unit = Some(actor.clone());
            self.others = if is_alone { Some(Vec::new()) } else { self.others.take() };
        } else {
            return false;
        }
        if self.display == Display::Army {
            self.display = Display::Lines;
        }
        true
    }

    /// The panel on the left, in place of the outline.
    pub fn show_form(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let plotted = self.plotted(cx.model);
        self.form.show(ui, cx, &plotted, out);
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let (Some(enemy), Some(grid)) = (self.enemy(cx.model), &cx.model.progression) else {
            return setup::show_invitation(ui, cx, out);
        };
        self.loadout.take_if(|id| !grid.loadouts.contains_key(id));
        let (height, project) = (ui.available_height(), self.as_typed(ui, cx));
        let plotted = self.plotted(project.model());
        let request = TableRequest {
            enemy: Some(enemy.to_string()),
            loadout: self.loadout.as_ref().map(Id::to_string),
            units: Vec::new(),
            is_timed: self.is_timed,
        };
        let question = Question { project, variant: cx.live.variant.clone(), request };
        match self.display {
            // The map scrolls by itself, under its titles.
            Display::HeatMap => {
                Frame::new().inner_margin(SECTION_GAP).show(ui, |ui| {
                    self.caveats.show(ui, cx.jobs, cx.project, About::Table(Some(enemy.clone())));
                    self.table_controls(ui, cx, grid, &enemy);
                    self.show_map(ui, cx, question, &plotted, out);
                });
            }
            Display::Lines => widgets::wide_page(ui, "progression", |ui| {
                self.caveats.show(ui, cx.jobs, cx.project, About::Table(Some(enemy.clone())));
                self.table_controls(ui, cx, grid, &enemy);
                ui.horizontal_wrapped(|ui| {
                    self.unit_controls(ui, cx, &plotted);
                    ui.add_space(GAP);
                    plotted
                        .iter()
                        .filter(|_| plotted.len() == 1)
                        .for_each(|it| controls::unit_fields(ui, cx, it, out));
                });
                // What is left for the two plots, once the controls and titles have theirs.
                let room = (height - ui.min_rect().height() - 186.0).max(300.0);
                let share = if plotted.len() > 1 { 0.68 } else { 0.58 };
                self.show_lines(ui, cx, question.clone(), &plotted, (room * share).round(), out);
                let scale = self.scale();
                self.hp.show(
                    ui,
                    cx,
                    question,
                    scale,
                    (room * (1.0 - share)).round().max(120.0),
                    out,
                );
            }),
            Display::Army => widgets::wide_page(ui, "army", |ui| {
                self.caveats.show(ui, cx.jobs, cx.project, About::Everything);
                ui.horizontal_wrapped(|ui| {
                    self.display_control(ui);
                    self.army.controls(ui, cx, out);
                });
                army::line_ups(ui, cx, grid, out);
                self.army.show(ui, cx, (height - ui.min_rect().height() - 150.0).max(320.0), out);
            }),
        }
    }

    /// The project in view, with a number that is being typed already in it.
    fn as_typed(&mut self, ui: &Ui, cx: &ViewContext) -> Project {
        let ends_in_a_number =
            |text: &str| text.trim_end().ends_with(|it: char| it.is_ascii_digit() || it == '%');
        let Some(draft) = draft::peek(ui.ctx()).filter(|it| ends_in_a_number(&it.text)) else {
            self.typed = None;
            return cx.project.clone();
        };
        let from = (cx.project.clone(), draft.field, draft.text.clone());
        let typed = self.typed.take().filter(|it| it.from == from).unwrap_or_else(|| {
            let project = match draft.edit() {
                Command::Edit(edit) => cx.project.apply(&edit).ok(),
                Command::Edits(edits) => cx.project.apply_all(&edits).ok(),
                _ => None,
            };
            Typed { from, project }
        });
        self.typed.insert(typed).project.clone().unwrap_or_else(|| cx.project.clone())
    }
}
