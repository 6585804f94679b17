//! The page of a weighted table or a named brain: its tree, with the odds of someone who uses it.

use egui::Ui;

use super::outline::{self, Line, Part, Root};
use super::{BehaviourView, rows};
use crate::analysis::RuleOdds;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::fresh;
use crate::gui::theme::{self, Text};
use crate::gui::widgets::{self, Icon};
use crate::project::model::{At, Brain};
use crate::project::{Id, Kind, Place, Project};

/// An actor whose rules lead to a place, and the encounter that gives it those rules, if one does.
type User = (Id, Option<Id>);

/// The last user that was looked for. Looking can lay out the rules of every actor.
#[derive(Default)]
pub struct LastUser(Option<((Project, Place), Option<User>)>);

impl LastUser {
    fn of(&mut self, cx: &ViewContext, place: &Place) -> Option<User> {
        let question = (cx.project.clone(), place.clone());
        self.0.take_if(|(asked, _)| *asked != question);
        self.0.get_or_insert_with(|| (question, user(cx, place))).1.clone()
    }
}

fn user(cx: &ViewContext, place: &Place) -> Option<User> {
    let leads_there = |rule: &At<Brain>| {
        outline::lines(cx, rule).iter().any(|line| match line.part {
            Part::NewEntry(table) => table.place == *place,
            Part::Rule { rule, .. } => rule.place == *place,
            _ => false,
        })
    };
    let mut fighters = cx.model.actors.iter().filter(|(_, actor)| !actor.template);
    let own =
        fighters.find(|(id, _)| Root::of(cx.model, id).is_some_and(|it| leads_there(&it.rule)));
    own.map(|(id, _)| (id.clone(), None)).or_else(|| {
        cx.model.encounters.iter().find_map(|(id, encounter)| {
            let mut slots = encounter.enemies.members.iter().chain(&encounter.party.members);
            let slot = slots.find(|slot| slot.brain.as_ref().is_some_and(leads_there))?;
            Some((slot.actor.id.clone(), Some(id.clone())))
        })
    })
}

/// Whether every line of the table or brain at `place` has odds of 0.
fn is_idle(cx: &ViewContext, odds: &RuleOdds, place: &Place, lines: &[Line]) -> bool {
    let entries = fresh::ids(cx.project, place).map(|id| place.child(id));
    let rules = lines.iter().filter_map(|line| match line.part {
        Part::Rule { rule, .. } => Some(rule.place.clone()),
        _ => None,
    });
    let mut chances = entries.chain(rules).map(|place| odds.of(&place)).peekable();
    chances.peek().is_some() && chances.all(|chance| chance.is_zero())
}

/// Returns whether it drew anything. Rules that no one uses have no odds.
pub fn show(
    ui: &mut Ui,
    cx: &ViewContext,
    (kind, id, place): (Kind, &Id, &Place),
    view: &mut BehaviourView,
    out: &mut Commands,
) -> bool {
    let Some((actor, encounter)) = &view.last_user.of(cx, place) else { return false };
    let draw = outline::draw(id, Place::root());
    let lines = match cx.model.brains.get(id).filter(|_| kind == Kind::Brain) {
        Some(rule) => outline::lines(cx, rule),
        // The first line would only repeat the page's title.
        None => (outline::lines(cx, &draw).into_iter().skip(1))
            .map(|line| Line { depth: line.depth - 1, ..line })
            .collect(),
    };

    view.stand_in = Some(actor.clone());
    let encounter = encounter.as_ref().or(cx.live.encounter.as_ref());
    let test_state = view.test_states.entry(actor.clone()).or_default();
    view.figures.refresh(cx, actor, encounter, test_state.changes());
    let figures = view.figures.of(actor);
    super::heading(ui, cx, &format!("As {} uses it", cx.actor_name(actor)), &figures);
    ui.push_id("test state", |ui| test_state.show(ui, cx, actor, figures.scene));
    ui.push_id("notes", |ui| {
        if let Some(why) = figures.why_no_odds(cx, actor, None) {
            widgets::callout(ui, Icon::Warning, theme::colors(ui).warning, &why);
        } else if figures.odds.is_some_and(|(odds, _)| is_idle(cx, odds, place, &lines)) {
            let name = cx.actor_name(actor);
            ui.label(Text::Caption.of(format!(
                "Nothing here makes {name}'s choice in this test state. Change it to see the odds."
            )));
        }
    });
    rows::show(ui, cx, (actor, &lines), &figures, &mut view.opened, out);
    // The test state may have changed, and no further frame is sure to come.
    view.figures.refresh(cx, actor, encounter, test_state.changes());
    true
}
