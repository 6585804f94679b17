//! Messages and help, with what they quote in backticks set as code.

use egui::text::{LayoutJob, TextFormat};
use egui::{Align, Color32, FontId, Label, Margin, Response, Ui};

use super::Icon;
use crate::gui::theme::{self, Text};
use crate::project::Problem;

/// The words and the quotations of `text`, by turns. If its backticks don't pair off around whole
/// words, as when a quoted formula has some of its own, it is all words.
fn pieces(text: &str) -> Vec<&str> {
    let pieces: Vec<_> = text.split('`').collect();
    let is_quotation = |around: &[&str]| {
        !around[0].ends_with(char::is_alphanumeric)
            && !around[1].is_empty()
            && !around[2].starts_with(char::is_alphanumeric)
    };
    let is_paired = pieces.len() % 2 == 1 && pieces.windows(3).step_by(2).all(is_quotation);
    if is_paired { pieces } else { vec![text] }
}

/// `text` in `style` and `ink`, with code in place of its backticks.
fn with_code(text: &str, style: Text, ink: Color32) -> LayoutJob {
    let plain = TextFormat { valign: Align::Center, ..TextFormat::simple(style.font(), ink) };
    let code = TextFormat {
        font_id: FontId::monospace(plain.font_id.size - 1.0),
        background: ink.gamma_multiply(0.13),
        expand_bg: 0.0,
        background_margin: Margin::symmetric(2, 0),
        background_corner_radius: 3.into(),
        ..plain.clone()
    };
    let mut job = LayoutJob::default();
    for (piece, format) in pieces(text).into_iter().zip([plain, code].into_iter().cycle()) {
        job.append(piece, 0.0, format);
    }
    job
}

/// Adds `label`, which shows `text` [`with_code`]. A screen reader still gets the backticks.
fn add(ui: &mut Ui, label: Label, text: &str) -> Response {
    let response = ui.add(label);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_value(text));
    response
}

/// A message that wraps.
pub fn show(ui: &mut Ui, text: &str, style: Text, ink: Color32) -> Response {
    add(ui, Label::new(with_code(text, style, ink)).wrap(), text)
}

/// A message in ordinary text, which can be copied.
pub fn selectable(ui: &mut Ui, text: &str) -> Response {
    let job = with_code(text, Text::Body, theme::colors(ui).text);
    add(ui, Label::new(job).selectable(true), text)
}

/// What is wrong, in the colour of an error or of a warning.
pub fn problem(ui: &mut Ui, problem: &Problem, style: Text) -> Response {
    let colors = theme::colors(ui);
    show(
        ui,
        &problem.message,
        style,
        if problem.is_error() { colors.error } else { colors.warning },
    )
}

/// What a field or a case is for, as in a tooltip.
pub fn help(ui: &mut Ui, text: &str) {
    show(ui, text, Text::Body, theme::colors(ui).text);
}

pub fn problem_icon(ui: &mut Ui, is_error: bool) {
    let colors = theme::colors(ui);
    if is_error {
        Icon::Error.show(ui, colors.error)
    } else {
        Icon::Warning.show(ui, colors.warning)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_backticks_that_pair_off_become_code() {
        for (text, expected) in [
            ("unknown stat `atack`; did you mean `é`?", "unknown stat [atack]; did you mean [é]?"),
            ("`2 *` is no number", "[2 *] is no number"),
            ("no ticks", "no ticks"),
            ("`a` and a stray `", "`a` and a stray `"),
            ("`` isn't a number", "`` isn't a number"),
            ("write `used(`2nd bite`)`", "write `used(`2nd bite`)`"),
        ] {
            let job = with_code(text, Text::Body, Color32::WHITE);
            let shown = job.sections.iter().map(|section| {
                let piece = &job.text[section.byte_range.start.0..section.byte_range.end.0];
                let is_code = section.format.font_id.family == egui::FontFamily::Monospace;
                if is_code { format!("[{piece}]") } else { piece.to_owned() }
            });
            assert_eq!(shown.collect::<String>(), expected);
        }
    }
}
