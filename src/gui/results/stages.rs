//! Where runs end, and what the party has left on reaching each stage.

use egui::{Label, Ui};

use crate::analysis::{Summary, percent};
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::{self, Icon, ListItem, format};

/// Returns the seed of a run to watch.
pub fn show(ui: &mut Ui, summary: &Summary) -> Option<u64> {
    let (colors, mut watched) = (theme::colors(ui), None);
    ui.spacing_mut().item_spacing.y = 1.0;
    for (number, stage) in (1..).zip(summary.stages()) {
        let (name, ended) =
            (format!("{number}. {}", stage.encounter.name), stage.reached - stage.won);
        let detail = match ended {
            _ if stage.reached == 0 => "never reached".to_owned(),
            0 => "always won".to_owned(),
            _ => format!("{} end here", percent(summary.per_battle(ended))),
        };
        let item = ListItem::new(Icon::Play, &name).detail(&detail).show(ui);
        if stage.seed.is_some() && item.on_hover_text("Watch a run that ends here").clicked() {
            watched = stage.seed;
        }
        let (track, _) =
            ui.allocate_exact_size(egui::vec2(ui.available_width(), 6.0), egui::Sense::hover());
        for (count, color) in [
            (summary.battles(), colors.control),
            (stage.reached, colors.enemies),
            (stage.won, colors.party),
        ] {
            let right = egui::lerp(track.x_range(), summary.per_battle(count) as f32);
            ui.painter().rect_filled(track.with_max_x(right), 2, color);
        }
        if stage.reached > 0 {
            let supplies = stage.supplies.iter().map(|(stat, mean)| {
                format!("{} {}", format::figure((mean * 10.0).round() / 10.0), stat.name)
            });
            let left = supplies
                .fold(format!("Arrives with {:.1} standing", stage.standing), |all, it| {
                    all + " · " + &it
                });
            let label = ui.add(Label::new(Text::Caption.of(&left)).wrap());
            widgets::describe(label, &format!("Stage {number}"), format!("{detail}. {left}"));
        }
        ui.add_space(GAP / 2.0);
    }
    watched
}
