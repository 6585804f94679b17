//! The manual, built in, in a window of its own beside the view that it is about.

mod page;

use egui::{Frame, Margin, ScrollArea, TextEdit, Ui, Window, vec2};

use super::theme::{self, GAP, Text};
use super::widgets::{Icon, ListItem};
use page::Page;

macro_rules! pages {
    ($($path:literal)*) => {
        &[$(($path, include_str!(concat!("../../../docs/", $path)))),*]
    };
}

/// Each page's path within `docs`, and its text, in the order of a designer's jobs.
const PAGES: &[(&str, &str)] = pages! {
    // Start
    "tutorial.md" "spreadsheets.md" "rpg-maker.md"
    // Build
    "editor/building.md" "editor/behaviour.md" "cookbook.md" "editor/progression.md"
    "editor/safety.md"
    // Tune
    "editor/results.md" "editor/players.md" "editor/balance.md" "editor/compare.md"
    "editor/tuning.md"
    // Share
    "editor/replays.md"
    // Export
    "exports.md" "embedding.md"
    // Reference
    "format.md" "formulas.md" "order-of-play.md" "command-line.md" "replay-format.md" "limits.md"
    "install.md" "performance.md" "architecture.md"
};

pub struct Manual {
    position: usize,
    page: Page,
    /// The heading to bring into view, once. An empty one is the top.
    anchor: Option<String>,
    search: String,
    /// The pages before this one, for going back.
    trail: Vec<usize>,
}

impl Manual {
    /// Opens it at a page's path within `docs`, which may end in `#heading`.
    pub fn at(address: &str) -> Self {
        let page = Page::default();
        let mut manual =
            Self { position: 0, page, anchor: None, search: String::new(), trail: Vec::new() };
        manual.follow(address);
        manual.trail.clear();
        manual
    }

    /// No two pages have the same file name, so a link's folders don't matter.
    fn find(link: &str) -> Option<usize> {
        let name = link.split('#').next()?.rsplit('/').next()?;
        PAGES.iter().position(|(path, _)| path.rsplit('/').next() == Some(name))
    }

    fn follow(&mut self, link: &str) {
        let heading = link.split_once('#').map_or("", |(_, heading)| heading);
        self.trail.push(self.position);
        self.turn_to(Self::find(link).unwrap_or(self.position), heading);
    }

    fn turn_to(&mut self, position: usize, heading: &str) {
        let is_known = |link: &str| link.starts_with('#') || Self::find(link).is_some();
        (self.position, self.page) = (position, Page::parse(PAGES[position].1, is_known));
        self.anchor = Some(heading.to_owned());
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ui: &Ui) -> bool {
        let (mut is_open, screen) = (true, ui.ctx().content_rect());
        let size = vec2(880.0, 760.0).min(screen.size() - vec2(60.0, 130.0));
        let frame = Frame::window(ui.style()).fill(theme::colors(ui).page);
        let window = Window::new(Text::Heading.of("Manual"))
            .open(&mut is_open)
            .collapsible(false)
            .frame(frame);
        window
            .default_size(size)
            .default_pos(screen.right_top() + vec2(-size.x - 40.0, 44.0))
            .show(ui.ctx(), |ui| {
                ui.horizontal_top(|ui| {
                    ui.allocate_ui(vec2(210.0, ui.available_height()), |ui| {
                        ui.vertical(|ui| self.contents(ui))
                    });
                    ui.vertical(|ui| {
                        let area = ScrollArea::vertical().id_salt(self.position).auto_shrink(false);
                        let margin = Frame::new().inner_margin(Margin::symmetric(16, 4));
                        let shown = area.show(ui, |ui| {
                            margin.show(ui, |ui| self.page.show(ui, self.anchor.take())).inner
                        });
                        shown.inner.inspect(|link| self.follow(link));
                    });
                });
            });
        is_open
    }

    fn contents(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if ui.add_enabled(!self.trail.is_empty(), egui::Button::new("Back")).clicked() {
                self.trail.pop().inspect(|&position| self.turn_to(position, ""));
            }
            let field = TextEdit::singleline(&mut self.search)
                .hint_text("Search")
                .margin(Margin::symmetric(7, 3));
            ui.add(field.desired_width(f32::INFINITY)).accessible_name("Search the manual");
        });
        ui.add_space(GAP / 2.0);
        let wanted = self.search.trim().to_lowercase();
        ScrollArea::vertical().id_salt("contents").auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (position, (_, text)) in PAGES.iter().enumerate() {
                if !wanted.is_empty() && !text.to_lowercase().contains(&wanted) {
                    continue;
                }
                let title = text.lines().next().unwrap_or_default().trim_start_matches("# ");
                if ListItem::new(Icon::Rules, title)
                    .selected(position == self.position)
                    .show(ui)
                    .clicked()
                {
                    self.trail.push(self.position);
                    self.turn_to(position, "");
                    self.anchor = Some(self.page.heading_over(&wanted));
                }
            }
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_page_is_built_in() {
        let docs = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("docs");
        let files = [docs.clone(), docs.join("editor")].map(|it| std::fs::read_dir(it).unwrap());
        let names =
            files.into_iter().flatten().map(|it| it.unwrap().file_name().into_string().unwrap());
        let mut found =
            Vec::from_iter(names.filter(|it| it.ends_with(".md")).map(|it| Manual::find(&it)));
        found.sort();
        assert_eq!(found, Vec::from_iter((0..PAGES.len()).map(Some)));
    }
}
