//! Hands keys to frames in order.
//!
//! egui gives a frame all the input since the last one, and each widget picks out what it wants. So
//! in a slow frame `71`, Enter, `72` would all go to one cell. Here, whatever could move the focus
//! gets a frame to itself, and the next key waits until the window has settled.

use std::collections::VecDeque;

use egui::{Context, Event, Id, Key, Plugin, RawInput, Ui};

/// The frames that a key needs to take effect: one shows the prompt or the page that it asked for,
/// and one gives a field there the focus.
const SETTLING: u8 = 2;
/// Keys wait no longer than this for the focus to stop moving.
const MOST_SETTLING: u8 = 6;

/// Keeps all but typing from the next frame, for a view that needs a quick job's answer first.
pub fn hold_keys(ctx: &Context) {
    ctx.with_plugin(|queue: &mut InputQueue| queue.is_held = true);
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Goes into the text field that has the focus.
    Typing,
    /// A key that could do anything.
    Command,
    Click,
    /// Moves and releases, which never have to wait.
    Other,
}

#[derive(Default)]
pub struct InputQueue {
    waiting: VecDeque<Event>,
    /// What the window is settling after, and how many frames have passed since.
    settling: Option<(Kind, u8)>,
    focused: Option<Id>,
    is_held: bool,
}

impl InputQueue {
    /// The kind of the next keystroke or other input, and how many events it has.
    fn next(&self, is_in_field: bool) -> Option<(Kind, usize)> {
        use Key::{AltLeft, AltRight, ControlLeft, ControlRight};
        use Key::{ShiftLeft, ShiftRight, SuperLeft, SuperRight};
        let text = if is_in_field { Kind::Typing } else { Kind::Command };
        Some(match (self.waiting.front()?, self.waiting.get(1)) {
            (Event::Key { key: ShiftLeft | ShiftRight | ControlLeft | ControlRight, .. }, _)
            | (Event::Key { key: AltLeft | AltRight | SuperLeft | SuperRight, .. }, _) => {
                (Kind::Other, 1)
            }
            (Event::Key { pressed: true, .. }, Some(Event::Text(_))) => (text, 2),
            (Event::Text(_) | Event::Paste(_) | Event::Ime(_), _) => (text, 1),
            // A held key repeats in one frame, or it would go on long after it was let go.
            (key @ Event::Key { pressed: true, .. }, _) => {
                (Kind::Command, self.waiting.iter().take_while(|next| *next == key).count())
            }
            (Event::Copy | Event::Cut, _) => (Kind::Command, 1),
            (Event::PointerButton { .. } | Event::AccessKitActionRequest(_), _) => (Kind::Click, 1),
            _ => (Kind::Other, 1),
        })
    }
}

impl Plugin for InputQueue {
    fn debug_name(&self) -> &'static str {
        "input queue"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        self.waiting.extend(input.events.drain(..));
        let (is_in_field, is_held) = (ctx.text_edit_focused(), std::mem::take(&mut self.is_held));
        let mut has_typed = false;
        while let Some((kind, count)) = self.next(is_in_field) {
            let must_wait = match (kind, self.settling) {
                // egui times double clicks by the frame, so clicks never wait for each other.
                (Kind::Other, _) | (Kind::Click, Some((Kind::Click, _))) => false,
                (_, Some(_)) => true,
                (Kind::Typing, None) => false,
                (Kind::Command | Kind::Click, None) => has_typed || is_held,
            };
            if must_wait {
                break;
            }
            input.events.extend(self.waiting.drain(..count));
            has_typed |= kind == Kind::Typing;
            if matches!(kind, Kind::Command | Kind::Click) {
                self.settling = Some((kind, 0));
            }
            // Some views ask which modifiers are down, so the frame has to end before they are let go.
            if kind == Kind::Command {
                break;
            }
        }
    }

    fn on_end_pass(&mut self, ui: &mut Ui) {
        let focused = ui.memory(|memory| memory.focused());
        // A widget can claim Tab and the arrows only on the frame after it gets the focus.
        let has_moved = std::mem::replace(&mut self.focused, focused) != focused;
        self.settling = match self.settling {
            Some((kind, 0)) if has_moved && focused.is_some() => Some((kind, SETTLING)),
            Some((kind, frames)) if frames < if has_moved { MOST_SETTLING } else { SETTLING } => {
                Some((kind, frames + 1))
            }
            _ => None,
        };
        if self.settling.is_some() || !self.waiting.is_empty() {
            ui.ctx().request_repaint();
        }
    }
}
