//! The pickers that say what is plotted.

use egui::{Button, Ui};

use super::{Display, ProgressionView, units};
use crate::gui::context::ViewContext;
use crate::gui::form::text_width;
use crate::gui::theme::GAP;
use crate::gui::widgets::{self, format};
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

    pub(super) fn unit_controls(&mut self, ui: &mut Ui, cx: &ViewContext, unit: &Id) {
        let named = |id: &Id| (id.clone(), cx.actor_name(id));
        if let Some(unit) = pick(ui, "Unit", unit, units(cx.model).map(named)) {
            self.unit = Some(unit);
        }
        let summary = match &self.others[..] {
            [] => "No other unit".into(),
            [only] => cx.actor_name(only),
            others => format::counted(others.len() as u64, "unit"),
        };
        let toggles = units(cx.model).filter(|id| *id != unit).map(|id| {
            let tick = if self.others.contains(id) { "Remove" } else { "Add" };
            (Some(id.clone()), format!("{tick} {}", cx.actor_name(id)))
        });
        let toggles = [(None, summary)].into_iter().chain(toggles);
        if let Some(Some(id)) = pick(ui, "Compare with", &None, toggles) {
            match self.others.iter().position(|other| *other == id) {
                Some(index) => drop(self.others.remove(index)),
                None => self.others.push(id),
            }
        }
        let merges = self.lines.value().map_or(u32::MAX, |table| table.merges);
        self.merge.take_if(|merge| *merge > merges);
        let levels = (1..=self.lines.value().map_or(0, |table| table.merges))
            .map(|merge| (Some(merge), format!("Merge {merge}")));
        let levels = [(None, "All".into())].into_iter().chain(levels);
        self.merge = pick(ui, "Merge level", &self.merge, levels).unwrap_or(self.merge);
    }
}
