//! Both sides at one frame, and who acts on whom.

use egui::{Align, Label, Layout, Rect, ScrollArea, Sense, Ui, UiBuilder, Vec2, vec2};

use super::action::Action;
use super::card::Card;
use super::line;
use super::plan::Plan;
use crate::battle::Team;
use crate::gui::loaded_replay::LoadedReplay;
use crate::gui::theme::{self, GAP, PANEL_MARGIN, Text};
use crate::gui::widgets;
use crate::gui::widgets::sides::{side_color, side_name};
use crate::replay::{Happening, Replay};

/// A smaller stage has a caption of one small line, and narrow margins.
const SPACIOUS: Vec2 = vec2(480.0, 300.0);
const TITLE_HEIGHT: f32 = 20.0;

/// In playback, `lately` has the frames just shown and when.
pub fn show(ui: &mut Ui, loaded: &LoadedReplay, at: usize, lately: Option<&[(usize, f64)]>) {
    let (replay, view) = (&*loaded.replay, &loaded.view);
    let lately = lately.filter(|_| ui.style().animation_time > 0.0);
    let is_spacious = ui.available_width() >= SPACIOUS.x && ui.available_height() >= SPACIOUS.y;
    let margin = if is_spacious { PANEL_MARGIN.into() } else { GAP };
    let above = caption_height(is_spacious) + ui.spacing().item_spacing.y + TITLE_HEIGHT;
    let room = ui.available_size() - vec2(2.0 * margin, above + margin / 2.0);
    let plan = Plan::new(Team::BOTH.map(|team| view.seating.count(team)), view.facts.most, room);
    // The caption stays near the cards, so that the eye needn't travel.
    ui.add_space(((room.y - plan.size().y).max(0.0) * 0.4).floor());
    caption(ui, replay, at, is_spacious);
    ScrollArea::vertical().id_salt("stage").auto_shrink(false).show(ui, |ui| {
        let size = vec2(ui.available_width(), plan.size().y + TITLE_HEIGHT);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let corner = (rect.min + vec2((size.x - plan.size().x) / 2.0, TITLE_HEIGHT)).round();
        let mut cards = Vec::new();
        for team in Team::BOTH {
            let seat = |seat| plan.seat(team, seat).translate(corner.to_vec2());
            cards.extend(view.seating.at(replay, team, at).into_iter().map(|it| {
                let (actor, condition, rect) = (it.actor, it.condition, seat(it.seat));
                Card { replay, view, actor, at, condition, rect, slides: lately.is_some() }
            }));
            // The party has no more than the gutter to spill into.
            let spill = if team == Team::Party { plan.gutter - GAP } else { 0.0 };
            let size = vec2(plan.side_width(team) + spill, TITLE_HEIGHT - 2.0);
            let title = Rect::from_min_size(seat(0).min - vec2(0.0, TITLE_HEIGHT), size);
            side_title(ui, title, team, view.side_in_words(replay, team, at));
        }
        for card in &cards {
            if ui.is_rect_visible(card.rect) {
                card.show(ui);
            }
        }
        let left = corner.x + plan.side_width(Team::Party);
        let aisle = (left..=left + plan.gutter).into();
        Action { replay, cards: &cards, aisle, gap: plan.gap }.show(ui, at, lately);
    });
}

fn caption_height(is_spacious: bool) -> f32 {
    if is_spacious { 44.0 } else { 20.0 }
}

/// The frame in words.
fn caption(ui: &mut Ui, replay: &Replay, at: usize, is_spacious: bool) {
    let (frame, colors) = (&replay.frames()[at], theme::colors(ui));
    let height = caption_height(is_spacious);
    let style = if is_spacious { Text::Title } else { Text::Heading };
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let inside = rect.shrink2(vec2(GAP, 0.0)).with_min_y(rect.top() + GAP / 2.0);
    let mut ui =
        ui.new_child(UiBuilder::new().max_rect(inside).layout(Layout::top_down(Align::Center)));
    ui.spacing_mut().item_spacing.y = 2.0;
    let ink = match frame.happening {
        Happening::Faulted => colors.error,
        Happening::Overflowed { .. } => colors.warning,
        _ => colors.strong,
    };
    let is_long = line(&ui, &frame.text, style, inside.width()).elided;
    let style = if is_long { Text::Heading } else { style };
    let sentence = ui.add(Label::new(style.of(&frame.text).color(ink)).truncate());
    widgets::describe(sentence, "What happens", frame.text.clone());
    if is_spacious {
        let asides: Vec<&str> = frame.asides.iter().map(|aside| &*aside.text).collect();
        ui.add(Label::new(Text::Caption.of(asides.join(" "))).truncate());
    }
}

/// A side's name, its pools and how many of it stand.
fn side_title(ui: &mut Ui, rect: Rect, team: Team, facts: String) {
    let name = side_name(team);
    let row = UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
    let mut ui = ui.new_child(row);
    ui.label(Text::Heading.of(name).color(side_color(&ui, team)));
    let label = ui.add(Label::new(Text::Caption.of(&facts)).truncate());
    widgets::describe(label, &format!("{name} on stage"), facts);
}
