//! The buttons of forms, which are quieter than a prompt's since there are so many.

use egui::{
    Color32, Response, Role, Sense, StrokeKind, TextStyle, TextWrapMode, Ui, Widget, WidgetInfo,
    WidgetText, vec2,
};

use crate::gui::theme::{self, CONTROL_HEIGHT, RADIUS, Text};
use crate::gui::widgets::{Icon, focus_ring};

const PADDING: f32 = 7.0;
const ARROW_WIDTH: f32 = 14.0;

/// How wide `text` is in a control.
pub fn text_width(ui: &Ui, text: &str) -> f32 {
    let galley = ui.painter().layout_no_wrap(text.into(), Text::Body.font(), Color32::PLACEHOLDER);
    galley.size().x.ceil() + 2.0 * PADDING
}

/// How wide a [`drop_down`] that shows `text` would like to be.
pub fn drop_down_width(ui: &Ui, text: &str) -> f32 {
    text_width(ui, text) + ARROW_WIDTH
}

/// The closed face of a list to pick from. It fills the available width.
pub fn drop_down(ui: &mut Ui, name: &str, text: &str, ink: Color32, is_wrong: bool) -> Response {
    let colors = theme::colors(ui);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(text.into()),
        ..WidgetInfo::labeled(Role::ComboBox, ui.is_enabled(), name)
    });
    let fill = if response.hovered() { colors.hovered } else { colors.control };
    let edge = if is_wrong { colors.error } else { Color32::TRANSPARENT };
    ui.painter().rect(rect, RADIUS, fill, (1.0, edge), StrokeKind::Inside);
    let room = rect.width() - 2.0 * PADDING - ARROW_WIDTH + 1.0;
    let galley =
        WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Truncate), room, TextStyle::Body);
    ui.painter().galley(rect.left_center() + vec2(PADDING, -galley.size().y / 2.0), galley, ink);
    Icon::Expanded.paint(ui.painter(), rect.right_center() - vec2(11.0, 0.0), colors.faint);
    focus_ring(ui, &response);
    response
}

/// A plus sign and a few words, with no frame until it is pointed at.
pub fn add_button(ui: &mut Ui, name: &str, text: &str) -> Response {
    let ink = theme::colors(ui).muted;
    quiet(ui, Icon::Add, name, text, ink)
}

/// The button of a row's menu. It stands back until the pointer is on its row.
pub fn more_button(ui: &mut Ui, name: &str) -> Response {
    let colors = theme::colors(ui);
    let row = egui::Rect::from_x_y_ranges(ui.clip_rect().x_range(), ui.max_rect().y_range());
    let ink = if ui.rect_contains_pointer(row) { colors.text } else { colors.faint };
    quiet(ui, Icon::More, name, "", ink)
}

/// An entry of a menu. It closes the menu, which egui does by itself only for the pointer.
pub fn menu_entry(ui: &mut Ui, entry: impl Widget) -> Response {
    let response = ui.add(entry);
    if response.clicked() {
        ui.close();
    }
    response
}

fn quiet(ui: &mut Ui, icon: Icon, name: &str, text: &str, ink: Color32) -> Response {
    let colors = theme::colors(ui);
    let galley = ui.painter().layout_no_wrap(text.into(), Text::Body.font(), Color32::PLACEHOLDER);
    let width = CONTROL_HEIGHT + if text.is_empty() { 0.0 } else { galley.size().x + PADDING };
    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    let ink = if response.hovered() { colors.strong } else { ink };
    if response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, colors.hovered);
    }
    icon.paint(ui.painter(), rect.left_center() + vec2(CONTROL_HEIGHT / 2.0, 0.0), ink);
    let corner = rect.left_center() + vec2(CONTROL_HEIGHT, -galley.size().y / 2.0);
    ui.painter().galley(corner, galley, ink);
    focus_ring(ui, &response);
    response
}
