//! Things to click. Each has an accessible name and shows when it has the keyboard's focus.

use egui::{
    Align2, Button, ComboBox, Rect, Response, Role, Sense, Stroke, StrokeKind, TextStyle,
    TextWrapMode, Ui, Vec2, WidgetInfo, WidgetText, vec2,
};

use super::finder::{self, Offer};
use super::icons::{ICON_SIZE, Icon};
use crate::gui::theme::{self, CONTROL_HEIGHT, GAP, HEADER_HEIGHT, RADIUS, Text};

/// Outlines a control that has the keyboard's focus.
pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.has_focus() {
        let stroke = Stroke::new(1.0, theme::colors(ui).accent);
        ui.painter().rect_stroke(response.rect, RADIUS, stroke, StrokeKind::Inside);
    }
}

/// The button for the main action of a screen or a prompt.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let colors = theme::colors(ui);
    ui.add(Button::new(Text::Body.of(text).color(colors.on_accent)).fill(colors.accent))
}

/// The button for an action that breaks or loses something.
pub fn danger_button(ui: &mut Ui, text: &str) -> Response {
    let colors = theme::colors(ui);
    ui.add(Button::new(Text::Body.of(text).color(colors.on_accent)).fill(colors.error))
}

/// A button that shows only an icon. Its name is its tooltip.
pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    let colors = theme::colors(ui);
    let (rect, response) = ui.allocate_exact_size(Vec2::splat(CONTROL_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if response.hovered() {
        ui.painter().rect_filled(rect, RADIUS, colors.hovered);
    }
    icon.paint(ui.painter(), rect.center(), colors.text);
    focus_ring(ui, &response);
    response.on_hover_text(name)
}

/// One tab of a strip at the top of a panel.
pub fn tab(ui: &mut Ui, name: &str, is_selected: bool) -> Response {
    let colors = theme::colors(ui);
    let galley =
        ui.painter().layout_no_wrap(name.into(), Text::Heading.font(), egui::Color32::PLACEHOLDER);
    let size = vec2(galley.size().x + 2.0 * GAP, HEADER_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Tab, ui.is_enabled(), is_selected, name));
    let ink = if is_selected || response.hovered() { colors.strong } else { colors.muted };
    ui.painter().galley(rect.center() - galley.size() / 2.0, galley, ink);
    if is_selected {
        let underline = rect.shrink2(vec2(GAP, 0.0)).with_min_y(rect.bottom() - 2.0);
        ui.painter().rect_filled(underline, 1, colors.accent);
    }
    focus_ring(ui, &response);
    response
}

/// A row of a list, as wide as its panel: an icon, a name, and a detail at the far end.
#[must_use]
pub struct ListItem<'a> {
    icon: Icon,
    name: &'a str,
    detail: &'a str,
    indent: f32,
    is_selected: bool,
    text: Text,
}

impl<'a> ListItem<'a> {
    pub const HEIGHT: f32 = CONTROL_HEIGHT + 2.0;

    pub fn new(icon: Icon, name: &'a str) -> Self {
        Self { icon, name, detail: "", indent: 0.0, is_selected: false, text: Text::Body }
    }

    /// The title of a group of rows that can be folded away.
    pub fn group(name: &'a str, is_open: bool) -> Self {
        let icon = if is_open { Icon::Expanded } else { Icon::Collapsed };
        Self { text: Text::Heading, ..Self::new(icon, name) }
    }

    pub fn detail(self, detail: &'a str) -> Self {
        Self { detail, ..self }
    }

    /// Sets it in, under the title of its group.
    pub fn nested(self) -> Self {
        Self { indent: 12.0, ..self }
    }

    pub fn selected(self, is_selected: bool) -> Self {
        Self { is_selected, ..self }
    }

    pub fn show(self, ui: &mut Ui) -> Response {
        let colors = theme::colors(ui);
        let size = vec2(ui.available_width(), Self::HEIGHT);
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        response.widget_info(|| {
            WidgetInfo::selected(Role::Button, ui.is_enabled(), self.is_selected, self.name)
        });
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let painter = ui.painter();
        if self.is_selected || response.hovered() {
            let fill = if self.is_selected { colors.selected } else { colors.control };
            painter.rect_filled(rect, RADIUS, fill);
        }
        let icon = rect.left_center() + vec2(self.indent + 2.0 + ICON_SIZE / 2.0, 0.0);
        self.icon.paint(painter, icon, if self.is_selected { colors.accent } else { colors.muted });
        let end = rect.right_center() - vec2(4.0, 0.0);
        let detail = painter.text(
            end,
            Align2::RIGHT_CENTER,
            self.detail,
            Text::Caption.font(),
            colors.muted,
        );
        let room = Rect::from_x_y_ranges(icon.x + 13.0..=detail.left() - 4.0, rect.y_range());
        let name = WidgetText::from(egui::RichText::new(self.name).font(self.text.font()));
        let galley =
            name.into_galley(ui, Some(TextWrapMode::Truncate), room.width(), TextStyle::Body);
        let is_cut = galley.elided;
        let ink = if self.is_selected { colors.strong } else { colors.text };
        painter.galley(room.left_center() - vec2(0.0, galley.size().y / 2.0), galley, ink);
        focus_ring(ui, &response);
        if is_cut { response.on_hover_text(self.name) } else { response }
    }
}

/// A drop-down list of values and their names. Returns whether another was picked.
pub fn picker<T: PartialEq + Clone>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    current: &mut T,
    options: &[(T, String)],
) -> bool {
    let shown = options.iter().find(|(value, _)| value == current).map_or("", |(_, text)| text);
    long_picker(ui, name, width, (current, shown), || options.to_vec())
}

/// As [`picker`], for options that are only named while the list is open.
pub fn long_picker<T: PartialEq + Clone>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    (current, shown): (&mut T, &str),
    options: impl FnOnce() -> Vec<(T, String)>,
) -> bool {
    let before = current.clone();
    ui.allocate_ui(vec2(width, CONTROL_HEIGHT), |ui| {
        let list = ComboBox::from_id_salt(name).width(width).truncate().selected_text(shown).icon(
            |ui, rect, _, _| {
                Icon::Expanded.paint(ui.painter(), rect.center(), theme::colors(ui).muted);
            },
        );
        let list = list
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .height(f32::INFINITY);
        let shown = list.show_ui(ui, |ui| {
            let options = options();
            let offers =
                options.iter().map(|(it, text)| Offer::new(it, text).current(*it == before));
            finder::find(ui, offers).inspect(|picked| current.clone_from(picked));
        });
        shown.response.accessible_name(name);
    });
    *current != before
}
