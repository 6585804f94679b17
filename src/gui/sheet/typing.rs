//! Typing into the active cell. What is typed goes to every selected cell.

use egui::{Key, Modifiers, Rect, Ui, UiBuilder};

use super::table::Content;
use super::{Sheet, write};
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::widgets::draft::Draft;
use crate::gui::widgets::{Change, DraftEditor, Typing, format};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Starts from nothing. The up and down arrows finish it, as in a spreadsheet.
    Replacing,
    /// Starts from the cell's text.
    Amending,
}

impl Sheet {
    fn editor_id(&self) -> egui::Id {
        self.grid_id().with("editor")
    }

    pub(super) fn start_typing(&mut self, ui: &Ui, mode: Mode, out: &mut Commands) {
        let (column, id) = (self.selection.active.column, self.editor_id());
        if column == 0 {
            return out.push(Command::Rename(self.table.entry(self.active_id())));
        }
        let (block, count) = (self.block(), self.selection.count());
        let is_formula = self.table.columns[column].content == Content::Formula;
        // Typing the active cell's own value over several cells still fills the others.
        let original = match mode {
            Mode::Replacing => "",
            Mode::Amending => self.table.cell(self.active_id(), column).text,
        };
        let draft = Draft::new(id, original, move |typed| {
            let is_change = is_formula && Change::is_meant(typed, count);
            write::command(if is_change { block.change(typed) } else { block.fill(typed) })
        });
        out.extend(Draft::take(ui.ctx()).and_then(Draft::into_command));
        draft.keep(ui.ctx());
        egui::text_edit::TextEditState::default().store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
        ui.ctx().request_repaint();
        self.typing = Some(mode);
    }

    /// Shows the editor over the active cell, which is at `rect`.
    pub(super) fn show_typing(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        rect: Rect,
        out: &mut Commands,
    ) {
        let (Some(mode), id) = (self.typing, self.editor_id()) else { return };
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let mut draft = match Draft::take(ui.ctx()) {
            Some(draft) if draft.field == id && has_focus => draft,
            other => {
                let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
                if let Some(draft) = other.filter(|draft| draft.field != id || !is_escaped) {
                    draft.keep(ui.ctx());
                }
                if has_focus || is_escaped {
                    self.take_focus(ui);
                }
                return self.typing = None;
            }
        };
        let (column, count) = (self.selection.active.column, self.selection.count());
        let place = self.table.cell(self.active_id(), column).place;
        let cells = format::counted(count as u64, "cell");
        let note = format!("Enter makes this change to {cells}. Start with = to set a value.");
        let typing = match self.table.columns[column].content {
            Content::Formula if Change::is_meant(&draft.text, count) => Typing::Words(Some(&note)),
            Content::Formula => Typing::Formula(&place),
            _ => Typing::Words(None),
        };
        let editor = DraftEditor { name: "Cell editor", typing, keeps_tab: true };
        editor.show(&mut ui.new_child(UiBuilder::new().max_rect(rect)), cx, &mut draft);

        let exits = [
            (Modifiers::SHIFT, Key::Enter, -1, 0),
            (Modifiers::NONE, Key::Enter, 1, 0),
            (Modifiers::SHIFT, Key::Tab, 0, -1),
            (Modifiers::NONE, Key::Tab, 0, 1),
            (Modifiers::NONE, Key::ArrowUp, -1, 0),
            (Modifiers::NONE, Key::ArrowDown, 1, 0),
        ];
        let mut exits = exits.into_iter().take(if mode == Mode::Replacing { 6 } else { 4 });
        let exit =
            exits.find(|(held, key, ..)| ui.input_mut(|input| input.consume_key(*held, *key)));
        let Some((.., down, right)) = exit else { return draft.keep(ui.ctx()) };
        let stays = draft.is_unreadable();
        out.extend(draft.into_command());
        if stays {
            return;
        }
        self.typing = None;
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        self.take_focus(ui);
        if count == 1 {
            self.step(down, right, false);
        }
    }
}
