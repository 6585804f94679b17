//! Why the frame in view happened, as a tree whose lines lead to the editor.

use std::sync::Arc;

use egui::{Align, CursorIcon, Frame, Id, Label, Layout, Rect, Response, RichText, ScrollArea};
use egui::{Sense, Ui, pos2, vec2};

use crate::gui::command::{Command, Commands};
use crate::gui::names::place_name;
use crate::gui::theme::{self, GAP, PANEL_MARGIN, Text};
use crate::gui::widgets::{self, Icon, format};
use crate::project::{Key, Place, Project};
use crate::replay::{Draw, Line, Replay};

const INDENT: f32 = 12.0;
/// The width of the column of ticks and crosses.
const GUTTER: f32 = 18.0;
/// Deeper lines are indented no further, so that there is always room for their text.
const MAX_INDENTS: usize = 7;
/// A longer list of lines is shown this many at a time.
const PAGE: usize = 60;

/// The tree of the frame that was shown last.
#[derive(Clone)]
struct Shown {
    replay: Replay,
    frame: usize,
    lines: Arc<[Line]>,
}

pub fn show(
    ui: &mut Ui,
    replay: &Replay,
    frame: usize,
    project: Option<&Project>,
    out: &mut Commands,
) {
    let Some(event) = replay.frames().get(frame) else { return };
    let (lines, everything) = (lines_of(ui, replay, frame), Id::unique("why shows all"));
    let mut shows_all = ui.data(|data| data.get_temp(everything)).unwrap_or(false);
    ScrollArea::vertical().id_salt(("why", frame)).auto_shrink(false).show(ui, |ui| {
        Frame::new().inner_margin(PANEL_MARGIN).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, 2.0);
            ui.horizontal(|ui| {
                let when = format!("{} · frame {frame}", super::moment(replay, event));
                ui.label(Text::Caption.of(when));
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    ui.checkbox(&mut shows_all, Text::Caption.of("Show all"))
                        .on_hover_text("Also shows what made no difference.");
                });
            });
            let title = ui.add(Label::new(Text::Heading.of(&event.text)).wrap());
            widgets::describe(title, "Explained", event.text.clone());
            ui.add_space(GAP);
            ui.spacing_mut().interact_size.y = 0.0;
            if lines.is_empty() {
                let advice = "No rule or roll is behind this. Step to a decision or a hit.";
                ui.add(Label::new(Text::Body.of(advice).weak()).wrap());
            }
            Tree { project, out, shows_all }.lines(ui, &lines, 0, false);
        });
    });
    ui.data_mut(|data| data.insert_temp(everything, shows_all));
}

fn lines_of(ui: &Ui, replay: &Replay, frame: usize) -> Arc<[Line]> {
    let id = Id::unique("why");
    let known = ui.data(|data| data.get_temp::<Shown>(id));
    match known.filter(|it| it.frame == frame && it.replay.is_same_recording(replay)) {
        Some(shown) => shown.lines,
        None => {
            let lines: Arc<[Line]> = replay.explain(frame).into();
            let shown = Shown { replay: replay.clone(), frame, lines: lines.clone() };
            ui.data_mut(|data| data.insert_temp(id, shown));
            lines
        }
    }
}

struct Tree<'a> {
    project: Option<&'a Project>,
    out: &'a mut Commands,
    shows_all: bool,
}

