//! The list of what a project holds.

use std::collections::HashMap;
use std::rc::Rc;

use egui::style::ScrollAnimation;
use egui::{Align, Frame, Margin, Panel, ScrollArea, TextEdit, Ui, vec2};

use super::groups::{Group, groups};
use crate::gui::command::{Command, Commands};
use crate::gui::context::ViewContext;
use crate::gui::edit::Page;
use crate::gui::form;
use crate::gui::theme::{self, CONTROL_HEIGHT, Text};
use crate::gui::widgets::{self, ListItem};
use crate::project::{Key, Project, diff_of_formulas};

/// Rows this near the view still exist, so that the keyboard and a screen reader can move on to them.
const DRAWN_BEYOND_VIEW: f32 = 3_000.0;

/// The panel on the left.
#[derive(Default)]
pub struct Outline {
    filter: String,
    /// Whether each group that has been folded or unfolded is open, by its title.
    is_open: HashMap<String, bool>,
    /// The page that was selected in the last frame. Another one is brought into view.
    followed: Option<Page>,
    /// The groups, with the project and the filter that they were listed for.
    listed: Option<(Project, String, Rc<[Group]>)>,
}

impl Outline {
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        selected: Option<&Page>,
        out: &mut Commands,
    ) {
        let frame = Frame::new().fill(theme::colors(ui).panel);
        let panel = Panel::left("outline").frame(frame).default_size(208.0);
        panel.size_range(160.0..=360.0).show(ui, |ui| {
            widgets::header(ui, |ui| {
                let filter = TextEdit::singleline(&mut self.filter)
                    .hint_text("Filter")
                    .margin(Margin::symmetric(7, 3));
                ui.add(filter.desired_width(f32::INFINITY)).accessible_name("Filter the outline");
            });
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
                let margin = Margin { right: 10, ..Margin::symmetric(6, 2) };
                Frame::new().inner_margin(margin).show(ui, |ui| self.list(ui, cx, selected, out));
            });
        });
        self.followed = selected.cloned();
    }

    fn groups(&mut self, cx: &ViewContext) -> Rc<[Group]> {
        if let Some((project, filter, groups)) = &mut self.listed
            && *filter == self.filter
            && diff_of_formulas(project, cx.project).is_some()
        {
            project.clone_from(cx.project);
            return groups.clone();
        }
        let (wanted, mut groups) = (self.filter.trim().to_lowercase(), groups(cx));
        if !wanted.is_empty() {
            for group in &mut groups {
                group.entries.retain(|entry| {
                    entry.name(cx.project).to_lowercase().contains(&wanted)
                        || entry.page.place().to_string().contains(&wanted)
                });
            }
            groups.retain(|group| !group.entries.is_empty());
        }
        self.listed.insert((cx.project.clone(), self.filter.clone(), groups.into())).2.clone()
    }

    fn list(&mut self, ui: &mut Ui, cx: &ViewContext, selected: Option<&Page>, out: &mut Commands) {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        let groups = self.groups(cx);
        if groups.is_empty() {
            ui.vertical_centered(|ui| ui.label(Text::Caption.of("\nNothing has that in its name")));
        }
        for group in groups.iter() {
            ui.push_id(&group.title, |ui| self.show_group(ui, cx, group, selected, out));
        }
    }

    fn show_group(
        &mut self,
        ui: &mut Ui,
        cx: &ViewContext,
        group: &Group,
        selected: Option<&Page>,
        out: &mut Commands,
    ) {
        let is_newly_selected = selected != self.followed.as_ref();
        if is_newly_selected && group.entries.iter().any(|entry| Some(&entry.page) == selected) {
            self.is_open.insert(group.title.clone(), true);
        }
        let is_unfolded = *self.is_open.get(&group.title).unwrap_or(&group.starts_open);
        let is_open = is_unfolded || !self.filter.trim().is_empty();
        if title(ui, cx, group, is_open, out) {
            match &group.section {
                Some(page) if group.entries.is_empty() => out.push(Command::Reveal(page.place())),
                _ => drop(self.is_open.insert(group.title.clone(), !is_unfolded)),
            }
        }
        if !is_open || group.entries.is_empty() {
            return;
        }
        let (top, near) = (ui.cursor().top(), ui.clip_rect().expand(DRAWN_BEYOND_VIEW).y_range());
        let mut next = 0;
        for (index, entry) in group.entries.iter().enumerate() {
            let is_selected = selected == Some(&entry.page);
            if !is_selected && !near.contains(top + index as f32 * ListItem::HEIGHT) {
                continue;
            }
            skip_rows(ui, index - next);
            next = index + 1;
            let row = ListItem::new(entry.icon, entry.name(cx.project));
            let row = row.nested().selected(is_selected).show(ui);
            if is_selected
                && is_newly_selected
                && self.followed.is_some()
                && !ui.clip_rect().contains_rect(row.rect)
            {
                row.scroll_to_me_animation(Some(Align::Center), ScrollAnimation::none());
            }
            if row.clicked() {
                out.push(Command::Reveal(entry.page.place()));
            }
            if matches!(entry.page, Page::Entry(..)) {
                let is_peer = |key: &Key| {
                    group.entries.iter().any(|peer| peer.page.place().keys().last() == Some(key))
                };
                row.context_menu(|ui| {
                    form::arrange(ui, cx.project, &entry.page.place(), is_peer, out)
                });
            }
        }
        skip_rows(ui, group.entries.len() - next);
        ui.add_space(6.0);
    }
}

/// Leaves the room and the ids that these rows would take.
fn skip_rows(ui: &mut Ui, count: usize) {
    ui.add_space(count as f32 * ListItem::HEIGHT);
    ui.skip_ahead_auto_ids(count);
}

/// A group's title, with the button that adds to it. Returns whether the title was clicked.
fn title(ui: &mut Ui, cx: &ViewContext, group: &Group, is_open: bool, out: &mut Commands) -> bool {
    let count = group.entries.len();
    let detail =
        if count == 0 || group.section.is_none() { String::new() } else { count.to_string() };
    let row = ui.horizontal(|ui| {
        let size = vec2(ui.available_width() - CONTROL_HEIGHT, CONTROL_HEIGHT + 2.0);
        let title = ui.allocate_ui(size, |ui| {
            ui.multiply_opacity(if count == 0 { 0.65 } else { 1.0 });
            ListItem::group(&group.title, is_open && count > 0).detail(&detail).show(ui)
        });
        if let Some(newcomer) = group.newcomer {
            let name = format!("New {}", newcomer.noun());
            newcomer.prompt(&form::add_button(ui, &name, "").on_hover_text(&name), cx, out);
        }
        title.inner.clicked()
    });
    row.inner
}
