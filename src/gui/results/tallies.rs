//! The lists: damage, healing, who falls first, and the moves used.

use std::collections::BTreeSet;

use egui::Ui;

use super::change::Scale;
use super::rows::Row;
use crate::analysis::{Fighter, Flow, Measure, Source};
use crate::battle::Team;
use crate::exchange::Chart;
use crate::gui::context::ViewContext;
use crate::gui::live::Figures;
use crate::gui::theme::{GAP, Text};
use crate::gui::widgets::sides::{side_color, side_name};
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
struct TallyEntry<'a> {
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

/// A flow's name, and what to say if there is none of it.
fn words(flow: Flow) -> (&'static str, &'static str) {
    match flow {
        Flow::Damage => ("Damage", "No one loses any HP."),
        Flow::Healing => ("Healing", "No one is healed."),
    }
}

impl Grouping {
    pub fn pick(&mut self, ui: &mut Ui, flow: Flow) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            for (option, text) in
                [(Self::Move, "By move"), (Self::Actor, "By actor"), (Self::Target, "By target")]
            {
                let name = format!("{} {}", words(flow).0, text.to_lowercase());
                ui.selectable_value(self, option, text).accessible_name(name);
            }
        });
    }
}

pub fn flow(figures: &Figures, flow: Flow, grouping: Grouping) -> List<'_> {
    let (noun, none) = words(flow);
    let entries = measures(figures).into_iter().filter_map(|measure| {
        let (of, team, text, word) = match (measure, grouping) {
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
        let heading = side_name(team).to_owned();
        let name = format!("{noun} {word} {text}, {}", heading.to_lowercase());
        (*of == flow).then_some(TallyEntry { measure, team, heading, text, name })
    });
    let entries = largest_first(figures, entries.collect());
    List { figures, entries, scale: Scale::Amount, none }
}

pub fn first_to_fall(figures: &Figures) -> List<'_> {
    let entries = measures(figures).into_iter().filter_map(|measure| {
        let Measure::FallsFirst(Fighter { team, id }) = measure else { return None };
        let (heading, text) = (side_name(*team).to_owned(), actor_name(figures, id));
        Some(TallyEntry {
            measure,
            team: *team,
            heading,
            name: format!("{text} falls first"),
            text,
        })
    });
    let entries = largest_first(figures, entries.collect());
    List { figures, entries, scale: Scale::Share, none: "No one falls." }
}

pub fn moves<'a>(cx: &ViewContext, figures: &'a Figures) -> List<'a> {
    let mut entries: Vec<_> = (measures(figures).into_iter())
        .filter_map(|measure| {
            let Measure::Uses(Fighter { team, id }, used) = measure else { return None };
            let heading = actor_name(figures, id);
            let text = name_of(figures, &Source::Move(used.clone()));
            let name = format!("{heading} uses {text}");
            let (actors, moves) = (&cx.model.actors, &cx.model.moves);
            let order = (team.other(), actors.get_index_of(id), id, moves.get_index_of(used));
            Some((order, TallyEntry { measure, team: *team, heading, text, name }))
        })
        .collect();
    entries.sort_by_key(|(order, _)| *order);
    let entries = entries.into_iter().map(|(_, entry)| entry).collect();
    List { figures, entries, scale: Scale::Amount, none: "No one uses a move." }
}

/// The enemies come first, since they are what is usually being tuned.
fn largest_first<'a>(figures: &Figures, mut entries: Vec<TallyEntry<'a>>) -> Vec<TallyEntry<'a>> {
    entries.sort_by_cached_key(|entry| {
        let sum = figures.now().totals().get(entry.measure).map(|total| total.sum);
        std::cmp::Reverse((entry.team, sum))
    });
    entries
}

/// Measures of one kind, in the order in which they are shown.
pub struct List<'a> {
    figures: &'a Figures,
    entries: Vec<TallyEntry<'a>>,
    scale: Scale,
    /// What to say if it is empty.
    none: &'static str,
}

impl List<'_> {
    pub fn show(self, ui: &mut Ui) -> Option<u64> {
        if self.entries.is_empty() {
            ui.weak(self.none);
        }
        let full = Team::BOTH.map(|team| self.full_bar(team));
        ui.spacing_mut().item_spacing.y = 0.0;
        let (mut watched, mut under) = (None, None);
        for TallyEntry { measure, team, heading, text, name } in self.entries {
            let group = Some((team, heading));
            if let Some((_, heading)) = group.as_ref().filter(|_| group != under) {
                ui.add_space(GAP / 2.0);
                let indented = egui::Frame::new().inner_margin(egui::Margin::symmetric(4, 1));
                indented.show(ui, |ui| ui.label(Text::Caption.of(heading)));
            }
            under = group;
            let bar = Some((side_color(ui, team), full[team as usize]));
            let row = Row { measure: measure.clone(), text, name, scale: self.scale, bar };
            watched = row.show(ui, self.figures).or(watched);
        }
        watched
    }

    /// Each side has bars of its own scale, since their HP can be orders of magnitude apart.
    fn full_bar(&self, team: Team) -> f64 {
        if self.scale == Scale::Share {
            return 1.0;
        }
        let runs = [self.figures.now()].into_iter().chain(self.figures.before());
        let own = self.entries.iter().filter(|entry| entry.team == team);
        let means = runs.flat_map(|run| own.clone().map(|entry| run.mean(entry.measure)));
        means.fold(f64::MIN_POSITIVE, f64::max)
    }

    /// A table with a row for each measure. Shares are in per cent.
    pub fn chart(self, title: String, caption: &str) -> Chart {
        let (factor, suffix) = if self.scale == Scale::Share { (100.0, ", %") } else { (1.0, "") };
        let columns = ["Now", "Was", "Diff", "Low", "High"];
        let chart = Chart::new(title, format!("{caption}{suffix}"), "").diverging();
        let chart =
            chart.categories(columns.into_iter().take(if self.figures.before().is_some() {
                5
            } else {
                1
            }));
        self.entries.into_iter().fold(chart, |chart, TallyEntry { measure, heading, text, .. }| {
            let before = self.figures.before().map(|before| before.mean(measure));
            let change = self.figures.change(measure);
            let change =
                change.into_iter().flat_map(|it| [it.mean, it.interval.low, it.interval.high]);
            let values = [self.figures.now().mean(measure)].into_iter().chain(before).chain(change);
            chart.heat_row(format!("{heading}: {text}"), values.map(|value| value * factor))
        })
    }
}