impl Tree<'_> {
    /// Draws the lines that matter, and a button for the rest. None matters if `is_folded`.
    fn lines(&mut self, ui: &mut Ui, lines: &[Line], depth: usize, is_folded: bool) {
        let id = ui.scope_id().with("pages");
        let pages: usize = ui.data(|data| data.get_temp(id)).unwrap_or(0);
        let is_open = self.shows_all || pages > 0;
        let wanted = (lines.iter().enumerate())
            .filter(|(_, line)| is_open || !(is_folded || line.is_minor))
            .take(PAGE * (pages + 1));
        let mut hidden = lines.len();
        for (position, line) in wanted {
            ui.push_id(position, |ui| self.line(ui, line, depth));
            hidden -= 1;
        }
        let (text, pages) = match (hidden, pages) {
            (0, 0) => return,
            (0, _) => ("Fewer".to_owned(), 0),
            _ => (format!("{} more", format::count(hidden as u64)), pages + 1),
        };
        ui.horizontal(|ui| {
            ui.add_space(indent(depth) + GUTTER);
            if ui.link(Text::Caption.of(text).color(theme::colors(ui).accent)).clicked() {
                ui.data_mut(|data| data.insert_temp(id, pages));
            }
        });
    }

    fn line(&mut self, ui: &mut Ui, line: &Line, depth: usize) {
        let colors = theme::colors(ui);
        ui.add_space(if depth == 0 { 6.0 } else { 2.0 });
        let mark = ui.cursor().min + vec2(indent(depth) + 6.0, 8.0);
        match line.passed {
            Some(true) => Icon::Check.paint(ui.painter(), mark, colors.success),
            Some(false) => Icon::Close.paint(ui.painter(), mark, colors.muted),
            None => drop(ui.painter().circle_filled(mark, 1.5, colors.faint)),
        }
        ui.horizontal_top(|ui| {
            ui.add_space(indent(depth) + GUTTER);
            ui.vertical(|ui| self.words(ui, line));
        });
        let top = ui.cursor().top();
        self.lines(ui, &line.lines, depth + 1, line.says_why_it_failed());
        if ui.cursor().top() > top && depth < MAX_INDENTS {
            let guide = mark.y + 10.0..=ui.cursor().top() - 2.0;
            ui.painter().vline(mark.x - 2.5, guide, (1.0, colors.line));
        }
    }

    fn words(&mut self, ui: &mut Ui, line: &Line) {
        let colors = theme::colors(ui);
        let is_quiet = line.passed == Some(false) || line.is_minor;
        let (ink, figure_ink) =
            if is_quiet { (colors.muted, colors.muted) } else { (colors.text, colors.strong) };
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if !line.figure.is_empty() {
                let room = ui.available_width() * 0.55;
                let figure = super::line(ui, &line.figure, Text::Body, room);
                let (rect, response) = ui.allocate_exact_size(figure.size(), Sense::hover());
                ui.painter().galley(rect.min, figure, figure_ink);
                widgets::describe(
                    response,
                    &format!("Result of {}", line.text),
                    line.figure.clone(),
                );
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                self.link(ui, Text::Body.of(&line.text).color(ink), line.place.as_ref());
            });
        });
        if !line.values.is_empty() {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing.x = 10.0;
                for quote in &line.values {
                    let ink = if quote.place.is_some() { colors.accent } else { colors.muted };
                    // A value moves to the next row whole.
                    let text = Text::Caption.of(quote.text.replace(' ', "\u{a0}")).color(ink);
                    self.link(ui, text, quote.place.as_ref());
                }
            });
        }
        if let Some(draw) = &line.draw {
            odds_bar(ui, draw);
        }
        if !line.remark.is_empty() {
            ui.add(Label::new(Text::Caption.of(&line.remark)).wrap());
        }
    }

    /// Text that goes to its place in the editor, or says why it can't.
    fn link(&mut self, ui: &mut Ui, text: RichText, place: Option<&Place>) {
        let label = Label::new(text).wrap().selectable(false);
        let Some(place) = place else { return drop(ui.add(label)) };
        let response = ui.add(label.sense(Sense::click()));
        widgets::focus_ring(ui, &response);
        if !response.hovered() && !response.clicked() {
            return;
        }
        let found = match self.project {
            Some(project) if has(project, place) => Ok(project),
            Some(_) => Err(format!(
                "The open project has no {place}. This battle was played on other data."
            )),
            None => Err(format!(
                "No project is open. Open this replay's data as a project to see {place}."
            )),
        };
        if response.clicked() {
            let reveal = |_| Command::Reveal(place.clone());
            self.out.push(found.clone().map_or_else(Command::failed, reveal));
        }
        match found {
            Ok(project) => underline(ui, response).on_hover_text(place_name(project, place)),
            Err(cause) => response.on_hover_text(cause),
        };
    }
}

fn indent(depth: usize) -> f32 {
    depth.min(MAX_INDENTS) as f32 * INDENT
}

fn underline(ui: &Ui, response: Response) -> Response {
    let (rect, accent) = (response.rect, theme::colors(ui).accent);
    ui.painter().hline(rect.x_range(), rect.bottom(), (1.0, accent));
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// Whether the editor can show a place. A last field that is unset or inherited still has its control.
fn has(project: &Project, place: &Place) -> bool {
    let needed = match place.keys() {
        [Key::Name(section), _, Key::Name(stats), _]
            if (&**section, &**stats) == ("actors", "stats") =>
        {
            2
        }
        [Key::Name(section), _, _] if &**section == "tables" => 3,
        keys @ [_, _, .., Key::Name(_)] => keys.len() - 1,
        keys => keys.len(),
    };
    project.get(&place.keys()[..needed].iter().cloned().collect()).is_some()
}

/// The options end to end, each as wide as its odds, with a needle at the roll.
fn odds_bar(ui: &mut Ui, draw: &Draw) {
    let colors = theme::colors(ui);
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 14.0), Sense::hover());
    let (bar, mut reached) = (rect.shrink2(vec2(0.0, 4.0)), 0.0);
    let x = |share: f64| bar.left() + bar.width() * share as f32;
    for (option, share) in draw.shares.iter().enumerate().filter(|(_, share)| **share > 0.0) {
        let span = x(reached)..=(x(reached + share) - 1.5).max(x(reached) + 1.0);
        let fill = if option == draw.picked { colors.accent } else { colors.faint };
        ui.painter().rect_filled(Rect::from_x_y_ranges(span, bar.y_range()), 1, fill);
        reached += share;
    }
    if let Some(roll) = draw.roll {
        let needle = Rect::from_center_size(pos2(x(roll), rect.center().y), vec2(2.0, 14.0));
        ui.painter().rect_filled(needle.expand(1.0), 1, colors.panel);
        ui.painter().rect_filled(needle, 1, colors.strong);
    }
}
