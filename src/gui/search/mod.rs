//! A search that jumps to anything: entries, values, text, tabs and what the menus do.

mod index;

use egui::{
    Align, Align2, Frame, Id, Key, Label, Layout, Margin, Modal, Modifiers, Role, Sense, TextEdit,
    Ui, UiBuilder, WidgetInfo, vec2,
};

use super::command::{Command, Commands};
use super::jobs::{Job, Jobs};
use super::shell::{self, Situation};
use super::theme::{self, GAP, RADIUS, ROW_HEIGHT, Text};
use super::widgets::format;
use crate::project::{Place, Project};
use index::Item;
pub use index::{closeness, plain};

const WIDTH: f32 = 600.0;
const ROWS: usize = 11;

/// The search, while it is open.
#[derive(Default)]
pub struct Search {
    query: String,
    index: Job<Project, Vec<Item>>,
    /// The matches, the best first, with the query and the size of the index that gave them.
    found: Option<(String, usize, Vec<Match>)>,
    selected: usize,
    first_shown: usize,
    /// Enter was pressed, perhaps before there was an index.
    is_chosen: bool,
}

struct Match {
    title: String,
    detail: String,
    leads_to: Lead,
}

enum Lead {
    Place(Place),
    /// One of [`shell::offers`].
    Offer(usize),
}

impl Search {
    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui, jobs: &Jobs, now: &Situation, out: &mut Commands) -> bool {
        if let Some(project) = now.in_view {
            self.index.ask(jobs, project.clone(), |project, _| Ok(index::items(project)));
        }
        if self.index.is_running() {
            super::input::hold_keys(ui.ctx());
        }
        let id = Id::unique("search");
        let area = Modal::default_area(id).anchor(Align2::CENTER_TOP, vec2(0.0, 72.0));
        let frame = Frame::popup(ui.style()).inner_margin(GAP);
        let modal = Modal::new(id).area(area).frame(frame).show(ui.ctx(), |ui| {
            ui.set_width(WIDTH);
            let steps = self.read_keys(ui);
            let field = id.with("query");
            let editor = TextEdit::singleline(&mut self.query)
                .id(field)
                .hint_text("A name, a path, words in a formula or a description, or an action")
                .margin(Margin::symmetric(8, 7))
                .desired_width(f32::INFINITY);
            let response = ui.add(editor).accessible_name("Search for");
            if !response.has_focus() {
                response.request_focus();
            }
            // The field draws its hint by what it held before this frame's letters.
            if response.changed() {
                ui.ctx().request_repaint();
            }
            self.find(now);
            self.list(ui, steps);
        });
        if self.is_chosen && !self.index.is_running() {
            self.is_chosen = false;
            if let Some(found) = self.found.as_ref().and_then(|found| found.2.get(self.selected)) {
                out.extend(match &found.leads_to {
                    Lead::Place(place) => Some(Command::Reveal(place.clone())),
                    Lead::Offer(index) => {
                        shell::offers(now).into_iter().nth(*index).map(|it| it.command)
                    }
                });
                return false;
            }
        }
        !modal.should_close()
    }

    /// Returns how far down the list the keys and the wheel ask to go.
    fn read_keys(&mut self, ui: &Ui) -> isize {
        ui.input_mut(|input| {
            let mut presses = |key| input.count_and_consume_key(Modifiers::NONE, key) as isize;
            self.is_chosen |= presses(Key::Enter) > 0;
            let pages = presses(Key::PageDown) - presses(Key::PageUp);
            let rows = presses(Key::ArrowDown) - presses(Key::ArrowUp);
            let turns = input.events.iter().map(|event| match event {
                egui::Event::MouseWheel { delta, .. } if delta.y != 0.0 => {
                    -delta.y.signum() as isize
                }
                _ => 0,
            });
            rows + pages * ROWS as isize + turns.sum::<isize>()
        })
    }

    fn find(&mut self, now: &Situation) {
        let (query, items) =
            (index::plain(&self.query), self.index.value().map_or(&[][..], Vec::as_slice));
        if self
            .found
            .as_ref()
            .is_some_and(|(asked, size, _)| *asked == query && *size == items.len())
        {
            return;
        }
        let places =
            items.iter().filter(|item| item.is_entry || !query.is_empty()).filter_map(|item| {
                let (rank, leads_to) = (item.rank(&query)?, Lead::Place(item.place.clone()));
                Some((
                    rank,
                    Match { title: item.title.clone(), detail: item.detail.clone(), leads_to },
                ))
            });
        let offers = shell::offers(now).into_iter().enumerate().filter_map(|(index, offer)| {
            let rank = index::closeness(&index::plain(&offer.name), &query)?;
            Some((
                rank,
                Match {
                    title: offer.name,
                    detail: offer.kind.into(),
                    leads_to: Lead::Offer(index),
                },
            ))
        });
        let mut ranked: Vec<_> = places.chain(offers).collect();
        ranked.sort_by_key(|(rank, _)| *rank);
        self.found =
            Some((query, items.len(), ranked.into_iter().map(|(_, found)| found).collect()));
        self.selected = 0;
    }

    fn list(&mut self, ui: &mut Ui, steps: isize) {
        let Some((.., found)) = &self.found else { return };
        self.selected =
            self.selected.saturating_add_signed(steps).min(found.len().saturating_sub(1));
        self.first_shown =
            self.first_shown.clamp(self.selected.saturating_sub(ROWS - 1), self.selected);
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, found) in found.iter().enumerate().skip(self.first_shown).take(ROWS) {
            if found.show(ui, index == self.selected) {
                (self.selected, self.is_chosen) = (index, true);
            }
        }
        ui.add_space(GAP);
        ui.label(Text::Caption.of(match found.len() as u64 {
            0 if self.index.is_running() => "Searching…".into(),
            0 => "Nothing matches. Try fewer letters.".into(),
            count => {
                format!("{}. Arrows choose, Enter goes there.", format::counted(count, "result"))
            }
        }));
    }
}

impl Match {
    /// Returns whether it was clicked.
    fn show(&self, ui: &mut Ui, is_selected: bool) -> bool {
        let colors = theme::colors(ui);
        let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, ROW_HEIGHT), Sense::CLICK);
        let name = format!("{}: {}", self.title, self.detail);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &name));
        if is_selected || response.hovered() {
            let fill = if is_selected { colors.selected } else { colors.control };
            ui.painter().rect_filled(rect, RADIUS, fill);
        }
        let inside = UiBuilder::new().max_rect(rect.shrink2(vec2(GAP, 0.0)));
        let mut ui = ui.new_child(inside.layout(Layout::left_to_right(Align::Center)));
        ui.add(Label::new(Text::Body.of(&self.title).color(colors.strong)).truncate());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.add(Label::new(Text::Body.of(&self.detail).weak()).truncate());
        });
        response.clicked()
    }
}
