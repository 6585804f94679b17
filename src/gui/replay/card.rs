//! One actor on the stage. The smaller its card, the less it says.

use egui::{Color32, Grid, Rect, Sense, StrokeKind, Ui, Vec2, pos2, vec2};

use super::{line, paint_line};
use crate::battle::Presence;
use crate::formula::Number;
use crate::gui::theme::{self, RADIUS, Text};
use crate::gui::widgets::emblem;
use crate::gui::widgets::sides::side_color;
use crate::gui::widgets::{self, format};
use crate::replay::view::facts::{self, Fact, RANKS, Sort};
use crate::replay::view::{View, figure};
use crate::replay::{Condition, Frame, Replay};

/// From this size, a card has a large picture beside its text.
const ROOMY: Vec2 = vec2(190.0, 60.0);
const CHIP_HEIGHT: f32 = 14.0;
const CHIP_GAP: f32 = 3.0;
const USUAL_CHIP_WIDTH: f32 = 80.0;
const SLIDE_SECONDS: f32 = 0.45;

/// The height at which a card of this width has room for so many facts.
pub fn height_for(facts: usize, width: f32) -> f32 {
    let (head, beside) = if width >= ROOMY.x { (44.0, 72.0) } else { (28.0, 8.0) };
    let in_row = (((width - beside) / USUAL_CHIP_WIDTH) as usize).max(1);
    (head + facts.div_ceil(in_row).max(1) as f32 * (CHIP_HEIGHT + CHIP_GAP)).round()
}

pub struct Card<'a> {
    pub replay: &'a Replay,
    pub view: &'a View,
    pub actor: usize,
    pub at: usize,
    pub condition: &'a Condition,
    pub rect: Rect,
    /// Whether its bar slides to a new value, as in playback.
    pub slides: bool,
}

