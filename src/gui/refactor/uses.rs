//! A list of the places that name something, each of which can be jumped to.

use egui::text::{LayoutJob, TextFormat, TextWrapping};
use egui::{Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::gui::names::place_name;
use crate::gui::theme::{self, GAP, RADIUS, Text};
use crate::project::{Place, Project, Use};

const ROW_HEIGHT: f32 = 24.0;
/// How many characters are shown before the name, so that it is never cut off.
const LEAD_IN: usize = 16;

/// Returns the place that was clicked.
pub fn list(ui: &mut Ui, project: &Project, uses: &[Use]) -> Option<Place> {
    ui.add_space(GAP);
    let list = ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        let height = ROW_HEIGHT * (uses.len() as f32).min(10.5);
        let area = ScrollArea::vertical().min_scrolled_height(height).max_height(height);
        area.show_rows(ui, ROW_HEIGHT, uses.len(), |ui, rows| {
            let clicked = uses[rows].iter().filter(|found| row(ui, project, found));
            clicked.fold(None, |_, found| Some(found.place.clone()))
        })
    });
    list.inner.inner
}

fn row(ui: &mut Ui, project: &Project, found: &Use) -> bool {
    let name = place_name(project, &found.place);
    let (colors, path) = (theme::colors(ui), found.place.to_string());
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Link, true, &path));
    if response.hovered() || response.has_focus() {
        ui.painter().rect_filled(rect, RADIUS, colors.control);
    }
    let (left, right) = rect.shrink2(vec2(4.0, 0.0)).split_left_right_at_fraction(0.55);
    let before = &found.text[..found.span.start];
    let cut = before.char_indices().rev().nth(LEAD_IN).map_or(0, |(start, _)| start);
    let excerpt = [
        (if cut > 0 { "…" } else { "" }, colors.muted),
        (&before[cut..], colors.muted),
        (&found.text[found.span.clone()], colors.strong),
        (&found.text[found.span.end..], colors.muted),
    ];
    // A place that holds only the id has no more to show.
    let (left, excerpt) = if found.span.len() == found.text.len() {
        (left.union(right), &[][..])
    } else {
        (left, &excerpt[..])
    };
    for (room, parts) in [(left, &[(name.as_str(), colors.accent)][..]), (right, excerpt)] {
        let wrap = TextWrapping::truncate_at_width(room.width() - GAP);
        let mut job = LayoutJob { wrap, ..Default::default() };
        for (text, color) in parts {
            job.append(text, 0.0, TextFormat::simple(Text::Body.font(), *color));
        }
        let galley = ui.painter().layout_job(job);
        let corner = room.left_center() - vec2(0.0, galley.size().y / 2.0);
        ui.painter().galley(corner, galley, colors.text);
    }
    let response = response.on_hover_text(format!("{name}\n{}", found.text));
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
