//! Lists and maps: a row for each member, and a button that adds one.

use std::sync::Arc;

use egui::{Response, Ui};

use super::arrange::is_declaration;
use super::button::{add_button, drop_down, drop_down_width};
use super::chooser::{self, Chooser};
use super::leaf::pick_case;
use super::menu::Extras;
use super::sentence::{Lead, line};
use super::spot::{Spot, is_leaf};
use super::{Form, words};
use crate::gui::command::Command;
use crate::gui::fresh;
use crate::gui::theme;
use crate::gui::widgets::{message, spotlight};
use crate::project::{Edit, Entries, Kind, Node, Shape};

const KEY_WIDTHS: (f32, f32) = (96.0, 340.0);

impl<'a> Form<'a> {
    pub(super) fn collection(&mut self, ui: &mut Ui, spot: &Spot<'a>) {
        let shown =
            ui.vertical(|ui| {
                match spot.shape {
                    Shape::List(item) if matches!(item(), Shape::Count) => drop(line(ui, |ui| {
                        let items =
                            spot.node.map_or(&[][..], Node::items).iter().filter_map(Node::as_text);
                        let text = Vec::from_iter(items).join(", ");
                        let width = (super::text_width(ui, &text) + 24.0).max(144.0);
                        super::typed_list::counts(self.name_of(&spot.place), &spot.place, &text)
                            .show(&mut self.cell(ui, &spot.place, "", width), self.cx, self.out);
                    })),
                    Shape::List(item) if is_leaf(item()) => drop(line(ui, |ui| {
                        for member in spot.members() {
                            self.control(ui, &member, "");
                            self.row_menu(ui, &member, &Extras::default());
                        }
                        self.adder(ui, spot);
                    })),
                    shape => {
                        let lead = match shape {
                            Shape::Map(kind, _) => Lead::Key(spot, self.key_width(ui, spot, kind)),
                            _ => Lead::Nothing,
                        };
                        spot.members().for_each(|member| self.sentence(ui, &member, lead, false));
                        line(ui, |ui| self.adder(ui, spot));
                    }
                }
                self.note_problems(&spot.place);
                self.spell_out_problems(ui);
            });
        spotlight::mark(ui, &spot.place, shown.response.rect);
    }

    /// All keys of a map are as wide as the widest, so that its values line up.
    fn key_width(&self, ui: &Ui, map: &Spot, kind: Kind) -> f32 {
        let project = self.cx.project;
        let widths = fresh::ids(project, &map.place)
            .map(|id| drop_down_width(ui, &chooser::label(project, kind, id)));
        widths.fold(KEY_WIDTHS.0, f32::max).min(KEY_WIDTHS.1)
    }

    pub(super) fn key(&mut self, ui: &mut Ui, map: &Spot, entry: &Spot, width: f32) {
        let (Shape::Map(kind, _), Some(current)) = (map.shape, entry.id()) else { return };
        let project = self.cx.project;
        let (name, shown) = (self.name_of(&entry.place), chooser::label(project, kind, current));
        let mut ui = self.cell(ui, &entry.place, "key", width);
        let ink = theme::colors(&ui).text;
        let button = drop_down(&mut ui, &format!("Name of {name}"), &shown, ink, false);
        if is_declaration(project, &entry.place) {
            return self.out.extend(button.clicked().then(|| Command::Rename(entry.place.clone())));
        }
        let chooser = Chooser {
            project,
            kind,
            current,
            key_of: Some(&map.place),
            has_owner: false,
            offers_templates: true,
        };
        if let Some(chosen) = chooser.show(&button, self.out) {
            let edit = Edit::SetId { place: entry.place.clone(), id: chosen.id.clone() };
            self.out.push(chosen.and(edit));
        }
    }

    pub(super) fn adder(&mut self, ui: &mut Ui, spot: &Spot) {
        let text = format!("Add {}", words::member(spot.field_name(), spot.shape));
        let name = format!("{text} to {}", self.name_of(&spot.place));
        let width = super::button::text_width(ui, &text) + 16.0;
        let button = add_button(&mut self.cell(ui, &spot.place, "add", width), &name, &text);
        let command = match spot.shape {
            Shape::Map(kind, _) => self.new_entry(&button, spot, kind),
            Shape::List(item) => self.new_item(&button, spot, item()),
            _ => None,
        };
        self.out.extend(command);
        if let Some(field) = spot.field {
            button.on_hover_ui(|ui| message::help(ui, field.help));
        }
    }

    fn new_entry(&mut self, button: &Response, map: &Spot, kind: Kind) -> Option<Command> {
        let (project, key_of) = (self.cx.project, Some(&map.place));
        let chooser = Chooser {
            project,
            kind,
            current: "",
            key_of,
            has_owner: false,
            offers_templates: true,
        };
        let chosen = chooser.show(button, self.out)?;
        let node = match fresh::entry(project, kind, chosen.id.clone()) {
            Some(Edit::Insert { place, node, .. }) if place == map.place => node,
            _ => fresh::member(project, &map.place, &chosen.id)?,
        };
        let place = map.place.child(&chosen.id);
        Some(chosen.and(Edit::Set { place, node }))
    }

    fn new_item(&mut self, button: &Response, list: &Spot, item: Shape) -> Option<Command> {
        let project = self.cx.project;
        let append =
            |node| Edit::Insert { place: list.place.clone(), index: usize::MAX, id: None, node };
        let first_field = item.form(None).and_then(|form| form.fields.first());
        match (item, first_field.map(|field| (field.shape)())) {
            (Shape::Choice(cases), _) => {
                let case = pick_case(button, cases, "")?;
                Some(Command::Edit(append(fresh::case(project, case, None))))
            }
            (Shape::Name(kind), _) | (_, Some(Shape::Name(kind))) => {
                let chooser = Chooser {
                    project,
                    kind,
                    current: "",
                    key_of: None,
                    has_owner: false,
                    offers_templates: false,
                };
                let chosen = chooser.show(button, self.out)?;
                let name = Node::text(chosen.id.clone());
                Some(chosen.and(append(match first_field {
                    Some(field) => {
                        Node::Record(Arc::new(Entries::from([(field.name.into(), name)])))
                    }
                    None => name,
                })))
            }
            _ => button.clicked().then(|| Command::Edit(append(fresh::node(project, item)))),
        }
    }
}
