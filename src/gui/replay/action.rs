//! Who acts on whom, and with what result. Arrows and numbers keep to the aisle between the sides and
//! the gaps between the rows, so that they cover no card.

use egui::{Color32, Pos2, Rangef, Rect, Shape, Stroke, StrokeKind, Ui, pos2, vec2};

use super::card::Card;
use super::line;
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::sides::side_color;
use crate::replay::view::{self, Tone};
use crate::replay::{Happening, Replay};

const RISE_SECONDS: f64 = 0.9;
const RISE_HEIGHT: f32 = 28.0;
const CORNER: f32 = 8.0;

pub struct Action<'a> {
    pub replay: &'a Replay,
    pub cards: &'a [Card<'a>],
    pub aisle: Rangef,
    /// Between two rows.
    pub gap: f32,
}

fn ink(ui: &Ui, tone: Tone) -> Color32 {
    let colors = theme::colors(ui);
    match tone {
        Tone::Harm => colors.error,
        Tone::Help => colors.success,
        Tone::Nothing => colors.muted,
    }
}

/// From the middle of the aisle to a card: straight to its side, or else along the gap above it.
fn way(aisle: Rangef, gap: f32, card: Rect) -> Vec<Pos2> {
    let edge = if card.left() < aisle.min { card.right() } else { card.left() };
    if aisle.expand(1.0).contains(edge) {
        return [aisle.center(), edge].map(|x| pos2(x, card.center().y)).into();
    }
    let y = card.top() - gap / 2.0;
    vec![pos2(aisle.center(), y), pos2(card.center().x, y), card.center_top() + vec2(0.0, 3.0)]
}

/// The same line with its corners cut round.
fn rounded(points: &[Pos2]) -> Vec<Pos2> {
    let corners = points.windows(3).flat_map(|around| {
        let (before, at, after) = (around[0], around[1], around[2]);
        let radius = CORNER.min(at.distance(before) / 2.0).min(at.distance(after) / 2.0);
        let [from, to] = [before, after].map(|it| at + (it - at).normalized() * radius);
        [0.0, 0.25, 0.5, 0.75, 1.0]
            .map(|share| from.lerp(at, share).lerp(at.lerp(to, share), share))
    });
    points.first().copied().into_iter().chain(corners).chain(points.last().copied()).collect()
}

impl Action<'_> {
    fn way_to(&self, actor: usize) -> Option<Vec<Pos2>> {
        let card = self.cards.iter().find(|card| card.actor == actor)?;
        Some(way(self.aisle, self.gap, card.rect))
    }

    pub fn show(&self, ui: &Ui, at: usize, lately: Option<&[(usize, f64)]>) {
        let frames = self.replay.frames();
        self.arrows(ui, &frames[at].happening);
        let Some(lately) = lately else { return self.number(ui, &frames[at].happening, 0.0) };
        let now = ui.input(|input| input.time);
        for (frame, shown_at) in lately.iter().filter(|it| now - it.1 < RISE_SECONDS) {
            self.number(ui, &frames[*frame].happening, ((now - shown_at) / RISE_SECONDS) as f32);
            ui.ctx().request_repaint();
        }
    }

    fn arrows(&self, ui: &Ui, happening: &Happening) {
        let Some((agent, start)) = happening.agent().and_then(|it| Some((it, self.way_to(it)?)))
        else {
            return;
        };
        let team = self.replay.cast()[agent].team;
        let color = view::number(happening).map_or(side_color(ui, team), |(_, tone)| ink(ui, tone));
        for end in
            happening.targets().iter().filter(|it| **it != agent).filter_map(|it| self.way_to(*it))
        {
            let mut points = Vec::from_iter(start.iter().rev().chain(&end).copied());
            points.dedup();
            let [.., neck, tip] = points[..] else { continue };
            let back = (neck - tip).normalized() * 6.0;
            ui.painter().add(Shape::line(rounded(&points), (1.5, color)));
            ui.painter().circle_filled(points[0], 3.0, color);
            let head = vec![tip, tip + back + back.rot90() * 0.7, tip + back - back.rot90() * 0.7];
            ui.painter().add(Shape::convex_polygon(head, color, Stroke::NONE));
        }
    }

    /// `age` goes from 0 to 1 as it rises and fades.
    fn number(&self, ui: &Ui, happening: &Happening, age: f32) {
        let way = happening.targets().first().and_then(|it| self.way_to(*it));
        let Some(((text, tone), way)) = view::number(happening).zip(way) else { return };
        let text = line(ui, &text, Text::Heading, f32::MAX);
        let center = way[0] - vec2(0.0, RISE_HEIGHT * age * (2.0 - age));
        let pill = Rect::from_center_size(center, vec2(text.size().x + 1.5 * GAP, 22.0));
        let (mut painter, color) = (ui.painter().clone(), ink(ui, tone));
        painter.multiply_opacity((2.5 * (1.0 - age)).min(1.0));
        painter.rect(pill, 11, theme::colors(ui).popup, (1.5, color), StrokeKind::Inside);
        painter.galley(center - text.size() / 2.0, text, color);
    }
}

#[cfg(test)]
mod tests {
    use super::super::plan::Plan;
    use super::*;
    use crate::battle::Team;

    #[test]
    fn no_way_crosses_a_card() {
        let (counts, plan) = ([12, 34], Plan::new([12, 34], [3, 2], vec2(860.0, 380.0)));
        let seats = Team::BOTH
            .map(|team| Vec::from_iter((0..counts[team as usize]).map(|it| plan.seat(team, it))))
            .concat();
        let left = plan.side_width(Team::Party);
        let ways = Vec::from_iter(
            seats.iter().map(|it| way((left..=left + plan.gutter).into(), plan.gap, *it)),
        );
        assert!(ways.iter().any(|it| it.len() == 3), "some cards are behind others");
        for (own, way) in ways.iter().enumerate() {
            let stretches =
                Vec::from_iter(way.windows(2).map(|it| Rect::from_two_pos(it[0], it[1])));
            let crossed = |seat: &Rect| stretches.iter().any(|it| it.intersects(seat.shrink(0.5)));
            assert!(seats.iter().enumerate().all(|(other, seat)| other == own || !crossed(seat)));
        }
    }
}
