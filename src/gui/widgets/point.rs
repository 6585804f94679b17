//! A point of a plot that can be dragged, typed on, or moved with the arrow keys.

use egui::{CursorIcon, Key, Rect, Sense, Ui, UiBuilder, Vec2, WidgetInfo, vec2};

use super::{Canvas, Field, Writer, field, plot};
use crate::formula::Number;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::theme::{self, CONTROL_HEIGHT, Text};
use crate::project::Place;

/// Where a point was clicked, its text then, and whether its field is yet to open.
type Typing = (egui::Pos2, String, bool);

fn snap_key(plot: &str) -> egui::Id {
    egui::Id::unique(("snap", plot))
}

/// The step that has been chosen for the values of a plot.
pub fn snap(ui: &Ui, plot: &str) -> Option<Number> {
    ui.data(|data| data.get_temp(snap_key(plot))).flatten()
}

pub fn snap_picker(ui: &mut Ui, plot: &str) {
    let steps = ["0.01", "0.1", "1", "5", "10", "25", "50", "100", "1000"];
    let steps = steps.map(|step| (step.parse().ok(), format!("Snap to {step}")));
    let options: Vec<_> = [(None, "Snap: auto".into())].into_iter().chain(steps).collect();
    let mut step = snap(ui, plot);
    if super::picker(ui, "Snap", 116.0, &mut step, &options) {
        ui.data_mut(|data| data.insert_temp(snap_key(plot), step));
    }
}

pub struct Point<'a> {
    /// The name of its plot, which its own is made from.
    pub plot: &'a str,
    pub x_title: &'a str,
    pub x: u32,
    /// A plain number.
    pub text: &'a str,
    /// Said under its value while it is pointed at.
    pub note: Option<String>,
    pub writer: Writer,
}

impl Point<'_> {
    /// Points that would overlap can't be grabbed.
    pub fn have_room(count: usize, canvas: &Canvas) -> bool {
        count as f32 * 4.0 <= canvas.frame().width()
    }

    pub fn show(self, ui: &mut Ui, cx: &ViewContext, canvas: &Canvas, out: &mut Commands) {
        let Ok(value) = self.text.parse::<Number>() else { return };
        let (colors, name) = (theme::colors(ui), format!("{} point {}", self.plot, self.x));
        let center = canvas.position([self.x.into(), value.to_f64()]);
        let id = ui.make_persistent_id(&name);
        let response = ui.interact(
            Rect::from_center_size(center, Vec2::splat(16.0)),
            id,
            Sense::click_and_drag(),
        );
        response.widget_info(|| WidgetInfo::slider(true, value.to_f64(), &name));
        if response.drag_started() {
            ui.data_mut(|data| {
                data.insert_temp(
                    id,
                    (center, value.decimal_places().unwrap_or(0).min(9), value >= Number::ZERO),
                )
            });
        }
        if response.dragged()
            && let Some((start, places, stays_positive)) =
                ui.data(|data| data.get_temp::<(egui::Pos2, usize, bool)>(id))
            && let Some(moved) = response.total_drag_delta().filter(|moved| moved.y != 0.0)
        {
            let [pointed, next] =
                [0.0, 1.0].map(|up| canvas.value_at(start + vec2(0.0, moved.y - up))[1]);
            let snap = snap(ui, self.plot);
            let places = snap.as_ref().and_then(Number::decimal_places).unwrap_or(places);
            let finest = plot::round_step((next - pointed) * 0.5).max(0.1_f64.powi(places as i32));
            let step = snap.map_or(finest, |step| step.to_f64());
            let value = (pointed / step).round() * step;
            let value = if stays_positive { value.max(0.0) } else { value } + 0.0;
            out.extend((self.writer)(&format!("{value:.places$}")).ok().map(Command::Drag));
        }
        if response.has_focus() {
            self.follow_arrow_keys(ui, id, &name, out);
        }
        let is_typed_on = self.show_typing(ui, cx, &response, &name, out);
        let is_active = response.hovered() || response.dragged() || response.has_focus();
        let (radius, fill) =
            if is_active || is_typed_on { (5.5, colors.accent) } else { (3.5, colors.page) };
        ui.painter().circle(center, radius, fill, (1.5, colors.accent));
        if is_active && !is_typed_on {
            egui::Tooltip::for_widget(&response).show(|ui| {
                ui.label(Text::Heading.of(format!("{} {}: {}", self.x_title, self.x, self.text)));
                self.note.iter().for_each(|note| _ = ui.label(Text::Caption.of(note)));
                ui.label(Text::Caption.of("Drag it, or click to type or paste from here on."));
            });
        }
        response.on_hover_and_drag_cursor(CursorIcon::ResizeVertical);
    }

    /// A click opens a field, which keeps its place and its first text while the plot follows it.
    fn show_typing(
        &self,
        ui: &mut Ui,
        cx: &ViewContext,
        point: &egui::Response,
        name: &str,
        out: &mut Commands,
    ) -> bool {
        let key = point.id.with("typing");
        // The field opens a frame later, or it would take this click for one elsewhere.
        if point.clicked() {
            ui.data_mut(|data| {
                data.insert_temp(key, (point.rect.center(), self.text.to_owned(), true))
            });
            ui.ctx().request_repaint();
            return true;
        }
        let Some((center, text, is_new)) = ui.data(|data| data.get_temp::<Typing>(key)) else {
            return false;
        };
        let size = vec2(72.0, CONTROL_HEIGHT);
        let corner = (center - vec2(size.x / 2.0, size.y + 9.0)).min(ui.clip_rect().max - size);
        let mut child = ui
            .new_child(UiBuilder::new().scope_id(key).max_rect(Rect::from_min_size(corner, size)));
        let field =
            Field::custom(format!("Value of {name}"), Place::root(), &text, self.writer.clone());
        let has_focus = field.takes_focus(is_new).show(&mut child, cx, out);
        ui.data_mut(|data| match has_focus {
            true => _ = data.insert_temp(key, (center, text, false)),
            false => data.remove::<Typing>(key),
        });
        if !has_focus {
            ui.ctx().request_repaint();
        }
        has_focus
    }

    fn follow_arrow_keys(&self, ui: &Ui, id: egui::Id, name: &str, out: &mut Commands) {
        let filter = egui::EventFilter { vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
        let steps = ui.input(|input| {
            input.num_presses(Key::ArrowUp) as i64 - input.num_presses(Key::ArrowDown) as i64
        });
        if steps != 0
            && let Some(text) = field::stepped(self.text, steps)
        {
            out.push(field::written(&self.writer, name, &text));
        }
    }
}
