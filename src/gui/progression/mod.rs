//! The Progression tab: hits to kill by arena and merge level, beside the numbers that decide it.

mod army;
mod chart;
mod controls;
mod heat_map;
mod levers;
mod setup;
mod story;

use egui::{Frame, Ui};

use super::command::Commands;
use super::context::ViewContext;
use super::jobs::{Job, Outcome, Reporter};
use super::theme::{GAP, SECTION_GAP};
use super::widgets;
use crate::analysis::{HitsToKill, TableRequest, hits_to_kill_unless_cancelled};
use crate::project::model::{Measure, Model};
use crate::project::resolve::Lineage;
use crate::project::{Id, Project};

#[derive(Default)]
pub struct ProgressionView {
    display: Display,
    unit: Option<Id>,
    /// The units that are plotted beside it.
    others: Vec<Id>,
    /// The one merge level that is plotted, or else all.
    merge: Option<u32>,
    enemy: Option<Id>,
    loadout: Option<Id>,
    is_timed: bool,
    shows_difference: bool,
    lines: Job<Question, HitsToKill>,
    map: Job<Question, HitsToKill>,
    story: story::Story,
    army: army::Army,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Display {
    #[default]
    Lines,
    HeatMap,
    Army,
}

#[derive(Clone, PartialEq)]
struct Question {
    project: Project,
    request: TableRequest,
}

fn work_out(question: &Question, reporter: &Reporter<HitsToKill>) -> Outcome<HitsToKill> {
    hits_to_kill_unless_cancelled(&question.project, &question.request, reporter.progress())
        .map_err(|stopped| stopped.to_string())
}

/// What an actor's row shows, if it has one.
fn measure<'a>(model: &'a Model, actor: &str) -> Option<&'a Measure> {
    let lineage = Lineage::of(model, actor).ok().filter(|lineage| !lineage.own().1.template)?;
    Some(&lineage.nearest(|actor| actor.measure.as_ref())?.value)
}

fn units(model: &Model) -> impl Iterator<Item = &Id> {
    model.actors.keys().filter(|id| measure(model, id).is_some())
}

fn reference_name(model: &Model) -> String {
    let reference = model.progression.as_ref().and_then(|grid| grid.reference.as_ref());
    widgets::format::name(reference.map_or("", |model| &model.name), "reference")
}

impl ProgressionView {
    /// The unit that is plotted.
    pub fn unit(&self, model: &Model) -> Option<Id> {
        let picked = self.unit.as_ref().filter(|id| measure(model, id).is_some());
        picked.or_else(|| units(model).next()).cloned()
    }

    fn enemy(&self, model: &Model) -> Option<Id> {
        let enemies = &model.progression.as_ref()?.enemies;
        let picked = self.enemy.as_ref().filter(|id| enemies.contains_key(id));
        picked.or(enemies.keys().next()).cloned()
    }

    /// Plots an actor as the unit or as the enemy, and returns whether it can be either.
    pub fn pick(&mut self, model: &Model, actor: &Id) -> bool {
        let is_enemy =
            model.progression.as_ref().is_some_and(|grid| grid.enemies.contains_key(actor));
        let slot = match (is_enemy, measure(model, actor)) {
            (true, _) => &mut self.enemy,
            (false, Some(_)) => &mut self.unit,
            (false, None) => return false,
        };
        *slot = Some(actor.clone());
        if self.display == Display::Army {
            self.display = Display::Lines;
        }
        true
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let (Some(unit), Some(enemy), Some(grid)) =
            (self.unit(cx.model), self.enemy(cx.model), &cx.model.progression)
        else {
            return setup::show(ui, cx, out);
        };
        self.others.retain(|id| *id != unit && measure(cx.model, id).is_some());
        self.loadout.take_if(|id| !grid.loadouts.contains_key(id));
        let height = ui.available_height();
        match self.display {
            // The map scrolls by itself, under its titles.
            Display::HeatMap => {
                Frame::new().inner_margin(SECTION_GAP).show(ui, |ui| {
                    self.table_controls(ui, cx, grid, &enemy);
                    self.show_map(ui, cx, &unit, &enemy, out);
                });
            }
            Display::Lines => widgets::wide_page(ui, "progression", |ui| {
                self.table_controls(ui, cx, grid, &enemy);
                ui.horizontal_wrapped(|ui| {
                    self.unit_controls(ui, cx, &unit);
                    ui.add_space(GAP);
                    levers::unit_fields(ui, cx, &unit, out);
                });
                // What is left for the two plots, once the controls and titles have theirs.
                let room = (height - ui.min_rect().height() - 152.0).max(300.0);
                self.show_lines(ui, cx, &unit, &enemy, (room * 0.58).round(), out);
                levers::enemy_hp(ui, cx, &enemy, (room * 0.42).round(), out);
            }),
            Display::Army => widgets::wide_page(ui, "army", |ui| {
                ui.horizontal_wrapped(|ui| {
                    self.display_control(ui);
                    self.army.controls(ui, cx, out);
                });
                self.army.show(ui, cx, (height - 200.0).max(320.0), out);
            }),
        }
    }

    fn question(&self, cx: &ViewContext, enemy: &Id, units: Vec<String>) -> Question {
        let request = TableRequest {
            enemy: Some(enemy.to_string()),
            loadout: self.loadout.as_ref().map(Id::to_string),
            units,
            is_timed: self.is_timed,
        };
        Question { project: cx.project.clone(), request }
    }
}
