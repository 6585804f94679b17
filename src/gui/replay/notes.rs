//! The notes pinned to frames: writing them, and going to them.

use std::sync::Arc;

use egui::{Frame, Key, KeyboardShortcut, Margin, Modifiers, Panel, ScrollArea, TextEdit, Ui};

use super::cursor::Cursor;
use crate::gui::loaded_replay::unsaved;
use crate::gui::theme::{self, CONTROL_HEIGHT, GAP, PANEL_MARGIN, Text};
use crate::gui::widgets::{self, Icon, ListItem};
use crate::replay::Replay;

/// Draws the notes at the bottom of `ui`. Gives the replay with new notes, if they have changed.
pub fn show(ui: &mut Ui, replay: &Replay, cursor: &mut Cursor) -> Option<Arc<Replay>> {
    let frame = Frame::new().inner_margin(Margin::symmetric(PANEL_MARGIN, GAP as i8));
    let at = cursor.frame();
    let panel = Panel::bottom("notes").resizable(false).frame(frame);
    let shown = panel.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let typed = ui.push_id("writing", |ui| write(ui, replay, cursor)).inner;
        list(ui, replay, cursor);
        typed
    });
    let changed = Arc::new(replay.with_note(at, &shown.inner?));
    unsaved::mark_noted(ui.ctx(), replay, changed.clone());
    ui.ctx().request_repaint();
    Some(changed)
}

/// The box for the note of the frame in view. Gives its new text.
fn write(ui: &mut Ui, replay: &Replay, cursor: &mut Cursor) -> Option<String> {
    let at = cursor.frame();
    let note = replay.notes().iter().find(|note| note.frame == at);
    let mut text = note.map(|note| note.text.clone()).unwrap_or_default();
    let row = ui.horizontal_top(|ui| {
        let room = ui.available_width() - CONTROL_HEIGHT - ui.spacing().item_spacing.x;
        let field = (TextEdit::multiline(&mut text).id_salt(("note", at)))
            .hint_text("Pin a note to this frame")
            .return_key(KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))
            .margin(Margin::symmetric(7, 3))
            .desired_rows(1)
            .desired_width(if note.is_some() { room } else { ui.available_width() });
        let area = ScrollArea::vertical()
            .max_height(4.0 * CONTROL_HEIGHT)
            .min_scrolled_height(4.0 * CONTROL_HEIGHT);
        let field = area.show(ui, |ui| ui.add(field).accessible_name("Note")).inner;
        if field.has_focus() {
            // The frame must not play on under the typing.
            cursor.seek(ui.ctx(), replay, at);
            if ui.input(|input| input.key_pressed(Key::Enter) && !input.modifiers.shift) {
                field.surrender_focus();
            }
        }
        if note.is_some() && widgets::icon_button(ui, Icon::Close, "Delete the note").clicked() {
            return Some(String::new());
        }
        field.changed().then_some(text)
    });
    row.inner
}

fn list(ui: &mut Ui, replay: &Replay, cursor: &mut Cursor) {
    let notes = replay.notes();
    if notes.is_empty() {
        return;
    }
    let is_unsaved = unsaved::has(ui.ctx(), replay);
    ui.horizontal(|ui| {
        ui.label(Text::Caption.of(widgets::format::counted(notes.len() as u64, "note")));
        if is_unsaved {
            ui.label(Text::Caption.of("Not saved yet").color(theme::colors(ui).warning));
        }
    });
    ui.spacing_mut().item_spacing.y = 0.0;
    let height = 3.5 * CONTROL_HEIGHT;
    ScrollArea::vertical().id_salt("notes").max_height(height).min_scrolled_height(height).show(
        ui,
        |ui| {
            for note in notes {
                let when = super::moment(replay, &replay.frames()[note.frame]);
                let text = one_line(&note.text);
                let row = ListItem::new(Icon::Mark, &text).detail(&when);
                if row.selected(note.frame == cursor.frame()).show(ui).clicked() {
                    cursor.seek(ui.ctx(), replay, note.frame);
                }
            }
        },
    );
}

pub(super) fn one_line(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
