//! The field in which a search is typed.

use egui::{
    CompletionPopup, Frame, Id, Key, Margin, RectAlign, Suggestion, TextBuffer, TextEdit, Ui,
};

use crate::analysis::Finder;
use crate::formula::Span;
use crate::gui::theme::{self, RADIUS};
use crate::gui::widgets;

const MOST_SUGGESTIONS: usize = 60;

pub fn id() -> Id {
    Id::unique("formula to find")
}

/// Draws the field with its mistake underlined. Returns whether Enter was pressed in it.
pub fn show(ui: &mut Ui, text: &mut String, finder: Option<&Finder>, wrong: Option<Span>) -> bool {
    let (colors, before) = (theme::colors(ui), text.clone());
    let mut layouter = |ui: &Ui, text: &dyn TextBuffer, width: f32| {
        let span = wrong.clone().filter(|_| text.as_str() == before);
        let mut job = widgets::underlined(ui, text.as_str(), span);
        job.wrap.max_width = width;
        ui.painter().layout_job(job)
    };
    let has_focus = ui.memory(|memory| memory.has_focus(id()));
    let frame = (Frame::new().fill(colors.page).corner_radius(RADIUS))
        .stroke((1.0, if has_focus { colors.accent } else { colors.hovered }))
        .inner_margin(Margin::symmetric(6, 4));
    let editor = TextEdit::singleline(text)
        .frame(frame)
        .hint_text("A formula about the finished battle")
        .desired_width(ui.available_width())
        .layouter(&mut layouter);
    let shown = (CompletionPopup::new(id()).align(RectAlign::BOTTOM_START))
        .word_boundary(|c| !is_name_part(c))
        .show(ui, editor, |query| {
            let ahead: String = query.text.chars().take(query.word_range.start.0).collect();
            finder.map(|finder| suggestions(finder, &ahead, query.word)).unwrap_or_default()
        });
    let response = shown.text_edit.response.response.accessible_name("Formula to find");
    if *text != before {
        ui.ctx().request_repaint();
    }
    response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// A word that is complete has none, so that Enter starts the search.
fn suggestions(finder: &Finder, ahead: &str, word: &str) -> Vec<Suggestion> {
    let (earlier, owner) = match ahead.strip_suffix('.') {
        Some(owned) => {
            let earlier = owned.trim_end_matches(is_name_part);
            (earlier, Some(&owned[earlier.len()..]))
        }
        None => (ahead, None),
    };
    let is_in_used = earlier.trim_end().to_lowercase().ends_with("used(");
    let is_number = owner.unwrap_or(word).starts_with(|c: char| c.is_ascii_digit());
    let is_unprompted = word.is_empty() && owner.is_none() && !is_in_used;
    let is_operator = owner.is_none() && ["and", "or", "not"].contains(&word);
    if is_number || is_unprompted || is_operator || ahead.matches('`').count() % 2 == 1 {
        return Vec::new();
    }
    let (mut hints, typed) = (finder.hints(owner, is_in_used), word.to_lowercase());
    if hints.iter().any(|hint| hint.text == word) {
        return Vec::new();
    }
    let rank = |name: &str| {
        let name = name.trim_start_matches('`').to_lowercase();
        let is_inside = || name.contains(&format!("_{typed}")).then_some(1);
        name.starts_with(&typed).then_some(0).or_else(is_inside)
    };
    hints.retain(|hint| rank(&hint.text).is_some());
    hints.sort_by_key(|hint| rank(&hint.text));
    let hints = hints.into_iter().take(MOST_SUGGESTIONS);
    hints.map(|hint| Suggestion::new(hint.text).description(hint.meaning)).collect()
}
