//! The list that stands in for a field whose value is one of a kind, such as an element.

use egui::Ui;

use super::set;
use crate::formula::quote_name;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::widgets::{format, picker, spotlight};
use crate::project::model::Model;
use crate::project::{Id, Key, Place};

/// The kind that the stat or the move's value at `place` holds one of.
fn kind_at<'a>(model: &'a Model, place: &Place) -> Option<&'a Id> {
    let kind = match place.keys() {
        [Key::Name(map), Key::Name(id), Key::Name(field)] if &**field == "default" => (map, id),
        [_, _, .., Key::Name(map), Key::Name(id)] => (map, id),
        _ => return None,
    };
    let holds = match (&**kind.0, kind.1) {
        ("stats", id) => &model.stats.get(id)?.holds,
        ("values" | "move_values", id) => &model.move_values.get(id)?.holds,
        _ => return None,
    };
    holds.as_ref().map(|kind| &kind.id)
}

/// Gives whether it has stood in. It doesn't for a formula that is more than a name.
pub(super) fn pick(
    ui: &mut Ui,
    cx: &ViewContext,
    field: (&str, &Place, &str),
    out: &mut Commands,
) -> bool {
    let (name, place, mut text) = field;
    let Some(kind) = kind_at(cx.model, place) else { return false };
    let members = cx.model.members(kind).map(|id| (&**id, format::name("", id)));
    let options = Vec::from_iter([("0", "None".to_owned())].into_iter().chain(members));
    if options.iter().all(|(id, _)| *id != text) {
        return false;
    }
    let shown = ui.scope(|ui| picker(ui, name, ui.available_width(), &mut text, &options));
    spotlight::mark(ui, place, shown.response.rect);
    let text = if text == "0" { text.to_owned() } else { quote_name(text) };
    out.extend(shown.inner.then(|| Command::Edit(set(place, &text))));
    true
}
