//! One actor on the stage.

use egui::{Align2, Color32, Grid, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::{emblem, line, paint_line, team_color};
use crate::battle::Presence;
use crate::formula::Number;
use crate::gui::theme::{self, GAP, RADIUS, Text};
use crate::gui::widgets;
use crate::replay::{Condition, Frame, Replay};

pub const ROOMY_HEIGHT: f32 = 72.0;
pub const COMPACT_HEIGHT: f32 = 44.0;

pub struct Card<'a> {
    pub replay: &'a Replay,
    pub actor: usize,
    pub at: usize,
    pub condition: &'a Condition,
    pub rect: Rect,
}

impl Card<'_> {
    fn frame(&self) -> &Frame {
        &self.replay.frames()[self.at]
    }

    pub fn show(&self, ui: &mut Ui) {
        let (member, colors) = (&self.replay.cast()[self.actor], theme::colors(ui));
        let happening = &self.frame().happening;
        let color = team_color(ui, member.team);
        let (fill, edge) = if happening.agent() == Some(self.actor) {
            (colors.popup, color)
        } else if happening.targets().contains(&self.actor) {
            (colors.popup, colors.faint)
        } else {
            (colors.panel, colors.line)
        };
        ui.painter().rect(self.rect, RADIUS + 2, fill, (1.0, edge), StrokeKind::Inside);

        let is_roomy = self.rect.height() >= ROOMY_HEIGHT;
        let (color, ink) = match self.condition.presence {
            Presence::Standing => (color, colors.strong),
            Presence::Fallen | Presence::Gone => (colors.faint, colors.muted),
        };
        let (margin, side) = if is_roomy { (12.0, 48.0) } else { (6.0, 21.0) };
        let inside = self.rect.shrink(margin);
        let picture = Rect::from_min_size(inside.min, Vec2::splat(side));
        emblem::paint(ui.painter(), picture, &member.kind, color);

        let text = inside.with_min_x(picture.right() + margin);
        let hp = format!("{} / {}", self.condition.hp, self.condition.max_hp);
        let (style, [name_y, bar_y, chips_y]) = if is_roomy {
            (Text::Heading, [6.0, 21.0, 40.0].map(|y| text.top() + y))
        } else {
            (Text::Caption, [5.0, 17.0, 28.0].map(|y| text.top() + y))
        };
        let (hp_y, shown) =
            if is_roomy { (name_y, hp.clone()) } else { (chips_y, self.condition.hp.to_string()) };
        let (end, font) = (pos2(text.right(), hp_y), Text::Caption.font());
        let figure = ui.painter().text(end, Align2::RIGHT_CENTER, shown, font, colors.text);
        let beside_hp = figure.left() - GAP / 2.0;
        let name_end = if is_roomy { beside_hp } else { text.right() };
        let name = line(ui, &member.name, style, name_end - text.left());
        paint_line(ui, pos2(text.left(), name_y), name, ink);
        let thickness = if is_roomy { 3.0 } else { 1.5 };
        let bar = Rect::from_x_y_ranges(text.x_range(), bar_y - thickness..=bar_y + thickness);
        self.hp_bar(ui, bar, color);
        let room = if is_roomy { text.left()..=text.right() } else { inside.left()..=beside_hp };
        let half = if is_roomy { 9.0 } else { 6.5 };
        self.chips(ui, Rect::from_x_y_ranges(room, chips_y - half..=chips_y + half));

        let response =
            ui.interact(self.rect, ui.scope_id().with(("actor", self.actor)), Sense::hover());
        let words: Vec<String> = [format!("{hp} HP")].into_iter().chain(self.states()).collect();
        widgets::describe(response, &format!("{} on stage", member.name), words.join(", "))
            .on_hover_ui(|ui| self.details(ui));
    }

    /// The HP that this frame took or gave stands out at the end of the bar.
    fn hp_bar(&self, ui: &Ui, bar: Rect, color: Color32) {
        let (colors, now) = (theme::colors(ui), self.condition.hp);
        let before = self.replay.condition(self.actor, self.at.saturating_sub(1));
        let before = before.map_or(now, |before| before.hp);
        let change = if now < before { colors.error } else { colors.success };
        ui.painter().rect_filled(bar, 2, colors.control);
        for (hp, color) in [(now.max(before), change), (now.min(before), color)] {
            if hp > 0 && (color != change || now != before) {
                let share = (hp as f32 / self.condition.max_hp.max(1) as f32).min(1.0);
                let end = bar.left() + (bar.width() * share).max(2.0);
                ui.painter().rect_filled(bar.with_max_x(end), 2, color);
            }
        }
    }

    /// Whether it is out of the fight, and its statuses with their time left.
    fn states(&self) -> Vec<String> {
        let presence = match self.condition.presence {
            Presence::Standing => None,
            Presence::Fallen => Some("Fallen".to_owned()),
            Presence::Gone if self.condition.hp <= 0 => Some("Fallen".to_owned()),
            Presence::Gone => Some("Gone".to_owned()),
        };
        let unit = if self.replay.is_on_clock() { " s" } else { "" };
        let statuses = self.condition.statuses.iter().map(|status| {
            let name = self.replay.glossary().status_name(&status.id);
            match self.replay.status_left(status, self.frame()) {
                Some(left) => format!("{name} {}{unit}", left.to_decimal(1)),
                None => name.to_owned(),
            }
        });
        presence.into_iter().chain(statuses).collect()
    }

    /// As many states as fit in `room`, and a count of the rest.
    fn chips(&self, ui: &Ui, room: Rect) {
        const PADDING: f32 = 5.0;
        const COUNT_WIDTH: f32 = 20.0;
        let (colors, states) = (theme::colors(ui), self.states());
        let is_standing = self.condition.presence == Presence::Standing;
        let (fill, ink) = if is_standing {
            (colors.selected, colors.strong)
        } else {
            (colors.control, colors.muted)
        };
        let mut x = room.left();
        for (index, state) in states.iter().enumerate() {
            let reserved = if index + 1 < states.len() { COUNT_WIDTH } else { 0.0 };
            let text = line(ui, state, Text::Caption, room.right() - x - reserved - 2.0 * PADDING);
            if text.elided && index > 0 {
                let rest = line(ui, &format!("+{}", states.len() - index), Text::Caption, f32::MAX);
                paint_line(ui, pos2(x, room.center().y), rest, colors.muted);
                return;
            }
            let chip = room.with_min_x(x).with_max_x(x + text.size().x + 2.0 * PADDING);
            ui.painter().rect_filled(chip, RADIUS, fill);
            paint_line(ui, chip.left_center() + vec2(PADDING, 0.0), text, ink);
            x = chip.right() + 4.0;
        }
    }

    fn details(&self, ui: &mut Ui) {
        let (replay, condition) = (self.replay, self.condition);
        let glossary = replay.glossary();
        ui.label(Text::Heading.of(&replay.cast()[self.actor].name));
        let marks = condition.marks.iter().map(|id| glossary.status_name(id).to_owned());
        let states: Vec<String> = self.states().into_iter().chain(marks).collect();
        if !states.is_empty() {
            ui.weak(states.join(" · "));
        }
        Grid::new("details").min_row_height(0.0).show(ui, |ui| {
            let mut row = |name: &str, value: String| {
                ui.weak(name);
                ui.label(value);
                ui.end_row();
            };
            row("HP", format!("{} / {}", condition.hp, condition.max_hp));
            for (id, value) in condition.stats.iter().chain(&condition.counters) {
                row(glossary.stat_name(id), value.to_string());
            }
            for (id, cooldown) in &condition.cooldowns {
                let left = replay.cooldown_left(cooldown, self.frame());
                if left > Number::ZERO {
                    row(&format!("{} cooldown", glossary.move_name(id)), left.to_decimal(2));
                }
            }
        });
    }
}
