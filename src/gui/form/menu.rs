//! The menu at the end of a row: fields to add or clear, and what can be done to the row itself.

use egui::{Button, Popup, Ui};

use super::button::{menu_entry, more_button};
use super::spot::Spot;
use super::{Form, arrange, words};
use crate::gui::command::Command;
use crate::gui::theme::{CONTROL_HEIGHT, Text};
use crate::gui::widgets::{message, spotlight};
use crate::project::{Edit, Node, Place, Shape};

/// What a row has gathered for its menu.
#[derive(Default)]
pub struct Extras<'a> {
    pub hidden: Vec<Spot<'a>>,
    pub clearable: Vec<Spot<'a>>,
}

/// The way from `row` down to a field of it, such as `To › When`.
fn way(row: &Place, field: &Spot) -> String {
    let keys = field.place.keys();
    let steps = keys[row.keys().len().min(keys.len() - 1)..].iter();
    steps.map(|key| words::caption(&key.to_string())).collect::<Vec<_>>().join(" › ")
}

impl<'a> Form<'a> {
    pub(super) fn row_menu(&mut self, ui: &mut Ui, row: &Spot<'a>, extras: &Extras<'a>) {
        let is_member = row.field.is_none() && row.node.is_some() && row.place != self.top;
        if extras.hidden.is_empty() && extras.clearable.is_empty() && !is_member {
            return;
        }
        let mut ui = self.cell(ui, &row.place, "menu", CONTROL_HEIGHT);
        let button = more_button(&mut ui, &format!("More for {}", self.name_of(&row.place)));
        Popup::menu(&button).show(|ui| {
            ui.set_min_width(150.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            if !extras.hidden.is_empty() {
                ui.label(Text::Caption.of("Add to this"));
                self.hidden_fields(ui, &row.place, &extras.hidden);
            }
            if !extras.hidden.is_empty() && !extras.clearable.is_empty() {
                ui.separator();
            }
            for field in &extras.clearable {
                if menu_entry(
                    ui,
                    Button::new(format!("Clear {}", way(&row.place, field).to_lowercase())),
                )
                .clicked()
                {
                    spotlight::close(ui.ctx(), &field.place);
                    self.out.push(Command::Edit(Edit::Remove { place: field.place.clone() }));
                }
            }
            if is_member {
                if !extras.hidden.is_empty() || !extras.clearable.is_empty() {
                    ui.separator();
                }
                arrange(ui, self.cx.project, &row.place, |_| true, self.out);
            }
        });
    }

    /// A button for each field that is tucked away. A flag comes out ticked and an optional record
    /// written, since that is the point.
    pub(super) fn hidden_fields(&mut self, ui: &mut Ui, row: &Place, hidden: &[Spot<'a>]) {
        for field in hidden {
            let entry = menu_entry(ui, Button::new(way(row, field)));
            if entry.on_hover_ui(|ui| message::help(ui, field.help())).clicked() {
                spotlight::add(ui.ctx(), &field.place);
                let node = match field.shape {
                    Shape::Flag => Some(Node::Flag(true)),
                    Shape::Record(_) if field.is_absent() => Some(Node::Record(Default::default())),
                    _ => None,
                };
                self.out.extend(node.map(|node| Command::Edit(field.set(node))));
            }
        }
    }
}
