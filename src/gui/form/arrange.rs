//! What can be done to an item or an entry as a whole, as the entries of a menu.

use egui::{Button, Ui};

use super::button::menu_entry;
use crate::gui::command::{Command, Commands};
use crate::gui::fresh;
use crate::project::{Edit, Key, Kind, Node, Place, Project, Shape};

/// Whether `place` is where something is declared, so that other places can be using it.
pub fn is_declaration(project: &Project, place: &Place) -> bool {
    kind_of(project, place).is_some_and(|kind| fresh::home(kind) == place.parent())
}

fn kind_of(project: &Project, entry: &Place) -> Option<Kind> {
    match project.shape_at(&entry.parent()?)? {
        Shape::Map(kind, _) => Some(kind),
        _ => None,
    }
}

/// Moving goes past the next sibling that `is_peer`, for lists that show only some of them.
pub fn arrange(
    ui: &mut Ui,
    project: &Project,
    place: &Place,
    is_peer: impl Fn(&Key) -> bool,
    out: &mut Commands,
) {
    let siblings = place.parent().and_then(|parent| project.get(&parent));
    let keys: Vec<_> = siblings.into_iter().flat_map(Node::children).map(|(key, _)| key).collect();
    let Some(index) = keys.iter().position(|key| Some(key) == place.keys().last()) else { return };
    ui.set_min_width(150.0);
    ui.spacing_mut().item_spacing.y = 0.0;
    let is_declared = is_declaration(project, place);
    if is_declared || kind_of(project, place) == Some(Kind::Stat) {
        if menu_entry(ui, Button::new(if is_declared { "Rename…" } else { "Rename everywhere…" }))
            .clicked()
        {
            out.push(Command::Rename(place.clone()));
        }
        if menu_entry(ui, Button::new("Where used…")).clicked() {
            out.push(Command::ShowUses(place.clone()));
        }
        ui.separator();
    }
    let up = (0..index).rev().find(|to| is_peer(&keys[*to]));
    let down = (index + 1..keys.len()).find(|to| is_peer(&keys[*to]));
    for (words, to) in [("Move up", up), ("Move down", down)] {
        if ui.add_enabled_ui(to.is_some(), |ui| menu_entry(ui, Button::new(words))).inner.clicked()
        {
            out.extend(to.map(|to| Command::Edit(Edit::Move { place: place.clone(), to })));
        }
    }
    if menu_entry(ui, Button::new("Duplicate")).clicked()
        && let Some((edits, copy)) = fresh::duplicate(project, place)
    {
        out.push(Command::Edits(edits));
        out.extend(is_declared.then_some(Command::Reveal(copy)));
    }
    if menu_entry(ui, Button::new("Delete")).clicked() {
        // A stat outlives its rule.
        let can_be_in_use = is_declared && kind_of(project, place) != Some(Kind::Stat);
        let place = place.clone();
        out.push(if can_be_in_use {
            Command::Delete(place)
        } else {
            Command::Edit(Edit::Remove { place })
        });
    }
}
