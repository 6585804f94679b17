//! Values that a tool proposes, as a list of changes that apply as one undo step.

use egui::{Align, Grid, Layout, Ui};

use crate::formula::Number;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::names::place_name;
use crate::gui::names::variant_name;
use crate::gui::theme::{SECTION_GAP, Text};
use crate::gui::widgets;
use crate::project::Project;

/// Lists those of `values`, by path, that differ from `from`: the project that they were found for,
/// which is the one in view as it was then.
pub fn show(
    ui: &mut Ui,
    cx: &ViewContext,
    from: &Project,
    values: &[(String, Number)],
    out: &mut Commands,
) {
    let changed = from.differing(values);
    let is_applied = cx.project.differing(&changed).is_empty();
    widgets::section_with(ui, "Proposed changes", |ui| {
        if changed.is_empty() {
            ui.label(Text::Caption.of("None: today's values are the answer"));
        } else if is_applied {
            ui.label(Text::Caption.of("Applied"));
        } else if widgets::primary_button(ui, "Apply").clicked() {
            let edits = cx.project.edits_to_set(&changed, None);
            out.push(edits.map_or_else(Command::failed, Command::Edits));
        }
        if let Some(id) = cx.live.variant.as_ref().filter(|_| !changed.is_empty()) {
            ui.label(Text::Caption.of(format!("To the variant {}", variant_name(from, Some(id)))));
        }
    });
    Grid::new("proposal").num_columns(4).min_col_width(0.0).spacing([SECTION_GAP, 4.0]).show(
        ui,
        |ui| {
            for (path, new) in &changed {
                let Some(old) = from.values(Some(path)).ok().and_then(|mut all| all.pop()) else {
                    continue;
                };
                let name = place_name(from, &old.place);
                if ui.link(&name).clicked() {
                    out.push(Command::Reveal(old.place));
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| ui.weak(&old.text));
                ui.weak("to");
                widgets::reading(
                    ui,
                    &format!("Proposed {name}"),
                    Text::Heading.of(new.to_string()),
                );
                ui.end_row();
            }
        },
    );
}
