//! The list of what a project holds.

use std::collections::HashSet;

use egui::{Frame, Margin, Panel, ScrollArea, TextEdit, Ui};

use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::edit::Page;
use crate::gui::theme;
use crate::gui::widgets::{self, Icon, ListItem, format};

/// The panel on the left.
#[derive(Default)]
pub struct Outline {
    filter: String,
    folded: HashSet<&'static str>,
}

struct Entry {
    name: String,
    page: Page,
}

impl Outline {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        selected: Option<&Page>,
        out: &mut Commands,
    ) {
        let frame = Frame::new().fill(theme::colors(ui).panel);
        Panel::left("outline").frame(frame).default_size(208.0).size_range(160.0..=360.0).show(
            ui,
            |ui| {
                widgets::header(ui, |ui| {
                    let filter = TextEdit::singleline(&mut self.filter)
                        .hint_text("Filter")
                        .margin(Margin::symmetric(7, 3));
                    ui.add(filter.desired_width(f32::INFINITY))
                        .accessible_name("Filter the outline");
                });
                ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                    Frame::new().inner_margin(Margin::symmetric(6, 2)).show(ui, |ui| {
                        ui.spacing_mut().item_spacing.y = 0.0;
                        for (title, icon, entries) in groups(cx) {
                            self.show_group(ui, title, icon, entries, selected, out);
                        }
                    });
                });
            },
        );
    }

    fn show_group(
        &mut self,
        ui: &mut Ui,
        title: &'static str,
        icon: Icon,
        mut entries: Vec<Entry>,
        selected: Option<&Page>,
        out: &mut Commands,
    ) {
        let wanted = self.filter.trim().to_lowercase();
        entries.retain(|entry| {
            [entry.name.to_lowercase(), entry.page.place().to_string()]
                .iter()
                .any(|text| text.contains(&wanted))
        });
        if entries.is_empty() {
            return;
        }
        let is_open = !self.folded.contains(title) || !wanted.is_empty();
        let count = entries.len().to_string();
        if ListItem::group(title, is_open).detail(&count).show(ui).clicked()
            && !self.folded.remove(title)
        {
            self.folded.insert(title);
        }
        for entry in entries.iter().filter(|_| is_open) {
            if ListItem::new(icon, &entry.name)
                .nested()
                .selected(selected == Some(&entry.page))
                .show(ui)
                .clicked()
            {
                out.push(Command::Reveal(entry.page.place()));
            }
        }
        ui.add_space(6.0);
    }
}

/// The short groups come first, so that a long cast doesn't bury them.
fn groups(cx: &ViewContext) -> [(&'static str, Icon, Vec<Entry>); 6] {
    let model = cx.model;
    let enemies = cx.enemies();
    let actors = |is_template: bool, is_enemy: bool| {
        (model.actors.iter())
            .filter(|(id, actor)| {
                actor.template == is_template && (is_template || enemies.contains(id) == is_enemy)
            })
            .map(|(id, _)| Entry { name: cx.actor_name(id), page: Page::Actor(id.clone()) })
            .collect()
    };
    let curves = model
        .curves
        .keys()
        .map(|id| Entry { name: format::name("", id), page: Page::Curve(id.clone()) });
    let sheets =
        [("All actors", Page::Actors), ("All moves", Page::Moves), ("Constants", Page::Constants)];
    [
        (
            "Numbers",
            Icon::Number,
            sheets.map(|(name, page)| Entry { name: name.into(), page }).into(),
        ),
        ("Curves", Icon::Curve, curves.collect()),
        ("Enemies", Icon::Actor, actors(false, true)),
        ("Party", Icon::Actor, actors(false, false)),
        ("Templates", Icon::Actor, actors(true, false)),
        (
            "Moves",
            Icon::Move,
            model
                .moves
                .keys()
                .map(|id| Entry { name: cx.move_name(id), page: Page::Move(id.clone()) })
                .collect(),
        ),
    ]
}