impl Card<'_> {
    fn frame(&self) -> &Frame {
        &self.replay.frames()[self.at]
    }

    fn is_standing(&self) -> bool {
        self.condition.presence == Presence::Standing
    }

    /// A turret or the like may have no HP at all.
    fn has_hp(&self) -> bool {
        self.condition.max_hp > 0 && !self.condition.is_untargetable
    }

    pub fn show(&self, ui: &mut Ui) {
        let (member, colors) = (&self.replay.cast()[self.actor], theme::colors(ui));
        let happening = &self.frame().happening;
        let color = side_color(ui, member.team);
        let (fill, edge) = if happening.agent() == Some(self.actor) {
            (colors.popup, color)
        } else if happening.targets().contains(&self.actor) {
            (colors.popup, colors.muted)
        } else if self.is_standing() {
            (colors.panel, colors.line)
        } else {
            (colors.page, colors.line)
        };
        ui.painter().rect(self.rect, RADIUS, fill, (1.0, edge), StrokeKind::Inside);

        let color = if self.is_standing() { color } else { colors.faint };
        let facts = self.view.facts.at(self.replay, self.actor, self.condition, self.frame());
        let shown = if self.rect.width() >= ROOMY.x && self.rect.height() >= ROOMY.y {
            self.roomy(ui, color, &facts)
        } else {
            self.compact(ui, color, &facts)
        };

        let id = ui.scope_id().with(("actor", self.actor));
        if let Some(share) =
            self.view.gauges.at(self.replay, self.actor, self.at).filter(|_| self.is_standing())
        {
            let gauge = self.rect.shrink2(vec2(3.0, 1.0)).with_min_y(self.rect.bottom() - 3.0);
            let width = gauge.width() * self.slid(ui, "gauge", share as f32);
            ui.painter().rect_filled(gauge.with_max_x(gauge.left() + width), 1, colors.strong);
            let response = ui.interact(gauge, id.with("gauge"), Sense::hover());
            widgets::describe(
                response,
                &format!("Gauge of {}", member.name),
                format!("{:.0}%", share * 100.0),
            );
        }
        let words: Vec<String> = facts[..shown].iter().map(Fact::words).collect();
        let chips = ui.interact(self.rect, id.with("facts"), Sense::hover());
        widgets::describe(chips, &format!("Card of {}", member.name), words.join(", "));
        let hp = format!("{} / {} HP", self.condition.hp, self.condition.max_hp);
        let states = facts.iter().filter(|fact| matches!(fact.sort, Sort::Absence | Sort::Status));
        let words: Vec<String> = [hp].into_iter().chain(states.map(Fact::words)).collect();
        let response = ui.interact(self.rect, id, Sense::hover());
        widgets::describe(response, &format!("{} on stage", member.name), words.join(", "))
            .on_hover_ui(|ui| self.details(ui));
    }

    /// Returns how many of the facts it has spelt out.
    fn roomy(&self, ui: &Ui, color: Color32, facts: &[Fact]) -> usize {
        let inside = self.rect.shrink(8.0);
        let side = if self.rect.width() >= 250.0 { 45.0 } else { 30.0 };
        let picture = Rect::from_min_size(inside.min, Vec2::splat(side));
        self.picture(ui, picture, color);
        let text = inside.with_min_x(picture.right() + 8.0);
        let [hp, most] = [self.condition.hp, self.condition.max_hp].map(figure);
        self.name_and_hp(
            ui,
            text.with_max_y(text.top() + 14.0),
            Text::Heading,
            &format!("{hp} / {most}"),
        );
        self.hp_bar(
            ui,
            Rect::from_x_y_ranges(text.x_range(), text.top() + 19.0..=text.top() + 24.0),
            color,
        );
        let room = text.with_min_y(text.top() + 29.0).with_max_y(self.rect.bottom() - 4.0);
        chips(ui, room, facts)
    }

    fn compact(&self, ui: &Ui, color: Color32, facts: &[Fact]) -> usize {
        let (width, height) = (self.rect.width(), self.rect.height());
        let padding =
            vec2(if width >= 70.0 { 4.0 } else { 2.0 }, if height >= 42.0 { 3.0 } else { 1.0 });
        let inside = self.rect.shrink2(padding);
        let has_chips = height >= 35.0 && width >= 60.0;
        let bottom = if has_chips { inside.top() + 17.0 } else { inside.bottom() - 1.0 };
        let bar = Rect::from_x_y_ranges(inside.x_range(), bottom - 3.0..=bottom);
        self.hp_bar(ui, bar, color);
        let mut head = inside.with_max_y(bar.top());
        let side = head.height().min(13.0);
        let picture =
            Rect::from_min_size(head.left_center() - vec2(0.0, side / 2.0), Vec2::splat(side));
        // A name says more than a picture, unless it has to be cut to nothing.
        if !(60.0..110.0).contains(&width) {
            self.picture(ui, picture, color);
            head.min.x = picture.right() + 3.0;
        }
        if head.height() >= 10.0 {
            self.name_and_hp(ui, head, Text::Caption, &figure(self.condition.hp));
        }
        if has_chips {
            let room = inside.with_min_y(bar.bottom() + if height >= 42.0 { 3.0 } else { 1.5 });
            return chips(ui, room, facts);
        }
        let statuses = facts.iter().filter(|fact| fact.sort == Sort::Status);
        for (index, _) in statuses.take((width / 12.0) as usize).enumerate() {
            let center = bar.right_center() - vec2(2.0 + 6.0 * index as f32, 0.0);
            ui.painter().circle(
                center,
                2.5,
                theme::colors(ui).warning,
                (1.0, theme::colors(ui).panel),
            );
        }
        0
    }

    fn picture(&self, ui: &Ui, rect: Rect, color: Color32) {
        let mut painter = ui.painter().clone();
        painter.multiply_opacity(if self.is_standing() { 1.0 } else { 0.5 });
        emblem::paint_actor(&painter, rect, self.replay, self.actor, color);
    }

    /// A name that is cut keeps its number, which is all that tells one of a crowd from the next.
    fn name_and_hp(&self, ui: &Ui, mut row: Rect, style: Text, hp: &str) {
        let (colors, y) = (theme::colors(ui), row.center().y);
        let [ink, hp_ink] =
            if self.is_standing() { [colors.strong, colors.text] } else { [colors.muted; 2] };
        let hp = line(ui, hp, Text::Caption, f32::MAX);
        let is_told = self.is_standing() || matches!(style, Text::Heading);
        if self.has_hp() && is_told && hp.size().x <= row.width() {
            row.max.x -= hp.size().x;
            paint_line(ui, pos2(row.right(), y), hp, hp_ink);
            row.max.x -= 5.0;
        }
        let (name, number) = self.replay.cast()[self.actor].name_and_number();
        let number = line(ui, number, style, f32::MAX);
        let name = line(ui, name, style, row.width() - number.size().x);
        if !name.elided || row.width() - number.size().x >= 18.0 {
            let x = paint_line(ui, pos2(row.left(), y), name, ink);
            paint_line(ui, pos2(x, y), number, ink);
        }
    }

    /// A value that follows `goal` in playback, and is at it otherwise.
    fn slid(&self, ui: &Ui, name: &str, goal: f32) -> f32 {
        let seconds = if self.slides { SLIDE_SECONDS } else { 0.0 };
        let value =
            ui.ctx().animate_value_with_time(ui.scope_id().with((name, self.actor)), goal, seconds);
        if self.slides { value } else { goal }
    }

    /// The HP that this frame took or gave stands out at the end of the bar, and in playback slides away.
    fn hp_bar(&self, ui: &Ui, bar: Rect, color: Color32) {
        if !self.has_hp() {
            return;
        }
        let (colors, now) = (theme::colors(ui), self.condition.hp);
        let before = self.replay.condition(self.actor, self.at.saturating_sub(1));
        let trailing = self.slid(ui, "hp", now as f32).round() as i64;
        let before = if self.slides { trailing } else { before.map_or(now, |before| before.hp) };
        let change = if now < before { colors.error } else { colors.success };
        ui.painter().rect_filled(bar, 2, colors.control);
        for (hp, color) in [(now.max(before), change), (now.min(before), color)] {
            if hp > 0 && (color != change || now != before) {
                let share = (hp as f32 / self.condition.max_hp as f32).min(1.0);
                let end = bar.left() + (bar.width() * share).max(2.0);
                ui.painter().rect_filled(bar.with_max_x(end), 2, color);
            }
        }
    }

    fn details(&self, ui: &mut Ui) {
        let (replay, condition) = (self.replay, self.condition);
        ui.label(Text::Heading.of(&replay.cast()[self.actor].name));
        let marks = condition.marks.iter().map(|id| replay.glossary().status_name(id).to_owned());
        let states = facts::states(replay, condition, self.frame());
        let states: Vec<String> = states.iter().map(Fact::words).chain(marks).collect();
        if !states.is_empty() {
            ui.weak(states.join(" · "));
        }
        Grid::new("details").min_row_height(0.0).show(ui, |ui| {
            let mut row = |name: &str, value: String| {
                ui.weak(name);
                ui.label(value);
                ui.end_row();
            };
            if self.has_hp() {
                row("HP", format!("{} / {}", figure(condition.hp), figure(condition.max_hp)));
            }
            for (id, value) in condition.stats.iter().chain(&condition.counters) {
                if !(RANKS.contains(&&**id) && value.0 == Number::ONE) {
                    let member =
                        replay.glossary().member(id, &value.0).map(|it| format::name("", it));
                    row(&facts::stat_name(replay, id), member.unwrap_or_else(|| value.to_string()));
                }
            }
            for cooldown in facts::cooldowns(replay, condition, self.frame()) {
                row(&cooldown.name, format!("ready {}", cooldown.value));
            }
        });
    }
}

