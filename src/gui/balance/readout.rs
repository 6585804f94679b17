//! The figures of a plot at the whole x under the pointer.

use egui::{Tooltip, Ui};
use egui_plot::PlotResponse;

use crate::gui::theme::{self, Text};

/// `tell` gives a title and the lines under it. An x with no lines shows nothing.
pub fn show(ui: &Ui, plot: &PlotResponse<()>, tell: impl FnOnce(u32) -> (String, Vec<String>)) {
    // A pointer that rests on a plot still counts as hovering once a prompt has covered it.
    let is_uncovered = ui.memory(|memory| memory.allows_interaction(plot.response.layer_id));
    let Some(pointer) = plot.response.hover_pos().filter(|_| is_uncovered) else { return };
    let x = plot.transform.value_from_position(pointer).x.round();
    let (title, lines) = tell(x as u32);
    if lines.is_empty() {
        return;
    }
    let (x, height) = (plot.transform.position_from_point_x(x), plot.transform.frame().y_range());
    ui.painter().vline(x, height, (1.0, theme::colors(ui).faint));
    Tooltip::for_widget(&plot.response).at_pointer().gap(14.0).show(|ui| {
        ui.label(Text::Heading.of(title));
        lines.into_iter().for_each(|line| _ = ui.label(line));
    });
}
