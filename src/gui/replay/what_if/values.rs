//! The values of a replay's own project that a what-if can set, found by words.

use std::sync::Arc;

use egui::{TextEdit, Ui};

use super::Decision;
use super::settings::{Scope, Setting};
use crate::gui::jobs::{Outcome, Reporter};
use crate::gui::names::brief_name;
use crate::gui::names::place_name;
use crate::gui::replay::{data, moment};
use crate::gui::search::{closeness, plain};
use crate::gui::theme::Text;
use crate::gui::widgets::{self, Icon, ListItem, format};
use crate::project::{Id, Key, Value};
use crate::replay::Replay;

const MOST_FOUND: usize = 8;

/// What a replay's data offers to a what-if.
pub struct Catalogue {
    pub statuses: Vec<(Id, String)>,
    entries: Vec<ValueEntry>,
}

struct ValueEntry {
    value: Value,
    title: String,
    words: String,
}

/// Actors' stats belong to the battle's state, so they are set there.
fn counts_in_battle(value: &Value) -> bool {
    let is_stat = matches!(value.place.keys(), [Key::Name(section), _, Key::Name(field), ..]
        if (&**section, &**field) == ("actors", "stats"));
    !is_stat && data::is_read_by_battles(&value.place)
}

impl Catalogue {
    pub fn of(replay: &Arc<Replay>, _: &Reporter<Self>) -> Outcome<Self> {
        let mut project = replay.own_project().map_err(|error| error.to_string())?;
        for (path, text) in replay.forks().iter().flat_map(|fork| &fork.what_if.values) {
            project = project.with_value(path, text).map_err(|problem| problem.to_string())?;
        }
        let values = project.values(None).map_err(|problem| problem.to_string())?;
        let entries = values.into_iter().filter(counts_in_battle).map(|value| {
            let whole = place_name(&project, &value.place);
            let title = brief_name(&project, &value.place);
            ValueEntry { words: plain(&format!("{whole} {}", value.path)), title, value }
        });
        let statuses = project.model().statuses.iter();
        let statuses = statuses.map(|(id, status)| (id.clone(), format::name(&status.name, id)));
        Ok(Self { statuses: statuses.collect(), entries: entries.collect() })
    }
}

/// The section for the project's values.
pub fn show(
    ui: &mut Ui,
    decision: &Decision,
    catalogue: Option<&Catalogue>,
    query: &mut String,
    settings: &mut Vec<Setting>,
) {
    widgets::section_with(ui, "Values", |ui| {
        let moment = moment(&decision.replay, &decision.replay.frames()[decision.frame]);
        ui.label(Text::Caption.of(format!("from {} on", moment.to_lowercase())));
    });
    let entries = catalogue.map_or(&[][..], |it| &it.entries);
    settings.retain_mut(|setting| match entries.iter().find(|it| it.value.path == setting.key) {
        _ if setting.scope != Scope::Project => true,
        Some(entry) => setting.show(ui, &entry.title, &entry.value.text),
        None => setting.show(ui, &setting.key.clone(), ""),
    });
    let field = TextEdit::singleline(query)
        .id(egui::Id::unique("what-if search"))
        .hint_text("Find a move's damage, a chance, a constant…");
    let field =
        ui.add(field.desired_width(f32::INFINITY)).accessible_name("Find a value to change");
    let words = plain(query);
    if words.is_empty() {
        return;
    }
    let mut found: Vec<&ValueEntry> =
        entries.iter().filter(|it| closeness(&it.words, &words).is_some()).collect();
    found.sort_by_cached_key(|it| closeness(&plain(&it.title), &words).unwrap_or(u8::MAX));
    let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    let mut picked = found.first().filter(|_| is_entered);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for entry in found.iter().take(MOST_FOUND) {
            let text = &entry.value.text;
            let detail = if text.len() > 12 { "formula" } else { text };
            if ListItem::new(Icon::Number, &entry.title).detail(detail).show(ui).clicked() {
                picked = Some(entry);
            }
        }
    });
    match found.len() {
        0 => drop(ui.weak("No value has these words. An actor's stats are under Actors.")),
        1..=MOST_FOUND => {}
        count => drop(ui.weak(format!("{} more. Type more words.", count - MOST_FOUND))),
    }
    if field.changed() {
        ui.scroll_to_cursor(None);
    }
    if let Some(entry) = picked {
        Setting::open(settings, Scope::Project, &entry.value.path);
        query.clear();
        ui.ctx().request_repaint();
    }
}
