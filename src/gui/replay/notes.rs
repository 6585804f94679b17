//! The notes pinned to frames: writing them, going to them, and not losing them.

use std::sync::Arc;

use egui::{Context, Frame, Id, Key, KeyboardShortcut, Margin, Modifiers, Panel, ScrollArea};
use egui::{TextEdit, Ui};

use super::Screening;
use super::cursor::Cursor;
use crate::gui::command::{Command, Commands};
use crate::gui::files::{Destination, FileCommand, Purpose};
use crate::gui::theme::{self, CONTROL_HEIGHT, GAP, PANEL_MARGIN, Text};
use crate::gui::widgets::{self, Icon, ListItem, prompt};
use crate::replay::{Note, Replay};

/// A replay whose notes are in no file. It outlives the tab's state, which any battle replaces.
#[derive(Clone)]
struct Unsaved {
    replay: Arc<Replay>,
    /// Its notes before they were changed.
    before: Vec<Note>,
}

#[derive(Clone, Default)]
struct Keeper {
    unsaved: Vec<Unsaved>,
    is_quitting: bool,
}

impl Keeper {
    fn take(&mut self, replay: &Replay) -> Option<Unsaved> {
        self.unsaved.extract_if(.., |it| it.replay.is_same_recording(replay)).next()
    }

    fn keep(&mut self, notes: Unsaved) {
        self.unsaved.extend((notes.replay.notes() != notes.before).then_some(notes));
    }
}

fn with<R>(ctx: &Context, change: impl FnOnce(&mut Keeper) -> R) -> R {
    ctx.data_mut(|data| change(data.get_temp_mut_or_default(Id::NULL)))
}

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
    with(ui.ctx(), |keeper| {
        let known = keeper.take(replay);
        let before = known.map_or_else(|| replay.notes().to_vec(), |it| it.before);
        keeper.keep(Unsaved { replay: changed.clone(), before });
    });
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
    let is_unsaved = with(ui.ctx(), |keeper| {
        keeper.unsaved.iter().any(|it| it.replay.is_same_recording(replay))
    });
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

/// Says that `saved` is now in a file.
pub fn mark_saved(ctx: &Context, saved: &Replay) {
    with(ctx, |keeper| {
        if let Some(Unsaved { replay, .. }) = keeper.take(saved) {
            keeper.keep(Unsaved { replay, before: saved.notes().to_vec() });
        }
    });
}

/// Whether quitting has to wait for an answer about notes. If so, [`ask`] takes it from there.
pub fn holds_up_quitting(ctx: &Context) -> bool {
    with(ctx, |keeper| {
        keeper.is_quitting = !keeper.unsaved.is_empty();
        keeper.is_quitting
    })
}

/// Asks about unsaved notes, once their replay is no longer `open`, or before quitting.
pub fn ask(ui: &Ui, open: &[&Replay], out: &mut Commands) {
    let Keeper { unsaved, is_quitting } = with(ui.ctx(), |keeper| keeper.clone());
    let is_open = |replay: &Replay| open.iter().any(|it| it.is_same_recording(replay));
    let at_risk = unsaved.into_iter().find(|it| is_quitting || !is_open(&it.replay));
    let Some(Unsaved { replay, .. }) = at_risk else {
        if is_quitting {
            with(ui.ctx(), |keeper| keeper.is_quitting = false);
            out.push(FileCommand::Leave(Destination::Quit).into());
        }
        return;
    };
    let is_shown = is_open(&replay);
    let ((), is_dismissed) = prompt::show(ui, "notes prompt", 420.0, |ui| {
        let title = format!("Save your notes on {}, seed {}?", replay.title(), replay.seed());
        prompt::question(ui, &title, "They are lost unless you save that replay.");
        prompt::buttons(ui, if is_shown { "Cancel" } else { "Go back to it" }, |ui| {
            if widgets::primary_button(ui, "Save…").clicked() {
                out.push(FileCommand::Choose(Purpose::SaveReplay(replay.clone())).into());
            }
            if ui.button("Don't save").clicked() {
                with(ui.ctx(), |keeper| keeper.take(&replay));
                ui.ctx().request_repaint();
            }
        });
    });
    if is_dismissed {
        with(ui.ctx(), |keeper| keeper.is_quitting = false);
        if !is_shown {
            out.push(Command::Screen(Screening::new(Replay::clone(&replay), None).into()));
        }
    }
}
