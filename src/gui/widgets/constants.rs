//! The constants that a part of the project reads, editable where they matter.

use egui::{Align, Layout, Ui, vec2};

use super::Field;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::theme::{CONTROL_HEIGHT, GAP, Text};
use crate::project::{Id, Kind, Place, Project};

/// A field for each constant that the formulas at or under `place` read. With none, it takes no room.
pub fn constants_read_by(ui: &mut Ui, cx: &ViewContext, place: &Place, out: &mut Commands) {
    let constants = constants_in(cx.project, [place]);
    if !constants.is_empty() {
        super::section(ui, "Constants that it reads");
        ui.horizontal_wrapped(|ui| constant_fields(ui, cx, &constants, out));
    }
}

/// Each constant's id and its field, for a row that wraps.
pub fn constant_fields(ui: &mut Ui, cx: &ViewContext, ids: &[&Id], out: &mut Commands) {
    for (id, constant) in ids.iter().filter_map(|id| cx.model.constants.get_key_value(id)) {
        let caption = Text::Caption.font();
        let text = ui.painter().layout_no_wrap(id.to_string(), caption, Default::default());
        let field = (24.0 + 7.0 * constant.value.text.chars().count() as f32).clamp(48.0, 160.0);
        let size = vec2(text.size().x.ceil() + GAP + field, CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            let label = ui.label(Text::Caption.of(&**id));
            let description = cx.live.description(&constant.place);
            if !description.is_empty() {
                label.on_hover_text(description);
            }
            Field::new(format!("Constant {id}"), &constant.value).show(ui, cx, out);
        });
    }
}

/// The constants that are read under `places`: directly, or through derived stats, routines and
/// other constants.
pub fn constants_in<'a, 'p>(
    project: &'a Project,
    places: impl IntoIterator<Item = &'p Place>,
) -> Vec<&'a Id> {
    let places = Vec::from_iter(places.into_iter().cloned());
    let named = project.named_from(&places, &[Kind::Constant, Kind::Derived, Kind::Routine]);
    let constants = named.iter().filter(|(kind, _)| *kind == Kind::Constant);
    constants.filter_map(|(_, id)| Some(project.model().constants.get_key_value(id)?.0)).collect()
}
