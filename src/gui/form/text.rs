//! The control for words and counts. As with formulas, typing is an edit only once it is finished.

use egui::{Context, Id, Key, Margin, Response, TextEdit, Ui};

use super::spot::Spot;
use crate::gui::command::{Command, Commands};
use crate::project::{Edit, Node, Place, Shape};

#[derive(Clone)]
struct Typing {
    field: Id,
    place: Place,
    is_count: bool,
    original: String,
    text: String,
}

impl Typing {
    fn take(ctx: &Context) -> Option<Self> {
        ctx.data_mut(|data| data.get_temp_mut_or_default::<Option<Self>>(Id::NULL).take())
    }

    fn keep(self, ctx: &Context) {
        ctx.data_mut(|data| data.insert_temp(Id::NULL, Some(self)));
    }

    fn into_command(self) -> Option<Command> {
        let Self { place, text, is_count, original, .. } = self;
        let set = |text: String| Edit::Set { place: place.clone(), node: Node::text(text) };
        (text != original).then(|| match text.trim().parse::<u32>() {
            _ if text.trim().is_empty() && !is_count => {
                Command::Edit(Edit::Remove { place: place.clone() })
            }
            _ if !is_count => Command::Edit(set(text)),
            Ok(count) => Command::Edit(set(count.to_string())),
            Err(_) => Command::failed(format!(
                "{place} wasn't changed: `{}` isn't a whole number from 0 to {}",
                text.trim(),
                u32::MAX
            )),
        })
    }
}

/// Ends the typing if its field has lost the focus, or in any case if `now`.
pub fn finish_typing(ctx: &Context, now: bool) -> Option<Command> {
    let typing = Typing::take(ctx)?;
    if now || !ctx.memory(|memory| memory.has_focus(typing.field)) {
        return typing.into_command();
    }
    typing.keep(ctx);
    None
}

/// Fills the available width. A description wraps, and Enter ends it all the same.
pub fn show(ui: &mut Ui, spot: &Spot, name: &str, hint: &str, out: &mut Commands) -> Response {
    let (id, original) = (ui.scope_id().with("text"), spot.text());
    let mut other = Typing::take(ui.ctx());
    let own = other.take_if(|typing| typing.field == id).filter(|own| own.original == original);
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
        out.extend(other.and_then(Typing::into_command));
        let (place, is_count) = (spot.place.clone(), matches!(spot.shape, Shape::Count));
        Typing { field: id, place, is_count, original: original.into(), text }.keep(ui.ctx());
    } else if let Some(other) = other {
        other.keep(ui.ctx());
    }
    response
}
