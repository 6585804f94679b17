//! What the keyboard does while the grid has the focus.

use egui::{Event, FocusDirection, ImeEvent, Key, Modifiers, Ui};

use super::selection::{CellPosition, Selection};
use super::typing::Mode;
use super::{Sheet, write};
use crate::gui::command::{Command, Commands};
use crate::gui::widgets::clipboard;
use crate::gui::widgets::format;

impl Sheet {
    /// `page` is how many rows are in view.
    pub(super) fn read_keys(&mut self, ui: &Ui, page: usize, out: &mut Commands) {
        for event in ui.input(|input| input.events.clone()) {
            match &event {
                Event::Copy | Event::Cut => self.copy(ui, false, out),
                Event::Paste(text) => self.paste(text, out),
                // The text is left for the cell's editor to take.
                Event::Text(_) if self.selection.active.column > 0 => {
                    return self.start_typing(ui, Mode::Replacing, out);
                }
                Event::Ime(ImeEvent::Preedit { text, .. } | ImeEvent::Commit(text))
                    if !text.is_empty() && self.selection.active.column > 0 =>
                {
                    return self.start_typing(ui, Mode::Replacing, out);
                }
                Event::Key { key, modifiers, pressed: true, .. } => {
                    self.press(ui, *key, *modifiers, page, out);
                }
                _ => continue,
            }
            if matches!(event, Event::Cut) {
                out.push(write::command(self.block().fill("")));
            }
            if self.typing.is_some() {
                return;
            }
        }
    }

    fn press(&mut self, ui: &Ui, key: Key, held: Modifiers, page: usize, out: &mut Commands) {
        let (last, active) = (self.last(), self.selection.active);
        let far = if held.command { isize::MAX } else { 1 };
        let (down, right) = match key {
            Key::ArrowUp => (-far, 0),
            Key::ArrowDown => (far, 0),
            Key::ArrowLeft => (0, -far),
            Key::ArrowRight => (0, far),
            Key::PageUp => (-(page as isize), 0),
            Key::PageDown => (page as isize, 0),
            Key::Home => (if held.command { -far } else { 0 }, -isize::MAX),
            Key::End => (if held.command { far } else { 0 }, isize::MAX),
            // Tab leaves at the ends of a row, so that the grid is no trap for the keyboard.
            Key::Tab if held.shift && active.column == 0 => {
                return ui.memory_mut(|memory| memory.move_focus(FocusDirection::Previous));
            }
            Key::Tab if !held.shift && active.column == last.column => {
                return ui.memory_mut(|memory| memory.move_focus(FocusDirection::Next));
            }
            Key::Tab => return self.step(0, if held.shift { -1 } else { 1 }, false),
            Key::A if held.command => {
                return self.selection = Selection { active: CellPosition::default(), far: last };
            }
            Key::Enter if held.command || active.column == 0 => return self.open(out),
            Key::Enter | Key::F2 => {
                ui.input_mut(|input| input.consume_key(held, key));
                return self.start_typing(ui, Mode::Amending, out);
            }
            Key::Delete | Key::Backspace => return out.push(write::command(self.block().fill(""))),
            _ => return,
        };
        self.step(down, right, held.shift);
    }

    pub(super) fn step(&mut self, down: isize, right: isize, stretches: bool) {
        let from = if stretches { self.selection.far } else { self.selection.active };
        let row = from.row.saturating_add_signed(down);
        let column = from.column.saturating_add_signed(right);
        self.selection.reach(CellPosition { row, column }, stretches);
        self.selection.keep_within(self.last());
        self.must_scroll = true;
    }

    pub(super) fn open(&self, out: &mut Commands) {
        if self.table.subject.has_pages() {
            out.push(Command::Reveal(self.table.entry(self.active_id())));
        }
    }

    pub(super) fn copy(&self, ui: &Ui, with_titles: bool, out: &mut Commands) {
        let (table, columns) = (&self.table, || self.selection.columns());
        let titles = with_titles.then(|| columns().map(|it| &*table.columns[it].title).collect());
        let rows = self.rows[self.selection.rows()].iter();
        let rows = rows.map(|id| columns().map(|column| table.cell(id, column).text).collect());
        ui.ctx().copy_text(clipboard::write(titles.into_iter().chain(rows)));
        let cells = format::counted(self.selection.count() as u64, "cell");
        out.push(Command::done(format!("Copied {cells}")));
    }

    fn paste(&self, text: &str, out: &mut Commands) {
        let below = &self.rows[*self.selection.rows().start()..];
        let edits = self.block().paste(&clipboard::read(text), below);
        let summary = edits.as_ref().ok().map(|edits| {
            let added =
                edits.iter().filter(|it| matches!(it, crate::project::Edit::Insert { .. })).count();
            let changed = format::counted((edits.len() - added) as u64, "cell");
            format!("Pasted: {changed} changed, {} added", format::counted(added as u64, "row"))
        });
        out.push(write::command(edits));
        out.extend(summary.map(Command::done));
    }
}
