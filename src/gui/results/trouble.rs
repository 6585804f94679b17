//! What is wrong: a run that can't be played, and battles that stall.

use egui::{Color32, Frame, Label, Ui};

use super::change::Scale;
use super::rows::Row;
use super::tallies::{actor_name, measures};
use crate::analysis::{Measure, Stopped};
use crate::battle::Fault;
use crate::gui::command::{Command, Commands};
use crate::gui::live::Figures;
use crate::gui::names::{entry_name, place_name};
use crate::gui::theme::{self, GAP, RADIUS, Text};
use crate::gui::widgets::{self, Icon, format};
use crate::project::{Kind, Place, Project};

/// The rest are in the list of problems.
const MOST_PROBLEMS: usize = 5;

/// A tinted box under a title.
fn card<R>(
    ui: &mut Ui,
    icon: Icon,
    color: Color32,
    title: &str,
    body: impl FnOnce(&mut Ui) -> R,
) -> R {
    let frame = Frame::new().fill(color.gamma_multiply(0.1)).corner_radius(RADIUS).inner_margin(8);
    let shown = frame.show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal(|ui| {
            icon.show(ui, color);
            ui.label(Text::Heading.of(title));
        });
        body(ui)
    });
    ui.add_space(GAP / 2.0);
    shown.inner
}

/// Says why there are no figures, and returns the seed of the faulty battle if it is to be watched.
pub fn stopped(
    ui: &mut Ui,
    project: &Project,
    stopped: &Stopped,
    out: &mut Commands,
) -> Option<u64> {
    let color = theme::colors(ui).error;
    if let Stopped::Fault(fault) = stopped {
        return card(ui, Icon::Error, color, "A rule went wrong in a battle", |ui| {
            faulty_rule(ui, project, fault, out)
        });
    }
    card(ui, Icon::Error, color, "This can't be played yet", |ui| {
        let problems = stopped.problems();
        for problem in problems.iter().take(MOST_PROBLEMS) {
            place_link(ui, project, &problem.place, out);
            widgets::message::show(ui, &problem.message, Text::Body, theme::colors(ui).text);
        }
        if let Some(more @ 1..) = problems.len().checked_sub(MOST_PROBLEMS) {
            ui.label(
                Text::Caption.of(format!("And {}.", format::counted(more as u64, "more problem"))),
            );
        }
    });
    None
}

fn place_link(ui: &mut Ui, project: &Project, place: &Place, out: &mut Commands) {
    let link = |ui: &mut Ui| ui.link(place_name(project, place)).accessible_name(place.to_string());
    if !place.keys().is_empty() && link(ui).clicked() {
        out.push(Command::Reveal(place.clone()));
    }
}

fn faulty_rule(ui: &mut Ui, project: &Project, fault: &Fault, out: &mut Commands) -> Option<u64> {
    let cause = widgets::message::show(ui, &fault.message, Text::Body, theme::colors(ui).text);
    widgets::describe(cause, "Fault", fault.message.clone());
    let seed = fault.seed.map(|seed| seed.to_string());
    let actor = fault.actor.as_deref().map(|label| match label.rsplit_once('#') {
        Some((id, number)) => format!("{} {number}", entry_name(project, Kind::Actor, id)),
        None => entry_name(project, Kind::Actor, label),
    });
    for (name, value) in
        [("Rule", Some(place_name(project, &fault.place))), ("Actor", actor), ("Seed", seed)]
    {
        let Some(value) = value else { continue };
        ui.horizontal_top(|ui| {
            let caption = ui.weak(name);
            ui.add_space((36.0 - caption.rect.width()).max(0.0));
            let label = ui.add(Label::new(&value).wrap());
            widgets::describe(label, &format!("{name} of the fault"), value);
        });
    }
    ui.add_space(GAP / 2.0);
    let buttons = ui.horizontal_wrapped(|ui| {
        if ui.button("Go to the rule").clicked() {
            out.push(Command::Reveal(fault.place.clone()));
        }
        fault.seed.filter(|_| ui.button("Watch up to the fault").clicked())
    });
    buttons.inner
}

/// Warns of a baseline that isn't compared, and of battles that stall.
pub fn warnings(ui: &mut Ui, figures: &Figures) -> Option<u64> {
    let colors = theme::colors(ui);
    if let Some(trouble) = &figures.baseline_trouble {
        widgets::callout(ui, Icon::Warning, colors.warning, trouble);
    }
    let rows: Vec<_> = (measures(figures).into_iter())
        .filter_map(|measure| {
            let (text, scale) = match measure {
                Measure::Stalled => ("Drawn at the limit".into(), Scale::Share),
                Measure::Stuck(who) => (
                    format!("{}: actions with no move", actor_name(figures, &who.id)),
                    Scale::Amount,
                ),
                _ => return None,
            };
            Some(Row { measure: measure.clone(), name: text.clone(), text, scale, bar: None })
        })
        .collect();
    let is_present = |row: &&Row| figures.now().totals().contains_key(&row.measure);
    let (icon, color, title) = match rows.iter().find(is_present).map(|row| &row.measure) {
        Some(Measure::Stalled) => (Icon::Warning, colors.warning, "Battles stall"),
        Some(_) => (Icon::Warning, colors.warning, "Actions are lost"),
        None if rows.is_empty() => return None,
        None => (Icon::Check, colors.success, "Nothing stalls any more"),
    };
    card(ui, icon, color, title, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        rows.iter().fold(None, |watched, row| row.show(ui, figures).or(watched))
    })
}
