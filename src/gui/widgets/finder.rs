//! The inside of any list that opens: type to narrow it, and Enter takes the first that is left.

use egui::containers::menu::MenuConfig;
use egui::text::LayoutJob;
use egui::{
    Button, Key, Margin, Popup, PopupCloseBehavior, Response, ScrollArea, TextEdit, TextFormat, Ui,
    UiKind, UiStackInfo,
};

use crate::gui::theme::{self, Text};

/// Typing finds the rest.
const MOST_SHOWN: usize = 100;
/// A list no longer than this shows its field only once something is typed.
const SHORT: usize = 7;

/// One row.
pub struct Offer<T> {
    value: T,
    title: String,
    /// A line under its title, or else only more words to find it by.
    detail: String,
    shows_detail: bool,
    is_current: bool,
}

impl<T> Offer<T> {
    pub fn new(value: T, title: impl Into<String>) -> Self {
        Self {
            value,
            title: title.into(),
            detail: String::new(),
            shows_detail: false,
            is_current: false,
        }
    }

    pub fn help(self, help: &str) -> Self {
        Self { detail: help.replace('`', ""), shows_detail: true, ..self }
    }

    pub fn also_known_as(self, words: &str) -> Self {
        Self { detail: words.to_owned(), ..self }
    }

    pub fn current(self, is_current: bool) -> Self {
        Self { is_current, ..self }
    }

    /// Lower is better. Gives nothing if a word of `wanted`, which is in lower case, is missing.
    fn rank(&self, wanted: &str) -> Option<u8> {
        let [title, detail] = [&self.title, &self.detail].map(|text| text.to_lowercase());
        let has = |texts: &[&str]| {
            wanted.split_whitespace().all(|word| texts.iter().any(|it| it.contains(word)))
        };
        match wanted {
            "" => Some(0),
            _ if title == wanted || detail == wanted => Some(0),
            _ if has(&[&title]) => Some(1),
            _ => has(&[&title, &detail]).then_some(2),
        }
    }

    fn show(&self, ui: &mut Ui) -> bool {
        if !self.shows_detail {
            return ui.add(Button::selectable(self.is_current, &self.title).truncate()).clicked();
        }
        let (colors, mut job) = (theme::colors(ui), LayoutJob::default());
        job.append(&self.title, 0.0, TextFormat::simple(Text::Body.font(), colors.strong));
        job.append(
            &format!("\n{}", self.detail),
            0.0,
            TextFormat::simple(Text::Caption.font(), colors.muted),
        );
        let row = ui.add(Button::selectable(self.is_current, job).wrap());
        ui.add_space(3.0);
        row.accessible_name(&self.title).clicked()
    }
}

#[derive(Clone, Default)]
struct Typing {
    text: String,
    has_had_focus: bool,
    /// The last pass in which the list was open.
    pass: u64,
}

/// A menu with lists in it or in its submenus. A click in a list's field has to leave it open, so
/// its other entries close it themselves.
pub fn menu(button: &Response) -> Popup<'_> {
    let behaviour = PopupCloseBehavior::CloseOnClickOutside;
    let config = MenuConfig::new().close_behavior(behaviour);
    let info = UiStackInfo::new(UiKind::Menu).with_tag_value(MenuConfig::MENU_CONFIG_TAG, config);
    Popup::menu(button).close_behavior(behaviour).info(info)
}

/// Gives what was picked, and then closes the list.
pub fn find<T>(ui: &mut Ui, offers: impl IntoIterator<Item = Offer<T>>) -> Option<T> {
    show(ui, None, offers.into_iter().collect(), |_| Vec::new())
}

/// As [`find`], with the things that `new` offers to make of a name that isn't in the list.
pub fn find_or_name<T>(
    ui: &mut Ui,
    hint: &str,
    offers: impl IntoIterator<Item = Offer<T>>,
    new: impl FnOnce(&str) -> Vec<Offer<T>>,
) -> Option<T> {
    show(ui, Some(hint), offers.into_iter().collect(), new)
}

