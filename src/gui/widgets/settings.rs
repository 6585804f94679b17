//! What is played: the encounter, the variant, how many battles, and the baseline.

use egui::Ui;

use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::names::variant_options;
use crate::gui::theme::{GAP, Text};
use crate::gui::widgets::{self, Icon, format};
use crate::project::model::Player;

const RUN_SIZES: [u64; 4] = [200, 1_000, 10_000, 100_000];
const RUN_SIZE_WIDTH: f32 = 134.0;

pub fn encounter(ui: &mut Ui, cx: &ViewContext, width: f32, out: &mut Commands) {
    let Some(mut encounter) = cx.live.encounter.clone() else {
        let title = ui.label(Text::Heading.of("Results"));
        return ui.add_space(width - title.rect.width());
    };
    let all = || cx.model.encounters.keys().map(|id| (id.clone(), cx.encounter_name(id))).collect();
    let shown = cx.encounter_name(&encounter);
    if super::buttons::long_picker(ui, "Encounter", width, (&mut encounter, &shown), all) {
        out.push(Command::PickEncounter(encounter));
    }
}

pub fn run(ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
    ui.horizontal(|ui| {
        let variants = variant_options(cx.project);
        let (mut variant, mut battles) = (cx.live.variant.clone(), cx.live.battles);
        let width = ui.available_width() - RUN_SIZE_WIDTH - GAP;
        ui.add_enabled_ui(variants.len() > 1, |ui| {
            if widgets::picker(ui, "Variant", width, &mut variant, &variants) {
                out.push(Command::PickVariant(variant));
            }
        });
        let mut sizes = Vec::from(RUN_SIZES);
        if let Err(gap) = sizes.binary_search(&battles) {
            sizes.insert(gap, battles);
        }
        let sizes: Vec<_> =
            sizes.into_iter().map(|size| (size, format::counted(size, "battle"))).collect();
        if widgets::picker(ui, "Battles to play", RUN_SIZE_WIDTH, &mut battles, &sizes) {
            out.push(Command::SetBattles(battles));
        }
    });
    let (mut player, players) =
        (cx.live.player, Player::ALL.map(|it| (it, player_name(it).to_owned())));
    if widgets::picker(ui, "Player", ui.available_width(), &mut player, &players) {
        out.push(Command::PickPlayer(player));
    }
}

fn player_name(player: Player) -> &'static str {
    match player {
        Player::Script => "The party follows its script",
        Player::Random => "A random player, as a novice",
        Player::Greedy => "A greedy player, one action ahead",
        Player::Skilled => "A skilled player, who looks ahead",
    }
}

/// The buttons that pin and unpin, from right to left.
pub fn baseline(ui: &mut Ui, cx: &ViewContext, out: &mut Commands) {
    let differs = cx.live.differs_from_baseline();
    let (text, help) = match differs {
        None => (
            "Pin baseline",
            "Keeps the project as it is now, and shows how your edits change each figure.",
        ),
        Some(_) => ("Pin again", "Makes the project as it is now the baseline."),
    };
    ui.spacing_mut().item_spacing.x = 2.0;
    if differs.is_some() && widgets::icon_button(ui, Icon::Close, "Unpin the baseline").clicked() {
        out.push(Command::UnpinBaseline);
    }
    let is_news = differs != Some(false);
    if ui.add_enabled(is_news, egui::Button::new(text)).on_hover_text(help).clicked() {
        out.push(Command::PinBaseline);
    }
}
