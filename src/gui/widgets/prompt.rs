//! A question over the window, which must be answered before going on.

use egui::{Align, Frame, Label, Layout, Modal, Ui};

use crate::gui::theme::{CONTROL_HEIGHT, GAP, SECTION_GAP, Text};

/// Draws a prompt. Returns what `contents` gives, and whether the prompt was dismissed.
pub fn show<T>(ui: &Ui, name: &str, width: f32, contents: impl FnOnce(&mut Ui) -> T) -> (T, bool) {
    let frame = Frame::popup(ui.style()).inner_margin(SECTION_GAP);
    let modal = Modal::new(egui::Id::unique(name)).frame(frame).show(ui.ctx(), |ui| {
        ui.set_width(width);
        contents(ui)
    });
    let is_dismissed = modal.should_close();
    // A prompt that has grown is centred a frame later, which mustn't wait for the next click.
    let (id, rect) = (egui::Id::unique(name).with("rect"), modal.response.rect);
    let has_moved = ui.data_mut(|it| it.get_temp(id) != Some(rect));
    ui.data_mut(|it| it.insert_temp(id, rect));
    if is_dismissed || has_moved {
        ui.ctx().request_repaint();
    }
    (modal.inner, is_dismissed)
}

pub fn question(ui: &mut Ui, title: &str, detail: &str) {
    ui.add(Label::new(Text::Heading.of(title)).wrap());
    ui.add(Label::new(Text::Body.of(detail).weak()).wrap());
}

/// A prompt's last row: the buttons that `answers` adds from the right, and one that dismisses it.
pub fn buttons<T>(ui: &mut Ui, dismiss: &str, answers: impl FnOnce(&mut Ui) -> T) -> T {
    ui.add_space(SECTION_GAP - GAP);
    let size = egui::vec2(ui.available_width(), CONTROL_HEIGHT);
    let row = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let answer = answers(ui);
        if ui.button(dismiss).clicked() {
            ui.close();
        }
        answer
    });
    row.inner
}
