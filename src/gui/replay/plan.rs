//! Fits both sides' seats into the stage, with cards as large as the room allows.

use egui::{Rect, Vec2, vec2};

use super::card;
use crate::battle::Team;

const WIDEST: f32 = 340.0;
/// The smallest card. If there is no room even for those, the stage scrolls.
const SMALLEST: Vec2 = vec2(24.0, 14.0);
/// The width of a card that is worth as much as its height.
const ASPECT: f32 = 2.7;

/// Where the seats are, from the stage's top left corner.
pub struct Plan {
    width: f32,
    heights: [f32; 2],
    rows: [usize; 2],
    columns: [usize; 2],
    pub gap: f32,
    pub gutter: f32,
}

impl Plan {
    /// For each side, `counts` has its seats and `facts` the most that a card has to show.
    pub fn new(counts: [usize; 2], facts: [usize; 2], room: Vec2) -> Self {
        let counts = counts.map(|count| count.max(1));
        let across = ((room.x / SMALLEST.x) as usize).max(2);
        let choices = |side: usize| 1..=counts[side].min(across);
        let plans = choices(0).flat_map(|party| choices(1).map(move |enemies| [party, enemies]));
        let plans = plans.map(|columns| Self::with_columns(counts, facts, room, columns));
        let fitting = plans.filter(|plan| plan.width >= SMALLEST.x);
        let best =
            fitting.reduce(|best, next| if next.worth() > best.worth() { next } else { best });
        let mut plan = best.unwrap_or_else(|| Self::with_columns(counts, facts, room, [1, 1]));
        plan.width = plan.width.max(SMALLEST.x).floor();
        plan.heights = plan.heights.map(|height| height.max(SMALLEST.y).floor());
        let spare = (room.x - plan.size().x).max(0.0);
        plan.gutter = (plan.gutter + spare).min(180.0).floor();
        plan
    }

    fn with_columns(
        counts: [usize; 2],
        facts: [usize; 2],
        room: Vec2,
        columns: [usize; 2],
    ) -> Self {
        let rows = [0, 1].map(|side| counts[side].div_ceil(columns[side]));
        let pitch = room.y / rows[0].max(rows[1]) as f32;
        let (gap, gutter) = ((pitch / 12.0).clamp(2.0, 8.0).floor(), (room.x * 0.09).max(24.0));
        let across = (columns[0] + columns[1]) as f32;
        let width = ((room.x - gutter + 2.0 * gap) / across - gap).min(WIDEST);
        let heights = [0, 1].map(|side| {
            ((room.y + gap) / rows[side] as f32 - gap).min(card::height_for(facts[side], width))
        });
        Self { width, heights, rows, columns, gap, gutter }
    }

    /// The side with the worse cards counts most.
    fn worth(&self) -> f32 {
        let [party, enemies] = self.heights.map(|height| height.min(self.width / ASPECT).min(56.0));
        party.min(enemies) + (party + enemies) / 20.0 + self.width / 1000.0
    }

    pub fn side_width(&self, team: Team) -> f32 {
        self.columns[team as usize] as f32 * (self.width + self.gap) - self.gap
    }

    pub fn size(&self) -> Vec2 {
        let [party, enemies] =
            [0, 1].map(|side| self.rows[side] as f32 * (self.heights[side] + self.gap) - self.gap);
        let width = self.side_width(Team::Party) + self.gutter + self.side_width(Team::Enemies);
        vec2(width, party.max(enemies))
    }

    pub fn seat(&self, team: Team, seat: usize) -> Rect {
        let (columns, size) =
            (self.columns[team as usize], vec2(self.width, self.heights[team as usize]));
        let left =
            if team == Team::Party { 0.0 } else { self.side_width(Team::Party) + self.gutter };
        let cell = vec2((seat % columns) as f32, (seat / columns) as f32);
        Rect::from_min_size(egui::pos2(left, 0.0) + cell * (size + Vec2::splat(self.gap)), size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowd_fits_without_scrolling_even_beside_its_branch() {
        for room in [vec2(860.0, 380.0), vec2(560.0, 280.0), vec2(304.0, 146.0)] {
            let size = Plan::new([12, 34], [3, 2], room).size();
            assert!(size.x <= room.x && size.y <= room.y, "{size:?} in {room:?}");
        }
    }
}
