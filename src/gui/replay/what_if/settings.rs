//! The values that a what-if sets, and the menu of those that belong to an actor.

use egui::{Align, Label, Layout, Popup, ScrollArea, TextEdit, Ui};

use super::Decision;
use super::values::Catalogue;
use crate::formula::{self, Number};
use crate::gui::theme::{self, CONTROL_HEIGHT, Text};
use crate::gui::widgets::{self, Icon};
use crate::project::{Id, typed_value};
use crate::replay::WhatIf;

#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub enum Scope {
    /// A part of the battle's state, by a key such as `rat#2.hp`.
    Battle,
    /// A value of the project, by its path.
    Project,
}

#[derive(Clone, PartialEq)]
pub struct Setting {
    pub scope: Scope,
    pub key: String,
    /// What was typed. While it is empty, nothing is set.
    text: String,
    wants_focus: bool,
}

impl Setting {
    pub fn all_of(what_if: &WhatIf) -> Vec<Self> {
        let new =
            |scope, key: &String, text| Self { scope, key: key.clone(), text, wants_focus: false };
        let state = what_if.state.iter().map(|(key, it)| new(Scope::Battle, key, it.to_string()));
        let values = what_if.values.iter().map(|(path, it)| new(Scope::Project, path, it.clone()));
        state.chain(values).collect()
    }

    /// Adds a setting to type into, or goes to the one that is there.
    pub fn open(settings: &mut Vec<Self>, scope: Scope, key: &str) {
        match settings.iter_mut().find(|it| it.scope == scope && it.key == key) {
            Some(setting) => setting.wants_focus = true,
            None => settings.push(Self {
                scope,
                key: key.into(),
                text: String::new(),
                wants_focus: true,
            }),
        }
    }

    fn number(&self) -> Result<Number, String> {
        formula::constant(&typed_value(&self.text)?).map_err(|error| error.message)
    }

    fn mistake(&self) -> Option<String> {
        match self.scope {
            _ if self.text.trim().is_empty() => None,
            Scope::Battle => self.number().err(),
            Scope::Project => typed_value(&self.text).err(),
        }
    }

    pub fn is_readable(&self) -> bool {
        self.mistake().is_none()
    }

    /// What can't be read is left out.
    pub fn add_to(&self, what_if: WhatIf) -> WhatIf {
        match (self.scope, self.number()) {
            _ if self.text.trim().is_empty() || !self.is_readable() => what_if,
            (Scope::Battle, Ok(number)) => what_if.with_state(&self.key, number),
            (Scope::Battle, Err(_)) => what_if,
            (Scope::Project, _) => what_if.with_value(&self.key, self.text.trim()),
        }
    }

    /// Draws its row, with the value that holds without it. Returns whether it is to stay.
    pub fn show(&mut self, ui: &mut Ui, title: &str, was: &str) -> bool {
        let row = ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let goes =
                    widgets::icon_button(ui, Icon::Close, &format!("Drop {title}")).clicked();
                let field = TextEdit::singleline(&mut self.text)
                    .id(egui::Id::unique(("what if", self.scope, &self.key)))
                    .hint_text(was)
                    .align(egui::Align2::RIGHT_CENTER);
                let width = if self.scope == Scope::Battle { 64.0 } else { 104.0 };
                let field = ui
                    .add_sized([width, CONTROL_HEIGHT], field)
                    .accessible_name(format!("What if {title}"));
                widgets::select_on_focus(ui, &field, &self.text);
                if std::mem::take(&mut self.wants_focus) {
                    field.request_focus();
                    field.scroll_to_me(None);
                }
                field.on_hover_text(format!("Without the what-if: {was}"));
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(title).truncate())
                });
                !goes
            })
        });
        if let Some(mistake) = self.mistake() {
            ui.label(Text::Caption.of(mistake).color(theme::colors(ui).error));
        }
        row.inner.inner
    }
}

/// Something about an actor that can be set.
struct Trait {
    group: &'static str,
    id: Id,
    name: String,
    now: String,
}

/// All that can be set about an actor, as it is just before the decision.
fn traits(decision: &Decision, actor: usize, catalogue: Option<&Catalogue>) -> Vec<Trait> {
    let (replay, at) = (&decision.replay, decision.frame.saturating_sub(1));
    let Some(condition) = replay.condition(actor, at) else { return Vec::new() };
    let now = condition.hp.to_string();
    let mut traits = vec![Trait { group: "Life", id: "hp".into(), name: "HP".into(), now }];
    let pools = replay.pools(replay.cast()[actor].team, at);
    for (group, figures) in [
        ("Stats", &condition.stats[..]),
        ("Counters", &condition.counters),
        ("Its side's pools", pools),
    ] {
        traits.extend(figures.iter().map(|(id, value)| {
            let name = replay.glossary().stat_name(id).to_owned();
            Trait { group, id: id.clone(), name, now: value.to_string() }
        }));
    }
    for (id, name) in catalogue.iter().flat_map(|it| &it.statuses) {
        let now = condition.statuses.iter().find(|it| it.id == *id).map_or("0".into(), |held| {
            let left = replay.status_left(held, &replay.frames()[decision.frame]);
            left.map_or("lasting".into(), |left| left.to_string())
        });
        traits.push(Trait {
            group: "Statuses, by time left",
            id: id.clone(),
            name: name.clone(),
            now,
        });
    }
    traits
}

/// The section for the battle's state.
pub fn state(
    ui: &mut Ui,
    decision: &Decision,
    catalogue: Option<&Catalogue>,
    settings: &mut Vec<Setting>,
) {
    let cast = decision.replay.cast();
    widgets::section_with(ui, "Actors", |ui| {
        let add = ui.button("Change…").accessible_name("Change an actor");
        Popup::menu(&add).show(|ui| {
            ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
                for (actor, _) in decision.replay.conditions(decision.frame.saturating_sub(1)) {
                    ui.menu_button(&cast[actor].name, |ui| {
                        offer(ui, &cast[actor].label, &traits(decision, actor, catalogue), settings)
                    });
                }
            });
        });
    });
    if settings.iter().all(|it| it.scope != Scope::Battle) {
        ui.label(Text::Caption.of("Set anyone's HP, a stat, a counter, a pool or a status."));
    }
    settings.retain_mut(|setting| {
        if setting.scope != Scope::Battle {
            return true;
        }
        let (label, id) = setting.key.split_once('.').unwrap_or_default();
        let actor = cast.iter().position(|member| member.label == label);
        let traits = actor.map(|actor| traits(decision, actor, catalogue)).unwrap_or_default();
        let (name, now) = match traits.iter().find(|it| &*it.id == id) {
            Some(found) => (&*found.name, &*found.now),
            None => (decision.replay.glossary().stat_name(id), ""),
        };
        let title = format!("{}: {name}", actor.map_or(label, |actor| &cast[actor].name));
        setting.show(ui, &title, now)
    });
}

fn offer(ui: &mut Ui, label: &str, traits: &[Trait], settings: &mut Vec<Setting>) {
    ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
        for group in traits.chunk_by(|a, b| a.group == b.group) {
            ui.label(Text::Caption.of(group[0].group));
            for Trait { id, name, now, .. } in group {
                let button = egui::Button::new(name).shortcut_text(Text::Caption.of(now));
                if ui.add(button).accessible_name(format!("Set {name}")).clicked() {
                    Setting::open(settings, Scope::Battle, &format!("{label}.{id}"));
                }
            }
        }
    });
}
