//! One page of Markdown, as blocks to draw. Pictures are left out, since the window itself is at hand.

use egui::{Align, FontId, Frame, Label, Margin, RichText, ScrollArea, Ui, vec2};
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::gui::theme::{self, GAP, RADIUS, Text};
use crate::gui::widgets;

#[derive(Default)]
pub struct Page(Vec<Block>);

enum Block {
    Heading(usize, String),
    /// With its depth in lists, and its bullet or number.
    Paragraph(usize, String, Vec<Run>),
    Code(String),
    Table(Vec<Vec<Vec<Run>>>),
}

/// Words in one style.
#[derive(Clone, Default)]
struct Run {
    text: String,
    is_strong: bool,
    is_code: bool,
    link: Option<String>,
}

/// A heading as a link spells it.
fn anchor(heading: &str) -> String {
    let kept = heading.chars().filter(|c| c.is_alphanumeric() || " -_".contains(*c));
    kept.collect::<String>().to_lowercase().replace(' ', "-")
}

fn words(runs: &[Run]) -> String {
    runs.iter().map(|run| &*run.text).collect()
}

impl Page {
    /// A link that `is_known` can be followed, and any other is plain words.
    pub fn parse(markdown: &str, is_known: impl Fn(&str) -> bool) -> Self {
        let (mut blocks, mut runs, mut style) = (Vec::new(), Vec::new(), Run::default());
        let (mut lists, mut bullet, mut rows) =
            (Vec::<Option<u64>>::new(), String::new(), Vec::<Vec<_>>::new());
        let mut before_picture = 0;
        for event in Parser::new_ext(markdown, Options::ENABLE_TABLES) {
            let ends_words = matches!(
                event,
                Event::End(TagEnd::Paragraph | TagEnd::Item)
                    | Event::Start(Tag::List(_) | Tag::CodeBlock(_))
            );
            if ends_words && !runs.is_empty() {
                blocks.push(Block::Paragraph(
                    lists.len(),
                    std::mem::take(&mut bullet),
                    std::mem::take(&mut runs),
                ));
            }
            match event {
                Event::Text(text) => runs.push(Run { text: text.into_string(), ..style.clone() }),
                Event::Code(text) => {
                    runs.push(Run { text: text.into_string(), is_code: true, ..style.clone() })
                }
                // As a run of its own, a break within a link would be a link with no words.
                Event::SoftBreak | Event::HardBreak => match runs.last_mut() {
                    Some(last) if style.link.is_some() => last.text.push(' '),
                    _ => runs.push(Run { text: " ".into(), ..style.clone() }),
                },
                Event::Start(Tag::Strong | Tag::Emphasis) => style.is_strong = true,
                Event::End(TagEnd::Strong | TagEnd::Emphasis) => style.is_strong = false,
                Event::Start(Tag::Link { dest_url, .. }) => {
                    style.link = is_known(&dest_url).then(|| dest_url.into_string())
                }
                Event::End(TagEnd::Link) => style.link = None,
                Event::Start(Tag::Image { .. }) => before_picture = runs.len(),
                Event::End(TagEnd::Image) => runs.truncate(before_picture),
                Event::Start(Tag::List(first)) => lists.push(first),
                Event::End(TagEnd::List(_)) => _ = lists.pop(),
                Event::Start(Tag::Item) => {
                    let number = lists
                        .last_mut()
                        .and_then(Option::as_mut)
                        .map(|next| std::mem::replace(next, *next + 1));
                    bullet = number.map_or("•".into(), |number| format!("{number}."));
                }
                Event::End(TagEnd::Heading(level)) => {
                    blocks.push(Block::Heading(level as usize, words(&std::mem::take(&mut runs))))
                }
                Event::End(TagEnd::CodeBlock) => {
                    blocks.push(Block::Code(words(&std::mem::take(&mut runs))))
                }
                Event::Start(Tag::TableHead | Tag::TableRow) => rows.push(Vec::new()),
                Event::End(TagEnd::TableCell) => {
                    rows.last_mut().into_iter().for_each(|row| row.push(std::mem::take(&mut runs)))
                }
                Event::End(TagEnd::Table) => blocks.push(Block::Table(std::mem::take(&mut rows))),
                _ => {}
            }
        }
        Self(blocks)
    }