fn show<T>(
    ui: &mut Ui,
    hint: Option<&str>,
    offers: Vec<Offer<T>>,
    new: impl FnOnce(&str) -> Vec<Offer<T>>,
) -> Option<T> {
    let (key, pass) = (ui.layer_id().id.with("finder"), ui.ctx().cumulative_pass_nr());
    let kept = ui.data(|data| data.get_temp::<Typing>(key)).filter(|it| it.pass + 1 >= pass);
    let mut typing = Typing { pass, ..kept.unwrap_or_default() };
    let is_entered = field(ui, hint, offers.len() > SHORT, &mut typing);
    let typed = typing.text.trim().to_owned();
    ui.data_mut(|data| data.insert_temp(key, typing));

    let wanted = typed.to_lowercase();
    let mut found =
        Vec::from_iter(offers.into_iter().filter_map(|it| Some((it.rank(&wanted)?, it))));
    found.sort_by_key(|(rank, _)| *rank);
    let (is_known, left_out) =
        (found.first().is_some_and(|it| it.0 == 0), found.len().saturating_sub(MOST_SHOWN));
    let mut rows = Vec::from_iter(found.into_iter().take(MOST_SHOWN).map(|(_, offer)| offer));
    let known = rows.len();
    rows.extend((!typed.is_empty() && !is_known).then(|| new(&typed)).into_iter().flatten());
    let mut picked = (is_entered && !typed.is_empty() && !rows.is_empty()).then_some(0);
    ui.spacing_mut().item_spacing.y = 0.0;
    ScrollArea::vertical().max_height(420.0).show(ui, |ui| {
        for (position, row) in rows.iter().enumerate() {
            if position == known && known > 0 {
                ui.separator();
            }
            picked = row.show(ui).then_some(position).or(picked);
        }
        if left_out > 0 {
            ui.label(Text::Caption.of(format!("and {left_out} more")));
        } else if rows.is_empty() && !typed.is_empty() {
            ui.label(Text::Caption.of("Nothing has that in its name"));
        }
    });
    picked.inspect(|_| ui.close()).map(|position| rows.swap_remove(position).value)
}

/// Gives whether Enter was pressed in it.
fn field(ui: &mut Ui, hint: Option<&str>, is_long: bool, typing: &mut Typing) -> bool {
    let id = ui.layer_id().id.with("find");
    if hint.is_none() && !is_long && typing.text.is_empty() && !typing.has_had_focus {
        ui.input_mut(|input| {
            for event in input
                .events
                .extract_if(.., |it| matches!(it, egui::Event::Text(text) if text != " "))
            {
                typing.text.extend(if let egui::Event::Text(text) = event {
                    Some(text)
                } else {
                    None
                });
            }
        });
        if typing.text.is_empty() {
            return false;
        }
    }
    if !typing.has_had_focus {
        let (mut state, end) =
            (egui::text_edit::TextEditState::default(), typing.text.chars().count());
        state
            .cursor
            .set_char_range(Some(egui::text::CCursorRange::one(egui::text::CCursor::new(end))));
        state.store(ui.ctx(), id);
    }
    let field = TextEdit::singleline(&mut typing.text).id(id).margin(Margin::symmetric(7, 3));
    let width = if ui.is_sizing_pass() { 120.0 } else { f32::INFINITY };
    let field = ui.add(field.hint_text(hint.unwrap_or("Find")).desired_width(width));
    let field = field.accessible_name("Find or name");
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
    // A click on the entry that has opened a submenu takes the focus away.
    let is_clicked = ui.input(|input| input.pointer.any_click());
    if (!typing.has_had_focus || is_clicked) && !ui.is_sizing_pass() {
        typing.has_had_focus = field.has_focus();
        field.request_focus();
    }
    ui.add_space(2.0);
    is_entered
}
