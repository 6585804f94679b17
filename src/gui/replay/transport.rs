//! The buttons and keys that play and step.

use egui::{Align, Key, Label, Layout, Modifiers, Ui};

use super::cursor::{Cursor, Stride};
use crate::gui::theme::Text;
use crate::gui::widgets::{self, Icon, format};
use crate::replay::Replay;

const SPEEDS: [f64; 5] = [0.5, 1.0, 2.0, 4.0, 16.0];

/// The keys that go back and forward. Those with a modifier come first, or they would never match.
const KEYS: [(Stride, Modifiers, [Key; 2]); 5] = [
    (Stride::Turn, Modifiers::SHIFT, [Key::ArrowLeft, Key::ArrowRight]),
    (Stride::Frame, Modifiers::NONE, [Key::ArrowLeft, Key::ArrowRight]),
    (Stride::Frame, Modifiers::NONE, [Key::ArrowUp, Key::ArrowDown]),
    (Stride::Round, Modifiers::NONE, [Key::PageUp, Key::PageDown]),
    (Stride::Whole, Modifiers::NONE, [Key::Home, Key::End]),
];

pub fn read_keys(ui: &Ui, replay: &Replay, cursor: &mut Cursor) {
    if ui.memory(|memory| memory.focused().is_some()) || egui::Popup::is_any_open(ui.ctx()) {
        return;
    }
    let presses =
        |modifiers, key| ui.input_mut(|input| input.count_and_consume_key(modifiers, key));
    for (stride, modifiers, [back, forward]) in KEYS {
        for key in [back, forward] {
            for _ in 0..presses(modifiers, key) {
                cursor.step(ui.ctx(), replay, stride, key == forward);
            }
        }
    }
    let faster = presses(Modifiers::NONE, Key::Plus) + presses(Modifiers::NONE, Key::Equals);
    let gear = SPEEDS.partition_point(|&speed| speed < cursor.speed) + faster;
    let gear = gear.saturating_sub(presses(Modifiers::NONE, Key::Minus));
    cursor.speed = SPEEDS[gear.min(SPEEDS.len() - 1)];
    for _ in 0..presses(Modifiers::NONE, Key::Space) {
        cursor.toggle(ui.ctx(), replay);
    }
}

/// What `trailing` adds stands at the far end.
pub fn show(
    ui: &mut Ui,
    replay: &Replay,
    cursor: &mut Cursor,
    trailing: impl FnOnce(&mut Ui, &mut Cursor),
) {
    ui.horizontal(|ui| {
        ui.scope(|ui| buttons(ui, replay, cursor));
        let speeds = SPEEDS.map(|speed| (speed, format!("{speed}×")));
        widgets::picker(ui, "Speed", 60.0, &mut cursor.speed, &speeds);
        ui.label(Text::Heading.of(super::moment(replay, &replay.frames()[cursor.frame()])));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            trailing(ui, cursor);
            let [at, last] =
                [cursor.frame(), replay.frames().len() - 1].map(|at| format::count(at as u64));
            let text = format!("Frame {at} of {last}");
            widgets::describe(
                ui.add(Label::new(Text::Caption.of(&text)).truncate()),
                "Frame",
                text,
            );
        });
    });
}

fn buttons(ui: &mut Ui, replay: &Replay, cursor: &mut Cursor) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let [back, on] = if replay.is_on_clock() {
        ["Previous second", "Next second"]
    } else {
        ["Previous round", "Next round"]
    };
    let (play_icon, play) =
        if cursor.is_playing() { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    for (icon, name, keys, step) in [
        (Icon::First, "Go to the start", "Home", Some((Stride::Whole, false))),
        (Icon::PreviousRound, back, "Page Up", Some((Stride::Round, false))),
        (Icon::Rewind, "Previous turn", "Shift+Left", Some((Stride::Turn, false))),
        (Icon::Previous, "Previous frame", "Left", Some((Stride::Frame, false))),
        (play_icon, play, "Space", None),
        (Icon::Next, "Next frame", "Right", Some((Stride::Frame, true))),
        (Icon::Forward, "Next turn", "Shift+Right", Some((Stride::Turn, true))),
        (Icon::NextRound, on, "Page Down", Some((Stride::Round, true))),
        (Icon::Last, "Go to the end", "End", Some((Stride::Whole, true))),
    ] {
        if widgets::icon_button(ui, icon, name).on_hover_text(Text::Caption.of(keys)).clicked() {
            match step {
                Some((stride, forward)) => cursor.step(ui.ctx(), replay, stride, forward),
                None => cursor.toggle(ui.ctx(), replay),
            }
        }
    }
}
