//! Both sides at one frame, and who acts on whom.

use egui::epaint::CubicBezierShape;
use egui::{Align, Color32, Layout, Rect, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, Vec2};
use egui::{Label, pos2, vec2};

use super::card::{COMPACT_HEIGHT, Card, ROOMY_HEIGHT};
use super::{Screening, line, paint_line, team_color};
use crate::battle::{Presence, Team};
use crate::gui::theme::{self, GAP, SECTION_GAP, Text};
use crate::gui::widgets;
use crate::replay::{Happening, Replay};

const CAPTION_HEIGHT: f32 = 52.0;
const TITLE_HEIGHT: f32 = 24.0;
const CARD_WIDTHS: std::ops::RangeInclusive<f32> = 108.0..=320.0;
const GUTTERS: std::ops::RangeInclusive<f32> = 56.0..=180.0;

/// Where the seats are.
struct Plan {
    card: Vec2,
    gap: f32,
    rows: usize,
    columns: [usize; 2],
    gutter: f32,
}

impl Plan {
    /// Roomy cards in one column a side if they fit, and else compact ones in as few as do.
    fn new(counts: [usize; 2], room: Vec2) -> Self {
        let most = counts[0].max(counts[1]).max(1);
        let is_roomy = most as f32 * (ROOMY_HEIGHT + GAP) - GAP <= room.y;
        let (height, gap) =
            if is_roomy { (ROOMY_HEIGHT, GAP) } else { (COMPACT_HEIGHT, GAP / 2.0) };
        let columns = |rows: usize| counts.map(|count| count.div_ceil(rows).max(1));
        let across = |rows| columns(rows).iter().sum::<usize>() as f32;
        let width = |rows| (room.x - GUTTERS.start()) / across(rows) - gap;
        let fitting = (((room.y + gap) / (height + gap)) as usize).clamp(1, most);
        let rows =
            (fitting..most).find(|&rows| width(rows) >= *CARD_WIDTHS.start()).unwrap_or(most);
        let card =
            vec2(width(rows).clamp(*CARD_WIDTHS.start(), *CARD_WIDTHS.end()).floor(), height);
        let gutter = (room.x - across(rows) * (card.x + gap) + 2.0 * gap).min(*GUTTERS.end());
        Self { card, gap, rows, columns: columns(rows), gutter: gutter.floor() }
    }

    fn side_width(&self, team: Team) -> f32 {
        self.columns[team as usize] as f32 * (self.card.x + self.gap) - self.gap
    }

    fn size(&self) -> Vec2 {
        let width = self.side_width(Team::Party) + self.gutter + self.side_width(Team::Enemies);
        vec2(width, self.rows as f32 * (self.card.y + self.gap) - self.gap)
    }

    fn seat(&self, team: Team, seat: usize) -> Vec2 {
        let columns = self.columns[team as usize];
        let left =
            if team == Team::Party { 0.0 } else { self.side_width(Team::Party) + self.gutter };
        let cell = vec2((seat % columns) as f32, (seat / columns) as f32);
        vec2(left, 0.0) + cell * (self.card + Vec2::splat(self.gap))
    }
}

pub fn show(ui: &mut Ui, screening: &Screening, at: usize) {
    let replay = &*screening.replay;
    caption(ui, replay, at);
    let room = ui.available_size() - vec2(2.0 * SECTION_GAP, TITLE_HEIGHT + GAP);
    let plan = Plan::new(Team::BOTH.map(|team| screening.seating.count(team)), room);
    ScrollArea::vertical().id_salt("stage").auto_shrink(false).show(ui, |ui| {
        let size = vec2(ui.available_width(), plan.size().y.max(room.y) + TITLE_HEIGHT);
        let (rect, _) = ui.allocate_exact_size(size, Sense::hover());
        let spare = size - plan.size() - vec2(0.0, TITLE_HEIGHT);
        let corner = (rect.min + spare * vec2(0.5, 0.3) + vec2(0.0, TITLE_HEIGHT)).round();
        let mut cards = Vec::new();
        for team in Team::BOTH {
            let min = corner + plan.seat(team, 0) - vec2(0.0, TITLE_HEIGHT);
            let size = vec2(plan.side_width(team), TITLE_HEIGHT - 4.0);
            side_title(ui, Rect::from_min_size(min, size), replay, team, at);
            cards.extend(screening.seating.at(team, at).filter_map(|(seat, actor)| {
                let rect = Rect::from_min_size(corner + plan.seat(team, seat), plan.card);
                Some(Card { replay, actor, at, condition: replay.condition(actor, at)?, rect })
            }));
        }
        cards.iter().for_each(|card| card.show(ui));
        action(ui, &replay.frames()[at].happening, &cards, plan.gutter);
    });
}

