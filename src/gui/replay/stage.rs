//! Both sides at one frame, and who acts on whom.

use egui::epaint::CubicBezierShape;
use egui::{Align, Color32, Layout, Rect, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, Vec2};
use egui::{Label, pos2, vec2};

use super::card::{self, Card};
use super::plan::Plan;
use super::{line, paint_line};
use crate::battle::{Presence, Team};
use crate::gui::loaded_replay::{LoadedReplay, facts};
use crate::gui::theme::{self, GAP, PANEL_MARGIN, Text};
use crate::gui::widgets;
use crate::gui::widgets::sides::{side_color, side_name};
use crate::replay::{Happening, Replay};

/// A smaller stage has a caption of one small line, and narrow margins.
const SPACIOUS: Vec2 = vec2(480.0, 300.0);
const TITLE_HEIGHT: f32 = 20.0;

pub fn show(ui: &mut Ui, loaded: &LoadedReplay, at: usize) {
    let (replay, seating, facts) = (&*loaded.replay, &loaded.seating, &loaded.facts);
    let is_spacious = ui.available_width() >= SPACIOUS.x && ui.available_height() >= SPACIOUS.y;
    let margin = if is_spacious { PANEL_MARGIN.into() } else { GAP };
    let above = caption_height(is_spacious) + ui.spacing().item_spacing.y + TITLE_HEIGHT;
    let room = ui.available_size() - vec2(2.0 * margin, above + margin / 2.0);
    let plan = Plan::new(Team::BOTH.map(|team| seating.count(team)), facts.most, room);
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
            let first = cards.len();
            cards.extend(seating.at(team, at).filter_map(|(number, actor)| {
                let (condition, rect) = (replay.condition(actor, at)?, seat(number));
                Some(Card { replay, facts, actor, at, condition, rect })
            }));
            line_up(&mut cards[first..]);
            // The party has no more than the gutter to spill into.
            let spill = if team == Team::Party { plan.gutter - GAP } else { 0.0 };
            let size = vec2(plan.side_width(team) + spill, TITLE_HEIGHT - 2.0);
            let title = Rect::from_min_size(seat(0).min - vec2(0.0, TITLE_HEIGHT), size);
            side_title(ui, title, replay, team, at, &cards[first..]);
        }
        for card in &cards {
            if ui.is_rect_visible(card.rect) {
                card.show(ui);
            }
        }
        action(ui, &replay.frames()[at].happening, &cards, plan.gutter);
    });
}

/// Where places in a line matter, the seats go to them in order from the front.
fn line_up(cards: &mut [Card]) {
    if cards.iter().any(|card| card.condition.position.is_some()) {
        let seats = Vec::from_iter(cards.iter().map(|card| card.rect));
        cards.sort_by_key(|card| card.condition.position.unwrap_or(i64::MAX));
        cards.iter_mut().zip(seats).for_each(|(card, seat)| card.rect = seat);
    }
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
fn side_title(ui: &mut Ui, rect: Rect, replay: &Replay, team: Team, at: usize, cards: &[Card]) {
    let name = side_name(team);
    let standing = cards.iter().filter(|card| card.condition.presence == Presence::Standing);
    let pools = (replay.pools(team, at).iter())
        .map(|(id, value)| format!("{} {value}", facts::stat_name(replay, id)));
    let facts: Vec<String> = pools.chain([format!("{} standing", standing.count())]).collect();
    let row = UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
    let mut ui = ui.new_child(row);
    ui.label(Text::Heading.of(name).color(side_color(&ui, team)));
    let label = ui.add(Label::new(Text::Caption.of(facts.join(" · "))).truncate());
    widgets::describe(label, &format!("{name} on stage"), facts.join(" · "));
}

/// A line from whoever acts to each target, which ends in the size of the hit or the HP gained.
fn action(ui: &Ui, happening: &Happening, cards: &[Card], gutter: f32) {
    let colors = theme::colors(ui);
    let figure = match *happening {
        Happening::Missed { .. } => Some(("Miss".to_owned(), colors.muted)),
        Happening::Cancelled { .. } => Some(("Blocked".to_owned(), colors.muted)),
        Happening::Hit { amount: 0, .. } => Some(("0".to_owned(), colors.muted)),
        Happening::Hit { amount: lost, .. } | Happening::Drained { lost, .. } => {
            Some((format!("−{}", card::figure(lost)), colors.error))
        }
        Happening::Healed { gained, .. } | Happening::Revived { hp: gained, .. } => {
            Some((format!("+{}", card::figure(gained)), colors.success))
        }
        _ => None,
    };
    let team = |card: &Card| card.replay.cast()[card.actor].team;
    // Each card's edge that faces the other side, and the way that it faces.
    let port = |card: &Card| match team(card) {
        Team::Party => (card.rect.right_center(), Vec2::RIGHT),
        Team::Enemies => (card.rect.left_center(), Vec2::LEFT),
    };
    let agent = cards.iter().find(|card| Some(card.actor) == happening.agent());
    for target in cards.iter().filter(|card| happening.targets().contains(&card.actor)) {
        let (end, facing) = port(target);
        if let Some(agent) = agent.filter(|agent| agent.actor != target.actor) {
            let color = figure.as_ref().map_or(side_color(ui, team(agent)), |figure| figure.1);
            let (start, leaving) = port(agent);
            let bend = gutter / 2.0;
            let neck = end + facing * 7.0;
            let points = [start, start + leaving * bend, neck + facing * bend, neck];
            let stroke = egui::Stroke::new(1.5, color);
            let curve =
                CubicBezierShape::from_points_stroke(points, false, Color32::TRANSPARENT, stroke);
            ui.painter().add(curve);
            ui.painter().circle_filled(start, 3.0, color);
            let head = vec![end, neck + facing.rot90() * 4.5, neck - facing.rot90() * 4.5];
            ui.painter().add(egui::Shape::convex_polygon(head, color, egui::Stroke::NONE));
        }
        if let Some((text, color)) = &figure {
            let text = line(ui, text, Text::Heading, f32::MAX);
            let size = vec2(text.size().x + 2.0 * GAP, 22.0);
            let pill = Rect::from_center_size(end + facing * (size.x / 2.0 + 10.0), size);
            ui.painter().rect(pill, 11, colors.popup, (1.5, *color), StrokeKind::Inside);
            paint_line(ui, pos2(pill.left() + GAP, pill.center().y), text, *color);
        }
    }
}