    /// The anchor of the first section that has these words, which are in lower case.
    pub fn heading_over(&self, wanted: &str) -> String {
        let mut heading = "";
        let has = |block: &&Block| {
            let text = match block {
                Block::Heading(_, text) | Block::Code(text) => text.clone(),
                Block::Paragraph(.., runs) => words(runs),
                Block::Table(rows) => rows.iter().flatten().map(|cell| words(cell)).collect(),
            };
            text.to_lowercase().contains(wanted)
        };
        for block in &self.0 {
            if let Block::Heading(_, text) = block {
                heading = text;
            }
            if has(&block) {
                break;
            }
        }
        anchor(heading)
    }

    /// Brings the heading `wanted` into view. Gives the link that was clicked.
    pub fn show(&self, ui: &mut Ui, wanted: Option<String>) -> Option<String> {
        let mut clicked = None;
        for block in &self.0 {
            match block {
                Block::Heading(level, text) => {
                    ui.add_space(if *level == 1 { 0.0 } else { GAP });
                    let label = match level {
                        1 => widgets::reading(ui, "Page of the manual", Text::Title.of(text)),
                        2 => ui.label(Text::Heading.of(text).size(16.0)),
                        _ => ui.label(Text::Heading.of(text)),
                    };
                    if wanted
                        .as_ref()
                        .is_some_and(|it| *it == anchor(text) || it.is_empty() && *level == 1)
                    {
                        label.scroll_to_me_animation(
                            Some(Align::Min),
                            egui::style::ScrollAnimation::none(),
                        );
                    }
                }
                Block::Paragraph(0, _, runs) => paragraph(ui, runs, false, &mut clicked),
                Block::Paragraph(depth, bullet, runs) => drop(ui.horizontal_top(|ui| {
                    let (_, rect) = ui.allocate_space(vec2(18.0 * *depth as f32, LINE));
                    let ink = theme::colors(ui).muted;
                    ui.painter().text(
                        rect.right_center(),
                        egui::Align2::RIGHT_CENTER,
                        bullet,
                        Text::Body.font(),
                        ink,
                    );
                    ui.vertical(|ui| paragraph(ui, runs, false, &mut clicked));
                })),
                Block::Code(text) => {
                    let frame = Frame::new().fill(theme::colors(ui).panel).corner_radius(RADIUS);
                    frame.inner_margin(Margin::same(8)).show(ui, |ui| {
                        let code = Label::new(
                            RichText::new(text.trim_end()).font(FontId::monospace(12.0)),
                        );
                        let area =
                            ScrollArea::horizontal().id_salt(text).auto_shrink([false, true]);
                        area.show(ui, |ui| ui.add(code.extend().selectable(true)));
                    });
                }
                Block::Table(rows) => table(ui, rows, &mut clicked),
            }
        }
        clicked
    }
}

const LINE: f32 = 19.0;

fn paragraph(ui: &mut Ui, runs: &[Run], is_title: bool, clicked: &mut Option<String>) {
    let layout = egui::Layout::left_to_right(Align::Max).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), LINE), layout, |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        for run in runs {
            let text = match (run.is_code, run.is_strong || is_title) {
                (true, _) => RichText::new(&run.text)
                    .font(FontId::monospace(12.0))
                    .color(theme::colors(ui).strong),
                (_, true) => Text::Heading.of(&run.text),
                _ => Text::Body.of(&run.text),
            };
            let text = text.line_height(Some(LINE));
            match &run.link {
                Some(link) if ui.link(text.clone().color(theme::colors(ui).accent)).clicked() => {
                    *clicked = Some(link.clone())
                }
                Some(_) => {}
                None => _ = ui.label(text),
            }
        }
    });
}

/// Each column's share of the width grows with its longest cell, but more slowly.
fn table(ui: &mut Ui, rows: &[Vec<Vec<Run>>], clicked: &mut Option<String>) {
    let longest =
        |column: usize| rows.iter().filter_map(|row| Some(words(row.get(column)?).len())).max();
    let needs =
        Vec::from_iter((0..).map_while(longest).map(|length| (length.max(6) as f32).powf(0.6)));
    let room = ui.available_width() - GAP * needs.len() as f32;
    let unit = room / needs.iter().sum::<f32>();
    for (line, row) in rows.iter().enumerate() {
        let shown = ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for (cell, need) in row.iter().zip(&needs) {
                ui.vertical(|ui| {
                    ui.set_width(need * unit);
                    paragraph(ui, cell, line == 0, clicked);
                });
            }
        });
        let rect = shown.response.rect;
        ui.painter().hline(rect.x_range(), rect.bottom() + 2.0, (1.0, theme::colors(ui).line));
    }
    ui.add_space(GAP / 2.0);
}