/// As many facts as fit in `room`, and a count of the rest. Returns how many fit.
fn chips(ui: &Ui, room: Rect, facts: &[Fact]) -> usize {
    const COUNT_WIDTH: f32 = 16.0;
    const LEAST_NAME: f32 = 16.0;
    let (colors, mut corner) = (theme::colors(ui), room.min);
    let is_last_row = |top: f32| top + 2.0 * CHIP_HEIGHT + CHIP_GAP > room.bottom() + 1.0;
    for (index, fact) in facts.iter().enumerate() {
        let (fill, padding, name_ink, value_ink) = match fact.sort {
            Sort::Absence => (Color32::TRANSPARENT, 0.0, colors.muted, colors.muted),
            Sort::Status => (colors.warning.gamma_multiply(0.2), 3.0, colors.strong, colors.strong),
            Sort::Figure => (colors.control, 3.0, colors.muted, colors.strong),
            Sort::Cooldown => (colors.control, 3.0, colors.muted, colors.muted),
        };
        let value = if fact.value.is_empty() { String::new() } else { format!(" {}", fact.value) };
        let value = line(ui, &value, Text::Caption, f32::MAX);
        let fixed = value.size().x + 2.0 * padding;
        let whole = line(ui, &fact.name, Text::Caption, f32::MAX).size().x;
        if corner.x > room.left()
            && corner.x + whole + fixed > room.right()
            && !is_last_row(corner.y)
        {
            corner = pos2(room.left(), corner.y + CHIP_HEIGHT + CHIP_GAP);
        }
        let has_count = index + 1 < facts.len() && is_last_row(corner.y);
        let width = room.right() - corner.x - fixed - if has_count { COUNT_WIDTH } else { 0.0 };
        let y = corner.y + CHIP_HEIGHT / 2.0;
        if whole > width && (corner.x > room.left() || width < LEAST_NAME) {
            let rest = line(ui, &format!("+{}", facts.len() - index), Text::Caption, f32::MAX);
            paint_line(ui, pos2(corner.x, y), rest, colors.muted);
            return index;
        }
        let name =
            line(ui, &fact.name, Text::Caption, if whole > width { width } else { f32::MAX });
        let chip = Rect::from_min_size(corner, vec2(name.size().x + fixed, CHIP_HEIGHT));
        ui.painter().rect_filled(chip, 3, fill);
        let x = paint_line(ui, pos2(corner.x + padding, y), name, name_ink);
        paint_line(ui, pos2(x, y), value, value_ink);
        corner.x = chip.right() + CHIP_GAP;
    }
    facts.len()
}
