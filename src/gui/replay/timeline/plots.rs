//! Each side's HP and the chance of winning, with their values at the cursor.

use egui::{Color32, Pos2, Rect, Sense, Ui, pos2};

use super::{Sheet, marks};
use crate::battle::Team;
use crate::gui::jobs::Outcome;
use crate::gui::replay::{line, paint_line};
use crate::gui::theme::{self, GAP, Text};
use crate::gui::widgets::sides::side_color;
use crate::gui::widgets::{self, Canvas, format};
use crate::replay::WinChances;
use crate::replay::view::percent;

const LINE_HEIGHT: f32 = 15.0;
/// More stretches of frames than a screen has columns of pixels.
const MOST_PLACED: usize = 8_192;

fn y(row: Rect, share: f64) -> f32 {
    row.bottom() - 4.0 - share as f32 * (row.height() - 8.0)
}

/// A name and a value, on the upper or the lower line beside a plot.
fn legend(
    ui: &Ui,
    sheet: &Sheet,
    row: Rect,
    is_upper: bool,
    text: [&str; 2],
    ink: Color32,
) -> Rect {
    let y = row.center().y + if is_upper { -LINE_HEIGHT } else { LINE_HEIGHT } / 2.0;
    let right = sheet.track(row).left() - GAP;
    let value = line(ui, text[1], Text::Caption, right - row.left());
    let start = right - value.size().x;
    paint_line(ui, pos2(start, y), value, ink);
    let name = line(ui, text[0], Text::Caption, start - row.left() - GAP / 2.0);
    paint_line(ui, pos2(row.left(), y), name, theme::colors(ui).muted);
    Rect::from_x_y_ranges(row.left()..=right, y - LINE_HEIGHT / 2.0..=y + LINE_HEIGHT / 2.0)
}

fn reading(ui: &Ui, rect: Rect, name: &str, value: String) -> egui::Response {
    widgets::describe(ui.interact(rect, ui.scope_id().with(name), Sense::hover()), name, value)
}

/// Each side's HP as a share of the most that it had, with a cross for each of its falls.
pub fn hp(ui: &Ui, sheet: &Sheet, row: Rect) {
    let (tracks, scale) = (sheet.tracks, sheet.scale);
    for (team, name) in Team::BOTH.into_iter().zip(["Party HP", "Enemy HP"]) {
        let (side, color) = (team as usize, side_color(ui, team));
        let point =
            |at: usize| pos2(scale.x(at), y(row, tracks.hp[at][side] / tracks.most_hp[side]));
        // Placing each frame of a long battle is slow, and only the peaks of a few would show.
        let step = (scale.to - scale.from) / MOST_PLACED + 1;
        let peaks = (scale.from..=scale.to).step_by(step).flat_map(|first| {
            let (hp, mut ends) = (|at: usize| tracks.hp[at][side], [first; 2]);
            for at in first + 1..(first + step).min(scale.to + 1) {
                if hp(at) < hp(ends[0]) {
                    ends[0] = at;
                } else if hp(at) > hp(ends[1]) {
                    ends[1] = at;
                }
            }
            ends.sort_unstable();
            ends.into_iter().take(step)
        });
        let line = peaks.map(|at| <[f32; 2]>::from(point(at)).map(f64::from));
        Canvas::over(ui, sheet.track(row)).line(line, (1.5, color));
        for at in scale.spaced(&tracks.falls[side], 10.0) {
            marks::fall(ui, point(at), color);
        }
        if scale.shows(sheet.at) {
            ui.painter().circle_filled(point(sheet.at), 3.0, color);
        }
        let value = format::count(tracks.hp[sheet.at][side] as u64);
        let rect = legend(ui, sheet, row, team == Team::Party, [name, &value], color);
        reading(ui, rect, &format!("{name} at the cursor"), value);
    }
}

pub fn chance(ui: &Ui, sheet: &Sheet, row: Rect, answer: Option<&Outcome<WinChances>>) {
    const NAME: &str = "Chance to win";
    const READING: &str = "Chance to win at the cursor";
    let (colors, track) = (theme::colors(ui), sheet.track(row));
    let found = answer.and_then(|answer| answer.as_ref().ok());
    let Some((chances, now)) = found.and_then(|chances| Some((chances, chances.at(sheet.at)?)))
    else {
        let (words, ink) = match answer {
            None => ("Playing on from each action…".to_owned(), colors.muted),
            Some(Ok(_)) => ("Not known: no one gets to act.".to_owned(), colors.muted),
            Some(Err(cause)) => (format!("Not known: {cause}."), colors.warning),
        };
        let text = line(ui, &words, Text::Caption, track.width() - 3.0 * GAP);
        paint_line(ui, pos2(track.left() + 2.0 * GAP, track.center().y), text, ink);
        let rect = legend(ui, sheet, row, true, [NAME, "–"], colors.muted);
        reading(ui, rect, READING, words.clone()).on_hover_text(words);
        return;
    };
    curve(ui, sheet, row, chances);
    if sheet.scale.shows(sheet.at) {
        ui.painter().circle_filled(
            pos2(sheet.scale.x(sheet.at), y(row, now.rate)),
            3.0,
            colors.strong,
        );
    }
    let (value, battles) = (percent(now.rate), format::counted(chances.battles, "battle"));
    let [low, high] = [now.interval.low, now.interval.high].map(percent);
    let upper = legend(ui, sheet, row, true, [NAME, &value], colors.strong);
    let range = format!("{}–{high}", low.trim_end_matches('%'));
    let lower = legend(ui, sheet, row, false, [&battles, &range], colors.muted);
    reading(ui, upper.union(lower), READING, value).on_hover_text(format!(
        "The share that the party wins of {battles} played on from here. Its 95% interval is {low} \
         to {high}."
    ));
}

/// It moves in steps, since a chance holds until the next point.
fn curve(ui: &Ui, sheet: &Sheet, row: Rect, chances: &WinChances) {
    let (colors, scale, painter) = (theme::colors(ui), sheet.scale, ui.painter());
    painter.hline(scale.span, y(row, 0.5), (1.0, colors.line));
    let mut steps = Vec::<Pos2>::new();
    for (index, point) in chances.points.iter().enumerate() {
        let from = if index == 0 { 0 } else { point.frame };
        let to = chances.points.get(index + 1).map_or(usize::MAX, |next| next.frame);
        if to < scale.from || scale.to < from {
            continue;
        }
        let [left, right] = [from, to].map(|at| scale.x(at));
        let band = y(row, point.interval.high)..=y(row, point.interval.low);
        painter.rect_filled(
            Rect::from_x_y_ranges(left..=right, band),
            0,
            colors.text.gamma_multiply(0.14),
        );
        let level = y(row, point.rate);
        match steps.last_mut() {
            Some(end) if end.y == level => end.x = right,
            _ => steps.extend([left, right].map(|x| pos2(x, level))),
        }
    }
    for pair in steps.windows(2) {
        painter.line_segment([pair[0], pair[1]], (1.5, colors.text));
    }
    if let Some(turn) = chances.turning_point.filter(|it| scale.shows(it.frame)) {
        marks::turning_point(ui, pos2(scale.x(turn.frame), y(row, turn.before)));
    }
}
