//! The lists: damage, healing, who falls first, and the moves used.

use std::collections::BTreeSet;

use egui::Ui;

use super::change::Scale;
use super::rows::Row;
use super::side;
use crate::analysis::{Fighter, Flow, Measure, Source};
use crate::battle::Team;
use crate::gui::context::ViewContext;
use crate::gui::live::Figures;
use crate::gui::theme::{GAP, Text};
use crate::project::Id;

/// What damage or healing is listed by.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Grouping {
    #[default]
    Move,
    Actor,
    Target,
}

/// A row before it has a bar, under the heading that it shares with its neighbours.
struct Entry<'a> {
    measure: &'a Measure,
    team: Team,
    heading: String,
    text: String,
    name: String,
}

/// The measures that came up now or in the baseline.
pub fn measures(figures: &Figures) -> BTreeSet<&Measure> {
    let runs = [figures.now()].into_iter().chain(figures.before());
    runs.flat_map(|run| run.totals().keys()).collect()
}

fn name_of(figures: &Figures, source: &Source) -> String {
    let label = figures.now().label(source).or_else(|| figures.before()?.label(source));
    label.map(|label| label.name.to_string()).unwrap_or_default()
}

pub fn actor_name(figures: &Figures, id: &Id) -> String {
    name_of(figures, &Source::Own(id.clone()))
}

pub fn flow(ui: &mut Ui, figures: &Figures, flow: Flow, grouping: &mut Grouping) -> Option<u64> {
    let (noun, none) = match flow {
        Flow::Damage => ("Damage", "No one loses any HP."),
        Flow::Healing => ("Healing", "No one is healed."),
    };
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        for (option, text) in [
            (Grouping::Move, "By move"),
            (Grouping::Actor, "By actor"),
            (Grouping::Target, "By target"),
        ] {
            let button = ui.selectable_value(grouping, option, text);
            button.accessible_name(format!("{noun} {}", text.to_lowercase()));
        }
    });
    let entries = measures(figures).into_iter().filter_map(|measure| {
        let (of, team, text, word) = match (measure, *grouping) {
            (Measure::From(of, team, source), Grouping::Move) => {
                let name = name_of(figures, source);
                let text = match source {
                    Source::Move(_) => name,
                    Source::Status(_) => format!("{name} (status)"),
                    Source::Own(_) => format!("{name}'s hooks"),
                };
                (of, *team, text, "from")
            }
            (Measure::By(of, who), Grouping::Actor) => {
                (of, who.team, actor_name(figures, &who.id), "by")
            }
            (Measure::To(of, who), Grouping::Target) => {
                (of, who.team, actor_name(figures, &who.id), "to")
            }
            _ => return None,
        };
        let heading = side(ui, team).0.to_owned();
        let name = format!("{noun} {word} {text}, {}", heading.to_lowercase());
        (*of == flow).then_some(Entry { measure, team, heading, text, name })
    });
    let entries = largest_first(figures, entries.collect());
    list(ui, figures, entries, Scale::Amount, none)
}

pub fn first_to_fall(ui: &mut Ui, figures: &Figures) -> Option<u64> {
    let entries = measures(figures).into_iter().filter_map(|measure| {
        let Measure::FallsFirst(Fighter { team, id }) = measure else { return None };
        let (heading, text) = (side(ui, *team).0.to_owned(), actor_name(figures, id));
        Some(Entry { measure, team: *team, heading, name: format!("{text} falls first"), text })
    });
    let entries = largest_first(figures, entries.collect());
    list(ui, figures, entries, Scale::Share, "No one falls.")
}

pub fn moves(ui: &mut Ui, cx: &ViewContext, figures: &Figures) -> Option<u64> {
    let mut entries: Vec<_> = (measures(figures).into_iter())
        .filter_map(|measure| {
            let Measure::Uses(Fighter { team, id }, used) = measure else { return None };
            let heading = actor_name(figures, id);
            let text = name_of(figures, &Source::Move(used.clone()));
            let name = format!("{heading} uses {text}");
            let (actors, moves) = (&cx.model.actors, &cx.model.moves);
            let order = (team.other(), actors.get_index_of(id), id, moves.get_index_of(used));
            Some((order, Entry { measure, team: *team, heading, text, name }))
        })
        .collect();
    entries.sort_by_key(|(order, _)| *order);
    let entries = entries.into_iter().map(|(_, entry)| entry).collect();
    list(ui, figures, entries, Scale::Amount, "No one uses a move.")
}

/// The enemies come first, since they are what is usually being tuned.
fn largest_first<'a>(figures: &Figures, mut entries: Vec<Entry<'a>>) -> Vec<Entry<'a>> {
    entries.sort_by_cached_key(|entry| {
        let sum = figures.now().totals().get(entry.measure).map(|total| total.sum);
        std::cmp::Reverse((entry.team, sum))
    });
    entries
}

fn list(
    ui: &mut Ui,
    figures: &Figures,
    entries: Vec<Entry>,
    scale: Scale,
    none: &str,
) -> Option<u64> {
    if entries.is_empty() {
        ui.weak(none);
    }
    let runs = [figures.now()].into_iter().chain(figures.before());
    let means = runs.flat_map(|run| entries.iter().map(|entry| run.mean(entry.measure)));
    let full = if scale == Scale::Share { 1.0 } else { means.fold(f64::MIN_POSITIVE, f64::max) };
    ui.spacing_mut().item_spacing.y = 0.0;
    let (mut watched, mut under) = (None, None);
    for Entry { measure, team, heading, text, name } in entries {
        let group = Some((team, heading));
        if let Some((_, heading)) = group.as_ref().filter(|_| group != under) {
            ui.add_space(GAP / 2.0);
            let indented = egui::Frame::new().inner_margin(egui::Margin::symmetric(4, 1));
            indented.show(ui, |ui| ui.label(Text::Caption.of(heading)));
        }
        under = group;
        let bar = Some((side(ui, team).1, full));
        let row = Row { measure: measure.clone(), text, name, scale, bar };
        watched = row.show(ui, figures).or(watched);
    }
    watched
}
