//! A whole number that belongs to a tool, not to the project. It looks and acts like a [`Field`].

use std::ops::RangeInclusive;

use egui::text::CCursorRange;
use egui::{
    Align2, CursorIcon, Key, Margin, Role, Sense, TextEdit, Ui, UiBuilder, WidgetInfo, vec2,
};

use super::{Field, PADDING, POINTS_PER_STEP, steady_id};
use crate::gui::command::{Command, Commands};
use crate::gui::theme::CONTROL_HEIGHT;
use crate::project::Place;

/// Returns whether `count` changed.
pub fn count_field(
    ui: &mut Ui,
    name: &str,
    width: f32,
    count: &mut u32,
    range: RangeInclusive<u32>,
    out: &mut Commands,
) -> bool {
    let (_, rect) = ui.allocate_space(vec2(width, CONTROL_HEIGHT));
    let id = steady_id(ui, ui.scope_id().with(name));
    let (before, (least, most)) = (*count, range.clone().into_inner());
    let had_focus = ui.memory_mut(|memory| {
        memory.interested_in_focus(id, ui.layer_id());
        memory.has_focus(id)
    });
    let mut typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    if had_focus {
        let text = typed.get_or_insert_with(|| {
            let (text, mut state) = (before.to_string(), egui::text_edit::TextEditState::default());
            state.cursor.set_char_range(Some(CCursorRange::select_all_str(&text)));
            state.store(ui.ctx(), id);
            text
        });
        let editor = TextEdit::singleline(text).id(id).align(Align2::RIGHT_CENTER);
        (ui.new_child(UiBuilder::new().max_rect(rect)))
            .add_sized(rect.size(), editor.margin(Margin::symmetric(PADDING, 2)))
            .accessible_name(name);
    } else {
        let (response, text) = (ui.interact(rect, id, Sense::click_and_drag()), before.to_string());
        Field::at(name, Place::root(), &text).paint(ui, &response, None);
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(text.clone()),
            ..WidgetInfo::labeled(Role::TextInput, ui.is_enabled(), name)
        });
        if response.clicked() {
            response.request_focus();
        }
        if response.drag_started() {
            ui.data_mut(|data| data.insert_temp(id, before));
        }
        if response.dragged()
            && let Some(start) = ui.data(|data| data.get_temp::<u32>(id))
            && let Some(moved) = response.total_drag_delta()
        {
            *count =
                start.saturating_add_signed((moved.x / POINTS_PER_STEP) as i32).clamp(least, most);
        }
        response.on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
    }
    match typed {
        Some(text) if ui.memory(|memory| memory.has_focus(id)) => {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
        Some(text) if !ui.input(|input| input.key_pressed(Key::Escape)) => {
            match text.trim().parse().ok().filter(|typed| range.contains(typed)) {
                Some(typed) => *count = typed,
                None => out.push(Command::failed(format!(
                    "{name} wasn't changed: `{}` isn't a whole number from {least} to {most}",
                    text.trim()
                ))),
            }
            ui.ctx().request_repaint();
        }
        _ => {}
    }
    *count != before
}
