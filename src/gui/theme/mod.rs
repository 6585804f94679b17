//! The editor's one look. Views take every colour, font and common size from here.

mod colors;
mod fonts;
mod style;

pub use colors::Colors;
pub use fonts::Text;

/// The height of a field or a button.
pub const CONTROL_HEIGHT: f32 = 22.0;
/// The height of a row of a table or a list.
pub const ROW_HEIGHT: f32 = 28.0;
/// The height of the strip at the top of a panel.
pub const HEADER_HEIGHT: f32 = 36.0;
/// The space between neighbours.
pub const GAP: f32 = 8.0;
/// The space between sections, and around a page.
pub const SECTION_GAP: f32 = 20.0;
/// The space inside the edges of a side panel.
pub const PANEL_MARGIN: i8 = 12;
/// The rounding of controls.
pub const RADIUS: u8 = 4;

/// The colours of the theme in which `ui` is drawn.
pub fn colors(ui: &egui::Ui) -> &'static Colors {
    if ui.visuals().dark_mode { &Colors::DARK } else { &Colors::LIGHT }
}

/// Sets up the fonts, and both the light and the dark style.
pub fn install(ctx: &egui::Context) {
    ctx.set_fonts(fonts::definitions());
    ctx.style_mut_of(egui::Theme::Dark, |style| style::apply(style, &Colors::DARK));
    ctx.style_mut_of(egui::Theme::Light, |style| style::apply(style, &Colors::LIGHT));
}
