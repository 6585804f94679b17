//! The moment of a battle that the odds are worked out for. It is no part of the project.

use egui::{Align, Label, Layout, TextEdit, Ui, vec2};

use super::figures::Scene;
use crate::analysis::Member;
use crate::formula::{self, Number, Round};
use crate::gui::context::ViewContext;
use crate::gui::form;
use crate::gui::theme::{self, CONTROL_HEIGHT, GAP, Text};
use crate::gui::widgets::finder::{self, Offer};
use crate::gui::widgets::{self, Icon, format};
use crate::project::model::Order;
use crate::project::{Id, typed_value};

const FIELD_WIDTH: f32 = 48.0;

#[derive(Default)]
pub struct TestState {
    hp: Setting,
    round: Setting,
    others: Vec<Setting>,
}

/// One value that differs from the start of the battle.
#[derive(Default)]
struct Setting {
    /// As `analysis` knows it, such as `rat.hp`.
    key: String,
    title: String,
    /// What was typed. While it is empty, the battle's own value holds.
    text: String,
    /// The battle's own value, if it has a field. A status or a fall has none.
    start: Option<Number>,
    /// What a percentage is a share of.
    whole: Option<i64>,
}

impl Setting {
    fn value(&self) -> Option<Result<Number, String>> {
        let read = || {
            let text = typed_value(&self.text)?;
            let value = formula::constant(&text).map_err(|error| error.message)?;
            match self.whole.filter(|_| text.ends_with('%')) {
                Some(whole) => (value.times(&whole.into()).map(|hp| hp.round(Round::Down)))
                    .map_err(|error| error.to_string()),
                None => Ok(value),
            }
        };
        (!self.text.trim().is_empty()).then(read)
    }

    /// Returns whether it was asked to go.
    fn show(&mut self, ui: &mut Ui, can_go: bool) -> bool {
        let ink = egui::Color32::PLACEHOLDER;
        let title = ui.painter().layout_no_wrap(self.title.clone(), Text::Body.font(), ink);
        let start = self.start.as_ref().map_or_else(String::new, Number::to_string);
        let field_width = form::text_width(ui, &start).clamp(FIELD_WIDTH, 3.0 * FIELD_WIDTH) + 4.0;
        let field = if self.start.is_some() { field_width + GAP } else { 0.0 };
        let width = title.size().x + field + if can_go { CONTROL_HEIGHT + GAP } else { 0.0 };
        let layout = Layout::left_to_right(Align::Center);
        let chip = ui.allocate_ui_with_layout(vec2(width, CONTROL_HEIGHT), layout, |ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            ui.add(Label::new(&self.title).extend());
            if let Some(start) = &self.start {
                let field = (TextEdit::singleline(&mut self.text)
                    .id(egui::Id::unique(("test", &self.key))))
                .hint_text(start.to_string())
                .align(egui::Align2::RIGHT_CENTER);
                let field = (ui.add_sized([field_width, CONTROL_HEIGHT], field))
                    .accessible_name(format!("Test {}", self.title));
                widgets::select_on_focus(ui, &field, &self.text);
                if let Some(whole) = self.whole {
                    field.on_hover_text(format!("Out of {whole}. It can be a percentage."));
                }
            }
            can_go
                && widgets::icon_button(ui, Icon::Close, &format!("Drop {}", self.title)).clicked()
        });
        chip.inner
    }
}

impl TestState {
    fn settings(&self) -> impl Iterator<Item = &Setting> {
        [&self.hp, &self.round].into_iter().chain(&self.others)
    }