/// The frame in words.
fn caption(ui: &mut Ui, replay: &Replay, at: usize) {
    let (frame, colors) = (&replay.frames()[at], theme::colors(ui));
    let (rect, _) =
        ui.allocate_exact_size(vec2(ui.available_width(), CAPTION_HEIGHT), Sense::hover());
    let inside = rect.shrink2(vec2(SECTION_GAP, 0.0)).with_min_y(rect.top() + GAP);
    let mut ui =
        ui.new_child(UiBuilder::new().max_rect(inside).layout(Layout::top_down(Align::Center)));
    let ink = match frame.happening {
        Happening::Faulted => colors.error,
        Happening::Overflowed { .. } => colors.warning,
        _ => colors.strong,
    };
    let sentence = ui.add(Label::new(Text::Title.of(&frame.text).color(ink)).truncate());
    widgets::describe(sentence, "What happens", frame.text.clone());
    let asides: Vec<&str> = frame.asides.iter().map(|aside| &*aside.text).collect();
    ui.add(Label::new(Text::Caption.of(asides.join(" "))).truncate());
}

fn side_title(ui: &mut Ui, rect: Rect, replay: &Replay, team: Team, at: usize) {
    let name = if team == Team::Party { "Party" } else { "Enemies" };
    let standing = replay.conditions(at).filter(|(actor, condition)| {
        replay.cast()[*actor].team == team && condition.presence == Presence::Standing
    });
    let pools = (replay.pools(team, at).iter())
        .map(|(id, value)| format!("{} {value}", pool_name(replay.glossary().stat_name(id), id)));
    let facts: Vec<String> = pools.chain([format!("{} standing", standing.count())]).collect();
    let row = UiBuilder::new().max_rect(rect).layout(Layout::left_to_right(Align::Center));
    let mut ui = ui.new_child(row);
    ui.label(Text::Heading.of(name).color(team_color(&ui, team)));
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        ui.add(Label::new(Text::Caption.of(facts.join(" · "))).truncate());
    });
}

/// A line from whoever acts to each target, which ends in the HP taken or given.
fn action(ui: &Ui, happening: &Happening, cards: &[Card], gutter: f32) {
    let colors = theme::colors(ui);
    let figure = match *happening {
        Happening::Hit { amount: 0, .. } => Some(("0".to_owned(), colors.muted)),
        Happening::Hit { amount: lost, .. } | Happening::Drained { lost, .. } => {
            Some((format!("−{lost}"), colors.error))
        }
        Happening::Healed { gained, .. } | Happening::Revived { hp: gained, .. } => {
            Some((format!("+{gained}"), colors.success))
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
            let color = figure.as_ref().map_or(team_color(ui, team(agent)), |figure| figure.1);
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

/// A recorded name that only spells out the id gets the editor's capitals.
fn pool_name(recorded: &str, id: &str) -> String {
    let given = if recorded.eq_ignore_ascii_case(id) { "" } else { recorded };
    crate::gui::widgets::format::name(given, id)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_fits_beside_the_panels_without_scrolling() {
        let room = vec2(860.0, 380.0);
        let size = Plan::new([12, 34], room).size();
        assert!(size.x <= room.x && size.y <= room.y, "{size:?}");
    }
}
