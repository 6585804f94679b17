//! The Progression tab: hits to kill by arena and merge level, beside the numbers that decide it.

mod chart;

mod levers;

use egui::Ui;

use super::command::Commands;
use super::context::ViewContext;
use super::jobs::{Job, Outcome, Reporter};
use super::theme::GAP;
use super::widgets;
use crate::analysis::{HitsToKill, TableRequest, hits_to_kill};
use crate::battle::Lineage;
use crate::project::model::{Measure, Model};
use crate::project::{Id, Project};

const PICKER_WIDTH: f32 = 184.0;

#[derive(Default)]
pub struct ProgressionView {
    unit: Option<Id>,
    enemy: Option<Id>,
    table: Job<Question, HitsToKill>,
}

#[derive(Clone, PartialEq)]
struct Question {
    project: Project,
    enemy: Id,
}

fn work_out(question: &Question, _: &Reporter<HitsToKill>) -> Outcome<HitsToKill> {
    let request = TableRequest { enemy: Some(question.enemy.to_string()), ..Default::default() };
    hits_to_kill(&question.project, &request).map_err(|stopped| stopped.to_string())
}

/// What an actor's row shows, if it has one.
fn measure<'a>(model: &'a Model, actor: &str) -> Option<&'a Measure> {
    let lineage = Lineage::of(model, actor).ok().filter(|lineage| !lineage.own().1.template)?;
    Some(&lineage.nearest(|actor| actor.measure.as_ref())?.value)
}

fn units(model: &Model) -> impl Iterator<Item = &Id> {
    model.actors.keys().filter(|id| measure(model, id).is_some())
}

impl ProgressionView {
    /// The unit that is plotted.
    pub fn unit(&self, model: &Model) -> Option<Id> {
        let picked = self.unit.as_ref().filter(|id| measure(model, id).is_some());
        picked.or_else(|| units(model).next()).cloned()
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
        true
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
        let enemies: Vec<_> =
            cx.model.progression.iter().flat_map(|grid| grid.enemies.keys()).collect();
        let enemy = self
            .enemy
            .as_ref()
            .filter(|id| enemies.contains(id))
            .or(enemies.first().copied())
            .cloned();
        let (Some(mut unit), Some(mut enemy)) = (self.unit(cx.model), enemy) else {
            let advice = "To plot hits to kill by arena, give the project a `progression` with an enemy, and each unit a `measure`.";
            return widgets::empty_state(ui, "This project has no progression", advice);
        };
        // What is left for the two plots, once the controls and titles have theirs.
        let room = (ui.available_height() - 168.0).max(320.0);
        widgets::wide_page(ui, "progression", |ui| {
            ui.horizontal_wrapped(|ui| {
                if actor_picker(ui, cx, "Unit", &mut unit, units(cx.model)) {
                    self.unit = Some(unit.clone());
                }
                if actor_picker(ui, cx, "Against", &mut enemy, enemies.into_iter()) {
                    self.enemy = Some(enemy.clone());
                }
                ui.add_space(2.0 * GAP);
                levers::unit_fields(ui, cx, &unit, out);
            });
            let question = Question { project: cx.project.clone(), enemy: enemy.clone() };
            self.table.ask(cx.jobs, question, work_out);
            chart::show(ui, cx, &unit, self.table.answer(), (room * 0.58).round(), out);
            levers::enemy_hp(ui, cx, &enemy, (room * 0.42).round(), out);
        });
    }
}

fn actor_picker<'a>(
    ui: &mut Ui,
    cx: &ViewContext,
    caption: &str,
    current: &mut Id,
    actors: impl Iterator<Item = &'a Id>,
) -> bool {
    let options: Vec<_> = actors.map(|id| (id.clone(), cx.actor_name(id))).collect();
    let mut is_changed = false;
    widgets::captioned(ui, caption, PICKER_WIDTH, |ui| {
        is_changed = widgets::picker(ui, caption, PICKER_WIDTH, current, &options);
    });
    is_changed
}
