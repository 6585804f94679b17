//! The mark on a field or a cell whose value the picked variant sets.

use egui::{Align, Align2, Button, CursorIcon, Popup, Rect, Role, Sense, Ui, WidgetInfo};

use super::{Override, Varied};
use crate::formula::Number;
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::theme::{self, GAP, RADIUS, Text};
use crate::project::{Place, Problem, Project};

const BAR_WIDTH: f32 = 3.0;
/// From the edge of a field to its text.
const PADDING: f32 = 7.0;

/// Tints the control `name` at `rect` if its value is overridden. Its left end opens a menu, and
/// shows the base value where there is room.
pub fn show(ui: &Ui, cx: &ViewContext, place: &Place, name: &str, rect: Rect, out: &mut Commands) {
    let Some(found) = cx.live.override_at(place) else { return };
    let (colors, painter) = (theme::colors(ui), ui.painter());
    painter.rect_filled(rect, RADIUS, colors.variant.gamma_multiply(0.13));
    let bar = Rect::from_min_size(rect.min, egui::vec2(BAR_WIDTH, rect.height()));
    painter.with_clip_rect(bar).rect_filled(rect, RADIUS, colors.variant);

    let mut handle = rect.with_max_x(rect.left() + PADDING);
    // Only a number stands at the right, and so leaves the left end free.
    let is_number = found.value().parse::<Number>().is_ok() && !found.value().contains('/');
    if let Some(base) = found.base().filter(|base| is_number && *base != found.value()) {
        let value = painter.layout_no_wrap(found.value().into(), Text::Body.font(), colors.text);
        let base = painter.layout_no_wrap(format!("{base} →"), Text::Caption.font(), colors.muted);
        let room = rect.shrink2(egui::vec2(PADDING, 0.0));
        if base.size().x + GAP / 2.0 + value.size().x <= room.width() {
            let at = Align2([Align::Min, Align::Center]).align_size_within_rect(base.size(), room);
            painter.galley(at.min, base, colors.muted);
            // The middle of the control always edits it.
            handle = rect.with_max_x(at.right().min(rect.left() + rect.width() / 3.0));
        }
    }
    // It isn't in the order of Tab, which goes from one value to the next.
    let response = ui.interact(handle, ui.scope_id().with(("override", place)), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("Override of {name}")));
    Popup::menu(&response).show(|ui| menu(ui, &found, out));
    response.on_hover_cursor(CursorIcon::PointingHand).on_hover_ui(|ui| {
        ui.label(found.in_words());
        ui.label(Text::Caption.of("Click to go back to the base value."));
    });
}

/// The line of a control's tooltip that says what the variant has done to it.
pub fn explain(ui: &mut Ui, cx: &ViewContext, place: &Place) {
    if let Some(found) = cx.live.override_at(place) {
        ui.colored_label(theme::colors(ui).variant, found.in_words());
    }
}

fn menu(ui: &mut Ui, found: &Override, out: &mut Commands) {
    ui.set_max_width(260.0);
    let entry = |ui: &mut Ui, text: String| ui.add(Button::new(text).truncate()).clicked();
    let name = found.varied.name();
    let back = found.base().map(|base| format!("Use the base value, {base}"));
    if entry(ui, back.unwrap_or(format!("Take it out of {name}"))) {
        out.push(found.command(Varied::without_override));
    }
    if found.base() != Some(found.value())
        && entry(ui, format!("Make {} the base value", found.value()))
    {
        out.push(found.command(Varied::with_override_as_base));
    }
    if entry(ui, format!("Show among the changes of {name}")) {
        out.push(Command::Reveal(found.varied.set().child(&found.entry.path)));
    }
}

impl Override<'_> {
    fn in_words(&self) -> String {
        let pattern = self.entry.is_pattern().then(|| format!(", by {}", self.entry.path));
        let base = self.base().map(|base| format!("The base value is {base}."));
        format!(
            "{} sets this{}. {}",
            self.varied.name(),
            pattern.unwrap_or_default(),
            base.as_deref().unwrap_or("It has no base value.")
        )
    }

    fn command(&self, change: fn(&Varied, &Place) -> Result<Project, Problem>) -> Command {
        let (id, place) = (self.varied.id.clone(), self.place.clone());
        Command::rewrite(move |written| change(&Varied::new(written, &id)?, &place))
    }
}
