//! The parts that every page is made of.

use egui::{
    Align, Color32, Frame, Label, Layout, Margin, Rect, Response, ScrollArea, Sense, Ui, UiBuilder,
    vec2,
};

use super::{Icon, message};
use crate::gui::theme::{self, CONTROL_HEIGHT, GAP, HEADER_HEIGHT, RADIUS, SECTION_GAP, Text};

/// The widest that a page or a paragraph gets, so that the eye can follow a row.
const PAGE_WIDTH: f32 = 980.0;

/// A scrolling page with margins. Each `name` keeps its own scroll position.
pub fn page(ui: &mut Ui, name: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    wide_page(ui, name, |ui| {
        ui.set_width(ui.available_width().min(PAGE_WIDTH));
        contents(ui);
    });
}

/// A [`page`] that takes all the width there is, as plots should.
pub fn wide_page(ui: &mut Ui, name: impl egui::AsIdSalt, contents: impl FnOnce(&mut Ui)) {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(SECTION_GAP).show(ui, contents);
    });
}

/// The strip at the top of a panel, with a line under it.
pub fn header(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), HEADER_HEIGHT), Sense::hover());
    let colors = theme::colors(ui);
    ui.painter().rect_filled(rect, 0, colors.panel);
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, (1.0, colors.line));
    let inside = rect.shrink2(vec2(theme::PANEL_MARGIN.into(), 0.0));
    contents(
        &mut ui.new_child(
            UiBuilder::new().max_rect(inside).layout(Layout::left_to_right(Align::Center)),
        ),
    );
}

/// A page's title, with the id that formulas know it by, and what it is.
pub fn title(ui: &mut Ui, name: &str, id: &str, description: &str) {
    ui.horizontal(|ui| {
        ui.label(Text::Title.of(name));
        if !id.is_empty() {
            ui.label(Text::Caption.of(id));
        }
    });
    if !description.is_empty() {
        ui.add(Label::new(Text::Body.of(description).weak()).wrap());
    }
}

/// Starts a section. What `trailing` adds stands at the far end of its title, from right to left.
pub fn section_with(ui: &mut Ui, title: &str, trailing: impl FnOnce(&mut Ui)) {
    ui.add_space(SECTION_GAP - GAP);
    ui.horizontal(|ui| {
        ui.label(Text::Heading.of(title));
        ui.with_layout(Layout::right_to_left(Align::Center), trailing);
    });
}

/// Starts a section.
pub fn section(ui: &mut Ui, title: &str) {
    section_with(ui, title, |_| {});
}

/// A control under its caption. Several of them flow in `Ui::horizontal_wrapped`.
pub fn captioned(ui: &mut Ui, caption: &str, width: f32, control: impl FnOnce(&mut Ui)) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, CONTROL_HEIGHT + 22.0), Sense::hover());
    let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
    ui.add(Label::new(Text::Caption.of(caption)).truncate());
    control(&mut ui);
}

/// Fills a view that has nothing to show with why, and what to do about it.
pub fn empty_state(ui: &mut Ui, title: &str, advice: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(ui.available_height().min(900.0) * 0.3);
        ui.set_max_width((ui.available_width() - 2.0 * SECTION_GAP).clamp(0.0, 380.0));
        ui.label(Text::Heading.of(title));
        ui.label(Text::Body.of(advice).weak());
        ui.add_space(GAP);
    });
}

/// A tinted box with a warning or an error.
pub fn callout(ui: &mut Ui, icon: Icon, color: Color32, text: &str) {
    let frame = Frame::new().fill(color.gamma_multiply(0.1)).corner_radius(RADIUS);
    frame.inner_margin(Margin::same(8)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.horizontal_top(|ui| {
            icon.show(ui, color);
            message::show(ui, text, Text::Body, theme::colors(ui).text);
        });
    });
}

/// Says why a figure can't be had.
pub fn failure(ui: &mut Ui, message: &str) {
    callout(ui, Icon::Error, theme::colors(ui).error, message);
}

/// Draws figures, faded while they are out of date. The fade is gradual, so quick work doesn't flicker.
pub fn fade_if_stale<R>(ui: &mut Ui, is_stale: bool, figures: impl FnOnce(&mut Ui) -> R) -> R {
    let faded = ui.scope(|ui| {
        let fade = ui.ctx().animate_bool_with_time(ui.next_auto_id(), is_stale, 0.3);
        ui.multiply_opacity(1.0 - 0.6 * fade * fade);
        figures(ui)
    });
    faded.inner
}

/// A bar that is filled to `share`, from 0 to 1. Any share above 0 is visible.
pub fn bar(ui: &mut Ui, width: f32, share: f64, color: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width.max(0.0), 6.0), Sense::hover());
    ui.painter().rect_filled(rect, 2, theme::colors(ui).control);
    if share > 0.0 {
        let filled = (rect.width() * share.min(1.0) as f32).max(2.0);
        ui.painter().rect_filled(
            Rect::from_min_size(rect.min, vec2(filled, rect.height())),
            2,
            color,
        );
    }
    response
}

/// A figure that was worked out. Screen readers and tests know it by `name`.
pub fn reading(ui: &mut Ui, name: &str, text: impl Into<egui::RichText>) -> Response {
    let text = text.into();
    let value = text.text().to_owned();
    describe(ui.label(text), name, value)
}

/// Gives something that is drawn a name and a value in words, for screen readers and tests.
pub fn describe(response: Response, name: &str, value: String) -> Response {
    describe_with(response, name, || value)
}

/// As [`describe`], for a long text. It is put together only if a screen reader is listening.
pub fn describe_with(response: Response, name: &str, value: impl FnOnce() -> String) -> Response {
    let rect = response.rect;
    response.ctx.accesskit_node_builder(response.id, |node| {
        node.set_role(egui::Role::Figure);
        node.set_label(name);
        node.set_value(value());
        let [x0, y0, x1, y1] =
            [rect.left(), rect.top(), rect.right(), rect.bottom()].map(f64::from);
        node.set_bounds(egui::accesskit::Rect { x0, y0, x1, y1 });
    });
    response
}
