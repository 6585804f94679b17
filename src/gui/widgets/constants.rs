//! The constants that a part of the project reads, editable where they matter.

use egui::{Align, Layout, Ui, vec2};
use indexmap::IndexSet;

use super::Field;
use crate::formula;
use crate::gui::command::Commands;
use crate::gui::context::ViewContext;
use crate::gui::theme::{CONTROL_HEIGHT, GAP, Text};
use crate::project::{Id, Node, Place, Project, Shape};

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
    let mut search = Search { project, seen: IndexSet::new() };
    places.into_iter().for_each(|place| search.place(place));
    let constants = search.seen.into_iter().filter(|(section, _)| *section == "constants");
    constants.map(|(_, id)| id).collect()
}

struct Search<'a> {
    project: &'a Project,
    /// The entries met so far, each with its section.
    seen: IndexSet<(&'static str, &'a Id)>,
}

impl Search<'_> {
    fn place(&mut self, place: &Place) {
        let mut next = self.seen.len();
        self.written_at(place);
        while let Some(&(section, id)) = self.seen.get_index(next) {
            self.written_at(&Place::of([section, id]));
            next += 1;
        }
    }

    fn written_at(&mut self, place: &Place) {
        if let (Some(node), Some(shape)) = (self.project.get(place), self.project.shape_at(place)) {
            self.node(node, shape);
        }
    }

    fn node(&mut self, node: &Node, shape: Shape) {
        match (shape, node.as_text()) {
            (Shape::Formula, Some(text)) => {
                let Ok(parsed) = formula::parse(text) else { return };
                parsed.walk(&mut |part| match &part.syntax {
                    formula::Syntax::Name(word) => {
                        self.meet("constants", &word.text);
                        self.meet("derived", &word.text);
                    }
                    formula::Syntax::Member(_, word) => self.meet("derived", &word.text),
                    _ => {}
                });
            }
            (Shape::Name(crate::project::Kind::Routine), Some(id)) => self.meet("routines", id),
            _ => {
                for (key, child) in node.children() {
                    if let Some(shape) = shape.child(Some(node), &key) {
                        self.node(child, shape);
                    }
                }
            }
        }
    }

    fn meet(&mut self, section: &'static str, id: &str) {
        let entries = self.project.root().field(section).and_then(Node::entries);
        if let Some((id, _)) = entries.and_then(|entries| entries.get_key_value(id)) {
            self.seen.insert((section, id));
        }
    }
}
