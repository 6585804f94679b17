//! Which values are free: groups, with a tick for each value.

use std::collections::HashSet;

use egui::{Checkbox, Ui};
use indexmap::IndexMap;

use crate::battle::Values;
use crate::formula::Number;
use crate::gui::balance::rows;
use crate::gui::context::ViewContext;
use crate::gui::theme::{CONTROL_HEIGHT, Text};
use crate::gui::widgets::{self, Icon, format};
use crate::project::model::{Formula, Measure};
use crate::project::resolve::Lineage;
use crate::project::{Place, Project};

const COLUMN: f32 = 200.0;

struct FreeNumber {
    path: String,
    name: String,
    text: String,
}

#[derive(Default)]
pub struct Choice {
    /// The project that `groups` were listed from.
    listed: Option<Project>,
    groups: IndexMap<String, Vec<FreeNumber>>,
    ticked: HashSet<String>,
    open: Option<String>,
    shows_all: bool,
}

impl Choice {
    pub fn free(&self) -> Vec<String> {
        let paths = self.groups.values().flatten().map(|entry| &entry.path);
        paths.filter(|path| self.ticked.contains(*path)).cloned().collect()
    }

    /// The values without a tick, in groups that have one.
    pub fn held(&self) -> Vec<String> {
        let is_free = |entry: &FreeNumber| self.ticked.contains(&entry.path);
        let entries = self.groups.values().filter(|group| group.iter().any(is_free)).flatten();
        entries.filter(|entry| !is_free(entry)).map(|entry| entry.path.clone()).collect()
    }

    /// For bands, the enemies' HP curves start out ticked.
    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, is_for_bands: bool) {
        const FIRST_GROUPS: usize = 6;
        if self.listed.as_ref() != Some(cx.project) {
            let is_first = self.listed.replace(cx.project.clone()).is_none();
            self.groups = groups(cx);
            let enemies = cx.model.progression.iter().flat_map(|table| table.enemies.keys());
            let curves = enemies.filter_map(|id| Values::new(cx.project).curve_behind_hp(id, 1));
            for (id, _) in curves.filter(|_| is_first && is_for_bands) {
                let entries = self.groups.get(&curve_group(&id)).into_iter().flatten();
                self.ticked.extend(entries.map(|entry| entry.path.clone()));
            }
        }
        ui.label(Text::Caption.of("Free to change"));
        ui.horizontal_wrapped(|ui| {
            let mut hidden = 0;
            for (position, (name, entries)) in self.groups.iter().enumerate() {
                let count = entries.iter().filter(|it| self.ticked.contains(&it.path)).count();
                if position >= FIRST_GROUPS && !self.shows_all && count == 0 {
                    hidden += 1;
                    continue;
                }
                cell(ui, |ui| {
                    let is_open = self.open.as_ref() == Some(name);
                    let icon = if is_open { Icon::Expanded } else { Icon::Collapsed };
                    if widgets::icon_button(ui, icon, &format!("Choose among {name}")).clicked() {
                        self.open = (!is_open).then(|| name.clone());
                    }
                    let (mut is_all, total) = (count == entries.len(), entries.len());
                    let is_some = count > 0 && !is_all;
                    if ui.add(Checkbox::new(&mut is_all, name).indeterminate(is_some)).changed() {
                        entries.iter().for_each(|entry| tick(&mut self.ticked, entry, is_all));
                    }
                    let tally =
                        if is_some { format!("{count} of {total}") } else { total.to_string() };
                    ui.label(Text::Caption.of(tally));
                });
            }
            if hidden > 0 {
                cell(ui, |ui| self.shows_all |= ui.link(format!("{hidden} more groups")).clicked());
            }
        });
        let Some(entries) = self.open.as_ref().and_then(|name| self.groups.get(name)) else {
            return;
        };
        ui.separator();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for entry in entries {
                cell(ui, |ui| {
                    ui.add_space(CONTROL_HEIGHT + ui.spacing().item_spacing.x);
                    let mut is_free = self.ticked.contains(&entry.path);
                    if ui.checkbox(&mut is_free, &entry.name).changed() {
                        tick(&mut self.ticked, entry, is_free);
                    }
                    ui.label(Text::Caption.of(&entry.text));
                });
            }
        });
        ui.separator();
    }
}

fn curve_group(id: &str) -> String {
    format!("{} curve", format::name("", id))
}

fn tick(ticked: &mut HashSet<String>, entry: &FreeNumber, is_free: bool) {
    _ = if is_free { ticked.insert(entry.path.clone()) } else { ticked.remove(&entry.path) };
}

/// One of a flow of equal columns.
fn cell(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    rows::cell(ui, COLUMN, egui::Align::Min, |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        contents(ui);
    });
}

/// The likeliest groups come first: the units' damage, and the curves that enemies read.
fn groups(cx: &ViewContext) -> IndexMap<String, Vec<FreeNumber>> {
    let mut found = Vec::new();
    let mut add = |rank: u8, group: String, name: String, place: &Place, formula: &Formula| {
        if formula.text.parse::<Number>().is_ok() {
            let entry =
                FreeNumber { path: place.to_string(), name, text: formula.text.to_string() };
            found.push((rank, group, entry));
        }
    };
    let enemies: Vec<_> =
        cx.model.progression.iter().flat_map(|grid| grid.enemies.keys()).collect();
    let mut moves = Vec::new();
    for (id, _) in cx.model.actors.iter().filter(|(_, actor)| !actor.template) {
        let lineage = Lineage::of(cx.model, id).ok();
        let measure = lineage.as_ref().and_then(|it| it.nearest(|actor| actor.measure.as_ref()));
        let side = match measure.map(|measure| &*measure.value) {
            _ if enemies.contains(&id) => "Enemy",
            Some(Measure::Hits { of }) => {
                moves.push(of.id.clone());
                "Unit"
            }
            _ => continue,
        };
        for (stat, formula) in cx.stats(id) {
            let (rank, group) = match (side, &**stat) {
                ("Unit", "damage") => (0, "Unit damages".into()),
                ("Enemy", "damage") | ("Unit", _) => {
                    (5, format::name("", &format!("{side}_{stat}")))
                }
                _ => (2, format::name("", &format!("{side}_{stat}"))),
            };
            add(rank, group, cx.actor_name(id), &Place::of(["actors", id, "stats", stat]), formula);
        }
    }
    for (id, found) in cx.model.moves.iter().filter(|(id, _)| moves.contains(id)) {
        if let Some(damage) = &found.damage {
            add(0, "Move damages".into(), cx.move_name(id), &damage.place, damage);
        }
    }
    let read: Vec<_> = enemies.iter().flat_map(|id| cx.stats(id).into_values()).collect();
    for (id, curve) in cx.model.curves.iter() {
        let rank = if read.iter().any(|formula| widgets::mentions(formula, id)) { 1 } else { 4 };
        for (level, formula) in crate::gui::edit::curve_points(curve) {
            add(rank, curve_group(id), format!("Level {level}"), &formula.place, formula);
        }
    }
    for (id, constant) in cx.model.constants.iter() {
        add(1, "Constants".into(), format::name("", id), &constant.value.place, &constant.value);
    }
    found.sort_by_key(|(rank, ..)| *rank);
    let mut groups = IndexMap::<_, Vec<_>>::new();
    found.into_iter().for_each(|(_, group, entry)| groups.entry(group).or_default().push(entry));
    groups
}
