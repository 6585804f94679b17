//! What sets two groups of battles apart, as sentences that each lead to a replay.

use egui::{CursorIcon, Frame, Label, Margin, Role, Sense, Ui, UiBuilder, WidgetInfo};

use crate::analysis::{Contrast, percent};
use crate::gui::theme::{self, RADIUS, Text};
use crate::gui::widgets::{self, format};

const MOST_SHOWN: usize = 8;
const FIGURE_WIDTH: f32 = 116.0;

/// Returns the seed of a battle to watch.
fn show(ui: &mut Ui, contrast: &Contrast) -> Option<u64> {
    if let Some(remark) = contrast.remark() {
        ui.add(Label::new(Text::Caption.of(remark)).wrap());
    }
    contrast
        .stage
        .as_ref()
        .inspect(|stage| _ = ui.label(Text::Caption.of(format!("Most end at {stage}. There:"))));
    let (colors, mut watched) = (theme::colors(ui), None);
    for difference in contrast.differences.iter().take(MOST_SHOWN) {
        let sentence = contrast.sentence(difference);
        let row = ui.scope_builder(UiBuilder::new().sense(Sense::CLICK), |ui| {
            let fill = if ui.response().hovered() { colors.control } else { colors.panel };
            Frame::new().fill(fill).corner_radius(RADIUS).inner_margin(Margin::same(4)).show(
                ui,
                |ui| {
                    (
                        ui.style_mut().interaction.selectable_labels,
                        ui.spacing_mut().item_spacing.y,
                    ) = (false, 1.0);
                    ui.spacing_mut().interact_size.y = 14.0;
                    ui.add(Label::new(format::capital(&difference.claim)).wrap());
                    let groups = contrast.groups.into_iter().zip([colors.enemies, colors.party]);
                    for (((name, _), color), share) in groups.zip(difference.shares) {
                        ui.horizontal(|ui| {
                            widgets::bar(ui, ui.available_width() - FIGURE_WIDTH, share, color);
                            ui.label(Text::Caption.of(format!("{} of {name}", percent(share))));
                        });
                    }
                },
            );
        });
        row.response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &sentence));
        let row = row.response.on_hover_cursor(CursorIcon::PointingHand);
        if row.on_hover_text(format!("{sentence}\nClick to watch such a battle.")).clicked() {
            watched = Some(difference.seed);
        }
    }
    watched
}

/// The latest answer of a job.
pub fn follow<Q: Clone + PartialEq + Send + 'static>(
    ui: &mut Ui,
    job: &crate::gui::jobs::Job<Q, Contrast>,
) -> Option<u64> {
    if let Some(done) = job.done() {
        ui.label(
            Text::Caption
                .of(format!("{} so far. Close this to stop.", format::counted(done, "battle"))),
        );
        ui.ctx().request_repaint_after(std::time::Duration::from_millis(200));
    }
    let answer = job.answer()?;
    widgets::fade_if_stale(ui, answer.is_stale, |ui| match answer.outcome {
        Ok(contrast) => show(ui, contrast),
        Err(message) => {
            widgets::failure(ui, message);
            None
        }
    })
}