    /// The changes to the start of the battle. What can't be read is left out.
    pub fn changes(&self) -> Vec<(String, Number)> {
        self.settings().filter_map(|it| Some((it.key.clone(), it.value()?.ok()?))).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, cx: &ViewContext, actor: &Id, scene: Option<&Scene>) {
        let cast = scene.map_or(&[][..], |scene| &scene.cast);
        if let Some(own) = cast.iter().find(|member| member.id == *actor) {
            self.hp =
                Setting { text: std::mem::take(&mut self.hp.text), ..hp_of(own, "HP".into()) };
            let is_on_clock = matches!(cx.model.turns.order, Order::Clock { .. });
            self.round.key = "round".into();
            self.round.title = if is_on_clock { "Second" } else { "Round" }.into();
            self.round.start = Some(Number::ONE);
        }
        // It stays once it has been shown, so that the rules don't jump while a formula is broken.
        if self.hp.start.is_none() {
            return;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 1.5 * GAP;
            ui.label(Text::Caption.of("Test state")).on_hover_text(
                "The odds are those of its next action at this moment. The project isn't changed.",
            );
            self.hp.show(ui, false);
            self.round.show(ui, false);
            self.others.retain_mut(|setting| !setting.show(ui, true));
            let more = ui.button("More…").accessible_name("Add to the test state");
            finder::menu(&more).show(|ui| {
                for member in cast {
                    let name = name_of(cx, member);
                    ui.menu_button(&name, |ui| self.offer(ui, cx, member, member.id == *actor));
                }
            });
            let is_changed =
                !self.others.is_empty() || self.settings().any(|it| !it.text.is_empty());
            if is_changed && ui.button("Reset").accessible_name("Reset the test state").clicked() {
                self.hp.text.clear();
                self.round.text.clear();
                self.others.clear();
            }
        });
        for setting in self.settings() {
            if let Some(Err(cause)) = setting.value() {
                let message = format!("{} is left as it was: {cause}", setting.title);
                widgets::message::show(ui, &message, Text::Caption, theme::colors(ui).error);
            }
        }
    }

    /// Lists all that can be changed about one actor.
    fn offer(&mut self, ui: &mut Ui, cx: &ViewContext, member: &Member, is_own: bool) {
        let (label, name) = (&member.label, name_of(cx, member));
        let is_own = is_own && *label == *member.id;
        let titled = |what: &str| if is_own { what.to_owned() } else { format!("{name}: {what}") };
        let flag = |id: &str, what: String, text: &str| {
            let (key, title) = (format!("{label}.{id}"), titled(&what));
            (what, Setting { key, title, text: text.into(), ..Setting::default() })
        };
        let life = (!is_own).then(|| {
            [flag("hp", "Fallen".into(), "0"), ("HP".into(), hp_of(member, titled("HP")))]
        });
        let values = member.values.iter().map(|(id, start)| {
            let (what, setting) = flag(id, format::name("", id), "");
            (what, Setting { start: Some(start.clone()), ..setting })
        });
        let statuses = (cx.model.statuses.iter())
            .map(|(id, status)| flag(id, format::name(&status.name, id), "1"));
        let number = |key: String, what: String, start: i64| {
            let (what, setting) = flag(&key, what, "");
            (what, Setting { start: Some(start.into()), ..setting })
        };
        let stacking = cx.model.statuses.iter().filter(|(_, status)| status.stacks.is_some());
        let stacks = stacking.map(|(id, it)| {
            number(format!("stacks.{id}"), format!("Stacks of {}", format::name(&it.name, id)), 0)
        });
        let moves = member.moves.iter().flat_map(|id| {
            let name = cx.move_name(id);
            let used = flag(&format!("history.{id}"), format!("Has just used {name}"), "1");
            [used, number(format!("cooldown.{id}"), format!("Cooldown of {name}"), 0)]
        });
        let turn = [
            number("actions_left".into(), "Actions left".into(), 1),
            number("position".into(), "Position".into(), 1),
        ];
        let all = life
            .into_iter()
            .flatten()
            .chain(values)
            .chain(statuses)
            .chain(stacks)
            .chain(moves)
            .chain(turn);
        ui.set_width(240.0);
        if let Some(setting) =
            finder::find(ui, all.map(|(what, setting)| Offer::new(setting, what)))
        {
            self.others.retain(|other| other.key != setting.key);
            self.others.push(setting);
        }
    }
}

fn hp_of(member: &Member, title: String) -> Setting {
    Setting {
        key: format!("{}.hp", member.label),
        title,
        text: String::new(),
        start: Some(member.hp.into()),
        whole: Some(member.max_hp),
    }
}

fn name_of(cx: &ViewContext, member: &Member) -> String {
    let name = cx.actor_name(&member.id);
    member.label.split_once('#').map_or(name.clone(), |(_, number)| format!("{name} {number}"))
}
