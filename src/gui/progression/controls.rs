//! The controls above the plots.

use egui::{Button, Ui};

use super::{Display, Merges, ProgressionView};
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::form::text_width;
use crate::gui::theme::GAP;
use crate::gui::units::{self, Damage};
use crate::gui::widgets::{self, Field, format};
use crate::project::Id;
use crate::project::model::Progression;

const WIDTH: f32 = 136.0;
/// The first row's pickers take no more than they need, so that they fit a small window.
const NARROW: f32 = 88.0;
const ARROW_WIDTH: f32 = 24.0;

/// A drop-down list under its caption. Returns what was picked, if it is another.
pub(super) fn pick<T: Clone + PartialEq>(
    ui: &mut Ui,
    caption: &str,
    current: &T,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    pick_from(ui, caption, WIDTH, current, options)
}

/// The same, as wide as its longest option if that needs more than `least_width`.
fn pick_from<T: Clone + PartialEq>(
    ui: &mut Ui,
    caption: &str,
    least_width: f32,
    current: &T,
    options: impl IntoIterator<Item = (T, String)>,
) -> Option<T> {
    let (options, mut picked) = (Vec::from_iter(options), current.clone());
    let needs = options.iter().map(|(_, text)| text_width(ui, text) + ARROW_WIDTH);
    let width = needs.fold(least_width, f32::max).min(2.0 * WIDTH);
    widgets::captioned(ui, caption, width, |ui| {
        widgets::picker(ui, caption, width, &mut picked, &options);
    });
    (picked != *current).then_some(picked)
}

impl ProgressionView {
    pub(super) fn display_control(&mut self, ui: &mut Ui) {
        const SEGMENT: f32 = (2.0 * WIDTH + GAP - 4.0) / 3.0;
        widgets::captioned(ui, "Show", 2.0 * WIDTH + GAP, |ui| {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                for (display, name) in [
                    (Display::Lines, "Lines"),
                    (Display::HeatMap, "Heat map"),
                    (Display::Army, "Army"),
                ] {
                    let button = Button::new(name).selected(self.display == display);
                    if ui.add_sized([SEGMENT, ui.spacing().interact_size.y], button).clicked() {
                        self.display = display;
                    }
                }
            });
        });
    }

    pub(super) fn table_controls(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        grid: &Progression,
        enemy: &Id,
    ) {
        ui.horizontal_wrapped(|ui| {
            self.display_control(ui);
            let measures = [(false, "Hits to kill".into()), (true, "Time to kill".into())];
            self.is_timed =
                pick_from(ui, "Measure", NARROW, &self.is_timed, measures).unwrap_or(self.is_timed);
            let enemies = grid.enemies.keys().map(|id| (id.clone(), cx.actor_name(id)));
            if let Some(enemy) = pick_from(ui, "Against", NARROW, enemy, enemies) {
                self.enemy = Some(enemy);
            }
            let loadouts = (grid.loadouts.iter())
                .map(|(id, loadout)| (Some(id.clone()), format::name(&loadout.name, id)));
            let loadouts = [(None, "None".into())].into_iter().chain(loadouts);
            if !grid.loadouts.is_empty()
                && let Some(loadout) = pick_from(ui, "Loadout", NARROW, &self.loadout, loadouts)
            {
                self.loadout = loadout;
            }
        });
    }

    pub(super) fn unit_controls(&mut self, ui: &mut Ui, cx: &ViewContext, plotted: &[Id]) {
        let Some((unit, others)) = plotted.split_first() else { return };
        let all = Vec::from_iter(units::all(cx.model).cloned());
        if let Some(unit) =
            pick(ui, "Unit", unit, all.iter().map(|id| (id.clone(), cx.actor_name(id))))
        {
            (self.unit, self.others) = (
                Some(unit),
                Some(if plotted.len() == all.len() { Vec::new() } else { others.into() }),
            );
        }
        let summary = match others {
            [] => "No other unit".into(),
            [only] => cx.actor_name(only),
            _ if plotted.len() == all.len() => "All units".into(),
            others => format::counted(others.len() as u64, "unit"),
        };
        let toggles = all.iter().filter(|id| *id != unit).map(|id| {
            let tick = if others.contains(id) { "Remove" } else { "Add" };
            (Comparing::Toggle(id.clone()), format!("{tick} {}", cx.actor_name(id)))
        });
        let whole = [(Comparing::All, "Add all".into()), (Comparing::None, "Remove all".into())];
        let options = [(Comparing::AsItIs, summary)].into_iter().chain(whole).chain(toggles);
        match pick(ui, "Compare with", &Comparing::AsItIs, options) {
            Some(Comparing::All) => self.others = Some(all),
            Some(Comparing::None) => self.others = Some(Vec::new()),
            Some(Comparing::Toggle(id)) => {
                let kept = others.iter().filter(|other| **other != id).cloned();
                self.others =
                    Some(kept.chain((!others.contains(&id)).then(|| id.clone())).collect());
            }
            Some(Comparing::AsItIs) | None => {}
        }
        let most = self.lines.now.value().map(|table| table.merges);
        if matches!((self.merges, most), (Merges::One(merge), Some(most)) if merge > most) {
            self.merges = Merges::All;
        }
        let levels =
            (1..=most.unwrap_or(0)).map(|merge| (Merges::One(merge), format!("Merge {merge}")));
        let levels = [(Merges::All, "All".into()), (Merges::Usual, "What players have".into())]
            .into_iter()
            .chain(levels);
        self.merges = pick(ui, "Merge level", &self.merges, levels).unwrap_or(self.merges);
    }
}

#[derive(Clone, PartialEq)]
enum Comparing {
    AsItIs,
    All,
    None,
    Toggle(Id),
}

/// The figures that the unit's damage is worked out from.
pub(super) fn unit_fields(ui: &mut Ui, cx: &ViewContext, unit: &Id, out: &mut Commands) {
    let Some(Damage { formula, stats }) = Damage::of(cx.model, unit) else { return };
    if let Some(damage) = formula.filter(|_| stats.is_empty()) {
        widgets::captioned(ui, "Damage", widgets::width_for(damage), |ui| {
            Field::new(format!("{} damage", cx.actor_name(unit)), damage).show(ui, cx, out);
        });
    }
    for stat in stats {
        widgets::stat_field(ui, cx, unit, stat, out);
    }
}
