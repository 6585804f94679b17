//! Two battles side by side, on one cursor.

use egui::{Align, Label, Layout, Rect, Ui, UiBuilder};

use super::cursor::Cursor;
use super::open_replays::{Pair, Side};
use super::stage;
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets;

/// Draws both stages, and returns the side that was asked to take the cursor.
pub fn show(ui: &mut Ui, pair: &Pair, followed: Side, cursor: &Cursor) -> Option<Side> {
    let room = ui.available_rect_before_wrap();
    let middle = room.center().x.round();
    let halves: [Rect; 2] = [room.with_max_x(middle), room.with_min_x(middle + 1.0)];
    let (frames, mut picked) = (pair.frames(followed, cursor.frame()), None);
    for side in [Side::Left, Side::Right] {
        let index = side as usize;
        let (loaded, title, at) = (pair.battles[index], pair.titles[index], frames[index]);
        let mut ui = ui.new_child(UiBuilder::new().id_salt(index).max_rect(halves[index]));
        ui.shrink_clip_rect(halves[index]);
        widgets::header(&mut ui, |ui| {
            ui.add_space(-GAP);
            let tab = widgets::tab(ui, title, side == followed);
            if tab.on_hover_text("The timeline, the log and Why follow this side.").clicked() {
                picked = Some(side);
            }
            let replay = &loaded.replay;
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let outcome = ui.add(Label::new(Text::Body.of(replay.summary())).truncate());
                widgets::describe(outcome, &format!("{title}: outcome"), replay.summary());
            });
        });
        stage::show(&mut ui, loaded, at, cursor.lately().filter(|_| side == followed));
    }
    ui.painter().vline(middle + 0.5, room.y_range(), (1.0, theme::colors(ui).line));
    picked
}
