//! The control for words and counts. As with formulas, typing is an edit only once it is finished.

use egui::{Key, Margin, Response, TextEdit, Ui};

use super::spot::Spot;
use crate::gui::command::{Command, Commands};
use crate::gui::widgets::draft::Draft;
use crate::project::{Edit, Node, Place, Shape};

/// The edit that `text` asks for, or why it isn't one.
fn finish(place: &Place, is_count: bool, text: &str) -> Command {
    let set =
        |text: &str| Command::Edit(Edit::Set { place: place.clone(), node: Node::text(text) });
    match (is_count, text.trim()) {
        (false, "") => Command::Edit(Edit::Remove { place: place.clone() }),
        (false, _) => set(text),
        (true, digits) => match digits.parse::<u32>() {
            Ok(count) => set(&count.to_string()),
            Err(_) => Command::failed(format!(
                "{place} wasn't changed: `{digits}` isn't a whole number from 0 to {}",
                u32::MAX
            )),
        },
    }
}

/// Fills the available width. A description wraps, and Enter ends it all the same.
pub fn show(ui: &mut Ui, spot: &Spot, name: &str, hint: &str, out: &mut Commands) -> Response {
    let (id, original) = (ui.scope_id().with("text"), spot.text());
    let mut other = Draft::take(ui.ctx());
    let own = other.take_if(|draft| draft.field == id).filter(|own| own.original == original);
    let mut text = own.as_ref().map_or(original, |own| &own.text).to_owned();
    let editor = match spot.shape {
        Shape::Description => TextEdit::multiline(&mut text).desired_rows(1).return_key(None),
        Shape::Count => TextEdit::singleline(&mut text).align(egui::Align2::RIGHT_CENTER),
        _ => TextEdit::singleline(&mut text),
    };
    let editor = editor.id(id).hint_text(hint).margin(Margin::symmetric(7, 3));
    let response = ui.add(editor.desired_width(ui.available_width())).accessible_name(name);
    if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        response.surrender_focus();
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    let is_given_up = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape));
    if text != original && !is_given_up {
        out.extend(other.and_then(Draft::into_command));
        let (place, is_count) = (spot.place.clone(), matches!(spot.shape, Shape::Count));
        let mut draft = Draft::new(id, original, move |text| finish(&place, is_count, text));
        draft.text = text;
        draft.keep(ui.ctx());
    } else if let Some(other) = other {
        other.keep(ui.ctx());
    }
    response
}
